"""What is so of each file in a case, so that feedback can say where a program fails."""

from collections.abc import Iterator

from grader import Scenario

from .layout import NAMES
from .rules import LENGTHS, SIZE, Cell, Grid, cells_of, faults, is_in_shape, parse, piece_starts


def traits(scenario: Scenario, group: str) -> dict[str, tuple[int, ...]]:
    """Each with the turns in which it is so. The broadest come first."""
    found: dict[str, tuple[int, ...]] = {}
    for turn, name in enumerate(scenario.stdin, 1):
        own = _chosen(
            {
                "a second file is given": turn > 1,
                "nothing but the verdict may be printed": group == "only-verdict",
                "asking again or ending is tested": group == "retry",
            }
        )
        for trait in dict.fromkeys((*_of_a_file(scenario.files.get(name)), *own)):
            found[trait] = (*found.get(trait, ()), turn)
    return found


def _chosen(candidates: dict[str, object]) -> Iterator[str]:
    return (trait for trait, is_so in candidates.items() if is_so)


def _of_a_file(text: str | None) -> Iterator[str]:
    yield "the board is invalid" if faults(text) else "the board is valid"
    if text is None:
        yield "the file cannot be read"
        return
    grid = parse(text)
    widths = [len(fields) for fields in grid]
    yield from _chosen(
        {
            "the file can be read": True,
            "the file has no final newline": text and not text.endswith("\n"),
            "the file ends with a newline": text.endswith("\n"),
            "the file has ten rows": len(grid) == SIZE,
            "the number of rows is wrong": len(grid) != SIZE,
            "there are too many rows": len(grid) > SIZE,
            "there are too few rows": len(grid) < SIZE,
            "a row has the wrong length": set(widths) - {SIZE},
            "a row has too many columns": any(width > SIZE for width in widths),
            "a row has too few columns": any(width < SIZE for width in widths),
        }
    )
    if widths == [SIZE] * SIZE:
        yield "the board is 10 by 10"
        yield from _of_the_entries(grid)


def _of_the_entries(grid: Grid) -> Iterator[str]:
    odd = {field for fields in grid for field in fields if field} - set(LENGTHS)
    ships = {ship: cells_of(grid, ship) for ship in LENGTHS}
    yield from _chosen(
        {
            "an entry is invalid": odd,
            "an entry is in upper case": any(field.isupper() for field in odd),
            "an entry has a space": any(" " in field for field in odd),
            "an entry has several characters": any(len(field) > 1 for field in odd),
            "a ship is missing": not odd and not all(ships.values()),
        }
    )
    if not odd and all(ships.values()):
        yield "every ship is there"
        for ship, cells in ships.items():
            is_sound = is_in_shape(cells, LENGTHS[ship])
            yield from _of_a_sound_ship(cells) if is_sound else _of_a_misshapen_ship(ship, cells)


def _of_a_sound_ship(cells: list[Cell]) -> Iterator[str]:
    is_upright = cells[0][1] == cells[-1][1]
    return _chosen(
        {
            "a ship stands upright": is_upright,
            "a ship lies across": not is_upright,
            "a ship is in the first row": cells[0][0] == 1,
            "a ship is in the first column": cells[0][1] == 1,
            "a ship is in the last row": cells[-1][0] == SIZE,
            "a ship is in the last column": cells[-1][1] == SIZE,
            "an upright ship ends in the last row": is_upright and cells[-1][0] == SIZE,
            "a ship lying across ends in the last column": not is_upright and cells[-1][1] == SIZE,
        }
    )


def _of_a_misshapen_ship(ship: str, cells: list[Cell]) -> Iterator[str]:
    rows, cols = ({cell[axis] for cell in cells} for axis in (0, 1))
    return _chosen(
        {
            "a ship is misshapen": True,
            f"the {NAMES[ship]} is misshapen": True,
            "a ship has too many cells": len(cells) > LENGTHS[ship],
            "a ship has too few cells": len(cells) < LENGTHS[ship],
            "a misshapen ship has the right number of cells": len(cells) == LENGTHS[ship],
            "a ship is in pieces": len(piece_starts(cells)) > 1,
            "a ship is not in one row or column": len(rows) > 1 and len(cols) > 1,
            "a misshapen ship is in one row": len(rows) == 1,
            "a misshapen ship is in one column": len(cols) == 1,
            "a misshapen ship starts off the diagonal": cells[0][0] != cells[0][1],
        }
    )
