"""Whose score is not ready to be sent to a platform."""

from collections.abc import Sequence

from grader._base.facts import FlagKind
from grader._base.text import listed
from grader._marking.results import Grade, LateDays
from grader._marking.run import Status
from grader._reports.queue import undecided

REOPENED = "the attempt was reopened"
NOT_IN_DOWNLOAD = "their work was not found in the download"


class CannotAnswerError(Exception):
    """The platform could not bring a feedback file to this student. The text says why."""


def has_flag(result: Grade, kind: FlagKind) -> bool:
    return any(flag.kind is kind for flag in result.flag_facts)


def reason_to_hold_back(result: Grade, *, ignores_proposals: bool) -> str:
    """Why the score is not ready to be sent, or "" if it is."""
    if result.excused:
        return ""
    if has_flag(result, FlagKind.REOPENED):
        return REOPENED
    if has_flag(result, FlagKind.NOT_IN_DOWNLOAD):
        return NOT_IN_DOWNLOAD
    if result.has_conflict:
        return "TAs' decisions conflict (see `grade review`)"
    if result.is_unmarked:
        return "it is not yet marked"
    if result.score is None:
        return "the harness failed"
    if result.status is Status.REFUSED and not result.adjustments:
        return "the submission could not be opened"
    if result.awaits_ruling and not ignores_proposals:
        return "a proposed slip waits for a ruling (or give --ignore-proposals)"
    if undecided(result) and not ignores_proposals:
        return (
            "a test could not be decided (settle it in `grade review`, or give --ignore-proposals)"
        )
    return ""


def reason_in_a_course(result: Grade, doubtful: Sequence[Grade], *, ignores_proposals: bool) -> str:
    """A further reason to hold a score back in a course, or "".

    `doubtful` is the work whose owner is not known, in this assignment and earlier ones.
    """
    maybe_theirs = [each for each in doubtful if result.person in each.may_be]
    if rivals := [each.student for each in maybe_theirs if each.assignment == result.assignment]:
        return f"the work of {listed(rivals)} may be theirs (see `grade review`)"
    if ignores_proposals:
        return ""
    bank = result.late_days or LateDays(left=0)
    advice = "(give the time under `handed_in:` in overrides.yaml, or give --ignore-proposals)"
    if has_flag(result, FlagKind.LATENESS_UNKNOWN) or result.assignment in bank.unknown_for:
        return f"it is not known how late it was {advice}"
    # With no day spent, it was on time or the bank was empty anyway, so the penalty is sure.
    cause = "the late days spent on it may be needed for"
    if bank.spent and bank.unknown_for:
        return f"{cause} {listed(bank.unknown_for)} {advice}"
    if bank.spent and bank.may_go_to:
        return f"{cause} {listed(bank.may_go_to)}, which is not yet marked (see `grade review`)"
    if bank.spent and (late := [f"{g.student}'s {g.assignment}" for g in maybe_theirs if g.late]):
        return f"{cause} {listed(late)}, which may be theirs (see `grade review`)"
    return ""
