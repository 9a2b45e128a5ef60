"""The schema of results.json: each student's grade, from which every report and export is made."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._course.course import AttemptRule
from grader._marking.run import Run, Slip, Status

FORMAT = 3
RESULTS_FILE = "results.json"


def why_unseen(status: Status, flags: Iterable[Flag]) -> str:
    """Why we were not given work that the platform has, or "" if that is not the case.

    Such a student gets no score, rather than 0.
    """
    reasons = {FlagKind.REOPENED: "reopened", FlagKind.NOT_IN_DOWNLOAD: "not in the download"}
    found = (reasons[flag.kind] for flag in flags if flag.kind in reasons)
    return next(found, "") if status is Status.NO_SUBMISSION else ""


class GroupScore(Struct, frozen=True):
    score: float
    passed: int
    cases: int
    withheld: float = 0  # earned by its cases, but lost to `needs` or the fixed-answer rule
    # The part of it that the fixed-answer rule alone took. Older results do not say.
    by_fixed_answer: float | None = None


class Adjustment(Struct, frozen=True):
    points: float
    reason: str


class HandMark(Struct, frozen=True, kw_only=True):
    """The score for one group of the rubric."""

    name: str
    title: str
    points: float
    score: float | None  # None until it is marked
    items: tuple[Adjustment, ...] = ()


class Comment(Struct, frozen=True, omit_defaults=True):
    """A TA's comment on the whole submission, or on one line."""

    text: str
    file: str = ""
    line: int = 0
    source: str = ""  # what that line said


class LateDays(Struct, frozen=True, kw_only=True):
    """A student's bank of late days, at one assignment."""

    spent: int = 0  # on this assignment
    left: int  # after it, and after all that were due earlier
    spent_earlier: tuple[tuple[str, int], ...] = ()  # each assignment's name, with its days
    # This and earlier assignments on which nothing was spent, as the lateness is not known.
    unknown_for: tuple[str, ...] = ()
    # This and earlier assignments that are late and score 0 so far, and take days if that changes.
    may_go_to: tuple[str, ...] = ()


class Attempt(Struct, frozen=True, kw_only=True):
    """One of a student's several hand-ins for an assignment."""

    number: int  # from 1, oldest first
    counts: bool
    score: float | None  # after the late penalty, with no adjustment by a TA
    is_unmarked: bool = False  # then `score` lacks hand marks
    days_late: int | None = 0  # None if that is not known
    submitted: datetime | None = None
    download: str = ""  # the name of the file or folder that it came in
    kept_as: str = ""


class Grade(Run, frozen=True, kw_only=True):
    """A run, whose it is, and its score. It is derived, and never the only copy of anything."""

    student: str
    name: str = ""  # on the roster
    logins: tuple[str, ...] = ()  # and their other ids and addresses on it
    assignment: str
    platform: str = ""
    platform_id: str = ""
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None
    extended_until: datetime | None = None
    upload: str = ""
    work: str = ""  # a digest of the source files that were handed in
    kept_as: str = ""  # what their copy in the results folder is called

    # These are set only in a course.
    person: str = ""  # the key of one of the course's people; empty if it is in doubt who
    may_be: tuple[str, ...] = ()  # in that case, the keys of those that it could be
    late_days: LateDays | None = None  # if the course has a bank of them
    # Only if there are several; other fields are of the one that counts.
    attempts: tuple[Attempt, ...] = ()

    # The final score. None if the harness failed, work or cases were missing, or the rubric is
    # still to be marked.
    score: float | None
    score_so_far: float | None = None  # set in place of `score` until the rubric is marked
    automatic_score: float | None
    max_score: float
    groups: dict[str, GroupScore] = msgspec.field(default_factory=dict)
    proposed_slips: tuple[Slip, ...] = ()  # they earn nothing until a TA rules
    score_if_accepted: float | None = None  # the score if every proposed slip were accepted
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
        """The score in an automatic group or a rubric group."""
        if group in self.groups:
            return self.groups[group].score
        return next((mark.score for mark in self.hand_marks if mark.name == group), None)

    @property
    def is_unmarked(self) -> bool:
        return self.score_so_far is not None

    @property
    def current_score(self) -> float | None:
        """The final score, or the score so far while the rubric is unmarked."""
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
    due: datetime | None = None
    shows_hidden: bool = False  # whether students' feedback shows the hidden cases in full

    @property
    def max_score(self) -> float:
        return sum(group.points for group in (*self.groups, *self.rubric))


class CoursePerson(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One student, across a course's assignments."""

    key: str
    name: str
    id: str = ""
    aliases: tuple[str, ...] = ()  # every id and login that the roster gives
    # "unlisted" if no roster has had them, which is everyone where the course has none.
    standing: Literal["listed", "dropped", "unlisted"] = "listed"

    @property
    def name_with_id(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


class NotGraded(Struct, frozen=True, kw_only=True):
    """An assignment or a folder of submissions that the last run left out."""

    name: str
    # "waiting": it has no submissions yet. "not run": it has, but only others were graded.
    # "broken": see `problem`; any earlier results stand. "no cases": cases/ lacks it.
    why: Literal["waiting", "not run", "broken", "no cases"]
    problem: str = ""


class CourseInfo(Struct, frozen=True, kw_only=True):
    title: str = ""
    late_days: int = 0
    attempts: AttemptRule = "last"
    people: tuple[CoursePerson, ...] = ()
    not_graded: tuple[NotGraded, ...] = ()


class Circumstances(Struct, frozen=True, kw_only=True):
    """What a class was graded with."""

    version: str = ""
    sandbox: str = ""
    sandbox_gaps: tuple[str, ...] = ()
    toolchains: dict[str, str] = {}
    unclaimed: tuple[str, ...] = ()  # files that belong to nobody


class Results(Circumstances, frozen=True, kw_only=True):
    format: int = FORMAT
    course: CourseInfo | None = None
    assignments: tuple[AssignmentInfo, ...] = ()  # in a course, in the order of their due dates
    submissions: tuple[Grade, ...]

    def of(self, assignment: AssignmentInfo) -> list[Grade]:
        return [each for each in self.submissions if each.assignment == assignment.name]


class _Header(Struct):
    format: int


def results_file(place: Path) -> Path:
    """The path of results.json, given that file or its folder."""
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
