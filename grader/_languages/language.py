"""What a language must provide."""

import dataclasses
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from msgspec.structs import replace

from grader._base.facts import Repair, RepairKind
from grader._base.files import KEEPS_A_FOLDER, lay_out
from grader._base.text import listed
from grader._course.settings import Settings
from grader._languages.compiler import Compiler, Toolchain
from grader._languages.program import Build, BuildFailure, Program
from grader._languages.project import Project, is_named_main, overlaid
from grader._languages.source_text import Literal, literals_in, looks_spare
from grader._languages.wanted_files import wanted_by
from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner, Runner
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Transcript

_MOST_ENTRIES = 16


@dataclass(frozen=True)
class InstalledProgram:
    """A program whose files lie in a folder that the compiler's sandbox can see."""

    program: Program
    folder: Path
    compiler: Compiler


def install(program: Program, compiler: Compiler) -> InstalledProgram:
    """Put a program's files where the compiler's sandbox can run them."""
    programs = compiler.sandbox.program
    folder = programs / str(len(list(programs.iterdir())))
    lay_out(programs, {f"{folder.name}/{name}": data for name, data in program.files.items()})
    return InstalledProgram(program, folder, compiler)


class Language(ABC):
    name: str
    label: str
    suffixes: tuple[str, ...]
    header_suffixes: tuple[str, ...] = ()  # those of the suffixes that are no program by themselves
    any_file_can_start = False
    how_to_get: str
    library_names: Collection[str] = ()  # that a case's code may use without importing them
    nameable_kinds = ""  # the kinds of definition that such code can name, if not every kind
    debian_packages: tuple[str, ...] = ()  # for the autograder
    echo_program: Mapping[str, str]  # reads a line and prints it: the proof that all works
    # Asks "Word?" and repeats each answer. It ends at "end", and obeys "sleep", "spin" and "crash".
    trial_program: Mapping[str, str] = MappingProxyType({})

    def __init__(self, settings: Settings | None = None) -> None:
        """With an assignment's settings, its compiler flags and the like apply."""
        self.settings = settings

    @property
    def toolchain_key(self) -> str:
        """Two assignments share a toolchain and its tools only if this is the same."""
        return self.name

    @abstractmethod
    def find_toolchain(self) -> Toolchain | None:
        """The toolchain, or None. May raise `InputError` to say more than `how_to_get` does."""

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """Files that every build or run can use, made once per toolchain."""
        return {}

    def link_tools(self, toolchain: Toolchain, tools: Path) -> None:  # noqa: B027 (most have none)
        """Add what is too large for `make_tools`, once its files lie in `tools`."""

    def require_usable_settings(self, compiler: Compiler) -> None:  # noqa: B027 (most have none)
        """Raise `InputError` if the assignment's flags would fail every program."""

    def errors_in_driver(self, compiler: Compiler, project: Project, driver: str) -> str:
        """Errors in the course's driver that no student's work could mend, where that is sure.

        `project` has the course's files alone.
        """
        return ""

    @abstractmethod
    def entries(self, sources: Mapping[str, str]) -> list[str]:
        """The files that could start the program."""

    @abstractmethod
    def build(self, compiler: Compiler, project: Project, entry: str) -> Program | BuildFailure: ...

    @abstractmethod
    def command(self, installed: InstalledProgram, invocation: Invocation) -> Command: ...

    @abstractmethod
    def with_crash(self, installed: InstalledProgram, transcript: Transcript) -> Transcript:
        """The transcript with its uncaught exception, or with the place of its signal."""

    def definitions(self, path: str, text: str) -> set[str]:
        """The functions and classes that a file offers, by a quick look. A test offers none."""
        return set()

    def build_library(
        self, compiler: Compiler, project: Project, entry: str
    ) -> Program | BuildFailure:
        """Like `build`, for work that need have no main."""
        return self.build(compiler, project, entry)

    def build_with_code(
        self, compiler: Compiler, project: Project, program: Program, codes: Sequence[str]
    ) -> Program | BuildFailure:
        """The program that runs these cases' code: `program` itself, if that needs no building."""
        return program

    def names_in_reach(self, project: Project) -> Collection[str] | None:
        """Every name that the project defines and maybe more, or None if only a run can tell."""
        return None

    def quick_runner(self, installed: InstalledProgram) -> Runner:
        """The quickest runner that gives what `process_runner` gives."""
        return self.process_runner(installed)

    def literals(self, sources: Mapping[str, str]) -> Iterable[Literal]:
        """All the quoted text in the sources."""
        return literals_in(sources)

    def process_runner(self, installed: InstalledProgram) -> ProcessRunner:
        start, around = installed.program.start, installed.program.around

        def command_for(invocation: Invocation) -> Command:
            command = self.command(installed, invocation)
            return dataclasses.replace(command, folder=start) if start else command

        def files_for(invocation: Invocation) -> Mapping[str, bytes]:
            given = invocation.files
            if not start:
                return given
            outside = {path: given[name] for path, name in around.items() if name in given}
            inside = {f"{start}/{n}": data for n, data in {KEEPS_A_FOLDER: b"", **given}.items()}
            return overlaid(outside, inside)

        return ProcessRunner(
            installed.compiler.sandbox,
            command_for,
            lambda transcript: self.with_crash(installed, transcript),
            files_for,
            installed.compiler.play,
        )

    def own_files(self, sources: Mapping[str, str]) -> dict[str, str]:
        return {path: text for path, text in sources.items() if path.endswith(self.suffixes)}

    def build_all(self, compiler: Compiler, project: Project) -> Build:
        """Build each file that might be the main one."""
        sources = project.sources

        in_use = {path: text for path, text in sources.items() if not looks_spare(path)}
        loaded = wanted_by(in_use, self.suffixes) if len(sources) > 1 else set()

        def unlikeliness(path: str) -> tuple[bool, bool, float, str]:
            is_a_part = posixpath.basename(path) in loaded and not is_named_main(path)
            return looks_spare(path), is_a_part, -project.weight_of(path), path

        entries = project.fixed_entries or self.entries(sources)
        # With no main to be seen, the compiler's own complaint is the most useful thing to show.
        entries = sorted(entries, key=unlikeliness) or [min(sources, key=unlikeliness)]
        untried = _least_like_a_main(entries, sources, self.suffixes)
        built = [
            self.build(compiler, project.for_entry(entry), entry)
            for entry in entries
            if entry not in untried
        ]
        programs = [each for each in built if isinstance(each, Program)]
        if untried:
            note = Repair(RepairKind.MAINS_NOT_TRIED, listed(untried), str(_MOST_ENTRIES))
            programs = [replace(each, repairs=(*each.repairs, note)) for each in programs]
        return Build(tuple(programs), tuple(e for e in built if isinstance(e, BuildFailure)))


class BuiltWithADriver(Language):
    """A compiled language, in which a main of ours calls the student's functions and classes."""

    @abstractmethod
    def build_driver(
        self, compiler: Compiler, project: Project, entry: str, codes: Sequence[str]
    ) -> Program | BuildFailure:
        """Build the work with a main that runs `codes`. With none, only check that it builds."""

    def build_library(
        self, compiler: Compiler, project: Project, entry: str
    ) -> Program | BuildFailure:
        return self.build_driver(compiler, project, entry, ())

    def build_with_code(
        self, compiler: Compiler, project: Project, program: Program, codes: Sequence[str]
    ) -> Program | BuildFailure:
        return self.build_driver(compiler, project, program.entry, codes)


def _least_like_a_main(
    entries: Sequence[str], sources: Mapping[str, str], suffixes: tuple[str, ...]
) -> list[str]:
    """The entries that are not tried, if there are too many.

    Size is no guide, as a main is often short. One that another file loads is dropped first.
    """
    if len(entries) <= _MOST_ENTRIES:
        return []
    loaded = wanted_by(sources, suffixes)
    ranked = sorted(entries, key=lambda p: (not is_named_main(p), posixpath.basename(p) in loaded))
    return ranked[_MOST_ENTRIES:]


def limited(argv: Sequence[object], invocation: Invocation, **environment: str) -> Command:
    """A command with the invocation's arguments, under its limits."""
    limits = invocation.limits
    return Command(
        argv=[*map(str, argv), *invocation.arguments],
        cpu_seconds=limits.cpu_seconds,
        wall_seconds=limits.wall_seconds,
        memory_mb=limits.memory_mb,
        stack_mb=limits.stack_mb,
        processes=limits.processes,
        output_bytes=limits.output_kb * 1024,
        errors_apart=invocation.errors_apart,
        environment=environment,
    )
