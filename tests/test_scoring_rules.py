"""Rules that change a score, each with the smallest example that fails if the rule is broken."""

import json
import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import msgspec
import pytest
from helpers import ROOT, grade_here, write
from msgspec import structs
from test_grade_function import DUE, GIVING, LATE, TAKING, decision, done, graded, run
from test_gradebooks import CANVAS, MOODLE, absent, cells, export, result

from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._comparing.verdict import Verdict
from grader._course.settings import Settings
from grader._decisions.class_decisions import ClassDecisions
from grader._decisions.overrides import load_overrides
from grader._decisions.review_files import read_review
from grader._decisions.saved import read_saved
from grader._grading.built_submission import program_key
from grader._grading.planning import open_assignment
from grader._grading.upgrading import record_what_was_forgiven, upgraded_hand_ins
from grader._marking.decided import Decided
from grader._marking.decision import (
    Excuse,
    Extend,
    ForgivenBefore,
    Marks,
    RuleOnCase,
    RuleOnWording,
    SetScore,
)
from grader._marking.grade import grade
from grader._marking.hand_in import HandIn
from grader._marking.points import tally
from grader._marking.results import Adjustment, GroupInfo, Results
from grader._marking.rulings import Standing
from grader._marking.run import Outcome, Run, Slip, Status
from grader._marking.student_view import for_student
from grader._reports.wording import withheld_sentences

PASS, WRONG = Verdict.PASS, Verdict.WRONG_OUTPUT
STYLE = {"rubric": [TAKING]}
SLIP = Slip(
    printed="Sim",
    expected="yes",
    needs_ruling=True,
    case="c0",
    cases=1,
    case_ids=("c0",),
    hidden=False,
)
ADA = HandIn(student="ada", assignment="a", work="w")


def settings_of(*groups, **more):
    groups = groups or [{"name": "all", "points": 100}]
    return msgspec.convert({"name": "a", "language": "python", "groups": groups, **more}, Settings)


def outcomes(**groups):
    return [Outcome("", name, verdict) for name, own in groups.items() for verdict in own]


def slipped(group, *slips):
    return Outcome("", group, Verdict.SLIP, slips=slips, as_printed=WRONG)


@pytest.mark.parametrize(
    "change",
    [
        {"compiler_flags": "-O2"},
        {"linker_flags": "-lm"},
        {"standard": "c90"},
        {"main": "a.c"},
        {"jdk": 25},
    ],
)
def test_each_setting_of_the_build_is_in_the_cache_key(change):
    def key(settings):
        suite = replace(open_assignment("game").suite, settings=settings)
        job = SimpleNamespace(language="c", sources=SimpleNamespace(files={}, data={}), suite=suite)
        worker = mock.Mock(toolchains={"c": SimpleNamespace(fingerprint="")}, shortcuts=True)
        worker.setup.isolation.level = "full"
        return program_key(worker, job)

    assert key(settings_of()) == key(settings_of()) != key(settings_of(**change))


def test_a_rubric_that_both_gives_and_takes_starts_full():
    both = TAKING | {"items": [TAKING["items"][1], GIVING["items"][0]]}
    assert graded(decision(done()), policy={"rubric": [both]}).score == 85


def test_a_rubric_that_states_its_start_keeps_its_marks():
    policy = {"rubric": [GIVING | {"start": 0}]}
    assert graded(decision(done("x", starts_full=True)), policy=policy).score == 79


def test_finished_marks_for_this_work_come_before_any_others():
    assert graded(decision(done("x")), decision(Marks("style", ("x",))), policy=STYLE).score == 82
    assert graded(decision(done("x")), decision(done(), work="old"), policy=STYLE).score == 82


def test_with_no_source_there_is_nothing_to_mark():
    nothing = HandIn(student="ada", assignment="a", runs=(Run(status=Status.NO_SUBMISSION),))
    assert grade(nothing, settings_of(**STYLE)).score == 0


def test_a_set_score_is_final_with_no_marks():
    assert graded(decision(SetScore(40)), policy=STYLE).score == 40


def test_an_excusal_is_kept_with_its_reason():
    assert graded(decision(Excuse(), reason="ill")).excused == "ill"


def test_our_own_failure_is_no_zero():
    assert graded(runs=(Run(status=Status.HARNESS_ERROR),)).score is None


@pytest.mark.parametrize(
    ("extension", "facts"),
    [
        (Extend(days=1), {"late": True}),
        (Extend(until=DUE), {"late_by": timedelta(hours=30)}),
    ],
)
def test_an_extension_covers_lateness_that_cannot_be_measured_against_it(extension, facts):
    policy = {"late": {"percent_per_day": 10}}
    assert graded(decision(extension), policy=policy, **facts).score == 75


def test_a_deadline_with_seconds_is_kept_to_the_second():
    due = DUE + timedelta(seconds=30)
    late = {"policy": {"late": LATE | {"due": due}}, "submitted": due + timedelta(seconds=1)}
    assert graded(runs=(run(4),), **late).score == 90


def ruling_on(case, is_dropped=True):
    return decision(RuleOnCase(case, is_dropped), work=None, student="")


def test_a_case_is_dropped_only_if_it_exists_and_nobody_would_keep_it():
    drop, keep = ruling_on("c3"), ruling_on("c3", is_dropped=False)
    given = [drop], [keep], [drop, keep], [ruling_on("gone")]
    assert [graded(each).score for each in given] == [100, 75, 75, 75]


def test_dropping_a_case_does_not_pay_for_a_fixed_answer():
    runs = (structs.replace(run(3, ["c3"]), gives_fixed_answer=True),)
    assert graded(ruling_on("c3"), runs=runs, policy={"fixed_answer_share": 0.5}).score == 50


def test_what_is_a_conflict():
    assert graded(decision(done()), decision(done(other=-1)), policy=STYLE).has_conflict
    assert not graded(decision(SetScore(40), work="old"), decision(SetScore(60))).has_conflict
    typed = [structs.replace(decision(SetScore(score)), at=None) for score in (40, 60)]
    assert (graded(typed).has_conflict, graded(typed).score) == (False, 60)


@pytest.mark.parametrize(
    ("what", "work", "standing"),
    [
        (RuleOnWording("SIM", "Yes", "slip"), None, Standing.ACCEPTED),
        (RuleOnWording("Sim", "yes", "wrong"), None, Standing.WRONG),
        (ForgivenBefore(("c0",)), "w", Standing.ACCEPTED),
        (ForgivenBefore(("c0",)), "old", Standing.PROPOSED),
    ],
)
def test_the_standing_of_a_proposed_slip(what, work, standing):
    assert Decided([decision(what, work)], "w").rulings.standing(SLIP) is standing


def test_a_score_is_never_rounded_up_to_full_marks():
    settings = settings_of({"name": "big", "points": 99.999}, {"name": "small", "points": 0.001})
    assert tally(settings, outcomes(big=[PASS], small=[WRONG])).score == 99.99


def test_a_group_with_no_cases_loses_nothing():
    assert tally(settings_of(), []).score == 100


@pytest.mark.parametrize(
    ("points", "cases", "fees"),
    [
        (1, [slipped("small", 0), slipped("big", 1)], {0: 1, 1: 2}),
        (3, [slipped("small", 0, 1)], {0: 2, 1: 1}),
        (0.001, [slipped("small", 0)], {0: 0.01}),
    ],
    ids=["alone", "together", "at least a cent"],
)
def test_slips_cost_no_more_than_their_cases(points, cases, fees):
    groups = {"name": "small", "points": points}, {"name": "big", "points": 50}
    assert tally(settings_of(*groups, slips={"fee": 2, "max_fees": 6}), cases).fees == fees


def test_evidence_is_weighed_by_points_and_no_rule_of_structure_gives_any():
    rule = {"id": "r", "title": "R", "check": "method returns", "type": "int"}
    settings = settings_of(
        {"name": "easy", "points": 20, "needs": {}},
        {"name": "big", "points": 30},
        {"name": "small", "points": 10},
        {"name": "form", "points": 40, "rules": [rule]},
    )
    cases = outcomes(easy=[PASS], big=[PASS], small=[WRONG], form=[PASS])
    assert tally(settings, cases).groups["easy"].score == 15


def test_a_fixed_answer_earns_only_its_share():
    settings = settings_of(fixed_answer_share=0.5)
    assert tally(settings, outcomes(all=[PASS, WRONG]), fixed_answer=True).score == 25


def test_a_main_that_does_nothing_does_not_cost_the_points_of_right_functions():
    settings = settings_of(
        {"name": "main", "points": 20},
        {"name": "functions", "points": 70, "unit_tests": ["tests"]},
        {"name": "style", "points": 10, "command": "ruff check"},
        fixed_answer_share=0,
    )
    cases = outcomes(main=[PASS, WRONG], functions=[PASS], style=[PASS])
    assert tally(settings, cases, fixed_answer=True).score == 80


def test_what_a_fixed_answer_passes_is_no_evidence_for_another_group():
    settings = settings_of(
        {"name": "main", "points": 60},
        {"name": "functions", "points": 30, "unit_tests": ["tests"]},
        {"name": "style", "points": 10, "command": "ruff check", "needs": {"share": 0.3}},
        fixed_answer_share=0,
    )
    for functions, score in ((WRONG, 0), (PASS, 40)):
        cases = outcomes(main=[PASS, WRONG], functions=[functions], style=[PASS])
        assert tally(settings, cases, fixed_answer=True).score == score


@pytest.mark.parametrize(
    ("share", "needed", "reasons"),
    [(1, 1, ["style"]), (0.5, 1, ["The", "style"]), (0.5, 0.5, ["The"])],
)
def test_only_the_rules_that_withheld_points_are_named(share, needed, reasons):
    groups = [
        {"name": "main", "points": 90},
        {"name": "style", "points": 10, "command": "ruff check", "needs": {"share": needed}},
    ]
    cases = tuple(outcomes(main=[PASS, WRONG], style=[PASS]))
    runs = (Run(status=Status.GRADED, cases=cases, gives_fixed_answer=True),)
    fixed = graded(runs=runs, policy={"groups": groups, "fixed_answer_share": share})
    shown = [GroupInfo("main", "", 90), GroupInfo("style", "", 10, ("main",))]
    assert [each.split()[0] for each in withheld_sentences(fixed, shown)] == reasons


def test_a_student_sees_nothing_of_a_hidden_case():
    case = Outcome("secret", "all", WRONG, hidden=True, summary="secret")
    slips = (
        structs.replace(SLIP, also=(("secret", "secret"),), case_ids=("secret",)),
        structs.replace(SLIP, printed="secret", hidden=True),
    )
    seen = for_student(result("ada", "", 0, "", cases=(case,), slips=slips))
    assert "secret" not in repr(seen)


@pytest.mark.parametrize(
    "ids", [{"ada": "2"}, {"bo": "1", "cy": "1"}], ids=["namesake", "shared id"]
)
def test_a_decision_reaches_nobody_who_may_be_somebody_else(ids):
    everyone = [
        structs.replace(ADA, student=name, platform="canvas", platform_id=number)
        for name, number in ids.items()
    ]
    by_file = {Path("1.json"): [decision(SetScore(40), platform_id="1")]}
    assert not ClassDecisions(by_file, everyone, []).about(everyone[0]).decisions


def test_the_overrides_give_a_student_only_one_final_score(tmp_path):
    text = "adjustments: [{student: ada, score: 1, reason: x}, {student: ada, score: 2, reason: y}]"
    with pytest.raises(InputError, match="final score"):
        load_overrides(write(tmp_path, {"o.yaml": text}) / "o.yaml", [ADA], {"a": []})


def test_a_review_of_1_1_keeps_repeated_changes_and_unfinished_marks(tmp_path):
    review = {"format": 1, "student": "ada", "marks": {"style": {}}}
    review["changes"] = [{"points": -5, "reason": "x"}] * 2
    path = write(tmp_path, {"ada.yaml": json.dumps(review)}) / "ada.yaml"
    marks, *changes = read_review(path)
    assert (marks.what.is_done, graded(changes).score) == (False, 65)


def test_lateness_from_1_1_is_worked_out_again_where_there_is_a_time(tmp_path):
    old = tuple(result("ada", "", 90, "", late=True, submitted=when) for when in (DUE, None))
    hand_ins = upgraded_hand_ins(tmp_path, Results(submissions=old))
    assert [each.late for each in hand_ins] == [False, True]


def test_only_the_cases_that_1_1_forgave_stay_forgiven(tmp_path):
    cases = Outcome("c0", "all", Verdict.SLIP), Outcome("c1", "all", WRONG)
    hand_in = structs.replace(ADA, runs=(Run(status=Status.GRADED, cases=cases),))
    record_what_was_forgiven(tmp_path, [hand_in])
    (path,) = tmp_path.glob("review/a/*/*.json")
    assert [(each.what.cases, each.work) for each in read_saved(path)] == [(("c0",), "w")]


def test_a_folder_from_1_1_is_not_scored_by_other_settings(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format-2-slips", tmp_path / "copy")
    path = folder / "assignment/assignment.yaml"
    path.write_text(path.read_text().replace("points: 100", "points: 50"))
    said = grade_here("export", "junit", "--results", folder / "out")
    assert "have changed since this run" in said.stdout + said.stderr


def uploaded(folder, *own, book=CANVAS):
    """The cell of Bo, who has 7.00 so far, or None if it is left alone."""
    everyone = [result("leezoe", "401", 50, "canvas"), *own]
    rows, _ = export(folder, "canvas", book, "--column", "8", everyone=everyone)
    return cells(rows).get("403")


@pytest.mark.parametrize(
    ("facts", "cell"),
    [
        ({}, "10.00"),
        ({"flag_facts": (Flag(FlagKind.DECISIONS_CONFLICT, ("A and B", "score")),)}, None),
        ({"score_if_accepted": 98}, None),
        ({"status": Status.REFUSED, "score": 0}, None),
        ({"status": Status.REFUSED, "adjustments": (Adjustment(50, "By hand"),)}, "10.00"),
        ({"status": Status.NO_SUBMISSION, "adjustments": (Adjustment(50, "On paper"),)}, "10.00"),
    ],
)
def test_a_score_is_uploaded_only_once_it_is_settled(tmp_path, facts, cell):
    assert uploaded(tmp_path, structs.replace(result("bek", "403", 50, "canvas"), **facts)) == cell


def test_neither_of_two_results_for_one_student_is_uploaded(tmp_path):
    assert uploaded(tmp_path, result("bek", "403", 50, "canvas"), result("bek", "", 90, "")) is None


@pytest.mark.parametrize("old", ["17.125", "A-", "85%", "complete", "-2"])
def test_an_absence_replaces_no_grade_even_one_that_cannot_be_read(tmp_path, old):
    assert uploaded(tmp_path, absent("Ek, Bo", "403"), book=CANVAS.replace("7.00", old)) is None


@pytest.mark.parametrize("old", ["", "-", "0"])
def test_an_absence_is_0_where_there_is_no_grade(tmp_path, old):
    assert uploaded(tmp_path, absent("Ek, Bo", "403"), book=CANVAS.replace("7.00", old)) == "0.00"


def test_extra_credit_is_capped_only_where_it_cannot_be_imported(tmp_path):
    assert uploaded(tmp_path, result("bek", "403", 110, "canvas")) == "22.00"
    rows, _ = export(tmp_path, "moodle", MOODLE, everyone=[result("Bo Ek", "403", 110, "moodle")])
    assert rows[1][3] == "20.00"
