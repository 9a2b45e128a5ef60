"""One edit as a reader of the output sees it: the old text and the new, in the lines round them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from grader._course.case import Case
from grader._slips.source import Edits, Piece
from grader._slips.tracing import Span, Trace
from grader._slips.words import NUMBER

_WIDEST_CONTEXT = 200
_MOST_PLACES_IN_A_CASE = 20
_MOST_SIGHTINGS = 40


@dataclass(frozen=True)
class Shown:
    """A piece of text, with what comes before and after it on its line."""

    before: str
    text: str
    after: str

    @property
    def lines(self) -> str:
        return self.before + self.text + self.after


@dataclass(frozen=True, eq=False)
class Sighting:
    """One place where an edited piece is printed. All other edits are made on both sides."""

    case: Case
    old: Shown
    new: Shown
    unedited: Shown  # with no edit at all
    wording: str  # what literals print in the new lines
    computed: str  # and what else stands in them
    is_in_a_list: bool = False  # somewhere, it stands in a line of more than two numbers
    has_varied_sequel: bool = False  # the rest of its line is not always the same


def sightings(piece: Piece, edits: Edits, traces: Sequence[Trace]) -> list[Sighting]:
    """The distinct places where the cases print this piece."""
    found: dict[tuple[Shown, Shown], Sighting] = {}
    seen: set[tuple[Span, ...]] = set()
    for trace in (each for each in traces if each.prints(piece) and len(found) < _MOST_SIGHTINGS):
        for each in islice(_sightings_in(trace, piece, edits, seen), _MOST_PLACES_IN_A_CASE):
            found.setdefault((each.old, each.new), each)
    is_in_a_list = any(len(NUMBER.findall(new.lines)) > 2 for _, new in found)
    is_varied = len({new.after for _, new in found}) > 1
    return [
        replace(each, is_in_a_list=is_in_a_list, has_varied_sequel=is_varied)
        for each in found.values()
    ]


def _sightings_in(
    trace: Trace, piece: Piece, edits: Edits, seen: set[tuple[Span, ...]]
) -> Iterator[Sighting]:
    """The places where one case prints the piece, except in turns that were `seen` already."""
    others = {each: text for each, text in edits.items() if each != piece}
    for turn, unedited in enumerate(trace.turns):
        if unedited in seen or (piece.part >= 0 and all(s.piece != piece for s in unedited)):
            continue
        seen.add(unedited)
        old, new = trace.spans_with(others, turn), trace.spans_with(edits, turn)
        for start in (index for index, span in enumerate(new) if span.piece == piece):
            end = start + 1 if piece.part >= 0 else trace.end_of_statement(turn, start)
            if end is None:
                continue
            around = [*_to_line_start(new, start), *new[start:end], *_to_line_end(new, end)]
            yield Sighting(
                trace.case,
                _shown(old, start, end),
                _shown(new, start, end),
                _shown(unedited, start, end),
                wording=" ".join(span.text for span in around if span.piece),
                computed=" ".join(span.text for span in around if not span.piece),
            )


def _shown(spans: Sequence[Span], start: int, end: int) -> Shown:
    parts = _to_line_start(spans, start), spans[start:end], _to_line_end(spans, end)
    before, text, after = ("".join(span.text for span in part) for part in parts)
    return Shown(before, text, after)


def _to_line_start(spans: Sequence[Span], index: int) -> list[Span]:
    taken = []
    for piece, text in reversed(spans[max(0, index - _WIDEST_CONTEXT) : index]):
        taken.append(Span(piece, text.rpartition("\n")[2][-_WIDEST_CONTEXT:]))
        if "\n" in text:
            break
    return taken[::-1]


def _to_line_end(spans: Sequence[Span], index: int) -> list[Span]:
    taken = []
    for piece, text in spans[index : index + _WIDEST_CONTEXT]:
        taken.append(Span(piece, text.partition("\n")[0][:_WIDEST_CONTEXT]))
        if "\n" in text:
            break
    return taken
