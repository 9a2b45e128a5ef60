"""A line of input, as values and what stands between them."""

import re
from dataclasses import dataclass, replace

_NUMBER = r"-?\d{1,18}(?:\.\d{1,12})?"
_VALUE = re.compile(rf"((?<![\w.]){_NUMBER}(?!\w|\.\d)|\w+)")


def is_number(value: str) -> bool:
    return value.isascii() and re.fullmatch(_NUMBER, value) is not None


@dataclass(frozen=True)
class Line:
    values: tuple[str, ...]
    gaps: tuple[str, ...]  # before each value, and after the last

    @staticmethod
    def of(text: str) -> "Line":
        pieces = _VALUE.split(text)
        return Line(tuple(pieces[1::2]), tuple(pieces[::2]))

    def __str__(self) -> str:
        return "".join(map("".join, zip(self.gaps, (*self.values, ""), strict=True)))

    @property
    def kinds(self) -> str:
        """`n` for each number and `w` for each word."""
        return "".join("n" if is_number(value) else "w" for value in self.values)

    def with_value(self, index: int, value: str) -> "Line":
        return replace(self, values=(*self.values[:index], value, *self.values[index + 1 :]))

    def without(self, index: int) -> "Line":
        gap = max(1, index) if len(self.values) > 1 else 1
        return Line(
            self.values[:index] + self.values[index + 1 :], self.gaps[:gap] + self.gaps[gap + 1 :]
        )

    def with_twice(self, index: int) -> "Line":
        between = self.gaps[max(1, index)] if len(self.values) > 1 else " "
        return Line(
            self.values[: index + 1] + self.values[index:],
            (*self.gaps[: index + 1], between, *self.gaps[index + 1 :]),
        )


Text = tuple[Line, ...]


def with_line(text: Text, index: int, *lines: Line) -> Text:
    return (*text[:index], *lines, *text[index + 1 :])
