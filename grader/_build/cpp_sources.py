"""Choosing the C++ files that one main needs, and mending habits that only Windows forgives."""

import posixpath
import re
from collections.abc import Mapping

from grader._build.source_text import choice_note, closest, code_only, looks_spare

UNITS = (".cpp", ".cc", ".cxx", ".c++", ".c")
HEADERS = (".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".inl")
_MAIN = re.compile(r"(?<![\w:.>])main\s*\([^;{}]{0,200}\{")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]', re.MULTILINE)
# What stands in for headers of Windows and Visual Studio: the harmless parts, and nothing else.
_STAND_INS = {
    "windows.h": """#pragma once
#include <stdlib.h>
#include <string.h>
typedef void* HANDLE; typedef unsigned long DWORD; typedef unsigned short WORD;
enum { CP_UTF8 = 65001, STD_OUTPUT_HANDLE = -11 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
inline void Sleep(DWORD) {}
inline int SetConsoleOutputCP(unsigned) { return 1; }
inline int SetConsoleCP(unsigned) { return 1; }
inline HANDLE GetStdHandle(long) { return 0; }
inline int SetConsoleTextAttribute(HANDLE, WORD) { return 1; }
""",
    "conio.h": "#pragma once\ninline int getch() { return 13; }\n"
    "inline int _getch() { return 13; }\ninline void clrscr() {}\n",
    **dict.fromkeys(("stdafx.h", "pch.h", "targetver.h", "sdkddkver.h", "tchar.h"), ""),
}
_STAND_IN_FOLDER = "windows-stand-ins"
# A student's own String.h or Math.h must not take the place of the C library's.
_SYSTEM_NAMES = {f"{name}.h" for name in ("string", "math", "time", "limits", "stdio", "stdlib")}


def entries(sources: Mapping[str, str]) -> list[str]:
    mains = [path for path, text in sources.items() if _MAIN.search(code_only(text))]
    return [path for path in mains if path.endswith(UNITS)] or mains


def _includes(text: str) -> list[re.Match[str]]:
    code = code_only(text)
    return [found for found in _INCLUDE.finditer(text) if "#" in code[slice(*found.span())]]


def opening_headers(text: str) -> set[str]:
    """The library headers that a file includes before anything else, such as a #define."""
    opening = re.match(r"(?:\s*#[ \t]*include[ \t]*<[\w./]+>)*", code_only(text))
    return set(re.findall(r"<(.+?)>", opening[0] if opening else ""))


class Project:
    """The sources with every include pointing at a file that exists here."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self.files = dict(sources)
        self.repairs: dict[str, list[str]] = {path: [] for path in sources}
        self._included: dict[str, list[str]] = {path: [] for path in sources}
        self._by_name: dict[str, list[str]] = {}
        for path in sources:
            self._by_name.setdefault(posixpath.basename(path).lower(), []).append(path)
        for path in sources:
            self._mend(path)

    def _mend(self, path: str) -> None:
        text, folder = self.sources[path], posixpath.dirname(path)
        for include in reversed(_includes(text)):
            wanted = include[2].replace("\\", "/")
            name = posixpath.basename(wanted).lower()
            is_system = include[1] == "<" and name in _SYSTEM_NAMES
            target = None if is_system else self._find(path, wanted)
            if target:
                self._included[path].append(target)
                if not f"/{target}".endswith("/" + include[2].lstrip("./")):
                    self.repairs[path].append(f"Took {target} for #include {include[2]} in {path}")
            elif name in _STAND_INS:
                target = f"{_STAND_IN_FOLDER}/{name}"
                self.files[target] = _STAND_INS[name]
                self.repairs[path].append(f"Used a stand-in for the Windows header {include[2]}")
            if target:
                relative = posixpath.relpath(f"/{target}", f"/{folder}")
                text = f'{text[: include.start(1)]}"{relative}"{text[include.end() :]}'
        if void := re.search(r"\bvoid(?=\s+main\s*\()", code_only(text)):
            text = _with_int_main(text, void.start())
            self.repairs[path].append(f"Changed void main to int main in {path}")
        self.files[path] = text

    def _find(self, user: str, wanted: str) -> str | None:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(user), wanted))
        if beside in self.sources:
            return beside
        namesakes = self._by_name.get(posixpath.basename(wanted).lower(), [])
        exact = [path for path in namesakes if f"/{path}".endswith("/" + wanted.lstrip("./"))]
        return closest(exact or namesakes, to=user) if namesakes else None

    def reach(self, units: list[str]) -> list[str]:
        """The units and all that they include."""
        found = list(units)
        for path in found:
            found += [other for other in dict.fromkeys(self._included[path]) if other not in found]
        return found

    def unit_choices(self, entry: str) -> list[list[str]]:
        """Sets of files to link, likeliest first: one of each name, those that are not backups or
        tests, those paired with a header in use, and the entry alone."""
        programs = [
            path for path in entries(self.sources) if not _has_optional_main(self.sources[path])
        ]
        units = [p for p in self.sources if p.endswith(UNITS) and p not in (entry, *programs)]
        unique = [path for path in units if path == closest(self._namesakes(path), to=entry)]
        paired = [entry]
        for _ in unique:
            stems = {_stem(path) for path in self.reach(paired)}
            more = [path for path in unique if path not in paired and _stem(path) in stems]
            if not more:
                break
            paired += more
        folder = f"{posixpath.dirname(entry)}/"
        current = [path for path in units if not looks_spare(path.removeprefix(folder))]
        choices = [self._linked(entry, others) for others in (unique, current, paired[1:], [])]
        return [units for index, units in enumerate(choices) if units not in choices[:index]]

    def _namesakes(self, path: str) -> list[str]:
        return self._by_name[posixpath.basename(path).lower()]

    def _linked(self, entry: str, others: list[str]) -> list[str]:
        """Without those that come in through an #include."""
        included = {each for path in self.reach([entry, *others]) for each in self._included[path]}
        return [entry, *sorted(set(others) - included)]

    def choice_notes(self, units: list[str]) -> list[str]:
        return [
            note
            for unit in units[1:]
            for note in choice_note(unit, set(self._namesakes(unit)) - set(units), self.sources)
        ]


def _has_optional_main(text: str) -> bool:
    """Such as a self-test under #ifdef."""
    before = _MAIN.split(code_only(text))[0]
    return len(re.findall(r"#\s*if", before)) > len(re.findall(r"#\s*endif", before))


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].lower()


def _with_int_main(text: str, start: int) -> str:
    """`void main` at `start` made legal, bare returns included, with every line kept in place."""
    pieces, depth, done = [text[:start], "int "], 0, start + len("void")
    for token in re.compile(r"[{}]|\breturn(?=\s*;)").finditer(code_only(text), done):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            break
        if token[0] == "return":
            pieces += [text[done : token.end()], " 0"]
            done = token.end()
    return "".join(pieces) + text[done:]
