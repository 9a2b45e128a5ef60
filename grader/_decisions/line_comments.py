"""A comment on a line belongs to that line's text, wherever a mend or new work has moved it."""

from collections.abc import Mapping

from msgspec.structs import replace

from grader._marking.decision import Remark


def is_at_its_text(remark: Remark, sources: Mapping[str, str]) -> bool:
    lines = sources.get(remark.file, "").rstrip().split("\n")
    is_there = remark.file in sources and 1 <= remark.line <= len(lines)
    # One that was typed into a review file may not say what its line was.
    return is_there and remark.source in ("", lines[remark.line - 1].strip())


def at_its_text(remark: Remark, sources: Mapping[str, str]) -> Remark:
    """The comment, moved to the line that now holds its text. If that text has moved and fits no
    line or several, its line is 0."""
    if not (remark.file and remark.source) or is_at_its_text(remark, sources):
        return remark
    places = [
        (path, number)
        for path in ([remark.file] if remark.file in sources else sources)
        for number, line in enumerate(sources[path].split("\n"), 1)
        if line.strip() == remark.source
    ]
    file, line = places[0] if len(places) == 1 else (remark.file, 0)
    return replace(remark, file=file, line=line)
