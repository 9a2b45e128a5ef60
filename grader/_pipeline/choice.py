"""Choosing among several mains by evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._build.language import Program
from grader._intake.submission import Sources
from grader._judge.verdict import Judgement, Verdict
from grader._score.mistakes import Judged
from grader._suite.assignment import Assignment
from grader._suite.case import Case


@dataclass(frozen=True)
class Candidate:
    program: Program
    rules: dict[str, Judgement]  # by the id of each structure rule
    flags: tuple[str, ...]


def best_of(
    programs: Sequence[Program],
    assignment: Assignment,
    play: Callable[[Program, Sequence[Case]], list[Judged]],
    sources: Sources,
) -> Candidate:
    """The one that does best on the public cases, so that a student's check chooses the same.
    Those that pass nothing in one case from each group drop out first. Ties go by structure
    rules, then to the likeliest name."""

    def credit(program: Program, cases: Sequence[Case]) -> int:
        worth = {Verdict.PASS: 2, Verdict.NEAR_MISS: 1}
        return sum(worth.get(each.judgement.verdict, 0) for each in play(program, cases))

    if len(programs) > 1:
        public = assignment.public().cases
        sample = list({case.group: case for case in reversed(public)}.values())
        programs = [each for each in programs if credit(each, sample)] or programs[:1]
    if len(programs) > 1:
        credits = [credit(each, public) for each in programs]
        programs = [each for each, c in zip(programs, credits, strict=True) if c == max(credits)]
    candidates = [_inspected(program, assignment, sources) for program in programs]
    return max(candidates, key=lambda c: [j.verdict for j in c.rules.values()].count(Verdict.PASS))


def _inspected(program: Program, assignment: Assignment, sources: Sources) -> Candidate:
    settings = assignment.settings
    rules = [rule for group in settings.groups for rule in group.rules]
    if not program.classes or not (rules or settings.flag_conversions_of):
        unmet = Judgement(Verdict.WRONG_STRUCTURE, "The structure rules need a Java program")
        return Candidate(program, {rule.id: unmet for rule in rules}, ())
    from grader._judge.structure import Structure

    structure = Structure(program, sources.files)
    judgements = {rule.id: structure.check(rule) for rule in rules}
    flags = []
    array = settings.flag_conversions_of
    if array and (places := structure.conversions(array)):
        flags.append(f"May convert the {array} to another structure: {', '.join(places[:5])}")
    if not structure.understood and any(j.verdict is not Verdict.PASS for j in judgements.values()):
        flags.append("A structure rule failed on source that our parser did not fully understand")
    return Candidate(program, judgements, tuple(flags))
