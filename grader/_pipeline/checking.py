"""One student's own work against the public cases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader._base.cache import Cache
from grader._base.errors import InputError, nearest
from grader._base.yaml_schema import load_document
from grader._build.languages import LANGUAGES
from grader._intake.submission import Submission
from grader._judge.verdict import Verdict
from grader._pipeline.grading import job_or_result
from grader._pipeline.job import Job, open_bench
from grader._pipeline.verdicts import signed
from grader._run.machine import Machine
from grader._score.mistakes import Judged
from grader._score.results import Result, Status
from grader._suite.assignment import Assignment
from grader._suite.case import Case, read_cases


@dataclass(frozen=True)
class Checked:
    result: Result
    played: Sequence[Judged] = ()


def selection(public: Assignment, cases: Sequence[str], groups: Sequence[str]) -> Assignment:
    """A case is named by its id, or by a case file."""
    if not (cases or groups):
        return public.narrowed(public.cases, public.case_ids)
    rules = {rule.id for name in groups for rule in public.group_named(name).rules}
    chosen: list[Case] = [c for c in public.cases if c.group in groups or c.id in cases]
    for name in cases:
        if name in public.case_ids:
            rules.add(name)
        elif Path(name).is_file():
            chosen += read_cases(load_document(Path(name)), public.settings)
        else:
            advice = nearest(name, public.case_ids)
            raise InputError(f"{public.name} has no public case '{name}'. {advice}")
    part = public.narrowed(chosen, rules)
    if not part.settings.groups:
        raise InputError("That group has no public cases. Choose another.")
    return part


def check(
    public: Assignment, part: Assignment, submission: Submission, machine: Machine, *, replay: bool
) -> Checked:
    """Nothing is cached, so the toolchain needs proving only if it might be to blame."""
    machine.toolchain(LANGUAGES[public.settings.language])
    job = job_or_result(public, submission, machine, Cache(None))
    if not isinstance(job, Job):
        return Checked(signed(job, submission))
    machine = machine.ready_for([job.language], prove=False)
    with open_bench(replace(job, machine=machine, alone=True)) as bench:
        result = signed(bench.result(part), submission)
        ran = result.status is Status.GRADED and replay
        played = bench.play(bench.chosen().program, part.cases) if ran else []
    ids = {case.id for case in part.cases}
    if not any(case.id in ids and case.verdict is Verdict.PASS for case in result.cases):
        machine.prove(job.language)
    return Checked(result, played)
