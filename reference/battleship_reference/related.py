"""Cells that a careless program may confuse, so that faults in them cancel or hide each other."""

from random import Random

Cell = tuple[int, int]


def related_cells(rng: Random, cell: Cell, low: int, last: Cell) -> tuple[str, list[Cell]]:
    """How they are related, and the cell with its relatives, on a grid from `low` to `last`."""
    (row, col), (last_row, last_col) = cell, last
    far_row, far_col = low + last_row - row, low + last_col - col
    ways = {
        "mirrored left to right": [(row, far_col)],
        "mirrored top to bottom": [(far_row, col)],
        "opposite each other": [(far_row, far_col)],
        "in four mirrored places": [(row, far_col), (far_row, col), (far_row, far_col)],
        "with row and column swapped": [(col, row)],
        "side by side": [(row, col + rng.choice([-1, 1]))],
        "one above the other": [(row + rng.choice([-1, 1]), col)],
        "along a whole row": [(row, each) for each in range(low, last_col + 1)],
        "down a whole column": [(each, col) for each in range(low, last_row + 1)],
    }
    how = rng.choice(list(ways))
    on_grid = (c for c in ways[how] if low <= c[0] <= last_row and low <= c[1] <= last_col)
    return how, list(dict.fromkeys([cell, *on_grid]))
