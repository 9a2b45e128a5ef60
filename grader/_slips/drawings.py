"""Lines that are a picture. A symbol or a space in one is a cell, and no punctuation."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from grader._comparing.messages import has_wording


class Drawings:
    def __init__(self, expected: Sequence[Sequence[str]]) -> None:
        """Find the symbols that are cells, from each case's expected lines.

        A lone line of symbols that every case has is only a horizontal rule.
        """
        constant = set.intersection(*map(set, expected))
        self.cells: set[str] = set()
        self._has_indented_values = False
        for lines in expected:
            for is_symbols, run in groupby(lines, _is_symbols):
                rows = set(run)
                if is_symbols and (len(rows) > 1 or rows - constant):
                    self.cells.update(*rows)
            indents = {_indent(line) for line in lines if _is_values(line)}
            if len(indents) > 2 or (indents and min(indents) < 2 < max(indents)):
                self._has_indented_values = True
        self.cells -= set(" \t")

    def has_cells(self, line: str) -> bool:
        return not has_wording(re.sub(r"\d", "", line)) and not self.cells.isdisjoint(line)

    def is_same_picture(self, old: str, new: str) -> bool:
        """Whether two texts that differ only in white space show the same picture.

        Cells that shared a row or a column must still do so, and no others may. A space after each
        cell keeps the picture, and a lost indent does not.
        """
        moves = [
            (was, now)
            for (was, line), (now, row) in zip(_places(old), _places(new), strict=False)
            if self._is_row(row) and not has_wording(re.sub(r"\d", "", line))
        ]
        for axis in (0, 1):
            pairs = {(was[axis], now[axis]) for was, now in moves}
            if not len(pairs) == len(dict(pairs)) == len({now for _, now in pairs}):
                return False
        return True

    def _is_row(self, line: str) -> bool:
        return self.has_cells(line) or (self._has_indented_values and _is_values(line))


def _places(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """The row and column of each character that shows, with its line."""
    for row, line in enumerate(text.split("\n")):
        yield from (((row, column), line) for column, c in enumerate(line) if not c.isspace())


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


@lru_cache(maxsize=1 << 12)
def _is_values(line: str) -> bool:
    return not has_wording(re.sub(r"\d", "", line)) and any(map(str.isalnum, line))


@lru_cache(maxsize=1 << 12)
def _is_symbols(line: str) -> bool:
    is_one_letter = len(line.strip()) == 1 and line.strip().isalpha()
    return not (has_wording(line) or is_one_letter or any(map(str.isdigit, line)))
