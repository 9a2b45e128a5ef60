"""All that a program is given in one run."""

from msgspec import Struct

from grader._course.settings import Limits


class Invocation(Struct, frozen=True, kw_only=True):
    """Its digest is the key of its transcript in the cache, so no field can be forgotten."""

    arguments: tuple[str, ...] = ()
    files: dict[str, bytes] = {}  # in the folder where it starts
    typed: tuple[str, ...] = ()  # on a terminal, a line each time it waits
    end_of_input: bool = False  # after the typed lines, every read finds the end
    piped: bytes | None = None  # sent whole on a pipe, in place of a terminal
    errors_apart: bool = False  # standard error is no part of the output
    collect: tuple[str, ...] = ()  # files to read back afterwards
    limits: Limits = Limits()
