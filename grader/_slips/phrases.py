"""What each part of the expected text is for: an answer, a prompt, or a label.

A *phrase* ends with its line or its sentence, or with a prompt's or a label's last character. An
*answer* says which way the program decided: other cases have another phrase in its place, or none,
or it is all that a case checks. That is told by comparing the cases, and never by its words.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from grader._comparing.messages import DATA_WORD, NUMBER, Messages
from grader._comparing.prompts import PROMPT_ENDINGS
from grader._course.case import Case, dialogue_of
from grader._course.dialogue import Item, Like, Line, leaves
from grader._slips.drawings import Drawings
from grader._slips.words import tokens, words

# A `>` after a word is a prompt's, and one after a value or a lone letter is a comparison.
_PHRASE_END = re.compile(
    r"\n|(?<=[.!?])(?=\s)|(?<=[?。！？：])(?![?!])|(?<=[^\d\s]:)|(?<=\d:)(?!\d)|(?<= :)"  # noqa: RUF001
    r"|(?:(?<=[^\W\d][^\W\d]>)|(?<=[^\W\d][^\W\d] >)|(?<=[^\w\s]>)|(?<=[^\w\s] >))(?![=>])"
)
_DATA = f"[{NUMBER}{DATA_WORD}]"
ALIKE = 0.5  # the `similarity` from which one phrase may be an attempt at another


def split_phrases(text: str) -> list[str]:
    parts = _PHRASE_END.split(re.sub(r"[^\S\n]+", " ", text))
    return [phrase for part in parts if (phrase := part.strip())]


def asks_for_input(case: Case) -> bool:
    reads = bool(case.scenario.stdin) or case.expected.ends == "waiting"
    return reads and not case.scenario.code  # which holds no dialogue


def _lines(items: Sequence[Item]) -> list[str]:
    every = leaves(items)
    return [i.text if isinstance(i, Line) else i.label for i in every if isinstance(i, Line | Like)]


def _has_data(shape: str) -> bool:
    return bool(re.search(_DATA, shape))


class Phrases:
    """The phrases that the cases expect. Each is known by its shape, with stand-ins for data."""

    def __init__(self, messages: Messages) -> None:
        self.messages, self._cases = messages, messages.cases
        self._is_typed = not messages.settings.is_piped
        self._items = {c.id: dialogue_of(c, messages.settings).turns for c in self._cases}
        self._lines = {name: _lines(sum(turns, ())) for name, turns in self._items.items()}
        self._sequences = {c.id: self._shapes(c, self._lines[c.id]) for c in self._cases}
        self._solid = {name: "".join("".join(own).split()) for name, own in self._lines.items()}
        self.tokens = {
            name: Counter(token.casefold() for line in lines for token in tokens(line))
            for name, lines in self._lines.items()
        }

    def shape(self, case: Case, phrase: str) -> str:
        return self.messages.shaped(case, phrase).shape

    def _shapes(self, case: Case, lines: Sequence[str]) -> list[str]:
        return [self.shape(case, phrase) for line in lines for phrase in _phrases_of_line(line)]

    def expects(self, case: Case, text: str) -> bool:
        """Whether the case expects exactly this text, apart from white space."""
        return "".join(text.split()) in self._solid[case.id]

    def is_answer(self, shape: str) -> bool:
        return bool(words(shape)) and shape not in self._not_answers

    @cached_property
    def all(self) -> set[str]:
        return set().union(*self._sequences.values())

    @cached_property
    def wordings(self) -> set[tuple[str, ...]]:
        """The words of each phrase that has any."""
        return {tuple(words(shape)) for shape in self.all} - {()}

    @cached_property
    def words(self) -> set[str]:
        return set().union(*self.tokens.values())

    @cached_property
    def _cases_differ(self) -> bool:
        return len({tuple(lines) for lines in self._lines.values()}) > 1

    @cached_property
    def _not_answers(self) -> set[str]:
        found = self._opening | self.prompts
        if not self._cases_differ:
            return found  # with nothing to compare, anything might have had another in its place
        found |= self._steady | self._labels
        for shapes in self._sequences.values():
            if all(shape in found and not _has_data(shape) for shape in shapes):
                checked = (s for s in shapes if not s.endswith(PROMPT_ENDINGS))
                found = found - set(checked).difference(self._opening)
        return found

    @cached_property
    def _opening(self) -> set[str]:
        """What every dialogue has before its first read, such as a heading or a menu."""
        asking = [case for case in self._cases if self._is_typed and asks_for_input(case)]
        firsts = [set(self._shapes(case, _lines(self._items[case.id][0]))) for case in asking]
        return set.intersection(*firsts) if firsts else set()

    @cached_property
    def _steady(self) -> set[str]:
        """The phrases that every case has equally often, and in the same order."""
        counts = [Counter(shapes) for shapes in self._sequences.values()]
        same = {shape for shape, n in counts[0].items() if all(c[shape] == n for c in counts)}
        same = set(filter(words, same))
        orders = {tuple(s for s in shapes if s in same) for shapes in self._sequences.values()}
        return same.difference(*(set(at) for at in zip(*orders, strict=True) if len(set(at)) > 1))

    @cached_property
    def _labels(self) -> set[str]:
        """The phrases that only name a value, where no other phrase names one in their place.

        One that some cases lack must end as a label does, in `:` or `=`.
        """
        following: dict[str, set[str]] = {}
        leads_to_data: dict[str, bool] = {}
        for shapes in self._sequences.values():
            for before, shape in pairwise(["", *filter(words, shapes)]):
                following.setdefault(before, set()).add(shape)
            for shape, after in pairwise([*shapes, ""]):
                is_named = shape.endswith(":") and _has_data(after) and not words(after)
                leads_to_data[shape] = leads_to_data.get(shape, True) and is_named
        naming = {s for s in self.all if words(s) and (leads_to_data[s] or _has_data(s))}
        labels = {
            s
            for s in naming
            if s in self._everywhere or leads_to_data[s] or re.search(f"= ?{_DATA}", s)
        }
        rivals = ((shapes & naming) - self._steady for shapes in following.values())
        return labels.difference(*(shapes for shapes in rivals if len(shapes) > 1))

    @cached_property
    def prompts(self) -> set[str]:
        """The phrases that ask for input.

        One that only some input leads to, such as "Too low, guess again:", is an answer instead.
        """
        if not self._is_typed:
            return {shape for shapes in self._sequences.values() for shape in self._piped(shapes)}
        asked = [list(self._asked_in(case)) for case in self._cases if asks_for_input(case)]
        following: dict[str, set[str]] = {}
        for own in asked:
            for (before, _), (shape, _) in pairwise([*own, ("", False)]):
                following.setdefault(before, set()).add(shape)
        doubtful = {
            shape
            for own in asked
            for (before, _), (shape, is_explained) in pairwise(own)
            if not is_explained and len(following[before]) > 1
        }
        each = [{shape for shape, _ in own} for own in asked] or [set()]
        # What follows a check of the input, and every dialogue has, asks for the next thing.
        return set.union(*each) - (doubtful - set.intersection(*each)) - {""}

    def _asked_in(self, case: Case) -> Iterator[tuple[str, bool]]:
        """The prompt of each read, and whether a menu choice or a message before it explains it."""
        turns, offered = self._items[case.id], set[str]()
        reading = turns[:-1] if case.expected.ends == "exit" else turns
        for items, typed in zip(reading, ["", *case.scenario.stdin], strict=False):
            *earlier, last = ["", *self._shapes(case, _lines(items))]
            is_prompt = isinstance(items[-1] if items else None, Line) and last.endswith(
                PROMPT_ENDINGS
            )
            is_explained = typed.strip().casefold() in offered or any(map(words, earlier))
            yield last if is_prompt else "", is_explained
            offered.update(token.casefold() for line in _lines(items) for token in tokens(line))

    def _piped(self, shapes: Sequence[str]) -> Iterator[str]:
        """The phrases that look like prompts in piped output, which shows no reads.

        A colon with only data after it is taken for a label's, and a question about data for a
        result's.
        """
        for shape, after in pairwise([*shapes, ""]):
            asks = shape.endswith(">") or (shape.endswith("?") and not _has_data(shape))
            asks = asks or (shape.endswith(":") and bool(words(after)))
            if asks and words(shape) and shape in self._everywhere:
                yield shape

    @cached_property
    def _everywhere(self) -> set[str]:
        return set.intersection(*map(set, self._sequences.values()))

    @cached_property
    def constant_numbers(self) -> set[str]:
        """The numbers in phrases that every case has to the letter, as in "Enter 3 numbers:"."""
        each = ({p for line in own for p in _phrases_of_line(line)} for own in self._lines.values())
        constant = [phrase for phrase in set.intersection(*each) if words(phrase)]
        # "Number 1:" is a counter's if other cases go on to "Number 2:".
        counted = {
            self.shape(c, p)
            for c in self._cases
            for line in self._lines[c.id]
            for p in _phrases_of_line(line)
            if p not in constant
        }
        constant = [
            phrase for phrase in constant if self.shape(self._cases[0], phrase) not in counted
        ]
        if not self._cases_differ:  # then any number might be the result
            constant = [phrase for phrase in constant if phrase.endswith(PROMPT_ENDINGS)]
        return {token for phrase in constant for token in tokens(phrase) if token[0].isdigit()}

    @cached_property
    def drawings(self) -> Drawings:
        return Drawings(list(self._lines.values()))


@lru_cache(maxsize=1 << 12)
def _phrases_of_line(line: str) -> list[str]:
    return split_phrases(line)


@lru_cache(maxsize=2)
def phrases_of(messages: Messages) -> Phrases:
    """The phrases of these messages. A worker needs two sets: the public cases', and all."""
    return Phrases(messages)
