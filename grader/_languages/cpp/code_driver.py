"""A main that runs one case's code. It includes the student's files, so it needs no header."""

import dataclasses
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence

from grader._languages.cpp.declared import (
    INCLUDE,
    aliases,
    definitions,
    global_functions,
    outer_code,
    outer_names,
)
from grader._languages.cpp.library_names import ALSO_VARIABLES, C_HEADERS, CPP_HEADERS, PROTOTYPES
from grader._languages.cpp.sources import RepairedSources, entries, opening_headers
from grader._languages.project import Project
from grader._languages.source_text import (
    CODE_FILE,
    as_statements,
    closest,
    code_only,
    names_called_in,
    names_in,
)

# C lets these pass with a warning, and each means that a signature is not the one asked for.
_MISMATCHES = ("implicit-function-declaration", "int-conversion", "incompatible-pointer-types")
_USUAL_HEADERS = {"iostream", "string", "vector"}
_MAIN = """
int main(int grade_count, char **grade_words) {{
    int grade_case = 0;
    const char *grade_digit = grade_count > 1 ? grade_words[1] : "";
    while (*grade_digit) grade_case = 10 * grade_case + *grade_digit++ - '0';
    switch (grade_case) {{
{}
    default: break;
    }}
    return 0;
}}
"""


def with_driver(
    project: Project, entry: str, codes: Sequence[str], header_suffixes: tuple[str, ...], cpp: bool
) -> tuple[Project, str]:
    """The project with a driver among the course's files, and the driver's path."""
    path = posixpath.join(posixpath.dirname(entry), f"{CODE_FILE}.{'cpp' if cpp else 'c'}")
    names = set[str]().union(*map(names_in, codes))
    files = list(_files_to_include(project, entry, names, header_suffixes))
    texts = [project.sources[each] for each in files]
    reached = RepairedSources(project, entry).reach(files)
    in_sight = [project.sources[each] for each in reached]
    # A word that the student has defined is theirs, and one that they use they have included.
    defined = set[str]().union(*map(definitions, project.sources.values()), *map(aliases, in_sight))
    asked_for = [line for code in codes for line in _includes_of(code, reached, project.sources)]
    wanted = {word for code in codes for word in _library_words(code)} - defined
    before, after = _cpp_library(wanted, asked_for, in_sight) if cpp else (asked_for, [])
    folder = posixpath.dirname(path)
    lines = [*before, *(f'#include "{posixpath.relpath(f"/{p}", f"/{folder}")}"' for p in files)]
    lines += [*after, f'#line 1 "/{CODE_FILE}"', '#pragma GCC diagnostic error "-Wformat"']
    if not cpp:
        lines += _c_library(names - defined - set[str]().union(*map(outer_names, texts)), texts)
    functions = defined & set[str]().union(*map(global_functions, in_sight))
    for number, code in enumerate(codes):
        opening = "".join(_using(code, defined, functions)) if cpp else ""
        body = as_statements(INCLUDE.sub("", code))
        lines.append(f"static void grade_case_{number}(void) {{{opening} {{\n{body}\n}} }}")
    choices = (f"    case {n}: grade_case_{n}(); break;" for n in range(len(codes)))
    text = "\n".join([*lines, _MAIN.format("\n".join(choices))])
    sources, provided = {**project.sources, path: text}, project.provided | {path}
    return dataclasses.replace(project, sources=sources, provided=provided), path


def _includes_of(code: str, reached: Collection[str], paths: Collection[str]) -> Iterator[str]:
    """The code's own #include lines, as the driver can safely repeat them.

    A file that is included already is left out, as it may have no guard. A missing one is made
    optional: it has been renamed, and what it declares is found by name.
    """
    there, known = ({posixpath.basename(p).lower() for p in each} for each in (reached, paths))
    for line in INCLUDE.findall(code):
        quoted = re.search('"(.+?)"', line)
        name = posixpath.basename(quoted[1]).lower() if quoted else ""
        if quoted and name not in known:
            yield f"#if __has_include({quoted[0]})\n{line}\n#endif"
        elif name not in there:
            yield line


def _library_words(code: str) -> Iterator[str]:
    qualified = re.findall(r"\bstd\s*::\s*(\w+)", code)
    known = names_in(code) & (C_HEADERS.keys() | CPP_HEADERS.keys())
    return (word for word in known if word in qualified or _is_the_librarys(word, code))


def _cpp_library(
    names: Collection[str], asked_for: Sequence[str], texts: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The #include lines to go before the student's files, and after them. Most go after, as
    <algorithm> would make a `count` of theirs ambiguous, unless a macro could spoil a header."""
    wanted = {header for word, header in (C_HEADERS | CPP_HEADERS).items() if word in names}
    early = opening_headers(texts[0]) if texts else set()  # for precompiled headers
    before = [f"#include <{header}>" for header in sorted(early | (wanted & _USUAL_HEADERS))]
    after = [f"#include <{h}>" for h in sorted(wanted - early - _USUAL_HEADERS - {"stdbool.h"})]
    after += asked_for
    has_macros = any(re.search(r"#\s*define\s+[a-z]", text) for text in texts)
    return (before + after, []) if has_macros else (before, after)


def _using(code: str, defined: Collection[str], functions: Collection[str]) -> Iterator[str]:
    """The `using` declarations that a case's code needs.

    `cout` comes from the library. `swap` comes from the student alone if they define one, or else
    the library's would make up for a wrong signature.
    """
    called = names_called_in(code)
    for word in sorted(names_in(code)):
        if word in functions and word in called:
            yield f" using ::{word};"
        elif word in CPP_HEADERS and word not in defined and _is_the_librarys(word, code):
            yield f" using std::{word};"


def _is_the_librarys(word: str, code: str) -> bool:
    """Whether the code means the library's `word`. A `count` or a `list` may be a variable."""
    follows = r"\s*(\(|<[\w\s:,<*]+>|<>)" if word in ALSO_VARIABLES else ""
    return bool(re.search(rf"(?<![\w.])(?<!::)(?<!->){word}\b{follows}", code_only(code)))


def _c_library(names: Collection[str], texts: Sequence[str]) -> Iterator[str]:
    has_own_bool = any(re.search(r"\btypedef\b[^;]*\bbool\s*;", text) for text in texts)
    for word in (word for word in C_HEADERS if word in names):
        if not (has_own_bool and C_HEADERS[word] == "stdbool.h"):
            yield PROTOTYPES.get(word) or f"#include <{C_HEADERS[word]}>"
    yield from (f'#pragma GCC diagnostic error "-W{name}"' for name in _MISMATCHES)


def _files_to_include(
    project: Project, entry: str, names: Collection[str], header_suffixes: tuple[str, ...]
) -> Iterator[str]:
    """The student's files that the driver includes.

    They are the entry and, for each name that it lacks, the nearest header or else source file.
    """
    drivers = entries(
        {path: project.sources[path] for path in project.provided & project.sources.keys()}
    )
    left_out = {*drivers, *_replaced_defaults(project, names, header_suffixes)}
    declared = {p: outer_names(text) for p, text in project.sources.items() if p not in left_out}
    repaired, in_sight = RepairedSources(project, entry), set[str]()

    def brought_by(path: str) -> set[str]:
        return set[str]().union(*(declared.get(each, ()) for each in repaired.reach([path])))

    if entry in declared and not (names and brought_by(entry).isdisjoint(names)):
        in_sight |= brought_by(entry)
        yield entry
    for name in sorted(names):
        homes = [path for path in declared if name in declared[path]]
        if homes and name not in in_sight and _is_defined_in(name, homes, project):
            chosen = closest([p for p in homes if p.endswith(header_suffixes)] or homes, entry)
            in_sight |= brought_by(chosen)
            yield chosen


def _replaced_defaults(
    project: Project, names: Collection[str], header_suffixes: tuple[str, ...]
) -> Iterator[str]:
    """The default files that are not needed, as the student defines all that the cases use."""
    paths = [
        p for p in project.defaults & project.sources.keys() if not p.endswith(header_suffixes)
    ]
    own = (text for path, text in project.sources.items() if paths and path not in project.provided)
    defined = set[str]().union(*map(definitions, own))
    for path in paths:
        if (used := definitions(project.sources[path]).intersection(names)) and used <= defined:
            yield path


def _is_defined_in(name: str, paths: Sequence[str], project: Project) -> bool:
    """Whether these files define the name, and do not just use it for a parameter or a local."""
    pattern = rf"\b{name}\s*[({{]|\b(class|struct|namespace|define)\s+{name}\b|\b{name}\s*;"
    return any(re.search(pattern, outer_code(project.sources[path])) for path in paths)
