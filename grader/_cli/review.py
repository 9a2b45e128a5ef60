"""`grade review` and `grade similar`"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from grader._base.errors import InputError
from grader._base.text import counted
from grader._cli import common
from grader._cli.common import PATH, say_plain


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@common.results_option
@click.option("--assignment", metavar="DIR", help="Where the assignment is, if it has moved.")
@click.option("--as", "marker", metavar="NAME", help="Who is marking. [default: your login]")
@common.port_option(0, "[default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@common.jobs_option
def review(
    folder: Path | None,
    results: Path,
    assignment: str | None,
    marker: str | None,
    port: int,
    no_browser: bool,
    jobs: int,
) -> None:
    """Open the marking desk in a browser."""
    import threading
    import webbrowser

    from grader._decisions.saved import login_name
    from grader._grading.results_folder import ResultsFolder
    from grader._marking.results import results_file

    with common.needing_extra("web"):
        from grader._web import server
        from grader._web.desk import Desk

    graded = ResultsFolder(results_file(folder or results).parent, assignment, jobs)
    graded.refresh()
    desk = Desk(graded, marker or login_name())
    _write_reports(desk.write_reports)
    for warning in graded.warnings:
        common.warn(warning)
    with server.listen(server.LOOPBACK, port) as listener, common.stopping_on_sigterm():
        link = f"http://{server.LOOPBACK}:{listener.getsockname()[1]}{desk.home}"
        say_plain(f"The desk is at {link}\nKeep the link to yourself. Ctrl-C stops.")
        has_screen = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
        if has_screen and not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run(desk.app, listener)
    _write_reports(desk.write_reports)


def _write_reports(write: Callable[[], None]) -> None:
    """They are only views, so a folder that cannot be written may still be looked through."""
    try:
        write()
    except InputError as error:
        common.warn(f"The reports are not up to date. {error}")


@click.command()
@common.results_option
@click.option("--assignment", metavar="DIR", help="Where the assignment is, if it has moved.")
@click.option("--earlier", type=PATH, multiple=True, help="An earlier year's results or class.")
@click.option("--starter", type=PATH, multiple=True, help="Code that everyone was given.")
@click.option("--top", type=click.IntRange(1), metavar="N", default=250, help="[default: 250]")
def similar(
    results: Path,
    assignment: str | None,
    earlier: tuple[Path, ...],
    starter: tuple[Path, ...],
    top: int,
) -> None:
    """Rank pairs of programs by the code that they share."""
    from grader._grading.results_folder import assignments_of
    from grader._marking.results import results_file
    from grader._review.pairs import PAIRS_TABLE, save_pairs

    with common.needing_extra("web"):
        from grader._review.copies import similar_pairs

    folder = results_file(results).parent
    assignments = assignments_of(folder, assignment).values()
    pairs = [
        pair for each in assignments for pair in similar_pairs(folder, each, earlier, starter, top)
    ]
    pairs.sort(key=lambda pair: -pair.percent)
    save_pairs(folder, pairs)
    for pair in pairs[:10]:
        first, second = (side.student for side in pair.sides)
        say_plain(f"{pair.percent:5.1f}%  {first} and {second} ({pair.assignment})")
    say_plain(
        f"Wrote {folder / PAIRS_TABLE}: {counted(len(pairs), 'pair')}. Likeness proves nothing, so "
        "read them side by side in `grade review`.\nCode that over half the class has is not "
        "counted, so a solution that so many share does not show here."
    )
