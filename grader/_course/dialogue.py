"""The small language of a case's `expected` text. docs/cases.md describes it for authors."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader._base.long_lines import LongLines

TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


@dataclass(frozen=True, slots=True)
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
    turns: tuple[tuple[Item, ...], ...]  # before any input, after each line, and after its end
    typed: tuple[str, ...]
    ends_input: bool = False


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
END_OF_INPUT = "[end of input]"
_MOST_UNORDERED = 5
_DEEPEST = 20
_MOST_READINGS = 256


def escape(line: str) -> str:
    """A line of output as it must be written to stand for itself."""
    return "\\" + line if line.startswith((">", "[", "\\")) else line


def typed_line(text: str) -> str:
    return f"> {text}" if text else ">"


def is_typed(line: str) -> bool:
    return line == ">" or line.startswith("> ")


def starts_turn(line: str) -> bool:
    return is_typed(line) or line.rstrip() == END_OF_INPUT


def plain(lines: Sequence[str]) -> Dialogue:
    """Output in which every line stands for itself, but for terminal codes and trailing spaces."""
    return _long_plain(lines.text) if isinstance(lines, LongLines) else _short_plain(tuple(lines))


@lru_cache(maxsize=1)
def _long_plain(text: str) -> Dialogue:
    return _plain(text.split("\n"))


@lru_cache(maxsize=1024)
def _short_plain(lines: tuple[str, ...]) -> Dialogue:
    return _plain(lines)


def _plain(lines: Sequence[str]) -> Dialogue:
    texts = (TERMINAL_CODE.sub("", line).rstrip(" \t\r") for line in lines)
    return Dialogue((tuple(Line(text) for text in texts if text),), ())


@lru_cache(maxsize=4096)
def parse(lines: tuple[str, ...]) -> Dialogue:
    turns: list[list[Item]] = [[]]
    typed, ends_input = [], False
    stream = ((index, line) for index, line in enumerate(lines) if line.strip())
    for index, line in stream:
        if not starts_turn(line):
            turns[-1].append(_item(index, line.rstrip(), stream, depth=0))
            continue
        if ends_input:
            raise DialogueError(index, f"no input can follow {END_OF_INPUT}. Remove one.")
        turns.append([])
        if is_typed(line):
            typed.append(line[2:])
        else:
            ends_input = True
    return Dialogue(tuple(map(tuple, turns)), tuple(typed), ends_input)


def _item(index: int, line: str, stream: Iterator[tuple[int, str]], depth: int) -> Item:
    if line.startswith(">") or line == END_OF_INPUT:
        raise DialogueError(
            index,
            "typed input is `> text`, outside any block. For output that starts with > write \\>.",
        )
    if not line.startswith("["):
        return Line(line.removeprefix("\\"))
    if line in _MARKS:
        return _MARKS[line]
    if line in _SEPARATORS:
        return _block(index, line, stream, depth + 1)
    if like := re.fullmatch(r"\[like (.+?)\] (.+)", line):
        try:
            return Like(like[1], re.compile(like[2]))
        except re.error as error:
            raise DialogueError(index, f"the pattern is not valid: {error}.") from error
    known = ", ".join([*_SEPARATORS, *_MARKS, END_OF_INPUT, "[like LABEL] PATTERN"])
    raise DialogueError(
        index, f"{line} means nothing here. Use {known}; for output that starts with [ write \\[."
    )


def _block(start: int, opener: str, stream: Iterator[tuple[int, str]], depth: int) -> Item:
    if depth > _DEEPEST:
        raise DialogueError(start, f"marks are nested over {_DEEPEST} deep. Simplify them.")
    branches: list[list[Item]] = [[]]
    for index, line in stream:
        if line.rstrip() == "[end]":
            break
        if line.rstrip() == _SEPARATORS[opener]:
            branches.append([])
        else:
            branches[-1].append(_item(index, line.rstrip(), stream, depth))
    else:
        raise DialogueError(start, f"{opener} has no [end]. Add one.")
    done = tuple(map(tuple, branches))
    if opener != "[any order]":
        return Choice((*done, ()) if opener == "[optional]" else done)
    if len(done) > _MOST_UNORDERED:
        raise DialogueError(start, f"[any order] takes at most {_MOST_UNORDERED} parts.")
    if _readings([AnyOrder(done)]) > _MOST_READINGS:
        raise DialogueError(start, "this [any order] holds too many others to try. Simplify it.")
    return AnyOrder(done)


def _readings(items: Sequence[Item]) -> int:
    """How often the most repeated of these items is tried while a turn is matched."""
    most = 1
    for item in (item for item in items if isinstance(item, Choice | AnyOrder)):
        times = 1 << (len(item.branches) - 1) if isinstance(item, AnyOrder) else 1
        most = max(most, times * max(map(_readings, item.branches)))
    return most


def written(items: Sequence[Item]) -> Iterator[str]:
    """The lines that parse as these items."""
    marks = {item: mark for mark, item in _MARKS.items()}
    for item in items:
        if isinstance(item, Line):
            yield escape(item.text)
        elif isinstance(item, Like):
            yield f"[like {item.label}] {item.pattern.pattern}"
        elif isinstance(item, Choice | AnyOrder):
            yield from _written_block(item)
        else:
            yield marks[item]


def _written_block(block: Choice | AnyOrder) -> Iterator[str]:
    opener, branches = "[any order]", block.branches
    if isinstance(block, Choice):
        is_optional = len(branches) == 2 and not branches[1]
        opener, branches = ("[optional]", branches[:1]) if is_optional else ("[either]", branches)
    for index, branch in enumerate(branches):
        yield (_SEPARATORS[opener] or "") if index else opener
        yield from written(branch)
    yield "[end]"


def fewest_bytes(items: Sequence[Item]) -> int:
    """The size of the shortest output that these items allow, with a byte after each line."""
    size = 0
    for item in items:
        if isinstance(item, Line):
            size += len(item.text.encode(errors="replace")) + 1
        elif isinstance(item, Choice):
            size += min(map(fewest_bytes, item.branches))
        elif isinstance(item, AnyOrder):
            size += sum(map(fewest_bytes, item.branches))
    return size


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
