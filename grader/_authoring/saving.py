"""Adding cases to an assignment. Each batch goes into a new file, so nothing is overwritten."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from grader._base.cache import digest
from grader._base.files import write_together
from grader._course.assignment import HIDDEN_FOLDER, Assignment
from grader._course.case import Case
from grader._course.case_text import new_file
from grader._course.scenario import Scenario


@dataclass
class _FirstFields:
    file: str
    files: Mapping[str, str]
    seed: int | None
    stdin: tuple[str, ...]


def id_for(group: str, scenario: Scenario) -> str:
    """Fields that format 1 lacks count only where they are set, so that its ids stay the same."""
    first = _FirstFields(scenario.file, scenario.files, scenario.seed, scenario.stdin)
    is_format_1 = scenario == Scenario(**vars(first))
    return f"{group}-{digest(first if is_format_1 else scenario)[:8]}"


def save_cases(
    assignment: Assignment,
    cases: Sequence[Case],
    label: str,
    comment: str,
    *,
    hidden: bool = False,
) -> list[Path]:
    folder = assignment.folder / HIDDEN_FOLDER if hidden else assignment.folder
    files = {}
    for group in dict.fromkeys(case.group for case in cases):
        names = (f"{group}-{label}{end}.yaml" for end in chain([""], (f"-{n}" for n in count(2))))
        path = next(folder / name for name in names if not (folder / name).exists())
        own = [case for case in cases if case.group == group]
        files[path] = new_file(assignment.settings, own, comment).encode()
    write_together(files.items())
    return list(files)
