"""What is so in a case or in one of its turns, so that feedback can say where a program fails."""

from collections.abc import Iterator

from grader import Scenario

from . import board, messages
from .board import BOAT, BOUNDARY, WATER
from .play import HIT, RAND, Game, plain_int

_FAULTS = {
    messages.NOT_TXT: "the file's name does not end in .txt",
    messages.NO_FILE: "the file does not exist",
    messages.COL_MISMATCH: "a row has the wrong length",
    messages.MISSING_BOUNDARY: "the edge has a gap",
    messages.NOT_ON_EDGE: "a boundary stands inside the board",
    messages.UNKNOWN_SYMBOL: "the board has an unknown symbol",
    messages.NO_BOAT: "the board has no boat",
}
_ANSWERS = {
    messages.NEED_NUMBERS: "the input is not two numbers or RAND",
    messages.OUT_OF_BOUNDS: "a shot is out of bounds",
    messages.ALREADY_SHOT: "a shot is repeated",
}


def traits(scenario: Scenario, faults: list[str]) -> dict[str, tuple[int, ...]]:
    """Each with its turns, or with none if it is so of the whole case. The broadest come first."""
    found: dict[str, tuple[int, ...]] = dict.fromkeys(_of_the_file(scenario, faults), ())
    if not faults:
        game = Game(board.parse(scenario.files[scenario.file])[2], scenario.seed or 0)
        for turn, typed in enumerate(scenario.stdin, 1):
            for trait in () if game.over else _of_a_turn(game, typed, scenario.stdin[: turn - 1]):
                found[trait] = (*found.get(trait, ()), turn)
    return found


def _chosen(candidates: dict[str, object]) -> Iterator[str]:
    return (trait for trait, is_so in candidates.items() if is_so)


def _of_the_file(scenario: Scenario, faults: list[str]) -> Iterator[str]:
    text = scenario.files.get(scenario.file)
    yield "the file has a fault" if faults else "the board is valid"
    yield from (_FAULTS[fault] for fault in faults[:1])
    yield from _chosen(
        {
            "the file has several kinds of fault": len(faults) > 1,
            "the file's name has several dots": scenario.file.count(".") > 1,
            "the board is read": text and messages.NOT_TXT not in faults,
        }
    )
    if text and messages.NOT_TXT not in faults:
        yield from _of_the_board(text, is_valid=not faults)


def _of_the_board(text: str, *, is_valid: bool) -> Iterator[str]:
    rows, cols, grid = board.parse(text)
    cells = {(r, c): cell for r, line in enumerate(grid) for c, cell in enumerate(line)}
    boats = [place for place, cell in cells.items() if cell == BOAT]
    is_ragged = any(len(line) != cols for line in grid)
    gaps = [
        (r, c)
        for (r, c), cell in cells.items()
        if cell != BOUNDARY and not is_ragged and (r in (0, rows - 1) or c in (0, cols - 1))
    ]
    yield from _chosen(
        {
            "the board is not square": rows != cols,
            "the board has more rows than columns": rows > cols,
            "the board has more columns than rows": cols > rows,
            "the board has ten rows or more": rows >= 10,
            "the board has ten columns or more": cols >= 10,
            "the header has no space": ", " not in text.partition("\n")[0],
            "the file has no final newline": not text.endswith("\n"),
            "a row is too short": any(len(line) < cols for line in grid),
            "a row is too long": any(len(line) > cols for line in grid),
            "the top row has a gap": any(r == 0 for r, _ in gaps),
            "the bottom row has a gap": any(r == rows - 1 for r, _ in gaps),
            "the left side has a gap": any(c == 0 for _, c in gaps),
            "the right side has a gap": any(c == cols - 1 for _, c in gaps),
            "a boat stands on the edge": any(cells[place] == BOAT for place in gaps),
            "the board has only one boat": is_valid and len(boats) == 1,
            "a boat is in the last inner row": is_valid and any(r == rows - 2 for r, _ in boats),
            "a boat is in the last inner column": is_valid and any(c == cols - 2 for _, c in boats),
        }
    )


def _of_a_turn(game: Game, typed: str, earlier: tuple[str, ...]) -> list[str]:
    """Plays the turn."""
    numbers = [number for number in map(plain_int, typed.split(" ")) if number is not None]
    found = ["something is typed"]
    if len(numbers) == 2:
        found += _of_a_typed_shot(game, *numbers)
    shots, boats = game.shots, game.boats
    answer = game.answer(typed)
    found += _chosen(
        {
            "RAND is typed": typed == RAND,
            "RAND is typed again": typed == RAND and RAND in earlier,
            "the input is refused": answer in _ANSWERS,
            _ANSWERS.get(answer, "a shot is fired"): True,
            "the line is empty": not typed,
            "a shot hits": game.boats < boats,
            "a shot misses": game.shots < shots and game.boats == boats,
            "the game ends": game.over,
            "the game is won": game.boats == 0,
            "the game is lost": game.over and game.boats,
            "the tenth shot is fired": game.shots == 0,
            "one shot is left": shots == 2 and game.shots == 1,
        }
    )
    return found


def _of_a_typed_shot(game: Game, row: int, col: int) -> Iterator[str]:
    is_on_board = 0 <= row < game.rows and 0 <= col < game.cols
    cell = game.cells[row][col] if is_on_board else ""
    return _chosen(
        {
            "two numbers are typed": True,
            "the typed row and column differ": row != col,
            "a typed number is negative": min(row, col) < 0,
            "a typed number has several digits": max(row, col) >= 10,
            "a typed shot is off the board": not is_on_board,
            "a typed shot is on the boundary": cell == BOUNDARY,
            "a typed shot is in the last inner row": cell and row == game.rows - 2,
            "a typed shot is in the last inner column": cell and col == game.cols - 2,
            "an earlier hit is typed again": cell == HIT,
            "an earlier miss is typed again": cell not in ("", HIT, BOAT, WATER, BOUNDARY),
        }
    )
