"""A job on a worker: the submission built and run, with the cache used for each step."""

import dataclasses
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from grader._base.cache import digest, harness_digest
from grader._base.facts import Flag, FlagKind
from grader._comparing.judging import judge
from grader._comparing.messages import messages_of
from grader._comparing.verdict import Judged, Judgement, Verdict
from grader._course.case import Case
from grader._course.settings import Limits
from grader._course.suite import Suite
from grader._grading.build_facts import unbuilt, with_build
from grader._grading.case_runner import CaseRunner
from grader._grading.checker import open_checker
from grader._grading.entry_point import EntryPoint, best_entry_point
from grader._grading.interactor import open_interactor, with_interactor
from grader._grading.invocations import invocation_for
from grader._grading.job import Job, Postponed, Runs, Transcripts
from grader._grading.worker import Worker
from grader._kinds.console import sources_without_slips
from grader._kinds.explanations import with_explanations
from grader._kinds.kind import Subject
from grader._kinds.registry import examine, only_behaviour
from grader._languages.case_code import CodeBuilds, ProgramRunner
from grader._languages.compiler import Compiler
from grader._languages.libraries import build_again, build_libraries
from grader._languages.program import Build, BuildFailure, Program
from grader._languages.project import Project, assemble, is_named_main
from grader._languages.registry import languages_for
from grader._marking.points import automatic_score, max_score
from grader._marking.rulings import Rulings
from grader._running.disks import RunnerPerDisk
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.sandbox import Sandbox
from grader._sandbox.transcript import Transcript
from grader._staff_command import tools

_SECONDS_BETWEEN_SAVES = 2
_OUTPUT_GROWTH_BY_TAGS = 16


class _Saved(Struct):
    build: Build
    transcripts: dict[str, Transcripts] = {}  # by entry file


def program_key(worker: Worker, job: Job) -> str:
    """A digest of everything that could change what is built, or what it does when invoked."""
    settings = job.suite.settings
    return digest(
        (
            job.language,
            job.sources.files,
            job.sources.data,
            job.suite.provided,
            settings.replaceable,
        ),
        (settings.language, settings.main, settings.standard, settings.jdk, settings.encoding),
        (settings.compiler_flags, settings.linker_flags, settings.limits.disk_mb),
        (job.suite.needs_a_main, job.suite.calls_functions, job.suite.words_in_tests),
        job.suite.runs_the_work,
        worker.toolchains[languages_for(settings)[job.language].toolchain_key].fingerprint,
        (worker.setup.isolation.level, worker.shortcuts, harness_digest()),
    )


def runs_key(worker: Worker, job: Job) -> str:
    suite = job.suite.fingerprint, tools.versions(job.suite.settings)
    return digest(program_key(worker, job), suite, job.sources.repairs, job.mended, job.explains)


def project_of(job: Job) -> Project:
    """The course's sources are for its own language. Work in another gets only its data."""
    settings = job.suite.settings
    languages = languages_for(settings)
    suffixes, provided = languages[job.language].suffixes, job.suite.provided
    defaults = list(settings.replaceable)
    if job.language == settings.language_name:
        return assemble(job.sources, suffixes, provided, settings.main, settings.encoding, defaults)
    own_suffixes = languages[settings.language_name].suffixes
    data = {path: content for path, content in provided.items() if not path.endswith(own_suffixes)}
    return assemble(job.sources, suffixes, data, defaults=defaults)


class BuiltSubmission:
    """Use `open_submission`. A sandbox is opened only when the cache lacks something."""

    def __init__(self, worker: Worker, job: Job, stack: ExitStack) -> None:
        self.worker, self.job, self._stack = worker, job, stack
        self.language = languages_for(job.suite.settings)[job.language]
        self.project = project_of(job)
        self._checker = stack.enter_context(open_checker(worker, job.suite, alone=job.alone))
        self._key, self._last_save = program_key(worker, job), time.monotonic()
        self._sandboxes: list[Sandbox] = []
        self._code_builds: dict[int, CodeBuilds] = {}  # by the id of each program
        saved = worker.cache.get(self._key, _Saved)
        self.build = saved.build if saved else self._built()
        self.transcripts = saved.transcripts if saved else {}
        for entry, earlier in job.earlier.items():
            self.transcripts.setdefault(entry, {}).update(earlier)
        self._answers = messages_of(job.suite).answers
        self._case_runners: dict[str, CaseRunner] = {}
        self._judged: dict[str, Judged] = {}  # the last of each case
        self._edited: dict[str, _Saved] = {}
        self.left_cases_out = False

    def _built(self) -> Build:
        """If no main builds, the tests that need none can still pass."""
        suite, language = self.job.suite, self.language
        tries_mains = (
            suite.needs_a_main if suite.runs_the_work else language.entries(self.project.sources)
        )
        mains = language.build_all(self.compiler, self.project) if tries_mains else None
        if mains and (mains.programs or not suite.calls_functions):
            return mains
        libraries = build_libraries(language, self.compiler, self.project, suite.words_in_tests)
        if not mains:
            return libraries
        errors = mains.failures[0].errors
        programs = tuple(replace(each, errors_as_a_program=errors) for each in libraries.programs)
        return Build(programs, libraries.failures) if programs else mains

    @cached_property
    def compiler(self) -> Compiler:
        return self._stack.enter_context(self.open_compiler(self.job.suite.settings.limits))

    @contextmanager
    def open_compiler(self, limits: Limits) -> Iterator[Compiler]:
        with self.worker.compiler(self.language, limits, alone=self.job.alone) as compiler:
            self._sandboxes.append(compiler.sandbox)
            with open_interactor(self.worker, self.job) as play:
                yield dataclasses.replace(compiler, play=play)

    def open_runner(self, program: Program, in_new_sandbox: bool = False) -> "closing[Runner]":
        return closing(RunnerPerDisk(partial(self._open_on_one_disk, program, in_new_sandbox)))

    @contextmanager
    def _open_on_one_disk(
        self, program: Program, in_new_sandbox: bool, limits: Limits
    ) -> Iterator[Runner]:
        builds = self.code_builds(program)
        in_new_sandbox |= limits.disk_mb != self.job.suite.settings.limits.disk_mb
        with (
            self.open_compiler(limits) if in_new_sandbox else nullcontext(self.compiler) as own,
            closing(ProgramRunner(builds, own, quick=self.worker.shortcuts)) as runner,
        ):
            yield runner

    def code_builds(self, program: Program, project: Project | None = None) -> CodeBuilds:
        """The first call for an edited copy gives its `project`."""
        if id(program) not in self._code_builds:
            builds = CodeBuilds(
                self.language, project or self.project, program, self.job.suite.cases
            )
            self._code_builds[id(program)] = builds
        return self._code_builds[id(program)]

    def invocation_for(self, program: Program, case: Case) -> Invocation:
        invocation = invocation_for(case, self.job.suite.settings, self.project, program.entry)
        return with_interactor(invocation, case, self.job.suite)

    def judge(self, case: Case, transcript: Transcript) -> Judgement:
        known = self._judged.get(case.id)
        if not (known and known.case is case and known.transcript is transcript):
            checked = self._checker(case, transcript)
            said = judge(case, transcript, self.job.suite.settings, checked, self._answers)
            known = self._judged[case.id] = Judged(case, transcript, said)
        return known.judgement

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

    def run_edited(
        self, program: Program, sources: Mapping[str, str], cases: Sequence[Case], *, judged: bool
    ) -> dict[str, Transcript] | None:
        """What a copy with these sources does in each case, or None if it does not build. Its
        failures are confirmed the plain way only if it is to be `judged`."""
        key, saved = self._edited_copy(program, sources)
        if not saved.build.programs:
            return None
        transcripts = saved.transcripts.setdefault(program.entry, {})
        runner = CaseRunner(
            # The original ended in these cases, so a copy that hangs is of no use.
            dataclasses.replace(self.job, most_hangs=1),
            transcripts,
            partial(self.invocation_for if judged else self._with_room_for_tags, program),
            self.judge if judged else lambda _case, _transcript: Judgement(Verdict.PASS),
            partial(self.open_runner, saved.build.programs[0]),
            trusts_shortcuts=self._case_runners[program.entry].trusts_shortcuts,
        )
        known = dict(transcripts)
        ran = runner.run(cases)
        if transcripts != known and not any(each.overloaded for each in transcripts.values()):
            self.worker.cache.put(key, saved)
        return {each.case.id: each.transcript for each in ran}

    def _with_room_for_tags(self, program: Program, case: Case) -> Invocation:
        invocation = self.invocation_for(program, case)
        room = min(_OUTPUT_GROWTH_BY_TAGS * invocation.limits.output_kb, 1 << 16)
        return replace(invocation, limits=replace(invocation.limits, output_kb=room))

    def _edited_copy(self, program: Program, sources: Mapping[str, str]) -> tuple[str, _Saved]:
        key = digest(self._key, program.entry, sources)
        if key not in self._edited:
            project = dataclasses.replace(self.project, sources=sources, is_edited_copy=True)
            saved = self.worker.cache.get(key, _Saved)
            if saved is None:
                built = build_again(self.language, self.compiler, project, program)
                saved = _Saved(Build((built,) if isinstance(built, Program) else (), ()))
            for copy in saved.build.programs:
                self.code_builds(copy, project)
            self._edited[key] = saved
        return key, self._edited[key]

    def _subject(self, program: Program, whole: Suite) -> Subject:
        return Subject(
            language=self.language,
            project=self.project,
            program=program,
            whole=whole,
            rulings=self.job.rulings,
            run=partial(self.run, program),
            run_edited=partial(self.run_edited, program),
            open_compiler=self.open_compiler,
            shared_compiler=lambda: self.compiler,
            invocation_for=partial(self.invocation_for, program),
            judge=self.judge,
            cache=self.worker.cache,
            program_key=self._key,
            may_go_on=self._may_go_on,
        )

    def _may_go_on(self, hangs: int) -> bool:
        is_over = self.job.most_hangs is not None and hangs >= self.job.most_hangs
        self.left_cases_out |= is_over
        return not is_over

    def without_slips(self) -> Program:
        """The program with its accepted slips put right."""
        program = self.entry_point.program
        sources = sources_without_slips(self._subject(program, self.job.suite))
        if sources == self.project.sources:
            return program
        return self._edited_copy(program, sources)[1].build.programs[0]

    @cached_property
    def entry_point(self) -> EntryPoint:
        # With no public case, there is no check to agree with.
        public = self.job.suite.public()
        if not (public.cases or public.test_files):
            public = self.job.suite

        def public_scores(program: Program) -> list[float]:
            # With no rulings, so that one on a wording never changes which program is graded.
            subject = dataclasses.replace(self._subject(program, public), rulings=Rulings())
            return [automatic_score(public.settings, run) for run in examine(subject, public)]

        return best_entry_point(self.build.programs, public_scores, max_score(public.settings))

    def runs(self, part: Suite | None = None) -> Runs:
        """For the job's suite, or for a part of it."""
        suite, settings = part or self.job.suite, self.job.suite.settings
        if self.build.programs and not self._only_a_stray_file_built():
            examined = examine(self._subject(self.entry_point.program, self.job.suite), suite)
            runs = [with_build(r, self.project, self.build, self.entry_point) for r in examined]
        else:
            runs = [unbuilt(suite, self.project, self.build)]
        flags: tuple[Flag, ...] = ()
        if self.language.name != settings.language_name:
            flags = (Flag(FlagKind.OTHER_LANGUAGE, (self.language.label,)),)
        language, mended = self.language.name, self.job.mended
        return tuple(
            replace(run, language=language, mended=mended, flag_facts=flags + run.flag_facts)
            for run in runs
        )

    def explained(self, runs: Runs, part: Suite | None = None) -> Runs:
        """With what the sanitizers say of a failure, which takes another build."""
        if not (self.job.explains and any(run.mistakes for run in runs)):
            return runs
        subject = self._subject(self.entry_point.program, self.job.suite)
        return tuple(with_explanations(subject, (part or self.job.suite).cases, runs))

    def _only_a_stray_file_built(self) -> bool:
        """If so, the real program is among those that did not build, and its errors are shown.
        A stray file earns nothing, and looks less like the work than one that did not build.
        This goes by the whole suite, whatever part of it is asked for, and whatever is ruled."""
        if not any(map(self._may_be_the_real_program, self.build.failures)):
            return False
        whole = only_behaviour(self.job.suite)
        subject = self._subject(self.entry_point.program, self.job.suite)
        cases = examine(dataclasses.replace(subject, rulings=Rulings()), whole)[-1].cases
        return not any(
            case.verdict.earns_points or case.verdict is Verdict.NOT_RUN for case in cases
        )

    def _may_be_the_real_program(self, failure: BuildFailure) -> bool:
        program, weight_of = self.entry_point.program, self.project.weight_of
        return (
            failure.entry in program.sources  # what built is then only a part of it
            or (is_named_main(failure.entry) and not is_named_main(program.entry))
            or weight_of(failure.entry) >= weight_of(program.entry)
        )

    @property
    def was_overloaded(self) -> bool:
        return any(sandbox.was_overloaded for sandbox in self._sandboxes) or any(
            each.overloaded for own in self.transcripts.values() for each in own.values()
        )

    def _save_now_and_then(self) -> None:
        if time.monotonic() - self._last_save > _SECONDS_BETWEEN_SAVES:
            self.save()

    def _could_be_a_broken_toolchain(self) -> bool:
        """A broken one shows as a failed build or a bad ending, which a unit test may hide."""
        ran = [each for own in self.transcripts.values() for each in dict(own).values()]
        ended_badly = any(each.exit_status or not each.stop.is_normal for each in ran)
        return ended_badly or bool(self.build.failures or self.job.suite.test_files)

    def save(self) -> None:
        self._last_save = time.monotonic()
        if self._could_be_a_broken_toolchain():
            self.worker.rule_out_our_fault(self.language)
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


def run_job(worker: Worker, job: Job) -> Runs | Postponed:
    with open_submission(worker, job) as submission:
        runs = submission.runs()
        if submission.left_cases_out:
            return Postponed(submission.transcripts)
        runs = submission.explained(runs)
    if not submission.was_overloaded:
        worker.cache.put(runs_key(worker, job), runs)
    return runs
