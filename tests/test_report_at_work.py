"""The report as a TA works through it: what to decide, what is shared, and links that last."""

import json

import pytest
from course_helpers import HALF, RIGHT, Term, moodle
from helpers import grade, grade_class, greeting, piped_cases, write
from msgspec.structs import replace
from playwright.sync_api import expect

from grader._base.facts import Flag, FlagKind
from grader._comparing.verdict import Verdict
from grader._marking.results import Comment, load_results
from grader._reports.common_mistakes import common_mistakes
from grader._reports.feedback import Feedback
from grader._reports.output import write_reports

NUMBERS = (0, 3, 12, 40, 500)
BUGS = {
    "one-more": "2 * n + 1",
    "one-more-too": "1 + n + n",
    "one-more-and-crash": "2 * n + 1 + 0 // (n - 40)",
    "one-less": "2 * n - 1",
    "one-more-if-small": "2 * n + (n < 10)",
    "power": "2**n",  # in the simplest case, it too prints 1
    "crash-at-0": "2 * n * n // n",
    "crash-at-0-too": "\n2 * n + 0 // n",
    "crash-at-12": "2 * n + 0 // (n - 12)",
}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    listed = piped_cases({n: f"Twice that is {2 * n}" for n in NUMBERS})
    cases = [
        {"id": f"all-{n:08x}", "title": f"Doubles {n}", **case}
        for n, case in zip(NUMBERS, listed, strict=True)
    ]
    settings = "name: hw\nlanguage: python\ninput: piped\ngroups: [{name: all, points: 100}]"
    all_cases = json.dumps({"group": "all", "cases": cases})
    write(folder / "hw", {"assignment.yaml": settings, "all.yaml": all_cases})
    program = "n = int(input())\nprint('Twice that is', {})\n"
    files = {f"{name}/my work (1).py": program.format(bug) for name, bug in BUGS.items()}
    files |= {"right/a.py": program.format("2 * n"), "broken/week 1/my wörk.py": "n = 1\ndef (:"}
    grade(write(folder / "class", files), "--assignment", folder / "hw", "--out", folder / "out")
    return load_results(folder / "out")


@pytest.fixture(scope="module")
def like(small):
    by_name = {each.student: each for each in small.submissions}
    return lambda kind, student, **fields: replace(by_name[kind], student=student, **fields)


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def show(page, small, tmp_path):
    def show(grades, link=None):
        write_reports(replace(small, submissions=tuple(grades)), None, tmp_path)
        page.goto("about:blank")
        page.goto(link or (tmp_path / "report.html").as_uri())

    return show


def link_to(page, student):
    return page.locator(".class").get_by_role("link", name=student).evaluate("link => link.href")


def test_bugs_that_any_case_tells_apart_are_listed_apart(small):
    found = common_mistakes(small.submissions)
    listed = {common.headline: [each.student for each in common.students] for common in found}
    one = 'Printed "Twice that is 1" instead of "Twice that is 0", in "Doubles 0"'
    crash = 'Crashed: ZeroDivisionError, in "Doubles {}"'
    assert listed == {
        one: ["one-more", "one-more-and-crash", "one-more-too"],
        f"{one} (variant 2)": ["one-more-if-small"],
        f"{one} (variant 3)": ["power"],
        one.replace("is 1", "is -1"): ["one-less"],
        crash.format(0): ["crash-at-0", "crash-at-0-too"],
        crash.format(12): ["crash-at-12"],
        crash.format(40): ["one-more-and-crash"],
    }
    assert len(found[0].mistake.cases) == 4  # not the one in which a program crashed


def test_the_order_of_a_class_merges_no_bugs(small, like):
    assert len(common_mistakes([like("one-more-if-small", "ada"), like("one-more", "bob")])) == 2
    found = common_mistakes(small.submissions[::-1])
    assert sorted(len(common.students) for common in found) == [1, 1, 1, 1, 1, 2, 3]


def test_a_team_is_asked_about_once_and_the_link_leads_to_the_line(page, show, like):
    draft = (Flag(FlagKind.DRAFT),)
    team = [like("broken", "ada", upload="u"), like("broken", "bob", upload="u", flag_facts=draft)]
    doubt = (Flag(FlagKind.UNDECIDED, ("all-00000003", "a call at a.py:2")),)
    show([*team, like("broken", "cy"), like("right", "di", flag_facts=doubt)])
    entries = page.locator(".humans li")
    expect(entries.locator("> b")).to_have_text(["ada + bob", "cy", "di"])
    expect(entries.first.locator("p")).to_contain_text(["Mend it", "bob: A draft"])
    entries.first.get_by_text("See why").first.click()
    expect(page).to_have_title("ada: hw")
    expect(page.locator(".question:target")).to_contain_text("my wörk.py:2  def (:")
    page.locator("article:visible .box a").click()
    expect(page.locator(".here")).to_have_text("def (:")
    page.keyboard.press("Escape")
    entries.last.get_by_text("See why").click()
    expect(page.locator(".question:target")).to_contain_text("(Doubles 3)")
    expect(page.locator(".question:target")).to_contain_text("a.py:2  print('Twice")


def test_a_crash_in_a_file_with_spaces_links_to_its_line(page, show, like):
    show([like("crash-at-0", "ada")])
    page.locator(".class a").click()
    page.get_by_role("link", name="my work (1).py:2").click()
    expect(page.locator(".here")).to_contain_text("n * n // n")


@pytest.mark.parametrize("size", [100, 160])
def test_going_back_keeps_the_place(page, show, like, size):
    show(like("broken" if n % 2 else "one-less", f"s{n}") for n in range(size))
    page.locator("#overview .mistake summary").click()
    where = "[scrollY, ...[...document.querySelectorAll('.humans, .tall')].map(b => b.scrollTop)]"
    for links in (".humans .evidence", "#overview .mistake a", ".class a"):
        for back in (page.go_back, lambda: page.keyboard.press("Escape")):
            link = page.locator(links).nth(40)
            link.scroll_into_view_if_needed()
            before = page.evaluate(where)
            link.click()
            expect(page.locator("article:visible")).to_have_count(1)
            page.wait_for_load_state()
            back()
            expect(link).to_be_focused()
            assert page.evaluate(where) == before


def test_a_link_outlasts_a_hand_in_a_namesake_and_the_split(page, show, like):
    show([like("right", "Kim Lee", platform_id="5")])
    link = link_to(page, "Kim Lee")
    kims = [like("right", f"leekim ({n})", name="Kim Lee", platform_id=n) for n in "45"]
    others = [like("right", f"s{n}") for n in range(150)]
    for grades in (kims, kims + others):
        show(grades, link)
        expect(page).to_have_title("leekim (5): hw")
    show(kims[:1], link)
    expect(page.locator("#lost a")).to_have_text(["leekim (4), id 4"])
    show(others[:1], link)
    expect(page.locator("#lost")).to_contain_text("names nobody")


def test_a_link_to_the_wrong_one_of_many_pages_is_passed_on(page, show, like, tmp_path):
    grades = [like("right", f"Kim ({n})", platform_id=str(n)) for n in range(151)]
    show(grades, (tmp_path / "report-pages/1.html").as_uri() + "#hw.kim-7-missing")
    expect(page.locator("#lost")).to_be_visible()
    address = link_to(page, "Kim (77)").partition("#")[2]
    page.goto((tmp_path / "report-pages/2.html").as_uri() + f"#{address}")
    expect(page).to_have_title("Kim (77): hw")


@pytest.mark.parametrize("renamed", ["kim (2)", "kim.zip"])
def test_namesakes_with_no_id_are_never_taken_for_each_other(page, show, like, renamed):
    show([like("right", "kim")])
    show([like("power", "kim"), like("right", renamed)], link_to(page, "kim"))
    expect(page.locator("#lost a")).to_have_text(["kim", renamed])
    page.locator("#lost a").last.click()
    expect(page).to_have_title(f"{renamed}: hw")


def test_links_and_search_in_a_real_course(page, tmp_path):
    roster = "Name,Username\nZoë O'Brien-Núñez,zobrien7\nBob Ng,bng\nAl Wu,awu\n"
    term = Term(tmp_path, roster=roster, hw1="")
    term.hand_in({"hw1/bng/a.py": RIGHT, "hw1/awu/a.py": HALF})
    term.grade()
    report = (term.out / "report.html").as_uri()
    page.goto(report)
    link = page.locator("tr", has_text="Zoë").locator("a").evaluate("link => link.href")
    term.hand_in({"hw1/late.zip": moodle({"Zoë O'Brien-Núñez_31": RIGHT})})
    term.grade()
    page.goto(link)
    expect(page.locator("article:visible h2")).to_contain_text("id 31")
    expect(page.locator("article:visible .score")).to_contain_text("100 / 100")
    for overview in (link.partition("#")[0], report):
        page.goto(overview)
        for words in ("nunez zoe", "Núñez, Zoë", "obrien", "rien oe", "zobrien7", "31"):
            page.locator("#search").fill(words)
            expect(page.locator(".class tbody th:visible")).to_have_text(["Zoë O'Brien-Núñez"])
        page.locator("#search").fill("ng")  # not Al, whose note is "wrong output"
        expect(page.locator(".class tbody th:visible")).to_have_count(1)


def test_a_generated_id_has_its_title_beside_it(page, show, small, like):
    result = like("one-less", "ada")
    show([result])
    page.locator(".class a").click()
    expect(page.get_by_text("Also:")).to_contain_text("all-00000003 (Doubles 3)")
    told = Feedback(small.assignments[0], verbose=True).plain_text(result)
    assert "all-00000003 (Doubles 3)" in told
    assert "If your course has a kit" in told


def test_a_headline_rests_on_no_dropped_case_and_admits_to_a_slip(like):
    def with_first_case(result, **fields):
        return replace(result, cases=(replace(result.cases[0], **fields), *result.cases[1:]))

    result = like("one-less", "ada")
    (dropped,) = common_mistakes([with_first_case(result, dropped=True)])
    assert dropped.headline.startswith('Printed "Twice that is 5"')
    assert dropped.mistake.example is None
    (edited,) = common_mistakes([result, with_first_case(result, as_printed=Verdict.NEAR_MISS)])
    assert edited.headline.endswith(", once slips are put right")


def test_a_comment_whose_line_is_gone_quotes_it_with_no_number(page, show, like):
    show([like("right", "ada", comments=(Comment("Why?", "a.py", 0, "n = 1"),))])
    expect(page.locator(".comment")).to_have_text("On an earlier version of a.py, n = 1: Why?")


def test_crashes_with_one_type_and_two_messages_are_two_mistakes(tmp_path):
    work = {"ann.py": "1 + input()", "bo.py": "\n\n1 + input()", "cy.py": "input()()"}
    grade_class(write(tmp_path / "class", work), "--assignment", greeting(tmp_path, "python"))
    found = common_mistakes(load_results(tmp_path / "out").submissions)
    assert [[each.student for each in common.students] for common in found] == [
        ["ann", "bo"],
        ["cy"],
    ]
