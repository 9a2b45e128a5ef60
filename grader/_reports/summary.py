"""What every report says about a student or a class, worked out once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median

from grader._base.text import counted, points
from grader._marking.results import Grade
from grader._marking.run import Mistake, Outcome, Status
from grader._reports.wording import slip_sentence

_NEARLY_EVERYONE = 0.8
_FEWEST_TO_TELL = 5


def note(result: Grade) -> str:
    """The one thing that a TA most needs to know."""
    marks = [
        mark for mark, applies in (("excused", result.excused), ("late", result.late)) if applies
    ]
    if result.has_conflict:
        marks.append("decisions conflict")
    if result.awaits_ruling:
        marks.append(f"{points(result.score_if_accepted)} if accepted")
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
    if result.slips_left_in:
        marks.append(f"{counted(len(result.slips_left_in), 'wording')} ruled wrong")
    if result.repairs:
        marks.append("repaired")
    if result.flags:
        marks.append("flagged")
    return ", ".join(marks)


def _failed(result: Grade) -> list[Outcome]:
    return [case for case in result.cases if not (case.verdict.counts_as_passed or case.dropped)]


def search_words(result: Grade) -> str:
    """All that a TA may look for a student by."""
    verdicts = dict.fromkeys(case.verdict.label for case in _failed(result))
    return " ".join((result.name, result.platform_id, *verdicts))


def total(result: Grade) -> str:
    return "-" if result.excused else points(result.current_score)


def class_summary(results: Sequence[Grade]) -> str:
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
    if waiting := sum(each.awaits_ruling for each in results):
        parts.append(f"{waiting} waiting for a ruling")
    if ungraded := sum(each.current_score is None for each in results):
        parts.append(f"{ungraded} not graded")
    return ", ".join(parts)


@dataclass(frozen=True)
class CommonMistake:
    headline: str  # true of each of the students
    mistake: Mistake | None  # the first student's; None for a slip
    students: list[Grade]


def common_mistakes(results: Sequence[Grade]) -> list[CommonMistake]:
    found: dict[str, CommonMistake] = {}
    for result in results:
        own: dict[str, Mistake | None] = {each.kind: each for each in reversed(result.mistakes)}
        own |= {f"{slip_sentence(slip)} (a slip)": None for slip in result.slips}
        for headline, mistake in own.items():
            found.setdefault(headline, CommonMistake(headline, mistake, [])).students.append(result)
    return sorted(found.values(), key=lambda common: -len(common.students))


def suspect_cases(results: Sequence[Grade]) -> list[tuple[str, int, int]]:
    """Cases that nearly everyone fails, with how many failed out of how many ran."""
    graded = [each for each in results if each.status is Status.GRADED]
    failures = Counter(case.id for each in graded for case in _failed(each))
    if len(graded) < _FEWEST_TO_TELL:
        return []
    most = failures.most_common()
    return [(case, n, len(graded)) for case, n in most if n >= _NEARLY_EVERYONE * len(graded)]
