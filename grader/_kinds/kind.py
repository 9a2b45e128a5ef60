"""What a kind of test is given, and what it must provide.

Any other module of this package that has the two functions of `Kind` is a kind. It needs listing
nowhere: points, dropping, feedback, the report, the desk and the exports work on its outcomes.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from grader._base.cache import Cache
from grader._comparing.verdict import Judged, Judgement
from grader._course.case import Case
from grader._course.settings import Limits, Settings
from grader._course.suite import Suite, Test
from grader._languages.compiler import Compiler
from grader._languages.language import Language
from grader._languages.program import Program
from grader._languages.project import Project
from grader._marking.rulings import Rulings
from grader._marking.run import Run
from grader._running.invocation import Invocation
from grader._sandbox.transcript import Transcript
from grader._slips.finding import RunEdited

OpenCompiler = Callable[[Limits], AbstractContextManager[Compiler]]
"""Opens a new, empty sandbox with the language's toolchain."""


@dataclass(frozen=True, kw_only=True)
class Subject:
    """A student's work that has been built, and the ways to run it."""

    language: Language
    project: Project
    program: Program  # a library, if the tests need no main or none builds
    whole: Suite  # the whole suite, even if only some of its tests are asked for
    rulings: Rulings
    run: Callable[[Sequence[Case]], list[Judged]]
    run_edited: RunEdited
    # For a kind that builds or runs the work in a way of its own:
    open_compiler: OpenCompiler
    shared_compiler: Callable[[], Compiler]  # the one that built the work, and runs its cases
    invocation_for: Callable[[Case], Invocation]
    judge: Callable[[Case, Transcript], Judgement]
    cache: Cache
    program_key: str  # a digest of all that decides what is built, to start a key in the cache
    # Whether more may be run after this many hangs. If not, what is left is `NOT_RUN`.
    may_go_on: Callable[[int], bool]


@runtime_checkable
class Kind(Protocol):
    def tests(self, suite: Suite) -> Iterable[Test]:
        """The suite's tests of this kind. They never depend on a student's work."""

    def examine(self, subject: Subject, suite: Suite, tests: Sequence[Test]) -> Sequence[Run]:
        """A run with an outcome for each of `tests`, which are those of this kind that the `suite`
        asks for. A kind that proposes slips adds a second run, with all of them accepted."""


@runtime_checkable
class NeedsTools(Protocol):
    """A kind that needs more of a machine than the language's toolchain."""

    def folders_to_show(self, settings: Settings) -> Iterable[Path]:
        """What sandboxes must see."""

    def require_tools(self, suite: Suite, language: Language, open_compiler: OpenCompiler) -> None:
        """Called once before anybody is graded. Raises `InputError` if no work could pass here."""


@runtime_checkable
class ExplainsItself(Protocol):
    def for_the_spec(self, suite: Suite) -> Iterable[str]:
        """Paragraphs that tell students how these tests are marked. The suite is the public one."""
