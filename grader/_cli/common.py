"""What the commands share: options, exit statuses and printing."""

import codecs
import os
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from grader._base.errors import InputError
from grader._base.text import visible, visible_lines

if TYPE_CHECKING:
    from grader._base.cache import Cache
    from grader._course.assignment import Assignment
    from grader._grading.worker import Worker
    from grader._marking.decided import Decided

FOUND_SOMETHING, BAD_INPUT, HARNESS_FAILED = 1, 2, 3
Command = TypeVar("Command", bound=Callable[..., object])
PATH = click.Path(path_type=Path, readable=False)

assignment_option = click.option(
    "--assignment",
    metavar="NAME_OR_DIR",
    help="Else inferred from folder names or the sources' language.",
)
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    metavar="N",
    callback=lambda _context, _option, value: value or _cores(),
    help="How many at once. [default: one per core]",
)
no_cache_option = click.option(
    "--no-cache", is_flag=True, help="Neither use nor keep the results of earlier runs."
)
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run programs with all of your own rights."
)
fresh_jvm_option = click.option(
    "--fresh-jvm", is_flag=True, help="Start a new JVM or Python for each case. Slower."
)
results_option = click.option(
    "--results",
    type=PATH,
    metavar="DIR",
    callback=lambda _context, _option, value: value or default_results_folder(),
    help="[default: results, here or in the course]",
)
rulings_option = click.option(
    "--results",
    type=PATH,
    metavar="DIR",
    help="Use its rulings on wording. [default: results, here or in the course]",
)


def with_options(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator, in the order that the help is to list them."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def port_option(default: int, explanation: str) -> Callable[[Command], Command]:
    return click.option(
        "--port", type=click.IntRange(0, 65535), metavar="N", default=default, help=explanation
    )


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into advice to install its extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"This command needs {error.name}, from the [{extra}] extra. Install grade again with "
            f"[{extra}] after its folder or wheel. In its folder, that is: "
            f"{shlex.quote(sys.executable)} -m pip install '.[{extra}]'"
        ) from error


@contextmanager
def stopping_on_sigterm() -> Iterator[None]:
    """End a server tidily on Ctrl-C, and also when a service manager sends SIGTERM."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def open_assignment(name_or_folder: str, *, stale: bool = False) -> "Assignment":
    """Load an assignment, and warn of each file in its folder that does not do what it seems to."""
    from grader._course.assignment import unused_files
    from grader._grading import planning

    assignment = planning.open_assignment(name_or_folder, stale=stale)
    for warning in (*unused_files(assignment), *assignment.cut_texts):
        warn(warning)
    return assignment


def default_results_folder() -> Path:
    """The results folder of the course that we are in, or else `results` here."""
    from grader._course.course import RESULTS_FOLDER
    from grader._course.surroundings import surrounding_course

    here, course = Path(RESULTS_FOLDER), surrounding_course()
    if course is None:
        return here
    own = from_here(course.folder / RESULTS_FOLDER)
    # A results folder right here wins, unless the course has both a course.yaml and results.
    is_sure = course.settings_file.exists() and own.is_dir()
    return here if here.is_dir() and not is_sure else own


def rulings_in(results: Path | None, assignment: "Assignment") -> "Decided":
    """The TAs' rulings on wording. A missing default folder, as a student has, holds none."""
    from grader._decisions.class_decisions import class_rulings
    from grader._grading.class_run import overrides_for
    from grader._marking.decided import Decided

    if results and not results.is_dir():
        raise InputError(f"There is no folder {results}. Give --results the --out of a run.")
    folder = results or default_results_folder()
    if not (assignment.settings.slips and folder.is_dir()):
        return Decided()
    return class_rulings(folder, overrides_for(folder), assignment.name)


def chosen_cache(no_cache: bool) -> "Cache":
    from grader._base.cache import Cache, cache_folder, cache_limit, prune_cache

    click.get_current_context().call_on_close(partial(prune_cache, cache_limit()))
    return Cache(None if no_cache else cache_folder() / "runs")


def require_isolation(worker: "Worker", no_sandbox: bool) -> None:
    """Refuse to run other people's programs with no sandbox, and warn of a weak one."""
    from grader._sandbox.probe import FIX

    isolation = worker.setup.isolation
    why = "; ".join(isolation.passed_over)
    if not isolation.is_guarded and not no_sandbox:
        raise InputError(
            f"This machine offers no sandbox ({why}), so nothing was run. {FIX} "
            "Or give --no-sandbox to run students' programs with all of your own rights."
        )
    if gaps := isolation.gaps():
        cause = "" if no_sandbox else f" ({why})"
        warn(f"The sandbox level is '{isolation.level}'{cause}. Programs can: {'; '.join(gaps)}.")


def _echo(text: str, *, to_stderr: bool = False) -> None:
    """Print a line. If the reader goes away, as `head` does, the work goes on unprinted."""
    try:
        click.echo(text, err=to_stderr, color=False if os.environ.get("NO_COLOR") else None)
    except BrokenPipeError:
        stream = sys.stderr if to_stderr else sys.stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str = "") -> None:
    """Print text that is already safe to print."""
    _echo(text)


def say_plain(text: str) -> None:
    _echo(visible_lines(text))


def complain(text: str, label: str = "Error: ") -> None:
    _echo(label + visible_lines(text), to_stderr=True)


def write_output(path: Path, content: str | bytes, inputs: Iterable[Path | None]) -> None:
    """Write what --output names, unless that is one of the files that it was made from."""
    from grader._base.files import require_not_an_input, write_file

    require_not_an_input(path, inputs, "Give another --output.")
    write_file(path, content)


def warn(text: str) -> None:
    """Print a warning, only once in a command, as two of its steps may notice the same thing."""
    context = click.get_current_context(silent=True)
    said = context.meta.setdefault("grade.warnings", set()) if context else set()
    if text not in said:
        said.add(text)
        complain(text, "Warning: ")


def width() -> int:
    import shutil

    return max(60, shutil.get_terminal_size((100, 24)).columns)


def encoding() -> str:
    """The encoding of our output. Click takes ASCII for a mistake, and writes UTF-8."""
    name = codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name
    return "utf-8" if name == "ascii" else name


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    console, drawn = Console(stderr=True), 0.0
    # We draw the bar ourselves, as workers start sooner from a process with only one thread.
    with Progress(title, *columns, console=console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task(title, total=total)

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() - drawn > 0.1:
                bar.refresh()
                drawn = time.monotonic()

        yield advance


def check_command(path: Path, assignment: str | None) -> list[str]:
    """How the reader would run `grade check` on this work."""
    import shutil

    called = sys.argv[0]
    on_path = shutil.which("grade")
    is_off_path = Path(called).name == "grade" and not (
        on_path and Path(on_path).resolve() == Path(called).resolve()
    )
    words = [called if is_off_path else "grade", "check"]
    if Path(called).name == "__main__.py":
        words[:1] = [sys.executable, "-m", "grader"]
    if path != Path():
        words.append(f"./{path}" if str(path).startswith("-") else str(path))
    words += ["--assignment", assignment] if assignment else []
    return [visible(word) for word in words]


def from_here(path: Path) -> Path:
    """The path from the current folder, with `..` if need be."""
    return Path(os.path.relpath(path))


def nearby(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
