"""Parsing Java, C, C++ and Python source, with tree-sitter."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query


@cache
def _grammar(language: str) -> "Language":
    # Imported here, so that no run waits for it without need.
    from tree_sitter import Language

    return Language(import_module(f"tree_sitter_{language}").language())


def parse(text: str, language: str) -> "Node":
    from tree_sitter import Parser

    return Parser(_grammar(language)).parse(text.encode(errors="replace")).root_node


@cache
def compile_query(query: str, language: str) -> "Query":
    """Compile a tree-sitter query, or raise `ValueError` if it is not valid."""
    from tree_sitter import Query

    return Query(_grammar(language), query)


def matches(query: str, language: str, root: "Node") -> Iterator["Node"]:
    """The outermost captured node of each match."""
    from tree_sitter import QueryCursor

    for _, captures in QueryCursor(compile_query(query, language)).matches(root):
        if nodes := [node for each in captures.values() for node in each]:
            yield min(nodes, key=lambda node: (node.start_byte, -node.end_byte))


def text_of(node: "Node | None") -> str:
    return node.text.decode(errors="replace") if node is not None and node.text else ""


def name_of(node: "Node | None") -> str:
    return text_of(field(node, "name"))


def field(node: "Node | None", name: str) -> "Node | None":
    return node and node.child_by_field_name(name)


def type_of(node: "Node | None") -> str:
    return node.type if node else ""


def parts_of(node: "Node | None") -> list["Node"]:
    """A node's children, without punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def holds(outer: "Node", inner: "Node") -> bool:
    """Whether one node contains another of the same file."""
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def walk(root: "Node") -> Iterator["Node"]:
    """Every node, in the order of the source."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)
