"""The desk and `grade similar` on several assignments, with teams, attempts and late days."""

import json
import shutil
import threading
from contextlib import contextmanager
from copy import copy

import pytest
from course_helpers import HALF, RIGHT, WRONG, Term, download, late
from helpers import curl, grade_here, serving
from playwright.sync_api import expect
from werkzeug.serving import make_server

from grader._grading.results_folder import ResultsFolder
from grader._intake.submission import Sources
from grader._review.attempt_changes import changes_between
from grader._web.desk import Desk

RUBRIC = "rubric: [{name: style, points: 10, items: [{id: names, points: -1, say: Names}]}]"
MARKUP = "<img src=x onerror=alert(1)>"
SOURCE = RIGHT + "".join(f"# {n}\nx = lambda y: {'y + ' * n}1 < {n}\n" for n in range(20))
IDS = {"ada": 501, "bo": 502, "cy": 503}


def gradescope(*uploads):
    """Each is who handed it in, on which day of February, and its files."""
    files, records = {}, {}
    for members, day, own in uploads:
        folder = f"submission_{IDS[members[0]]}{day}"
        files |= {f"{folder}/{name}": content for name, content in own.items()}
        people = [{":name": name, ":sid": str(IDS[name])} for name in members]
        records[folder] = {":submitters": people, ":created_at": f"2026-02-{day:02} 09:30:00"}
    return download({**files, "submission_metadata.yml": json.dumps(records)})


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Cy's hw1 is late by an unknown time. In hw2, Ada and Bo are a team, and Cy tries thrice."""
    roster = "Name,ID\n" + "".join(f"{name},{number}\n" for name, number in IDS.items())
    rules = {"hw1": late(3) + RUBRIC, "hw2": late(10) + RUBRIC, "hw3": ""}
    term = Term(tmp_path_factory.mktemp("course"), "late_days: 3\nattempts: best", roster, **rules)
    first_try = {"main.py": f"# {MARKUP}\n{SOURCE}1/0\n", "old.py": "pass\n", "b.dat": b"\0"}
    term.hand_in(
        {
            "hw1.zip": download(
                {"bo_502_9001_main.py": SOURCE, "cy_LATE_503_9002_main.py": SOURCE}
            ),
            "hw2/1.zip": gradescope((["cy"], 9, first_try)),
            "hw2/2.zip": gradescope(
                (["ada", "bo"], 9, {"main.py": SOURCE}), (["cy"], 11, {"main.py": SOURCE})
            ),
            "hw2/3.zip": gradescope((["cy"], 20, {"new.py": WRONG})),
        }
    )
    term.grade()
    return term


@pytest.fixture
def course(graded, tmp_path):
    term = copy(graded)
    term.folder = shutil.copytree(graded.folder, tmp_path / "course")
    term.out = term.folder / "results"
    return term


def points(out):
    opened = ResultsFolder(out)
    opened.refresh()
    marked = (each for each in opened.results.submissions if each.score)
    return {f"{each.assignment}.{each.student}": each.score for each in marked}


@contextmanager
def desk_on(opened, browser):
    desk = Desk(opened, "ta")
    desk._write_soon = lambda: None
    server = make_server("127.0.0.1", 0, desk.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    context, trouble = browser.new_context(), []
    context.on("weberror", trouble.append)
    try:
        yield context.new_page(), f"http://127.0.0.1:{server.port}{desk.home}"
    finally:
        context.close()
        server.shutdown()
    assert trouble == []


def test_one_assignment_is_marked_at_a_time_and_a_team_once(course, browser):
    with desk_on(ResultsFolder(course.out), browser) as (page, link):
        page.goto(link)
        expect(page.locator("main")).to_contain_text("hw3 has no submissions yet")
        page.keyboard.press("2")
        expect(page.locator(".class tbody tr")).to_have_count(3)
        page.keyboard.press("q")
        expect(page.locator(".entry > a")).to_have_text(["ada + bo hw2", "cy hw2"])
        for key, title in (("n", "ada"), ("j", "cy"), ("j", "ada")):
            with page.expect_navigation():
                page.keyboard.press(key)
            expect(page).to_have_title(f"{title}: hw2")
        expect(page.locator("#team")).to_contain_text("ada, bo.")
        page.keyboard.type("1d")
        expect(page).to_have_title("cy: hw2")
        page.keyboard.press("d")
        expect(page.locator("h1")).to_have_text("Queue of hw2")
        assert points(course.out) == {"hw2.ada": 109, "hw2.bo": 109, "hw2.cy": 110}
        page.goto(link)
        expect(page.locator("#assignments td:nth-child(4)")).to_have_text(["2", "0"])
        page.goto(f"{link}student/hw2.bo")
        page.get_by_role("link", name="hw1 not yet marked").click()
        expect(page).to_have_title("bo: hw1")
        assert curl(f"{link}assignment/hw9/queue")[0] == 404


def test_a_save_stays_with_its_student_when_another_assignment_is_graded(course, browser):
    with desk_on(ResultsFolder(course.out), browser) as (page, link):
        page.goto(f"{link}student/hw2.cy")
        course.assign("hw0", late(1) + RUBRIC)
        course.hand_in({"hw0.zip": gradescope((["cy"], 1, {"main.py": SOURCE}))})
        course.grade("submissions/hw0.zip")
        page.keyboard.type("1d")
        expect(page).to_have_title("ada: hw2")
        assert points(course.out) == {"hw2.cy": 109}

        # Another Ada, of whom the page knew nothing.
        record = course.out / ".run/run.json"
        record.write_text(record.read_text().replace('"501"', '"601"'))
        page.keyboard.press("d")
        expect(page.locator("#problem")).to_contain_text("Not saved")


def test_the_desk_is_found_from_inside_the_course(course, monkeypatch):
    monkeypatch.chdir(course.folder / "cases/hw1")
    with serving("review", "--no-browser") as (_, link):
        assert "hw3</b> has no submissions yet" in curl(link)[1]


def test_attempts_are_listed_and_any_two_compared(course, browser):
    with desk_on(ResultsFolder(course.out), browser) as (page, link):
        page.goto(f"{link}student/hw2.cy")
        for words in (
            "Attempt 2 of 3 counts. This course takes the best score",
            "2026-02-11 09:30",
            "1 spent here, 2 left",
            "None was spent on hw1",
        ):
            expect(page.locator("#whose")).to_contain_text(words)
        page.get_by_role("link", name="What changed").first.click()
        expect(page.locator("summary")).to_contain_text(["removed It is bin", "changed", "removed"])
        expect(page.locator(".removed td:last-child")).to_have_text([f"# {MARKUP}", "1/0", "pass"])
        assert page.locator("img").count() == 0
        changes = page.url
        page.get_by_label("From").select_option("3")
        page.get_by_role("button", name="Compare").click()
        expect(page.locator("summary")).to_have_text(["main.py added", "new.py removed"])
        assert curl(changes.replace("new=2", "new=9"))[0] == 404
        assert curl(changes, "-H", "Host: other.test")[0] == 403
        assert curl(changes.replace(link, link[:-2] + "/"))[0] == 403


def test_a_huge_file_is_named_and_control_characters_are_shown():
    old = Sources({"big.py": "a\n" * 5000, "b.py": "one\ntwo\n"})
    small, big = changes_between(old, Sources({"big.py": "b", "b.py": "new\x1b\none\ntwo\n"}))
    assert (big.passages, big.note) == ([], "It is too large to show.")
    lines = [(line.old, line.new, line.text) for line in small.passages[0]]
    assert lines == [(None, 1, "new\\x1b"), (1, 2, "one"), (2, 3, "two")]


def test_similar_finds_the_course_and_keeps_to_each_assignment(course):
    def similar(*options, status=0):
        return grade_here("similar", *options, cwd=course.folder / "cases/hw1", status=status)

    def pairs():
        rows = (course.out / "similarity.csv").read_text().splitlines()[1:]
        return sorted((row.split(",")[3], *row.split(",")[:2]) for row in rows)

    similar("--assignment", "HW2")
    assert pairs() == [("hw2", "ada + bo", "cy")]
    for options in (["--assignment", "hw1"], []):
        similar(*options)
        assert pairs() == [("hw1", "bo", "cy"), ("hw2", "ada + bo", "cy")]
    assert "The nearest is 'hw2'" in similar("--assignment", "hw22", status=2).stderr
    download = course.folder / "submissions/hw1.zip"
    assert "Give --assignment" in similar("--earlier", download, status=2).stderr
    similar("--earlier", download, "--assignment", "hw1")
    assert {name for name, _, other in pairs() if ": " in other} == {"hw1"}

    course.write({"cases/hw1/all.yaml": "["})
    assert "hw1 was not compared" in similar().stderr
    similar("--assignment", "hw1", status=2)


def test_an_extension_can_make_another_attempt_count_for_one_member(tmp_path, browser):
    term = Term(tmp_path, "attempts: best", "Name,ID\nada,501\nbo,502\n", hw1=late(3) + RUBRIC)
    team, first = ["ada", "bo"], SOURCE.replace(RIGHT, HALF)
    uploads = gradescope((team, 2, {"main.py": first}), (team, 20, {"main.py": SOURCE}))
    term.hand_in({"hw1.zip": uploads})
    term.grade()
    with desk_on(ResultsFolder(term.out), browser) as (page, link):
        page.goto(f"{link}student/hw1.bo")
        page.get_by_text("Adjust, excuse or extend").click()
        page.get_by_label("Kind of change").select_option("days")
        page.get_by_label("Points, days or date").fill("30")
        page.get_by_label("Reason", exact=True).fill("Ill")
        page.get_by_role("button", name="Add", exact=True).click()
        # The editor is no live part, so this shows that the page was loaded again.
        expect(page.get_by_label("Copy of main.py")).to_have_value(SOURCE)
        page.wait_for_load_state()
        page.keyboard.press("d")
        expect(page).to_have_title("ada: hw1")
    assert points(term.out) == {"hw1.bo": 110}
    term.grade()
    assert ": 0 pairs" in grade_here("similar", cwd=tmp_path).stdout
