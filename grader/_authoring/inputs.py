"""A source of inputs, which makes up and shrinks what a reference then answers."""

import importlib
from collections.abc import Iterator
from random import Random
from typing import Protocol, cast

from grader._authoring.reference_sources import package_of
from grader._course.assignment import Assignment
from grader._course.scenario import Scenario


class InputSource(Protocol):
    """Makes up and shrinks inputs, as a reference package's `oracle` module does.

    A method raises `ValueError` for input that makes no sense.
    """

    def generate(self, group: str, rng: Random) -> tuple[str, Scenario]:
        """A title and a new scenario."""

    def smaller(self, scenario: Scenario) -> Iterator[Scenario]:
        """Simpler scenarios, boldest first."""

    def objections(self, scenario: Scenario, group: str) -> Iterator[str]:
        """Reasons why a case may not hold this input."""

    def group_of(self, scenario: Scenario) -> str:
        """The group that this input belongs in, or "" if that cannot be told."""


def packaged_inputs(assignment: Assignment) -> InputSource | None:
    package = package_of(assignment)
    return cast(InputSource, importlib.import_module(f"{package}.oracle")) if package else None
