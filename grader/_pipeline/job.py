"""Grading one submission: a self-contained job that any `concurrent.futures` executor can run."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grader._base.cache import Cache, digest, harness_digest
from grader._build.building import Build, build_all
from grader._build.language import Language, Program, Workshop
from grader._build.languages import files_in
from grader._intake.submission import Sources
from grader._pipeline.choice import Candidate, best_of
from grader._pipeline.trial import Record, try_cases
from grader._pipeline.verdicts import result_of, unbuilt
from grader._run.machine import Machine
from grader._run.session import Session
from grader._run.transcript import Transcript
from grader._score.mistakes import Judged
from grader._score.results import Result
from grader._suite.assignment import Assignment
from grader._suite.case import Case

_SECONDS_BETWEEN_SAVES = 2


@dataclass(frozen=True)
class Job:
    assignment: Assignment
    sources: Sources
    language: Language
    machine: Machine
    cache: Cache
    alone: bool = False  # nothing else is running, so the wall clock can be believed

    @cached_property
    def run_key(self) -> str:
        """Everything that could change what the program does."""
        return digest(
            files_in(self.language, self.sources.files),
            self.machine.toolchain(self.language).fingerprint,
            self.assignment.settings.limits,
            self.machine.site.isolation.level,
            self.machine.warm,
            harness_digest(),
        )

    @property
    def result_key(self) -> str:
        sources = self.sources
        return digest(self.run_key, self.assignment.fingerprint, sources.files, sources.repairs)


class _Saved(Struct):
    build: Build
    records: dict[str, Record] = {}  # by entry


class Bench:
    """A submission being worked on. The sandbox opens only when the cache lacks something."""

    def __init__(self, job: Job, stack: ExitStack) -> None:
        self.job, self._stack = job, stack
        self._last_save = time.monotonic()
        self._saved = job.cache.get(job.run_key, _Saved) or _Saved(self._build())
        self.build = self._saved.build

    @cached_property
    def workshop(self) -> Workshop:
        job = self.job
        limits = job.assignment.settings.limits
        return self._stack.enter_context(
            job.machine.workshop(job.language, limits, alone=job.alone)
        )

    def _build(self) -> Build:
        sources = files_in(self.job.language, self.job.sources.files)
        return build_all(self.job.language, self.workshop, sources)

    def session(self, program: Program) -> AbstractContextManager[Session]:
        job = self.job
        return job.machine.session(job.language, self.workshop, program, job.assignment.settings)

    def play(self, program: Program, cases: Sequence[Case]) -> list[Judged]:
        record = self._saved.records.setdefault(program.entry, Record())
        settings = self.job.assignment.settings
        return try_cases(cases, settings, record, lambda: self.session(program), self._progress)

    def chosen(self) -> Candidate:
        return best_of(self.build.programs, self.job.assignment, self.play, self.job.sources)

    def result(self, part: Assignment | None = None) -> Result:
        """For the job's assignment, or for a part of it."""
        job, assignment = self.job, part or self.job.assignment
        if not self.build.programs:
            result = unbuilt(assignment, job.sources, self.build)
        else:
            chosen = self.chosen()
            judged = self.play(chosen.program, assignment.cases)
            result = result_of(assignment, job.sources, self.build, chosen, judged)
        if job.language.name != job.assignment.settings.language:
            flag = f"Written in {job.language.label}, which is not the assignment's language"
            result = replace(result, flags=(flag, *result.flags))
        result = replace(result, language=job.language.name)
        if not part and not any(each.overloaded for each in self._transcripts()):
            job.cache.put(job.result_key, result)
        return result

    def _transcripts(self) -> Iterator[Transcript]:
        for record in self._saved.records.values():
            yield from record.transcripts.values()

    def _progress(self) -> None:
        if time.monotonic() - self._last_save > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        self._last_save = time.monotonic()
        records = {
            entry: replace(
                record,
                transcripts={k: t for k, t in record.transcripts.items() if not t.overloaded},
            )
            for entry, record in self._saved.records.items()
        }
        self.job.cache.put(self.job.run_key, _Saved(self.build, records))


@contextmanager
def open_bench(job: Job) -> Iterator[Bench]:
    with ExitStack() as stack:
        bench = Bench(job, stack)
        try:
            yield bench
        finally:
            bench.save()


def grade(job: Job) -> Result:
    with open_bench(job) as bench:
        return bench.result()
