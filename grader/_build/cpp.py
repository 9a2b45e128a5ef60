"""C++."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader._base.errors import HarnessError
from grader._build import cpp_sources
from grader._build.language import (
    OUTPUT_FOLDER,
    SUPPORT,
    BuildFailure,
    Language,
    Program,
    Toolchain,
    Workshop,
    first_messages,
    limited,
    prefix_of,
)
from grader._sandbox.batch import Finished
from grader._sandbox.box import Command
from grader._suite.settings import Limits

# A program is right if it is right in any standard that a course might use.
_STANDARDS = ("gnu++17", "gnu++20", "gnu++14")
_FLAGS = ("-pipe", "-g1", "-pthread", "-Wuninitialized", "-Wreturn-type")
# Used where the toolchain has them.
_OPTIONAL_FLAGS = (
    "-ftrivial-auto-var-init=zero",  # uninitialised variables are the same on every run
    "-fmax-errors=5",
    "-fuse-ld=gold",
    "-pie -fPIE",
    "-static-libstdc++ -static-libgcc -Wl,--gc-sections",  # halves the start-up of every case
)
# Used only for files that open by including all of these themselves, so no name becomes visible.
_PRECOMPILED = {
    "streams-and-vector.h": {"iostream", "fstream", "vector"},
    "streams.h": {"iostream", "fstream"},
}
_WINDOWS_ONLY = re.compile(
    r"\b(\w+_s|_[a-z]+|[GS]et(Console|Async|Tick)\w+|MessageBox\w?|COORD|BOOL|kbhit|Beep)\b['\u2019]"
    r" (was not declared|does not name)|(undeclared identifier|unknown type name) '(\w+_s|_\w+)'"
    r"|\b(direct|io|process|dos|winsock2?|crtdbg)\.h\b"
)


def _find_toolchain() -> Toolchain | None:
    # ccache would want a writable home, so look past it.
    path = os.pathsep.join(folder for folder in os.get_exec_path() if "ccache" not in folder)
    for name in filter(None, (os.environ.get("CXX"), "g++", "clang++")):
        if found := shutil.which(name, path=path):
            # clang's many names are links to one file, and it acts on the name it is called by.
            real = Path(found).resolve()
            compiler = real if "++" in real.name else real.with_name("clang++")
            compiler = compiler if compiler.exists() else Path(found).absolute()
            said = subprocess.run([compiler, "--version"], capture_output=True, text=True).stdout
            return Toolchain(compiler, (prefix_of(real),), said.partition("\n")[0])
    return None


def _make_tools(workshop: Workshop) -> dict[str, bytes]:
    compiler = workshop.toolchain.compiler
    workshop.lay({"runtime.cpp": (SUPPORT / "runtime.cpp").read_text(), "a.cpp": "int main() {}"})
    runtime = ("-std=gnu++14", "-O1", "-fPIE", "-c", "src/runtime.cpp")
    if not (finished := workshop.run(compiler, *runtime, "-o", f"{OUTPUT_FOLDER}/runtime.o")).ok:
        raise HarnessError(first_messages(finished))
    accepted = [
        flag
        for flags in _OPTIONAL_FLAGS
        if workshop.run(compiler, "-Werror", *flags.split(), "src/a.cpp").ok
        for flag in flags.split()
    ]
    tools = {"flags": " ".join(accepted).encode(), **workshop.products()}
    # clang refuses a precompiled header that has been moved.
    for name, headers in () if "clang" in workshop.toolchain.version else _PRECOMPILED.items():
        text = "".join(f"#include <{header}>\n" for header in sorted(headers))
        workshop.lay({name: text})
        flags = [flag for flag in (*_FLAGS, *accepted) if flag != "-pie"]
        made = ("-c", "-x", "c++-header", f"src/{name}", "-o", f"{OUTPUT_FOLDER}/{name}.gch")
        if workshop.run(compiler, f"-std={_STANDARDS[0]}", *flags, *made).ok:
            tools |= {name: text.encode(), **workshop.products()}
    return tools


def _compile(workshop: Workshop, units: Mapping[str, str], standard: str) -> Finished:
    included = set.intersection(*map(cpp_sources.opening_headers, units.values()))
    ready = [workshop.tools / name for name, headers in _PRECOMPILED.items() if headers <= included]
    use_ready = ready and ready[0].exists() and standard == _STANDARDS[0]
    return workshop.run(
        workshop.toolchain.compiler,
        *(f"-std={standard}", *_FLAGS, *(workshop.tools / "flags").read_text().split()),
        *(("-include", ready[0]) if use_ready else ()),
        *("-x", "c++", *(f"src/{unit}" for unit in units)),
        *("-x", "none", workshop.tools / "runtime.o", "-o", f"{OUTPUT_FOLDER}/program"),
    )


def _build(workshop: Workshop, sources: Mapping[str, str], entry: str) -> Program | BuildFailure:
    project = cpp_sources.Project(sources)
    workshop.lay(project.files)
    choices = project.unit_choices(entry)
    failures = []
    for standard, units in ((standard, units) for standard in _STANDARDS for units in choices):
        finished = _compile(workshop, {unit: project.files[unit] for unit in units}, standard)
        if finished.ok:
            used = project.reach(units)
            repairs = [repair for path in used for repair in project.repairs[path]]
            repairs += project.choice_notes(units)
            if left_out := sorted(set(choices[0]) - set(used)):
                repairs.append(f"Left out {', '.join(left_out)}, which broke the build")
            return Program(
                entry=entry,
                target="program",
                files=workshop.products(),
                sources=tuple(used),
                repairs=tuple(dict.fromkeys(repairs)),
                warnings=first_messages(finished),
            )
        failures.append(finished)
        if finished.breach or "out of memory" in finished.output:
            break
    # The narrowest set with a real error is nearest to what the student meant to build.
    real = [each for each in failures[: len(choices)] if "undefined reference" not in each.output]
    return BuildFailure(entry, _explained(real[-1] if real else failures[0], workshop))


def _explained(finished: Finished, workshop: Workshop) -> str:
    output = re.sub(
        rf"{re.escape(str(workshop.box.work))}/(cc\w+\.o|(?=src/))", "", finished.output
    )
    # The way through the library's headers, and through our precompiled one, helps no student.
    unwritten = "|".join(["/", "<command-line>", *(f"src/{name}" for name in _PRECOMPILED)])
    output = re.sub(rf"(?m)^(In file included| +) from ({unwritten}).*\n", "", output)
    errors = first_messages(replace(finished, output=output))
    if _WINDOWS_ONLY.search(errors):
        return errors + "\nThis looks like something that is Windows only. Use standard C++."
    return errors


def _command(
    workshop: Workshop, program: Program, folder: Path, limits: Limits, arguments: Sequence[str]
) -> Command:
    return limited([folder / program.target, *arguments], limits)


def _crash(program: Program, output: str, code: int) -> str | None:
    thrown = re.search(r"(?:throwing an instance of '|exception of type )([\w:]+\w)", output)
    return f"uncaught {thrown[1]}" if thrown and code < 0 else None


def _locate_crash(workshop: Workshop, program: Program, folder: Path, addresses: str) -> str:
    tool = shutil.which("addr2line", path=f"{workshop.toolchain.compiler.parent}:/usr/bin")
    if addresses and tool:
        places = workshop.run(tool, "-e", folder / program.target, *addresses.split()).output
        if found := re.search(r"/work/src/(.+:\d+)", places):
            return f" at {found[1]}"
    return ""


CPP = Language(
    name="cpp",
    label="C++",
    suffixes=cpp_sources.UNITS + cpp_sources.HEADERS,
    how_to_get="Install g++ or clang++ (`sudo apt install g++`, `xcode-select --install`), "
    "or set CXX.",
    echo_program={
        "echo.cpp": "#include <fstream>\n#include <iostream>\n#include <string>\n"
        'int main() { std::string s; std::cin >> s; std::cout << s << "\\n"; }'
    },
    find_toolchain=_find_toolchain,
    make_tools=_make_tools,
    entries=cpp_sources.entries,
    build=_build,
    command=_command,
    crash=_crash,
    locate_crash=_locate_crash,
)
