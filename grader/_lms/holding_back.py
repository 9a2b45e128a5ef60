"""Whose score is not ready to be sent to a platform."""

from grader._base.facts import FlagKind
from grader._marking.results import Grade
from grader._marking.run import Status

REOPENED = "the attempt was reopened"
NOT_IN_DOWNLOAD = "their work was not found in the download"


class CannotAnswerError(Exception):
    """The platform could not bring a feedback file to this student. The text says why."""


def has_flag(result: Grade, kind: FlagKind) -> bool:
    return any(flag.kind is kind for flag in result.flag_facts)


def reason_to_hold_back(result: Grade, *, ignores_proposals: bool) -> str:
    """Empty if there is none."""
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
    return ""
