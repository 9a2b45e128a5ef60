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
from grader._languages.registry import own_language
from grader._marking.decided import Decided
from grader._marking.grade import NOTHING_DECIDED, grade
from grader._marking.results import Grade
from grader._marking.run import Run, Status
from grader._reports.wording import with_sentences

_MOST_HANGS = 3


@dataclass(frozen=True)
class Checked:
    result: Grade
    replayed: Sequence[Judged] = ()


def selection(public: Assignment, cases: Sequence[str], groups: Sequence[str]) -> Assignment:
    """A case is named by its id, or by a case file."""
    if not public.case_ids:
        raise InputError(f"{public.name} has no public cases, so there is nothing to check.")
    if not (cases or groups):
        return public.narrowed(public.cases, public.case_ids)
    rules = {rule.id for name in groups for rule in public.group_named(name).rules}
    chosen: list[Case] = [c for c in public.cases if c.group in groups or c.id in cases]
    for name in cases:
        if name in public.case_ids:
            rules.add(name)
        elif Path(name).is_file():
            chosen += read_cases(load_document(Path(name)), public.settings)
        else:
            advice = nearest(name, public.case_ids)
            raise InputError(f"{public.name} has no public case '{name}'. {advice}")
    part = public.narrowed(chosen, rules)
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
    verdicts = {case.verdict for case in result.cases[: len(part.cases)]}
    if not any(verdict.counts_as_passed for verdict in verdicts):
        prepare_for(worker, job)
    if Verdict.NOT_RUN in verdicts:
        result = structs.replace(result, score=None, automatic_score=None, groups={})
    return Checked(result, replayed)


def _run(worker: Worker, job: Job, part: Assignment, replay: bool) -> tuple[Runs, list[Judged]]:
    with open_submission(worker, job) as built:
        runs = built.runs(part.suite)
        has_run = runs[0].status is Status.GRADED and replay
        return runs, built.run(built.entry_point.program, part.cases) if has_run else []
