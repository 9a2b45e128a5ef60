"""All that decides a grade, as plain data with no paths."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from msgspec import structs

from grader._base.cache import digest
from grader._base.errors import InputError, nearest
from grader._course.case import Case
from grader._course.settings import Group, Settings

AnySuite = TypeVar("AnySuite", bound="Suite")


@dataclass(frozen=True, kw_only=True)
class Suite:
    settings: Settings
    cases: tuple[Case, ...] = ()
    provided: Mapping[str, bytes] = field(default_factory=dict)  # staff's files, by path
    checkers: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)  # each one's files
    dropped: frozenset[str] = frozenset()  # cases that a TA has dropped, and that prove nothing

    @property
    def name(self) -> str:
        return self.settings.name

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.settings.without_staff_policy(), *self.contents)

    @property
    def contents(self) -> tuple[object, ...]:
        """All but the settings."""
        cases = [(c.id, c.title, c.group, c.hidden, c.scenario, c.expected) for c in self.cases]
        return cases, self.provided, self.checkers, self.dropped

    @property
    def case_ids(self) -> list[str]:
        return [each.id for each in self.cases] + [rule.id for rule in self.settings.rules]

    def public(self: AnySuite) -> AnySuite:
        return replace(self, cases=tuple(case for case in self.cases if not case.hidden))

    def with_dropped(self: AnySuite, ids: Collection[str]) -> AnySuite:
        return replace(self, dropped=frozenset(ids))

    def with_slips_off(self: AnySuite) -> AnySuite:
        return replace(self, settings=structs.replace(self.settings, slips=None))

    def less_dropped(self: AnySuite) -> AnySuite:
        kept = tuple(case for case in self.cases if case.id not in self.dropped)
        return replace(self, cases=kept) if self.dropped else self

    def narrowed(self: AnySuite, cases: Collection[Case], rules: Collection[str] = ()) -> AnySuite:
        """Just these cases, the structure rules with these ids, and the groups that they are in."""
        filled = {case.group for case in cases}
        groups = (
            structs.replace(group, rules=tuple(rule for rule in group.rules if rule.id in rules))
            for group in self.settings.groups
        )
        kept = [group for group in groups if group.name in filled or group.rules]
        names = {group.name for group in kept}
        settings = structs.replace(self.settings, groups=tuple(_needing(g, names) for g in kept))
        return replace(self, settings=settings, cases=tuple(cases))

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
