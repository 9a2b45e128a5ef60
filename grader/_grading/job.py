"""The work of grading one submission, as plain data that any executor can carry to any worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader._course.suite import Suite
from grader._intake.submission import Sources
from grader._sandbox.transcript import Transcript

Transcripts = dict[str, Transcript]
"""One program's, by the digest of each invocation."""


@dataclass(frozen=True, kw_only=True)
class Job:
    suite: Suite
    sources: Sources
    language: str
    alone: bool = False  # nothing else is running, so nothing else can be to blame
    cores: int = 1  # how many it may keep busy
    most_hangs: int | None = None  # after this many, its other cases are left for later
    earlier: Mapping[str, Transcripts] = field(default_factory=dict)  # from then, by entry file


@dataclass(frozen=True)
class Postponed:
    """A job that hung too often to go on while others wait, with what it has learnt so far."""

    transcripts: Mapping[str, Transcripts]
