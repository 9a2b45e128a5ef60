"""From a hand-in's runs, the assignment's policy and the TAs' decisions to a grade."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import asdict, replace

from grader._base.facts import Flag, FlagKind
from grader._base.text import as_prose, counted, listed, visible
from grader._course.settings import LatePolicy, Settings
from grader._marking.decided import Decided
from grader._marking.decision import (
    AddPoints,
    Excuse,
    Extend,
    Mend,
    Remark,
    RuleOnWording,
    SetScore,
    Settle,
    wording_key,
)
from grader._marking.hand_in import HandIn
from grader._marking.hand_marks import hand_mark
from grader._marking.lateness import days_late, extended_until
from grader._marking.points import max_score, rounded, tally
from grader._marking.results import Adjustment, Comment, Grade, GroupScore, LateDays, why_unseen
from grader._marking.rulings import Standing
from grader._marking.run import Run, Status

NOTHING_DECIDED = Decided()


def grade(
    hand_in: HandIn, policy: Settings, decided: Decided = NOTHING_DECIDED, bank: int | None = None
) -> Grade:
    """The grade of one hand-in, which must have the runs that the decisions call for.

    `bank` is how many late days the student has left, in a course that gives some.
    """
    runs = decided.runs_to_count(hand_in.runs)
    assert runs, "grading makes the missing runs first"
    result = _scored(runs[0], hand_in, policy, decided, bank)
    left_in = runs[0].slips_left_in
    proposed = tuple(s for s in left_in if decided.rulings.standing(s) is Standing.PROPOSED)
    if proposed:
        if_accepted = _scored(runs[1], hand_in, policy, decided, bank).current_score
        result = replace(result, proposed_slips=proposed, score_if_accepted=if_accepted)
    return replace(
        result,
        slips_left_in=tuple(slip for slip in left_in if slip not in proposed),  # ruled wrong
        flag_facts=(*_flags_that_matter(result), *_flags_from_decisions(result, decided)),
        comments=tuple(_comments(decided)),
        settled=tuple(each.what.question for each in decided.of(Settle) if each.student),
    )


def _scored(
    run: Run, hand_in: HandIn, policy: Settings, decided: Decided, bank: int | None
) -> Grade:
    """The grade for one run.

    The steps come in this order: the tests, dropped cases, a mend's deduction, hand marks, the late
    penalty, and the TAs' adjustments.
    """
    result = _without_dropped(_automatic(run, hand_in, policy), policy, decided)
    if (mend := decided.mend) and mend.what.deduction and result.score is not None:
        reason = f"Mended by a TA: {mend.reason}" if mend.reason else "Mended by a TA"
        result = _adjusted_to(result, result.score - mend.what.deduction, reason)

    result = _with_hand_marks(result, policy, decided)
    awaits_marks = result.score is not None and any(
        mark.score is None for mark in result.hand_marks
    )
    if bank is not None:
        result = replace(result, late_days=LateDays(left=bank))
    if policy.late:
        result = _with_late_penalty(result, hand_in, policy.late, decided)

    for each in decided.adjustments:
        if isinstance(each.what, SetScore):
            result, awaits_marks = _adjusted_to(result, each.what.score, each.reason), False
        elif result.score is not None:
            result = _adjusted_to(result, result.score + each.what.points, each.reason)

    if excusals := decided.of(Excuse):
        return replace(result, excused=visible(excusals[0].reason))
    return replace(result, score=None, score_so_far=result.score) if awaits_marks else result


def _automatic(run: Run, hand_in: HandIn, policy: Settings) -> Grade:
    """The grade from the tests alone. It has no score after a fault of ours, or for unseen work."""
    score: float | None = None
    groups, slips = {}, run.slips
    if run.status is Status.GRADED:
        points = tally(policy, run.cases, fixed_answer=run.gives_fixed_answer)
        score, groups = points.score, points.groups
        slips = tuple(replace(s, fee=points.fees.get(i, 0)) for i, s in enumerate(slips))
    elif run.status is not Status.HARNESS_ERROR and not why_unseen(run.status, hand_in.flags):
        sizes = Counter(case.group for case in run.cases)
        score, groups = 0.0, {g.name: GroupScore(0, 0, sizes[g.name]) for g in policy.groups}
    whose = asdict(hand_in)
    for name in ("runs", "flags", "kept_earlier_as", "attempt", "download", "own_due"):
        del whose[name]
    return Grade(
        **asdict(replace(run, slips=slips, flag_facts=(*run.flag_facts, *hand_in.flags))),
        **whose,
        score=score,
        automatic_score=score,
        max_score=max_score(policy),
        groups=groups,
    )


def _adjusted_to(result: Grade, score: float, reason: str) -> Grade:
    """The grade with a new score, and an adjustment that records the change."""
    score = rounded(max(score, 0), result.max_score)
    adjustment = Adjustment(round(score - (result.score or 0), 2), visible(reason))
    return replace(result, score=score, adjustments=(*result.adjustments, adjustment))


def _without_dropped(result: Grade, policy: Settings, decided: Decided) -> Grade:
    dropped = decided.dropped
    if result.status is not Status.GRADED or not (dropped or any(c.dropped for c in result.cases)):
        return result
    cases = tuple(replace(case, dropped=case.is_among(dropped)) for case in result.cases)
    kept = [case for case in cases if not case.dropped]
    result = replace(result, cases=cases)
    score = tally(policy, kept, fixed_answer=result.gives_fixed_answer).score
    if score == result.score:
        return result
    hidden = {case.id for case in cases if case.hidden}
    named = (f"{'a hidden case' if c in hidden else c} ({why})" for c, why in dropped.items())
    return _adjusted_to(result, score, f"Dropped for everyone: {'; '.join(named)}")


def _with_hand_marks(result: Grade, policy: Settings, decided: Decided) -> Grade:
    marks = tuple(hand_mark(group, decided) for group in policy.rubric)
    most = round(result.max_score + sum(group.points for group in policy.rubric), 6)
    given = sum(mark.score or 0 for mark in marks)
    score = None if result.score is None else round(result.score + given, 6)
    return replace(result, hand_marks=marks, max_score=most, score=score)


def days_after_extensions(hand_in: HandIn, policy: LatePolicy, decided: Decided) -> int | None:
    """How many days late the work is after its extensions. None if it is only marked late."""
    days = days_late(hand_in, policy, *_extensions(decided))
    return 0 if days is None and decided.of(Extend) else days


def _extensions(decided: Decided) -> tuple[list[datetime], float]:
    """The deadlines that TAs have given, and the days that they have added."""
    given = [each.what for each in decided.of(Extend)]
    return [each.until for each in given if each.until], sum(each.days for each in given)


def _with_late_penalty(
    result: Grade, hand_in: HandIn, policy: LatePolicy, decided: Decided
) -> Grade:
    """The grade less its late penalty.

    Days from the student's bank are spent first, and only where there would be a penalty.
    """
    result = replace(
        result,
        late=result.late or days_late(hand_in, policy) != 0,
        extended_until=extended_until(hand_in, policy, *_extensions(decided)),
    )
    days, bank = days_after_extensions(hand_in, policy, decided), result.late_days
    if days == 0 or result.score == 0 or not (policy.percent_per_day and policy.max_percent):
        return result
    if days is None and bank and bank.left:
        return _with_flag(result, Flag(FlagKind.LATENESS_UNKNOWN, ("it is only marked late",)))
    if days is None:
        days = 1
        result = _with_flag(result, Flag(FlagKind.LATE_WITHOUT_TIME)) if result.score else result
    spent = min(days, bank.left) if bank and not _is_excused_or_set_to_zero(decided) else 0
    if bank:
        result = replace(result, late_days=LateDays(spent=spent, left=bank.left - spent))
    percent = min((days - spent) * policy.percent_per_day, policy.max_percent)
    if not (percent and result.score):
        return result
    covered = f", less {counted(spent, 'late day')}" if spent else ""
    reason = f"{counted(days, 'day')} late{covered}: {percent:g}%"
    return _adjusted_to(result, result.score * (1 - percent / 100), reason)


def _is_excused_or_set_to_zero(decided: Decided) -> bool:
    scores = decided.on_this_work(SetScore)
    return bool(decided.of(Excuse)) or (bool(scores) and scores[-1].what.score == 0)


def _with_flag(result: Grade, flag: Flag) -> Grade:
    return replace(result, flag_facts=(*result.flag_facts, flag))


def _flags_that_matter(result: Grade) -> Iterator[Flag]:
    """The grade's flags, without those that ask a TA to decide a dropped test."""
    dropped = {case.id for case in result.cases if case.dropped}
    for flag in result.flag_facts:
        if flag.kind is not FlagKind.UNDECIDED or flag.details[0] not in dropped:
            yield flag


def _flags_from_decisions(result: Grade, decided: Decided) -> Iterator[Flag]:
    if decided.of(Mend) and not decided.mend:
        yield Flag(FlagKind.MEND_SET_ASIDE)
    if decided.is_mended_for_a_teammate and not decided.mend:
        yield Flag(FlagKind.TEAMMATE_MENDED)
    if decided.of(SetScore) and not decided.on_this_work(SetScore):
        yield Flag(FlagKind.SCORE_SET_ASIDE)
    were = (each.what.in_place_of for each in decided.on_this_work(SetScore))
    if any(score not in (None, result.automatic_score) for score in were):
        yield Flag(FlagKind.CHANGED_UNDER_A_SET_SCORE)
    if not all(map(decided.is_current, decided.of(AddPoints))):
        yield Flag(FlagKind.ADJUSTED_EARLIER_WORK)
    if (result.current_score or 0) > result.max_score:
        yield Flag(FlagKind.ABOVE_MAXIMUM)
    slips = (*result.slips, *result.slips_left_in)
    wordings = {wording_key(*wording) for slip in slips for wording in slip.wordings}
    for rivals in decided.conflicts:
        what = rivals[0].what
        if isinstance(what, RuleOnWording) and (
            wording_key(what.printed, what.expected) not in wordings
        ):
            continue
        people = listed(sorted({visible(each.by) for each in rivals}))
        yield Flag(FlagKind.DECISIONS_CONFLICT, (people, str(what.__struct_config__.tag)))


def _comments(decided: Decided) -> Iterator[Comment]:
    remarks = (each.what for each in decided.of(Remark))
    for each in sorted(remarks, key=lambda remark: (remark.file, remark.line)):
        yield Comment(
            as_prose(each.text.strip()), visible(each.file), each.line, visible(each.source)
        )
