"""The small language of a case's `expected` text. docs/cases.md describes it for authors."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Line:
    text: str


@dataclass(frozen=True)
class Like:
    label: str
    pattern: re.Pattern[str]


@dataclass(frozen=True)
class FreeText:
    is_prompt: bool


@dataclass(frozen=True)
class Join:
    """The next line may stand on the same line as the last, after one space."""


@dataclass(frozen=True)
class Choice:
    branches: tuple[tuple["Item", ...], ...]


@dataclass(frozen=True)
class AnyOrder:
    branches: tuple[tuple["Item", ...], ...]


Item = Line | Like | FreeText | Join | Choice | AnyOrder


@dataclass(frozen=True)
class Dialogue:
    turns: tuple[tuple[Item, ...], ...]  # one more than there are typed lines
    typed: tuple[str, ...]


class DialogueError(ValueError):
    def __init__(self, index: int, problem: str) -> None:
        super().__init__(problem)
        self.index = index


_MARKS: dict[str, Item] = {
    "[prompt]": FreeText(is_prompt=True),
    "[any text]": FreeText(is_prompt=False),
    "[same line or next]": Join(),
}
_SEPARATORS = {"[either]": "[or]", "[any order]": "[and]", "[optional]": None}
_MOST_UNORDERED = 5


def escape(line: str) -> str:
    """A line of output as it must be written to stand for itself."""
    return "\\" + line if line.startswith((">", "[", "\\")) else line


def typed_line(text: str) -> str:
    return f"> {text}" if text else ">"


@lru_cache(maxsize=4096)
def parse(lines: tuple[str, ...]) -> Dialogue:
    turns: list[list[Item]] = [[]]
    typed = []
    stream = ((index, line) for index, line in enumerate(lines) if line.strip())
    for index, line in stream:
        if line == ">" or line.startswith("> "):
            typed.append(line[2:])
            turns.append([])
        else:
            turns[-1].append(_item(index, line.rstrip(), stream))
    return Dialogue(tuple(map(tuple, turns)), tuple(typed))


def _item(index: int, line: str, stream: Iterator[tuple[int, str]]) -> Item:
    if line.startswith(">"):
        raise DialogueError(
            index,
            "typed input is `> text`, outside any block. For output that starts with > write \\>.",
        )
    if not line.startswith("["):
        return Line(line.removeprefix("\\"))
    if line in _MARKS:
        return _MARKS[line]
    if line in _SEPARATORS:
        return _block(index, line, stream)
    if like := re.fullmatch(r"\[like (.+?)\] (.+)", line):
        try:
            return Like(like[1], re.compile(like[2]))
        except re.error as error:
            raise DialogueError(index, f"the pattern is not valid: {error}.") from error
    known = ", ".join([*_SEPARATORS, *_MARKS, "[like LABEL] PATTERN"])
    raise DialogueError(
        index, f"{line} means nothing here. Use {known}; for output that starts with [ write \\[."
    )


def _block(start: int, opener: str, stream: Iterator[tuple[int, str]]) -> Item:
    branches: list[list[Item]] = [[]]
    for index, line in stream:
        if line.rstrip() == "[end]":
            break
        if line.rstrip() == _SEPARATORS[opener]:
            branches.append([])
        else:
            branches[-1].append(_item(index, line.rstrip(), stream))
    else:
        raise DialogueError(start, f"{opener} has no [end]. Add one.")
    done = tuple(map(tuple, branches))
    if opener != "[any order]":
        return Choice((*done, ()) if opener == "[optional]" else done)
    if len(done) > _MOST_UNORDERED:
        raise DialogueError(start, f"[any order] takes at most {_MOST_UNORDERED} parts.")
    return AnyOrder(done)


def demands_output(items: Sequence[Item]) -> bool:
    """Whether a program that prints nothing would fail these items."""
    return any(
        isinstance(item, Line | Like)
        or (isinstance(item, Choice) and all(map(demands_output, item.branches)))
        or (isinstance(item, AnyOrder) and any(map(demands_output, item.branches)))
        for item in items
    )


def leaves(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Choice | AnyOrder):
            for branch in item.branches:
                yield from leaves(branch)
        else:
            yield item
