"""Telling a TA that the work is not what was marked, and how it differs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader._grading import marked_work
from grader._grading.run_record import kept_sources
from grader._intake.submission import Sources
from grader._marking.decided import Decided
from grader._marking.decision import Decision, SetTime
from grader._marking.results import Grade
from grader._review.attempt_changes import FileChange, changes_between


@dataclass(frozen=True)
class NewWork:
    last: Decision[Any]  # about the other work
    changes: Sequence[FileChange] | None  # None if this folder has no copy of that work


def new_work(folder: Path, result: Grade, decided: Decided) -> NewWork | None:
    """None once the TAs have caught up: nothing is left to mark, and their last word is on this."""
    on_work = [
        each for each in decided.decisions if each.work and not isinstance(each.what, SetTime)
    ]
    earlier = [each for each in on_work if not decided.is_current(each)]
    if not (result.work and earlier and earlier[-1].work):
        return None
    if decided.is_current(on_work[-1]) and not result.is_unmarked:
        return None
    old = marked_work.source_files(folder, earlier[-1].work)
    changes = None if old is None else _changes(folder, tuple(old.items()), result.kept_as)
    return NewWork(earlier[-1], changes)


@lru_cache(maxsize=8)
def _changes(folder: Path, old: tuple[tuple[str, str], ...], kept_as: str) -> list[FileChange]:
    """Each tick asks again, and comparing can be slow."""
    return list(changes_between(Sources(dict(old)), Sources(kept_sources(folder, kept_as).files)))
