"""Dealing a class out among TAs, and what each has left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader._base.errors import InputError
from grader._decisions.class_decisions import ClassDecisions
from grader._decisions.saved import new_decision
from grader._marking.decision import Decision, GiveTo, Undo
from grader._marking.results import Grade
from grader._reports.queue import questions_about
from grader._review.blind import alias_of
from grader._review.teams import teams_in, whose


@dataclass(frozen=True)
class Share:
    marker: str  # empty for those who were given to nobody
    teams: int
    left: Sequence[Grade]  # a member of each team that is still in the queue


def markers_of(decisions: ClassDecisions) -> dict[str, str]:
    """By student. Of two splits that met in a merge, the later stands."""
    return {
        student: each.what.marker
        for student, own in decisions.by_student.items()
        for each in own
        if isinstance(each.what, GiveTo)
    }


def shares(results: Sequence[Grade], markers: Mapping[str, str]) -> list[Share]:
    given: dict[str, list[list[Grade]]] = {}
    for team in teams_in(results):
        given.setdefault(_marker_of(team, markers), []).append(team)
    return [
        Share(marker, len(teams), list(filter(None, map(_first_waiting, teams))))
        for marker, teams in sorted(given.items(), key=lambda each: (not each[0], each[0]))
    ]


def _marker_of(team: Sequence[Grade], markers: Mapping[str, str]) -> str:
    return next((markers[each.student] for each in team if each.student in markers), "")


def _first_waiting(team: Sequence[Grade]) -> Grade | None:
    return next(filter(questions_about, team), None)


def dealt(
    names: str, results: Sequence[Grade], decisions: ClassDecisions, by: str
) -> list[Decision[Any]]:
    """Evens out what is left among these TAs, and moves as few students as that takes."""
    tas = list({n.strip().casefold(): n.strip() for n in names.split(",") if n.strip()}.values())
    if not tas:
        raise InputError("Type the TAs' names, with commas between them.")
    # Not by name, which would tell a TA who marks blind where in the alphabet they are.
    left = sorted(filter(_first_waiting, teams_in(results)), key=lambda team: alias_of(team[0]))
    markers, moving = markers_of(decisions), []
    held = Counter(_marker_of(team, markers) for team in left)
    most, spare = divmod(len(left), len(tas))
    room = {ta: most + (n < spare) for n, ta in enumerate(sorted(tas, key=lambda t: -held[t]))}
    for team in left:
        if room.get(marker := _marker_of(team, markers)):
            room[marker] -= 1
        else:
            moving.append(team)
    places = (ta for ta in tas for _ in range(room[ta]))
    return [
        new_decision(GiveTo(ta), by, **whose(each), replaces=_given(decisions, [each.student]))
        for team, ta in zip(moving, places, strict=True)
        for each in team
    ]


def ended(decisions: ClassDecisions, by: str) -> list[Decision[Any]]:
    given = _given(decisions, list(decisions.by_student))
    return [new_decision(Undo(), by, replaces=given)] if given else []


def _given(decisions: ClassDecisions, students: Sequence[str]) -> tuple[str, ...]:
    own = (each for student in students for each in decisions.by_student.get(student, ()))
    return tuple(each.id for each in own if isinstance(each.what, GiveTo))
