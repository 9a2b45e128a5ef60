"""A case, and reading case files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from grader._base.errors import nearest
from grader._base.yaml_schema import Document
from grader._course import dialogue
from grader._course.scenario import Ending, Expected, Scenario
from grader._course.settings import Settings

FORMAT = 2
# A terminal cuts a line silently at 1,024 bytes on macOS (4,095 on Linux).
LONGEST_TYPED_LINE = 1000
_LONGEST_ARGUMENTS = 100_000


@dataclass(frozen=True, kw_only=True)
class Case:
    id: str
    title: str
    group: str
    scenario: Scenario
    expected: Expected
    hidden: bool = False
    is_answered: bool = True  # False until `grade regenerate` has written its 'expected'
    file: str = ""  # where in the assignment's folder it is written


class _WrittenCase(Struct, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^\w[\w.-]*$")]
    title: Annotated[str, Meta(min_length=1)]
    file: str | None = None
    content: str | None = None
    files: dict[str, str] = {}
    seed: int | None = None
    arguments: tuple[str, ...] | None = None
    stdin: str | None = None
    expected: str | None = None
    ends: Ending = "exit"
    exit_status: Annotated[int, Meta(ge=0, le=255)] | None = None
    writes: dict[str, str] = {}
    hints: dict[str, str] = {}
    traits: dict[str, tuple[int, ...]] = {}


class _CaseFile(Struct, kw_only=True):
    format: int = FORMAT
    group: str
    cases: tuple[_WrittenCase, ...]


def split_lines(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix("\n").split("\n")) if text else ()


def joined_lines(lines: Sequence[str], final_newline: bool = True) -> str:
    return "\n".join(lines) + ("\n" if lines and final_newline else "")


def has_final_newline(text: str) -> bool:
    return not text or text.endswith("\n")


def arguments_for(settings: Settings, scenario: Scenario) -> tuple[str, ...]:
    return tuple(
        word.replace("{seed}", str(scenario.seed)).replace("{file}", scenario.file)
        for word in _command_line(settings, scenario)
    )


def _command_line(settings: Settings, scenario: Scenario) -> tuple[str, ...]:
    return settings.arguments if scenario.arguments is None else scenario.arguments


def dialogue_of(expected: Expected, settings: Settings) -> dialogue.Dialogue:
    return (dialogue.plain if settings.is_piped else dialogue.parse)(expected.lines)


def scenario_problem(settings: Settings, scenario: Scenario) -> str | None:
    """Why a program cannot be given this scenario, if it cannot."""
    words = _command_line(settings, scenario)
    if scenario.seed is None and any("{seed}" in word for word in words):
        return "the command line needs a seed. Give one."
    if any("\0" in word for word in words) or sum(map(len, words)) > _LONGEST_ARGUMENTS:
        return f"arguments may hold {_LONGEST_ARGUMENTS:,} characters, and no NUL. Use a file."
    if problem := _name_problem(list(scenario.files)):
        return problem
    if sum(map(len, scenario.files.values())) > settings.limits.disk_mb << 20:
        return f"its files are over the limit of {settings.limits.disk_mb} MB. Raise 'disk_mb'."
    for line in () if settings.is_piped else scenario.stdin:
        if len(line.encode(errors="replace")) > LONGEST_TYPED_LINE:
            return (
                f"a typed line is over {LONGEST_TYPED_LINE} bytes, which a terminal would cut. "
                "Shorten it, or set `input: piped`."
            )
        if any((char < " " and char != "\t") or char == "\x7f" for char in line):
            return "a typed line holds a control character, which a terminal would act on."
    return None


def _name_problem(names: Sequence[str]) -> str | None:
    for name in names:
        parts = name.split("/")
        if {"", ".", ".."} & set(parts) or not name.isprintable() or len(name.encode()) > 255:
            return f"'{name}' is not a name inside the case's folder. Use a plain file name."
        if any(other.startswith(f"{name}/") for other in names):
            return f"'{name}' is both a file and a folder. Rename one."
    return None


def read_cases(
    document: Document, settings: Settings, *, hidden: bool = False, stale: bool = False
) -> Iterator[Case]:
    """The cases of one file. With `stale`, expected output may be missing or out of date."""
    written = document.read(_CaseFile, newest=FORMAT, spelling={"content": settings.input_file.key})
    groups = [group.name for group in settings.groups if not group.rules]
    if written.group not in groups:
        document.fail(
            document.find("group"),
            f"assignment.yaml has no group '{written.group}' for cases. "
            + nearest(written.group, groups),
        )
    for index, entry in enumerate(written.cases):
        case = Case(
            id=entry.id,
            title=entry.title,
            group=written.group,
            scenario=_scenario(entry, settings),
            expected=_expected(entry, settings),
            hidden=hidden,
            is_answered=entry.expected is not None,
        )
        if problem := scenario_problem(settings, case.scenario) or _name_problem([*entry.writes]):
            document.fail(document.find("cases", index), problem)
        if not stale:
            _check_expected(document, index, case, settings)
        yield case


def _scenario(entry: _WrittenCase, settings: Settings) -> Scenario:
    name = settings.input_file.name if entry.file is None else entry.file
    marked = () if settings.is_piped else split_lines(entry.expected or "")
    typed = tuple(line[2:] for line in marked if dialogue.is_typed(line))
    return Scenario(
        file=name,
        files=entry.files if entry.content is None else {name: entry.content, **entry.files},
        seed=entry.seed,
        stdin=typed if entry.stdin is None else split_lines(entry.stdin),
        arguments=entry.arguments,
        end_of_input=dialogue.END_OF_INPUT in map(str.rstrip, marked),
        final_newline=not settings.is_piped or has_final_newline(entry.stdin or ""),
    )


def _expected(entry: _WrittenCase, settings: Settings) -> Expected:
    return Expected(
        lines=split_lines(entry.expected or ""),
        ends=entry.ends,
        hints=entry.hints,
        traits=entry.traits,
        exit_status=entry.exit_status,
        writes=entry.writes,
        final_newline=not settings.is_piped or has_final_newline(entry.expected or ""),
    )


def _check_expected(document: Document, index: int, case: Case, settings: Settings) -> None:
    try:
        parsed = dialogue_of(case.expected, settings)
    except dialogue.DialogueError as error:
        document.fail(document.find("cases", index, "expected"), str(error), error.index + 1)
    for key, problem in _expectation_problems(case, parsed, settings):
        document.fail(document.find("cases", index, key), f"case '{case.id}' {problem}")


def _expectation_problems(
    case: Case, parsed: dialogue.Dialogue, settings: Settings
) -> Iterator[tuple[str, str]]:
    """Why no program could fail the case, or none could pass it, with the key that is at fault."""
    expected, compare = case.expected, settings.compare_in(case.group)
    items = [item for turn in parsed.turns for item in turn]
    # On a pipe, printing nothing is an answer like any other.
    demands_output = case.is_answered if settings.is_piped else dialogue.demands_output(items)
    if not (demands_output or expected.writes or compare.checker) and expected.exit_status is None:
        advice = "Write 'expected', or run `grade regenerate` to fill it in."
        yield "expected", f"expects no output, so it cannot tell right from wrong. {advice}"
    typed = () if settings.is_piped else case.scenario.stdin
    if [line.rstrip() for line in parsed.typed] != [line.rstrip() for line in typed]:
        advice = "Make them agree, or run `grade regenerate`."
        yield "stdin", f"is at odds: 'stdin' differs from the `> ` lines of 'expected'. {advice}"
    has_ended = settings.is_piped or parsed.ends_input
    if expected.ends == "waiting" and (has_ended or expected.exit_status is not None):
        yield (
            "ends",
            "cannot end in waiting, as its input ends or it has an exit status. Remove that.",
        )
    if compare.by == "tokens" and not all(isinstance(item, dialogue.Line) for item in items):
        yield "expected", "has marks, which `by: tokens` cannot follow. Compare its group by lines."
    sizes = [sum(max(0, dialogue.fewest_bytes(turn) - 1) for turn in parsed.turns)]
    sizes += [len(text.encode(errors="replace")) for text in expected.writes.values()]
    if max(sizes) > (most := settings.limits.output_kb) * 1024 and not compare.checker:
        advice = "Raise 'output_kb' under 'limits'."
        yield "expected", f"expects {max(sizes):,} bytes, over the limit of {most} KB. {advice}"
