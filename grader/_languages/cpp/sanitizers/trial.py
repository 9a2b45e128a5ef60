"""Proving that this machine finds each kind of memory error, and none where there is none."""

from contextlib import closing

from grader._base.errors import HarnessError, InputError
from grader._languages.compiler import Compiler
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.cpp.sanitizers.language import Leaks, Sanitized
from grader._languages.cpp.sanitizers.runner import SanitizedRunner
from grader._languages.program import Program
from grader._languages.project import Project
from grader._running.invocation import Invocation

# In every standard of C and of C++.
_PROGRAM = """
#include <stdio.h>
#include <stdlib.h>
int *kept;
int main(int count, char **words) {
    int local[2] = {0, 0}, *near = local, *block = (int *)calloc(2, sizeof(int));
    switch (words[1][0]) {
    case 'h': return block[count];
    case 's': return near[count];
    case 'f': free(block); return *block;
    case 'o': return count * 2147483647;
    case 'l': return 0;
    default: kept = (int *)malloc(1); puts("fine"); exit(0);
    }
}
"""
_TRIALS = (  # the argument, what the program then has, and the kind of finding that is due
    ("right", "no error", ""),
    ("heap", "a read past a block from malloc", "Goes outside an array"),
    ("stack", "a read past a local array", "Goes outside an array"),
    ("freed", "a read of freed memory", "Uses memory after freeing it"),
    ("overflow", "an integer overflow", "Overflows an integer"),
    ("leak", "a leak", "Leaks memory"),
)
_proved: set[object] = set()  # each run has its own folder of tools


def require_working_sanitizers(language: GccFamily, compiler: Compiler) -> None:
    # A run prepares several suites, such as the reference's and the class's.
    flags = language.settings and (language.staff_flags, language.settings.linker_flags)
    if (key := (compiler.tools, flags)) in _proved:
        return
    try:
        _run_trials(language, compiler)
        _proved.add(key)
    except HarnessError as error:
        toolchain = compiler.toolchain
        raise InputError(
            f"{toolchain.version} ({toolchain.executable}) cannot check memory here, so nothing "
            f"was graded: {error}\nA `memory` group needs Linux with glibc, and the compiler's "
            "sanitizers: `sudo apt install gcc g++`, `sudo apt install libclang-rt-dev` for clang, "
            f"or `sudo dnf install libasan libubsan`. {language.variable} chooses another compiler."
        ) from error


def _run_trials(language: GccFamily, compiler: Compiler) -> None:
    name = f"trial{language.suffixes[0]}"
    program = Program(entry=name, target="", files={}, sources=(name,))
    runner = SanitizedRunner(Sanitized(language), compiler, Project({name: _PROGRAM}), program)
    with closing(runner):
        for argument, fault, due in _TRIALS:
            checked = runner.run(Invocation(arguments=(argument,), piped=b""), Leaks.LOST)
            found = checked.finding.kind if checked.finding else ""
            if found != due or not checked.is_complete:
                raise HarnessError(
                    f"in a program with {fault}, it found: {found or 'nothing'}. "
                    f"{checked.transcript.text[:300].strip()}"
                )
