"""What a command did."""

from enum import Enum

from msgspec import Struct


class Stop(Enum):
    """Why a run is over."""

    EXITED = "exited"
    WAITING = "waiting"  # for input, when there was no more to type
    CRASHED = "crashed"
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
        return not self.is_normal and self is not Stop.CRASHED

    @property
    def is_hang(self) -> bool:
        return self in (Stop.CPU_LIMIT, Stop.SLEEP_LIMIT)


class Crash(Struct, frozen=True, kw_only=True):
    """What killed a program, and where in its source if that is known."""

    signal: str = ""
    exception: str = ""
    file: str = ""
    line: int = 0


class Transcript(Struct, frozen=True, kw_only=True):
    turns: tuple[bytes, ...]  # the output before the first typed line, and after each one
    stop: Stop
    exit_status: int = 0  # negative for a signal
    errors: bytes = b""  # the end of standard error, where that is kept apart
    files: dict[str, bytes] = {}  # those that were asked for and exist
    crash: Crash | None = None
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
