"""Carrying what staff loosened by hand over into the reference's new answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations, product
from typing import NamedTuple

from grader._comparing.matching import Turn, mismatch
from grader._course import dialogue
from grader._course.dialogue import AnyOrder, Choice, FreeText, Item, Join, Like, Line
from grader._course.settings import Compare

_MOST_WAYS = 300
_MOST_ITEMS = 160
_FREE_TEXT = "\0any text"
# What an alignment pays. It would rather reword a line than let free text swallow it.
_REWORDED, _ADDED_OR_REMOVED, _MARK_LOST = 1, 2, 3


@dataclass(frozen=True)
class Merged:
    lines: tuple[str, ...]
    lost_marks: bool = False  # some of the old ones no longer fit, and are gone


def merged_dialogue(old: Sequence[str], fresh: Sequence[str], compare: Compare) -> Merged:
    """The fresh dialogue, with every old part that still allows what the reference prints."""
    unused, lines, lost = dict(enumerate(_turns(old))), [], False
    for index, (opening, body) in enumerate(_turns(fresh)):
        if index in unused and unused[index][0] == opening:
            turn = _merged_turn(unused.pop(index)[1], body, compare)
            body, lost = turn.lines, lost or turn.lost_marks
        lines += [*opening, *body]
    # Where the input has changed, nothing says that a turn's marks still mean what they did.
    marks = {line for _, body in unused.values() for line in body if line.startswith("[")}
    return Merged(tuple(lines), lost or not marks <= set(fresh))


def _turns(lines: Sequence[str]) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each turn's line of input, if it has one, and its other lines."""
    starts = [index for index, line in enumerate(lines) if dialogue.starts_turn(line)]
    stops = [*starts, len(lines)]
    later = zip(starts, stops[1:], strict=True)
    return [
        ((), tuple(lines[: stops[0]])),
        *(((lines[a],), tuple(lines[a + 1 : b])) for a, b in later),
    ]


def _merged_turn(
    old_lines: tuple[str, ...], fresh_lines: tuple[str, ...], compare: Compare
) -> Merged:
    try:
        (old,), (fresh,) = dialogue.parse(old_lines).turns, dialogue.parse(fresh_lines).turns
    except dialogue.DialogueError:
        return Merged(fresh_lines, lost_marks=True)
    alignment = _Alignment(old, fresh, compare)
    if alignment.allows(old, fresh):
        return Merged(old_lines)
    if all(isinstance(item, Line) for item in old):
        return Merged(fresh_lines)
    if len(old) + len(fresh) > _MOST_ITEMS:
        return Merged(fresh_lines, lost_marks=True)
    _, lost_marks, items = alignment.cheapest(0, 0)
    return Merged(tuple(dialogue.written(items)), lost_marks)


class _Step(NamedTuple):
    """One way of accounting for the next items of each side."""

    cost: int
    loses_mark: bool
    items: tuple[Item, ...]  # what the merged turn gets
    old_used: int
    fresh_used: int


class _Alignment:
    """Finds the cheapest way to read a turn's fresh items as its old ones, changed."""

    def __init__(self, old: tuple[Item, ...], fresh: tuple[Item, ...], compare: Compare) -> None:
        self._old, self._fresh, self._compare = old, fresh, compare
        # Free text that the reference itself puts there is no sign that staff freed a line.
        self._own_free_text = any(isinstance(item, FreeText) for item in fresh)
        self.cheapest = cache(self._cheapest)

    def _cheapest(self, i: int, j: int) -> tuple[int, bool, tuple[Item, ...]]:
        """For old[i:] and fresh[j:]: the cost, whether a mark is lost, and the merged items."""
        if i == len(self._old):
            return _ADDED_OR_REMOVED * len(self._fresh[j:]), False, self._fresh[j:]
        options = []
        for step in self._steps(self._old[i], self._fresh[j:]):
            cost, loses_mark, items = self.cheapest(i + step.old_used, j + step.fresh_used)
            options.append((step.cost + cost, step.loses_mark or loses_mark, step.items + items))
        return min(options, key=lambda option: option[:2])

    def _steps(self, old: Item, fresh: tuple[Item, ...]) -> Iterator[_Step]:
        is_mark = not isinstance(old, Line)
        loss = _MARK_LOST if is_mark else 0
        for count in range(len(fresh) + 1 if is_mark else len(fresh[:1]) + 1):
            if self.allows([old], fresh[:count]):
                yield _Step(0, False, (old,), 1, count)
        if fresh and (is_mark or isinstance(fresh[0], Line)):
            yield _Step(_REWORDED + loss, is_mark, fresh[:1], 1, 1)
        if fresh:
            yield _Step(_ADDED_OR_REMOVED, False, fresh[:1], 0, 1)
        yield _Step(_ADDED_OR_REMOVED + loss, is_mark, (), 1, 0)

    def allows(self, old: Sequence[Item], fresh: Sequence[Item]) -> bool:
        """Whether all that the fresh items allow, the old ones allow too."""
        if tuple(old) == tuple(fresh):
            return True
        if Join() in fresh and not any(isinstance(item, Join | FreeText) for item in old):
            return False
        items = [self._taking_stand_ins(item) for item in old]
        texts = ("\n".join(lines) for lines in islice(_ways(fresh), _MOST_WAYS))
        turns = (Turn(text, then_reads=True, compare=self._compare) for text in texts)
        return not any(mismatch(items, turn) for turn in turns)

    def _taking_stand_ins(self, item: Item) -> Item:
        if isinstance(item, Like):
            return Choice(((item,), (Line(_stand_in(item.pattern)),)))
        if isinstance(item, FreeText) and self._own_free_text:
            return Choice(((Line(_FREE_TEXT),), ()))
        if isinstance(item, Choice | AnyOrder):
            return type(item)(tuple(tuple(map(self._taking_stand_ins, b)) for b in item.branches))
        return item


def _ways(items: Sequence[Item]) -> Iterator[list[str]]:
    """Outputs that the items allow. A pattern and free text are each printed as a stand-in."""
    each = [list(islice(_ways_of_one(item), _MOST_WAYS)) for item in items]
    return ([line for lines in way for line in lines] for way in product(*each))


def _ways_of_one(item: Item) -> Iterator[list[str]]:
    if isinstance(item, Choice):
        yield from (way for branch in item.branches for way in _ways(branch))
    elif isinstance(item, AnyOrder):
        yield from (way for order in permutations(item.branches) for way in _ways(sum(order, ())))
    elif isinstance(item, Line):
        yield [item.text]
    elif isinstance(item, Like):
        yield [_stand_in(item.pattern)]
    else:
        yield from ([], [_FREE_TEXT]) if isinstance(item, FreeText) else ([],)


def _stand_in(pattern: re.Pattern[str]) -> str:
    return f"\0{pattern.pattern.encode().hex()}"
