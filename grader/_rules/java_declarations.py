"""What a Java program declares, and the types of its expressions."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, name_of, parts_of, text_of, type_of
from grader._rules.declarations import Declarations, Variable, enclosing
from grader._rules.outline import Function, Site, dotted
from grader._rules.overloads import Signature, base_of, element_of, plain_type

if TYPE_CHECKING:
    from tree_sitter import Node

OF_EVERY_OBJECT = ("toString", "equals", "hashCode")
_CLASSES = tuple(f"{word}_declaration" for word in ("class", "interface", "enum", "record"))
METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_FIELDS = ("field_declaration", "constant_declaration")
_VARIABLES = ("variable_declarator", "formal_parameter", "catch_formal_parameter", "resource")
_VARIABLES_IN_PASSING = ("enhanced_for_statement", "instanceof_expression", "enum_constant")
_EXTENTS = ("block", "constructor_body", "switch_block", "lambda_expression", "for_statement")
_TYPE_OF_NODE = {"string_literal": "String", "character_literal": "char"}
_TYPE_RETURNED = {
    **dict.fromkeys(("toString", "substring", "trim", "toLowerCase", "toUpperCase"), "String"),
    **dict.fromkeys(("size", "length", "indexOf", "parseInt", "nextInt"), "int"),
    "charAt": "char",
    "toCharArray": "char[]",
    "split": "String[]",
    "nextLine": "String",
}
_OUTSIDE_ANY_CLASS = "(file)"  # the class that a compact source file leaves unnamed


class JavaDeclarations(Declarations):
    boolean = "boolean"

    def __init__(self, staff_files: Collection[str]) -> None:
        super().__init__(staff_files)
        self.imports: dict[str, list[str]] = {}  # by path, with any `.*`

    def declare(self, site: Site) -> None:
        node, kind = site.node, site.node.type
        if kind in _CLASSES:
            heads = (p for p in parts_of(node) if p.type.endswith(("superclass", "interfaces")))
            written = re.sub(r"<.*?>+|\b(extends|implements)\b", " ", " ".join(map(text_of, heads)))
            bases = map(plain_type, written.replace(",", " ").split())
            self.add_class(site, name_of(node), field(node, "body") or node, bases)
        elif kind == "class_body" and type_of(node.parent) not in _CLASSES:
            base = text_of(field(node.parent, "type")) or (site.owner.name if site.owner else "")
            self.add_class(site, f"{site.path} at {node.start_byte}", node, [plain_type(base)])
        elif kind in METHODS:
            self._declare_method(site)
        elif kind in (*_VARIABLES, *_VARIABLES_IN_PASSING) and name_of(node):
            self._declare_variable(site)
        elif kind == "lambda_expression":
            self._declare_lambda(site)
        elif kind == "type_parameter":
            self.overloads.generic.add(text_of(parts_of(node)[0]))
            self.declared[text_of(parts_of(node)[0])] = True
        elif kind == "import_declaration":
            name = dotted(text_of(parts_of(node)[0])) + ".*" * (len(parts_of(node)) > 1)
            self.imports.setdefault(site.path, []).append(name)
        if kind == "static_initializer" or (kind in _FIELDS and "static" in self.modifiers(node)):
            self.outline.top_level.add(node)

    @staticmethod
    def modifiers(node: Node | None) -> str:
        return "".join(text_of(part) for part in parts_of(node)[:1] if part.type == "modifiers")

    def _declare_method(self, site: Site) -> None:
        node = site.node
        owner = site.owner.name if site.owner else _OUTSIDE_ANY_CLASS
        function = Function(name_of(node), site, owner, is_callable=bool(field(node, "body")))
        listing = field(node, "parameters") or field(
            node.parent and node.parent.parent, "parameters"
        )
        parameters = [each for each in parts_of(listing) if each.type != "receiver_parameter"]
        is_variadic = any(each.type == "spread_parameter" for each in parameters)
        signature = Signature(
            function=self.outline.define(function, node),
            parameters=[_declared_type(each) for each in parameters],
            fewest=len(parameters) - is_variadic,
            is_variadic=is_variadic,
            returns=_declared_type(node),
        )
        self.add_signature(signature)

    def _declare_variable(self, site: Site) -> None:
        node = site.node
        holder = node.parent if node.type == "variable_declarator" else node
        variable = Variable(name_of(node), _declared_type(node), site, None)
        owner = site.owner.name if site.owner else _OUTSIDE_ANY_CLASS
        record = node.parent and node.parent.parent
        if node.type == "formal_parameter" and type_of(record) == "record_declaration":
            variable.owner = name_of(record)
        elif type_of(holder) in (*_FIELDS, "enum_constant") or type_of(record) == "program":
            variable.owner = owner
            variable.is_shared = site.function is None
            variable.is_constant = "final" in self.modifiers(holder)
        elif node.type == "enhanced_for_statement":
            variable.extent = node
        else:
            variable.extent = enclosing(node, (*_EXTENTS, *METHODS, "catch_clause"))
        variable.value = field(node, "value") if node.type == "variable_declarator" else None
        self.add_variable(variable)

    def _declare_lambda(self, site: Site) -> None:
        node, outer = site.node, site.node.parent
        name = field(outer, "name") or field(outer, "left")
        if (held := self.variable(site, text_of(name))) and not held.function:
            held.function = self.outline.define(Function(held.name, site), node)
        listing = field(node, "parameters")
        for each in (listing, *parts_of(listing)):
            if each and each.type == "identifier":
                self.add_variable(Variable(text_of(each), "", site, node))

    def classes_around(self, site: Site) -> list[str]:
        return [*super().classes_around(site), _OUTSIDE_ANY_CLASS]

    def variable_at(self, node: Node | None) -> Variable | None:
        if node is None or node.type not in ("identifier", "field_access"):
            return None
        if node.type == "identifier":
            return self.variable(self.outline.sites[node], text_of(node))
        return self.field_of(self._class_of(field(node, "object")), text_of(field(node, "field")))

    def is_dotted_name(self, node: Node) -> bool:
        """Whether it is a name such as `Math` or `System.out`, which starts with no variable."""
        head = node
        while head.type == "field_access":
            head = field(head, "object") or head.children[0]
        is_name = head.type in ("identifier", "type_identifier")
        return is_name and not self.variable_at(head) and not self.variable_at(node)

    def _class_of(self, receiver: Node | None) -> str:
        if receiver is None:
            return ""
        if receiver.type == "super":
            around = self.classes_around(self.outline.sites[receiver])
            return [*self.lineage(around[0]), "Object"][1]
        if self.is_dotted_name(receiver):
            written = dotted(text_of(receiver)).removesuffix(".this")
            return written if written.startswith("java.") else written.rpartition(".")[2]
        kind = self.type_of(receiver)
        return "Object" if kind.endswith("[]") else base_of(kind)

    def callees(
        self, site: Site, receiver: Node | None, name: str, arguments: list[Node] | None
    ) -> tuple[str, list[Signature]]:
        """The class whose method is called, or "" if that cannot be told, and the methods that
        fit."""
        kind = self._class_of(receiver)
        if kind in self.overloads.generic:
            kind = "Object" if name in (*OF_EVERY_OBJECT, "compareTo") else ""
        if receiver is None:
            imported = [
                each.split(".")[-2] for each in self.full_names(site.path, name) if "." in each
            ]
            around = [*self.classes_around(site), *imported]
            kind = next((each for each in around if self.methods(each, name)), around[0])
        candidates = self.methods(kind, name) if kind else self.any_methods(name)
        if arguments is None:
            return kind, candidates
        may_be_inherited = not self.classes.keys() >= set(self.lineage(kind))
        return kind, self.chosen(candidates, arguments, or_library=may_be_inherited)

    def full_names(self, path: str, written: str) -> list[str]:
        """All that a name may be short for, by the file's imports."""
        head = written.partition(".")[0]
        imports = self.imports.get(path, [])
        if exact := [each for each in imports if each.endswith(f".{head}")]:
            return [exact[0].removesuffix(head) + written]
        open_ones = [each[:-1] for each in imports if each.endswith("*")]
        return [written, *(each + written for each in (*open_ones, "java.lang."))]

    def own_type_of(self, site: Site) -> str:
        node, kind = site.node, site.node.type
        if kind.endswith("integer_literal"):
            return "long" if text_of(node)[-1] in "lL" else "int"
        if kind.endswith("floating_point_literal"):
            return "float" if text_of(node)[-1] in "fF" else "double"
        if kind in ("object_creation_expression", "cast_expression", "array_creation_expression"):
            sizes = "".join(text_of(each) for each in node.children_by_field_name("dimensions"))
            return plain_type(text_of(field(node, "type"))) + "[]" * len(
                re.findall(r"^\[|\]\[", sizes)
            )
        if kind == "array_access":
            return element_of(self.type_of(field(node, "array")))
        if kind == "field_access":
            is_length = text_of(field(node, "field")) == "length"
            return self.type_of_variable(self.variable_at(node)) or "int" * is_length
        return (
            self._type_returned(site)
            if kind == "method_invocation"
            else _TYPE_OF_NODE.get(kind, "")
        )

    def _type_returned(self, site: Site) -> str:
        node, name = site.node, name_of(site.node)
        receiver, arguments = field(node, "object"), parts_of(field(node, "arguments"))
        kind, callees = self.callees(site, receiver, name, arguments)
        if callees:
            returned = {each.returns for each in callees}
            return returned.pop() if len(returned) == 1 and kind else ""
        if name == "get":
            return element_of(self.type_of(receiver))
        return "String" if kind == "String" and name == "valueOf" else _TYPE_RETURNED.get(name, "")


def _declared_type(node: Node) -> str:
    holder = node.parent if node.type == "variable_declarator" else node
    if type_of(holder) == "spread_parameter":
        return plain_type(text_of(parts_of(holder)[-2])) + "[]"
    written = field(holder, "type") or field(holder, "right")
    return plain_type(text_of(written) + text_of(field(node, "dimensions")))
