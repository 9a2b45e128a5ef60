"""Saying what a failing C or C++ program did to its memory. It never changes a verdict."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader._comparing.verdict import Verdict
from grader._course.case import Case
from grader._kinds.kind import Subject
from grader._languages.cpp.gcc_family import GccFamily
from grader._marking.run import Mistake, Run

if TYPE_CHECKING:
    from grader._languages.cpp.sanitizers.findings import Finding

_NEVER_RAN = (Verdict.NOT_RUN, Verdict.DID_NOT_BUILD)


def with_explanations(subject: Subject, cases: Sequence[Case], runs: Sequence[Run]) -> list[Run]:
    """The runs, each with what the sanitizers find in its first failing public case."""
    if not isinstance(subject.language, GccFamily):
        return list(runs)
    public = {case.id: case for case in cases if not case.hidden}
    finding_in = cache(lambda name: _finding_in(subject, public[name]))

    def explained(run: Run) -> Run:
        failed = (
            each.id
            for each in run.cases
            if not (each.verdict.counts_as_passed or each.dropped or each.verdict in _NEVER_RAN)
        )
        first = next((name for name in failed if name in public), None)
        if first is None or not (finding := finding_in(first)):
            return run
        told = (
            _with_finding(each, first, finding) if first in each.cases else each
            for each in run.mistakes
        )
        return replace(run, mistakes=tuple(told))

    return list(map(explained, runs))


def _finding_in(subject: Subject, case: Case) -> "Finding | None":
    from grader._kinds.sanitized_work import SanitizedWork

    # The grade is whole without it, so no trouble here may cost the student their result.
    with suppress(Exception), closing(SanitizedWork(subject, [case])) as work:
        return work.explanation_of(subject.run([case])[0])
    return None


def _with_finding(mistake: Mistake, case: str, finding: "Finding") -> Mistake:
    is_shown = mistake.example and mistake.example.case == case
    opening = f"{'This case' if is_shown else f'The case {case}'} was run again with memory checks:"
    details = "\n\n".join(filter(None, (mistake.details, finding.in_full(opening))))
    return replace(mistake, details=details)
