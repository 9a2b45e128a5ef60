"""What needs a human: each question, with its evidence, until it is settled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader._base.cache import digest
from grader._base.facts import Flag, FlagKind
from grader._comparing.verdict import Verdict
from grader._decisions.teams import upload_key
from grader._marking.results import Grade
from grader._marking.run import Slip, Status
from grader._reports.wording import flag_sentence, repair_sentence, slip_sentence

_ABOUT_STATUS = {
    Status.HARNESS_ERROR: ("The harness failed", "Grade again, or give a final score."),
    Status.REFUSED: ("Could not be opened", "Ask for it again, or give a final score."),
    Status.DID_NOT_BUILD: ("Did not build", "Mend it for a deduction, or let the 0 stand."),
}
_WHOSE = (
    "Find out whose work this is. Then add its id to the roster, name it by a login, or put "
    "Moodle's worksheet beside the download."
)
# A flag that is not here asks nothing.
_ABOUT_FLAG = {
    FlagKind.OTHER_LANGUAGE: "Accept the language, or adjust the score.",
    FlagKind.NO_SOURCE_AMONG: "Ask for the source, or let the 0 stand.",
    FlagKind.POSSIBLE_CONVERSION: "Read that line, and adjust the score if it breaks the rule.",
    FlagKind.SOURCE_NOT_UNDERSTOOD: "Check the rule by eye, and give the points back if it holds.",
    FlagKind.UNDECIDED: "Check it by eye, and take the points off if they were not earned.",
    FlagKind.LATE_WITHOUT_TIME: "Check the time on the platform, and adjust the score if need be.",
    FlagKind.LATENESS_UNKNOWN: "Look up the time, and give it at the desk or in overrides.yaml.",
    FlagKind.ABOVE_MAXIMUM: "Keep the extra credit, or remove an adjustment.",
    FlagKind.POSSIBLE_GROUP: "See that each teammate gets this grade.",
    FlagKind.FITS_SEVERAL_PEOPLE: _WHOSE,
    FlagKind.ONE_OF_TWO_HAND_INS: _WHOSE,
    FlagKind.NOT_ON_ROSTER: _WHOSE,
    FlagKind.WORK_MAY_BE_ELSEWHERE: "See whether it is, before you give 0.",
    FlagKind.DRAFT: "Accept the draft, or adjust the score.",
    FlagKind.NOT_IN_DOWNLOAD: "Download it and grade again. Until then, no score is exported.",
    FlagKind.UNREADABLE_DATE: "Check that the latest attempt was graded.",
    FlagKind.ENTRY_NOT_GRADED: "Read it on the platform.",
    FlagKind.ADJUSTED_EARLIER_WORK: "Keep it, or remove it.",
    FlagKind.MEND_SET_ASIDE: "Mend the new hand-in too, or let it stand.",
    FlagKind.TEAMMATE_MENDED: "Mend it at the desk, which holds for the team, or let it stand.",
    FlagKind.CHANGED_UNDER_A_SET_SCORE: "Keep that score, or remove it.",
    FlagKind.SCORE_SET_ASIDE: "Set a score for the new hand-in too, or let it stand.",
}
# Questions that only a decision of their own kind answers.
_MARKING, _RULING, _CONFLICT = "marking", "ruling", "conflict"


@dataclass(frozen=True)
class Question:
    result: Grade
    key: str  # the same in every run, for the same work
    fact: str
    decide: str
    evidence: str = ""
    cases: tuple[str, ...] = ()  # those that it is about

    @property
    def is_marking(self) -> bool:
        return self.key == _MARKING

    @property
    def can_be_settled(self) -> bool:
        return self.key not in (_MARKING, _RULING, _CONFLICT)


def questions_about(result: Grade) -> list[Question]:
    if result.excused:
        return []
    asked = [
        Question(result, _CONFLICT, flag_sentence(flag), "Choose the one that stands.")
        for flag in result.flag_facts
        if flag.kind is FlagKind.DECISIONS_CONFLICT
    ]
    if result.awaits_ruling:
        wordings = "\n".join(map(_slip_and_place, result.proposed_slips))
        cases = tuple(dict.fromkeys(slip.case for slip in result.proposed_slips))
        decide = "Accept each as a slip, or rule it wrong."
        asked.append(Question(result, _RULING, "Has proposed slips", decide, wordings, cases))
    for about, words in _doubts(result):
        if not _is_settled(result, about):
            asked.append(Question(result, _key(result.work, about), *words, _cases(result, about)))
    if result.is_unmarked:
        asked.append(Question(result, _MARKING, "Not yet marked", "Mark it by the rubric."))
    return asked


def _slip_and_place(slip: Slip) -> str:
    return slip_sentence(slip) + (f" at {slip.written_at}" if slip.written_at else "")


def _cases(result: Grade, about: object) -> tuple[str, ...]:
    if isinstance(about, Flag) and about.kind is FlagKind.UNDECIDED:
        return about.details[:1]
    if isinstance(about, Flag) and about.kind is FlagKind.SOURCE_NOT_UNDERSTOOD:
        return tuple(case.id for case in result.cases if case.verdict is Verdict.WRONG_STRUCTURE)
    return ()


def undecided(result: Grade) -> list[Flag]:
    """The tests whose points stand only until a TA has looked at the work."""
    return open_flags(result, FlagKind.UNDECIDED)


def open_flags(result: Grade, kind: FlagKind) -> list[Flag]:
    flags = (flag for flag in result.flag_facts if flag.kind is kind)
    return [flag for flag in flags if not (result.excused or _is_settled(result, flag))]


def _key(work: str, about: object) -> str:
    return digest(work, about)[:12]


def _is_settled(result: Grade, about: object) -> bool:
    """1.1.0 named the work by `kept_as`."""
    return any(_key(name, about) in result.settled for name in (result.work, result.kept_as))


def _doubts(result: Grade) -> Iterator[tuple[object, tuple[str, str, str]]]:
    has_points_by_hand = any(adjustment.points > 0 for adjustment in result.adjustments)
    if result.status in _ABOUT_STATUS and not has_points_by_hand:
        yield result.status, (*_ABOUT_STATUS[result.status], result.problem)
    has_lost_points = result.mistakes or result.status is not Status.GRADED
    for repair in result.repair_facts if has_lost_points else ():
        if repair.kind.may_cost_points:
            decide = "See whether that cost points, and mend or adjust if so."
            yield (repair.kind, repair.file), (repair_sentence(repair), decide, repair.evidence)
    for flag in result.flag_facts:
        if flag.kind in _ABOUT_FLAG:
            yield flag, (flag_sentence(flag), _ABOUT_FLAG[flag.kind], "")


def queue(results: Iterable[Grade]) -> list[list[Question]]:
    """Each student's questions. Those with no score come first, and plain marking last."""

    def urgency(own: list[Question]) -> tuple[bool, ...]:
        result = own[0].result
        return result.current_score is not None, not result.problem, own[0].is_marking

    return sorted(filter(None, map(questions_about, results)), key=urgency)


@dataclass(frozen=True)
class Entry:
    """A student or a team, in the list of those who need a human."""

    members: Sequence[Grade]
    questions: Sequence[Sequence[Question]]  # each, as it is put of every member whom it concerns


def entries(results: Iterable[Grade], *, with_marking: bool = True) -> list[Entry]:
    """The queue, with each team in it once. A member with work of their own stands alone."""
    teams: dict[object, list[list[Question]]] = {}
    for own in queue(results):
        result = own[0].result
        team = upload_key(result.upload, result.flag_facts) or result.student
        if asked := [each for each in own if with_marking or not each.is_marking]:
            teams.setdefault((result.assignment, team, result.work), []).append(asked)
    return list(map(_entry, teams.values()))


def _entry(by_member: Sequence[Sequence[Question]]) -> Entry:
    alike: dict[tuple[str, str], list[Question]] = {}
    for each in (question for own in by_member for question in own):
        alike.setdefault((each.key, each.fact), []).append(each)
    return Entry([own[0].result for own in by_member], list(alike.values()))
