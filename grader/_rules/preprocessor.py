"""C and C++ as the compiler sees it: with the program's macros expanded, and `#if 0` left out.

The real preprocessor does it. Every line keeps its number, and the library's macros, such as
`isalpha` and `assert`, stay as they are written.
"""

import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from grader._languages.compiler import OUTPUT_FOLDER, SOURCE_FOLDER, Compiler
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.cpp.sources import RepairedSources
from grader._languages.program import Program
from grader._languages.project import Project
from grader._languages.source_text import code_only

_DIRECTIVE = re.compile(r"(?m)^[ \t]*(?:#|%:)[ \t]*(\w*)(?:\\\n|.)*")
_WORD = re.compile(r"(?<![\w$])(?!__|_Pragma\b|(true|false|defined)\b)[^\W\d][\w$]*")
_SHIELD = "_as_written_"
_LINE_MARKER = re.compile(r'# (\d+) "(.*)"(?P<enters> 1)?[ \d]*')
_ESCAPE_IN_NAME = re.compile(r"\\U([\da-f]{8})")


def needs_preprocessing(texts: Iterable[str], flags: Sequence[str]) -> bool:
    codes = [code_only(text) for text in texts]
    directives = {found[1] for code in codes for found in _DIRECTIVE.finditer(code)}
    is_joined = any("\\\n" in code for code in codes)
    return bool(directives - {"include", "pragma"}) or is_joined or "-D" in " ".join(flags)


def macros_in(texts: Iterable[str]) -> set[str]:
    code = "\n".join(map(code_only, texts))
    return set(re.findall(r"(?m)^[ \t]*(?:#|%:)[ \t]*define[ \t]+(\w+)", code))


def preprocessed(
    language: GccFamily, compiler: Compiler, project: Project, program: Program
) -> dict[str, str] | None:
    """The expanded text of each file that is read, or None if the preprocessor fails."""
    files = RepairedSources(project, program.entry).files
    macros = macros_in(files[path] for path in program.sources)
    macros |= set(re.findall(r"-D *(\w+)", " ".join(language.staff_flags)))
    compiler = replace(compiler, shortcuts=False)  # a precompiled header cannot be printed
    compiler.lay_out({path: _shielded(text, macros) for path, text in files.items()}, project.data)
    lines: dict[str, dict[int, str]] = {}
    for path in program.sources:
        is_header = path.endswith(language.header_suffixes) and path != program.entry
        if path in lines or (is_header and not program.is_library):
            continue
        if (output := _output_for(language, compiler, path, files[path])) is None:
            return None
        _sort_into_files(output, program.sources, lines)
    return {
        path: "".join(f"{own.get(number, '')}\n" for number in range(1, max(own, default=0) + 1))
        for path, own in lines.items()
    }


def _shielded(text: str, macros: Collection[str]) -> str:
    """The text with a suffix on every name but its own macros', so that no other is expanded."""
    code = code_only(text)
    edits = []
    for found in _DIRECTIVE.finditer(code):
        start = found.end(1) if found[1] == "define" else found.end()
        code = code[: found.start()] + " " * (start - found.start()) + code[start:]
        if found[1] == "line" or found[1].isdigit():
            edits.append((*found.span(), "\n" * found[0].count("\n")))
    for word in _WORD.finditer(code):
        if word[0] not in macros and text[word.end() : word.end() + 1] not in "\"'\\":
            edits.append((word.end(), word.end(), _SHIELD))
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]


def _output_for(language: GccFamily, compiler: Compiler, path: str, text: str) -> str | None:
    fixed = language.settings.standard if language.settings else ""
    for standard in [fixed] if fixed else language.standards:
        said = compiler.run(
            compiler.toolchain.executable,
            *language.common_flags(compiler, standard),
            *language.header_flags(compiler, [text], standard, language),
            *("-E", "-dI", "-w", "-x", language.dialect, f"{SOURCE_FOLDER}/{path}"),
            *("-o", f"{OUTPUT_FOLDER}/expanded"),
        )
        if said.succeeded:
            return compiler.products()["expanded"].decode(errors="replace")
    return None


def _sort_into_files(output: str, paths: Collection[str], lines: dict[str, dict[int, str]]) -> None:
    """Put the preprocessor's output into `lines`, by file and line number.

    A header may be read several times. The first reading that has a line gives it.
    """
    readings: list[tuple[str, dict[int, str]]] = []
    latest: dict[str, dict[int, str]] = {}
    own: dict[int, str] = {}
    number = 0
    for line in output.split("\n"):
        if marker := line.startswith("# ") and _LINE_MARKER.fullmatch(line):
            path, number = _path_in(marker[2]), int(marker[1])
            if marker["enters"] or path not in latest:
                latest[path] = {}
                readings.append((path, latest[path]))
            own = latest[path]
            continue
        if line.strip() and not line.startswith("#pragma"):
            own[number] = f"{own.get(number, '')} {line}"  # a line may come in several pieces
        number += 1
    for path, reading in (each for each in readings if each[0] in paths):
        lines[path] = {n: _unshielded(line) for n, line in reading.items()} | lines.get(path, {})


def _path_in(quoted: str) -> str:
    name = quoted.encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")
    return posixpath.normpath(name).removeprefix(f"{SOURCE_FOLDER}/")


def _unshielded(line: str) -> str:
    return _ESCAPE_IN_NAME.sub(lambda code: chr(int(code[1], 16)), line.replace(_SHIELD, ""))
