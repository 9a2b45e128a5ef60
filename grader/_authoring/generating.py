"""New cases, from a source of inputs and a reference."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from grader._authoring.inputs import InputSource
from grader._authoring.reference import Reference, reference_errors
from grader._authoring.saving import id_for
from grader._base.errors import InputError
from grader._course.case import Case, scenario_problem
from grader._course.scenario import Expected, Scenario
from grader._course.suite import Suite

_MOST_TRIES = 500
_SECONDS_TO_FIND_ONE = 60


def groups_for_cases(suite: Suite, only: str | None = None) -> list[str]:
    if only and (keys := suite.group_named(only).keys_for_tests):
        raise InputError(f"'{only}' has '{keys[0]}', and holds no cases. Choose another group.")
    return [only] if only else [group.name for group in suite.settings.groups if group.holds_cases]


def unanswered(group: str, title: str, scenario: Scenario) -> Case:
    expected = Expected(lines=())
    return Case(
        id=id_for(group, scenario), title=title, group=group, scenario=scenario, expected=expected
    )


class Answers(Protocol):
    def answered(self, case: Case) -> Case | None:
        """The case with what it expects, or None if there is no sure answer."""

    def steady(self, cases: Sequence[Case]) -> list[Case]:
        """The cases whose answer is still the same a moment later."""


@dataclass(frozen=True)
class PackageAnswers:
    reference: Reference

    def answered(self, case: Case) -> Case:
        return replace(case, expected=self.reference.answers([case])[0])

    def steady(self, cases: Sequence[Case]) -> list[Case]:
        return list(cases)


@dataclass(frozen=True)
class CaseMaker:
    suite: Suite
    inputs: InputSource
    answers: Answers
    is_surely_allowed: Callable[[Scenario], bool] = lambda _: True
    suits_its_group: Callable[[Case], bool] = lambda _: True

    def case_for(self, group: str, title: str, scenario: Scenario) -> Case | None:
        """The answered case for this input, or None if a case may not hold it."""
        try:
            if scenario_problem(self.suite.settings, scenario, group) or any(
                self.inputs.objections(scenario, group)
            ):
                return None
        except ValueError:
            return None
        return self.answers.answered(unanswered(group, title, scenario))

    def fresh_cases(self, groups: Sequence[str], seed: int) -> Iterator[Case]:
        """New cases for each group in turn, until all run out. No input comes twice."""
        turns = deque((group, Random(f"{seed}/{group}")) for group in groups)
        seen = {id_for("", case.scenario) for case in self.suite.cases}
        while turns:
            group, rng = turns.popleft()
            if case := self._fresh_case(group, rng, seen):
                turns.append((group, rng))
                yield case

    def _fresh_case(self, group: str, rng: Random, seen: set[str]) -> Case | None:
        deadline = time.monotonic() + _SECONDS_TO_FIND_ONE
        for _ in range(_MOST_TRIES):
            with reference_errors("a request for new cases"):
                title, scenario = self.inputs.generate(group, rng)
            if (key := id_for("", scenario)) not in seen:
                seen.add(key)
                if (case := self.case_for(group, title, scenario)) and self.suits_its_group(case):
                    return case
            if time.monotonic() > deadline:
                break
        return None
