"""What TAs have entered for one student, sorted as the desk shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grader._base.cache import digest
from grader._base.text import points
from grader._decisions.overrides import is_from_overrides
from grader._marking.decided import Decided
from grader._marking.decision import (
    AddPoints,
    Decision,
    Excuse,
    Extend,
    Marks,
    Mend,
    Remark,
    RuleOnCase,
    RuleOnWording,
    SetScore,
)


def version_of(decisions: Iterable[Decision[Any]]) -> str:
    """A form carries this, so that none is applied on top of what its sender has not seen."""
    return digest(sorted(each.id for each in decisions))[:16]


@dataclass(frozen=True)
class Entries:
    decided: Decided

    @property
    def version(self) -> str:
        """Of the student's decisions, of the work, and of the class's decisions."""
        own = (each for each in self.decided.decisions if each.student)
        of_class = (each for each in self.decided.decisions if not each.student)
        return f"{version_of(own)}.{self.decided.work}.{version_of(of_class)}"

    @property
    def comments(self) -> list[Decision[Remark]]:
        """Those on the whole submission. There are several if several TAs wrote one."""
        return [each for each in self.decided.of(Remark) if not each.what.file]

    @property
    def comment(self) -> str:
        return "\n\n".join(each.what.text for each in self.comments)

    @property
    def line_comments(self) -> list[Decision[Remark]]:
        return [each for each in self.decided.of(Remark) if each.what.file]

    @property
    def changes(self) -> list[Decision[Any]]:
        """Adjustments and extensions."""
        entered = (each for each in self.decided.decisions if not is_from_overrides(each))
        return [each for each in entered if isinstance(each.what, AddPoints | SetScore | Extend)]

    @property
    def excusals(self) -> list[Decision[Excuse]]:
        return [each for each in self.decided.of(Excuse) if not is_from_overrides(each)]

    @property
    def has_marks_for_earlier_work(self) -> bool:
        return bool(self.decided.of(Marks)) and not self.decided.on_this_work(Marks)


def in_words(decision: Decision[Any]) -> str:
    """What was decided, for those that the desk lists or that can conflict."""
    match decision.what:
        case AddPoints(points=amount):
            return f"{amount:+g}"
        case SetScore(score=score):
            return f"Final score {points(score)}"
        case Extend(days=days, until=until):
            return f"{points(days)} more days" if days else f"Until {until}"
        case Marks(group=group, items=items, other=other):
            ticked = [*items, *[f"{other:+g}"] * bool(other)]
            return f"{group}: {', '.join(ticked) or 'no item'}"
        case Mend(files=files, deduction=deduction):
            return f"A mend of {', '.join(files)}, for a deduction of {points(deduction)}"
        case RuleOnCase(case=case, is_dropped=is_dropped):
            return f"{'Drop' if is_dropped else 'Keep'} the case {case}"
        case RuleOnWording(printed=printed, expected=expected, ruling=ruling):
            return f'"{printed}" for "{expected}" is {"a slip" if ruling == "slip" else "wrong"}'
    return type(decision.what).__name__
