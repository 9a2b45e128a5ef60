"""What a C or C++ file declares, by a quick look."""

import re

from grader._languages.source_text import code_only, names_in

_KEYWORDS = names_in(
    "auto bool char class const constexpr double else enum extern false float for if inline int "
    "long main namespace new nullptr return short signed sizeof size_t static std struct template "
    "true typedef typename union unsigned using void while switch catch include define"
)
INCLUDE = re.compile(r"(?m)^[ \t]*#[ \t]*include\b.*")
_FUNCTION = re.compile(r"(\w+)\s*\((?:[^;{}()]|\([^;{}()]*\)){0,400}\)[\w\s]{0,40}\{")
_TRANSPARENT = re.compile(r"\b(namespace[\w\s:]*|extern\s*|enum[\w\s:]*)\Z")
_PARAMETERS = re.compile(r"\((?!\s*\*)(?=[^()]*(?:,|\w[\s*&]+\w))[^()]*\)")
_PROTOTYPE = re.compile(
    r"(?<=[\w*&>])[ \t*&]+\w+\s*\(\s*(?:void|[^()\d][^()]*[ *&][^()]*|char|int|double)?\s*\)\s*;"
)


def outer_code(text: str) -> str:
    """The code without the bodies of its functions and classes."""
    code, kept, start = INCLUDE.sub("", code_only(text)), [], 0
    hides: list[bool] = []  # for each open brace
    for brace in re.finditer("[{}]", code):
        before = code[start : brace.start()]
        kept.append("" if any(hides) else before + brace[0])
        if brace[0] == "{":
            hides.append(not _TRANSPARENT.search(before[-200:]))
        del hides[len(hides) - (brace[0] == "}") :]
        start = brace.end()
    return "".join(kept) + code[start:]


def outer_names(text: str) -> set[str]:
    """Every name that a file declares, and maybe a few more."""
    return _names(outer_code(text), text)


def names_but_prototypes(text: str) -> set[str]:
    return _names(_PROTOTYPE.sub(";", outer_code(text)), text)


def _names(outer: str, text: str) -> set[str]:
    # Braces under #if may not pair up, so what looks like a function counts wherever it stands.
    functions = _FUNCTION.findall(code_only(text))
    return {*names_in(_PARAMETERS.sub("()", outer)), *functions} - _KEYWORDS


def definitions(text: str) -> set[str]:
    code = outer_code(text)
    functions = _FUNCTION.findall(code)
    return {
        *functions,
        *re.findall(r"\b(?:class|struct)\s+(\w+)\b(?!\s*[>,=])[^;{}()]{0,200}\{", code),
    }


def aliases(text: str) -> set[str]:
    """The names that a file makes by `typedef`, `using` or `#define`."""
    pattern = r"\btypedef\b[^;]*?(\w+)\s*;|\busing\s+(\w+)\s*=|#\s*define\s+(\w+)"
    return {"".join(found) for found in re.findall(pattern, outer_code(text))}


def global_functions(text: str) -> set[str]:
    """The functions that a file surely declares outside any class or namespace."""
    code = outer_code(text)
    if re.search(r"\bnamespace[\w\s:]*\{", code):
        return set()
    return set(re.findall(r"[\w>*&][ \t*&]+(\w+)\s*\(", re.sub(r"#.*|=[^;(){]*\(", "", code)))
