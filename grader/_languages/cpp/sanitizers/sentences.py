"""Any report in a beginner's words. Those on addresses are in `access_sentences.py`."""

import re

from grader._base.text import counted
from grader._languages.cpp.sanitizers import access_sentences as access
from grader._languages.cpp.sanitizers import expressions
from grader._languages.cpp.sanitizers.findings import Finding, Scene

UNSET_VALUE = "Uses a value that was never set"
GIVE_IT_A_VALUE = (
    "A local variable, or memory from malloc or new, holds rubbish until you assign to it. "
    "Look for a sum, a count or a flag with no starting value, or a read past the last element."
)
# An int or a long that is made of the bytes that unset memory is filled with.
UNSET_NUMBER = re.compile(
    r"-(?:16843010|1094795586|1431655766|72340172838076674|4702111234474983746)\b"
)
_CONTAINERS = (
    "vector",
    "basic_string",
    "array",
    "deque",
    "list",
    "stack",
    "queue",
    "priority_queue",
)


def finding_of(scene: Scene) -> Finding:
    tellers = {"address": access.invalid_access, "undefined": _undefined, "library": _misused}
    return tellers.get(scene.report.finder, _leak)(scene)


def _leak(scene: Scene) -> Finding:
    blocks, size = (
        int(n) if re.fullmatch("[0-9]{1,20}", n) else 0 for n in scene.report.fields[:2]
    )
    total = f"{counted(size, 'byte')} in {counted(blocks, 'block')}"
    advice = "Each new needs a delete, and each malloc a free, before its last pointer is gone."
    if scene.report.finder == "unfreed":
        advice = "Here even what a variable still holds must be freed before the program ends."
    elif giver := re.search(r"\b(strn?dup|getline(?=\s*\(\s*&))\b", scene.line):
        advice = f"What {giver[1]} gives comes from malloc, and needs a free."
    elif "make_shared" in scene.line:
        advice = "A shared_ptr frees nothing if it is in a cycle, or in an object that is leaked."
    what = f"allocates memory that is never freed. In all, the program leaks {total}"
    return scene.finding("Leaks memory", what, advice)


def _undefined(scene: Scene) -> Finding:
    error, line, column, message = scene.report.fields[:4]
    message = message[:1].lower() + message[1:]
    is_here = line == str(scene.place.line) and re.fullmatch("[0-9]{1,9}", column)
    subscript = expressions.subscript_at(scene.line, int(column)) if is_here else None
    if UNSET_NUMBER.search(message):
        use = {"out-of-bounds-index": "an index", "non-positive-vla-index": "an array's size"}
        what = f"uses {use.get(error, 'a number')} that was never given a value"
        return scene.finding(UNSET_VALUE, what, GIVE_IT_A_VALUE)
    if index := re.match(r"index (-?\d{1,20}) out of bounds for type '(.*?)'", message):
        return _bad_index(scene, int(index[1]), index[2], subscript)
    pointer = expressions.only_pointer(scene.line)
    named = f"the pointer {pointer}, which" if pointer else "a pointer that"
    if access.is_unset_address(message):
        what = f"uses {named} was never given a value"
        return scene.finding(access.UNSET_POINTER, what, access.SET_THE_POINTER)
    if "null pointer" in message:
        return scene.finding(access.NULL_POINTER, f"uses {named} is NULL", access.CHECK_FOR_NULL)
    if message.startswith("division by zero"):
        what = "divides by zero, with / or %"
        return scene.finding("Divides by zero", what, "Test the divisor before you divide.")
    if overflow := re.match(r"signed integer overflow: (.*) cannot be .* type '(.*?)'", message):
        what = f"computes {overflow[1]}, which does not fit in the type {overflow[2]}"
        advice = "Use a wider type, such as long long, if the numbers are meant to be so large."
        return scene.finding("Overflows an integer", what, "" if "long" in overflow[2] else advice)
    if size := re.search(r"array bound evaluates to non-positive value (-\d+)", message):
        return scene.finding("Gives a negative size", f"makes an array of size {size[1]}")
    if error == "missing-return":
        what = "starts a function that can reach its end without returning a value, and it did"
        advice = "Every path through a function that is not void needs a return."
        return scene.finding("Returns no value", what, advice)
    if "with insufficient space" in message:
        what = "goes past the end of a variable or of a block of memory"
        return scene.finding(access.OUT_OF_BOUNDS, what)
    if "misaligned address" in message:
        what = f"uses {named} does not point to a value of its type"
        return scene.finding(access.INVALID_POINTER, what)
    what = f"does something that the language leaves undefined: {message}"
    return scene.finding("Has undefined behaviour", what)


def _bad_index(
    scene: Scene, index: int, array_type: str, subscript: expressions.Subscript | None
) -> Finding:
    size = re.search(r"\[(\d{1,12}|\*)\]", array_type)
    length = int(size[1]) if size and size[1] != "*" else None
    array = "an array" if length is None else f"an array of {length}"
    where = f"{'before the start' if index < 0 else 'past the end'} of {array}"
    if subscript is None:
        what = f"uses the index {index}, {where}"
    elif len(subscript.indexes) == 1:
        what = f"{subscript.verb} {subscript.name}[{index}], {where}"
    else:
        what = f"{subscript.verb} {subscript} with an index of {index}, {where}"
    advice = "An array of n has the indexes 0 to n - 1." if length is None else ""
    return scene.finding(access.OUT_OF_BOUNDS, what, advice or access.index_advice(length or 0))


def _misused(scene: Scene) -> Finding:
    """The C++ library has checked what one of its functions demands."""
    function, condition = scene.report.fields[:2]
    called = re.search(r"std::(?:__\w+::)?(\w+)<[^()]*?>::(operator ?\[\]|\w+)\(", function)
    if called and called[1] in _CONTAINERS:
        container = called[1].removeprefix("basic_")
        if called[2].startswith("operator"):
            subscript = expressions.only_subscript(scene.line)
            use = f"{subscript.verb} {subscript}, with" if subscript else "uses"
            return scene.finding(
                access.OUT_OF_BOUNDS,
                f"{use} an index that the {container} does not have",
                "The indexes run from 0 to size() - 1, and [] never adds an element.",
            )
        if "empty()" in condition:
            what = f"calls {called[2]}() on an empty {container}"
            return scene.finding("Takes from an empty container", what, "Test empty() first.")
    if "_ptr" in function and re.search(r"nullptr|pointer\(\)", condition):
        what = "uses a smart pointer that is null"
        return scene.finding(access.NULL_POINTER, what, access.CHECK_FOR_NULL)
    what = f"calls a library function without meeting its condition: {condition}"
    return scene.finding("Has undefined behaviour", what)
