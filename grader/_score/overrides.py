"""The TA's judgement, kept in a file of its own and applied on top of every regrade."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct
from msgspec.structs import replace
from yaml import Node

from grader._base.errors import nearest
from grader._base.facts import Flag, FlagKind
from grader._base.text import counted, visible
from grader._base.yaml_schema import Document, load_document
from grader._intake.submission import Submission
from grader._score.lateness import days_late
from grader._score.points import rounded, tally
from grader._score.results import Adjustment, Result, Status
from grader._suite.assignment import Assignment, bundled

FORMAT = 1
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
        """Dropped cases first, then the late policy, then adjustments."""
        own = self.entries.get((assignment.name, submission.student), [])
        result = _without_dropped(result, self._dropped(assignment), assignment)
        result = _with_late_penalty(result, submission, assignment, own)
        for entry in (entry for entry in own if isinstance(entry, _Adjustment)):
            if entry.score is not None:
                result = _moved(result, entry.score, entry.reason)
            elif result.score is not None:
                result = _moved(result, result.score + (entry.points or 0), entry.reason)
        if result.score and result.score > result.max_score:
            result = _flagged(result, FlagKind.ABOVE_MAXIMUM)
        excused = next((visible(entry.reason) for entry in own if type(entry) is _Personal), "")
        return replace(result, excused=excused)

    def dropped_ids(self, assignment: Assignment) -> frozenset[str]:
        return frozenset(entry.case for entry in self._dropped(assignment))

    def _dropped(self, assignment: Assignment) -> list[_Dropped]:
        entries = self.entries.get((assignment.name, ""), [])
        return [entry for entry in entries if isinstance(entry, _Dropped)]


def _moved(result: Result, score: float, reason: str) -> Result:
    score = rounded(max(score, 0), result.max_score)
    adjustment = Adjustment(round(score - (result.score or 0), 2), visible(reason))
    return replace(result, score=score, adjustments=(*result.adjustments, adjustment))


def _flagged(result: Result, kind: FlagKind) -> Result:
    return replace(result, flag_facts=(*result.flag_facts, Flag(kind)))


def _without_dropped(result: Result, dropped: Sequence[_Dropped], assignment: Assignment) -> Result:
    if not dropped or result.status is not Status.GRADED:
        return result
    ids = {entry.case for entry in dropped}
    kept = [case for case in result.cases if case.id not in ids]
    score = tally(assignment.settings, kept, fixed_answer=result.gives_fixed_answer).score
    if score == result.score:
        return result
    hidden = {case.id for case in assignment.cases if case.hidden}
    named = (f"{'a hidden case' if e.case in hidden else e.case} ({e.reason})" for e in dropped)
    return _moved(result, score, f"Dropped for everyone: {'; '.join(named)}")


def _with_late_penalty(
    result: Result, submission: Submission, assignment: Assignment, own: Sequence[_Entry]
) -> Result:
    policy = assignment.settings.late
    if policy is None:
        return result
    result = replace(result, late=result.late or days_late(submission, policy) != 0)
    extensions = [entry for entry in own if isinstance(entry, _Extension)]
    untils = [extension.until for extension in extensions if extension.until]
    days = days_late(submission, policy, untils, sum(each.days or 0 for each in extensions))
    is_guess = days is None
    if days is None:
        days = 0 if extensions else 1
    percent = min(days * policy.percent_per_day, policy.max_percent)
    if not (percent and result.score):
        return result
    reason = f"{counted(days, 'day')} late: {percent:g}%"
    result = _moved(result, result.score * (1 - percent / 100), reason)
    return _flagged(result, FlagKind.LATE_WITHOUT_TIME) if is_guess else result


def overrides_in(folder: Path) -> Path | None:
    paths = (folder / "overrides.yaml", folder / "overrides.yml")
    return next((path for path in paths if path.exists()), None)


def unused_overrides(folder: Path, used: Path | None) -> list[Path]:
    """Files in a results folder whose name is nearly that of the overrides, which are not read."""
    nearly = re.compile(r"(?i)over+ides?\b.*\.(ya?ml|txt|rtf)|over+ides?")
    paths = sorted(path for path in folder.glob("*") if nearly.fullmatch(path.name))
    return [path for path in paths if not (used and path.samefile(used))]


def load_overrides(
    path: Path, work: Sequence[tuple[Assignment, Submission]], earlier: Collection[str] = ()
) -> Overrides:
    """Read and checked against the class before anything is graded. `earlier` names the
    assignments that this file was last used for, if that is known."""
    document = load_document(path)
    written = document.read(_File, newest=FORMAT)
    assignments = {assignment.name: assignment for assignment, _ in work}
    people, cases = _names_in(work)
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


def _names_in(work: Sequence[tuple[Assignment, Submission]]) -> tuple[_Targets, _Targets]:
    """All that a student, and all that a case, can be called."""
    people: _Targets = {}
    cases: _Targets = {}
    for assignment, each in work:
        for name in filter(None, (each.student, each.platform_id, each.name)):
            people.setdefault(normalize("NFC", name), set()).add((assignment.name, each.student))
    for assignment in {assignment.name: assignment for assignment, _ in work}.values():
        for case in assignment.case_ids:
            cases.setdefault(case, set()).add((assignment.name, ""))
    return people, cases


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
