"""One assignment's grades, with all that an export needs to know about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from grader._lms.holding_back import reason_in_a_course, reason_to_hold_back
from grader._marking.results import AssignmentInfo, CoursePerson, Grade, Results
from grader._reports.feedback import class_feedback


@dataclass(frozen=True)
class Outgoing:
    results: Results
    name: str
    ignores_proposals: bool = False

    @cached_property
    def grades(self) -> Sequence[Grade]:
        return [each for each in self.results.submissions if each.assignment == self.name]

    @cached_property
    def info(self) -> AssignmentInfo | None:
        return next((each for each in self.results.assignments if each.name == self.name), None)

    @cached_property
    def people(self) -> Mapping[str, CoursePerson]:
        """The course's people by their keys. Empty outside a course."""
        return (
            {each.key: each for each in self.results.course.people} if self.results.course else {}
        )

    def why_work_may_yet_come(self, result: Grade) -> str:
        """Why it is too early to give 0 to a student who has handed in nothing, or "".

        Some assignments are still open when a whole course is exported.
        """
        due = self.info.due if self.info and self.results.course else None
        if due and datetime.now(due.tzinfo) < due:
            return "it is not yet due"
        until = result.extended_until
        return (
            "their extension has not run out"
            if until and datetime.now(until.tzinfo) < until
            else ""
        )

    @cached_property
    def feedback(self) -> Callable[[Grade], str]:
        assert self.info, "results describe each assignment that they hold"
        return class_feedback(self.results)[self.name].plain_text

    def is_in_doubt(self, result: Grade) -> bool:
        """Whether it is unknown whose work this is, in a way that matters to the export.

        Work from an anonymous download still finds its row by the platform's id, so it is in doubt
        only if late days could be spent on it.
        """
        if not (course := self.results.course) or result.person:
            return False
        return bool(result.may_be or not result.platform or (course.late_days and result.late))

    def reason_to_hold_back(self, result: Grade) -> str:
        """Why the score is not ready to be sent, or "" if it is."""
        if self.is_in_doubt(result):
            people = (self.people[key] for key in result.may_be if key in self.people)
            names = " or ".join(person.name_with_id for person in people)
            return f"it is not clear whose it is ({names and f'{names}; '}see `grade review`)"
        why = reason_to_hold_back(result, ignores_proposals=self.ignores_proposals)
        if why or result.excused or not self.results.course:
            return why
        return reason_in_a_course(
            result, self._doubtful_so_far, ignores_proposals=self.ignores_proposals
        )

    @cached_property
    def _doubtful_so_far(self) -> Sequence[Grade]:
        """The work that is nobody's yet, in this assignment and those due before it."""
        names = [each.name for each in self.results.assignments]
        so_far = names[: names.index(self.name) + 1] if self.name in names else names
        return [g for g in self.results.submissions if not g.person and g.assignment in so_far]
