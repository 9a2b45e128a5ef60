"""`grade review` and `grade similar`"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from grader._base.errors import InputError, nearest
from grader._base.text import counted
from grader._cli import common
from grader._cli.common import PATH, say_plain

_results_option = click.option(
    "--results", type=PATH, metavar="DIR", help="[default: results, here or in the course]"
)


def _results_folder(given: Path | None) -> Path:
    """The folder for a given results folder, file or course. The default is that of `export`."""
    from grader._course.course import COURSE_FILE, RESULTS_FOLDER
    from grader._marking.results import results_file

    place = given or common.default_results_folder()
    if not results_file(place).exists() and (place / COURSE_FILE).is_file():
        return place / RESULTS_FOLDER
    return results_file(place).parent


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@_results_option
@click.option("--assignment", metavar="DIR", help="Where the assignment is, if it has moved.")
@click.option("--as", "marker", metavar="NAME", help="Who is marking. [default: your login]")
@click.option("--blind", is_flag=True, help="Hide who the students are.")
@common.port_option(0, "[default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@common.jobs_option
def review(
    folder: Path | None,
    results: Path | None,
    assignment: str | None,
    marker: str | None,
    blind: bool,
    port: int,
    no_browser: bool,
    jobs: int,
) -> None:
    """Open the marking desk in a browser."""
    import threading
    import webbrowser

    from grader._decisions.saved import login_name
    from grader._grading.results_folder import ResultsFolder

    with common.needing_extra("web"):
        from grader._web import server
        from grader._web.desk import Desk

    graded = ResultsFolder(_results_folder(folder or results), assignment, jobs)
    desk = Desk(graded, marker or login_name(), is_blind=blind)
    desk.view.refresh()
    _write_reports(desk.write_reports)
    for warning in desk.view.warnings:
        common.warn(warning)
    with server.listen(server.LOOPBACK, port) as listener, common.stopping_on_sigterm():
        link = f"http://{server.LOOPBACK}:{listener.getsockname()[1]}{desk.home}"
        say_plain(f"The desk is at {link}\nKeep the link to yourself. Ctrl-C stops.")
        has_screen = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
        if has_screen and not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run(desk.app, listener)
    if running := desk.view.regrades.running:
        say_plain(f"Finishing {counted(len(running), 'mend')}. Ctrl-C again gives that up.")
        desk.view.regrades.wait()
    for each in desk.view.regrades.by_link.values():
        common.warn(
            desk.view.hide_everyone(f"The mend for {each.student} was not saved. {each.problem}")
        )
    _write_reports(desk.write_reports)


def _write_reports(write: Callable[[], None]) -> None:
    """Write the reports, or only warn if that fails, so that a read-only folder can be viewed."""
    try:
        write()
    except InputError as error:
        common.warn(f"The reports are not up to date. {error}")


@click.command()
@_results_option
@click.option(
    "--assignment",
    metavar="NAME|DIR",
    help="The only one of a course to compare, or where the assignment is, if it has moved.",
)
@click.option("--earlier", type=PATH, multiple=True, help="An earlier year's results or class.")
@click.option("--starter", type=PATH, multiple=True, help="Code that everyone was given.")
@click.option("--top", type=click.IntRange(1), metavar="N", default=250, help="[default: 250]")
def similar(
    results: Path | None,
    assignment: str | None,
    earlier: tuple[Path, ...],
    starter: tuple[Path, ...],
    top: int,
) -> None:
    """Rank pairs of programs by the code that they share."""
    from grader._grading.graded_assignments import GradedAssignments
    from grader._marking.results import load_results
    from grader._review.pairs import PAIRS_TABLE, pairs_of_others, save_pairs

    with common.needing_extra("web"):
        from grader._review.copies import earlier_for_each, similar_pairs

    folder = _results_folder(results)
    graded = load_results(folder)
    names = [each.name for each in graded.assignments]
    only = _chosen(assignment, names) if graded.course and assignment else None
    now = GradedAssignments(folder, None if only else assignment)
    if only and only in now.broken:
        raise InputError(now.broken[only])
    for name, problem in () if only else now.broken.items():
        common.warn(f"{name} was not compared. {problem}")
    compared = [only] if only else list(now.loaded)
    places = (
        earlier_for_each(compared, earlier) if graded.course else dict.fromkeys(compared, earlier)
    )
    pairs = [
        pair
        for name in compared
        for pair in similar_pairs(folder, now.loaded[name], places[name], starter, top, graded)
    ]
    pairs.sort(key=lambda pair: -pair.percent)
    kept = pairs_of_others(folder, compared) if graded.course else []
    save_pairs(folder, sorted([*pairs, *kept], key=lambda pair: -pair.percent))
    for pair in pairs[:10]:
        first, second = (side.student for side in pair.sides)
        say_plain(f"{pair.percent:5.1f}%  {first} and {second} ({pair.assignment})")
    others = f", and {len(kept)} of other assignments from before" if kept else ""
    say_plain(
        f"Wrote {folder / PAIRS_TABLE}: {counted(len(pairs), 'pair')}{others}. Likeness proves "
        "nothing, so read them side by side in `grade review`.\nCode that over half the class "
        "has is not counted, so a solution that so many share does not show here."
    )


def _chosen(given: str, names: list[str]) -> str | None:
    """The assignment that --assignment names, or None if it gives the folder of a moved one."""
    if fitting := [name for name in names if name.casefold() == given.casefold()]:
        return given if given in fitting else fitting[0]
    if Path(given).exists():
        return None
    raise InputError(f"No assignment called '{given}' has been graded. {nearest(given, names)}")
