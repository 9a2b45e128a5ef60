"""One export for a whole course. All names are invented."""

import csv
import io
import zipfile
from datetime import datetime

import msgspec
import pytest
from helpers import grade_here, write

from grader._base.facts import Flag, FlagKind
from grader._marking.results import (
    AssignmentInfo,
    CourseInfo,
    CoursePerson,
    Grade,
    GroupInfo,
    GroupScore,
    LateDays,
    NotGraded,
    Results,
)
from grader._marking.run import Status

PEOPLE = (
    CoursePerson(key="ada", name="Ada Ek", id="41", aliases=("41", "aek")),
    CoursePerson(key="bo", name="Bo Ek", id="42", aliases=("42", "bek")),
    CoursePerson(key="cy", name="Cy Lund", id="43", aliases=("43", "clund")),
    CoursePerson(key="di", name="Di Oru", id="44", aliases=("44", "doru"), standing="dropped"),
)
NAMES = {each.key: each.name for each in PEOPLE}
CANVAS = """Student,ID,SIS Login ID,Section,HW 10 (7),Exam (8),Hw 1 (9),Loops (10)
    Points Possible,,,,100,50,20,100
"Ek, Ada",901,aek,A,,31,,
"Ek, Bo",902,bek,A,"4,50",32,,
"Lund, Cy",903,clund,A,,33,,
"""
HEADER = ["Student", "ID", "SIS Login ID", "Section"]


def result(assignment, who, score, **more):
    """Work in a folder that has the student's name, which no gradebook is matched by."""
    status = Status.NO_SUBMISSION if score is None else Status.GRADED
    scores = {"score": score or 0, "automatic_score": score or 0, "max_score": 100}
    whose = {"student": NAMES.get(who, who), "person": who if who in NAMES else ""}
    groups = {"all": GroupScore(score or 0, 0, 0)}
    return Grade(assignment=assignment, status=status, groups=groups, **scores, **whose | more)


def course(folder, grades, files=None, *, not_graded=(), titles=None, due=None, people=PEOPLE):
    names = dict.fromkeys(each.assignment for each in grades)
    groups, titles = (GroupInfo("all", "All", 100),), {"hw2": "loops", **(titles or {})}
    results = Results(
        course=CourseInfo(people=people, not_graded=not_graded),
        assignments=tuple(
            AssignmentInfo(name=n, title=titles.get(n, ""), groups=groups, cases={}, due=due)
            for n in names
        ),
        submissions=tuple(grades),
    )
    written = {"course.yaml": "format: 1", "results/results.json": msgspec.json.encode(results)}
    written |= {f"cases/{name}/assignment.yaml": f"name: {name}" for name in names}
    return write(folder, written | {"book.csv": CANVAS} | (files or {}))


def export(folder, *options, platform="canvas", status=0):
    """Each column's cells, by the id in the second column, and all that was said."""
    words = ("export", platform, "--gradebook", "book.csv", *options)
    done = grade_here(*words, cwd=folder, status=status)
    upload = folder / f"results/{platform}.csv"
    if status:
        assert not upload.exists()
        return done.stderr
    header, *rows = rows_of(upload)
    cells = {title: {r[1]: r[i] for r in rows if r[1]} for i, title in enumerate(header)}
    return {t: own for t, own in cells.items() if t not in HEADER}, done.stdout + done.stderr


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text())))


TERM = [result("hw1", "ada", 50), result("hw2", "ada", 60), result("hw10", "ada", 70)]


def test_one_file_fills_every_column_from_any_folder_of_the_course(tmp_path):
    course(tmp_path, TERM)
    done = grade_here("export", "canvas", "--gradebook", "../book.csv", cwd=tmp_path / "cases")
    assert rows_of(tmp_path / "results/canvas.csv") == [
        [*HEADER, "Hw 1 (9)", "Loops (10)", "HW 10 (7)"],
        ["    Points Possible", "", "", "", "20", "100", "100"],
        ["Ek, Ada", "901", "aek", "A", "10.00", "60.00", "70.00"],
    ]
    assert "hw1: 1 grade in 'Hw 1 (9)'.\n  Scaled from 100 points to 20" in done.stdout
    assert "repeats" not in done.stdout


def test_a_cell_that_is_left_alone_keeps_what_the_gradebook_has(tmp_path):
    unmarked = {"score": None, "score_so_far": 5}
    grades = [result("hw1", "ada", 50), result("hw1", "bo", 100), result("hw10", "ada", 70)]
    grades += [msgspec.structs.replace(result(n, "bo", 5), **unmarked) for n in ("hw10", "hw2")]
    cells, said = export(course(tmp_path, grades))
    assert cells == {
        "Hw 1 (9)": {"901": "10.00", "902": "20.00"},
        "HW 10 (7)": {"901": "70.00", "902": "4.5"},
    }
    assert "not yet marked: Ek, Bo" in said
    assert "repeats your download in 1 cell" in said


@pytest.mark.parametrize(
    ("platform", "book", "wanted"),
    [
        (
            "blackboard",
            "Last Name,Username,Loops [Total Pts: 10 Score] |5,hw1 [Total Pts: 20 Score] |6\n"
            "Ek,aek,,\n",
            "Last Name,Username,hw1 [Total Pts: 20 Score] |6,Loops [Total Pts: 10 Score] |5\n"
            "Ek,aek,10.00,6.00\n",
        ),
        (
            "brightspace",
            "Username,Loops Points Grade <MaxPoints:10>,hw1 Points Grade <MaxPoints:20>,"
            "End-of-Line Indicator\n#aek,,,#\n",
            "Username,hw1 Points Grade,Loops Points Grade,End-of-Line Indicator\n"
            "#aek,10.00,6.00,#\n",
        ),
    ],
)
def test_the_other_gradebooks(tmp_path, platform, book, wanted):
    _, said = export(course(tmp_path, TERM, {"book.csv": book}), platform=platform)
    assert (tmp_path / f"results/{platform}.csv").read_text() == wanted
    assert "hw10 is left out. No column" in said


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Hw 1 (9)", "Homework 1 (9)", "No column of book.csv has its name or title"),
        ("Exam (8)", "hw-1 (8)", "It fits 'hw-1 (8)' and 'Hw 1 (9)'"),
    ],
)
def test_an_assignment_with_no_clear_column_is_left_until_it_is_named(tmp_path, old, new, cause):
    course(tmp_path, TERM, {"book.csv": CANVAS.replace(old, new)})
    cells, said = export(tmp_path)
    assert cells == {"Loops (10)": {"901": "60.00"}, "HW 10 (7)": {"901": "70.00"}}
    assert f"hw1 is left out. {cause}" in said
    cells, said = export(tmp_path, "--column", "HW1=9")
    assert (next(iter(cells.values())), len(cells)) == ({"901": "10.00"}, 3)


def test_a_column_that_fits_two_assignments_is_neithers(tmp_path):
    course(tmp_path, TERM, titles={"hw10": "hw1"})
    write(tmp_path, {"book.csv": CANVAS.replace("HW 10", "HW 1 0")})
    cells, said = export(tmp_path)
    assert list(cells) == ["Loops (10)"]
    assert "hw1 is left out. 'Hw 1 (9)' fits hw10 too" in said
    assert "hw10 is left out. 'Hw 1 (9)' fits hw1 too" in said  # and `HW 1 0` is not hw10's
    assert export(tmp_path, "--column", "hw10=9")[0]["Hw 1 (9)"] == {"901": "14.00"}


def test_one_assignment_takes_a_lone_column_unless_it_is_anothers(tmp_path):
    book = "Student,ID,SIS Login ID,Section,{} (7)\nPoints Possible,,,,100\nAda Ek,901,aek,A,\n"
    waiting = (NotGraded(name="hw10", why="waiting"),)
    course(tmp_path, TERM[:1], {"book.csv": book.format("hw10")}, not_graded=waiting)
    assert "No column" in export(tmp_path, "--assignment", "hw1", status=2)
    write(tmp_path, {"book.csv": book.format("Quiz")})
    assert "No column" in export(tmp_path, status=2)
    assert export(tmp_path, "--assignment", "hw1")[0] == {"Quiz (7)": {"901": "50.00"}}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--column", "Exam"], '--column NAME="Exam"'),
        (["--column", "hw3=Exam"], "no 'hw3'"),
        (["--column", "hw1=Exma"], "The nearest is 'Exam (8)'"),
        (["--column", "hw1="], "Give hw1 one column"),
        (["--column", "hw1=Exam", "--column", "hw2=Exam"], "one column to two"),
        (["--comments"], "Choose with --assignment"),
    ],
)
def test_options_that_leave_doubt_are_refused(tmp_path, options, cause):
    assert cause in export(course(tmp_path, TERM), *options, status=2)


def test_a_column_with_no_points_does_not_stop_the_others(tmp_path):
    broken = (NotGraded(name="hw2", why="broken", problem="A tab indents line 3."),)
    course(tmp_path, TERM, {"book.csv": CANVAS.replace("50,20", "50,0")}, not_graded=broken)
    cells, said = export(tmp_path)
    assert list(cells) == ["Loops (10)", "HW 10 (7)"]
    assert "hw1 is left out. book.csv: Points Possible reads '0'" in said
    assert (
        "hw2 could not be graded in the last run, so these are its earlier results. A tab" in said
    )


def loops(folder, grades, *options, **keywords):
    cells, said = export(course(folder, grades, **keywords), "--assignment", "hw2", *options)
    return cells["Loops (10)"], said


def test_work_whose_owner_is_in_doubt_is_nobodys(tmp_path):
    doubtful = result("hw2", "aek", 90, may_be=("ada", "bo"))
    grades = [doubtful, result("hw2", "bo", 10), result("hw2", "cy", None)]
    cells, said = loops(tmp_path, grades, "--ignore-proposals")
    assert cells == {}
    assert "not clear whose it is (Ada Ek (41) or Bo Ek (42); see `grade review`): aek" in said
    assert "aek may be theirs" in said


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"late_days": LateDays(left=3, unknown_for=("hw2",))}, "not known how late"),
        ({"flag_facts": (Flag(FlagKind.LATENESS_UNKNOWN, ("x",)),)}, "not known how late"),
        ({"late_days": LateDays(spent=1, left=2, unknown_for=("hw1",))}, "needed for hw1"),
    ],
)
def test_a_score_that_hangs_on_unknown_lateness_is_held_back(tmp_path, more, cause):
    on_time = result("hw2", "bo", 10, late_days=LateDays(left=3, unknown_for=("hw1",)))
    grades = [result("hw2", "ada", 90, **more), on_time]
    cells, said = loops(tmp_path, grades)
    assert cells == {"902": "10.00"}
    assert cause in said
    assert cause in grade_here("export", "feedback", cwd=tmp_path).stdout
    assert loops(tmp_path, grades, "--ignore-proposals")[0]["901"] == "90.00"


def test_late_work_that_may_be_theirs_holds_back_a_later_use_of_late_days(tmp_path):
    spent = {"late_days": LateDays(spent=1, left=2)}
    grades = [result("hw1", "Ek", 5, may_be=("ada", "bo"), late=True)]
    grades += [result("hw2", "ada", 90, **spent), result("hw2", "cy", 80, **spent)]
    grades += [result("hw10", "Lund", 5, may_be=("cy",), late=True)]
    assert loops(tmp_path, grades)[0] == {"903": "80.00"}


def test_a_student_who_dropped_is_no_stray_and_takes_no_strangers_row(tmp_path):
    grades = [result("hw2", "ada", 90), result("hw2", "di", 80), result("hw2", "cy", None)]
    cells, said = loops(tmp_path, grades, files={"book.csv": CANVAS.replace("902", "44")})
    assert cells == {"901": "90.00", "903": "0.00"}
    assert "Dropped the course: Di Oru" in said
    book = "Username,Name,Loops Points Grade <MaxPoints:10>,End-of-Line Indicator\n"
    write(tmp_path, {"book.csv": f"{book}#aek,Ada Ek,,#\n#doru2,Di Oru,,#\n"})
    export(tmp_path, platform="brightspace")
    assert rows_of(tmp_path / "results/brightspace.csv")[1:] == [["#aek", "9.00", "#"]]


@pytest.mark.parametrize("bo", ["902,bek", "902,bek2"])
def test_ids_that_point_to_two_people_decide_nothing(tmp_path, bo):
    """Bo's number on the roster is Ada's in the gradebook, and they share a family name."""
    book = CANVAS.replace("901", "42").replace("902,bek", bo)
    grades = [result("hw2", "ada", None), result("hw2", "bo", 80), result("hw2", "cy", 70)]
    assert loops(tmp_path, grades, files={"book.csv": book})[0] == {"903": "70.00"}


def test_an_upload_is_not_sent_to_a_row_that_only_the_roster_points_to(tmp_path):
    grades = [
        result("hw2", "ada", 90, platform="canvas", platform_id="902"),
        result("hw2", "cy", 70),
    ]
    book = CANVAS.replace("901,aek", "901,aek2").replace("902,bek", "902,aek")
    assert loops(tmp_path, grades, files={"book.csv": book})[0]["902"] == "90.00"
    cells, said = loops(tmp_path, grades)
    assert cells == {"903": "70.00"}
    assert "Fits several rows of the gradebook: Ada Ek" in said


@pytest.mark.parametrize(("year", "cell"), [(2001, "0.00"), (2999, None)])
def test_nobody_gets_0_before_the_due_date(tmp_path, year, cell):
    grades = [result("hw2", "ada", 90), result("hw2", "cy", None)]
    assert loops(tmp_path, grades, due=datetime(year, 1, 1))[0].get("903") == cell


def worksheet(ada, bo):
    return (
        "Identifier,Full name,Email address,Grade,Maximum grade\n"
        f"Participant {ada},Ada Ek,aek@example.edu,,10\n"
        f"Participant {bo},Bo Ek,bek@example.edu,,10\n"
    )


def on_moodle(folder, files):
    """In hw2, Ada's participant number is the one that Bo has on the roster."""
    grades = [
        result("hw1", "ada", 50, platform="moodle", platform_id="7"),
        result("hw1", "bo", 60, platform="moodle", platform_id="8"),
        result("hw2", "ada", 70, platform="moodle", platform_id="42"),
        result("hw2", "bo", None),
    ]
    return course(folder, grades, {"submissions/hw1.csv": worksheet(7, 8), **files})


def test_one_command_fills_each_moodle_worksheet(tmp_path):
    files = {
        "submissions/hw2/Grades-CS1-hw2.csv": worksheet(42, 19),
        "submissions/hw2/Ada Ek_42_assignsubmission_file_data.csv": worksheet(1, 2),
        "submissions/hw2/notes.csv": "a,b\n1,2\n",
    }
    said = grade_here("export", "moodle", cwd=on_moodle(tmp_path, files)).stdout
    uploads = [rows_of(tmp_path / f"results/moodle-{name}.csv") for name in ("hw1", "hw2")]
    assert [[row[3] for row in rows[1:]] for rows in uploads] == [
        ["5.00", "6.00"],
        ["7.00", "0.00"],
    ]
    assert said.count("Moodle skips") == 1
    only = grade_here("export", "moodle", "--gradebook", "submissions/hw1.csv", cwd=tmp_path)
    assert "hw2" not in only.stdout


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "Save that as submissions/hw2.csv"),
        ({"submissions/hw2.csv": worksheet(7, 8)}, "No student in the results"),
        (
            {"submissions/hw2.csv": worksheet(42, 19), "submissions/hw2 (1).csv": worksheet(42, 9)},
            "nothing tells which worksheet is the newer",
        ),
    ],
)
def test_a_missing_or_doubtful_worksheet_is_named(tmp_path, files, cause):
    on_moodle(tmp_path, files | {"results/moodle-hw2.csv": "old"})
    said = grade_here("export", "moodle", cwd=tmp_path).stderr
    assert cause in said
    assert "moodle-hw2.csv is from an earlier export" in said
    assert (tmp_path / "results/moodle-hw1.csv").exists()


def test_each_assignment_gets_its_own_feedback_zip(tmp_path):
    course(tmp_path, [*TERM[:2], result("hw2", "Ek", 5), result("hw10", "Ek", 5)])
    done = grade_here("export", "feedback", "-o", "zips", cwd=tmp_path)
    zips = sorted((tmp_path / "zips").iterdir())
    assert [path.name for path in zips] == ["feedback-hw1.zip", "feedback-hw2.zip"]
    for path, score in zip(zips, ("50", "60"), strict=True):
        with zipfile.ZipFile(path) as archive:
            (name,) = archive.namelist()
            assert score in archive.read(name).decode()
    assert "hw10 is left out. Nobody's feedback" in done.stderr
    refused = grade_here("export", "feedback", "-o", "all.zip", cwd=tmp_path, status=2)
    assert "give --output a folder" in refused.stderr
