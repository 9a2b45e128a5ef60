"""Proving a suite: right programs must keep every point, and wrong ones must lose some."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from grader._authoring.faults import faulty_versions
from grader._authoring.reference import read_solution, sources_of
from grader._base.cache import Cache
from grader._base.errors import HarnessError, InputError
from grader._build.languages import language_of
from grader._intake.gather import is_junk
from grader._intake.submission import Sources
from grader._judge.verdict import Verdict
from grader._pipeline.grading import run_jobs
from grader._pipeline.job import Job, grade, open_bench
from grader._run.machine import open_machine
from grader._score.results import Result, Status
from grader._suite.assignment import FAULTS_FILE, Assignment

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
    result: Result

    @property
    def failed_cases(self) -> list[str]:
        return [case.id for case in self.result.cases if case.verdict is not Verdict.PASS]

    @property
    def should_pass(self) -> bool:
        return self.subject.kind in (Kind.REFERENCE, Kind.RIGHT)

    @property
    def misgraded(self) -> bool:
        return self.should_pass != (self.result.score == self.result.max_score)


def subjects_of(assignment: Assignment) -> list[Subject]:
    reference = sources_of(assignment)
    subjects = [Subject(Kind.REFERENCE, "the reference", reference)]
    for kind, folder in ((Kind.RIGHT, "right"), (Kind.WRONG, "wrong")):
        paths = sorted((assignment.folder / SOLUTIONS_FOLDER / folder).glob("*"))
        subjects += [Subject(kind, p.name, read_solution(p)) for p in paths if not is_junk(p.name)]
    faulty = faulty_versions(assignment.folder / FAULTS_FILE, reference)
    return subjects + [Subject(Kind.FAULT, title, sources) for title, sources in faulty]


def audit(
    assignment: Assignment,
    subjects: list[Subject],
    cache: Cache,
    workers: int,
    on_done: Callable[[], None],
    *,
    quick: bool,
) -> list[Finding]:
    # Structure rules are for students' languages, which the reference need not be in.
    cases_only = assignment.narrowed(assignment.cases)
    languages = [language_of(s.sources.files, assignment.settings.language) for s in subjects]
    findings = {}
    with open_machine([assignment]) as machine:
        machine = machine.ready_for({each.name: each for each in languages if each}.values())
        jobs = []
        for subject, language in zip(subjects, languages, strict=True):
            assert language
            suite = assignment if subject.kind in (Kind.RIGHT, Kind.WRONG) else cases_only
            jobs.append(Job(suite, subject.sources, language, machine, cache))
        for index, result in run_jobs(enumerate(jobs), workers, _until_caught if quick else grade):
            name = subjects[index].name
            if result.status is Status.HARNESS_ERROR:
                raise HarnessError(f"Could not run '{name}'. {result.problem}")
            if result.status is not Status.GRADED:
                raise InputError(
                    f"'{name}' does not build, so it proves nothing:\n{result.problem}"
                )
            findings[index] = Finding(subjects[index], result)
            on_done()
    return [findings[index] for index in sorted(findings)]


def _until_caught(job: Job) -> Result:
    """Grade on a few slices of the cases in turn, and stop at the first that loses a point."""
    suite = job.assignment
    with open_bench(job) as bench:
        # A warm JVM is quicker over all the cases than a new one for each slice.
        if not any(program.can_stay_warm for program in bench.build.programs):
            for start in range(min(_SLICES, len(suite.cases))):
                result = bench.result(suite.narrowed(suite.cases[start::_SLICES]))
                if result.score != result.max_score:
                    return result
        return bench.result()


def idle_cases(assignment: Assignment, findings: list[Finding]) -> tuple[list[str], list[str]]:
    """Those that catch nothing at all, and those that catch only what others catch too."""
    catches = [each.failed_cases for each in findings if not each.should_pass]
    useful = {case for failed in catches for case in failed}
    essential = {failed[0] for failed in catches if len(failed) == 1}
    ids = [case.id for case in assignment.cases]
    return [i for i in ids if i not in useful], [i for i in ids if i in useful - essential]
