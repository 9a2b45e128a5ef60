"""The English for repairs, flags, slips and withheld points."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from grader._base.facts import Flag, FlagKind, Repair, RepairKind
from grader._base.text import listed, points, visible
from grader._marking.results import AssignmentInfo, Grade, GroupInfo
from grader._marking.run import Slip

_REPAIRS = {
    RepairKind.SUFFIX_CHANGED: "Read {file} as {detail}",
    RepairKind.ENCODING_CONVERTED: "Converted {file} from {detail}",
    RepairKind.NOT_OPENED: "Left out: {detail}",
    RepairKind.MORE_OF_THE_SAME: "{detail} more repairs of these kinds",
    RepairKind.DATA_LEFT_OUT: "The program was not given {file}: data files may take {detail}",
    RepairKind.RENAMED_FOR_CLASS: "Built {file} as {detail}, after its class",
    RepairKind.RENAMED_FOR_STAFF_FILES: "Built {file} as {detail}, which the course's files use",
    RepairKind.REPLACED_BY_STAFF_FILE: "Used the course's {detail} in place of {file}",
    RepairKind.REPLACED_BY_STAFF_TYPE: "Used the course's {detail} in place of the one in {file}",
    RepairKind.KEPT_APART_FROM_STAFF: "The course's code uses its own {detail}, not that in {file}",
    RepairKind.OWN_MAIN_UNUSED: "Left out the main in {file}, as the program starts in {detail}",
    RepairKind.PACKAGE_REMOVED: "Built {file} outside its package, as the course's files have none",
    RepairKind.PACKAGE_CHANGED: "Built {file} in the package {detail}, where the tests look for it",
    RepairKind.INCLUDE_MENDED: "Took {detail} in {file}",
    RepairKind.STAND_IN_HEADER: "Used a stand-in for the Windows header {detail}",
    RepairKind.MAIN_MENDED: "Changed {detail} to int main in {file}",
    RepairKind.CHOSE_COPY: "Chose {file} over {detail}",
    RepairKind.CHOSE_MAIN: "Chose {file} as the main, over {detail}, by the public cases",
    RepairKind.MAINS_NOT_TRIED: "Did not try {file} as the main: at most {detail} files are tried",
    RepairKind.BROKEN_FILE_LEFT_OUT: "Left out {file}, which broke the build",
    RepairKind.BROKEN_MAIN_LEFT_OUT: "Left out {file}, which has a main but does not build",
}
_FLAGS = {
    FlagKind.OTHER_LANGUAGE: "Written in {}, which is not the assignment's language",
    FlagKind.NO_SOURCE_AMONG: "Handed in no source, only {}",
    FlagKind.POSSIBLE_CONVERSION: "May convert the {} to another structure: {}",
    FlagKind.SOURCE_NOT_UNDERSTOOD: (
        "A structure rule failed on source that our parser did not fully understand"
    ),
    FlagKind.UNDECIDED: "'{}' passes unless a TA finds otherwise, as it could not be decided: {}",
    FlagKind.LATE_WITHOUT_TIME: "Marked late, with no time given: counted as one day",
    FlagKind.LATENESS_UNKNOWN: (
        "No late day was spent and no penalty given, as the time of hand-in is not known: {}"
    ),
    FlagKind.ABOVE_MAXIMUM: "Adjusted to above the maximum",
    FlagKind.GROUP_WORK: "Handed in by the group {}",
    FlagKind.POSSIBLE_GROUP: "May be a group's work, as it is not named after {}",
    FlagKind.FITS_SEVERAL_PEOPLE: "Could be {}; name it by login",
    FlagKind.ONE_OF_TWO_HAND_INS: "Could be {}, and so could another hand-in",
    FlagKind.NOT_ON_ROSTER: "Not on the roster",
    FlagKind.WORK_MAY_BE_ELSEWHERE: "Has no work, but that of {} may be theirs",
    FlagKind.DRAFT: "A draft that was never submitted",
    FlagKind.REOPENED: "The worksheet shows the attempt as reopened, so no score is exported",
    FlagKind.NOT_IN_DOWNLOAD: "Handed in work that was not found in the download",
    FlagKind.REPLACED_UPLOAD: (
        "Graded the work that was given beside the download, in place of the upload"
    ),
    FlagKind.UNREADABLE_DATE: "Could not read the date '{}' to tell attempts apart",
    FlagKind.ENTRY_NOT_GRADED: "Handed in {}, which was not graded",
    FlagKind.ATTEMPTS_JOINED: "Also took {}, uploaded minutes earlier",
    FlagKind.SEVERAL_ATTEMPTS: "Of {} attempts, took the latest with code, from {}",
    FlagKind.ADJUSTED_EARLIER_WORK: "An adjustment for an earlier hand-in still applies",
    FlagKind.MEND_SET_ASIDE: "A TA's mend was for an earlier hand-in, and was set aside",
    FlagKind.TEAMMATE_MENDED: "This upload was mended for a teammate only",
    FlagKind.SCORE_SET_ASIDE: "A score that a TA set was for an earlier hand-in, and was set aside",
    FlagKind.CHANGED_UNDER_A_SET_SCORE: "The automatic score has changed since a TA set the score",
    FlagKind.DECISIONS_CONFLICT: "Decisions by {} conflict ({})",
}
_GENERATED_ID = re.compile(r".*-[0-9a-f]{8}")
ONLY_IN_HIDDEN_CASES = "It shows only in hidden cases, whose contents are not shown."


def case_name(case: str, assignment: AssignmentInfo) -> str:
    """Its id, with its title if the id is one that was generated and so says nothing."""
    known = assignment.cases.get(case)
    is_generated = _GENERATED_ID.fullmatch(case)
    return f"{case} ({visible(known.title)})" if is_generated and known and known.title else case


def repair_sentence(repair: Repair) -> str:
    return visible(_REPAIRS[repair.kind].format(file=repair.file, detail=repair.detail))


def flag_sentence(flag: Flag) -> str:
    return visible(_FLAGS[flag.kind].format(*flag.details))


def slip_sentence(slip: Slip) -> str:
    if not slip.expected:
        return f'Printed "{slip.printed}", which is not asked for'
    if not slip.printed:
        return f'Did not print "{slip.expected}"'
    return f'Printed "{slip.printed}" instead of "{slip.expected}"'


def if_accepted_sentence(result: Grade) -> str:
    which = "all of the proposed slips" if result.proposed_slips[1:] else "the proposed slip"
    return f"If a TA accepts {which}, the score becomes {points(result.score_if_accepted)}."


def withheld_sentences(result: Grade, groups: Sequence[GroupInfo]) -> list[str]:
    """Why some groups have fewer points than their cases earned."""
    is_fixed, sentences = False, []
    for group in groups:
        if (score := result.groups.get(group.name)) is None:
            continue
        by_fixed_answer = score.by_fixed_answer
        if by_fixed_answer is None:
            by_fixed_answer = score.withheld if result.gives_fixed_answer else 0
        is_fixed = is_fixed or by_fixed_answer > 0
        if score.withheld > by_fixed_answer:
            sentences.append(
                f"{group.name} is {points(score.withheld)} lower than its cases alone would give. "
                f"They count only as far as these pass too: {listed(group.needs, 12)}."
            )
    fixed = "The program did the same whatever its input, so the cases it passes prove nothing."
    return [fixed, *sentences] if is_fixed else sentences


def with_sentences(result: Grade) -> Grade:
    """The result with its repairs and flags also written out, as results.json holds them."""
    return replace(
        result,
        repairs=tuple(dict.fromkeys(map(repair_sentence, result.repair_facts))),
        flags=tuple(map(flag_sentence, result.flag_facts)),
    )
