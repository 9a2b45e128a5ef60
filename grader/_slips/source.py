"""The places in a program's source where printed text stands, and writing other text there."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Piece(NamedTuple):
    """A stretch of a literal between its placeholders. `"Sum: %d\\n"` has two."""

    literal: int  # its index in the program's list
    part: int


WHOLE_STATEMENT = -1
"""The `part` of an edit that removes the print statement which its literal begins."""

Edits = Mapping[Piece, str]


class Replacement(NamedTuple):
    start: int
    end: int
    code: str


@dataclass(eq=False)
class Statement:
    """A statement that only prints."""

    removal: Replacement
    literals: list[int] = field(default_factory=list)
    first: Piece | None = None  # what it prints first and last
    last: Piece | None = None


@dataclass(eq=False, kw_only=True)
class Literal:
    """Quoted text, or text that the language implies, such as the newline of `println`."""

    path: str
    places: Sequence[tuple[int, int]]  # of each piece in the source
    texts: Sequence[str]  # each piece, as far as the source tells
    write: Callable[[Mapping[int, str]], Iterable[Replacement]]  # given new text for some pieces
    tag: Callable[[Sequence[tuple[str, str]]], Iterable[Replacement]]  # with text round each
    is_implied: bool = False
    is_separator: bool = False  # it is given to a `join`
    is_new_print: bool = False  # a statement that could be put in here
    is_plainly_printed: bool = False  # so tagging it cannot change what the program does
    statement: Statement | None = None
    rivals: Sequence[str] = ()  # the text of the other arms of the branch that it stands in

    @property
    def is_only_printed(self) -> bool:
        return self.is_implied or self.is_plainly_printed

    @property
    def is_a_sentence(self) -> bool:
        """Whether it is several words or a label. A single word is more often used as data."""
        return len(" ".join(self.texts).split()) > 1 or self.texts[-1].endswith(":")


def implied(
    path: str,
    places: Sequence[tuple[int, int]],
    texts: Sequence[str],
    write: Callable[[Sequence[str]], Iterable[Replacement]],
) -> Literal:
    """A literal for text that stands in no quotes. `write` is given the text of every piece."""
    return Literal(
        path=path,
        places=places,
        texts=texts,
        write=lambda new: write([new.get(part, text) for part, text in enumerate(texts)]),
        tag=lambda tags: write([a + text + b for text, (a, b) in zip(texts, tags, strict=True)]),
        is_implied=True,
    )


def escaped(text: str, quote: str = '"') -> str:
    """The text as it is written between quotes in C and its many relatives."""
    text = text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    return text.replace("\n", "\\n").replace("\t", "\\t").replace("\r", "\\r")


def quoted(text: str) -> str:
    return f'"{escaped(text)}"'


def with_edits(
    sources: Mapping[str, str], literals: Sequence[Literal], edits: Edits
) -> dict[str, str]:
    by_literal: dict[int, dict[int, str]] = {}
    for piece, text in edits.items():
        by_literal.setdefault(piece.literal, {})[piece.part] = text
    changes: list[tuple[str, Replacement]] = []
    for index, texts in sorted(by_literal.items()):
        literal = literals[index]
        if WHOLE_STATEMENT in texts and literal.statement:
            changes.append((literal.path, literal.statement.removal))
        else:
            changes += ((literal.path, each) for each in literal.write(texts))
    return with_replacements(sources, changes)


def with_replacements(
    sources: Mapping[str, str], changes: Iterable[tuple[str, Replacement]]
) -> dict[str, str]:
    """The sources with the replacements made, except any that lies within another."""
    pieces: dict[str, list[str]] = {path: [] for path in sources}
    done = dict.fromkeys(sources, 0)
    for path, (start, end, code) in sorted(changes, key=lambda change: change[1][:2]):
        if start >= done[path]:
            pieces[path] += [sources[path][done[path] : start], code]
            done[path] = end
    return {path: "".join(pieces[path]) + text[done[path] :] for path, text in sources.items()}
