"""A student's program, read for the rules: its outline, and where its running starts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from grader._base.syntax_tree import holds, matches, text_of, type_of, walk
from grader._languages.source_text import code_only
from grader._rules import cpp, java, python
from grader._rules.outline import MAIN_BLOCK, Function, Outline, Site, Surety, Use, dotted
from grader._rules.parsing import parsed
from grader._rules.preprocessor import macros_in

if TYPE_CHECKING:
    from tree_sitter import Node

_CALLS_BY_NAME = re.compile(r"\b(getattr|eval|globals|locals|get(Declared)?Method)\s*\(")


@dataclass(frozen=True, kw_only=True)
class Reading:
    language: str
    sources: Mapping[str, str]
    entry: str
    staff_files: frozenset[str] = frozenset()
    expanded: Mapping[str, str] | None = None  # C or C++ after the preprocessor
    tests: Sequence[str] = ()  # the code of cases and unit tests
    runs_main: bool = True  # whether any case starts the program
    is_run: bool = True  # not if rules and commands are the only tests
    staff_binaries: Sequence[bytes] = field(default=(), repr=False)  # which may call the student's

    @cached_property
    def outline(self) -> Outline:
        if self.language == "python":
            return python.outline_of(self.sources, self.staff_files, runs_main=self.runs_main)
        if self.language == "java":
            return java.outline_of(self.sources, self.staff_files)
        outline = cpp.outline_of(self.expanded or self.sources, self.staff_files, self.language)
        outline.uses += self._uses_of_macros(outline)
        return outline

    @cached_property
    def _as_written(self) -> dict[str, Node]:
        own = (path for path in self.expanded or () if path not in self.staff_files)
        return {path: parsed(self.sources[path], self.language) for path in own}

    def _uses_of_macros(self, outline: Outline) -> Iterator[Use]:
        """The uses of macros, found in the source as written, as expanding removes their names."""
        macros = macros_in(self.sources.values())
        own = macros_in(self.sources[path] for path in self._as_written)
        for path, root in self._as_written.items():
            lines = (self.expanded or {})[path].split("\n")
            for node in (each for each in walk(root) if each.type.endswith("identifier")):
                name, row = text_of(node), node.start_point[0]
                if name in macros and "".join(lines[row : row + 1]):
                    site = _site_by_line(outline, path, node)
                    yield from (Use(kind, site, (name,), name in own) for kind in ("name", "call"))

    def matches(self, query: str) -> Iterator[Site]:
        outline = self.outline
        for path, root in outline.trees.items():
            own = [f for f in outline.functions if f.site.path == path and not f.is_class]
            for node in matches(query, self.language, root):
                site = outline.sites.get(node) or outline.sites[node.parent or root]
                # A function's heading counts as a part of it.
                around = [f for f in own if f.name != MAIN_BLOCK and holds(_whole(f), node)]
                yield Site(path, node, around[-1] if around else site.function, None, site.is_dead)
        for path, root in self._as_written.items():
            for node in matches(query, self.language, root):
                if node.type.startswith(("comment", "preproc_", "#")):
                    yield _site_by_line(outline, path, node)

    @cached_property
    def _words_in_tests(self) -> set[str]:
        calling = [text for text in self.sources.values() if _CALLS_BY_NAME.search(text)]
        quoted = (word for text in calling for word in re.findall(r"[\"'](\w+)[\"'(]", text))
        return {*re.findall(r"\w+", "\n".join(self.tests)), *quoted}

    @cached_property
    def _used_by_tests(self) -> list[Function]:
        words, functions = self._words_in_tests, self.outline.functions
        named = [
            each
            for each in functions
            if each.is_callable and not each.is_local and each.name != MAIN_BLOCK
            if not words.isdisjoint({each.name, *each.aliases})
            or any(each.name.encode() in data for data in self.staff_binaries)
        ]
        return [each for each in named if not self._tests_mean_another(each, named)]

    def _tests_mean_another(self, function: Function, named: Sequence[Function]) -> bool:
        """Whether the tests plainly mean another function of this name."""
        others = [f for f in named if f.name == function.name and f is not function]
        if not others or function.is_class:
            return False
        is_of_unused_class = function.owner and function.owner not in self._words_in_tests
        if is_of_unused_class and self.language != "java" and not all(f.owner for f in others):
            return not any(f".{function.name}" in text.replace("->", ".") for text in self.tests)
        counts = [n for text in self.tests for n in _argument_counts(function.name, text)]
        is_meant = [any(map(each.takes, counts)) for each in (function, *others)]
        return any(is_meant) and not is_meant[0]

    @cached_property
    def _mains(self) -> list[Function]:
        name = MAIN_BLOCK if self.language == "python" else "main"
        found = [each for each in self.outline.functions if each.name == name]
        return [each for each in found if each.site.path == self.entry or not self.runs_main]

    @cached_property
    def live(self) -> set[Function | None]:
        """Every function that main or the tests may call. None stands for the top level."""
        # Since Java 25, main may belong to an object.
        heads = {f.site.owner: text_of(f.site.node).partition("{")[0] for f in self._mains}
        made = [owner for owner, head in heads.items() if "static" not in head]
        starts = [None, *self._mains, *made, *self._used_by_tests]
        if self._is_an_untested_library:
            starts += [f for f in self.outline.functions if f.is_callable and not f.is_local]
        return self.outline.reached(starts, Surety.IMPLICIT)

    @property
    def _is_an_untested_library(self) -> bool:
        """Whether it is only definitions, with no test to say which of them are meant."""
        calls = (use for use in self.outline.uses if use.kind == "call" and not use.site.function)
        return not (
            self.is_run or self._mains or any("builtins.print" in use.names for use in calls)
        )

    @cached_property
    def tested(self) -> set[Function | None]:
        """`live`, without what is called only from a main that no test runs."""
        starts = [None, *self._used_by_tests]
        return self.live if self.runs_main else self.outline.reached(starts, Surety.IMPLICIT)

    @cached_property
    def unused_mains(self) -> set[Function]:
        """The mains that a student wrote to try the functions out, and that no test runs."""
        starts = [*self._used_by_tests, *([None, *self._mains] if self.runs_main else ())]
        run = self.outline.reached(starts, Surety.IMPLICIT, dead=True)
        return {f for f in self.outline.functions if f.name in ("main", MAIN_BLOCK)} - run

    @cached_property
    def lacks_what_is_tested(self) -> bool:
        """Whether the tests need no main, and can reach nothing that the student defines."""
        outline = self.outline
        if self.runs_main or self.unparsed:
            return False
        own = (use for use in outline.uses if use.is_own and outline.is_own(use.site))
        return not any(f and outline.is_own(f.site) for f in self.tested) and all(
            self._words_in_tests.isdisjoint(use.names) for use in own
        )

    def functions_named(self, name: str) -> list[Function]:
        """The student's functions of this name, such as `area`, `Circle.area` or `shapes.area`."""
        owner, _, last = dotted(name).rpartition(".")
        owner, functions = owner.rpartition(".")[2], self.outline.functions
        is_method = any(each.is_class and each.name == owner for each in functions)
        found = [
            each
            for each in functions
            if last in (each.name, *each.aliases) and each.is_callable and not each.is_class
            if self.outline.is_own(each.site)
            if each.owner == owner or not (owner and (is_method or each.owner))
        ]
        return [each for each in found if not each.is_local] or found

    @cached_property
    def unparsed(self) -> list[Site]:
        """The places in the student's files that the parser could not follow."""
        outline = self.outline
        return [
            (outline.sites.get(node) or outline.sites[node.parent or root]).at(node)
            for path, root in outline.trees.items()
            if root.has_error and path not in self.staff_files
            for node in walk(root)
            if node.is_error or node.is_missing
        ]


def _whole(function: Function) -> Node:
    node = function.site.node
    return node.parent if node.parent and type_of(node.parent) == "decorated_definition" else node


def _site_by_line(outline: Outline, path: str, node: Node) -> Site:
    """The site of a node in the unexpanded source, placed in a function by its line."""
    around = [
        each
        for each in outline.functions
        if each.site.path == path
        and each.site.node.start_point[0] <= node.start_point[0] <= each.site.node.end_point[0]
    ]
    return Site(path, node, around[-1] if around else None)


def _argument_counts(name: str, text: str) -> Iterator[int]:
    code = code_only(text)
    for call in re.finditer(rf"\b{re.escape(name)}\s*\(", code):
        depth, commas = 1, 0
        for sign in re.compile(r"<[\w ,]*>|[][(){},]").finditer(code, call.end()):
            depth += (sign[0] in "([{") - (sign[0] in ")]}")
            commas += depth == 1 and sign[0] == ","
            if depth == 0:
                yield commas + bool(text[call.end() : sign.start()].strip())
                break
