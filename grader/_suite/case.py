"""A case, and reading case files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from grader._base.errors import nearest
from grader._base.yaml_schema import Document
from grader._suite import dialogue
from grader._suite.scenario import Ending, Expected, Scenario
from grader._suite.settings import Settings

FORMAT = 1
# A terminal cuts a line silently at 1,024 bytes on macOS (4,095 on Linux).
LONGEST_TYPED_LINE = 1000


@dataclass(frozen=True, kw_only=True)
class Case:
    id: str
    title: str
    group: str
    scenario: Scenario
    expected: Expected
    hidden: bool = False
    path: Path | None = None


class _WrittenCase(Struct, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^\w[\w.-]*$")]
    title: Annotated[str, Meta(min_length=1)]
    file: str | None = None
    content: str | None = None
    files: dict[str, str] = {}
    seed: int | None = None
    stdin: str | None = None
    expected: str = ""
    ends: Ending = "exit"
    hints: dict[str, str] = {}


class _CaseFile(Struct, kw_only=True):
    format: int = FORMAT
    group: str
    cases: tuple[_WrittenCase, ...]


def split_lines(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix("\n").split("\n")) if text else ()


def arguments_for(settings: Settings, scenario: Scenario) -> tuple[str, ...]:
    return tuple(
        word.replace("{seed}", str(scenario.seed)).replace("{file}", scenario.file)
        for word in settings.arguments
    )


def scenario_problem(settings: Settings, scenario: Scenario) -> str | None:
    """Why a scenario cannot be played on a terminal, if it cannot."""
    if scenario.seed is None and any("{seed}" in word for word in settings.arguments):
        return "the command line needs a seed. Give one."
    for name in scenario.files:
        if {"", ".", ".."} & set(name.split("/")) or not name.isprintable():
            return f"'{name}' is not a name inside the case's folder. Use a plain file name."
    for line in scenario.stdin:
        if len(line.encode(errors="replace")) > LONGEST_TYPED_LINE:
            return f"a typed line is over {LONGEST_TYPED_LINE} bytes, which a terminal would cut."
        if any((char < " " and char != "\t") or char == "\x7f" for char in line):
            return "a typed line holds a control character, which a terminal would act on."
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
        lines = split_lines(entry.expected)
        name = settings.input_file.name if entry.file is None else entry.file
        if entry.stdin is None:
            typed = tuple(line[2:] for line in lines if line == ">" or line.startswith("> "))
        else:
            typed = split_lines(entry.stdin)
        files = entry.files if entry.content is None else {name: entry.content, **entry.files}
        case = Case(
            id=entry.id,
            title=entry.title,
            group=written.group,
            scenario=Scenario(file=name, files=files, seed=entry.seed, stdin=typed),
            expected=Expected(lines=lines, ends=entry.ends, hints=entry.hints),
            hidden=hidden,
            path=document.path,
        )
        if problem := scenario_problem(settings, case.scenario):
            document.fail(document.find("cases", index), problem)
        if not stale:
            _check_expected(document, index, case)
        yield case


def _check_expected(document: Document, index: int, case: Case) -> None:
    try:
        parsed = dialogue.parse(case.expected.lines)
    except dialogue.DialogueError as error:
        document.fail(document.find("cases", index, "expected"), str(error), error.index + 1)
    if not any(map(dialogue.demands_output, parsed.turns)):
        document.fail(
            document.find("cases", index, "expected"),
            f"case '{case.id}' expects no output, so it cannot tell right from wrong. "
            "Write 'expected', or run `grade regenerate` to fill it in.",
        )
    if [line.rstrip() for line in parsed.typed] != [line.rstrip() for line in case.scenario.stdin]:
        document.fail(
            document.find("cases", index, "stdin"),
            f"in case '{case.id}', 'stdin' differs from the `> ` lines of 'expected'. "
            "Make them agree, or run `grade regenerate`.",
        )
