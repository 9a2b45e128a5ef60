"""What happened to a submission, as records. `_reports/wording.py` turns them into English."""

from enum import Enum

from msgspec import Struct


class RepairKind(Enum):
    SUFFIX_CHANGED = "suffix_changed"
    ENCODING_CONVERTED = "encoding_converted"
    NOT_OPENED = "not_opened"
    MORE_OF_THE_SAME = "more_of_the_same"
    DATA_LEFT_OUT = "data_left_out"
    RENAMED_FOR_CLASS = "renamed_for_class"
    RENAMED_FOR_STAFF_FILES = "renamed_for_staff_files"
    REPLACED_BY_STAFF_FILE = "replaced_by_staff_file"
    KEPT_APART_FROM_STAFF = "kept_apart_from_staff"
    REPLACED_BY_STAFF_TYPE = "replaced_by_staff_type"
    OWN_MAIN_UNUSED = "own_main_unused"
    PACKAGE_REMOVED = "package_removed"
    PACKAGE_CHANGED = "package_changed"
    INCLUDE_MENDED = "include_mended"
    STAND_IN_HEADER = "stand_in_header"
    MAIN_MENDED = "main_mended"
    CHOSE_COPY = "chose_copy"
    CHOSE_MAIN = "chose_main"
    MAINS_NOT_TRIED = "mains_not_tried"
    BROKEN_FILE_LEFT_OUT = "broken_file_left_out"
    BROKEN_MAIN_LEFT_OUT = "broken_main_left_out"

    @property
    def may_cost_points(self) -> bool:
        """Whether something that was handed in went unused."""
        return self in (
            RepairKind.NOT_OPENED,
            RepairKind.DATA_LEFT_OUT,
            RepairKind.CHOSE_COPY,
            RepairKind.CHOSE_MAIN,
            RepairKind.MAINS_NOT_TRIED,
            RepairKind.BROKEN_FILE_LEFT_OUT,
            RepairKind.BROKEN_MAIN_LEFT_OUT,
        )


class Repair(Struct, frozen=True, omit_defaults=True):
    """A change or choice that was made, on a copy, so that the work could be graded."""

    kind: RepairKind
    file: str
    detail: str = ""  # such as the new name, or the files that were passed over
    evidence: str = ""  # for a TA: a compiler's error, or how the other main did


class FlagKind(Enum):
    OTHER_LANGUAGE = "other_language"
    NO_SOURCE_AMONG = "no_source_among"
    POSSIBLE_CONVERSION = "possible_conversion"
    SOURCE_NOT_UNDERSTOOD = "source_not_understood"
    UNDECIDED = "undecided"
    LATE_WITHOUT_TIME = "late_without_time"
    LATENESS_UNKNOWN = "lateness_unknown"
    ABOVE_MAXIMUM = "above_maximum"
    GROUP_WORK = "group_work"
    POSSIBLE_GROUP = "possible_group"
    FITS_SEVERAL_PEOPLE = "fits_several_people"
    ONE_OF_TWO_HAND_INS = "one_of_two_hand_ins"
    NOT_ON_ROSTER = "not_on_roster"
    WORK_MAY_BE_ELSEWHERE = "work_may_be_elsewhere"
    DRAFT = "draft"
    REOPENED = "reopened"
    NOT_IN_DOWNLOAD = "not_in_download"
    REPLACED_UPLOAD = "replaced_upload"
    UNREADABLE_DATE = "unreadable_date"
    ENTRY_NOT_GRADED = "entry_not_graded"
    ATTEMPTS_JOINED = "attempts_joined"
    SEVERAL_ATTEMPTS = "several_attempts"
    MEND_SET_ASIDE = "mend_set_aside"
    TEAMMATE_MENDED = "teammate_mended"
    ADJUSTED_EARLIER_WORK = "adjusted_earlier_work"
    SCORE_SET_ASIDE = "score_set_aside"
    CHANGED_UNDER_A_SET_SCORE = "changed_under_a_set_score"
    DECISIONS_CONFLICT = "decisions_conflict"


class Flag(Struct, frozen=True, omit_defaults=True):
    """Something that a TA should know. It costs no points."""

    kind: FlagKind
    details: tuple[str, ...] = ()
