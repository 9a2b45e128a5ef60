"""What another tool's tests become, before they are written as an assignment."""

from dataclasses import dataclass, field
from pathlib import Path

from grader._authoring.text_or_binary import is_text
from grader._base.files import read_bytes
from grader._base.text import decode, slug
from grader._base.yaml_schema import LARGEST_FILE_MB
from grader._course.case import Case, has_final_newline, split_lines
from grader._course.course import natural_order
from grader._course.scenario import Expected, Scenario
from grader._course.settings import Compare, Group

_LARGEST_TEST_MB = LARGEST_FILE_MB * 3 // 4  # indenting makes it larger


@dataclass
class Imported:
    kind: str  # what was recognised
    title: str = ""
    language: str | dict[str, object] = ""
    interactor: str = ""
    main: str = ""
    compare: Compare = field(default_factory=lambda: Compare(stderr="ignored"))
    groups: list[Group] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    limits: dict[str, float] = field(default_factory=dict)
    c_flags: dict[str, list[str]] = field(default_factory=dict)  # keys that are for C and C++ only
    cpp_standard: str = ""
    files: dict[str, bytes] = field(default_factory=dict)  # further files of its folder
    left_behind: list[str] = field(default_factory=list)  # each with the reason
    notes: list[str] = field(default_factory=list)  # what staff should check

    def add_case(
        self,
        title: str,
        group: str,
        texts: tuple[str, str],
        *,
        hidden: bool = False,
        arguments: tuple[str, ...] | None = None,
        exit_status: int | None = None,
        called: str = "",
    ) -> None:
        """Add a case, whose `texts` are its input and its output."""
        stdin, output = texts
        name = slug(title) or "case"
        if any(case.id == name for case in self.cases):
            name = f"{name}-{len(self.cases) + 1}"
        scenario = Scenario(
            file="input.txt",
            stdin=split_lines(stdin),
            final_newline=has_final_newline(stdin),
            arguments=arguments,
        )
        expected = Expected(
            lines=split_lines(output),
            final_newline=has_final_newline(output),
            exit_status=exit_status,
            called=called,
        )
        self.cases.append(
            Case(
                id=name,
                title=title,
                group=group,
                scenario=scenario,
                expected=expected,
                hidden=hidden,
            )
        )

    def read_pair(self, stdin: Path, output: Path, name: str) -> tuple[str, str] | None:
        """Both files as text, or None with the reason noted."""
        if stdin.stat().st_size + output.stat().st_size > _LARGEST_TEST_MB << 20:
            self.left_behind.append(f"{name}: it is over {_LARGEST_TEST_MB} MB")
            return None
        given, wanted = read_bytes(stdin), read_bytes(output)
        if not (is_text(given) and is_text(wanted)):
            self.left_behind.append(f"{name}: it is not text")
            return None
        return decode(given), decode(wanted)


def in_natural_order(paths: list[Path]) -> list[Path]:
    """The paths sorted so that 2.in comes before 10.in."""
    return sorted(paths, key=lambda path: natural_order(str(path)))
