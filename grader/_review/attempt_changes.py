"""What changed between two attempts, file by file."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from grader._base.text import shorten, visible, visible_lines
from grader._intake.submission import Sources

# Comparing can take the square of the number of lines, and the desk waits for it.
_MOST_LINES, _MOST_CHARACTERS = 3000, 500_000
_WIDEST_LINE = 1000
_LINES_AROUND = 3


@dataclass(frozen=True)
class Line:
    old: int | None  # its number in each attempt that has it
    new: int | None
    text: str


@dataclass(frozen=True)
class FileChange:
    """All text is safe to print."""

    path: str
    kind: Literal["added", "removed", "changed"]
    passages: list[list[Line]]
    note: str = ""  # why there are no passages


def changes_between(old: Sources, new: Sources) -> Iterator[FileChange]:
    before: dict[str, str | bytes] = {**old.data, **old.files}
    after: dict[str, str | bytes] = {**new.data, **new.files}
    for path in sorted(before.keys() | after.keys()):
        if before.get(path) != after.get(path):
            passages, note = _compared(before.get(path, ""), after.get(path, ""))
            is_in_both = path in before and path in after
            yield FileChange(
                visible(path),
                "changed" if is_in_both else "added" if path in after else "removed",
                passages,
                note
                or ("" if passages else "Only its line ends." if is_in_both else "It is empty."),
            )


def _compared(old: str | bytes, new: str | bytes) -> tuple[list[list[Line]], str]:
    before, after = _lines_of(old), _lines_of(new)
    if before is None or after is None:
        return [], "It is binary, or not UTF-8, so it is not shown."
    if max(len(old), len(new)) > _MOST_CHARACTERS or max(len(before), len(after)) > _MOST_LINES:
        return [], "It is too large to show."
    passages = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(_LINES_AROUND):
        lines = []
        for tag, start, end, new_start, new_end in group:
            for index in range(start, end):
                number = new_start + index - start + 1 if tag == "equal" else None
                lines.append(Line(index + 1, number, _shown(before[index])))
            if tag != "equal":
                lines += (Line(None, i + 1, _shown(after[i])) for i in range(new_start, new_end))
        passages.append(lines)
    return passages, ""


def _lines_of(content: str | bytes) -> list[str] | None:
    try:
        text = content if isinstance(content, str) else content.decode()
    except UnicodeDecodeError:
        return None
    if "\0" in text and isinstance(content, bytes):
        return None
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _shown(line: str) -> str:
    return visible_lines(shorten(line, _WIDEST_LINE))
