"""The outline of a Python program."""

from __future__ import annotations

import builtins
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, name_of, parts_of, text_of, type_of, walk
from grader._rules.outline import UNKNOWN, Function, Outline, Site, Surety, never_repeats
from grader._rules.parsing import parsed
from grader._rules.python_names import Import, Instance, Names, decorators, scope_of
from grader._rules.python_values import BUILT_IN_TYPES, Evaluator, Library, Value

if TYPE_CHECKING:
    from tree_sitter import Node

_LOOPS = ("for_statement", "while_statement", "for_in_clause")
_CALL_THEIR_FIRST_ARGUMENT = ("map", "filter", "reduce", "starmap")
_PROPERTIES = ("property", "cached_property", "setter")
# Any other decorator may register its function with a library, which then calls it.
_ONLY_WRAP = {"staticmethod", "classmethod", "cache", "lru_cache", "wraps", *_PROPERTIES}
_PLAIN_BASES = ("builtins.object", "abc.ABC")
_CHANGING = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "add"}
_CHANGING |= {"update", "discard", "setdefault", "popitem", "appendleft", "popleft"}
# The special method behind each operator and built-in function.
_SPECIAL = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "%": "mod", "**": "pow"}
_SPECIAL |= {"==": "eq", "!=": "eq", "<": "lt", ">": "gt", "<=": "le", ">=": "ge"}
_SPECIAL |= {"print": "str", "format": "str", "in": "contains", "not in": "contains"}


def outline_of(
    sources: Mapping[str, str], staff_files: Collection[str], *, runs_main: bool
) -> Outline:
    outline = Outline(staff_files)
    names = Names(outline, runs_main=runs_main)
    for path, text in sources.items():
        outline.read(path, parsed(text, "python"), names.declare)
    _Reader(Evaluator(names)).read()
    return outline


class _Reader:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.names, self.outline = evaluator, evaluator.names, evaluator.outline
        self.values = evaluator.values
        self._modules = {name.partition(".")[0] for _, name in self.names.imports}
        self._read_globals: dict[tuple[str, str], list[Site]] = {}
        self._changes: dict[tuple[str, str], list[Site]] = {}

    def read(self) -> None:
        for site, name in self.names.imports:
            self.outline.add_use("import", site, [name])
        for site in self.outline.sites.values():
            self._visit(site)
        for function in self.outline.functions:
            self._note_implicit_calls(function)
        for path in self.outline.trees:
            for name, bindings in self.names.bindings.get(path, {}).items():
                self._note_global(path, name)
                for value in self.evaluator.bound(bindings):
                    if isinstance(value, Function):
                        value.aliases.add(name)

    def _visit(self, site: Site) -> None:
        node, kind = site.node, site.node.type
        if kind in _LOOPS and not never_repeats(node):
            self.outline.add_use("loop", site)
        if kind in ("identifier", "attribute"):
            self._visit_name(site)
        elif kind == "call":
            self._visit_call(site)
        elif kind in ("binary_operator", "comparison_operator") and len(node.children) > 2:
            special = _SPECIAL.get(node.children[1].type, "")
            self._call_special(site, node.children[-1 if special == "contains" else 0], special)
        elif kind == "interpolation":
            self._call_special(site, field(node, "expression"), "str")
        elif kind == "subscript":
            self._call_special(site, field(node, "value"), "getitem")
        elif kind in _LOOPS:
            self._call_special(site, field(node, "right"), "iter")

    def _visit_name(self, site: Site) -> None:
        node, parent = site.node, site.node.parent
        word = text_of(field(node, "attribute") or node)
        is_in_an_import = type_of(parent) in ("dotted_name", "aliased_import")
        if is_in_an_import or node == field(parent, "attribute"):
            return
        if node in self.names.targets or node == field(parent, "name"):
            defined = self.names.targets.get(node)
            self.outline.add_use(
                "name", Site(site.path, node, defined) if defined else site, [word], True
            )
            return
        values = self.values(node)
        if node.type == "identifier":
            self._note_read(site, word)
        is_variable = self._is_variable(site)
        names, is_own = ([word], True) if is_variable else self._described(values, word)
        from_modules = [name for name in names if is_own is False and "." in name]
        modules = self._modules & {name.partition(".")[0] for name in from_modules}
        self.outline.add_use("name", site, [*names, *modules], is_own)
        self.outline.add_use("import", site, from_modules)
        functions = [value for value in values if isinstance(value, Function)]
        self.outline.add_calls(site, [f for f in functions if f.is_class], Surety.IMPLICIT)
        is_property = any(name in _PROPERTIES for f in functions for name in decorators(f))
        if is_property or _is_called_back(node):
            self._call(site, node)
        elif node != field(parent, "object") and type_of(parent) != "expression_statement":
            self.outline.add_calls(site, [f for f in functions if not f.is_class], Surety.POSSIBLE)

    def _is_variable(self, site: Site) -> bool:
        if site.node.type != "identifier":
            word = text_of(field(site.node, "attribute"))
            holders = self.values(field(site.node, "object"))
            is_set = any(word in own for own in self.names.attributes.values())
            return is_set and not any(isinstance(each, Library) for each in holders)
        found = self.names.lookup(site, text_of(site.node))[1]
        return any(not isinstance(each.value, Function | Import) for each in found)

    def _described(self, values: Collection[Value], word: str) -> tuple[list[str], bool | None]:
        """The names of what an expression stands for, and whether the student defined it."""
        names, own = [], set()
        for value in values:
            if isinstance(value, Function):
                module = value.site.path.rpartition("/")[2].removesuffix(".py")
                names += [f"{value.owner or module}.{value.name}", word]
                own.add(self.outline.is_own(value.site))
            elif isinstance(value, Library) and not self._is_ruled_out(value, values):
                types = _built_in_types_with(word) if value.name.startswith(UNKNOWN) else []
                names += [f"{types[0]}.{word}"] if len(types) == 1 else [value.name]
                own.add(False)
        return names or [word], (own.pop() if own else True) if len(own) < 2 else None

    def _is_ruled_out(self, value: Library, others: Collection[Value]) -> bool:
        """Whether an object with this method can only be of one of the program's classes."""
        holder, _, word = value.name.rpartition(".")
        if holder != UNKNOWN or _built_in_types_with(word):
            return False
        harmless = ("math", "sys", "random", "typing", "dataclasses", "abc", "functools")
        own = {path.rpartition("/")[2].removesuffix(".py") for path in self.outline.trees}
        return self._modules <= {*own, *harmless} and any(
            isinstance(each, Function) for each in others
        )

    def _visit_call(self, site: Site) -> None:
        callee, arguments = field(site.node, "function"), parts_of(field(site.node, "arguments"))
        self._call(site, callee)
        word = text_of(field(callee, "attribute") or callee)
        if arguments and Library(f"builtins.{word}") in self.values(callee):
            self._call_special(site, arguments[0], _SPECIAL.get(word, word))
        if arguments and word in ("__import__", "import_module"):
            self.outline.add_use("import", site, [text_of(arguments[0]).strip("'\"")])
        if site.function and arguments and text_of(arguments[0]) == text_of(callee):
            self.outline.add_calls(site, [site.function], Surety.POSSIBLE)  # as in `f(f, n - 1)`

    def _call(self, site: Site, callee: Node | None) -> None:
        values = self.values(callee)
        self.outline.add_use(
            "call", site, *self._described(values, text_of(field(callee, "attribute") or callee))
        )
        rivals = [
            v for v in values if not (isinstance(v, Library) and self._is_ruled_out(v, values))
        ]
        surety = Surety.CERTAIN if len(rivals) == 1 else Surety.POSSIBLE
        for value in values:
            called: list[Value] = [value]
            if isinstance(value, Instance):
                called = self.evaluator.members(value, "__call__")
            elif isinstance(value, Function) and value.is_class:
                called = self.evaluator.members(value, "__init__")
            self.outline.add_calls(site, [f for f in called if isinstance(f, Function)], surety)

    def _call_special(self, site: Site, operand: Node | None, word: str) -> None:
        if not (methods := self.evaluator.methods_named(f"__{word}__")):
            return
        values = self.values(operand)
        if None in values:
            self.outline.add_calls(site, methods, Surety.IMPLICIT)
        for value in (each for each in values if isinstance(each, Instance)):
            found = self.evaluator.members(value, f"__{word}__")
            surety = Surety.CERTAIN if len(values) == len(found) == 1 else Surety.POSSIBLE
            self.outline.add_calls(site, [f for f in found if isinstance(f, Function)], surety)

    def _note_implicit_calls(self, function: Function) -> None:
        site, holder = function.site, function.site.function
        is_implicit = not _ONLY_WRAP.issuperset(decorators(function)) and not function.is_class
        if holder and holder.is_class and function.is_callable:
            bases = (
                b for each in self.evaluator.lineage(holder) for b in self.evaluator.bases(each)
            )
            is_implicit |= function.name.startswith("__") and function.name.endswith("__")
            is_implicit |= any(isinstance(b, Library) and b.name not in _PLAIN_BASES for b in bases)
        if is_implicit:
            self.outline.add_calls(site, [function], Surety.IMPLICIT)
        if function.is_class:
            inside = Site(site.path, site.node, function)
            self.outline.add_calls(inside, self.evaluator.lineage(function)[1:], Surety.IMPLICIT)

    def _note_read(self, site: Site, name: str) -> None:
        scope, found = self.names.lookup(site, name)
        if scope != site.path or not found or found[0].extent:
            return
        if type_of(site.node.parent) == "global_statement" or _is_changed(site.node):
            self._changes.setdefault((site.path, name), []).append(site)
        if isinstance(scope_of(site), Function) and type_of(site.node.parent) != "decorator":
            self._read_globals.setdefault((site.path, name), []).append(site)

    def _note_global(self, path: str, name: str) -> None:
        """Note a top-level variable as a global, if a function uses it and it is no constant."""
        reads = self._read_globals.get((path, name), ())
        if reads and (varies := self._varies(path, name)) is not False:
            for site in reads:
                self.outline.add_use("global", site, [name], is_sure=bool(varies))

    def _varies(self, path: str, name: str, *, follows_names: bool = True) -> bool | None:
        """Whether a top-level name is a variable and no constant.

        None if it holds what a call gave, which may be as good as a constant, like a compiled
        pattern.
        """
        bindings = [each for each in self.names.bindings[path].get(name, ()) if not each.extent]
        if all(isinstance(each.value, Function | Import) for each in bindings):
            return False
        given = [field(each.site.node, "right") for each in bindings]
        nodes = [node for value in given if value for node in walk(value)]
        calls = [text_of(field(node, "function")) for node in nodes if node.type == "call"]
        changes = self._changes.get((path, name), [])
        if "input" in calls or any(isinstance(scope_of(site), Function) for site in changes):
            return True
        if name.isupper():  # a constant, which the top level may build up
            return False
        is_set_once = len(bindings) == 1 and bindings[0].site.node.type == "assignment"
        if changes or not is_set_once or text_of(given[0]) in ("[]", "{}"):
            return True
        used = (text_of(node) for node in nodes if node.type == "identifier" and follows_names)
        if any(self._varies(path, each, follows_names=False) for each in used):
            return True
        return None if calls else False


def _built_in_types_with(attribute: str) -> list[str]:
    return [name for name in BUILT_IN_TYPES if hasattr(getattr(builtins, name), attribute)]


def _is_called_back(node: Node) -> bool:
    holder = node.parent
    if type_of(holder) == "keyword_argument":
        return name_of(holder) == "key"
    if type_of(holder) == "decorator":
        return True
    if not holder or holder.type != "argument_list" or parts_of(holder)[0] != node:
        return False
    caller = text_of(field(holder.parent, "function"))
    return caller.rpartition(".")[2] in _CALL_THEIR_FIRST_ARGUMENT


def _is_changed(name: Node) -> bool:
    """Whether the object is changed in place, as by `seen[key] = 1` or `seen.add(key)`."""
    node = name
    while (outer := node.parent) and node in (field(outer, "object"), field(outer, "value")):
        if outer.type not in ("attribute", "subscript"):
            break
        if text_of(field(outer, "attribute")) in _CHANGING:
            return True
        node = outer
    is_target = node == field(outer, "left") and type_of(outer).endswith("assignment")
    return node != name and (is_target or type_of(outer) in ("pattern_list", "delete_statement"))
