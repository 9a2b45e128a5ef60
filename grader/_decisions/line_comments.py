"""A comment on a line belongs to that line's text, wherever a mend or new work has moved it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from grader._marking.decision import Remark

_MOST_ABOVE = 40


def lines_to_know_it_by(text: str, line: int) -> tuple[str, ...]:
    """The fewest lines above a blank or repeated one, such as `}`, that make its place unique.

    They start at a line that is itself unique, so that no twin fits once this place is deleted.
    """
    lines = _lines(text)
    start = line - 1
    while start > max(0, line - 1 - _MOST_ABOVE) and (
        not lines[start] or lines.count(lines[start]) > 1
    ):
        start -= 1
    return tuple(lines[start : line - 1])


def is_at_its_text(remark: Remark, sources: Mapping[str, str]) -> bool:
    lines = _lines(sources.get(remark.file, "").rstrip())
    is_there = remark.file in sources and 1 <= remark.line <= len(lines)
    return is_there and (not _names_its_text(remark) or _fits(remark, lines, remark.line))


def at_its_text(remark: Remark, sources: Mapping[str, str]) -> Remark:
    """The comment, moved to the line that now holds its text. If that text has moved and fits no
    line or several, its line is 0."""
    if not (remark.file and _names_its_text(remark)) or is_at_its_text(remark, sources):
        return remark
    paths = [remark.file] if remark.file in sources else sources
    places = [
        (path, number)
        for path, lines in ((path, _lines(sources[path])) for path in paths)
        for number in range(1, len(lines) + 1)
        if _fits(remark, lines, number)
    ]
    file, line = places[0] if len(places) == 1 else (remark.file, 0)
    return replace(remark, file=file, line=line)


def _names_its_text(remark: Remark) -> bool:
    """One that was typed into a review file may not say what its line was."""
    return bool(remark.source or remark.above)


def _fits(remark: Remark, lines: Sequence[str], number: int) -> bool:
    wanted = [*remark.above, remark.source]
    return lines[max(0, number - len(wanted)) : number] == wanted


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]
