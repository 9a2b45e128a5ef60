"""`grade generate`, `record`, `regenerate` and `init`"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader._base.errors import InputError
from grader._base.text import counted, visible_lines
from grader._cli import common
from grader._cli.common import PATH, say_plain, warn

if TYPE_CHECKING:
    from grader._suite.assignment import Assignment
    from grader._suite.case import Case
    from grader._suite.scenario import Scenario


def _case_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options = (
        click.argument("assignment"),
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
        click.option("--title", help="What students are told that the case is about."),
        click.option("--group", help="The group that it counts in."),
        click.option("--hidden", is_flag=True, help="Keep it from students."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@_case_options
@click.option("--script", type=PATH, metavar="FILE", help="The lines to type.")
@click.option("--count", type=click.IntRange(1, 100_000), metavar="N", help="How many to make up.")
@click.option("--seed", type=int, help="With --count, the generator's. Else the program's.")
def generate(
    assignment: str,
    files: tuple[Path, ...],
    name: str | None,
    title: str | None,
    group: str | None,
    hidden: bool,
    script: Path | None,
    count: int | None,
    seed: int | None,
) -> None:
    """Add cases, answered by the reference.

    With --count and --seed they are made up; the same seed gives the same files. With --file or
    --script, one case is made from your own input."""
    from dataclasses import replace
    from itertools import islice

    from grader._authoring import generating, recording
    from grader._authoring.reference import required_oracle
    from grader._pipeline.planning import open_assignment
    from grader._suite.case import split_lines

    loaded = open_assignment(assignment)
    if files or name or script:
        if count:
            raise InputError("Give either --count, or your own --file and --script.")
        scenario = recording.scenario_from(loaded, files, name, seed)
        # A program that is not given the file's name must be asking for it.
        asks = not any("{file}" in word for word in loaded.settings.arguments)
        lines = split_lines(recording.clean_text(script)) if script else (scenario.file,) * asks
        _save_own(loaded, replace(scenario, stdin=lines), group, title, hidden)
        return
    if count is None or seed is None:
        raise InputError("Give --count and --seed, or your own input with --file and --script.")
    groups = generating.groups_for_cases(loaded, group)
    made = list(
        islice(generating.fresh_cases(loaded, required_oracle(loaded), groups, seed), count)
    )
    save(loaded, made, f"seed{seed}", f"Made by `grade generate` with seed {seed}.", hidden)


@click.command()
@_case_options
@click.option("--seed", type=int, help="The program's seed. [default: 0]")
def record(
    assignment: str,
    files: tuple[Path, ...],
    name: str | None,
    title: str | None,
    group: str | None,
    hidden: bool,
    seed: int | None,
) -> None:
    """Play the reference and save that as a case.

    Recording stops when the program ends, or at Ctrl-D. Ctrl-C saves nothing."""
    from grader._authoring import generating, recording
    from grader._pipeline.planning import open_assignment

    def show(output: bytes) -> None:
        click.echo(visible_lines(output.decode(errors="replace")), nl=False)

    def ask() -> str | None:
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            say_plain(line.rstrip("\r\n"))
        return line.rstrip("\r\n") if line else None

    loaded = open_assignment(assignment)
    generating.groups_for_cases(loaded, group)
    scenario = recording.scenario_from(loaded, files, name, seed)
    common.complain("Recording. Ctrl-D stops and saves; Ctrl-C saves nothing.", "")
    _save_own(loaded, recording.played(loaded, scenario, show, ask), group, title, hidden)


def _save_own(
    assignment: "Assignment",
    scenario: "Scenario",
    group: str | None,
    title: str | None,
    hidden: bool,
) -> None:
    from grader._authoring.recording import own_case

    case, warnings = own_case(assignment, scenario, group, title)
    save(assignment, [case], "own", "", hidden)
    for warning in warnings:
        warn(f"{warning}.")


def save(
    assignment: "Assignment", made: "Sequence[Case]", label: str, comment: str, hidden: bool
) -> None:
    from grader._authoring.saving import save_cases
    from grader._base.cache import PACKAGE

    paths = save_cases(assignment, made, label, comment, hidden=hidden)
    say_plain(f"Added {counted(len(made), 'hidden case' if hidden else 'case')}:")
    say_plain("\n".join(f"  {common.nearby(path)}" for path in paths))
    if assignment.folder.is_relative_to(PACKAGE):
        warn(
            "These are inside grade's installation, and an upgrade may lose them. Keep a copy "
            f"of your own: `grade init FOLDER --from {assignment.name}`."
        )


@click.command()
@click.argument("assignments", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing; exit with 1 if anything is stale.")
def regenerate(assignments: tuple[str, ...], check: bool) -> int:
    """Refresh expected output from the reference.

    Titles, comments and order are kept. With no ASSIGNMENT: the one in this folder, or else all
    that come with grade."""
    from grader._authoring.regenerating import refreshed_files, stale_cases
    from grader._base.files import write_together
    from grader._pipeline.planning import open_assignment
    from grader._suite.assignment import SETTINGS_FILE, bundled

    status = 0
    for name in assignments or (["."] if Path(SETTINGS_FILE).exists() else bundled()):
        loaded = open_assignment(name, stale=True)
        changes = stale_cases(loaded)
        alike: dict[tuple[str, ...], list[str]] = {}
        for change in changes:
            alike.setdefault(tuple(change.diff()), []).append(change.case.id)
        for diff, ids in alike.items():
            more = f" and {len(ids) - 3} more" * (len(ids) > 3)
            say_plain("\n".join([f"{', '.join(ids[:3])}{more}:", *(f"  {line}" for line in diff)]))
        state = "up to date"
        if changes and check:
            state = f"{len(changes)} stale. Run `grade regenerate {name}`"
            status = common.FOUND_SOMETHING
        elif changes:
            write_together(refreshed_files(loaded, changes).items())
            state = f"{len(changes)} refreshed"
        say_plain(f"{loaded.name}: {counted(len(loaded.cases), 'case')}, {state}.")
    return status


@click.command()
@click.argument("folder", type=PATH)
@click.option("--reference", type=PATH, metavar="PATH", help="Your Java, C++ or Python solution.")
@click.option("--from", "original", metavar="ASSIGNMENT", help="Copy an assignment instead.")
def init(folder: Path, reference: Path | None, original: str | None) -> None:
    """Start a new assignment from your own solution.

    With no option, it starts from a two-line Python program."""
    from grader._authoring.scaffolding import copy_assignment, new_assignment
    from grader._suite.assignment import bundled

    if reference and original:
        raise InputError("Give either --reference or --from.")
    if original:
        copy_assignment(folder, original)
    else:
        new_assignment(folder, reference)
    name = f"./{folder}" if str(folder) in bundled() else folder
    say_plain(
        f"Made {folder}. Set its groups and points in {folder / 'assignment.yaml'}, then:\n"
        f"  grade record {name}\n  grade audit {name}\n  grade CLASS --assignment {name}"
    )
