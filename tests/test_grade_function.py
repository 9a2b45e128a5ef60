"""The pure function from runs, policy and decisions to a grade."""

from datetime import datetime, timedelta, timezone
from itertools import count
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader._comparing.verdict import Verdict
from grader._course.settings import Settings
from grader._decisions.class_decisions import ClassDecisions
from grader._marking.decision import (
    AddPoints,
    Decision,
    Excuse,
    Extend,
    Marks,
    Mend,
    Remark,
    RuleOnCase,
    SetScore,
    Undo,
)
from grader._marking.grade import grade
from grader._marking.hand_in import HandIn
from grader._marking.run import Mended, Outcome, Run, Status

DUE = datetime(2026, 2, 11, 23, 59, tzinfo=timezone(timedelta(hours=-5)))
TAKING = {
    "name": "style",
    "points": 10,
    "items": [{"id": "x", "points": -3, "say": "X"}, {"id": "y", "points": -9, "say": "Y"}],
}
GIVING = {
    "name": "style",
    "points": 10,
    "items": [{"id": "x", "points": 4, "say": "X"}, {"id": "y", "points": 0, "say": "Y"}],
}
LATE = {"due": DUE, "percent_per_day": 10, "max_percent": 30}
MEND = Mend({"a.py": "right"}, deduction=5)
_numbers = count()


def decision(what, work="w", student="ada", **more):
    n = next(_numbers)
    return Decision(
        id=f"d{n}",
        by=f"ta{n}",
        at=DUE + timedelta(seconds=n),
        student=student,
        work=work,
        what=what,
        **more,
    )


def run(passing, dropped=(), mended=None):
    verdicts = [Verdict.PASS] * passing + [Verdict.WRONG_OUTPUT] * (4 - passing)
    cases = (Outcome(f"c{n}", "all", v, dropped=f"c{n}" in dropped) for n, v in enumerate(verdicts))
    return Run(status=Status.GRADED, cases=tuple(cases), mended=mended)


RUNS = (run(3), run(3, ["c3"]), run(4, mended=Mended("", MEND.version)))


def graded(*files, runs=RUNS, policy=None, **facts):
    """Each of the `files` is a decision, or a list of them."""
    given = {"name": "a", "language": "python", "groups": [{"name": "all", "points": 100}]}
    settings = msgspec.convert(given | (policy or {}), Settings)
    hand_in = HandIn(student="ada", assignment="a", work="w", runs=runs, **facts)
    by_file = {
        Path(f"{n}.json"): own if isinstance(own, list) else [own] for n, own in enumerate(files)
    }
    return grade(hand_in, settings, ClassDecisions(by_file, [hand_in], ["c3"]).about(hand_in))


def done(*items, **more):
    return Marks("style", items, is_done=True, **more)


@pytest.mark.parametrize(
    ("group", "marks", "score"),
    [
        (TAKING, done(), 85),
        (TAKING, done("x"), 82),
        (TAKING, done("x", "y"), 75),
        (TAKING, done(other=5), 85),
        (GIVING, done(), 75),
        (GIVING, done("x", other=1.5), 80.5),
        (GIVING | {"start": 5}, done("x"), 84),
        (TAKING, Marks("style", ("x",)), None),
        (TAKING, done("gone"), None),
        (GIVING, done(starts_full=True), None),
    ],
)
def test_a_rubric_takes_or_gives_within_its_points(group, marks, score):
    assert graded(decision(marks), policy={"rubric": [group]}).score == score


def test_lateness_costs_a_share_of_hand_marks_too_and_none_of_an_adjustment():
    policy, late = {"rubric": [TAKING], "late": LATE}, DUE + timedelta(hours=1)
    assert graded(decision(done()), policy=policy, submitted=late).score == 76.5
    assert (
        graded(decision(done()), decision(AddPoints(10)), policy=policy, submitted=late).score
        == 86.5
    )


@pytest.mark.parametrize(
    ("late_by", "grace", "extensions", "score"),
    [
        (timedelta(seconds=59), 0, [], 100),
        (timedelta(minutes=1), 0, [], 90),
        (timedelta(minutes=5), 5, [], 100),
        (timedelta(minutes=6), 5, [], 90),
        (timedelta(days=1, minutes=1), 0, [], 80),
        (timedelta(days=17), 0, [], 70),
        (timedelta(hours=36), 0, [Extend(days=1)], 90),
        (timedelta(hours=36), 0, [Extend(days=1), Extend(days=1)], 100),
        (timedelta(hours=108), 0, [Extend(until=DUE + timedelta(days=n)) for n in (3, 2)], 80),
    ],
)
def test_the_late_policy(late_by, grace, extensions, score):
    policy, when = (
        {"late": LATE | {"grace_minutes": grace}},
        (DUE + late_by).astimezone(timezone.utc),
    )
    assert (
        graded(*map(decision, extensions), runs=(run(4),), policy=policy, submitted=when).score
        == score
    )


@pytest.mark.parametrize(("facts", "score"), [({}, 90), ({"late_by": timedelta(hours=30)}, 80)])
def test_late_with_no_time(facts, score):
    assert graded(runs=(run(4),), policy={"late": LATE}, late=True, **facts).score == score


@pytest.mark.parametrize(
    ("what", "for_this_work", "for_earlier_work", "flag"),
    [
        (MEND, 95, 75, "mend_set_aside"),
        (SetScore(40), 40, 75, "score_set_aside"),
        (AddPoints(-5), 70, 70, "adjusted_earlier_work"),
    ],
)
def test_a_decision_is_about_the_work_that_the_ta_saw(what, for_this_work, for_earlier_work, flag):
    assert graded(decision(what)).score == for_this_work
    assert graded(decision(what, work="old"), kept_as="old").score == for_this_work
    later = graded(decision(what, work="old"))
    assert (later.score, [each.kind.value for each in later.flag_facts]) == (
        for_earlier_work,
        [flag],
    )


def test_marks_for_earlier_work_must_be_looked_over():
    assert graded(decision(done(), work="old"), policy={"rubric": [TAKING]}).is_unmarked


def test_a_score_is_never_below_zero_and_an_undone_decision_is_gone():
    taken = decision(AddPoints(-200))
    assert graded(taken).score == 0
    assert graded(decision(Undo(), replaces=(taken.id,)), taken).score == 75


@pytest.mark.parametrize(
    ("one", "other"),
    [(SetScore(40), SetScore(60)), (done("x"), done()), (MEND, Mend(MEND.files, 9))],
)
def test_two_answers_to_one_question_are_a_conflict_until_one_replaces_both(one, other):
    policy, first, second = {"rubric": [TAKING]}, decision(one), decision(other)
    assert graded(first, second, policy=policy).has_conflict
    assert not graded(first, decision(one), policy=policy).has_conflict
    chosen = decision(one, replaces=(first.id, second.id))
    assert graded(first, second, chosen, policy=policy) == graded(first, policy=policy)


def test_a_final_score_covers_the_adjustments_that_its_ta_saw_and_no_others():
    taken = decision(AddPoints(-10))
    assert graded(taken, decision(SetScore(70), saw=(taken.id,))).score == 70
    assert graded(taken, decision(SetScore(70))).score == 60


@pytest.mark.parametrize("what", [AddPoints(5), Extend(days=2)])
def test_the_same_favour_from_two_tas_who_did_not_see_each_other_is_a_conflict(what):
    first = decision(what)
    assert graded(first, decision(what)).has_conflict
    assert not graded(first, decision(what, saw=(first.id,))).has_conflict


def test_a_set_score_is_flagged_once_the_automatic_one_has_changed():
    flags = [graded(decision(SetScore(40, in_place_of=then))).flag_facts for then in (75, 0)]
    assert list(map(len, flags)) == [0, 1]


ACTS = st.one_of(
    st.builds(AddPoints, st.integers(-9999, 999).map(lambda n: n / 100)),
    st.builds(SetScore, st.integers(0, 100)),
    st.builds(Extend, days=st.integers(1, 2)),
    st.builds(Remark, st.sampled_from("abc")),
    st.sampled_from(
        [done(), done("x"), done(other=-0.33), MEND, Undo(), Excuse(), RuleOnCase("c3", True)]
    ),
)


@st.composite
def histories(draw):
    made = []
    for what in draw(st.lists(ACTS, max_size=8)):
        replaces = tuple(each.id for each in made if draw(st.integers(0, 5)) == 5)
        student = "" if isinstance(what, RuleOnCase) else "ada"
        made.append(
            decision(what, draw(st.sampled_from(["w", "w", "old"])), student, replaces=replaces)
        )
    return made


WHOLE_POLICY = {
    "policy": {"rubric": [TAKING], "late": LATE},
    "submitted": DUE + timedelta(hours=40),
}


@given(histories(), st.randoms(use_true_random=False))
def test_the_order_in_which_files_arrive_and_copies_of_them_change_nothing(history, rng):
    arrived = history + rng.sample(history, len(history) // 2)
    rng.shuffle(arrived)
    assert graded(*arrived, **WHOLE_POLICY) == graded(history, **WHOLE_POLICY)


@given(histories())
def test_the_lines_of_a_final_score_add_up_to_it(history):
    result = graded(history, **WHOLE_POLICY)
    lines = [mark.score or 0 for mark in result.hand_marks] + [a.points for a in result.adjustments]
    assert round(result.automatic_score + sum(lines), 2) == result.current_score
