"""The course's classes win over a student's of the same name, in whatever file those stand."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from grader._base.facts import Repair, RepairKind
from grader._languages.java.class_file import ClassFile
from grader._languages.java.sources import outline
from grader._languages.java.syntax import name_of, parse
from grader._languages.project import Project


def without_staff_types(
    project: Project, sources: Mapping[str, str]
) -> tuple[dict[str, str], list[Repair]]:
    """The sources, less each type of the student's that would be taken for one of the course's."""
    kept, repairs = dict(sources), []
    taken = _staff_types(project)
    for path in (path for path in sources if taken and path not in project.provided):
        own = outline(sources[path])
        if names := [name for name in own.types if (own.package, name) in taken]:
            kept[path] = _without_types(sources[path], names)
            repairs.append(Repair(RepairKind.REPLACED_BY_STAFF_TYPE, path, ", ".join(names)))
    return kept, repairs


def _staff_types(project: Project) -> set[tuple[str, str]]:
    """The course's types, each as its package and its name."""
    outlines = [outline(text) for path, text in project.sources.items() if path in project.provided]
    types = {(each.package, name) for each in outlines for name in each.types}
    for binary_name in _compiled_types(project):
        package, _, name = binary_name.rpartition("/")
        types.add((package.replace("/", "."), name))
    # A type in a file's own package hides one that the file imports with a star.
    return types | {
        (each.package, name)
        for each in outlines
        for package, name in types
        if name in each.words and (package, "*") in each.imports
    }


def _compiled_types(project: Project) -> Iterator[str]:
    for path in project.provided:
        if path.endswith(".class"):
            yield ClassFile(project.data[path]).name
        elif path.endswith(".jar"):
            # javac reports a damaged jar.
            with (
                suppress(zipfile.BadZipFile),
                zipfile.ZipFile(io.BytesIO(project.data[path])) as jar,
            ):
                yield from (
                    n.removesuffix(".class") for n in jar.namelist() if n.endswith(".class")
                )


def _without_types(text: str, names: Collection[str]) -> str:
    """The text with these types blanked. Lines keep their numbers."""
    data = bytearray(text.encode(errors="replace"))
    for node in parse(text).children:
        if node.type.endswith("_declaration") and name_of(node) in names:
            span = slice(node.start_byte, node.end_byte)
            data[span] = re.sub(rb"[^\n]", b" ", data[span])
    return data.decode()
