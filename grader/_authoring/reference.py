"""An assignment's reference, which answers cases: a solution that is run, or a Python package."""

import importlib
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from msgspec import structs

from grader._base.errors import InputError
from grader._base.text import WESTERN
from grader._comparing.matching import output_lines
from grader._comparing.summaries import abnormal_stop
from grader._comparing.verdict import Verdict
from grader._course import dialogue
from grader._course.assignment import SETTINGS_FILE, Assignment
from grader._course.case import Case, has_final_newline, split_lines
from grader._course.scenario import Expected
from grader._course.settings import Settings
from grader._grading.built_submission import BuiltSubmission, open_submission
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import install, open_worker
from grader._intake.gather import gather
from grader._intake.layout import one_submission
from grader._intake.submission import RefusedError, Sources
from grader._languages.one_folder import RunsInOneFolder
from grader._languages.python.sources import needed_by
from grader._languages.registry import language_of, source_suffixes
from grader._running.conversation import Typist
from grader._sandbox.transcript import Stop, Transcript


class UnsteadyReferenceError(InputError):
    pass


class Reference(Protocol):
    def answers(self, cases: Sequence[Case]) -> list[Expected]:
        """What each case should expect, with the files and the status that it asks for."""


class PackageReference:
    """A package whose `oracle` module can state every answer that the rulings allow."""

    def __init__(self, package: str, settings: Settings) -> None:
        self._has_traits = settings.format > 1  # or a folder from 1.0.0 would turn stale
        self._oracle = importlib.import_module(f"{package}.oracle")

    def answers(self, cases: Sequence[Case]) -> list[Expected]:
        answers = []
        for case in cases:
            with reference_errors(f"case '{case.id}'" if case.id else "this input"):
                answers.append(self._oracle.expected(case.scenario, case.group))
        return answers if self._has_traits else [replace(each, traits={}) for each in answers]


class SolutionReference:
    """A right program. What it does is what is expected."""

    def __init__(self, built: BuiltSubmission) -> None:
        if not built.build.programs:
            raise InputError(f"The reference does not build:\n{built.build.failures[0].errors}")
        self.built, self.program = built, built.build.programs[0]
        self.installed = install(self.program, built.compiler)
        self._runner = built.language.process_runner(self.installed)
        self._settings = built.job.suite.settings
        # A script runs among its own files, and has not written those.
        self._own_files = {
            path.removeprefix(f"{self.program.target}/"): data
            for path, data in self.program.files.items()
            if isinstance(built.language, RunsInOneFolder)
        }

    def run(self, case: Case, typist: Typist | None = None) -> Transcript:
        """Its `files` are all that the solution made or changed, and those that the case names."""
        invocation = structs.replace(self.built.invocation_for(self.program, case), collect=(".",))
        runner = self._runner
        transcript = runner.run_live(invocation, typist) if typist else runner.run(invocation)
        # A file is read back only up to the limit on output.
        most = self._settings.limits.output_kb * 1024 + 1
        given = {
            name: data[:most] for name, data in {**self._own_files, **invocation.files}.items()
        }
        written = {
            name: data
            for name, data in transcript.files.items()
            if name in case.expected.writes or given.get(name) != data
        }
        return structs.replace(transcript, files=written)

    def passes(self, case: Case) -> bool:
        return self.built.judge(case, self.run(case)).verdict is Verdict.PASS

    def answers(self, cases: Sequence[Case]) -> list[Expected]:
        answers = [self.answer(case) for case in cases]
        wait_for_the_next_second()
        for case, answer in zip(cases, answers, strict=True):
            again = self.built.judge(replace(case, expected=answer), self.run(case))
            if again.verdict is not Verdict.PASS:
                why = ". ".join(filter(None, (again.summary, again.for_staff)))
                raise UnsteadyReferenceError(self._unsteady(case, why))
        return answers

    def _unsteady(self, case: Case, summary: str) -> str:
        if checker := self._settings.compare_in(case.group).checker:
            return f"The checker {checker} rejects the reference on '{case.title}'. {summary}."
        return (
            f"The reference answers differently on two runs. The second: {summary}. Nothing was "
            "saved. Take randomness from a seed on the command line, not the clock."
        )

    def answer(self, case: Case) -> Expected:
        """From a single run."""
        transcript, asked = self.run(case), case.expected
        name = case.title or "this input"
        if not transcript.stop.is_normal:
            cause = abnormal_stop(transcript, self._settings.limits)[1]
            raise InputError(f"The reference fails on '{name}'. {cause}. Fix it, or the input.")
        if missing := asked.writes.keys() - transcript.files.keys():
            raise InputError(
                f"The reference writes no {min(missing)} on '{name}'. Fix it, or 'writes'."
            )
        has_exited = transcript.stop is Stop.EXITED
        output = _text(transcript.turns[0])
        is_piped = self._settings.is_piped
        return Expected(
            lines=split_lines(output) if is_piped else self._dialogue(case, transcript),
            final_newline=has_final_newline(output) or not is_piped,
            ends="exit" if has_exited else "waiting",
            exit_status=transcript.exit_status
            if has_exited and asked.exit_status is not None
            else None,
            writes={file: _text(transcript.files[file]) for file in asked.writes},
        )

    def _dialogue(self, case: Case, transcript: Transcript) -> tuple[str, ...]:
        inputs = [*map(dialogue.typed_line, case.scenario.stdin), dialogue.END_OF_INPUT]
        any_prompt = self._settings.compare_in(case.group).prompts == "any"
        lines: list[str] = []
        for index, output in enumerate(transcript.turns):
            lines += inputs[index - 1 : index] if index else []
            lines += map(dialogue.escape, output_lines(output))
            then_reads = index + 1 < len(transcript.turns) or transcript.stop is Stop.WAITING
            # A line that is left open for the answer is a prompt, however it ends.
            if any_prompt and then_reads and output_lines(output.rpartition(b"\n")[2]):
                lines[-1] = "[prompt]"
        has_read_all = len(transcript.turns) == len(inputs)
        if case.scenario.end_of_input and has_read_all:
            lines.append(dialogue.END_OF_INPUT)
        return tuple(lines)


def wait_for_the_next_second() -> None:
    """Before a second run, or a generator seeded from the clock would repeat itself."""
    time.sleep(1.01 - time.time() % 1)


def _text(output: bytes) -> str:
    try:
        return output.decode()
    except UnicodeDecodeError as error:
        raise InputError(
            "The reference writes bytes that are not UTF-8, which no case can hold."
        ) from error


@contextmanager
def reference_errors(what: str) -> Iterator[None]:
    """A reference package raises ValueError on input that makes no sense to it."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"The reference cannot answer {what}: {error}.") from error


def package_of(assignment: Assignment) -> str:
    """The reference package's name, made importable, or nothing if the reference is a solution."""
    reference = assignment.settings.reference
    if reference is None:
        raise InputError(
            f"{assignment.folder / SETTINGS_FILE} names no reference. Put your solution in that "
            "folder, and add `reference: {solution: ITS_NAME}`."
        )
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


def sources_of(assignment: Assignment) -> Sources:
    """The reference as a submission."""
    package, settings = package_of(assignment), assignment.settings
    if not package:
        assert settings.reference
        return read_solution(assignment.folder / settings.reference.solution, settings)
    parts = package.split(".")
    root = Path(importlib.import_module(parts[0]).__path__[0]).parent
    files = {
        str(path.relative_to(root)): path.read_text()
        for depth in range(1, len(parts) + 1)
        for path in sorted(root.joinpath(*parts[:depth]).glob("*.py"))
    }
    needed = needed_by("/".join([*parts, "__main__.py"]), files)
    return Sources({n: text for n, text in files.items() if n in needed or "__init__" in n})


def read_solution(path: Path, settings: Settings | None) -> Sources:
    try:
        encoding = settings.encoding if settings else WESTERN
        sources = gather(one_submission(path), source_suffixes(settings), encoding)
    except RefusedError as refusal:
        raise InputError(f"Cannot use {path}: {refusal}.") from refusal
    if not sources.files:
        raise InputError(
            f"{path} holds no Java, C, C++ or Python source. Check the path, or for another "
            "language see docs/assignment.md."
        )
    return sources


@contextmanager
def open_solution(assignment: Assignment) -> Iterator[SolutionReference]:
    """The reference built as a program, which a package can be too."""
    sources = sources_of(assignment)
    language = language_of(sources.files, assignment.settings)
    assert language
    job = Job(suite=assignment.suite, sources=sources, language=language.name, alone=True)
    with open_worker([assignment], shortcuts=False) as worker:
        prepare_for(worker, job, prove=False)
        with open_submission(worker, job) as built:
            if not built.build.programs:
                prepare_for(worker, job)  # the toolchain or the flags may be to blame
            yield SolutionReference(built)


@contextmanager
def open_reference(assignment: Assignment) -> Iterator[Reference]:
    if package := package_of(assignment):
        yield PackageReference(package, assignment.settings)
    else:
        with open_solution(assignment) as solution:
            yield solution
