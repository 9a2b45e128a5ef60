"""How late a submission is, by the calendar of the place where it was due."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone, tzinfo

from msgspec.structs import replace

from grader._base.facts import FlagKind
from grader._course.settings import LatePolicy
from grader._intake.submission import Submission
from grader._marking.hand_in import HandIn

_DAY = timedelta(days=1)


def days_late(
    hand_in: HandIn, policy: LatePolicy, untils: Sequence[datetime] = (), days: float = 0
) -> int | None:
    """How many days late the hand-in is, where a day that has begun counts in full.

    An extension moves the deadline to the latest of `untils`, and then by `days`. None if the work
    is marked late but has no time.
    """
    due, when, late_by = _own_due(hand_in, policy), hand_in.submitted, hand_in.late_by
    if due and not when and late_by is not None:
        when = (due.astimezone(timezone.utc) if due.tzinfo else due) + late_by
    if due and when:
        # On the clock and not in seconds, so that a day may have 23 or 25 hours.
        deadline = max(_on_the_clock(each, due.tzinfo) for each in (due, *untils))
        late_by = _on_the_clock(when, due.tzinfo) - deadline
        if not deadline.second:  # 23:59 covers that whole minute
            late_by -= late_by % timedelta(minutes=1)
    elif late_by is None:
        return None if hand_in.late else 0
    elif untils:
        return 0
    late_by -= days * _DAY
    return math.ceil(late_by / _DAY) if late_by > timedelta(minutes=policy.grace_minutes) else 0


def _own_due(hand_in: HandIn, policy: LatePolicy) -> datetime | None:
    """The due time, or a later one that the platform has given this student."""
    if not (hand_in.own_due and extends(hand_in.own_due, policy)):
        return policy.due
    zone = policy.due.tzinfo if policy.due else None
    return _on_the_clock(hand_in.own_due, zone).replace(tzinfo=zone)


def extended_until(
    hand_in: HandIn, policy: LatePolicy, untils: Sequence[datetime], days: float
) -> datetime | None:
    """The student's own deadline, if it is known to be later than the assignment's."""
    due = _own_due(hand_in, policy)
    zone = due.tzinfo if due else None
    moments = [_on_the_clock(each, zone) for each in filter(None, (due, *untils))]
    last = (max(moments) + days * _DAY).replace(tzinfo=zone) if moments else None
    return last if last and extends(last, policy) else None


def has_a_time(hand_in: HandIn) -> bool:
    """Work that was given in place of an upload only borrows that one's time."""
    if any(flag.kind is FlagKind.REPLACED_UPLOAD for flag in hand_in.flags):
        return False
    return bool(hand_in.submitted) or hand_in.late_by is not None


def with_time(hand_in: HandIn, submitted: datetime) -> HandIn:
    flags = tuple(flag for flag in hand_in.flags if flag.kind is not FlagKind.LATENESS_UNKNOWN)
    return replace(hand_in, submitted=submitted, late=False, flags=flags)


def extends(until: datetime, policy: LatePolicy | None) -> bool:
    """Whether `until` is after the due time. True if no due time is known."""
    due = policy.due if policy else None
    return not due or _on_the_clock(until, due.tzinfo) > _on_the_clock(due, due.tzinfo)


def _on_the_clock(moment: datetime, zone: tzinfo | None) -> datetime:
    """What a clock in `zone` shows at that moment, or this machine's clock if `zone` is None.

    A moment that has no zone is taken as it stands.
    """
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def depends_on_our_zone(submission: Submission, policy: LatePolicy | None) -> bool:
    when = submission.submitted
    return bool(policy and policy.due and not policy.due.tzinfo and when and when.tzinfo)
