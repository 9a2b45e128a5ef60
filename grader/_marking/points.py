"""From verdicts to points."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from grader._comparing.verdict import Verdict
from grader._course.settings import Group, Settings
from grader._marking.results import GroupScore
from grader._marking.run import Outcome, Run


def rounded(earned: Fraction | float, most: float) -> float:
    """To two decimals, but never up to full marks."""
    value = round(float(earned), 2)
    return math.floor(earned * 100) / 100 if earned < most <= value else value


@dataclass(frozen=True)
class Tally:
    """The groups' scores less the fees are the score, to the last decimal."""

    score: float
    groups: dict[str, GroupScore]
    fees: dict[int, float]  # by the index of each slip


def tally(settings: Settings, cases: Sequence[Outcome], *, fixed_answer: bool = False) -> Tally:
    """A group's points are shared equally by its cases. With no cases, nothing is lost."""

    def total_if_charged(slips: set[int]) -> Fraction:
        charged = [
            replace(c, verdict=c.as_printed) if c.as_printed and slips & set(c.slips) else c
            for c in cases
        ]
        return sum(_earned(settings, charged, fixed_answer)[1].values(), Fraction(0))

    by_cases, earned = _earned(settings, cases, fixed_answer)
    forgiven = sum(earned.values(), Fraction(0))
    is_full = forgiven == sum(Fraction(group.points) for group in settings.groups)
    before_fees = max_score(settings) if is_full else rounded(forgiven, max_score(settings))
    fees: dict[int, float] = {}
    if policy := settings.slips:
        # A slip never costs more than it would if it were not set aside.
        slips = {slip for case in cases for slip in case.slips}
        room = min(policy.max_fees, _cents(forgiven - total_if_charged(slips)))
        for slip in sorted(slips):
            cost = _cents(forgiven - total_if_charged({slip}))
            fees[slip] = max(
                0, round(min(policy.fee, cost, room, before_fees - sum(fees.values())), 2)
            )
            room -= fees[slip]
    scores, groups = _in_cents(earned, settings, before_fees), {}
    for group in settings.groups:
        verdicts = [case.verdict for case in cases if case.group == group.name]
        passed = sum(verdict.counts_as_passed for verdict in verdicts)
        withheld = round(float(by_cases[group.name] - earned[group.name]), 2)
        groups[group.name] = GroupScore(scores[group.name], passed, len(verdicts), withheld)
    return Tally(round(before_fees - sum(fees.values()), 6), groups, fees)


def _cents(amount: Fraction) -> float:
    """Any cost at all is at least 0.01, so that a slip never has full marks."""
    return max(0.01, math.floor(amount * 100) / 100) if amount > 0 else 0


def _earned(
    settings: Settings, cases: Sequence[Outcome], fixed_answer: bool
) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    """Each group's points by its cases alone, and then as far as the evidence bears them out."""
    worth = {Verdict.PASS: 1, Verdict.SLIP: 1, Verdict.NEAR_MISS: settings.near_miss_share}
    by_cases, evidence = {}, {}
    for group in settings.groups:
        own = [case for case in cases if case.group == group.name]
        verdicts = Counter(case.verdict for case in own)
        credit = sum(Fraction(worth.get(verdict, 0)) * n for verdict, n in verdicts.items())
        by_cases[group.name] = Fraction(group.points) * (Fraction(credit, len(own)) if own else 1)
        if own:
            shown = sum(case.verdict.earns_points or case.right_message for case in own)
            evidence[group.name] = Fraction(shown, len(own))
    earned = {}
    for group in settings.groups:
        share = _share_borne_out(group, settings, evidence) if group.name in evidence else 1
        if fixed_answer:
            share *= Fraction(settings.fixed_answer_share)
        earned[group.name] = by_cases[group.name] * share
    return by_cases, earned


def needed_by(group: Group, settings: Settings) -> list[Group]:
    if group.needs is None:
        return []
    named = group.needs.groups
    others = (each for each in settings.groups if each.name != group.name)
    return [each for each in others if (each.name in named if named else not each.rules)]


def _share_borne_out(
    group: Group, settings: Settings, evidence: Mapping[str, Fraction]
) -> Fraction:
    needed = [each for each in needed_by(group, settings) if each.name in evidence]
    if not (group.needs and needed):
        return Fraction(1)
    has_points = any(each.points for each in needed)
    weights = {each.name: Fraction(each.points if has_points else 1) for each in needed}
    passed = sum(weight * evidence[name] for name, weight in weights.items()) / sum(
        weights.values()
    )
    return min(Fraction(1), Fraction(passed) / Fraction(str(group.needs.share)))


def _in_cents(earned: Mapping[str, Fraction], settings: Settings, total: float) -> dict[str, float]:
    """Each rounded up or down, so that they add up to the total. The nearest go up first, and
    last of all any that would then look full."""
    most = {group.name: group.points for group in settings.groups}
    partial = [name for name in earned if earned[name] != most[name]]
    scores = most | {name: math.floor(earned[name] * 100 + 1e-6) / 100 for name in partial}
    spare = round((total - sum(scores.values())) * 100)

    def reluctance(name: str) -> tuple[bool, float]:
        rest = float(earned[name]) - scores[name]
        return scores[name] + 0.0101 > most[name] or rest < 1e-9, -rest

    for name in sorted(partial, key=reluctance)[: max(0, spare)]:
        scores[name] = round(scores[name] + 0.01, 2)
    return scores


def max_score(settings: Settings) -> float:
    return round(math.fsum(group.points for group in settings.groups), 6)


def automatic_score(settings: Settings, run: Run) -> float:
    """Of a run that was graded, before anything that a TA decides."""
    return tally(settings, run.cases, fixed_answer=run.gives_fixed_answer).score
