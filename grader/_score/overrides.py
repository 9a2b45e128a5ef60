"""The TA's judgement, kept in a file of its own and applied on top of every regrade."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct
from msgspec.structs import replace
from yaml import Node

from grader._base.errors import nearest
from grader._base.text import counted, visible
from grader._base.yaml_schema import Document, load_document
from grader._intake.submission import Submission
from grader._score.points import rounded, tally
from grader._score.results import Adjustment, Result, Status
from grader._suite.assignment import Assignment, bundled
from grader._suite.settings import LatePolicy

FORMAT = 1
_DAY = timedelta(days=1)
_Targets = dict[str, set[tuple[str, str]]]  # what a name may mean: an assignment, and a student


class _Entry(Struct, kw_only=True):
    reason: Annotated[str, Meta(min_length=1)]
    assignment: str = ""  # needed only where the name fits several


class _Personal(_Entry, kw_only=True):
    student: str  # as the score table or the roster shows it, or the platform's id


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

        ids = {entry.case for entry in dropped}
        if dropped and result.status is Status.GRADED:
            without = tally(assignment.settings, [c for c in result.cases if c.id not in ids])[0]
            if without != score:
                reasons = "; ".join(f"{entry.case} ({entry.reason})" for entry in dropped)
                move_to(without, f"Dropped for everyone: {reasons}")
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
        if score and score > result.max_score:
            flags += ("Adjusted to above the maximum",)
        excused = next((visible(entry.reason) for entry in own if type(entry) is _Personal), "")
        late = result.late or bool(policy and _days_late(submission, policy, [])[0])
        return replace(
            result,
            score=score,
            adjustments=tuple(adjustments),
            mistakes=tuple(each for each in result.mistakes if not ids.issuperset(each.cases)),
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
    if untils := [extension.until for extension in extensions if extension.until]:
        if not due:
            return 0, False
        late_by -= max(_between(due, until) for until in untils)
    late_by -= sum(extension.days or 0 for extension in extensions) * _DAY
    if late_by <= timedelta(minutes=policy.grace_minutes):
        return 0, False
    return math.ceil(late_by / _DAY), False


def _between(due: datetime, moment: datetime) -> timedelta:
    """A time with no zone is in the due time's zone, and a due time with none is in ours."""
    if moment.tzinfo is None:
        return moment.replace(tzinfo=due.tzinfo) - due
    return moment - (due if due.tzinfo else due.astimezone())


def overrides_in(folder: Path) -> Path | None:
    paths = (folder / "overrides.yaml", folder / "overrides.yml")
    return next((path for path in paths if path.exists()), None)


def load_overrides(
    path: Path, work: Sequence[tuple[Assignment, Submission]], earlier: Collection[str] = ()
) -> Overrides:
    """Read and checked against the class before anything is graded. `earlier` names the
    assignments that this file was last used for, if that is known."""
    document = load_document(path)
    written = document.read(_File, newest=FORMAT)
    assignments = {assignment.name: assignment for assignment, _ in work}
    people: _Targets = {}
    cases: _Targets = {}
    for assignment, each in work:
        for name in filter(None, (each.student, each.platform_id, each.name)):
            people.setdefault(normalize("NFC", name), set()).add((assignment.name, each.student))
    for assignment in assignments.values():
        for case in assignment.case_ids:
            cases.setdefault(case, set()).add((assignment.name, ""))
    overrides = Overrides()
    for section in ("adjustments", "excusals", "extensions", "dropped"):
        for index, entry in enumerate(getattr(written, section)):
            node = document.find(section, index)
            if entry.assignment not in ("", *assignments):
                if entry.assignment in (*earlier, *bundled()):
                    continue
                advice = nearest(entry.assignment, assignments)
                document.fail(node, f"'{entry.assignment}' is not being graded. {advice}")
            key, known = ("case", cases) if section == "dropped" else ("student", people)
            target = _target(document, node, entry, key, known)
            if earlier and not entry.assignment and target[0] not in earlier:
                document.fail(
                    node,
                    f"this may be left from {' or '.join(earlier)}, and {target[0]} is being "
                    "graded. Add `assignment:` to it, or give each assignment its own --out.",
                )
            own = overrides.entries.setdefault(target, [])
            if (
                entry in own
                or sum(getattr(e, "score", None) is not None for e in (*own, entry)) > 1
            ):
                document.fail(node, "this repeats an earlier entry or final score. Remove one.")
            own.append(entry)
    return overrides


def _target(
    document: Document, node: Node, entry: _Entry, key: str, known: _Targets
) -> tuple[str, str]:
    name = normalize("NFC", getattr(entry, key))
    fits = sorted(each for each in known.get(name, ()) if entry.assignment in ("", each[0]))
    if not fits:
        others = [other for other in known if other != name]
        advice = " For one who handed in nothing, give --roster." * (key == "student")
        document.fail(node, f"no {key} is '{name}'. {nearest(name, others)}{advice}")
    if len(where := sorted({assignment for assignment, _ in fits})) > 1:
        choices = " or ".join(where)
        document.fail(node, f"say which is meant for '{name}', with `assignment:` {choices}.")
    if len(fits) > 1:
        whom = ", ".join(student for _, student in fits)
        document.fail(node, f"'{name}' fits several students ({whom}). Give the platform's id.")
    return fits[0]
