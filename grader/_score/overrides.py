"""The TA's judgement, kept in a file of its own and applied on top of every regrade."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader._base.errors import nearest
from grader._base.text import counted, visible
from grader._base.yaml_schema import Document, load_document
from grader._intake.submission import Submission
from grader._score.points import rounded, tally
from grader._score.results import Adjustment, Result, Status
from grader._suite.assignment import Assignment
from grader._suite.settings import LatePolicy

FORMAT = 1
OVERRIDES_FILE = "overrides.yaml"
_DAY = timedelta(days=1)


class _Entry(Struct, kw_only=True):
    reason: Annotated[str, Meta(min_length=1)]
    assignment: str = ""  # needed only where the name fits several


class _Personal(_Entry, kw_only=True):
    student: str  # as the score table shows it, or the platform's id


class _Adjustment(_Personal, kw_only=True):
    points: float | None = None
    score: Annotated[float, Meta(ge=0)] | None = None

    def __post_init__(self) -> None:
        if (self.points is None) == (self.score is None):
            raise ValueError("give either 'points' to add or take away, or the final 'score'.")


class _Extension(_Personal, kw_only=True):
    days: Annotated[float, Meta(gt=0, le=3650)] | None = None
    until: datetime | None = None

    def __post_init__(self) -> None:
        if (self.days is None) == (self.until is None):
            raise ValueError("give either 'days' or 'until'.")


class _Dropped(_Entry, kw_only=True):
    case: str


class _File(Struct, kw_only=True):
    format: int = FORMAT
    adjustments: tuple[_Adjustment, ...] = ()
    excusals: tuple[_Personal, ...] = ()
    extensions: tuple[_Extension, ...] = ()
    dropped: tuple[_Dropped, ...] = ()


@dataclass
class Overrides:
    """Entries by assignment, and by student where they are personal."""

    entries: dict[tuple[str, str], list[_Entry]] = field(default_factory=dict)

    def apply(self, result: Result, submission: Submission, assignment: Assignment) -> Result:
        own = self.entries.get((assignment.name, submission.student), [])
        dropped = [
            e for e in self.entries.get((assignment.name, ""), []) if isinstance(e, _Dropped)
        ]
        score, adjustments, flags = result.automatic_score, [], result.flags

        def move_to(new: float, reason: str) -> None:
            nonlocal score
            new = rounded(max(new, 0), result.max_score)
            adjustments.append(Adjustment(round(new - (score or 0), 2), visible(reason)))
            score = new

        if dropped and result.status is Status.GRADED:
            ids = {entry.case for entry in dropped}
            without = tally(assignment.settings, [c for c in result.cases if c.id not in ids])[0]
            if without != score:
                move_to(without, "Dropped for everyone: " + "; ".join(e.reason for e in dropped))
        if (policy := assignment.settings.late) and score:
            days, is_guess = _days_late(submission, policy, own)
            percent = min(days * policy.percent_per_day, policy.max_percent)
            if percent:
                move_to(score * (1 - percent / 100), f"{counted(days, 'day')} late: {percent:g}%")
            if percent and is_guess:
                flags += ("Marked late, with no time given: counted as one day",)
        for entry in (entry for entry in own if isinstance(entry, _Adjustment)):
            if entry.score is not None:
                move_to(entry.score, entry.reason)
            elif score is not None:
                move_to(score + (entry.points or 0), entry.reason)
        excused = next((visible(entry.reason) for entry in own if type(entry) is _Personal), "")
        late = result.late or bool(policy and _days_late(submission, policy, [])[0])
        return replace(
            result,
            score=score,
            adjustments=tuple(adjustments),
            excused=excused,
            flags=flags,
            late=late,
        )


def _days_late(
    submission: Submission, policy: LatePolicy, own: Sequence[_Entry]
) -> tuple[int, bool]:
    """Days begun, and whether that is a guess."""
    extensions = [entry for entry in own if isinstance(entry, _Extension)]
    when, due = submission.submitted, policy.due
    late_by = _between(due, when) if when and due else submission.late_by
    if late_by is None:
        return int(submission.late and not extensions), True
    for extension in extensions:
        if extension.until and not due:
            return 0, False
        late_by -= _between(due, extension.until) if due and extension.until else timedelta()
        late_by -= (extension.days or 0) * _DAY
    if late_by <= timedelta(minutes=policy.grace_minutes):
        return 0, False
    return math.ceil(late_by / _DAY), False


def _between(due: datetime, moment: datetime) -> timedelta:
    """A time with no zone is in the due time's zone, and a due time with none is in ours."""
    if moment.tzinfo is None:
        return moment.replace(tzinfo=due.tzinfo) - due
    return moment - (due if due.tzinfo else due.astimezone())


def load_overrides(path: Path, work: Sequence[tuple[Assignment, Submission]]) -> Overrides:
    """Read and checked against the class before anything is graded."""
    document = load_document(path)
    written = document.read(_File, newest=FORMAT)
    people: dict[str, set[tuple[str, str]]] = {}
    cases: dict[str, set[tuple[str, str]]] = {}
    for assignment, submission in work:
        for name in filter(None, (submission.student, submission.platform_id)):
            people.setdefault(name, set()).add((assignment.name, submission.student))
    for assignment in {assignment.name: assignment for assignment, _ in work}.values():
        for case in assignment.case_ids:
            cases.setdefault(case, set()).add((assignment.name, ""))
    overrides = Overrides()
    for section in ("adjustments", "excusals", "extensions", "dropped"):
        for index, entry in enumerate(getattr(written, section)):
            key, known = ("case", cases) if section == "dropped" else ("student", people)
            target = _target(document, (section, index), entry, key, known)
            overrides.entries.setdefault(target, []).append(entry)
    return overrides


def _target(
    document: Document,
    place: tuple[str, int],
    entry: _Entry,
    key: str,
    known: dict[str, set[tuple[str, str]]],
) -> tuple[str, str]:
    name = getattr(entry, key)
    if name not in known:
        document.fail(document.find(*place, key), f"no {key} is '{name}'. {nearest(name, known)}")
    fits = sorted(each for each in known[name] if entry.assignment in ("", each[0]))
    if len(fits) != 1:
        where = " or ".join(sorted({assignment for assignment, _ in known[name]}))
        document.fail(
            document.find(*place, "assignment"),
            f"say which assignment is meant for '{name}', with `assignment:` {where}.",
        )
    return fits[0]
