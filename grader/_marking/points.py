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
    """Round to two decimals, but never up to `most`, which is full marks."""
    value = round(float(earned), 2)
    return math.floor(earned * 100) / 100 if earned < most <= value else value


@dataclass(frozen=True)
class Tally:
    """A score and its parts. The groups' scores less the fees add up to it exactly."""

    score: float
    groups: dict[str, GroupScore]
    fees: dict[int, float]  # by the index of each slip


def tally(settings: Settings, cases: Sequence[Outcome], *, fixed_answer: bool = False) -> Tally:
    """Score the outcomes, and charge the fees for slips.

    A group's cases share its points equally, and a group with no cases loses nothing.
    """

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
        # A slip's fee is never more than the points that its cases would have lost.
        slips = {slip for case in cases for slip in case.slips}
        room = min(policy.max_fees, _cents(forgiven - total_if_charged(slips)))
        for slip in sorted(slips):
            cost = _cents(forgiven - total_if_charged({slip}))
            fees[slip] = max(
                0, round(min(policy.fee, cost, room, before_fees - sum(fees.values())), 2)
            )
            room -= fees[slip]
    scores, groups = _rounded_to_total(earned, settings, before_fees), {}
    after_needs = _earned(settings, cases, fixed_answer=False)[1] if fixed_answer else earned
    for group in settings.groups:
        verdicts = [case.verdict for case in cases if case.group == group.name]
        passed = sum(verdict.counts_as_passed for verdict in verdicts)
        withheld = round(float(by_cases[group.name] - earned[group.name]), 2)
        by_fixed_answer = round(float(after_needs[group.name] - earned[group.name]), 2)
        groups[group.name] = GroupScore(
            scores[group.name], passed, len(verdicts), withheld, by_fixed_answer
        )
    return Tally(round(before_fees - sum(fees.values()), 6), groups, fees)


def _cents(amount: Fraction) -> float:
    """Round a cost down to hundredths, but not to 0, so that a slip never gets full marks."""
    return max(0.01, math.floor(amount * 100) / 100) if amount > 0 else 0


def _earned(
    settings: Settings, cases: Sequence[Outcome], fixed_answer: bool
) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    """Each group's points by its cases alone, and after `needs` and the fixed-answer rule."""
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
    in_doubt = {
        group.name: Fraction(settings.fixed_answer_share)
        for group in settings.groups
        if fixed_answer and _loses_by_a_fixed_answer(group, settings)
    }
    # Passes by a fixed answer must not unlock a group that keeps its points.
    sound_evidence = {name: shown * in_doubt.get(name, 1) for name, shown in evidence.items()}
    earned = {}
    for group in settings.groups:
        share = in_doubt.get(group.name, Fraction(1))
        if group.name in evidence:
            counted = evidence if group.name in in_doubt else sound_evidence
            share *= _share_allowed_by_needs(group, settings, counted)
        earned[group.name] = by_cases[group.name] * share
    return by_cases, earned


def _loses_by_a_fixed_answer(group: Group, settings: Settings) -> bool:
    """Whether the group gets only `fixed_answer_share` when every case got the same answer.

    Where cases are all that runs the work, such work has shown nothing, so every group does. Unit
    tests call functions that the cases may never reach, so beside them only the cases are in doubt.
    """
    return not settings.has_unit_tests or group.holds_cases or bool(group.memory)


def needed_by(group: Group, settings: Settings) -> list[Group]:
    """The groups that this group's `needs` refers to."""
    if group.needs is None:
        return []
    named = group.needs.groups
    others = (each for each in settings.groups if each.name != group.name)
    if named:
        return [each for each in others if each.name in named]
    return [each for each in others if each.holds_cases or each.unit_tests]


def _share_allowed_by_needs(
    group: Group, settings: Settings, evidence: Mapping[str, Fraction]
) -> Fraction:
    """The share of its points that a group may keep, given how the groups that it needs went."""
    needed = [each for each in needed_by(group, settings) if each.name in evidence]
    if not (group.needs and needed):
        return Fraction(1)
    has_points = any(each.points for each in needed)
    weights = {each.name: Fraction(each.points if has_points else 1) for each in needed}
    passed = sum(weight * evidence[name] for name, weight in weights.items()) / sum(
        weights.values()
    )
    return min(Fraction(1), Fraction(passed) / Fraction(str(group.needs.share)))


def _rounded_to_total(
    earned: Mapping[str, Fraction], settings: Settings, total: float
) -> dict[str, float]:
    """Each group's points rounded up or down to hundredths, so that they add up to `total`.

    Those nearest to the next hundredth go up first. One that would then look like full marks goes
    up last.
    """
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
    """The score of a graded run, before anything that a TA decides."""
    return tally(settings, run.cases, fixed_answer=run.gives_fixed_answer).score
