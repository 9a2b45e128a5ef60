"""Which expression on a line went wrong. Where that is in doubt, none is named."""

import re
from dataclasses import dataclass

from grader._languages.source_text import code_only

_NAME = re.compile(
    r"(?<![\w.>\])])[A-Za-z_]\w*(?:(?:\.|->)\w+)*(?=\s*\[)|(?<=[^-]>)[A-Za-z_]\w*(?=\[)"
)
_POINTER = re.compile(r"->|(?:^|[-+*/%=<>!&|,;:?({})\[]|\breturn|\belse)\s*\*")
_DECLARES = re.compile(r"(?<!\w)(?!(?:return|else|do|case)\b)\w+\s+\Z")
_LIBRARY_CALL = re.compile(
    r"\b(str(?:n?cpy|n?cat|n?cmp|len|r?chr|str|dup|tok|casecmp)|mem(?:cpy|move|set|cmp)"
    r"|[fs]?scanf|(?:f|sn?)?printf|f?gets|f?puts|f?getc|f?putc|fread|fwrite|fclose|feof|ato[if])\s*\("
)
_LONGEST = 50


@dataclass(frozen=True)
class Subscript:
    """Such as `grid[r][c]`."""

    name: str
    indexes: tuple[str, ...]
    start: int
    end: int
    verb: str  # what the line does with it

    def __str__(self) -> str:
        return self.name + "".join(f"[{index}]" for index in self.indexes)


def subscripts(line: str) -> list[Subscript]:
    code, found = code_only(line), []
    for name in _NAME.finditer(code):
        indexes, end = [], name.end()
        while (opening := re.match(r"\s*\[", code[end:])) and (
            closing := _closing(code, end + opening.end())
        ):
            indexes.append(line[end + opening.end() : closing].strip())
            end = closing + 1
        before = code[: name.start()]
        if indexes and not _DECLARES.search(before) and end - name.start() <= _LONGEST:
            verb = _verb(before, code[end:])
            found.append(Subscript(name[0], tuple(indexes), name.start(), end, verb))
    return found


def _closing(code: str, start: int) -> int:
    depth = 1
    for bracket in re.compile(r"[\[\]]").finditer(code, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.start()
    return 0


def _verb(before: str, after: str) -> str:
    if re.search(r"([&*]|\+\+|--)\s*\Z", before.removesuffix("&& ").removesuffix("&&")):
        return "uses"
    if re.match(r"\s*([-+*/%&|^]?=(?!=)|\+\+|--)", after):
        return "writes to"
    # It may be given to a function that fills it, or lead on to a member.
    is_handed_on = re.search(r"[(,]\s*\Z", before) and re.match(r"\s*[,)]", after)
    is_printed = "printf" in before and "scanf" not in before
    may_be_filled = (is_handed_on and not is_printed) or re.search(r">>\s*\Z", before)
    return "uses" if may_be_filled or re.match(r"\s*(\.|->|>>=|<<=)", after) else "reads"


def subscript_at(line: str, column: int) -> Subscript | None:
    """The innermost subscript around a column, which counts bytes from 1."""
    place = len(line.encode(errors="replace")[: max(0, column - 1)].decode(errors="ignore"))
    around = [each for each in subscripts(line) if each.start <= place < each.end]
    inner = around[-1] if around else None
    # After `a[i].b`, a bracket belongs to an array that has no name of its own here.
    if inner and code_only(line)[inner.start : inner.end].count("[") > _brackets_in(inner, line):
        return None
    return inner


def _brackets_in(outer: Subscript, line: str) -> int:
    inside = (each for each in subscripts(line) if outer.start <= each.start < outer.end)
    return sum(len(each.indexes) for each in inside)


def only_subscript(line: str) -> Subscript | None:
    """The line's subscript, if the line reaches memory in no other way."""
    found, code = subscripts(line), code_only(line)
    is_all = found and code.count("[") == sum(len(each.indexes) for each in found)
    if not is_all or len(set(map(str, found))) > 1:
        return None
    return None if _POINTER.search(code.replace(found[0].name, "x")) else found[0]


def only_pointer(line: str) -> str:
    """The `p` of `p->x` or `*p`, if the line follows no other."""
    code = code_only(line)
    names = re.findall(
        r"(?<![\w.>\])])(\w+)\s*->|(?:^|[=(,;{]|\breturn)\s*\*(\w+)\b(?!\s*[.(])", code
    )
    if "[" in code or len(names) != len(_POINTER.findall(code)):
        return ""
    distinct = {arrow or star for arrow, star in names}
    return distinct.pop() if len(distinct) == 1 else ""


def only_library_call(line: str) -> str:
    """The library function that the line calls, if it calls nothing else."""
    code = code_only(line)
    called = set(re.findall(r"(\w+)\s*\(", code)) - {"if", "while", "for", "return", "sizeof"}
    known = set(_LIBRARY_CALL.findall(code))
    return known.pop() if len(known) == 1 and called == known else ""
