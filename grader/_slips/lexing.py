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
_F_PREFIX = re.compile(r"(?i)\b(r?f|fr)$")
_IN_F_STRING = re.compile(r"""\\[^{}]|[{}"']""")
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
    """The file's tokens, without comments. A string inside another follows that outer one."""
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
        if is_text and start not in quotes and (end := _end_of_string(path, source, start)):
            text = source[start:end]
            tokens.append(Token("char" if kind in String.Char else "string", start, text))
            quotes |= _own_places(source, start, end)
    end_code(len(source))
    _pair_brackets(tokens)
    return tokens


def _end_of_string(path: str, source: str, start: int) -> int | None:
    """Where the string that starts here ends.

    Since Python 3.12, what is in an f-string's braces may use the f-string's own quotes.
    """
    if not (found := _QUOTED.match(source, start)):
        return None
    if not (path.endswith(".py") and _F_PREFIX.search(source, max(0, start - 3), start)):
        return found.end()
    if found[0].replace("{{", "").count("{") <= found[0].count("}"):  # it did not end in braces
        return found.end()
    quote, depth = found[1] or found[2], 0
    place = start + len(quote)
    while mark := _IN_F_STRING.search(source, place):
        place = mark.end()
        if mark[0] == "{" and not depth and source.startswith("{", place):
            place += 1
        elif mark[0] in "{}":
            depth = max(0, depth + (1 if mark[0] == "{" else -1))
        elif not depth and source.startswith(quote, mark.start()):
            return mark.start() + len(quote)
        elif depth and mark[0] == quote[0]:
            place = _end_of_string(path, source, mark.start()) or len(source)
    return found.end()


def _own_places(source: str, start: int, end: int) -> set[int]:
    """The string's places outside braces. Those inside may be code with strings of its own."""
    places = set(range(start, end))
    for braces in re.compile(r"\{[^{}]*\}").finditer(source, start, end):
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
