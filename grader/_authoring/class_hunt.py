"""Hunting several programs: whose mistake each find is, and the fewest cases that catch them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from grader._authoring.case_makers import open_case_maker
from grader._authoring.covering import fewest_that_cover
from grader._authoring.hunting import HuntResult, HuntTarget, Search, fresh_for, hunt, verdicts_on
from grader._authoring.reference_sources import package_of
from grader._base.errors import InputError
from grader._course.assignment import Assignment
from grader._course.case import Case
from grader._grading.grading import job_or_run, prepare_for
from grader._grading.job import Job
from grader._grading.pool import run_all
from grader._grading.worker import Worker
from grader._intake.submission import Submission
from grader._languages.registry import own_language

_FEWEST_TO_OUTVOTE = 3
_MOST_SHARED_INPUTS = 400
_Verdicts = Mapping[int, Mapping[str, bool]]  # by program and case: whether it fails


@dataclass(frozen=True)
class Doubt:
    """An input that most of the programs fail, so that it or the reference is in doubt."""

    case: Case
    failing: int
    tried: int


@dataclass
class Hunted:
    results: dict[int, HuntResult | Exception]
    doubts: list[Doubt] = field(default_factory=list)
    proposed: list[Case] = field(default_factory=list)
    caught: set[int] = field(default_factory=set)  # the programs that those cases fail

    @property
    def found(self) -> dict[int, HuntResult]:
        """The results that have a find."""
        return {i: r for i, r in self.results.items() if isinstance(r, HuntResult) and r.find}


@dataclass(frozen=True)
class Hunt:
    assignment: Assignment
    worker: Worker
    cores: int
    search: Search
    proposes_beyond: bool = False  # even inputs outside the ranges that the cases show

    def run(self, submissions: Sequence[Submission], on_done: Callable[[], None]) -> Hunted:
        everyone = dict(enumerate(map(self._target, submissions)))
        hunted, suspects = Hunted({}), everyone
        # A solution is slow to ask, so it is asked once for the whole class.
        if len(everyone) > 1 and not package_of(self.assignment):
            suspects = self._suspects(everyone, hunted)
        for _ in everyone.keys() - suspects.keys():
            on_done()
        for index, _, result in run_all(
            partial(hunt, self.worker, self.search), suspects.items(), self.cores
        ):
            hunted.results[index] = result
            on_done()
        self._compare_finds(everyone, hunted)
        return hunted

    def _target(self, submission: Submission) -> HuntTarget:
        package_of(self.assignment)
        self.worker.toolchain(own_language(self.assignment.settings))
        job = job_or_run(self.assignment.suite, submission, self.worker)
        if not isinstance(job, Job):
            raise InputError(f"There is nothing to hunt in {submission.student}. {job.problem}.")
        prepare_for(self.worker, job)
        return HuntTarget(self.assignment, job)

    def _verdicts(
        self, everyone: Mapping[int, HuntTarget], cases: Sequence[Case], hunted: Hunted
    ) -> _Verdicts:
        tasks = ((index, replace(each, inputs=cases)) for index, each in everyone.items())
        verdicts = {}
        for index, _, outcome in run_all(partial(verdicts_on, self.worker), tasks, self.cores):
            if isinstance(outcome, Exception):
                hunted.results[index] = outcome
            else:
                verdicts[index] = outcome
        return verdicts

    def _suspects(
        self, everyone: Mapping[int, HuntTarget], hunted: Hunted
    ) -> dict[int, HuntTarget]:
        with open_case_maker(self.assignment, may_go_beyond=True) as maker:
            inputs = list(islice(fresh_for(maker, self.search), _MOST_SHARED_INPUTS))
        verdicts = self._verdicts(everyone, inputs, hunted)
        hunted.doubts = _doubts(inputs, verdicts)
        doubted, suspects = {doubt.case.id for doubt in hunted.doubts}, {}
        for index, failed in verdicts.items():
            hunted.results[index] = HuntResult(len(failed))
            if own := [case for case in inputs if failed.get(case.id) and case.id not in doubted]:
                suspects[index] = replace(everyone[index], inputs=own, doubted=doubted)
        return suspects

    def _compare_finds(self, everyone: Mapping[int, HuntTarget], hunted: Hunted) -> None:
        """Try each find on every program."""
        found = hunted.found
        forms = (form for each in found.values() for form in (each, each.unshrunk) if form)
        cases = {form.find.case.id: form.find.case for form in forms if form.find}
        verdicts: _Verdicts = {index: dict.fromkeys(cases, True) for index in found}
        if found and len(everyone) > 1:
            verdicts = self._verdicts(everyone, list(cases.values()), hunted)
        _set_doubts_aside(hunted, _doubts(list(cases.values()), verdicts))
        catches: dict[str, set[int]] = {}
        for index, result in hunted.found.items():
            if result.find and (result.is_surely_allowed or self.proposes_beyond):
                key = result.find.case.id
                failing = {i for i in found if verdicts.get(i, {}).get(key)}
                catches.setdefault(key, failing).add(index)
        hunted.proposed = [cases[key] for key in fewest_that_cover(catches)]
        hunted.caught = set[int]().union(*catches.values())


def _set_doubts_aside(hunted: Hunted, doubts: Sequence[Doubt]) -> None:
    """Take back finds that shrank into a doubted input, keeping their first form if it stands."""
    by_id = {doubt.case.id: doubt for doubt in doubts}
    for index, result in hunted.found.items():
        if result.find and result.find.case.id in by_id:
            hunted.doubts.append(by_id[result.find.case.id])
            first = result.unshrunk
            stands = first and first.find and first.find.case.id not in by_id
            hunted.results[index] = first if first and stands else HuntResult(result.tried)


def _doubts(cases: Sequence[Case], verdicts: _Verdicts) -> list[Doubt]:
    counted = (
        Doubt(
            case,
            sum(v.get(case.id, False) for v in verdicts.values()),
            sum(case.id in v for v in verdicts.values()),
        )
        for case in cases
    )
    return [
        each
        for each in counted
        if each.tried >= _FEWEST_TO_OUTVOTE and 2 * each.failing > each.tried
    ]
