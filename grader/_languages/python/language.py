"""Python, run by the interpreter that runs grade, with its standard library."""

import os
import platform
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from types import MappingProxyType

from msgspec.structs import replace

from grader._languages.compiler import SOURCE_FOLDER, Compiler, Toolchain, first_messages
from grader._languages.language import InstalledProgram, Language, limited
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._languages.python.sources import entries, needed_by
from grader._languages.source_text import Literal, literals_in
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript
from grader._sandbox.view import PYTHON

# Compiles every file for the runs to come. Only those that the program uses must be sound.
_COMPILE = f"""
import glob, os, py_compile as c, sys, warnings
os.chdir("{SOURCE_FOLDER}")
for path in glob.glob("**/*.py", recursive=True):
    warnings.simplefilter("default" if path in sys.argv else "ignore", SyntaxWarning)
    try:
        c.compile(path, doraise=True, invalidation_mode=c.PycInvalidationMode.UNCHECKED_HASH)
    except c.PyCompileError as error:
        if path in sys.argv:
            sys.exit(error.msg)
"""
_COMMENT_OR_LITERAL = re.compile(
    r"""#[^\n]*|("{3}|'{3}).*?\1|(["'])(?:\\.|[^\\\n])*?\2""", re.DOTALL
)
_NEEDS_SITE = re.compile(rb"(?<![\w.])(exit|quit)\b")

_TRIAL = """
import time
while (word := input("Word?")) != "end":
    time.sleep(600 if word == "sleep" else 0)
    assert word != "crash"
    while word == "spin":
        pass
    print(word)
"""


class Python(Language):
    name, label, suffixes = "python", "Python", (".py",)
    any_file_can_start = True
    how_to_get = ""
    trial_program = MappingProxyType({"trial.py": _TRIAL})
    echo_program = MappingProxyType({"echo.py": "print(input())"})

    def find_toolchain(self) -> Toolchain:
        return Toolchain(PYTHON, (), f"Python {platform.python_version()}")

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
            target=entry,
            files=compiler.products(SOURCE_FOLDER),
            sources=tuple(used),
            warnings=first_messages(compiled),
        )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        program, folder = installed.program, installed.folder
        script = PurePosixPath(program.target)
        root = script.parent
        while root.name and f"{root}/__init__.py" in program.files:
            root = root.parent
        start: list[object] = [folder / script]
        if re.search(rb"^\s*from \.", program.files[program.target], re.MULTILINE):
            root = root.parent if root == script.parent else root
            start = ["-m", ".".join(script.relative_to(root).with_suffix("").parts)]
        # `site` is slow to load, and here it would add only `exit` and `quit`.
        needs_site = any(_NEEDS_SITE.search(program.files[path]) for path in program.sources)
        # The interpreter's own warnings are not the program's output. The build has shown them.
        options = ["-s" if needs_site else "-S", "-B", "-Wignore"]
        if not invocation.may_buffer_output:
            options.append("-u")
        # An IDE also imports from the project's root, which may be any folder above.
        search_path = os.pathsep.join(str(folder / each) for each in (root, *root.parents))
        return limited(
            [PYTHON, *options, *start],
            invocation,
            PYTHONHASHSEED="0",
            PYTHONPATH=search_path,
            PYTHON_COLORS="0",  # since 3.13, colour would hide a traceback's parts from us
        )

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        _, found, trace = transcript.text.rpartition("Traceback (most recent call last):\n")
        if not found or transcript.exit_status != 1:
            return transcript
        name = re.search(r"^([\w.]+)(:|$)", trace, re.MULTILINE)
        places = re.findall(rf'File "{re.escape(str(installed.folder))}/(.+)", line (\d+)', trace)
        file, line = places[-1] if places else ("", 0)
        crash = Crash(exception=name[1] if name else "an exception", file=file, line=int(line))
        return replace(transcript, stop=Stop.CRASHED, crash=crash)
