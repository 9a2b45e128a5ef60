"""What a kind of test is given, and what it must provide.

Any other module of this package that has the two functions of `Kind` is a kind. It needs listing
nowhere: points, dropping, feedback, the report, the desk and the exports work on its outcomes.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from grader._comparing.verdict import Judged
from grader._course.case import Case
from grader._course.suite import Suite
from grader._languages.language import Language
from grader._languages.program import Program
from grader._languages.project import Project
from grader._marking.rulings import Rulings
from grader._marking.run import Run
from grader._slips.finding import RunEdited


@dataclass(frozen=True)
class Test:
    id: str
    group: str
    title: str
    hidden: bool = False


@dataclass(frozen=True, kw_only=True)
class Subject:
    """A student's program that has been built, and the ways to run it."""

    language: Language
    project: Project
    program: Program
    whole: Suite  # of which only a part may be asked for
    rulings: Rulings
    run: Callable[[Sequence[Case]], list[Judged]]
    run_edited: RunEdited


@runtime_checkable
class Kind(Protocol):
    def tests(self, suite: Suite) -> Iterable[Test]:
        """The suite's tests of this kind. They never depend on a student's work."""

    def examine(self, subject: Subject, suite: Suite) -> Sequence[Run]:
        """A run with an outcome for each of those tests. A kind that proposes slips adds a second
        run, with all of them accepted."""
