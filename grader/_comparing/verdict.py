"""What the judge can say."""

from dataclasses import dataclass
from enum import Enum

from msgspec import Struct

from grader._course.case import Case
from grader._sandbox.transcript import Transcript


class Verdict(Enum):
    PASS = "pass"
    SLIP = "slip"  # it passes, but for a slip that is charged once
    NEAR_MISS = "near_miss"
    WRONG_OUTPUT = "wrong_output"
    CRASH = "crash"
    WAITING_FOR_INPUT = "waiting_for_input"
    ENDED_EARLY = "ended_early"
    TIME_LIMIT = "time_limit"
    OUTPUT_LIMIT = "output_limit"
    WRONG_FILE = "wrong_file"
    WRONG_EXIT_STATUS = "wrong_exit_status"
    WRONG_STRUCTURE = "wrong_structure"
    FAILED_TEST = "failed_test"  # a unit test
    MEMORY_ERROR = "memory_error"
    FAILED_CHECK = "failed_check"  # a staff command
    DID_NOT_BUILD = "did_not_build"
    NO_SUBMISSION = "no_submission"
    HARNESS_ERROR = "harness_error"
    NOT_RUN = "not_run"  # only in a student's own check, after several hangs

    @property
    def counts_as_passed(self) -> bool:
        return self in (Verdict.PASS, Verdict.SLIP)

    @property
    def earns_points(self) -> bool:
        return self in (Verdict.PASS, Verdict.SLIP, Verdict.NEAR_MISS)

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


class Difference(Struct, frozen=True, kw_only=True):
    """Where a transcript first differs from what is expected. Both sides are safe to print."""

    turn: int  # how many lines had been typed
    line: int  # counts the turn's non-blank lines from 0
    expected: str | None  # None: nothing more
    actual: str | None
    column: int = 0  # where the two sides begin to differ
    actual_column: int | None = None  # where that is in the actual side, if not the same
    expected_line: int | None = None  # which of the expected lines, if the comparison knows
    expected_start: str = ""  # how the expected line begins, if it is shown cut or escaped
    file: str = ""  # the written file that differs, if it is not the output
    counts_blank_lines: bool = False
    is_extra: bool = False  # the turn is right without this line and those up to the expected one
    is_missing: bool = False  # the turn is right with some lines put in before this one

    @property
    def columns(self) -> tuple[int, int]:
        return self.column, self.column if self.actual_column is None else self.actual_column


class CheckerReply(Struct, frozen=True):
    """What staff's checker said of a program's output."""

    accepted: bool
    message: str = ""
    for_staff: str = ""


class Judgement(Struct, frozen=True):
    verdict: Verdict
    summary: str = ""
    difference: Difference | None = None
    hint: str = ""  # what is plain from this case alone
    for_staff: str = ""  # what a checker said that students may not see


@dataclass(frozen=True)
class Judged:
    """A case, what a program did in it, and the verdict on that."""

    case: Case
    transcript: Transcript
    judgement: Judgement

    @property
    def failed(self) -> bool:
        return self.judgement.verdict is not Verdict.PASS
