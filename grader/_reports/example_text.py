"""One case as text: its input, the dialogue, and the expected lines beside the program's."""

import shlex
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

import click

from grader._marking.run import Example

INDENT = "   "
_EARLIER_LINES, _FILE_LINES = 14, 24
_Row = tuple[str, Callable[[str], str]]  # a line, and its style apart so that it can be measured
_BLANK: _Row = ("", str)


@dataclass(frozen=True)
class ExampleText:
    width: int = 80
    encoding: str = "utf-8"  # what cannot be encoded in it is escaped when it is printed
    whole: bool = False

    def wrapped(self, text: str, indent: str = "") -> list[str]:
        return textwrap.wrap(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent or INDENT,
            break_on_hyphens=False,
        )

    def lines(self, example: Example) -> Iterator[str]:
        yield from self.wrapped(f"Case: {example.title}", INDENT)
        if example.arguments:
            yield f"{INDENT}Arguments: {shlex.join(example.arguments)}"
        if example.code:
            yield from self._file("The code", example.code)
        for name, text in example.files.items():
            yield from self._file(name, text)
        if example.piped is not None:
            yield from self._file("The input", example.piped)
        yield from self._dialogue(example)
        if example.difference:
            yield from ("", *self._contrast(example, example.difference.columns))
        else:
            yield from (f"{INDENT}  {line}" for line in example.actual or ["(nothing)"])

    def _file(self, name: str, text: str) -> Iterator[str]:
        lines = text.removesuffix("\n").split("\n") if text else []
        yield f"{INDENT}{name}{':' if lines else ' is empty'}"
        if len(lines) > _FILE_LINES and not self.whole:
            lines[_FILE_LINES:] = ["…"]
        yield from (f"{INDENT}  {line}" for line in lines)

    def _dialogue(self, example: Example) -> Iterator[str]:
        earlier = example.earlier
        if earlier or not example.difference:
            is_typed = example.piped is None and not example.code
            yield f"{INDENT}{'The dialogue' if is_typed else 'Your output'}:"
        if len(earlier) > _EARLIER_LINES and not self.whole:
            typed = [line or "an empty line" for by_us, line in earlier[:-_EARLIER_LINES] if by_us]
            cut = f"… after typing {', '.join(typed)}" if typed else "…"
            yield from self.wrapped(cut, f"{INDENT}  ")
            earlier = earlier[-_EARLIER_LINES:]
        for is_typed, line in earlier:
            if is_typed:
                yield INDENT + click.style(f"> {line or '(an empty line)'}", bold=True)
            else:
                yield f"{INDENT}  {line}"

    def _contrast(self, example: Example, columns: tuple[int, int]) -> Iterator[str]:
        file = example.difference.file if example.difference else ""
        titles = (f"Expected {file}", f"Your {file}") if file else ("Expected", "Your program")
        left = self._side(titles[0], "green", example.expected, example.expected_mark, columns[0])
        right = self._side(titles[1], "red", example.actual, example.actual_mark, columns[1])
        left_width, right_width = (max(self._cells(t) for t, _ in side) for side in (left, right))
        if len(INDENT) + left_width + 3 + right_width > self.width:
            yield from (INDENT + style(text) for text, style in left + right)
            return
        # The two marked lines stand side by side.
        lead = (example.expected_mark or 0) - (example.actual_mark or 0)
        (right if lead > 0 else left)[1:1] = [_BLANK] * abs(lead)
        for (text, style), (other, other_style) in zip_longest(left, right, fillvalue=_BLANK):
            gap = " " * (left_width - self._cells(text))
            yield f"{INDENT}{style(text)}{gap} | {other_style(other)}".rstrip()

    def _side(
        self, title: str, colour: str, lines: Sequence[str], mark: int | None, column: int
    ) -> list[_Row]:
        marked = partial(click.style, fg=colour, bold=True)
        side: list[_Row] = [(title, partial(click.style, bold=True))]
        for index, line in enumerate(lines):
            side.append((f"  {line}", marked if index == mark else str))
            if index == mark:
                side.append((" " * (2 + self._cells(line[:column])) + "^", marked))
        return side

    def _cells(self, text: str) -> int:
        """How wide the text is on the terminal."""
        printed = text.encode(self.encoding, "backslashreplace").decode(self.encoding)
        if printed.isascii():
            return len(printed)
        from wcwidth import wcswidth

        return max(int(wcswidth(printed)), 0) or len(printed)
