"""A memory error as a student is told of it, and what all its sentences draw on."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from grader._base.text import shorten, visible
from grader._languages.cpp.sanitizers.reports import Place, Report, Stack
from grader._languages.project import Project
from grader._languages.source_text import CODE_FILE, code_only, names_in

_WIDTH = 70
_MOST_CALLERS = 3


class Finding(Struct, frozen=True, kw_only=True):
    """A memory error in a student's terms. All its text is safe to print."""

    kind: str  # the same for, and true of, every program with this error
    sentence: str  # what happened, and where
    advice: str = ""
    place: str = ""
    source: str = ""  # the line, and those that called it
    is_stack_overflow: bool = False

    def in_full(self, opening: str) -> str:
        # The sentence stays on one line if it can, so that it is easy to find and to search for.
        sentence = _wrapped(f"{self.sentence}.")
        parts = [f"{opening}\n{sentence}", self.source, _wrapped(self.advice)]
        return "\n\n".join(filter(None, parts))


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


@dataclass(frozen=True)
class Scene:
    """A report, with the sources that it speaks of."""

    report: Report
    places: Mapping[str, Place]  # by address
    project: Project

    @cached_property
    def stack(self) -> Stack:
        """The report's stack. Of several, as with leaks, the first with a student's line."""
        stacks = self.report.stacks(self.places)
        if self.report.finder == "address":
            return stacks[0]
        return next((each for each in stacks if any(map(self._is_own, each))), stacks[0])

    def _is_own(self, place: Place) -> bool:
        return place.file in self.project.sources and place.file not in self.project.provided

    def _best_of(self, stack: Stack) -> Place:
        """The student's innermost line, or else the course's."""
        known = (p for p in stack if p.file in self.project.sources or p.file == CODE_FILE)
        return next(filter(self._is_own, stack), None) or next(known, Place(""))

    @cached_property
    def place(self) -> Place:
        return self._best_of(self.stack)

    @cached_property
    def line(self) -> str:
        """The line at fault. Empty if a macro may hide what it does, or it is only a caller."""
        text = self._text_of(self.place)
        sources = map(code_only, self.project.sources.values())
        hiding = r"(?m)^\s*#\s*define\s+(\w+).*(?:\[|->|\*\s*\(*[A-Za-z_]|\\$)"
        macros = {name for source in sources for name in re.findall(hiding, source)}
        innermost = next((each for each in self.stack if each.file), None)
        return text if innermost == self.place and macros.isdisjoint(names_in(text)) else ""

    @property
    def is_in_a_library(self) -> bool:
        return bool(self.stack) and not self.stack[0].file

    def at(self, words: str) -> str:
        """Such as " at main.c:4", for the stack that follows these words of the report."""
        place = self._best_of(self.report.stacks(self.places, words)[0])
        if place.file == CODE_FILE:
            return " by the case's code"
        return f" at {place.file}:{place.line}" if place.file else ""

    def text_at(self, words: str) -> str:
        return self._text_of(self._best_of(self.report.stacks(self.places, words)[0]))

    def _text_of(self, place: Place) -> str:
        lines = self.project.sources.get(place.file, "").split("\n")
        return lines[place.line - 1] if 0 < place.line <= len(lines) else ""

    def finding(self, kind: str, what: str, advice: str = "", *, too_deep: bool = False) -> Finding:
        """A finding here. `what` follows the place in its sentence, as "divides by zero" does."""
        place = f"{self.place.file}:{self.place.line}" if self.place.line else ""
        who = place or ("The case's code" if self.place.file else "The program")
        return Finding(
            kind=kind,
            sentence=visible(shorten(f"{who} {what}", 400)),
            advice=advice,
            place=visible(place),
            source="\n".join(map(visible, self._source())) if place else "",
            is_stack_overflow=too_deep,
        )

    def _source(self) -> list[str]:
        text = shorten(self._text_of(self.place).expandtabs(4).strip(), 2 * _WIDTH)
        outer = self.stack[self.stack.index(self.place) :]
        callers = [*dict.fromkeys(p for p in outer if self._is_own(p) and p != self.place)]
        called = (f"called from {each.file}:{each.line}" for each in callers[:_MOST_CALLERS])
        return [f"{self.place.line:>4} | {text}", *(f"       {each}" for each in called)]
