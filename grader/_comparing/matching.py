"""Matching one turn of output against what its case allows.

Every way of reading the items is followed at once, as a set of places in the text, so the time is
linear in the output. The furthest place where a reading failed is where the difference is.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from grader._comparing.near_misses import CLOSERS, loose_end
from grader._comparing.prompts import ends_in_one_free_line
from grader._comparing.tolerance import agreement, allows_differences
from grader._course.dialogue import (
    TERMINAL_CODE,
    AnyOrder,
    Choice,
    FreeText,
    Item,
    Join,
    Like,
    Line,
    leaves,
)
from grader._course.settings import Compare

_SPACE = re.compile(r"\s*")
_ITEMS_REMEMBERED = 500


def output_lines(output: bytes) -> list[str]:
    """The output's lines, without blank ones, trailing spaces or terminal codes."""
    text = TERMINAL_CODE.sub("", output.decode(errors="surrogateescape"))
    return [line for raw in text.split("\n") if (line := raw.rstrip(" \t\r"))]


@dataclass(frozen=True)
class Turn:
    """What a program printed between two reads, and the rules for matching it."""

    text: str
    then_reads: bool = False
    line_is_open: bool = False  # the output did not end with a newline
    first_prompt: str = ""  # all that the program printed before its first read
    answer_pattern: str = ""  # what no free text may hold
    not_in_prompts: str = ""  # and what no prompt may hold besides
    compare: Compare = field(default_factory=Compare)

    @property
    def first_prompt_line(self) -> str:
        """The last line before the program's first read."""
        return self.first_prompt.rpartition("\n")[2]


class Stretch(NamedTuple):
    """A line in the case's own words, and the place in the output where it is, or should be."""

    text: str | None  # None: nothing more
    start: int


@dataclass
class Mismatch:
    """The furthest place where matching failed, and what could have stood there."""

    place: int = -1
    wanted: dict[Stretch, bool] = field(default_factory=dict)  # each, and whether it is needed
    matched_to: int = 0  # the end of the last expected line that was found


class _Glue(IntEnum):
    """What must stand between a place and the next line."""

    NEWLINE = auto()
    NEWLINE_OR_SPACE = auto()
    NOTHING = auto()


_Places = set[tuple[int, _Glue]]


def mismatch(items: Sequence[Item], turn: Turn, *, loosely: bool = False) -> Mismatch | None:
    """Where the turn fails to match the items, or None if it matches.

    `loosely` forgives letter case, spacing and closing punctuation.
    """
    reader = _Reader(items, turn, loosely)
    places = reader.walk(items, {(0, _Glue.NOTHING)}, needed=True)
    if any(place == len(turn.text) for place, _ in places):
        return None
    if places:
        place, _ = max(places)
        if turn.text[place] == "\n":
            place += 1
        reader.fail(place, reader.line_ending_by(place), needed=True)
    return reader.mismatch


class _Reader:
    def __init__(self, items: Sequence[Item], turn: Turn, loosely: bool) -> None:
        self._items, self._turn, self._text, self._loosely = items, turn, turn.text, loosely
        self.mismatch = Mismatch()
        # In a block, one item is tried at the same places many times over.
        self._tried: dict[tuple[int, bool], _Places] = {}
        self._ends: dict[tuple[int, bool], dict[tuple[int, _Glue], int]] = {}
        self._free_ends: dict[tuple[int, int], _Places] = {}
        self._found: dict[int, Stretch] = {}  # the expected lines that were found, by their ends

    def line_ending_by(self, place: int) -> Stretch:
        """The last expected line that was found before this place, on the same line of output."""
        for end in range(place, self._text.rfind("\n", 0, place) + 1, -1):
            if end in self._found:
                return self._found[end]
        return Stretch(None, place)

    def fail(self, place: int, wanted: Stretch, *, needed: bool) -> None:
        found = self.mismatch
        if place > found.place:
            found.place, found.wanted = place, {}
        if place == found.place:
            found.wanted[wanted] = needed or found.wanted.get(wanted, False)

    def walk(self, items: Sequence[Item], places: _Places, *, needed: bool) -> _Places:
        """The places where the items can end, if they start at any of `places`."""
        for index, item in enumerate(items):
            if not places:
                break
            if items is self._items and (index + 1) % _ITEMS_REMEMBERED == 0:
                self._forget_before(min(places)[0])
            if isinstance(item, Line | Like):
                places = self._line(item, places, needed, items, index)
            elif isinstance(item, Join):
                places = {(place, _Glue.NEWLINE_OR_SPACE) for place, _ in places}
            elif isinstance(item, FreeText):
                places = places | self._free_text(item, places)
            elif isinstance(item, Choice):
                is_needed = needed and all(item.branches)
                ends = [self.walk(branch, places, needed=is_needed) for branch in item.branches]
                places = set().union(*ends)
            else:
                places = self._any_order(item, places, needed and all(item.branches))
        return places

    def _forget_before(self, place: int) -> None:
        """Drop what only earlier items and lines needed, as a turn may have millions."""
        self._tried.clear()
        self._ends.clear()
        last_break = self._text.rfind("\n", 0, place)
        self._found = {end: line for end, line in self._found.items() if end > last_break}

    def _any_order(self, item: AnyOrder, places: _Places, needed: bool) -> _Places:
        """The places where the parts can end in any order, built up from ever larger sets of
        them."""
        parts = range(len(item.branches))
        after = {frozenset[int](): places}
        for size in parts:
            for done in map(frozenset, combinations(parts, size + 1)):
                ends = (self.walk(item.branches[i], after[done - {i}], needed=needed) for i in done)
                after[done] = set().union(*ends)
        return after[frozenset(parts)]

    def _line(
        self, item: Line | Like, places: _Places, needed: bool, items: Sequence[Item], index: int
    ) -> _Places:
        tried = self._tried.setdefault((id(item), needed), set())
        ends = self._ends.setdefault((id(item), needed), {})
        for place, glue in places - tried:
            start = self._start_of_next(place, glue)
            if start is None:
                self.fail(place, self._found.get(place, Stretch(None, place)), needed=needed)
            elif (end := self._end_of(item, start)) is None:
                if start >= self.mismatch.place:
                    wanted = self._stretch(_whole_line(items, index), start, place, glue)
                    self.fail(start, wanted, needed=needed)
            else:
                ends[place, glue] = end
                self._found.setdefault(end, self._stretch(label(item), start, place, glue))
                self.mismatch.matched_to = max(self.mismatch.matched_to, end)
        tried |= places
        return {(ends[start], _Glue.NEWLINE) for start in places & ends.keys()}

    def _stretch(self, line: str, start: int, place: int, glue: _Glue) -> Stretch:
        """The expected line, joined to the one that ends at `place` if they were printed as one."""
        if glue is _Glue.NEWLINE_OR_SPACE and (before := self._found.get(place)):
            is_joined = start < len(self._text) and "\n" not in self._text[place:start]
            if is_joined:
                return Stretch(f"{before.text} {line}", before.start)
        return Stretch(line, start)

    def _start_of_next(self, place: int, glue: _Glue) -> int | None:
        text = self._text
        if self._loosely:
            spaces = _SPACE.match(text, place)
            start = spaces.end() if spaces else place
            apart = start > place or start == len(text) or text[place - 1] in CLOSERS
            return start if apart or glue is not _Glue.NEWLINE else None
        if glue is _Glue.NOTHING or place == len(text):
            return place
        spaced = glue is _Glue.NEWLINE_OR_SPACE and text[place] == " "
        return place + 1 if text[place] == "\n" or spaced else None

    def _end_of(self, item: Line | Like, start: int) -> int | None:
        if isinstance(item, Like):
            end = self._end_of_line(start)
            line = self._text[start:end]
            if self._loosely:
                found = re.fullmatch(item.pattern.pattern, " ".join(line.split()), re.IGNORECASE)
                return end if line and (found or item.pattern.fullmatch(line)) else None
            return end if line and item.pattern.fullmatch(line) else None
        end = start + len(item.text)
        is_whole = not self._loosely or self._text[end : end + 1] in ("", "\n")
        if allows_differences(self._turn.compare):
            done, place = agreement(item.text, self._text, start, self._turn.compare)
            if done == len(item.text) and (not self._loosely or place == self._end_of_line(place)):
                return place
        if is_whole and self._text.startswith(item.text, start):
            return end
        return (
            loose_end(item.text, self._text, start, self._turn.compare) if self._loosely else None
        )

    def _end_of_line(self, place: int) -> int:
        end = self._text.find("\n", place)
        return len(self._text) if end < 0 else end

    @cached_property
    def _own_lines(self) -> list[str]:
        texts = {leaf.text for leaf in leaves(self._items) if isinstance(leaf, Line)}
        return sorted(texts, key=len, reverse=True)

    @cached_property
    def _text_without_own_lines(self) -> str:
        """The output with the turn's expected lines and the first prompt blanked out.

        Repeating one of those is not a second answer, so answers are sought only in the rest.
        """
        text = self._text.removesuffix(self._turn.first_prompt).ljust(len(self._text))
        for own in self._own_lines:
            text = text.replace(own, " " * len(own))
        return text

    @property
    def _text_before_prompt(self) -> str:
        """The output without a repeat of the first prompt, which may share a line with an
        answer."""
        return self._text.removesuffix(self._turn.first_prompt_line)

    def _free_text(self, item: FreeText, places: _Places) -> _Places:
        if item.is_prompt and not self._turn.then_reads:
            return set()
        if item is self._items[-1] and ends_in_one_free_line(self._items, self._turn.compare):
            # A line above the prompt could be a second, wrong answer.
            last_break = self._text.rfind("\n")
            places = {(place, glue) for place, glue in places if place >= last_break}
        text = self._text if item.is_prompt else self._text_without_own_lines
        # Where letter case is forgiven in the answer, it cannot excuse a second answer.
        any_case = self._loosely and not item.is_prompt
        searches = [(self._turn.answer_pattern, text, any_case)]
        if item.is_prompt:
            ignores_case = self._turn.compare.letter_case == "ignored"
            searches.append((self._turn.not_in_prompts, self._text_before_prompt, ignores_case))
        banned = [(re.compile(p, re.I if loose else 0), t) for p, t, loose in searches if p]
        ends: _Places = set()
        covered = -1
        for place, glue in sorted(places):
            if place > covered and (glue is _Glue.NOTHING or self._may_run_on(place, text)):
                answers = (pattern.search(within, place) for pattern, within in banned)
                covered = min((each.start() for each in answers if each), default=len(text))
                ends |= self._ends_of_free_text(place, covered)
        return ends

    def _ends_of_free_text(self, start: int, stop: int) -> _Places:
        """Where free text may end: at the start of a line, at an expected line, or at `stop`."""
        if (start, stop) not in self._free_ends:
            ends = {stop}
            for marker, past in (("\n", 1), *((own, 0) for own in self._own_lines)):
                found = self._text.find(marker, start)
                while 0 <= found <= stop - past:
                    ends.add(found + past)
                    found = self._text.find(marker, found + 1)
            self._free_ends[start, stop] = {(end, _Glue.NOTHING) for end in ends}
        return self._free_ends[start, stop]

    def _may_run_on(self, place: int, text: str) -> bool:
        """Whether free text may start at `place`, on the same line as the expected text before it.

        Only a prompt may. Anything else there would change the expected line.
        """
        end = self._end_of_line(place)
        rest = text[place:end].strip()
        if not rest:
            return True
        is_last_line = end == len(text) and self._turn.line_is_open and rest[0] not in CLOSERS
        is_first_prompt = text[place:].strip() == self._turn.first_prompt.strip()
        return self._turn.then_reads and (is_last_line or is_first_prompt)


def label(item: Line | Like) -> str:
    return item.text if isinstance(item, Line) else f"({item.label})"


def _whole_line(items: Sequence[Item], index: int) -> str:
    """An expected line, with whatever may be joined to it."""
    first, *rest = [*leaves(items[index : index + 3])]
    assert isinstance(first, Line | Like)
    if len(rest) > 1 and isinstance(rest[0], Join) and isinstance(rest[1], Line | Like):
        return f"{label(first)} {label(rest[1])}"
    return label(first)
