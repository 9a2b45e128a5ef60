"""Adding cases to an assignment. No case that is there is changed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.files import locked, read_bytes, write_together
from grader._base.text import decode_keeping_line_ends
from grader._base.yaml_schema import LARGEST_FILE_MB, load_document
from grader._course.assignment import Assignment
from grader._course.binary_files import require_same_or_absent
from grader._course.case import Case
from grader._course.case_text import binary_files_for, new_file, with_more_cases
from grader._course.scenario import Scenario, to_digest
from grader._course.suite import HIDDEN_FOLDER


@dataclass
class _FirstFields:
    file: str
    files: Mapping[str, str]
    seed: int | None
    stdin: tuple[str, ...]


def id_for(group: str, scenario: Scenario) -> str:
    """A new case's id, from a digest of its input.

    Fields that format 1 lacks count only where they are set, so that its ids stay the same.
    """
    first = _FirstFields(scenario.file, scenario.files, scenario.seed, scenario.stdin)
    is_format_1 = scenario == Scenario(**vars(first))
    return f"{group}-{digest(first if is_format_1 else to_digest(scenario))[:8]}"


def save_cases(
    assignment: Assignment,
    cases: Sequence[Case],
    label: str,
    comment: str,
    *,
    hidden: bool = False,
) -> list[Path]:
    """Save each group's cases in a new file, and return the paths."""
    folder = assignment.folder / HIDDEN_FOLDER if hidden else assignment.folder
    files = {}
    for group in dict.fromkeys(case.group for case in cases):
        names = (f"{group}-{label}{end}.yaml" for end in chain([""], (f"-{n}" for n in count(2))))
        path = next(folder / name for name in names if not (folder / name).exists())
        own = [case for case in cases if case.group == group]
        files[path] = new_file(assignment.settings, own, comment).encode()
    write_together([*beside(folder, cases), *files.items()])
    return list(files)


def beside(folder: Path, cases: Sequence[Case]) -> list[tuple[Path, bytes]]:
    """The binary files of new cases that go into a file in this folder."""
    files = [(folder / path, data) for path, data in binary_files_for(cases).items()]
    for path, data in files:
        require_same_or_absent(path, data)
    return files


def add_case(
    assignment: Assignment, case: Case, label: str, comment: str, *, hidden: bool = False
) -> Path:
    """Add a case to the end of GROUP.yaml or GROUP-LABEL.yaml, or else to a new file."""
    folder = assignment.folder / HIDDEN_FOLDER if hidden else assignment.folder
    stem = f"{case.group}-{label}"
    paths = [folder / f"{case.group}.yaml", folder / f"{stem}.yaml"]
    with locked(assignment.folder):  # or one of two TAs who record at once would lose a case
        for path in filter(Path.is_file, [*paths, *sorted(folder.glob(f"{stem}-*.yaml"))]):
            if data := _extended(assignment, path, case):
                write_together([*beside(folder, [case]), (path, data)])
                return path
        return save_cases(assignment, [case], label, comment, hidden=hidden)[0]


def _extended(assignment: Assignment, path: Path, case: Case) -> bytes | None:
    """The file with the case added, or None if it is another group's, is full, or has no place."""
    with suppress(InputError):
        document = load_document(path)
        if document.find("group").value == case.group:
            data = with_line_ends_of(path, with_more_cases(document, assignment.settings, [case]))
            return data if len(data) <= LARGEST_FILE_MB << 20 else None
    return None


def with_line_ends_of(path: Path, text: str) -> bytes:
    uses_crlf = "\r\n" in decode_keeping_line_ends(read_bytes(path))
    return (text.replace("\n", "\r\n") if uses_crlf else text).encode()
