"""Fresh scenarios for each group, aimed at the places where programs go wrong."""

import string
from collections.abc import Callable
from copy import deepcopy
from random import Random

from grader import Scenario

from ..related import related_cells
from .board import BOAT, BOUNDARY, WATER
from .play import HIT, INTS, MISS, RAND, SHOTS, Game
from .sea import Cell, as_file, enclosed, put

Titled = tuple[str, Scenario]
_UNKNOWN = [c for c in string.printable[:95] if c not in (BOAT, WATER, BOUNDARY)]
_GOOD_NAMES = ["board.txt"] * 8 + ["a.txt", "my.map.txt", "Level_2.txt", "old.dat.txt"]
_BAD_NAMES = ["board.dat", "board", "boardtxt", "board.txt.bak", "board.text", "board.txts"]
_BAD_NAMES += ["a", "txt", "board_txt", "board.tx", "txt.map", "board.ttxt"]


def _near_ends(rng: Random, low: int, high: int) -> int:
    return rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])


class _Board:
    """A valid board, to be spoiled or played on."""

    def __init__(self, rng: Random, boats: int = 0, water: int = 0) -> None:
        self.rng = rng
        self.name = rng.choice(_GOOD_NAMES)
        self.seed = rng.choice(
            [0, INTS[0], INTS[-1], rng.choice(INTS), *rng.sample(range(-99, 999), 6)]
        )
        boats = boats or rng.choice([1, 1, 2, 3, 6, 12])
        self.rows = self.cols = 2
        while (self.rows - 2) * (self.cols - 2) < boats + water:
            sizes = [3, 4, 5, 6, 7, 8, 10, 11, 12, 16, rng.randint(3, 14), rng.randint(13, 40)]
            self.rows, self.cols = rng.choice(sizes), rng.choice(sizes)
            if rng.random() < 0.02:
                self.rows, self.cols = rng.sample([rng.randint(3, 5), rng.randint(50, 140)], 2)
        cells: dict[Cell, None] = {}
        while len(cells) < boats:
            cells[self.inside()] = None
        self.grid = enclosed(self.rows, self.cols, cells)

    def inside(self) -> Cell:
        return _near_ends(self.rng, 1, self.rows - 2), _near_ends(self.rng, 1, self.cols - 2)

    def water(self) -> Cell:
        while True:
            row, col = self.inside()
            if self.grid[row][col] == WATER:
                return row, col

    def edge(self) -> Cell:
        row, col = _near_ends(self.rng, 0, self.rows - 1), _near_ends(self.rng, 0, self.cols - 1)
        return self.rng.choice([(0, col), (self.rows - 1, col), (row, 0), (row, self.cols - 1)])

    def titled(self, title: str, stdin: tuple[str, ...] = (), *, exists: bool = True) -> Titled:
        comma, end = self.rng.choice([", ", ", ", ","]), self.rng.choice(["\n", "\n", ""])
        files = {self.name: as_file(self.grid, self.cols, comma, end)} if exists else {}
        size = f" ({self.rows} by {self.cols})" if exists else ""
        return title + size, Scenario(file=self.name, files=files, seed=self.seed, stdin=stdin)


def _bad_name(board: _Board) -> str:
    board.name = board.rng.choice(_BAD_NAMES)
    return f"a file called {board.name}"


def _ragged_row(board: _Board) -> str:
    row, by = _near_ends(board.rng, 0, board.rows - 1), board.rng.choice([1, 1, 1, 2, 9])
    line = board.grid[row]
    if BOAT not in line[1 : by + 1] and by <= len(line) - 2 and board.rng.random() < 0.5:
        board.grid[row] = line[0] + line[by + 1 :]
        return f"row {row} is short by {by}"
    board.grid[row] = line[0] + (WATER if 0 < row < board.rows - 1 else BOUNDARY) * by + line[1:]
    return f"row {row} is long by {by}"


def _wrong_width(board: _Board) -> str:
    by = 1 if board.cols == 3 else board.rng.choice([-1, 1])
    board.cols += by
    return f"every row is {'short' if by > 0 else 'long'} by 1"


def _set(board: _Board, cell: Cell, symbol: str) -> str:
    board.grid = put(board.grid, cell, symbol)
    return f"'{symbol}' at row {cell[0]}, column {cell[1]}"


def _gap(board: _Board) -> str:
    return _set(board, board.edge(), board.rng.choice([WATER, WATER, BOAT]))


def _inner_wall(board: _Board) -> str:
    return _set(board, board.water(), BOUNDARY)


def _unknown(board: _Board) -> str:
    return _set(board, board.water(), board.rng.choice([*"Hb. |,", board.rng.choice(_UNKNOWN)]))


def _unknown_on_edge(board: _Board) -> str:
    return _set(board, board.edge(), board.rng.choice("X-H. "))


def _related(board: _Board, cell: Cell, symbols: str) -> str:
    """Faults of one kind in related cells: all on the edge, or all in the water."""

    def is_edge(at: Cell) -> bool:
        return at[0] in (0, board.rows - 1) or at[1] in (0, board.cols - 1)

    how, cells = related_cells(board.rng, cell, 0, (board.rows - 1, board.cols - 1))
    cells = [c for c in cells if is_edge(c) == is_edge(cell) and board.grid[c[0]][c[1]] != BOAT]
    chosen = board.rng.choices(symbols, k=board.rng.choice([1, 1, 2]))
    for index, each in enumerate(cells):
        _set(board, each, chosen[index % len(chosen)])
    named = " and ".join(f"'{symbol}'" for symbol in dict.fromkeys(chosen[: len(cells)]))
    where = f"at row {cell[0]}, column {cell[1]}"
    return f"{named} {how}, starting {where}" if cells[1:] else f"{named} {where}"


def _related_gaps(board: _Board) -> str:
    return _related(board, board.edge(), WATER * 2 + BOAT)


def _related_walls(board: _Board) -> str:
    return _related(board, board.water(), BOUNDARY)


def _related_unknowns(board: _Board) -> str:
    return _related(board, board.water(), "Hb. |X")


def _rows_that_cancel(board: _Board) -> str:
    """One row is long and another short, so that the number of cells is right."""
    long, short = board.rng.sample(range(board.rows), 2)
    board.grid[long] = board.grid[long][:2] + board.grid[long][1:]
    cut = board.grid[short].find(WATER if 0 < short < board.rows - 1 else BOUNDARY)
    if cut >= 0:
        board.grid[short] = board.grid[short][:cut] + board.grid[short][cut + 1 :]
    return f"row {long} is long by 1" + (f" and row {short} short by 1" if cut >= 0 else "")


def _no_boat(board: _Board) -> str:
    board.grid = [line.replace(BOAT, WATER) for line in board.grid]
    return "no boat"


def _one_fault(*spoilers: Callable[[_Board], str]) -> Callable[[Random], Titled]:
    def generator(rng: Random) -> Titled:
        board = _Board(rng, water=1)
        return board.titled(rng.choice(spoilers)(board))

    return generator


def _file(rng: Random) -> Titled:
    board = _Board(rng)
    if rng.random() < 0.3:
        return board.titled(f"{board.name} does not exist", exists=False)
    return board.titled(_bad_name(board))


def _priority(rng: Random) -> Titled:
    board = _Board(rng, water=2)
    if rng.random() < 0.05:
        return board.titled(f"{_bad_name(board)} that does not exist", exists=False)
    # A ragged row comes last, as it moves cells.
    spoilers = [_bad_name, _gap, _inner_wall, _unknown, _unknown_on_edge, _no_boat, _ragged_row]
    chosen = sorted(rng.sample(spoilers, 2), key=spoilers.index)
    return board.titled(", and ".join(spoil(board) for spoil in chosen))


class _Player:
    """Types lines with a purpose, keeping the game beside it to know what they will do."""

    def __init__(self, board: _Board) -> None:
        self.board, self.rng = board, board.rng
        self.game = Game(board.grid, board.seed)
        self.script: list[str] = []

    def type(self, line: str) -> None:
        self.script.append(line)
        self.game.answer(line)

    def shoot(self, *symbols: str) -> None:
        """Aim at a cell with one of the symbols, favouring those beside the boundary."""
        cells = [
            (row, col)
            for row, line in enumerate(self.game.cells)
            for col, cell in enumerate(line)
            if cell in symbols
        ]
        if cells:
            favourite = self.board.inside()
            row, col = favourite if favourite in cells else self.rng.choice(cells)
            self.type(f"{row} {col}")

    def safe_shot(self) -> None:
        if self.game.shots > 1:
            self.shoot(BOAT if self.game.boats > 1 and self.rng.random() < 0.5 else WATER)

    def lookalike_shot(self) -> None:
        """At a cell that a careless key, such as row * 10 + column, takes for one already shot."""
        cells = {
            (r, c): cell for r, line in enumerate(self.game.cells) for c, cell in enumerate(line)
        }
        base, turned = (
            self.rng.choice([1, 10, self.game.rows, self.game.cols]),
            self.rng.random() < 0.3,
        )
        keys = {(r, c): c * base + r if turned else r * base + c for r, c in cells}
        used = {keys[cell] for cell in cells if cells[cell] in (HIT, MISS)}
        alike = [cell for cell in cells if cells[cell] == WATER and keys[cell] in used]
        if alike and self.game.shots > 1:
            self.type("{} {}".format(*self.rng.choice(alike)))

    def blunder(self) -> None:
        rng, (row, col) = self.rng, self.board.inside()
        kind = rng.randrange(5)
        if kind == 0:
            self.type(rng.choice(["", "", str(row), "0", "-1", "12", "345"]))
        elif kind == 1:
            self.type("{} {}".format(*self.board.edge()))
        elif kind == 2:
            far = [-1, -1, -7, 100, INTS[0], INTS[-1]]
            bad_row = rng.choice([*far, self.game.rows, self.game.rows, -row])
            bad_col = rng.choice([*far, self.game.cols, self.game.cols, -col])
            self.type(rng.choice([f"{bad_row} {col}", f"{row} {bad_col}", f"{bad_row} {bad_col}"]))
        elif kind == 3 and self.script:
            if self.script[-1] != RAND:
                self.type(self.script[-1])
        else:
            self.shoot(HIT, MISS)

    def next_draw(self) -> Cell:
        random = deepcopy(self.game.random)
        return random.next_int(self.game.rows), random.next_int(self.game.cols)

    def titled(self, title: str) -> Titled:
        return self.board.titled(title, tuple(self.script))


def _map(rng: Random) -> Titled:
    return _Board(rng).titled("the first map")


def _shots(rng: Random) -> Titled:
    player = _Player(_Board(rng, water=2))
    for _ in range(rng.choice([1, 3, 6, 9, 9])):
        player.safe_shot()
        if rng.random() < 0.5:
            player.lookalike_shot()
    return player.titled(f"hits and misses until the shot count is {player.game.shots}")


def _errors(rng: Random) -> Titled:
    player = _Player(_Board(rng, water=2))
    for _ in range(rng.choice([0, 1, 2, 4, 9])):
        player.safe_shot()
    for _ in range(rng.choice([1, 2, 4, 4, 8, 14, 14, 40, 130 if player.game.rows < 6 else 25])):
        player.blunder()
        if rng.random() < 0.3:
            player.safe_shot()
    return player.titled(f"bad input among {len(player.script)} typed lines")


def _rand(rng: Random) -> Titled:
    player = _Player(_Board(rng, water=1))
    for _ in range(rng.choice([1, 3, 6, 12, 20])):
        luck = rng.random()
        if luck < 0.15:
            player.blunder()
        elif luck < 0.3:
            player.safe_shot()
        elif luck < 0.45 and not player.game.over:
            player.type("{} {}".format(*player.next_draw()))
        if player.game.over:
            break
        player.type(RAND)
        if player.game.over:
            break
    return player.titled(f"RAND {player.script.count(RAND)} times with seed {player.board.seed}")


def _endings(rng: Random) -> Titled:
    wins, by_rand = rng.random() < 0.5, rng.random() < 0.3
    shots = rng.choice([SHOTS, SHOTS, SHOTS - 1, 1, rng.randint(1, SHOTS)]) if wins else SHOTS
    hits = _near_ends(rng, wins, shots)
    afloat = 0 if wins else rng.choice([1, 1, 2, 5, 11, 30])
    player = _Player(_Board(rng, boats=hits + afloat, water=shots - hits))
    targets = [BOAT] * (hits - wins) + [WATER] * (shots - hits)
    rng.shuffle(targets)
    for target in targets + [BOAT] * wins:
        while rng.random() < 0.2:
            player.blunder()
        for _ in range(8 * by_rand):
            row, col = player.next_draw()
            cell = player.game.cells[row][col]
            if cell in (BOAT, WATER) and cell != target:
                break
            player.type(RAND)
            if cell == target:
                target = ""
                break
        player.shoot(target)
    how = f"a win with shot {shots}" if wins else f"a loss with {afloat} afloat"
    return player.titled(how)


_GENERATORS: dict[str, Callable[[Random], Titled]] = {
    "file": _file,
    "columns": _one_fault(_ragged_row, _ragged_row, _ragged_row, _wrong_width, _rows_that_cancel),
    "boundary": _one_fault(_gap, _gap, _inner_wall, _related_gaps, _related_gaps, _related_walls),
    "symbols": _one_fault(
        _unknown, _unknown, _unknown, _no_boat, _related_unknowns, _related_unknowns
    ),
    "priority": _priority,
    "map": _map,
    "shots": _shots,
    "errors": _errors,
    "rand": _rand,
    "endings": _endings,
}


def draft(group: str, rng: Random) -> Titled:
    """Usually fit for the group. The oracle throws away those that are not."""
    if group not in _GENERATORS:
        raise ValueError(f"the reference has no generator for the group '{group}'")
    title, scenario = _GENERATORS[group](rng)
    return (title if title.startswith(scenario.file) else title[0].upper() + title[1:]), scenario
