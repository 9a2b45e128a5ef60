"""A comment on a line belongs to that line's text, wherever a mend or new work has moved it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from grader._marking.decision import Remark

_MOST_ABOVE = 40


def at_line(remark: Remark, text: str, line: int) -> Remark:
    """The comment on this line, with what tells a blank or repeated one, such as `}`, from others.

    The lines above reach back to a unique one, so that no twin fits once this place is deleted.
    """
    lines, start = _lines(text), line - 1
    while start > max(0, line - 1 - _MOST_ABOVE) and (
        not lines[start] or lines.count(lines[start]) > 1
    ):
        start -= 1
    source, above = lines[line - 1], tuple(lines[start : line - 1])
    twins = (lines[:line].count(source), lines.count(source)) if above else (0, 0)
    return replace(remark, line=line, source=source, above=above, among_twins=twins)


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
    own = _lines(sources[remark.file]) if remark.file in sources else []
    twins = [number for number, line in enumerate(own, 1) if line == remark.source]
    nth, count = remark.among_twins
    if not places and 0 < nth <= count == len(twins):  # only the lines above it have changed
        return at_line(remark, sources[remark.file], twins[nth - 1])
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
