"""`grade spec` and `grade kit`"""

from pathlib import Path

import click

from grader._base.errors import InputError
from grader._cli.common import (
    PATH,
    open_assignment,
    rulings_in,
    rulings_option,
    say_plain,
    write_output,
)


@click.command()
@click.argument("assignment", required=False)
@rulings_option
def spec(assignment: str | None, results: Path | None) -> None:
    """Print an assignment's rulings, groups and points."""
    from grader._course.assignment import bundled
    from grader._marking.decision import RuleOnWording
    from grader._reports.spec import spec as spec_text

    names = [assignment] if assignment else list(bundled())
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
    from grader._reports.kit import kit_zip

    loaded = open_assignment(assignment)
    public = loaded.require_cases().public()
    if not public.case_ids:
        raise InputError(
            f"{loaded.name} has no public cases, so a kit could check nothing. Add one."
        )
    name = f"{loaded.name}-kit.zip"
    output = output / name if output and output.is_dir() else output or Path(name)
    write_output(output, kit_zip(public), loaded.own_files())
    say_plain(
        f"Wrote {output}, with {len(public.cases)} public cases. Students unzip it, "
        "run `sh install.sh`, then `./grade check THEIR_FOLDER`."
    )
