"""The outline of a C or C++ program, whose macros have been expanded."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import TYPE_CHECKING

from grader._base.cache import PACKAGE
from grader._base.syntax_tree import field, parts_of, text_of, type_of, walk
from grader._rules.cpp_declarations import CppDeclarations, path_of
from grader._rules.declarations import Variable, is_stored_to
from grader._rules.outline import UNKNOWN, Outline, Site, Surety
from grader._rules.overloads import base_of
from grader._rules.parsing import parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMES = ("identifier", "type_identifier", "field_identifier", "qualified_identifier")
_OPERATIONS = (
    "binary_expression",
    "assignment_expression",
    "unary_expression",
    "update_expression",
)
_CALLED_BY_THE_LANGUAGE = re.compile(r"operator\W.*|operator\w+|~.*|begin|end|what")


def outline_of(sources: Mapping[str, str], staff_files: Collection[str], language: str) -> Outline:
    reader = _Reader(staff_files, language)
    # Headers first, as they declare the types that the other files use.
    for path in sorted(sources, key=lambda path: not path.rpartition(".")[2].startswith("h")):
        reader.outline.read(path, parsed(sources[path], language), reader.declare)
    reader.apply_prototypes()
    for site in reader.outline.sites.values():
        reader.visit(site)
    reader.note_globals()
    reader.note_callbacks()
    return reader.outline


class _Reader(CppDeclarations):
    def visit(self, site: Site) -> None:
        node, kind = site.node, site.node.type
        self.note_loop(site)
        if kind == "goto_statement":
            self.outline.add_use("goto", site)
            if self._jumps_back(site):
                self.outline.add_use("loop", site)
        elif kind == "preproc_include":
            self.outline.add_use(
                "import", site, _headers(text_of(field(node, "path")).strip('<>"'))
            )
        elif kind == "call_expression" and (callee := field(node, "function")):
            self._visit_call(site, callee, parts_of(field(node, "arguments")))
        elif kind in ("new_expression", "compound_literal_expression"):
            arguments = field(node, "arguments") or field(node, "value")
            self._construct(site, path_of(field(node, "type"))[-1], parts_of(arguments))
        elif kind == "declaration" and site.function:
            self._visit_declaration(site)
        elif kind == "delete_expression":
            name = base_of(self.type_of(parts_of(node)[-1]))
            self.note_call(site, self.methods(name, f"~{name}"))
        elif kind in _OPERATIONS:
            self._call_operator(site, text_of(field(node, "operator")), parts_of(node))
        elif kind == "subscript_expression":
            operands = [*parts_of(node)[:1], *parts_of(field(node, "indices"))]
            self._call_operator(site, "[]", operands)
        elif kind in _NAMES:
            self._visit_name(site)

    def _jumps_back(self, goto: Site) -> bool:
        label = text_of(field(goto.node, "label"))
        return goto.function is not None and any(
            node.type == "labeled_statement"
            and text_of(field(node, "label")) == label
            and node.start_byte < goto.node.start_byte
            for node in walk(goto.function.site.node)
        )

    def _visit_call(self, site: Site, callee: Node, arguments: list[Node]) -> None:
        while callee.type in ("parenthesized_expression", "pointer_expression"):
            callee = parts_of(callee)[0]
        *scope, name = path_of(field(callee, "field") or callee)
        if variable := self.variable_at(site, callee):
            self._call_variable(site, variable, arguments)
            return
        is_function = any(not each.function.owner for each in self.signatures.get(name, ()))
        if name in self.classes and "std" not in scope and not is_function:
            self._construct(site, name, arguments)
            return
        kind, callees = self.callees(site, callee, arguments)
        self.note_call(site, callees, is_sure=kind != "")
        if kind and not scope:
            overrides = self.overrides(kind, name, len(arguments))
            self.outline.add_calls(site, overrides, Surety.POSSIBLE)
        if not callees and kind is None:
            self.note_library_call(site, self._library_names([*scope, name]))
        elif not callees:
            self.note_library_call(site, [f"std.{kind}.{name}" if kind else f"{UNKNOWN}.{name}"])

    def _call_variable(self, site: Site, variable: Variable, arguments: list[Node]) -> None:
        if variable.function:
            self.outline.add_calls(site, [variable.function], Surety.CERTAIN)
        elif site.function and arguments and text_of(arguments[0]) == variable.name:
            self.outline.add_calls(site, [site.function], Surety.CERTAIN)  # `self(self, n - 1)`
        operators = self.methods(base_of(self.type_of_variable(variable)), "operator()")
        self.note_call(site, self.chosen(operators, arguments, or_library=False))
        self.outline.add_use("call", site, [variable.name], self.outline.is_own(variable.site))

    def _visit_declaration(self, site: Site) -> None:
        name = path_of(field(site.node, "type"))[-1]
        for each in site.node.children_by_field_name("declarator") if name in self.classes else ():
            value = field(each, "value")
            is_object = type_of(field(each, "declarator") or each) == "identifier"
            if is_object and type_of(value) in ("", "argument_list", "initializer_list"):
                self._construct(site, name, parts_of(value))

    def _construct(self, site: Site, name: str, arguments: list[Node]) -> None:
        self.note_call(site, self.chosen(self.methods(name, name), arguments, or_library=False))
        kind = self.classes.get(name)
        self.outline.add_use("call", site, [name], bool(kind and self.outline.is_own(kind.site)))

    def _call_operator(self, site: Site, sign: str, operands: list[Node]) -> None:
        name = f"operator{sign}"
        if name not in self.signatures or not operands:
            return
        kinds = [self.type_of(each) for each in operands]
        is_object = [base_of(kind) in self.classes and not kind.endswith("[]") for kind in kinds]
        members = self.methods(base_of(kinds[0]), name) if is_object[0] else []
        free = [each for each in self.signatures[name] if not each.function.owner]
        found = self.chosen(members, operands[1:], or_library=True)
        if any(is_object) and not found:
            found = self.chosen(free, operands, or_library=True)
        if not found and "" in kinds:
            functions = [each.function for each in self.signatures[name]]
            self.outline.add_calls(site, functions, Surety.IMPLICIT)
        self.note_call(site, found)

    def _visit_name(self, site: Site) -> None:
        whole, outer = site.node, site.node.parent
        if outer and outer.type.startswith("template_") and whole == field(outer, "name"):
            whole, outer = outer, outer.parent
        if outer and outer.type == "field_expression" and whole == field(outer, "field"):
            whole, outer = outer, outer.parent
        if type_of(outer) == "qualified_identifier" or type_of(outer).startswith("preproc_"):
            return
        *scope, name = path_of(site.node)
        if whole in self.declaring:
            self.outline.add_use("name", site, [name], True)
        elif site.node.type != "type_identifier" and (variable := self.variable_at(site, whole)):
            self.note_variable(site, variable, is_changed=is_stored_to(whole))
        elif whole != field(outer, "function"):
            self._visit_mention(site, whole, scope, name)

    def _visit_mention(self, site: Site, whole: Node, scope: list[str], name: str) -> None:
        """Note the use of a type, or of a function that is not called here."""
        is_own_scope = not scope or self.aliases.get(scope[0], scope[0]).split(".")[0] != "std"
        target = base_of(self.aliases.get(name, name))
        classes = [self.classes[n] for n in (*scope, target) if n in self.classes and is_own_scope]
        self.outline.add_calls(site, classes, Surety.IMPLICIT)
        for kind in classes:
            self.outline.add_use("name", site, [kind.name], self.outline.is_own(kind.site))
        is_member = whole.type == "field_expression"
        if name in self.declared and is_own_scope:
            self.outline.add_use("name", site, [name], self.declared[name])
            if target != name and not classes:
                self.outline.add_use("name", site, self._library_names([target]))
        elif is_member:
            self.outline.add_use("name", site, [f"{UNKNOWN}.{name}"], name in self.variables)
        elif name not in self.classes and (callees := self.callees(site, whole, None)[1]):
            self.note_call(site, callees, is_sure=False)
        elif not classes:
            self.outline.add_use("name", site, self._library_names([*scope, name]))
            if type_of(whole.parent) != "using_declaration" and site.node.type != "type_identifier":
                self.outline.add_use(
                    "call", site, self._library_names([*scope, name]), is_sure=False
                )

    def _library_names(self, path: list[str]) -> list[str]:
        *scope, name = path
        first = self.aliases.get(scope[0], scope[0]) if scope else "std"
        # `std::ranges::sort` is `std::sort` too, and so is a bare `sort`.
        return [".".join([first, *scope[1:], name]), f"{first.partition('.')[0] or 'std'}.{name}"]

    def note_callbacks(self) -> None:
        """Note the calls that no source shows: of constructors, destructors and operators."""
        for name, kind in self.classes.items():
            lineage = self.lineage(name)
            self.note_implicit_call(kind, [self.classes[n] for n in lineage if n in self.classes])
            has_library_base = not self.classes.keys() >= set(lineage)
            for each in (each for own in self.signatures.values() for each in own):
                function = each.function
                is_implicit = function.name == name or _CALLED_BY_THE_LANGUAGE.fullmatch(
                    function.name
                )
                if (function.owner == name and (is_implicit or has_library_base)) or (
                    is_implicit and name in map(base_of, each.parameters)
                ):
                    self.note_implicit_call(kind, [function])


def _headers(written: str) -> list[str]:
    """Every name of an included header, such as `math.h` and `cmath`, and of any it stands for."""
    name = written.rpartition("/")[2]
    names = [written, name, *(_standard_headers() if written == "bits/stdc++.h" else ())]
    of_c = [f"c{each[:-2]}" for each in names if each.endswith(".h")]
    return [*names, *of_c, *(f"{each[1:]}.h" for each in names if re.fullmatch(r"c\w+", each))]


@cache
def _standard_headers() -> list[str]:
    return re.findall(
        r"#\s*include <(.+?)>", (PACKAGE / "_languages/cpp/every_header.h").read_text()
    )
