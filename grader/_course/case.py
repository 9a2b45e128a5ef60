"""A case, and reading case files."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated

from msgspec import Meta, Struct

from grader._base.errors import nearest
from grader._base.long_lines import LongLines, packed_lines, text_of
from grader._base.yaml_schema import Document
from grader._course import binary_files, dialogue
from grader._course.binary_files import ByPath, binaries_among, texts_among
from grader._course.scenario import BinaryFile, Compared, Ending, Expected, Scenario
from grader._course.settings import BUILT_IN_LANGUAGES, Settings

FORMAT = 3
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

    @property
    def binary_files(self) -> list[BinaryFile]:
        """The binary files that the case gives, and those that it expects."""
        return [*self.scenario.binary_files.values(), *self.expected.binary_writes.values()]


class _WrittenCase(Struct, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^\w[\w.-]*$")]
    title: Annotated[str, Meta(min_length=1)]
    file: str | None = None
    content: str | ByPath | None = None
    files: dict[str, str | ByPath] = {}
    seed: int | None = None
    arguments: tuple[str, ...] | None = None
    stdin: str | None = None
    code: Annotated[str, Meta(pattern=r"\S")] | None = None
    expected: str | None = None
    compares: Compared = "both"
    uses: tuple[str, ...] = ()
    called: Annotated[str, Meta(pattern=r"^((\./)?\w[^\x00\n]{0,200})?$")] = ""
    ends: Ending = "exit"
    exit_status: Annotated[int, Meta(ge=0, le=255)] | None = None
    writes: dict[str, str | ByPath] = {}
    hints: dict[str, str] = {}
    traits: dict[str, tuple[int, ...]] = {}


class _CaseFile(Struct, kw_only=True):
    format: int = FORMAT
    group: str
    cases: tuple[_WrittenCase, ...]


def split_lines(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix("\n").split("\n")) if text else ()


def joined_lines(lines: Sequence[str], final_newline: bool = True) -> str:
    return text_of(lines) + ("\n" if lines and final_newline else "")


def has_final_newline(text: str) -> bool:
    return not text or text.endswith("\n")


def arguments_for(settings: Settings, scenario: Scenario) -> tuple[str, ...]:
    return tuple(
        word.replace("{seed}", str(scenario.seed)).replace("{file}", scenario.file)
        for word in _command_line(settings, scenario)
    )


def _command_line(settings: Settings, scenario: Scenario) -> tuple[str, ...]:
    if scenario.code:
        return ()
    return settings.arguments if scenario.arguments is None else scenario.arguments


def is_piped(scenario: Scenario, settings: Settings) -> bool:
    """Whether the case's `stdin` and `expected` are plain text, and not a marked dialogue.

    That is also so for a case with `code`, and for an interactor, which gets them as files.
    """
    return settings.has_plain_cases or bool(scenario.code)


def is_interactive(scenario: Scenario, settings: Settings) -> bool:
    return bool(settings.interactor) and not scenario.code


def dialogue_of(case: Case, settings: Settings) -> dialogue.Dialogue:
    parse = dialogue.plain if is_piped(case.scenario, settings) else dialogue.parse
    return parse(case.expected.lines)


def scenario_problem(settings: Settings, scenario: Scenario, group: str) -> str | None:
    """Why a program cannot be given this scenario, if it cannot."""
    words = _command_line(settings, scenario)
    if scenario.code and (problem := _code_problem(settings, scenario)):
        return problem
    if scenario.seed is None and any("{seed}" in word for word in words):
        return "the command line needs a seed. Give one."
    if any("\0" in word for word in words) or sum(map(len, words)) > _LONGEST_ARGUMENTS:
        return f"arguments may hold {_LONGEST_ARGUMENTS:,} characters, and no NUL. Use a file."
    if problem := _name_problem([*scenario.files, *scenario.binary_files]):
        return problem
    if path := binary_files.missing_file(scenario.binary_files):
        return f"there is no file '{path}'. Give its path from this case file's folder."
    contents = [*scenario.files.values(), *(each.data for each in scenario.binary_files.values())]
    if sum(map(len, contents)) > (most := settings.limits_in(group).disk_mb) << 20:
        return f"its files are over the limit of {most} MB. Raise 'disk_mb'."
    typed = () if is_piped(scenario, settings) else scenario.stdin
    return next(filter(None, map(typed_line_problem, typed)), None)


def typed_line_problem(line: str) -> str | None:
    if len(line.encode(errors="replace")) > LONGEST_TYPED_LINE:
        return (
            f"a typed line is over {LONGEST_TYPED_LINE} bytes, which a terminal would cut. "
            "Shorten it, or set `input: piped`."
        )
    if any((char < " " and char != "\t") or char == "\x7f" for char in line):
        return "a typed line holds a control character, which a terminal would act on."
    return None


def _code_problem(settings: Settings, scenario: Scenario) -> str | None:
    if settings.language_name not in BUILT_IN_LANGUAGES:
        return "'code' works in Python, Java, C and C++. Use a driver in provided/, with `main`."
    if scenario.arguments:
        return (
            "'code' runs in place of the program's main, so it takes no 'arguments'. Remove them."
        )
    if "\0" in scenario.code or len(scenario.code.encode(errors="replace")) > _LONGEST_ARGUMENTS:
        return f"'code' may hold {_LONGEST_ARGUMENTS:,} bytes, and no NUL. Use a file."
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
    document: Document,
    settings: Settings,
    *,
    hidden: bool = False,
    stale: bool = False,
    unsaved: Mapping[str, bytes] | None = None,
) -> Iterator[Case]:
    """The cases of one file. With `stale`, expected output may be missing or out of date.
    `unsaved` has binary files that are about to be written, by path."""
    load = cache(partial(binary_files.load_from, document.path.parent, unsaved or {}))
    written = document.read(_CaseFile, newest=FORMAT, spelling={"content": settings.input_file.key})
    groups = [group.name for group in settings.groups if group.holds_cases]
    if written.group not in groups:
        document.fail(
            document.find("group"),
            f"assignment.yaml has no group '{written.group}' for cases. "
            + nearest(written.group, groups),
        )
    for index, entry in enumerate(written.cases):
        expected = _expected(entry, settings, load)
        lacks_a_file = binary_files.missing_file(expected.binary_writes)
        case = Case(
            id=entry.id,
            title=entry.title,
            group=written.group,
            scenario=_scenario(entry, settings, load),
            expected=expected,
            hidden=hidden,
            is_answered=entry.expected is not None and not lacks_a_file,
        )
        problem = scenario_problem(settings, case.scenario, case.group)
        if problem := problem or _name_problem([*entry.writes]):
            document.fail(document.find("cases", index), problem)
        if not stale:
            _check_expected(document, index, case, settings)
        yield case


def _scenario(
    entry: _WrittenCase, settings: Settings, load: Callable[[str], BinaryFile]
) -> Scenario:
    name = settings.input_file.name if entry.file is None else entry.file
    piped = settings.has_plain_cases or bool(entry.code)
    marked = () if piped else split_lines(entry.expected or "")
    typed = tuple(line[2:] for line in marked if dialogue.is_typed(line))
    files = entry.files if entry.content is None else {name: entry.content, **entry.files}
    return Scenario(
        file=name,
        files=texts_among(files),
        binary_files=binaries_among(files, load),
        seed=entry.seed,
        stdin=typed
        if entry.stdin is None
        else (packed_lines if piped else split_lines)(entry.stdin),
        arguments=entry.arguments,
        end_of_input=dialogue.END_OF_INPUT in map(str.rstrip, marked),
        final_newline=not piped or has_final_newline(entry.stdin or ""),
        code=entry.code or "",
    )


def _expected(
    entry: _WrittenCase, settings: Settings, load: Callable[[str], BinaryFile]
) -> Expected:
    piped = settings.has_plain_cases or bool(entry.code)
    return Expected(
        lines=(packed_lines if piped else split_lines)(entry.expected or ""),
        ends=entry.ends,
        hints=entry.hints,
        traits=entry.traits,
        exit_status=entry.exit_status,
        writes=texts_among(entry.writes),
        binary_writes=binaries_among(entry.writes, load),
        final_newline=not piped or has_final_newline(entry.expected or ""),
        compares=entry.compares,
        uses=entry.uses,
        called=entry.called,
    )


def _check_expected(document: Document, index: int, case: Case, settings: Settings) -> None:
    lines: Sequence[str] = case.expected.lines
    room = settings.limits_in(case.group).output_kb * 1024
    # Plain lines have no marks to get wrong, so a long output that fits need not be parsed yet.
    fits = isinstance(lines, LongLines) and len(lines.text.encode(errors="replace")) <= room
    try:
        parsed = dialogue.plain(()) if fits else dialogue_of(case, settings)
    except dialogue.DialogueError as error:
        document.fail(document.find("cases", index, "expected"), str(error), error.index + 1)
    for key, problem in _expectation_problems(case, parsed, settings):
        document.fail(document.find("cases", index, key), f"case '{case.id}' {problem}")


def _syntax_error_in(code: str) -> str:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(code, "code", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"{error.msg}, in its line {error.lineno}"
    return ""


def _problems_of_code(case: Case, settings: Settings) -> Iterator[tuple[str, str]]:
    code, is_python = case.scenario.code, settings.language == "python"
    if case.expected.compares != "both" and not code:
        yield "compares", "has 'compares', which is only for a case with 'code'. Remove it."
    elif "printed" in case.expected.compares and not is_python:
        yield (
            "compares",
            "has a 'compares' that is only for Python. Write `returned`, or remove it.",
        )
    # The course's own choice of Python may know syntax that ours does not.
    if code and is_python and not settings.python and (error := _syntax_error_in(code)):
        yield "code", f"has code that is not valid Python: {error}. Fix it, or set `python`."
    if case.expected.uses and (is_python or not code):
        yield "uses", "has 'uses', which is only for Java, C or C++ 'code'. Remove it."


def _expectation_problems(
    case: Case, parsed: dialogue.Dialogue, settings: Settings
) -> Iterator[tuple[str, str]]:
    """Why no program could fail the case, or none could pass it, with the key that is at fault."""
    expected, compare = case.expected, settings.compare_in(case.group)
    items = [item for turn in parsed.turns for item in turn]
    piped = is_piped(case.scenario, settings)
    yield from _problems_of_code(case, settings)
    if path := binary_files.missing_file(expected.binary_writes):
        advice = (
            "Give its path from this case file's folder, or run `grade regenerate` to write it."
        )
        yield "writes", f"expects '{path}', and there is no such file. {advice}"
    if problem := binary_files.size_problem(expected, settings.limits_in(case.group)):
        yield "writes", problem
    if is_interactive(case.scenario, settings):
        if compare.checker:
            yield "id", "has both the interactor and a checker to judge it. Remove the checker."
        if expected.ends == "waiting":
            yield "ends", "cannot demand waiting, as an interactor plays it. Use `ends: either`."
        return
    # On a pipe, printing nothing is an answer like any other.
    demands_output = case.is_answered if piped else dialogue.demands_output(items)
    demands_files = binary_files.wanted_files(expected)
    if not (demands_output or demands_files or compare.checker) and expected.exit_status is None:
        advice = "Write 'expected', or run `grade regenerate` to fill it in."
        yield "expected", f"expects no output, so it cannot tell right from wrong. {advice}"
    typed = () if piped else case.scenario.stdin
    if [line.rstrip() for line in parsed.typed] != [line.rstrip() for line in typed]:
        advice = "Make them agree, or run `grade regenerate`."
        yield "stdin", f"is at odds: 'stdin' differs from the `> ` lines of 'expected'. {advice}"
    has_ended = piped or parsed.ends_input
    if expected.ends == "waiting" and (has_ended or expected.exit_status is not None):
        yield (
            "ends",
            "cannot end in waiting, as its input ends or it has an exit status. Remove that.",
        )
    if compare.by == "tokens" and not all(isinstance(item, dialogue.Line) for item in items):
        yield "expected", "has marks, which `by: tokens` cannot follow. Compare its group by lines."
    sizes = [sum(max(0, dialogue.fewest_bytes(turn) - 1) for turn in parsed.turns)]
    sizes += [len(text.encode(errors="replace")) for text in expected.writes.values()]
    most = settings.limits_in(case.group).output_kb
    if max(sizes) > most * 1024 and not compare.checker:
        advice = "Raise 'output_kb' under 'limits'."
        yield "expected", f"expects {max(sizes):,} bytes, over the limit of {most} KB. {advice}"
