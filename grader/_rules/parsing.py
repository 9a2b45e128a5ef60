"""Parsing a program that compiled, where tree-sitter's grammar is narrower than the compiler's.

What the grammar lacks is respelled first. Every line keeps its number.
"""

from __future__ import annotations

import io
import re
import tokenize
from contextlib import suppress
from typing import TYPE_CHECKING

from grader._base.syntax_tree import parse
from grader._languages.source_text import code_only

if TYPE_CHECKING:
    from tree_sitter import Node

_UNICODE_ESCAPE = re.compile(r"\\\\|\\u+([\da-fA-F]{4})")
_COMMENT_ENDED_BY_ESCAPE = re.compile(r"//.*?(?<!\\)\\u+000[aAdD]")
_ARRAY_OF_POINTERS = re.compile(r"(?<=[\w>])\s*\*[\s*]*(?=\[)")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#.*")
_NO_RETURN_TYPE = re.compile(r"(?:\A|(?<=[;}]))\s*(?=\w+\s*\([^(){};]*\)\s*\{)")


def parsed(text: str, language: str) -> Node:
    if language == "java":
        text = _COMMENT_ENDED_BY_ESCAPE.sub(" ", text)
        return parse(_UNICODE_ESCAPE.sub(_unescaped, text), language)
    if language == "python":
        root = parse(text, language)
        return parse(_with_continuations_indented(text), language) if root.has_error else root
    if language == "cpp":
        text = _without_stars_after_new(text)
    elif re.search(r"\b(true|false)\s*=(?!=)", code_only(text)):  # variables, in C before C23
        text = re.sub(r"\b(true|false)\b", r"\1_", text)
    return parse(_with_return_types(text), language)


def _unescaped(escape: re.Match[str]) -> str:
    """The character of a Unicode escape, which Java reads anywhere, even in a keyword."""
    character = chr(int(escape[1], 16)) if escape[1] else ""
    return character if character and character.isprintable() else escape[0]


def _with_continuations_indented(text: str) -> str:
    """Indent each continuation line, which Python lets start further left than its statement."""
    lines = io.StringIO(text).readlines()
    indent: str | None = None  # of the statement that is being read
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            row, column = token.start
            if token.type == tokenize.NEWLINE:
                indent = None
            elif token.string.strip() and not token.line[:column].strip():
                if indent is not None:
                    lines[row - 1] = indent + lines[row - 1]
                elif token.type != tokenize.COMMENT:
                    indent = token.line[:column]
    return "".join(lines)


def _without_stars_after_new(text: str) -> str:
    """Respell `new int*[n]` as `new int [n]`."""
    for stars in reversed(list(_ARRAY_OF_POINTERS.finditer(code_only(text)))):
        text = text[: stars.start()] + stars[0].replace("*", " ") + text[stars.end() :]
    return text


def _with_return_types(text: str) -> str:
    """Put `int` before a function with no type, as in the `main() {` of old textbooks."""
    code = _DIRECTIVE.sub(lambda found: " " * len(found[0]), code_only(text))
    for start in reversed([found.end() for found in _NO_RETURN_TYPE.finditer(code)]):
        if code.count("{", 0, start) == code.count("}", 0, start):
            text = f"{text[:start]}int {text[start:]}"
    return text
