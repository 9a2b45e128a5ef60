"""What a C or C++ program declares, and the types of its expressions."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, name_of, parts_of, text_of, type_of
from grader._rules.declarations import Declarations, Variable, enclosing
from grader._rules.outline import Function, Site, dotted
from grader._rules.overloads import ITERATOR, Signature, base_of, element_of, plain_type

if TYPE_CHECKING:
    from tree_sitter import Node

_CLASSES = ("class_specifier", "struct_specifier", "union_specifier")
_PARAMETERS = ("parameter_declaration", "optional_parameter_declaration")
_DECLARATIONS = ("declaration", "field_declaration", "for_range_loop", *_PARAMETERS)
_EXTENTS = ("compound_statement", "for_statement", "function_definition", "lambda_expression")
_TYPE_OF_NODE = {"string_literal": "char[]", "char_literal": "char", "sizeof_expression": "size_t"}
_TYPE_RETURNED = {
    **dict.fromkeys(("begin", "end", "rbegin", "rend", "cbegin", "cend"), ITERATOR),
    **dict.fromkeys(("size", "length", "strlen"), "size_t"),
    "substr": "string",
    "to_string": "string",
    "c_str": "char[]",
}
# Functions that a student's own may overload, under `using namespace std`.
_IN_THE_LIBRARY = re.compile(
    r"(stable_)?sort|swap|(min|max)(_element)?|(find|count|copy|remove|replace)(_if)?|reverse|abs"
    r"|accumulate|fill|equal|merge|unique|rotate|shuffle|partition|(binary_)?search|transform|size"
    r"|distance|to_string|getline|pow|sqrt|round|floor|ceil|gcd|lcm|str[a-z]+|is[a-z]+|to[a-z]+er"
)
_GIVE_AN_ELEMENT = ("at", "front", "back", "top")


@dataclass(frozen=True)
class Declarator:
    name: Node | None
    dimensions: str  # `[]` for each pointer or array
    function: Node | None  # the part that has the parameters, if it declares a function


def declarator_in(node: Node | None) -> Declarator:
    dimensions, function = "", None
    while node and (node.type.endswith("declarator") or node.type == "structured_binding"):
        is_indirect = node.type.endswith(("pointer_declarator", "array_declarator"))
        dimensions += "[]" * is_indirect
        function = node if node.type == "function_declarator" else None if is_indirect else function
        inner = [p for p in parts_of(node) if p.type.endswith(("declarator", "identifier", "name"))]
        node = field(node, "declarator") or next(iter(inner), None)
    return Declarator(node, dimensions, function)


def path_of(node: Node | None) -> list[str]:
    """The parts of a qualified name, without template arguments: `A<T>::f<int>` is A and f."""
    if type_of(node) == "qualified_identifier":
        return [*path_of(field(node, "scope")), *path_of(field(node, "name"))]
    if type_of(node).startswith("template_"):
        return [name_of(node)]
    return [dotted(text_of(node)).partition("(" if type_of(node) == "operator_cast" else " ")[0]]


class CppDeclarations(Declarations):
    boolean = "bool"

    def __init__(self, staff_files: Collection[str], language: str) -> None:
        super().__init__(staff_files)
        self.language = language
        self.aliases: dict[str, str] = {}  # of types and namespaces
        self.namespaces: set[str] = set()
        self.prototypes: list[Signature] = []
        self.declaring: set[Node] = set()  # the names in declarations

    def declare(self, site: Site) -> None:
        node, kind = site.node, site.node.type
        if kind in _CLASSES and (body := field(node, "body")):
            name = name_of(node) or text_of(field(node.parent, "declarator")) or "(unnamed)"
            clause = next((p for p in parts_of(node) if p.type == "base_class_clause"), None)
            bases = [path_of(p)[-1] for p in parts_of(clause) if p.type != "access_specifier"]
            self.declaring.add(field(node, "name") or node)
            self.add_class(site, base_of(plain_type(name)), body, bases)
        elif kind == "function_definition":
            self._declare_function(site, declarator_in(field(node, "declarator")))
        elif kind in _DECLARATIONS:
            for each in node.children_by_field_name("declarator"):
                self._declare_one(site, each)
        elif kind == "lambda_expression":
            target = declarator_in(field(node.parent, "declarator")).name
            target = target or field(node.parent, "left")
            if (held := self.variable(site, text_of(target))) and not held.function:
                held.function = self.outline.define(Function(held.name, site), node)
        else:
            self._declare_name(site)

    def _declare_name(self, site: Site) -> None:
        node, kind, name = site.node, site.node.type, name_of(site.node)
        if kind in ("type_definition", "alias_declaration"):
            found = declarator_in(field(node, "declarator"))
            name = name or text_of(found.name)
            self.aliases[name] = self._written_type(node) + found.dimensions
        elif kind == "namespace_alias_definition":
            self.aliases[name] = dotted(text_of(parts_of(node)[-1]))
        elif kind == "namespace_definition":
            self.namespaces.update(dotted(name).split("."))
        elif kind.endswith("type_parameter_declaration") and parts_of(node):
            self.overloads.generic.add(name := text_of(parts_of(node)[0]))
        elif kind not in ("enumerator", "enum_specifier"):
            return
        self.declared[name] = self.outline.is_own(site)

    def _written_type(self, node: Node) -> str:
        written = field(node, "type")
        kind = plain_type(name_of(written) if field(written, "body") else text_of(written))
        base = base_of(kind)
        return (self.aliases.get(base) or base) + kind.removeprefix(base)

    def _declare_one(self, site: Site, declarator: Node) -> None:
        node, found = site.node, declarator_in(declarator)
        if found.name is None:
            return
        listed = parts_of(field(found.function, "parameters"))
        # `vector<int> v(n);` is parsed as a function that takes an n.
        is_made = any(text_of(each) in self.variables for each in listed)
        if found.function and not is_made and node.type not in _PARAMETERS:
            self._declare_function(site, found)
            return
        self.declaring.add(found.name)
        if node.type in _PARAMETERS and not _is_of_a_definition(node):
            return
        words = {text_of(p) for p in parts_of(node) if p.type.endswith(("specifier", "qualifier"))}
        *scope, name = path_of(found.name)
        variable = Variable(
            name, self._written_type(node) + found.dimensions, site.at(declarator), None
        )
        variable.value = field(declarator, "value")
        if site.function and not site.function.is_class:
            variable.extent = node if node.type == "for_range_loop" else enclosing(node, _EXTENTS)
        else:
            variable.owner = site.function.name if site.function else "".join(scope[-1:])
            variable.is_shared = "static" in words if site.function else "extern" not in words
            is_fixed = re.search(r"\*\s*const\b", text_of(declarator).partition("=")[0])
            variable.is_constant = bool(words & {"const", "constexpr"} or is_fixed)
        self.add_variable(variable)

    def _declare_function(self, site: Site, found: Declarator) -> None:
        node = site.node
        *scope, name = path_of(found.name)
        is_member = site.function and site.function.is_class
        owner = site.owner.name if site.owner and is_member else ""
        owner = "" if type_of(node.parent) == "friend_declaration" else owner
        if scope and scope[-1] not in self.namespaces:
            owner = scope.pop()
        listing = field(found.function, "parameters")
        parameters = [
            p for p in parts_of(listing) if p.type in _PARAMETERS and text_of(p) != "void"
        ]
        kinds = [
            self._written_type(each) + declarator_in(field(each, "declarator")).dimensions
            for each in parameters
        ]
        signature = Signature(
            function=Function(name, site, owner, is_callable=bool(field(node, "body"))),
            parameters=kinds,
            fewest=sum(each.type == "parameter_declaration" for each in parameters),
            is_variadic="..." in text_of(listing),
            returns=self._written_type(node) + found.dimensions,
            namespace=".".join(filter(None, [self.namespace_at(node), *scope])),
        )
        self.declaring.add(found.name or node)
        if node.type == "function_definition":
            self.outline.define(signature.function, node)
            self.add_signature(signature)
        else:
            self.prototypes.append(signature)

    def apply_prototypes(self) -> None:
        """Take default arguments from prototypes, and add those of abstract methods as
        functions."""
        for prototype in self.prototypes:
            name, owner = prototype.function.name, prototype.function.owner
            namesakes = [s for s in self.signatures.get(name, ()) if s.function.owner == owner]
            for each in namesakes:
                if each.parameters == prototype.parameters:
                    each.fewest = min(each.fewest, prototype.fewest)
            if owner and not namesakes:
                self.add_signature(prototype)

    def namespace_at(self, node: Node) -> str:
        outer = enclosing(node, ["namespace_definition"]) if self.namespaces else None
        return f"{self.namespace_at(outer)}.{dotted(name_of(outer))}".strip(".") if outer else ""

    def class_of_member(self, access: Node) -> str:
        """The class of `a` in `a.b` or `a->b`, or "" if it cannot be told."""
        kind = self.type_of(field(access, "argument"))
        if any(child.type == "->" for child in access.children):
            kind = element_of(kind)
        return "" if base_of(kind) in (*self.overloads.generic, "auto") else base_of(kind)

    def variable_at(self, site: Site, node: Node | None) -> Variable | None:
        if node and node.type == "field_expression":
            return self.field_of(self.class_of_member(node), text_of(field(node, "field")))
        *scope, name = path_of(node)
        if not scope:
            return self.variable(site, name)
        outer = [v for v in self.variables.get(name, ()) if not (v.extent or v.owner)]
        is_own_scope = scope[-1] in ("", *self.namespaces)
        return outer[0] if outer and is_own_scope else self.field_of(scope[-1], name)

    def callees(
        self, site: Site, callee: Node, arguments: list[Node] | None
    ) -> tuple[str | None, list[Signature]]:
        """The class whose method is called, and the functions that fit the call.

        The class is None for a free function, and "" if it cannot be told. A function that is only
        mentioned has no `arguments`.
        """
        *scope, name = path_of(field(callee, "field") or callee)
        kind: str | None
        if callee.type == "field_expression":
            kind = scope[-1] if scope else self.class_of_member(callee)
            candidates = self.methods(kind, name) if kind else self.any_methods(name)
        else:
            around = scope[-1:] if scope else self.classes_around(site)
            kind = next((each for each in around if self.methods(each, name)), None)
            candidates = self.methods(kind, name) if kind else self._functions(site, scope, name)
        if arguments is None or self.language == "c":
            return kind, candidates
        is_in_library = kind is None and not scope and bool(_IN_THE_LIBRARY.fullmatch(name))
        return kind, self.chosen(candidates, arguments, or_library=is_in_library or kind == "")

    def _functions(self, site: Site, scope: list[str], name: str) -> list[Signature]:
        found = [each for each in self.signatures.get(name, ()) if not each.function.owner]
        if scope:
            last = self.aliases.get(scope[-1], scope[-1]).rpartition(".")[2]
            return [each for each in found if each.namespace.rpartition(".")[2] == last]
        callers = (
            [s for own in self.signatures.values() for s in own if s.function is site.function]
            if self.namespaces
            else []
        )
        here = callers[0].namespace if callers else ""
        found = [each for each in found if each.namespace == here] or found
        # Another file's static function of the same name is out of reach.
        return [
            each
            for each in found
            if each.function.site.path == site.path
            or not any(
                o.function.site.path == site.path and o.parameters == each.parameters for o in found
            )
        ]

    def own_type_of(self, site: Site) -> str:
        node, kind = site.node, site.node.type
        if kind == "number_literal":
            return "double" if "." in text_of(node) else "" if text_of(node) == "0" else "int"
        if kind in ("cast_expression", "compound_literal_expression", "new_expression"):
            return self._written_type(node) + "[]" * (kind == "new_expression")
        if kind == "subscript_expression":
            return element_of(self.type_of(field(node, "argument")))
        if kind == "pointer_expression":
            inner = self.type_of(field(node, "argument"))
            return element_of(inner) if text_of(node)[0] == "*" else inner and f"{inner}[]"
        if kind in ("field_expression", "qualified_identifier"):
            return self.type_of_variable(self.variable_at(site, node))
        return (
            self._type_returned(site) if kind == "call_expression" else _TYPE_OF_NODE.get(kind, "")
        )

    def _type_returned(self, site: Site) -> str:
        callee = field(site.node, "function") or site.node
        name = path_of(field(callee, "field") or callee)[-1]
        if name in self.classes or name == "string":
            return name
        kind, callees = self.callees(site, callee, parts_of(field(site.node, "arguments")))
        if callees:
            returned = {each.returns for each in callees}
            return returned.pop() if len(returned) == 1 and kind != "" else ""
        if name in (*_GIVE_AN_ELEMENT, "get") and (
            held := element_of(self.type_of(field(callee, "argument")))
        ):
            return held + "[]" * (name == "get")
        return _TYPE_RETURNED.get(name, "")


def _is_of_a_definition(parameter: Node) -> bool:
    holder = enclosing(parameter, (*_DECLARATIONS, *_EXTENTS, "catch_clause", "type_definition"))
    return type_of(holder) in ("function_definition", "lambda_expression", "catch_clause")
