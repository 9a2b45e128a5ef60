"""`grade hunt`"""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError
from grader._base.text import counted
from grader._cli import common
from grader._cli.choosing import assignment_of_work
from grader._cli.common import PATH, say, say_plain

if TYPE_CHECKING:
    from grader._authoring.class_hunt import Doubt, Hunted
    from grader._authoring.hunting import HuntResult
    from grader._comparing.verdict import Judged
    from grader._course.assignment import Assignment
    from grader._course.case import Case
    from grader._grading.planning import Plan
    from grader._grading.worker import Worker
    from grader._intake.submission import Submission
    from grader._marking.run import Run

_FEW_INPUTS = 20
_MOST_PROGRAMS_OF_ONE_STUDENT = 3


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
@click.option("--tries", type=click.IntRange(1), metavar="N", help="Stop sooner, after N inputs.")
@click.option("--seed", type=int, help="Repeat an earlier search. [default: a new one]")
@click.option("--save", is_flag=True, help="Add a few cases that catch the finds.")
@click.option("--hidden", is_flag=True, help="With --save, keep it from students.")
@click.option("--beyond", is_flag=True, help="Also save finds outside the ranges of the cases.")
@click.option("--one", is_flag=True, help="PATH is one student's work, whatever it holds.")
@common.jobs_option
@common.no_sandbox_option
@common.fresh_jvm_option
def hunt(
    path: Path,
    assignment: str | None,
    seconds: float,
    tries: int | None,
    seed: int | None,
    save: bool,
    hidden: bool,
    beyond: bool,
    one: bool,
    jobs: int,
    no_sandbox: bool,
    fresh_jvm: bool,
) -> int:
    """Search for an input that a program gets wrong.

    Given a class, it searches those who pass every case, with their slips put right, so each
    find is a hole in the cases. Exits with 1 if it finds a difference and 0 if not."""
    import secrets

    from grader._authoring.class_hunt import Hunt
    from grader._authoring.hunting import Search
    from grader._grading.planning import class_or_student
    from grader._grading.worker import open_worker
    from grader._sandbox.scratch import scratch_folder

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    given = assignment_of_work(path, assignment)
    option = assignment or (str(common.nearby(given.folder)) if given else None)
    cache = common.chosen_cache(no_cache=False)
    with scratch_folder() as scratch:
        plan, is_class = (
            (_alone(path, given), False) if one else class_or_student(path, given, scratch)
        )
        work = plan.work
        for loaded in plan.assignments:
            loaded.require_no_interactor("hunt")
        with open_worker(
            plan.assignments, [path], cache=cache, unguarded=no_sandbox, shortcuts=not fresh_jvm
        ) as worker:
            common.require_isolation(worker, no_sandbox)
            if is_class:
                work, is_class = _worth_hunting(plan, path, worker, jobs)
            hunts = []
            with common.progress("Hunting", len(work)) as advance:
                for loaded in plan.assignments:
                    own = [submission for each, submission in work if each.name == loaded.name]
                    hunted = Hunt(loaded, worker, jobs, Search(seconds, seed, tries), beyond).run(
                        own, advance
                    )
                    hunts.append((loaded, own, hunted))
    for loaded, own, hunted in hunts:
        for index, submission in enumerate(own):
            if find := _announce(
                f"{loaded.name}: {submission.student}",
                hunted.results[index],
                seed,
                bool(hunted.doubts),
            ):
                _show(loaded, find, _place(submission, path, is_class), option)
        _show_doubts(loaded, hunted.doubts)
    holes = [(loaded, case) for loaded, _, hunted in hunts for case in hunted.proposed]
    if is_class:
        _show_holes([hunted for _, _, hunted in hunts])
    if save:
        _save(holes, hidden)
        if not hidden and any(case.hidden for loaded, _ in holes for case in loaded.cases):
            common.warn(
                "These are public, and may be like hidden cases. Read them, or use --hidden."
            )
    elif holes:
        options = " ".join(["--save", *["--hidden"] * hidden, *["--beyond"] * beyond])
        say_plain(f"To add what was found to the cases: --seed {seed} {options}")
    results = (result for _, _, hunted in hunts for result in hunted.results.values())
    return _exit_status(
        [each for each in results if isinstance(each, Exception)],
        any(hunted.found for _, _, hunted in hunts),
    )


def _alone(path: Path, given: "Assignment | None") -> "Plan":
    from grader._grading.planning import Plan, assignment_for
    from grader._intake.layout import one_submission

    submission = one_submission(path)
    assignment = given.require_cases() if given else assignment_for(path, submission)
    return Plan([(assignment, submission)], [])


def _worth_hunting(
    plan: "Plan", path: Path, worker: "Worker", jobs: int
) -> "tuple[list[tuple[Assignment, Submission]], bool]":
    """The submissions with full marks, and whether they are a class after all."""
    from grader._grading.grading import run_class

    with common.progress("Grading", len(plan.work)) as advance:
        graded = run_class(plan.work, worker, jobs, advance)
    work = [each for each, runs in zip(plan.work, graded, strict=True) if _passes(runs[0])]
    # If at most one has full marks, searching the folder as one program leaves nobody out.
    if len(work) < 2 and _may_be_one_students(plan):
        say_plain(f"{path} holds only a few source files, so it is taken as one student's work.")
        return _alone(path, plan.assignments[0]).work, False
    if not work:
        raise InputError(
            f"None of the {len(graded)} submissions in {path} has full marks, so nothing was "
            "searched. If it is one student's work, give --one."
        )
    say_plain(
        f"{len(work)} of {counted(len(graded), 'submission')} have full marks"
        + (", but for slips." if any(runs[0].slips for runs in graded) else ".")
    )
    return work, True


def _may_be_one_students(plan: "Plan") -> bool:
    """Whether the "class" may be one program beside an old copy or a test of its own."""
    from grader._languages.registry import source_suffixes

    suffixes = source_suffixes(plan.assignments[0].settings)
    are_loose_files = all(
        not each.platform and all(part.name.endswith(suffixes) for part in each.parts)
        for _, each in plan.work
    )
    is_small = len(plan.assignments) == 1 and len(plan.work) <= _MOST_PROGRAMS_OF_ONE_STUDENT
    return are_loose_files and is_small


def _passes(run: "Run") -> bool:
    return all(case.verdict.counts_as_passed for case in run.cases)


def _show_holes(hunts: "list[Hunted]") -> None:
    ids = [case.id for hunted in hunts for case in hunted.proposed]
    found = sum(len(hunted.found) for hunted in hunts)
    left = sum(len(hunted.found.keys() - hunted.caught) for hunted in hunts)
    reach = f"{found - left} of the {found} programs" if left else "all that was found"
    names = f" These catch {reach}: {', '.join(ids)}" if ids else ""
    say_plain(f"\n{counted(len(ids), 'hole')} in the cases.{names}")
    if left:
        say_plain(f"Left out, as outside the cases' ranges: {counted(left, 'find')}. See --beyond.")


def _exit_status(errors: list[Exception], has_found: bool) -> int:
    if errors:
        return common.BAD_INPUT if isinstance(errors[0], InputError) else common.HARNESS_FAILED
    return common.FOUND_SOMETHING if has_found else 0


def _show_doubts(assignment: "Assignment", doubts: "list[Doubt]") -> None:
    from grader._course.case_text import new_file

    if doubts:
        smallest = min(doubts, key=lambda doubt: len(repr(doubt.case.scenario)))
        inputs = counted(len({doubt.case.id for doubt in doubts}), "input")
        say_plain(
            f"\nA doubt about the input or the reference: most full-mark programs differ from it "
            f"on {inputs}. That is held against nobody, and not saved. The smallest, on which "
            f"{smallest.failing} of {smallest.tried} differ:\n"
        )
        say_plain(new_file(assignment.settings, [smallest.case]))


def _announce(
    who: str, result: "HuntResult | Exception", seed: int, has_doubts: bool
) -> "Judged | None":
    """Say how one search went, and return its find."""
    if isinstance(result, Exception):
        common.complain(f"{who}: {result}")
        return None
    if result.find is None:
        but = ", but for the doubt below" if has_doubts else ""
        say_plain(f"{who}: no difference in {counted(result.tried, 'input')}{but} (seed {seed}).")
        if result.tried < _FEW_INPUTS:
            say_plain("  That is few. Give more --seconds, or record cases with more varied input.")
    else:
        size = "shrunk" if result.is_minimal else "shrunk as far as time allowed"
        say_plain(f"\n{who}: differs from the reference (seed {seed}), {size}.")
        if not result.is_surely_allowed:
            say_plain(
                "This input leaves the ranges that the cases show, so the program may be right. "
                "If the handout allows it, save it with --save --beyond."
            )
        say()
    return result.find


def _save(finds: "Iterable[tuple[Assignment, Case]]", hidden: bool) -> None:
    from grader._cli import cases
    from grader._kinds.registry import test_ids

    for assignment, case in finds:
        if case.id not in test_ids(assignment):
            cases.save(assignment, case, "hunt", "Found by `grade hunt`.", hidden)


def _place(submission: "Submission", given: Path, is_class: bool) -> Path:
    if not is_class:
        return given
    first = submission.parts[0].path
    return common.nearby(first) if len(submission.parts) == 1 and first.exists() else Path("FOLDER")


def _show(assignment: "Assignment", find: "Judged", place: Path, option: str | None) -> None:
    from grader._authoring.saving import beside
    from grader._base.cache import cache_folder
    from grader._base.files import write_together
    from grader._course.case_text import new_file
    from grader._kinds.registry import describe
    from grader._reports.feedback import Feedback

    settings = assignment.settings
    say(Feedback(describe(assignment), width=common.width()).replay(find, settings))
    file = cache_folder() / "found" / f"{find.case.id}.yaml"
    text = new_file(settings, [find.case]).encode()
    write_together([*beside(file.parent, [find.case]), (file, text)])
    say_plain(
        f"Reproduce: {shlex.join([*common.check_command(place, option), '--case', str(file)])}"
    )
