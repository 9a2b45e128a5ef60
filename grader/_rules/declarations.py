"""What Java, C and C++ programs have in common: declared variables, classes and overloads."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, holds, parts_of, text_of, type_of
from grader._rules.outline import DEEPEST, Function, Outline, Site, Surety, never_repeats
from grader._rules.overloads import NUMBERS, Overloads, Signature, base_of, wider

if TYPE_CHECKING:
    from tree_sitter import Node

LOOPS = (
    "for_statement",
    "enhanced_for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
)
_COMPARING = ("<", ">", "<=", ">=", "==", "!=", "&&", "||", "!")


@dataclass(eq=False)
class Variable:
    name: str
    type: str
    site: Site
    extent: Node | None  # where a local one can be seen
    owner: str = ""  # the class of a field
    value: Node | None = None
    function: Function | None = None  # the lambda that it holds
    is_shared: bool = False  # there is one for the whole program
    is_constant: bool = False  # declared so, and nothing is seen to change what it holds


class Declarations(ABC):
    """A subclass notes what each node declares, and can then tell the type of an expression."""

    boolean: str  # the language's name for the type of a comparison

    def __init__(self, staff_files: Collection[str]) -> None:
        self.outline = Outline(staff_files)
        self.variables: dict[str, list[Variable]] = {}
        self.signatures: dict[str, list[Signature]] = {}
        self.classes: dict[str, Function] = {}
        self.bases: dict[str, list[str]] = {}  # by class
        self.declared: dict[str, bool] = {}  # other names, and whether the student declared each
        self.overloads = Overloads(set(), self._ancestors, narrows=self.boolean == "bool")
        self._types: dict[Node, str] = {}
        self._depth = 0
        self._mentions: list[tuple[Site, Variable]] = []

    @abstractmethod
    def declare(self, site: Site) -> None: ...

    @abstractmethod
    def own_type_of(self, site: Site) -> str:
        """The type of an expression whose rules differ between the languages."""

    def add_variable(self, variable: Variable) -> None:
        self.variables.setdefault(variable.name, []).append(variable)

    def add_signature(self, signature: Signature) -> None:
        signature.function.takes = signature.takes
        self.signatures.setdefault(signature.function.name, []).append(signature)

    def add_class(self, site: Site, name: str, body: Node, bases: Iterable[str]) -> Function:
        kind = Function(name, site, site.owner.name if site.owner else "", is_class=True)
        self.classes[name] = self.outline.define(kind, body)
        self.bases[name] = [base_of(base) for base in bases]
        return kind

    def lineage(self, name: str) -> list[str]:
        found = [name]
        for each in found:
            found += [base for base in self.bases.get(each, ()) if base not in found]
        return found

    def _ancestors(self, name: str) -> list[str]:
        return self.lineage(name) if name in self.classes else []

    def classes_around(self, site: Site) -> list[str]:
        """The classes that a site is in, from the innermost outwards."""
        function = site.function
        while function and not function.owner and not function.is_class:
            function = function.site.function
        found = [function.name if function.is_class else function.owner] if function else []
        owner = site.owner or (self.classes.get(found[0]) if found else None)
        while owner:
            found.append(owner.name)
            owner = owner.site.owner
        return list(dict.fromkeys(found))

    def variable(self, site: Site, name: str) -> Variable | None:
        namesakes = self.variables.get(name, [])
        for each in reversed(namesakes):
            is_here = each.site.path == site.path and each.extent and holds(each.extent, site.node)
            if is_here and each.site.node.start_byte <= site.node.start_byte:
                return each
        for owner in self.classes_around(site) if namesakes else ():
            if found := self.field_of(owner, name):
                return found
        outer = [each for each in namesakes if not (each.extent or each.owner)]
        return min(outer, key=lambda v: (not v.is_shared, v.site.path != site.path), default=None)

    def field_of(self, kind: str, name: str) -> Variable | None:
        fields = (
            v for c in self.lineage(kind) for v in self.variables.get(name, ()) if v.owner == c
        )
        return next(fields, None) if kind else None

    def methods(self, kind: str, name: str) -> list[Signature]:
        """The methods of this name that an object of the class has, without overridden ones."""
        found: list[Signature] = []
        for owner in filter(None, self.lineage(kind)):
            hidden = [each.parameters for each in found]
            own = (each for each in self.signatures.get(name, ()) if each.function.owner == owner)
            found += [each for each in own if each.parameters not in hidden]
        return found

    def any_methods(self, name: str) -> list[Signature]:
        return [each for each in self.signatures.get(name, ()) if each.function.owner]

    def overrides(self, kind: str, name: str, count: int | None) -> list[Function]:
        return [
            each.function
            for each in self.any_methods(name)
            if kind in self.lineage(each.function.owner)[1:]
            and (count is None or each.takes(count))
        ]

    def chosen(
        self, candidates: Sequence[Signature], arguments: Sequence[Node], *, or_library: bool
    ) -> list[Signature]:
        """The overloads that these arguments select.

        The call compiled, so one of them must fit, unless a library's function may be meant.
        """
        found = self.overloads.best(candidates, [self.type_of(each) for each in arguments])
        return found if found or or_library else [c for c in candidates if c.takes(len(arguments))]

    def type_of(self, node: Node | None) -> str:
        if node is None or node not in self.outline.sites or self._depth > DEEPEST:
            return ""
        if node not in self._types:
            self._types[node] = ""  # for a type that depends on itself
            self._depth += 1
            self._types[node] = self._work_out_type(self.outline.sites[node])
            self._depth -= 1
        return self._types[node]

    def _work_out_type(self, site: Site) -> str:
        node, kind = site.node, site.node.type
        if kind == "identifier":
            return self.type_of_variable(self.variable(site, text_of(node)))
        if kind == "this":
            return "".join(self.classes_around(site)[:1]) + "[]" * self.overloads.narrows
        if kind in ("true", "false") or text_of(field(node, "operator")) in _COMPARING:
            return self.boolean
        if kind in ("parenthesized_expression", "unary_expression", "update_expression"):
            return self.type_of(next(iter(parts_of(node)), None))
        if kind == "binary_expression":
            sides = self.type_of(field(node, "left")), self.type_of(field(node, "right"))
            # The difference of two pointers is a number.
            may_be_distance = text_of(field(node, "operator")) == "-" and sides[1] not in NUMBERS
            return "" if may_be_distance else wider(*sides)
        return self.own_type_of(site)

    def type_of_variable(self, variable: Variable | None) -> str:
        if variable and base_of(variable.type) in ("auto", "var"):
            return self.type_of(variable.value)
        return variable.type if variable else ""

    def note_call(self, site: Site, callees: Sequence[Signature], *, is_sure: bool = True) -> None:
        """Note a call of the program's own functions, or of the course's."""
        functions = [each.function for each in callees]
        surety = Surety.CERTAIN if is_sure and len(callees) == 1 else Surety.POSSIBLE
        self.outline.add_calls(site, functions, surety)
        names = [
            f"{each.function.owner or each.namespace}.{each.function.name}" for each in callees
        ]
        is_own = any(self.outline.is_own(each.site) for each in functions)
        for kind in ("call", "name") if callees else ():
            self.outline.add_use(kind, site, names, is_own if is_sure or not is_own else None)

    def note_library_call(self, site: Site, names: Sequence[str]) -> None:
        self.outline.add_use("call", site, names)
        self.outline.add_use("name", site, names)

    def note_loop(self, site: Site) -> None:
        if site.node.type in LOOPS and not never_repeats(site.node):
            self.outline.add_use("loop", site)

    def note_variable(self, site: Site, variable: Variable, *, is_changed: bool) -> None:
        self.outline.add_use("name", site, [variable.name], self.outline.is_own(variable.site))
        self._mentions.append((site, variable))
        variable.is_constant &= not is_changed
        if variable.function and not holds(variable.site.node, site.node):
            self.outline.add_calls(site, [variable.function], Surety.POSSIBLE)

    def note_globals(self) -> None:
        declared = [(each.site, each) for own in self.variables.values() for each in own]
        for site, variable in (*declared, *self._mentions):
            if (
                variable.is_shared
                and not variable.is_constant
                and self.outline.is_own(variable.site)
            ):
                self.outline.add_use("global", site, [variable.name])

    def note_implicit_call(self, kind: Function, callees: Iterable[Function]) -> None:
        """Note that whoever makes an object of this class may cause these calls."""
        inside = Site(kind.site.path, kind.site.node, kind)
        self.outline.add_calls(inside, callees, Surety.IMPLICIT)


def enclosing(node: Node, kinds: Collection[str]) -> Node | None:
    outer = node.parent
    while outer and outer.type not in kinds:
        outer = outer.parent
    return outer


def is_stored_to(node: Node) -> bool:
    outer = node.parent
    is_target = type_of(outer) == "assignment_expression" and field(outer, "left") == node
    return is_target or type_of(outer) == "update_expression"
