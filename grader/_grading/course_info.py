"""What a course's results say about the course itself."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader._base.text import listed
from grader._course.course import Course, CourseSettings, natural_order
from grader._course.settings import Settings
from grader._decisions.overrides import CourseNames
from grader._grading.course_people import with_unlisted_people
from grader._grading.run_record import CourseRecord
from grader._marking.hand_in import HandIn
from grader._marking.results import CourseInfo, NotGraded


def in_due_order(policies: Mapping[str, Settings]) -> list[str]:
    """The assignments' names in the order of their due times. Those with none come last."""

    def when(name: str) -> float:
        late = policies[name].late
        return late.due.timestamp() if late and late.due else float("inf")

    return sorted(policies, key=lambda name: (when(name), natural_order(name)))


def identified(
    hand_ins: Sequence[HandIn],
    record: CourseRecord,
    rules: CourseSettings,
    broken: Mapping[str, str],
) -> tuple[list[HandIn], CourseInfo]:
    """The hand-ins, each with its person across the term, and the course's description.

    `broken` has the problem with each assignment that cannot be read now.
    """
    meanings, unlisted = with_unlisted_people(hand_ins)
    not_graded = {each.name: each for each in record.not_graded}
    not_graded |= {n: NotGraded(name=n, why="broken", problem=why) for n, why in broken.items()}
    info = CourseInfo(
        title=rules.title,
        late_days=rules.late_days,
        attempts=rules.attempts,
        people=tuple(sorted([*record.people, *unlisted], key=lambda each: each.name.casefold())),
        not_graded=tuple(not_graded.values()),
    )
    return [
        replace(each, person=meant[0], may_be=meant[1])
        if (meant := meanings.get(each.person))
        else each
        for each in hand_ins
    ], info


def names_for_overrides(course: Course, record: CourseRecord) -> CourseNames:
    assignments = [folder.name for folder in course.assignment_folders()]
    assignments += [each.name for each in record.not_graded if each.why != "no cases"]
    people = {each.key: {each.name, each.id, *each.aliases} - {""} for each in record.people}
    dropped = {each.key for each in record.people if each.standing == "dropped"}
    return CourseNames([*assignments, *record.intakes], people, dropped, record.overrides_for)


def bank_warnings(info: CourseInfo, policies: Mapping[str, Settings]) -> Iterator[str]:
    """Warnings where the bank of late days may not do what staff expect."""
    if not info.late_days:
        return
    with_policy = {name: each.late for name, each in policies.items() if each.late}
    if not with_policy:
        yield "No late day is spent, as no assignment.yaml has a `late` penalty to spend it on."
    if (undated := [name for name, late in with_policy.items() if not late.due]) and (
        len(with_policy) > 1
    ):
        yield (
            f"Late days are spent on {listed(undated)} last. To spend them in the order of the due "
            "dates, give `due` under `late` in assignment.yaml."
        )
    if with_policy and all(each.standing == "unlisted" for each in info.people):
        yield (
            "The course has no roster.csv, so a student has one bank of late days only as far as "
            "their work has the same id or name each time."
        )
    missing = [e.name for e in info.not_graded if e.why != "waiting" and e.name not in policies]
    if with_policy and missing:
        yield f"Late days may yet be spent on {listed(missing)}, which could change later scores."
