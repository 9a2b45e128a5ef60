"""The review files of 1.1.0, one to a student. They are still read, and never written."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from grader._base.cache import digest
from grader._base.yaml_schema import load_document
from grader._marking.decision import (
    Act,
    AddPoints,
    Decision,
    Excuse,
    Extend,
    Marks,
    Mend,
    Remark,
    RuleOnCase,
    SetScore,
    Settle,
)
from grader._marking.results import Comment

FORMAT = 1
_CLASS_FILE = "_class.yaml"
_Reason = Annotated[str, Meta(min_length=1)]
_Entries = Iterator[tuple[Act, str, str | None]]  # what, why, and for which work


class _GroupMark(Struct):
    items: tuple[str, ...] = ()
    other: float = 0


class _Mend(Struct, kw_only=True):
    work: str
    deduction: Annotated[float, Meta(ge=0)] = 0
    reason: str = ""
    files: dict[str, str]


class _Change(Struct, kw_only=True):
    reason: _Reason
    points: float | None = None
    score: Annotated[float, Meta(ge=0)] | None = None
    days: Annotated[float, Meta(gt=0, le=3650)] | None = None
    until: datetime | None = None
    work: str | None = None

    def __post_init__(self) -> None:
        if (self.points, self.score, self.days, self.until).count(None) != 3:
            raise ValueError("give one of 'points', 'score', 'days' and 'until'.")

    @property
    def act(self) -> Act:
        if self.points is not None:
            return AddPoints(self.points)
        return Extend(self.days or 0, self.until) if self.score is None else SetScore(self.score)


class _StudentFile(Struct, kw_only=True):
    format: int
    student: str
    id: str = ""
    marks: dict[str, _GroupMark] = {}
    marked_work: str = ""  # the work whose marking was finished
    comment: str = ""
    line_comments: tuple[Comment, ...] = ()
    changes: tuple[_Change, ...] = ()
    excused: str = ""
    settled: tuple[str, ...] = ()
    mend: _Mend | None = None

    def entries(self) -> _Entries:
        for group, mark in self.marks.items():
            marks = Marks(group, mark.items, mark.other, is_done=bool(self.marked_work))
            yield marks, "", self.marked_work or None
        if self.comment.strip():
            yield Remark(self.comment), "", None
        for each in self.line_comments:
            yield Remark(each.text, each.file, each.line, each.source), "", None
        yield from ((change.act, change.reason, change.work) for change in self.changes)
        if self.excused:
            yield Excuse(), self.excused, None
        yield from ((Settle(question), "", None) for question in self.settled)
        if self.mend:
            yield Mend(self.mend.files, self.mend.deduction), self.mend.reason, self.mend.work


class _ClassFile(Struct, kw_only=True):
    format: int
    dropped: dict[str, _Reason] = {}  # by case
    kept: tuple[str, ...] = ()  # cases that nearly everyone fails, and that stay

    def entries(self) -> _Entries:
        yield from ((Settle(case), "", None) for case in self.kept)
        yield from ((RuleOnCase(case, True), why, None) for case, why in self.dropped.items())


def review_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.y*ml") if not path.name.startswith("."))


def read_review(path: Path) -> tuple[Decision[Any], ...]:
    document, student, platform_id = load_document(path), "", ""
    if path.name == _CLASS_FILE:
        entries = list(document.read(_ClassFile, newest=FORMAT).entries())
    else:
        review = document.read(_StudentFile, newest=FORMAT)
        entries, student, platform_id = list(review.entries()), review.student, review.id
    # An id is made of the entry itself, so that the desk can replace it for good.
    return tuple(
        Decision(
            id=digest(student, platform_id, entry, entries[:index].count(entry))[:16],
            by=path.name,
            student=student,
            platform_id=platform_id,
            what=entry[0],
            reason=entry[1],
            work=entry[2],
        )
        for index, entry in enumerate(entries)
    )
