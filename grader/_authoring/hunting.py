"""Searching for an input on which a program differs from the reference, and shrinking it."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice

from grader._authoring.case_makers import open_case_maker
from grader._authoring.generating import CaseMaker, groups_for_cases
from grader._authoring.saving import id_for
from grader._base.errors import InputError
from grader._comparing.verdict import Judged
from grader._course.assignment import Assignment
from grader._course.case import Case
from grader._grading.built_submission import open_submission
from grader._grading.job import Job
from grader._grading.worker import Worker

_LEAST_SECONDS_TO_SHRINK = 20
_MOST_HANGS = 2
_Attempt = Callable[[Case, bool], Judged]  # runs the program, with shortcuts or without


@dataclass(frozen=True)
class Search:
    seconds: float
    seed: int
    tries: int | None = None  # the most inputs, however much time is left


@dataclass(frozen=True)
class HuntTarget:
    assignment: Assignment
    job: Job
    inputs: Sequence[Case] = ()  # made beforehand, where a whole class is to try the same ones
    doubted: Collection[str] = field(default_factory=frozenset)  # ids that prove nothing


@dataclass(frozen=True)
class HuntResult:
    tried: int
    find: Judged | None = None
    is_minimal: bool = True
    is_surely_allowed: bool = True  # if not, its input leaves the ranges that the cases show
    unshrunk: "HuntResult | None" = None  # the same find as it was first made


@contextmanager
def _open_attempt(worker: Worker, job: Job) -> Iterator[_Attempt]:
    with open_submission(worker, job) as built:
        if not built.build.programs:
            raise InputError(f"It does not build:\n{built.build.failures[0].errors}")
        program = built.without_slips()
        with built.open_runner(program) as runner:

            def attempt(case: Case, shortcuts: bool) -> Judged:
                transcript = runner.run(built.invocation_for(program, case), shortcuts=shortcuts)
                return Judged(case, transcript, built.judge(case, transcript))

            yield attempt


def _failure(attempt: _Attempt, case: Case) -> Judged | None:
    """The program's failure in a case, if it fails with no shortcut too."""
    judged = attempt(case, True)
    judged = attempt(case, False) if judged.failed and judged.transcript.by_shortcut else judged
    return judged if judged.failed else None


def verdicts_on(worker: Worker, target: HuntTarget) -> dict[str, bool]:
    """Whether the program fails each of its inputs, by id. It stops after too many hangs."""
    failed, hangs = {}, 0
    with _open_attempt(worker, target.job) as attempt:
        for case in target.inputs:
            failure = _failure(attempt, case)
            failed[case.id] = failure is not None
            hangs += bool(failure and failure.transcript.stop.is_hang)
            if hangs >= _MOST_HANGS:
                break
    return failed


def fresh_for(maker: CaseMaker, search: Search) -> Iterator[Case]:
    """New cases until the time is up, and at least one."""
    deadline = time.monotonic() + search.seconds
    case = None
    for case in islice(maker.fresh_cases(groups_for_cases(maker.suite), search.seed), search.tries):
        yield case
        if time.monotonic() > deadline:
            return
    if case is None:  # or a program that was never run would be said to have no difference
        raise InputError(
            "No new input could be made, so nothing was searched. Record cases with more varied "
            "input, or give a `generator`."
        )


def hunt(worker: Worker, search: Search, target: HuntTarget) -> HuntResult:
    with (
        _open_attempt(worker, target.job) as attempt,
        open_case_maker(target.assignment, may_go_beyond=True) as maker,
    ):
        hunter = _Hunter(maker, attempt, target.doubted)
        tried, first = hunter.first_failure(target.inputs or fresh_for(maker, search))
        if first is None:
            return HuntResult(tried)
        deadline = time.monotonic() + max(search.seconds, _LEAST_SECONDS_TO_SHRINK)
        small, is_minimal = hunter.shrunk(first, deadline)
        forms = [small] if small == first.case else [small, first.case]
        results = []
        for case in maker.answers.steady(forms):
            if (again := attempt(case, False)).failed:
                is_allowed = maker.is_surely_allowed(case.scenario)
                is_smallest = is_minimal and case == small
                results.append(HuntResult(tried, _titled(again), is_smallest, is_allowed))
        if len(results) == 2:
            return replace(results[0], unshrunk=results[1])
        return results[0] if results else HuntResult(tried)


@dataclass(frozen=True)
class _Hunter:
    maker: CaseMaker
    attempt: _Attempt
    doubted: Collection[str]

    def first_failure(self, cases: Iterable[Case]) -> tuple[int, Judged | None]:
        """How many cases were tried, and a failure, best one whose input is surely allowed."""
        tried, unsure = 0, None
        for tried, case in enumerate(cases, 1):
            if failure := _failure(self.attempt, case):
                if self.maker.is_surely_allowed(case.scenario):
                    return tried, failure
                unsure = unsure or failure
        return tried, unsure

    def shrunk(self, found: Judged, deadline: float) -> tuple[Case, bool]:
        """The smallest case with the same verdict, and whether there was time to be sure."""
        best, group = found.case, found.case.group
        seen, is_allowed = {best.id, *self.doubted}, self.maker.is_surely_allowed
        must_be_allowed = is_allowed(best.scenario)
        candidates = self.maker.inputs.smaller(best.scenario)
        while (scenario := next(candidates, None)) is not None:
            if time.monotonic() > deadline:
                return best, False
            if id_for(group, scenario) in seen:
                continue
            seen.add(id_for(group, scenario))
            case = self.maker.case_for(group, best.title, scenario)
            if not case or (must_be_allowed and not is_allowed(scenario)):
                continue
            if self.attempt(case, True).judgement.verdict is found.judgement.verdict:
                best, candidates = case, self.maker.inputs.smaller(scenario)
        return self._regrouped(best), True

    def _regrouped(self, case: Case) -> Case:
        """Move a shrunk case to the group that it now belongs in, if it still fails there."""
        group = self.maker.inputs.group_of(case.scenario) or case.group
        moved = group != case.group and self.maker.case_for(group, case.title, case.scenario)
        return moved if moved and self.attempt(moved, True).failed else case


def _titled(found: Judged) -> Judged:
    """Give a find a new title, as the generator's no longer fits once it is shrunk."""
    title = f"A small case in {found.case.group} that a search found"
    return replace(found, case=replace(found.case, title=title))
