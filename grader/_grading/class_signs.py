"""Faults in an assignment that show only once a whole class has been graded."""

import posixpath
from collections.abc import Iterable, Iterator

from grader._base.errors import nearest
from grader._course.assignment import Assignment
from grader._marking.results import Grade
from grader._marking.run import Status

_A_CLASS = 3  # fewer programs may well share a fault of their own


def warnings_from_the_class(assignment: Assignment, grades: Iterable[Grade]) -> Iterator[str]:
    """`grades` are those of this assignment."""
    name, settings = assignment.name, assignment.settings
    tried = [each for each in grades if each.status in (Status.GRADED, Status.DID_NOT_BUILD)]
    if len(tried) < _A_CLASS:
        return
    # With no reference, only this shows a driver or a command that fails every program.
    passes = any(case.verdict.counts_as_passed for each in tried for case in each.cases)
    if not (passes or settings.reference):
        yield (
            f"None of the {len(tried)} programs for {name} passes a single test. The fault may be "
            "in its provided/ files, commands or cases. Give it a `reference`, which proves them, "
            "before you hand out these scores."
        )
    if not (settings.main and assignment.suite.needs_a_main):
        return
    known = [*assignment.provided, *(each.entry for each in tried if each.entry)]
    if _file_name(settings.main) not in map(_file_name, known):
        yield (
            f"`main` of {name} is {settings.main}, which is not in provided/ and starts no "
            "student's program. Check the name in assignment.yaml. "
            f"{nearest(settings.main, map(posixpath.basename, known))}"
        )


def _file_name(path: str) -> str:
    return posixpath.basename(path).lower()
