"""What a program did in one case."""

from enum import Enum

from msgspec import Struct


class End(Enum):
    EXITED = "exited"
    WAITING = "waiting"
    CRASHED = "crashed"
    TIMED_OUT = "timed out"
    FLOODED = "flooded"


class Transcript(Struct, frozen=True, kw_only=True):
    turns: tuple[bytes, ...]  # the output before the first typed line, and after each one
    end: End
    cause: str = ""  # of a crash or a limit
    seconds: float = 0  # CPU time, or the longest sleep if that is more
    cut_after: float | None = None  # the shortened time limit that stopped it, if one did
    warm: bool = False
    overloaded: bool = False  # stopped by the wall clock alone, so not worth keeping
