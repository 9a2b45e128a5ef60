"""`grade PATH...`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import InputError, nearest
from grader._base.text import counted, listed
from grader._cli import common
from grader._cli.common import PATH, say, warn

if TYPE_CHECKING:
    from grader._grading.grading import Elsewhere
    from grader._grading.worker import Worker
    from grader._marking.results import Results


@click.command()
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@common.assignment_option
@click.option("--out", type=PATH, metavar="DIR", default="results", help="[default: results]")
@click.option("--roster", type=PATH, metavar="CSV", help="Also list those who handed in nothing.")
@click.option("--overrides", type=PATH, metavar="FILE", help="[default: the last one, or in --out]")
@click.option("--one", is_flag=True, help="Each PATH is one student's work, whatever it holds.")
@click.option("--cluster", metavar="ADDRESS", help="Run the jobs on this Dask scheduler.")
@common.jobs_option
@common.no_cache_option
@common.no_sandbox_option
@common.fresh_jvm_option
@click.pass_obj
def grade_class(
    command_names: list[str],
    paths: tuple[Path, ...],
    assignment: str | None,
    out: Path,
    roster: Path | None,
    overrides: Path | None,
    one: bool,
    cluster: str | None,
    jobs: int,
    no_cache: bool,
    no_sandbox: bool,
    fresh_jvm: bool,
) -> int:
    """Grade a class: a folder of students, a folder of assignments of students, or an LMS
    download. Exits with 0 when everyone was graded, 2 on bad input and 3 if the harness failed."""
    from grader._authoring.proving import reference_warnings
    from grader._grading import planning
    from grader._grading.class_run import ClassRun, overrides_for, require_same_folders
    from grader._grading.preflight import class_warnings, path_warnings
    from grader._grading.worker import open_worker
    from grader._intake.layout import Batch, one_submission
    from grader._intake.roster import read_roster
    from grader._reports.output import prepare_folder
    from grader._sandbox.scratch import scratch_folder

    if not paths[0].exists() and str(paths[0]).isalpha():
        advice = nearest(str(paths[0]), command_names).replace("nearest", "nearest command")
        raise InputError(f"{paths[0]} does not exist, and is not a command. {advice}")
    given = common.open_assignment(assignment) if assignment else None
    people = read_roster(roster) if roster else []
    previous = _previous(out)
    earlier = [each.name for each in previous.assignments] if previous and not overrides else []
    overrides = overrides or overrides_for(out)
    with scratch_folder() as scratch:
        survey = planning.survey(scratch, given, people, out)
        batches = [
            batch
            for path in dict.fromkeys(paths)
            for batch in ([Batch(path, [one_submission(path)])] if one else survey.batches(path))
        ]
        plan = planning.plan(batches, given, people)
        plan.require_apart_from(out)
        if not given:
            require_same_folders(out, plan.assignments)
        doubts = [] if one else list(path_warnings(plan, assignment))
        class_run = ClassRun(plan, out, overrides, earlier)
        secrets = [*paths, out, *filter(None, (roster, overrides))]
        cache = common.chosen_cache(no_cache)
        with open_worker(
            plan.assignments, secrets, cache=cache, unguarded=no_sandbox, shortcuts=not fresh_jvm
        ) as worker:
            common.require_isolation(worker, no_sandbox)
            prepare_folder(out, [*paths, roster, overrides])
            doubts += [w for each in plan.assignments for w in reference_warnings(each, worker)]
            for doubt in class_warnings(plan, people):
                warn(doubt)
            with (
                _elsewhere(cluster, worker) as elsewhere,
                common.progress("Grading", len(plan.work)) as advance,
            ):
                graded = class_run.run(worker, jobs, advance, elsewhere)
    # All is written by now, so that nothing is lost if the reader of our output goes away.
    _show(graded.results, previous)
    for doubt in (*doubts, *graded.warnings):
        warn(doubt)
    common.say_plain(f"Open {out / 'report.html'}. Beside it: scores.csv, results.json, feedback/")
    return _say_what_is_left(graded.results)


def _say_what_is_left(results: "Results") -> int:
    """Returns the exit status."""
    from grader._marking.run import Status

    if unmarked := sum(each.is_unmarked for each in results.submissions):
        say(f"{counted(unmarked, 'submission')} to mark by hand. Run `grade review`.")
    if waiting := sum(each.awaits_ruling for each in results.submissions):
        say(
            f"{counted(waiting, 'score')} may rise by a proposed slip. Rule on those in "
            "`grade review`, or under `wording:` in overrides.yaml."
        )
    if disputed := [each.student for each in results.submissions if each.has_conflict]:
        warn(f"TAs' decisions conflict for {listed(disputed)}. Choose in `grade review`.")
    failed = [each for each in results.submissions if each.status is Status.HARNESS_ERROR]
    for each in failed:
        common.complain(f"{each.student} was not graded. {each.problem}")
    return common.HARNESS_FAILED if failed else 0


@contextmanager
def _elsewhere(address: str | None, worker: "Worker") -> Iterator["Elsewhere | None"]:
    if address is None:
        yield None
        return
    with common.needing_extra("cluster"):
        from grader._grading.cluster import open_cluster
    with open_cluster(address, worker, warn) as cluster:
        yield cluster.run


def _previous(out: Path) -> "Results | None":
    from grader._marking.results import RESULTS_FILE, load_results

    try:
        return load_results(out) if (out / RESULTS_FILE).exists() else None
    except InputError:
        warn(f"The earlier {out / RESULTS_FILE} cannot be read, so changes are not listed.")
        return None


def _show(results: "Results", previous: "Results | None") -> None:
    from grader._reports import summary
    from grader._reports.changes import changes
    from grader._reports.table import score_table

    for assignment in results.assignments:
        say(score_table(assignment, results.of(assignment), common.width()) + "\n")
        if suspects := summary.suspect_cases(results.of(assignment)):
            names = listed([case for case, _, _ in suspects], 5)
            warn(f"Nearly everyone fails {counted(len(suspects), 'case')}: {names}")
    if results.unclaimed:
        say("Not graded, as they belong to nobody:")
        say("".join(f"  {name}\n" for name in results.unclaimed))
    if previous:
        changed, new, gone = changes(previous.submissions, results.submissions)
        if changed or len(new) < len(results.submissions):
            say(
                "Changed since the last run:" if changed else "No score changed since the last run."
            )
            say("".join(f"  {line}\n" for line in changed))
        if new:
            say(f"{counted(len(new), 'submission')} had no earlier result.\n")
        if gone:
            names = listed([each.student for each in gone])
            warn(
                f"The results no longer hold {counted(len(gone), 'earlier submission')} of "
                f"{gone[0].assignment} ({names}). To keep both, grade each with its own --out."
            )
