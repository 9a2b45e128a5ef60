"""AddressSanitizer's reports, in a beginner's words."""

import re

from grader._base.text import counted
from grader._languages.cpp.sanitizers import expressions
from grader._languages.cpp.sanitizers.findings import Finding, Scene

OUT_OF_BOUNDS = "Goes outside an array"
NULL_POINTER, UNSET_POINTER = "Uses a NULL pointer", "Uses a pointer that has no value"
INVALID_POINTER = "Uses an invalid pointer"
CHECK_FOR_NULL = "NULL points to nothing. Find where the pointer gets its value, or test it first."
SET_THE_POINTER = "A new variable, or memory from malloc, holds rubbish until you assign to it."
_ROOM_FOR_THE_END = "A string needs room for a '\\0' after its last character, and must have one."
_NEAR = 8  # bytes. Further off, the nearest variable or block may not be the one that was meant
_NULL_PAGE = 4096
_ACCESS = re.compile(r"(READ|WRITE) (?:of size (\d{1,20})|memory access)")
_LOCAL = re.compile(
    r"\[(\d{1,9}), (\d{1,9})\) '([^'\n]*)'"
    r".*<== Memory access at offset (\d{1,9}) (.*) this variable"
)
_PAST = r"is located (\d{1,9}) bytes (?:to the right of|after) "
_PAST_GLOBAL = re.compile(_PAST + r"global variable '([^'\n]*)'.* of size (\d{1,12})")
_PAST_BLOCK = re.compile(_PAST + r"()(\d{1,12})-byte region")
_RELEASE = {"malloc": "free", "operator new": "delete", "operator new []": "delete[]"}


def is_unset_address(text: str) -> bool:
    """Whether it names an address that is made of the bytes that unset memory is filled with."""
    return bool(re.search(r"0x(bebebebebe|fefefefefe|aaaaaaaaaa)", text))


def invalid_access(scene: Scene) -> Finding:
    text = scene.report.text
    named = re.search(r"SUMMARY: AddressSanitizer: ([\w-]+)", text)
    error = named[1] if named else ""
    if error.endswith(("buffer-overflow", "buffer-underflow")) or error == "unknown-crash":
        return _out_of_bounds(scene)
    if error in ("SEGV", "BUS"):
        return _bad_pointer(scene)
    if error == "heap-use-after-free":
        return scene.finding(
            "Uses memory after freeing it",
            f"{_access(scene, ', in')} memory that was already freed{scene.at('freed by')}",
            "After free, delete or realloc, or when a vector grows, the old address is no longer "
            "yours. Take what you need from it first.",
        )
    if error in ("stack-use-after-return", "stack-use-after-scope"):
        local = _LOCAL.search(text)
        name = f"'{local[3]}'" if local and local[3].isidentifier() else "a local value"
        over = "its function has returned" if error.endswith("return") else "its life has ended"
        return scene.finding(
            "Uses a variable that no longer exists",
            f"{_access(scene, ', in')} {name}, after {over}",
            "A local variable lasts until the closing brace of its block. A pointer or a "
            "reference to it is of no use after that.",
        )
    if error == "stack-overflow":
        return _stack_overflow(scene)
    if error.endswith("-param-overlap"):
        return scene.finding(
            "Copies between places that overlap",
            f"calls {error.partition('-')[0]} with a source and a destination that overlap",
            "Use memmove, or copy to another array.",
        )
    if error == "negative-size-param":
        return scene.finding("Gives a negative size", "gives a library function a negative size")
    return _bad_release(scene, error)


def _bad_release(scene: Scene, error: str) -> Finding:
    kind = "Frees memory wrongly"
    if error == "double-free":
        return scene.finding(
            "Frees memory twice",
            f"frees memory that was already freed{scene.at('freed by')}",
            "Free each block once. If two pointers hold one address, only one may free it.",
        )
    if error == "bad-free":
        what = "frees an address that is not the start of a block from malloc or new"
        return scene.finding(kind, what, "Free only the very address that you were given.")
    pair = re.search(r"mismatch \((.+?) vs (?:operator )?(.+?)\)", scene.report.text)
    if pair and pair[1] in _RELEASE:
        made, freed = (each.removeprefix("operator ").replace(" ", "") for each in pair.groups())
        what = f"uses {freed} on memory that came from {made}{scene.at('allocated by')}"
        return scene.finding(kind, what, f"What {made} gives needs {_RELEASE[pair[1]]}.")
    if error == "new-delete-type-mismatch":
        return scene.finding(
            kind,
            f"deletes an object as another type than it was made with{scene.at('allocated by')}",
            "To delete through a pointer to a base class, give that class a virtual destructor.",
        )
    return scene.finding("Uses memory wrongly", f"uses memory wrongly ({error or 'no details'})")


def _access(scene: Scene, link: str = ",") -> str:
    """Words for the access, such as "reads v[i],". The `link` follows only an expression."""
    access = _ACCESS.search(scene.report.text)
    verb = {"READ": "reads", "WRITE": "writes to"}[access[1]] if access else "uses"
    if subscript := _subscript(scene):
        return f"{verb} {subscript}{link}"
    verb = verb.removesuffix(" to") if link == "," else verb
    call = expressions.only_library_call(scene.line) if scene.is_in_a_library else ""
    return f"calls {call}, which {verb}" if call else verb


def _subscript(scene: Scene) -> expressions.Subscript | None:
    return None if scene.is_in_a_library else expressions.only_subscript(scene.line)


def _out_of_bounds(scene: Scene) -> Finding:
    text, subscript = scene.report.text, _subscript(scene)
    distance, name, size = -1, "", 0
    if (local := _LOCAL.search(text)) and "overflows" in local[5]:
        distance, name = max(0, int(local[4]) - int(local[2])), local[3]
        size = int(local[2]) - int(local[1])
    elif past := _PAST_GLOBAL.search(text) or _PAST_BLOCK.search(text):
        distance, name, size = int(past[1]), past[2], int(past[3])
    is_about_text = scene.is_in_a_library and re.search(
        r"\b(str\w+|f?gets|f?puts|getline)\b|%s", scene.line
    )
    advice = _ROOM_FOR_THE_END if is_about_text else ""
    if distance < 0 or (distance > _NEAR and not (subscript and subscript.name == name)):
        what = f"{_access(scene)} outside the array or block of memory that it should stay in"
        return scene.finding(
            OUT_OF_BOUNDS, what, advice or "Look for an index that is out of range."
        )
    origin = scene.at("allocated by")
    if name.isidentifier():
        target, note = f"'{name}', which has {counted(size, 'byte')}", f"'{name}'"
    else:
        note = counted(size, "byte") + (f", allocated{origin}" if origin else "")
        target = f"a block of {note}"
    access = _ACCESS.search(text)
    each = int(access[2] or 0) if access else 0
    is_element = subscript and subscript.verb != "uses" and len(subscript.indexes) == 1
    if is_element and each and size % each == 0:
        target, advice = f"an array of {size // each} ({note})", index_advice(size // each)
    elif origin and not advice:
        advice = "A size for malloc is in bytes: the number of elements times the sizeof one."
        made = scene.text_at("allocated by")
        is_so_already = re.search(r"\*\s*sizeof|sizeof.*\)\s*\*", made)
        advice = advice if "malloc" in made and not is_so_already else ""
    return scene.finding(OUT_OF_BOUNDS, f"{_access(scene)} past the end of {target}", advice)


def index_advice(length: int) -> str:
    return f"An array of {length} has the indexes 0 to {length - 1}." if length > 1 else ""


def _bad_pointer(scene: Scene) -> Finding:
    text = scene.report.text
    address = re.search(r"unknown address 0x([0-9a-f]+)", text)
    call = expressions.only_library_call(scene.line) if scene.is_in_a_library else ""
    uses = f"calls {call}, which uses" if call else "uses"
    # For an address that no memory can have, x86 reports 0.
    is_known = address and "high value address" not in text
    if address and is_known and int(address[1], 16) < _NULL_PAGE:
        advice = CHECK_FOR_NULL
        if "scanf" in call:
            advice = "scanf needs an address, such as &n, and fscanf a file that could be opened."
        elif call.startswith("f"):
            advice = "fopen gives NULL if it cannot open the file. Test for that."
        if int(address[1], 16) == 0:
            return scene.finding(NULL_POINTER, f"{uses} a pointer that is NULL", advice)
        what = f"{uses} a pointer that is NULL, or a small number in place of an address"
        return scene.finding(INVALID_POINTER, what, advice)
    return scene.finding(
        INVALID_POINTER,
        f"{uses} an address that the program may not use in that way",
        "scanf needs the address of a variable, such as &n, or an array. Text in quotes is neither."
        if "scanf" in call
        else "The pointer may never have been given a value, an index may be far out of range, or "
        "it may point to a string in quotes, which cannot be changed.",
    )


def _stack_overflow(scene: Scene) -> Finding:
    kind = "Runs out of stack"
    if any(
        scene.stack.count(place) > len(scene.stack) / 8 > 8 for place in scene.stack if place.line
    ):
        what = "runs out of stack, in a recursion that goes too deep"
        advice = "Check that every call comes closer to a case that returns without another call."
        return scene.finding(kind, what, advice, too_deep=True)
    advice = "A very large local array can do that, and so can a recursion that never ends."
    return scene.finding(kind, "runs out of stack", advice, too_deep=True)
