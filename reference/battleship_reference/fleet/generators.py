"""Fresh scenarios for each group, with one fault a file, aimed at edges and corners."""

from collections.abc import Callable
from itertools import cycle
from random import Random

from grader import Scenario

from ..related import related_cells
from .layout import NAMES, as_file, completed, near_ends, somewhere, straight
from .rules import LENGTHS, SIZE, Cell

Described = tuple[str, str | None]  # what it is, and the file's text if there is a file
_FILE_NAMES = ["board.txt"] * 6 + ["fleet.csv", "b", "My_Board-2.txt", "second_player_layout.txt"]
_FILE_NAMES += ["the_board_that_the_second_player_drew_up_for_the_final_round_of_the_year.txt"]
_BAD_ENTRIES = ["A", "B", "C", "D", "S", "e", "r", "t", "x", "z", "0", "7", "*", "-", ".", " "]
_BAD_ENTRIES += ["  ", "aa", "ab", "bc", "cd", "ds", "ss", "a ", " d", "s1", "abcds"]
SHIP_FAULTS = ["too long", "too short", "bent", "diagonal", "split", "split sideways", "doubled"]
SHIP_FAULTS += ["wrapped round an edge", "whole, with a cell too many", "out of line by one cell"]
SHIP_FAULTS += ["short, with a stray cell nearby", "curled"]


def _valid(rng: Random) -> Described:
    ship = rng.choice(list(LENGTHS))
    cells = somewhere(rng, straight((1, 1), LENGTHS[ship], down=rng.random() < 0.5))
    layout = completed(rng, dict.fromkeys(cells, ship))
    return f"a valid fleet with the {NAMES[ship]} at {_place(cells[0])}", as_file(layout)


def _place(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


def _unreadable(rng: Random) -> Described:
    return "a file that does not exist", None


def _rows(rng: Random) -> Described:
    rows = rng.choice([9, 9, 9, 11, 11, 11, 6, 8, 12, 20, 40])
    below = {(row, col): "" for row in range(rows + 1, SIZE + 1) for col in range(1, SIZE + 1)}
    return f"a file of {rows} rows", as_file(completed(rng, below), rows)


def _columns(rng: Random) -> Described:
    row, width = near_ends(rng, 1, SIZE), rng.choice([9, 9, 9, 11, 11, 11, 1, 2, 8, 12, 30])
    given = {(row, col): "" for col in range(width + 1, SIZE + 1)}
    if width == 1:  # with no ship in it, the row would be a blank line
        given |= dict.fromkeys(straight((min(row, SIZE - 1), 1), LENGTHS["d"], down=True), "d")
    layout = completed(rng, given)
    return f"row {row} has {width} columns", as_file(layout, widths={row: width})


def _entries(rng: Random) -> Described:
    ship, luck = rng.choice(list(LENGTHS)), rng.random()
    if luck < 0.25:
        return f"the {NAMES[ship]} is missing", as_file(completed(rng, {}, without=ship))
    if luck < 0.35:
        return f"the {NAMES[ship]} is in capitals", as_file(completed(rng, {})).replace(
            ship, ship.upper()
        )
    cell, entry = somewhere(rng, [(1, 1)])[0], rng.choice(_BAD_ENTRIES)
    if luck < 0.6:
        how, cells = related_cells(rng, cell, 1, (SIZE, SIZE))
        entries = cycle([entry, rng.choice([entry, rng.choice(_BAD_ENTRIES)])])
        if cells[1:]:
            given = dict(zip(cells, entries, strict=False))
            return f"bad entries {how}, from {_place(cell)}", as_file(completed(rng, given))
    return f"the entry '{entry}' at {_place(cell)}", as_file(completed(rng, {cell: entry}))


def misshapen(rng: Random, fault: str, length: int) -> list[Cell]:
    """Cells on the board for a ship with this fault."""
    line = straight((1, 1), length, down=False)
    cut, down = rng.randint(1, length - 1), rng.random() < 0.5
    if fault == "wrapped round an edge":
        row, step = near_ends(rng, 1, SIZE - 1), rng.choice([0, 1, 1])
        cells = [(row, SIZE - col) for col in range(cut)] + [
            (row + step, c) for _, c in line[:-cut]
        ]
        return sorted((col, row) if down else (row, col) for row, col in cells)
    side, gap = rng.choice([-1, 1]), rng.choice([1, 1, 2, SIZE - length])
    bend = rng.randint(2, max(2, length - 1))
    corner = rng.choice([1, bend, rng.randint(1, bend)])
    arm = [(1 + side * step, corner) for step in range(1, max(2, length - bend + 1))]
    stray = rng.randrange(length)
    shape = {
        "out of line by one cell": [(1 + side * gap * (i == stray), i) for i in range(length)],
        "short, with a stray cell nearby": [
            *line[:-1],
            (1 + side * 2, length - 1 + rng.randint(-2, 2)),
        ],
        "curled": [(1, 1), (2, 1), (2, 2), (2, 3), (1, 3)],
        "too long": straight((1, 1), length + rng.choice([1, 1, 1, 2, SIZE - length]), down=False),
        "too short": line[: rng.choice([1, length - 1, length - 1])],
        "bent": line[:bend] + arm,
        "diagonal": [(side * col, col) for _, col in line],
        "split": line[:cut] + [(row, col + gap) for row, col in line[cut:]],
        "split sideways": line[:cut] + [(row + side * gap, col) for row, col in line[cut:]],
        "doubled": line + [(row + side * gap, col) for row, col in line],
        "whole, with a cell too many": [*line, (1 + side * gap, rng.randint(0, length + 1))],
    }[fault]
    return sorted(somewhere(rng, [(col, row) if down else (row, col) for row, col in shape]))


def _ships(rng: Random) -> Described:
    ship, fault = rng.choice(list(LENGTHS)), rng.choice(SHIP_FAULTS)
    cells = misshapen(rng, fault, LENGTHS[ship])
    layout = completed(rng, dict.fromkeys(cells, ship))
    return f"the {NAMES[ship]} at {_place(cells[0])} is {fault}", as_file(layout)


_FAULTY: dict[str, Callable[[Random], Described]] = {
    "unreadable": _unreadable,
    "rows": _rows,
    "columns": _columns,
    "entries": _entries,
    "ships": _ships,
}
_SINGLE = {"valid": _valid, **_FAULTY}


def _scenario(rng: Random, named_texts: list[tuple[str, str | None]]) -> Scenario:
    files = {
        name: text.removesuffix("\n") if rng.random() < 0.3 else text
        for name, text in named_texts
        if text is not None
    }
    script = tuple(name for name, _ in named_texts)
    return Scenario(file=script[-1], files=files, stdin=script)


def _retry(rng: Random) -> tuple[str, Scenario]:
    count, ends_well = rng.choice([1, 1, 2, 3, 6, 12]), rng.random() < 0.8
    tries = [(f"try{n + 1}.txt", rng.choice(list(_FAULTY.values()))(rng)[1]) for n in range(count)]
    if rng.random() < 0.2:
        tries.append(tries[-1])
    title = f"Asking again after {len(tries)} bad file{'s' * (len(tries) > 1)}"
    if ends_well:
        return f"{title}, then a valid one", _scenario(rng, [*tries, ("board.txt", _valid(rng)[1])])
    return title, _scenario(rng, tries)


def draft(group: str, rng: Random) -> tuple[str, Scenario]:
    """Usually fit for the group. The oracle throws away those that are not."""
    if group == "retry":
        return _retry(rng)
    if group not in (*_SINGLE, "only-verdict"):
        raise ValueError(f"the reference has no generator for the group '{group}'")
    what, text = _SINGLE.get(group, rng.choice(list(_SINGLE.values())))(rng)
    name = rng.choice(_FILE_NAMES)
    if text is None:
        name = f"missing{rng.randint(1, 9999)}{rng.choice(['.txt', '.csv', ''])}"
        what = f"there is no file {name}"
    title = f"Nothing but the verdict: {what}" if group == "only-verdict" else what
    return title[0].upper() + title[1:], _scenario(rng, [(name, text)])
