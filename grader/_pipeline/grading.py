"""Grading many submissions: the cache first, then the pool, then second tries alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from grader._base.cache import Cache
from grader._base.errors import HarnessError, InputError
from grader._base.text import visible, visible_lines
from grader._base.version import __version__
from grader._build.language import Language
from grader._build.languages import LANGUAGES, SUFFIXES, language_of
from grader._intake.gather import gather
from grader._intake.submission import RefusedError, Submission
from grader._pipeline.job import Job, grade
from grader._pipeline.planning import Plan
from grader._pipeline.pool import run_all
from grader._pipeline.verdicts import signed
from grader._run.machine import Machine
from grader._score.overrides import Overrides
from grader._score.points import describe, not_run
from grader._score.results import Result, Results, Status
from grader._suite.assignment import Assignment


def job_or_result(
    assignment: Assignment, submission: Submission, machine: Machine, cache: Cache
) -> Job | Result:
    """A result if there is nothing to run."""
    try:
        sources = gather(submission, SUFFIXES)
    except RefusedError as refusal:
        return not_run(assignment, Status.REFUSED, visible(f"Not opened: {refusal}"))
    except OSError as error:
        return _our_fault(assignment, f"cannot read {error.filename}: {error.strerror}")
    language = language_of(sources.files, assignment.settings.language)
    if language is None:
        found = f", only {', '.join(sources.others)}" if sources.others else ""
        label = LANGUAGES[assignment.settings.language].label
        return not_run(assignment, Status.NO_SUBMISSION, visible(f"No {label} source{found}"))
    if language.name not in machine.toolchains:
        return _our_fault(assignment, f"no {language.label} compiler. {language.how_to_get}")
    return Job(assignment, sources, language, machine, cache)


def _our_fault(assignment: Assignment, cause: object) -> Result:
    if isinstance(cause, Exception) and not isinstance(cause, HarnessError | InputError):
        cause = f"{type(cause).__name__}: {cause}"
    return not_run(assignment, Status.HARNESS_ERROR, visible_lines(f"Our fault: {cause}"))


def grade_all(
    work: Sequence[tuple[Assignment, Submission]],
    machine: Machine,
    cache: Cache,
    workers: int,
    on_done: Callable[[], None] = lambda: None,
) -> list[Result]:
    results: dict[int, Result] = {}

    def finish(index: int, result: Result) -> None:
        results[index] = signed(result, work[index][1])
        on_done()

    for assignment, _ in work:
        machine.toolchain(LANGUAGES[assignment.settings.language])
    pending, languages = [], dict[str, Language]()
    for index, (assignment, submission) in enumerate(work):
        job = job_or_result(assignment, submission, machine, cache)
        known = cache.get(job.result_key, Result) if isinstance(job, Job) else job
        if known:
            finish(index, known)
        elif isinstance(job, Job):
            pending.append(index)
            languages[job.language.name] = job.language
    if pending:
        machine = machine.ready_for(languages.values())

    def jobs() -> Iterator[tuple[int, Job]]:
        # Read again, so that only the sources being graded are in memory.
        for index in pending:
            job = job_or_result(*work[index], machine, cache)
            if isinstance(job, Job):
                yield index, job
            else:
                finish(index, job)

    for index, result in run_jobs(jobs(), workers):
        finish(index, result)
    return [results[index] for index in range(len(work))]


def run_jobs(
    jobs: Iterable[tuple[int, Job]], workers: int, work: Callable[[Job], Result] = grade
) -> Iterator[tuple[int, Result]]:
    """A job that fails in company gets a second try alone before it is called our fault."""
    again = []
    for index, job, outcome in run_all(work, jobs, workers):
        if isinstance(outcome, Result):
            yield index, outcome
        else:
            again.append((index, replace(job, alone=True)))
    for retry in again:
        for index, job, outcome in run_all(work, [retry], 1):
            if isinstance(outcome, Exception):
                outcome = _our_fault(job.assignment, outcome)
            yield index, outcome


def class_results(
    plan: Plan, graded: Sequence[Result], overrides: Overrides, machine: Machine
) -> Results:
    languages = sorted({result.language for result in graded} - {""})
    return Results(
        version=__version__,
        sandbox=machine.site.isolation.level,
        sandbox_gaps=tuple(machine.site.isolation.gaps()),
        toolchains={name: machine.toolchains[name].version for name in languages},
        unclaimed=tuple(map(visible, plan.unclaimed)),
        assignments=tuple(map(describe, plan.assignments)),
        submissions=tuple(
            overrides.apply(result, submission, assignment)
            for result, (assignment, submission) in zip(graded, plan.work, strict=True)
        ),
    )
