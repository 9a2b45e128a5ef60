"""The source line that a piece of output is written on, where that is certain."""

import re
from collections.abc import Iterable

from grader._languages.source_text import Literal

_FORMATTING = re.compile(
    r"\\[nrt]|\\(?:033|u001[bB]|x1[bB])\[[\d;]*m|%[-+ #\d.,$l]*[a-zA-Z]|\{[^{}]*\}"
)
_FEWEST_LETTERS = 4


def written_at(printed: str, column: int | None, literals: Iterable[Literal]) -> str:
    """FILE:LINE of the string literals that could have printed this, if they share one line."""
    in_line = set()
    for literal in literals:
        for piece in (each.strip() for each in _FORMATTING.split(literal.text.replace('\\"', '"'))):
            if sum(map(str.isalpha, piece)) >= min(_FEWEST_LETTERS, len(printed) - 1) and piece:
                for found in re.finditer(re.escape(piece), printed):
                    in_line.add((literal.file, literal.line, found.start(), found.end()))
    at_column = {each for each in in_line if column is not None and each[2] <= column < each[3]}
    pieces = at_column or in_line
    places = {(file, line) for file, line, _, _ in pieces}
    # A short word may be in the source by chance, and the output made in some other way.
    covered = {index for _, _, start, end in in_line for index in range(start, end)}
    is_explained = all(index in covered for index, char in enumerate(printed) if char.isalpha())
    return "{}:{}".format(*places.pop()) if len(places) == 1 and is_explained else ""
