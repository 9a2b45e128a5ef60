"""A job on a worker: the submission built, run and marked, with the cache used for each step."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from grader._base.cache import digest, harness_digest
from grader._base.facts import Flag, FlagKind
from grader._comparing.judging import judge
from grader._comparing.messages import messages_of
from grader._comparing.verdict import Judged, Judgement, Verdict
from grader._course.case import Case
from grader._course.suite import Suite
from grader._grading.case_runner import CaseRunner
from grader._grading.checker import open_checker
from grader._grading.entry_point import EntryPoint, best_entry_point
from grader._grading.invocations import invocation_for
from grader._grading.job import Job, Postponed, Transcripts
from grader._grading.result import unbuilt, with_build
from grader._grading.worker import Worker, install
from grader._kinds.console import marked
from grader._languages.compiler import Compiler
from grader._languages.program import Build, Program
from grader._languages.project import Project, assemble
from grader._languages.registry import languages_for
from grader._marking.results import Result
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.transcript import Transcript

_SECONDS_BETWEEN_SAVES = 2


class _Saved(Struct):
    build: Build
    transcripts: dict[str, Transcripts] = {}  # by entry file


def program_key(worker: Worker, job: Job) -> str:
    """A digest of everything that could change what is built, or what it does when invoked."""
    settings = job.suite.settings
    return digest(
        (job.language, job.sources.files, job.sources.data, job.suite.provided),
        (settings.language, settings.main, settings.standard, settings.jdk),
        (settings.compiler_flags, settings.linker_flags, settings.limits.disk_mb),
        worker.toolchains[job.language].fingerprint,
        (worker.setup.isolation.level, worker.shortcuts, harness_digest()),
    )


def result_key(worker: Worker, job: Job) -> str:
    return digest(program_key(worker, job), job.suite.fingerprint, job.sources.repairs)


def project_of(job: Job) -> Project:
    """The course's sources are for its own language. Work in another gets only its data."""
    settings = job.suite.settings
    languages = languages_for(settings)
    suffixes, provided = languages[job.language].suffixes, job.suite.provided
    if job.language == settings.language_name:
        return assemble(job.sources, suffixes, provided, settings.main)
    own_suffixes = languages[settings.language_name].suffixes
    data = {path: content for path, content in provided.items() if not path.endswith(own_suffixes)}
    return assemble(job.sources, suffixes, data)


class BuiltSubmission:
    """Use `open_submission`. A sandbox is opened only when the cache lacks something."""

    def __init__(self, worker: Worker, job: Job, stack: ExitStack) -> None:
        self.worker, self.job, self._stack = worker, job, stack
        self.language = languages_for(job.suite.settings)[job.language]
        self.project = project_of(job)
        self._checker = stack.enter_context(open_checker(worker, job.suite, alone=job.alone))
        self._key, self._last_save = program_key(worker, job), time.monotonic()
        saved = worker.cache.get(self._key, _Saved)
        self.build = saved.build if saved else self.language.build_all(self.compiler, self.project)
        self.transcripts = saved.transcripts if saved else {}
        for entry, earlier in job.earlier.items():
            self.transcripts.setdefault(entry, {}).update(earlier)
        self._answers = messages_of(job.suite).answers
        self._case_runners: dict[str, CaseRunner] = {}
        self.left_cases_out = False

    @cached_property
    def compiler(self) -> Compiler:
        return self._stack.enter_context(self._new_compiler())

    def _new_compiler(self) -> AbstractContextManager[Compiler]:
        limits = self.job.suite.settings.limits
        return self.worker.compiler(self.language, limits, alone=self.job.alone)

    @contextmanager
    def open_runner(self, program: Program, in_new_sandbox: bool = False) -> Iterator[Runner]:
        with ExitStack() as stack:
            compiler = (
                stack.enter_context(self._new_compiler()) if in_new_sandbox else self.compiler
            )
            installed = install(program, compiler)
            if self.worker.shortcuts:
                yield stack.enter_context(closing(self.language.quick_runner(installed)))
            else:
                yield self.language.process_runner(installed)

    def invocation_for(self, program: Program, case: Case) -> Invocation:
        return invocation_for(case, self.job.suite.settings, self.project, program.entry)

    def judge(self, case: Case, transcript: Transcript) -> Judgement:
        checked = self._checker(case, transcript)
        return judge(case, transcript, self.job.suite.settings, checked, self._answers)

    def run(self, program: Program, cases: Sequence[Case]) -> list[Judged]:
        if program.entry not in self._case_runners:
            self._case_runners[program.entry] = CaseRunner(
                self.job,
                self.transcripts.setdefault(program.entry, {}),
                partial(self.invocation_for, program),
                self.judge,
                partial(self.open_runner, program),
                self._save_now_and_then,
            )
        judged = self._case_runners[program.entry].run(cases)
        self.left_cases_out |= len(judged) < len(cases)
        return judged

    @cached_property
    def entry_point(self) -> EntryPoint:
        return best_entry_point(self.build.programs, lambda each: self._marked(each, self._public))

    @cached_property
    def _public(self) -> Suite:
        """What a student's check sees. With no public case, there is no check to agree with."""
        public = self.job.suite.public()
        return public if public.cases else self.job.suite

    def result(self, part: Suite | None = None) -> Result:
        """For the job's suite, or for a part of it."""
        suite, settings = part or self.job.suite, self.job.suite.settings
        if self.build.programs and not self._only_a_stray_file_built():
            result = self._marked(self.entry_point.program, suite)
            result = with_build(result, self.project, self.build, self.entry_point)
        else:
            result = unbuilt(suite, self.project, self.build)
        if self.language.name != settings.language_name:
            flag = Flag(FlagKind.OTHER_LANGUAGE, (self.language.label,))
            result = replace(result, flag_facts=(flag, *result.flag_facts))
        return replace(result, language=self.language.name)

    def _marked(self, program: Program, suite: Suite) -> Result:
        inspection = self.language.inspect(program, self.project, suite.settings)
        judged, literals = self.run(program, suite.cases), []
        if any(each.failed for each in judged):
            sources = {path: self.project.sources[path] for path in program.sources}
            literals = list(self.language.literals(sources))
        whole = suite if suite is self._public else self.job.suite
        result = marked(suite, judged, inspection.problems, literals, whole)
        return replace(result, flag_facts=inspection.flags)

    def _only_a_stray_file_built(self) -> bool:
        """If so, the real program is among those that did not build, and its errors are shown.
        This goes by the whole suite, whatever part of it is asked for."""
        if not self.build.failures:
            return False
        whole = self.job.suite.narrowed(self.job.suite.cases)
        cases = self._marked(self.entry_point.program, whole).cases
        return not any(
            case.verdict.earns_points or case.verdict is Verdict.NOT_RUN for case in cases
        )

    @property
    def was_overloaded(self) -> bool:
        return any(each.overloaded for own in self.transcripts.values() for each in own.values())

    def _save_now_and_then(self) -> None:
        if time.monotonic() - self._last_save > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        self._last_save = time.monotonic()
        # Copied first, as cases may be running side by side.
        kept = {
            entry: {key: each for key, each in dict(own).items() if not each.overloaded}
            for entry, own in self.transcripts.items()
        }
        self.worker.cache.put(self._key, _Saved(self.build, kept))


@contextmanager
def open_submission(worker: Worker, job: Job) -> Iterator[BuiltSubmission]:
    with ExitStack() as stack:
        submission = BuiltSubmission(worker, job, stack)
        stack.callback(submission.save)
        yield submission


def grade(worker: Worker, job: Job) -> Result | Postponed:
    with open_submission(worker, job) as submission:
        result = submission.result()
    if submission.left_cases_out:
        return Postponed(submission.transcripts)
    if not submission.was_overloaded:
        worker.cache.put(result_key(worker, job), result)
    return result
