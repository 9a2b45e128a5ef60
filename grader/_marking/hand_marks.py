"""The rubric's points, from what TAs ticked."""

from msgspec.structs import replace

from grader._base.text import visible
from grader._course.settings import RubricGroup, RubricItem
from grader._marking.decided import Decided
from grader._marking.decision import AddItem, Marks
from grader._marking.results import Adjustment, HandMark


def with_added_items(group: RubricGroup, of_class: Decided) -> RubricGroup:
    """The group with the items that TAs added. One in assignment.yaml with the same id wins."""
    written = {item.id for item in group.items}
    added = {
        item.id: RubricItem(item.id, item.points, item.say)
        for item in (each.what for each in of_class.of(AddItem))
        if item.group == group.name and item.id not in written
    }
    whole = replace(group, items=(*group.items, *added.values()))
    # A new item must not move the score of those who do not have it.
    return whole if whole.starts_at == group.starts_at else replace(whole, start=group.starts_at)


def latest_marks(group: RubricGroup, decided: Decided) -> Marks:
    """The marks to show for a group, finished or not.

    If there are none for this work, those for earlier work are given, for the TA to look over.
    """
    given = [each for each in decided.of(Marks) if each.what.group == group.name]
    # Of two TAs who agree, one may not have pressed Done.
    given.sort(key=lambda each: (decided.is_current(each), each.what.is_done))
    return given[-1].what if given else Marks(group.name)


def is_marked(group: RubricGroup, decided: Decided) -> bool:
    """Whether the group's marks are finished and still hold.

    A TA must look again if the work is new, or if the rubric now gives the ticks another meaning: a
    ticked item is gone, or the group has changed between adding points and taking them off without
    an explicit `start`.
    """
    marks = latest_marks(group, decided)
    has_flipped = group.start is None and marks.starts_full not in (None, group.starts_at > 0)
    return (
        marks.is_done
        and any(each.what is marks for each in decided.on_this_work(Marks))
        and set(marks.items) <= {item.id for item in group.items}
        and not has_flipped
    )


def hand_score(group: RubricGroup, marks: Marks) -> float:
    ticked = sum(item.points for item in group.items if item.id in marks.items)
    return round(min(max(group.starts_at + marks.other + ticked, 0), group.points), 2)


def hand_mark(group: RubricGroup, decided: Decided) -> HandMark:
    score: float | None = None
    items = []
    if not decided.work:  # there is no source to mark
        score = 0
    elif is_marked(group, decided):
        marks = latest_marks(group, decided)
        score = hand_score(group, marks)
        items = [Adjustment(i.points, visible(i.say)) for i in group.items if i.id in marks.items]
        items += [Adjustment(marks.other, "The marker's judgement")] if marks.other else []
    title = group.title or group.name
    return HandMark(
        name=group.name, title=title, points=group.points, score=score, items=tuple(items)
    )
