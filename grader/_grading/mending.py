"""Grading a TA's mended copy in place of what was handed in."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from difflib import unified_diff
from pathlib import Path

from msgspec import structs

from grader._base.text import visible, visible_lines
from grader._grading.job import Job
from grader._grading.run_record import keep_sources
from grader._intake.submission import Sources
from grader._marking.results import Mended, Result
from grader._marking.review import Mend, Review


@dataclass
class Mender:
    """Sees each job before it runs, keeps its sources, and makes any mend that is for them."""

    folder: Path
    review_of: Callable[[str, str], Review]  # given the assignment and the student
    _seen: dict[tuple[str, str], tuple[str, Mended | None]] = field(default_factory=dict)

    def amended(self, job: Job, student: str) -> Job:
        work = keep_sources(self.folder, job.sources)
        mend = self.review_of(job.suite.name, student).mend_for(work)
        mended = _described(job.sources, mend) if mend else None
        self._seen[job.suite.name, visible(student)] = work, mended
        if mend is None:
            return job
        edited = {path: mend.files.get(path, text) for path, text in job.sources.files.items()}
        return replace(job, sources=replace(job.sources, files=edited))

    def stamped(self, result: Result) -> Result:
        """The result, saying which work it is for, and how that was mended."""
        work, mended = self._seen.get((result.assignment, result.student), ("", None))
        return structs.replace(result, work=work, mended=mended)


def _described(sources: Sources, mend: Mend) -> Mended:
    lines: list[str] = []
    for path, old in sources.files.items():
        new = mend.files.get(path, old)
        lines += unified_diff(old.split("\n"), new.split("\n"), path, path, n=1, lineterm="")
    return Mended(visible_lines("\n".join(lines)), mend.version)
