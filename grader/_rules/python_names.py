"""What the names of a Python program stand for, as far as its text tells."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, holds, name_of, parts_of, text_of, type_of, walk
from grader._rules.outline import MAIN_BLOCK, Function, Outline, Site

if TYPE_CHECKING:
    from tree_sitter import Node

_IS_MAIN = re.compile(r"""\(?(__name__==['"]__main__['"]|['"]__main__['"]==__name__)\)?""")
_UNPACKING = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "as_pattern_target")
_STARRED = ("list_splat_pattern", "dictionary_splat_pattern", "typed_parameter")


@dataclass(frozen=True)
class Instance:
    of: Function


@dataclass(frozen=True)
class Import:
    name: str  # with dots


@dataclass(frozen=True)
class Binding:
    """One place that gives a name its value."""

    site: Site
    value: Function | Instance | Import | Node | None  # None: it cannot be told
    extent: Node | None = None  # the comprehension or lambda that alone sees it


Scope = Function | str  # a module is known by its path


class Names:
    def __init__(self, outline: Outline, *, runs_main: bool) -> None:
        self.outline, self._runs_main = outline, runs_main
        self.bindings: dict[Scope, dict[str, list[Binding]]] = {}
        self.attributes: dict[Function, dict[str, list[Binding]]] = {}  # set on `self`, by class
        self.star_imports: dict[str, list[str]] = {}  # by path
        self.imports: list[tuple[Site, str]] = []
        self.targets: dict[Node, Function | None] = {}  # names being bound, with what they define
        self._declared: dict[tuple[Scope, str], Scope] = {}  # by `global` and `nonlocal`

    def declare(self, site: Site) -> None:
        node, kind = site.node, site.node.type
        if kind in ("function_definition", "class_definition", "lambda"):
            self._declare_function(site)
        elif kind in ("import_statement", "import_from_statement"):
            self._declare_imports(site)
        elif kind in ("global_statement", "nonlocal_statement"):
            outer = site.function.site if site.function and kind[0] == "n" else None
            for name in parts_of(node):
                self._declared[scope_of(site), text_of(name)] = (
                    scope_of(outer) if outer else site.path
                )
        elif kind in ("assignment", "named_expression"):
            value = field(node, "right") or field(node, "value")
            while type_of(value) == "assignment":
                value = field(value, "right")
            self._bind(site, field(node, "left") or field(node, "name"), value)
        elif kind in ("augmented_assignment", "for_statement", "as_pattern"):
            self._bind(site, field(node, "left") or field(node, "alias"), None)
        elif kind == "for_in_clause":
            self._bind(site, field(node, "left"), None, node.parent)
        elif kind == "if_statement" and site.function is None and _is_main_block(node):
            self.outline.define(Function(MAIN_BLOCK, site), field(node, "consequence"))
        if not self._runs_main and _tries_functions_out(node):
            self.outline.define(Function(MAIN_BLOCK, site), node)

    def _declare_function(self, site: Site) -> None:
        node, body = site.node, field(site.node, "body")
        name = field(node, "name")
        if node.type == "lambda":
            name = field(node.parent, "left") if type_of(node.parent) == "assignment" else None
            if type_of(name) != "identifier":
                for parameter in parts_of(field(node, "parameters")):
                    self._bind(site, field(parameter, "name") or parameter, None, body)
                return
        owner = site.function if site.function and site.function.is_class else None
        is_class = node.type == "class_definition"
        function = Function(text_of(name), site, owner.name if owner else "", is_class)
        self.outline.define(function, body)
        if name and node.type != "lambda":
            self._bind(site, name, function)
            self.targets[name] = function
        inside = Site(site.path, node, function, site.owner)
        has_self = owner and "staticmethod" not in decorators(function)
        for index, parameter in enumerate(parts_of(field(node, "parameters"))):
            target = field(parameter, "name") or parameter
            if owner and has_self and index == 0:
                is_of_class = "classmethod" in decorators(function)
                self._bind(inside, target, owner if is_of_class else Instance(owner))
            else:
                self._bind(inside, target, None)
                if default := field(parameter, "value"):
                    self._bind(inside, target, default)

    def _declare_imports(self, site: Site) -> None:
        node = site.node
        module = text_of(field(node, "module_name")).lstrip(".")
        if any(part.type == "wildcard_import" for part in parts_of(node)):
            self.star_imports.setdefault(site.path, []).append(module)
            self.imports.append((site, module))
        for each in node.children_by_field_name("name"):
            written = name_of(each) or text_of(each)
            whole = f"{module}.{written}".lstrip(".")
            self.imports.append((site, whole))
            name = text_of(field(each, "alias")) or written.partition(".")[0]
            meant = whole if module or field(each, "alias") else name
            self._add(site, name, Binding(site, Import(meant)))

    def _bind(
        self,
        site: Site,
        target: Node | None,
        value: Function | Instance | Node | None,
        extent: Node | None = None,
    ) -> None:
        if target is None:
            return
        if target.type == "identifier":
            self.targets[target] = None
            self._add(site, text_of(target), Binding(site, value, extent))
        elif target.type in _STARRED:
            for part in parts_of(target)[:1]:
                self._bind(site, part, value, extent)
        elif target.type in _UNPACKING:
            for part in parts_of(target):
                self._bind(site, part, None, extent)
        elif target.type == "attribute" and site.owner:
            own = self.attributes.setdefault(site.owner, {})
            own.setdefault(text_of(field(target, "attribute")), []).append(Binding(site, value))

    def _add(self, site: Site, name: str, binding: Binding) -> None:
        scope = self._declared.get((scope_of(site), name), scope_of(site))
        earlier = self.bindings.setdefault(scope, {}).setdefault(name, [])
        if isinstance(binding.value, Function) and not decorators(binding.value):
            block = site.node.parent
            for old in [each for each in earlier if each.site.node.parent == block]:
                if isinstance(old.value, Function) and not _is_used_between(name, old, binding):
                    old.value.is_callable = False
                    earlier.remove(old)
        earlier.append(binding)

    def lookup(self, site: Site, name: str) -> tuple[Scope, list[Binding]]:
        """The scope that has the name, and its bindings there. A built-in name has none."""
        for scope in self._scopes(site, name):
            found = self.bindings.get(scope, {}).get(name, [])
            inner = [each for each in found if each.extent and holds(each.extent, site.node)]
            found = inner or [each for each in found if not each.extent]
            # In `max = max(a, b)` at the top level, the second is still the built-in one.
            if not inner and scope == scope_of(site) == site.path and hasattr(builtins, name):
                found = [each for each in found if _bound_by(each) <= site.node.start_byte]
            if found:
                return scope, found
        return site.path, []

    def _scopes(self, site: Site, name: str) -> Iterator[Scope]:
        scope = scope_of(site)
        yield self._declared.get((scope, name), scope)
        while isinstance(scope, Function):
            scope = scope_of(scope.site)
            if not (isinstance(scope, Function) and scope.is_class):
                yield scope


def _is_main_block(statement: Node) -> bool:
    return bool(_IS_MAIN.fullmatch("".join(text_of(field(statement, "condition")).split())))


def _tries_functions_out(node: Node) -> bool:
    """Whether it is a statement of the top level that only prints, or that calls `main`."""
    if type_of(node.parent) != "module" or not node.type.endswith("_statement"):
        return False
    doing = ("expression_statement", "definition", "import_statement", "import_from_statement")
    steps = [text_of(each) for each in walk(node) if each.type.endswith(doing)]
    is_printing = all(re.match(r"(print|main)\s*\(", step) for step in steps)
    return bool(steps) and is_printing and not _is_main_block(node)


def _bound_by(binding: Binding) -> int:
    """The byte from which a name has this value."""
    node = binding.site.node
    return ((field(node, "right") if node.type == "for_statement" else None) or node).end_byte


def _is_used_between(name: str, first: Binding, second: Binding) -> bool:
    """Whether a statement may call a function before another definition replaces it."""
    for statement in parts_of(first.site.node.parent):
        is_between = first.site.node.end_byte <= statement.start_byte < second.site.node.start_byte
        runs = is_between and not statement.type.endswith("definition")
        if runs and re.search(rf"\b{name}\b", text_of(statement)):
            return True
    return False


def scope_of(site: Site) -> Scope:
    function = site.function
    return site.path if function is None or function.name == MAIN_BLOCK else function


def decorators(function: Function) -> list[str]:
    """The last word of the name of each of a function's decorators."""
    holder = function.site.node.parent
    written = parts_of(holder)[:-1] if type_of(holder) == "decorated_definition" else []
    return [re.split(r"[@.]", text_of(each).partition("(")[0])[-1].strip() for each in written]
