"""How late a submission is, by the calendar of the place where it was due."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

from grader._intake.submission import Submission
from grader._suite.settings import LatePolicy

_DAY = timedelta(days=1)


def days_late(
    submission: Submission, policy: LatePolicy, untils: Sequence[datetime] = (), days: float = 0
) -> int | None:
    """Days begun, after extensions `untils` and by `days`. None if only "late" is known."""
    when, due = submission.submitted, policy.due
    if due is None:
        if submission.late_by is None:
            return None if submission.late else 0
        late_by = timedelta() if untils else submission.late_by - days * _DAY
        return math.ceil(late_by / _DAY) if late_by > timedelta(minutes=policy.grace_minutes) else 0
    # A due time with no zone is read on the clock that the submission's time was read on.
    zone = due.tzinfo or (when and when.tzinfo) or timezone.utc
    due, *extended = (each.replace(tzinfo=each.tzinfo or zone) for each in (due, *untils))
    if when is None and submission.late_by is not None:
        when = _instant(due) + submission.late_by
    if when is None:
        return None if submission.late else 0
    when = when.replace(tzinfo=when.tzinfo or zone)
    # Within one zone, Python adds and subtracts on the clock, so a day may have 23 or 25 hours.
    deadline = max(extended, default=due).astimezone(zone) + days * _DAY
    if _instant(when) - _instant(deadline) <= timedelta(minutes=policy.grace_minutes):
        return 0
    return max(1, math.ceil((when.astimezone(zone) - deadline) / _DAY))


def _instant(moment: datetime) -> datetime:
    return moment.astimezone(timezone.utc)


def assumed_zone(submission: Submission, policy: LatePolicy | None) -> str | None:
    """The zone that the due time is taken to be in, if it names none and the submission does."""
    when = submission.submitted
    is_assumed = policy and policy.due and not policy.due.tzinfo and when and when.tzinfo
    return when.tzname() if when and is_assumed else None
