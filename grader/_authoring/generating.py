"""New cases from a reference's generators."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from grader._authoring.reference import Oracle, understanding
from grader._authoring.saving import id_for
from grader._base.errors import InputError
from grader._suite.assignment import Assignment
from grader._suite.case import Case, scenario_problem
from grader._suite.scenario import Scenario

_MOST_TRIES = 500


def groups_for_cases(assignment: Assignment, only: str | None = None) -> list[str]:
    if only and assignment.group_named(only).rules:
        raise InputError(f"'{only}' holds structure rules, not cases. Choose another group.")
    return [only] if only else [g.name for g in assignment.settings.groups if not g.rules]


def case_for(oracle: Oracle, group: str, title: str, scenario: Scenario) -> Case:
    expected = oracle.expected(scenario, group)
    return Case(
        id=id_for(group, scenario), title=title, group=group, scenario=scenario, expected=expected
    )


def is_allowed(assignment: Assignment, oracle: Oracle, group: str, scenario: Scenario) -> bool:
    try:
        objects = any(oracle.objections(scenario, group))
    except ValueError:
        return False
    return not objects and not scenario_problem(assignment.settings, scenario)


def fresh_cases(
    assignment: Assignment, oracle: Oracle, groups: Sequence[str], seed: int
) -> Iterator[Case]:
    """Without end, the groups taking turns. None repeats another or a case already there."""
    randoms = {group: Random(f"{seed}/{group}") for group in groups}
    seen = {id_for(case.group, case.scenario) for case in assignment.cases}
    for group in cycle(groups):
        for _ in range(_MOST_TRIES):
            with understanding("a request for new cases"):
                title, scenario = oracle.generate(group, randoms[group])
            name = id_for(group, scenario)
            if name not in seen and is_allowed(assignment, oracle, group, scenario):
                break
        else:
            raise InputError(
                f"The reference has run out of new cases for '{group}'. Ask for fewer."
            )
        seen.add(name)
        yield case_for(oracle, group, title, scenario)
