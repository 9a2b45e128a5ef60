"""A source file as tokens, by Pygments, with each one's brackets. It knows no one language."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from typing import Any, Literal

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, String
from pygments.util import ClassNotFound

_QUOTED = re.compile(
    r"""("{3}|'{3})(?:\\.|[^\\])*?\1|(["'`])(?:\\.|(?!\2)[^\\])*\2""",
    re.DOTALL,
)
_CODE = re.compile(r"\w+|<<|[=!]=+|::|\S")
_NAMED_TEXT = re.compile(r'define[ \t]+\w+[ \t]+(?P<text>"(?:\\.|[^"\\\n])*")')
_CLOSING = {"(": ")", "[": "]", "{": "}"}


@dataclass(eq=False)
class Token:
    kind: Literal["string", "char", "code"]
    start: int
    text: str  # a string has its quotes
    inside: int | None = None  # the index of the bracket that it stands in
    partner: int | None = None  # for an opening bracket, the index of the closing one

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@cache
def _lexer(suffix: str) -> Lexer:
    with suppress(ClassNotFound):
        return get_lexer_for_filename(f"source{suffix}")
    # Quotes and comments are written as in C by most languages that Pygments does not know.
    return get_lexer_by_name("javascript")


def tokens_of(path: str, source: str) -> list[Token]:
    """Without comments. A string in another's placeholder follows that one, with its code."""
    tokens: list[Token] = []
    quotes: set[int] = set()  # the places of those that belong to a string already found
    code_start = None

    def end_code(end: int) -> None:
        if code_start is not None:
            found = _CODE.finditer(source, code_start, end)
            tokens.extend(Token("code", each.start(), each[0]) for each in found)

    kind: Any  # the stubs do not know that one kind of token is `in` another
    for start, kind, _ in _lexer(PurePosixPath(path).suffix).get_tokens_unprocessed(source):
        is_comment = kind in Comment and kind not in Comment.Preproc
        if kind in Comment.Preproc and (named := _NAMED_TEXT.match(source, start)):
            end_code(named.start("text"))
            tokens.append(Token("string", named.start("text"), named["text"]))
            code_start = named.end()
        if not (is_comment or kind in String):
            code_start = start if code_start is None else code_start
            continue
        end_code(start)
        code_start = None
        is_text = not is_comment and kind not in String.Regex and kind not in String.Interpol
        if is_text and start not in quotes and (found := _QUOTED.match(source, start)):
            tokens.append(Token("char" if kind in String.Char else "string", start, found[0]))
            quotes |= _own_places(source, found)
    end_code(len(source))
    _pair_brackets(tokens)
    return tokens


def _own_places(source: str, string: re.Match[str]) -> set[int]:
    """All of a string but what stands in braces, which may be code with strings of its own."""
    places = set(range(*string.span()))
    for braces in re.compile(r"\{[^{}]*\}").finditer(source, *string.span()):
        places -= set(range(*braces.span()))
    return places


def _pair_brackets(tokens: list[Token]) -> None:
    open_ones: list[int] = []
    for index, token in enumerate(tokens):
        if open_ones and token.text == _CLOSING[tokens[open_ones[-1]].text]:
            tokens[open_ones.pop()].partner = index
        token.inside = open_ones[-1] if open_ones else None
        if token.text in _CLOSING:
            open_ones.append(index)
