"""Finding, mending and taking out the main of a C or C++ file. Lines keep their numbers."""

import re
from collections.abc import Iterator

from grader._languages.source_text import code_only

_NAME = r"(?<![\w:.>])(?:_t)?main\s*\("
# Old C declares parameters between the bracket and the brace.
_DEFINITION = re.compile(_NAME + r"(?:[^;{}]{0,200}|[\w\s,]+\)[\w\s,;*\[\]]+)\{")
_DECLARATION_OR_CALL = re.compile(_NAME + r"[^;{}()]*\)(?P<end>\s*;)?")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#[ \t]*(\w+)(?:.*\\\n)*.*")
_BRACE_OR_CONDITION = re.compile(r"(?m)[{}]|^[ \t]*#[ \t]*(if|el|endif)")
_CATCH = re.compile(r"\s*catch\b")
_DOES_NOTHING = '__builtin_printf("%s", "")'  # an int, and no compiler warns that it is unused


def has_main(text: str) -> bool:
    return bool(_DEFINITION.search(code_only(text)))


def has_optional_main(text: str) -> bool:
    """Whether main stands under an #if, as a self-test may."""
    before = _DEFINITION.split(code_only(text))[0]
    return len(re.findall(r"#\s*if", before)) > len(re.findall(r"#\s*endif", before))


def with_int_main(text: str, header: re.Match[str]) -> str:
    """The text with `int main`, and `return 0` for its bare returns."""
    code = code_only(text)
    pieces, done = [text[: header.start()], "int main", "\n" * header[0].count("\n")], header.end()
    for bare in re.compile(r"\breturn(?=\s*;)").finditer(code, done, _end_of_body(code, done)):
        pieces += [text[done : bare.end()], " 0"]
        done = bare.end()
    return "".join(pieces) + text[done:]


def without_main(text: str) -> str:
    """The text with no trace of main, so that a driver can link with it or include it."""
    position, has_a_namesake = 0, False
    while main := _DEFINITION.search(code := _live_code(text), position):
        position = main.end()
        if _depth_at(code, main.start()) > 0:  # a method, or a function in a namespace
            has_a_namesake = True
            continue
        position = _start_of_type(code, main.start())
        text = _without(text, position, _end_of_body(code, main.start()))
    for use in reversed(list(_DECLARATION_OR_CALL.finditer(code))):
        start = _start_of_type(code, use.start())
        is_a_call = re.match(r"(return|else|do|(_t)?main)\b", code[start:])
        if is_a_call and not has_a_namesake:  # as to show a menu again
            rest = "\n" * code.count("\n", use.start(), use.end()) + ";" * bool(use["end"])
            text = text[: use.start()] + _DOES_NOTHING + rest + text[use.end() :]
        elif use["end"] and not (is_a_call or (has_a_namesake and _depth_at(code, start) > 0)):
            text = _without(text, start, use.end())
    return text


def _live_code(text: str) -> str:
    """`code_only`, with what stands under `#if 0` blanked too. Its braces need not pair up."""
    code = code_only(text)
    for opening in re.finditer(r"(?m)^[ \t]*#[ \t]*if[ \t(]+(0|false)[ \t)]*$", code):
        depth, start = 0, opening.end()
        for found in _BRACE_OR_CONDITION.finditer(code, start):
            if not depth and found[1] in ("el", "endif"):
                blanked = re.sub(r"[^\n]", " ", code[start : found.start()])
                code = code[:start] + blanked + code[found.start() :]
                break
            depth += {"if": 1, "endif": -1}.get(found[1], 0)
    return code


def _without(text: str, start: int, end: int) -> str:
    """The text with a part blanked, but for its #if and #define lines, which reach beyond it."""
    pieces, done = [text[:start]], start
    for line in _DIRECTIVE.finditer(code_only(text), start, end):
        if line[1].startswith(("if", "el", "endif", "define", "undef")):
            kept = _with_whole_comments(text, line)
            pieces += ["\n" * text.count("\n", done, line.start()), kept]
            done = line.end()
    return "".join([*pieces, "\n" * text.count("\n", done, end), text[end:]])


def _with_whole_comments(text: str, line: re.Match[str]) -> str:
    """A directive as it is written, less any part of a comment that begins or ends outside it."""
    written = text[line.start() + line[0].index("#") : line.end()]
    return re.sub(r"/\*(?!.*\*/).*", "", written)


def _start_of_type(code: str, name: int) -> int:
    """Where the words before a function's name begin, such as `signed` or `std::int32_t`."""
    after = max(code.rfind(each, 0, name) for each in ";{}()") + 1
    after = max([after, *(line.end() for line in _DIRECTIVE.finditer(code, 0, name))])
    words = re.search(r"(?<![\w:])(?:\w+(?:::\w+)*\s+)+\Z", code[after:name])
    return after + words.start() if words else name


def _braces(code: str, start: int) -> Iterator[re.Match[str]]:
    """The braces from `start` on. Only the first branch of an #if counts, as each may open one."""
    skipped = 0  # how many #endif lines end the branches that are being passed over
    for found in _BRACE_OR_CONDITION.finditer(code, start):
        if skipped:
            skipped += {"if": 1, "endif": -1}.get(found[1], 0)
        elif found[1] == "el":
            skipped = 1
        elif not found[1]:
            yield found


def _depth_at(code: str, position: int) -> int:
    return sum(1 if brace[0] == "{" else -1 for brace in _braces(code[:position], 0))


def _end_of_body(code: str, start: int) -> int:
    """Just past the brace that closes the first one after `start`, or its last `catch`."""
    depth = 0
    for brace in _braces(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0 and not _CATCH.match(code, brace.end()):
            return brace.end()
    return len(code)
