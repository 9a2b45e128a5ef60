"""The shape that several samples of one text share, and other texts of that shape."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from random import Random

from grader._authoring.varying.counts import Counts, Place
from grader._authoring.varying.lines import Line, Text, is_number, with_line
from grader._authoring.varying.values import Numbers, Words

Lines = Sequence[str]
_FEWEST_TO_SHOW_ORDER = 4


def _parsed(lines: Lines) -> Text:
    return tuple(map(Line.of, lines))


def _is_rectangle(text: Text) -> bool:
    return len({len(line.values) for line in text[1:]}) <= 1


def _has_even_rows(text: Text) -> bool:
    return len({len(str(line)) for line in text[1:]}) <= 1


def _is_sorted(line: Line) -> bool:
    numbers = [Decimal(value) for value in line.values if is_number(value)]
    return numbers == sorted(numbers)


class Shape:
    def __init__(self, samples: Sequence[Lines]) -> None:
        texts = list(map(_parsed, samples))
        self._line_counts = range(min(map(len, texts)), max(map(len, texts)) + 1)
        self._has_end_mark = len(texts) > 1 and len({text[-1:] for text in texts}) == 1
        self._counts = Counts(texts)
        self._lines: dict[Hashable, list[Line]] = {}  # by role
        for text in texts:
            for row, line in enumerate(text):
                self._lines.setdefault(self._role(text, row), []).append(line)
        self._lists = {role: found for role in self._lines if (found := self._list_lengths(role))}
        self._values = self._values_by_slot(texts)
        self._sorted = {role for role, lines in self._lines.items() if self._shows_order(lines)}
        rules: list[Callable[[Text], bool]] = [_is_rectangle]
        rules += [_has_even_rows] if any(line.kinds == "w" for line in chain(*texts)) else []
        has_rows = any(len(text) > 2 for text in texts) and len(self._line_counts) > 1
        self._rules = [rule for rule in rules if has_rows and all(map(rule, texts))]

    def _role(self, text: Text, row: int) -> Hashable:
        """A key that is the same for lines that hold the same kind of thing."""
        if len(self._line_counts) == 1:
            return row
        if self._has_end_mark and row == len(text) - 1:
            return "last"
        return row if row == 0 or any(row == at for at, _ in self._counts.places) else "body"

    def _list_lengths(self, role: Hashable) -> range | None:
        """The range of lengths, if the lines with this role are lists of one kind of value."""
        lengths = {len(line.values) for line in self._lines[role]}
        kinds = {kind for line in self._lines[role] for kind in line.kinds}
        is_list = len(lengths) > 1 and len(kinds) == 1 and max(lengths) > 1
        return range(min(lengths), max(lengths) + 1) if is_list else None

    def _slot(self, text: Text, row: int, column: int) -> tuple[Hashable, ...]:
        role, line = self._role(text, row), text[row]
        if role in self._lists:
            return role, line.kinds[column]
        command = line.values[0] if column and line.kinds[0] == "w" and role == "body" else ""
        return role, line.kinds[column], line.kinds, column, command

    def _values_by_slot(self, texts: Sequence[Text]) -> dict[Hashable, Numbers | Words]:
        seen: dict[tuple[Hashable, ...], list[str]] = {}
        for text in texts:
            for row, column in _places(text):
                seen.setdefault(self._slot(text, row, column), []).append(text[row].values[column])
        return {
            slot: Numbers(values)
            if slot[1] == "n"
            else Words(values, is_prose=slot[0] in self._lists)
            for slot, values in seen.items()
        }

    def _shows_order(self, lines: Sequence[Line]) -> bool:
        steps = sum(max(0, len(set(filter(is_number, line.values))) - 1) for line in lines)
        return steps >= _FEWEST_TO_SHOW_ORDER and all(map(_is_sorted, lines))

    def _free_places(self, text: Text) -> list[Place]:
        fixed = {*self._counts.places, *self._counts.unexplained(text)}
        return [p for p in _places(text) if p not in fixed and self._slot(text, *p) in self._values]

    def fits(self, lines: Lines) -> bool:
        """Whether it has the samples' layout, whatever its values."""
        text = _parsed(lines)
        return (
            len(text) in self._line_counts
            and all(self._line_fits(text, row) for row in range(len(text)))
            and all(self._slot(text, *place) in self._values for place in _places(text))
            and all(rule(text) for rule in self._rules)
            and self._counts.put_right(text) == text
        )

    def _line_fits(self, text: Text, row: int) -> bool:
        role, line = self._role(text, row), text[row]
        if role in self._sorted and not _is_sorted(line):
            return False
        if role in self._lists:
            return len(line.values) in self._lists[role]
        return any(line.kinds == other.kinds for other in self._lines.get(role, ()))

    def is_within(self, lines: Lines) -> bool:
        """Whether each value is in the range that the samples show for its place."""
        text = _parsed(lines)
        places = self._free_places(text)
        return all(self._values[self._slot(text, r, c)].holds(text[r].values[c]) for r, c in places)

    def varied(self, lines: Lines, rng: Random, others: Sequence[str], *, beyond: bool) -> Lines:
        """Other lines of this shape. A value may be set equal to one of `others`, to make a tie."""
        text = _parsed(lines)
        for _ in range(rng.choice([0, 0, 1, 2, 4])):
            if resized := [*self._longer(text, rng), *self._shorter(text, rng)]:
                text = self._kept(rng.choice(resized), text, beyond)
        places = self._free_places(text)
        for row, column in rng.sample(places, min(len(places), rng.choice([1, 2, 3, 50]))):
            if values := self._values.get(self._slot(text, row, column)):
                near = [
                    *others,
                    *(text[r].values[c] for r, c in places[:200] if (r, c) != (row, column)),
                ]
                value = values.varied(text[row].values[column], near, rng, beyond=beyond)
                text = self._kept(
                    with_line(text, row, text[row].with_value(column, value)), text, beyond
                )
        return tuple(map(str, text))

    def _kept(self, new: Text, old: Text, beyond: bool) -> Text:
        if (counted := self._counts.put_right(new)) is None:
            return old
        lines = list(map(str, counted))
        return counted if self.fits(lines) and (beyond or self.is_within(lines)) else old

    def _resizable(self, text: Text) -> tuple[list[int], list[Place]]:
        """The lines, and the values, of which there may be more or fewer."""
        if any(self._counts.unexplained(text)):
            return [], []
        first = 0 if not self._counts.places and len(self._line_counts) > 1 else None
        rows = [row for row in range(len(text)) if self._role(text, row) in ("body", first)]
        return rows, [
            (r, c) for r, c in self._free_places(text) if self._role(text, r) in self._lists
        ]

    def _longer(self, text: Text, rng: Random) -> Iterator[Text]:
        rows, places = self._resizable(text)
        for row in rng.sample(rows, min(1, len(rows))):
            yield with_line(text, row, text[row], text[row])
            yield with_line(text, row, text[row], rng.choice(self._lines.get("body", [text[row]])))
        for row, column in rng.sample(places, min(2, len(places))):
            yield with_line(text, row, text[row].with_twice(column))

    def _shorter(self, text: Text, rng: Random | None = None) -> Iterator[Text]:
        rows, places = self._resizable(text)
        if rng:
            rows, places = (
                rng.sample(rows, min(1, len(rows))),
                rng.sample(places, min(1, len(places))),
            )
        yield from (with_line(text, row) for row in rows)
        yield from (with_line(text, row, text[row].without(column)) for row, column in places)

    def smaller(self, lines: Lines) -> Iterator[Lines]:
        text = _parsed(lines)
        simpler = (
            with_line(text, row, text[row].with_value(column, value))
            for row, column in self._free_places(text)
            for value in self._values[self._slot(text, row, column)].simpler(
                text[row].values[column]
            )
        )
        # A tie may be what matters, so equal values also shrink together.
        together = (
            tuple(
                Line(tuple(new if v == old else v for v in line.values), line.gaps) for line in text
            )
            for old, slot in {
                text[r].values[c]: self._slot(text, r, c) for r, c in self._free_places(text)
            }.items()
            for new in self._values[slot].simpler(old)
        )
        beyond = not self.is_within(lines)
        for each in chain(self._shorter(text), together, simpler):
            if (kept := self._kept(each, text, beyond)) != text:
                yield tuple(map(str, kept))


def _places(text: Text) -> Iterator[Place]:
    return ((row, column) for row, line in enumerate(text) for column in range(len(line.values)))
