"""overrides.yaml: a TA's judgement, typed by hand and applied on top of every regrade."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from msgspec import Meta, Struct
from msgspec.structs import replace
from yaml import Node

from grader._base.cache import digest
from grader._base.errors import nearest
from grader._base.text import visible
from grader._base.yaml_schema import Document, load_document
from grader._course.assignment import bundled
from grader._marking.decision import (
    Act,
    AddPoints,
    Decision,
    Excuse,
    Extend,
    RuleOnCase,
    RuleOnWording,
    Ruling,
    SetScore,
    SetTime,
    wording_key,
)
from grader._marking.hand_in import HandIn

FORMAT = 3
OVERRIDES_FOLDER = "overrides"
_SECTIONS = ("adjustments", "excusals", "extensions", "handed_in", "dropped")
_ID_PREFIX = "overrides-"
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


class _Time(_Personal, kw_only=True):
    at: datetime
    attempt: Annotated[int, Meta(ge=0)] = 0


class _Dropped(_Entry, kw_only=True):
    case: str


class _Wording(Struct, kw_only=True):
    printed: str
    expected: str = ""
    ruling: Ruling
    reason: str = ""
    assignment: str = ""


class _File(Struct, kw_only=True):
    format: int = FORMAT
    adjustments: tuple[_Adjustment, ...] = ()
    excusals: tuple[_Personal, ...] = ()
    extensions: tuple[_Extension, ...] = ()
    handed_in: tuple[_Time, ...] = ()
    dropped: tuple[_Dropped, ...] = ()
    wording: tuple[_Wording, ...] = ()


@dataclass(frozen=True)
class CourseNames:
    """What a course's overrides may name besides the hand-ins that are in its results."""

    assignments: Collection[str] = ()
    people: Mapping[str, Collection[str]] = field(default_factory=dict)  # names, by each one's key
    dropped: Collection[str] = ()  # the keys of those who have left
    meant_for: Mapping[str, str] = field(default_factory=dict)  # see `entries_for_any_assignment`


NO_COURSE = CourseNames()


def is_from_overrides(decision: Decision[Any]) -> bool:
    return decision.id.startswith(_ID_PREFIX)


def overrides_in(folder: Path) -> Path | None:
    paths = (folder / "overrides.yaml", folder / "overrides.yml")
    return next((path for path in paths if path.exists()), None)


def assignments_own_overrides(folder: Path) -> dict[str, Path]:
    """`overrides/NAME.yaml` in a results folder is for that assignment alone."""
    paths = sorted((folder / OVERRIDES_FOLDER).glob("[!.]*"))
    return {path.stem: path for path in paths if path.suffix.lower() in (".yaml", ".yml")}


def unused_overrides(folder: Path, used: Path | None, course: Path | None) -> list[Path]:
    """Files that seem to be overrides and are not read, as their name or place is a little off."""
    nearly = re.compile(r"(?i)over+ides?\b.*\.(ya?ml|txt|rtf)|over+ides?")
    beside = (path for place in filter(None, (folder, course)) for path in place.glob("*"))
    paths = {path for path in beside if nearly.fullmatch(path.name)}
    paths |= {*(folder / OVERRIDES_FOLDER).glob("[!.]*")}
    paths -= {*assignments_own_overrides(folder).values()}
    return [p for p in sorted(paths) if p.is_file() and not (used and p.samefile(used))]


def load_overrides(
    path: Path,
    hand_ins: Sequence[HandIn],
    test_ids: Mapping[str, Collection[str]],
    earlier: Collection[str] = (),
    course: CourseNames = NO_COURSE,
) -> dict[str, list[Decision[Any]]]:
    """The decisions for each assignment that `test_ids` has, checked against the class. `earlier`
    names the assignments that this file was last used for, if that is known."""
    document = load_document(path)
    written = document.read(_File, newest=FORMAT)
    people, cases = _names_in(hand_ins, test_ids, course)
    keys = {normalize("NFC", name): key for key, names in course.people.items() for name in names}
    decisions = {name: _rulings(document, written, name) for name in test_ids}
    seen = set()
    for section in (*_SECTIONS, "wording"):
        for index, entry in enumerate(getattr(written, section)):
            node = document.find(section, index)
            if not entry.assignment:
                entry = replace(entry, assignment=course.meant_for.get(_name_of(entry), ""))
            if entry.assignment not in ("", *test_ids):
                if entry.assignment in (*earlier, *course.assignments, *bundled()):
                    continue
                advice = nearest(entry.assignment, [*test_ids, *course.assignments])
                document.fail(node, f"'{entry.assignment}' is not being graded. {advice}")
            if section == "wording":
                continue
            key, known = ("case", cases) if section == "dropped" else ("student", people)
            name = normalize("NFC", visible(getattr(entry, key)))
            if key == "student" and name in keys and not _fitting(name, entry, known):
                if keys[name] in course.dropped:
                    continue
                document.fail(
                    node,
                    f"it is in doubt which work is that of '{name}'. Name it as scores.csv does.",
                )
            assignment, student = _target(document, node, entry, key, name, known)
            if earlier and not entry.assignment and assignment not in earlier:
                document.fail(
                    node,
                    f"this may be left from {' or '.join(earlier)}, and {assignment} is being "
                    "graded. Add `assignment:` to it, or give each assignment its own --out.",
                )
            act = _act_of(entry)
            kind = _duplicate_key(entry, act)
            if (assignment, student, kind) in seen:
                document.fail(node, "this repeats an earlier entry or final score. Remove one.")
            seen.add((assignment, student, kind))
            decisions[assignment].append(_decision(path, act, entry.reason, student))
    return decisions


def entries_for_any_assignment(path: Path) -> list[str]:
    """A name for each entry that has no `assignment:`. While a results folder holds only one, they
    are for that one, and they must stay so when others join it."""
    written = load_document(path).read(_File, newest=FORMAT)
    entries = (entry for section in _SECTIONS for entry in getattr(written, section))
    return [_name_of(entry) for entry in entries if not entry.assignment]


def _duplicate_key(entry: _Entry, act: Act) -> object:
    """Two entries for one student clash if this is equal: they are the same entry, or both give
    a final score, or both give the time of one attempt."""
    if isinstance(act, SetTime):
        return SetTime, act.attempt
    return SetScore if isinstance(act, SetScore) else repr(entry)


def _name_of(entry: _Entry) -> str:
    return digest(type(entry).__name__, entry)


def load_rulings(path: Path, assignment: str) -> list[Decision[Any]]:
    """Those on wording alone, which need no class to be checked against."""
    document = load_document(path)
    return _rulings(document, document.read(_File, newest=FORMAT), assignment)


def _rulings(document: Document, written: _File, assignment: str) -> list[Decision[Any]]:
    decisions = []
    ruled: dict[tuple[str, str], Ruling] = {}
    for index, entry in enumerate(written.wording):
        if entry.assignment not in ("", assignment):
            continue
        if (
            ruled.setdefault(wording_key(entry.printed, entry.expected), entry.ruling)
            != entry.ruling
        ):
            problem = "an earlier entry rules the other way on this wording. Remove one."
            document.fail(document.find("wording", index), problem)
        act = RuleOnWording(entry.printed, entry.expected, entry.ruling)
        decisions.append(_decision(document.path, act, entry.reason))
    return decisions


def _act_of(entry: _Entry) -> Act:
    if isinstance(entry, _Dropped):
        return RuleOnCase(entry.case, is_dropped=True)
    if isinstance(entry, _Extension):
        return Extend(entry.days or 0, entry.until)
    if isinstance(entry, _Time):
        return SetTime(entry.at, entry.attempt)
    if isinstance(entry, _Adjustment):
        return AddPoints(entry.points or 0) if entry.score is None else SetScore(entry.score)
    return Excuse()


def _decision(path: Path, act: Act, reason: str, student: str = "") -> Decision[Any]:
    """Its id is made of the entry itself, so that it is the same in every run."""
    identity = _ID_PREFIX + digest(act, reason, student)[:16]
    return Decision(id=identity, by=path.name, student=student, what=act, reason=reason)


def _names_in(
    hand_ins: Sequence[HandIn], test_ids: Mapping[str, Collection[str]], course: CourseNames
) -> tuple[_Targets, _Targets]:
    """All that a student, and all that a case, can be called."""
    people: _Targets = {}
    cases: _Targets = {}
    for each in hand_ins:
        names = (each.student, each.platform_id, each.name, *course.people.get(each.person, ()))
        for name in filter(None, names):
            people.setdefault(normalize("NFC", name), set()).add((each.assignment, each.student))
    for assignment, ids in test_ids.items():
        for case in ids:
            cases.setdefault(case, set()).add((assignment, ""))
    return people, cases


def _fitting(name: str, entry: _Entry, known: _Targets) -> list[tuple[str, str]]:
    return sorted(each for each in known.get(name, ()) if entry.assignment in ("", each[0]))


def _target(
    document: Document, node: Node, entry: _Entry, key: str, name: str, known: _Targets
) -> tuple[str, str]:
    fits = _fitting(name, entry, known)
    if not fits:
        others = [other for other in known if other != name]
        advice = " If they handed in nothing, give --roster; if they have left, remove this."
        advice *= key == "student"
        document.fail(node, f"no {key} is '{name}'. {nearest(name, others)}{advice}")
    if len(where := sorted({assignment for assignment, _ in fits})) > 1:
        choices = " or ".join(where)
        document.fail(node, f"say which is meant for '{name}', with `assignment:` {choices}.")
    if len(fits) > 1:
        whom = ", ".join(student for _, student in fits)
        document.fail(node, f"'{name}' fits several students ({whom}). Give the platform's id.")
    return fits[0]
