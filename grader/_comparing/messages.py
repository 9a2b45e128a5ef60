"""An assignment's messages: its expected lines, with the data in them told from the wording.

A line's *shape* has a stand-in where each piece of data was, so `Ada is 19.` and `Bob is 7.` have
one shape. Data are numbers, words that come from the case's input, and, where an assignment
computes its text, words that only one case expects. No pattern is written by staff.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from grader._comparing.prompts import AnswerPatterns, answers_of
from grader._course import dialogue
from grader._course.case import Case, arguments_for, dialogue_of
from grader._course.dialogue import AnyOrder, Choice, Item, Join, Line
from grader._course.settings import Settings
from grader._course.suite import Suite

NUMBER, DATA_WORD = "\ue000", "\ue001"
_NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?(?!\w)"
_WORD = r"\w+(?:['\u2019]\w+)*"
_DIGIT = re.compile(r"\d")
_MOST_REMEMBERED = 50_000
_MOST_INPUT = 1 << 16
_FEWEST_SYMBOLS_IN_TEXT = 7


@dataclass(frozen=True)
class Shaped:
    shape: str
    data: tuple[str, ...]


def words_of(text: str) -> list[str]:
    """The text's words, in lower case."""
    return re.findall(_WORD, text.casefold())


def readable(shape: str) -> str:
    return shape.replace(NUMBER, "N").replace(DATA_WORD, "…")


def has_wording(shape: str) -> bool:
    """Whether a shape is mostly words, rather than numbers or the cells of a picture."""
    symbols = len(re.sub(rf"[\s{NUMBER}{DATA_WORD}]", "", shape))
    words = [word for word in words_of(shape) if len(set(word)) > 1]
    return bool(words) and 2 * sum(map(len, words)) >= symbols


class Messages:
    def __init__(self, cases: Sequence[Case], settings: Settings) -> None:
        self.cases, self.settings = cases, settings
        self._masks: dict[str, tuple[re.Pattern[str], set[str]]] = {}
        self._shaped: dict[tuple[str, str], Shaped] = {}

    def shaped(self, case: Case, line: str) -> Shaped:
        """The shape and data of a line that this case expects, or that was printed in it."""
        if (case.id, line) not in self._shaped:
            if len(self._shaped) > _MOST_REMEMBERED:
                self._shaped.clear()
            self._shaped[case.id, line] = self._shape(case, line)
        return self._shaped[case.id, line]

    def _shape(self, case: Case, line: str) -> Shaped:
        pieces, data_words = self._mask(case)
        data: list[str] = []

        def stand_in(found: re.Match[str]) -> str:
            before, number, after, *_ = *re.split(r"(\d+)", found[0], maxsplit=1), "", ""
            glued = [word.casefold() for word in (before, after) if word]
            if number and glued and all(word[1:] and word in self._wording for word in glued):
                data.append(number)  # a number that lacks a space, as in `3rows`
                return before + NUMBER + after
            if not (number or found["name"] or found[0].casefold() in data_words):
                return found[0]
            data.append(found[0])
            return NUMBER if found["number"] else DATA_WORD

        text = line.replace(NUMBER, "?").replace(DATA_WORD, "?")
        return Shaped(pieces.sub(stand_in, text), tuple(data))

    @cached_property
    def shapes(self) -> set[str]:
        """The shape of every line that some case allows."""
        return set().union(*map(self.shapes_in, self.cases))

    def shapes_in(self, case: Case) -> set[str]:
        return {self.shaped(case, line).shape for line in self._lines(case)}

    @cached_property
    def pictures(self) -> set[str]:
        """The shapes of rows of drawings: neighbouring lines of one length, with few symbols."""
        found = set()
        for case in self.cases:
            for first, second in self._neighbours(case):
                has_few_symbols = len(set(first + second)) < _FEWEST_SYMBOLS_IN_TEXT
                if len(first) == len(second) and has_few_symbols and set(first) & set(second):
                    found |= {self.shaped(case, line).shape for line in (first, second)}
        return found

    @cached_property
    def answers(self) -> AnswerPatterns:
        return answers_of(self.cases, self.settings)

    def _items(self, case: Case) -> list[Item]:
        return [item for turn in dialogue_of(case, self.settings).turns for item in turn]

    def _lines(self, case: Case) -> set[str]:
        items = self._items(case)
        lines = {item.text for item in dialogue.leaves(items) if isinstance(item, Line)}
        for before, join, after in zip(items, items[1:], items[2:], strict=False):
            if isinstance(join, Join) and isinstance(before, Line):
                lines |= {f"{before.text} {line}" for line in _first_lines(after)}
        return lines

    def _neighbours(self, case: Case) -> set[tuple[str, str]]:
        turns = dialogue_of(case, self.settings).turns
        texts = ([i.text for i in dialogue.leaves(turn) if isinstance(i, Line)] for turn in turns)
        return {pair for lines in texts for pair in pairwise(lines)}

    def given(self, case: Case) -> list[str]:
        """A case's input: its arguments, the names of its files, its typed lines and its code."""
        scenario = case.scenario
        lines = (*scenario.stdin[:1000], *scenario.code.splitlines())
        files = (*scenario.files, *scenario.binary_files)
        return [*arguments_for(self.settings, scenario), *files, *lines]

    @cached_property
    def _words(self) -> dict[str, tuple[set[str], set[str]]]:
        return {case.id: self._words_in(case) for case in self.cases}

    def _words_in(self, case: Case) -> tuple[set[str], set[str]]:
        """The words in a case's input, and the words that it expects."""
        texts = (*self.given(case), *case.scenario.files.values())
        given = set(words_of(" ".join(text[:_MOST_INPUT] for text in texts)))
        return given, set(words_of(" ".join(self._lines(case))))

    @cached_property
    def _digitless_words(self) -> dict[str, tuple[set[str], set[str]]]:
        return {case.id: self._digitless_words_in(case) for case in self.cases}

    def _digitless_words_in(self, case: Case) -> tuple[set[str], set[str]]:
        """`_words_in` without the words that hold a digit.

        Those are always data, and there may be millions of them.
        """
        given, wanted = ({w for w in own if not _DIGIT.search(w)} for own in self._words_in(case))
        return given, wanted

    @cached_property
    def _wording(self) -> set[str]:
        """The words that a program must have in its source, as no input gives them."""
        own = [wanted - given for given, wanted in self._digitless_words.values()]
        cases_with = Counter(word for words in own for word in words)
        with_unique_word = sum(any(cases_with[word] == 1 for word in words) for words in own)
        computes_text = len(own) > 1 and 2 * with_unique_word >= len(own)
        return {word for word, count in cases_with.items() if count > 1 or not computes_text}

    def is_from_input(self, case: Case, word: str) -> bool:
        """Whether the case gives this word, and no case expects it without giving it."""
        return word in self._words[case.id][0] and word not in self._expected_ungiven

    @cached_property
    def _expected_ungiven(self) -> set[str]:
        return set().union(*(wanted - given for given, wanted in self._words.values()))

    def _mask(self, case: Case) -> tuple[re.Pattern[str], set[str]]:
        """The pattern that splits this case's lines into pieces, and the words that are its
        data."""
        if case.id not in self._masks:
            given, wanted = self._digitless_words.get(case.id) or self._digitless_words_in(case)
            names = {
                name for name in self.given(case) if re.fullmatch(r"[\w-]+([./][\w-]+)+", name)
            }
            names = {name for name in names if not re.fullmatch(_NUMBER, name)}
            name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)[:50])) or "(?!)"
            given = given - set(words_of(" ".join(names)))  # a file's name is one piece
            pieces = re.compile(f"(?P<name>{name})|(?P<number>{_NUMBER})|{_WORD}")
            self._masks[case.id] = pieces, (given | wanted) - self._wording
        return self._masks[case.id]


_by_fingerprint: dict[str, tuple[Messages, Messages]] = {}


def messages_of(suite: Suite, *, hidden: bool = True) -> Messages:
    """The messages of all the suite's cases, or of its public ones.

    The last two suites are remembered, as a worker grades a whole class on one suite, both with its
    dropped cases and without.
    """
    if suite.fingerprint not in _by_fingerprint:
        for older in list(_by_fingerprint)[:-1]:
            del _by_fingerprint[older]
        every, public = Messages(suite.cases, suite.settings), suite.public().cases
        of_public = every if public == suite.cases else Messages(public, suite.settings)
        _by_fingerprint[suite.fingerprint] = of_public, every
    return _by_fingerprint[suite.fingerprint][hidden]


def messages_for(case: Case, suite: Suite) -> Messages:
    """The messages by which to describe a failure of this case.

    A public case uses only public ones, so that no hidden case changes what is said of it.
    """
    return messages_of(suite, hidden=case.hidden)


def _first_lines(item: Item) -> Iterator[str]:
    if isinstance(item, Line):
        yield item.text
    elif isinstance(item, Choice | AnyOrder):
        yield from (line for branch in item.branches if branch for line in _first_lines(branch[0]))
