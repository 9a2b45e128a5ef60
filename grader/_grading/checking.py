"""One student's own work against the public cases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from grader._base.errors import InputError, NeedsQuietError, nearest
from grader._base.yaml_schema import load_document
from grader._comparing.verdict import Judged, Verdict
from grader._course.assignment import Assignment
from grader._course.case import Case, read_cases
from grader._grading.built_submission import open_submission
from grader._grading.grading import hand_in_of, job_or_run, prepare_for
from grader._grading.job import Job, Runs
from grader._grading.worker import Worker
from grader._intake.submission import Submission
from grader._kinds.registry import test_ids, tests_besides_cases
from grader._languages.registry import own_language
from grader._marking.decided import Decided
from grader._marking.grade import NOTHING_DECIDED, grade
from grader._marking.results import Grade
from grader._marking.run import Run, Status
from grader._reports.wording import with_sentences
from grader._sandbox.transcript import Transcript

_MOST_HANGS = 3


@dataclass(frozen=True)
class Checked:
    result: Grade
    replayed: Sequence[Judged] = ()


def selection(public: Assignment, cases: Sequence[str], groups: Sequence[str]) -> Assignment:
    """A case is named by its id, or by a case file."""
    ids, others = test_ids(public), tests_besides_cases(public)
    if not ids:
        raise InputError(f"{public.name} has no public cases, so there is nothing to check.")
    if not (cases or groups):
        return public.narrowed(public.cases, others)
    groups = [public.group_named(name).name for name in groups]
    chosen: list[Case] = [c for c in public.cases if c.group in groups or c.id in cases]
    for name in (name for name in cases if name not in ids):
        if not Path(name).is_file():
            raise InputError(f"{public.name} has no public case '{name}'. {nearest(name, ids)}")
        chosen += read_cases(load_document(Path(name)), public.settings)
    part = public.narrowed(chosen, [t for t in others if t.group in groups or t.id in cases])
    if not part.settings.groups:
        raise InputError("That group has no public cases. Choose another.")
    return part


def check(
    public: Assignment,
    part: Assignment,
    submission: Submission,
    worker: Worker,
    *,
    replay: bool = False,
    run_all: bool = False,
    decided: Decided = NOTHING_DECIDED,
) -> Checked:
    """Unless `run_all`, it stops after a few hangs, and then gives no score."""
    worker.toolchain(own_language(public.settings))

    def graded(runs: Runs) -> Grade:
        hand_in = hand_in_of(submission, public.name, runs)
        return with_sentences(grade(hand_in, part.settings.without_staff_policy(), decided))

    job = job_or_run(public.suite, submission, worker)
    if isinstance(job, Run):
        return Checked(graded((job,)))
    # Nothing is cached, so the toolchain needs proving only if it might be to blame.
    prepare_for(worker, job, prove=False)
    job = replace(job.as_decided(decided), most_hangs=None if run_all or replay else _MOST_HANGS)
    try:
        runs, replayed = _run(worker, job, part, replay)
    except NeedsQuietError:
        runs, replayed = _run(worker, replace(job, alone=True), part, replay)
    result = graded(runs)
    verdicts = {case.verdict for case in result.cases[: len(part.cases) or None]}
    passes = [verdict.counts_as_passed for verdict in verdicts]
    # A package may be imported in some cases only.
    if not any(passes) or (public.settings.packages and not all(passes)):
        prepare_for(worker, job)
    if Verdict.NOT_RUN in verdicts:
        result = structs.replace(result, score=None, automatic_score=None, groups={})
    return Checked(result, replayed)


def run_unjudged(worker: Worker, job: Job, case: Case) -> Transcript | None:
    """What a program does with a case's input, or None if it does not build. It runs the plain
    way, in a sandbox apart from the one that its sources were compiled in."""
    prepare_for(worker, job, prove=False)
    try:
        with open_submission(worker, replace(job, most_hangs=_MOST_HANGS)) as built:
            if not built.build.programs:
                return None
            program = built.entry_point.program
            with built.open_runner(program, in_new_sandbox=True) as runner:
                return runner.run(built.invocation_for(program, case), shortcuts=False)
    except NeedsQuietError:
        if job.alone:
            raise
        return run_unjudged(worker, replace(job, alone=True), case)


def _run(worker: Worker, job: Job, part: Assignment, replay: bool) -> tuple[Runs, list[Judged]]:
    with open_submission(worker, job) as built:
        runs = built.explained(built.runs(part.suite), part.suite)
        has_run = runs[0].status is Status.GRADED and replay
        return runs, built.run(built.entry_point.program, part.cases) if has_run else []
