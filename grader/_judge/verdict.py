"""What the judge can say."""

from enum import Enum

from msgspec import Struct


class Verdict(Enum):
    PASS = "pass"
    NEAR_MISS = "near_miss"
    WRONG_OUTPUT = "wrong_output"
    CRASH = "crash"
    WAITING_FOR_INPUT = "waiting_for_input"
    ENDED_EARLY = "ended_early"
    TIME_LIMIT = "time_limit"
    OUTPUT_LIMIT = "output_limit"
    WRONG_STRUCTURE = "wrong_structure"
    DID_NOT_BUILD = "did_not_build"
    NO_SUBMISSION = "no_submission"
    HARNESS_ERROR = "harness_error"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


class Difference(Struct, frozen=True, kw_only=True):
    """Where a transcript leaves what is expected. Both sides are safe to print."""

    turn: int  # how many lines had been typed
    line: int  # counts the turn's non-blank lines from 0
    expected: str | None  # None: nothing more
    actual: str | None
    column: int = 0  # where the two sides part
    is_extra: bool = False  # the turn is right without this line and those up to the expected one


class Judgement(Struct, frozen=True):
    verdict: Verdict
    summary: str = ""
    difference: Difference | None = None
    hint: str = ""
