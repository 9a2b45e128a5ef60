"""Who handed in what."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from grader._base.facts import Flag, Repair
from grader._intake.roster import Person


@dataclass(frozen=True)
class Part:
    """A file or folder on disk, and the name under which the student handed it in."""

    name: str
    path: Path


@dataclass(frozen=True, kw_only=True)
class Submission:
    student: str
    name: str = ""  # what else they go by, such as on the roster; others may share it
    parts: tuple[Part, ...] = ()
    platform: str = ""
    platform_id: str = ""
    upload: str = ""  # what the download calls one of its files, which feedback must answer to
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None  # where the platform says so itself
    own_due: datetime | None = None  # what `late_by` counts from, if the platform says
    flags: tuple[Flag, ...] = ()
    fits: tuple[Person, ...] = ()  # the rows of the roster that it may belong to
    earlier: tuple["Submission", ...] = ()  # the student's other attempts in the same download

    # These are set only in a course.
    download: str = ""  # the name of the file or folder that it came in
    downloaded: datetime | None = None  # the date of the last download that had it, if known
    first_downloaded: datetime | None = None  # and of the first
    receipt: str = ""  # tells this upload from all others
    in_place_of: str = (
        ""  # for a folder named by a platform's id: their newest receipt when it came
    )
    kept: "Sources | None" = None  # in place of `parts`, once its download is gone


@dataclass(frozen=True)
class Sources:
    """A copy of a submission's source files, decoded, by path."""

    files: Mapping[str, str]
    repairs: tuple[Repair, ...] = ()
    others: tuple[str, ...] = ()  # a few names of files that are not source
    data: Mapping[str, bytes] = field(default_factory=dict)  # files that the program may read


class RefusedError(Exception):
    """A submission that is not safe, or not possible, to open."""
