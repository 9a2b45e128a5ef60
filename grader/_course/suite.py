"""All that decides a grade, as plain data with no paths."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from msgspec import structs

from grader._base.cache import digest
from grader._base.errors import InputError, nearest
from grader._base.text import decode
from grader._course.case import Case
from grader._course.scenario import to_digest
from grader._course.settings import Group, Settings

AnySuite = TypeVar("AnySuite", bound="Suite")
HIDDEN_FOLDER = "hidden"


def is_hidden(path: str) -> bool:
    """Whether a path, from an assignment's folder, is in its hidden folder."""
    return path.partition("/")[0] == HIDDEN_FOLDER


@dataclass(frozen=True)
class Test:
    """A case, a unit test, a rule: anything that gets an outcome."""

    id: str
    group: str
    title: str
    hidden: bool = False


@dataclass(frozen=True, kw_only=True)
class Suite:
    settings: Settings
    cases: tuple[Case, ...] = ()
    provided: Mapping[str, bytes] = field(default_factory=dict)  # staff's files, by path
    # The files of each checker and of the interactor, by its name.
    checkers: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    # Unit tests and the like, by path in the assignment's folder. Students build none of them.
    test_files: Mapping[str, bytes] = field(default_factory=dict)
    command_files: Mapping[str, bytes] = field(default_factory=dict)  # likewise, for `command`
    dropped: frozenset[str] = frozenset()  # cases that a TA has dropped, and that prove nothing
    chosen: tuple[Test, ...] | None = None  # once narrowed: the tests it has besides its cases

    @property
    def name(self) -> str:
        return self.settings.name

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.settings.without_staff_policy(), *self.contents)

    @property
    def contents(self) -> tuple[object, ...]:
        """All of the suite but its settings, for the fingerprint.

        Newer parts count only if they are set, so that stored fingerprints hold.
        """
        cases = [
            (c.id, c.title, c.group, c.hidden, to_digest(c.scenario), to_digest(c.expected))
            for c in self.cases
        ]
        newer = (self.test_files, self.chosen) if self.test_files or self.chosen is not None else ()
        return (
            cases,
            self.provided,
            self.checkers,
            self.dropped,
            *newer,
            *self.command_files.items(),
        )

    @property
    def calls_functions(self) -> bool:
        """Whether some test uses the student's functions and classes, and needs no main."""
        return self.settings.has_unit_tests or any(case.scenario.code for case in self.cases)

    @property
    def runs_the_work(self) -> bool:
        """Whether any group runs the program, which rules and commands do not."""
        groups = self.settings.groups
        return not groups or not all(group.rules or group.command for group in groups)

    @property
    def has_a_driver(self) -> bool:
        """Whether the course's own code calls the student's."""
        return bool(self.settings.main) or self.calls_functions

    @property
    def needs_a_main(self) -> bool:
        return not self.calls_functions or not all(case.scenario.code for case in self.cases)

    @cached_property
    def code_of_tests(self) -> list[str]:
        """The `code` of each case that has some, and the text of each test file."""
        codes = (case.scenario.code for case in self.cases if case.scenario.code)
        return [*codes, *map(decode, self.test_files.values())] if self.calls_functions else []

    @cached_property
    def words_in_tests(self) -> frozenset[str]:
        """The words in the tests' code, which include the names that students must define.

        Public tests alone count, if there are any, so that a student's check agrees.
        """
        texts = self.public().code_of_tests or self.code_of_tests
        return frozenset(re.findall(r"\w+", " ".join(texts)))

    def public(self: AnySuite) -> AnySuite:
        return replace(
            self,
            cases=tuple(case for case in self.cases if not case.hidden),
            test_files={p: data for p, data in self.test_files.items() if not is_hidden(p)},
            command_files={p: data for p, data in self.command_files.items() if not is_hidden(p)},
            chosen=self.chosen and tuple(test for test in self.chosen if not test.hidden),
        )

    def with_dropped(self: AnySuite, ids: Collection[str]) -> AnySuite:
        return replace(self, dropped=frozenset(ids))

    def with_slips_off(self: AnySuite) -> AnySuite:
        return replace(self, settings=structs.replace(self.settings, slips=None))

    def less_dropped(self: AnySuite) -> AnySuite:
        kept = tuple(case for case in self.cases if case.id not in self.dropped)
        return replace(self, cases=kept) if self.dropped else self

    def narrowed(
        self: AnySuite, cases: Collection[Case], others: Collection[Test] = ()
    ) -> AnySuite:
        """The suite with only these cases, these other tests, and the groups that they are in."""
        names = {case.group for case in cases} | {test.group for test in others}
        groups = (_needing(group, names) for group in self.settings.groups if group.name in names)
        settings = structs.replace(self.settings, groups=tuple(groups))
        return replace(self, settings=settings, cases=tuple(cases), chosen=tuple(others))

    def group_named(self, name: str) -> Group:
        groups = {group.name: group for group in self.settings.groups}
        if name not in groups:
            raise InputError(f"{self.name} has no group '{name}'. {nearest(name, groups)}")
        return groups[name]


def _needing(group: Group, names: Collection[str]) -> Group:
    """The group, with its needs cut down to the groups that are left."""
    if not (group.needs and group.needs.groups):
        return group
    left = tuple(name for name in group.needs.groups if name in names)
    return structs.replace(group, needs=structs.replace(group.needs, groups=left) if left else None)
