"""Ranking pairs of programs by the code that they share. copydetect takes the fingerprints, which
ignore names, strings, comments and layout. It is advice for a TA, and never changes a score."""

import io
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy
from copydetect import CodeFingerprint

_SHORTEST_MATCH = 30  # characters, with each name counted as one
# A program with little of its own would otherwise be wholly alike with many.
_FEWEST_FINGERPRINTS = 60
_COLUMNS_AT_ONCE = 4096
Lines = dict[str, list[int]]


class Fingerprints:
    """One program's."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._places: dict[str, dict[int, list[int]]] = {}
        self._lines: dict[str, list[int]] = {}
        for path, text in files.items():
            code = text.strip("\n")  # as the lexer does
            found = CodeFingerprint(path, _SHORTEST_MATCH, 1, fp=io.StringIO(code))
            self._places[path] = {int(key): list(at) for key, at in found.hash_idx.items()}
            first_line = len(text) - len(text.lstrip("\n")) + 1
            self._lines[path] = [first_line + line for line in _line_of_each(found, code)]
        self.all = {key for places in self._places.values() for key in places}

    def lines_with(self, keys: set[int]) -> Lines:
        found = {}
        for path, places in self._places.items():
            starts = {start for key in keys & places.keys() for start in places[key]}
            spans = (self._lines[path][start : start + _SHORTEST_MATCH] for start in starts)
            if lines := {line for span in spans for line in span}:
                found[path] = sorted(lines)
        return found


def _line_of_each(found: CodeFingerprint, code: str) -> list[int]:
    """For each character of the filtered code, its line, from 0."""
    places = numpy.arange(len(found.filtered_code))
    if len(found.offsets):
        # The library's offset at a class name is too small, and an offset can only grow.
        removed = numpy.maximum.accumulate(found.offsets[:, 1])
        after = numpy.searchsorted(found.offsets[:, 0], places)
        places = places + removed[numpy.clip(after, 0, len(removed) - 1)]
    ends = list(accumulate(len(line) + 1 for line in code.split("\n")))
    return [bisect_right(ends, place) for place in places.tolist()]


@dataclass(frozen=True)
class Match:
    first: int  # indexes of the programs
    second: int
    share: float  # of the smaller one's own code
    lines: tuple[Lines, Lines]


def best_matches(
    programs: Sequence[Fingerprints], current: int, staff: Fingerprints, most: int
) -> list[Match]:
    """Most alike first. Programs from index `current` on are of earlier years, and are not
    compared with each other."""
    holders = Counter(key for program in programs for key in program.all)
    in_class = Counter(key for program in programs[:current] for key in program.all)
    common = staff.all | {key for key, count in in_class.items() if count > max(2, current / 2)}
    own = [program.all - common for program in programs]
    # What few share says more than an idiom that many use.
    weights = {key: math.log(2 * len(programs) / max(2, count)) for key, count in holders.items()}
    least = _FEWEST_FINGERPRINTS * math.log(max(2, len(programs)))
    sizes = numpy.array([max(least, sum(weights[key] for key in keys)) for keys in own])
    shared = _shared_weights(own, (key for key, count in holders.items() if count > 1), weights)
    shares = numpy.triu(shared / numpy.minimum.outer(sizes, sizes), 1)[:current].round(4)
    matches = []
    for place in numpy.argsort(-shares, axis=None, kind="stable")[:most].tolist():
        first, second = divmod(place, len(programs))
        if keys := (own[first] & own[second] if first < second else set()):
            lines = programs[first].lines_with(keys), programs[second].lines_with(keys)
            matches.append(Match(first, second, min(1, float(shares[first, second])), lines))
    return matches


def _shared_weights(
    own: Sequence[set[int]], keys: Iterable[int], weights: Mapping[int, float]
) -> "numpy.typing.NDArray[numpy.float64]":
    """For each two programs, the weight of the fingerprints that both have."""
    rows_with: dict[int, list[int]] = {key: [] for key in keys}
    for row, fingerprints in enumerate(own):
        for key in fingerprints & rows_with.keys():
            rows_with[key].append(row)
    columns, total = list(rows_with.items()), numpy.zeros((len(own), len(own)))
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        block = numpy.zeros((len(own), _COLUMNS_AT_ONCE))
        for column, (key, rows) in enumerate(columns[start : start + _COLUMNS_AT_ONCE]):
            block[rows, column] = math.sqrt(weights[key])
        total += block @ block.T
    return total
