"""Undoing a save. No file is changed: a new decision says to read on as if it was never made."""

from collections.abc import Iterable
from typing import Any

from grader._marking.decision import Act, Decision, in_force


class TakeBack(Act, frozen=True, tag="taken back"):
    """Unlike `Undo`, it lets what these decisions replaced hold again."""

    ids: tuple[str, ...]


def taken_back(decisions: Iterable[Decision[Any]]) -> set[str]:
    return {name for each in decisions if isinstance(each.what, TakeBack) for name in each.what.ids}


def still_in_force(decisions: Iterable[Decision[Any]]) -> list[Decision[Any]]:
    every = list(decisions)
    gone = taken_back(every)
    return in_force(d for d in every if d.id not in gone and not isinstance(d.what, TakeBack))
