"""overrides.yaml: a TA's judgement, typed by hand and applied on top of every regrade."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct
from yaml import Node

from grader._base.errors import nearest
from grader._base.yaml_schema import Document, load_document
from grader._course.assignment import Assignment, bundled
from grader._intake.submission import Submission
from grader._marking.review import Change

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

    def changes(self, assignment: str, student: str) -> Iterator[Change]:
        for entry in self.entries.get((assignment, student), []):
            if isinstance(entry, _Adjustment):
                yield Change(reason=entry.reason, points=entry.points, score=entry.score)
            elif isinstance(entry, _Extension):
                yield Change(reason=entry.reason, days=entry.days, until=entry.until)

    def excused(self, assignment: str, student: str) -> str:
        own = self.entries.get((assignment, student), [])
        return next((entry.reason for entry in own if type(entry) is _Personal), "")

    def dropped(self, assignment: str) -> dict[str, str]:
        entries = self.entries.get((assignment, ""), [])
        return {entry.case: entry.reason for entry in entries if isinstance(entry, _Dropped)}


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
