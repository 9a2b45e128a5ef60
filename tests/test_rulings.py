"""Proposed slips, and a TA's ruling on a wording: from overrides.yaml and at the desk."""

import json
from types import SimpleNamespace

import pytest
from helpers import (
    SLIPS,
    assignment_of,
    feedback,
    grade,
    grade_class,
    grade_here,
    piped_cases,
    read_results,
    scores,
    serving,
    write,
)
from playwright.sync_api import expect

OWN_WORDS = 'n = int(input())\nprint(f"Value: {n}")\nprint("SIM" if n % 2 else "no")'
CLASS = {
    "ada.py": OWN_WORDS,
    "bo.py": OWN_WORDS.replace('f"Value: {n}"', '"Value:", n'),
    "cy.py": OWN_WORDS.replace("SIM", "yes").replace("Value", "<b>Root</b>"),
}
BOOK = """Student,ID,SIS Login ID,Section,G (7)
Points Possible,,,,100
A,1,ada,s,
B,2,bo,s,
C,3,cy,s,
"""


@pytest.fixture
def course(tmp_path):
    answers = {n: f"Value: {n}\n{'yes' if n % 2 else 'no'}" for n in range(4)}
    assignment = assignment_of(tmp_path, piped_cases(answers), extra=SLIPS + "input: piped")
    work, out = write(tmp_path / "class", CLASS), tmp_path / "results"
    said = grade(work, "--assignment", assignment, "--out", out, "--jobs", 1).stdout

    def rule(*rulings):
        keys = ("printed", "expected", "ruling")
        wording = [dict(zip(keys, each, strict=True)) for each in rulings]
        write(out, {"overrides.yaml": json.dumps({"wording": wording})})

    def exported(*options):
        book = write(tmp_path, {"book.csv": BOOK}) / "book.csv"
        said = grade("export", "canvas", "--gradebook", book, "--results", out, *options).stdout
        rows = (row.split(",") for row in (out / "canvas.csv").read_text().splitlines()[2:])
        return {row[2]: float(row[4]) for row in rows}, said

    return SimpleNamespace(
        assignment=assignment, work=work, out=out, said=said, rule=rule, exported=exported
    )


def test_a_proposal_shows_everywhere_and_holds_the_export_back(course):
    ada = read_results(course.out)["submissions"][0]
    assert (ada["score"], ada["score_if_accepted"], ada["slips"]) == (50, 98, [])
    assert [(each["printed"], each["expected"]) for each in ada["proposed_slips"]] == [
        ("SIM", "yes")
    ]
    assert ("98 if accepted" in course.said, "2 scores may rise" in course.said) == (True, True)
    assert "the score becomes 98" in feedback(course.out, "ada")
    assert (course.out / "scores.csv").read_text().splitlines()[1].endswith(",98")
    report = (course.out / "report.html").read_text()
    assert ("Proposed slips" in report, "<b>Root" in report) == (True, False)

    sent, said = course.exported()
    assert (sent, "waits for a ruling (or give --ignore-proposals): A" in said) == (
        {"cy": 98},
        True,
    )
    assert course.exported("--ignore-proposals")[0] == {"ada": 50, "bo": 50, "cy": 98}
    assert "1 file" in grade_here("export", "feedback", "--results", course.out).stdout


def test_a_ruling_in_the_overrides_reaches_the_class_the_check_and_the_spec(course, tmp_path):
    course.rule(
        ("sim", "yes", "Slip"), ("<b>Root</b>: ...", "Value: ...", "wrong"), ("x", "Secret", "slip")
    )
    assert course.exported()[0] == {"ada": 98, "bo": 98, "cy": 0}
    assert "A TA has ruled that this wording is wrong" in feedback(course.out, "cy")
    said = grade("check", "class/ada.py", "--assignment", "./a", cwd=tmp_path, status=1).stdout
    assert "Score: 98" in said
    spec = grade_here("spec", "./a", cwd=tmp_path).stdout
    assert ('"sim" for "yes" is a slip' in spec, "Secret" in spec) == (True, False)

    course.rule(("SIM", "yes", "wrong"))
    said = grade(course.work, "--assignment", course.assignment, "--out", course.out).stdout
    assert "ada 98 -> 50 (2 cases from slip to wrong output: c1, c3; fees" in said
    assert course.exported()[0] == {"ada": 50, "bo": 50, "cy": 98}


def test_a_ruling_that_fits_nobody_or_contradicts_another_is_named(course):
    words = (course.work, "--assignment", course.assignment, "--out", course.out)
    course.rule(("SIN", "yes", "slip"))
    assert "Nobody printed" in grade(*words).stderr
    course.rule(("SIM", "yes", "slip"), ("sim", "YES", "wrong"))
    assert "rules the other way" in grade(*words, status=2).stderr


def test_ruling_and_overturning_at_the_desk(course, browser):
    with serving("review", course.out, "--no-browser") as (_, link):
        page = browser.new_page()
        page.goto(link + "queue")
        proposals = page.locator(".proposals")
        expect(proposals).to_contain_text("ada (50 → 98), bo (50 → 98)")
        proposals.get_by_role("button", name="Accept as a slip").click()
        expect(page.locator("main")).to_contain_text("No student needs a human", timeout=60_000)
        page.goto(link + "student/a.cy")
        page.get_by_role("button", name="Rule it wrong").click()
        expect(page.locator("#findings")).to_contain_text("Ruled wrong by a TA", timeout=60_000)
        assert page.locator("#findings b b").count() == 0
        page.close()
    regraded = grade_class(course.work, "--assignment", course.assignment, out=course.out)
    assert scores(regraded) == {"ada": 98, "bo": 98, "cy": 0}


def test_a_prompt_is_quoted_as_printed_and_a_ruling_with_a_space_in_it_holds(tmp_path):
    cases = piped_cases({n: f"Pick one: {n}" for n in range(3)})
    assignment = assignment_of(tmp_path, cases, extra=SLIPS + "input: piped")
    work = write(tmp_path / "class", {"ada/main.py": 'print("Choose (1)>:", input())'})
    (slip,) = grade_class(work, "--assignment", assignment)["ada"]["slips"]
    assert slip["printed"] == "Choose (1)>:"
    ruling = {"printed": "Choose (1)> :", "expected": "Pick one:", "ruling": "wrong"}
    write(tmp_path / "out", {"overrides.yaml": json.dumps({"wording": [ruling]})})
    assert scores(grade_class(work, "--assignment", assignment)) == {"ada": 0}
