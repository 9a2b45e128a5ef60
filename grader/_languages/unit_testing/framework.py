"""What a language provides so that unit tests can be run in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from grader._base.facts import Repair
from grader._course.settings import Limits
from grader._course.suite import Suite
from grader._languages.compiler import Compiler
from grader._languages.language import Language
from grader._languages.program import Program
from grader._languages.project import Project
from grader._sandbox.sandbox import Command
from grader._sandbox.transcript import Stop

GENERATED = "generated"  # the name of the one case for all the tests that a file makes as it runs


@dataclass(frozen=True, kw_only=True)
class UnitTest:
    """One case, as read from the course's files."""

    file: str
    name: str  # its classes and its function, with dots between
    instance: int = 0  # which set of parameters, from 1, if each is a case
    instances: int = 0
    runner: str = ""  # what the framework needs to find it
    is_skipped: bool = False  # by the file itself, so it is no case
    is_conditional: bool = False  # whether it exists may depend on the student's code
    skips_by_machine: bool = False  # a mark skips it on some machines, whatever the student's code
    is_renamed: bool = False  # a decorator may put numbered copies in its place


class Ending(Enum):
    FAILED = "failed"
    SKIPPED = "skipped"  # as it ran
    DISABLED = "disabled"  # by a mark's condition
    TIMED_OUT = "timed out"  # by the framework's own clock
    MISSING = "missing"  # it uses something that the work lacks
    NOT_BUILT = "not built"
    STOPPED = "stopped"  # the process ended, or passed a limit
    STAFF_FAULT = "staff fault"


class Failure(Struct, frozen=True):
    ending: Ending
    message: str = ""
    frames: tuple[tuple[str, int], ...] = ()  # files and lines, the innermost last
    stop: Stop = Stop.EXITED

    def is_like(self, other: "Failure | None") -> bool:
        """Whether it is the same failure. The place at which a limit struck is ignored."""
        return other is not None and (
            self.stop is other.stop if self.stop.is_limit else self == other
        )


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A student's work, and the course's files for one sandbox."""

    language: Language
    project: Project
    program: Program
    files: Mapping[str, bytes]  # tests, their helpers and their data
    tests: Sequence[UnitTest]  # all those of the files that are to be run
    limits: Limits

    @property
    def test_files(self) -> list[str]:
        return list(dict.fromkeys(test.file for test in self.tests))


@dataclass(frozen=True)
class Source:
    path: str  # as its author knows it
    text: str
    is_own: bool  # the student's


@dataclass(frozen=True, kw_only=True)
class Launch:
    """How to start the framework on some files of tests. `process.py` says what it must do."""

    command: Command
    orders: Mapping[str, str]  # for each file, the line that has it loaded
    files: Mapping[str, bytes]  # of the working folder
    asks_where: int  # the signal at which it says `stopped`
    restores_files: bool = False  # by itself, before each round
    spare_seconds: float = 0  # what the framework may add to a test's CPU time
    sources: Mapping[str, Source] = field(default_factory=dict)  # by the names that frames use
    unbuilt: Mapping[str, Failure] = field(default_factory=dict)  # by file of tests
    repairs: tuple[Repair, ...] = ()
    # If `command` passes over a part of the work for its own good: one that runs all of it.
    with_nothing_skipped: Command | None = None


class Framework(Protocol):
    def list_tests(self, paths: Sequence[str], files: Mapping[str, bytes]) -> list[UnitTest]:
        """The tests in `paths`. The other `files` may hold their helpers and base classes."""

    def id_of(self, test: UnitTest) -> str: ...

    def folders_to_show(self) -> Iterable[Path]: ...

    def require_tools(self, suite: Suite) -> None: ...

    def shares_a_process_by(self, file: str, files: Mapping[str, bytes]) -> object:
        """What must be equal for files of tests to be run by one process."""

    def launch(self, compiler: Compiler, trial: Trial) -> Launch: ...


def staff_data(trial: Trial, suffix: str) -> dict[str, bytes]:
    """The tests' data files, named both from the assignment's folder and from the tests' own."""
    data = {path: content for path, content in trial.files.items() if not path.endswith(suffix)}
    folders = {f"{folder}/" for path in trial.test_files for folder in Path(path).parents}
    return {
        path.removeprefix(folder): content
        for folder in sorted(folders)
        for path, content in data.items()
        if path.startswith(folder)
    } | data
