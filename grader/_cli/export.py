"""`grade export`. To add a gradebook, list its module in `_GRADEBOOKS`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from grader._base.errors import InputError
from grader._cli.common import (
    PATH,
    open_assignment,
    results_option,
    say_plain,
    warn,
    with_options,
    write_output,
)

_GRADEBOOKS = {"canvas": "Canvas", "blackboard": "Blackboard", "brightspace": "Brightspace"}

_UNDECIDED_ON_GRADESCOPE = (
    "A rule or command that cannot be decided passes, and Gradescope cannot hold that score back. "
    "Before you publish grades, run `grade` on its download, which names those students."
)


@click.group()
def export() -> None:
    """Write a gradebook, feedback, JUnit XML or an autograder."""


def _options(default: str, *own: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A command's `own` options, and then those that `Export` takes."""
    return with_options(
        *own,
        results_option,
        click.option("--output", "-o", type=PATH, metavar="FILE", help=f"[default: DIR/{default}]"),
        click.option(
            "--assignment", metavar="NAME", help="Only this one. [default: all of a course's]"
        ),
        click.option(
            "--ignore-proposals",
            is_flag=True,
            help="Also send scores that wait for a TA, as they are.",
        ),
    )


_column_option = click.option(
    "--column",
    "columns",
    metavar="[NAME=]TITLE",
    multiple=True,
    help="The column to fill, if it is not clear. In a course, one for each such assignment.",
)
_comments_option = click.option(
    "--comments", is_flag=True, help="Put each student's feedback in it too (Blackboard, Moodle)."
)


def _add_gradebook(platform: str, label: str) -> None:
    @export.command(platform, help=f"Fill scores into a {label} gradebook that you downloaded.")
    @click.option("--gradebook", type=PATH, metavar="FILE", required=True, help="It is only read.")
    @_options(f"{platform}.csv", _column_option, _comments_option)
    def command(gradebook: Path, columns: tuple[str, ...], comments: bool, **options: Any) -> None:
        from grader._cli.exporting import Export

        Export(**options).gradebook(platform, gradebook, columns, comments)


for _platform, _label in _GRADEBOOKS.items():
    _add_gradebook(_platform, _label)


@export.command()
@click.option(
    "--gradebook",
    type=PATH,
    metavar="FILE",
    help="It is only read. [default: a course's, in submissions/]",
)
@_options("moodle.csv, or moodle-NAME.csv for each", _column_option, _comments_option)
def moodle(
    gradebook: Path | None, columns: tuple[str, ...], comments: bool, **options: Any
) -> None:
    """Fill scores into a Moodle grading worksheet that you downloaded."""
    from grader._cli.exporting import Export

    Export(**options).worksheets(gradebook, columns, comments)


@export.command()
@_options("feedback.zip, or feedback-NAME.zip for each")
def feedback(**options: Any) -> None:
    """Write everyone's feedback as one zip, which Canvas, Moodle or Brightspace takes in bulk."""
    from grader._cli.exporting import Export

    Export(**options).feedback()


@export.command()
@results_option
@click.option("--output", "-o", type=PATH, metavar="FILE", help="[default: DIR/junit.xml]")
def junit(results: Path, output: Path | None) -> None:
    """Write the results as JUnit XML, for CI."""
    from grader._cli.exporting import folder_of, kept_in
    from grader._grading.results_folder import current_results
    from grader._reports.junit import junit_xml

    output = output or folder_of(results) / "junit.xml"
    write_output(output, junit_xml(current_results(results, warn)), kept_in(results))
    say_plain(f"Wrote {output}.")


@export.command()
@click.argument("name", metavar="[ASSIGNMENT]", required=False)
@click.option("--assignment", metavar="NAME_OR_DIR", help="The same as ASSIGNMENT.")
@click.option("--results", type=PATH, metavar="DIR", help="Convert one student's results instead.")
@click.option("--output", "-o", type=PATH, metavar="FILE", help="[default: NAME-autograder.zip]")
def gradescope(
    name: str | None, assignment: str | None, results: Path | None, output: Path | None
) -> None:
    """Build a Gradescope autograder zip, hidden cases included."""
    from grader._authoring.proving import memory_warnings
    from grader._cli.exporting import folder_of, kept_in
    from grader._lms.gradescope import autograder_zip, results_json
    from grader._marking.results import load_results

    if chosen := name or assignment:
        loaded = open_assignment(chosen).require_cases()
        output = output or Path(f"{loaded.name}-autograder.zip")
        for warning in memory_warnings(loaded):
            warn(warning)
        if any(group.rules or group.command for group in loaded.settings.groups):
            warn(_UNDECIDED_ON_GRADESCOPE)
        write_output(output, autograder_zip(loaded), loaded.own_files())
    elif results and len((graded := load_results(results)).submissions) == 1:
        output = output or folder_of(results) / "gradescope.json"
        write_output(output, results_json(graded), kept_in(results))
    else:
        raise InputError("Name the assignment: `grade export gradescope ASSIGNMENT`.")
    say_plain(f"Wrote {output}.")
