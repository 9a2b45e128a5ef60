"""The schema of results.json: each student's grade, from which every report and export is made."""

from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from msgspec import Struct

from grader._base.errors import InputError
from grader._base.facts import FlagKind
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._marking.run import Run, Slip

FORMAT = 3
RESULTS_FILE = "results.json"


class GroupScore(Struct, frozen=True):
    score: float
    passed: int
    cases: int
    withheld: float = 0  # earned by its cases, but not given for want of evidence


class Adjustment(Struct, frozen=True):
    points: float
    reason: str


class HandMark(Struct, frozen=True, kw_only=True):
    """One group of the rubric."""

    name: str
    title: str
    points: float
    score: float | None  # None until it is marked
    items: tuple[Adjustment, ...] = ()


class Comment(Struct, frozen=True, omit_defaults=True):
    """A TA's, on the whole submission or on one line."""

    text: str
    file: str = ""
    line: int = 0
    source: str = ""  # what that line said


class Grade(Run, frozen=True, kw_only=True):
    """A run, whose it is, and its score. It is derived, and never the only copy of anything."""

    student: str
    name: str = ""  # on the roster
    assignment: str
    platform: str = ""
    platform_id: str = ""
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None
    upload: str = ""
    work: str = ""  # a digest of the source files that were handed in
    kept_as: str = ""  # what their copy in the results folder is called

    score: float | None  # final; None if the harness failed, a check left cases out, or:
    score_so_far: float | None = None  # this is set instead, until the rubric is marked
    automatic_score: float | None
    max_score: float
    groups: dict[str, GroupScore] = msgspec.field(default_factory=dict)
    proposed_slips: tuple[Slip, ...] = ()  # they earn nothing until a TA rules
    score_if_accepted: float | None = None  # if all of those are
    adjustments: tuple[Adjustment, ...] = ()
    excused: str = ""
    hand_marks: tuple[HandMark, ...] = ()
    comments: tuple[Comment, ...] = ()
    settled: tuple[str, ...] = ()  # the questions for a TA that need no more answer
    repairs: tuple[str, ...] = ()  # `repair_facts` and `flag_facts` as sentences
    flags: tuple[str, ...] = ()

    @property
    def awaits_ruling(self) -> bool:
        """Whether a ruling on a proposed slip could change the score."""
        return self.score_if_accepted not in (None, self.current_score) and not self.excused

    @property
    def has_conflict(self) -> bool:
        return any(flag.kind is FlagKind.DECISIONS_CONFLICT for flag in self.flag_facts)

    def score_in(self, group: str) -> float | None:
        """An automatic group's, or a rubric group's."""
        if group in self.groups:
            return self.groups[group].score
        return next((mark.score for mark in self.hand_marks if mark.name == group), None)

    @property
    def is_unmarked(self) -> bool:
        return self.score_so_far is not None

    @property
    def current_score(self) -> float | None:
        """Final or not."""
        return self.score_so_far if self.score is None else self.score


class GroupInfo(Struct, frozen=True):
    name: str
    title: str
    points: float
    needs: tuple[str, ...] = ()


class CaseInfo(Struct, frozen=True):
    title: str
    hidden: bool = False


class AssignmentInfo(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    groups: tuple[GroupInfo, ...]
    cases: dict[str, CaseInfo]
    rubric: tuple[GroupInfo, ...] = ()

    @property
    def max_score(self) -> float:
        return sum(group.points for group in (*self.groups, *self.rubric))


class Circumstances(Struct, frozen=True, kw_only=True):
    """What a class was graded with."""

    version: str = ""
    sandbox: str = ""
    sandbox_gaps: tuple[str, ...] = ()
    toolchains: dict[str, str] = {}
    unclaimed: tuple[str, ...] = ()  # files that belong to nobody


class Results(Circumstances, frozen=True, kw_only=True):
    format: int = FORMAT
    assignments: tuple[AssignmentInfo, ...] = ()
    submissions: tuple[Grade, ...]

    def of(self, assignment: AssignmentInfo) -> list[Grade]:
        return [each for each in self.submissions if each.assignment == assignment.name]


class _Header(Struct):
    format: int


def results_file(place: Path) -> Path:
    """`place` is the file or its folder."""
    return place if place.is_file() else place / RESULTS_FILE


def load_results(place: Path) -> Results:
    path = results_file(place)
    if not path.exists():
        raise InputError(f"There is no {path}. Grade the class first, or give --results DIR.")
    data = read_bytes(path)
    text = data if data.startswith(b'{"') else decode(data)
    try:
        if (number := msgspec.json.decode(text, type=_Header).format) > FORMAT:
            raise InputError(f"{path} has format {number}, from a newer grade. Upgrade grade.")
        return msgspec.json.decode(text, type=Results)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is damaged ({error}). Grade the class again.") from error
