"""One thing that a person decided, and which of many decisions hold.

A decision is never changed or removed. A later one names those that it replaces, so any two sets
of them can be put together, in any order.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from grader._base.cache import digest

Ruling = Literal["slip", "wrong"]


class Act(Struct, frozen=True, omit_defaults=True, tag_field="kind", forbid_unknown_fields=True):
    """What was decided. The tags are stored, so they must stay as they are."""


class Marks(Act, frozen=True, tag="marks"):
    """What a TA ticked in one group of the rubric."""

    group: str
    items: tuple[str, ...] = ()  # only their ids, so that the rubric decides what each is worth
    other: float = 0  # points given or taken besides the items
    is_done: bool = False
    starts_full: bool | None = None  # whether the group started at full marks then; None if unknown


class Remark(Act, frozen=True, tag="comment"):
    """A TA's comment on the whole submission, or on one line."""

    text: str
    file: str = ""
    line: int = 0
    source: str = ""  # what that line said
    above: tuple[str, ...] = ()  # the lines before it, if it takes those to tell it from others
    among_twins: tuple[int, int] = (0, 0)  # then also: it is the nth of so many such lines


class Mend(Act, frozen=True, tag="mend"):
    """A TA's edit of a copy, to be graded in place of the hand-in."""

    files: dict[str, str]  # those that were edited, in full
    deduction: Annotated[float, Meta(ge=0)] = 0

    @property
    def version(self) -> str:
        return digest(self.files)


class AddPoints(Act, frozen=True, tag="points"):
    points: float


class SetScore(Act, frozen=True, tag="score"):
    score: Annotated[float, Meta(ge=0)]
    in_place_of: float | None = None  # the automatic score at that time


class Extend(Act, frozen=True, tag="extension"):
    days: float = 0
    until: datetime | None = None


class SetTime(Act, frozen=True, tag="time"):
    """When work was handed in, where its platform does not say."""

    at: datetime
    attempt: int = 0  # its number, where several could be meant


class Excuse(Act, frozen=True, tag="excusal"):
    pass


class Settle(Act, frozen=True, tag="settled"):
    """A TA's word that one of the questions for staff needs no more answer."""

    question: str


class RuleOnCase(Act, frozen=True, tag="case"):
    case: str
    is_dropped: bool


class RuleOnWording(Act, frozen=True, tag="wording"):
    printed: str
    expected: str
    ruling: Ruling


class ForgivenBefore(Act, frozen=True, tag="forgiven"):
    """Cases in which 1.1.0 forgave this work's wording, so that its slips need no ruling now."""

    cases: tuple[str, ...]


class AddItem(Act, frozen=True, tag="item"):
    """An item for the rubric, beside those in assignment.yaml."""

    group: str
    id: str
    points: float
    say: str


class GiveTo(Act, frozen=True, tag="given to"):
    """Who is to mark this student. It binds nobody, and changes no grade."""

    marker: str


class Undo(Act, frozen=True, tag="undo"):
    """Takes back the decisions that it replaces, and puts nothing in their place."""


AnyAct = (
    Marks
    | Remark
    | Mend
    | AddPoints
    | SetScore
    | Extend
    | SetTime
    | Excuse
    | Settle
    | RuleOnCase
    | RuleOnWording
    | ForgivenBefore
    | AddItem
    | GiveTo
    | Undo
)
What = TypeVar("What", bound=Act)


class Decision(Struct, Generic[What], frozen=True, kw_only=True, omit_defaults=True):
    id: str
    by: str = ""
    at: datetime | None = None  # overrides and the review files of 1.1.0 have no times
    student: str = ""  # empty if it is for the whole class
    platform_id: str = ""
    person: str = ""  # the student's key in a course, if there is no platform id to go by
    work: str | None = None  # the digest of the work that it was made for, where that is known
    what: What
    reason: str = ""
    replaces: tuple[str, ...] = ()
    saw: tuple[str, ...] = ()  # the adjustments and extensions that were in force for its TA
    for_all_who: str = ""  # if decided for many students at once, what they had in common


def in_force(decisions: Iterable[Decision[Any]]) -> list[Decision[Any]]:
    """The decisions that no other replaces, oldest first.

    Those with no time come first, in the order of their file.
    """
    by_id = {each.id: each for each in decisions}
    replaced = {earlier for each in by_id.values() for earlier in each.replaces}
    left = (d for d in by_id.values() if d.id not in replaced and not isinstance(d.what, Undo))
    return sorted(left, key=lambda d: (d.at.timestamp(), d.id) if d.at else (0, ""))


def wording_key(printed: str, expected: str) -> tuple[str, str]:
    """The key under which a ruling on a wording is found.

    It ignores letter case and spacing. An ellipsis may be typed as three dots, or be left out at
    either end.
    """

    def plain(text: str) -> str:
        spaced = " ".join(text.replace("…", "...").casefold().split())
        # A saved ruling may have a space at the end of a phrase where the program printed none.
        spaced = re.sub("(?<=[:>?。！？：]) ", "", spaced)  # noqa: RUF001
        return re.sub(r"^(\.{3} ?)+|( ?\.{3})+$", "", spaced)

    return plain(printed), plain(expected)


def conflicts(decisions: Sequence[Decision[Any]]) -> list[list[Decision[Any]]]:
    """Sets of decisions in force that answer one question in different ways."""
    answers: dict[Hashable, list[tuple[Hashable, Decision[Any]]]] = {}
    for each in decisions:
        if asked := _question_and_answer(each):
            answers.setdefault(asked[0], []).append((asked[1], each))
    return _given_twice(decisions) + [
        [decision for _, decision in given]
        for given in answers.values()
        # Decisions with no time stand in their files in an order that somebody chose.
        if len({answer for answer, _ in given}) > 1 and any(each.at for _, each in given)
    ]


def _given_twice(decisions: Sequence[Decision[Any]]) -> list[list[Decision[Any]]]:
    """Extensions, or equal adjustments, from TAs who did not see each other's."""
    alike: dict[Hashable, list[Decision[Any]]] = {}
    for each in (d for d in decisions if d.at and isinstance(d.what, AddPoints | Extend)):
        alike.setdefault(Extend if isinstance(each.what, Extend) else each.what, []).append(each)
    unaware = (
        [a for a in own if any(a is not b and a.id not in b.saw and b.id not in a.saw for b in own)]
        for own in alike.values()
    )
    return list(filter(None, unaware))


def _question_and_answer(decision: Decision[Any]) -> tuple[Hashable, Hashable] | None:
    """What the decision is about and what it says, by which conflicts are found.

    None for decisions that add up and so cannot conflict, such as comments.
    """
    match decision.what:
        case Marks(group=group, items=items, other=other):
            return (Marks, group, decision.work), (frozenset(items), other)
        case Mend() as mend:
            return (Mend, decision.work), (mend.version, mend.deduction)
        case SetScore(score=score):
            return SetScore, score
        case SetTime(at=at, attempt=attempt):
            return (SetTime, attempt), at
        case AddItem(group=group, id=item, points=points):
            return (AddItem, group, item), points
        case RuleOnCase(case=case, is_dropped=is_dropped):
            return (RuleOnCase, case), is_dropped
        case RuleOnWording(printed=printed, expected=expected, ruling=ruling):
            return (RuleOnWording, wording_key(printed, expected)), ruling
    return None
