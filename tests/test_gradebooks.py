"""Filling in the TA's own gradebook. All names are invented."""

import csv
import io
from datetime import timedelta

import msgspec
import pytest
from helpers import grade_here, write

from grader._marking.results import Grade, Results
from grader._marking.run import Status

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Lab 3 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Zoé",401,0041,zlee,A,4.50,,90
"Lee, Zoé",402,0042,zlee2,A,EX,3.00,
"Ek, Bo",403,0043,bek,A,1.00,7.00,
"Ek, Cy",404,0044,cek,A,,,
"Ek, Di",405,0045,dek,A,,9.00,
"Ek, Ed",406,0046,eek,A,,EX,
"""
MOODLE = """Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 401,Zoé Lee,Submitted for grading,,20.00,-,"Kept, as it was"
Participant 402,Zoé Lee,Submitted for grading,3.00,20.00,-,
Participant 403,Bo Ek,Submitted for grading,7.00,20.00,-,
Participant 404,Cy Ek,No submission,,20.00,-,
Participant 405,Di Ek,No submission,9.00,20.00,-,
"""


def result(name, number, score, platform, **more):
    status = Status.HARNESS_ERROR if score is None else Status.GRADED
    scores = {"score": score, "automatic_score": score, "max_score": 100}
    who = {"student": name, "platform": platform, "platform_id": number}
    return Grade(assignment="game", status=status, **scores, **who, **more)


def export(folder, platform, book, *options, everyone=None, status=0):
    everyone = everyone or [
        result("Zoé Lee", "402", 99.99, platform),
        result("Zoé Lee", "401", 87.5, platform),
        result("Bo Ek", "403", None, platform),
        result("Cy Ek", "404", 0, platform, excused="ill"),
        result("Ed Ek", "406", 50, platform),
        result("Gone Away", "999", 100, platform),
    ]
    results = msgspec.json.encode(Results(submissions=tuple(everyone)))
    write(folder, {"results/results.json": results, "book.csv": book})
    words = ("export", platform, "--gradebook", "book.csv", "--output", "up.csv", *options)
    done = grade_here(*words, cwd=folder, status=status)
    assert (folder / "up.csv").exists() == (status == 0)
    return done.stderr if status else (rows_of((folder / "up.csv").read_text()), done.stdout)


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def through_a_spreadsheet(text, encoding, delimiter):
    rows = [[cell.replace(".", ",") for cell in row] for row in rows_of(text)]
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(
        [["Grades"], *rows[:4], [""] * 3, *rows[4:], []]
    )
    return saved.getvalue().encode(encoding)


def cells(rows, column="Lab 3 (8)", key="ID"):
    """The grades that an upload would set, by id."""
    header, *body = rows
    return {
        row[header.index(key)]: row[header.index(column)] for row in body if row[header.index(key)]
    }


def test_canvas_gets_only_the_cells_that_are_to_change(tmp_path):
    rows, said = export(tmp_path, "canvas", CANVAS, "--column", "lab 3")
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 3 (8)"],
        ["    Points Possible", "", "", "", "", "20.00"],
        ["Lee, Zoé", "401", "0041", "zlee", "A", "17.50"],
        ["Lee, Zoé", "402", "0042", "zlee2", "A", "19.99"],
        ["Ek, Cy", "404", "0044", "cek", "A", "EX"],
    ]
    for words in ("Gone Away (id 999)", "harness failed: Ek, Bo", "matches: Ek, Di", "EX: Ek, Ed"):
        assert words in said


def test_moodle_gets_no_cell_that_would_erase_a_comment(tmp_path):
    rows, said = export(tmp_path, "moodle", MOODLE)
    wanted = [row[:-1] for row in rows_of(MOODLE)[:3]]
    wanted[1][3], wanted[2][3] = "17.50", "19.99"
    assert rows == wanted
    assert "by hand: Cy Ek" in said
    book = "ID,Name,Bewertung,Bestwertung,Geändert,Feedback als Kommentar\n"
    book += "Teilnehmer/in401,Zoé Lee,,10,-,\n"
    assert export(tmp_path, "moodle", book, "--column", "Bewertung")[0][0][-1] == "Geändert"


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_a_spreadsheet_changes_no_grade(tmp_path, encoding, delimiter):
    book = through_a_spreadsheet(CANVAS, encoding, delimiter)
    rows, _ = export(tmp_path, "canvas", book, "--column", "Lab 3 (8)")
    assert cells(rows) == {"401": "17.50", "402": "19.99", "404": "EX"}
    rows, _ = export(tmp_path, "moodle", through_a_spreadsheet(MOODLE, encoding, delimiter))
    assert [row[3] for row in rows[1:]] == ["17.50", "19.99"]


@pytest.mark.parametrize(
    ("platform", "book", "column", "step"),
    [("canvas", CANVAS, "Lab 3", 1), ("moodle", MOODLE, "Grade", -1)],
)
def test_columns_may_stand_in_any_order(tmp_path, platform, book, column, step):
    """Canvas takes only its own order, so that is put back."""
    saved = io.StringIO()
    csv.writer(saved).writerows(row[::-1] for row in rows_of(book))
    turned, _ = export(tmp_path, platform, saved.getvalue(), "--column", column)
    assert [row[::step] for row in turned] == export(tmp_path, platform, book, "--column", column)[
        0
    ]


def test_a_translated_worksheet(tmp_path):
    book = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in401,Zoé Lee,,"10,00"\n'
    assert "--column" in export(tmp_path, "moodle", book, status=2)
    assert export(tmp_path, "moodle", book, "--column", "Bewertung")[0][1][2] == "8.75"


def test_folders_match_by_login_or_number_and_never_by_name(tmp_path):
    everyone = [result(name, "", 50, "") for name in ("zlee", "42", "Ek, Bo")]
    rows, said = export(tmp_path, "canvas", CANVAS, "--column", "Lab 3", everyone=everyone)
    assert cells(rows) == {"401": "10.00", "402": "10.00"}
    assert "Not in the gradebook: Ek, Bo" in said


def absent(name, number):
    return msgspec.structs.replace(result(name, number, 0, ""), status=Status.NO_SUBMISSION)


def test_no_grade_is_replaced_unsaid_and_an_absence_replaces_none(tmp_path):
    everyone = [
        result("leezoe", "402", 50, "canvas"),
        absent("Ek, Bo", "403"),
        absent("Ek, Cy", "404"),
    ]
    rows, said = export(tmp_path, "canvas", CANVAS, "--column", "8", everyone=everyone)
    assert cells(rows) == {"402": "10.00", "404": "0.00"}
    for words in ("from 3.00 to 10.00: Lee", "Left as 7.00", "Given 0, as no source"):
        assert words in said


@pytest.mark.parametrize(
    ("others", "cause"),
    [
        ([result("teamlee", "402", 50, "canvas")], "teamlee may be a group"),
        ([result("zlee", "", 50, ""), result("cy.ek", "", 50, "")], "cy.ek matches nobody"),
    ],
)
def test_nobody_gets_0_while_some_work_may_be_theirs(tmp_path, others, cause):
    everyone = [*others, absent("Ek, Cy", "404")]
    rows, said = export(tmp_path, "canvas", CANVAS, "--column", "8", everyone=everyone)
    assert list(cells(rows).values()) == ["10.00"]
    assert cause in said


@pytest.mark.parametrize("name", ["book.csv", "results/results.json"])
def test_an_export_overwrites_none_of_its_inputs(tmp_path, name):
    said = export(tmp_path, "canvas", CANVAS, "--column", "8", "-o", name, status=2)
    assert "would overwrite" in said


def test_an_anonymous_download_does_not_zero_the_roster(tmp_path):
    everyone = [result("anon_k7", "anon_k7", 100, "canvas"), absent("Ek, Cy", "404")]
    said = export(tmp_path, "canvas", CANVAS, "--column", "8", everyone=everyone, status=2)
    assert "Anonymous" in said


def test_a_number_that_two_students_have_is_neithers(tmp_path):
    everyone = [result(name, "", 50, "") for name in ("402", "cek")]
    book = CANVAS.replace("0041", "402")
    rows, said = export(tmp_path, "canvas", book, "--column", "8", everyone=everyone)
    assert cells(rows) == {"404": "10.00"}
    assert "Fits several rows of the gradebook: 402" in said


def test_a_moodle_groups_number_is_no_participants(tmp_path):
    book = "Identifier,Full name,Group,Grade,Maximum grade\n"
    book += "".join(
        f"Participant {n},Bo Ek,{g},,10\n" for n, g in enumerate(["Owls", "Owls", "Bats"])
    )
    everyone = [result("Owls", "2", 50, "moodle"), result("Cats", "2", 90, "moodle")]
    rows, _ = export(tmp_path, "moodle", book, everyone=everyone)
    assert [row[3] for row in rows[1:]] == ["5.00", "5.00"]


def test_a_rosters_id_is_no_moodle_participants(tmp_path):
    everyone = [
        msgspec.structs.replace(result("zl", "401", 50, ""), name="Zoé Lee"),
        msgspec.structs.replace(result("ub", "404", 90, ""), name="Una Berg"),
    ]
    rows, said = export(tmp_path, "moodle", MOODLE, everyone=everyone)
    assert cells(rows, "Grade", "Identifier") == {"Participant 401": "10.00"}
    assert "Not in the gradebook: ub" in said


def test_anonymous_moodle_work_is_exported_after_names_are_revealed(tmp_path):
    everyone = [result("Participant (401)", "401", 50, "moodle")]
    rows, _ = export(tmp_path, "moodle", MOODLE, everyone=everyone)
    assert cells(rows, "Grade", "Identifier") == {"Participant 401": "10.00"}


WORKSHEET = """{}
Participant 1,Al,Submitted for grading,,10.00,{yes},"11 February 2026, 9:40 PM",-,
Participant 2,Bo,Submitted,4.00,10.00,{yes},"11 February 2026, 9:41 PM","12 Feb 2026, 8:00 AM",
Participant 3,Cy,Submitted,4.00,10.00,{no},"11 February 2026, 9:42 PM","12 Feb 2026, 8:00 AM",
Participant 4,Di,Submitted for grading,,10.00,{yes},"11 February 2026, 9:43 PM",-,
Participant 5,Ed,Reopened - 5 days late,,10.00,{yes},"16 February 2026, 9:44 PM",-,
Participant 6,Fi,No submission,,10.00,{yes},-,-,
"""
ENGLISH = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
GERMAN = (
    "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung),Kommentar"
)


@pytest.mark.parametrize(("header", "yes", "no"), [(ENGLISH, "Yes", "No"), (GERMAN, "Ja", "Nein")])
def test_moodle_gets_the_rows_that_it_would_take_and_no_false_0(tmp_path, header, yes, no):
    everyone = [result(name, str(n), 50, "moodle") for n, name in enumerate(["Al", "Bo", "Cy"], 1)]
    everyone += [absent(name, str(n)) for n, name in enumerate(["Di", "Ed", "Fi"], 4)]
    book, column = WORKSHEET.format(header, yes=yes, no=no), header.split(",")[3]
    rows, said = export(tmp_path, "moodle", book, "--column", column, everyone=everyone)
    assert [(row[1], row[3], row[-1]) for row in rows[1:]] == [
        ("Al", "5.00", "11 February 2026, 9:40 PM"),
        ("Bo", "5.00", "12 Feb 2026, 8:00 AM"),
        ("Fi", "0.00", "-"),
    ]
    for words in (
        "overridden on the platform: Cy",
        "download: Di",
        ": Ed",
        "fresh worksheet",
        "zone",
    ):
        assert words in said


def test_lateness_that_changed_after_grading_is_not_passed_over(tmp_path):
    now = {"Al": " - 1 day late", "Bo": "", "Cy": " - 1 day 1 hour late", "Di": " - 5 mins late"}
    book = "Identifier,Full name,Status,Grade,Maximum grade\n" + "".join(
        f"Participant {n},{who},Submitted for grading{now[who]},,10\n" for n, who in enumerate(now)
    )
    then = {"late": True, "late_by": timedelta(days=1, minutes=30)}
    everyone = [
        result(who, str(n), 50, "moodle", **then) for n, who in enumerate(["Al", "Bo", "Cy"])
    ]
    everyone.append(result("Di", "3", 50, "moodle"))
    rows, said = export(tmp_path, "moodle", book, everyone=everyone)
    assert [row[1] for row in rows[1:]] == ["Al", "Di"]
    assert (said.count("lateness has changed"), said.count("on time")) == (2, 1)
    assert "graded as on time: Di" in said


def test_classroom_clones_match_a_gradebook_by_login(tmp_path):
    everyone = [result(f"cs-lab-{login}", "", 50, "") for login in ("zlee2", "cek")]
    rows, _ = export(tmp_path, "canvas", CANVAS, "--column", "8", everyone=everyone)
    assert cells(rows) == {"402": "10.00", "404": "10.00"}


@pytest.mark.parametrize(
    ("book", "options", "cause"),
    [
        (CANVAS, [], "--column: 'Quiz (7)', 'Lab 3 (8)'"),
        (CANVAS, ["--column", "Lab3"], "The nearest is 'Lab 3 (8)'"),
        (CANVAS.replace("20.00", '"1,000"'), ["--column", "Lab 3"], "reads '1,000'"),
        (CANVAS.replace('"Ek, Bo"', "Ek, Bo,"), ["--column", "Lab 3"], "line 6: more cells"),
        (CANVAS.replace('Ed"', "Ed"), ["--column", "Lab 3"], "not valid CSV"),
        (CANVAS.replace(",40", ",50"), ["--column", "Lab 3"], "No student"),
        (MOODLE, [], "does not look like a Canvas gradebook"),
        (b"PK\x03\x04", [], "Save it as CSV"),
    ],
)
def test_a_doubtful_gradebook_is_refused(tmp_path, book, options, cause):
    assert cause in export(tmp_path, "canvas", book, *options, status=2)
