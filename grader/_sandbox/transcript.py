"""What a command did."""

import signal
from enum import Enum

from msgspec import Struct

ACCEPTED, REJECTED = 42, 43  # Kattis's exit statuses


class Stop(Enum):
    """Why a run is over."""

    EXITED = "exited"
    WAITING = "waiting"  # for input, when there was no more to type
    CRASHED = "crashed"
    NOT_BUILT = "not built"  # it never began, though other parts of the work can be run
    CPU_LIMIT = "CPU time"
    SLEEP_LIMIT = "waiting time"
    MEMORY_LIMIT = "memory"
    PROCESS_LIMIT = "process"
    DISK_LIMIT = "disk"
    OUTPUT_LIMIT = "output"

    @property
    def is_normal(self) -> bool:
        return self in (Stop.EXITED, Stop.WAITING)

    @property
    def is_limit(self) -> bool:
        return not self.is_normal and self not in (Stop.CRASHED, Stop.NOT_BUILT)

    @property
    def is_hang(self) -> bool:
        return self in (Stop.CPU_LIMIT, Stop.SLEEP_LIMIT)


class Crash(Struct, frozen=True, kw_only=True):
    """What killed a program, and where in its source if that is known."""

    signal: str = ""
    exception: str = ""
    file: str = ""
    line: int = 0
    sentence: str = ""  # all that there is to say, if the cause is in no line of the student's


class Interaction(Struct, frozen=True, kw_only=True):
    """An interactor's side of a dialogue."""

    typed: tuple[str, ...]  # what it said between the program's turns
    accepted: bool | None  # None if it was still waiting for the program
    ended_first: bool  # it did not need the end of the program's output to decide
    message: str = ""
    for_staff: str = ""


class Transcript(Struct, frozen=True, kw_only=True):
    turns: tuple[bytes, ...]  # the output before the first typed line, and after each one
    stop: Stop
    exit_status: int = 0  # negative for a signal
    errors: bytes = b""  # the end of standard error, where that is kept apart
    files: dict[str, bytes] = {}  # those that were asked for and exist
    crash: Crash | None = None
    interaction: Interaction | None = None
    seconds_asleep: float = 0
    by_shortcut: bool = False  # such as a warm JVM, so a failure must be confirmed the plain way
    overloaded: bool = False  # stopped by the wall clock alone, so not worth keeping

    @property
    def succeeded(self) -> bool:
        return self.stop is Stop.EXITED and self.exit_status == 0

    @property
    def text(self) -> str:
        """All that was printed, on either stream."""
        return b"".join((*self.turns, self.errors)).decode(errors="replace")


def not_built(sentence: str, errors: str = "") -> Transcript:
    crash = Crash(sentence=sentence)
    return Transcript(turns=(b"",), stop=Stop.NOT_BUILT, crash=crash, errors=errors.encode())


def signal_name(number: int) -> str:
    return next((each.name for each in signal.Signals if each == number), f"signal {number}")
