"""A team at the desk: one thing to mark, and each decision about its work saved for all."""

import secrets
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from grader._decisions.teams import TEAM_WIDE, upload_key
from grader._marking.decided import Decided
from grader._marking.decision import Decision, Marks, Mend
from grader._marking.results import Grade


def team_key(result: Grade) -> Hashable:
    """A member whose work is not the others', such as one sent by email, is marked apart."""
    upload = upload_key(result.upload, result.flag_facts)
    return result.assignment, upload or result.student, result.work


def whose(result: Grade) -> dict[str, str]:
    """The fields by which a decision names its student."""
    person = "" if result.platform else result.person
    return {"student": result.student, "platform_id": result.platform_id, "person": person}


def teams_in(results: Iterable[Grade]) -> list[list[Grade]]:
    """In the order of their first members. Whoever works alone is a team of one."""
    teams: dict[Hashable, list[Grade]] = {}
    for each in results:
        teams.setdefault(team_key(each), []).append(each)
    return list(teams.values())


def team_name(members: Iterable[Grade]) -> str:
    return " + ".join(each.student for each in members)


@dataclass(frozen=True)
class Team:
    members: Sequence[tuple[Grade, Decided]]

    @property
    def results(self) -> list[Grade]:
        return [result for result, _ in self.members]

    @property
    def is_marked_apart(self) -> bool:
        """1.1.0 had each member marked and mended alone, and those scores stand."""
        marked = {
            (result.hand_marks, result.mended, decided.mend.what.deduction if decided.mend else 0)
            for result, decided in self.members
        }
        return len(marked) > 1

    def for_everyone(self, decisions: Iterable[Decision[Any]]) -> Iterator[Decision[Any]]:
        """What was decided on one member's page, with a copy for each of the others if it is about
        the work. So the marks outlast any one member, who may drop the course or change teams."""
        for each in decisions:
            replaces = dict.fromkeys((*each.replaces, *self._also_replaced_by(each)))
            yield replace(each, replaces=tuple(replaces))
            for result in self.results if isinstance(each.what, TEAM_WIDE) else ():
                if result.student != each.student:
                    yield replace(each, id=secrets.token_hex(8), replaces=(), **whose(result))

    def _also_replaced_by(self, new: Decision[Any]) -> Iterator[str]:
        """The copies of what it replaces, and any member's other answer to the same question."""
        held = [
            (old, decided)
            for _, decided in self.members
            for old in decided.decisions
            if isinstance(old.what, TEAM_WIDE)
        ]
        replaced = [(old.what, old.work) for old, _ in held if old.id in new.replaces]
        for old, decided in held:
            is_on_this_work = decided.is_current(old) and decided.is_current(new)
            if (old.what, old.work) in replaced or (is_on_this_work and _are_rivals(old, new)):
                yield old.id


def _are_rivals(old: Decision[Any], new: Decision[Any]) -> bool:
    if isinstance(old.what, Marks) and isinstance(new.what, Marks):
        return old.what.group == new.what.group
    return isinstance(old.what, Mend) and isinstance(new.what, Mend)
