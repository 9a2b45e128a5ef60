"""Finding where a turn's output first differs from what is expected, in a form fit to show."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from msgspec.structs import replace

from grader._base.text import shared_length, shorten, visible
from grader._comparing.matching import Mismatch, Stretch, Turn, mismatch
from grader._comparing.tolerance import agreement, is_alike
from grader._comparing.verdict import Difference
from grader._course.dialogue import Item, Line, leaves
from grader._course.settings import Compare

WIDEST = 200
_TOKEN = re.compile(r"\S+", re.ASCII)  # as in Kattis, a no-break space parts no words
_MOST_MISSING = 4
_PLAINLY_MEANT = 0.75  # how alike two lines must be for one to be an attempt at the other


def by_lines(items: Sequence[Item], turn: Turn, *, loosely: bool = False) -> Difference | None:
    """The first difference, line by line. `loosely` forgives case, spacing and closing marks."""
    found = mismatch(items, turn)
    if found and loosely:
        found = mismatch(items, turn, loosely=True)
    if found is None:
        return None
    difference = _at_mismatch(turn, found)
    if _is_extra(difference, items, turn):
        return replace(difference, is_extra=True)
    return replace(difference, is_missing=_is_missing(difference, items, turn))


def by_tokens(items: Sequence[Item], turn: Turn) -> Difference | None:
    """The first difference, word by word. Any spaces and line breaks may stand between words."""
    wanted = [item.text for item in items if isinstance(item, Line)]
    printed = turn.text.split("\n") if turn.text else []
    if _TOKEN.findall(" ".join(wanted)) == _TOKEN.findall(turn.text):
        return None
    for left, right in zip_longest(_tokens(wanted), _tokens(printed)):
        if not (left and right and is_alike(left[1][0], right[1][0], turn.compare)):
            difference = shown(
                wanted[left[0]] if left else None,
                printed[right[0]] if right else None,
                columns=(left[1].start() if left else 0, right[1].start() if right else 0),
            )
            line = right[0] if right else len(printed)
            return replace(difference, line=line, expected_line=left[0] if left else len(wanted))
    return None


def _tokens(lines: Sequence[str]) -> Iterator[tuple[int, re.Match[str]]]:
    return ((n, token) for n, line in enumerate(lines) for token in _TOKEN.finditer(line))


def by_bytes(expected: str, output: bytes) -> Difference | None:
    actual = output.decode(errors="surrogateescape")
    if actual == expected:
        return None
    wanted, printed = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (expected, actual))
    line = shared_length(wanted, printed)
    sides = [lines[line] if line < len(lines) else None for lines in (wanted, printed)]
    # Line ends are spelled out only where they, or the spaces before them, are the difference.
    if all(side is None or side.strip() for side in sides):
        bare = [side and side.removesuffix("\n") for side in sides]
        sides = sides if (bare[0] or "").rstrip() == (bare[1] or "").rstrip() else bare
    return replace(shown(*sides), line=line, expected_line=line, counts_blank_lines=True)


def _is_extra(difference: Difference, items: Sequence[Item], turn: Turn) -> bool:
    """Whether the turn would match if the lines from here to the expected one were taken out."""
    lines, start = turn.text.split("\n"), difference.line
    if difference.expected not in lines[start + 1 :]:
        return False
    del lines[start : lines.index(difference.expected, start + 1)]
    return mismatch(items, dataclasses.replace(turn, text="\n".join(lines))) is None


def _is_missing(difference: Difference, items: Sequence[Item], turn: Turn) -> bool:
    """Whether the turn would match if a few expected lines were put in before the printed one.

    Free text would take any line, so the printed one must be a line that the turn expects, or the
    program's first prompt.
    """
    wanted = [item.text for item in leaves(items) if isinstance(item, Line)]
    is_known = difference.actual in (*wanted, turn.first_prompt_line)
    if not is_known or difference.expected not in wanted:
        return False
    lines, start = turn.text.split("\n"), wanted.index(difference.expected)
    for count in range(1, _MOST_MISSING + 1):
        put_in = [*lines[: difference.line], *wanted[start:][:count], *lines[difference.line :]]
        if mismatch(items, dataclasses.replace(turn, text="\n".join(put_in))) is None:
            return True
    return False


def _at_mismatch(turn: Turn, found: Mismatch) -> Difference:
    text, place = turn.text, _place_of_attempt(turn.text, found)
    start = text.rfind("\n", 0, place) + 1
    actual = text[start:].partition("\n")[0] if place < len(text) else None

    def fit(option: Stretch) -> tuple[bool, bool, float]:
        """Rank an expected line. An optional one wins only if it is plainly what was meant."""
        alike = _likeness((actual or "")[_offset(option, start, actual) :], option.text or "")
        is_meant = alike >= _PLAINLY_MEANT
        return is_meant, not is_meant and found.wanted[option], alike

    options = (option for option in found.wanted if option.text != actual)
    wanted = max(options, key=fit, default=Stretch(None, start))
    columns = _first_differing_columns(
        wanted.text, actual, _offset(wanted, start, actual), turn.compare
    )
    line = text.count("\n", 0, place) + (actual is None and bool(text))
    return replace(shown(wanted.text, actual, columns), line=line)


def _offset(wanted: Stretch, line_start: int, actual: str | None) -> int:
    """Where in the printed line the expected one should begin."""
    offset = wanted.start - line_start
    if not (wanted.text and actual and 0 < offset < len(actual)):
        return 0
    # Free text may have swallowed the start of the very line that is wanted.
    return 0 if wanted.text.startswith(actual[:offset].strip()) else offset


def _place_of_attempt(text: str, found: Mismatch) -> int:
    """Where in the output to show the difference.

    If free text swallowed the rest of the output, this is its line that is most like the expected
    one.
    """
    needed = next((line for (line, _), is_needed in found.wanted.items() if is_needed), None)
    rest = found.matched_to
    if not (found.place == len(text) and text[rest:].strip() and needed):
        return found.place
    if text[rest] != "\n":
        rest = text.rfind("\n", 0, rest) + 1
    lines = text[rest:].strip("\n").split("\n")[:200]
    return text.index(max(lines, key=lambda line: _likeness(line, needed)), rest)


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first[:WIDEST].lower(), second[:WIDEST].lower()).ratio()


def _first_differing_columns(
    expected: str | None, actual: str | None, offset: int, compare: Compare
) -> tuple[int, int] | None:
    return agreement(expected, actual, offset, compare) if expected and actual else None


def shown(
    expected: str | None, actual: str | None, columns: tuple[int, int] | None = None
) -> Difference:
    """The two lines as a `Difference`: cut round where they differ, with nothing invisible."""
    if columns is None:
        columns = (shared_length(expected or "", actual or ""),) * 2
    left, right = (_window(*side) for side in zip((expected, actual), columns, strict=True))
    if left and right:  # two letters may look alike
        left, right = _spelled_out(left), _spelled_out(right)
    sides = [visible("".join(side)) if side else None for side in (left, right)]
    if left and right and sides[0] == sides[1]:  # one side spells out what the other holds
        sides = [ascii("".join(side))[1:-1] for side in (left, right)]
    start = visible(shorten(expected or "", WIDEST))
    column, actual_column = (len(visible(side[0])) if side else 0 for side in (left, right))
    return Difference(
        turn=0,
        line=0,
        expected=sides[0] or None,
        actual=sides[1] or None,
        column=column,
        actual_column=None if actual_column == column else actual_column,
        expected_start="" if start == (sides[0] or "") else start,
    )


def _window(text: str | None, column: int) -> tuple[str, str] | None:
    """The text before the column and the text from it on, both cut to fit."""
    if text is None:
        return None
    before = text[:column]
    if column > WIDEST // 2:
        before = "…" + before[-WIDEST // 2 :]
    return before, shorten(text[column:], WIDEST - len(before))


def _spelled_out(side: tuple[str, str]) -> tuple[str, str]:
    """The same two parts, with the first differing character escaped unless it is ASCII."""
    before, rest = side
    return before, visible(rest[:1]).encode("ascii", "backslashreplace").decode() + rest[1:]
