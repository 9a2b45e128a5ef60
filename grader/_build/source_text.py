"""A quick look at C-family source, for choosing what to compile. The compiler has the last word."""

import re
from collections.abc import Iterable
from functools import lru_cache

from grader._base.text import shared_length

_COMMENT_OR_LITERAL = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:(?<!\\)"""|\Z)|\bR"(\w{0,16})\(.*?(?:\)\1"|\Z)'
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'(?:\\[^\n]{1,6}?|[^'\\\n])'",
    re.DOTALL,
)


@lru_cache(maxsize=64)
def code_only(text: str) -> str:
    """The text with comments and literals blanked, and every position kept."""
    return _COMMENT_OR_LITERAL.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


def closest(paths: Iterable[str], to: str) -> str:
    """Of files that could serve the same purpose, the one nearest in the tree."""

    def distance(path: str) -> tuple[int, int, str]:
        shared = shared_length(path.split("/")[:-1], to.split("/")[:-1])
        return -shared, len(path), path

    return min(paths, key=distance)
