"""Finding an expected line when letter case, spacing and closing punctuation are forgiven."""

import re
from functools import lru_cache

from grader._comparing.tolerance import NUMBER, is_close, numbers_in
from grader._course.settings import Compare

CLOSERS = ".!?:"
_DIGITS_OR_CHARACTER = re.compile(r"\d+|.")


@lru_cache(maxsize=4096)
def _loose_pattern(text: str, numbers: tuple[tuple[int, int], ...] = ()) -> re.Pattern[str]:
    """A pattern for the text in any letter case and spacing, and with any closing punctuation.

    Any number may stand at each of the spans in `numbers`, and is captured.
    """
    words, number_ends = [], dict(numbers)
    for word in re.finditer(r"\S+", text):
        stem = word[0].rstrip(CLOSERS)
        closes = stem != word[0] and stem[-1:].isalnum()
        letters, at, stop = [], word.start(), word.start() + len(stem if closes else word[0])
        # A number stays one number: 1 2 is not 12.
        while letter := _DIGITS_OR_CHARACTER.match(text, at, stop):
            letters.append(rf"({NUMBER})(?!\.?\d)" if at in number_ends else re.escape(letter[0]))
            at = number_ends.get(at, letter.end())
        pattern = r"[^\S\n]*".join(letters)
        if stem[-1:].isdigit():
            # The point in 75.0 is no full stop.
            pattern += r"(?!\d)" if closes else r"(?!\.?\d)"
        if closes:
            pattern += rf"(?:[^\S\n]*[{CLOSERS}]+)?"
        words.append(pattern)
    ending = f"[{CLOSERS}]*" if text[-1:].isalnum() else ""
    return re.compile(r"\s*".join(words) + ending, re.IGNORECASE)


def loose_end(line: str, text: str, start: int, compare: Compare) -> int | None:
    """Where the line ends, if it is at `start` but for case, spacing and closing punctuation."""
    numbers = numbers_in(line, compare)
    if numbers and (found := _loose_pattern(line, numbers).match(text, start)):
        pairs = zip(numbers, found.groups(), strict=True)
        if all(is_close(line[begin:end], printed, compare) for (begin, end), printed in pairs):
            return found.end()
    found = _loose_pattern(line).match(text, start)
    return found.end() if found else None
