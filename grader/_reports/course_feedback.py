"""What a student is told of their late days and their attempts. None of it is about others."""

from collections.abc import Iterator, Sequence

from grader._base.text import counted, points
from grader._course.course import AttemptRule
from grader._marking.results import Attempt, Grade


def late_days_sentences(result: Grade) -> Iterator[str]:
    if not (bank := result.late_days):
        return
    earlier = "".join(f", {days} on {name}" for name, days in bank.spent_earlier if days)
    yield (
        f"Late days: {bank.spent or 'none'} spent on {result.assignment}{earlier}. "
        f"That leaves {bank.left or 'none'} after {result.assignment}."
    )
    for name in bank.unknown_for:
        yield f"It is not known how late {name} was, so no late day was spent on it."


def which_attempt_counts(attempts: Sequence[Attempt], rule: AttemptRule | None) -> str:
    """The rule is given as the reason only where the attempts bear it out."""
    chosen = next(each for each in attempts if each.counts)
    which = f"Attempt {chosen.number} of {len(attempts)} counts"
    if rule == "last" and chosen is attempts[-1]:
        return f"{which}, as it is the last."
    if rule == "last" and not any(each.kept_as for each in attempts if each.number > chosen.number):
        return f"{which}, as the later ones have no code."
    scores = [each.score for each in attempts if each.score is not None]
    if rule == "best" and scores and chosen.score == max(scores):
        so_far = " so far" if chosen.is_unmarked else ""
        return f"{which}, as it has the best score{so_far}, after any late penalty."
    return f"{which}."


def attempt_line(attempt: Attempt) -> str:
    facts = [f"Attempt {attempt.number}"]
    if attempt.submitted:
        facts.append(f"{attempt.submitted:%Y-%m-%d %H:%M %Z}".strip())
    if attempt.days_late != 0:
        days = attempt.days_late
        facts.append(f"{counted(days, 'day')} late" if days else "time not known")
    if attempt.counts:  # its score is given in full elsewhere, with what TAs have adjusted
        return f"{', '.join(facts)}: this one"
    if attempt.score is None:
        return f"{', '.join(facts)}: no score"
    unmarked = " without hand marks" if attempt.is_unmarked else ""
    return f"{', '.join(facts)}: {points(attempt.score)}{unmarked}"
