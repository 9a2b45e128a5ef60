"""Grading an assignment's own solution before anybody else's."""

from collections.abc import Iterator

from grader._authoring.reference_sources import sources_of
from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.text import counted, listed
from grader._comparing.verdict import Verdict
from grader._course.assignment import Assignment, bundled
from grader._grading.built_submission import open_submission, runs_key
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import Worker, open_worker
from grader._intake.submission import Sources
from grader._kinds import memory
from grader._kinds.registry import for_the_reference
from grader._languages.registry import language_of


def reference_warnings(assignment: Assignment, worker: Worker) -> Iterator[str]:
    """Grade the reference, and warn of any test that it fails.

    Raises `InputError` if it passes nothing, as then no student's program would.
    """
    settings = assignment.settings
    if settings.reference is None and _tests_of_staff_code(assignment):
        yield (
            f"{assignment.name} checks memory where your own code calls the student's, and has no "
            "reference. If your code leaks, every student loses those points. Add a `reference`."
        )
    sources = _program_of(assignment)
    language = language_of(sources.files, settings) if sources else None
    suite = for_the_reference(assignment.suite, language.name if language else "").with_slips_off()
    if not (sources and language and worker.has_toolchain(language) and suite.settings.groups):
        return
    job = Job(suite=suite, sources=sources, language=language.name, alone=True, most_hangs=2)
    is_package = bool(settings.reference and settings.reference.package)
    has_passed = digest("the reference passes", runs_key(worker, job))
    if worker.cache.get(has_passed, bool):
        return
    prepare_for(worker, job, prove=not is_package)
    with open_submission(worker, job) as built:
        # A package answers without being run. So one case is enough to show that the command line
        # and the kind of input fit it, and `regenerate --check` proves the rest.
        programs, first = built.build.programs, suite.cases[:1]
        if is_package and programs and not any(c.failed for c in built.run(programs[0], first)):
            return
        (run,) = built.runs()
    ran = [case for case in run.cases if case.verdict is not Verdict.NOT_RUN]
    failed = [case for case in ran if case.verdict is not Verdict.PASS]
    if not failed:
        worker.cache.put(has_passed, True)
    # Limits that suit a compiled language may be too tight for a package, which is in Python.
    is_like_the_work = not is_package or language.name == settings.language_name
    if failed and len(failed) == len(ran) and is_like_the_work:
        which = "its cases" if len(ran) == len(run.cases) else "the cases that were tried"
        raise InputError(
            f"The reference of {assignment.name} passes none of {which}, so nobody was graded. "
            f"Fix the settings, the cases or the reference.\n{run.problem or failed[0].summary}"
        )
    shared = _tests_of_staff_code(assignment)
    if leaky := [c for c in failed if c.verdict is Verdict.MEMORY_ERROR and c.id in shared]:
        raise InputError(
            f"The reference of {assignment.name} has a memory error in "
            f"{listed([case.id for case in leaky], 5)}, where your own code calls it, so every "
            f"student might be charged for it. Fix the reference, or make your code free what it "
            f"is given.\n{leaky[0].summary}."
        )
    if failed:
        yield (
            f"The reference of {assignment.name} fails {counted(len(failed), 'case')}: "
            f"{listed([case.id for case in failed], 5)}. Students may lose points there unfairly."
        )


def _program_of(assignment: Assignment) -> Sources | None:
    """The reference's sources, or None if there is none here that runs as a student's does."""
    settings, reference = assignment.settings, assignment.settings.reference
    if reference is None:
        return None
    if reference.solution:
        return sources_of(assignment) if (assignment.folder / reference.solution).exists() else None
    is_proved_before_release = assignment.folder.resolve() in bundled().values()
    if is_proved_before_release or settings.main or assignment.suite.calls_functions:
        return None
    try:
        return sources_of(assignment)
    except (InputError, ImportError, KeyError):  # it is not installed, or has no `__main__.py`
        return None


def memory_warnings(assignment: Assignment) -> list[str]:
    """Prove the memory tests now, for a kit or an autograder that will have no reference."""
    if not _tests_of_staff_code(assignment):
        return []
    with open_worker([assignment]) as worker:
        return list(reference_warnings(assignment, worker))


def _tests_of_staff_code(assignment: Assignment) -> set[str]:
    """The memory tests in which the course's own code runs too.

    Only a reference can show that this code frees what it should, as either side may be meant to.
    """
    has_sources = any(p.endswith((".c", ".cpp", ".cc", ".cxx")) for p in assignment.provided)
    covered = memory.covered_cases(assignment)
    return {name for name, (_, case) in covered.items() if has_sources or case.scenario.code}
