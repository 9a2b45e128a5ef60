"""Grading an assignment's own solution before anybody else's."""

from collections.abc import Iterator

from grader._authoring.reference import sources_of
from grader._base.errors import InputError
from grader._base.text import counted, listed
from grader._comparing.verdict import Verdict
from grader._course.assignment import Assignment
from grader._grading.built_submission import open_submission
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import Worker
from grader._languages.registry import language_of


def reference_warnings(assignment: Assignment, worker: Worker) -> Iterator[str]:
    """Raises `InputError` if the solution passes nothing, as no student's program would. A
    reference package is no program under these settings, and `regenerate --check` proves that."""
    reference = assignment.settings.reference
    if not (reference and reference.solution and (assignment.folder / reference.solution).exists()):
        return
    sources = sources_of(assignment)
    language = language_of(sources.files, assignment.settings)
    if not (language and language.name in worker.toolchains and assignment.cases):
        return
    suite = assignment.suite.narrowed(assignment.cases).with_slips_off()
    job = Job(suite=suite, sources=sources, language=language.name, alone=True, most_hangs=2)
    prepare_for(worker, job)
    with open_submission(worker, job) as built:
        (run,) = built.runs()
    ran = [case for case in run.cases if case.verdict is not Verdict.NOT_RUN]
    failed = [case for case in ran if case.verdict is not Verdict.PASS]
    if len(failed) == len(run.cases):
        raise InputError(
            f"The reference of {assignment.name} passes none of its cases, so nobody was graded. "
            f"Fix the settings, the cases or the reference.\n{run.problem or failed[0].summary}"
        )
    if failed:
        yield (
            f"The reference of {assignment.name} fails {counted(len(failed), 'case')}: "
            f"{listed([case.id for case in failed], 5)}. Students may lose points there unfairly."
        )
