"""Building with gcc or clang, for C and C++ alike."""

import os
import posixpath
import re
import shutil
import subprocess
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader._base.errors import HarnessError, InputError
from grader._base.facts import Repair, RepairKind
from grader._course.settings import as_words
from grader._languages.compiler import OUTPUT_FOLDER, Compiler, Toolchain, first_messages, prefix_of
from grader._languages.cpp import code_driver, declared, precompiled
from grader._languages.cpp.crashes import with_crash_place
from grader._languages.cpp.sources import RepairedSources, entries
from grader._languages.cpp.staff_symbols import objects_giving_way
from grader._languages.cpp.windows import windows_advice
from grader._languages.language import BuiltWithADriver, InstalledProgram, limited
from grader._languages.program import BuildFailure, Program, without_driver
from grader._languages.project import Project
from grader._languages.source_text import code_only, names_in
from grader._running.invocation import Invocation
from grader._sandbox import system
from grader._sandbox.inside.kernel import IS_LINUX
from grader._sandbox.pipes import run_on_pipes
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Transcript

# With version 5 of the debug format, addr2line puts lines of an included file in another file.
_FLAGS = ("-pipe", "-gdwarf-4", "-g1")
_WARNINGS = ("-Wuninitialized", "-Wreturn-type")
# So that a function which calls a missing one fails only the cases that use it.
_LEAVE_OUT_WHAT_IS_UNUSED = ("-ffunction-sections -Wl,--gc-sections", "-Wl,-dead_strip")
_LIBRARY_SUFFIXES = (".a", ".o", ".so")
_DEFINED_TWICE = re.compile("multiple definition|duplicate symbol")
_FILE_IS_MISSING = re.compile("No such file|file not found")
_CHANGES_STDERR = re.compile(
    r"\b(wcerr|wclog)\b|\b(freopen\w*|fclose|v?fwprintf|fputws|f?putwc|fwide)\b[^;]*\bstderr\b"
)
_NEEDS_REAL_STDERR = "needs-real-stderr"
_LAUNCHER = "launcher.so"
_EMPTY_PROGRAM = "int main(void) { return 0; }\n"


class GccFamily(BuiltWithADriver):
    variable: str  # the environment variable that names another compiler
    compilers: tuple[str, ...]
    dialect: str  # for -x
    standards: tuple[str, ...]  # a program is right if it is right in any of these
    libraries: tuple[str, ...] = ()
    variant = ""  # names a way to build that needs precompiled headers of its own
    # Used where the toolchain has them. Most make it behave as other toolchains do.
    optional_flags: tuple[str, ...] = (
        "-fsigned-char -ffp-contract=off -fno-stack-protector -U_FORTIFY_SOURCE",
        "-fmax-errors=5",
        "-fmacro-prefix-map=src/=",  # for __FILE__ and `assert`
        "-fuse-ld=gold",
        "-pie -fPIE",
    )
    # Likewise, unless staff give flags of their own: then what fails with theirs must fail here.
    lenient_flags: tuple[str, ...] = ("-ftrivial-auto-var-init=zero",)

    @property
    def staff_flags(self) -> tuple[str, ...]:
        return as_words(self.settings.compiler_flags) if self.settings else ()

    @property
    def _linker_flags(self) -> tuple[str, ...]:
        return as_words(self.settings.linker_flags) if self.settings else ()

    @property
    def _has_sanitizer(self) -> bool:
        flags = (*self.staff_flags, *self._linker_flags)
        return any(flag.startswith("-fsanitize=") for flag in flags)

    def find_toolchain(self) -> Toolchain | None:
        # ccache would want a writable home, so look past it.
        path = os.pathsep.join(folder for folder in os.get_exec_path() if "ccache" not in folder)
        for name in filter(None, (os.environ.get(self.variable), *self.compilers)):
            if found := shutil.which(name, path=path):
                # clang's many names are links to one file, and it acts on the name it is called by.
                real = executable = Path(found).resolve()
                if self.dialect == "c++" and "++" not in real.name:
                    twin = real.with_name("clang++")
                    executable = twin if twin.exists() else Path(found).absolute()
                said = subprocess.run([executable, "--version"], capture_output=True, text=True)
                return Toolchain(executable, (prefix_of(real),), said.stdout.partition("\n")[0])
        return None

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """Our runtime and launcher, and the lists of flags that this compiler takes."""
        executable = compiler.toolchain.executable
        runtime = Path(__file__).with_name("runtime.c").read_text()
        if system.interrupts_stopped_reads():
            runtime += Path(__file__).with_name("interrupted_reads.c").read_text()
        launcher = Path(__file__).with_name("launcher.c").read_text()
        compiler.lay_out({"runtime.c": runtime, "launcher.c": launcher, "empty": _EMPTY_PROGRAM})
        words = ("-O1", "-fPIE", "-c", "-x", self.dialect, "src/runtime.c")
        made = compiler.run(executable, *words, "-o", f"{OUTPUT_FOLDER}/runtime.o")
        if not made.succeeded:
            raise HarnessError(first_messages(made))
        if IS_LINUX:  # where this fails, programs are started the plain way
            library = ("-O1", "-fPIC", "-shared", "-nostdlib", "-x", "c", "src/launcher.c", "-lc")
            compiler.run(executable, *library, "-o", f"{OUTPUT_FOLDER}/{_LAUNCHER}")

        def accepted(choices: Iterable[str]) -> list[str]:
            trial = (executable, "-Werror", "-x", self.dialect, "src/empty")
            return [flags for flags in choices if compiler.run(*trial, *flags.split()).succeeded]

        return {
            "flags": " ".join([*_FLAGS, *accepted(self.optional_flags)]).encode(),
            "lenient-flags": " ".join([*_WARNINGS, *accepted(self.lenient_flags)]).encode(),
            "driver-flags": " ".join(accepted(_LEAVE_OUT_WHAT_IS_UNUSED)[:1]).encode(),
            **compiler.products(),
        }

    def header_flags(
        self, compiler: Compiler, texts: Sequence[str], standard: str, builder: "GccFamily"
    ) -> list[object]:
        """Flags that bring in headers, for compiling files with these texts as `builder` does."""
        return []

    def entries(self, sources: Mapping[str, str]) -> list[str]:
        return entries(sources)

    def definitions(self, path: str, text: str) -> set[str]:
        return declared.definitions(text)

    def names_in_reach(self, project: Project) -> Collection[str]:
        # What is only declared is in one of the course's libraries, or else in the language's.
        has_libraries = any(path.endswith(_LIBRARY_SUFFIXES) for path in project.provided)
        find = declared.outer_names if has_libraries else declared.names_but_prototypes
        names = set[str]().union(*map(find, project.sources.values()))
        defined = set[str]().union(*map(declared.definitions, project.sources.values()))
        return names - (set(self.library_names) - defined)

    def build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure:
        return self._build(compiler, project, entry)

    def build_driver(
        self, compiler: Compiler, project: Project, entry: str, codes: Sequence[str]
    ) -> Program | BuildFailure:
        flags = (compiler.tools / "driver-flags").read_text().split()
        # What only other cases use, or only the main that is left out, is not unused.
        flags += [
            "-Wno-unused-function",
            *["-Wno-unused-variable"] * bool(entries(project.sources)),
        ]
        # Or the compiler would work out `abs(-3)` itself, and never call the student's.
        called = set[str]().union(*map(names_in, codes))
        own = set[str]().union(*map(declared.definitions, project.sources.values()))
        flags += [f"-fno-builtin-{name}" for name in sorted(called & own)]
        is_cpp = self.dialect == "c++"
        project, driver = code_driver.with_driver(
            project, entry, codes, self.header_suffixes, is_cpp
        )
        return without_driver(self._build(compiler, project, driver, flags), entry, codes)

    def _build(
        self, compiler: Compiler, project: Project, entry: str, more_flags: Sequence[str] = ()
    ) -> Program | BuildFailure:
        repaired = RepairedSources(project, entry)
        compiler.lay_out(repaired.files, project.data)
        choices = repaired.unit_choices()
        failures: list[Transcript] = []
        for standard, units in ((each, units) for each in self._standards() for units in choices):
            flags = self._flags(compiler, [repaired.files[unit] for unit in units], standard)
            every = [*flags, *more_flags]
            reached = {unit: repaired.reach([unit]) for unit in units}
            compiled, gave_way = self._compile_for_staff(compiler, every, reached, project)
            if compiled.succeeded:
                return Program(
                    entry=entry,
                    target="program",
                    files=compiler.products()
                    | _shared_libraries(project)
                    | _marks(repaired, units),
                    sources=tuple(repaired.reach(units)),
                    repairs=self._repairs(compiler, flags, repaired, units, failures) + gave_way,
                    warnings=first_messages(compiled),
                ).among_its_files(project)
            failures.append(compiled)
            if compiled.stop.is_limit or "out of memory" in compiled.text:
                break
        # The narrowest set with a real error is nearest to what the student meant to build.
        real = [each for each in failures[: len(choices)] if "undefined reference" not in each.text]
        errors = _explained(real[-1] if real else failures[0], compiler)
        return BuildFailure(entry, errors + windows_advice(errors, repaired.files, self.label))

    def _standards(self) -> tuple[str, ...]:
        if self.settings and self.settings.standard:
            return (self.settings.standard,)
        is_set_by_flag = any(flag.startswith(("-std=", "-ansi")) for flag in self.staff_flags)
        return ("",) if is_set_by_flag else self.standards

    def common_flags(self, compiler: Compiler, standard: str) -> list[str]:
        # With -Werror, a warning of ours would fail a program that the course's command builds.
        warnings = self.staff_flags or (compiler.tools / "lenient-flags").read_text().split()
        return [
            *([f"-std={standard}"] if standard else []),
            *(compiler.tools / "flags").read_text().split(),
            *warnings,
        ]

    def _flags(self, compiler: Compiler, texts: Sequence[str], standard: str) -> list[object]:
        return [
            compiler.toolchain.executable,
            *self.common_flags(compiler, standard),
            *self.header_flags(compiler, texts, standard, self),
        ]

    def _compile_for_staff(
        self,
        compiler: Compiler,
        flags: Sequence[object],
        units: Mapping[str, Sequence[str]],
        project: Project,
    ) -> tuple[Transcript, tuple[Repair, ...]]:
        """Compile and link. If a student's name clashes with the course's, settle it and relink."""
        compiled = self._compile(compiler, flags, list(units), project)
        libraries = sorted(f"src/{p}" for p in project.provided if p.endswith(_LIBRARY_SUFFIXES))
        may_override = compiled.succeeded and any(not p.endswith(".o") for p in libraries)
        if may_override or (project.provided and _DEFINED_TWICE.search(compiled.text)):
            words, headers = [*flags, "-x", self.dialect], self.header_suffixes
            if objects := objects_giving_way(compiler, words, units, libraries, project, headers):
                inputs = [*objects.before, *objects.paths]
                linked = self._compile(compiler, [*flags, "-w", *inputs], [], project)
                both_worked = compiled.succeeded and linked.succeeded  # the first has the warnings
                return compiled if both_worked else linked, tuple(objects.repairs)
        return compiled, ()

    def _compile(
        self, compiler: Compiler, flags: Sequence[object], units: Sequence[str], project: Project
    ) -> Transcript:
        libraries = sorted(path for path in project.provided if path.endswith(_LIBRARY_SUFFIXES))
        return compiler.run(
            *flags,
            *(["-w"] if project.is_edited_copy else []),
            *("-x", self.dialect, *(f"src/{unit}" for unit in units)),
            *("-x", "none", compiler.tools / "runtime.o", "-o", f"{OUTPUT_FOLDER}/program"),
            *dict.fromkeys(f"-Lsrc/{posixpath.dirname(path)}" for path in libraries),
            *(_link_word(path) for path in libraries),
            *self._linker_flags,
            *self.libraries,
        )

    def _repairs(
        self,
        compiler: Compiler,
        flags: Sequence[object],
        repaired: RepairedSources,
        units: list[str],
        failures: Sequence[Transcript],
    ) -> tuple[Repair, ...]:
        used = repaired.reach(units)
        repairs = [repair for path in used for repair in repaired.repairs[path]]
        if includes := [each for path in used for each in repaired.include_repairs[path]]:
            # An #include may stand under an #ifdef that is off. Only the preprocessor knows.
            listed = compiler.run(*flags, "-MM", "-x", self.dialect, *(f"src/{u}" for u in units))
            read = listed.text.replace("\\ ", " ")
            repairs += [each for target, each in includes if posixpath.basename(target) in read]
        repairs += repaired.choices_among_copies(units)
        if left_out := sorted(set(repaired.unit_choices()[0]) - set(used)):
            error = _explained(failures[0], compiler)
            repairs.append(Repair(RepairKind.BROKEN_FILE_LEFT_OUT, ", ".join(left_out), "", error))
        return tuple(dict.fromkeys(repairs))

    def errors_in_driver(self, compiler: Compiler, project: Project, driver: str) -> str:
        """Any, unless it includes a file of the student's: nothing else changes how it compiles."""
        repaired = RepairedSources(project, driver)
        if repaired.may_include_more(driver):
            return ""
        compiler.lay_out(repaired.files, project.data)
        texts, errors = [repaired.files[path] for path in repaired.reach([driver])], []
        for standard in self._standards():
            flags = self._flags(compiler, texts, standard)
            said = compiler.run(*flags, "-fsyntax-only", "-x", self.dialect, f"src/{driver}")
            if said.exit_status != 1 or _FILE_IS_MISSING.search(said.text):
                return ""
            errors.append(_explained(said, compiler))
        return errors[0]

    def require_usable_settings(self, compiler: Compiler) -> None:
        settings = self.settings
        if not (settings and (settings.standard or self.staff_flags or settings.linker_flags)):
            return
        compiler.lay_out({"empty": _EMPTY_PROGRAM})
        flags = self._flags(compiler, [_EMPTY_PROGRAM], self._standards()[0])
        compiled = self._compile(compiler, flags, ["empty"], Project({}))
        if compiled.succeeded:
            program = Program(entry="empty", target="program", files={}, sources=())
            installed = InstalledProgram(program, compiler.sandbox.work / OUTPUT_FOLDER, compiler)
            command = self.command(installed, Invocation(limits=settings.limits))
            compiled = run_on_pipes(compiler.sandbox, command)
        if not compiled.succeeded:
            raise InputError(
                f"Not even an empty program works with the standard and flags of {settings.name}, "
                f"so nothing was graded. Fix them in assignment.yaml.\n{first_messages(compiled)}"
            )

    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command:
        compiler, environment = installed.compiler, {}
        if invocation.piped is not None and invocation.errors_apart:
            environment["GRADE_PIPED"] = "apart"
        elif invocation.piped is not None and _NEEDS_REAL_STDERR not in installed.program.files:
            environment["GRADE_PIPED"] = "together"
        if self._has_sanitizer:  # its search for leaks needs `ptrace`, which a sandbox refuses
            environment["ASAN_OPTIONS"] = environment["LSAN_OPTIONS"] = "detect_leaks=0"
        if any(name.endswith(".so") for name in installed.program.files):
            environment["LD_LIBRARY_PATH"] = str(installed.folder)
        return replace(
            limited([installed.folder / installed.program.target], invocation, **environment),
            # The same for the reference and for every student.
            called=invocation.called or "./program",
            limits_address_space=not self._has_sanitizer,  # one reserves terabytes
            launcher=str(compiler.tools / _LAUNCHER) if compiler.shortcuts else "",
        )

    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        return with_crash_place(installed, transcript)


def _marks(repaired: RepairedSources, units: list[str]) -> dict[str, bytes]:
    """runtime.c keeps the two streams in order by a `stderr` of its own, which cannot be reopened,
    closed or made wide. A program that does so is marked, and gets unbuffered output instead."""
    texts = (code_only(repaired.files[path]) for path in repaired.reach(units))
    return {_NEEDS_REAL_STDERR: b""} if any(map(_CHANGES_STDERR.search, texts)) else {}


def _link_word(library: str) -> str:
    """A shared library is linked by its name, so that it is found where the program runs."""
    return f"-l:{posixpath.basename(library)}" if library.endswith(".so") else f"src/{library}"


def _shared_libraries(project: Project) -> dict[str, bytes]:
    paths = (path for path in project.provided if path.endswith(".so"))
    return {posixpath.basename(path): project.data[path] for path in paths}


def _explained(compiled: Transcript, compiler: Compiler) -> str:
    work = re.escape(str(compiler.sandbox.work))
    output = re.sub(rf"{work}/(cc\w+\.o|(?=src/))", "", compiled.text)
    # The way through the library's headers, and through our precompiled one, helps no student.
    unwritten = f"/|<command-line>|src/{precompiled.HEADER}"
    output = re.sub(rf"(?m)^(In file included| +) from ({unwritten}).*\n", "", output)
    return first_messages(compiled, output)
