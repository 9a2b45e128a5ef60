"""Proving a suite: right programs must keep every point, and wrong ones must lose some."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial

from grader._authoring.faults import faulty_versions
from grader._authoring.reference_sources import read_solution, sources_of
from grader._base.errors import HarnessError, InputError
from grader._comparing.verdict import Verdict
from grader._course.assignment import Assignment
from grader._course.file_names import FAULTS_FILE
from grader._course.settings import Hint
from grader._grading.built_submission import open_submission, run_job
from grader._grading.grading import prepare_for, run_jobs
from grader._grading.job import Job, Runs
from grader._grading.worker import Worker
from grader._intake.gather import is_junk
from grader._intake.submission import Sources
from grader._kinds.registry import for_the_reference, only_behaviour, test_ids
from grader._languages.registry import language_of
from grader._marking.points import automatic_score, max_score
from grader._marking.run import Run, Status

SOLUTIONS_FOLDER = "solutions"
_SLICES = 8


class Kind(Enum):
    REFERENCE = "reference"
    RIGHT = "right solutions"
    WRONG = "wrong solutions"
    FAULT = "seeded faults"


@dataclass(frozen=True)
class Subject:
    kind: Kind
    name: str
    sources: Sources


@dataclass(frozen=True)
class Finding:
    subject: Subject
    result: Run
    score: float
    max_score: float

    @property
    def failed_cases(self) -> list[str]:
        return [case.id for case in self.result.cases if case.verdict is not Verdict.PASS]

    @property
    def should_pass(self) -> bool:
        return self.subject.kind in (Kind.REFERENCE, Kind.RIGHT)

    @property
    def misgraded(self) -> bool:
        return self.should_pass != (self.score == self.max_score)


def solutions_of(assignment: Assignment) -> list[Subject]:
    return [
        Subject(kind, path.name, read_solution(path, assignment.settings))
        for kind, folder in ((Kind.RIGHT, "right"), (Kind.WRONG, "wrong"))
        for path in sorted((assignment.folder / SOLUTIONS_FOLDER / folder).glob("*"))
        if not is_junk(path.name)
    ]


def subjects_of(assignment: Assignment) -> list[Subject]:
    """The programs to audit: the reference if there is one, the solutions, and the faults."""
    settings, subjects = assignment.settings, solutions_of(assignment)
    if subjects and settings.reference is None:
        return subjects
    reference = sources_of(assignment)
    faulty = faulty_versions(assignment.folder / FAULTS_FILE, reference)
    return [
        Subject(Kind.REFERENCE, "the reference", reference),
        *subjects,
        *(Subject(Kind.FAULT, title, sources) for title, sources in faulty),
    ]


def audit(
    assignment: Assignment,
    subjects: list[Subject],
    worker: Worker,
    cores: int,
    on_done: Callable[[], None],
    *,
    quick: bool,
) -> list[Finding]:
    jobs = [_job_for(assignment, subject) for subject in subjects]
    for job in jobs:
        prepare_for(worker, job)
    findings = {}
    work = partial(_until_caught if quick else run_job, worker)
    for index, (result, *_) in run_jobs(work, enumerate(jobs), cores):
        name, settings = subjects[index].name, jobs[index].suite.settings
        if result.status is Status.HARNESS_ERROR:
            raise HarnessError(f"Could not run '{name}'. {result.problem}")
        if result.status is not Status.GRADED:
            raise InputError(f"'{name}' does not build, so it proves nothing:\n{result.problem}")
        findings[index] = Finding(
            subjects[index], result, automatic_score(settings, result), max_score(settings)
        )
        on_done()
    return [findings[index] for index in sorted(findings)]


def _job_for(assignment: Assignment, subject: Subject) -> Job:
    language = language_of(subject.sources.files, assignment.settings)
    assert language
    suite = assignment.suite
    if subject.kind in (Kind.REFERENCE, Kind.FAULT):
        suite = for_the_reference(suite, language.name)  # it need not be in the students' language
    return Job(suite=suite, sources=subject.sources, language=language.name, explains=False)


def _until_caught(worker: Worker, job: Job) -> Runs:
    """Grade on a few slices of the cases in turn, and stop at the first that loses a point."""
    # A slip loses a point too, and finding one takes every case.
    suite = job.suite.with_slips_off()
    with open_submission(worker, replace(job, suite=suite, most_hangs=None)) as built:
        for start in range(min(_SLICES, len(suite.cases))):
            part = suite.narrowed(suite.cases[start::_SLICES])
            (run,) = built.runs(part)
            if automatic_score(part.settings, run) != max_score(part.settings):
                return (run,)
            # A warm JVM is quicker over all the cases than a new one for each slice.
            if any(t.by_shortcut for own in built.transcripts.values() for t in own.values()):
                break
        return built.runs()


@dataclass(frozen=True)
class HintUse:
    hint: Hint
    reaches: list[str]  # the wrong programs that are given it

    @property
    def falsely(self) -> list[str]:
        return [
            name for name in self.reaches if self.hint.true_of and name not in self.hint.true_of
        ]


def hint_uses(assignment: Assignment, findings: list[Finding]) -> list[HintUse]:
    def is_given(hint: Hint, finding: Finding) -> bool:
        return any(mistake.hint == hint.say for mistake in finding.result.mistakes)

    hints = assignment.settings.hints
    return [
        HintUse(h, [each.subject.name for each in findings if is_given(h, each)]) for h in hints
    ]


def idle_cases(assignment: Assignment, findings: list[Finding]) -> tuple[list[str], list[str]]:
    """The cases that catch nothing at all, and those that catch only what others catch too."""
    useful = {case for each in findings if not each.should_pass for case in each.failed_cases}
    essential = set(caught_by_one_case(findings).values())
    ids = test_ids(only_behaviour(assignment))
    return [i for i in ids if i not in useful], [i for i in ids if i in useful - essential]


def caught_by_one_case(findings: list[Finding]) -> dict[str, str]:
    """The wrong programs that only one case catches, each with that case."""
    wrong = (each for each in findings if not each.should_pass)
    return {
        each.subject.name: each.failed_cases[0] for each in wrong if len(each.failed_cases) == 1
    }
