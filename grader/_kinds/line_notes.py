"""Remarks on single lines of a student's source, from rules and staff commands."""

from collections.abc import Mapping, Sequence

from grader._base.text import counted, shorten, visible
from grader._marking.run import LineNote

_MOST_SHOWN = 10
_LONGEST = 200


def note_at(sources: Mapping[str, str], path: str, line: int, text: str) -> LineNote:
    source = "".join(sources[path].split("\n")[line - 1 : line]).expandtabs(4).strip()
    text, source = (visible(shorten(each, _LONGEST)) for each in (text, source))
    return LineNote(visible(path), line, text, source)


def as_details(notes: Sequence[LineNote], *, with_text: bool = True) -> str:
    """The first few notes as text for feedback, each with its line of source."""
    lines = []
    for note in notes[:_MOST_SHOWN]:
        place = f"{note.file}:{note.line}"
        if with_text:
            lines += [f"{place}: {note.text}", f"  | {note.source}".rstrip()]
        else:
            lines.append(f"{place} | {note.source}")
    if rest := len(notes[_MOST_SHOWN:]):
        lines.append(f"… and {counted(rest, 'more place')}")
    return "\n".join(lines)
