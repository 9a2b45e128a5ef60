"""Equal values that Python shows differently, such as two sets in different orders."""

import ast
import re
from collections.abc import Hashable, Sequence
from typing import Any

_LONGEST = 100_000
# An unclosed string matches too, so that odd output cannot make the search take quadratic time.
_STRING = r"""'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?"""
_KIND_OF_DICT = r"(?:Counter\(|OrderedDict\(|defaultdict\((?:<[^{]{0,300}>|None), )(?=[{)])"


def shown_alike(expected: Sequence[str], actual: Sequence[str]) -> str | None:
    """The actual value, shown in the order of the expected one.

    None unless each side is one line that holds one value. A Counter, defaultdict or OrderedDict
    counts as a dictionary, but `4` is still not `4.0`.
    """
    if len(expected) != 1 or len(actual) != 1 or max(len(expected[0]), len(actual[0])) > _LONGEST:
        return None
    if not any(sign in expected[0] + actual[0] for sign in ("{", "-0.0", "OrderedDict(")):
        return None
    try:
        (wanted, _), (given, length) = _read(expected[0]), _read(actual[0])
        # The text must be the value's own repr. A set's order depends on how it was filled, so only
        # the lengths can be compared.
        if len(repr(given)) != length:
            return None
        if "OrderedDict(" in expected[0]:  # its order is part of the answer
            return expected[0] if repr(wanted) == repr(given) else None
        if _in_no_order(wanted) == _in_no_order(given):
            return expected[0]
        return repr(_in_the_order_of(wanted, given))
    except (ValueError, TypeError, SyntaxError, OverflowError, RecursionError, MemoryError):
        return None


def _in_the_order_of(wanted: object, given: object) -> object:
    """`given` with its keys in the order of `wanted`, so that a tolerance pairs the numbers."""
    if isinstance(wanted, dict) and isinstance(given, dict):
        places = {key: place for place, key in enumerate(wanted)}
        keys = sorted(given, key=lambda key: places.get(key, len(places)))
        return {key: _in_the_order_of(wanted.get(key), given[key]) for key in keys}
    if isinstance(wanted, list | tuple) and isinstance(given, list | tuple):
        return type(given)([*map(_in_the_order_of, wanted, given), *given[len(wanted) :]])
    return given


def _read(text: str) -> tuple[object, int]:
    """The value that a repr stands for, with plain dictionaries, and the length of its repr."""
    brackets = 0

    def in_plain_brackets(found: re.Match[str]) -> str:
        nonlocal brackets
        if not found["kind"]:
            return found[0]
        brackets += 2
        return "({}" if text.startswith(")", found.end()) else "("

    plain = re.sub(f"{_STRING}|(?P<kind>{_KIND_OF_DICT})", in_plain_brackets, text)
    reader = _MoreConstants()
    tree = reader.visit(ast.parse(plain, mode="eval"))
    return ast.literal_eval(tree), len(plain) - brackets - reader.length_saved


class _MoreConstants(ast.NodeTransformer):
    """Makes constants of the reprs that `literal_eval` does not know."""

    length_saved = 0  # by writing ordered dictionaries as plain ones

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(float(node.id)) if node.id in ("inf", "nan") else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name not in ("frozenset", "OrderedDict"):
            return node
        arguments = [ast.literal_eval(self.visit(each)) for each in node.args]
        value: Any = frozenset(*arguments) if name == "frozenset" else dict(*arguments)
        if name == "OrderedDict":  # before Python 3.12, it is shown as a list of pairs
            self.length_saved += len("OrderedDict()") + len("()") * len(value)
        return ast.Constant(value)


def _in_no_order(value: object) -> Hashable:
    if isinstance(value, dict):
        return dict, frozenset(map(_in_no_order, value.items()))
    if isinstance(value, set | frozenset):
        return type(value), frozenset(map(_in_no_order, value))
    if isinstance(value, list | tuple):
        return type(value), tuple(map(_in_no_order, value))
    return repr(value + 0.0 if isinstance(value, float) else value)  # -0.0 is 0.0
