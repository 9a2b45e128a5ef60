"""Who handed in what and when, with the runs of it."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct

from grader._base.facts import Flag
from grader._marking.run import Run

# In a course, the key of somebody on no roster starts with one of these.
BY_ID, BY_NAME = "id:", "name:"


class HandIn(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One student's attempt at one assignment. All its text is safe to print."""

    student: str
    name: str = ""  # on the roster
    logins: tuple[str, ...] = ()  # and their other ids and addresses on it
    assignment: str
    platform: str = ""
    platform_id: str = ""
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None
    own_due: datetime | None = None  # what `late_by` counts from, if the platform says
    upload: str = ""
    flags: tuple[Flag, ...] = ()

    # A digest of the source files alone, so that a file which a TA's trial leaves beside them does
    # not make the work look new.
    work: str = ""
    kept_as: str = ""  # a digest of sources and data files; decisions of 1.1.0 name this one
    kept_earlier_as: tuple[str, ...] = ()  # `kept_as` of copies with these sources and other data

    # These are set only in a course. See `Grade` for the first two.
    person: str = ""
    may_be: tuple[str, ...] = ()
    attempt: int = 1  # a student's attempts stand side by side, oldest first
    download: str = ""  # the name of the file or folder that it came in

    runs: tuple[Run, ...] = ()

    @property
    def work_names(self) -> set[str]:
        """Every digest by which a decision may name this work."""
        return {self.work, self.kept_as, *self.kept_earlier_as}


def by_student(hand_ins: Iterable[HandIn]) -> list[list[HandIn]]:
    """Each student's attempts at each assignment, oldest first."""
    attempts: dict[tuple[str, str], list[HandIn]] = {}
    for each in hand_ins:
        attempts.setdefault((each.assignment, each.student), []).append(each)
    return list(attempts.values())


def latest(hand_ins: Iterable[HandIn]) -> list[HandIn]:
    """Each student's last attempt at each assignment."""
    return [attempts[-1] for attempts in by_student(hand_ins)]
