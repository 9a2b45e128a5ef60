"""The one place that takes out what a student may not see."""

from msgspec.structs import replace

from grader._base.facts import FlagKind
from grader._marking.results import Grade
from grader._marking.run import Outcome, Slip

_FLAGS_FOR_STUDENTS = (FlagKind.OTHER_LANGUAGE, FlagKind.MEND_SET_ASIDE, FlagKind.SCORE_SET_ASIDE)


def for_student(result: Grade) -> Grade:
    """Of a hidden case, only its group and its verdict are left. Feedback, the check page, JUnit
    and Gradescope all go through this."""
    public = {case.id for case in result.cases if not case.hidden}

    def outcome(case: Outcome) -> Outcome:
        case = replace(case, for_staff="")
        return replace(case, id="", summary="", difference=None) if case.hidden else case

    def slip(found: Slip) -> Slip:
        if found.hidden:
            return Slip(printed="", expected="", case="", cases=0, hidden=True, fee=found.fee)
        ids = tuple(case for case in found.case_ids if case in public)
        return replace(found, also=(), case_ids=ids, cases=len(ids) or found.cases)

    mistakes = (
        replace(mistake, cases=tuple(case for case in mistake.cases if case in public))
        for mistake in result.mistakes
        if not mistake.hidden
    )
    return replace(
        result,
        cases=tuple(map(outcome, result.cases)),
        mistakes=tuple(mistakes),
        slips=tuple(map(slip, result.slips)),
        proposed_slips=tuple(map(slip, result.proposed_slips)),
        slips_left_in=tuple(map(slip, result.slips_left_in)),
        flag_facts=tuple(flag for flag in result.flag_facts if flag.kind in _FLAGS_FOR_STUDENTS),
        flags=(),
    )
