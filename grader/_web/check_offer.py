"""One version of an assignment, as the check page offers it."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._course.assignment import Assignment, load_assignment
from grader._course.case import Case
from grader._grading.checking import selection
from grader._grading.job import Job
from grader._grading.preparing import prepare_tests
from grader._grading.worker import Worker
from grader._kinds.registry import describe, require_distinct_ids, test_ids
from grader._languages.language import Language
from grader._languages.registry import own_language
from grader._marking.results import AssignmentInfo
from grader._reports.spec import spec
from grader._web.check_reference import proved_reference


@dataclass(frozen=True)
class Offer:
    """All that a check needs. A check keeps the one that it began with, whatever staff edit."""

    assignment: Assignment  # with no hidden cases
    rules: str  # its spec, in Markdown
    worker: Worker  # prepared for just this version
    reference: Job | None  # if students may try inputs of their own

    @cached_property
    def version(self) -> str:
        return digest(self.assignment.fingerprint, self.rules)

    @cached_property
    def checked_part(self) -> Assignment:
        """Less the groups that have only hidden cases."""
        return selection(self.assignment, (), ())

    @cached_property
    def described(self) -> AssignmentInfo:
        return describe(self.checked_part)

    @property
    def language(self) -> Language:
        return own_language(self.assignment.settings)

    def case_called(self, case_id: str) -> Case:
        for case in self.assignment.cases:
            if case.id == case_id:
                return case
        raise InputError(
            f"{self.assignment.name} has no public case of that name. Give the id of one."
        )


def public_assignment(folder: Path) -> Assignment:
    assignment = load_assignment(folder, hidden=False)
    if not test_ids(assignment):
        raise InputError(
            f"{assignment.name} has no public cases, so there is nothing to check. Add one."
        )
    require_distinct_ids(assignment)
    return assignment


def proved_offer(
    assignment: Assignment, worker: Worker, *, tries_inputs: bool, warn: Callable[[str], None]
) -> Offer:
    """Raises an error if students could not be checked against it. `worker` is left as it was."""
    own, reference = copy.deepcopy(worker), None
    own.prepare([own_language(assignment.settings)])
    prepare_tests(own, assignment.suite)
    if tries_inputs:
        try:
            reference = proved_reference(assignment, own)
        except InputError as error:
            warn(f"Students cannot try inputs of their own in {assignment.name}. {error}")
    return Offer(assignment, spec(assignment), own, reference)
