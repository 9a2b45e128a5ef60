"""Blanking syntax that is newer than the Python which runs grade, so that `ast` can read it.

Every other byte stays in its place. The tree is read only for statements that print, and none of
those is blanked.
"""

import re
from collections.abc import Iterator

import tree_sitter
import tree_sitter_python

_Blank = tuple[int, int, bytes, bytes]  # from, to, and what then opens and closes that stretch


def in_older_syntax(source: str) -> str:
    data = bytearray(source.encode(errors="replace"))
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
    for start, end, opening, closing in list(_newer_parts(parser.parse(bytes(data)).root_node)):
        blank = re.sub(rb"[^\n]", b" ", data[start:end])
        if not closing:  # outside brackets, a line must say that it goes on
            blank = blank.replace(b" \n", b"\\\n")
        data[start:end] = opening + blank[len(opening) : len(blank) - len(closing)] + closing
    return data.decode(errors="replace")


def _newer_parts(root: tree_sitter.Node) -> Iterator[_Blank]:
    pending = [root]
    while pending:
        node = pending.pop()
        span, inside = (node.start_byte, node.end_byte), node.children
        kinds = [child.type for child in inside]
        if _has_values(node):  # f-strings since 3.12, and t-strings
            yield *span, b"[", b"]"
        elif node.type == "type_alias_statement":
            yield *span, b"_=[", b"]"
        elif node.type == "type_parameter" and node.parent and "definition" in node.parent.type:
            yield *span, b"", b""
        elif node.type == "type" or (node.type == "subscript" and "list_splat" in kinds):
            # `*Ts`, `tuple[*Ts]` and `grid[*place]`
            if b"*" in (node.text or b""):
                yield *span, b"[", b"]"
        elif node.type.startswith("except_") and ":" in kinds and {"*", "except*", ","} & {*kinds}:
            colon = kinds.index(":")
            yield node.start_byte, inside[colon].start_byte, b"except[", b"]"
            pending += inside[colon:]
        else:
            pending += inside


def _has_values(node: tree_sitter.Node) -> bool:
    if node.type == "concatenated_string":
        return any(map(_has_values, node.children))
    return node.type == "string" and bool(re.match(rb"(?i)r?[ft]", node.text or b""))
