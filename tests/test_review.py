"""The marking desk in a real browser, and what becomes of all that is entered there."""

from types import SimpleNamespace

import pytest
from helpers import (
    PYTHON,
    copy_of,
    curl,
    feedback,
    grade,
    grade_class,
    grade_here,
    greeting,
    read_results,
    scores,
    serving,
    wait_until,
    write,
)
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from grader._decisions.class_decisions import ClassDecisions, read_decisions
from grader._decisions.saved import as_file, new_decision, read_saved
from grader._marking.decision import Mend, Remark
from grader._marking.hand_in import HandIn

SETTINGS = """
late: {percent_per_day: 10}
rubric:
  - name: style
    points: 10
    items: [{id: names, points: -1, say: Unclear names}, {id: long, points: -2, say: Too long}]
"""
MARKUP = "<img src=x onerror=alert(1)>"
CLASS = {
    "ada/a.py": PYTHON,
    "bo/a.py": f"# {MARKUP}\n" + PYTHON.replace("{name}", "Ada"),
    "cy/a.py": PYTHON.replace('")\nprint', '"\nprint'),
}


@pytest.fixture
def course(tmp_path):
    assignment, work = (
        greeting(tmp_path, "python", extra=SETTINGS),
        write(tmp_path / "class", CLASS),
    )
    out = tmp_path / "out"

    def regrade():
        return grade_class(work, "--assignment", assignment)

    regrade()
    return SimpleNamespace(assignment=assignment, work=work, out=out, regrade=regrade)


@pytest.fixture
def desk(course, browser):
    with serving("review", course.out, "--no-browser") as (process, link):
        context, trouble = browser.new_context(), []
        context.on("weberror", trouble.append)
        context.on(
            "request", lambda request: request.url.startswith(link) or trouble.append(request)
        )

        def tab(path):
            page = context.new_page()
            page.goto(link + path)
            return page

        yield SimpleNamespace(process=process, link=link, tab=tab)
        context.close()
        assert trouble == []


def test_marking_by_keyboard_survives_a_kill_a_regrade_and_a_new_value(course, desk, tmp_path):
    page = desk.tab("student/greet.ada")
    page.get_by_label("Comment on line 2").click()
    page.keyboard.type(f"Nice {MARKUP}\n")
    expect(page.locator(".source .comment")).to_contain_text(MARKUP)
    page.keyboard.type("1cWell done")
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    expect(page).to_have_title("bo: greet")
    expect(page.locator("#waiting")).to_have_text("2")
    assert page.locator("img").count() == 0
    desk.process.kill()

    book = write(
        tmp_path,
        {
            "g.csv": "Student,ID,SIS Login ID,Section,G (7)\nPoints Possible,,,,110\nA,1,ada,s,\nB,2,bo,s,\n"
        },
    )
    said = grade("export", "canvas", "--gradebook", book / "g.csv", "--results", course.out).stdout
    assert "not yet marked: B" in said
    assert (course.out / "canvas.csv").read_text().splitlines()[2:] == ["A,1,ada,s,109.00"]
    text = feedback(course.out, "ada", "greet")
    for words in ("-1: Unclear names", "Well done", "Comment on a.py:2", "Score: 109 / 110"):
        assert words in text

    settings = course.assignment / "assignment.yaml"
    settings.write_text(settings.read_text().replace("points: -1", "points: -3"))
    assert scores(course.regrade()) == {"ada": 107, "bo": None, "cy": None}
    write(course.work, {"ada/a.py": PYTHON + "# again\n"})
    assert course.regrade()["ada"]["score"] is None
    assert (
        "Score: 100 / 100"
        in grade("check", course.work / "ada", "--assignment", course.assignment).stdout
    )


def test_mending_settling_adjusting_and_dropping(course, desk):
    page = desk.tab("queue")
    expect(page.locator(".entry").first).to_contain_text("SyntaxError")
    page.keyboard.press("n")
    expect(page).to_have_title("cy: greet")
    page.keyboard.press("m")
    page.get_by_label("Copy of a.py").fill(PYTHON)
    page.get_by_label("Deduction").fill("5")
    page.get_by_role("button", name="Regrade this copy").click()
    expect(page.locator(".score")).to_contain_text("95", timeout=60_000)
    expect(page.locator("#findings .warning")).to_have_count(0)
    page.get_by_text("Adjust, excuse or extend").click()
    page.get_by_label("Reason", exact=True).fill("Demo")
    for value, where, shown in (("lots", "#problem", "will not do"), ("-1,5", ".score", "93.5")):
        page.get_by_label("Points, days or date").fill(value)
        page.get_by_role("button", name="Add", exact=True).dblclick()
        expect(page.locator(where)).to_contain_text(shown)

    queue = desk.tab("queue")
    queue.get_by_label("Case").select_option("bob")
    queue.get_by_label("Reason for dropping").fill("Unfair")
    queue.get_by_role("button", name="Drop for everyone").click()
    expect(queue.locator("main")).to_contain_text("is dropped: Unfair", timeout=60_000)
    desk.process.terminate()
    desk.process.wait()
    at_desk = read_results(course.out)["submissions"]
    assert [each["score_so_far"] for each in at_desk] == [100, 100, 93.5]
    assert list(course.regrade().values()) == at_desk
    assert '+name = input("Name?")' in feedback(course.out, "cy", "greet")
    assert "This table counts 1 dropped case" in feedback(course.out, "bo", "greet")

    write(course.work, {"cy/a.py": "print(1"})
    again = course.regrade()["cy"]
    assert (again["status"], "set aside" in again["flags"][0]) == ("did_not_build", True)
    assert "adjustment for an earlier hand-in" in again["flags"][1]


@pytest.mark.exhaustive
def test_extending_setting_a_score_and_excusing(course, desk):
    settings = course.assignment / "assignment.yaml"
    settings.write_text(
        settings.read_text().replace("late: {", "late: {due: 2026-02-11 23:59 UTC, ")
    )
    course.regrade()

    def add(student, kind, value):
        page = desk.tab(f"student/greet.{student}")
        page.get_by_text("Adjust, excuse or extend").click()
        page.get_by_label("Kind of change").select_option(kind)
        page.get_by_label("Points, days or date").fill(value)
        page.get_by_label("Reason", exact=True).fill("Agreed")
        page.get_by_role("button", name="Add", exact=True).click()
        return page

    expect(add("ada", "until", "10 Feb 2026").locator("#problem")).to_contain_text(
        "extends nothing"
    )
    expect(add("ada", "until", "13 Feb 2026").locator("#saved")).to_have_text("Saved")
    expect(add("bo", "score", "70").locator(".score")).to_contain_text("70")
    expect(add("cy", "excuse", "").locator("#saved")).to_have_text("Saved")
    results = course.regrade()
    assert any('"until": "2026-02-13' in p.read_text() for p in course.out.glob("review/*/*/*"))
    assert (results["bo"]["score"], results["cy"]["excused"]) == (70, "Agreed")
    for student in ("bo", "cy"):
        assert "not yet marked" not in feedback(course.out, student, "greet")


def test_marked_work_is_not_regraded_on_a_bundled_namesake_by_mistake(tmp_path):
    write(tmp_path, {"game/ada/notes.pdf": "", "game/bo/notes.pdf": ""})
    write(tmp_path, {"results/review/game/ada.yaml": "{format: 1, student: ada, comment: Hm}"})
    grade_here("game", "--assignment", copy_of("game", tmp_path / "course"), cwd=tmp_path)
    assert "was marked on" in grade_here("game", cwd=tmp_path, status=2).stderr
    grade_here("game", "--assignment", "game", cwd=tmp_path)


def test_two_tabs_and_strangers(course, desk):
    one, other = desk.tab("student/greet.ada"), desk.tab("student/greet.ada")
    one.keyboard.press("1")
    expect(one.locator("#saved")).to_have_text("Saved")
    other.keyboard.press("2")
    expect(other.locator("#problem")).to_contain_text("another tab")
    (path,) = course.out.glob("review/greet/*/*")
    assert ("names" in path.read_text(), "long" in path.read_text()) == (True, False)

    root = desk.link.rsplit("/", 2)[0]
    assert curl(desk.link)[0] == 200
    for words in (
        [root],
        [f"{root}/guess/"],
        [desk.link, "-H", "Host: other.test"],
        [f"{desk.link}student/greet.ada", "-d", "action=finish", "-H", "Origin: http://other.test"],
    ):
        assert curl(*words)[0] == 403


def test_a_page_that_showed_earlier_work_cannot_mark_the_new(course, desk):
    page = desk.tab("student/greet.ada")
    write(course.work, {"ada/a.py": PYTHON + "# again\n"})
    course.regrade()
    page.keyboard.press("d")
    expect(page.locator("#problem")).to_contain_text("a new hand-in")
    assert not list(course.out.glob("review/*/*/*"))


@pytest.mark.exhaustive
def test_a_new_rubric_group_is_not_marked_by_saving_a_comment(course, desk):
    desk.tab("student/greet.ada").keyboard.press("d")
    wait_until(lambda: list(course.out.glob("review/greet/*/*")))
    with (course.assignment / "assignment.yaml").open("a") as settings:
        settings.write("  - {name: design, points: 20}\n")
    page = desk.tab("student/greet.ada")
    page.keyboard.type("cGood")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator(".score")).to_contain_text("not yet marked")


def test_a_review_stays_with_its_student_when_a_roster_gives_other_ids(tmp_path):
    write(tmp_path, {"review/a/cy.yaml": "{format: 1, student: cy, id: '3', comment: Hm}"})
    bo, cy = (
        HandIn(student=s, platform_id=n, assignment="a") for s, n in (("bo", "3"), ("cy", "4"))
    )
    decisions = ClassDecisions(read_decisions(tmp_path, "a"), [bo, cy], ())
    assert [len(decisions.about(each).decisions) for each in (bo, cy)] == [0, 1]


def test_an_export_follows_entries_that_were_withdrawn_or_copied_in(tmp_path):
    entry = "{format: 1, student: ada, changes: [{points: -50, reason: x}]}"
    write(
        tmp_path,
        {"class/ada.py": PYTHON, "class/bo.py": PYTHON, "out/review/greet/ada.yaml": entry},
    )
    assert scores(
        grade_class(tmp_path / "class", "--assignment", greeting(tmp_path, "python"))
    ) == {"ada": 50, "bo": 100}
    (tmp_path / "out/review/greet/ada.yaml").unlink()
    copied_in = {
        "bo.yaml": '{format: 1, student: bo, comment: "Bien\u00a0!\\e"}',
        "di.yaml": "{format: 1, student: di, comment: Hm}",
    }
    write(tmp_path / "out/review/greet", copied_in)
    said = grade_here("export", "feedback", "--results", tmp_path / "out").stderr
    assert "di.yaml is not used" in said
    assert "Score: 100" in feedback(tmp_path / "out", "ada", "greet")
    assert "Bien\u00a0!\\x1b" in feedback(tmp_path / "out", "bo", "greet")


def test_feedback_waits_for_the_marks(course):
    said = grade_here("export", "feedback", "--results", course.out, status=2).stderr
    assert "not yet marked: ada" in said


@given(st.text(), st.text())
def test_any_text_is_saved_as_it_was_typed(tmp_path, comment, source):
    decisions = new_decision(Remark(comment), "ta"), new_decision(Mend({"a": source}), "ta")
    path, content = as_file(tmp_path, decisions)
    assert read_saved(write(tmp_path, {path: content}) / path) == decisions
