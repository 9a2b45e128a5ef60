"""The work of grading one submission, as plain data that any executor can carry to any worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import unified_diff

from grader._base.text import visible_lines
from grader._course.suite import Suite
from grader._intake.submission import Sources
from grader._marking.decided import Decided
from grader._marking.decision import Mend
from grader._marking.rulings import Rulings
from grader._marking.run import Mended, Run
from grader._sandbox.transcript import Transcript

Transcripts = dict[str, Transcript]
"""One program's, by the digest of each invocation."""

Runs = tuple[Run, ...]
"""What a job gives: the run that counts, and then the one with every proposal accepted, if any."""


@dataclass(frozen=True, kw_only=True)
class Job:
    suite: Suite
    sources: Sources
    language: str
    mended: Mended | None = None  # how `sources` differ from the hand-in
    rulings: Rulings = field(default_factory=Rulings)
    explains: bool = True  # whether a failure is worth another build, to say more of it
    alone: bool = False  # nothing else is running, so nothing else can be to blame
    cores: int = 1  # how many it may keep busy
    most_hangs: int | None = None  # after this many, its other cases are left for later
    earlier: Mapping[str, Transcripts] = field(default_factory=dict)  # from then, by entry file

    def as_decided(self, decided: Decided) -> "Job":
        """With the TAs' mend, dropped cases and rulings."""
        job = replace(self, rulings=decided.rulings)
        if decided.dropped:
            job = replace(job, suite=self.suite.with_dropped(decided.dropped))
        return job._with_mend(decided.mend.what) if decided.mend else job

    def _with_mend(self, mend: Mend) -> "Job":
        edited = {path: mend.files.get(path, text) for path, text in self.sources.files.items()}
        lines: list[str] = []
        for path, old in self.sources.files.items():
            sides = old.split("\n"), edited[path].split("\n")
            lines += unified_diff(*sides, path, path, n=1, lineterm="")
        mended = Mended(visible_lines("\n".join(lines)), mend.version)
        return replace(self, sources=replace(self.sources, files=edited), mended=mended)


@dataclass(frozen=True)
class Postponed:
    """A job that hung too often to go on while others wait, with what it has learnt so far."""

    transcripts: Mapping[str, Transcripts]
