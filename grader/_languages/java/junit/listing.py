"""The tests that JUnit would find in a file, read from its text alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from grader._base.errors import InputError
from grader._base.text import decode
from grader._languages.java.sources import outline
from grader._languages.java.syntax import name_of, parse, text_of, walk
from grader._languages.source_text import closest
from grader._languages.unit_testing.framework import UnitTest

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = ("class_declaration", "interface_declaration", "record_declaration")
_OF_JUNIT_5 = {"ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"}
_OF_JUNIT_4 = {"Theory"}
_SWITCHED_OFF = {4: "Ignore", 5: "Disabled"}
_CHANGE_NO_COUNT = {"ParameterizedTest", "DisplayName", "Order", "Tag", "Timeout", "Disabled"}
_BY_MACHINE = ("EnabledOn", "DisabledOn", "EnabledFor", "DisabledFor", "EnabledIfE", "EnabledIfS")


@dataclass(frozen=True)
class _Type:
    node: "Node"
    file: str
    name: str  # with those around it, and $ between


def annotations_of(node: "Node") -> dict[str, list["Node"]]:
    """A node's annotations, by their names without a package."""
    found: dict[str, list[Node]] = {}
    for each in _modifiers(node):
        if each.type.endswith("annotation"):
            found.setdefault(name_of(each).rpartition(".")[2], []).append(each)
    return found


def _modifiers(node: "Node") -> list["Node"]:
    return [each for child in node.children if child.type == "modifiers" for each in child.children]


def _is(node: "Node", modifier: str) -> bool:
    return any(each.type == modifier for each in _modifiers(node))


def _members(node: "Node") -> list["Node"]:
    return (node.child_by_field_name("body") or node).named_children


def list_tests(paths: Sequence[str], files: Mapping[str, bytes]) -> list[UnitTest]:
    reader = _Reader({path: decode(data) for path, data in files.items() if path.endswith(".java")})
    homes: dict[tuple[str, str], str] = {}
    tests: list[UnitTest] = []
    for path in (path for path in paths if path.endswith(".java")):
        root, own = parse(reader.texts[path]), outline(reader.texts[path])
        if root.has_error:
            line = next((n for n in walk(root) if n.is_error or n.is_missing), root).start_point[0]
            raise InputError(f"{path}:{line + 1} is not valid Java, so it lists no tests. Fix it.")
        for name in own.types:
            if (other := homes.setdefault((own.package, name), path)) != path:
                raise InputError(f"{other} and {path} both have the class {name}. Rename one.")
        tests += reader.tests_in(path)
    # Overloads are one case, as JUnit reports them under one name.
    names = [(test.file, test.name) for test in tests if test.instance <= 1 and not test.is_skipped]
    merged: dict[object, UnitTest] = {}
    for test in sorted(tests, key=lambda test: test.is_skipped):
        if names.count((test.file, test.name)) > 1:
            test = replace(test, instance=0, instances=0)
        merged.setdefault((test.file, test.name, test.instance), test)
    return list(merged.values())


class _Reader:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self._types = [t for path, text in texts.items() for t in _types_in(parse(text), path, "")]
        marks = [
            (name_of(node), annotations_of(node))
            for text in texts.values()
            if "@interface" in text
            for node in walk(parse(text))
            if node.type == "annotation_type_declaration"
        ]
        # A course's own annotation makes a test if it bears one that does.
        self._of_junit_5 = _OF_JUNIT_5 | {
            n for n, on in marks if on.keys() & {"Test", *_OF_JUNIT_5}
        }

    def tests_in(self, path: str) -> Iterator[UnitTest]:
        package = outline(self.texts[path]).package
        for each in self._types:
            if each.file == path and _can_be_run(each.node):
                test = UnitTest(file=path, name=each.name.replace("$", "."))
                yield from self._tests_of(each, test, f"{package}.{each.name}".lstrip("."), [])

    def _tests_of(
        self, own: _Type, parent: UnitTest, root: str, outer: list["Node"]
    ) -> Iterator[UnitTest]:
        lineage, seen = self._lineage(own, []), set()
        is_junit_3 = any("TestCase" in _supertypes(each.node) for each in lineage)
        for each in lineage:
            for member in _members(each.node):
                test = replace(parent, name=f"{parent.name}.{name_of(member)}")
                if member.type == "class_declaration" and "Nested" in annotations_of(member):
                    if not (_is(member, "static") or member in (*outer, own.node)):
                        inner = _Type(member, each.file, "")
                        yield from self._tests_of(inner, test, root, [*outer, own.node])
                elif member.type == "method_declaration" and _signature(member) not in seen:
                    version = self._version(member, each.file, is_junit_3)
                    # JUnit 4 runs a method that overrides a test. JUnit 5 wants it marked again.
                    if version or self._is_junit_5(each.file):
                        seen.add(_signature(member))
                    if version:
                        test = replace(test, runner=f"{version} {root}")
                        yield from _cases_of(test, version, member, [*outer, own.node])

    def _is_junit_5(self, path: str) -> bool:
        return "jupiter" in outline(self.texts[path]).words

    def _version(self, method: "Node", path: str, is_junit_3: bool) -> int:
        """The version of JUnit that would run the method, or 0 if it is no test."""
        marks = annotations_of(method)
        version = 5 if marks.keys() & self._of_junit_5 else 4 if marks.keys() & _OF_JUNIT_4 else 0
        if "Test" in marks:
            package = name_of(marks["Test"][0]).rpartition(".")[0]
            imports = outline(self.texts[path]).imports
            named = [package] if package else [p for p, what in imports if what == "Test"]
            packages = named or [package for package, what in imports if what == "*"]
            version = 5 if "org.junit.jupiter.api" in packages else 4
        if version == 5:
            return 0 if any(_is(method, each) for each in ("private", "static", "abstract")) else 5
        is_named_so = name_of(method).startswith("test") and not _signature(method)[1:]
        is_void = text_of(method.child_by_field_name("type")) == "void"
        return 4 if is_junit_3 and is_named_so and is_void and _is(method, "public") else version

    def _lineage(self, own: _Type, below: list[_Type]) -> list[_Type]:
        every = [own]
        for name in _supertypes(own.node):
            fitting = {t.file: t for t in self._types if name_of(t.node) == name and t != own}
            if fitting:
                base = fitting[own.file if own.file in fitting else closest(fitting, own.file)]
                every += [] if base in below else self._lineage(base, [*below, own])
        return every


def _types_in(node: "Node", path: str, around: str) -> Iterator[_Type]:
    for each in _members(node):
        if each.type in _TYPES:
            yield _Type(each, path, f"{around}{name_of(each)}")
            yield from _types_in(each, path, f"{around}{name_of(each)}$")


def _can_be_run(node: "Node") -> bool:
    is_alone = _is(node, "static") or (node.parent is not None and node.parent.type == "program")
    is_abstract = _is(node, "abstract") or node.type == "interface_declaration"
    return is_alone and not (is_abstract or _is(node, "private"))


def _supertypes(node: "Node") -> list[str]:
    lists = ("superclass", "super_interfaces", "extends_interfaces")
    found = [
        each for child in node.children if child.type in lists for each in child.named_children
    ]
    types = [
        t for each in found for t in (each.named_children if each.type == "type_list" else [each])
    ]
    return [text_of(each).partition("<")[0].rpartition(".")[2].strip() for each in types]


def _signature(method: "Node") -> tuple[str, ...]:
    parameters = (method.child_by_field_name("parameters") or method).named_children
    types = (text_of(each.child_by_field_name("type")) for each in parameters)
    return name_of(method), *filter(None, types)


def _cases_of(
    test: UnitTest, version: int, method: "Node", classes: list["Node"]
) -> Iterator[UnitTest]:
    marks = [name for node in (method, *classes) for name in annotations_of(node)]
    test = replace(
        test,
        is_skipped=_SWITCHED_OFF[version] in marks,
        skips_by_machine=any(name.startswith(_BY_MACHINE) for name in marks),
    )
    count = _count_of_values(method)
    yield from [replace(test, instance=n + 1, instances=count) for n in range(count)] or [test]


def _count_of_values(method: "Node") -> int:
    """How many values a parameterised test runs with, or 0 unless one annotation lists them all."""
    marks = annotations_of(method)
    sources = [node for name in marks.keys() - _CHANGE_NO_COUNT for node in marks[name]]
    if len(sources) != 1 or not name_of(sources[0]).endswith(("ValueSource", "CsvSource")):
        return 0
    arrays = [n for n in walk(sources[0]) if n.type == "element_value_array_initializer"]
    if len(arrays) != 1 or any(
        w in text_of(sources[0]) for w in ("Headers", "textBlock", "nullValues")
    ):
        return 0
    return sum(not each.type.endswith("comment") for each in arrays[0].named_children)


def id_of(test: UnitTest) -> str:
    return test.name
