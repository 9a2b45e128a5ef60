"""`grade doctor`"""

import click

from grader._base.errors import HarnessError, InputError
from grader._cli import common


def _line(state: str, name: str, *details: str) -> None:
    import textwrap

    lead = f"{state:<8}{name:<13}"
    indent = " " * len(lead)
    for detail in details:
        common.say_plain(
            textwrap.fill(detail, common.width(), initial_indent=lead, subsequent_indent=indent)
        )
        lead = indent


@click.command()
@click.argument("assignment", required=False)
def doctor(assignment: str | None) -> int:
    """Say what this machine has, and what it lacks.

    Proves a small dialogue, a hang and a crash in each language. Exits with 1 if one that an
    assignment needs does not work."""
    from grader._base.cache import cache_folder
    from grader._course.assignment import bundled
    from grader._grading.planning import open_assignment
    from grader._grading.worker import open_worker
    from grader._languages.registry import languages_for, own_language
    from grader._sandbox.probe import FIX

    assignments = (
        [common.open_assignment(assignment)] if assignment else [*map(open_assignment, bundled())]
    )
    needed = {each.name: each for each in (own_language(a.settings) for a in assignments)}
    broken = set()
    with open_worker(assignments) as worker:
        worker.prepare([])
        for name, language in (languages_for(None) | needed).items():
            if name not in worker.toolchains:
                broken.add(name)
                _line(
                    "missing" if name in needed else "unused", language.label, language.how_to_get
                )
                continue
            try:
                worker.prepare([language])
                worker.prove_verdicts(language)
                _line("ok", language.label, worker.toolchains[name].version)
            except (HarnessError, InputError) as error:
                broken.add(name)
                _line("broken", language.label, *str(error).split("\n"))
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
