"""Which of today's students a saved decision is about, though names and rosters change."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from grader._base.text import visible
from grader._intake.identity import WITH_PRIVATE_NUMBERS, may_be_one_name
from grader._marking.decision import Decision
from grader._marking.hand_in import BY_ID, BY_NAME, HandIn


class Owners:
    def __init__(self, hand_ins: Sequence[HandIn], roster: Mapping[str, Collection[str]]) -> None:
        """`roster` has the name and ids of each of a course's people, by their key."""
        self._roster = roster
        self._by_name: dict[str, list[HandIn]] = {}
        self._by_id: dict[str, list[HandIn]] = {}
        self._by_person = {each.person: each for each in hand_ins if each.person}
        self._owners: dict[tuple[object, ...], str | None] = {}
        for each in hand_ins:
            self._by_name.setdefault(normalize("NFC", each.student), []).append(each)
            self._by_id.setdefault(each.platform_id, []).append(each)

    def owner(self, decision: Decision[Any]) -> str | None:
        """Empty for the whole class, and None for somebody who is not in it."""
        whose = decision.student, decision.platform_id, decision.person, decision.work
        if whose not in self._owners:
            self._owners[whose] = self._find(decision)
        return self._owners[whose]

    def _find(self, decision: Decision[Any]) -> str | None:
        """A platform's id is trusted over a name, and a roster's is not."""
        name, number = normalize("NFC", visible(decision.student)), decision.platform_id
        if not name:
            return ""
        if (keyed := self._by_person.get(decision.person)) and self._key_is_enough(keyed, name):
            return keyed.student
        named = [
            each
            for each in self._by_name.get(name, [])
            if not (number and each.platform and each.platform_id) or each.platform_id == number
        ]
        with_id = self._by_id.get(number, []) if number else []
        fits = named or [each for each in with_id if _id_is_enough(each, name)]
        # One student may have several attempts.
        students = {each.student for each in fits if not self._is_a_namesake(each, decision)}
        return students.pop() if len(students) == 1 else None

    def _key_is_enough(self, hand_in: HandIn, name: str) -> bool:
        """A key that is a number may have been a row's number, which a late joiner moves."""
        names = hand_in.student, *self._roster.get(hand_in.person, ())
        is_alike = name in names or may_be_one_name(name, hand_in.name or hand_in.student)
        return is_alike or not hand_in.person.isdecimal()

    def _is_a_namesake(self, hand_in: HandIn, decision: Decision[Any]) -> bool:
        """Whether the decision was for somebody else who is or was on the roster."""
        return decision.person in self._roster and self.has_another_id(hand_in.student, decision)

    def has_another_id(self, student: str, decision: Decision[Any]) -> bool:
        """Whether only the name ties a decision to this student, and neither an id nor the work."""
        was_listed = decision.person and not decision.person.startswith((BY_ID, BY_NAME))
        own = self._by_name.get(normalize("NFC", student), [])
        return bool(was_listed and own) and not any(
            each.person not in self._roster
            or decision.person in (each.person, *self._roster[each.person])
            or (each.work and decision.work in each.work_names)
            for each in own
        )


def _id_is_enough(hand_in: HandIn, name: str) -> bool:
    """A roster's id may by chance be the number that Moodle or Brightspace gave somebody else."""
    if hand_in.platform in WITH_PRIVATE_NUMBERS:
        return may_be_one_name(name, hand_in.student)
    return bool(hand_in.platform) or normalize("NFC", hand_in.name) == name
