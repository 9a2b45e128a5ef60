"""What every report says about a student or a class, worked out once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median

from grader._base.text import counted, points
from grader._marking.results import Mistake, Outcome, Result, Status
from grader._reports.wording import slip_sentence

_NEARLY_EVERYONE = 0.8
_FEWEST_TO_TELL = 5


def note(result: Result) -> str:
    """The one thing that a TA most needs to know."""
    marks = [
        mark for mark, applies in (("excused", result.excused), ("late", result.late)) if applies
    ]
    if result.is_unmarked:
        marks.append("not yet marked")
    if result.mended:
        marks.append("mended")
    if result.adjustments:
        marks.append(f"adjusted from {points(result.automatic_score)}")
    if result.status is not Status.GRADED:
        marks.append(result.status.value.replace("_", " "))
    elif failed := Counter(case.verdict for case in _failed(result)):
        verdict, count = failed.most_common(1)[0]
        marks.append(f"{count} {verdict.label}" + (", …" if len(failed) > 1 else ""))
    if result.slips:
        marks.append(counted(len(result.slips), "slip"))
    if result.repairs:
        marks.append("repaired")
    if result.flags:
        marks.append("flagged")
    return ", ".join(marks)


def _failed(result: Result) -> list[Outcome]:
    return [case for case in result.cases if not (case.verdict.counts_as_passed or case.dropped)]


def search_words(result: Result) -> str:
    """All that a TA may look for a student by."""
    verdicts = dict.fromkeys(case.verdict.label for case in _failed(result))
    return " ".join((result.name, result.platform_id, *verdicts))


def total(result: Result) -> str:
    return "-" if result.excused else points(result.current_score)


def class_summary(results: Sequence[Result]) -> str:
    counting = (each.current_score for each in results if not each.excused)
    scores = [score for score in counting if score is not None]
    unmarked = sum(each.is_unmarked for each in results)
    parts = [counted(len(results), "student")]
    if scores:
        so_far = " so far" if unmarked else ""
        full = sum(score >= results[0].max_score for score in scores)
        parts += [f"mean {mean(scores):.1f}{so_far}", f"median {median(scores):.1f}"]
        parts.append(f"{full} with full marks")
    if unmarked:
        parts.append(f"{unmarked} not yet marked")
    if ungraded := sum(each.current_score is None for each in results):
        parts.append(f"{ungraded} not graded")
    return ", ".join(parts)


@dataclass(frozen=True)
class CommonMistake:
    headline: str  # true of each of the students
    mistake: Mistake | None  # the first student's; None for a slip
    students: list[Result]


def common_mistakes(results: Sequence[Result]) -> list[CommonMistake]:
    found: dict[str, CommonMistake] = {}
    for result in results:
        own: dict[str, Mistake | None] = {each.kind: each for each in reversed(result.mistakes)}
        own |= {f"{slip_sentence(slip)} (a slip)": None for slip in result.slips}
        for headline, mistake in own.items():
            found.setdefault(headline, CommonMistake(headline, mistake, [])).students.append(result)
    return sorted(found.values(), key=lambda common: -len(common.students))


def suspect_cases(results: Sequence[Result]) -> list[tuple[str, int, int]]:
    """Cases that nearly everyone fails, with how many failed out of how many ran."""
    graded = [each for each in results if each.status is Status.GRADED]
    failures = Counter(case.id for each in graded for case in _failed(each))
    if len(graded) < _FEWEST_TO_TELL:
        return []
    most = failures.most_common()
    return [(case, n, len(graded)) for case, n in most if n >= _NEARLY_EVERYONE * len(graded)]


def changes(
    before: Sequence[Result], after: Sequence[Result]
) -> tuple[list[str], list[Result], list[Result]]:
    """Changed scores, those who are new, and those who are gone."""
    old_names, new_names = ({(r.assignment, r.student) for r in run} for run in (before, after))
    names = old_names & new_names

    def key(result: Result) -> tuple[str, ...]:
        """Rosters may give one person different ids, so an id serves only after a rename."""
        if (result.assignment, result.student) in names or not result.platform_id:
            return result.assignment, result.student
        return result.assignment, "id", result.platform_id

    def shown(result: Result) -> str:
        if result.is_unmarked:
            return f"{points(result.current_score)} (not yet marked)"
        return "excused" if result.excused else points(result.current_score)

    old = {key(each): shown(each) for each in before}
    now = set(map(key, after))
    lines = [
        f"{each.assignment}: {each.student} {old[key(each)]} -> {shown(each)}"
        for each in after
        if old.get(key(each), shown(each)) != shown(each)
    ]
    return lines, [e for e in after if key(e) not in old], [e for e in before if key(e) not in now]
