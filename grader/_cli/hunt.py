"""`grade hunt`"""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError
from grader._base.text import counted
from grader._cli import common
from grader._cli.common import PATH, say, say_plain

if TYPE_CHECKING:
    from grader._authoring.hunting import HuntResult
    from grader._intake.submission import Submission
    from grader._judge.verdict import Judged
    from grader._suite.assignment import Assignment


@click.command()
@click.argument("path", type=PATH)
@common.assignment_option
@click.option(
    "--seconds",
    "--time",
    type=click.FloatRange(0, 86400),
    metavar="S",
    default=10,
    help="How long to search each program. [default: 10]",
)
@click.option("--seed", type=int, help="Repeat an earlier search. [default: a new one]")
@click.option("--save", is_flag=True, help="Add each difference to the assignment as a case.")
@click.option("--hidden", is_flag=True, help="With --save, keep it from students.")
@common.jobs_option
@common.no_sandbox_option
@common.fresh_jvm_option
def hunt(
    path: Path,
    assignment: str | None,
    seconds: float,
    seed: int | None,
    save: bool,
    hidden: bool,
    jobs: int,
    no_sandbox: bool,
    fresh_jvm: bool,
) -> int:
    """Search for an input that a program gets wrong.

    Given a class, it searches those with full marks, so each find is a hole in the cases.
    Exits with 1 if it finds a difference and 0 if not."""
    import secrets

    from grader._authoring import hunting
    from grader._pipeline.grading import grade_all
    from grader._pipeline.planning import class_or_student
    from grader._pipeline.worker import open_worker
    from grader._sandbox.scratch import scratch_folder

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    given = common.open_assignment(assignment) if assignment else None
    cache = common.chosen_cache(no_cache=False)
    with scratch_folder() as scratch:
        plan, is_class = class_or_student(path, given, scratch)
        work = plan.work
        with open_worker(
            plan.assignments, [path], cache=cache, unguarded=no_sandbox, shortcuts=not fresh_jvm
        ) as worker:
            common.require_isolation(worker, no_sandbox)
            if is_class:
                with common.progress("Grading", len(work)) as advance:
                    graded = grade_all(work, worker, jobs, advance)
                work = [w for w, r in zip(work, graded, strict=True) if r.score == r.max_score]
                say_plain(f"{len(work)} of {counted(len(graded), 'submission')} have full marks.")
            with common.progress("Hunting", len(work)) as advance:
                results = hunting.hunt_all(
                    work, worker, jobs, hunting.Search(seconds, seed), advance
                )
    holes: dict[tuple[str, str], tuple[Assignment, Judged]] = {}
    for (loaded, submission), result in zip(work, results, strict=True):
        if find := _announce(f"{loaded.name}: {submission.student}", result, seed):
            _show(loaded, find, _place(submission, path, is_class), assignment)
            holes.setdefault((loaded.name, find.case.id), (loaded, find))
    if is_class:
        say_plain(f"\n{counted(len(holes), 'hole')} in the cases.")
    if save:
        _save(holes.values(), hidden)
    elif holes:
        options = "--save --hidden" if hidden else "--save"
        say_plain(f"To add what was found to the cases: --seed {seed} {options}")
    if errors := [result for result in results if isinstance(result, Exception)]:
        return common.BAD_INPUT if isinstance(errors[0], InputError) else common.HARNESS_FAILED
    return common.FOUND_SOMETHING if holes else 0


def _announce(who: str, result: "HuntResult | Exception", seed: int) -> "Judged | None":
    """Say how one search went, and return its find."""
    if isinstance(result, Exception):
        common.complain(f"{who}: {result}")
        return None
    if result.find is None:
        say_plain(f"{who}: no difference in {counted(result.tried, 'input')} (seed {seed}).")
    else:
        size = "shrunk" if result.is_minimal else "shrunk as far as time allowed"
        say_plain(f"\n{who}: differs on input {result.tried} (seed {seed}), {size}.\n")
    return result.find


def _save(finds: "Iterable[tuple[Assignment, Judged]]", hidden: bool) -> None:
    from grader._cli import cases

    for assignment, find in finds:
        if find.case.id not in assignment.case_ids:
            cases.save(assignment, [find.case], "hunt", "Found by `grade hunt`.", hidden)


def _place(submission: "Submission", given: Path, is_class: bool) -> Path:
    if not is_class:
        return given
    first = submission.parts[0].path
    return common.nearby(first) if len(submission.parts) == 1 and first.exists() else Path("FOLDER")


def _show(assignment: "Assignment", find: "Judged", place: Path, option: str | None) -> None:
    from grader._base.cache import cache_folder
    from grader._base.files import write_file
    from grader._report.feedback import Feedback
    from grader._score.points import describe
    from grader._suite.case_text import new_file

    settings = assignment.settings
    say(Feedback(describe(assignment), width=common.width()).replay(find, settings))
    file = cache_folder() / "found" / f"{find.case.id}.yaml"
    write_file(file, new_file(settings, [find.case]))
    say_plain(
        f"Reproduce: {shlex.join([*common.check_command(place, option), '--case', str(file)])}"
    )
