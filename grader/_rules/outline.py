"""What rules need to know of a program, in any language: its functions, calls and uses."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING

from grader._base.syntax_tree import parts_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

UNKNOWN = "?"  # in a dotted name, an object whose type cannot be told
MAIN_BLOCK = "__main__"  # Python's `if __name__ == "__main__":`, taken as a function
DEEPEST = 60  # further down in an expression, types are taken as unknown, to spare the stack
_FALSE, _TRUE = ("0", "false", "False", "None"), ("1", "true", "True")
_BUILT_IN_NAMES = ("primitive_type", "boolean_type", "void_type", "null_literal")
_LEAVING = tuple(f"{word}_statement" for word in ("return", "raise", "throw", "break", "continue"))


class Surety(IntEnum):
    """How sure it is that one function calls another."""

    IMPLICIT = 0  # the language or a library may do it, as with `toString`
    POSSIBLE = 1  # it depends on a type that cannot be told, or on what is done with a callback
    CERTAIN = 2


@dataclass(eq=False)
class Function:
    """A function, a named lambda or a class. Making an object counts as a call of its class."""

    name: str
    site: Site  # of its definition
    owner: str = ""  # the class that it is a member of
    is_class: bool = False
    is_callable: bool = True  # not if it is abstract, or another definition replaces it
    aliases: set[str] = field(default_factory=set)
    takes: Callable[[int], bool] = field(default=lambda _: True)  # this many arguments

    @property
    def is_local(self) -> bool:
        outer = self.site.function
        return outer is not None and not outer.is_class and outer.name != MAIN_BLOCK


@dataclass(frozen=True)
class Site:
    """A node of the syntax tree, and where it stands in the program."""

    path: str
    node: Node
    function: Function | None = None  # None at the top level
    owner: Function | None = None  # the class that it is written in
    is_dead: bool = False  # such as under `if (false)`, or after `return`

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    def at(self, node: Node) -> Site:
        return replace(self, node=node)


@dataclass(frozen=True)
class Call:
    site: Site
    callee: Function
    surety: Surety


@dataclass(frozen=True)
class Use:
    """One place that has a loop, a goto, a global, a name, a call or an import."""

    kind: str
    site: Site
    names: tuple[str, ...] = ()  # with dots, and as fully as is known
    is_own: bool | None = False  # whether the student defined what it names. None: it may be so
    is_sure: bool = True


@dataclass
class Outline:
    staff_files: Collection[str] = ()
    trees: dict[str, Node] = field(default_factory=dict)
    sites: dict[Node, Site] = field(default_factory=dict)  # of every named node
    functions: list[Function] = field(default_factory=list)
    calls: dict[Function | None, list[Call]] = field(default_factory=dict)  # by the caller
    uses: list[Use] = field(default_factory=list)
    bodies: dict[Node, Function] = field(default_factory=dict)
    top_level: set[Node] = field(default_factory=set)  # in a class, but run with no object

    def is_own(self, site: Site) -> bool:
        return site.path not in self.staff_files

    def define(self, function: Function, body: Node | None) -> Function:
        self.functions.append(function)
        if body is not None:
            self.bodies[body] = function
        return function

    def add_use(
        self,
        kind: str,
        site: Site,
        names: Iterable[str] = (),
        is_own: bool | None = False,
        is_sure: bool = True,
    ) -> None:
        self.uses.append(Use(kind, site, tuple(names), is_own, is_sure))

    def add_calls(self, site: Site, callees: Iterable[Function], surety: Surety) -> None:
        self.calls.setdefault(site.function, []).extend(Call(site, f, surety) for f in callees)

    def read(self, path: str, root: Node, declare: Callable[[Site], None]) -> None:
        """Give each node a site, and pass that to `declare`, which may `define` a function."""
        self.trees[path] = root
        pending = [Site(path, root)]
        while pending:
            site = self._entered(pending.pop())
            declare(site)
            site = self.sites[site.node] = self._entered(site)
            self.uses += _keywords_at(site)
            dead = _dead_parts(site.node)
            pending += [
                Site(path, part, site.function, site.owner, site.is_dead or part in dead)
                for part in reversed(site.node.named_children)
            ]

    def _entered(self, site: Site) -> Site:
        if site.node in self.top_level:
            return replace(site, function=None)
        if (function := self.bodies.get(site.node)) is None:
            return site
        return replace(site, function=function, owner=function if function.is_class else site.owner)

    def calls_from(self, caller: Function | None, least: Surety, *, dead: bool) -> Iterator[Call]:
        for call in self.calls.get(caller, ()):
            if call.surety >= least and (dead or not call.site.is_dead):
                yield call

    def reached(
        self, starts: Iterable[Function | None], least: Surety, *, dead: bool = False
    ) -> set[Function | None]:
        """The starts and all that they call, with or without the calls in `dead` code."""
        found = set(starts)
        pending = list(found)
        while pending:
            new = {call.callee for call in self.calls_from(pending.pop(), least, dead=dead)} - found
            found |= new
            pending += new
        return found

    def recursive_calls(self, least: Surety, *, dead: bool) -> list[Call]:
        """The calls that lead back to their caller."""
        callers = [each for each in self.functions if not each.is_class]
        reach = {each: self.reached([each], least, dead=dead) for each in callers}
        calls = (call for each in callers for call in self.calls_from(each, least, dead=dead))
        return [call for call in calls if call.site.function in reach.get(call.callee, ())]


def _keywords_at(site: Site) -> Iterator[Use]:
    """Keywords such as `break` and `sizeof`, as both names and calls, since staff write either."""
    # `not in` and `is not` are each one node with two keywords.
    parts = (
        part
        for each in site.node.children
        for part in ([each] if each.is_named else each.children or [each])
    )
    for node in parts:
        word = "" if node.child_count else text_of(node)
        is_built_in = not node.is_named or node.type in (word.lower(), *_BUILT_IN_NAMES)
        if is_built_in and word.isidentifier():
            yield from (Use(kind, site.at(node), (word,)) for kind in ("name", "call"))


def dotted(name: str) -> str:
    return "".join(name.split()).removeprefix("::").replace("::", ".")


def _condition(node: Node) -> str:
    condition = node.child_by_field_name("condition")
    return text_of(condition).strip("(); \t\n") if condition else ""


def never_repeats(loop: Node) -> bool:
    """Whether a loop's condition is false, as in the `do { } while (0)` round a macro."""
    return _condition(loop) in _FALSE


def _dead_parts(node: Node) -> Collection[Node]:
    if node.type in ("block", "compound_statement"):
        dead, has_left = set(), False
        for part in parts_of(node):
            has_left &= part.type not in ("labeled_statement", "case_statement")
            if has_left:
                dead.add(part)
            has_left |= part.type in _LEAVING
        return dead
    if node.type not in ("if_statement", "elif_clause", "while_statement", "for_statement"):
        return ()
    if (condition := _condition(node)) in _FALSE:
        return [*node.children_by_field_name("consequence"), *node.children_by_field_name("body")]
    return node.children_by_field_name("alternative") if condition in _TRUE else ()
