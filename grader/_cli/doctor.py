"""`grade doctor`"""

import click

from grader._base.errors import HarnessError
from grader._cli import common


@click.command()
def doctor() -> int:
    """Say what this machine has, and what it lacks.

    Builds and runs a small program in each language. Exits with 1 if one that an assignment needs
    does not work."""
    import textwrap

    from grader._base.cache import cache_folder
    from grader._build.languages import LANGUAGES
    from grader._run.machine import open_machine
    from grader._sandbox.probe import FIX
    from grader._suite.assignment import bundled, load_settings

    def line(state: str, name: str, *details: str) -> None:
        lead = f"{state:<8}{name:<13}"
        for detail in details:
            indent = " " * len(lead)
            common.say_plain(
                textwrap.fill(detail, common.width(), initial_indent=lead, subsequent_indent=indent)
            )
            lead = indent

    needed = {load_settings(folder, LANGUAGES).language for folder in bundled().values()}
    broken = set()
    with open_machine([]) as machine:
        machine = machine.ready_for([])
        for name, language in LANGUAGES.items():
            if name not in machine.toolchains:
                broken.add(name)
                line("missing" if name in needed else "unused", language.label, language.how_to_get)
                continue
            try:
                machine.ready_for([language])
                line("ok", language.label, machine.toolchains[name].version)
            except HarnessError as error:
                broken.add(name)
                line("broken", language.label, *str(error).split("\n"))
    isolation = machine.site.isolation
    if gaps := isolation.gaps():
        state = "missing" if isolation.level == "none" else "weaker"
        can = f"Programs can: {'; '.join(gaps)}."
        advice = f"`grade check` needs no sandbox. For grading a class: {FIX}"
        line(state, "Sandbox", isolation.level, *isolation.passed_over, can, advice)
    else:
        line("ok", "Sandbox", isolation.level)
    line("ok", "Input", "seen by job control" if machine.job_control else "seen in /proc")
    line("ok", "Assignments", ", ".join(bundled()))
    line("ok", "Cache", str(cache_folder()))
    return common.FOUND_SOMETHING if broken & needed else 0
