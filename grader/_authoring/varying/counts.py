"""Numbers that say how much input follows, which must stay true when the input changes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from grader._authoring.varying.lines import Text, with_line

Place = tuple[int, int]  # a line, and a value in it
_Measure = Callable[[Text, int, int], int]
_MEASURES: tuple[_Measure, ...] = (
    lambda text, row, _: len(text) - row - 1,
    lambda text, row, _: sum(len(line.values) for line in text[row + 1 : row + 2]),
    lambda text, row, column: len(text[row].values) - column - 1,
    lambda text, row, column: sum(len(line.values) for line in text[row:]) - column - 1,
    lambda text, row, _: sum(len(str(line)) for line in text[row + 1 : row + 2]),
)


def _whole_number(text: Text, row: int, column: int) -> int | None:
    values = text[row].values if row < len(text) else ()
    value = values[column] if column < len(values) else ""
    return int(value) if value.isdecimal() and len(value) < 10 else None


@dataclass(frozen=True)
class _Count:
    place: Place
    measure: _Measure
    offset: int


class Counts:
    """The numbers near the start of the input that are counts in every sample."""

    def __init__(self, samples: Sequence[Text]) -> None:
        self._counts = []
        for row, column, measure in product(range(3), range(3), _MEASURES):
            numbers = [_whole_number(text, row, column) for text in samples]
            if None in numbers or not any(numbers):
                continue
            pairs = zip(numbers, samples, strict=True)
            offsets = {(number or 0) - measure(text, row, column) for number, text in pairs}
            if offsets == {0} or (offsets in ({1}, {-1}) and len(set(numbers)) > 1):
                self._counts.append(_Count((row, column), measure, offsets.pop()))
        self.places = {count.place for count in self._counts}

    def unexplained(self, text: Text) -> Iterator[Place]:
        """Further numbers that look like counts: alone on a line, and the length of the next."""
        for row, line in enumerate(text):
            is_length = (_whole_number(text, row, 0) or 0) == _MEASURES[1](text, row, 0) > 1
            if is_length and len(line.values) == 1 and (row, 0) not in self.places:
                yield row, 0

    def put_right(self, text: Text) -> Text | None:
        """The text with its counts made true, or None if two readings of one now disagree."""
        for place in sorted(self.places):
            if _whole_number(text, *place) is None:
                return None
            wanted = {c.measure(text, *place) + c.offset for c in self._counts if c.place == place}
            if len(wanted) > 1:
                return None
            text = with_line(text, place[0], text[place[0]].with_value(place[1], str(wanted.pop())))
        return text
