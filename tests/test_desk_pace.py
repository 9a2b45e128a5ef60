"""The desk under quick hands: no mark is misplaced, and nothing typed is lost."""

import shutil
from types import SimpleNamespace

import pytest
from helpers import PYTHON, feedback, grade_class, greeting, write
from playwright.sync_api import expect
from test_desk_in_a_course import RUBRIC, desk_on

from grader._decisions.line_comments import at_its_text, at_line
from grader._grading.results_folder import ResultsFolder, current_results
from grader._marking.decision import Remark


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    write(folder, {f"class/{name}/a.py": PYTHON for name in ("ada", "bo", "cy")})
    grade_class(folder / "class", "--assignment", greeting(folder, "python", extra=RUBRIC))
    return folder


@pytest.fixture
def desk(graded, tmp_path, browser):
    folder = shutil.copytree(graded, tmp_path / "copy")

    def now():
        opened = ResultsFolder(folder / "out")
        opened.refresh()
        return opened.results.submissions

    with desk_on(ResultsFolder(folder / "out"), browser) as (page, link):
        page.goto(f"{link}student/greet.ada")
        yield SimpleNamespace(
            page=page, link=link, folder=folder, now=now, scores=lambda: [r.score for r in now()]
        )


def hold_next_save(page):
    """Until the function that this returns is called."""
    held = []
    page.route("**/student/greet.ada", lambda route: held.append(route), times=1)

    def let_go():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return let_go


def test_a_key_acts_once_and_only_on_the_student_who_is_shown(desk):
    page, let_go = desk.page, hold_next_save(desk.page)
    page.keyboard.type("d1d")
    let_go()
    expect(page).to_have_title("bo: greet")
    page.wait_for_load_state()
    page.keyboard.down("1")
    page.keyboard.down("1")  # the key repeats
    page.keyboard.up("1")
    page.keyboard.press("d")
    expect(page).to_have_title("cy: greet")
    assert desk.scores() == [110, 109, None]


def test_nothing_typed_is_left_behind_without_a_word(desk):
    page, problem = desk.page, desk.page.locator("#problem")
    page.get_by_text("Adjust, excuse or extend").click()
    page.get_by_label("Points, days or date").fill("-3")
    page.get_by_role("button", name="Done, and next").click()
    expect(problem).to_contain_text("is not saved yet")
    expect(page.get_by_label("Points, days or date")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("Rude\n")
    expect(page.locator(".score")).to_contain_text("107")

    page.get_by_label("Comment on line 2").click()
    page.keyboard.type("Hm")
    page.keyboard.press("Escape")
    page.keyboard.press("j")
    expect(page.get_by_label("Comment on this line")).to_be_focused()
    page.get_by_role("button", name="Discard", exact=True).click()

    page.keyboard.press("m")
    page.get_by_label("Copy of a.py").fill("pass")
    page.get_by_role("link", name="Queue").first.click()
    expect(page.get_by_label("Copy of a.py")).to_be_focused()
    page.get_by_role("button", name="Discard edits").click()
    page.keyboard.press("j")
    expect(page).to_have_title("bo: greet")


def test_a_reason_in_the_queue_outlasts_another_save(desk):
    page = desk.page
    page.goto(f"{desk.link}queue")
    page.get_by_label("Case").select_option("bob")
    page.get_by_label("Reason for dropping").fill("Unfair")
    page.get_by_role("button", name="Drop for everyone").click()
    expect(page.locator("main")).to_contain_text("is dropped: Unfair")
    expect(page.get_by_label("Reason for dropping")).to_have_value("")
    page.get_by_label("Case").select_option("bob")
    page.get_by_label("Reason for dropping").fill("Half a thought")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("main")).not_to_contain_text("is dropped")
    expect(page.get_by_label("Reason for dropping")).to_have_value("Half a thought")
    expect(page.get_by_label("Case")).to_have_value("bob")


def test_undo_goes_back_a_save_at_a_time_and_the_history_keeps_all(desk):
    page, names = desk.page, desk.page.get_by_role("checkbox")
    page.keyboard.type("1d")
    expect(page).to_have_title("bo: greet")
    page.goto(f"{desk.link}student/greet.ada")
    page.keyboard.press("1")
    expect(page.locator(".score")).to_contain_text("110")
    for score, is_ticked in ((109, True), (None, True), (None, False)):
        with page.expect_navigation():
            page.keyboard.press("u")
        assert (desk.scores()[0], names.is_checked()) == (score, is_ticked)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    expect(page.locator("#history li del")).to_have_text(
        ["style: no item, done", "style: names, done", "style: names"]
    )
    expect(page.locator("#history li").first).to_contain_text("ta, 20")


def test_a_line_comment_is_made_and_edited_by_keyboard_and_follows_its_text(desk):
    page, lines = desk.page, desk.page.locator(".source > li")

    def comment(*keys, text):
        for key in (*keys, "Enter"):
            page.keyboard.press(key)
        page.keyboard.press("Control+a")
        page.keyboard.type(f"{text}\n")
        expect(page.locator(".comment", has_text=text)).to_be_visible()

    comment("l", text="Ask nicely")
    comment("ArrowDown", text="Tpyo")
    comment("Tab", text="Greet warmly")
    expect(page.locator(".comment > span")).to_have_text(["Ask nicely", "Greet warmly"])

    page.keyboard.press("m")
    page.get_by_label("Copy of a.py").fill("# One\n# Two\n" + PYTHON.replace('t("N', 't( "N'))
    page.get_by_role("button", name="Regrade this copy").click()
    expect(lines).to_have_count(4)
    expect(lines.nth(3)).to_contain_text("Greet warmly")
    expect(page.locator(".source .comment")).to_have_count(1)
    expect(page.locator("#changes")).to_contain_text("Ask nicely")
    assert [each.line for each in desk.now()[0].comments] == [0, 4]
    current_results(desk.folder / "out", print)
    assert "Comment on an earlier version of a.py" in feedback(desk.folder / "out", "ada", "greet")


def test_a_comment_is_not_moved_to_one_of_several_lines_that_fit():
    remark = Remark("Hm", "a.c", 1, "}")
    assert at_its_text(remark, {"a.c": "a\n}\n}"}) == Remark("Hm", "a.c", 0, "}")
    assert at_its_text(remark, {"b.c": "a\n  }"}) == Remark("Hm", "b.c", 2, "}")


@pytest.mark.parametrize(("typed", "score"), [("p-2\nRude\n", 107), ("l\nHm\n", 109)])
def test_a_key_right_after_enter_is_not_typed_into_the_form_that_was_sent(desk, typed, score):
    page, let_go = desk.page, hold_next_save(desk.page)
    page.keyboard.type(f"{typed}1")
    assert page.get_by_role("checkbox").is_checked()
    page.keyboard.press("d")
    let_go()
    expect(page).to_have_title("bo: greet")
    assert desk.scores()[0] == score


def test_what_is_typed_into_a_form_while_it_is_saved_stays(desk):
    page, let_go = desk.page, hold_next_save(desk.page)
    page.keyboard.type("p-2\nRude\n")
    page.get_by_label("Points, days or date").fill("-3")
    let_go()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert page.get_by_label("Points, days or date").input_value() == "-3"


def test_a_refused_form_gets_the_focus_back(desk):
    desk.page.keyboard.type("ptwo\nRude\n")
    expect(desk.page.locator("#problem")).to_contain_text("will not do")
    expect(desk.page.get_by_label("Reason")).to_be_focused()


def test_enter_in_the_rubric_saves_and_does_not_finish(desk):
    desk.page.get_by_label("added for anything else").focus()
    desk.page.keyboard.type("-2\n1")
    expect(desk.page.locator("legend")).to_contain_text("7 / 10")
    assert desk.scores()[0] is None


def test_refused_marks_are_not_called_saved_after_another_save(desk):
    page = desk.page
    page.get_by_label("added for anything else").fill("two")
    page.keyboard.press("Escape")
    page.keyboard.type("p-2\nRude\n")
    expect(page.locator("#changes")).to_contain_text("Rude")
    assert page.inner_text("#saved") == "Not saved"
    assert "will not do" in page.inner_text("#problem")


def test_the_chosen_line_stays_chosen_when_a_comment_arrives(desk):
    page, let_go = desk.page, hold_next_save(desk.page)
    page.keyboard.type("l\nHm\n")
    page.keyboard.press("ArrowDown")
    let_go()
    expect(page.locator("#sources .comment")).to_have_count(1)
    expect(page.get_by_label("Comment on line 2")).to_be_focused()


def test_words_that_miss_their_field_do_not_act_as_keys(desk):
    page, let_go = desk.page, hold_next_save(desk.page)
    page.clock.set_fixed_time(1_000_000)
    page.keyboard.type("dc")
    let_go()
    expect(page).to_have_title("bo: greet")
    page.wait_for_load_state()
    page.keyboard.type("do 1 loop")
    expect(page.locator("#problem")).to_contain_text("was in no field")
    page.clock.set_fixed_time(1_000_001)
    page.keyboard.press("j")
    expect(page).to_have_title("cy: greet")
    assert desk.scores() == [110, None, None]


def test_u_after_done_does_not_undo_the_next_students_mark_unasked(desk):
    page = desk.page
    for key, title in (("j", "bo"), ("d", "cy"), ("d", "ada")):
        page.keyboard.press(key)
        expect(page).to_have_title(f"{title}: greet")
        page.wait_for_load_state()
    page.goto(f"{desk.link}student/greet.bo")
    page.keyboard.press("u")
    expect(page.locator("#problem")).to_contain_text("for bo, press u again")
    assert desk.scores() == [None, 110, 110]
    with page.expect_navigation():
        page.keyboard.press("u")
    assert desk.scores() == [None, None, 110]


TWINS = "def a():\n    return y\n\ndef b():\n    return y\n"


@pytest.mark.parametrize(
    ("line", "now", "place"),
    [
        (5, "1\n2\n3\n" + TWINS, 8),
        (5, TWINS.partition("def b")[0], 0),
        (3, "1\n" + TWINS, 4),
        (5, TWINS.replace("b()", "c()"), 5),
    ],
)
def test_a_comment_on_a_repeated_or_blank_line_does_not_move_to_its_twin(line, now, place):
    remark = at_line(Remark("Hm", "a.py"), TWINS, line)
    assert at_its_text(remark, {"a.py": TWINS}) == remark
    assert at_its_text(remark, {"a.py": now}).line == place
