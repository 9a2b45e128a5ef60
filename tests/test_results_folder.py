"""No mark is lost between a regrade, the desk, the exports and other TAs' copies of the folder."""

import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from helpers import (
    PYTHON,
    ROOT,
    grade,
    grade_class,
    grade_here,
    greeting,
    read_results,
    scores,
    snapshot,
    write,
)

from grader._grading.results_folder import ResultsFolder
from grader._web.desk import Desk

RUBRIC = "rubric: [{name: style, points: 10, items: [{id: names, points: -1, say: Names}]}]"


class Ta:
    """One who uses the desk's forms."""

    def __init__(self, folder, name):
        self.desk = Desk(ResultsFolder(folder), name)
        self.desk._write_soon = lambda: None  # so that each test says when
        self.client = self.desk.app.test_client()

    def page(self, student):
        return self.client.get(f"{self.desk.home}student/greet.{student}").text

    def send(self, student, page=None, **fields):
        version = re.search(r'id="version"[^>]*>([^<]*)', page or self.page(student))[1]
        path = f"{self.desk.home}student/greet.{student}"
        return self.client.post(path, data={"version": version, **fields})

    def remove(self, student, place):
        ids = re.findall(r'name="decision" value="(\w+)', self.page(student))
        return self.send(student, action="remove", decision=ids[place])

    def adjust(self, student, kind, value, **more):
        return self.send(student, action="change", kind=kind, value=value, reason="Why", **more)


def course_in(folder, extra=""):
    assignment = greeting(folder, "python", extra=extra)
    work = write(folder / "class", {"ada/a.py": PYTHON, "bo/a.py": PYTHON.replace("{name}", "Ada")})
    grade_class(work, "--assignment", assignment)
    return SimpleNamespace(
        assignment=assignment,
        work=work,
        out=folder / "out",
        regrade=lambda: grade_class(work, "--assignment", assignment),
        written=lambda: {
            r["student"]: r["score"] for r in read_results(folder / "out")["submissions"]
        },
    )


@pytest.fixture
def course(tmp_path):
    return course_in(tmp_path)


def test_a_desk_that_was_open_before_a_regrade_does_not_undo_it(course):
    ta = Ta(course.out, "ta")
    ta.adjust("ada", "points", "-5")
    write(course.work, {"bo/a.py": PYTHON})
    course.regrade()
    record = (course.out / ".run/run.json").read_bytes()
    ta.desk.write_reports()
    grade_here("export", "junit", "--results", course.out)
    assert course.written() == {"ada": 95, "bo": 100}
    assert (course.out / ".run/run.json").read_bytes() == record


def test_two_tas_folders_can_be_copied_over_each_other(tmp_path):
    course = course_in(tmp_path, RUBRIC)
    other = shutil.copytree(course.out, tmp_path / "other")
    one, two = Ta(course.out, "same"), Ta(other, "same")
    one.send("ada", action="finish", comment="Neat", **{"item.style.names": "on"})
    two.send("ada", action="marks", comment="Good names")
    two.adjust("ada", "points", "2")
    one.adjust("bo", "score", "60")
    two.adjust("bo", "score", "70")
    for source, target in ((other, course.out), (course.out, other)):
        shutil.copytree(source / "review", target / "review", dirs_exist_ok=True)

    ada = course.regrade()["ada"]
    assert (ada["score"], [c["text"] for c in ada["comments"]]) == (111, ["Neat", "Good names"])
    said = grade_here("export", "feedback", "--results", other).stdout
    assert "decisions conflict (see `grade review`): bo" in said
    first = re.search(r'name="decision" value="(\w+)"', one.page("bo"))[1]
    one.send("bo", action="choose", decision=first)
    bo = course.regrade()["bo"]
    assert (bo["score"], bo["flags"]) == (60, [])


def test_a_refused_save_takes_nothing_with_it(course):
    one, two = Ta(course.out, "one"), Ta(course.out, "two")
    stale = two.page("bo")
    assert one.adjust("bo", "points", "5").status_code == 200
    saved = snapshot(course.out / "review")
    assert two.adjust("bo", "points", "9", page=stale).status_code == 409
    write(course.assignment, {"all.yaml": "{group: all, cases: [{id: x, title: X, expected: y}]}"})
    refused = Ta(course.out, "two").send("bo", action="mend", **{"file.a.py": PYTHON})
    assert (refused.status_code, "have changed since this run" in refused.text) == (422, True)
    assert snapshot(course.out / "review") == saved


def test_a_folder_that_cannot_be_written_is_told_as_such(course):
    write(course.out, {"review": "A file is in the way, which stops even root."})
    refused = Ta(course.out, "ta").adjust("ada", "points", "5")
    assert (refused.status_code, refused.text[:24]) == (422, "Not saved. Cannot write ")


def test_a_kill_in_mid_write_leaves_nothing_among_the_reports(course):
    write(course.out, {"overrides.yaml": "adjustments: [{student: ada, points: -5, reason: x}]"})
    before = snapshot(course.out).keys()
    dying = (
        "import os, pathlib, grader; pathlib.Path.replace = lambda *_: os._exit(9); grader.main()"
    )
    done = subprocess.run([sys.executable, "-c", dying, "export", "junit", "--results", course.out])
    left = snapshot(course.out).keys() - before
    assert (done.returncode, {name.rpartition("/")[0] for name in left}) == (9, {".run/staging"})
    course.regrade()
    assert snapshot(course.out).keys() == before


def test_a_mend_outlasts_a_stray_file_and_a_renamed_assignment_is_noticed(course):
    Ta(course.out, "ta").send("bo", action="mend", deduction="5", **{"file.a.py": PYTHON})
    write(course.work, {"bo/out.txt": "A TA ran it here."})
    assert course.regrade()["bo"]["score"] == 95
    settings = course.assignment / "assignment.yaml"
    settings.write_text(settings.read_text().replace("name: greet", "name: lab1"))
    said = grade(course.work, "--assignment", course.assignment, "--out", course.out).stderr
    assert "review/greet are not used" in said


def test_a_mend_reaches_the_whole_team_and_an_adjustment_does_not(tmp_path):
    team = (
        "submission_1: {':submitters': [{':name': ada, ':sid': '1'}, {':name': bo, ':sid': '2'}]}"
    )
    work = write(tmp_path / "gs", {"submission_1/a.py": "prnt", "submission_metadata.yml": team})
    options = ("--assignment", greeting(tmp_path, "python"))
    grade_class(work, *options)
    ta = Ta(tmp_path / "out", "ta")
    ta.send("ada", action="mend", deduction="5", **{"file.a.py": PYTHON})
    ta.adjust("ada", "points", "-1")
    assert scores(grade_class(work, *options)) == {"ada": 94, "bo": 95}

    other = shutil.copytree(tmp_path / "out", tmp_path / "other")
    for folder, student, deduction in ((other, "bo", "30"), (tmp_path / "out", "ada", "6")):
        Ta(folder, "ta").send(student, action="mend", deduction=deduction, **{"file.a.py": PYTHON})
    shutil.copytree(other / "review", tmp_path / "out/review", dirs_exist_ok=True)
    assert all("conflict" in each["flags"][0] for each in grade_class(work, *options).values())


def test_an_export_follows_a_deadline_that_has_moved(tmp_path):
    late = "late: {due: 2026-02-%d 23:59, percent_per_day: 10}"
    work = write(tmp_path / "class", {"Lab_ada_attempt_2026-02-13-12-00-00_a.py": PYTHON})
    assert scores(
        grade_class(work, "--assignment", greeting(tmp_path, "python", extra=late % 11))
    ) == {"ada": 80}
    greeting(tmp_path, "python", extra=late % 14)
    grade_here("export", "junit", "--results", tmp_path / "out")
    assert "(100 of 100)" in (tmp_path / "out/junit.xml").read_text()


def test_a_folder_from_1_1_opens_with_its_scores_comments_and_mends(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format-2", tmp_path / "copy")

    def kept():
        keys = ("score", "comments", "mended", "hand_marks", "adjustments")
        return [[each[key] for key in keys] for each in read_results(folder / "out")["submissions"]]

    before, reviews = kept(), snapshot(folder / "out/review")
    assert grade_here("export", "feedback", "--results", folder / "out").stderr == ""
    assert (read_results(folder / "out")["format"], kept()) == (3, before)
    assert snapshot(folder / "out/review") == reviews


@pytest.mark.parametrize("is_opened_first", [False, True])
def test_what_1_1_forgave_stays_forgiven_for_the_same_work_alone(tmp_path, is_opened_first):
    folder = shutil.copytree(ROOT / "tests/stored/format-2-slips", tmp_path / "copy")
    if is_opened_first:
        grade_here("export", "junit", "--results", folder / "out")
    shutil.copy(folder / "class/ann.py", folder / "class/new.py")
    said = grade("class", "--assignment", "assignment", "--out", "out", cwd=folder).stdout
    results = {each["student"]: each for each in read_results(folder / "out")["submissions"]}
    assert scores(results) == {"ann": 98, "bo": 75, "new": 25}
    assert "bo 98 -> 75 (1 case from slip to wrong output" in said


def test_dropping_a_case_in_a_folder_from_1_1_regrades_nobody_by_the_new_rule(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format-2-slips", tmp_path / "copy")
    cases = folder / "assignment/all.yaml"
    cases.write_text(cases.read_text().replace("title: A word", "title: One word"))
    write(folder, {"out/overrides.yaml": "dropped: [{case: sign, reason: Unfair}]"})
    grade_here("export", "junit", "--results", folder / "out")
    assert [each["score"] for each in read_results(folder / "out")["submissions"]] == [98, 98]


def test_a_ruling_from_a_page_that_did_not_show_the_last_one_is_refused(course):
    one, two = Ta(course.out, "one"), Ta(course.out, "two")
    stale, wording = two.page("ada"), {"printed": "Hi", "expected": "Hello"}
    assert one.send("ada", action="wrong", **wording).status_code == 200
    assert two.send("ada", stale, action="slip", **wording).status_code == 409
    assert two.adjust("ada", "points", "1", page=stale).status_code == 200
