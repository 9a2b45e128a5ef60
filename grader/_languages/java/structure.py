"""Rules about a Java program's structure, checked on its syntax tree."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from grader._base.facts import Flag, FlagKind
from grader._course.settings import Rule, Settings
from grader._languages.java.classes import classes_in, reachable
from grader._languages.java.syntax import name_of, parse, text_of, walk
from grader._languages.language import Inspection
from grader._languages.program import Program
from grader._languages.project import Project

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
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_MEMBERS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_FIELDS = ("field_declaration", "constant_declaration", "static_initializer")
# Methods that the JDK calls, so that no call stands in the student's code.
_CALLBACKS = {"run", "call", "get", "apply", "accept", "test", "next", "toString", "close"}
_TO_TEXT = re.compile(r"(new ?String|String\.(copyV|v)alueOf|Arrays\.(deepToString|asList))\b")


@dataclass(frozen=True)
class _Part:
    path: str
    node: Node

    @property
    def place(self) -> str:
        return f"{self.path}:{self.node.start_point[0] + 1}"

    def field(self, name: str) -> str:
        return text_of(self.node.child_by_field_name(name))

    @property
    def declared_type(self) -> str:
        """`char[] f()[]` is `char[][]`, and `java.util.Random` is `Random`."""
        holder = self.node.parent if self.node.type == "variable_declarator" else self.node
        spelled = text_of(holder and holder.child_by_field_name("type")) + self.field("dimensions")
        spelled = re.sub(r"/\*.*?\*/|//[^\n]*|@[\w.]+|\s", "", spelled, flags=re.DOTALL)
        return re.sub(r"\w+\.", "", spelled)

    @property
    def called_name(self) -> str:
        return self.field("name") or text_of(self.node.children[-1])

    def ancestors(self) -> Iterator[Node]:
        node = self.node.parent
        while node is not None:
            yield node
            node = node.parent

    @property
    def member(self) -> Node | None:
        """The method, constructor or field that this stands in."""
        return next((node for node in self.ancestors() if node.type in _MEMBERS + _FIELDS), None)


def _is_main(node: Node | None) -> bool:
    return name_of(node) == "main" and text_of(node and node.child_by_field_name("type")) == "void"


def inspect(program: Program, project: Project, settings: Settings) -> Inspection:
    """Check the rules, and look for what the TA wants flagged."""
    if not (settings.rules or settings.flag_conversions_of):
        return Inspection({})
    own = classes_in(program.files)
    used = reachable(own[program.target.replace(".", "/")], own)
    structure = Structure(
        {path: project.sources[path] for path in program.sources},
        main_class=re.split(r"[.$]", program.target)[-1],
        classes={each.name.rpartition("/")[2] for each in used},
        calls={use.signature for each in used for use in each.uses},
    )
    problems = {rule.id: found for rule in settings.rules if (found := structure.problem(rule))}
    flags = []
    array = settings.flag_conversions_of
    if array and (places := structure.conversions(array)):
        flags.append(Flag(FlagKind.POSSIBLE_CONVERSION, (array, ", ".join(places[:5]))))
    if problems and not structure.understood:
        flags.append(Flag(FlagKind.SOURCE_NOT_UNDERSTOOD))
    return Inspection(problems, tuple(flags))


class Structure:
    """The classes that the program can reach. Other files, and other mains, do not count."""

    def __init__(
        self,
        sources: Mapping[str, str],
        main_class: str,
        classes: Collection[str],
        calls: Collection[str] | None = None,
    ) -> None:
        """`calls` are such as `char[][] load`, as the compiler resolved them."""
        self._calls, self._main_class = calls, main_class
        self._parts: dict[str, list[_Part]] = {kind: [] for kind in _KINDS.values()}
        self.understood = True
        for path, text in sources.items():
            root = parse(text)
            self.understood &= not root.has_error
            is_compact = any(top.type == "method_declaration" for top in root.children)
            for top in root.children:
                if is_compact or top.type == "ERROR" or name_of(top) in classes:
                    for node in (node for node in walk(top) if node.type in _KINDS):
                        self._parts[_KINDS[node.type]].append(_Part(path, node))

    @cached_property
    def _live(self) -> set[Node]:
        """The methods that can be called, starting from main, initialisers and constructors."""
        methods = self._parts["method"]
        live = {
            method.node
            for method in methods
            if method.field("name") in _CALLBACKS or self._is_entry(method)
        }
        size = -1
        while size != len(live):
            size = len(live)
            calls = [call for call in self._parts["call"] if self._runs(call, live)]
            live |= {m.node for m in methods if any(_may_call(call, m) for call in calls)}
        return live

    def _is_entry(self, method: _Part) -> bool:
        owner = next(
            (name_of(node) for node in method.ancestors() if name_of(node)), self._main_class
        )
        return _is_main(method.node) and owner == self._main_class

    @staticmethod
    def _runs(part: _Part, live: set[Node]) -> bool:
        member = part.member
        return member is None or member.type != "method_declaration" or member in live

    def problem(self, rule: Rule) -> str | None:
        """How the program breaks the rule, if it does."""
        checker = self._returns if rule.check == "method returns" else self._constructed_once
        return checker(rule.type.replace(" ", ""), rule.must_be == "used")

    def _returns(self, wanted: str, must_work: bool) -> str | None:
        found = [method for method in self._parts["method"] if method.declared_type == wanted]
        if not found:
            return f"No method returns {wanted}"
        # Overloads differ by types, which the syntax tree cannot tell and the compiler has told.
        erased = re.sub(r"<.*>", "", wanted)
        resolved = [
            m for m in found if self._calls is None or f"{erased} {m.field('name')}" in self._calls
        ]
        called = [method for method in resolved if method.node in self._live]
        if called and must_work and not any(map(_does_work, called)):
            return (
                f"{called[0].field('name')} ({called[0].place}) returns {wanted} but does no work"
            )
        if not called:
            return (
                f"{found[0].field('name')} ({found[0].place}) returns {wanted} but is never called"
            )
        return None

    def _constructed_once(self, wanted: str, must_be_used: bool) -> str | None:
        what = f"new {wanted}(...)"
        found = [
            part
            for part in self._parts["new"]
            if part.declared_type == wanted
            and (not _is_main(part.member) or part.member in self._live)
        ]
        if len(found) != 1:
            places = ", ".join(part.place for part in found[:4])
            return (
                f"{what} stands {len(found)} times ({places})" if found else f"There is no {what}"
            )
        part, member = found[0], found[0].member
        if any(map(_is_repeated, (part.node, *part.ancestors()))):
            return f"{what} stands in a loop ({part.place})"
        if member is None or (member.type in _MEMBERS and not _is_main(member)):
            return f"{what} stands outside main ({part.place})"
        if must_be_used and not self._is_used(part.node):
            return f"{what} is never used ({part.place})"
        return None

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
    """False if it gives only null, or an array that nothing from outside the method went into."""
    body = method.node.child_by_field_name("body")
    nodes = list(walk(body)) if body else []
    own = {name_of(node) for node in nodes if node.type == "variable_declarator"}
    return any(node.type == "identifier" and text_of(node) not in own for node in nodes)


def _is_repeated(node: Node) -> bool:
    loop = node.parent
    if loop is None or loop.type not in _LOOPS:
        return False
    return node not in (*loop.children_by_field_name("init"), loop.child_by_field_name("value"))


def _may_call(call: _Part, method: _Part) -> bool:
    if call.called_name != method.field("name"):
        return False
    arguments = call.node.child_by_field_name("arguments")
    if arguments is None or "..." in method.field("parameters"):
        return True
    return _count(arguments) == _count(method.node.child_by_field_name("parameters"))


def _count(listing: Node | None) -> int:
    return sum(not child.is_extra for child in listing.named_children) if listing else 0
