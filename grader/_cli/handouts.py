"""`grade spec` and `grade kit`"""

import posixpath
from pathlib import Path

import click

from grader._base.errors import InputError
from grader._cli.common import (
    PATH,
    open_assignment,
    rulings_in,
    rulings_option,
    say_plain,
    warn,
    write_output,
)


@click.command()
@click.argument("assignment", required=False)
@rulings_option
def spec(assignment: str | None, results: Path | None) -> None:
    """Print an assignment's rulings, groups and points."""
    from grader._course.assignment import bundled
    from grader._course.surroundings import course_assignments
    from grader._marking.decision import RuleOnWording
    from grader._reports.spec import spec as spec_text

    names = (
        [assignment]
        if assignment
        else [each.name for each in course_assignments()] or list(bundled())
    )
    if len(names) != 1:
        raise InputError(f"Name the assignment: {', '.join(names)} or a folder.")
    loaded = open_assignment(names[0])
    rulings = [each.what for each in rulings_in(results, loaded).of(RuleOnWording)]
    say_plain(spec_text(loaded, rulings).rstrip())


@click.command()
@click.argument("assignment")
@click.option("--output", "-o", type=PATH, metavar="FILE", help="[default: NAME-kit.zip]")
def kit(assignment: str, output: Path | None) -> None:
    """Make the zip that students check their work with.

    It holds the public cases and the spec, and no hidden case, reference or sample solution."""
    from grader._authoring.proving import memory_warnings
    from grader._course.suite import is_hidden
    from grader._kinds.registry import tests_of
    from grader._reports.kit import kit_zip

    loaded = open_assignment(assignment)
    public = loaded.require_cases().public()
    if not (tests := tests_of(public)):
        raise InputError(
            f"{loaded.name} has no public cases, so a kit could check nothing. Add one."
        )
    interactor = loaded.settings.interactor
    if is_hidden(posixpath.normpath(interactor)):
        raise InputError(
            f"A kit must hold the interactor, and {interactor} is hidden. Move it, with its "
            "secrets in hidden cases, or let students check their work through `grade serve`."
        )
    for warning in memory_warnings(loaded):
        warn(warning)
    name = f"{loaded.name}-kit.zip"
    output = output / name if output and output.is_dir() else output or Path(name)
    write_output(output, kit_zip(public), loaded.own_files())
    say_plain(
        f"Wrote {output}, with {len(public.cases) or len(tests)} public cases. Students unzip it, "
        "run `sh install.sh`, then `./grade check THEIR_FOLDER`."
    )
    if interactor:
        say_plain(f"It holds the interactor, {interactor}, which students can read.")
