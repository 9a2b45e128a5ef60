"""`grade check`"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._cli import common
from grader._cli.choosing import assignment_of_work
from grader._cli.common import PATH, say

if TYPE_CHECKING:
    from grader._course.assignment import Assignment
    from grader._grading.checking import Checked
    from grader._grading.worker import Worker
    from grader._intake.submission import Submission
    from grader._marking.results import Grade
    from grader._reports.feedback import Feedback

_SECONDS_BETWEEN_LOOKS = 0.1
_LAST_CHECKED = Path(".last-checked")


@click.command()
@click.argument("path", type=PATH, required=False)
@common.assignment_option
@click.option("--case", "cases", metavar="ID", multiple=True, help="Replay a case, or a case file.")
@click.option("--group", "groups", metavar="NAME", multiple=True, help="Run only this group.")
@click.option("--verbose", "-v", is_flag=True, help="List every case, and show everything in full.")
@click.option("--watch", is_flag=True, help="Check again whenever a source file changes.")
@click.option("--all", "run_all", is_flag=True, help="Run every case, however often it hangs.")
@click.option("--json", "as_json", is_flag=True, help="Print what results.json would hold.")
@common.rulings_option
@common.fresh_jvm_option
def check(
    path: Path | None,
    assignment: str | None,
    cases: tuple[str, ...],
    groups: tuple[str, ...],
    verbose: bool,
    watch: bool,
    run_all: bool,
    as_json: bool,
    results: Path | None,
    fresh_jvm: bool,
) -> int:
    """Check your own work against the public cases.

    PATH is a folder, a zip or one source file. Exits with 0 on full marks and 1 otherwise."""
    from grader._grading import checking
    from grader._grading.planning import assignment_for
    from grader._grading.worker import open_worker
    from grader._intake.layout import one_submission
    from grader._kinds.registry import describe
    from grader._reports.feedback import Feedback

    path = _work_at(path)
    submission = one_submission(path)
    given = assignment_of_work(path, assignment)
    public = (given.require_cases() if given else assignment_for(path, submission)).public()
    public = _without_missing_tools(public) if public.is_in_a_kit else public
    part = checking.selection(public, cases, groups)
    decided = common.rulings_in(results, public)
    command = common.check_command(path, assignment)
    feedback = Feedback(describe(part), command, common.width(), verbose, common.encoding())
    with open_worker([public], shortcuts=not fresh_jvm) as worker:

        def once() -> int:
            checked = checking.check(
                public,
                part,
                submission,
                worker,
                replay=bool(cases),
                run_all=run_all,
                decided=decided,
            )
            if as_json:
                _print_json(checked.result, part, worker)
            else:
                _print_feedback(checked, part, feedback)
            return _exit_status(checked.result, public)

        return _watch(submission, public, once) if watch else once()


def _without_missing_tools(public: "Assignment") -> "Assignment":
    """The assignment without the groups whose command needs a tool that this machine lacks."""
    from grader._kinds.command import missing_tools
    from grader._kinds.registry import tests_besides_cases

    missing = {group.name: problem for group, problem in missing_tools(public)}
    others = [test for test in tests_besides_cases(public) if test.group not in missing]
    if not missing or not (public.cases or others):
        return public
    for problem in missing.values():
        common.warn(f"{problem} Until then it is left out here, but it counts in your grade.")
    return public.narrowed(public.cases, others)


def _work_at(path: Path | None) -> Path:
    """The work to check, which by default is this folder.

    A kit's folder remembers the work that was last checked from it, so that a replay command from a
    feedback file can be pasted there.
    """
    if not any(Path().glob("grade_kit_*.whl")):
        return path or Path()
    with suppress(OSError):
        if path is None:
            path = Path(_LAST_CHECKED.read_text(errors="surrogateescape"))
            common.complain(f"Checking {path}, as last time.", "")
        elif path.exists():
            _LAST_CHECKED.write_text(str(path.resolve()), errors="surrogateescape")
    return path or Path()


def _print_json(result: "Grade", part: "Assignment", worker: "Worker") -> None:
    import msgspec

    from grader._grading.grading import circumstances_of
    from grader._kinds.registry import describe
    from grader._marking.results import Results
    from grader._marking.student_view import without_staff_notes

    circumstances = msgspec.structs.asdict(circumstances_of([(part, result)], worker))
    result = without_staff_notes(result)
    results = Results(**circumstances, assignments=(describe(part),), submissions=(result,))
    click.echo(json.dumps(msgspec.to_builtins(results), separators=(",", ":")))


def _print_feedback(checked: "Checked", part: "Assignment", feedback: "Feedback") -> None:
    from grader._comparing.verdict import Verdict

    for each in checked.replayed:
        say(feedback.replay(each, part.settings))
    for mistake in checked.result.mistakes if checked.replayed else ():
        if mistake.details and mistake.verdict is not Verdict.DID_NOT_BUILD:  # those are above
            say(f"{mistake.details}\n")
    if part.settings.slips and any(each.failed for each in checked.replayed):
        say("A replay sets no slip aside. A check without --case tells slips from mistakes.")
    if not checked.replayed:
        say(feedback.text(checked.result).rstrip())


def _exit_status(result: "Grade", assignment: "Assignment") -> int:
    from grader._languages.registry import languages_for
    from grader._marking.run import Status

    languages, own = languages_for(assignment.settings), assignment.settings.language_name
    if result.language not in ("", own):
        wanted, found = languages[own].label, languages[result.language].label
        common.warn(f"{assignment.name} is a {wanted} assignment, and this is {found}.")
    if result.status is Status.HARNESS_ERROR:
        return common.HARNESS_FAILED
    is_full = (
        result.status is Status.GRADED
        and result.score is not None
        and not (result.mistakes or result.slips)
    )
    return 0 if is_full else common.FOUND_SOMETHING


def _watch(submission: "Submission", assignment: "Assignment", once: Callable[[], int]) -> int:
    from grader._intake.gather import gather
    from grader._intake.submission import RefusedError
    from grader._languages.registry import source_suffixes

    status, checked = common.FOUND_SOMETHING, None
    with suppress(KeyboardInterrupt):
        while True:
            now: object
            try:
                now = gather(submission, source_suffixes(assignment.settings))
            except (RefusedError, OSError) as error:  # such as an editor half-way through a save
                now = str(error)
            if now != checked:
                checked = now
                click.clear()
                status = once()
                common.complain("\nWatching for changes. Ctrl-C stops.", "")
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    return status
