"""Python, run by the interpreter that runs grade, with its standard library."""

import dataclasses
import os
import platform
import posixpath
import re
import shlex
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from types import MappingProxyType

from msgspec.structs import replace

from grader._languages.compiler import SOURCE_FOLDER, Compiler, Toolchain, first_messages
from grader._languages.language import InstalledProgram, limited
from grader._languages.one_folder import RunsInOneFolder, less_data
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._languages.python.sources import entries, needed_by
from grader._languages.source_text import Literal, literals_in
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript
from grader._sandbox.view import PYTHON

_COMPILE = f"""
import os, py_compile as c, sys
os.chdir("{SOURCE_FOLDER}")
for path in sys.argv[1:]:
    try:
        c.compile(path, "../out/compiled", doraise=True)
    except c.PyCompileError as error:
        sys.exit(error.msg)
"""
_COMMENT_OR_LITERAL = re.compile(
    r"""#[^\n]*|("{3}|'{3}).*?\1|(["'])(?:\\.|[^\\\n])*?\2""", re.DOTALL
)
# On a terminal, `input` prints its prompt on standard error, where a student still sees it.
_PROMPTS_ON_STDOUT = """
import builtins
def input(prompt="", /, read=builtins.input):
    print(prompt, end="", flush=True)
    return read()
builtins.input = input
"""
# Output to a pipe is buffered as usual, and yet keeps its order with standard error.
_STREAMS_IN_ORDER = """
import sys
def write(text, out=sys.stdout, error=sys.stderr, write=sys.stderr.write):
    if not out.closed:
        out.flush()
    count = write(text)
    error.flush()
    return count
sys.stderr.write = write
"""

_BARE_PYTHON = "bare/bin/python"  # Python finds its environment by the name that it is called by
_TRIAL = """
import time
while (word := input("Word?")) != "end":
    time.sleep(600 if word == "sleep" else 0)
    assert word != "crash"
    while word == "spin":
        pass
    print(word)
"""


class Python(RunsInOneFolder):
    name, label, suffixes = "python", "Python", (".py",)
    how_to_get = ""
    trial_program = MappingProxyType({"trial.py": _TRIAL})
    echo_program = MappingProxyType({"echo.py": "print(input())"})

    def find_toolchain(self) -> Toolchain:
        return Toolchain(PYTHON, (), f"Python {platform.python_version()}")

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        hooks = {"prompts": _PROMPTS_ON_STDOUT, "order": _STREAMS_IN_ORDER}
        files = {f"{name}/sitecustomize.py": code for name, code in hooks.items()}
        # An empty environment, so that this machine's packages neither load nor slow each start.
        files["bare/pyvenv.cfg"] = f"home = {PYTHON.parent}\ninclude-system-site-packages = false\n"
        files[_BARE_PYTHON] = f'#!/bin/sh\nexec {shlex.quote(str(PYTHON))} "$@"\n'
        return {name: text.encode() for name, text in files.items()}

    def entries(self, sources: Mapping[str, str]) -> list[str]:
        return entries(sources)

    def literals(self, sources: Mapping[str, str]) -> Iterable[Literal]:
        return literals_in(sources, _COMMENT_OR_LITERAL)

    def build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure:
        used = needed_by(entry, project.sources)
        compiler.lay_out(project.sources, project.data)
        compiled = compiler.run(PYTHON, "-I", "-S", "-c", _COMPILE, *used)
        if not compiled.succeeded:
            return BuildFailure(entry, first_messages(compiled))
        return Program(
            entry=entry,
            target=posixpath.dirname(entry),
            files=less_data(compiler.products(SOURCE_FOLDER), project, posixpath.dirname(entry)),
            sources=tuple(used),
            warnings=first_messages(compiled),
        )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        program, folder = installed.program, installed.folder
        script = PurePosixPath(program.entry)
        root = script.parent
        while root.name and f"{root}/__init__.py" in program.files:
            root = root.parent
        start: list[object] = [f"./{script.name}" if script.name.startswith("-") else script.name]
        if re.search(rb"^\s*from \.", program.files[program.entry], re.MULTILINE):
            root = root.parent if root == script.parent else root
            start = ["-m", ".".join(script.relative_to(root).with_suffix("").parts)]
        # The interpreter's own warnings are not the program's output. The build has shown them.
        options, is_piped = ["-s", "-B", "-Wignore"], invocation.piped is not None
        options += [] if is_piped else ["-u"]
        # An IDE also imports from the project's root, which may be any folder above.
        places = [folder / each for each in (root, *root.parents)]
        if is_piped != invocation.errors_apart:
            places.append(installed.compiler.tools / ("order" if is_piped else "prompts"))
        command = limited(
            [PYTHON, *options, *start],
            invocation,
            PYTHONHASHSEED="0",
            PYTHONPATH=os.pathsep.join(map(str, places)),
            PYTHON_COLORS="0",  # since 3.13, colour would hide a traceback's parts from us
        )
        return dataclasses.replace(command, called=str(installed.compiler.tools / _BARE_PYTHON))

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        _, found, trace = transcript.text.rpartition("Traceback (most recent call last):\n")
        if not found or transcript.exit_status != 1:
            return transcript
        name = re.search(r"^([\w.]+)(:|$)", trace, re.MULTILINE)
        places = re.findall(rf'File "{re.escape(str(installed.folder))}/(.+)", line (\d+)', trace)
        file, line = places[-1] if places else ("", 0)
        crash = Crash(exception=name[1] if name else "an exception", file=file, line=int(line))
        return replace(transcript, stop=Stop.CRASHED, crash=crash)
