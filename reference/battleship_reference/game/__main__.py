"""The game at the console: `python -m battleship_reference.game FILE SEED`."""

import sys

from ..console import ask, read_file
from . import board, messages
from .play import Game


def play(game: Game) -> None:
    while not game.over:
        print(*game.status(), "", sep="\n")
        typed = ask(messages.PROMPT)
        if typed is None:
            return
        print(game.answer(typed))
    print(game.last_words())


def main(arguments: list[str]) -> int:
    try:
        name, seed = arguments[0], int(arguments[1])
    except (IndexError, ValueError):
        print("Give a board file and a whole number as the seed: FILE SEED", file=sys.stderr)
        return 2
    text = read_file(name)
    try:
        faults = board.file_faults(name, text)
    except ValueError:
        if name.endswith(".txt"):
            print(f"{name} must start with its rows and columns, such as 7, 10", file=sys.stderr)
            return 2
        faults = [messages.NOT_TXT]
    if text is None or faults:
        print(faults[0])
    else:
        play(Game(board.parse(text)[2], seed))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
