"""Editing a copy of the course's tests, so that what a student's work lacks fails only the tests
that use it. Every line keeps its number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from grader._languages.compiler import SOURCE_FOLDER
from grader._languages.java.junit.listing import annotations_of
from grader._languages.java.syntax import name_of, parse, text_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_ERROR = re.compile(
    rf"(?m)^{SOURCE_FOLDER}/(.+?):(\d+): error: (.*)\n((?:(?!{SOURCE_FOLDER}/).*\n)*)"
)
_BODIES = ("class_body", "interface_body", "enum_body_declarations", "program")
_WITH_CODE = ("method_declaration", "constructor_declaration")
_LONGEST_CAUSE = 300


@dataclass(frozen=True)
class CompileError:
    path: str
    line: int
    column: int
    cause: str  # on one line, with what javac looked for
    text: str  # as javac put it


def errors_in(said: str) -> list[CompileError]:
    errors = []
    for found in _ERROR.finditer(f"{said}\n"):
        caret = re.search(r"(?m)^( *)\^$", found[4])
        more = re.findall(r"(?m)^\s+((?:symbol|location|required|found):.*)", found[4])
        cause = "; ".join(" ".join(each.split()) for each in (found[3], *more))
        column = len(caret[1]) if caret else 0
        errors.append(CompileError(found[1], int(found[2]), column, cause, found[0]))
    return errors


def with_stubs(text: str, errors: Sequence[CompileError]) -> str | None:
    """Edit a file of tests so that it compiles despite these errors. None if that cannot be done.

    A method with an error in its body gets a stub that reports it. An import, a field or a helper
    that cannot even be declared is taken out, with all that names it.
    """
    root, lines = parse(text), text.split("\n")
    data = bytearray(text.encode(errors="replace"))
    edits: dict[Node, str | None] = {}  # the new text, or None to take a member out
    pending: list[tuple[Node | None, CompileError]] = []
    for error in errors:
        point = error.line - 1, len(lines[error.line - 1][: error.column].encode(errors="replace"))
        pending.append((root.descendant_for_point_range(point, point), error))
    for node, error in pending:
        member = _member_around(node)
        if node is None or member is None:
            return None
        body = member.child_by_field_name("body") if member.type in _WITH_CODE else None
        if body and node.start_byte >= body.start_byte:
            edits.setdefault(body, _stub(error))
        elif body and _is_annotated(member) and (stand_in := _type_in_place_of(node, member)):
            edits.update([stand_in])
            edits.setdefault(body, _stub(error))
        elif member not in edits:
            if (names := _names_if_removable(member)) is None:
                return None
            edits[member] = None
            pending += [(use, error) for use in _uses(root, names, member)]
    for node in sorted(edits, key=lambda each: -each.start_byte):
        if not any(above in edits for above in _ancestors(node)):
            span = slice(node.start_byte, node.end_byte)
            data[span] = (edits[node] or "").encode() + b"\n" * data[span].count(b"\n")
    return data.decode()


def _ancestors(node: "Node") -> Iterator["Node"]:
    while node.parent:
        node = node.parent
        yield node


def _member_around(node: "Node | None") -> "Node | None":
    """The outermost method, field or import that holds a node."""
    for each in reversed([node, *_ancestors(node)] if node else []):
        is_member = each.parent is not None and each.parent.type in _BODIES
        if is_member and each.type in (*_WITH_CODE, "field_declaration", "import_declaration"):
            return each
    return None


def _is_annotated(member: "Node") -> bool:
    return bool(annotations_of(member).keys() - {"SuppressWarnings"})


def _type_in_place_of(node: "Node", method: "Node") -> "tuple[Node, str] | None":
    """The part of a method's header that names a missing class, and what can stand there."""
    for part in takewhile(lambda each: each != method, (node, *_ancestors(node))):
        if part.type == "throws":
            return part, "throws java.lang.Throwable"
        if part.type == "class_literal":
            is_an_enum = "EnumSource" in annotations_of(method)
            return part, f"java.lang.{'Thread.State' if is_an_enum else 'Exception'}.class"
        if part.type == "formal_parameter":
            return part, f"java.lang.Object {name_of(part)}"
    return None


def _names_if_removable(member: "Node") -> set[str] | None:
    """The names that a member declares, or None if it must stay.

    JUnit uses an annotated member without naming it, so its loss would go unnoticed.
    """
    if member.type == "import_declaration":
        return {text_of(member).rstrip("; \t").rpartition(".")[2].strip()}
    if _is_annotated(member) or member.type == _WITH_CODE[1]:
        return None
    return {name_of(each) for each in member.children_by_field_name("declarator") or [member]}


def _uses(root: "Node", names: set[str], declaration: "Node") -> Iterator["Node"]:
    for node in walk(root):
        if node.type in ("identifier", "type_identifier") and text_of(node) in names:
            member = _member_around(node)
            is_of_another = (
                text_of(node.prev_sibling) == "." and text_of(node.parent)[:5] != "this."
            )
            is_own_name = member is not None and node == member.child_by_field_name("name")
            if member != declaration and not (is_of_another or is_own_name):
                yield node


def _stub(error: CompileError) -> str:
    """A body that throws. It also tells our runner why, as a test may catch what is thrown."""
    said = f"{error.path.rpartition('/')[2]}\n{error.line}\n{error.cause[:_LONGEST_CAUSE]}"
    literal = said.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return (
        f'{{ java.lang.System.setProperty("grade.missing", "{literal}"); '
        "throw new java.lang.LinkageError(); }"
    )
