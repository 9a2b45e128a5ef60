"""The outline of a Java program."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from grader._base.syntax_tree import field, name_of, parts_of, text_of, type_of
from grader._rules.declarations import Variable, is_stored_to
from grader._rules.java_declarations import OF_EVERY_OBJECT, JavaDeclarations
from grader._rules.outline import UNKNOWN, Outline, Site, Surety, dotted
from grader._rules.overloads import base_of, plain_type
from grader._rules.parsing import parsed

if TYPE_CHECKING:
    from tree_sitter import Node

_CHANGING = re.compile(r"(add|put|remove|set|append|insert|delete|offer|poll)\w*|clear|push|pop")
_INTERFACE = re.compile(r"^(?:Array|Linked|Hash|Tree|Priority)+(List|Set|Map|Queue|Deque)$")
_PRINTING = ("print", "println", "printf", "format", "append", "valueOf")


def outline_of(sources: Mapping[str, str], staff_files: Collection[str]) -> Outline:
    reader = _Reader(staff_files)
    for path, text in sources.items():
        reader.outline.read(path, parsed(text, "java"), reader.declare)
    for site in reader.outline.sites.values():
        reader.visit(site)
    reader.note_globals()
    reader.note_callbacks()
    return reader.outline


class _Reader(JavaDeclarations):
    def visit(self, site: Site) -> None:
        node, kind = site.node, site.node.type
        self.note_loop(site)
        if kind == "method_invocation":
            arguments = parts_of(field(node, "arguments"))
            self._visit_call(site.at(field(node, "name") or node), field(node, "object"), arguments)
            for each in arguments if name_of(node) in _PRINTING else ():
                self._note_to_string(site, each)
        elif kind == "method_reference" and node.children[-1].type == "new":
            self._visit_new(site, text_of(node.children[0]), None)
        elif kind == "method_reference":
            self._visit_call(site.at(node.children[-1]), node.children[0], None)
        elif kind == "object_creation_expression":
            self._visit_new(site, text_of(field(node, "type")), parts_of(field(node, "arguments")))
        elif kind == "explicit_constructor_invocation" and site.owner:
            is_super = type_of(field(node, "constructor")) == "super"
            for name in self.lineage(site.owner.name)[is_super : is_super + 1]:
                self._visit_new(site, name, parts_of(field(node, "arguments")))
        elif kind == "binary_expression" and self.type_of(node) == "String":
            for each in parts_of(node):
                self._note_to_string(site, each)
        elif kind == "import_declaration":
            self._visit_import(site)
        elif kind in ("identifier", "type_identifier"):
            self._visit_name(site)

    def _visit_import(self, site: Site) -> None:
        name = dotted(text_of(parts_of(site.node)[0]))
        self.outline.add_use("import", site, [name, name.rpartition(".")[2]])
        # After a static import, the class is used without being named again.
        if any(child.type == "static" for child in site.node.children):
            for word in name.split("."):
                self.outline.add_use("name", site, [word], word in self.own_classes)

    @property
    def own_classes(self) -> list[str]:
        return [name for name, each in self.classes.items() if self.outline.is_own(each.site)]

    def _visit_call(self, site: Site, receiver: Node | None, arguments: list[Node] | None) -> None:
        """Note a method call, or a method reference, which has no `arguments`."""
        name = text_of(site.node)
        held = self.variable_at(receiver)
        if held and held.function:
            self.outline.add_calls(site, [held.function], Surety.CERTAIN)
        kind, callees = self.callees(site, receiver, name, arguments)
        self.note_call(site, callees, is_sure=bool(kind))
        if type_of(receiver) != "super":
            count = None if arguments is None else len(arguments)
            # An object that a library's interface describes is seldom of the program's own class.
            surety = Surety.POSSIBLE if kind in self.classes else Surety.IMPLICIT
            self.outline.add_calls(site, self.overrides(kind, name, count), surety)
        if not callees and type_of(receiver) == "method_invocation":
            # The type that a call returns is only our estimate, which must not make code dead.
            namesakes = [each.function for each in self.any_methods(name)]
            self.outline.add_calls(site, namesakes, Surety.IMPLICIT)
        if not callees:
            self.note_library_call(site, self._library_names(site, receiver, kind, name))

    def _library_names(self, site: Site, receiver: Node | None, kind: str, name: str) -> list[str]:
        if receiver is None:
            return self.full_names(site.path, name)
        if self.is_dotted_name(receiver):
            return self.full_names(site.path, f"{dotted(text_of(receiver))}.{name}")
        kinds = [each for each in self.lineage(kind) if each and each not in self.overloads.generic]
        # After `List<T> all = new ArrayList<>()` or `ArrayList<T> all`, it goes by both names.
        if (held := self.variable_at(receiver)) and (made := base_of(self.type_of(held.value))):
            kinds += [made] * (made not in self.classes)
        kinds += [face for each in kinds for face in _INTERFACE.findall(each)]
        names = [full for each in kinds for full in self.full_names(site.path, f"{each}.{name}")]
        return names or [f"{UNKNOWN}.{name}"]

    def _visit_new(self, site: Site, written: str, arguments: list[Node] | None) -> None:
        name = base_of(plain_type(written))
        if name not in self.classes or written.startswith("java."):
            self.outline.add_use("call", site, self.full_names(site.path, base_of(dotted(written))))
            return
        self.outline.add_calls(site, [self.classes[name]], Surety.CERTAIN)
        self.outline.add_use("call", site, [name], name in self.own_classes)
        callees = self.methods(name, name)
        if arguments is not None:
            callees = self.chosen(callees, arguments, or_library=False)
        self.note_call(site, callees)

    def _note_to_string(self, site: Site, operand: Node) -> None:
        callees = self.methods(self.type_of(operand), "toString")
        self.outline.add_calls(site, [each.function for each in callees], Surety.CERTAIN)

    def _visit_name(self, site: Site) -> None:
        node, outer, word = site.node, site.node.parent, text_of(site.node)
        if outer is None or outer.type == "scoped_identifier":
            return
        is_called = outer.type == "method_invocation" and node == field(outer, "name")
        if is_called or (outer.type == "method_reference" and node != outer.children[0]):
            return
        if node == field(outer, "name"):
            self.outline.add_use("name", site, [word], True)
            return
        is_last = node in (field(outer, "field"), outer.children[-1])
        whole = (
            outer if is_last and outer.type in ("field_access", "scoped_type_identifier") else node
        )
        if node.type == "identifier" and (variable := self.variable_at(whole)):
            # A static initialiser may fill a constant table.
            is_changed = site.function is not None and _is_changed(whole, variable)
            self.note_variable(site, variable, is_changed=is_changed)
            return
        written = dotted(text_of(whole))
        if word in self.classes and not written.startswith("java."):
            self.outline.add_use("name", site, [word], word in self.own_classes)
        elif word in self.declared or (whole != node and word in self.variables):
            self.outline.add_use("name", site, [word], self.declared.get(word))
        else:
            names = self.full_names(site.path, written)
            self.outline.add_use("name", site, names)
            if word[0].isupper():  # a class that `java.util.*` or its full name brings in
                self.outline.add_use("import", site, [*names, word])

    def note_callbacks(self) -> None:
        """Note the calls that no source shows: of constructors, `toString` and the like."""
        for name, kind in self.classes.items():
            lineage = self.lineage(name)
            self.note_implicit_call(kind, [self.classes[n] for n in lineage if n in self.classes])
            has_library_base = not self.classes.keys() >= set(lineage)
            for function in (f for f in self.outline.functions if f.owner in lineage):
                is_public = re.search(r"\b(public|protected)\b", self.modifiers(function.site.node))
                is_static = "static" in self.modifiers(function.site.node)
                if function.name in (*OF_EVERY_OBJECT, function.owner) or (
                    has_library_base and is_public and not is_static and not function.is_class
                ):
                    self.note_implicit_call(kind, [function])
            if type_of(kind.site.node) not in ("class_declaration", "record_declaration"):
                self.outline.add_calls(kind.site, [kind], Surety.IMPLICIT)  # made where it stands


def _is_changed(name: Node, variable: Variable) -> bool:
    """Whether what a variable holds is changed, as by `counts[i]++` or `seen.add(x)`."""
    node = name
    while (outer := node.parent) and node in (field(outer, "array"), field(outer, "object")):
        if outer.type == "method_invocation":
            is_value = base_of(variable.type).startswith(("Big", "Local", "Decimal"))
            return bool(_CHANGING.fullmatch(name_of(outer))) and not is_value
        node = outer
    return node != name and is_stored_to(node)
