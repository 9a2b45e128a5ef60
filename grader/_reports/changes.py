"""Which scores differ from those of the last run, and why."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from grader._base.text import counted, listed, points
from grader._marking.results import Grade, LateDays
from grader._marking.run import Status

_HAND_MARKS = "the hand marks changed"


def changes(
    before: Sequence[Grade], after: Sequence[Grade], *, counts_marking: bool = False
) -> tuple[list[str], list[Grade], list[Grade]]:
    """Changed scores, those who are new, and those who are gone. With `counts_marking`, those
    who have only been marked by hand since are counted and not listed."""
    earlier = _earlier_places(before, after)
    pairs = [(before[earlier[index]], each) for index, each in enumerate(after) if index in earlier]
    lines, marked = [], 0
    for was, new in (pair for pair in pairs if _shown(pair[0]) != _shown(pair[1])):
        reasons = list(_reasons(was, new))
        if counts_marking and was.is_unmarked and reasons == [_HAND_MARKS]:
            marked += 1
            continue
        why = "; ".join(reasons) or "the points are shared out differently"
        lines.append(f"{new.assignment}: {new.student} {_shown(was)} -> {_shown(new)} ({why})")
    lines += [f"{counted(marked, 'submission')} marked by hand"] if marked else []
    matched = set(earlier.values())
    gone = [each for place, each in enumerate(before) if place not in matched]
    new_ones = [each for index, each in enumerate(after) if index not in earlier]
    return lines, new_ones, [each for each in gone if not _has_found_its_owner(each, after)]


def _earlier_places(before: Sequence[Grade], after: Sequence[Grade]) -> dict[int, int]:
    """Where in `before` each of `after` was. A course knows who is who. Otherwise rosters may give
    one person different ids, so an id serves only after a rename."""
    found: dict[int, int] = {}
    for known_by in map(attrgetter, ("person", "student", "platform_id")):
        taken = set(found.values())
        free = {(e.assignment, known_by(e)): i for i, e in enumerate(before) if i not in taken}
        for index, each in enumerate(after):
            key = each.assignment, known_by(each)
            if index not in found and known_by(each) and key in free:
                found[index] = free.pop(key)
    return found


def _has_found_its_owner(old: Grade, after: Sequence[Grade]) -> bool:
    """Whether a hand-in whose owner was in doubt now belongs to one of the candidates."""
    return bool(old.may_be) and any(
        old.kept_as in (each.kept_as, *(attempt.kept_as for attempt in each.attempts))
        for each in after
        if each.assignment == old.assignment and each.person in old.may_be
    )


def _shown(result: Grade) -> str:
    if result.is_unmarked:
        return f"{points(result.current_score)} (not yet marked)"
    return "excused" if result.excused else points(result.current_score)


def _reasons(old: Grade, new: Grade) -> Iterator[str]:
    counting = next((each for each in new.attempts if each.counts), None)
    if counting and (old.kept_as, old.submitted) != (new.kept_as, new.submitted):
        yield f"attempt {counting.number} of {len(new.attempts)} now counts"
    elif old.work and old.work not in (new.work, new.kept_as):
        yield "other work was handed in"
    yield from _about_late_days(old, new)
    if old.mended != new.mended:
        yield "mended" if new.mended else "no longer mended"
    if old.status is not new.status:
        yield "now " + new.status.value.replace("_", " ")
    elif new.status is Status.GRADED:
        yield from _about_cases(old, new)
        yield from _about_slips(old, new)
    if old.hand_marks != new.hand_marks:
        yield _HAND_MARKS
    if old.max_score != new.max_score:
        yield f"now out of {points(new.max_score)}"
    was, now = ([each.reason for each in result.adjustments] for result in (old, new))
    yield from (reason for reason in now if reason not in was)
    yield from (f"no longer: {reason}" for reason in was if reason not in now)
    # A penalty is a share of the score, so it moves with the hand marks.
    if was == now and old.adjustments != new.adjustments and old.hand_marks == new.hand_marks:
        yield "an adjustment comes to another amount"
    if old.excused != new.excused:
        yield new.excused or "no longer excused"


def _about_late_days(old: Grade, new: Grade) -> Iterator[str]:
    was, now = (result.late_days or LateDays(left=0) for result in (old, new))
    if was.spent == now.spent:
        return
    before, after = dict(was.spent_earlier), dict(now.spent_earlier)
    causes = [
        f"{name} now takes {after.get(name, 0)} instead of {before.get(name, 0)}"
        for name in before | after
        if before.get(name, 0) != after.get(name, 0)
    ]
    spent = f"{counted(now.spent, 'late day')} spent instead of {was.spent}"
    yield f"{spent}, and {' and '.join(causes)}" if causes else spent


def _about_cases(old: Grade, new: Grade) -> Iterator[str]:
    was, now = ({case.id: case.verdict for case in result.cases} for result in (old, new))
    by_change: dict[str, list[str]] = {}
    for case in was | now:
        if case not in was or case not in now:
            by_change.setdefault("added" if case in now else "removed", []).append(case)
        elif was[case] is not now[case]:
            by_change.setdefault(f"from {was[case].label} to {now[case].label}", []).append(case)
    for change, cases in by_change.items():
        yield f"{counted(len(cases), 'case')} {change}: {listed(cases, 2)}"
    if old.gives_fixed_answer != new.gives_fixed_answer:
        yield "a fixed answer" if new.gives_fixed_answer else "no longer a fixed answer"


def _about_slips(old: Grade, new: Grade) -> Iterator[str]:
    was, now = (sum(slip.fee for slip in result.slips) for result in (old, new))
    if points(was) != points(now):
        yield f"fees for slips from {points(was)} to {points(now)}"
    if len(new.slips_left_in) > len(old.slips_left_in):
        yield "a wording was ruled wrong"
    if new.awaits_ruling:
        yield f"{points(new.score_if_accepted)} if the proposed slips are accepted"
