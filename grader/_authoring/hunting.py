"""Searching for an input on which a submission differs from the reference, and shrinking it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader._authoring.generating import CaseMaker, groups_for_cases
from grader._authoring.inputs import required_inputs
from grader._authoring.reference import open_reference
from grader._authoring.saving import id_for
from grader._base.errors import InputError
from grader._base.text import counted
from grader._intake.submission import Submission
from grader._judge.verdict import Judged
from grader._languages.registry import own_language
from grader._pipeline.built_submission import open_submission
from grader._pipeline.grading import job_or_result, prepare_for
from grader._pipeline.job import Job
from grader._pipeline.pool import run_all
from grader._pipeline.worker import Worker
from grader._suite.assignment import Assignment
from grader._suite.case import Case

_LEAST_SECONDS_TO_SHRINK = 20


@dataclass(frozen=True)
class Search:
    seconds: float
    seed: int


@dataclass(frozen=True)
class HuntResult:
    tried: int
    find: Judged | None = None
    is_minimal: bool = True


def hunt_all(
    work: Sequence[tuple[Assignment, Submission]],
    worker: Worker,
    cores: int,
    search: Search,
    on_done: Callable[[], None],
) -> list[HuntResult | Exception]:
    tasks = []
    for assignment, submission in work:
        required_inputs(assignment)
        worker.toolchain(own_language(assignment.settings))
        job = job_or_result(assignment.suite, submission, worker)
        if not isinstance(job, Job):
            raise InputError(f"There is nothing to hunt in {submission.student}. {job.problem}.")
        prepare_for(worker, job)
        tasks.append((assignment, job))
    results = {}
    for index, _, result in run_all(partial(_hunt, worker, search), enumerate(tasks), cores):
        results[index] = result
        on_done()
    return [results[index] for index in sorted(results)]


def _hunt(worker: Worker, search: Search, task: tuple[Assignment, Job]) -> HuntResult:
    assignment, job = task
    with open_submission(worker, job) as built, open_reference(assignment) as reference:
        if not built.build.programs:
            raise InputError(f"It does not build:\n{built.build.failures[0].errors}")
        program = built.entry_point.program
        with built.open_runner(program) as runner:

            def attempt(case: Case, shortcuts: bool) -> Judged:
                transcript = runner.run(built.invocation_for(program, case), shortcuts=shortcuts)
                return Judged(case, transcript, built.judge(case, transcript))

            maker = CaseMaker(assignment, required_inputs(assignment), reference)
            return _Hunter(maker, attempt).search(search)


@dataclass(frozen=True)
class _Hunter:
    maker: CaseMaker
    attempt: Callable[[Case, bool], Judged]  # runs the program, with shortcuts or without

    def search(self, search: Search) -> HuntResult:
        deadline = time.monotonic() + search.seconds
        cases = self.maker.fresh_cases(groups_for_cases(self.maker.suite), search.seed)
        tried = 0
        while not tried or time.monotonic() < deadline:
            tried += 1
            case = next(cases)
            # Only what a process of its own repeats is held against a program.
            if self.attempt(case, True).failed and (first := self.attempt(case, False)).failed:
                deadline = time.monotonic() + max(search.seconds, _LEAST_SECONDS_TO_SHRINK)
                small, is_minimal = self._shrink(first, deadline)
                if (confirmed := self.attempt(small, False)).failed:
                    return HuntResult(tried, _titled(confirmed), is_minimal)
                return HuntResult(tried, _titled(first), is_minimal=False)
        return HuntResult(tried)

    def _shrink(self, found: Judged, deadline: float) -> tuple[Case, bool]:
        """The smallest case with the same verdict, and whether there was time to be sure."""
        best, group = found.case, found.case.group
        seen = {best.id}
        candidates = self.maker.inputs.smaller(best.scenario)
        while (scenario := next(candidates, None)) is not None:
            if time.monotonic() > deadline:
                return best, False
            if id_for(group, scenario) in seen:
                continue
            seen.add(id_for(group, scenario))
            case = self.maker.case_for(group, best.title, scenario)
            if case and self.attempt(case, True).judgement.verdict is found.judgement.verdict:
                best, candidates = case, self.maker.inputs.smaller(scenario)
        return self._regrouped(best), True

    def _regrouped(self, case: Case) -> Case:
        """What is left after shrinking may belong in another group."""
        group = self.maker.inputs.group_of(case.scenario)
        moved = group != case.group and self.maker.case_for(group, case.title, case.scenario)
        return moved if moved and self.attempt(moved, True).failed else case


def _titled(found: Judged) -> Judged:
    """The generator's title no longer fits a shrunk case."""
    lines = counted(len(found.case.scenario.stdin), "typed line")
    title = f"A small case in {found.case.group}, with {lines}, that a search found"
    return replace(found, case=replace(found.case, title=title))
