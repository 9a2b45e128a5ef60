"""The schema of results.json. Every report and export is a function of this."""

from datetime import datetime, timedelta
from enum import Enum
from pathlib import Path

import msgspec
from msgspec import Struct

from grader._base.errors import InputError
from grader._base.facts import Flag, Repair
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._comparing.verdict import Difference, Verdict

FORMAT = 2
RESULTS_FILE = "results.json"


class Status(Enum):
    GRADED = "graded"
    DID_NOT_BUILD = "did_not_build"
    NO_SUBMISSION = "no_submission"
    REFUSED = "refused"
    HARNESS_ERROR = "harness_error"


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    group: str
    verdict: Verdict
    hidden: bool = False
    summary: str = ""
    difference: Difference | None = None
    slips: tuple[int, ...] = ()  # which of the result's slips were set aside in judging it
    as_printed: Verdict | None = None  # the verdict with those left in
    dropped: bool = False
    right_message: bool = False  # it failed only on a value, so it is evidence for `needs`


class Example(Struct, frozen=True, kw_only=True):
    """One case as the program played it. All text is safe to print."""

    case: str
    title: str
    hidden: bool
    arguments: tuple[str, ...]
    files: dict[str, str]
    piped: str | None = None  # the input, if it was not typed
    earlier: tuple[tuple[bool, str], ...]  # the dialogue before the last turn: typed?, and the line
    expected: tuple[str, ...]  # the last turn, as it should and as it did go
    actual: tuple[str, ...]
    expected_mark: int | None  # the line of each that differs
    actual_mark: int | None
    difference: Difference | None


class Mistake(Struct, frozen=True, kw_only=True):
    """Cases that fail in the same way. It is hidden if all of them are."""

    kind: str  # a sentence that is the same for, and true of, every student who makes it
    verdict: Verdict
    summary: str
    hint: str = ""
    cases: tuple[str, ...]
    example: Example | None = None
    shows_in: str = ""  # what separates its cases from the rest, where that is known
    written_at: str = ""  # FILE:LINE of the wrong text, where that is certain
    slips_set_aside: bool = False  # so the example is not quite what was printed

    @property
    def hidden(self) -> bool:
        return self.example is not None and self.example.hidden


class Slip(Struct, frozen=True, kw_only=True):
    """A message that is always worded wrongly, or a line that is always added."""

    printed: str  # one instance
    expected: str | None  # None for an added line
    case: str  # where that instance is from
    hidden: bool  # it shows only in hidden cases
    cases: int
    fee: float = 0
    written_at: str = ""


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


class Mended(Struct, frozen=True):
    """The change that a TA made to a copy, which was graded in place of the hand-in."""

    diff: str
    version: str  # a digest of the edited files


class Result(Struct, frozen=True, kw_only=True):
    student: str
    name: str = ""  # on the roster
    assignment: str
    status: Status
    score: float | None  # final; None if the harness failed, a check left cases out, or:
    score_so_far: float | None = None  # this is set instead, until the rubric is marked
    automatic_score: float | None
    max_score: float
    adjustments: tuple[Adjustment, ...] = ()
    excused: str = ""
    platform: str = ""
    platform_id: str = ""
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None
    upload: str = ""
    work: str = ""  # a digest of what was handed in
    mended: Mended | None = None
    hand_marks: tuple[HandMark, ...] = ()
    comments: tuple[Comment, ...] = ()
    settled: tuple[str, ...] = ()  # the questions for a TA that need no more answer
    language: str = ""
    entry: str = ""
    problem: str = ""  # why it was not graded: compiler errors, a refusal or our fault
    warnings: str = ""
    repair_facts: tuple[Repair, ...] = ()
    flag_facts: tuple[Flag, ...] = ()  # for the TA's eyes; they cost nothing
    repairs: tuple[str, ...] = ()  # the same two as sentences, which is all that format 1 has
    flags: tuple[str, ...] = ()
    groups: dict[str, GroupScore] = {}
    slips: tuple[Slip, ...] = ()
    gives_fixed_answer: bool = False
    mistakes: tuple[Mistake, ...] = ()
    cases: tuple[Outcome, ...] = ()
    sources: dict[str, str] = {}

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


class Results(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    version: str = ""
    sandbox: str = ""
    sandbox_gaps: tuple[str, ...] = ()
    toolchains: dict[str, str] = {}
    unclaimed: tuple[str, ...] = ()  # files that belong to nobody
    assignments: tuple[AssignmentInfo, ...] = ()
    submissions: tuple[Result, ...]

    def of(self, assignment: AssignmentInfo) -> list[Result]:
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
