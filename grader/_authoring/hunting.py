"""Searching for an input on which a submission differs from the reference, and shrinking it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader._authoring.generating import case_for, fresh_cases, groups_for_cases, is_allowed
from grader._authoring.reference import Oracle, required_oracle
from grader._authoring.saving import id_for
from grader._base.cache import Cache
from grader._base.errors import InputError
from grader._base.text import counted
from grader._build.languages import LANGUAGES
from grader._intake.submission import Submission
from grader._judge.judging import judge
from grader._pipeline.grading import job_or_result
from grader._pipeline.job import Job, open_bench
from grader._pipeline.pool import run_all
from grader._run.machine import Machine
from grader._score.mistakes import Judged
from grader._suite.assignment import Assignment
from grader._suite.case import Case

_LEAST_SECONDS_TO_SHRINK = 20


@dataclass(frozen=True)
class Hunt:
    job: Job
    seconds: float
    seed: int


@dataclass(frozen=True)
class Bag:
    tried: int
    catch: Judged | None = None
    is_minimal: bool = True


def hunt_all(
    work: Sequence[tuple[Assignment, Submission]],
    machine: Machine,
    cache: Cache,
    workers: int,
    seconds: float,
    seed: int,
    on_done: Callable[[], None],
) -> list[Bag | Exception]:
    jobs = []
    for assignment, submission in work:
        required_oracle(assignment)
        machine.toolchain(LANGUAGES[assignment.settings.language])
        job = job_or_result(assignment, submission, machine, cache)
        if not isinstance(job, Job):
            raise InputError(f"There is nothing to hunt in {submission.student}. {job.problem}.")
        jobs.append(job)
    machine = machine.ready_for({job.language.name: job.language for job in jobs}.values())
    tasks = (Hunt(replace(job, machine=machine), seconds, seed) for job in jobs)
    bags = {}
    for index, _, bag in run_all(_hunt, enumerate(tasks), workers):
        bags[index] = bag
        on_done()
    return [bags[index] for index in sorted(bags)]


def _hunt(task: Hunt) -> Bag:
    assignment = task.job.assignment
    oracle = required_oracle(assignment)
    with open_bench(task.job) as bench:
        if not bench.build.programs:
            raise InputError(f"It does not build:\n{bench.build.failures[0].errors}")
        with bench.session(bench.chosen().program) as session:

            def play(case: Case, fresh: bool = False) -> Judged:
                transcript = session.play(case.scenario, fresh=fresh)
                return Judged(
                    case, transcript, judge(case.expected, transcript, assignment.settings)
                )

            deadline = time.monotonic() + task.seconds
            cases = fresh_cases(assignment, oracle, groups_for_cases(assignment), task.seed)
            tried = 0
            while not tried or time.monotonic() < deadline:
                tried += 1
                case = next(cases)
                # Only what a process of its own repeats is held against a program.
                if play(case).failed and (first := play(case, fresh=True)).failed:
                    deadline = time.monotonic() + max(task.seconds, _LEAST_SECONDS_TO_SHRINK)
                    small, is_minimal = _shrink(assignment, oracle, first, play, deadline)
                    if (confirmed := play(small, fresh=True)).failed:
                        return Bag(tried, _titled(confirmed), is_minimal)
                    return Bag(tried, _titled(first), is_minimal=False)
    return Bag(tried)


def _shrink(
    assignment: Assignment,
    oracle: Oracle,
    found: Judged,
    play: Callable[[Case], Judged],
    deadline: float,
) -> tuple[Case, bool]:
    """The smallest case that fails with the same verdict, and whether there was time to be sure."""
    best, group = found.case, found.case.group
    seen = {best.id}
    while True:
        for scenario in oracle.smaller(best.scenario):
            name = id_for(group, scenario)
            if name in seen or not is_allowed(assignment, oracle, group, scenario):
                continue
            if time.monotonic() > deadline:
                return best, False
            seen.add(name)
            case = case_for(oracle, group, best.title, scenario)
            if play(case).judgement.verdict is found.judgement.verdict:
                best = case
                break
        else:
            return _regrouped(assignment, oracle, best, play), True


def _regrouped(
    assignment: Assignment, oracle: Oracle, case: Case, play: Callable[[Case], Judged]
) -> Case:
    """What is left after shrinking may belong in another group."""
    group = oracle.group_of(case.scenario)
    if group != case.group and is_allowed(assignment, oracle, group, case.scenario):
        moved = case_for(oracle, group, case.title, case.scenario)
        return moved if play(moved).failed else case
    return case


def _titled(found: Judged) -> Judged:
    """The generator's title no longer fits a shrunk case."""
    scenario = found.case.scenario
    typed = counted(len(scenario.stdin), "typed line")
    title = f"A small case in {found.case.group}, with {typed}, that a search found"
    return replace(found, case=replace(found.case, title=title))
