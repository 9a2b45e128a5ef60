"""A synthetic course as 1.2.0 stored it, with a download that is gone and results that were joined.

Nothing in tests/stored may ever be edited: it stands for what users have kept.
"""

import json
import shutil
from typing import get_args

import msgspec
import pytest
from helpers import ROOT, grade, grade_class, read_results, scores
from test_overrides import holds

from grader._decisions.saved import read_saved
from grader._decisions.taking_back import TakeBack
from grader._grading import run_record
from grader._grading.planning import open_assignment
from grader._grading.results_folder import ResultsFolder
from grader._marking.decision import AnyAct
from grader._marking.results import load_results

STORED = ROOT / "tests/stored/course-1"
KINDS = ROOT / "tests/stored/kinds-3"
KEPT = (
    *("assignment", "student", "person", "score", "excused", "comments", "hand_marks", "mended"),
    *("adjustments", "attempts", "late_by", "late_days", "settled"),
)


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def grades_in(out):
    return [{key: r[key] for key in KEPT if key in r} for r in read_results(out)["submissions"]]


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(STORED, tmp_path / "course")


def test_its_results_and_records_open_whole():
    out = STORED / "results"
    for folder in (out, run_record.last_run_folder(out)):
        assert holds(as_json(load_results(folder)), read_results(folder))
    record = run_record.load_record(out)
    assert holds(as_json(record), json.loads(run_record.record_file(out).read_text()))
    for intake in record.course.intakes.values():
        assert all(run_record.kept_sources(out, each.kept_as).files for each in intake.receipts)


def test_its_decisions_open_whole():
    for path in STORED.glob("results/review/*/*/*.json"):
        assert holds(as_json(read_saved(path)), json.loads(path.read_text())["decisions"])


def test_every_kind_of_decision_has_a_sample():
    saved = [d for path in STORED.parent.glob("*/*/review/*/*/*.json") for d in read_saved(path)]
    assert {type(each.what) for each in saved} == {*get_args(AnyAct), TakeBack}
    assert any(each.for_all_who for each in saved)


def test_its_grades_are_derived_again(course):
    (course / "results/results.json").unlink()
    ResultsFolder(course / "results").write()
    assert holds(read_results(course / "results"), read_results(STORED / "results"))


def test_a_regrade_keeps_its_grades(course):
    grade("submissions/", "--no-cache", cwd=course)
    assert holds(grades_in(course / "results"), grades_in(STORED / "results"))


@pytest.mark.parametrize("name", ["total", "guess"])
def test_the_other_kinds_of_test_still_give_right_work_full_marks(tmp_path, name):
    work = shutil.copytree(KINDS / "work" / name, tmp_path / "class/ada")
    assert scores(grade_class(work.parent, "--assignment", KINDS / name)) == {"ada": 100}


def test_a_chosen_python_and_its_packages_open_whole():
    usage = open_assignment(str(KINDS / "usage"))
    assert (usage.settings.python, usage.settings.packages) == ("3.13", ("six",))
    assert usage.cases[0].expected.called == "tool.py"
