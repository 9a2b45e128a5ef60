"""An edit as people read it: the message for a TA to rule on, and the diff for the student."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from grader._base.text import shorten, visible
from grader._slips.phrases import split_phrases
from grader._slips.source import WHOLE_STATEMENT, Edits, Literal, Piece, with_edits
from grader._slips.tracing import Trace
from grader._slips.words import tokens, words

_WIDEST = 200
_MOST_DIFF_LINES = 12
# Stands between phrases that were printed with no space. It counts towards `_WIDEST` as a space
# does, so that a long wording is cut where its saved ruling is.
_NO_SPACE = "\n"


def wording(own: Edits, every: Edits, trace: Trace) -> tuple[str, str]:
    """The phrases that an edit changes, as printed and as expected, with … for computed text.

    They do not depend on how the source is written, so one ruling serves all who print the same.
    """
    others = {piece: text for piece, text in every.items() if piece not in own}
    was, now = _phrases(trace, others), _phrases(trace, every)
    sides = [_joined(one, other) for one, other in ((was, now), (now, was))]
    if words(sides[0] + sides[1]):
        sides = [shorten(side, _WIDEST).replace(_NO_SPACE, "") for side in sides]
    else:  # only separators, which show best as they are written
        sides = [shorten(_written(own, trace, edits), _WIDEST) for edits in ({}, own)]
    printed, expected = map(visible, sides)
    return printed, expected


def _joined(phrases: Mapping[str, str], unchanged: Collection[str]) -> str:
    """The phrases that change, with … for any unchanged ones between them."""
    runs = groupby(phrases, lambda phrase: phrase not in unchanged)
    text = " … ".join(
        "".join(phrases[each] + each for each in run)[1:] for changes, run in runs if changes
    )
    return re.sub("…( …){2,}", "… …", text)


def _phrases(trace: Trace, edits: Edits) -> dict[str, str]:
    """Each phrase once, with what parts it from the one before: a space or `_NO_SPACE`."""
    spans = (span for turn in range(len(trace.turns)) for span in trace.spans_with(edits, turn))
    text = "".join(text if piece else re.sub(r"\S(.*\S)?", "…", text) for piece, text in spans)
    text = re.sub(r"[^\S\n]+", " ", re.sub("…+", "…", text))
    gaps: dict[str, str] = {}
    end, last_new_end = 0, -1
    for phrase in split_phrases(text):
        start = text.index(phrase, end)
        end = start + len(phrase)
        if phrase not in gaps:
            gaps[phrase] = _NO_SPACE if start == last_new_end else " "
            last_new_end = end
    return gaps


def _written(own: Edits, trace: Trace, edits: Edits) -> str:
    literals = {piece.literal for piece in own}
    pieces = sorted(piece for piece in trace.texts if piece.literal in literals)
    if any(piece.part == WHOLE_STATEMENT for piece in edits):
        return ""
    return "…".join(edits.get(piece, trace.texts[piece]) for piece in pieces)


def habit(own: Edits, trace: Trace) -> Hashable:
    """A key for what an edit changes, which is the same for one edit made in several places."""
    changes: set[tuple[str, str]] = set()
    for piece, new in own.items():
        old = _old_text(piece, trace)
        if old.casefold() == new.casefold():
            changes.add(("letter case", ""))
        elif words(old) and not words(new):  # debug lines start alike, and go on differently
            changes.add((words(old)[0], ""))
        else:
            before, after = (set(tokens(text.casefold())) - set(" \t\n") for text in (old, new))
            changes.add((" ".join(sorted(before - after)), " ".join(sorted(after - before))))
    return frozenset(changes - {("", "")})


def _old_text(piece: Piece, trace: Trace) -> str:
    statement = trace.literals[piece.literal].statement
    if piece.part != WHOLE_STATEMENT or not statement:
        return trace.texts[piece]
    return " ".join(
        text for each, text in trace.texts.items() if each.literal in statement.literals
    )


def source_diff(
    own: Edits, sources: Mapping[str, str], literals: Sequence[Literal]
) -> tuple[str, tuple[str, ...]]:
    """FILE:LINE of the first source line that the edit changes, and a diff of all that it does."""
    path = literals[next(iter(own)).literal].path
    old = sources[path].split("\n")
    new = with_edits({path: sources[path]}, literals, own)[path].split("\n")
    steps = [s for s in SequenceMatcher(None, old, new, False).get_opcodes() if s[0] != "equal"]

    def lines() -> Iterator[str]:
        for _, a, b, c, d in steps:
            yield from (f"- {line.strip()}" for line in old[a:b] if line.strip())
            yield from (
                f"+ {each.strip()}" for each in new[c:d] if each.strip() not in ("", ";", "pass")
            )

    shown = [visible(shorten(line.expandtabs(1), 2 * _WIDEST)) for line in lines()]
    if len(shown) > _MOST_DIFF_LINES:
        shown[_MOST_DIFF_LINES:] = ["…"]
    return visible(f"{path}:{steps[0][1] + 1}") if steps else "", tuple(shown)
