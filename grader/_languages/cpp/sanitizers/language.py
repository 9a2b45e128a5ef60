"""C or C++ as the assignment builds it, but with the sanitizers."""

import dataclasses
import re
from collections.abc import Sequence
from enum import Enum
from functools import cache
from pathlib import Path

from msgspec import structs

from grader._base.errors import HarnessError
from grader._course.settings import Words, as_words
from grader._languages.compiler import OUTPUT_FOLDER, Compiler, first_messages
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.language import InstalledProgram
from grader._languages.project import Project
from grader._languages.tools import install_on_first_use
from grader._running.invocation import Invocation
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Transcript

REPORT_FILE = ".grade-memory"
_OPT_OUTS = (
    "no_sanitize",
    "no_sanitize_address",
    "no_sanitize_undefined",
    "no_address_safety_analysis",
    "disable_sanitizer_instrumentation",
)
_FLAGS = (
    "-w",  # the plain build has had its say on warnings, and these flags bring others
    "-fsanitize=address,undefined",
    # These object to copying a struct with an unset member, and to `qsort(NULL, 0, …)`.
    "-fno-sanitize=bool,enum,nonnull-attribute",
    "-fno-omit-frame-pointer",
    "-fno-pie",  # older runtimes die at random where the kernel puts a program high up
    "-U_FORTIFY_SOURCE",
    "-D_GLIBCXX_ASSERTIONS",  # for an index past a vector's size, and within its capacity
    # Under another name they are unknown attributes, which compilers pass over.
    *(f"-D{name}=ignored_{name}" for each in _OPT_OUTS for name in (each, f"__{each}__")),
)
# Staff's or our own. With a static C++ library, its exceptions cause false reports.
_CLASHING = ("-fsanitize", "-fno-sanitize", "-static", "-flto", "-pie", "-fPIE", "-Wl,-s")
_WRAPPED = ("main", "exit", "_Exit", "_exit", "quick_exit", "_ZSt21__glibcxx_assert_failPKciS0_S0_")
_RUNTIME = ("reporting.c", "library_reads.c", "leak_search.c")  # built as one file
_NO_LIBRARY = re.compile(r"cannot (find|open) \S*(asan|ubsan)\S*")
_FILL = "-ftrivial-auto-var-init="
# Its own search for leaks needs `ptrace`. With 2, a signal's handler is the sanitizer's for good.
# A small stack for returned frames keeps deep recursion quick.
_OPTIONS = (
    "detect_leaks=0:symbolize=0:print_legend=0:color=never:handle_segv=2:handle_sigbus=2:"
    "handle_sigfpe=0:detect_stack_use_after_return=1:max_uar_stack_size_log=16:"
    "allocator_may_return_null=1:detect_odr_violation=0:quarantine_size_mb=64:"
    "verify_asan_link_order=0:max_malloc_fill_size=1048576"
)


class Leaks(Enum):
    """Which memory must have been freed when a program ends."""

    IGNORED = ""
    LOST = "lost"  # all that no variable leads to
    ALL = "all"  # also what only a global leads to, and in C a local at `exit(0)`


class Sanitized(GccFamily):
    """Builds with the sanitizers. Unset memory holds an invalid pointer, or if `zeroed`, 0."""

    variant = "-sanitized"

    def __init__(self, plain: GccFamily, *, zeroed: bool = False) -> None:
        settings = plain.settings
        if settings:
            settings = structs.replace(settings, linker_flags=_usable(settings.linker_flags))
        super().__init__(settings)
        self._plain, self._zeroed = plain, zeroed
        self.leaks, self.traces_libraries = Leaks.IGNORED, False  # for the next run
        self.name, self.label, self.dialect = plain.name, plain.label, plain.dialect
        self.suffixes, self.header_suffixes = plain.suffixes, plain.header_suffixes
        self.standards, self.libraries = plain.standards, plain.libraries
        self.library_names = plain.library_names

    def common_flags(self, compiler: Compiler, standard: str) -> list[str]:
        can_fill = (_runtime_folder(compiler) / "can-fill").exists()
        return [
            *_usable(tuple(self._plain.common_flags(compiler, standard))),
            *_FLAGS,
            *("-gdwarf-4", "-g1"),
            *([_FILL + ("zero" if self._zeroed else "pattern")] if can_fill else []),
        ]

    def header_flags(
        self, compiler: Compiler, texts: Sequence[str], standard: str, builder: GccFamily
    ) -> list[object]:
        if self._zeroed:  # too rare to earn precompiled headers
            compiler = dataclasses.replace(compiler, shortcuts=False)
        return self._plain.header_flags(compiler, texts, standard, builder)

    def _compile(
        self, compiler: Compiler, flags: Sequence[object], units: Sequence[str], project: Project
    ) -> Transcript:
        wraps = ",".join(f"--wrap={name}" for name in (*_WRAPPED, *_checked_reads()))
        flags = [*flags, "-no-pie", f"-Wl,{wraps}", _runtime_folder(compiler) / "checks.o"]
        # An optimiser drops errors and pointers, and a common global gets no guard zone. Each is
        # allowed only if the program does not link without it.
        for strictness in (("-O0", "-fno-common"), ("-O0",), ()):
            compiled = super()._compile(compiler, [*flags, *strictness], units, project)
            if not compiled.succeeded and (missing := _NO_LIBRARY.search(compiled.text)):
                raise HarnessError(missing[0])  # which no other standard or set of files would mend
            if compiled.succeeded or not _may_link_otherwise(compiled.text, strictness, flags):
                break
        return compiled

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        plain = super().command(installed, invocation)
        fill, most = 0 if self._zeroed else 0xBE, invocation.limits.memory_mb
        options = f"{_OPTIONS}:malloc_fill_byte={fill}:max_allocation_size_mb={most}"
        environment = {
            **plain.environment,
            "ASAN_OPTIONS": f"{options}:fast_unwind_on_malloc={int(not self.traces_libraries)}",
            "UBSAN_OPTIONS": "symbolize=0:color=never",
            "GRADE_MEMORY_REPORT": str(installed.compiler.sandbox.work / REPORT_FILE),
            **({"GRADE_LEAKS": self.leaks.value} if self.leaks.value else {}),
            # In C++, `exit` skips the destructors of locals, and a program cannot help that.
            **({"GRADE_FREE_LOCALS": "1"} if self.dialect == "c" else {}),
        }
        return dataclasses.replace(plain, environment=environment, limits_address_space=False)

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        """Add nothing, as finding the place would clear the folder that holds the report."""
        return transcript


def _usable(flags: Words) -> tuple[str, ...]:
    return tuple(f for f in as_words(flags) if not (f.startswith(_CLASHING) or f == "-s"))


def _may_link_otherwise(errors: str, strictness: Sequence[str], flags: Sequence[object]) -> bool:
    if "-fno-common" in strictness and ("multiple definition" in errors or "duplicate" in errors):
        return True
    # In C, an `inline` function exists only where it is optimised into its caller.
    return "undefined" in errors and any(str(flag).startswith("-O") for flag in flags)


def _runtime_folder(compiler: Compiler) -> Path:
    folder = install_on_first_use(compiler, "sanitizers", _make_runtime)
    if not folder.exists():
        raise HarnessError("there is no room on the disk for the memory checks")
    return folder


@cache
def _runtime_source() -> str:
    return "".join(Path(__file__).with_name(name).read_text() for name in _RUNTIME)


def _checked_reads() -> list[str]:
    return re.findall(r"(?m)^CHECK_\w+\((\w+)", _runtime_source())


def _make_runtime(compiler: Compiler) -> dict[str, bytes]:
    compiler.lay_out({"checks.c": _runtime_source(), "empty.c": ""})
    words = (compiler.toolchain.executable, "-c", "-x", "c")
    plainly = ("-O1", "-fno-builtin", "-fno-omit-frame-pointer", "-U_FORTIFY_SOURCE")
    made = compiler.run(*words, *plainly, "src/checks.c", "-o", f"{OUTPUT_FOLDER}/checks.o")
    if not made.succeeded:
        raise HarnessError(first_messages(made))
    # Both fills or neither, as their runs are compared.
    can_fill = compiler.run(*words, f"{_FILL}zero", "src/empty.c").succeeded
    return compiler.products() | ({"can-fill": b""} if can_fill else {})
