"""Grading many submissions: the cache first, then the pool, then what had to wait."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from grader._base.errors import HarnessError, InputError
from grader._base.facts import Flag, FlagKind
from grader._base.text import visible, visible_lines
from grader._base.version import __version__
from grader._course.assignment import Assignment
from grader._course.suite import Suite
from grader._grading.built_submission import grade, result_key
from grader._grading.checker import build_checkers
from grader._grading.job import Job, Postponed
from grader._grading.planning import Plan
from grader._grading.pool import run_all
from grader._grading.result import with_student
from grader._grading.staff_input import StaffInput
from grader._grading.worker import Worker
from grader._intake.gather import gather
from grader._intake.submission import RefusedError, Submission
from grader._languages.registry import language_of, languages_for, own_language, source_suffixes
from grader._marking.points import describe, not_run
from grader._marking.results import Result, Results, Status

_HANGS_BEFORE_POSTPONING = 2
Elsewhere = Callable[[Iterable[tuple[int, Job]]], Iterable[tuple[int, Result]]]


def job_or_result(suite: Suite, submission: Submission, worker: Worker) -> Job | Result:
    """A result if there is nothing to run."""
    settings, own = suite.settings, own_language(suite.settings)
    try:
        sources = gather(submission, source_suffixes(settings))
    except RefusedError as refusal:
        return not_run(suite, Status.REFUSED, visible(f"Not opened: {refusal}"))
    except OSError as error:
        return _our_fault(suite, f"cannot read {error.filename}: {error.strerror}")
    # A program in another language would go round the course's driver.
    files = own.own_files(sources.files) if settings.main else sources.files
    language = language_of(files, settings)
    if language is None:
        others = [*map(visible, sources.files), *sources.others][:5]
        found = f", only {', '.join(others)}" if others else ""
        result = not_run(suite, Status.NO_SUBMISSION, f"No {own.label} source{found}")
        flags = (Flag(FlagKind.NO_SOURCE_AMONG, (", ".join(others),)),) if others else ()
        return structs.replace(result, flag_facts=flags)
    if language.name not in worker.toolchains:
        return _our_fault(suite, f"no {language.label} compiler. {language.how_to_get}")
    return Job(suite=suite, sources=sources, language=language.name)


def _our_fault(suite: Suite, cause: object) -> Result:
    if isinstance(cause, Exception) and not isinstance(cause, HarnessError | InputError):
        cause = f"{type(cause).__name__}: {cause}"
    return not_run(suite, Status.HARNESS_ERROR, visible_lines(f"Our fault: {cause}"))


def prepare_for(worker: Worker, job: Job, *, prove: bool = True) -> None:
    """Cheap unless the job is the first with its language or its checkers."""
    worker.prepare([languages_for(job.suite.settings)[job.language]], prove=prove)
    build_checkers(worker, job.suite)


def _require_toolchains(worker: Worker, suites: Iterable[Suite]) -> None:
    for settings in {suite.name: suite.settings for suite in suites}.values():
        worker.toolchain(own_language(settings))


def grade_all(
    work: Sequence[tuple[Assignment, Submission]],
    worker: Worker,
    cores: int,
    on_done: Callable[[], None] = lambda: None,
    amend: Callable[[Job, str], Job] = lambda job, _student: job,
    elsewhere: Elsewhere | None = None,
) -> list[Result]:
    """`amend` sees each job, with its student. Jobs that fail `elsewhere` are done here."""
    results: dict[int, Result] = {}

    def finish(index: int, result: Result) -> None:
        results[index] = with_student(result, work[index][1])
        on_done()

    def unfinished_jobs() -> Iterator[tuple[int, Job]]:
        for index, (assignment, submission) in enumerate(work):
            if index in results:
                continue
            job = job_or_result(assignment.suite, submission, worker)
            if isinstance(job, Job):
                job = amend(job, submission.student)
                job = worker.cache.get(result_key(worker, job), Result) or job
            if isinstance(job, Job):
                yield index, job
            else:
                finish(index, job)

    def prepare() -> None:
        for _, job in unfinished_jobs():
            prepare_for(worker, job)

    _require_toolchains(worker, [assignment for assignment, _ in work])
    if elsewhere:
        prepare()
        for index, result in elsewhere(unfinished_jobs()):
            finish(index, result)
    # Sources are read a second time, so that only those being graded are in memory.
    for index, result in run_jobs(partial(grade, worker), unfinished_jobs(), cores, prepare):
        finish(index, result)
    return [results[index] for index in range(len(work))]


def run_jobs(
    work: Callable[[Job], Result | Postponed],
    jobs: Iterable[tuple[int, Job]],
    cores: int,
    prepare: Callable[[], None] | None = None,
) -> Iterator[tuple[int, Result]]:
    """A job that hangs goes on when all others are done. One that fails is retried with nothing
    else running, and only then called our fault."""
    postponed, failed = [], []

    def results_of(
        outcomes: Iterable[tuple[int, Job, object]],
    ) -> Iterator[tuple[int, Result]]:
        for index, job, outcome in outcomes:
            if isinstance(outcome, Result):
                yield index, outcome
            elif isinstance(outcome, Postponed):
                postponed.append(
                    (index, replace(job, most_hangs=None, earlier=outcome.transcripts))
                )
            else:
                failed.append((index, replace(job, most_hangs=None, alone=True)))

    first = ((index, replace(job, most_hangs=_HANGS_BEFORE_POSTPONING)) for index, job in jobs)
    yield from results_of(run_all(work, first, cores, prepare))
    share = max(1, cores // max(1, len(postponed)))
    later = [(index, replace(job, cores=share)) for index, job in postponed]
    yield from results_of(run_all(work, later, cores))
    for retry in failed:
        for index, job, outcome in run_all(work, [retry], 1):
            yield index, outcome if isinstance(outcome, Result) else _our_fault(job.suite, outcome)


def class_results(
    plan: Plan, graded: Iterable[Result], staff: StaffInput, worker: Worker
) -> Results:
    final = [
        staff.final(result, submission, assignment)
        for result, (assignment, submission) in zip(graded, plan.work, strict=True)
    ]
    results = as_results(plan.assignments, final, worker)
    return structs.replace(results, unclaimed=tuple(map(visible, plan.unclaimed)))


def as_results(suites: Sequence[Suite], final: Sequence[Result], worker: Worker) -> Results:
    languages = sorted({result.language for result in final} - {""})
    return Results(
        version=__version__,
        sandbox=worker.setup.isolation.level,
        sandbox_gaps=tuple(worker.setup.isolation.gaps()),
        toolchains={name: worker.toolchains[name].version for name in languages},
        assignments=tuple(map(describe, suites)),
        submissions=tuple(final),
    )
