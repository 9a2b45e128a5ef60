"""Checks that run before grading, and their warnings."""

import time
from collections.abc import Iterator, Sequence

from grader._base.facts import FlagKind
from grader._base.text import listed
from grader._course.assignment import local_assignments
from grader._grading.planning import Plan
from grader._intake.roster import Person
from grader._intake.submission import Submission
from grader._lms.canvas import is_anonymous
from grader._marking.lateness import depends_on_our_zone


def class_warnings(plan: Plan, roster: Sequence[Person], worksheet: str = "") -> Iterator[str]:
    """`worksheet` is where a course would have this assignment's."""
    everyone = [submission for _, submission in plan.work]
    if is_unnamed := any(map(is_anonymous, everyone)):
        yield (
            "This Canvas download is anonymous, so neither its scores nor its feedback can be "
            "exported. To export, turn off anonymous grading, and download the work again."
        )
    if missing := _flagged(everyone, FlagKind.NOT_IN_DOWNLOAD):
        yield (
            f"The worksheet shows work by {listed(missing)} that was not found in the download, "
            "so no score will be exported for them. To grade it, download all submissions."
        )
    spared = {*missing, *_flagged(everyone, FlagKind.REOPENED)}
    absent = [s.student for s in everyone if not (s.parts or s.platform or s.student in spared)]
    # A table among the folders is a roster or, from Classroom 50, its own scores.
    strays = [name for name in plan.unclaimed if not name.lower().endswith(".csv")]
    strangers = _flagged(everyone, FlagKind.NOT_ON_ROSTER) + strays
    if absent and strangers and not is_unnamed:
        yield (
            f"The work of {listed(strangers)} matches nobody on the roster, while {listed(absent)} "
            "on it would get 0 for handing in nothing. If they are the same people, rename the "
            "work, or add a column with its names to the roster."
        )
    if absent and (teams := _flagged(everyone, FlagKind.POSSIBLE_GROUP)):
        yield (
            f"{listed(teams)} may be group work, which Canvas files under one member. The others "
            f"would be among {listed(absent)}, who are shown with nothing handed in."
        )
    if any(depends_on_our_zone(each, a.settings.late) for a, each in plan.work):
        yield (
            f"The due time names no zone, so it was read in this machine's, {time.tzname[0]}. "
            "Name the course's in assignment.yaml, as in `due: 2026-02-11 23:59 America/New_York`."
        )
    with_policy = [each for assignment, each in plan.work if assignment.settings.late]
    if any(each.parts and not each.platform for each in with_policy):
        yield "Work that is not from an LMS download has no time, so it gets no late penalty."
    if any(each.platform == "moodle" for each in with_policy) and not any(
        p.progress.has_status for p in roster
    ):
        yield (
            f"No new work gets a late penalty until Moodle's English worksheet is at {worksheet}."
            if worksheet
            else "No late penalty is given, as only an English worksheet as --roster tells of it."
        )
    has_no_due = any(a.settings.late and not a.settings.late.due for a in plan.assignments)
    if has_no_due and any(
        p.progress.rounded_lateness and p.progress.rounded_lateness.days and not p.progress.due
        for p in roster
    ):
        yield (
            "Moodle rounds lateness down, so its `1 day late` was taken as just over a day. "
            "To count to the minute, give `due` under `late` in assignment.yaml."
        )


def _flagged(everyone: Sequence[Submission], kind: FlagKind) -> list[str]:
    return [each.student for each in everyone if any(flag.kind is kind for flag in each.flags)]


def path_warnings(plan: Plan, assignment: str | None) -> Iterator[str]:
    """Whether the command may have been meant otherwise."""
    if plan.may_be_a_class_in_one():
        yield (
            f"This was taken as the work of one student, {plan.work[0][1].student}. If it is a "
            "class, give the folder that holds one folder or file per student."
        )
    used = {each.folder.resolve() for each in plan.assignments}
    others = [folder for folder in local_assignments() if folder.resolve() not in used]
    if others and assignment in (None, *map(str, others)):
        yield (
            f"The bundled cases were used, not those in {others[0].resolve()}. "
            f"For those, give --assignment ./{others[0]}"
        )
