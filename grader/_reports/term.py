"""A course's results by assignment and by student, as every view of the term tells them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import median

from grader._base.facts import FlagKind
from grader._base.text import points, visible
from grader._marking.results import (
    AssignmentInfo,
    CourseInfo,
    CoursePerson,
    Grade,
    NotGraded,
    Results,
    why_unseen,
)
from grader._marking.run import Status
from grader._reports import queue, summary

IN_DOUBT = "in doubt who"
_SIGNS_OF_A_HAND_IN = (FlagKind.NO_SOURCE_AMONG, FlagKind.ENTRY_NOT_GRADED)
_WHY_NOT_GRADED = {
    "waiting": "It has no submissions yet.",
    "not run": "It has submissions, but the last run graded only other assignments.",
    "broken": "It could not be graded.",
    "no cases": "It has submissions, but cases/ has no such assignment.",
}


def has_handed_in(result: Grade) -> bool:
    """Anything at all, even what could not be graded or was not downloaded."""
    return bool(
        result.status is not Status.NO_SUBMISSION
        or result.upload
        or result.submitted
        or why_unseen(result.status, result.flag_facts)
        or any(flag.kind in _SIGNS_OF_A_HAND_IN for flag in result.flag_facts)
    )


def why_not_final(result: Grade) -> str:
    """Empty if the score can go into a gradebook as it is."""
    if result.excused:
        return "excused"
    if result.current_score is None:
        return why_unseen(result.status, result.flag_facts) or "the harness failed"
    could_be_elsewhere = queue.open_flags(result, FlagKind.WORK_MAY_BE_ELSEWHERE)
    reasons = {
        IN_DOUBT: not result.person or (could_be_elsewhere and not result.adjustments),
        "decisions conflict": result.has_conflict,
        "not yet marked": result.is_unmarked,
        "could not be opened": result.status is Status.REFUSED and not result.adjustments,
        "waiting for a ruling": result.awaits_ruling or queue.undecided(result),
        "lateness not known": queue.open_flags(result, FlagKind.LATENESS_UNKNOWN),
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


@dataclass(frozen=True)
class Cell:
    """One student, in one assignment."""

    result: Grade | None
    why_not_final: str = ""

    @property
    def score(self) -> float | None:
        """Only if it is final."""
        return self.result.score if self.result and not self.why_not_final else None

    @property
    def text(self) -> str:
        """A bare number only if it is final, so that no spreadsheet adds up any other."""
        if not self.why_not_final:
            return "" if self.score is None else points(self.score)
        if self.result and self.result.current_score and not self.result.excused:
            return f"{self.why_not_final} ({points(self.result.current_score)} so far)"
        return self.why_not_final


@dataclass(frozen=True)
class Row:
    """One student, or else one hand-in that may be any of several students'."""

    person: CoursePerson  # for such a hand-in, its name and id with no key
    cells: Sequence[Cell]  # one for each assignment
    late_days_spent: int | None = None  # None if there is no bank, or nobody whose it is
    late_days_left: int | None = None
    note: str = ""

    @property
    def standing(self) -> str:
        if not self.person.key:
            return IN_DOUBT
        return "dropped" if self.person.standing == "dropped" else ""


def student_rows(results: Results) -> list[Row]:
    """Each of the course's people, and then each hand-in that is in doubt."""
    course = results.course or CourseInfo()
    names = [each.name for each in results.assignments]
    people = {person.key: person for person in course.people}
    grades = {(each.person, each.assignment): each for each in results.submissions}
    doubtful = [each for each in results.submissions if not each.person]
    may_have = {(key, each.assignment) for each in doubtful for key in each.may_be}

    def row_of(person: CoursePerson) -> Row:
        own = [grades.get((person.key, name)) for name in names]
        disputed = [name for name in names if (person.key, name) in may_have]
        cells = [_cell(each, name in disputed) for name, each in zip(names, own, strict=True)]
        notes = [f"a hand-in for {name} may be theirs" for name in disputed]
        if not course.late_days:
            return Row(person, cells, note="; ".join(notes))
        banks = [each.late_days for each in own if each and each.late_days]
        if banks and banks[-1].unknown_for:
            notes.append(f"lateness not known for {', '.join(banks[-1].unknown_for)}")
        left = banks[-1].left if banks else course.late_days
        return Row(person, cells, sum(bank.spent for bank in banks), left, "; ".join(notes))

    def row_in_doubt(result: Grade) -> Row:
        cells = [_cell(result if name == result.assignment else None) for name in names]
        candidates = " or ".join(_name_and_id(people[key]) for key in result.may_be)
        whose = CoursePerson(key="", name=result.student, id=result.platform_id)
        return Row(whose, cells, note=f"could be {candidates}" if candidates else "")

    return [*map(row_of, course.people), *map(row_in_doubt, doubtful)]


def _cell(result: Grade | None, may_have_other_work: bool = False) -> Cell:
    if may_have_other_work and not (result and _is_accounted_for(result)):
        return Cell(result, IN_DOUBT)  # and not the 0 of somebody who handed in nothing
    return Cell(result, why_not_final(result) if result else "")


def _is_accounted_for(result: Grade) -> bool:
    return has_handed_in(result) or bool(result.excused or result.adjustments)


def _name_and_id(person: CoursePerson) -> str:
    return f"{person.name} ({person.id})" if person.id else person.name


def stopped_handing_in(
    assignments: Sequence[AssignmentInfo], rows: Sequence[Row], now: datetime
) -> Iterator[tuple[Row, list[str]]]:
    """Those who handed in earlier, each with the assignments that they have missed since.

    Nobody has missed one that is not yet due. One with no due date is over once it is graded."""
    is_over = [not each.due or each.due.astimezone() < now.astimezone() for each in assignments]
    for row in (row for row in rows if not row.standing):
        missed: list[str] = []
        for assignment, cell, over in reversed(
            [*zip(assignments, row.cells, is_over, strict=True)]
        ):
            result = cell.result
            if result and (has_handed_in(result) or result.score):
                yield from [(row, missed)] if missed else []
                break
            if cell.why_not_final == IN_DOUBT:
                break
            if over and not (result and result.excused):
                missed.insert(0, assignment.name)


@dataclass(frozen=True)
class Progress:
    """How far one assignment has got."""

    assignment: AssignmentInfo
    results: Sequence[Grade]
    handed_in: int
    unmarked: int
    median: str
    to_decide: Sequence[queue.Entry]  # without plain marking


def progress(results: Results) -> Iterator[Progress]:
    for assignment in results.assignments:
        own = results.of(assignment)
        scores, unmarked = summary.scores_that_count(own), sum(each.is_unmarked for each in own)
        yield Progress(
            assignment,
            own,
            handed_in=sum(map(has_handed_in, own)),
            unmarked=unmarked,
            median=f"{median(scores):.1f}{' so far' if unmarked else ''}" if scores else "-",
            to_decide=queue.entries(own, with_marking=False),
        )


def why_not_graded(left_out: NotGraded, results: Results) -> str:
    has_results = any(each.name == left_out.name for each in results.assignments)
    problem = visible(" ".join(left_out.problem.split()))
    earlier = "Its earlier results stand." if has_results else ""
    return " ".join(filter(None, (_WHY_NOT_GRADED[left_out.why], earlier, problem)))
