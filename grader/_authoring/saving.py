"""Adding cases to an assignment. Each batch goes into a new file, so nothing is overwritten."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from grader._base.cache import digest
from grader._base.files import write_together
from grader._suite.assignment import HIDDEN_FOLDER, Assignment
from grader._suite.case import Case
from grader._suite.case_text import new_file
from grader._suite.scenario import Scenario


def id_for(group: str, scenario: Scenario) -> str:
    return f"{group}-{digest(scenario)[:8]}"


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
        names = (f"{group}-{label}{f'-{number}' * (number > 1)}.yaml" for number in count(1))
        path = next(folder / name for name in names if not (folder / name).exists())
        own = [case for case in cases if case.group == group]
        files[path] = new_file(assignment.settings, own, comment).encode()
    write_together(files.items())
    return list(files)
