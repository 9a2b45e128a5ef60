"""New cases, from a source of inputs and a reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

from grader._authoring.inputs import InputSource
from grader._authoring.reference import Reference, reference_errors
from grader._authoring.saving import id_for
from grader._base.errors import InputError
from grader._suite.case import Case, scenario_problem
from grader._suite.scenario import Expected, Scenario
from grader._suite.suite import Suite

_MOST_TRIES = 500


def groups_for_cases(suite: Suite, only: str | None = None) -> list[str]:
    if only and suite.group_named(only).rules:
        raise InputError(f"'{only}' holds structure rules, not cases. Choose another group.")
    return [only] if only else [group.name for group in suite.settings.groups if not group.rules]


def unanswered(group: str, title: str, scenario: Scenario) -> Case:
    expected = Expected(lines=())
    return Case(
        id=id_for(group, scenario), title=title, group=group, scenario=scenario, expected=expected
    )


@dataclass(frozen=True)
class CaseMaker:
    suite: Suite
    inputs: InputSource
    reference: Reference

    def case_for(self, group: str, title: str, scenario: Scenario) -> Case | None:
        """None if a case may not hold this input."""
        try:
            if any(self.inputs.objections(scenario, group)):
                return None
        except ValueError:
            return None
        if scenario_problem(self.suite.settings, scenario):
            return None
        case = unanswered(group, title, scenario)
        return replace(case, expected=self.reference.answers([case])[0])

    def fresh_cases(self, groups: Sequence[str], seed: int) -> Iterator[Case]:
        """Without end, the groups taking turns. None repeats another or a case already there."""
        randoms = {group: Random(f"{seed}/{group}") for group in groups}
        seen = {id_for(case.group, case.scenario) for case in self.suite.cases}
        for group in cycle(groups):
            case = self._fresh_case(group, randoms[group], seen)
            seen.add(case.id)
            yield case

    def _fresh_case(self, group: str, rng: Random, seen: set[str]) -> Case:
        for _ in range(_MOST_TRIES):
            with reference_errors("a request for new cases"):
                title, scenario = self.inputs.generate(group, rng)
            is_new = id_for(group, scenario) not in seen
            if is_new and (case := self.case_for(group, title, scenario)):
                return case
        raise InputError(f"The reference has run out of new cases for '{group}'. Ask for fewer.")
