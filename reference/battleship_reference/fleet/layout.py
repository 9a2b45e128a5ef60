"""Building board files for cases."""

from collections.abc import Mapping
from random import Random

from .rules import LENGTHS, SIZE, Cell

Layout = dict[Cell, str]
NAMES = {"a": "carrier", "b": "battleship", "c": "cruiser", "d": "destroyer", "s": "submarine"}
HANDOUT_EXAMPLE = """\
,,,,,c,,,a
b,b,b,b,,c,,,a
,,,,,c,,,a
,,,,s,,,,a
,,,,s,,,,a
,,,,s,,,,
,,,,,,,,
,,,,,,,,
,,d,d,,,,,"""


def straight(start: Cell, length: int, *, down: bool) -> list[Cell]:
    row, col = start
    return [(row + step * down, col + step * (not down)) for step in range(length)]


def near_ends(rng: Random, low: int, high: int) -> int:
    return rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])


def somewhere(rng: Random, shape: list[Cell]) -> list[Cell]:
    """A shape moved onto the board, often against an edge."""
    rows, cols = [row for row, _ in shape], [col for _, col in shape]
    down = near_ends(rng, 1 - min(rows), SIZE - max(rows))
    right = near_ends(rng, 1 - min(cols), SIZE - max(cols))
    return [(row + down, col + right) for row, col in shape]


def completed(rng: Random, given: Mapping[Cell, str], without: str = "") -> Layout:
    """The given cells, and every other ship in good shape where there is room."""
    layout = dict(given)
    for ship, length in LENGTHS.items():
        while ship not in (*layout.values(), *without):
            cells = somewhere(rng, straight((1, 1), length, down=rng.random() < 0.5))
            if not layout.keys() & set(cells):
                layout.update(dict.fromkeys(cells, ship))
    return layout


def as_file(
    layout: Mapping[Cell, str], rows: int = SIZE, widths: Mapping[int, int] | None = None
) -> str:
    return "".join(
        ",".join(layout.get((row, col), "") for col in range(1, (widths or {}).get(row, SIZE) + 1))
        + "\n"
        for row in range(1, rows + 1)
    )
