"""Putting everything known about one submission into its result."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grader._base.text import visible, visible_lines
from grader._build.building import Build
from grader._intake.submission import Sources, Submission
from grader._judge.verdict import Verdict
from grader._pipeline.choice import Candidate
from grader._score.mistakes import Judged, distinct_mistakes
from grader._score.points import not_run, scored
from grader._score.results import CaseResult, Mistake, Result, Status
from grader._suite.assignment import Assignment

_MOST_SOURCE_SHOWN = 60_000


def result_of(
    assignment: Assignment,
    sources: Sources,
    build: Build,
    chosen: Candidate,
    judged: Sequence[Judged],
) -> Result:
    program, settings = chosen.program, assignment.settings
    passing = (Verdict.PASS, Verdict.NEAR_MISS)
    if build.failures and not any(each.judgement.verdict in passing for each in judged):
        # What built is some stray file. The real program is among those that did not.
        return unbuilt(assignment, sources, build)
    cases = [
        CaseResult(case.id, case.group, said.verdict, case.hidden, said.summary, said.difference)
        for case, said in ((each.case, each.judgement) for each in judged)
    ]
    mistakes = distinct_mistakes(judged, settings)
    for group, rule in ((each, rule) for each in settings.groups for rule in each.rules):
        verdict, summary = chosen.rules[rule.id].verdict, visible(chosen.rules[rule.id].summary)
        cases.append(CaseResult(rule.id, group.name, verdict, summary=summary))
        if verdict is not Verdict.PASS:
            hint = f"The rule: {rule.title}."
            mistakes.append(
                Mistake(kind=rule.id, verdict=verdict, summary=summary, hint=hint, cases=(rule.id,))
            )
    repairs = [*sources.repairs, *program.repairs]
    if others := [each.entry for each in build.programs if each is not program]:
        repairs.append(
            f"Chose {program.entry} as the main, over {', '.join(others)}, by the public cases"
        )
    repairs += [
        f"Left out {failure.entry}, which has a main but does not build"
        for failure in build.failures
        if failure.entry not in program.sources
    ]
    return replace(
        scored(assignment, cases),
        entry=visible(program.entry),
        warnings=visible_lines(program.warnings),
        repairs=tuple(map(visible, repairs)),
        flags=tuple(map(visible, chosen.flags)),
        mistakes=tuple(mistakes),
        sources=_shown(sources, program.sources),
    )


def unbuilt(assignment: Assignment, sources: Sources, build: Build) -> Result:
    first = build.failures[0]
    return replace(
        not_run(assignment, Status.DID_NOT_BUILD, visible_lines(first.errors)),
        entry=visible(first.entry),
        repairs=tuple(map(visible, sources.repairs)),
        sources=_shown(sources, dict.fromkeys([first.entry, *sources.files])),
    )


def _shown(sources: Sources, paths: Iterable[str]) -> dict[str, str]:
    shown, room = {}, _MOST_SOURCE_SHOWN
    for path in paths:
        text = sources.files[path]
        if room > 0:
            shown[visible(path)] = visible_lines(text[:room]) + "\n…" * (len(text) > room)
        room -= len(text)
    return shown


def signed(result: Result, submission: Submission) -> Result:
    """Results are cached by content, so whose they are is added last."""
    return replace(
        result,
        student=visible(submission.student),
        name=visible(submission.name),
        platform=submission.platform,
        platform_id=visible(submission.platform_id),
        submitted=submission.submitted,
        late=submission.late,
        flags=(*result.flags, *map(visible, submission.notes)),
    )
