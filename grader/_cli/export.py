"""`grade export`. To add a gradebook, list its module in `_GRADEBOOKS`."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError, nearest
from grader._base.text import counted
from grader._cli.common import PATH, open_assignment, results_option, say_plain, warn, write_output

if TYPE_CHECKING:
    from grader._marking.results import Grade

_GRADEBOOKS = {
    "canvas": "Canvas gradebook",
    "moodle": "Moodle grading worksheet",
    "blackboard": "Blackboard gradebook",
    "brightspace": "Brightspace gradebook",
}

_ignore_proposals_option = click.option(
    "--ignore-proposals", is_flag=True, help="Also send scores that wait for a ruling, as they are."
)


@click.group()
def export() -> None:
    """Write a gradebook, feedback, JUnit XML or an autograder."""


def _add_gradebook(platform: str, what: str) -> None:
    @export.command(platform, help=f"Fill scores into a {what} that you downloaded.")
    @click.option("--gradebook", type=PATH, metavar="FILE", required=True, help="It is only read.")
    @results_option
    @click.option(
        "--output", "-o", type=PATH, metavar="FILE", help=f"[default: DIR/{platform}.csv]"
    )
    @click.option("--column", metavar="TITLE", help="The column to fill, if it is not clear.")
    @click.option("--assignment", metavar="NAME", help="Needed if the results hold several.")
    @click.option("--comments", is_flag=True, help="Put each student's feedback in it too.")
    @_ignore_proposals_option
    def command(
        gradebook: Path,
        results: Path,
        output: Path | None,
        column: str | None,
        assignment: str | None,
        comments: bool,
        ignore_proposals: bool,
    ) -> None:
        from grader._lms.gradebook import fill

        everyone, feedback = _one_assignment(results, assignment)
        module = import_module(f"grader._lms.{platform}")
        book = module.open_gradebook(gradebook, column, comments)
        filled = fill(book, everyone, feedback, ignores_proposals=ignore_proposals)
        output = output or _folder(results) / f"{platform}.csv"
        write_output(output, filled.text, [gradebook, *_kept_in(results)])
        title = book.table.header[book.column]
        say_plain(f"Wrote {output}: {counted(filled.count, 'grade')} in '{title}'.")
        for notice in filled.notices:
            say_plain(f"  {notice}")
        if book.advice:
            say_plain(book.advice)


for _platform, _what in _GRADEBOOKS.items():
    _add_gradebook(_platform, _what)


@export.command("feedback")
@results_option
@click.option("--output", "-o", type=PATH, metavar="FILE", help="[default: DIR/feedback.zip]")
@click.option("--assignment", metavar="NAME", help="Needed if the results hold several.")
@_ignore_proposals_option
def feedback_files(
    results: Path, output: Path | None, assignment: str | None, ignore_proposals: bool
) -> None:
    """Write everyone's feedback as one zip, which Canvas, Moodle or Brightspace takes in bulk."""
    from grader._lms.feedback_zip import feedback_zip

    made = feedback_zip(*_one_assignment(results, assignment), ignores_proposals=ignore_proposals)
    if not made.count:
        raise InputError("\n  ".join(["Nobody's feedback can be sent yet.", *made.notices[:10]]))
    output = output or _folder(results) / "feedback.zip"
    write_output(output, made.data, _kept_in(results))
    layout = f"for {made.platform.capitalize()}" if made.platform else "named by student"
    say_plain(f"Wrote {output}: {counted(made.count, 'file')}, {layout}.")
    for notice in made.notices:
        say_plain(f"  {notice}")


def _one_assignment(
    place: Path, name: str | None
) -> tuple[list["Grade"], Callable[["Grade"], str]]:
    """Its results, and what gives a student's feedback."""
    from grader._grading.results_folder import current_results
    from grader._reports.feedback import Feedback

    results = current_results(place, warn)
    known = sorted({each.assignment for each in results.submissions})
    if name and name not in known:
        raise InputError(f"The results have no '{name}'. {nearest(name, known)}")
    if not name and len(known) > 1:
        raise InputError(f"The results hold {' and '.join(known)}. Choose with --assignment.")
    pages = {each.name: Feedback(each) for each in results.assignments}
    chosen = [each for each in results.submissions if name in (None, each.assignment)]
    return chosen, lambda result: pages[result.assignment].plain_text(result)


def _kept_in(results: Path) -> list[Path | None]:
    from grader._decisions.overrides import overrides_in
    from grader._marking.results import results_file

    return [results_file(results), overrides_in(_folder(results))]


def _folder(results: Path) -> Path:
    return results if results.is_dir() else results.parent


@export.command()
@results_option
@click.option("--output", "-o", type=PATH, metavar="FILE", help="[default: DIR/junit.xml]")
def junit(results: Path, output: Path | None) -> None:
    """Write the results as JUnit XML, for CI."""
    from grader._grading.results_folder import current_results
    from grader._reports.junit import junit_xml

    output = output or _folder(results) / "junit.xml"
    write_output(output, junit_xml(current_results(results, warn)), _kept_in(results))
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
    from grader._lms.gradescope import autograder_zip, results_json
    from grader._marking.results import load_results

    if chosen := name or assignment:
        loaded = open_assignment(chosen).require_cases()
        output = output or Path(f"{loaded.name}-autograder.zip")
        write_output(output, autograder_zip(loaded), loaded.own_files())
    elif results and len((graded := load_results(results)).submissions) == 1:
        output = output or _folder(results) / "gradescope.json"
        write_output(output, results_json(graded), _kept_in(results))
    else:
        raise InputError("Name the assignment: `grade export gradescope ASSIGNMENT`.")
    say_plain(f"Wrote {output}.")
