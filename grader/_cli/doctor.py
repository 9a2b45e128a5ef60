"""`grade doctor`"""

from typing import TYPE_CHECKING

import click

from grader._base.errors import HarnessError, InputError
from grader._cli import common

if TYPE_CHECKING:
    from grader._course.assignment import Assignment


def _line(state: str, name: str, *details: str) -> None:
    import textwrap

    lead = f"{state:<8}{name:<13}"
    indent = " " * len(lead)
    for detail in details:
        common.say_plain(
            textwrap.fill(detail, common.width(), initial_indent=lead, subsequent_indent=indent)
        )
        lead = indent


def _report_junit(assignments: "list[Assignment]") -> bool:
    """Print the line on JUnit, and return whether the assignments have what they need of it."""
    from grader._languages.java import junit_jars
    from grader._languages.java.junit.framework import JUnit

    using = [each for each in assignments if each.settings.language == "java" and each.test_files]
    try:
        for each in using:
            JUnit().require_tools(each)
    except InputError as error:
        _line("missing", "JUnit", str(error))
        return False
    if versions := sorted(junit_jars.versions_in(junit_jars.system_jars())):
        _line("ok", "JUnit", " and ".join(map(str, versions)))
    elif using:
        _line("ok", "JUnit", "in provided/")
    else:
        _line("unused", "JUnit", junit_jars.HOW_TO_GET)
    return True


@click.command()
@click.argument("assignment", required=False)
def doctor(assignment: str | None) -> int:
    """Say what this machine has, and what it lacks.

    Proves a small dialogue, a hang and a crash in each language. Exits with 1 if one that an
    assignment needs does not work."""
    from grader._base.cache import cache_folder
    from grader._course.assignment import bundled
    from grader._course.surroundings import course_assignments
    from grader._grading import proofs
    from grader._grading.planning import open_assignment
    from grader._grading.worker import open_worker
    from grader._languages.registry import languages_for, needed_languages
    from grader._sandbox.probe import FIX

    usual = map(str, course_assignments() or bundled().values())
    assignments = (
        [common.open_assignment(assignment)] if assignment else [*map(open_assignment, usual)]
    )
    needed = {each.name: each for a in assignments for each in needed_languages(a.settings)}
    broken = set()
    with open_worker(assignments) as worker:
        proofs.forget_all()
        worker.prepare([])
        for name, language in (languages_for(None) | needed).items():
            if not worker.has_toolchain(language):
                broken.add(name)
                why = worker.why_missing.get(language.toolchain_key, language.how_to_get)
                _line("missing" if name in needed else "unused", language.label, *why.split("\n"))
                continue
            try:
                worker.prepare([language])
                worker.prove_verdicts(language)
                _line("ok", language.label, worker.toolchain(language).version)
            except (HarnessError, InputError) as error:
                broken.add(name)
                _line("broken", language.label, *str(error).split("\n"))
    if not _report_junit(assignments):
        broken.add("java")
    isolation = worker.setup.isolation
    if gaps := isolation.gaps():
        state = "weaker" if isolation.is_guarded else "missing"
        can = f"Programs can: {'; '.join(gaps)}."
        advice = f"`grade check` needs no sandbox. For grading a class: {FIX}"
        _line(state, "Sandbox", isolation.level, *isolation.passed_over, can, advice)
    else:
        _line("ok", "Sandbox", isolation.level)
    _line("ok", "Input", "seen by job control" if worker.setup.job_control else "seen in /proc")
    _line("ok", "Assignments", ", ".join(each.name for each in assignments))
    _line("ok", "Cache", str(cache_folder()))
    return common.FOUND_SOMETHING if broken & needed.keys() else 0
