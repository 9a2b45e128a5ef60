"""Library headers that g++ has read in advance, as reading them is most of a small build."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from grader._languages.compiler import OUTPUT_FOLDER, Compiler
from grader._languages.cpp.sources import opening_headers
from grader._languages.tools import install_on_first_use

HEADER, _TEMPLATES = "precompiled.h", "templates.o"


@dataclass(frozen=True)
class _HeaderSet:
    name: str
    headers: tuple[str, ...]
    template: str = ""  # a slow one, compiled once in place of once for each program


_LARGEST_FIRST = (
    _HeaderSet("everything", ("bits/stdc++.h",)),
    _HeaderSet(
        "regex", ("iostream", "regex"), "class std::__detail::_Compiler<std::regex_traits<char>>"
    ),
    _HeaderSet("files-and-vector", ("iostream", "fstream", "vector")),
    _HeaderSet("files", ("iostream", "fstream")),
    _HeaderSet("console", ("iostream",)),
)


def precompiled_flags(
    compiler: Compiler, texts: Sequence[str], flags: list[str], variant: str
) -> list[object]:
    """The flags that bring in precompiled headers for these files, if any fit.

    A set is used only if each file opens by including all of it, so no new name becomes visible.
    """
    included = set.intersection(*map(opening_headers, texts))
    chosen = next((each for each in _LARGEST_FIRST if included.issuperset(each.headers)), None)
    if chosen is None:
        return []
    folder = install_on_first_use(compiler, chosen.name + variant, partial(_make, chosen, flags))
    return ["-include", folder / HEADER, *folder.glob(_TEMPLATES)] if folder.exists() else []


def _make(chosen: _HeaderSet, flags: list[str], compiler: Compiler) -> dict[str, bytes]:
    """Precompile a set of headers. Gives no files if the compiler or its library refuses."""
    text = "".join(f"#include <{header}>\n" for header in chosen.headers)
    steps = [("c++-header", f"src/{HEADER}", "-o", f"{OUTPUT_FOLDER}/{HEADER}.gch")]
    sources = {HEADER: text}
    if chosen.template:
        steps.append(("c++", "src/templates", "-o", f"{OUTPUT_FOLDER}/{_TEMPLATES}"))
        sources["templates"] = f"{text}template {chosen.template};\n"
        sources[HEADER] += f"extern template {chosen.template};\n"
    compiler.lay_out(sources)
    words = (compiler.toolchain.executable, *(flag for flag in flags if flag != "-pie"), "-c", "-x")
    if not all(compiler.run(*words, *step).succeeded for step in steps):
        return {}
    return {HEADER: sources[HEADER].encode(), **compiler.products()}
