"""A quick look at C-family source, for choosing what to compile. The compiler has the last word."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from grader._base.facts import Repair, RepairKind
from grader._base.text import shared_length

CODE_FILE = "GradeCases"  # ours, which holds the cases' code
_COMMENT_OR_LITERAL = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:(?<!\\)"""|\Z)|\bR"(\w{0,16})\(.*?(?:\)\1"|\Z)'
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'(?:\\[^\n]{1,6}?|[^'\\\n])'",
    re.DOTALL,
)
_CALLED = re.compile(r"(\.|->|::)?\s*\b([^\W\d]\w*)(?=\s*[(<.:\[]|[\s*&]+\w)")
_DECLARED = re.compile(
    r"\b(?!(?:new|return|else|throw|do|assert|yield)\b)\w+\s+(?=(\w+)\s*[=;,:()\[{])"
    r"|[\]>*&]\s*(\w+)\s*(?:[=;,\[{]|\([^()]*\)\s*{)"
)
_SILENT = {
    "System.out": "new java.io.PrintStream(new java.io.ByteArrayOutputStream())",
    "cout": "std::ostream(nullptr).flush()",
    "printf(": "snprintf(0, 0, ",
    "puts(": 'snprintf(0, 0, "%s", ',
    "putchar(": 'snprintf(0, 0, "%c", ',
}
# Not a stream that is passed on, as the student's code prints to that.
_PRINTS = re.compile(r"\b(?:std::)?(System\.out(?=\s*\.)|cout(?=\s*<<)|(?:printf|puts|putchar)\()")
_SPARE = re.compile(
    r"(?i)(?<![a-z])old|backup|copy|draft|scratch|test|hello|\bbak\b|\blab\d"
    r"|starter|skeleton|(template|handout|stub|original)[^/]*/"
)


@lru_cache(maxsize=64)
def code_only(text: str) -> str:
    """The text with comments and literals blanked, and every position kept."""
    return _COMMENT_OR_LITERAL.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


def names_in(text: str) -> set[str]:
    return set(re.findall(r"\b[^\W\d]\w*", code_only(text)))


def names_called_in(code: str) -> list[str]:
    """The functions that the code calls and the types that it names.

    Members and what the code declares itself are left out, as no library could supply them.
    """
    code = code_only(code)
    declared = {"".join(found) for found in _DECLARED.findall(code)}
    bare = (name for joint, name in _CALLED.findall(code) if not joint)
    return list(dict.fromkeys(name for name in bare if name not in declared))


def as_statements(code: str) -> str:
    """The code with its last semicolon, which staff may leave out."""
    return code if code_only(code).rstrip().endswith(";") else f"{code}\n;"


def silenced(code: str) -> str | None:
    """A case's code with its own printing turned off. None unless it ends by printing."""
    prints = list(_PRINTS.finditer(blanked := code_only(code)))
    if not prints or ";" in blanked[prints[-1].end() :].rstrip("; \t\n}"):
        return None
    for found in reversed(prints):
        code = code[: found.start()] + _SILENT[found[1]] + code[found.end() :]
    return code


@dataclass(frozen=True)
class Literal:
    """Quoted text in a program, as it is written."""

    text: str
    file: str
    line: int


def literals_in(
    sources: Mapping[str, str], comment_or_literal: re.Pattern[str] = _COMMENT_OR_LITERAL
) -> Iterator[Literal]:
    for path, text in sources.items():
        for found in comment_or_literal.finditer(text):
            if found[0][0] in "\"'":
                first = text.count("\n", 0, found.start()) + 1
                lines = enumerate(found[0].strip(found[0][0]).split("\n"), first)
                yield from (Literal(line, path, number) for number, line in lines)


def looks_spare(path: str) -> bool:
    return bool(_SPARE.search(path))


def is_named_as_a_test(name: str) -> bool:
    """True of `test_tank` and `TankTest`, but not of `shortest`."""
    return bool(re.search(r"(?<![a-zA-Z])test|Test", name))


def closest(paths: Iterable[str], to: str, proper: str = "") -> str:
    """Of files that could serve the same purpose, the one nearest in the tree, backups last.
    Ties go to the one whose path ends most like the `proper` one."""
    return min(paths, key=lambda path: distance(path, to, proper))


def distance(path: str, to: str, proper: str = "") -> tuple[bool, int, int, int, str]:
    parts = path.split("/")
    shared = shared_length(parts[:-1], to.split("/")[:-1])
    fit = shared_length(parts[::-1], proper.split("/")[::-1])
    return looks_spare("/".join(parts[shared:])), -shared, -fit, len(path), path


def chosen_over(chosen: str, rivals: Iterable[str], sources: Mapping[str, str]) -> list[Repair]:
    """The choice as a repair, or nothing if the others are exact copies."""
    others = sorted(path for path in rivals if sources[path] != sources[chosen])
    return [Repair(RepairKind.CHOSE_COPY, chosen, ", ".join(others))] if others else []
