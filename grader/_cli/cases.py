"""`grade generate`, `record` and `regenerate`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader._base.errors import InputError
from grader._base.text import counted, listed, visible_lines
from grader._cli import common
from grader._cli.choosing import leaving_out_if_broken
from grader._cli.common import PATH, say_plain, warn

if TYPE_CHECKING:
    from grader._authoring.recording import RecordOptions
    from grader._authoring.regenerating import Regeneration
    from grader._course.assignment import Assignment
    from grader._course.case import Case
    from grader._course.scenario import Scenario

_MOST_DIFF_LINES = 20


_case_options = common.with_options(
    click.argument("assignment"),
    click.argument("arguments", metavar="[-- ARGUMENT...]", nargs=-1),
    click.option(
        "--file",
        "--board",
        "files",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="A file that the program reads. The first is the main one.",
    ),
    click.option("--name", help="What the main file is called. With no --file, it is missing."),
    click.option("--no-arguments", is_flag=True, help="Run it with an empty command line."),
    click.option("--title", help="What students are told that the case is about."),
    click.option("--group", help="The group that it counts in."),
    click.option("--hidden", is_flag=True, help="Keep it from students."),
    click.option(
        "--end-of-input/--no-end-of-input",
        default=None,
        help="End the input after the last line. [default: if the reference answers that]",
    ),
    click.option(
        "--exit-status", "checks_exit_status", is_flag=True, help="Demand the reference's."
    ),
)


@click.command()
@_case_options
@click.option("--script", type=PATH, metavar="FILE", help="The lines of input.")
@click.option("--count", type=click.IntRange(1, 100_000), metavar="N", help="How many to make up.")
@click.option("--seed", type=int, help="With --count, the generator's. Else the program's.")
def generate(
    assignment: str,
    arguments: tuple[str, ...],
    files: tuple[Path, ...],
    name: str | None,
    no_arguments: bool,
    hidden: bool,
    script: Path | None,
    count: int | None,
    seed: int | None,
    **options: Any,
) -> None:
    """Add cases, answered by the reference.

    With --count and --seed they are made up; the same seed gives the same files. With --file,
    --script or a command line after `--`, one case is made from your own input."""
    from dataclasses import replace

    from grader._authoring import recording
    from grader._base.files import read_bytes

    loaded = common.open_assignment(assignment).require_no_interactor("generate")
    if not (files or name or script or arguments or no_arguments):
        if count is None or seed is None:
            raise InputError("Give --count and --seed, or your own input with --file and --script.")
        _make_up(loaded, options["group"], count, seed, hidden)
        return
    if count:
        raise InputError("Give either --count, or your own --file and --script.")
    own = arguments if arguments or no_arguments else None
    scenario = recording.scenario_from(loaded, files, name, seed, own)
    if script and loaded.settings.is_piped:
        scenario = recording.with_piped_input(scenario, read_bytes(script))
    elif script:
        group = recording.likely_group(loaded, options["group"])
        scenario = recording.with_script(loaded, scenario, script, group)
    elif own is None and not any("{file}" in word for word in loaded.settings.arguments):
        # A program that is not given the file's name must be asking for it.
        scenario = replace(scenario, stdin=(scenario.file,))
    _save_own(loaded, scenario, recording.RecordOptions(**options), hidden)


def _make_up(
    assignment: "Assignment", group: str | None, count: int, seed: int, hidden: bool
) -> None:
    from itertools import islice

    from grader._authoring.case_makers import open_case_maker
    from grader._authoring.generating import groups_for_cases
    from grader._authoring.saving import save_cases

    groups = groups_for_cases(assignment, group)
    has_only_hidden = bool(assignment.cases) and not assignment.public().cases
    if has_only_hidden and not hidden:
        warn("The new cases are public, and may be like hidden ones. Read them, or use --hidden.")
    with open_case_maker(assignment, varies_hidden=hidden or has_only_hidden) as maker:
        made = maker.answers.steady(list(islice(maker.fresh_cases(groups, seed), count)))
    advice = "Record some cases with a wider range of input, or give a `generator`."
    if assignment.cases and all(case.scenario.code for case in assignment.cases):
        advice = "Write more cases that make the same call with other values."
    if not made:
        raise InputError(f"There is no new input that the reference answers steadily. {advice}")
    if len(made) < count:
        warn(f"Only {counted(len(made), 'new case')} could be made. {advice}")
    comment = f"Made by `grade generate` with seed {seed}."
    paths = save_cases(assignment, made, f"seed{seed}", comment, hidden=hidden)
    _announce(assignment, len(made), paths, hidden)


@click.command()
@_case_options
@click.option("--seed", type=int, help="The program's seed. [default: 0]")
def record(
    assignment: str,
    arguments: tuple[str, ...],
    files: tuple[Path, ...],
    name: str | None,
    no_arguments: bool,
    hidden: bool,
    seed: int | None,
    **options: Any,
) -> None:
    """Play the reference and save that as a case.

    Recording stops when the program ends, or at Ctrl-D. Ctrl-C saves nothing. Words after `--`
    are this case's own command line."""
    from grader._authoring import recording

    def show(output: bytes) -> None:
        click.echo(visible_lines(output.decode(errors="replace")), nl=False)

    def ask() -> str | None:
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            say_plain(line.rstrip("\r\n"))
        return line.rstrip("\r\n") if line else None

    loaded = common.open_assignment(assignment).require_no_interactor("record")
    group = recording.likely_group(loaded, options["group"])
    own = arguments if arguments or no_arguments else None
    scenario = recording.scenario_from(loaded, files, name, seed, own)
    common.complain("Recording. Ctrl-D stops and saves; Ctrl-C saves nothing.", "")
    if loaded.settings.is_piped:
        scenario = recording.with_piped_input(scenario, sys.stdin.buffer.read())
    else:
        scenario = recording.typed_to_reference(loaded, scenario, group, show, ask)
    _save_own(loaded, scenario, recording.RecordOptions(**options), hidden)


def _save_own(
    assignment: "Assignment", scenario: "Scenario", options: "RecordOptions", hidden: bool
) -> None:
    from grader._authoring.recording import own_case

    recorded = own_case(assignment, scenario, options)
    save(assignment, recorded.case, "own", "", hidden)
    for note in recorded.notes:
        say_plain(note)
    for warning in recorded.warnings:
        warn(f"{warning}.")


def save(assignment: "Assignment", case: "Case", label: str, comment: str, hidden: bool) -> None:
    from grader._authoring.saving import add_case

    _announce(assignment, 1, [add_case(assignment, case, label, comment, hidden=hidden)], hidden)


def _announce(assignment: "Assignment", count: int, paths: Sequence[Path], hidden: bool) -> None:
    from grader._base.cache import PACKAGE

    say_plain(f"Added {counted(count, 'hidden case' if hidden else 'case')}:")
    say_plain("\n".join(f"  {common.nearby(path)}" for path in paths))
    if assignment.folder.is_relative_to(PACKAGE):
        warn(
            "These are inside grade's installation, and an upgrade may lose them. Keep a copy "
            f"of your own: `grade init FOLDER --from {assignment.name}`."
        )


@click.command()
@click.argument("assignments", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing; exit with 1 if anything is stale.")
@click.option("--overwrite", is_flag=True, help="Also replace what was loosened or added by hand.")
def regenerate(assignments: tuple[str, ...], check: bool, overwrite: bool) -> int:
    """Refresh expected output from the reference.

    Titles, comments and order are kept, and so is what you loosened or added by hand. With no
    ASSIGNMENT: the one in this folder, or the course's, or else all that come with grade."""
    from grader._course.assignment import bundled
    from grader._course.file_names import SETTINGS_FILE
    from grader._course.surroundings import course_assignments

    names = assignments or (["."] if Path(SETTINGS_FILE).exists() else [])
    if names or not (folders := course_assignments()):
        return max((_regenerate(name, check, overwrite) for name in names or bundled()), default=0)
    statuses = dict.fromkeys((folder.name for folder in folders), common.BAD_INPUT)
    for name in statuses:
        with leaving_out_if_broken(name):
            statuses[name] = _regenerate(name, check, overwrite)
    return max(statuses.values())


def _regenerate(name: str, check: bool, overwrite: bool) -> int:
    from grader._authoring import regenerating
    from grader._base.files import write_together

    loaded = common.open_assignment(name, stale=True)
    found = regenerating.regenerate(loaded, overwrite=overwrite)
    state = "not up to date" if found.stuck else "up to date"
    if found.changes and check:
        state = f"{len(found.changes)} stale. Run `grade regenerate {name}`"
    elif found.changes:
        write_together(regenerating.refreshed_files(loaded, found.changes).items())
        state = f"{len(found.changes)} refreshed"
    _show_regeneration(found)
    if loaded.settings.interactor:
        say_plain("The interactor judges its cases, so they have no output to fill in.")
    say_plain(f"{loaded.name}: {counted(len(loaded.cases), 'case')}, {state}.")
    return common.FOUND_SOMETHING if found.stuck or (found.changes and check) else 0


def _show_regeneration(found: "Regeneration") -> None:
    alike: dict[tuple[str, ...], list[str]] = {}
    for change in found.changes:
        alike.setdefault(tuple(change.diff()), []).append(change.case.id)
    for diff, ids in alike.items():
        shown = [*diff[:_MOST_DIFF_LINES], *(["…"] if diff[_MOST_DIFF_LINES:] else [])]
        say_plain("\n".join([f"{listed(ids)}:", *(f"  {line}" for line in shown)]))
    if found.kept:
        ids = [case.id for case in found.kept]
        say_plain(f"Kept what was loosened or added by hand in {listed(ids)}.")
    for case in found.stuck:
        say_plain(
            f"The reference fails case '{case.id}' in {case.file}, where marks written by hand no "
            "longer fit. It was left as it is. Fix it, or give --overwrite."
        )
