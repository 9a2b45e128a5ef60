"""What grading found out about one version of a student's sources. It holds no score."""

from collections.abc import Container
from enum import Enum

from msgspec import Struct

from grader._base.facts import Flag, Repair
from grader._comparing.verdict import Difference, Verdict


class Status(Enum):
    GRADED = "graded"
    DID_NOT_BUILD = "did_not_build"
    NO_SUBMISSION = "no_submission"
    REFUSED = "refused"
    HARNESS_ERROR = "harness_error"


class LineNote(Struct, frozen=True, gc=False):
    """What a rule or a staff command says of one line. All text is safe to print."""

    file: str
    line: int
    text: str
    source: str  # the line itself


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """One test's verdict and evidence. Nothing after grading knows more of a test than this."""

    id: str
    group: str
    verdict: Verdict
    hidden: bool = False
    summary: str = ""
    difference: Difference | None = None
    slips: tuple[int, ...] = ()  # which of the run's slips were put right in it
    as_printed: Verdict | None = None  # the verdict before those slips were put right
    dropped: bool = False
    right_message: bool = False  # it failed only on a value, so it is evidence for `needs`
    for_staff: str = ""  # why a checker rejected it, which students may not see
    thrown: str = ""  # a digest of its uncaught exception's message, to tell two crashes apart
    follows: str = ""  # for a memory test, the case that it reruns and is dropped with
    notes: tuple[LineNote, ...] = ()

    def is_among(self, dropped: Container[str]) -> bool:
        """Whether this test, or the case that it reruns, is one of `dropped`."""
        return self.id in dropped or self.follows in dropped


class Example(Struct, frozen=True, kw_only=True):
    """One case as the program played it. All text is safe to print."""

    case: str
    title: str
    hidden: bool
    arguments: tuple[str, ...]
    files: dict[str, str]
    code: str = ""  # what was run in place of the program's main
    piped: str | None = None  # the input, if it was not typed
    earlier: tuple[tuple[bool, str], ...]  # the dialogue before the last turn, as (was typed, line)
    expected: tuple[str, ...]  # the last turn, as it should and as it did go
    actual: tuple[str, ...]
    expected_mark: int | None  # the index of the line that differs, in each of the two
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
    slips_set_aside: bool = False  # if so, the example is from an edited copy
    details: str = ""  # lines that are shown as they stand, such as a compiler's or a framework's
    is_hidden: bool = False  # used where there is no example to tell by

    @property
    def hidden(self) -> bool:
        return self.is_hidden or (self.example is not None and self.example.hidden)


class Slip(Struct, frozen=True, kw_only=True):
    """An edit of the student's own printed text that, rebuilt and rerun, makes cases pass."""

    printed: str  # the message, with … for each value
    expected: str | None  # empty where the text is not asked for; 1.1.0 wrote None
    also: tuple[tuple[str, str], ...] = ()  # other messages with the same edit, and the same fee
    needs_ruling: bool = False  # it may change what the program answers
    diff: tuple[str, ...] = ()  # the student's lines after "- ", and the edited ones after "+ "
    written_at: str = ""
    case: str  # the simplest case that shows it
    cases: int  # how many cases show it
    case_ids: tuple[str, ...] = ()
    hidden: bool  # only hidden cases show it
    fee: float = 0

    @property
    def wordings(self) -> tuple[tuple[str, str], ...]:
        """Each printed message with the expected one. TAs rule on these."""
        return (self.printed, self.expected or ""), *self.also


class Mended(Struct, frozen=True):
    """The change that a TA made to a copy, which was graded in place of the hand-in."""

    diff: str
    version: str  # a digest of the edited files


class Run(Struct, frozen=True, kw_only=True):
    """The outcomes of one version of the sources. Only grading makes one, and it never changes."""

    status: Status
    cases: tuple[Outcome, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    gives_fixed_answer: bool = False

    # The version that was run is the hand-in with this mend, and with these slips put right.
    mended: Mended | None = None
    slips: tuple[Slip, ...] = ()
    slips_left_in: tuple[Slip, ...] = ()

    is_from_1_1: bool = False  # its slips were guessed, so running it again could change its score

    language: str = ""
    entry: str = ""
    problem: str = ""  # why it was not graded: compiler errors, a refusal or our fault
    warnings: str = ""
    repair_facts: tuple[Repair, ...] = ()
    flag_facts: tuple[Flag, ...] = ()  # for the TA's eyes; they cost nothing
    sources: dict[str, str] = {}
