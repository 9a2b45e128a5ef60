"""The two rules that a `check` names, and likely conversions of an array. Java only."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from grader._base.syntax_tree import name_of, text_of, walk
from grader._course.rules import Rule
from grader._languages.java.classes import classes_in, reachable
from grader._languages.program import Program
from grader._rules.declarations import LOOPS, enclosing
from grader._rules.java_declarations import METHODS
from grader._rules.judging import Answer
from grader._rules.outline import Site, Surety
from grader._rules.reading import Reading

if TYPE_CHECKING:
    from tree_sitter import Node

_KINDS = {
    "method_declaration": "method",
    "method_invocation": "call",
    "method_reference": "call",
    "object_creation_expression": "new",
    "variable_declarator": "variable",
    "formal_parameter": "variable",
    "identifier": "name",
}
_STORES = {"variable_declarator": "name", "assignment_expression": "left"}
_FIELDS = ("field_declaration", "constant_declaration", "static_initializer")
# Methods that the JDK calls, so that no call stands in the student's code.
_CALLBACKS = {"run", "call", "get", "apply", "accept", "test", "next", "toString", "close"}
_TO_TEXT = re.compile(r"(new ?String|String\.(copyV|v)alueOf|Arrays\.(deepToString|asList))\b")


class _Part(Site):
    def field(self, name: str) -> str:
        return text_of(self.node.child_by_field_name(name))

    @property
    def declared_type(self) -> str:
        """The declared type in its plain form: `char[] f()[]` gives `char[][]`, with no package."""
        holder = self.node.parent if self.node.type == "variable_declarator" else self.node
        spelled = text_of(holder and holder.child_by_field_name("type")) + self.field("dimensions")
        spelled = re.sub(r"/\*.*?\*/|//[^\n]*|@[\w.]+|\s", "", spelled, flags=re.DOTALL)
        return re.sub(r"\w+\.", "", spelled)

    def ancestors(self) -> Iterator[Node]:
        node = self.node.parent
        while node is not None:
            yield node
            node = node.parent

    @property
    def member(self) -> Node | None:
        """The method, constructor or field that this stands in."""
        return enclosing(self.node, METHODS + _FIELDS)


def _is_main(node: Node | None) -> bool:
    return name_of(node) == "main" and text_of(node and node.child_by_field_name("type")) == "void"


def structure_of(reading: Reading, program: Program) -> Structure:
    main_class = re.split(r"[.$]", program.target)[-1]
    if reading.tests:  # the class files do not show what those use
        classes = [each.name for each in reading.outline.functions if each.is_class]
        return Structure(reading, main_class, classes)
    own = classes_in(program.files)
    used = reachable(own[program.target.replace(".", "/")], own)
    return Structure(
        reading,
        main_class,
        classes={each.name.rpartition("/")[2] for each in used},
        calls={use.signature for each in used for use in each.uses},
    )


class Structure:
    """The classes that the program can reach. Other files, and other mains, do not count."""

    def __init__(
        self,
        reading: Reading,
        main_class: str,
        classes: Collection[str],
        calls: Collection[str] | None = None,
    ) -> None:
        """`calls` are the methods that the class files call, each written as `char[][] load`."""
        self._reading, self._calls, self._main_class = reading, calls, main_class
        self._parts: dict[str, list[_Part]] = {kind: [] for kind in _KINDS.values()}
        self.understood = True
        self._classes = classes
        for path, root in reading.outline.trees.items():
            self.understood &= not root.has_error
            is_compact = any(top.type == "method_declaration" for top in root.children)
            for top in root.children:
                if is_compact or top.type == "ERROR" or name_of(top) in classes:
                    for node in (node for node in walk(top) if node.type in _KINDS):
                        self._parts[_KINDS[node.type]].append(_Part(path, node))

    @cached_property
    def _live(self) -> set[Node]:
        """The methods that can be called, starting from main, initialisers and constructors."""
        outline = self._reading.outline
        by_node = {each.site.node: each for each in outline.functions}
        starts = [
            by_node[method.node]
            for method in self._parts["method"]
            if method.field("name") in _CALLBACKS or self._is_entry(method)
        ]
        starts += [f for f in outline.functions if f.is_class and f.name in self._classes]
        by_tests = self._reading.live if self._reading.tests else ()
        live = outline.reached([None, *starts, *by_tests], Surety.IMPLICIT, dead=True)
        return {each.site.node for each in live if each}

    def _own(self, kind: str) -> list[_Part]:
        return [part for part in self._parts[kind] if self._reading.outline.is_own(part)]

    def _is_entry(self, method: _Part) -> bool:
        owner = next(
            (name_of(node) for node in method.ancestors() if name_of(node)), self._main_class
        )
        return _is_main(method.node) and owner == self._main_class

    @staticmethod
    def _runs(part: _Part, live: set[Node]) -> bool:
        member = part.member
        return member is None or member.type != "method_declaration" or member in live

    def judge(self, rule: Rule) -> Answer:
        checker = self._returns if rule.check == "method returns" else self._constructed_once
        return checker((rule.type or "").replace(" ", ""), rule.must_be == "used")

    def _returns(self, wanted: str, must_work: bool) -> Answer:
        found = [method for method in self._own("method") if method.declared_type == wanted]
        if not found:
            return Answer(f"No method returns {wanted}")
        # Overloads differ by types, which the syntax tree cannot tell and the compiler has told.
        erased = re.sub(r"<.*>", "", wanted)
        resolved = [
            m for m in found if self._calls is None or f"{erased} {m.field('name')}" in self._calls
        ]
        called = [method for method in resolved if method.node in self._live]
        if called and (not must_work or any(map(_does_work, called))):
            return Answer()
        first, fault = (called[0], "does no work") if called else (found[0], "is never called")
        return Answer(
            f"{first.field('name')} ({first.place}) returns {wanted} but {fault}", [first]
        )

    def _constructed_once(self, wanted: str, must_be_used: bool) -> Answer:
        what = f"new {wanted}(...)"
        found = [
            part
            for part in self._own("new")
            if part.declared_type == wanted
            and (not _is_main(part.member) or part.member in self._live)
        ]
        if not found:
            return Answer(f"There is no {what}")
        if found[1:]:
            places = ", ".join(part.place for part in found[:4])
            return Answer(f"{what} stands {len(found)} times ({places})", found)
        part, member = found[0], found[0].member
        if any(map(_is_repeated, (part.node, *part.ancestors()))):
            return Answer(f"{what} stands in a loop ({part.place})", found)
        if member is None or (member.type in METHODS and not _is_main(member)):
            return Answer(f"{what} stands outside main ({part.place})", found)
        if must_be_used and not self._is_used(part.node):
            return Answer(f"{what} is never used ({part.place})", found)
        return Answer()

    def _is_used(self, created: Node) -> bool:
        """Whether an object is handed on, or stored under a name that is then read."""
        holder = created.parent
        if holder is None or holder.type == "expression_statement":
            return False
        if holder.type not in _STORES:
            return True
        name = text_of(holder.child_by_field_name(_STORES[holder.type])).rpartition(".")[2]
        reads = (each for each in self._parts["name"] if text_of(each.node) == name)
        return any(self._runs(each, self._live) and not _is_stored_to(each.node) for each in reads)

    def conversions(self, array_type: str) -> list[str]:
        """Places where such an array may be turned into something else, other than to print it."""
        base = array_type.partition("[")[0]
        variables = self._parts["variable"]
        names = {v.field("name") for v in variables if v.declared_type == array_type}
        suspects = [
            part
            for part in self._parts["call"] + self._parts["new"]
            if _TO_TEXT.match(text_of(part.node))
            and re.fullmatch(r"\((\w+)(\[[^][]*\])?\)", part.field("arguments"))
            and re.split(r"\W", part.field("arguments"))[1] in names
            and not any(name_of(node).startswith(("print", "append")) for node in part.ancestors())
        ]
        other_grid = rf"(?!{re.escape(base)}\[|boolean)\w+\[\]\[\]|\w*List<\w*List<.*"
        suspects += [v for v in variables if re.fullmatch(other_grid, v.declared_type)]
        suspects = [part for part in suspects if not part.node.type.endswith("parameter")]
        return list(dict.fromkeys(part.place for part in suspects))


def _is_stored_to(name: Node) -> bool:
    target = name.parent if name.parent and name.parent.type == "field_access" else name
    holder = target.parent
    field = {**_STORES, "formal_parameter": "name"}.get(holder.type) if holder else None
    return bool(holder and field and holder.child_by_field_name(field) == target)


def _does_work(method: _Part) -> bool:
    """Whether a method uses anything from outside itself, unlike a stub that returns null."""
    body = method.node.child_by_field_name("body")
    nodes = list(walk(body)) if body else []
    own = {name_of(node) for node in nodes if node.type == "variable_declarator"}
    return any(node.type == "identifier" and text_of(node) not in own for node in nodes)


def _is_repeated(node: Node) -> bool:
    loop = node.parent
    if loop is None or loop.type not in LOOPS:
        return False
    return node not in (*loop.children_by_field_name("init"), loop.child_by_field_name("value"))
