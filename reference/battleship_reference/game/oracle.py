"""What the rulings allow a program to print, and a case to hold. The harness calls these."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from random import Random

from grader import Expected, Scenario

from . import board, messages
from .generators import draft
from .play import INTS, RAND, Game, plain_int
from .shrinking import smaller
from .traits import traits

__all__ = ["expected", "generate", "group_of", "objections", "smaller"]

_BOUNDARY_FAULTS = [messages.MISSING_BOUNDARY, messages.NOT_ON_EDGE]
_PROMPT_ALONE_AFTER = (messages.NEED_NUMBERS, messages.ALREADY_SHOT)
_INPUT_ERRORS = (*_PROMPT_ALONE_AFTER, messages.OUT_OF_BOUNDS)
_GROUP_OF_FAULT = {
    messages.NOT_TXT: "file",
    messages.NO_FILE: "file",
    messages.COL_MISMATCH: "columns",
    messages.MISSING_BOUNDARY: "boundary",
    messages.NOT_ON_EDGE: "boundary",
    messages.UNKNOWN_SYMBOL: "symbols",
    messages.NO_BOAT: "symbols",
}


def _faults(scenario: Scenario) -> list[str]:
    text = scenario.files.get(scenario.file)
    if text is not None and not re.match(r"\s*[1-9]\d*\s*,\s*[1-9]\d* *(\n|$)", text):
        raise ValueError("the board's first line must be its rows and columns, such as 7, 10")
    return board.file_faults(scenario.file, text)


def _new_game(scenario: Scenario) -> Game:
    return Game(board.parse(scenario.files[scenario.file])[2], scenario.seed or 0)


def _either(*branches: list[str]) -> list[str]:
    if all(branch == branches[0] for branch in branches):
        return branches[0]
    return ["[either]", *[line for branch in branches for line in [*branch, "[or]"]][:-1], "[end]"]


def _optional(lines: list[str]) -> list[str]:
    return ["[optional]", *lines, "[end]"]


def expected(scenario: Scenario, group: str) -> Expected:
    return replace(_dialogue(scenario), traits=traits(scenario, _faults(scenario)))


def _dialogue(scenario: Scenario) -> Expected:
    if faults := _faults(scenario):
        equal = [f for f in faults if f in _BOUNDARY_FAULTS and faults[0] in _BOUNDARY_FAULTS]
        return Expected(lines=tuple(_either(*([fault] for fault in equal or faults[:1]))))
    game = _new_game(scenario)
    lines = [*game.status(), messages.PROMPT]
    hints = {}
    for turn, typed in enumerate(scenario.stdin):
        first_draw = typed == RAND and RAND not in scenario.stdin[:turn]
        swapped = _column_first(deepcopy(game)) if first_draw else None
        answer = game.answer(typed)
        if swapped not in (None, answer, *_INPUT_ERRORS):
            hints[str(swapped)] = (
                "The column seems to be drawn before the row. That would give this very shot."
            )
        lines += [f"> {typed}" if typed else ">", answer]
        if game.over:
            return Expected(lines=(*lines, *_ending(game)), hints=hints)
        status = _optional(game.status()) if answer in _PROMPT_ALONE_AFTER else game.status()
        lines += [*status, messages.PROMPT]
    return Expected(lines=tuple(lines), ends="waiting", hints=hints)


def _column_first(game: Game) -> str:
    col = game.random.next_int(game.cols)
    return game.shoot(game.random.next_int(game.rows), col)


def _ending(game: Game) -> list[str]:
    label = " or ".join(f'"{phrase}"' for phrase in messages.WIN_PHRASES)
    win = f"[like a line with {label}] (?i).*({'|'.join(messages.WIN_PHRASES)}).*"
    last_map = [*_optional([messages.MAP]), *_either(game.map(), game.map(boats_as=board.BOAT))]
    return [
        "[any order]",
        game.last_words() if game.boats else win,
        "[and]",
        *_optional(last_map),
        "[and]",
        *_optional([game.shots_line()]),
        "[end]",
    ]


def group_of(scenario: Scenario) -> str:
    if faults := _faults(scenario):
        return "priority" if len(faults) > 1 else _GROUP_OF_FAULT[faults[0]]
    game = _new_game(scenario)
    answers = [game.answer(typed) for typed in scenario.stdin if not game.over]
    if game.over:
        return "endings"
    if RAND in scenario.stdin:
        return "rand"
    if set(answers) & set(_INPUT_ERRORS):
        return "errors"
    return "shots" if answers else "map"


def objections(scenario: Scenario, group: str) -> Iterator[str]:
    if scenario.seed is None or scenario.seed not in INTS:
        yield "the seed must fit a Java int (G1)"
    if scenario.file.lower().endswith(".txt") and not scenario.file.endswith(".txt"):
        yield "an upper-case extension is not tested (G2)"
    faults = _faults(scenario)
    if len(faults) > 1 and group != "priority":
        yield "a file with several kinds of fault belongs in the priority group (G3)"
    if scenario.file in scenario.files:
        yield from _board_objections(scenario.files[scenario.file], faults)
    game = None if faults else _new_game(scenario)
    for typed in scenario.stdin:
        if game is None or game.over:
            yield f"'{typed}' comes after the program has ended"
            return
        words = typed.split(" ")
        if typed not in ("", RAND) and (len(words) > 2 or None in map(plain_int, words)):
            yield f"the handout excuses input such as '{typed}' (G8)"
        game.answer(typed)


def _board_objections(text: str, faults: list[str]) -> Iterator[str]:
    header, *grid = text.removesuffix("\n").split("\n")
    rows, cols, _ = board.parse(text)
    if not re.fullmatch(r"[1-9]\d*, ?[1-9]\d*", header) or min(rows, cols) < 3:
        yield "the header must look like '7, 10' or '7,10', and be at least 3 by 3 (G6)"
    if not all(line.strip() and line.isascii() and line.isprintable() for line in grid):
        yield "boards are printable ASCII with no blank lines"
    ninth_bad_case = (rows, len(grid), faults) == (7, 8, [messages.MISSING_BOUNDARY])
    if len(grid) != rows and not (ninth_bad_case and set(grid[6]) != {board.BOUNDARY}):
        yield "the handout lets programs assume that the number of rows is right (G5)"


def generate(group: str, rng: Random) -> tuple[str, Scenario]:
    while True:
        title, scenario = draft(group, rng)
        if group_of(scenario) == group and not any(objections(scenario, group)):
            return title, scenario
