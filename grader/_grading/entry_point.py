"""Choosing among several mains by evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._languages.program import Program
from grader._marking.results import Result


@dataclass(frozen=True)
class EntryPoint:
    program: Program
    public_scores: dict[str, float]  # of each main that had to be tried


def best_entry_point(
    programs: Sequence[Program], public_result: Callable[[Program], Result]
) -> EntryPoint:
    """The one that scores best on all the public cases, so that a student's check chooses the
    same. A tie goes to the likeliest name, so none need be tried after one with full marks."""
    if len(programs) == 1:
        return EntryPoint(programs[0], {})
    scores: dict[str, float] = {}
    for program in programs:
        result = public_result(program)
        scores[program.entry] = result.automatic_score or 0
        if result.automatic_score == result.max_score:
            break
    return EntryPoint(max(programs, key=lambda program: scores.get(program.entry, -1)), scores)
