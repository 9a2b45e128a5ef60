"""All that a program is given in one run."""

from msgspec import Struct

from grader._course.scenario import Compared
from grader._course.settings import Limits


class Invocation(Struct, frozen=True, kw_only=True):
    """A program's input and limits. Its digest keys the cache, so no field can be forgotten."""

    arguments: tuple[str, ...] = ()
    called: str = ""  # the program's name, if not its own
    code: str = ""  # to run with the program's sources in scope, in place of its main
    compares: Compared = "both"  # what of that code's doing is its output
    uses: tuple[str, ...] = ()  # names in that code which must be the program's own
    files: dict[str, bytes] = {}  # in the folder where it starts
    typed: tuple[str, ...] = ()  # on a terminal, a line each time it waits
    end_of_input: bool = False  # after the typed lines, every read finds the end
    piped: bytes | None = None  # sent whole on a pipe, in place of a terminal
    errors_apart: bool = False  # standard error is no part of the output
    collect: tuple[str, ...] = ()  # files to read back afterwards
    limits: Limits = Limits()
    hash_seed: int = 0  # Python's, which gives a set of strings its order
    interactor: "OtherSide | None" = None  # it gives the input, typed or piped, as the run goes


class OtherSide(Struct, frozen=True, kw_only=True):
    """An interactor's part in one case. None of it enters the program's sandbox."""

    version: str  # a digest of its files
    invocation: Invocation
    case: str  # as an error may name it
    may_wait: bool  # the program need not end
    any_prompts: bool
