"""From verdicts to points."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader._judge.verdict import Verdict
from grader._score.results import (
    AssignmentInfo,
    CaseInfo,
    CaseResult,
    GroupInfo,
    GroupScore,
    Result,
    Status,
)
from grader._suite.settings import Settings
from grader._suite.suite import Suite

_VERDICT_OF = {
    Status.DID_NOT_BUILD: Verdict.DID_NOT_BUILD,
    Status.NO_SUBMISSION: Verdict.NO_SUBMISSION,
    Status.REFUSED: Verdict.DID_NOT_BUILD,
    Status.HARNESS_ERROR: Verdict.HARNESS_ERROR,
}


def rounded(earned: Fraction | float, most: float) -> float:
    """To two decimals, but never up to full marks."""
    value = round(float(earned), 2)
    return math.floor(earned * 100) / 100 if earned < most <= value else value


def tally(settings: Settings, cases: Sequence[CaseResult]) -> tuple[float, dict[str, GroupScore]]:
    """A group's points are shared equally by its cases. With no cases, nothing is lost."""
    total, groups = Fraction(0), {}
    for group in settings.groups:
        verdicts = [case.verdict for case in cases if case.group == group.name]
        passed = verdicts.count(Verdict.PASS)
        credit = passed + verdicts.count(Verdict.NEAR_MISS) * Fraction(settings.near_miss_share)
        earned = Fraction(group.points) * (credit / len(verdicts) if verdicts else 1)
        groups[group.name] = GroupScore(rounded(earned, group.points), passed, len(verdicts))
        total += earned
    is_full = total == sum(Fraction(group.points) for group in settings.groups)
    return max_score(settings) if is_full else rounded(total, max_score(settings)), groups


def max_score(settings: Settings) -> float:
    return round(math.fsum(group.points for group in settings.groups), 6)


def scored(suite: Suite, cases: Iterable[CaseResult]) -> Result:
    settings, cases = suite.settings, tuple(cases)
    score, groups = tally(settings, cases)
    return Result(
        student="",
        assignment=suite.name,
        status=Status.GRADED,
        score=score,
        automatic_score=score,
        max_score=max_score(settings),
        groups=groups,
        cases=cases,
    )


def not_run(suite: Suite, status: Status, problem: str) -> Result:
    verdict, settings = _VERDICT_OF[status], suite.settings
    cases = [CaseResult(case.id, case.group, verdict, case.hidden) for case in suite.cases]
    cases += [
        CaseResult(r.id, group.name, verdict) for group in settings.groups for r in group.rules
    ]
    score = None if status is Status.HARNESS_ERROR else 0.0
    return Result(
        student="",
        assignment=suite.name,
        status=status,
        score=score,
        automatic_score=score,
        max_score=max_score(settings),
        problem=problem,
        groups={} if score is None else tally(settings, cases)[1],
        cases=tuple(cases),
    )


def describe(suite: Suite) -> AssignmentInfo:
    groups = suite.settings.groups
    cases = {case.id: CaseInfo(case.title, case.hidden) for case in suite.cases}
    return AssignmentInfo(
        name=suite.name,
        title=suite.settings.title or suite.name,
        groups=tuple(GroupInfo(g.name, g.title or g.name, g.points) for g in groups),
        cases=cases | {rule.id: CaseInfo(rule.title) for group in groups for rule in group.rules},
    )
