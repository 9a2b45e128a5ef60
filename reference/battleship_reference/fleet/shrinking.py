"""Simpler versions of a scenario, boldest first. The harness drops those that a ruling forbids."""

from collections.abc import Iterator
from dataclasses import replace

from grader import Scenario

from .rules import LENGTHS, SIZE, Grid, cells_of, is_in_shape, parse


def smaller(scenario: Scenario) -> Iterator[Scenario]:
    script = scenario.stdin
    for turn in range(len(script) if len(script) > 1 else 0):
        kept = script[:turn] + script[turn + 1 :]
        files = {name: text for name, text in scenario.files.items() if name in kept}
        yield Scenario(file=kept[-1], files=files, stdin=kept)
    for name, text in scenario.files.items():
        end = "\n" * text.endswith("\n")
        for grid in _simpler_grids(parse(text)):
            simpler = "\n".join(",".join(fields) for fields in grid) + end
            yield replace(scenario, files={**scenario.files, name: simpler})
        if text and not end:
            yield replace(scenario, files={**scenario.files, name: text + "\n"})
    if len(script) == 1 and script != ("board.txt",):
        files = {"board.txt": scenario.files[script[0]]} if scenario.files else {}
        yield Scenario(file="board.txt", files=files, stdin=("board.txt",))


def _simpler_grids(grid: Grid) -> Iterator[Grid]:
    if len(grid) > SIZE + 1:
        yield grid[: SIZE + 1]
    if any(len(fields) > SIZE + 1 for fields in grid):
        yield [fields[: SIZE + 1] for fields in grid]
    for ship, length in LENGTHS.items():
        cells = cells_of(grid, ship)
        if cells and is_in_shape(cells, length):
            # Lined up at the top left, the sound ships leave the eye on what matters.
            cleared = [["" if field == ship else field for field in fields] for fields in grid]
            for row, fields in enumerate(cleared[: cells[0][0]]):
                parked = [*cleared[:row], [ship] * length + fields[length:], *cleared[row + 1 :]]
                if fields[:length] == [""] * length and parked != grid:
                    yield parked
                    break
        elif len(cells) > 1:
            for row, col in cells:
                copy = [list(fields) for fields in grid]
                copy[row - 1][col - 1] = ""
                yield copy
