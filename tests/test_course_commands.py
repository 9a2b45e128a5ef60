"""Starting a course, and the commands that need no name in one."""

import subprocess
from pathlib import Path

import pytest
from helpers import PYTHON, curl, grade, grade_here, greeting_case, serving, snapshot, write

from grader._cli.common import default_results_folder
from grader._course.course import Course, CourseSettings
from grader._course.settings_file import load_settings


def assignment(name, language="python", extra=""):
    settings = f"name: {name}\nlanguage: {language}\ngroups: [{{name: all, points: 100}}]\n"
    return {
        f"cases/{name}/assignment.yaml": f"{settings}reference: {{solution: reference}}\n{extra}",
        f"cases/{name}/all.yaml": f"group: all\ncases:\n{greeting_case('Ada')}",
        f"cases/{name}/reference/a.py": PYTHON,
    }


@pytest.fixture
def course(tmp_path):
    files = {"course.yaml": "format: 1", "submissions/hw2/ada/a.py": PYTHON, "mine/a.py": PYTHON}
    return write(tmp_path / "cs1", files | assignment("hw1") | assignment("hw2"))


def test_a_new_course_keeps_decisions_in_git_and_nothing_derived(tmp_path):
    assert "cd 'CS 1: fall'\n" in grade_here("init", "--course", "CS 1: fall", cwd=tmp_path).stdout
    folder = tmp_path / "CS 1: fall"
    assert Course(folder).settings() == CourseSettings(title="CS 1: fall")
    kept = ["results/overrides.yaml", "results/overrides/hw1.yaml", "results/review/hw1/ta/1.json"]
    write(folder, dict.fromkeys([*kept, "results/.run/run.json", "results/report.html"], "x"))
    script = "git init -q && git ls-files --others --exclude-standard"
    listed = subprocess.run(script, shell=True, cwd=folder, capture_output=True, text=True)
    assert listed.stdout.split() == [".gitignore", "course.yaml", *kept]


@pytest.mark.parametrize(
    ("file", "status", "words"),
    [
        (".gitignore", 0, "These lines belong in it"),
        ("course.yaml", 2, "already exists"),
        ("course.yml", 2, "Rename it"),
        ("submissions", 2, "is a file"),
    ],
)
def test_starting_a_course_overwrites_nothing(tmp_path, file, status, words):
    done = grade_here("init", "--course", cwd=write(tmp_path, {file: "mine"}), status=status)
    assert words in done.stdout + done.stderr
    assert snapshot(tmp_path)[file] == b"mine"
    assert len(snapshot(tmp_path)) == (1 if status else 2)


def test_a_new_assignment_goes_into_cases_unless_a_path_is_given(course):
    said = grade("init", "hw3", cwd=course / "mine").stdout
    assert "grade audit hw3\n" in said
    assert "../submissions/hw3.zip" in said
    assert load_settings(course / "cases/hw3").name == "hw3"
    assert "already exists" in grade_here("init", "HW3", cwd=course, status=2).stderr
    grade_here("init", "./hw4", "--from", "hw1", cwd=course)
    assert load_settings(course / "hw4").name == "hw1"


def test_a_copy_in_a_course_gets_its_own_name(course):
    said = grade_here("init", "hw3", "--from", "hw2", cwd=course / "submissions").stdout
    assert load_settings(course / "cases/hw3").name == "hw3"
    assert "still hw2's" in said


@pytest.mark.parametrize("has_its_file", [True, False])
def test_a_name_is_found_in_the_course_before_the_bundled_ones(course, has_its_file):
    write(course, assignment("game", extra="title: Our own"))
    if not has_its_file:
        (course / "course.yaml").unlink()
    assert "Our own" in grade_here("spec", "game", cwd=course / "mine").stdout
    assert "Our own" not in grade_here("spec", "game", cwd=course.parent).stdout
    assert "one of game, hw1, hw2" in grade_here("spec", "hw3", cwd=course, status=2).stderr


def test_the_results_are_the_courses(course, monkeypatch):
    monkeypatch.chdir(course / "mine")
    assert default_results_folder() == Path("../results")
    Path("results").mkdir()
    assert default_results_folder() == Path("results")
    (course / "results").mkdir()
    assert default_results_folder() == Path("../results")


def test_check_tells_the_assignment_by_its_place_or_language_and_never_guesses(course):
    assert (
        '"assignment":"hw2"' in grade("check", "--json", cwd=course / "submissions/hw2/ada").stdout
    )
    assert "one of hw1, hw2" in grade_here("check", "mine", cwd=course, status=2).stderr
    write(course, assignment("hw2", "c") | {"cases/hw3/assignment.yaml": "\tbroken"})
    done = grade("check", "mine", "--json", cwd=course)
    assert '"assignment":"hw1"' in done.stdout
    assert "hw3 is left out" in done.stderr


def test_hunt_tells_the_assignment_by_its_place(course):
    write(course, {"cases/hw2/all.yaml": "\tbroken"})
    assert "hw2/all.yaml" in grade_here("hunt", "submissions/hw2", cwd=course, status=2).stderr


def test_regenerate_goes_through_the_course_past_a_broken_assignment(course):
    write(course, {"cases/hw1/all.yaml": "\tbroken"})
    done = grade("regenerate", "--check", cwd=course, status=2)
    assert "hw1 is left out" in done.stderr
    assert done.stdout == "hw2: 1 case, up to date.\n"


def test_serve_offers_those_that_work_and_tells_students_nothing_of_the_rest(
    course, monkeypatch, capfd
):
    write(course, assignment("hw3", "{name: Odd, suffixes: [.odd], run: 'no-such-tool {main}'}"))
    write(course, {"cases/hw1/all.yaml": "\tbroken", "cases/hw2/hidden/all.yaml": "\tnever read"})
    monkeypatch.chdir(course / "mine")
    with serving("serve", "-j", 1) as (_, link):
        front, checked = curl(link)[1], curl("-F", "work=@a.py", f"{link}check")
    assert [name in front for name in ("hw1", "hw2", "hw3")] == [False, True, False]
    assert checked[0] == 200
    said = capfd.readouterr().err
    assert "hw1 is left out" in said
    assert "hw3 is left out" in said
    assert "all.yaml" in grade_here("serve", "hw1", "hw2", "--port", 0, status=2).stderr


def test_serve_needs_a_name_outside_a_course(tmp_path):
    assert "Name an assignment" in grade_here("serve", cwd=tmp_path, status=2).stderr
