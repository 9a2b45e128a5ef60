"""Who decided what about one student, and when."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from grader._decisions.taking_back import TakeBack, taken_back
from grader._marking.decision import AddItem, Decision, GiveTo, Undo
from grader._review.entries import in_words


@dataclass(frozen=True)
class Save:
    """All that one form, or one typed file, decided."""

    decisions: Sequence[Decision[Any]]  # with any copies for teammates
    lines: Sequence[str]  # what it meant for this student
    is_taken_back: bool

    @property
    def first(self) -> Decision[Any]:
        return self.decisions[0]

    @property
    def is_about_the_split(self) -> bool:
        """The end of a split names no student, and is the only such save in a history."""
        what = self.first.what
        return isinstance(what, GiveTo) or (isinstance(what, Undo) and not self.first.student)


def history_of(
    saves: Iterable[Sequence[Decision[Any]]], is_theirs: Callable[[Decision[Any]], bool]
) -> list[Save]:
    """Newest first."""
    once = {own[0].id: own for own in saves if own}  # a file may have been copied in twice
    every = [each for own in once.values() for each in own]
    theirs, gone = {each.id: each for each in every if is_theirs(each)}, taken_back(every)
    items = [each for each in every if isinstance(each.what, AddItem)]
    history = []
    for own in once.values():
        lines = []
        for each in own:
            if isinstance(each.what, Undo):
                removed = (theirs[name] for name in each.replaces if name in theirs)
                lines += [f"Removed: {_with_reason(old, items)}" for old in removed]
            elif each.id in theirs and not isinstance(each.what, TakeBack):
                lines.append(_with_reason(each, items))
        if lines:
            history.append(Save(own, lines, own[0].id in gone))
    return sorted(history, key=lambda s: s.first.at.timestamp() if s.first.at else 0, reverse=True)


def _with_reason(decision: Decision[Any], items: Sequence[Decision[Any]]) -> str:
    reason = f" ({decision.reason})" if decision.reason else ""
    return in_words(decision, items) + reason + ", as one of many" * bool(decision.for_all_who)


def save_to_undo(history: Sequence[Save], marker: str) -> Save | None:
    """The last save, if this TA made it. Undo stops at another TA's save, which may rest on it."""
    last = next((s for s in history if not (s.is_taken_back or s.is_about_the_split)), None)
    if not last or last.first.for_all_who:  # that is undone where all who have it are shown
        return None
    return last if last.first.at and last.first.by == marker else None
