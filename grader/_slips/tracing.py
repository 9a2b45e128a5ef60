"""Which characters of a program's output come from which literal.

A copy is run with a tag round each piece of text. Its output counts only if, with the tags taken
out, it is what the program itself printed. Whatever stands outside the tags was computed.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from grader._comparing.matching import TERMINAL_CODE, output_lines
from grader._comparing.verdict import Judged
from grader._course.case import Case
from grader._sandbox.transcript import Transcript
from grader._slips.source import WHOLE_STATEMENT, Edits, Literal, Piece, with_replacements
from grader._slips.words import words

# DEL may stand between quotes in any language, and nothing takes it for white space.
_TAGGED = re.compile("\x7f(\\d+)\\.(\\d+)\x7f([^\x7f]*)\x7f\x7f")
_TAG = re.compile(b"\x7f\\d+\\.\\d+\x7f|\x7f\x7f")


class Span(NamedTuple):
    piece: Piece | None  # None for computed text
    text: str


@dataclass(frozen=True, eq=False)
class Trace:
    """One case's output, by where it came from."""

    printed: Judged
    turns: Sequence[Sequence[Span]]
    literals: Sequence[Literal]
    tagged: Collection[int]

    @property
    def case(self) -> Case:
        return self.printed.case

    @cached_property
    def texts(self) -> dict[Piece, str]:
        return {span.piece: span.text for turn in self.turns for span in turn if span.piece}

    @cached_property
    def times_printed(self) -> Counter[Piece | None]:
        return Counter(span.piece for turn in self.turns for span in turn)

    def prints(self, piece: Piece) -> bool:
        statement = self.literals[piece.literal].statement
        is_statement = piece.part == WHOLE_STATEMENT and statement
        return (statement.first if statement and is_statement else piece) in self.texts

    def end_of_statement(self, turn: int, index: int) -> int | None:
        """If a print statement begins at this span, the index after its last."""
        spans, piece = self.turns[turn], self.turns[turn][index].piece
        statement = self.literals[piece.literal].statement if piece else None
        if not statement or statement.first != piece:
            return None
        for later in range(index, len(spans)):
            if spans[later].piece == statement.last:
                return later + 1
            if later > index and spans[later].piece == piece:
                break
        return None

    def spans_with(self, edits: Edits, turn: int) -> Iterator[Span]:
        """As many as before. Those of a removed statement are empty, and belong to its edit."""
        removed, until = None, 0
        for index, (piece, text) in enumerate(self.turns[turn]):
            if (
                piece
                and index >= until
                and (whole := Piece(piece.literal, WHOLE_STATEMENT)) in edits
            ):
                removed, until = whole, self.end_of_statement(turn, index) or 0
            if index < until:
                yield Span(removed, "")
            else:
                yield Span(piece, edits.get(piece, text) if piece else text)

    def predicted(self, edits: Edits) -> Transcript:
        """What the program prints with these edits, if they change nothing but that text."""
        turns = ("".join(s.text for s in self.spans_with(edits, n)) for n in range(len(self.turns)))
        encoded = tuple(text.encode(errors="surrogateescape") for text in turns)
        return replace(self.printed.transcript, turns=encoded)


def is_same_run(one: Transcript, other: Transcript) -> bool:
    """But for blank lines, trailing spaces and colours."""
    if (one.stop, one.exit_status, one.files) != (other.stop, other.exit_status, other.files):
        return False
    return one.turns == other.turns or list(map(output_lines, one.turns)) == list(
        map(output_lines, other.turns)
    )


def worth_tagging(literals: Sequence[Literal], judged: Sequence[Judged]) -> list[int]:
    """Those in print statements, and others whose text is in the output."""
    output = "".join("".join(each.transcript.text.split()) for each in judged).casefold()

    def may_be_printed(text: str) -> bool:
        """A lone letter or symbol is more often data, such as a cell of a board."""
        is_separator = bool(text) and not text.strip(" ,;:")
        is_message = any(len(word) > 1 or not word.isascii() for word in words(text))
        without_escapes = max(re.split(r"\\.", "".join(text.split())), key=len)
        return (is_separator or is_message) and without_escapes.casefold() in output

    return [
        index
        for index, each in enumerate(literals)
        if each.is_only_printed or each.is_separator or any(map(may_be_printed, each.texts))
    ]


def tagged_sources(
    sources: Mapping[str, str], literals: Sequence[Literal], tagged: Collection[int]
) -> dict[str, str]:
    changes = []
    for index in sorted(tagged):
        literal = literals[index]
        tags = [(f"\x7f{index}.{part}\x7f", "\x7f\x7f") for part in range(len(literal.places))]
        changes += [(literal.path, each) for each in literal.tag(tags)]
    return with_replacements(sources, changes)


def trace_of(
    printed: Judged, of_copy: Transcript, literals: Sequence[Literal], tagged: Collection[int]
) -> Trace | None:
    """None if the tags changed what the program does in this case."""
    turns = [_without_colours(list(_spans(output, literals))) for output in of_copy.turns]
    texts: dict[Piece | None, set[str]] = {}
    for piece, text in (span for spans in turns for span in spans):
        texts.setdefault(piece, set()).add(text)
    # Text that comes out in different ways has been worked on, so it is computed.
    steady = [[s if len(texts[s.piece]) == 1 else Span(None, s.text) for s in t] for t in turns]
    trace = Trace(printed, steady, literals, tagged)
    files = {name: _TAG.sub(b"", data) for name, data in of_copy.files.items()}
    untagged = replace(of_copy, turns=trace.predicted({}).turns, files=files)
    return trace if is_same_run(untagged, printed.transcript) else None


def _spans(output: bytes, literals: Sequence[Literal]) -> Iterator[Span]:
    text, done = TERMINAL_CODE.sub("", output.decode(errors="surrogateescape")), 0
    for found in _TAGGED.finditer(text):
        literal, part = int(found[1][:9]), int(found[2][:9])
        if literal < len(literals) and part < len(literals[literal].places):
            if found.start() > done:
                yield Span(None, text[done : found.start()])
            yield Span(Piece(literal, part), found[3])
            done = found.end()
    if done < len(text):
        yield Span(None, text[done:])


def _without_colours(spans: list[Span]) -> list[Span]:
    """Those that a program puts together from several pieces, which then count as computed."""
    codes = TERMINAL_CODE.finditer("".join(span.text for span in spans))
    if not (unseen := {place for code in codes for place in range(*code.span())}):
        return spans
    shown, start = [], 0
    for piece, text in spans:
        left = "".join(char for place, char in enumerate(text, start) if place not in unseen)
        is_inside = not text and {start - 1, start} <= unseen
        shown.append(Span(piece if left == text and not is_inside else None, left))
        start += len(text)
    return shown
