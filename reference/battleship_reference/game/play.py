"""The rules of the shooting game, with no input or output."""

from . import messages
from .board import BOAT, BOUNDARY, WATER
from .java_random import JavaRandom

HIT, MISS = "H", "."
SHOTS = 10
RAND = "RAND"
INTS = range(-(2**31), 2**31)


def plain_int(word: str) -> int | None:
    """The value of a number written as Java would print an int."""
    try:
        number = int(word)
    except ValueError:
        return None
    return number if str(number) == word and number in INTS else None


class Game:
    def __init__(self, grid: list[str], seed: int) -> None:
        self.cells = [list(line) for line in grid]
        self.rows, self.cols = len(grid), len(grid[0])
        self.shots = SHOTS
        self.random = JavaRandom(seed)

    @property
    def boats(self) -> int:
        return sum(line.count(BOAT) for line in self.cells)

    @property
    def over(self) -> bool:
        return self.boats == 0 or self.shots == 0

    def map(self, boats_as: str = WATER) -> list[str]:
        return ["".join(line).replace(BOAT, boats_as) for line in self.cells]

    def shots_line(self) -> str:
        return messages.SHOTS_LEFT.format(shots=self.shots)

    def status(self) -> list[str]:
        return [messages.MAP, *self.map(), self.shots_line()]

    def last_words(self) -> str:
        return messages.WIN if self.boats == 0 else messages.LOSS.format(boats=self.boats)

    def answer(self, typed: str) -> str:
        """Play one typed line."""
        if typed == RAND:
            row = self.random.next_int(self.rows)
            col = self.random.next_int(self.cols)
            return self.shoot(row, col)
        first, _, second = typed.partition(" ")
        typed_row, typed_col = plain_int(first), plain_int(second)
        if typed_row is None or typed_col is None:
            return messages.NEED_NUMBERS
        return self.shoot(typed_row, typed_col)

    def shoot(self, row: int, col: int) -> str:
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return messages.OUT_OF_BOUNDS
        cell = self.cells[row][col]
        if cell == BOUNDARY:
            return messages.OUT_OF_BOUNDS
        if cell in (HIT, MISS):
            return messages.ALREADY_SHOT
        self.shots -= 1
        self.cells[row][col] = HIT if cell == BOAT else MISS
        return (messages.HIT if cell == BOAT else messages.MISS).format(row=row, col=col)
