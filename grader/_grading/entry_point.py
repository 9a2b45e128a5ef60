"""Choosing among several mains by evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._languages.program import Program


@dataclass(frozen=True)
class EntryPoint:
    program: Program
    public_scores: dict[str, float]  # of each main that had to be tried


def best_entry_point(
    programs: Sequence[Program], public_scores: Callable[[Program], list[float]], most: float
) -> EntryPoint:
    """The one that scores best on all the public cases, so that a student's check chooses the
    same. Next comes its score with any proposals accepted. A tie goes to the likeliest name, so
    none need be tried after one with full marks."""
    if len(programs) == 1:
        return EntryPoint(programs[0], {})
    scores: dict[str, list[float]] = {}
    for program in programs:
        scores[program.entry] = public_scores(program)
        if scores[program.entry][0] == most:
            break
    best = max(programs, key=lambda program: scores.get(program.entry, []))
    return EntryPoint(best, {entry: own[0] for entry, own in scores.items()})
