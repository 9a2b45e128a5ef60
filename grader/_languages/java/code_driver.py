"""A class whose main runs one case's code, in the package of the student's classes."""

import dataclasses
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence

from grader._languages.java.packages import in_the_drivers_package
from grader._languages.java.sources import outline
from grader._languages.project import Project
from grader._languages.source_text import (
    CODE_FILE,
    as_statements,
    closest,
    code_only,
    is_named_as_a_test,
    names_called_in,
    names_in,
)

_IMPORT = re.compile(r"(?m)^[ \t]*import\s+[\w.* \t]+;")
_STATIC_METHOD = re.compile(r"\bstatic\b[^;=(){}]*?\b(\w+)\s*\(")
_BARE_CALL = re.compile(r"(\bnew\s+|[.:]\s*)?\b(\w+)(?=\s*\()")


def definitions(text: str) -> set[str]:
    """A file's classes, and its static methods, which a case may call without naming the class."""
    own = outline(text)
    # The work itself may import JUnit, by an IDE's doing or for a student's own tests.
    if own.is_test and is_named_as_a_test(own.public_type or " ".join(own.types)):
        return set()
    return {*own.types, *_STATIC_METHOD.findall(code_only(text))} - {"main"}


def without_other_versions(project: Project, entry: str) -> Project:
    """The project without the files that only declare the entry's classes again."""
    own = outline(project.sources[entry])

    def is_version(path: str) -> bool:
        other = outline(project.sources[path])
        return (
            other.package == own.package
            and bool(other.types)
            and set(other.types) <= set(own.types)
        )

    kept = (p for p in project.sources if p == entry or p in project.provided or not is_version(p))
    return dataclasses.replace(project, sources={path: project.sources[path] for path in kept})


def with_driver(project: Project, entry: str, codes: Sequence[str]) -> tuple[Project, str]:
    """The project with a driver among the course's files, and the driver's path."""
    path = posixpath.join(posixpath.dirname(entry), f"{CODE_FILE}.java")
    as_built = dataclasses.replace(project, sources=in_the_drivers_package(project, entry)[0])
    own = outline(as_built.sources[entry])
    homes = _homes(as_built, entry, set[str]().union(*map(names_in, codes)))
    lines = [f"package {own.package};"] if own.package else []
    lines += dict.fromkeys(line for code in codes for line in _IMPORT.findall(code))
    if own.package:  # with none, the student's classes are built outside theirs
        lines += _imports(homes, own.package)
    lines += ["import java.io.*;", "import java.util.*;", f"public class {CODE_FILE} {{"]
    if not codes:  # so that the entry is built
        lines += [f"static {name} grade{number};" for number, name in enumerate(own.types)]
    for number, code in enumerate(codes):
        body = as_statements(_qualified(_IMPORT.sub("", code), homes))
        lines.append(f"static void gradeCase{number}() throws Exception {{\n{body}\n}}")
    lines += ["public static void main(String[] words) throws Exception {", "switch (words[0]) {"]
    lines += [f'case "{n}": gradeCase{n}(); break;' for n in range(len(codes))]
    sources = {**project.sources, path: "\n".join([*lines, "} } }"])}
    return dataclasses.replace(project, sources=sources, provided=project.provided | {path}), path


def _homes(project: Project, entry: str, names: set[str]) -> dict[str, str]:
    """For each name that the project defines, the text of the nearest file that does."""
    paths: dict[str, list[str]] = {}
    for path, text in project.sources.items():
        for name in definitions(text) & names:
            paths.setdefault(name, []).append(path)
    return {
        name: project.sources[entry if entry in own else closest(own, entry)]
        for name, own in paths.items()
    }


def _imports(homes: Mapping[str, str], package: str) -> Iterator[str]:
    for home in dict.fromkeys(map(outline, homes.values())):
        if home.public_type and home.package not in ("", package):
            yield f"import {home.package}.{home.public_type};"


def _qualified(code: str, homes: Mapping[str, str]) -> str:
    """`half(8)` as `Maths.half(8)`. Java cannot import from a class that has no package."""
    called = names_called_in(code)  # and not declared, as in an anonymous class
    for call in reversed([c for c in _BARE_CALL.finditer(code_only(code)) if c[2] in called]):
        is_member = call[1] and (call[1].strip() != ":" or code[call.start() - 1] == ":")
        if not is_member and (owner := _owner(call[2], homes.get(call[2], ""))):
            code = f"{code[: call.start(2)]}{owner}.{code[call.start(2) :]}"
    return code


def _owner(method: str, text: str) -> str:
    """The top-level class that declares a static method."""
    code, types = code_only(text), outline(text).types
    place = next((m.start() for m in _STATIC_METHOD.finditer(code) if m[1] == method), 0)
    before = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code[:place])
    return next((name for name in reversed(before) if name in types), "")
