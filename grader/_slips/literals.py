"""Finding the quoted text that a program may print, in any language that Pygments lexes.

This only makes a list to try. The tagged run shows which of it is printed, and whether any is also
used for something else.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from grader._slips.implied_text import implied_literals
from grader._slips.lexing import tokens_of
from grader._slips.new_prints import places_to_print
from grader._slips.source import Literal, Piece, Replacement, Statement, escaped
from grader._slips.words import words

_LARGEST_SOURCE = 200_000
# The names of functions in standard libraries, not words of the program's messages.
_PRINTS = re.compile(r"(?i)[fe]?(print(f|ln)?|puts|putStr(Ln)?)|write(ln|line)?|log|echo|say|cat")
_ASKS = re.compile("input|raw_input|question|prompt|readline")
_READS = re.compile(
    r"(?i).*(scanf|split|equals|compare|str\w*(cmp|chr|tok|spn|str)|open|matches|with|contains"
    r"|index|find|replace|strip|count|delimiter|system|file|stream|require).*"
)
_TWO_WORDS = re.compile(r"[^\W\d]{2} [^\W\d]{2}")
_COMPARES = ("==", "===", "!=", "!==", "case", "in", "when")
_PLACEHOLDER = re.compile(
    r"\\(?:033|e|x1[bB]|u001[bB])\[[\d;]*[A-Za-z]"  # a colour
    r"|%(?:\(\w+\)|\d\$)?[-+#0,]*[\d*]*(?:\.[\d*]*)?(?:hh?|ll?|[Lz])?[diufFeEgGxXoscpbr]"
    r"|[$#]?\{(?:[^{}]|\{[^{}]*\})*\}|\$\([^)]*\)+|\\\([^)]*\)"
    r"|(?P<plain>%%|\\.)",
    re.DOTALL,
)
# What stands between two literals of which a program prints one or the other.
_BETWEEN_ARMS = re.compile(
    r"""(?:(?!\bif\b).){0,200}\b(?:else|elif|elsif|case|default)\b.{0,200}"""
    r"""|["']\s+if\b[^\n]*\belse\s+\w?["']|["']\s*:\s*["']""",
    re.DOTALL,
)
_MOST_ARMS = 50
_BLOCK_LINE = re.compile(r"(?m)^[ \t]*$|(?:^[ \t]*)?([^\n]+)")
_VARIABLE = re.compile(r"\$[A-Za-z_\d]\w*")
_WITHOUT_VARIABLES = (".c", ".h", ".cpp", ".cc", ".cxx", ".hpp", ".java", ".py", ".js")


def find_literals(sources: Mapping[str, str]) -> list[Literal]:
    literals: list[Literal] = []
    for path, source in sources.items():
        if len(source) <= _LARGEST_SOURCE:
            _File(path, source).add_to(literals)
    return literals


class _File:
    def __init__(self, path: str, source: str) -> None:
        self._path, self._source, self._tokens = path, source, tokens_of(path, source)
        strings = [i for i, token in enumerate(self._tokens) if token.kind == "string"]
        self._compared = {self._tokens[i].text[1:-1] for i in strings if self._is_read(i)}
        self._strings = [i for i in strings if not self._is_read(i)]

    def add_to(self, literals: list[Literal]) -> None:
        implied = list(implied_literals(self._path, self._source, self._tokens))
        new_prints = list(places_to_print(self._path, self._source, self._tokens))
        taken = [place for each in implied for place in each.places if place[0] < place[1]]
        own = [
            literal
            for index in self._strings
            if not any(start <= self._tokens[index].start < end for start, end in taken)
            and (literal := self._literal(index))
        ]
        first = len(literals)
        literals += sorted([*own, *implied], key=lambda each: each.places[0])
        for removal, has_format in self._print_statements():
            _link(Statement(removal), has_format, literals, first)
        _find_rivals(literals[first:], self._source)
        literals += new_prints

    def _text(self, index: int) -> str:
        return self._tokens[index].text if 0 <= index < len(self._tokens) else ""

    def _callee(self, index: int) -> str:
        """The name before the round bracket that a token stands in."""
        bracket = self._tokens[index].inside
        if bracket is None or self._text(bracket) != "(":
            return ""
        return self._text(bracket - 1 - (self._text(bracket - 1) == "!"))

    def _is_read(self, index: int) -> bool:
        """Whether the program plainly looks at this string, or looks something up by it."""
        before, after = self._text(index - 1), self._text(index + 1)
        is_key = (before, after) == ("[", "]") and self._text(index - 2).isidentifier()
        has_method = after == "." and _READS.fullmatch(self._text(index + 2))
        is_compared = before in _COMPARES or after in _COMPARES or before == "include"
        # A student's own function may have such a name too, and be given a message.
        is_given = _READS.fullmatch(self._callee(index)) and not _TWO_WORDS.search(
            self._text(index)
        )
        return bool(is_key or has_method or is_compared or is_given)

    def _is_plainly_printed(self, index: int) -> bool:
        """Whether the string goes straight to the screen, and is not padded or measured first."""
        callee, before = self._callee(index), self._text(index - 1)
        if self._text(index + 1) == "." and self._text(index + 2) != "format":
            return False
        if before == "<<":
            return "setw" not in (self._text(index - back) for back in range(2, 9))
        if _has_format(callee) and before != "(" and self._text(index - 2)[:3] != "std":
            return False
        line = self._source[: self._tokens[index].start].rpartition("\n")[2]
        names = (callee, before, *line.split()[:1])
        return bool(any(map(_PRINTS.fullmatch, names)) or _ASKS.fullmatch(callee))

    def _literal(self, index: int) -> Literal | None:
        token, is_printed = self._tokens[index], self._is_plainly_printed(index)
        if not is_printed and token.text[1:-1] in self._compared:
            return None
        quote = token.text[:3] if token.text[:3] in ('"""', "'''") else token.text[0]
        start, end = token.start + len(quote), token.end - len(quote)
        places = self._pieces(start, end)
        body = self._source[start:end]
        # Java takes the indentation off each line of a text block, and a tag would keep it on.
        is_block = self._path.endswith(".java") and len(quote) > 1
        if is_block:
            places = [
                line.span(1)
                for a, b in places
                for line in _BLOCK_LINE.finditer(self._source, a, b)
                if line[1] and line[1].strip()
            ]
        if not places:
            return None
        is_format = _has_format(self._callee(index)) or "%%" in body or self._text(index + 1) == "%"

        def write(texts: Mapping[int, str]) -> Iterator[Replacement]:
            for part, text in texts.items():
                code = escaped(text.replace("%", "%%") if is_format else text, quote[0])
                code = code.replace("\\n", "%n") if is_format and "%n" in body else code
                # A string of several lines stays so, and a shell's knows no \n.
                is_broken = ("\n" in body and not is_block) or self._path.endswith(".sh")
                yield Replacement(*places[part], code.replace("\\n", "\n") if is_broken else code)

        def tag(tags: Sequence[tuple[str, str]]) -> Iterator[Replacement]:
            for (a, b), (opening, closing) in zip(places, tags, strict=True):
                yield Replacement(a, b, opening + self._source[a:b] + closing)

        return Literal(
            path=self._path,
            places=places,
            texts=[re.sub(r"\\[nt]|%n", " ", self._source[a:b]) for a, b in places],
            write=write,
            tag=tag,
            is_plainly_printed=is_printed,
            is_separator=bool(body) and "join" in (self._callee(index), self._text(index + 2)),
        )

    def _pieces(self, start: int, end: int) -> list[tuple[int, int]]:
        if self._source.startswith("\n", start):  # a Java text block must begin with its newline
            start += 1
        gaps = [m.span() for m in _PLACEHOLDER.finditer(self._source, start, end) if not m["plain"]]
        if not self._path.endswith(_WITHOUT_VARIABLES):
            variables = (found.span() for found in _VARIABLE.finditer(self._source, start, end))
            gaps += [span for span in variables if not any(a <= span[0] < b for a, b in gaps)]
        edges = [start, *(edge for gap in sorted(gaps) for edge in gap), end]
        return list(zip(edges[::2], edges[1::2], strict=True))

    def _print_statements(self) -> Iterator[tuple[Replacement, bool]]:
        """For each print statement, the edit that removes it, and whether it uses a format."""
        for index, token in enumerate(self._tokens):
            if token.kind != "code" or (last := self._end_of_print(index)) is None:
                continue
            first = index
            while self._text(first - 1) in (".", "::"):
                first -= 2
            start, end = self._tokens[max(first, 0)].start, self._tokens[last].end
            starts_line = not self._source[:start].rpartition("\n")[2].strip()
            if starts_line or self._text(first - 1) in (";", "{", "}", ")", ":", "else"):
                nothing = "pass" if self._path.endswith(".py") else ""
                lines = "\n" * self._source.count("\n", start, end)
                yield Replacement(start, end, nothing + lines), _has_format(token.text)

    def _end_of_print(self, index: int) -> int | None:
        if self._text(index) in ("cout", "cerr"):
            later = range(index, len(self._tokens))
            return next((each - 1 for each in later if self._text(each) == ";"), None)
        bracket = index + 1 + (self._text(index + 1) == "!")
        is_call = _PRINTS.fullmatch(self._text(index)) and self._text(bracket) == "("
        return self._tokens[bracket].partner if is_call else None


def _find_rivals(literals: Sequence[Literal], source: str) -> None:
    worded = [each for each in literals if words(" ".join(each.texts))]
    branches = [worded[:1]]
    for before, after in pairwise(worded):
        if not _BETWEEN_ARMS.fullmatch(source, before.places[-1][1], after.places[0][0]):
            branches.append([])
        branches[-1].append(after)
    for arms in (each for each in branches if len(each) <= _MOST_ARMS):
        for arm in arms:
            arm.rivals = [" ".join(other.texts) for other in arms if other is not arm]


def _has_format(callee: str) -> bool:
    return callee.lower().endswith(("printf", "format"))


def _link(statement: Statement, has_format: bool, literals: Sequence[Literal], first: int) -> None:
    """Give a statement its literals, which are among those from the `first` on."""
    start, end, _ = statement.removal
    for index in range(first, len(literals)):
        if start <= literals[index].places[0][0] <= end:
            statement.literals.append(index)
            literals[index].statement = statement
    # A format has its first and last pieces round all else that is printed.
    if pieces := list(_pieces_of(statement.literals[: 1 if has_format else None], literals)):
        statement.first, statement.last = min(pieces)[1], max(pieces)[1]


def _pieces_of(
    indexes: Iterable[int], literals: Sequence[Literal]
) -> Iterator[tuple[tuple[int, int], Piece]]:
    for index in indexes:
        yield from ((at, Piece(index, part)) for part, at in enumerate(literals[index].places))
