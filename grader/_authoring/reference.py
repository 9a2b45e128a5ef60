"""An assignment's reference, which answers cases: a solution that is run, or a Python package."""

import importlib
import posixpath
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from msgspec import structs

from grader._authoring.reference_sources import package_of, sources_of
from grader._authoring.text_or_binary import is_plain_text
from grader._base.errors import InputError
from grader._base.text import decode, is_utf8
from grader._comparing.matching import output_lines
from grader._comparing.summaries import abnormal_stop
from grader._comparing.verdict import Verdict
from grader._course import dialogue
from grader._course.assignment import Assignment
from grader._course.binary_files import wanted_files
from grader._course.case import Case, has_final_newline, is_piped, split_lines
from grader._course.scenario import BinaryFile, Compared, Expected
from grader._course.settings import Settings
from grader._grading.built_submission import BuiltSubmission, open_submission
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import open_worker
from grader._languages.case_code import ProgramRunner
from grader._languages.language import install
from grader._languages.one_folder import RunsInOneFolder
from grader._languages.registry import language_of
from grader._languages.source_text import silenced
from grader._running.conversation import Typist
from grader._running.invocation import Invocation
from grader._sandbox.transcript import Stop, Transcript

_ADDRESS = (
    r"<.* at 0x\w+>|(?<!\S)(\[+[\w.;]+|[A-Z][\w$]*)@[0-9a-f]{5,8}(?!\S)"  # Python's, and Java's
)
_OTHER_STEM = "under_another_name"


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
            scenario = replace(case.scenario, stdin=tuple(case.scenario.stdin))  # as is promised
            with reference_errors(f"case '{case.id}'" if case.id else "this input"):
                answers.append(self._oracle.expected(scenario, case.group))
        return answers if self._has_traits else [replace(each, traits={}) for each in answers]


def _asking(case: Case, compares: Compared, uses: tuple[str, ...] = ()) -> Case:
    return replace(case, expected=replace(case.expected, compares=compares, uses=uses))


class SolutionReference:
    """A reference that is a right program, so that whatever it does is expected."""

    def __init__(self, built: BuiltSubmission) -> None:
        if not built.build.programs:
            raise InputError(f"The reference does not build:\n{built.build.failures[0].errors}")
        self.built, self.program = built, built.build.programs[0]
        self.installed = install(self.program, built.compiler)
        self._live = built.language.process_runner(self.installed)
        self._scripted = ProgramRunner(built.code_builds(self.program), built.compiler, quick=False)
        self._settings = built.job.suite.settings
        # A script runs among its own files, and has not written those.
        self._own_files = {
            path.removeprefix(f"{self.program.target}/"): data
            for path, data in self.program.files.items()
            if isinstance(built.language, RunsInOneFolder)
        }

    def run(self, case: Case, typist: Typist | None = None, hash_seed: int = 0) -> Transcript:
        """Run a case. The transcript has every file that was written, and those that the case
        names."""
        invocation = self.built.invocation_for(self.program, case)
        invocation = structs.replace(invocation, collect=(".",), hash_seed=hash_seed)
        if invocation.limits.disk_mb != self._settings.limits.disk_mb:
            transcript = self._run_on_another_disk(invocation, typist)
        elif typist:
            transcript = self._live.run_live(invocation, typist)
        else:
            transcript = self._scripted.run(invocation)
        # A file is read back only up to the limit on output.
        most = invocation.limits.output_kb * 1024 + 1
        given = {
            name: data[:most] for name, data in {**self._own_files, **invocation.files}.items()
        }
        written = {
            name: data
            for name, data in transcript.files.items()
            if name in wanted_files(case.expected) or given.get(name) != data
        }
        return structs.replace(transcript, files=written)

    def _run_on_another_disk(self, invocation: Invocation, typist: Typist | None) -> Transcript:
        with self.built.open_compiler(invocation.limits) as compiler:
            if typist:
                live = self.built.language.process_runner(install(self.program, compiler))
                return live.run_live(invocation, typist)
            builds = self.built.code_builds(self.program)
            return ProgramRunner(builds, compiler, quick=False).run(invocation)

    def passes(self, case: Case) -> bool:
        return self.built.judge(case, self.run(case)).verdict is Verdict.PASS

    def require_passes(self, cases: Sequence[Case]) -> None:
        for case in cases:
            if (said := self.built.judge(case, self.run(case))).verdict is not Verdict.PASS:
                why = ". ".join(filter(None, (said.summary, said.for_staff))).rstrip(".")
                raise InputError(
                    f"The reference fails case '{case.id}'. {why}. Fix it, or the case."
                )

    def answers(self, cases: Sequence[Case]) -> list[Expected]:
        answers = [self.answer(case) for case in cases]
        wait_for_the_next_second()
        for case, answer in zip(cases, answers, strict=True):
            asked = _asking(case, answer.compares, answer.uses)
            again = self.built.judge(replace(case, expected=answer), self.run(asked, hash_seed=1))
            if again.verdict is not Verdict.PASS:
                why = ". ".join(filter(None, (again.summary, again.for_staff)))
                raise UnsteadyReferenceError(self._unsteady(case, why))
        return answers

    def _unsteady(self, case: Case, summary: str) -> str:
        if checker := self._settings.compare_in(case.group).checker:
            return f"The checker {checker} rejects the reference on '{case.title}'. {summary}."
        return (
            f"The reference answers differently on two runs. The second: {summary}. Nothing was "
            "saved. Take randomness from a seed on the command line, not the clock, and sort a "
            "set before printing it."
        )

    def answer(self, case: Case) -> Expected:
        """What the case should expect, taken from a single run."""
        uses = self.built.code_builds(self.program).own_names_called_by(case.scenario.code)
        case = _asking(case, self._what_to_compare(case), uses)
        transcript, asked = self.run(case), case.expected
        name = case.title or "this input"
        if not transcript.stop.is_normal:
            cause = abnormal_stop(transcript, self._settings.limits_in(case.group))[1]
            raise InputError(f"The reference fails on '{name}'. {cause}. Fix it, or the input.")
        if missing := {*wanted_files(asked)} - transcript.files.keys():
            raise InputError(
                f"The reference writes no {min(missing)} on '{name}'. Fix it, or 'writes'."
            )
        written = {file: transcript.files[file] for file in wanted_files(asked)}
        binary = {f: BinaryFile(data) for f, data in written.items() if _is_binary(f, data, asked)}
        self._require_whole(binary, case)
        has_exited = transcript.stop is Stop.EXITED
        output = _text(transcript.turns[0])
        if case.scenario.code and (address := re.search(_ADDRESS, output)):
            raise InputError(
                f"The reference shows {address[0]} on '{name}', which no other program would. "
                "Have the code print what the object holds."
            )
        on_a_pipe = is_piped(case.scenario, self._settings)
        return Expected(
            lines=split_lines(output) if on_a_pipe else self._dialogue(case, transcript),
            final_newline=has_final_newline(output) or not on_a_pipe,
            compares=asked.compares,
            uses=asked.uses,
            called=asked.called or self._name_repeated_in(case, transcript),
            ends="exit" if has_exited else "waiting",
            exit_status=transcript.exit_status
            if has_exited and asked.exit_status is not None
            else None,
            writes={file: _text(data) for file, data in written.items() if file not in binary},
            binary_writes=binary,
        )

    def _name_repeated_in(self, case: Case, transcript: Transcript) -> str:
        """A script's own name, if it prints whatever it is started as, as in a usage line."""
        name = posixpath.relpath(f"/{self.program.entry}", f"/{self.program.target}")
        stem, suffix = posixpath.splitext(posixpath.basename(name))
        if not (self._own_files and re.match(r"\w", name) and stem in transcript.text):
            return ""
        other = replace(case, expected=replace(case.expected, called=f"{_OTHER_STEM}{suffix}"))
        return name if _OTHER_STEM in self.run(other).text else ""

    def _require_whole(self, files: Mapping[str, BinaryFile], case: Case) -> None:
        most = self._settings.limits_in(case.group).output_kb
        for name in (name for name, file in files.items() if len(file.data) > most * 1024):
            raise InputError(
                f"The reference writes a file, {name}, that is over the limit of {most} KB. "
                "Raise 'output_kb' under 'limits'."
            )

    def _what_to_compare(self, case: Case) -> Compared:
        """Whether a case's code is about what is returned, what is printed, or both.

        At Python's prompt, a function that prints its answer looks like one that returns it.
        """
        if not case.scenario.code:
            return "both"
        if case.expected.compares != "both":
            return case.expected.compares
        if self._settings.language != "python":
            return "returned" if self._only_the_code_prints(case) else "both"

        def output(compares: Compared) -> str:
            return self.run(_asking(case, compares)).text.strip()

        returned = output("returned")
        if not output("printed"):
            return "returned" if returned else "both"
        if returned != "None":
            return "printed and returned" if output("both") != output("printed") else "both"
        return "both" if "print(" in case.scenario.code else "printed"

    def _only_the_code_prints(self, case: Case) -> bool:
        job = self.built.job
        sources = (*job.sources.files.values(), *map(decode, job.suite.provided.values()))
        # With its own operator<<, the work prints to the code's stream.
        has_operator = any(re.search(r"\boperator\s*<<", text) for text in sources)
        if has_operator or not (code := silenced(case.scenario.code)):
            return False
        quiet = self.run(replace(case, scenario=replace(case.scenario, code=code)))
        return quiet.succeeded and not quiet.turns[0]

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
    """Wait before a second run, so that randomness seeded from the clock comes out differently."""
    time.sleep(1.01 - time.time() % 1)


def _is_binary(name: str, data: bytes, asked: Expected) -> bool:
    """Whether a written file is compared as bytes: as the case has it, or else by its content."""
    if asked.writes.get(name):
        return not is_utf8(data)
    return name in asked.binary_writes or not is_plain_text(data)


def _text(output: bytes) -> str:
    try:
        return output.decode()
    except UnicodeDecodeError as error:
        raise InputError(
            "The reference prints bytes that are not UTF-8, which no case can hold. "
            "Have it write them to a file."
        ) from error


@contextmanager
def reference_errors(what: str) -> Iterator[None]:
    """Report the `ValueError` that a reference package raises on input it cannot understand."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"The reference cannot answer {what}: {error}.") from error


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
