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


def wording(own: Edits, every: Edits, trace: Trace) -> tuple[str, str]:
    """The phrases that change, as printed and as expected, with … for what is computed. It does
    not depend on how the source is written, so one ruling serves all who print the same."""
    others = {piece: text for piece, text in every.items() if piece not in own}
    was, now = _phrases(trace, others), _phrases(trace, every)
    sides = [_joined(one, other) for one, other in ((was, now), (now, was))]
    if not words(sides[0] + sides[1]):  # only separators, which show best as they are written
        sides = [_written(own, trace, {}), _written(own, trace, own)]
    printed, expected = (visible(shorten(side, _WIDEST)) for side in sides)
    return printed, expected


def _joined(phrases: Collection[str], unchanged: Collection[str]) -> str:
    """Those that change, with … for any that stand between them."""
    runs = groupby(phrases, lambda phrase: phrase not in unchanged)
    text = " … ".join(" ".join(run) for changes, run in runs if changes)
    return re.sub("…( …){2,}", "… …", text)


def _phrases(trace: Trace, edits: Edits) -> dict[str, None]:
    spans = (span for turn in range(len(trace.turns)) for span in trace.spans_with(edits, turn))
    text = "".join(text if piece else re.sub(r"\S(.*\S)?", "…", text) for piece, text in spans)
    return dict.fromkeys(split_phrases(re.sub("…+", "…", text)))


def _written(own: Edits, trace: Trace, edits: Edits) -> str:
    literals = {piece.literal for piece in own}
    pieces = sorted(piece for piece in trace.texts if piece.literal in literals)
    if any(piece.part == WHOLE_STATEMENT for piece in edits):
        return ""
    return "…".join(edits.get(piece, trace.texts[piece]) for piece in pieces)


def habit(own: Edits, trace: Trace) -> Hashable:
    """What was changed. It is the same for one edit that is made in several places."""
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
    """FILE:LINE of the first line that changes, and all that do."""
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
