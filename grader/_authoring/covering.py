"""Choosing the fewest cases that catch a set of programs."""

from collections.abc import Mapping
from typing import TypeVar

_MOST_STEPS = 20_000
T = TypeVar("T")


def fewest_that_cover(catches: Mapping[T, set[int]]) -> list[T]:
    """The fewest keys whose sets cover all, or the best choice found before the steps ran out."""
    everyone = frozenset[int]().union(*catches.values())
    catchers = {each: [key for key in catches if each in catches[key]] for each in everyone}
    best, steps = list(catches), 0
    pending: list[tuple[list[T], frozenset[int]]] = [([], everyone)]
    while pending and steps < _MOST_STEPS:
        chosen, left = pending.pop()
        steps += 1
        if not left:
            best = min(best, chosen, key=len)
        elif len(chosen) + 1 < len(best):
            # One of the hardest program's catchers must be chosen. The widest is tried first.
            options = min((catchers[each] for each in left), key=len)
            options = sorted(options, key=lambda key: len(catches[key] & left))
            pending += [([*chosen, key], left - catches[key]) for key in options]
    return [key for key in catches if key in best]
