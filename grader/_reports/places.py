"""Finding `Game.java:46` in a text, where it names a line of the student's source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader._marking.results import Grade

_LINE = r"(?::|,? line |\", line )(\d{1,9})"


@dataclass(frozen=True)
class Place:
    path: str
    line: int
    start: int  # of its mention in the text
    end: int


def places_in(text: str, result: Grade) -> Iterator[Place]:
    """It looks for the student's own file names, since a name may hold spaces or anything else."""
    if not (result.sources and re.search(_LINE, text)):
        return
    for found in _pattern(tuple(result.sources)).finditer(text):
        name = found[1]
        fits = [path for path in result.sources if f"/{path}".endswith(f"/{name}")]
        if name in fits or len(fits) == 1:
            yield Place(name if name in fits else fits[0], int(found[2]), *found.span())


@lru_cache(maxsize=256)
def _pattern(paths: tuple[str, ...]) -> re.Pattern[str]:
    """A message may leave out any of a path's first folders."""
    names = {path.split("/", cut)[-1] for path in paths for cut in range(path.count("/") + 1)}
    return re.compile(rf"(?<![\w./-])(?:\./)?({'|'.join(map(re.escape, sorted(names)))}){_LINE}")


def lines_named_in(text: str, result: Grade) -> dict[str, str]:
    """By FILE:LINE, what each of those lines says."""
    return {
        f"{place.path}:{place.line}": line.strip()
        for place in places_in(text, result)
        for line in result.sources[place.path].split("\n")[place.line - 1 : place.line]
    }
