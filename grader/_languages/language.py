"""What a language must provide."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from msgspec.structs import replace

from grader._base.facts import Flag, Repair, RepairKind
from grader._base.text import listed
from grader._course.settings import Settings
from grader._languages.compiler import Compiler, Toolchain
from grader._languages.program import Build, BuildFailure, Program
from grader._languages.project import Project, is_named_main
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


@dataclass(frozen=True)
class Inspection:
    """What a program's source shows."""

    problems: Mapping[str, str]  # by the id of each structure rule that it breaks
    flags: tuple[Flag, ...] = ()


class Language(ABC):
    name: str
    label: str
    suffixes: tuple[str, ...]
    header_suffixes: tuple[str, ...] = ()  # those of the suffixes that are no program by themselves
    any_file_can_start = False
    how_to_get: str
    debian_packages: tuple[str, ...] = ()  # for the autograder
    echo_program: Mapping[str, str]  # reads a line and prints it: the proof that all works
    # Asks "Word?" and repeats each answer. It ends at "end", and obeys "sleep", "spin" and "crash".
    trial_program: Mapping[str, str] = MappingProxyType({})

    def __init__(self, settings: Settings | None = None) -> None:
        """With an assignment's settings, its compiler flags and the like apply."""
        self.settings = settings

    @abstractmethod
    def find_toolchain(self) -> Toolchain | None: ...

    def make_tools(self, compiler: Compiler) -> dict[str, bytes]:
        """Files that every build or run can use, made once per toolchain."""
        return {}

    def require_usable_settings(self, compiler: Compiler) -> None:  # noqa: B027 (most have none)
        """Raise `InputError` if the assignment's flags would fail every program."""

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

    def quick_runner(self, installed: InstalledProgram) -> Runner:
        """The quickest runner that gives what `process_runner` gives."""
        return self.process_runner(installed)

    def inspect(self, program: Program, project: Project, settings: Settings) -> Inspection:
        """Check the assignment's structure rules."""
        problem = f"The structure rules cannot be met by a {self.label} program"
        return Inspection({rule.id: problem for rule in settings.rules})

    def literals(self, sources: Mapping[str, str]) -> Iterable[Literal]:
        """All the quoted text in the sources."""
        return literals_in(sources)

    def process_runner(self, installed: InstalledProgram) -> ProcessRunner:
        return ProcessRunner(
            installed.compiler.sandbox,
            lambda invocation: self.command(installed, invocation),
            lambda transcript: self.with_crash(installed, transcript),
        )

    def own_files(self, sources: Mapping[str, str]) -> dict[str, str]:
        return {path: text for path, text in sources.items() if path.endswith(self.suffixes)}

    def build_all(self, compiler: Compiler, project: Project) -> Build:
        """Build each file that might be the main one."""
        sources = project.sources

        def unlikeliness(path: str) -> tuple[bool, float, str]:
            return looks_spare(path), -project.weight_of(path), path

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


def _least_like_a_main(
    entries: Sequence[str], sources: Mapping[str, str], suffixes: tuple[str, ...]
) -> list[str]:
    """Those that there is no room for. A main is often short, but no other file loads it."""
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
