"""From an automatic result to the final one, by all that TAs have decided. A pure function."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader._base.facts import Flag, FlagKind, Origin
from grader._base.text import as_prose, counted, visible
from grader._course.settings import LatePolicy, RubricGroup
from grader._course.suite import Suite
from grader._intake.submission import Submission
from grader._marking.lateness import days_late
from grader._marking.points import max_score, rounded, tally
from grader._marking.results import Adjustment, Comment, HandMark, Result, Status
from grader._marking.review import Change, GroupMark, Review


@dataclass(frozen=True)
class Decisions:
    """For one student, from the overrides and from the marking desk."""

    review: Review
    changes: Sequence[Change]
    excused: str
    dropped: Mapping[str, str]  # each case, with the reason


def final(result: Result, submission: Submission, suite: Suite, decided: Decisions) -> Result:
    """In order: dropped cases, a mend's deduction, hand marks, lateness, adjustments. What an
    earlier call added is taken off first."""
    review = decided.review
    result = _without_dropped(_automatic(result, suite), decided.dropped, suite)
    result = _with_hand_marks(_with_mend(result, review), review, suite.settings.rubric)
    is_open = result.score is not None and any(mark.score is None for mark in result.hand_marks)
    if policy := suite.settings.late:
        result = _with_late_penalty(result, submission, policy, decided.changes)
    for change in decided.changes:
        if change.score is not None:
            result, is_open = _moved(result, change.score, change.reason), False
        elif change.points is not None and result.score is not None:
            result = _moved(result, result.score + change.points, change.reason)
    adjustments = (each for each in decided.changes if not (each.days or each.until))
    if any(each.work not in (None, result.work) for each in adjustments):
        result = _flagged(result, FlagKind.ADJUSTED_EARLIER_WORK)
    if result.score and result.score > result.max_score:
        result = _flagged(result, FlagKind.ABOVE_MAXIMUM)
    if is_open and not decided.excused:
        result = replace(result, score=None, score_so_far=result.score)
    return replace(
        result,
        excused=visible(decided.excused),
        comments=tuple(_comments(review)),
        settled=review.settled,
    )


def _automatic(result: Result, suite: Suite) -> Result:
    return replace(
        result,
        score=result.automatic_score,
        score_so_far=None,
        max_score=max_score(suite.settings),
        adjustments=(),
        flag_facts=tuple(f for f in result.flag_facts if f.kind.origin is not Origin.FINAL_SCORE),
    )


def _moved(result: Result, score: float, reason: str) -> Result:
    score = rounded(max(score, 0), result.max_score)
    adjustment = Adjustment(round(score - (result.score or 0), 2), visible(reason))
    return replace(result, score=score, adjustments=(*result.adjustments, adjustment))


def _flagged(result: Result, kind: FlagKind) -> Result:
    return replace(result, flag_facts=(*result.flag_facts, Flag(kind)))


def _without_dropped(result: Result, dropped: Mapping[str, str], suite: Suite) -> Result:
    if result.status is not Status.GRADED:
        return result
    if {case.id for case in result.cases if case.dropped} != dropped.keys():
        cases = (replace(case, dropped=case.id in dropped) for case in result.cases)
        result = replace(result, cases=tuple(cases))
    if not dropped:
        return result
    kept = [case for case in result.cases if not case.dropped]
    score = tally(suite.settings, kept, fixed_answer=result.gives_fixed_answer).score
    if score == result.score:
        return result
    hidden = {case.id for case in suite.cases if case.hidden}
    named = (f"{'a hidden case' if c in hidden else c} ({why})" for c, why in dropped.items())
    return _moved(result, score, f"Dropped for everyone: {'; '.join(named)}")


def _with_mend(result: Result, review: Review) -> Result:
    mend = review.mend_for(result.work)
    if review.mend and not mend:
        return _flagged(result, FlagKind.MEND_SET_ASIDE)
    if not (mend and mend.deduction and result.score is not None):
        return result
    reason = f"Mended by a TA: {mend.reason}" if mend.reason else "Mended by a TA"
    return _moved(result, result.score - mend.deduction, reason)


def _with_hand_marks(result: Result, review: Review, rubric: Sequence[RubricGroup]) -> Result:
    marks = tuple(_hand_mark(group, review, result.work) for group in rubric)
    most = round(result.max_score + sum(group.points for group in rubric), 6)
    given = sum(mark.score or 0 for mark in marks)
    score = None if result.score is None else round(result.score + given, 6)
    return replace(result, hand_marks=marks, max_score=most, score=score)


def _hand_mark(group: RubricGroup, review: Review, work: str) -> HandMark:
    mark = HandMark(name=group.name, title=group.title or group.name, points=group.points, score=0)
    if not work:  # there is no source to mark
        return mark
    given = review.marks.get(group.name)
    is_finished = given is not None and review.marked_work == work
    # An item that has left the rubric has no value, so a TA must look again.
    if not (given and is_finished and set(given.items) <= {item.id for item in group.items}):
        return replace(mark, score=None)
    items = [Adjustment(i.points, visible(i.say)) for i in group.items if i.id in given.items]
    items += [Adjustment(given.other, "The marker's judgement")] if given.other else []
    return replace(mark, score=hand_score(group, given), items=tuple(items))


def hand_score(group: RubricGroup, given: GroupMark) -> float:
    total = group.start + given.other + sum(i.points for i in group.items if i.id in given.items)
    return round(min(max(total, 0), group.points), 2)


def _with_late_penalty(
    result: Result, submission: Submission, policy: LatePolicy, changes: Sequence[Change]
) -> Result:
    result = replace(result, late=result.late or days_late(submission, policy) != 0)
    untils = [change.until for change in changes if change.until]
    extra_days = sum(change.days or 0 for change in changes)
    days = days_late(submission, policy, untils, extra_days)
    is_guess = days is None
    if days is None:
        days = 0 if untils or extra_days else 1
    percent = min(days * policy.percent_per_day, policy.max_percent)
    if not (percent and result.score):
        return result
    reason = f"{counted(days, 'day')} late: {percent:g}%"
    result = _moved(result, result.score * (1 - percent / 100), reason)
    return _flagged(result, FlagKind.LATE_WITHOUT_TIME) if is_guess else result


def _comments(review: Review) -> Iterator[Comment]:
    if review.comment.strip():
        yield Comment(as_prose(review.comment.strip()))
    for each in sorted(review.line_comments, key=lambda comment: (comment.file, comment.line)):
        yield Comment(as_prose(each.text), visible(each.file), each.line, visible(each.source))
