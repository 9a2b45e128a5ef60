"""When a piece of output counts as the expected one: within a tolerance, or in any letter case."""

import re
from collections.abc import Iterator
from decimal import Decimal

from grader._course.settings import Compare

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
# A digit that is part of a word, as in A1, is no number, and the hyphen of 1-2 is no sign.
_IN_A_LINE = re.compile(rf"(?<![\w.]){NUMBER}", re.ASCII)
# As in Kattis's default validator, which takes `5.` too.
_WHOLE_TOKEN = re.compile(r"(?<!\S)[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?(?!\S)", re.A)
_IN_A_TIME_OR_DATE = re.compile(r"(?<=\d[-:/])\d+|\d+(?=[-:/]\d)", re.ASCII)
_SPACES = re.compile(" *")


def allows_differences(compare: Compare) -> bool:
    return compare.has_tolerance or compare.letter_case == "ignored"


def _number_pattern(compare: Compare) -> re.Pattern[str]:
    return _WHOLE_TOKEN if compare.by == "tokens" else _IN_A_LINE


def _is_quantity(number: re.Match[str]) -> bool:
    """Whether a number stands alone, and is not part of a time or date such as 10:05."""
    part = _IN_A_TIME_OR_DATE.match(number.string, number.start())
    return not (part and part.end() == number.end())


def numbers_in(expected: str, compare: Compare) -> tuple[tuple[int, int], ...]:
    """Where each number that the tolerance applies to starts and ends."""
    found = _number_pattern(compare).finditer(expected) if compare.has_tolerance else ()
    return tuple(number.span() for number in found if _is_quantity(number))


def agreement(expected: str, text: str, start: int, compare: Compare) -> tuple[int, int]:
    """How far `text`, read from `start`, agrees with `expected`, as a place in each.

    In a column, a wider number takes its room from the spaces before or after it."""
    done, place = 0, start
    last: tuple[str, str] | None = None  # the number just read, as expected and as printed
    for begin, end, is_number in _pieces(expected, compare):
        spaces = _SPACES.match(text, place) if is_number or last else None
        at = spaces.end() if spaces else place
        ends = close_numbers(expected, begin, text, at, compare) if is_number else None
        number = (expected[begin:end], text[at : ends[1]]) if ends else None
        if not _is_padding(begin - done, at - place, [each for each in (last, number) if each]):
            shared = min(begin - done, at - place)
            return done + shared, place + shared
        if ends:
            done, place = ends
        elif is_number:
            return begin, at
        else:
            alike = _alike_length(expected[begin:end], text[at : at + end - begin], compare)
            done, place = begin + alike, at + alike
            if done < end:
                break
        last = number
    return done, place


def _pieces(expected: str, compare: Compare) -> Iterator[tuple[int, int, bool]]:
    """Split a line into numbers and the text between them, as (start, end, is a number).

    Spaces beside a number belong to no piece.
    """
    done = 0
    for begin, end in (*numbers_in(expected, compare), (len(expected), len(expected))):
        words = expected[done:begin].rstrip(" ") if begin < end else expected[done:]
        indent = len(words) - len(words.lstrip(" ")) if done else 0
        if words:
            yield done + indent, done + len(words), False
        if begin < end:
            yield begin, end, True
        done = end


def _is_padding(wanted: int, printed: int, beside: list[tuple[str, str]]) -> bool:
    """Whether two counts of spaces differ only by the widths of the numbers beside them."""
    if wanted == printed:
        return True
    if not (wanted and printed):
        # A sign may take the last space of a column. `Area:3.141` has simply lost one.
        beside = [(a, b) for a, b in beside if _decimals(a) == _decimals(b)]
    wider = [len(actual) - len(expected) for expected, actual in beside]
    return wanted - printed in (*wider, sum(wider))


def _decimals(number: str) -> int:
    return len(number.partition(".")[2])


def close_numbers(
    expected: str, at: int, text: str, start: int, compare: Compare
) -> tuple[int, int] | None:
    """If a number stands at both places and the two are close enough, where each ends."""
    pattern = _number_pattern(compare)
    wanted, printed = pattern.match(expected, at), pattern.match(text, start)
    if wanted and printed and _is_quantity(wanted) and is_close(wanted[0], printed[0], compare):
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


def is_close(wanted: str, printed: str, compare: Compare) -> bool:
    if compare.by != "tokens" and re.match(r"[-+]?0\d", wanted):
        # Zeros in front are asked for: 1,005 is not 1,5.
        widths = {len(each.partition(".")[0].lstrip("+")) for each in (wanted, printed)}
        if len(widths) > 1:
            return False
    # Decimal, because as floats 1.001 and 1 are a little more than 0.001 apart.
    absolute, relative = (Decimal(str(each)) for each in compare.tolerances)
    right = Decimal(wanted)
    return abs(right - Decimal(printed)) <= max(absolute, relative * abs(right))
