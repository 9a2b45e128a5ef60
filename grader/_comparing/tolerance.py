"""When a piece of output counts as the expected one: within a tolerance, or in any letter case."""

import re
from decimal import Decimal

from grader._course.settings import Compare

# A digit that is part of a word, as in A1, is no number, and the hyphen of 1-2 is no sign.
_NUMBER = re.compile(r"(?<![\w.])[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?", re.ASCII)


def allows_differences(compare: Compare) -> bool:
    return compare.has_tolerance or compare.letter_case == "ignored"


def agreement(expected: str, text: str, start: int, compare: Compare) -> tuple[int, int]:
    """How far `text`, read from `start`, agrees with `expected`, as a place in each."""
    done, place = 0, start
    numbers = _NUMBER.finditer(expected) if compare.has_tolerance else iter(())
    for number in (*numbers, None):
        words = expected[done : number.start() if number else None]
        alike = _alike_length(words, text[place : place + len(words)], compare)
        done, place = done + alike, place + alike
        if number is None or alike < len(words):
            break
        if not (ends := close_numbers(expected, done, text, place, compare)):
            break
        done, place = ends
    return done, place


def close_numbers(
    expected: str, at: int, text: str, start: int, compare: Compare
) -> tuple[int, int] | None:
    """If a number stands at both places and the two are close enough, where each ends."""
    wanted, printed = _NUMBER.match(expected, at), _NUMBER.match(text, start)
    if wanted and printed and _is_close(Decimal(wanted[0]), Decimal(printed[0]), compare):
        return wanted.end(), printed.end()
    return None


def is_alike(expected: str, actual: str, compare: Compare) -> bool:
    whole = (len(expected), len(actual))
    return expected == actual or agreement(expected, actual, 0, compare) == whole


def _alike_length(wanted: str, printed: str, compare: Compare) -> int:
    if wanted == printed:
        return len(wanted)
    fold = str.lower if compare.letter_case == "ignored" else str
    pairs = enumerate(zip(wanted, printed, strict=False))
    return next((index for index, (a, b) in pairs if fold(a) != fold(b)), len(printed))


def _is_close(wanted: Decimal, printed: Decimal, compare: Compare) -> bool:
    # In decimals, as in binary 1.001 is a little more than 0.001 away from 1.
    absolute, relative = (Decimal(str(each)) for each in compare.tolerances)
    return abs(wanted - printed) <= max(absolute, relative * abs(wanted))
