"""The places where a missing prompt, heading or farewell could be printed.

They are before a statement that reads, before a loop of the main program, and at its end. Each is a
literal with no text.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader._slips.implied_text import parsed_python
from grader._slips.lexing import Token
from grader._slips.source import Literal, Replacement, implied, quoted

_READS = re.compile(r"scanf|f?gets|getchar|cin|next(Int|Long|Double|Float|Line)?|readLine")
_NO_CODE = {"class", "struct", "enum", "record", "new"}
_LOOPS = ("for", "while", "do")
_NO_START = ("else", "case", "default", "catch", "finally", "}", "{", "super", "this")


def places_to_print(path: str, source: str, tokens: Sequence[Token]) -> Iterator[Literal]:
    if path.endswith(".py"):
        places = _in_python(source)
    elif form := _print_statement(path, tokens):
        places = ((at, form) for at in _in_braces(tokens, needs_reaching=path.endswith(".java")))
    else:
        return
    yield from (_new_print(path, at, form) for at, form in dict(places).items())


def _new_print(path: str, at: int, form: str) -> Literal:
    def write(texts: Sequence[str]) -> list[Replacement]:
        text = texts[0].replace("%", "%%") if form.startswith("printf") else texts[0]
        code = form.format(quoted(text)).replace('\\n", end="")', '")')
        return [Replacement(at, at, code)]

    return replace(implied(path, [(at, at)], [""], write), is_new_print=True)


def _print_statement(path: str, tokens: Sequence[Token]) -> str:
    """A template for a new print statement, in the way that the file already prints."""
    names = {token.text for token in tokens}
    if path.endswith(".java"):
        return "System.out.print({}); "
    if not path.endswith((".c", ".cpp", ".cc", ".cxx")):
        return ""
    if "cout" in names:
        return "std::cout << {}; "
    return "printf({}); " if names & {"printf", "scanf", "puts"} else ""


def _in_braces(tokens: Sequence[Token], *, needs_reaching: bool) -> Iterator[int]:
    """The places in a C, C++ or Java file. With `needs_reaching`, none that Java would refuse."""
    head: list[str] = []
    for brace, opening in enumerate(tokens):
        before, head = head, [] if opening.text in (";", "{", "}") else [*head, opening.text]
        is_code = ")" in before or before[-1:] in (["do"], ["else"], ["try"])
        if opening.text != "{" or not (opening.partner and is_code) or _NO_CODE & set(before):
            continue
        is_main = "main" in before
        statements = list(_statements(tokens, brace, opening.partner))
        for own in statements:
            start = own[: next((n for n, token in enumerate(own) if token.text == "{"), None)]
            is_loop = own[0].text in _LOOPS
            if is_main if is_loop else any(_READS.fullmatch(token.text) for token in start):
                yield own[0].start
        if is_main and statements:
            last = [token.text for token in statements[-1]]
            if last[0] == "return":
                yield statements[-1][0].start
            elif not (needs_reaching and {"true", "throw", "return"} & set(last)):
                yield tokens[opening.partner].start


def _statements(tokens: Sequence[Token], opening: int, closing: int) -> Iterator[Sequence[Token]]:
    """The statements of one block, each with any blocks of its own."""
    start = opening + 1
    for index in range(start, closing):
        token, following = tokens[index], tokens[index + 1]
        goes_on = following.text in ("else", "catch", "finally", ";", ",") or (
            following.text == "while" and tokens[start].text == "do" and token.text == "}"
        )
        if token.inside == opening and token.text in (";", "}") and not goes_on:
            if tokens[start].text not in _NO_START:
                yield tokens[start : index + 1]
            start = index + 1


def _in_python(source: str) -> Iterator[tuple[int, str]]:
    """The places in a Python file. None is before `input()`, which has room for its own prompt."""
    if not (tree := parsed_python(source)):
        return
    lines = source.split("\n")
    mains = (n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == "main")
    body = next(mains, tree).body
    indent = lines[body[0].lineno - 1][: body[0].col_offset] if body else ""
    does_something = any(
        isinstance(each, ast.Expr | ast.For | ast.While | ast.If)
        for each in body[ast.get_docstring(tree) is not None :]
    )
    if not does_something or indent.strip():
        return

    def start_of(line: int) -> int:
        return min(len(source), sum(len(text) + 1 for text in lines[: line - 1]))

    statement = indent + 'print({}, end="")\n'
    for each in body:
        if isinstance(each, ast.For | ast.While):
            yield start_of(each.lineno), statement
    end = start_of((body[-1].end_lineno or 0) + 1)
    yield end, "\n" * (not source[:end].endswith("\n")) + statement
