"""What an expression of a Python program may stand for."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, parts_of, text_of
from grader._languages.source_text import closest
from grader._rules.outline import DEEPEST, UNKNOWN, Function, Site
from grader._rules.python_names import Binding, Import, Instance, Names

if TYPE_CHECKING:
    from tree_sitter import Node

BUILT_IN_TYPES = ("list", "str", "dict", "set", "tuple", "int", "float")
_TYPE_OF_NODE = {
    **dict.fromkeys(("list", "list_comprehension"), "list"),
    **dict.fromkeys(("string", "concatenated_string"), "str"),
    **dict.fromkeys(("dictionary", "dictionary_comprehension"), "dict"),
    **dict.fromkeys(("set", "set_comprehension"), "set"),
    "tuple": "tuple",
    "integer": "int",
    "float": "float",
}
_TYPE_RETURNED = {"sorted": "list", "input": "str", "split": "list"}


@dataclass(frozen=True)
class Module:
    path: str


@dataclass(frozen=True)
class Library:
    """Something that the program does not define, or an object of such a type."""

    name: str


Value = Function | Instance | Module | Library | None  # None: it cannot be told
Values = frozenset[Value]
_ANYTHING: Values = frozenset([None])


class Evaluator:
    def __init__(self, names: Names) -> None:
        self.names, self.outline = names, names.outline
        self.classes = [each for each in self.outline.functions if each.is_class]
        self._known: dict[Node, Values] = {}
        self._depth = 0

    def values(self, node: Node | None) -> Values:
        if node is None or self._depth > DEEPEST:
            return _ANYTHING
        if node not in self._known:
            self._known[node] = _ANYTHING  # for a value that depends on itself
            self._depth += 1
            self._known[node] = frozenset(self._evaluate(self.outline.sites[node]))
            self._depth -= 1
        return self._known[node]

    def _evaluate(self, site: Site) -> Iterable[Value]:
        node, kind = site.node, site.node.type
        if kind == "identifier":
            return self._named(site, text_of(node))
        if kind == "attribute":
            name = text_of(field(node, "attribute"))
            return self._attribute(site, field(node, "object"), name)
        if kind == "call":
            return map(_returned_by, self.values(field(node, "function")))
        if kind in ("parenthesized_expression", "await"):
            return self.values(next(iter(parts_of(node)), None))
        if kind in ("conditional_expression", "boolean_operator"):
            return self.values(parts_of(node)[0]) | self.values(parts_of(node)[-1])
        if kind == "lambda":
            return [self.outline.bodies.get(field(node, "body") or node)]
        if kind in _TYPE_OF_NODE:
            return [Library(f"builtins.{_TYPE_OF_NODE[kind]}")]
        return () if kind == "none" else _ANYTHING

    def _named(self, site: Site, name: str) -> Iterable[Value]:
        if found := self.names.lookup(site, name)[1]:
            # After `total = total(xs)`, the function's own body still means the function.
            others = [each for each in found if not _is_a_call_of(name, each)]
            is_function = any(isinstance(each.value, Function) for each in others)
            return self.bound(others if is_function else found)
        libraries: list[Value] = [Library(f"builtins.{name}")] if hasattr(builtins, name) else []
        for module in self.names.star_imports.get(site.path, ()):
            if not (path := self._module(module, site.path)):
                libraries.append(Library(f"{module}.{name}"))
            elif found := self.names.bindings.get(path, {}).get(name, []):
                return self.bound(found)
        return libraries or _ANYTHING

    def bound(self, bindings: Iterable[Binding]) -> Iterator[Value]:
        for binding in bindings:
            value = binding.value
            if isinstance(value, Import):
                yield from self._imported(value.name, binding.site.path)
            elif value is None or isinstance(value, Function | Instance):
                yield value
            else:
                yield from self.values(value)

    def _module(self, name: str, user: str) -> str:
        """The path of a module that is part of the program."""
        stem = name.replace(".", "/")
        endings = (f"/{stem}.py", f"/{stem}/__init__.py")
        paths = [p for p in self.outline.trees if f"/{p}".endswith(endings) and p != user]
        return closest(paths, user) if paths else ""

    def _imported(self, name: str, user: str) -> Iterable[Value]:
        module, _, last = name.rpartition(".")
        if path := self._module(name, user):
            return [Module(path)]
        if path := module and self._module(module, user):
            return self._in_module(path, last)
        return [Library(name)]

    def _in_module(self, path: str, name: str) -> Iterable[Value]:
        found = self.names.bindings.get(path, {}).get(name)
        return self.bound(found) if found else self._imported(name, path)

    def _attribute(self, site: Site, holder: Node | None, name: str) -> Iterator[Value]:
        unknown: list[Value] = [Library(f"{UNKNOWN}.{name}")]
        if site.owner and text_of(field(holder, "function")) == "super":
            yield from self._inherited(self.lineage(site.owner)[1:], name) or unknown
            return
        for value in self.values(holder) or _ANYTHING:
            if isinstance(value, Library):
                yield from self._imported(f"{value.name}.{name}", site.path)
            elif isinstance(value, Module):
                yield from self._in_module(value.path, name)
            elif value is None:
                yield from [*unknown, *self.methods_named(name)]
            else:
                yield from self.members(value, name) or unknown

    def members(self, value: Function | Instance, name: str) -> list[Value]:
        """What an attribute of a class or object may be, with any override in a subclass."""
        kind = value.of if isinstance(value, Instance) else value
        found = self._inherited(self.lineage(kind), name)
        if isinstance(value, Instance):
            for other in self.classes:
                if other in self.lineage(kind) or kind in self.lineage(other):
                    found += self.bound(self.names.attributes.get(other, {}).get(name, []))
                if other is not kind and kind in self.lineage(other):
                    found += self._inherited([other], name)
        return found

    def _inherited(self, lineage: Iterable[Function], name: str) -> list[Value]:
        own = (self.names.bindings.get(each, {}).get(name) for each in lineage if each.is_class)
        return list(self.bound(next(filter(None, own), [])))

    def methods_named(self, name: str) -> list[Function]:
        found = (value for each in self.classes for value in self._inherited([each], name))
        return [value for value in found if isinstance(value, Function)]

    def bases(self, kind: Function) -> list[Value]:
        written = parts_of(field(kind.site.node, "superclasses"))
        return [v for base in written if base.type != "keyword_argument" for v in self.values(base)]

    def lineage(self, kind: Function) -> list[Function]:
        found = [kind]
        for each in found:
            found += [b for b in self.bases(each) if isinstance(b, Function) and b not in found]
        return found


def _is_a_call_of(name: str, binding: Binding) -> bool:
    return text_of(field(field(binding.site.node, "right"), "function")) == name


def _returned_by(callee: Value) -> Value:
    if isinstance(callee, Function) and callee.is_class:
        return Instance(callee)
    if not isinstance(callee, Library):
        return None
    last = callee.name.rpartition(".")[2]
    if last in _TYPE_RETURNED:
        return Library(f"builtins.{_TYPE_RETURNED[last]}")
    is_type = last in BUILT_IN_TYPES or last[0].isupper() or callee.name.startswith("collections.")
    return callee if is_type else None
