"""`grade check`"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._cli import common
from grader._cli.common import PATH, say

if TYPE_CHECKING:
    from grader._intake.submission import Submission

_SECONDS_BETWEEN_LOOKS = 0.3


@click.command()
@click.argument("path", type=PATH, default=".")
@common.assignment_option
@click.option("--case", "cases", metavar="ID", multiple=True, help="Replay a case, or a case file.")
@click.option("--group", "groups", metavar="NAME", multiple=True, help="Run only this group.")
@click.option("--verbose", "-v", is_flag=True, help="List every case, and show everything in full.")
@click.option("--watch", is_flag=True, help="Check again whenever a source file changes.")
@click.option("--json", "as_json", is_flag=True, help="Print what results.json would hold.")
@common.fresh_jvm_option
def check(
    path: Path,
    assignment: str | None,
    cases: tuple[str, ...],
    groups: tuple[str, ...],
    verbose: bool,
    watch: bool,
    as_json: bool,
    fresh_jvm: bool,
) -> int:
    """Check your own work against the public cases.

    PATH is a folder, a zip or one source file. Exits with 0 on full marks and 1 otherwise."""
    import msgspec

    from grader._build.languages import LANGUAGES
    from grader._intake.layout import one_submission
    from grader._pipeline import checking
    from grader._pipeline.grading import class_results
    from grader._pipeline.planning import Plan, assignment_for
    from grader._report.feedback import Page
    from grader._run.machine import open_machine
    from grader._score.examples import example
    from grader._score.overrides import Overrides
    from grader._score.points import describe
    from grader._score.results import Status

    submission = one_submission(path)
    public = assignment_for(path, submission, assignment).public()
    part = checking.selection(public, cases, groups)
    page = Page(describe(part), common.check_command(path, assignment), common.width(), verbose)

    def once() -> int:
        with open_machine([public], warm=not fresh_jvm) as machine:
            checked = checking.check(public, part, submission, machine, replay=bool(cases))
        result = checked.result
        if as_json:
            results = class_results(Plan([(part, submission)], []), [result], Overrides(), machine)
            click.echo(msgspec.json.encode(results))
        elif checked.played:
            for each in checked.played:
                said = each.judgement
                whole = example(
                    each.case, each.transcript, said.difference, part.settings, whole=True
                )
                say(page.replay(whole, said))
        else:
            say(page.feedback(result).rstrip())
        if result.language not in ("", public.settings.language):
            wanted, found = LANGUAGES[public.settings.language], LANGUAGES[result.language]
            common.warn(f"{public.name} is a {wanted.label} assignment, and this is {found.label}.")
        if result.status is Status.HARNESS_ERROR:
            return common.HARNESS_FAILED
        is_full = result.status is Status.GRADED and not result.mistakes
        return 0 if is_full else common.FOUND_SOMETHING

    return _watch(submission, once) if watch else once()


def _watch(submission: "Submission", once: Callable[[], int]) -> int:
    from contextlib import suppress

    from grader._build.languages import SUFFIXES
    from grader._intake.gather import gather
    from grader._intake.submission import RefusedError

    status, checked = common.FOUND_SOMETHING, None
    with suppress(KeyboardInterrupt):
        while True:
            now: object
            try:
                now = gather(submission, SUFFIXES).files
            except (RefusedError, OSError) as error:  # such as an editor half-way through a save
                now = str(error)
            if now != checked:
                checked = now
                click.clear()
                status = once()
                common.complain("\nWatching for changes. Ctrl-C stops.", "")
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    return status
