"""report.html in a real browser, and student text staying text."""

import csv
from xml.etree import ElementTree

import pytest
from helpers import PYTHON, grade, greeting, write
from msgspec.structs import replace
from playwright.sync_api import expect

from grader._marking.results import load_results
from grader._reports.output import write_reports

MARKUP = "<img src=x onerror=document.title='owned'>"
FORMULA, ESCAPES = "=1+1", "esc\x1b[31m\nape"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    files = {f"{who}/a.py": PYTHON.replace("Hello", "Hi") for who in ("bea", "cy", "Łéo", FORMULA)}
    files[f"{MARKUP}/{MARKUP}.py"] = f"print({MARKUP + '</pre></script>'!r}, '\\x1b\\0')"
    files |= {"ada/a.py": PYTHON, f"{ESCAPES}/a.py": "def (:"}
    words = ("--assignment", greeting(folder, "python"), "--out", folder / "out")
    return folder / "out", grade(write(folder / "class", files), *words).stdout


@pytest.fixture
def page(browser, graded):
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))
    page.goto((graded[0] / "report.html").as_uri())
    yield page
    page.close()
    assert trouble == []


def test_the_overview(page):
    expect(page.locator("#overview .mistake summary").first).to_contain_text("4 students")
    expect(page.locator("#overview .warning")).to_contain_text("Nearly everyone fails 2 cases")
    expect(page.locator(".humans")).to_contain_text("Did not build")
    assert page.locator(".histogram span").all_inner_texts() == ["6", *[""] * 9, "1"]


def test_sorting_searching_and_reading_by_keyboard(page):
    names = page.locator(".class tbody tr:visible th")
    for _ in range(2):
        page.get_by_role("button", name="total").press("Enter")
    expect(names.first).to_have_text("ada")
    page.keyboard.press("/")
    page.keyboard.type("leo")
    expect(names).to_have_text(["Łéo"])
    names.get_by_role("link").press("Enter")
    expect(page.locator("article:visible .differs td")).to_have_text(["Hello, Ada!", "Hi, Ada!"])
    expect(page.locator("article:visible .source")).to_contain_text("input(")
    expect(page.locator("#overview")).to_be_hidden()
    expect(page).to_have_title("Łéo: greet")
    page.keyboard.press("Escape")
    expect(names.get_by_role("link")).to_be_focused()
    page.locator("#search").fill("nobody")
    expect(page.locator("#no-match")).to_be_visible()


def test_an_error_links_to_its_line_and_print_opens_everything(page):
    page.locator(".humans .evidence").click()
    page.locator("article:visible a[data-line]").first.click()
    expect(page.locator(".here")).to_have_text("def (:")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0


def test_light_and_dark(page):
    colours = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert colours == ["rgb(251, 251, 250)", "rgb(20, 24, 28)"]


def test_student_text_stays_text(page, graded):
    out, printed = graded
    page.locator(".class").get_by_role("link", name=MARKUP).click()
    expect(page.locator("article:visible .differs")).to_contain_text(MARKUP + "</pre></script>")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert "\x1b" not in printed
    with (out / "scores.csv").open(encoding="utf-8-sig") as file:
        assert "'=1+1" in [row["student"] for row in csv.DictReader(file)]
    grade("export", "junit", "--results", out)
    suites = ElementTree.parse(out / "junit.xml").getroot()
    assert sorted(len(suite.findall("*/failure")) for suite in suites) == [0] + [2] * 6
    assert len(list(out.glob("feedback/greet/*.txt"))) == 7


def test_a_thousand_students_are_split_into_pages(page, graded, tmp_path):
    small = load_results(graded[0])
    many = (replace(small.submissions[n % 7], student=f"s{n}") for n in range(1000))
    large = replace(small, submissions=tuple(many))
    write_reports(large, None, tmp_path)
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("article").count() == 0
    page.locator("#search").fill("s999")
    page.locator(".class tbody tr:visible a").click()
    expect(page.locator("article:visible h2")).to_contain_text("s999")
    expect(page).to_have_title("s999: greet")
    page.keyboard.press("Escape")
    expect(page.locator(".class tbody tr:visible a")).to_have_text(["s999"], timeout=30_000)
    expect(page.locator(".class tbody tr:visible a")).to_be_focused()
    page.goto((tmp_path / "report.html").as_uri() + "#greet.s5")
    expect(page).to_have_title("s5: greet")
    write_reports(small, large, tmp_path)
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 7 + 3


def test_a_long_table_on_a_phone_with_two_assignments_and_an_excusal(page, graded, tmp_path):
    small = load_results(graded[0])
    (greet,), right = small.assignments, next(r for r in small.submissions if r.student == "ada")
    broken = next(r for r in small.submissions if r.problem)
    first = [replace(right, student=f"s{n}", excused="" if n else "Ill") for n in range(80)]
    both = replace(
        small,
        assignments=(greet, replace(greet, name="other")),
        submissions=(*first, replace(broken, assignment="other")),
    )
    write_reports(both, None, tmp_path)
    page.set_viewport_size({"width": 400, "height": 700})
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_text("1 for a human")).to_be_in_viewport()
    table = page.locator("#a-greet .scroll")
    expect(table.locator(".total").first).to_have_text("-")
    table.evaluate("box => { box.scrollIntoView(); box.scrollTo(9999, 9999); }")
    expect(table.locator("thead th").first).to_be_in_viewport()
    expect(table.locator("tbody th").last).to_be_in_viewport()
