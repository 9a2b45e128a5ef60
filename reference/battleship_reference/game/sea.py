"""Building board files for cases."""

from collections.abc import Iterable

from .board import BOAT, BOUNDARY, WATER

Cell = tuple[int, int]


def enclosed(rows: int, cols: int, boats: Iterable[Cell]) -> list[str]:
    grid = [BOUNDARY * cols, *[BOUNDARY + WATER * (cols - 2) + BOUNDARY] * (rows - 2)]
    grid.append(BOUNDARY * cols)
    for cell in boats:
        grid = put(grid, cell, BOAT)
    return grid


def put(grid: list[str], cell: Cell, text: str) -> list[str]:
    """A copy with one cell replaced. No text, or several symbols, change the row's length."""
    row, col = cell
    return [*grid[:row], grid[row][:col] + text + grid[row][col + 1 :], *grid[row + 1 :]]


def as_file(grid: list[str], cols: int, comma: str = ", ", end: str = "\n") -> str:
    return "\n".join([f"{len(grid)}{comma}{cols}", *grid]) + end
