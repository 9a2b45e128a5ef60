"""An assignment's reference: a solution that is run, or a Python package that can also reason."""

import importlib
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Protocol, cast

from grader._base.cache import Cache
from grader._base.errors import InputError
from grader._build import python
from grader._build.language import Program
from grader._build.languages import SUFFIXES, language_of
from grader._intake.gather import gather
from grader._intake.layout import one_submission
from grader._intake.submission import RefusedError, Sources
from grader._judge.matching import output_lines
from grader._pipeline.job import Bench, Job, open_bench
from grader._run.machine import open_machine
from grader._run.session import Session
from grader._run.transcript import End
from grader._suite import dialogue
from grader._suite.assignment import SETTINGS_FILE, Assignment
from grader._suite.case import Case
from grader._suite.scenario import Expected, Scenario


class UnsteadyReferenceError(InputError):
    pass


class Oracle(Protocol):
    """The `oracle` module of a reference package. Its functions raise ValueError on input that
    makes no sense to them."""

    def expected(self, scenario: Scenario, group: str) -> Expected: ...
    def objections(self, scenario: Scenario, group: str) -> Iterator[str]: ...
    def group_of(self, scenario: Scenario) -> str: ...
    def generate(self, group: str, rng: Random) -> tuple[str, Scenario]: ...
    def smaller(self, scenario: Scenario) -> Iterator[Scenario]: ...


def package_of(assignment: Assignment) -> str:
    """The reference package's name, made importable, or nothing if the reference is a solution."""
    reference = assignment.settings.reference
    if reference is None:
        raise InputError(f"{assignment.folder / SETTINGS_FILE} names no reference. Add one.")
    if top := reference.package.partition(".")[0]:
        folder = str(assignment.folder.resolve())
        if (assignment.folder / top).is_dir() and folder not in sys.path:
            sys.path.insert(0, folder)
        if find_spec(top) is None:
            raise InputError(
                f"The reference of {assignment.name} is not installed; a student's kit has none. "
                "Use `grade check`, or install grade from the course's repository."
            )
    return reference.package


def oracle_of(assignment: Assignment) -> Oracle | None:
    package = package_of(assignment)
    return cast(Oracle, importlib.import_module(f"{package}.oracle")) if package else None


def required_oracle(assignment: Assignment) -> Oracle:
    if oracle := oracle_of(assignment):
        return oracle
    raise InputError(
        f"The reference of {assignment.name} is a plain solution, which cannot make up inputs. "
        "Add cases with `grade record`, or see 'A reference package' in docs/new-assignment.md."
    )


def sources_of(assignment: Assignment) -> Sources:
    """The reference as a submission."""
    package = package_of(assignment)
    if not package:
        assert assignment.settings.reference
        return read_solution(assignment.folder / assignment.settings.reference.solution)
    parts = package.split(".")
    root = Path(importlib.import_module(parts[0]).__path__[0]).parent
    files = {
        str(path.relative_to(root)): path.read_text()
        for depth in range(1, len(parts) + 1)
        for path in sorted(root.joinpath(*parts[:depth]).glob("*.py"))
    }
    needed = python.needed_by("/".join([*parts, "__main__.py"]), files)
    return Sources({n: text for n, text in files.items() if n in needed or "__init__" in n})


def read_solution(path: Path) -> Sources:
    try:
        sources = gather(one_submission(path), SUFFIXES)
    except RefusedError as refusal:
        raise InputError(f"Cannot use {path}: {refusal}.") from refusal
    if not sources.files:
        raise InputError(f"{path} holds no Java, C++ or Python source. Check the path.")
    return sources


@contextmanager
def built(assignment: Assignment) -> Iterator[tuple[Bench, Program]]:
    sources = sources_of(assignment)
    language = language_of(sources.files, assignment.settings.language)
    assert language
    with open_machine([], warm=False) as machine:
        job = Job(assignment, sources, language, machine.ready_for([language]), Cache(None), True)
        with open_bench(job) as bench:
            if not bench.build.programs:
                raise InputError(f"The reference does not build:\n{bench.build.failures[0].errors}")
            yield bench, bench.build.programs[0]


def answered(assignment: Assignment, cases: Sequence[Case]) -> list[Case]:
    """The cases with what the reference expects of them."""
    if oracle := oracle_of(assignment):
        answers = []
        for case in cases:
            with understanding(f"case '{case.id}'" if case.id else "this input"):
                answers.append(oracle.expected(case.scenario, case.group))
    else:
        with built(assignment) as (bench, program), bench.session(program) as session:
            answers = [_recorded(session, case) for case in cases]
            # Into the next second, or a generator seeded from the clock would repeat itself.
            time.sleep(1.01 - time.time() % 1)
            for case, first in zip(cases, answers, strict=True):
                _require_same(first, _recorded(session, case))
    return [replace(case, expected=answer) for case, answer in zip(cases, answers, strict=True)]


@contextmanager
def understanding(what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(f"The reference cannot answer {what}: {error}.") from error


def _recorded(session: Session, case: Case) -> Expected:
    transcript = session.play(case.scenario)
    if transcript.end not in (End.EXITED, End.WAITING):
        raise InputError(
            f"The reference {transcript.end.value} on '{case.title or 'this input'}' "
            f"({transcript.cause}). Mend it, or change the input."
        )
    lines = [dialogue.escape(line) for line in output_lines(transcript.turns[0])]
    for typed, output in zip(case.scenario.stdin, transcript.turns[1:], strict=False):
        lines += [dialogue.typed_line(typed), *map(dialogue.escape, output_lines(output))]
    return Expected(lines=tuple(lines), ends="exit" if transcript.end is End.EXITED else "waiting")


def _require_same(first: Expected, second: Expected) -> None:
    pairs = zip((*first.lines, first.ends), (*second.lines, second.ends), strict=False)
    if differing := next(((one, other) for one, other in pairs if one != other), None):
        raise UnsteadyReferenceError(
            "The reference answers differently on two runs: '{}', then '{}'. ".format(*differing)
            + "Nothing was saved. Take randomness from a seed on the command line, not the clock."
        )
