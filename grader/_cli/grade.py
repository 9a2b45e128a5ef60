"""`grade PATH...`"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._base.errors import HarnessError, InputError, nearest
from grader._base.text import counted, listed, visible
from grader._cli import common
from grader._cli.common import PATH, say, warn

if TYPE_CHECKING:
    from grader._course.assignment import Assignment
    from grader._grading.class_run import ClassRun
    from grader._grading.grading import Elsewhere
    from grader._grading.results_folder import ResultsFolder
    from grader._grading.term.scope import Scope
    from grader._grading.term.term_run import TermOptions, TermRun
    from grader._grading.worker import Worker
    from grader._marking.results import AssignmentInfo, Grade, Results

# In a larger term, only the assignments that were graded anew have their tables printed.
_MOST_ROWS = 60


@click.command()
@click.argument("paths", metavar="PATH...", type=PATH, nargs=-1, required=True)
@common.assignment_option
@click.option("--out", type=PATH, metavar="DIR", help="[default: results]")
@click.option("--roster", type=PATH, metavar="CSV", help="Also list those who handed in nothing.")
@click.option("--overrides", type=PATH, metavar="FILE", help="[default: the last one, or in --out]")
@click.option("--one", is_flag=True, help="Each PATH is one student's work, whatever it holds.")
@click.option(
    "--join", type=PATH, metavar="DIR", multiple=True, help="Bring these results into the course."
)
@click.option("--afresh", is_flag=True, help="Forget work from downloads not given this time.")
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
    out: Path | None,
    roster: Path | None,
    overrides: Path | None,
    one: bool,
    join: tuple[Path, ...],
    afresh: bool,
    cluster: str | None,
    jobs: int,
    no_cache: bool,
    no_sandbox: bool,
    fresh_jvm: bool,
) -> int:
    """Grade a course's submissions/ folder, or one class: a folder of students or an LMS download.
    Exits with 0 when everyone was graded, 2 on bad input and 3 if the harness failed."""
    from grader._course.assignment import locate
    from grader._grading.term.scope import in_the_course, scope_of
    from grader._grading.term.term_run import TermOptions

    paths = tuple(map(in_the_course, paths))
    if not paths[0].exists() and str(paths[0]).isalpha():
        advice = nearest(str(paths[0]), command_names).replace("nearest", "nearest command")
        raise InputError(f"{paths[0]} does not exist, and is not a command. {advice}")
    machine = _Machine(cluster, jobs, no_cache, no_sandbox, fresh_jvm)
    if scope := scope_of(paths, locate(assignment) if assignment else None, out, each_is_one=one):
        options = TermOptions(
            roster=roster,
            overrides=overrides,
            join=join,
            is_afresh=afresh,
            reuses_runs=not no_cache,
        )
        return _grade_term(scope, options, machine)
    if join or afresh:
        option = "--join" if join else "--afresh"
        raise InputError(f"{option} is for a course. Give it with its submissions/ folder.")
    return _grade_one_class(
        paths, assignment, out or Path("results"), roster, overrides, one, machine
    )


@dataclass(frozen=True)
class _Machine:
    """The options that say how programs are run."""

    cluster: str | None
    jobs: int
    no_cache: bool
    no_sandbox: bool
    fresh_jvm: bool

    @contextmanager
    def worker(
        self, assignments: Sequence["Assignment"], secrets: list[Path]
    ) -> Iterator["Worker"]:
        from grader._grading.worker import open_worker

        cache, shortcuts = common.chosen_cache(self.no_cache), not self.fresh_jvm
        with open_worker(
            assignments, secrets, cache=cache, unguarded=self.no_sandbox, shortcuts=shortcuts
        ) as worker:
            common.require_isolation(worker, self.no_sandbox)
            yield worker

    def run(self, run: "ClassRun | TermRun", size: int, worker: "Worker") -> "ResultsFolder":
        with (
            _elsewhere(self.cluster, worker) as elsewhere,
            common.progress("Grading", size) as advance,
        ):
            return run.run(worker, self.jobs, advance, elsewhere)


def _grade_one_class(
    paths: Sequence[Path],
    assignment: str | None,
    out: Path,
    roster: Path | None,
    overrides: Path | None,
    one: bool,
    machine: _Machine,
) -> int:
    from grader._authoring.proving import reference_warnings
    from grader._grading import planning
    from grader._grading.class_run import ClassRun, overrides_for, require_same_folders
    from grader._grading.preflight import class_warnings, path_warnings
    from grader._intake.layout import Batch, one_submission
    from grader._intake.roster import read_roster
    from grader._reports.output import prepare_folder
    from grader._sandbox.scratch import scratch_folder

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
        with machine.worker(plan.assignments, secrets) as worker:
            prepare_folder(out, [*paths, roster, overrides])
            doubts += [w for each in plan.assignments for w in reference_warnings(each, worker)]
            for doubt in class_warnings(plan, people):
                warn(doubt)
            graded = machine.run(class_run, len(plan.work), worker)
    # All is written by now, so that nothing is lost if the reader of our output goes away.
    _show_scores(graded.results, graded.results.assignments)
    _show_changes(graded.results, previous.submissions if previous else None)
    for doubt in (*doubts, *graded.warnings):
        warn(doubt)
    common.say_plain(f"Open {out / 'report.html'}. Beside it: scores.csv, results.json, feedback/")
    return _say_what_is_left(graded.results)


def _grade_term(scope: "Scope", options: "TermOptions", machine: _Machine) -> int:
    from grader._authoring.proving import reference_warnings
    from grader._grading.run_record import keep_as_last_run, last_run_folder
    from grader._grading.term.term_run import TermRun
    from grader._reports.output import prepare_folder
    from grader._reports.table import term_table
    from grader._sandbox.scratch import scratch_folder

    out = scope.out
    term = TermRun(scope, options, common.open_assignment)
    with scratch_folder() as scratch, machine.worker(term.assignments, term.secrets) as worker:
        prepare_folder(out, [*scope.every_entry, term.roster, term.overrides], is_course=True)
        term.plan(worker, scratch, lambda each: reference_warnings(each, worker))
        earlier = list(filter(None, map(_previous, (*term.joined, last_run_folder(out)))))
        for doubt in term.assignment_warnings():
            warn(doubt)
        graded = machine.run(term, term.size, worker)
    results = graded.results
    asked_for = {each.name for each in term.assignments} - term.problems.keys()
    is_long = len(results.submissions) > _MOST_ROWS and len(asked_for) > 1
    shown = term.plans.keys() if is_long else asked_for
    _show_scores(results, [each for each in results.assignments if each.name in shown])
    if results.assignments[1:]:
        say(term_table(results) + "\n")
    before = {(each.assignment, each.student): each for old in earlier for each in old.submissions}
    _show_changes(results, list(before.values()) if earlier else None)
    keep_as_last_run(out)
    for folder in term.joined:
        say(f"The marks in {folder} are now in {out}. Mark there from now on.")
    for doubt in (*term.warnings, *graded.warnings):
        warn(doubt)
    beside = "course.csv, scores.csv, results.json, feedback/"
    common.say_plain(f"Open {out / 'report.html'}. Beside it: {beside}")
    _ask_what_only_a_ta_knows(results)
    return max(_say_what_is_left(results), _say_what_was_left_out(term, results))


def _ask_what_only_a_ta_knows(results: "Results") -> None:
    from grader._base.facts import FlagKind
    from grader._lms.holding_back import has_flag

    for assignment in results.assignments:
        name, grades = assignment.name, results.of(assignment)
        if nameless := [each for each in grades if not each.person]:
            advice = "Name it by an id on the roster, or add the platform's id to the roster."
            if nameless[0].platform == "moodle":
                advice = f"Put the grading worksheet, with addresses, at submissions/{name}.csv."
            whose = listed([each.student for each in nameless])
            warn(f"{name}: it is in doubt whose work this is: {whose}. {advice}")
        unknown = (each for each in grades if has_flag(each, FlagKind.LATENESS_UNKNOWN))
        if untimed := [each.student for each in unknown if not each.excused]:
            warn(
                f"{name}: nothing tells when {listed(untimed)} handed in, so no late day was spent "
                "and no penalty given. Exports hold those scores back until you give each time "
                "under `handed_in:` in overrides.yaml."
            )


def _say_what_was_left_out(term: "TermRun", results: "Results") -> int:
    """Name the assignments that were not graded, and return the exit status.

    Only one that was asked for makes the command fail.
    """
    assert results.course
    status, with_results = 0, {each.name for each in results.assignments}
    for each in (each for each in results.course.not_graded if each.problem):
        kept = " Its earlier results stand." * (each.name in with_results)
        what = f"{each.name} was not graded.{kept} " * (each.why == "broken") + each.problem
        if term.scope.is_whole_term or term.was_asked_for(each.name):
            common.complain(what)
            is_ours = isinstance(term.problems.get(each.name), HarnessError)
            status = max(status, common.HARNESS_FAILED if is_ours else common.BAD_INPUT)
        else:
            warn(what)
    return status


def _say_what_is_left(results: "Results") -> int:
    """Say what still needs a TA, and return the exit status."""
    from grader._marking.run import Status
    from grader._reports.queue import undecided

    if unmarked := sum(each.is_unmarked for each in results.submissions):
        say(f"{counted(unmarked, 'submission')} to mark by hand. Run `grade review`.")
    if waiting := sum(each.awaits_ruling for each in results.submissions):
        say(
            f"{counted(waiting, 'score')} may rise by a proposed slip. Rule on those in "
            "`grade review`, or under `wording:` in overrides.yaml."
        )
    if doubtful := [each.student for each in results.submissions if undecided(each)]:
        say(
            f"A test could not be decided for {listed(doubtful)}, and has its points for now. "
            "Exports hold those scores back until you settle it in `grade review`."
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


def _show_scores(results: "Results", assignments: Sequence["AssignmentInfo"]) -> None:
    from grader._reports import summary
    from grader._reports.table import score_table

    for assignment in assignments:
        say(score_table(assignment, results.of(assignment), common.width()) + "\n")
        if suspects := summary.suspect_cases(results.of(assignment)):
            names = listed([_with_title(case, assignment) for case, _, _ in suspects], 5)
            warn(f"Nearly everyone fails {counted(len(suspects), 'case')}: {names}")
    if results.unclaimed:
        say("Not graded, as they belong to nobody:")
        say("".join(f"  {name}\n" for name in results.unclaimed))


def _with_title(case: str, assignment: "AssignmentInfo") -> str:
    title = visible(assignment.cases[case].title) if case in assignment.cases else ""
    return f"{case} ({title})" if title else case


def _show_changes(results: "Results", previous: Sequence["Grade"] | None) -> None:
    from grader._reports.changes import changes

    if previous is not None:
        # A course's run also tells of what was decided at the desk, but not of each plain marking.
        changed, new, gone = changes(
            previous, results.submissions, counts_marking=bool(results.course)
        )
        if changed or len(new) < len(results.submissions):
            say(
                "Changed since the last run:" if changed else "No score changed since the last run."
            )
            say("".join(f"  {line}\n" for line in changed))
        if new:
            say(f"{counted(len(new), 'submission')} had no earlier result.\n")
        if gone:
            names = listed([each.student for each in gone])
            advice = "To keep both, grade each with its own --out."
            if results.course:
                advice = "Their marks are kept, and apply again if their work comes back."
            warn(
                f"The results no longer hold {counted(len(gone), 'earlier submission')} of "
                f"{gone[0].assignment} ({names}). {advice}"
            )
