"""Python, run by the interpreter that runs grade, with its standard library."""

import platform
import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from grader._build.language import (
    OUTPUT_FOLDER,
    BuildFailure,
    Language,
    Program,
    Toolchain,
    Workshop,
    first_messages,
    limited,
)
from grader._sandbox.box import Command
from grader._sandbox.view import PYTHON as INTERPRETER
from grader._suite.settings import Limits

# Compiles every file for the runs to come. Only those that the program uses must be sound.
_COMPILE = f"""
import os, py_compile as c, sys
os.chdir("src")
for folder, _, names in os.walk("."):
    for path in (os.path.normpath(f"{{folder}}/{{name}}") for name in names):
        try:
            c.compile(path, doraise=True, invalidation_mode=c.PycInvalidationMode.UNCHECKED_HASH)
        except c.PyCompileError as error:
            if path in sys.argv:
                sys.exit(error.msg)
os.chdir("..")
os.remove("{OUTPUT_FOLDER}/.keep")
os.rename("src", "{OUTPUT_FOLDER}")
"""
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t][^\n(]*(?:\([^)]*\))?", re.MULTILINE)
_TEST = re.compile(r"^(import|from) (unittest|pytest)\b", re.MULTILINE)


def _find_toolchain() -> Toolchain:
    return Toolchain(INTERPRETER, (), f"Python {platform.python_version()}")


def _imported_by(path: str, sources: Mapping[str, str]) -> list[str]:
    words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(sources[path]))))
    return [other for other in sources if other != path and PurePosixPath(other).stem in words]


def _entries(sources: Mapping[str, str]) -> list[str]:
    scripts = [p for p, text in sources.items() if not _TEST.search(text) and "__init__" not in p]
    imported = {other for path in scripts for other in _imported_by(path, sources)}
    return [p for p in scripts if p not in imported or "__main__" in sources[p]] or scripts


def needed_by(entry: str, sources: Mapping[str, str]) -> list[str]:
    used = [entry]
    for path in used:
        used += [other for other in _imported_by(path, sources) if other not in used]
    return used


def _build(workshop: Workshop, sources: Mapping[str, str], entry: str) -> Program | BuildFailure:
    used = needed_by(entry, sources)
    workshop.lay(sources)
    finished = workshop.run(INTERPRETER, "-I", "-S", "-c", _COMPILE, *used)
    if not finished.ok:
        return BuildFailure(entry, first_messages(finished))
    return Program(entry=entry, target=entry, files=workshop.products(), sources=tuple(used))


def _command(
    workshop: Workshop, program: Program, folder: Path, limits: Limits, arguments: Sequence[str]
) -> Command:
    script = PurePosixPath(program.target)
    root = script.parent
    while root.name and f"{root}/__init__.py" in program.files:
        root = root.parent
    start: list[object] = [folder / script]
    if re.search(rb"^\s*from \.", program.files[program.target], re.MULTILINE):
        start = ["-m", ".".join(script.relative_to(root).with_suffix("").parts)]
    # `site` is slow to load, and here it would add only these two names.
    texts = (program.files[path] for path in program.sources)
    site = "-s" if any(re.search(rb"(?<![\w.])(exit|quit)\b", text) for text in texts) else "-S"
    argv = [INTERPRETER, site, "-u", "-B", *start, *arguments]
    # Since 3.13, tracebacks on a terminal are coloured, which would hide their parts from us.
    plain = {"PYTHON_COLORS": "0"}
    return limited(argv, limits, PYTHONHASHSEED="0", PYTHONPATH=str(folder / root), **plain)


def _crash(program: Program, output: str, code: int) -> str | None:
    _, found, trace = output.rpartition("Traceback (most recent call last):\n")
    if not found or code != 1:
        return None
    name = re.search(r"^([\w.]+)(:|$)", trace, re.MULTILINE)
    places = re.findall(r'File "[^"\n]*/program/\d+/([^"\n]+)", line (\d+)', trace)
    place = " at {}:{}".format(*places[-1]) if places else ""
    return (name[1] if name else "an exception") + place


PYTHON = Language(
    name="python",
    label="Python",
    suffixes=(".py",),
    how_to_get="",
    echo_program={"echo.py": "print(input())"},
    startup_cpu_seconds=0.05,
    find_toolchain=_find_toolchain,
    entries=_entries,
    build=_build,
    command=_command,
    crash=_crash,
)
