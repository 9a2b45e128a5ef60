"""Results that 1.1.0 stored for one assignment join a course."""

import json
import shutil

import pytest
from course_helpers import RIGHT, Term, late, moodle, worksheet
from helpers import ROOT, snapshot

STORED = ROOT / "tests/stored/format-2"
EXCUSAL = "excusals: [{student: ann, reason: Ill}]\n"


def marks(results):
    own = (each for each in results["submissions"] if each["assignment"] == "halves")
    keys = ("score", "adjustments", "comments")
    return {e["student"]: [[m["score"] for m in e["hand_marks"]], *map(e.get, keys)] for e in own}


@pytest.fixture
def term(tmp_path):
    course = Term(tmp_path, "", "Name,Login\nAnn Ash,ann\nBo Birch,bo\n", hw2="")
    shutil.copytree(STORED / "assignment", tmp_path / "cases/halves")
    course.hand_in({"hw2/ann.py": RIGHT, "hw2/bo.py": RIGHT})
    return course


@pytest.mark.parametrize(
    ("place", "options", "has_the_work"),
    [("results", [], True), ("results/halves", [], False), ("old", ["--join", "old"], True)],
)
def test_a_results_folder_joins_with_all_its_marks(term, place, options, has_the_work):
    old = shutil.copytree(STORED / "out", term.folder / place)
    if has_the_work:
        shutil.copytree(STORED / "class", term.folder / "submissions/halves")
    before = snapshot(old)
    for words in (options, []):
        assert "No score changed" in term.grade("submissions", *words)
        assert marks(term.results) == marks(json.loads(before["results.json"]))
    assert term.grades("halves")["ann"]["person"] == term.grades("hw2")["ann"]["person"] == "ann"
    assert place == "results" or snapshot(old) == before


def test_a_folder_with_marks_is_named_and_its_overrides_stay_its_own(term):
    shutil.copytree(STORED / "out", term.folder / "old")
    term.write({"old/overrides.yaml": EXCUSAL})
    assert "give --join old once" in term.grade()
    term.grade("submissions", "--join", "old")
    assert [term.grades(name)["ann"]["excused"] for name in ("halves", "hw2")] == ["Ill", ""]

    term.write({"old/overrides.yaml": ""})
    assert "is there and differs" in term.grade("submissions", "--join", "old", status=2)


def test_overrides_stay_with_the_only_assignment_that_they_were_used_for(term):
    term.override(EXCUSAL)
    term.grade("submissions/hw2")
    shutil.copytree(STORED / "class", term.folder / "submissions/halves")

    term.override(EXCUSAL + "adjustments: [{student: bo, points: -5, reason: For which?}]")
    assert "say which is meant" in term.grade(status=2)
    term.override(EXCUSAL)
    assert "stays with hw2" in term.grade()
    assert [term.grades(name)["ann"]["excused"] for name in ("halves", "hw2")] == ["", "Ill"]


def test_moodles_lateness_outlasts_a_worksheet_that_was_given_by_name(tmp_path):
    term = Term(tmp_path, hw1=late(10))
    sheet = worksheet((1, "Ada Byron", "ada", "1 day 20 hours", 12))
    term.write({"submissions/hw1.zip": moodle({"Ada Byron_1": RIGHT}), "sheet.csv": sheet})
    term.grade("submissions/hw1.zip", "--roster", "sheet.csv", "--out", "results/hw1")
    (tmp_path / "sheet.csv").unlink()
    assert "submissions/hw1.csv" in term.grade()
    assert term.scores("hw1")["Ada Byron"] == 80


def test_a_late_hand_in_adds_to_joined_results_whose_download_is_gone(term):
    old = shutil.copytree(STORED / "out", term.folder / "old")
    term.grade("submissions", "--join", "old")
    term.write({"mail/zed/main.c": (STORED / "class/ann.c").read_text()})
    term.grade("mail/zed", "--assignment", "halves")
    now = marks(term.results)
    del now["zed"]
    assert now == marks(json.loads((old / "results.json").read_text()))


def test_overrides_in_the_wrong_place_are_named(term):
    term.write({"overrides.yaml": EXCUSAL, "results/overrides/hw2.yaml.txt": EXCUSAL})
    assert term.grade().count("is not used. Overrides are read from") == 2
