"""`grade audit`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from grader._base.text import counted, points
from grader._cli import common
from grader._cli.common import say_plain

if TYPE_CHECKING:
    from grader._authoring.auditing import Finding
    from grader._course.assignment import Assignment

_BASELINES_SHOWN = 6


@click.command()
@click.argument("assignment")
@click.option(
    "--quick", is_flag=True, help="Stop at each first catch. Cases and hints go unchecked."
)
@common.jobs_option
@common.no_cache_option
def audit(assignment: str, quick: bool, jobs: int, no_cache: bool) -> int:
    """Prove that the cases tell right from wrong.

    Runs the reference, solutions/right, solutions/wrong and the seeded faults of faults.yaml, and
    says what a silent program and each fixed answer would earn. Exits with 1 if a right program
    loses a point, a wrong one survives, or a hint reaches one that it is not true of."""
    from tabulate import tabulate

    from grader._authoring import auditing
    from grader._authoring.baselines import baseline_scores
    from grader._grading.checker import open_checker
    from grader._grading.worker import open_worker
    from grader._kinds.registry import only_behaviour, test_ids

    loaded = common.open_assignment(assignment).require_cases()
    subjects = auditing.subjects_of(loaded)
    with open_worker([loaded], cache=common.chosen_cache(no_cache)) as worker:
        with common.progress("Auditing", len(subjects)) as advance:
            findings = auditing.audit(loaded, subjects, worker, jobs, advance, quick=quick)
        with open_checker(worker, loaded, alone=True) as checker:
            baselines = baseline_scores(loaded.suite, checker)
    rows = []
    for kind in auditing.Kind:
        own = [each for each in findings if each.subject.kind is kind]
        rows.append((kind.value, len(own), sum(each.misgraded for each in own)))
    say_plain(f"{loaded.name}: {counted(len(test_ids(only_behaviour(loaded))), 'case')}\n")
    say_plain(tabulate(rows, ("", "programs", "misgraded")) + "\n")
    say_plain(tabulate(baselines[:_BASELINES_SHOWN], ("a program that", "earns")))
    if rest := baselines[_BASELINES_SHOWN:]:
        say_plain(
            f"Of {counted(len(rest), 'more fixed answer')}, none earns over {points(rest[0][1])}."
        )
    has_false_hint = False
    if all(each.should_pass for each in findings):
        say_plain("\nNothing wrong was tried. Add to faults.yaml or solutions/wrong/.")
    elif not quick:
        _show_cases(loaded, findings)
        has_false_hint = _show_hints(loaded, findings)
    misgraded = [each for each in findings if each.misgraded]
    say_plain("" if misgraded else "\nNo survivors, and no right program lost a point.")
    for each in misgraded:
        say_plain(_lost_points(each) if each.should_pass else f"Survivor: {each.subject.name}")
    return common.FOUND_SOMETHING if misgraded or has_false_hint else 0


def _paragraph(title: str, names: Sequence[str], separator: str = ", ") -> None:
    import textwrap

    if names:
        text = f"{title} ({len(names)}): {separator.join(names)}"
        say_plain("\n" + textwrap.fill(text, common.width(), break_on_hyphens=False))


def _show_cases(assignment: "Assignment", findings: "list[Finding]") -> None:
    from grader._authoring.auditing import caught_by_one_case, idle_cases

    idle, redundant = idle_cases(assignment, findings)
    _paragraph("Catch nothing", idle)
    _paragraph("Catch nothing of their own", redundant)
    thin = [f"{name} (by {case})" for name, case in caught_by_one_case(findings).items()]
    _paragraph("Caught by only one case", thin, "; ")


def _show_hints(assignment: "Assignment", findings: "list[Finding]") -> bool:
    """Say which wrong programs each hint reaches, and return whether any hint is false."""
    from grader._authoring.auditing import hint_uses

    uses = hint_uses(assignment, findings)
    _paragraph(
        "Hints that no wrong program gets", [u.hint.say for u in uses if not u.reaches], " / "
    )
    for use in uses:
        _paragraph(f'False hint: "{use.hint.say}" is not listed as true of', use.falsely, "; ")
        if not use.hint.true_of:
            _paragraph(f'Check that "{use.hint.say}" is true of', use.reaches, "; ")
    return any(use.falsely for use in uses)


def _lost_points(finding: "Finding") -> str:
    failed = next(case for case in finding.result.cases if case.id in finding.failed_cases)
    score = points(finding.score)
    why = ". ".join(filter(None, (failed.summary, failed.for_staff)))
    return f"Lost points: {finding.subject.name}, {score} ({failed.id}: {why})"
