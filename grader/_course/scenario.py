"""The two records that an assignment's Python reference exchanges with the harness."""

from collections.abc import Mapping
from dataclasses import dataclass, field, make_dataclass
from functools import cache
from typing import Literal

Ending = Literal["exit", "waiting", "either"]
Compared = Literal["both", "returned", "printed", "printed and returned"]


@dataclass(frozen=True)
class BinaryFile:
    """A file that is given or expected byte for byte."""

    data: bytes
    path: str = field(default="", compare=False, repr=False)  # from its case file's folder
    is_missing: bool = False  # until `grade regenerate` has written it


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Everything that a program is given in one case."""

    file: str = ""
    """The name of the main input file: `{file}` in the assignment's arguments."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The files that exist, by name. The main one may be absent."""
    binary_files: Mapping[str, BinaryFile] = field(default_factory=dict)
    """Further files that exist, by name."""
    seed: int | None = None
    """`{seed}` in the assignment's arguments."""
    stdin: tuple[str, ...] = ()
    """The lines of input. They are typed one each time the program waits, unless it is piped."""
    arguments: tuple[str, ...] | None = None
    """The case's own command line, in place of the assignment's."""
    end_of_input: bool = False
    """Whether typed input ends after the last line, as with Ctrl-D. Piped input always does."""
    final_newline: bool = True
    """Whether the last line of piped input has a newline."""
    code: str = ""
    """Statements to run with the student's work in scope, in place of its main."""


@dataclass(frozen=True, kw_only=True)
class Expected:
    """Everything that a right program may do in one scenario."""

    lines: tuple[str, ...]
    """The dialogue, as in a case's `expected`. With piped input, the plain output."""
    ends: Ending = "exit"
    """What the program does after the last line."""
    hints: Mapping[str, str] = field(default_factory=dict)
    """Advice for a student whose first wrong line is the key."""
    exit_status: int | None = None
    """The status that it must end with, if that matters."""
    writes: Mapping[str, str] = field(default_factory=dict)
    """The files that it must leave, by name."""
    binary_writes: Mapping[str, BinaryFile] = field(default_factory=dict)
    """Further files that it must leave, which are compared byte for byte."""
    final_newline: bool = True
    """Whether plain output ends with a newline, which matters only if bytes are compared."""
    traits: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """What is so in this case, such as "the list is empty", each with the turns in which it is so.
    Turn 1 follows the first typed line. No turns means the whole case."""
    compares: Compared = "both"
    """For Python `code`: whether the lines are what its last expression gives, what it prints, or
    both, as at Python's prompt. "printed and returned" also shows a None, which that leaves out.
    In other languages, "returned" says that only the code prints, so spaces at the end count."""
    uses: tuple[str, ...] = ()
    """What the `code` calls that the work must define itself, even if a library has the name."""
    called: str = ""
    """The name that the program is started under, where its output repeats that."""


_FIELDS_OF_FORMAT_2 = {
    *("file", "files", "seed", "stdin", "arguments", "end_of_input", "final_newline"),
    *("lines", "ends", "hints", "exit_status", "writes", "traits"),
}


def to_digest(record: Scenario | Expected) -> object:
    """The record as it goes into a digest.

    Fields newer than format 2 are left out while unused, so that stored ids and fingerprints hold.
    """
    defaults = vars(Scenario() if isinstance(record, Scenario) else Expected(lines=()))
    kept = {
        key: value
        for key, value in vars(record).items()
        if key in _FIELDS_OF_FORMAT_2 or value != defaults[key]
    }
    for key in kept.keys() & {"binary_files", "binary_writes"}:
        kept[key] = {name: file.data for name, file in kept[key].items()}
    return _record_with(tuple(kept))(**kept)


@cache
def _record_with(fields: tuple[str, ...]) -> type:
    return make_dataclass("Record", fields)
