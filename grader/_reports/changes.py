"""Which scores differ from those of the last run, and why."""

from collections.abc import Iterator, Sequence

from grader._base.text import counted, listed, points
from grader._marking.results import Grade
from grader._marking.run import Status


def changes(
    before: Sequence[Grade], after: Sequence[Grade]
) -> tuple[list[str], list[Grade], list[Grade]]:
    """Changed scores, those who are new, and those who are gone."""
    old_names, new_names = ({(r.assignment, r.student) for r in run} for run in (before, after))
    names = old_names & new_names

    def key(result: Grade) -> tuple[str, ...]:
        """Rosters may give one person different ids, so an id serves only after a rename."""
        if (result.assignment, result.student) in names or not result.platform_id:
            return result.assignment, result.student
        return result.assignment, "id", result.platform_id

    old, now = {key(each): each for each in before}, set(map(key, after))
    pairs = ((old[key(each)], each) for each in after if key(each) in old)
    lines = [
        f"{new.assignment}: {new.student} {_shown(was)} -> {_shown(new)}"
        f" ({'; '.join(_reasons(was, new)) or 'the points are shared out differently'})"
        for was, new in pairs
        if _shown(was) != _shown(new)
    ]
    return lines, [e for e in after if key(e) not in old], [e for e in before if key(e) not in now]


def _shown(result: Grade) -> str:
    if result.is_unmarked:
        return f"{points(result.current_score)} (not yet marked)"
    return "excused" if result.excused else points(result.current_score)


def _reasons(old: Grade, new: Grade) -> Iterator[str]:
    if old.work and old.work not in (new.work, new.kept_as):
        yield "other work was handed in"
    if old.mended != new.mended:
        yield "mended" if new.mended else "no longer mended"
    if old.status is not new.status:
        yield "now " + new.status.value.replace("_", " ")
    elif new.status is Status.GRADED:
        yield from _about_cases(old, new)
        yield from _about_slips(old, new)
    if old.hand_marks != new.hand_marks:
        yield "the hand marks changed"
    if old.max_score != new.max_score:
        yield f"now out of {points(new.max_score)}"
    was, now = ([each.reason for each in result.adjustments] for result in (old, new))
    yield from (reason for reason in now if reason not in was)
    yield from (f"no longer: {reason}" for reason in was if reason not in now)
    if was == now and old.adjustments != new.adjustments:
        yield "an adjustment comes to another amount"
    if old.excused != new.excused:
        yield new.excused or "no longer excused"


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
