"""Who handed in what."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path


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
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None  # where the platform says so itself
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sources:
    """A copy of a submission's source files, decoded, by path."""

    files: Mapping[str, str]
    repairs: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # names of files that are not source


class RefusedError(Exception):
    """A submission that is not safe, or not possible, to open."""
