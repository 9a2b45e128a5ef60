"""What every report says about a student or a class, worked out once."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median

from grader._base.facts import FlagKind
from grader._base.text import counted, points
from grader._marking.results import Grade, why_unseen
from grader._marking.run import Outcome, Status
from grader._reports.common_mistakes import CommonMistake as CommonMistake
from grader._reports.common_mistakes import common_mistakes as common_mistakes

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
        marks.append(f"adjusted from {points(before_adjustments(result))}")
    if result.status is not Status.GRADED:
        unseen = why_unseen(result.status, result.flag_facts)
        marks.append(unseen or result.status.value.replace("_", " "))
    elif failed := Counter(case.verdict for case in failed_cases(result)):
        verdict, count = failed.most_common(1)[0]
        marks.append(f"{count} {verdict.label}" + (", …" if len(failed) > 1 else ""))
    if result.slips:
        marks.append(counted(len(result.slips), "slip"))
    if result.slips_left_in:
        marks.append(f"{counted(len(result.slips_left_in), 'wording')} ruled wrong")
    if result.repairs:
        marks.append("repaired")
    return ", ".join([*marks, *_about_flags(result)])


def _about_flags(result: Grade) -> list[str]:
    kinds = {flag.kind for flag in result.flag_facts}
    is_flagged = bool(result.flags) and kinds != {FlagKind.GROUP_WORK}
    return ["team"] * (FlagKind.GROUP_WORK in kinds) + ["flagged"] * is_flagged


def before_adjustments(result: Grade) -> float | None:
    """The automatic score, with any hand marks."""
    by_hand = sum(mark.score or 0 for mark in result.hand_marks)
    return None if result.automatic_score is None else result.automatic_score + by_hand


def failed_cases(result: Grade) -> list[Outcome]:
    return [case for case in result.cases if not (case.verdict.counts_as_passed or case.dropped)]


def search_words(result: Grade) -> str:
    """Every name and id that a TA may look for a student by."""
    key = result.person.rpartition(":")[2]  # without the `id:` of somebody on no roster
    words = result.student, result.name, result.platform_id, key, *result.logins
    return " ".join(dict.fromkeys(words))


def verdict_words(result: Grade) -> str:
    return " ".join(dict.fromkeys(case.verdict.label for case in failed_cases(result)))


def total(result: Grade) -> str:
    return "-" if result.excused else points(result.current_score)


def scores_that_count(results: Sequence[Grade]) -> list[float]:
    counting = (each.current_score for each in results if not each.excused)
    return [score for score in counting if score is not None]


def class_summary(results: Sequence[Grade]) -> str:
    scores = scores_that_count(results)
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


def suspect_cases(results: Sequence[Grade]) -> list[tuple[str, int, int]]:
    """Cases that nearly everyone fails, with how many failed out of how many ran."""
    graded = [each for each in results if each.status is Status.GRADED]
    failures = Counter(case.id for each in graded for case in failed_cases(each))
    if len(graded) < _FEWEST_TO_TELL:
        return []
    most = failures.most_common()
    return [(case, n, len(graded)) for case, n in most if n >= _NEARLY_EVERYONE * len(graded)]
