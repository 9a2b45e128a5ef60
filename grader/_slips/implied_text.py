"""Printed text that stands in no quotes: the spaces and the newline of Python's `print`, `endl`,
and the empty text on either side of a value that is printed by itself."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise

from grader._slips.lexing import Token
from grader._slips.source import Literal, Replacement, implied, quoted

_SEPARATORS = {r"'\n'": "\n", r"'\t'": "\t", "' '": " ", "','": ",", "':'": ":"}


def implied_literals(path: str, source: str, tokens: Sequence[Token]) -> Iterator[Literal]:
    if path.endswith(".py"):
        yield from _PythonPrints(path, source).literals()
    for index, token in enumerate(tokens):
        following = [each.text for each in tokens[index : index + 6]]
        if following[:4] == ["System", ".", "out", "."] and following[5:] == ["("]:
            yield from _java_print(path, tokens, index + 4)
        elif following[:2] == ["cout", "<<"]:
            yield from _cpp_chain(path, tokens, index)
        elif (
            following[:2] == ["putchar", "("]
            and following[3:4] == [")"]
            and (text := _SEPARATORS.get(following[2]))
        ):
            yield _in_place_of(path, token.start, tokens[index + 3].end, text, "printf({})")


def _in_place_of(path: str, start: int, end: int, text: str, form: str = "{}") -> Literal:
    def write(texts: Sequence[str]) -> list[Replacement]:
        return [Replacement(start, end, form.format(quoted(texts[0])))]

    return implied(path, [(start, end)], [text], write)


def _java_print(path: str, tokens: Sequence[Token], index: int) -> Iterator[Literal]:
    name, opening = tokens[index], tokens[index + 1]
    if name.text not in ("print", "println") or opening.partner in (None, index + 2):
        return
    assert opening.partner
    start, end = opening.end, tokens[opening.partner].start
    texts = ["", "\n" if name.text == "println" else ""]

    def write(new: Sequence[str], function: str = "") -> Iterator[Replacement]:
        lead, tail = new[0], new[1].removesuffix("\n")
        yield Replacement(name.start, name.end, "print" if tail == new[1] else "println")
        if lead or tail:
            yield Replacement(start, start, f"{quoted(lead)} + " * bool(lead) + f"{function}(")
            yield Replacement(end, end, ")" + f" + {quoted(tail)}" * bool(tail))

    def tag(tags: Sequence[tuple[str, str]]) -> Iterator[Replacement]:
        # `println` shows a char[] as its text, and so does `valueOf`, but `+` does not.
        tagged = [a + text + b for text, (a, b) in zip(texts, tags, strict=True)]
        return write(tagged, "String.valueOf")

    yield replace(implied(path, [(start, start), (end, end)], texts, write), tag=tag)


def _cpp_chain(path: str, tokens: Sequence[Token], index: int) -> Iterator[Literal]:
    """The places for text in `cout << a << b << endl;`: at each `<<`, and before the `;`."""
    cuts = []
    for later in range(index + 1, len(tokens)):
        if tokens[later].inside == tokens[index].inside and tokens[later].text in ("<<", ";"):
            cuts.append(later)
            if tokens[later].text == ";":
                break
    operands = [tokens[index : index + 1], *(tokens[a + 1 : b] for a, b in pairwise(cuts))]
    if not all(operands) or tokens[cuts[-1]].text != ";":
        return

    def text_of(operand: Sequence[Token]) -> str | None:
        code = "".join(token.text for token in operand)
        return "\n" if code in ("endl", "std::endl") else _SEPARATORS.get(code)

    def is_text(operand: Sequence[Token]) -> bool:
        return bool(operand) and (operand[0].kind == "string" or text_of(operand) is not None)

    for operand, following in pairwise([*operands, []]):
        end = operand[-1].end
        if text := text_of(operand):
            yield _in_place_of(path, operand[0].start, end, text)
        # After `setw`, any text would take the width that is meant for the next value.
        sets_width = any(token.text == "setw" for token in operand)
        if not (is_text(operand) or is_text(following) or sets_width):
            yield _in_place_of(path, end, end, "", " << {}")


@lru_cache(maxsize=1)
def parsed_python(source: str) -> ast.Module | None:
    if tree := _parsed(source):
        return tree
    from grader._slips.older_syntax import in_older_syntax

    return _parsed(in_older_syntax(source))


def _parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return None


class _PythonPrints:
    def __init__(self, path: str, source: str) -> None:
        self._path, self._source, self._lines = path, source, source.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def literals(self) -> Iterator[Literal]:
        if not (tree := parsed_python(self._source)):
            return
        # New quotes inside an f-string would end it.
        strings = (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr))
        in_strings = {inner for string in strings for inner in ast.walk(string)}
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        for call in (each for each in calls if each not in in_strings):
            start, end = self._span(call)
            if self._source[start:end] == "input()":
                yield replace(_in_place_of(self._path, end - 1, end - 1, ""), is_new_print=True)
            elif self._source.startswith("print(", start) and isinstance(call.func, ast.Name):
                yield from self._of_print(call, start + len("print("), end - 1)

    def _span(self, node: ast.expr | ast.keyword) -> tuple[int, int]:
        def place(line: int, column: int) -> int:  # the parser counts bytes
            before = self._lines[line - 1].encode()[:column]
            return self._starts[line - 1] + len(before.decode(errors="ignore"))

        end = place(node.end_lineno or 1, node.end_col_offset or 0)
        return place(node.lineno, node.col_offset), end

    def _of_print(self, call: ast.Call, start: int, closing: int) -> Iterator[Literal]:
        keywords = {keyword.arg for keyword in call.keywords}
        if not call.args or None in keywords:
            return
        if "end" not in keywords:
            comma = "" if self._source[:closing].rstrip().endswith(",") else ", "
            yield _in_place_of(self._path, closing, closing, "\n", comma + "end={}")
        spans = list(map(self._span, call.args))
        edges = [start, *(edge for span in spans for edge in span)]
        between = (self._source[a:b] for a, b in zip(edges[::2], edges[1::2], strict=False))
        is_plain = all(re.fullmatch(r"[\s,]*", each) for each in between)
        is_spread = any(isinstance(argument, ast.Starred) for argument in call.args)
        if is_spread and "sep" not in keywords:
            yield _in_place_of(self._path, spans[-1][1], spans[-1][1], " ", ", sep={}")
        if is_plain and not is_spread and "sep" not in keywords:
            yield from self._text_around_values(call.args, spans, start)

    def _text_around_values(
        self, arguments: Sequence[ast.expr], spans: Sequence[tuple[int, int]], start: int
    ) -> Iterator[Literal]:
        """The text of a `print` as one literal, whose pieces are split by the values.

        `print("Sum:", n)` has the pieces "Sum: " and "", so the space that `print` adds after a
        label is edited with the label.
        """
        edges, printed = [start], []
        for argument, span in zip(arguments, spans, strict=True):
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                printed.append(argument.value)
            else:
                printed.append("\0")
                edges += span
        places = list(zip(edges[::2], [*edges[1::2], spans[-1][1]], strict=True))
        texts = " ".join(printed).split("\0")
        if len(texts) == len(places) > 1:
            yield implied(self._path, places, texts, lambda new: _arguments(places, texts, new))


def _arguments(
    places: Sequence[tuple[int, int]], old: Sequence[str], new: Sequence[str]
) -> Iterator[Replacement]:
    """Rewrite the text between a `print`'s values, with `sep=""` only if text must touch."""
    last = len(new) - 1

    def without_spaces(part: int) -> list[str] | None:
        """The arguments that give this text, with the spaces that `print` adds."""
        before, after, text = " " * (part > 0), " " * (part < last), new[part]
        if text == " " * (0 < part < last):
            return []
        found = re.fullmatch(f"{before}(.*){after}", text, re.DOTALL)
        return [found[1]] if found else None

    spaced = [without_spaces(part) for part in range(last + 1)]
    is_tight = None in spaced
    for part, (place, text) in enumerate(zip(places, new, strict=True)):
        if is_tight or text != old[part]:
            own = [text] * bool(text) if is_tight else spaced[part] or []
            items = [*[""] * (part > 0), *map(quoted, own), *[""] * (part < last)]
            items += ['sep=""'] * (is_tight and part == last)
            yield Replacement(*place, ", ".join(items))
