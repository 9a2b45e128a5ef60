"""All that TAs have decided about a class: the overrides, and what they entered at the desk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader._course.assignment import Assignment
from grader._intake.submission import Submission
from grader._marking.final_score import Decisions, final
from grader._marking.overrides import Overrides
from grader._marking.results import Result
from grader._marking.review import Review, Reviews, load_reviews
from grader._reports.wording import with_sentences


@dataclass(frozen=True)
class StaffInput:
    overrides: Overrides
    reviews: Mapping[str, Reviews]  # by assignment

    def review(self, assignment: str, student: str) -> Review:
        return self.reviews[assignment].of(student)[1]

    def dropped(self, assignment: Assignment) -> dict[str, str]:
        """Each case, with the reason."""
        at_desk = self.reviews[assignment.name].of_class.dropped
        existing = {case: why for case, why in at_desk.items() if case in assignment.case_ids}
        return self.overrides.dropped(assignment.name) | existing

    def final(self, result: Result, submission: Submission, assignment: Assignment) -> Result:
        who = assignment.name, submission.student
        review = self.review(*who)
        decided = Decisions(
            review,
            [*self.overrides.changes(*who), *review.changes],
            self.overrides.excused(*who) or review.excused,
            self.dropped(assignment),
        )
        return with_sentences(final(result, submission, assignment, decided))

    @property
    def warnings(self) -> list[str]:
        strays = (path for each in self.reviews.values() for path in each.strays)
        return [f"{path} is not used, as its student is not in this run." for path in strays]


def load_staff_input(
    folder: Path, work: Sequence[tuple[Assignment, Submission]], overrides: Overrides
) -> StaffInput:
    classes: dict[str, list[Submission]] = {}
    for assignment, submission in work:
        classes.setdefault(assignment.name, []).append(submission)
    reviews = {name: load_reviews(folder, name, people) for name, people in classes.items()}
    return StaffInput(overrides, reviews)
