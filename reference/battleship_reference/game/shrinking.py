"""Simpler versions of a scenario, boldest first. The harness drops those that a ruling forbids."""

from collections.abc import Iterator
from dataclasses import replace

from grader import Scenario

from . import board
from .play import RAND, plain_int
from .sea import as_file, put


def smaller(scenario: Scenario) -> Iterator[Scenario]:
    script = scenario.stdin
    for size in sorted({len(script), len(script) // 2, len(script) // 4, 1} - {0}, reverse=True):
        for start in reversed(range(0, len(script), size)):
            yield replace(scenario, stdin=script[:start] + script[start + size :])
    if scenario.file in scenario.files:
        yield from _smaller_boards(scenario, scenario.files[scenario.file])
    if RAND not in script and scenario.seed != 1:
        yield replace(scenario, seed=1)


def _smaller_boards(scenario: Scenario, text: str) -> Iterator[Scenario]:
    rows, cols, grid = board.parse(text)
    comma, end = ", " if ", " in text.split("\n")[0] else ",", "\n" * text.endswith("\n")

    def with_board(lines: list[str], width: int, script: tuple[str, ...]) -> Scenario:
        files = {scenario.file: as_file(lines, width, comma, end)}
        return replace(scenario, files=files, stdin=script)

    for size in (8, 1):
        for row in range(1, rows - size):
            kept = grid[:row] + grid[row + size :]
            yield with_board(kept, cols, _shifted(scenario.stdin, 0, row, size))
        for col in range(1, cols - size):
            kept = [line[:col] + line[col + size :] for line in grid]
            yield with_board(kept, cols - size, _shifted(scenario.stdin, 1, col, size))
    for row, line in enumerate(grid[1:-1], 1):
        for col, cell in enumerate(line[1:-1], 1):
            if cell != board.WATER:
                yield with_board(put(grid, (row, col), board.WATER), cols, scenario.stdin)
    if (tidy := as_file(grid, cols)) != text:
        yield replace(scenario, files={scenario.file: tidy})
    if scenario.file != "board.txt":
        yield replace(scenario, file="board.txt", files={"board.txt": text})


def _shifted(script: tuple[str, ...], axis: int, cut: int, size: int) -> tuple[str, ...]:
    """The script after rows or columns were cut out, with each shot still on its own cell."""
    moved = []
    for line in script:
        words = line.split(" ")
        number = plain_int(words[axis]) if len(words) == 2 else None
        if number is not None and number >= cut + size:
            words[axis] = str(number - size)
        moved.append(" ".join(words))
    return tuple(moved)
