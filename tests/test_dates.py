"""Times as people type them, and lateness by the calendar."""

from datetime import datetime

import pytest
from helpers import assignment_of, grade_here, write

from grader._base.dates import parse_moment
from grader._course.settings import LatePolicy
from grader._intake.submission import Submission
from grader._marking.lateness import days_late


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2026-02-11 23.59", "2026-02-11 23:59"),
        ("2026-02-11\u300023\uff1a59", "2026-02-11 23:59"),
        ("2026-2-11 9:00", "2026-02-11 09:00"),
        ("2026-02-11 11:59 PM", "2026-02-11 23:59"),
        ("2026-02-11 12:30am", "2026-02-11 00:30"),
        ("2026/02/11 5 p.m.", "2026-02-11 17:00"),
        ("2026-02-11 24:00", "2026-02-12 00:00"),
        ("11 Feb 2026", "2026-02-11 23:59:59"),
        ("Wed, February 11th, 2026 at noon", "2026-02-11 12:00"),
        ("23:59 11-Feb-2026", "2026-02-11 23:59"),
        ("13/02/2026 23h59", "2026-02-13 23:59"),
        ("02/02/2026", "2026-02-02 23:59:59"),
        ("20260211T2359", "2026-02-11 23:59"),
        ("2026-02-11T21:47:05.123456-0500", "2026-02-11 21:47:05-05:00"),
        ("2026-02-11 21:47:05.123 Z", "2026-02-11 21:47:05+00:00"),
        ("2026-02-11 23:59 UTC+1", "2026-02-11 23:59+01:00"),
        ("2026-07-01 23:59 (europe/berlin)", "2026-07-01 23:59+02:00"),
    ],
)
def test_a_time_is_read_as_it_was_meant(typed, meant):
    assert parse_moment(typed) == datetime.fromisoformat(meant)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/02/2026 9:00", "2 January or 1 February"),
        ("2026-02-11 23:59 CST", "several zones"),
        ("2026-02-11 23:59 America/NewYork", "The nearest is 'America/New_York'"),
        ("2026-11-01 01:30 America/New_York", "the clocks change"),
        ("Fri 11 Feb 2026", "weekday does not fit"),
        ("2026-02-30", "expected a time"),
        ("2026-02-11 25:00", "expected a time"),
        ("9999-12-31 UTC", "too far off"),
        ("11 Feb", "expected a time"),
    ],
)
def test_what_could_mean_two_things_or_none_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_moment(typed)


@pytest.mark.parametrize(
    ("due", "when", "extension", "days"),
    [
        ("2026-10-31 23:59", "2026-11-01 23:30 -05:00", 0, 1),
        ("2026-10-31 23:59", "2026-11-01 23:30 -05:00", 1, 0),
        ("2026-10-31 23:59", "2026-11-01 23:30", 0, 1),
        ("2026-03-07 23:59", "2026-03-09 00:30 -04:00", 0, 2),
        ("2026-03-07 23:59", "2026-03-09 04:30 Z", 1, 1),
    ],
)
def test_days_follow_the_calendar_across_a_clock_change(due, when, extension, days):
    policy = LatePolicy(10, parse_moment(f"{due} America/New_York"))
    assert (
        days_late(Submission(student="a", submitted=parse_moment(when)), policy, (), extension)
        == days
    )


def test_an_extension_never_brings_the_deadline_forward():
    on_time = Submission(student="a", submitted=parse_moment("2026-02-19"))
    policy = LatePolicy(10, parse_moment("2026-02-20"))
    assert days_late(on_time, policy, [parse_moment("2026-02-15")]) == 0


@pytest.mark.parametrize(("zone", "warns"), [("", True), ("Europe/Oslo", False)])
def test_the_machines_zone_is_never_used_in_silence(tmp_path, zone, warns):
    assignment_of(
        tmp_path, ["hi"], extra=f"late: {{due: 2026-02-11 23:59 {zone}, percent_per_day: 9}}"
    )
    index = (
        "submission_1:\n  :submitters: [{':name': Ann}]\n  :created_at: 2026-02-11 21:00:00 -05:00"
    )
    write(tmp_path, {"gs/submission_metadata.yml": index, "gs/submission_1/a.pdf": ""})
    assert ("names no zone" in grade_here("gs", "--assignment", "a", cwd=tmp_path).stderr) == warns
