"""Grading many submissions: the cache first, then the pool, then what had to wait."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from grader._base.errors import HarnessError, InputError
from grader._base.facts import Flag, FlagKind
from grader._base.text import visible, visible_lines
from grader._base.version import __version__
from grader._course.assignment import Assignment
from grader._course.suite import Suite
from grader._decisions.teams import upload_key
from grader._grading.built_submission import run_job, runs_key
from grader._grading.job import Job, Postponed, Runs
from grader._grading.pool import run_all
from grader._grading.preparing import prepare_tests
from grader._grading.team_runs import TeamRuns
from grader._grading.worker import Worker
from grader._intake.gather import gather
from grader._intake.submission import RefusedError, Submission
from grader._kinds.registry import not_run
from grader._languages.registry import (
    language_of,
    languages_for,
    needed_languages,
    own_language,
    source_suffixes,
)
from grader._marking.decided import Decided
from grader._marking.grade import NOTHING_DECIDED
from grader._marking.hand_in import HandIn
from grader._marking.results import Circumstances
from grader._marking.run import Run, Status

_HANGS_BEFORE_POSTPONING = 2
Elsewhere = Callable[[Iterable[tuple[int, Job]]], Iterable[tuple[int, Runs]]]


def job_or_run(suite: Suite, submission: Submission, worker: Worker) -> Job | Run:
    """The finished run, if there is nothing to build."""
    settings, own = suite.settings, own_language(suite.settings)
    try:
        sources = gather(submission, source_suffixes(settings), settings.encoding)
    except RefusedError as refusal:
        return not_run(suite, Status.REFUSED, visible(f"Not opened: {refusal}"))
    except OSError as error:
        return _our_fault(suite, f"cannot read {error.filename}: {error.strerror}")
    # A program in another language would go round the course's driver.
    files = own.own_files(sources.files) if suite.has_a_driver else sources.files
    language = language_of(files, settings)
    if language is None:
        others = [*map(visible, sources.files), *sources.others][:5]
        found = f", only {', '.join(others)}" if others else ""
        result = not_run(suite, Status.NO_SUBMISSION, f"No {own.label} source{found}")
        flags = (Flag(FlagKind.NO_SOURCE_AMONG, (", ".join(others),)),) if others else ()
        return structs.replace(result, flag_facts=flags)
    if not worker.has_toolchain(language):
        return _our_fault(suite, f"no {language.label} compiler. {language.how_to_get}")
    return Job(suite=suite, sources=sources, language=language.name)


def _our_fault(suite: Suite, cause: object) -> Run:
    if isinstance(cause, Exception) and not isinstance(cause, HarnessError | InputError):
        cause = f"{type(cause).__name__}: {cause}"
    return not_run(suite, Status.HARNESS_ERROR, visible_lines(f"Our fault: {cause}"))


def prepare_for(worker: Worker, job: Job, *, prove: bool = True) -> None:
    """Cheap unless the job is the first with its language or its suite."""
    worker.prepare([languages_for(job.suite.settings)[job.language]], prove=prove)
    prepare_tests(worker, job.suite)


def _require_toolchains(worker: Worker, suites: Iterable[Suite]) -> None:
    for settings in {suite.name: suite.settings for suite in suites}.values():
        for language in needed_languages(settings):
            worker.toolchain(language)


def run_class(
    work: Sequence[tuple[Assignment, Submission]],
    worker: Worker,
    cores: int,
    on_done: Callable[[], None] = lambda: None,
    decided_for: Callable[[int, Job], Decided] = lambda _index, _job: NOTHING_DECIDED,
    elsewhere: Elsewhere | None = None,
) -> list[Runs]:
    """Each submission's runs. Jobs that fail `elsewhere` are done here."""
    teams = TeamRuns(on_done)
    finished, finish = teams.finished, teams.finish

    def unfinished_jobs() -> Iterator[tuple[int, Job]]:
        for index in (index for index in range(len(work)) if index not in finished):
            assignment, submission = work[index]
            job = job_or_run(assignment.suite, submission, worker)
            if isinstance(job, Run):
                finish(index, (job,))
                continue
            decided = decided_for(index, job)
            job = job.as_decided(decided)
            if teams.follows_another(index, _origin(submission) or index, job):
                continue
            # Rulings are no part of the key, so that a new one reruns only those it concerns.
            cached = worker.cache.get(runs_key(worker, job), Runs)
            if needed := decided.runs_to_count(cached or ()):
                finish(index, needed[:1] if needed[0] is needed[1] else needed)
            else:
                yield index, job

    def prepare() -> None:
        for _, job in unfinished_jobs():
            prepare_for(worker, job)

    _require_toolchains(worker, [assignment for assignment, _ in work])
    if elsewhere:
        prepare()
        for index, runs in elsewhere(unfinished_jobs()):
            finish(index, runs)
    # Sources are read a second time, so that only those being graded are in memory.
    for index, runs in run_jobs(partial(run_job, worker), unfinished_jobs(), cores, prepare):
        finish(index, runs)
    return [finished[index] for index in range(len(work))]


def _origin(submission: Submission) -> Hashable:
    """Work that is kept from an earlier download has no files of its own."""
    return submission.parts or upload_key(submission.upload, submission.flags)


def run_once_for_each_team(
    work: Callable[[Job], Runs | Postponed],
    jobs: Mapping[int, Job],
    hand_ins: Sequence[HandIn],
    cores: int,
) -> Iterator[tuple[int, Runs]]:
    """Like `run_jobs`, for kept sources. Each job is under the index of its hand-in."""
    teams = TeamRuns()

    def upload(index: int) -> Hashable:
        each = hand_ins[index]
        return upload_key(each.upload, each.flags) or index

    firsts = [(i, job) for i, job in jobs.items() if not teams.follows_another(i, upload(i), job)]
    for first, runs in run_jobs(work, firsts, cores):
        yield from ((index, runs) for index in teams.finish(first, runs))


def run_jobs(
    work: Callable[[Job], Runs | Postponed],
    jobs: Iterable[tuple[int, Job]],
    cores: int,
    prepare: Callable[[], None] | None = None,
) -> Iterator[tuple[int, Runs]]:
    """A job that hangs goes on when all others are done. One that fails is retried with nothing
    else running, and only then called our fault."""
    postponed, failed = [], []

    def results_of(
        outcomes: Iterable[tuple[int, Job, object]],
    ) -> Iterator[tuple[int, Runs]]:
        for index, job, outcome in outcomes:
            if isinstance(outcome, tuple):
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
            if isinstance(outcome, tuple):
                yield index, outcome
            else:
                yield index, (structs.replace(_our_fault(job.suite, outcome), mended=job.mended),)


def hand_in_of(submission: Submission, assignment: str, runs: Runs = ()) -> HandIn:
    """Runs are cached by content, so whose they are is added apart."""
    flags = (structs.replace(f, details=tuple(map(visible, f.details))) for f in submission.flags)
    return HandIn(
        student=visible(submission.student),
        name=visible(submission.name),
        logins=tuple(sorted({visible(each) for row in submission.fits for each in row.aliases})),
        assignment=assignment,
        platform=submission.platform,
        platform_id=visible(submission.platform_id),
        submitted=submission.submitted,
        late=submission.late,
        late_by=submission.late_by,
        own_due=submission.own_due,
        upload=visible(submission.upload),
        flags=tuple(flags),
        runs=runs,
    )


def circumstances_of(runs: Iterable[tuple[Suite, Run]], worker: Worker) -> Circumstances:
    """Where assignments use different toolchains for one language, all are named."""
    used = {(run.language, suite.name): suite.settings for suite, run in runs if run.language}
    versions: dict[str, set[str]] = {}
    for (name, _), settings in sorted(used.items()):
        versions.setdefault(name, set()).add(
            worker.toolchain(languages_for(settings)[name]).version
        )
    return Circumstances(
        version=__version__,
        sandbox=worker.setup.isolation.level,
        sandbox_gaps=tuple(worker.setup.isolation.gaps()),
        toolchains={name: "; ".join(sorted(own)) for name, own in versions.items()},
    )
