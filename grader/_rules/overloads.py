"""Types of Java, C and C++ as text, and choosing among overloads by them.

A type is written without qualifiers or namespaces, with `[]` for each pointer or dimension:
`const std::vector<Node*>&` is `vector<Node[]>`. The empty type is one that cannot be told.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._rules.outline import Function

ITERATOR = "iterator"
# From the narrowest to the widest.
NUMBERS = (
    "bool",
    "boolean",
    "byte",
    "char",
    "short",
    "int",
    "unsigned",
    "size_t",
    "long",
    "float",
    "double",
)
_BOXED = {"Integer": "int", "Character": "char"}
_BOXED |= {name.title(): name for name in ("boolean", "byte", "short", "long", "float", "double")}
_OTHER_NUMBER = re.compile(r"u?int\w*_t|(un)?signed[a-z]*|(long|short)(long|int|double)+")
_TEXT = ("String", "string", "string_view", "char[]")
_TAKE_ANYTHING = ("", "auto", "Object", "void", "Comparable", "CharSequence", "Number", "any")
_CONTAINERS = re.compile(r"vector|array|deque|list|set|map|stack|queue|\w*(List|Set|Map)")
_NO_PART_OF_IT = r"\b(const|volatile|struct|class|enum|union|typename|final)\b|\w+(::|\.(?=\w))"


@dataclass(eq=False, kw_only=True)
class Signature:
    function: Function
    parameters: Sequence[str]
    fewest: int  # arguments
    is_variadic: bool = False
    returns: str = ""
    namespace: str = ""

    def takes(self, count: int) -> bool:
        return self.fewest <= count and (self.is_variadic or count <= len(self.parameters))


def plain_type(written: str) -> str:
    written = re.sub(rf"/\*.*?\*/|@\w+|\?\s*extends|{_NO_PART_OF_IT}", "", written, flags=re.DOTALL)
    written = re.sub(r"[\s&]", "", written).replace("*", "[]").replace("...", "[]")
    return ITERATOR if written.endswith(ITERATOR) else written


def _as_number(kind: str) -> str:
    return "long" if _OTHER_NUMBER.fullmatch(kind) else _BOXED.get(kind, kind)


def base_of(kind: str) -> str:
    return re.split(r"[<\[]", kind)[0]


def element_of(kind: str) -> str:
    """What an array, a pointer or a container holds."""
    if kind.endswith("[]"):
        return kind[:-2]
    if kind == "string":
        return "char"
    inner = kind.partition("<")[2][:-1]
    inner = inner.partition(",")[2] if base_of(kind).lower().endswith("map") else inner
    return re.sub(r",\w+$", "", inner) if base_of(kind) == "array" else inner


def wider(first: str, second: str) -> str:
    """The type of a sum."""
    for kind in (first, second):
        if kind in ("String", "string", ITERATOR) or kind.endswith("[]"):
            return kind
    both = [_BOXED.get(first, first), _BOXED.get(second, second), "int"]
    return max(both, key=NUMBERS.index) if set(both) <= set(NUMBERS) else ""


@dataclass(frozen=True)
class Overloads:
    generic: set[str]  # the names of type parameters
    ancestors: Callable[[str], Sequence[str]]  # of one of the program's classes, itself included
    narrows: bool  # whether a double can be passed as an int

    def best(self, candidates: Sequence[Signature], given: Sequence[str]) -> list[Signature]:
        """The candidates that a call with arguments of these types may mean."""
        fitting = [
            each
            for each in candidates
            if each.takes(len(given))
            and (each.is_variadic or all(map(self._may_pass, given, each.parameters)))
        ]
        return [each for each in fitting if _is_exact(each, given, fitting)] or fitting

    def _may_pass(self, given: str, wanted: str) -> bool:
        given, wanted = _as_number(given), _as_number(wanted)
        if any(base_of(kind) in (*_TAKE_ANYTHING, *self.generic) for kind in (given, wanted)):
            is_open = not given or base_of(given) in (*self.generic, "void", "auto")
            return is_open or given.endswith("[]") or not wanted.endswith("[]")
        if given in NUMBERS and wanted in NUMBERS:
            return self.narrows or NUMBERS.index(given) <= NUMBERS.index(wanted)
        if self.narrows and given == "char[]" and wanted in _TEXT:
            return True
        if own := self.ancestors(base_of(given)):
            has_library_base = not all(map(self.ancestors, own))
            may_be = base_of(wanted) in own or (
                has_library_base and self._family(wanted) == "library"
            )
            return given.endswith("[]") == wanted.endswith("[]") and may_be
        if self.narrows and all(_CONTAINERS.fullmatch(base_of(k)) for k in (given, wanted)):
            return base_of(given) == base_of(wanted)
        families = {self._family(given), self._family(wanted)}
        is_plain = not any(_CONTAINERS.fullmatch(base_of(kind)) for kind in (given, wanted))
        # In C++, a type that we do not know may be an enumeration, or a name for a number.
        return len(families) == 1 or (
            self.narrows and is_plain and families == {"library", "number"}
        )

    def _family(self, kind: str) -> str:
        """A broad class of types. No type can be passed as one of another family."""
        if dimensions := re.search(r"(\[\])+$", kind):
            return dimensions[0]
        if kind in NUMBERS:
            return "number"
        if kind in (*_TEXT, ITERATOR):
            return ITERATOR if kind == ITERATOR else "text"
        return base_of(kind) if self.ancestors(base_of(kind)) else "library"


def _is_exact(one: Signature, given: Sequence[str], rivals: Sequence[Signature]) -> bool:
    """Whether each argument has its parameter's type, or that type is the same in all rivals."""
    return all(
        kind == wanted or all(list(r.parameters[place : place + 1]) == [wanted] for r in rivals)
        for place, (kind, wanted) in enumerate(zip(given, one.parameters, strict=False))
    )
