"""All that one turn of a case allows, as a graph that is walked a character at a time.

It is a little kinder than the comparison, which still judges whatever is found with it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate, count

from grader._comparing.prompts import ends_in_one_free_line
from grader._comparing.tolerance import close_numbers
from grader._course.dialogue import AnyOrder, Choice, FreeText, Item, Join, Like, Line
from grader._course.settings import Compare
from grader._slips.words import tokens


@dataclass(frozen=True, eq=False)
class Node:
    text: str  # a line with its newline; empty for free text, and for the end
    following: tuple["Node", ...] = ()
    is_free: bool = False
    may_join: bool = False  # a space will do for its newline
    number: int = field(default_factory=count().__next__)  # to sort by


Place = tuple[Node, int]
Places = frozenset[Place]
_END = Node("")
_PROMPT = Node("", (_END,), is_free=True)  # one line; its place is 1 once that has begun
_IN_BLANK_LINE = -1


class ExpectedText:
    def __init__(self, items: Sequence[Item], compare: Compare, printed: Sequence[str]) -> None:
        """A `[like]` pattern allows its label, and those of the `printed` lines that match it."""
        self._compare, self._printed = compare, printed
        last: tuple[Node, ...] = (_END,)
        if ends_in_one_free_line(items, compare):
            items, last = items[:-1], (_PROMPT, _END)
        self.start = _entering(self._nodes(items, last))

    @staticmethod
    def exactly(text: str, compare: Compare) -> "ExpectedText":
        expected = ExpectedText((), compare, ())
        expected.start = _entering((Node(text, (_END,)),) if text else (_END,))
        return expected

    def _nodes(self, items: Sequence[Item], then: tuple[Node, ...]) -> tuple[Node, ...]:
        """Where these items can begin, if `then` follows them."""
        may_join = False
        for item in reversed(items):
            if isinstance(item, Line | Like):
                then = tuple(Node(f"{t}\n", then, may_join=may_join) for t in self._lines(item))
            elif isinstance(item, FreeText):
                then = (Node("", then, is_free=True), *then)
            elif isinstance(item, Choice):
                then = tuple({n: None for each in item.branches for n in self._nodes(each, then)})
            elif isinstance(item, AnyOrder):
                then = self._in_any_order(item, then)
            may_join = isinstance(item, Join)
        return then

    def _lines(self, item: Line | Like) -> Iterable[str]:
        if isinstance(item, Like):
            return dict.fromkeys([*filter(item.pattern.fullmatch, self._printed), item.label])
        return [" ".join(item.text.split()) if self._compare.by == "tokens" else item.text]

    def _in_any_order(self, item: AnyOrder, then: tuple[Node, ...]) -> tuple[Node, ...]:
        @cache
        def starts(left: frozenset[int]) -> tuple[Node, ...]:
            firsts = (self._nodes(item.branches[i], starts(left - {i})) for i in sorted(left))
            return tuple({node: None for nodes in firsts for node in nodes}) if left else then

        return starts(frozenset(range(len(item.branches))))

    def after(self, places: Places, text: str) -> Places:
        """The places that reading this text can lead to. There are none if it is not allowed."""
        done = 0
        while places and done < len(text):
            if len(places) == 1 and (leap := self._leap(next(iter(places)), text, done)):
                places, done = leap
            else:
                places = frozenset(new for place in places for new in self._step(place, text[done]))
                done += 1
        return places

    def asks_for(self, places: Places, text: str) -> bool:
        """Whether text that is allowed here is really expected, and not just taken by free text."""

        def runs_on(node: Node, at: int) -> bool:
            return node.text[at:] == "\n" and any(each.is_free for each in node.following)

        fixed = frozenset(
            (node, at) for node, at in places if not (node.is_free or runs_on(node, at))
        )
        return fixed == places or bool(self.after(fixed, text))

    def _leap(self, place: Place, text: str, done: int) -> tuple[Places, int] | None:
        """Skip the rest of a line that is as expected, or a number that is close enough."""
        node, at = place
        rest = node.text[max(at, 0) : at + len(text) - done].removesuffix("\n")
        if at >= 0 and self._compare.has_tolerance:
            ends = close_numbers(node.text, at, text, done, self._compare)
            return (_moved_to(node, ends[0]), ends[1]) if ends else None
        if at >= 0 and rest.strip() and text.startswith(rest, done):
            return _moved_to(node, at + len(rest)), done + len(rest)
        return None

    def _step(self, place: Place, char: str) -> Iterable[Place]:
        node, at = place
        if node is _PROMPT and (at or not char.isspace()):
            return {(_END, 0)} if char == "\n" else {(node, 1), (_END, 0)}
        if node.is_free:
            return {place, *_entering(node.following)}
        wanted = node.text[at : at + 1] if at >= 0 else ""
        is_same = char == wanted or (
            self._compare.letter_case == "ignored" and char.lower() == wanted.lower()
        )
        found = set(_moved_to(node, at + 1)) if is_same else set()
        if wanted == "\n" and (frees := [each for each in node.following if each.is_free]):
            found |= _entering(frees)  # free text may run on from a line
        if char.isspace() and self._compare.by != "bytes":
            found.update(self._over_white_space(node, at, char, wanted))
        return found

    def _over_white_space(self, node: Node, at: int, char: str, wanted: str) -> Iterator[Place]:
        is_by_tokens = self._compare.by == "tokens"
        if wanted.isspace() and (
            is_by_tokens or (char == " " and wanted == "\n" and node.may_join)
        ):
            yield from _moved_to(node, at + 1)
        if (
            node is _END
            or (wanted == "\n" and char != "\n")
            or (is_by_tokens and (at == 0 or node.text[at - 1] == " "))
        ):
            yield node, at
        elif at <= 0:
            yield node, 0 if char == "\n" else _IN_BLANK_LINE

    def is_over(self, places: Places) -> bool:
        """Whether the turn may end here. The last line needs no newline."""
        if self._compare.by != "bytes":
            places |= self.after(places, "\n")
        return (_END, 0) in places


def _entering(nodes: Iterable[Node]) -> Places:
    entered = {(node, 0) for node in nodes}
    return frozenset(entered).union(*(_entering(n.following) for n, _ in entered if n.is_free))


def _moved_to(node: Node, at: int) -> Places:
    return frozenset([(node, at)]) if at < len(node.text) else _entering(node.following)


@lru_cache(maxsize=1 << 12)
def _tokens_by_place(text: str) -> dict[int, str]:
    found = tokens(text)
    return dict(zip(accumulate(map(len, found), initial=0), found, strict=False))


def next_token(place: Place) -> tuple[str, Places] | None:
    """The token that is expected here, and where it leads. None inside a word or a number."""
    node, at = place
    token = _tokens_by_place(node.text).get(at)
    return (token, _moved_to(node, at + len(token))) if token else None
