"""What TAs have entered for one student, sorted as the desk shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from grader._base.cache import digest
from grader._base.text import points
from grader._decisions.overrides import is_from_overrides
from grader._marking.decided import Decided
from grader._marking.decision import (
    AddItem,
    AddPoints,
    Decision,
    Excuse,
    Extend,
    ForgivenBefore,
    GiveTo,
    Marks,
    Mend,
    Remark,
    RuleOnCase,
    RuleOnWording,
    SetScore,
    SetTime,
    Settle,
)
from grader._marking.results import Grade

_PLAIN_WORDS: dict[object, str] = {
    Excuse: "Excused",
    Settle: "Settled a question",
    ForgivenBefore: "Slips forgiven",
}


class VersionPart(IntEnum):
    """What each digest in the version of a student's page covers. The other pages have one."""

    OWN = 0  # the decisions that the page is for
    WORK = 1  # with whose it is, and the rubric's groups
    CLASS = 2  # the decisions for the whole class
    MENDS = 3  # apart from the student's others, as one may be saved while the TA goes on marking


def version_of(decisions: Iterable[Decision[Any]]) -> str:
    """A form carries this, so that none is applied on top of what its sender has not seen."""
    return digest(sorted(each.id for each in decisions))[:16]


@dataclass(frozen=True)
class Entries:
    decided: Decided
    people: Sequence[Grade]  # the student, and any teammates

    @property
    def version(self) -> str:
        """Four digests, with dots between them. See `VersionPart`."""
        own = (
            d for d in self.decided.decisions if d.student and not isinstance(d.what, Mend | GiveTo)
        )
        of_class = (each for each in self.decided.decisions if not each.student)
        whose = [(each.student, each.platform_id, each.person) for each in self.people]
        groups = [mark.name for each in self.people for mark in each.hand_marks]
        work, mends = digest(self.decided.work, whose, groups), version_of(self.decided.of(Mend))
        return f"{version_of(own)}.{work}.{version_of(of_class)}.{mends}"

    @property
    def comments(self) -> list[Decision[Remark]]:
        """Those on the whole submission. There are several if several TAs wrote one."""
        return [
            each for each in self.decided.of(Remark) if not (each.what.file or each.for_all_who)
        ]

    @property
    def comment(self) -> str:
        return "\n\n".join(each.what.text for each in self.comments)

    @property
    def line_comments(self) -> list[Decision[Remark]]:
        return [each for each in self.decided.of(Remark) if each.what.file]

    @property
    def changes(self) -> list[Decision[Any]]:
        """Adjustments, extensions, times, and comments that were made for many."""
        entered = (each for each in self.decided.decisions if not is_from_overrides(each))
        kinds = AddPoints | SetScore | Extend | SetTime
        return [each for each in entered if isinstance(each.what, kinds) or each.for_all_who]

    @property
    def excusals(self) -> list[Decision[Excuse]]:
        return [each for each in self.decided.of(Excuse) if not is_from_overrides(each)]

    def marks_to_replace(self, group: str) -> list[Decision[Marks]]:
        """Undisputed marks for other work stay, as that attempt may count again, or count for a
        teammate."""
        disputed = {each.id for rivals in self.decided.conflicts for each in rivals}
        given = (each for each in self.decided.of(Marks) if each.what.group == group)
        return [each for each in given if self.decided.is_current(each) or each.id in disputed]

    @property
    def has_marks_for_earlier_work(self) -> bool:
        return bool(self.decided.of(Marks)) and not self.decided.on_this_work(Marks)


def in_words(decision: Decision[Any], others: Iterable[Decision[Any]] = ()) -> str:
    """What was decided, in words. `others` supply the wording of items that TAs added."""
    match decision.what:
        case AddPoints(points=amount):
            return f"{amount:+g}"
        case SetScore(score=score):
            return f"Final score {points(score)}"
        case Extend(days=days, until=until):
            return f"{points(days)} more days" if days else f"Until {until}"
        case SetTime(at=at, attempt=attempt):
            return f"{f'Attempt {attempt} handed' if attempt else 'Handed'} in at {at}"
        case Marks(group=group, items=items, other=other, is_done=is_done):
            added = {d.what.id: d.what.say for d in others if isinstance(d.what, AddItem)}
            ticked = [*(added.get(item, item) for item in items), *[f"{other:+g}"] * bool(other)]
            return f"{group}: {', '.join(ticked) or 'no item'}{', done' * is_done}"
        case Mend(files=files, deduction=deduction):
            return f"A mend of {', '.join(files)}, for a deduction of {points(deduction)}"
        case RuleOnCase(case=case, is_dropped=is_dropped):
            return f"{'Drop' if is_dropped else 'Keep'} the case {case}"
        case RuleOnWording(printed=printed, expected=expected, ruling=ruling):
            return f'"{printed}" for "{expected}" is {"a slip" if ruling == "slip" else "wrong"}'
        case Remark(text=text, file=file, line=line):
            return f"Comment{f' on {file}' if file else ''}{f':{line}' if line else ''}: {text}"
    return _rarer_act_in_words(decision.what)


def _rarer_act_in_words(what: object) -> str:
    match what:
        case AddItem(group=group, points=amount, say=say):
            return f"An item of {group}: {say} ({amount:+g})"
        case GiveTo(marker=marker):
            return f"Given to {marker} to mark"
    return _PLAIN_WORDS.get(type(what), type(what).__name__)
