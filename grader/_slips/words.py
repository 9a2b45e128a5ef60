"""Words, numbers and near spellings, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SHORTEST_WITH_A_SPELLING = 4
_SHORTEST_ABBREVIATION = 3


def _joins_a_word(char: str) -> bool:
    # An ideograph is a word by itself: one more or less is no misspelling, and may be a "not".
    return unicodedata.category(char)[0] in "LM" and unicodedata.east_asian_width(char) != "W"


@lru_cache(maxsize=1 << 14)
def tokens(text: str) -> tuple[str, ...]:
    """Numbers, words and single other characters. Together they are the text."""
    found: list[str] = []
    for index, part in enumerate(re.split(f"({NUMBER.pattern})", text)):
        if index % 2:
            found.append(part)
            continue
        for is_word, chars in groupby(part, _joins_a_word):
            run = "".join(chars)
            found += [run] if is_word else run
    return tuple(found)


def is_word(token: str) -> bool:
    """Whether a token is a word. A tick, a cross or an emoji counts, but a box's lines do not."""
    first = token[0]
    return first.isalpha() or (first > "\u25ff" and unicodedata.category(first) == "So")


def words(text: str) -> list[str]:
    """The text's words, in lower case."""
    return [token.casefold() for token in tokens(text) if is_word(token)]


@lru_cache(maxsize=1 << 14)
def _without_accents(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


@lru_cache(maxsize=1 << 16)
def is_misspelling(printed: str, wanted: str) -> bool:
    """Whether the words differ only by accents, a swap or, if long, by one letter.

    The first letter must be right, as a prefix of one letter can turn a word round.
    """
    printed, wanted = _without_accents(printed), _without_accents(wanted)
    if printed == wanted:
        return True
    if printed[0] != wanted[0]:
        return False
    is_long = len(wanted) >= _SHORTEST_WITH_A_SPELLING
    while printed and wanted and printed[0] == wanted[0]:
        printed, wanted = printed[1:], wanted[1:]
    is_swap = len(printed) > 1 and printed[:2] == wanted[1::-1] and printed[2:] == wanted[2:]
    return is_swap or (is_long and (wanted == printed[1:] or wanted[1:] in (printed, printed[1:])))


def is_akin(word: str, others: Iterable[str]) -> bool:
    """Whether it is one of the others, a misspelling of one, or short or long for one."""
    for other in others:
        short, long = sorted((word, other), key=len)
        if len(short) >= _SHORTEST_ABBREVIATION and long.startswith(short):
            return True
        if is_misspelling(word, other):
            return True
    return False


@lru_cache(maxsize=1 << 14)
def _near_forms(word: str) -> frozenset[str]:
    """The word, and it with any one letter left out. A word and its misspelling share one."""
    word = _without_accents(word)
    return frozenset([word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))])


@lru_cache(maxsize=1 << 12)
def _vocabulary(text: str) -> tuple[set[str], set[str]]:
    """The text's words, and all of their near forms."""
    own = set(words(text))
    return own, set().union(*map(_near_forms, own))


@lru_cache(maxsize=1 << 16)
def similarity(one: str, other: str) -> float:
    """The share of their words that two texts have in common, misspelt or not."""
    (first, _), (second, near_forms) = _vocabulary(one), _vocabulary(other)
    near = (word for word in first - second if not near_forms.isdisjoint(_near_forms(word)))
    misspelt = sum(any(is_misspelling(word, each) for each in second - first) for word in near)
    shared = len(first & second) + misspelt
    return shared / max(1, len(first) + len(second) - shared)


def has_the_words_of(one: str, other: str) -> bool:
    """Whether either text has all the words of the other, misspelt or not."""
    few, many = sorted((words(one), words(other)), key=len)
    return all(any(is_misspelling(word, each) for each in many) for word in few)


def word_changes(old: str, new: str, expected_words: set[str]) -> tuple[list[str], list[str]]:
    """The words removed and those added, ignoring letter case, spacing and corrected spellings.

    A word that is expected somewhere is never taken for a misspelling of another.
    """
    before, after = words(old), words(new)
    removed: list[str] = []
    added: list[str] = []
    for kind, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        printed, wanted = before[a:b], after[c:d]
        if kind == "equal" or "".join(printed) == "".join(wanted):
            continue
        for word in printed:
            meant = next((each for each in wanted if is_misspelling(word, each)), None)
            if meant and word not in expected_words:
                wanted.remove(meant)
            else:
                removed.append(word)
        added += wanted
    return removed, added
