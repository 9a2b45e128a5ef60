"""Grades across a term: which of a student's attempts counts, and what is left of their late days.

Nothing here is stored. An extension on the first assignment therefore reaches the last one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader._base.facts import FlagKind
from grader._course.course import CourseSettings
from grader._course.settings import Settings
from grader._marking.decided import Decided
from grader._marking.decision import AddPoints, Decision, SetScore, SetTime
from grader._marking.grade import days_after_extensions, grade
from grader._marking.hand_in import HandIn
from grader._marking.lateness import has_a_time, with_time
from grader._marking.results import Attempt, Grade, LateDays
from grader._marking.run import Status

Attempts = Sequence[tuple[HandIn, Decided]]  # one student's at one assignment, oldest first
_WANTS_A_TIME = (FlagKind.LATENESS_UNKNOWN, FlagKind.REPLACED_UPLOAD)
Counted = tuple[HandIn, Grade]
ChooseAttempt = Callable[[Attempts, Settings, CourseSettings, int | None], Counted]


def grade_term(
    students: Iterable[Attempts],
    policies: Mapping[str, Settings],
    rules: CourseSettings,
    choose: ChooseAttempt,
) -> Iterator[Counted]:
    """Each student's grade at each assignment, with late days carried from one to the next.

    `students` must come in the order of the due dates. `choose` is `attempt_that_counts`, or a
    cached form of it.
    """
    banks: dict[str, LateDays] = {}  # each person's, as the next assignment finds it
    for attempts in students:
        person, name = attempts[-1][0].person, attempts[-1][0].assignment
        if not (rules.late_days and person):
            yield choose(attempts, policies[name], rules, None)
            continue
        before = banks.get(person, LateDays(left=rules.late_days))
        hand_in, result = choose(attempts, policies[name], rules, before.left)
        assert result.late_days
        now = replace(
            result.late_days,
            spent_earlier=before.spent_earlier,
            unknown_for=before.unknown_for + (name,) * _has_unknown_lateness(result),
            may_go_to=before.may_go_to + (name,) * _may_yet_spend(result),
        )
        spent_here = ((name, now.spent),) if now.spent else ()
        banks[person] = replace(now, spent_earlier=now.spent_earlier + spent_here)
        yield hand_in, replace(result, late_days=now)


def _has_unknown_lateness(result: Grade) -> bool:
    kinds = {flag.kind for flag in result.flag_facts}
    return FlagKind.LATENESS_UNKNOWN in kinds and not result.excused


def _may_yet_spend(result: Grade) -> bool:
    is_open = result.is_unmarked or result.awaits_ruling
    return is_open and result.late and result.current_score == 0 and not result.excused


@dataclass(frozen=True)
class _Candidate:
    """An attempt, scored without a TA's adjustments, which follow the student and not the work."""

    hand_in: HandIn
    decided: Decided
    whole: Grade
    tests_alone: Grade
    days_late: int | None

    @staticmethod
    def of(hand_in: HandIn, decided: Decided, policy: Settings, bank: int | None) -> "_Candidate":
        kept = [d for d in decided.decisions if not isinstance(d.what, AddPoints | SetScore)]
        plain = Decided(kept, decided.work)
        whole = grade(hand_in, policy, plain, bank)
        tests = grade(hand_in, replace(policy, rubric=()), plain, bank) if policy.rubric else whole
        days = days_after_extensions(hand_in, policy.late, decided) if policy.late else 0
        is_unknown = _has_unknown_lateness(whole)
        return _Candidate(hand_in, decided, whole, tests, None if is_unknown else days)

    @property
    def tie_break(self) -> tuple[float, bool, int]:
        # One that may have been on time comes before one that is surely late.
        days = 0.5 if self.days_late is None else self.days_late
        return -days, not self.whole.is_unmarked, self.hand_in.attempt


def attempt_that_counts(
    attempts: Attempts, policy: Settings, rules: CourseSettings, bank: int | None
) -> Counted:
    if policy.late and policy.late.due:
        attempts = _with_given_time(attempts)
    if len(attempts) == 1:
        ((hand_in, decided),) = attempts
        return hand_in, grade(hand_in, policy, decided, bank)
    every = [_Candidate.of(hand_in, decided, policy, bank) for hand_in, decided in attempts]
    # A comment or a PDF does not take the place of code.
    with_code = [each for each in every if each.whole.status is not Status.NO_SUBMISSION] or every
    chosen = _best(with_code) if rules.attempts == "best" else _last(with_code)
    result = grade(chosen.hand_in, policy, chosen.decided, bank)
    if rules.attempts == "best":
        result = _with_rivals_proposals(result, chosen, with_code)
    listed = tuple(_described(each, counts=each is chosen) for each in every)
    return chosen.hand_in, replace(result, attempts=listed)


def _with_given_time(attempts: Attempts) -> Attempts:
    """The attempts, with the hand-in times that TAs have set."""
    hand_ins, times = [hand_in for hand_in, _ in attempts], {}
    for given in attempts[-1][1].of(SetTime):
        if len(meant := attempts_meant_by(given, hand_ins)) == 1:
            times[meant[0]] = given.what.at
    return [(with_time(h, times[h.attempt]) if h.attempt in times else h, d) for h, d in attempts]


def attempts_meant_by(given: Decision[SetTime], attempts: Sequence[HandIn]) -> list[int]:
    """The numbers of the attempts that a TA may have meant. The time applies only if just one."""
    # A time that was given at the desk names its work. So it does not pass to a resubmission, and
    # it holds when an earlier download changes the attempts' numbers.
    fitting = [each for each in attempts if given.work in (None, *each.work_names)]
    is_named = given.work is not None and len(fitting) == 1
    numbered = [each for each in fitting if is_named or given.what.attempt in (0, each.attempt)]
    untimed = [each for each in numbered if not has_a_time(each)]
    in_question = [
        each
        for each in untimed
        if each.late or not each.platform or any(flag.kind in _WANTS_A_TIME for flag in each.flags)
    ]
    return [each.attempt for each in in_question or untimed]


def _last(candidates: Sequence[_Candidate]) -> _Candidate:
    """The newest attempt. Work that a TA added stands last, but may have an earlier time."""
    times = [each.hand_in.submitted for each in candidates]
    if not all(times):
        return candidates[-1]
    order = [(when.timestamp(), place) for place, when in enumerate(times) if when]
    return candidates[max(order)[1]]


def _best(candidates: Sequence[_Candidate]) -> _Candidate:
    """The best attempt by the tests alone, so that TAs need mark only one.

    Once that one is marked, the best total among the marked attempts wins.
    """
    if failed := [each for each in candidates if each.whole.status is Status.HARNESS_ERROR]:
        return failed[-1]  # it might have been the best, so there is no score yet
    top = max(candidates, key=lambda each: (each.tests_alone.current_score or 0, each.tie_break))
    if top.whole.is_unmarked:
        return top
    marked = (each for each in candidates if not each.whole.is_unmarked)
    return max(marked, key=lambda each: (each.whole.current_score or 0, each.tie_break))


def _with_rivals_proposals(
    result: Grade, chosen: _Candidate, candidates: Sequence[_Candidate]
) -> Grade:
    """The grade with another attempt's proposed slips, if accepting them makes that one the
    best."""

    def at_most(candidate: _Candidate) -> float:
        return candidate.tests_alone.score_if_accepted or candidate.tests_alone.current_score or 0

    rival = max(candidates, key=at_most)
    if at_most(rival) <= at_most(chosen) or not rival.tests_alone.awaits_ruling:
        return result
    gain = at_most(rival) - (chosen.tests_alone.current_score or 0)
    return replace(
        result,
        proposed_slips=(*result.proposed_slips, *rival.whole.proposed_slips),
        score_if_accepted=round((result.current_score or 0) + gain, 2),
    )


def _described(candidate: _Candidate, *, counts: bool) -> Attempt:
    hand_in = candidate.hand_in
    return Attempt(
        number=hand_in.attempt,
        counts=counts,
        score=candidate.whole.current_score,
        is_unmarked=candidate.whole.is_unmarked,
        days_late=candidate.days_late,
        submitted=hand_in.submitted,
        download=hand_in.download,
        kept_as=hand_in.kept_as,
    )
