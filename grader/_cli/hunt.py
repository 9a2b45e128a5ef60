"""`grade hunt`"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError
from grader._base.text import counted
from grader._cli import common
from grader._cli.common import PATH, say, say_plain

if TYPE_CHECKING:
    from grader._intake.submission import Submission
    from grader._score.mistakes import Judged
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
    from grader._cli import cases
    from grader._pipeline.grading import grade_all
    from grader._pipeline.planning import class_or_student
    from grader._run.machine import open_machine
    from grader._sandbox.scratch import scratch_folder

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    cache = common.chosen_cache(no_cache=False)
    with scratch_folder() as scratch:
        plan, is_class = class_or_student(path, assignment, scratch)
        work = plan.work
        with open_machine(
            plan.assignments, [path], unguarded=no_sandbox, warm=not fresh_jvm
        ) as machine:
            common.require_isolation(machine, no_sandbox)
            if is_class:
                with common.progress("Grading", len(work)) as advance:
                    graded = grade_all(work, machine, cache, jobs, advance)
                work = [w for w, r in zip(work, graded, strict=True) if r.score == r.max_score]
                say_plain(f"{len(work)} of {counted(len(graded), 'submission')} have full marks.")
            with common.progress("Hunting", len(work)) as advance:
                bags = hunting.hunt_all(work, machine, cache, jobs, seconds, seed, advance)
    holes: dict[tuple[str, str], tuple[Assignment, Judged]] = {}
    for (loaded, submission), bag in zip(work, bags, strict=True):
        who = f"{loaded.name}: {submission.student}"
        if isinstance(bag, Exception):
            common.complain(f"{who}: {bag}")
        elif bag.catch is None:
            say_plain(f"{who}: no difference in {counted(bag.tried, 'input')} (seed {seed}).")
        else:
            size = "shrunk" if bag.is_minimal else "shrunk as far as time allowed"
            say_plain(f"\n{who}: differs on input {bag.tried} (seed {seed}), {size}.\n")
            _show(loaded, bag.catch, _place(submission, path, is_class), assignment)
            holes.setdefault((loaded.name, bag.catch.case.id), (loaded, bag.catch))
    if is_class:
        say_plain(f"\n{counted(len(holes), 'hole')} in the cases.")
    for loaded, catch in holes.values() if save else ():
        if catch.case.id not in loaded.case_ids:
            cases.save(loaded, [catch.case], "hunt", "Found by `grade hunt`.", hidden)
    if holes and not save:
        say_plain(
            f"To add what was found to the cases: --seed {seed} --save" + " --hidden" * hidden
        )
    if errors := [bag for bag in bags if isinstance(bag, Exception)]:
        return common.BAD_INPUT if isinstance(errors[0], InputError) else common.HARNESS_FAILED
    return common.FOUND_SOMETHING if holes else 0


def _place(submission: "Submission", given: Path, is_class: bool) -> Path:
    if not is_class:
        return given
    first = submission.parts[0].path
    return common.nearby(first) if len(submission.parts) == 1 and first.exists() else Path("FOLDER")


def _show(assignment: "Assignment", catch: "Judged", place: Path, option: str | None) -> None:
    from grader._base.cache import cache_folder
    from grader._base.files import write_file
    from grader._report.feedback import Page
    from grader._score.examples import example
    from grader._score.points import describe
    from grader._suite.case_text import new_file

    settings, said = assignment.settings, catch.judgement
    shown = example(catch.case, catch.transcript, said.difference, settings)
    say(Page(describe(assignment), width=common.width()).replay(shown, said))
    file = cache_folder() / "found" / f"{catch.case.id}.yaml"
    write_file(file, new_file(settings, [catch.case]))
    say_plain(
        f"Reproduce: {shlex.join([*common.check_command(place, option), '--case', str(file)])}"
    )
