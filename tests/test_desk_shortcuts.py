"""What saves a TA's time at the desk: reuse, one decision for many, their own order, a split."""

import re
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import PYTHON, SLIPS, grade_class, greeting, read_results, wait_until, write
from playwright.sync_api import expect
from test_desk_in_a_course import MARKUP, RUBRIC, desk_on
from test_results_folder import Ta

from grader._base.errors import HarnessError
from grader._course.settings import RubricGroup, RubricItem
from grader._decisions.class_decisions import ClassDecisions
from grader._decisions.saved import new_decision
from grader._grading.results_folder import ResultsFolder
from grader._marking.decided import Decided
from grader._marking.decision import AddItem, AddPoints, Marks, Remark
from grader._marking.hand_in import HandIn
from grader._marking.hand_marks import with_added_items
from grader._web import desk_writer
from grader._web.desk import Desk

ALWAYS_ADA = PYTHON.replace("{name}", "Ada")
CLASS = {"ada": PYTHON, "bo": ALWAYS_ADA, "cy": f"# Mine\n{PYTHON}(\n", "di": ALWAYS_ADA + "# Di\n"}
LATE = "late: {due: 2026-02-11 23:59, percent_per_day: 10}\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    write(folder, {f"class/{name}/a.py": code for name, code in CLASS.items()})
    grade_class(folder / "class", "--assignment", greeting(folder, "python", extra=LATE + RUBRIC))
    return folder


@pytest.fixture
def out(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "copy") / "out"


def now(out):
    opened = ResultsFolder(out)
    opened.refresh()
    return opened.results.submissions


def so_far(out):
    return [each.current_score for each in now(out)]


@pytest.fixture
def desk(out, browser):
    opened = ResultsFolder(out)
    with desk_on(opened, browser) as (page, link):

        def go(*keys):
            for key in keys:
                with page.expect_navigation():
                    page.keyboard.press(key)

        page.goto(f"{link}student/greet.ada")
        yield SimpleNamespace(page=page, link=link, opened=opened, go=go)


def test_a_comment_is_offered_again_and_becomes_a_rubric_item(desk, out):
    page, offers = desk.page, desk.page.locator("#offers li")
    page.keyboard.type(f"cSay {MARKUP}\nGood work")
    page.keyboard.press("Escape")
    desk.go("j")
    page.keyboard.type("l\nimg")
    expect(offers).to_have_text([f"Say {MARKUP}"])
    for key in ("ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Make an item").click()
    page.keyboard.type("-3\n")
    expect(page.get_by_role("checkbox", name="Say")).to_be_checked()
    desk.go("d")
    page.goto(f"{desk.link}student/greet.ada")
    page.keyboard.press("2")
    assert page.locator("img").count() == 0
    desk.go("d")
    assert so_far(out)[:2] == [107, 57]
    desk.go("q")
    page.get_by_label("Points of the item").fill("-5")
    page.keyboard.press("Enter")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert so_far(out)[:2] == [105, 55]


def test_a_new_item_moves_nobody_who_does_not_have_it():
    group = RubricGroup("style", 10, items=(RubricItem("good", 5, "Good"),))
    added = Decided([new_decision(AddItem("style", "bad", -1, "Bad"), "ta")])
    assert with_added_items(group, added).starts_at == 0


def test_one_decision_for_many_is_previewed_and_undone_as_one(desk, out):
    page = desk.page
    desk.go("j", "e", "1")
    page.get_by_label("Comment", exact=True).fill(MARKUP)
    for text in ("4", "Nearly\n"):
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    expect(page.locator("#preview tbody td.number")).to_have_text(["50", "54"] * 2)
    assert so_far(out) == [100, 50, 0, 50]

    Ta(out, "other").adjust("di", "points", "-1")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("Preview it again")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text("53")
    expect(page.locator("#apply")).to_be_focused()
    desk.go("Enter")
    assert so_far(out) == [100, 54, 0, 53]
    assert [len(each.comments) for each in now(out)] == [0, 1, 0, 1]
    assert page.locator("img").count() == 0

    # The student's own comment and undo leave it alone.
    ta = Ta(out, "ta")
    assert ta.send("bo", action="undo").status_code == 422
    ta.send("bo", action="marks", comment="Own")
    page.keyboard.press("u")
    expect(page.get_by_role("button", name="Undo for all")).to_have_count(0)
    assert so_far(out) == [100, 50, 0, 49]
    assert [comment.text for each in now(out) for comment in each.comments] == ["Own"]


def test_j_and_k_follow_the_search_and_the_sort(desk):
    page = desk.page
    desk.go("Escape")
    for _ in range(2):
        page.get_by_role("button", name="student").click()
    page.get_by_role("searchbox").fill("wrong")
    page.keyboard.press("Enter")
    page.wait_for_url("**/student/greet.di")
    for key, title in (("j", "bo"), ("j", "di"), ("k", "bo")):
        desk.go(key)
        expect(page).to_have_title(f"{title}: greet")
    expect(page.locator("#place")).to_have_text("2 of 2 in your list")


def test_marking_goes_on_while_a_mend_regrades_and_a_failed_one_keeps_its_text(desk, out):
    page, go_on, run = desk.page, threading.Event(), desk.opened._run
    failures = [HarnessError("The sandbox broke.")]

    def slowly(*arguments):
        go_on.wait(30)
        if failures:
            raise failures.pop()
        run(*arguments)

    desk.opened._run = slowly
    page.goto(f"{desk.link}student/greet.cy")
    page.keyboard.press("m")
    expect(page.locator(".editor pre")).to_have_text("1\n2\n3\n4\n5")
    page.keyboard.press("Backspace")  # the caret is after the line that the error names
    page.keyboard.press("Control+Enter")
    expect(page.locator("#regrades")).to_contain_text("Regrading")
    assert page.inner_text("#saved") == ""  # as the mend is not on disk yet
    page.keyboard.press("1")
    desk.go("j")
    go_on.set()
    expect(page.locator("#regrades")).to_contain_text("was not saved. The sandbox broke.")
    page.locator("#regrades a").click()
    expect(page.get_by_label("Copy of a.py")).to_have_value(f"# Mine\n{PYTHON}\n")
    page.wait_for_load_state()
    page.get_by_role("button", name="Regrade this copy").click()
    expect(page.locator(".score")).to_contain_text("100", timeout=60_000)
    desk.go("d")
    assert so_far(out)[2] == 109


def test_a_split_gives_each_ta_a_queue_and_shows_what_is_left(desk, out):
    page = desk.page
    page.goto(f"{desk.link}split")
    page.get_by_label("TAs").fill("TA, kim")
    page.keyboard.press("Enter")
    expect(page.locator("td.number")).to_have_text(["2"] * 4)
    desk.go("q")
    mine = [text.split()[0] for text in page.locator(".entry > a").all_inner_texts()]
    assert len(mine) == 2
    desk.go("n", "d")
    expect(page).to_have_title(f"{mine[1]}: greet")
    desk.go("d")
    theirs = CLASS.keys() - mine
    assert {each.student for each in now(out) if each.is_unmarked} == theirs
    assert "given to <b>kim" in Ta(out, "ta").page(theirs.pop())
    page.goto(f"{desk.link}split")
    page.get_by_role("button", name="End the split").click()
    expect(page.locator("tbody th")).to_have_text(["Given to nobody"])


def test_new_work_is_announced_with_what_changed_and_has_no_time(out):
    ta = Ta(out, "ta")
    ta.send("ada", action="finish")
    assert ta.send("ada", action="time", attempt="1", at="soon").status_code == 422
    ta.send("ada", action="time", attempt="1", at="2026-02-13 10:00")
    assert (so_far(out)[0], "This work is new" in ta.page("ada")) == (88, False)

    write(out.parent, {"class/ada/a.py": f"{PYTHON}# {MARKUP}\n"})
    grade_class(out.parent / "class", "--assignment", out.parent / "greet")
    page = ta.page("ada")
    for words in ("This work is new", "<td>+</td><td># &lt;img", "was 10 / 10 for other work"):
        assert words in page
    assert "This work is new" not in ta.send("ada", action="finish").text
    assert so_far(out)[0] == 110


def test_the_reports_follow_a_save_by_themselves(out, monkeypatch):
    monkeypatch.setattr(desk_writer, "_SECONDS_BEFORE_WRITING", 0)
    ta = Ta(out, "ta")
    ta.page("ada")
    del ta.desk._write_soon
    ta.send("ada", action="finish")
    wait_until(lambda: read_results(out)["submissions"][0]["score"] == 110)


def test_grades_after_saves_are_those_of_a_fresh_reading(out):
    opened = ResultsFolder(out)
    opened.refresh()
    for student, what in (
        ("ada", Marks("style", ("new",), is_done=True)),
        ("", AddItem("style", "new", -2, "New")),
        ("bo", AddPoints(3)),
        ("bo", Remark("Hm")),
    ):
        Ta(out, "other").adjust("di", "points", "1")
        opened.save("greet", [new_decision(what, "ta", student=student)])
        opened.refresh()
        assert opened.results.submissions == now(out)
    untouched = opened.decisions["greet"].about(opened.hand_ins[0])
    opened.save("greet", [new_decision(AddPoints(1), "ta", student="bo")])
    assert opened.results.submissions == now(out)
    assert opened.decisions["greet"].about(opened.hand_ins[0]) is untouched


def test_every_route_has_the_guards(out):
    desk = Desk(ResultsFolder(out), "ta")
    client = desk.app.test_client()
    for rule in desk.app.url_map.iter_rules():
        method = "POST" if "POST" in rule.methods else "GET"
        path = rule.build(dict.fromkeys(rule.arguments, 1))[1]
        for wrong in (
            {"path": path.replace(desk.home, "/guess/")},
            {"path": path, "headers": {"Host": "other.test"}},
            {"path": path, "headers": {"Origin": "http://other.test"}},
        ):
            assert client.open(method=method, **wrong).status_code == 403


def test_done_keeps_the_ticks_that_were_chosen_in_a_conflict(desk, out):
    item = AddItem("style", "added-1", -3, "Too long")
    desk.opened.save("greet", [new_decision(item, "kim")])
    for by, marks in (("kim", Marks("style", (item.id,), -2)), ("lee", Marks("style", ("names",)))):
        desk.opened.save("greet", [new_decision(marks, by, student="ada")])
    desk.page.reload()
    desk.page.locator("#findings form", has_text="by kim").get_by_role("button").click()
    desk.go("d")
    assert so_far(out)[0] == 105
    assert "style: Too long, -2, done" in Ta(out, "ta").page("ada")


def test_remove_takes_what_was_clicked_while_an_earlier_save_is_on_its_way(desk, out):
    for amount in ("-1", "-2", "-4"):
        Ta(out, "ta").adjust("ada", "points", amount)
    desk.page.reload()
    desk.page.locator("#changes button").evaluate_all("([a, b]) => { a.click(); b.click(); }")
    expect(desk.page.locator("#changes button")).to_have_count(1)
    assert so_far(out)[0] == 96


def test_a_page_with_an_older_rubric_marks_nothing_unseen(out):
    ta, settings = Ta(out, "ta"), out.parent / "greet/assignment.yaml"
    old, text = ta.page("ada"), settings.read_text()
    settings.write_text(text.replace("id: names", "id: naming"))
    refused = ta.send("ada", old, action="finish", **{"item.style.names": "on"})
    assert "no longer in the rubric" in refused.text
    settings.write_text(text.replace("rubric: [", "rubric: [{name: design, points: 20}, "))
    assert ta.send("ada", old, action="finish").status_code == 409
    assert now(out)[0].is_unmarked


def test_undo_on_a_students_page_leaves_the_end_of_a_split_alone(out):
    ta = Ta(out, "ta")
    ta.adjust("ada", "points", "-5")
    split = f"{ta.desk.home}split"
    for fields in ({"names": "kim"}, {"action": "unsplit"}):
        version = re.search(r'name="version" value="(\w+)', ta.client.get(split).text)[1]
        ta.client.post(f"{split}/greet", data={"version": version, **fields})
    ta.send("ada", action="undo")
    assert (so_far(out)[0], "given to <b>" in ta.page("ada")) == (100, False)


def test_a_save_reaches_one_who_shared_only_an_earlier_upload():
    def hand_in(student, upload, attempt=1):
        return HandIn(student=student, assignment="a", upload=upload, work=upload, attempt=attempt)

    together, latest = hand_in("ada", "one"), [hand_in("ada", "two", 2), hand_in("bo", "one")]
    before = ClassDecisions({}, latest, ())
    assert not before.about(together).decisions
    saved = Path("x.json"), [new_decision(Remark("Hm"), "ta", student="bo", work="one")]
    fresh = ClassDecisions(dict([saved]), latest, ())
    assert before.with_save(*saved).about(together) == fresh.about(together)


def test_a_key_settles_a_question_and_a_marked_student_is_shown_as_such(desk):
    page = desk.page
    page.goto(f"{desk.link}student/greet.cy")
    expect(page.locator("#finish")).not_to_contain_text("Already marked")
    desk.go("d")
    page.goto(f"{desk.link}student/greet.cy")
    assert "Already marked" in page.inner_text("#finish")
    page.keyboard.press("s")
    expect(page.locator("#waiting")).to_have_text("3")


def test_marking_goes_on_by_key_after_a_decision_for_many(desk):
    desk.go("j", "e", "1")
    desk.page.get_by_label("Comment", exact=True).press_sequentially("Hm\n")
    expect(desk.page.locator("#apply")).to_be_focused()
    desk.go("Enter", "n")
    assert desk.page.title() == "bo: greet"


def test_earlier_comments_do_not_cover_done(desk, out):
    Ta(out, "ta").send("bo", action="marks", comment="Good, but slow")
    desk.page.keyboard.type("cGood")
    expect(desk.page.locator("#offers li")).to_have_count(1)
    done = desk.page.get_by_role("button", name="Done, and next").bounding_box()
    assert desk.page.locator("#offers").bounding_box()["y"] >= done["y"] + done["height"]


def test_a_key_leads_to_a_ruling_and_makes_none(tmp_path, browser):
    write(
        tmp_path, {"class/ada/a.py": PYTHON.replace("Hello", "Greetings"), "class/bo/a.py": PYTHON}
    )
    grade_class(tmp_path / "class", "--assignment", greeting(tmp_path, "python", extra=SLIPS))
    with desk_on(ResultsFolder(tmp_path / "out"), browser) as (page, link):
        page.goto(f"{link}student/greet.ada")
        page.keyboard.press("r")
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name="Rule it wrong")).to_be_focused()
