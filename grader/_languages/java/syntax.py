"""Parsing Java source, with tree-sitter."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node


@cache
def _grammar() -> "Language":
    # Imported here, so that no run in another language waits for it.
    import tree_sitter_java
    from tree_sitter import Language

    return Language(tree_sitter_java.language())


def parse(text: str) -> "Node":
    from tree_sitter import Parser

    return Parser(_grammar()).parse(text.encode(errors="replace")).root_node


def text_of(node: "Node | None") -> str:
    return node.text.decode(errors="replace") if node is not None and node.text else ""


def name_of(node: "Node | None") -> str:
    return text_of(node and node.child_by_field_name("name"))


def walk(root: "Node") -> Iterator["Node"]:
    """Every node, in the order of the source."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)
