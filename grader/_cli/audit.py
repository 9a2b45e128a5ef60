"""`grade audit`"""

import click

from grader._base.text import counted, points
from grader._cli import common
from grader._cli.common import say_plain


@click.command()
@click.argument("assignment")
@click.option("--quick", is_flag=True, help="Stop at each first catch. Idle cases are not listed.")
@common.jobs_option
@common.no_cache_option
def audit(assignment: str, quick: bool, jobs: int, no_cache: bool) -> int:
    """Prove that the cases tell right from wrong.

    Runs the reference, solutions/right, solutions/wrong and the seeded faults of faults.yaml.
    Exits with 1 if a right program loses a point or a wrong one survives."""
    import textwrap

    from tabulate import tabulate

    from grader._authoring import auditing
    from grader._pipeline.worker import open_worker

    loaded = common.open_assignment(assignment).require_cases()
    subjects = auditing.subjects_of(loaded)
    with (
        open_worker([loaded], cache=common.chosen_cache(no_cache)) as worker,
        common.progress("Auditing", len(subjects)) as advance,
    ):
        findings = auditing.audit(loaded, subjects, worker, jobs, advance, quick=quick)
    rows = []
    for kind in auditing.Kind:
        own = [each for each in findings if each.subject.kind is kind]
        rows.append((kind.value, len(own), sum(each.misgraded for each in own)))
    say_plain(f"{loaded.name}: {counted(len(loaded.cases), 'case')}\n")
    say_plain(tabulate(rows, ("", "programs", "misgraded")))
    if all(each.should_pass for each in findings):
        say_plain("\nNothing wrong was tried. Add to faults.yaml or solutions/wrong/.")
    elif not quick:
        idle = auditing.idle_cases(loaded, findings)
        for title, ids in zip(("Catch nothing", "Catch nothing of their own"), idle, strict=True):
            if ids:
                text = f"{title} ({len(ids)}): {', '.join(ids)}"
                lines = textwrap.wrap(text, common.width(), break_on_hyphens=False)
                say_plain("\n" + "\n".join(lines))
    misgraded = [each for each in findings if each.misgraded]
    say_plain("" if misgraded else "\nNo survivors, and no right program lost a point.")
    for each in misgraded:
        if each.should_pass:
            mistake = each.result.mistakes[0]
            score = points(each.result.score)
            say_plain(
                f"Lost points: {each.subject.name}, {score} ({mistake.cases[0]}: {mistake.summary})"
            )
        else:
            say_plain(f"Survivor: {each.subject.name}")
    return common.FOUND_SOMETHING if misgraded else 0
