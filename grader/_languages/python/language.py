"""Python, run by the assignment's interpreter, with its standard library and `packages`."""

import dataclasses
import os
import posixpath
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from types import MappingProxyType

from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._languages.compiler import SOURCE_FOLDER, Compiler, Toolchain, first_messages
from grader._languages.language import InstalledProgram, install, limited
from grader._languages.one_folder import RunsInOneFolder, without_data_files
from grader._languages.program import BuildFailure, Program
from grader._languages.project import Project
from grader._languages.python import environment
from grader._languages.python.forking import LOADING_WORK, RUN_CODE, ForkingRunner
from grader._languages.python.packages import main_modules
from grader._languages.python.sources import definitions, entries, in_order_of_nearness, needed_by
from grader._languages.source_text import Literal, literals_in
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Crash, Stop, Transcript

_COMPILE = f"""
import sys
for path in sys.argv[1:]:
    with open("{SOURCE_FOLDER}/" + path, "rb") as file:
        source = file.read()
    try:
        compile(source, "{SOURCE_FOLDER}/" + path, "exec")
    except Exception as error:
        from py_compile import PyCompileError  # which takes longer to import than Python to start
        sys.exit(PyCompileError(type(error), error, path).msg)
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

_CASE_CODE = "<the case's code>"  # as run_code.py names it
# Python imports these as it starts. Since 3.11 they are built in, so no file can hide them.
_READ_BEFORE_3_11 = ("abc", "codecs", "genericpath", "io", "os", "posixpath", "site", "stat")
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

    @property
    def toolchain_key(self) -> str:
        if not (self.settings and self.settings.sets_up_python):
            return self.name
        return f"{self.name}-{digest(self.settings.python, sorted(self.settings.packages))[:12]}"

    def find_toolchain(self) -> Toolchain:
        return environment.python_toolchain(self.settings)

    def link_tools(self, toolchain: Toolchain, tools: Path) -> None:
        environment.add_packages(toolchain, tools)

    def require_usable_settings(self, compiler: Compiler) -> None:
        """Check that each package imports within the limits, or every program would fail."""
        settings, folder = self.settings, compiler.toolchain.packages
        if not (settings and folder):
            return
        groups = [group.name for group in settings.groups if group.holds_cases or group.unit_tests]
        for module in main_modules(folder, settings.packages):
            files = {"trial.py": f"import {module}".encode()}
            program = Program(entry="trial.py", target="", files=files, sources=())
            runner = self.process_runner(install(program, compiler))
            for limits in dict.fromkeys(map(settings.limits_in, groups)):
                said = runner.run(Invocation(piped=b"", limits=limits))
                if not said.succeeded:
                    raise InputError(_cannot_import(module, settings.name, said))

    def errors_in_driver(self, compiler: Compiler, project: Project, driver: str) -> str:
        built = self.build(compiler, project, driver)  # which only checks the syntax
        return built.errors if isinstance(built, BuildFailure) else ""

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        piped = Path(__file__).with_name("fork_at_start.py").read_text()
        hooks = {"prompts": _PROMPTS_ON_STDOUT, "order": piped + _STREAMS_IN_ORDER, "piped": piped}
        files = {f"{name}/sitecustomize.py": code for name, code in hooks.items()}
        files |= {n: Path(__file__).with_name(n).read_text() for n in (RUN_CODE, LOADING_WORK)}
        files |= environment.environment_files(compiler.toolchain)
        return {name: text.encode() for name, text in files.items()}

    def entries(self, sources: Mapping[str, str]) -> list[str]:
        return entries(sources)

    def definitions(self, path: str, text: str) -> set[str]:
        return definitions(path, text)

    def quick_runner(self, installed: InstalledProgram) -> Runner:
        return ForkingRunner(installed.compiler.sandbox, self.process_runner(installed))

    def literals(self, sources: Mapping[str, str]) -> Iterable[Literal]:
        return literals_in(sources, _COMMENT_OR_LITERAL)

    def build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure:
        used = needed_by(entry, project.sources)
        compiler.lay_out(project.sources, project.data)
        compiled = compiler.run(compiler.toolchain.executable, "-I", "-S", "-c", _COMPILE, *used)
        if not compiled.succeeded:
            return BuildFailure(entry, first_messages(compiled))
        return Program(
            entry=entry,
            target=posixpath.dirname(entry),
            files=without_data_files(
                compiler.products(SOURCE_FOLDER), project, posixpath.dirname(entry)
            ),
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
        roots = [root, *(each for each in root.parents if not _only_hides(each, program))]
        for_code = {}
        toolchain = installed.compiler.toolchain
        places = [
            folder / each for each in roots if not _breaks_the_start(each, program, toolchain)
        ]
        if invocation.code:
            files = in_order_of_nearness(program.entry, program.files)
            start = [installed.compiler.tools / RUN_CODE, invocation.compares, invocation.code]
            start += [posixpath.relpath(f"/{path}", f"/{program.target}") for path in files]
            # Not yet on its path, where a student's file could stand in for one of our imports.
            for_code = {"GRADE_FOLDERS": os.pathsep.join(str(folder / each) for each in roots)}
            places = []
        if is_piped:
            places.insert(
                0, installed.compiler.tools / ("piped" if invocation.errors_apart else "order")
            )
        elif invocation.errors_apart:
            places.insert(0, installed.compiler.tools / "prompts")
        command = limited(
            [toolchain.executable, *options, *start],
            invocation,
            **for_code,
            PYTHONHASHSEED=str(invocation.hash_seed),
            PYTHONPATH=os.pathsep.join(map(str, places)),
            PYTHON_COLORS="0",  # since 3.13, colour would hide a traceback's parts from us
        )
        return dataclasses.replace(
            command,
            called=str(installed.compiler.tools / environment.BARE_PYTHON),
            # Compiled packages reserve far more than they use. What is used is still limited.
            limits_address_space=not toolchain.packages,
        )

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        _, found, trace = transcript.text.rpartition("Traceback (most recent call last):\n")
        if not found or transcript.exit_status != 1:
            return transcript
        name = re.search(r"^([\w.]+)(:.*|$)", trace, re.MULTILINE)
        if name and re.findall(r'(?m)^  File "(.+?)"', trace)[-1:] == [_CASE_CODE]:
            said = re.sub(r"(?<=') \(/.*\.py\)$", "", name[0])  # an ImportError names our folder
            in_the_case = Crash(sentence=f"The case's code stopped with {said}")
            return replace(transcript, stop=Stop.CRASHED, crash=in_the_case)
        places = re.findall(rf'File "{re.escape(str(installed.folder))}/(.+)", line (\d+)', trace)
        file, line = places[-1] if places else ("", 0)
        crash = Crash(exception=name[1] if name else "an exception", file=file, line=int(line))
        return replace(transcript, stop=Stop.CRASHED, crash=crash)


def _only_hides(folder: PurePosixPath, program: Program) -> bool:
    """Whether a folder above the program has a file such as random.py, and nothing that it uses."""
    own = PurePosixPath(program.entry).parent
    used = (PurePosixPath(path) for path in program.sources)
    if any(path.is_relative_to(folder) and not path.is_relative_to(own) for path in used):
        return False
    paths = (PurePosixPath(path) for path in program.files if path.endswith(".py"))
    return any(path.parent == folder and path.stem in sys.stdlib_module_names for path in paths)


def _breaks_the_start(folder: PurePosixPath, program: Program, toolchain: Toolchain) -> bool:
    """Whether, on PYTHONPATH, the folder would hide a module that Python needs to start.

    The main file's own folder is still searched, as Python adds that once it has started.
    """
    is_old = re.match(r"Python 3\.(\d|10)\b", toolchain.version)
    names = ("encodings", *(_READ_BEFORE_3_11 if is_old else ()))
    files = (f"{name}{end}" for name in names for end in (".py", "/__init__.py"))
    return any(str(folder / file) in program.files for file in files)


def _cannot_import(module: str, assignment: str, said: Transcript) -> str:
    cause = "".join(said.text.strip().splitlines()[-1:]) or f"it ended as '{said.stop.value}'"
    advice = "Change its `packages`, or install the system's library that this one needs."
    if said.stop.is_limit:
        cause, advice = f"it passed the {said.stop.value} limit", "Raise its `limits`."
    return f"`import {module}` fails in {assignment}, so nothing was graded: {cause}\n{advice}"
