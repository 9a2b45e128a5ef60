"""What is written about a whole course: its gradebook, its page, its feedback and its changes."""

import csv
import os
from datetime import datetime, timezone

import pytest
from helpers import PYTHON, feedback, grade, greeting, greeting_case, snapshot, write
from msgspec.structs import replace
from playwright.sync_api import expect

from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._marking.results import (
    Attempt,
    CourseInfo,
    CoursePerson,
    LateDays,
    NotGraded,
    load_results,
)
from grader._marking.run import Status
from grader._reports import output
from grader._reports.changes import changes
from grader._reports.feedback import Feedback, class_feedback
from grader._reports.junit import junit_xml
from grader._reports.output import prepare_folder, write_reports
from grader._reports.queue import questions_about
from grader._reports.table import term_table

MARKUP = "=<img src=x onerror=document.title='owned'>"
DUE = {f"hw{n}": datetime(2020 if n < 4 else 2999, 9, n, 23, 59) for n in (1, 2, 3, 4)}
NOT_KNOWN = Flag(FlagKind.LATENESS_UNKNOWN, ("it is only marked late",))
COULD_BE = Flag(FlagKind.FITS_SEVERAL_PEOPLE, ("Kim (5) or Kim (6)",))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A real class: `right` has 100, and `half` fails only the hidden case."""
    folder = tmp_path_factory.mktemp("term")
    hidden = "group: all\ncases:\n" + greeting_case("Secret")
    cases = write(greeting(folder, "python", ["Ada"]), {"hidden/all.yaml": hidden})
    files = {"right/a.py": PYTHON, "half/a.py": PYTHON.replace("{name}", "Ada"), "none/a.pdf": "."}
    grade(write(folder / "class", files), "--assignment", cases, "--out", folder / "out")
    return load_results(folder / "out")


@pytest.fixture(scope="module")
def made(small):
    like = {each.student: each for each in small.submissions}
    like["none"] = replace(like["none"], flag_facts=(), flags=(), upload="")

    def made(person, assignment, kind="right", **fields):
        whose = {"student": person, "person": person, "assignment": assignment}
        return replace(like[kind], **whose | fields)

    return made


def course_of(small, grades, people=None, **fields):
    keys = dict.fromkeys(each.person for each in grades if each.person)
    people = people or [CoursePerson(key=key, name=key) for key in keys]
    names = sorted({each.assignment for each in grades})
    return replace(
        small,
        course=CourseInfo(people=tuple(people), **fields),
        assignments=tuple(replace(small.assignments[0], name=n, due=DUE[n]) for n in names),
        submissions=tuple(grades),
    )


@pytest.fixture(scope="module")
def term(small, made):
    spent = LateDays(spent=2, left=1)
    later = LateDays(left=1, spent_earlier=(("hw1", 2),))
    unknown = LateDays(left=3, unknown_for=("hw1",))
    grades = [
        made("ada", "hw1", late_days=spent),
        made("ada", "hw2", "half", late_days=later),
        made("ada", "hw3", score=None, score_so_far=80, late_days=later),
        made("ada", "hw4", late_days=later),
        made("bob", "hw1", late_days=unknown, flag_facts=(NOT_KNOWN,)),
        *(made("bob", name, "none", late_days=unknown) for name in ("hw2", "hw3", "hw4")),
        made("cy", "hw1", score=None, status=Status.HARNESS_ERROR),
        made("cy", "hw2", score_if_accepted=100, score=90),
        made("cy", "hw3", "none", excused="Ill"),
        made("gone", "hw1"),
        made("kim5", "hw1"),
        made("kim5", "hw3", "none"),
        made("", "hw3", student="Kim", may_be=("kim5", "kim6"), flag_facts=(COULD_BE,)),
    ]
    people = [
        CoursePerson(key="ada", name="Ada", id="1", aliases=("1", "alovelace")),
        CoursePerson(key="bob", name="Bob", id="2"),
        CoursePerson(key="cy", name=MARKUP, id="3"),
        CoursePerson(key="gone", name="Gone", id="4", standing="dropped"),
        CoursePerson(key="kim5", name="Kim", id="5"),
        CoursePerson(key="kim6", name="Kim", id="6"),
    ]
    left_out = (
        NotGraded(name="hw2", why="broken", problem="all.yaml, line 3:\n<b>\x1b"),
        NotGraded(name="hw5", why="waiting"),
    )
    return course_of(small, grades, people, title="CS 1", late_days=3, not_graded=left_out)


def gradebook(results, folder):
    write_reports(results, None, folder)
    with (folder / "course.csv").open(encoding="utf-8-sig") as file:
        return ["|".join(row) for row in csv.reader(file)]


def test_the_gradebook_has_a_bare_number_only_where_it_is_final(term, tmp_path):
    titles = "|".join(f"{name} (out of 100)" for name in DUE)
    assert gradebook(term, tmp_path) == [
        f"name|id|{titles}|late_days_spent|late_days_left|standing|note",
        "Ada|1|100|50|not yet marked (80 so far)|100|2|1||",
        "Bob|2|lateness not known (100 so far)|0|0|0|0|3||lateness not known for hw1",
        f"'{MARKUP}|3|the harness failed|waiting for a ruling (90 so far)|excused||0|3||",
        "Gone|4|100||||0|3|dropped|",
        "Kim|5|100||in doubt who||0|3||a hand-in for hw3 may be theirs",
        "Kim|6|||in doubt who||0|3||a hand-in for hw3 may be theirs",
        "Kim||||in doubt who (100 so far)||||in doubt who|could be Kim (5) or Kim (6)",
    ]


def test_a_settled_question_makes_a_score_final(small, made, tmp_path):
    late = made("bob", "hw1", flag_facts=(NOT_KNOWN,))
    (question,) = questions_about(late)
    settled = course_of(small, [replace(late, settled=(question.key,))])
    assert gradebook(settled, tmp_path) == ["name|id|hw1 (out of 100)|standing|note", "bob||100||"]


def test_somebody_elses_course_csv_is_not_overwritten(term, tmp_path):
    write_reports(term, None, tmp_path)
    prepare_folder(tmp_path, is_course=True)
    write(tmp_path, {"course.csv": "name,id,exam\n"})
    prepare_folder(tmp_path)
    with pytest.raises(InputError, match="was not written by grade"):
        prepare_folder(tmp_path, is_course=True)


def test_the_terminals_table(term):
    lines = [" ".join(line.split()) for line in term_table(term).splitlines()]
    assert lines[0] == "assignment handed in median out of unmarked to decide"
    assert lines[2:] == [
        "hw1 5 100.0 100 0 2",
        "hw2 2 50.0 100 0 1",
        "hw3 2 40.0 so far 100 1 1",
        "hw4 1 50.0 100 0 0",
        "",
        r"hw2: It could not be graded. Its earlier results stand. all.yaml, line 3: <b>\x1b",
        "hw5: It has no submissions yet.",
    ]


@pytest.fixture
def opened(browser, tmp_path):
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))

    def opened(results, anchor=""):
        write_reports(results, None, tmp_path)
        page.goto((tmp_path / "report.html").as_uri() + anchor)
        return page

    yield opened
    page.close()
    assert trouble == []


def test_the_report_opens_on_the_term(opened, term):
    page = opened(term)
    expect(page).to_have_title("Grades: CS 1")
    expect(page.locator("#not-graded li")).to_contain_text(["line 3: <b>", "no submissions yet"])
    asked = ["harness failed", "Look up the time", "proposed slips", "Find out whose"]
    expect(page.locator("#to-decide li")).to_contain_text(asked)
    bars = page.locator(".spread").nth(1).locator("i:not(.none)")
    titles = bars.evaluate_all("bars => bars.map(bar => bar.title)")
    assert titles == ["0%+: 1 student", "50%+: 1 student", "90%+: 1 student"]
    assert page.locator("img").count() == 0
    # Not the excused, the dropped, or one whose work may be in doubt. And hw4 is not yet due.
    expect(page.locator("#stopped li")).to_have_text(["Bob Nothing for hw2, hw3"])
    page.locator("#stopped a").click()
    expect(page.locator(".term th:focus")).to_have_text("Bob")
    page.locator("#assignments").get_by_role("link", name="hw2").click()
    expect(page.locator(".class tbody th")).to_have_text(["ada", "bob", "cy"])
    page.get_by_role("link", name="The term").click()
    for _ in range(2):
        page.get_by_role("button", name="hw2").click()
    expect(page.locator(".term tbody th").first).to_have_text("Ada")


def test_one_student_across_the_term(opened, term):
    page = opened(term)
    page.locator("#search").fill("alovelace")
    cells = ["1", "1002 late days", "50", "not yet marked (80 so far)", "100", "2", "1", ""]
    expect(page.locator(".term tbody tr:visible td")).to_have_text(cells)
    page.get_by_role("link", name="50", exact=True).click()
    expect(page).to_have_title("ada: hw2")
    expect(page.locator("article:visible")).to_contain_text("none spent on hw2, 2 on hw1")
    page.locator("article:visible").get_by_role("link", name="This student's term").click()
    expect(page.locator(".term th:focus")).to_have_text("Ada")


def test_a_large_class_is_split_and_a_link_from_before_the_course_works(opened, small, made):
    page = opened(course_of(small, [made(f"s{n}", "hw1") for n in range(151)]), "#hw1.s7")
    expect(page).to_have_title("s7: hw1")
    assert page.locator("article").count() < 20
    page.keyboard.press("Escape")
    expect(page.locator(".class a:focus")).to_have_text("s7")


def told(results, index=0):
    result = results.submissions[index]
    return " ".join(class_feedback(results)[result.assignment].plain_text(result).split())


def test_feedback_on_late_days(term):
    assert "Late days: 2 spent on hw1. That leaves 1 after hw1." in told(term, 0)
    assert "Late days: none spent on hw2, 2 on hw1. That leaves 1 after hw2." in told(term, 1)
    for index in (4, 5):
        assert "not known how late hw1 was, so no late day was spent on it." in told(term, index)
    in_doubt = told(term, -1)
    assert "Late days" not in in_doubt
    assert "(5)" not in in_doubt


def attempts(*scores, counts):
    return tuple(
        Attempt(number=n, counts=n == counts, score=score, kept_as="x" if score else "")
        for n, score in enumerate(scores, 1)
    )


@pytest.mark.parametrize(
    ("rule", "tries", "words"),
    [
        ("last", attempts(100, 50, counts=2), "2 of 2 counts, as it is the last. Attempt 1: 100 "),
        ("last", attempts(50, 0, counts=1), "1 of 2 counts, as the later ones have no code."),
        ("best", attempts(50, 45, counts=1), "as it has the best score, after any late penalty."),
        ("best", attempts(50, None, counts=2), "Attempt 2 of 2 counts. Attempt 1: 50 "),
    ],
)
def test_feedback_gives_only_a_true_reason_for_an_attempt(small, made, rule, tries, words):
    assert words in told(course_of(small, [made("a", "hw1", attempts=tries)], attempts=rule))


def test_feedback_tells_of_the_other_attempts(small, made):
    first, second = attempts(50, 45, counts=1)
    when = datetime(2020, 9, 3, 8, 5, tzinfo=timezone.utc)
    second = replace(second, submitted=when, days_late=2, is_unmarked=True, download="bob.zip")
    text = told(course_of(small, [made("a", "hw1", attempts=(first, second))]))
    assert "Attempt 2, 2020-09-03 08:05 UTC, 2 days late: 45 without hand marks" in text
    assert "bob" not in text


def test_hidden_cases_show_only_in_the_feedback_of_an_assignment_that_says_so(
    small, made, tmp_path
):
    half = made("a", "hw1", "half")
    half = replace(half, cases=tuple(replace(c, for_staff="our note") for c in half.cases))
    results = course_of(small, [half, replace(half, assignment="hw2")])
    first, second = results.assignments
    results = replace(results, assignments=(replace(first, shows_hidden=True), second))
    write_reports(results, None, tmp_path)
    shown = feedback(tmp_path, "a", "hw1")
    assert all(text in shown for text in ("> Secret", "Hello, Secret!", "secret (Greets Secret)"))
    assert not any(text in shown for text in ("our note", "Replay", "./grade", "not shown"))
    as_check_and_gradescope_do = Feedback(results.assignments[0]).plain_text(half)
    for text in (feedback(tmp_path, "a", "hw2"), as_check_and_gradescope_do, junit_xml(results)):
        assert "secret" not in str(text).lower()


def test_a_change_names_the_late_days_or_the_attempt_behind_it(made):
    short = LateDays(spent=1, left=0, spent_earlier=(("hw1", 2),))
    before = [made("ada", "hw4", score=90, late_days=short), made("bob", "hw1", "half")]
    after = [
        made("ada", "hw4", student="Ada L", late_days=LateDays(spent=2, left=1)),
        made("bob", "hw1", attempts=attempts(50, 100, counts=2)),
    ]
    (flowed, attempt), new, gone = changes(before, after)
    assert flowed == (
        "hw4: Ada L 90 -> 100 (2 late days spent instead of 1, and hw1 now takes 0 instead of 2)"
    )
    assert attempt.startswith("hw1: bob 50 -> 100 (attempt 2 of 2 now counts; 1 case from")
    assert new == gone == []


def test_changes_follow_people_and_not_their_names(made):
    before = [made("k5", "hw1", student="Kim"), made("k6", "hw1", "half", student="Kim (2)")]
    swapped = [replace(before[0], student="Kim (2)"), replace(before[1], student="Kim")]
    assert changes(before, swapped) == ([], [], [])
    with_a_roster = [replace(each, person=f"id:{each.person}") for each in before]
    assert changes(before, with_a_roster) == ([], [], [])
    in_doubt = [made("k5", "hw1", "none"), made("", "hw1", student="Kim", may_be=("k5", "k6"))]
    (line,), _, gone = changes(in_doubt, [made("k5", "hw1")])
    assert line.startswith("hw1: k5 0 -> 100")
    assert gone == []
    assert changes(in_doubt, in_doubt[:1]) == ([], [], in_doubt[1:])


def written_again(results, folder):
    """The files that were replaced. The folder must be as if all had been."""

    def identities():
        return {name: (folder / name).stat().st_ino for name in snapshot(folder)}

    before = identities()
    write_reports(results, load_results(folder), folder)
    afresh = folder.with_name(f"afresh{len([*folder.parent.iterdir()])}")
    write_reports(results, None, afresh)
    assert snapshot(folder) == snapshot(afresh)
    replaced = {name for name, inode in identities().items() if before.get(name) != inode}
    return replaced - {"report.html", "results.json", "report-pages/.written-by"}


def test_only_what_has_changed_is_written_again(term, small, made, tmp_path):
    out = tmp_path / "out"
    one = course_of(small, term.submissions[:1])
    write_reports(one, None, out)
    assert "feedback/hw1/ada.txt" not in written_again(term, out)
    assert written_again(term, out) == set()
    regraded = replace(term, submissions=(made("ada", "hw1", "half"), *term.submissions[1:]))
    assert written_again(replace(regraded, toolchains={"c": "gcc"}), out) == {
        "feedback/hw1/ada.txt",
        "report-pages/hw1/index.html",
        "scores.csv",
        "course.csv",
    }
    shown = tuple(replace(each, shows_hidden=True) for each in term.assignments)
    assert "feedback/hw2/ada.txt" in written_again(replace(term, assignments=shown), out)
    written_again(one, out)
    written_again(small, out)
    written_again(term, out)


def test_a_lost_or_edited_file_and_another_harness_are_noticed(term, tmp_path, monkeypatch):
    out = tmp_path / "out"
    write_reports(term, None, out)
    (out / "feedback/hw1/ada.txt").unlink()
    write(out, {"feedback/hw2/ada.txt": "from a write that was killed"})
    just_after = (out / "results.json").stat().st_mtime_ns + 1
    os.utime(out / "feedback/hw2/ada.txt", ns=(just_after, just_after))
    assert written_again(term, out) == {"feedback/hw1/ada.txt", "feedback/hw2/ada.txt"}
    monkeypatch.setattr(output, "__version__", "99")
    assert len(written_again(term, out)) == len(snapshot(out)) - 3
