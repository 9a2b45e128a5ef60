"""The two records that an assignment's Python reference exchanges with the harness."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Ending = Literal["exit", "waiting", "either"]


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """Everything that a program is given in one case."""

    file: str = ""
    """The name of the main input file: `{file}` in the assignment's arguments."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The files that exist, by name. The main one may be absent."""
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
    final_newline: bool = True
    """Whether plain output ends with a newline, which matters only if bytes are compared."""
    traits: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """What is so in this case, such as "the list is empty", each with the turns in which it is so.
    Turn 1 follows the first typed line. No turns means the whole case."""
