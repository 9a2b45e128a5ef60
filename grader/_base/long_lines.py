"""Many lines stored as one string, as a tuple of short lines takes ten times the memory."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

_FEWEST_TO_PACK = 8


class LongLines(Sequence[str]):
    """A stand-in for the tuple of a text's lines, which compares equal to that tuple."""

    def __init__(self, text: str) -> None:
        """`text` has a newline between each two lines."""
        self.text, self._count = text, text.count("\n") + 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.split("\n"))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) and not (index.start or index.step) and (index.stop or 0) > 0:
            return tuple(self.text.split("\n", index.stop)[: index.stop])
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | LongLines) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))  # cache keys and counts of distinct inputs are made from it

    def __add__(self, other: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self) + other


def packed_lines(text: str) -> tuple[str, ...]:
    """The lines of a text, as a tuple or as something that serves for one."""
    lines = LongLines(text.removesuffix("\n"))
    if len(lines) >= _FEWEST_TO_PACK:
        return cast(tuple[str, ...], lines)
    return tuple(lines) if text else ()


def text_of(lines: Sequence[str]) -> str:
    return lines.text if isinstance(lines, LongLines) else "\n".join(lines)
