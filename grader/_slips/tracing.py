"""Which characters of a program's output come from which literal.

A copy is run with a tag round each piece of text. Its output counts only if, with the tags taken
out, it is what the program itself printed. Whatever stands outside the tags was computed.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from grader._comparing.matching import output_lines
from grader._comparing.verdict import Judged
from grader._course.case import Case
from grader._course.dialogue import TERMINAL_CODE
from grader._sandbox.transcript import Transcript
from grader._slips.source import WHOLE_STATEMENT, Edits, Literal, Piece, with_replacements
from grader._slips.words import words

# DEL may stand between quotes in any language, and nothing takes it for white space.
_TAGGED = re.compile("(\x7f\\d{1,9}\\.\\d{1,9}\x7f[^\x7f]*\x7f\x7f)")
_TAG = re.compile(b"\x7f\\d+\\.\\d+\x7f|\x7f\x7f")


class Span(NamedTuple):
    piece: Piece | None  # None for computed text
    text: str


@dataclass(frozen=True, eq=False)
class Trace:
    """One case's output, by where it came from."""

    printed: Judged
    turns: Sequence[tuple[Span, ...]]
    literals: Sequence[Literal]
    tagged: Collection[int]

    @property
    def case(self) -> Case:
        return self.printed.case

    @cached_property
    def texts(self) -> dict[Piece, str]:
        pairs = zip(self.turns, self._places, strict=True)
        return {p: turn[at[0]].text for turn, places in pairs for p, at in places.items() if p}

    @cached_property
    def times_printed(self) -> Counter[Piece | None]:
        times: Counter[Piece | None] = Counter()
        for places in self._places:
            times.update({piece: len(indexes) for piece, indexes in places.items()})
        return times

    def prints(self, piece: Piece) -> bool:
        statement = self.literals[piece.literal].statement
        is_statement = piece.part == WHOLE_STATEMENT and statement
        return (statement.first if statement and is_statement else piece) in self.texts

    def end_of_statement(self, turn: int, index: int) -> int | None:
        """If a print statement begins at this span, the index after its last."""
        spans, piece = self.turns[turn], self.turns[turn][index].piece
        statement = self.literals[piece.literal].statement if piece else None
        if not statement or statement.first != piece:
            return None
        for later in range(index, len(spans)):
            if spans[later].piece == statement.last:
                return later + 1
            if later > index and spans[later].piece == piece:
                break
        return None

    def spans_with(self, edits: Edits, turn: int) -> list[Span]:
        """A turn's spans with the edits made. Those of a removed statement stay, but empty."""
        spans, places = list(self.turns[turn]), self._places[turn]
        for piece, text in sorted(edits.items(), key=lambda edit: edit[0].part == WHOLE_STATEMENT):
            statement = self.literals[piece.literal].statement
            if piece.part != WHOLE_STATEMENT or not statement:
                edited = Span(piece, text)
                for index in places.get(piece, ()):
                    spans[index] = edited
                continue
            for index in places.get(statement.first, ()):
                end = self.end_of_statement(turn, index) or index
                spans[index:end] = [Span(piece, "")] * (end - index)
        return spans

    @cached_property
    def _places(self) -> list[dict[Piece | None, list[int]]]:
        """In each turn, the indexes of each piece's spans."""
        return [_places_in(turn) for turn in self.turns]

    def predicted(self, edits: Edits) -> Transcript:
        """What the program prints with these edits, if they change nothing but that text."""
        every = (self.spans_with(edits, turn) for turn in range(len(self.turns)))
        turns = ("".join([span.text for span in spans]) for spans in every)
        encoded = tuple(text.encode(errors="surrogateescape") for text in turns)
        return replace(self.printed.transcript, turns=encoded)


@lru_cache(maxsize=1 << 10)
def _places_in(spans: tuple[Span, ...]) -> dict[Piece | None, list[int]]:
    places: dict[Piece | None, list[int]] = {}
    for index, span in enumerate(spans):
        places.setdefault(span.piece, []).append(index)
    return places


def is_same_run(one: Transcript, other: Transcript) -> bool:
    """Whether two runs did the same, apart from blank lines, trailing spaces and colours."""
    if (one.stop, one.exit_status, one.files) != (other.stop, other.exit_status, other.files):
        return False
    if one.turns == other.turns:
        return True
    return list(map(output_lines, one.turns)) == list(map(output_lines, other.turns))


def worth_tagging(literals: Sequence[Literal], judged: Sequence[Judged]) -> list[int]:
    """The indexes of the literals in print statements, and of others seen in the output."""
    output = "".join("".join(each.transcript.text.split()) for each in judged).casefold()

    def may_be_printed(text: str) -> bool:
        """Whether the output has the text. A lone letter or symbol is more likely data."""
        is_separator = bool(text) and not text.strip(" ,;:")
        is_message = any(len(word) > 1 or not word.isascii() for word in words(text))
        without_escapes = max(re.split(r"\\.", "".join(text.split())), key=len)
        return (is_separator or is_message) and without_escapes.casefold() in output

    return [
        index
        for index, each in enumerate(literals)
        if each.is_only_printed or each.is_separator or any(map(may_be_printed, each.texts))
    ]


def tagged_sources(
    sources: Mapping[str, str], literals: Sequence[Literal], tagged: Collection[int]
) -> dict[str, str]:
    changes = []
    for index in sorted(tagged):
        literal = literals[index]
        tags = [(f"\x7f{index}.{part}\x7f", "\x7f\x7f") for part in range(len(literal.places))]
        changes += [(literal.path, each) for each in literal.tag(tags)]
    return with_replacements(sources, changes)


def trace_of(
    printed: Judged, of_copy: Transcript, literals: Sequence[Literal], tagged: Collection[int]
) -> Trace | None:
    """A case's trace from the tagged copy's run, or None if the tags changed what it does."""
    sizes = tuple(len(literal.places) for literal in literals)
    turns = [_spans_of(output, sizes) for output in of_copy.turns]
    ways = Counter(span.piece for span in set().union(*turns))
    # Text that comes out in different ways has been worked on, so it is computed.
    if unsteady := {piece for piece, count in ways.items() if piece and count > 1}:
        turns = [tuple(Span(None, s.text) if s.piece in unsteady else s for s in t) for t in turns]
    trace = Trace(printed, turns, literals, tagged)
    files = {name: _TAG.sub(b"", data) for name, data in of_copy.files.items()}
    untagged = replace(of_copy, turns=trace.predicted({}).turns, files=files)
    return trace if is_same_run(untagged, printed.transcript) else None


@lru_cache(maxsize=1 << 10)  # many turns are the same in many cases
def _spans_of(output: bytes, sizes: tuple[int, ...]) -> tuple[Span, ...]:
    """Split tagged output into spans. `sizes` has the number of pieces in each literal."""
    return tuple(_without_colours(list(_spans(output, sizes))))


def _spans(output: bytes, sizes: tuple[int, ...]) -> Iterator[Span]:
    text = TERMINAL_CODE.sub("", output.decode(errors="surrogateescape"))
    return (_span(part, sizes) for part in _TAGGED.split(text) if part)


@lru_cache(maxsize=1 << 12)
def _span(text: str, sizes: tuple[int, ...]) -> Span:
    if _TAGGED.fullmatch(text):
        _, tag, inner, *_ = text.split("\x7f")
        literal, part = map(int, tag.split("."))
        if literal < len(sizes) and part < sizes[literal]:
            return Span(Piece(literal, part), inner)
    return Span(None, text)


def _without_colours(spans: list[Span]) -> list[Span]:
    """The spans without colour codes. A piece that held part of one counts as computed."""
    codes = TERMINAL_CODE.finditer("".join(span.text for span in spans))
    if not (unseen := {place for code in codes for place in range(*code.span())}):
        return spans
    shown, start = [], 0
    for piece, text in spans:
        left = "".join(char for place, char in enumerate(text, start) if place not in unseen)
        is_inside = not text and {start - 1, start} <= unseen
        shown.append(Span(piece if left == text and not is_inside else None, left))
        start += len(text)
    return shown
