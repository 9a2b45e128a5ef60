"""The one place that takes out what a student may not see."""

from msgspec.structs import replace

from grader._base.facts import Flag, FlagKind
from grader._marking.results import Grade
from grader._marking.run import Outcome, Slip, Status

_FLAGS_FOR_STUDENTS = (
    FlagKind.OTHER_LANGUAGE,
    FlagKind.MEND_SET_ASIDE,
    FlagKind.SCORE_SET_ASIDE,
    FlagKind.REOPENED,
    FlagKind.NOT_IN_DOWNLOAD,
)


def without_staff_notes(result: Grade) -> Grade:
    """The grade without what checkers said, and what is kept of crashes, for staff alone."""
    return replace(result, cases=tuple(replace(c, for_staff="", thrown="") for c in result.cases))


def for_student(result: Grade, *, shows_hidden: bool = False) -> Grade:
    """The grade as its student may see it, in feedback, the check page, JUnit and Gradescope.

    Of a hidden case only the group and the verdict are left, unless `shows_hidden` is set.
    """
    shown = {case.id for case in result.cases if shows_hidden or not case.hidden}

    def outcome(case: Outcome) -> Outcome:
        bare = replace(case, id="", summary="", difference=None, follows="", notes=())
        return case if shows_hidden or not case.hidden else bare

    def slip(found: Slip) -> Slip:
        if found.hidden and not shows_hidden:
            return Slip(printed="", expected="", case="", cases=0, hidden=True, fee=found.fee)
        ids = tuple(case for case in found.case_ids if case in shown)
        return replace(found, also=(), case_ids=ids, cases=len(ids) or found.cases)

    def is_told(flag: Flag) -> bool:
        if flag.kind is FlagKind.UNDECIDED:
            return flag.details[0] in shown
        return flag.kind in _FLAGS_FOR_STUDENTS

    mistakes = (
        replace(mistake, cases=tuple(case for case in mistake.cases if case in shown))
        for mistake in result.mistakes
        if shows_hidden or not mistake.hidden
    )
    # The cause of a fault of ours or of staff may name a hidden file, or quote one.
    has_hidden = any(case.hidden for case in result.cases)
    may_tell = result.status is not Status.HARNESS_ERROR or not has_hidden
    return replace(
        result,
        problem=result.problem if may_tell else "Course staff have been told the cause.",
        cases=tuple(map(outcome, without_staff_notes(result).cases)),
        mistakes=tuple(mistakes),
        slips=tuple(map(slip, result.slips)),
        proposed_slips=tuple(map(slip, result.proposed_slips)),
        slips_left_in=tuple(map(slip, result.slips_left_in)),
        flag_facts=tuple(filter(is_told, result.flag_facts)),
        flags=(),
        may_be=(),
        logins=(),  # which may be a namesake's
    )
