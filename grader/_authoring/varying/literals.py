"""The numbers, strings and lists in the cases' code, and the same code with others like them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from grader._authoring.varying.lines import Line, is_number
from grader._authoring.varying.shape import Lines, Shape

_NUMBER = r"-?\d{1,18}(?:\.\d{1,12})?"
_WORD = r"""(?:"\w+"|'\w+')"""
_ITEMS = rf"(?:{_NUMBER}(?:\s*,\s*{_NUMBER})*|{_WORD}(?:\s*,\s*{_WORD})*)"
_TOKEN = re.compile(
    # After a name, a bracket begins a call or an index. Round ones hold a list only with a comma.
    rf"(?P<list>(?<![\w)\]])(?:\[\s*(?:{_ITEMS},?)?\s*\]|\((?=[^()]*,|\))\s*(?:{_ITEMS},?)?\s*\))"
    rf"|\{{\s*{_ITEMS},?\s*\}})"
    r"""|(?P<string>(?<!\w)(?:"[^"\\%{}\n]*"|'[^'\\%{}\n]*'))"""
    r"""|\w*(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""  # a format, or text with escapes
    rf"|(?P<number>(?:(?<=[(,=\[{{])|(?<=[(,=\[{{] )|(?<![\w.])(?!-)){_NUMBER}(?![\w.]))"
    r"|#.*|//.*|[\w.]+"
)


@dataclass(frozen=True)
class _Literal:
    kind: str  # "number", "string" or "list"
    written: str

    @property
    def line(self) -> str:
        """The literal as a line of input, which is what a `Shape` knows how to vary."""
        if self.kind == "list":
            return " ".join(re.findall(rf"{_NUMBER}(?!\w)|\w+", self.written))
        return self.written[1:-1] if self.kind == "string" else self.written

    @property
    def length(self) -> int | None:
        lengths = {"list": len(self.line.split()), "string": len(self.line)}
        return lengths.get(self.kind)

    def holding(self, line: str, quote: str) -> "_Literal":
        """A literal of this kind with the values in `line`. `quote` goes round a list's items."""
        if self.kind == "number" or line == self.line:
            return _Literal(self.kind, line if self.kind == "number" else self.written)
        opening, closing = self.written[0], self.written[-1]
        if self.kind == "list":
            items = [f"{quote}{item}{quote}" for item in line.split()]
            line = ", ".join(items) + ("," if opening == "(" and len(items) == 1 else "")
        return _Literal(self.kind, opening + line + closing)


def _split(code: str) -> tuple[tuple[str, ...], list[_Literal]]:
    """What stands around the literals, and the literals."""
    around, literals, done = [], [], 0
    for token in _TOKEN.finditer(code):
        if token.lastgroup:
            around.append(code[done : token.start()])
            literals.append(_Literal(token.lastgroup, token[0]))
            done = token.end()
    return (*around, code[done:]), literals


def form_of(code: str) -> tuple[str, ...]:
    """A key that is the same for two pieces of code that differ only in their literals."""
    around, literals = _split(code.strip())
    return (*("".join(each.split()) for each in around), *(each.kind for each in literals))


class CodeShape:
    """Varies the literals in code of one form.

    A number that is always a list's length stays so. One that never exceeds a length, such as an
    index, stays within it.
    """

    def __init__(self, samples: Sequence[str]) -> None:
        every = [_split(code)[1] for code in samples]
        places = range(len(every[0]))
        pairs = [
            (n, of)
            for n in places
            for of in places
            if all(own[n].kind == "number" and own[n].written.isdecimal() for own in every)
            and every[0][of].length is not None
        ]

        def past_the_length(n: int, of: int) -> set[int]:
            return {int(own[n].written) - (own[of].length or 0) for own in every}

        self._lengths = {n: of for n, of in pairs if past_the_length(n, of) == {0}}
        self._bounds = {
            (n, of): max(past, -1) for n, of in pairs if (past := max(past_the_length(n, of))) <= 0
        }
        self._free = [place for place in places if place not in self._lengths]
        self._quotes = [
            "".join(re.findall("[\"']", "".join(own[place].written for own in every))[:1])
            for place in places
        ]
        texts = [self._lines(own) for own in every]
        self._shape = Shape(texts)
        # One sample shows no range. Anything else is then beyond it, and said to be.
        self._wider = Shape([*texts, *_around(texts[0])]) if len(set(texts)) == 1 else self._shape

    def _lines(self, literals: Sequence[_Literal]) -> tuple[str, ...]:
        return tuple(literals[place].line for place in self._free)

    def _with_lines(self, code: str, lines: Lines) -> str:
        around, literals = _split(code)
        for place, line in zip(self._free, lines, strict=True):
            literals[place] = literals[place].holding(line, self._quotes[place])
        for place, of in self._lengths.items():
            literals[place] = _Literal("number", str(literals[of].length))
        for (place, of), most in self._bounds.items():
            if not 0 <= int(literals[place].written) <= (literals[of].length or 0) + most:
                return code
        written = [*(each.written for each in literals), ""]
        new = "".join(map("".join, zip(around, written, strict=True)))
        return new if form_of(new) == form_of(code) else code

    def varied(self, code: str, rng: Random, *, beyond: bool) -> str:
        shape, lines = self._wider if beyond else self._shape, self._lines(_split(code)[1])
        return self._with_lines(code, shape.varied(lines, rng, (), beyond=beyond))

    def smaller(self, code: str) -> Iterator[str]:
        shape = self._shape if self.is_within(code) else self._wider
        simpler = (
            self._with_lines(code, each) for each in shape.smaller(self._lines(_split(code)[1]))
        )
        return (each for each in simpler if each != code)

    def is_within(self, code: str) -> bool:
        lines = self._lines(_split(code)[1])
        return self._shape.fits(lines) and self._shape.is_within(lines)


def _around(lines: Lines) -> Iterator[Lines]:
    """The sample with all its numbers at zero, and with all of them larger."""
    for factor in (0, 3):
        yield [
            str(Line(tuple(_times(value, factor) for value in line.values), line.gaps))
            for line in map(Line.of, lines)
        ]


def _times(value: str, factor: int) -> str:
    return str(int(float(value)) * factor) if is_number(value) else value
