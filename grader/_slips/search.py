"""Searching for new text in a program's literals that makes one case pass.

The trace is read from left to right against what is expected. Computed text must fit as it is. A
piece of a literal may be kept, or replaced by any stretch of the expected text that follows, and is
then the same wherever else it is printed. The reading that has kept most and changed least goes on
first.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from grader._slips.expected_text import ExpectedText, Place, Places, next_token
from grader._slips.source import WHOLE_STATEMENT, Edits, Piece
from grader._slips.tracing import Trace
from grader._slips.words import tokens, words

# Costs, in words. They choose the plainest of the edits that would do, and decide no verdict.
_AN_EDIT, _IMPLIED_TEXT, _A_SYMBOL, _A_SPACE, _A_LINE_BREAK = 1, 0.5, 0.2, 0.02, 0.1
_WORD_WHERE_THERE_WERE_NONE, _CUTTING_A_PHRASE = 1.25, 0.4
_ANOTHER_LINE = 1
_MOST_WORDS_ADDED = 60
_MOST_WAYS_TO_ONE_PLACE = 3
_MOST_STEPS_IN_A_CASE = 60_000


class Freedom(Enum):
    NONE = auto()
    WHITE_SPACE = auto()  # the piece is right in some case, so its words must stay
    ANY = auto()


@dataclass
class Allowance:
    """What a search may do, and the work that is left for all of a program's cases."""

    freedom: Callable[[Piece], Freedom]
    may_add: Callable[[Piece, str], bool]  # a word, number or symbol that the piece does not have
    steps: int


class _Reading(NamedTuple):
    cost: float
    turn: int
    next_span: int
    places: Places
    chosen: Mapping[Piece, str]  # the text of each piece so far


@dataclass
class CaseSearch:
    trace: Trace
    expected: Sequence[ExpectedText]  # for each turn
    edits: Edits  # those made so far
    allowance: Allowance
    _queue: list[tuple[float, int, _Reading]] = field(default_factory=list)
    _order: Iterator[int] = field(default_factory=count)
    _arrivals: dict[tuple[int, int, Places], list[float]] = field(default_factory=dict)

    def further_edits(self) -> Iterator[dict[Piece, str]]:
        """Each set of further edits that would make the case pass, the plainest first."""
        least = max(0, self.allowance.steps - _MOST_STEPS_IN_A_CASE)
        removals = {p: text for p, text in self.edits.items() if p.part == WHOLE_STATEMENT}
        self._read_on(_Reading(0, 0, 0, self.expected[0].start, removals))
        while self._queue and self.allowance.steps > least:
            *_, reading = heapq.heappop(self._queue)
            if reading.turn == len(self.trace.turns):
                yield {p: text for p, text in reading.chosen.items() if text != self._text(p)}
            else:
                for edited in sorted(self._with_next_span_edited(reading), key=lambda r: r.cost):
                    self._read_on(edited)

    def _text(self, piece: Piece) -> str | None:
        return self.edits.get(piece, self.trace.texts.get(piece))

    def _read_on(self, reading: _Reading) -> None:
        """Go on reading for as long as the trace fits with no new edit.

        Each piece on the way is queued as one to edit, and so is the end if it is reached.
        """
        cost, turn, index, places, chosen = reading
        while places:
            self.allowance.steps -= 1
            if index == len(self.trace.turns[turn]):
                if not self.expected[turn].is_over(places):
                    return
                turn, index = turn + 1, 0
                if turn == len(self.trace.turns):
                    self._add_to_queue(_Reading(cost, turn, index, places, chosen), cost)
                    return
                places = self.expected[turn].start
                continue
            piece, text = self.trace.turns[turn][index]
            is_removed = piece and Piece(piece.literal, WHOLE_STATEMENT) in chosen
            if is_removed and (end := self.trace.end_of_statement(turn, index)):
                index = end
                continue
            if piece and piece not in chosen:
                rivals = self._arrivals.setdefault((turn, index, places), [])
                if sum(other <= cost for other in rivals) >= _MOST_WAYS_TO_ONE_PLACE:
                    return
                rivals.append(cost)
                text = self._text(piece) or ""
                here = _Reading(cost + _AN_EDIT, turn, index, places, chosen)
                self._add_to_queue(here, here.cost - _size(text))  # at best, all of it is kept
                chosen = {**chosen, piece: text}
            text = chosen[piece] if piece else text
            cost -= _size(text) if self.expected[turn].asks_for(places, text) else 0
            places, index = self.expected[turn].after(places, text), index + 1

    def _add_to_queue(self, reading: _Reading, rank: float) -> None:
        heapq.heappush(self._queue, (rank, next(self._order), reading))

    def _with_next_span_edited(self, reading: _Reading) -> Iterator[_Reading]:
        cost, turn, index, _, chosen = reading
        piece = self.trace.turns[turn][index].piece
        assert piece
        freedom, old = self.allowance.freedom(piece), self._text(piece) or ""
        if freedom is Freedom.NONE:
            return
        if end := self.trace.end_of_statement(turn, index):
            spans = self.trace.turns[turn][index:end]
            if said := sum(len(words(span.text)) for span in spans if span.piece):
                removed = {**chosen, Piece(piece.literal, WHOLE_STATEMENT): ""}
                yield _Reading(cost + said - _A_SYMBOL, turn, end, reading.places, removed)
        literal = self.trace.literals[piece.literal]
        cost += _IMPLIED_TEXT * (literal.is_implied and not old.strip())
        for text, places, more in self._replacements(piece, old, freedom, reading):
            yield _Reading(cost + more, turn, index + 1, places, {**chosen, piece: text})

    def _replacements(
        self, piece: Piece, old: str, freedom: Freedom, reading: _Reading
    ) -> Iterator[tuple[str, Places, float]]:
        """Each new text for a piece, with where it leads and what it costs.

        The old white space at either end is kept where that does no harm.
        """
        expected = self.expected[reading.turn]
        lead = old[: len(old) - len(old.lstrip())] if old.strip() else ""
        tail = old[len(old.rstrip()) :]
        for start in _in_order(reading.places):
            kept = lead if start in expected.after(frozenset([start]), lead) else ""
            for text, places, cost in self._stretches(piece, old, freedom, start):
                # Free text may take the piece's other lines, such as a prompt after a verdict.
                other_lines = "".join(old.lstrip().split("\n", text.count("\n"))[1:][-1:])
                is_free = any(node.is_free for node, _ in places)
                for ending in dict.fromkeys(("", tail, other_lines if is_free else "")):
                    new = (kept if text else "") + text + ending
                    if new != old and (after := expected.after(places, ending)):
                        spacing = _A_SPACE * abs(_spaces(new) - _spaces(old))
                        spacing += _A_LINE_BREAK * abs(new.count("\n") - old.count("\n"))
                        spacing += _ANOTHER_LINE * (bool(old) and _lines(new) > max(1, _lines(old)))
                        spacing += _ANOTHER_LINE * (
                            old.endswith("\n")
                            and bool(words(new.rpartition("\n")[2]))
                            and "\n" in new
                        )
                        yield new, after, cost + spacing - 2 * _size(ending)

    def _stretches(
        self, piece: Piece, old: str, freedom: Freedom, start: Place
    ) -> Iterator[tuple[str, Places, float]]:
        """The expected text from here to each later token, with what it costs in place of `old`."""
        own = Counter(token.casefold() for token in tokens(old) if not token.isspace())
        solid = "".join(old.split())
        is_for_words = words(old) or self.trace.literals[piece.literal].is_new_print
        per_word = 1 if is_for_words else _WORD_WHERE_THERE_WERE_NONE
        lost = sum(map(_weight, own.elements()))
        paths = [("", frozenset([start]), own, float(lost), 0)]
        while paths and self.allowance.steps > 0:
            text, places, unused, cost, added = paths.pop()
            self.allowance.steps -= 1
            steps = list(filter(None, map(next_token, _in_order(places))))
            if freedom is Freedom.ANY or not unused:
                is_cut = text.rstrip(" ")[-1:].isalpha() and any(t.isalpha() for t, _ in steps)
                yield text, places, cost + _CUTTING_A_PHRASE * is_cut
            for token, later in steps:
                key, longer = token.casefold(), text + token
                if freedom is Freedom.WHITE_SPACE and not solid.startswith("".join(longer.split())):
                    continue
                if token.isspace():
                    paths.append((longer, later, unused, cost, added))
                elif unused[key]:
                    left = unused.copy()
                    left[key] -= 1
                    if not left[key]:
                        del left[key]
                    paths.append((longer, later, left, cost - 2 * _weight(token), added))
                elif added < _MOST_WORDS_ADDED and self.allowance.may_add(piece, key):
                    paths.append(
                        (longer, later, unused, cost + per_word * _weight(token), added + 1)
                    )


def _in_order(places: Places) -> list[Place]:
    """The places in an order that is the same on every run, which a set's is not."""
    return sorted(places, key=lambda place: (place[0].number, place[1]))


def _weight(token: str) -> float:
    return 1 if token[0].isalnum() else _A_SYMBOL


def _size(text: str) -> float:
    return sum(_weight(token) for token in tokens(text) if not token.isspace())


def _lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.split("\n"))


def _spaces(text: str) -> int:
    return sum(map(str.isspace, text))
