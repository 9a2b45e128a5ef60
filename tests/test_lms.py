"""Downloads, as the platforms are documented to make them. All names are invented."""

import csv
from datetime import timedelta
from unicodedata import normalize

import pytest
from helpers import (
    JAVA_BODY,
    PYTHON,
    assignment_of,
    cpp,
    grade,
    grade_class,
    grade_here,
    greeting,
    java,
    read_results,
    write,
    zipped,
)
from hypothesis import assume, given
from hypothesis import strategies as st

from grader._grading import planning
from grader._grading.preflight import class_warnings
from grader._intake.roster import read_roster
from grader._lms import canvas, moodle

UUID = "3f2b8c1e-5a47-4d09-9e61-0c7d2a94b5f8"
RECEIPT = """Naam: Ann Lee (a_lee)
Bestanden:
\tOorspronkelijke bestandsnaam: My Game.java
\tBestandsnaam: Lab_3_a_lee_attempt_2026-02-12-00-03-41_My20Game.java
"""
INDEX = """submission_1:
  :submitters:
  - :name: Ann Lee
    :sid: 007
  - :name: Bo Ek
    :email: bo@example.edu
  :created_at: 2026-02-11 21:47:05.123 Z
...
submission_2:
  :submitters:
  - :name: Ann Lee
    :sid: '8'
"""
# The files, then each student's id and file names, then what belongs to nobody.
DOWNLOADS = {
    "canvas": (
        {
            "leeann_401_9001_Main-1.java": "",
            f"leeann_401_9002_Board-{UUID}.java": "",
            "leeann_LATE_402_9003_part-1.cpp": '#include "my_lib.h"',
            "leeann_LATE_402_9004_my_lib-2.h": "",
            "team_7_403_9005_2_Main.java": "",
            "LATE_anon_k7Rq2_9006_a.zip": "",
            "ekbo_404_text.html": "",
            "ek-bo405_question_77_9007_Main.java": "",
            "notes.txt": "",
        },
        {
            "leeann (401)": ("401", ["Main.java", "Board.java"]),
            "leeann (402)": ("402", ["part-1.cpp", "my_lib.h"]),
            "team_7": ("403", ["2_Main.java"]),
            "anon_k7Rq2": ("anon_k7Rq2", ["a.zip"]),
            "ekbo": ("404", []),
            "ek-bo": ("405", ["Main.java"]),
        },
        ["notes.txt"],
    ),
    "moodle": (
        {
            "Ann Lee_81_assignsubmission_file/src/Main.java": "",
            "Ann Lee_81_assignsubmission_onlinetext/onlinetext.html": "",
            "Participant_82_assignsubmission_file_/a.cpp": "",
            ". Sukarno_84_assignsubmission_file/a.cpp": "",
            "Téo O Dovrin_83_assignsubmission_file_my_Main.java": "",
        },
        {
            "Ann Lee": ("81", [""]),
            "Participant": ("82", [""]),
            ". Sukarno": ("84", [""]),
            "Téo O Dovrin": ("83", ["my_Main.java"]),
        },
        [],
    ),
    "blackboard": (
        {
            "Lab_3_a_lee_attempt_2026-02-11-21-47-05_Old.java": "",
            "Lab_3_a_lee_attempt_2026-02-12-00-03-41_My20Game.java": "",
            "Lab_3_a_lee_attempt_2026-02-12-00-03-41.txt": RECEIPT,
            "Lab_3_204_attempt_2026-02-11-21-47-05.txt": "",
        },
        {"a_lee": ("a_lee", ["My Game.java"]), "204": ("204", [])},
        [],
    ),
    "brightspace": (
        {
            "all/51-20 - Ann Lee-Ek - Feb 11, 2026 1203 AM - old.java": "",
            "all/51-20 - Ann Lee-Ek - Feb 11, 2026 947 PM - a - b.java": "",
            "all/51-20 - Ann Lee-Ek - Feb 11, 2026 1259 PM - noon.java": "",
            "all/51-20 - Ann Lee-Ek - Feb 11, 2026 949 PM - readme.pdf": "",
            "all/52-20 - Bo Ek - Feb 9, 2026 1:05 PM/Main.java": "",
            "all/index.html": "",
        },
        {"Ann Lee-Ek": ("51", ["a - b.java"]), "Bo Ek": ("52", [""])},
        [],
    ),
    "gradescope": (
        {
            "assignment_5_export/submission_metadata.yml": INDEX,
            **{f"assignment_5_export/submission_{n}/Main.java": "" for n in (1, 2, 3)},
        },
        {
            "Ann Lee (007)": ("007", [""]),
            "Bo Ek": ("bo@example.edu", [""]),
            "Ann Lee (8)": ("8", [""]),
        },
        ["submission_3"],
    ),
}


def planned(path, scratch, roster=(), assignment="game"):
    game = planning.open_assignment(str(assignment))
    return planning.plan(planning.survey(scratch, game, roster).batches(path), game, roster)


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_files_find_their_students(tmp_path, platform, packed):
    files, students, strays = DOWNLOADS[platform]
    path = (
        write(tmp_path, {"d.zip": zipped(files)}) / "d.zip"
        if packed
        else write(tmp_path / "d", files)
    )
    plan = planned(path, tmp_path)
    assert {s.student: (s.platform_id, [p.name for p in s.parts]) for _, s in plan.work} == students
    assert {s.platform for _, s in plan.work} == {platform}
    assert plan.unclaimed == strays


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["ada/Main.java", "bob.zip", "cy.java", "README.md"], ["ada", "bob", "cy"]),
        (["ada.java", "bob.java"], ["ada", "bob"]),
        (["ada/project/src/Main.java"], ["ada"]),
        (["ada/Main.java", "ada.zip"], ["ada", "ada.zip"]),
        (["Main.java", "Test.java"], ["here"]),
        (["a.java", "b.java", "c.java", "Main.java"], ["a", "b", "c", "Main"]),
        (["ada.java", "bob.java", "cy_2026_02_11.java"], ["ada", "bob", "cy_2026_02_11"]),
        (["src/game/Main.java", "bin/Main.class"], ["here"]),
        (["game/ada/Main.java", "fleet/bob/a.cpp"], ["ada"]),
        (
            ["s_2026_01_ada/Main.java", "s_2026_01_bob/Main.java"],
            ["s_2026_01_ada", "s_2026_01_bob"],
        ),
    ],
)
def test_plain_folders(tmp_path, files, students):
    folder = write(tmp_path / "here", dict.fromkeys(files, java()))
    assert [each.student for _, each in planned(folder, tmp_path).work] == students


def test_the_language_tells_the_assignment(tmp_path):
    folder = write(
        tmp_path / "c", {"a/A.java": java(), "b/b.cpp": cpp(), "c/c.cpp": cpp(), "d/x": ""}
    )
    plan = planning.plan(planning.survey(tmp_path, None).batches(folder), None)
    assert [(a.name, s.student) for a, s in plan.work] == [
        ("game", "a"),
        *(("fleet", s) for s in "bcd"),
    ]


@pytest.mark.parametrize(
    "roster",
    [
        "ID,Name\n401,Ann Lee\n409,Zoé Ek\n".encode(),
        "Spring term;\r\n;\r\nname;id\r\nAnn Lee;401\r\n;\r\nZoé Ek;409\r\n".encode("cp1252"),
        "Student\tID\tSection\n Points Possible\t\t\nAnn Lee\t401.0\tA\nZoé Ek\t409\tA".encode(
            "utf-16"
        ),
    ],
)
def test_a_roster_adds_those_who_handed_in_nothing(tmp_path, roster):
    write(tmp_path, {"r.csv": roster, "d/leeann_401_9_Main.java": ""})
    plan = planned(tmp_path / "d", tmp_path, read_roster(tmp_path / "r.csv"))
    assert [(s.student, s.platform_id) for _, s in plan.work] == [
        ("leeann", "401"),
        ("Zoé Ek", "409"),
    ]


def test_two_gradescope_students_with_one_id_stay_two(tmp_path):
    record = (
        "submission_{0}:\n  :submitters: [{{':name': {0}, ':sid': n/a, ':email': {0}@x.edu}}]\n"
    )
    files = {f"submission_{who}/Main.java": "" for who in ("al", "bo")}
    files["submission_metadata.yml"] = record.format("al") + record.format("bo")
    plan = planned(write(tmp_path / "d", files), tmp_path)
    assert [each.platform_id for _, each in plan.work] == ["al@x.edu", "bo@x.edu"]


def test_brightspace_ids_in_either_order(tmp_path):
    names = ("20-51 - Ann Lee", "20-52 - Bo Ek")
    write(tmp_path / "d", {f"{name} - Feb 9, 2026 105 PM/Main.java": "" for name in names})
    assert [each.platform_id for _, each in planned(tmp_path / "d", tmp_path).work] == ["51", "52"]


@pytest.mark.parametrize(
    ("roster", "files", "everyone"),
    [
        (
            "ID,Name\njsmith12,Jo\nmjones31,Mo",
            ["jsmith12/A.java"],
            {"jsmith12": "jsmith12", "Mo": "mjones31"},
        ),
        (
            "Section,Name,Username,X\nSection 1,Al,al,\nSection 1,Bo,bo,",
            ["al/A.java"],
            {"al": "al", "Bo": "bo"},
        ),
        ("ID,Name\n1,Wei Chen\n2,Wei Chen\n,Total", ["Wei Chen/A.java"], {"Wei Chen": ""}),
        (
            "Identifier,Full name,Group\nParticipant 1,Al,Team_A\nParticipant 2,Bo,Team_A",
            ["Team A_2_assignsubmission_file/A.java"],
            {"Al": "1", "Bo": "2"},
        ),
    ],
)
def test_a_roster_gives_nobody_a_strangers_id(tmp_path, roster, files, everyone):
    write(tmp_path, {"r.csv": roster} | {f"d/{name}": java() for name in files})
    plan = planned(tmp_path / "d", tmp_path, read_roster(tmp_path / "r.csv"))
    assert {s.student: s.platform_id for _, s in plan.work} == everyone
    assert plan.work[0][1].parts


MOODLE_SHEET = "Identifier,Full name\nParticipant 401,René Łącki\n"
BRIGHTSPACE = "12345-678 - {} - Feb 11, 2026 926 PM/A.java"


@pytest.mark.parametrize(
    ("roster", "work", "name"),
    [
        (
            MOODLE_SHEET,
            normalize("NFD", "René Łącki_401_assignsubmission_file/A.java"),
            "René Łącki",
        ),
        (MOODLE_SHEET, "Rene Lacki_401_assignsubmission_file/A.java", "René Łącki"),
        ("Name\nZoé Ek", normalize("NFD", "Zoé Ek/A.java"), "Zoé Ek"),
        ("Name,NetID\nAda Quill,aq1\nTotal: 1,", "aq1/A.java", "Ada Quill"),
        ("Surname,E-mail,Section ID\nQuill,aq1@example.edu,7\nAverage,,7", "aq1/A.java", "Quill"),
        ("Student no.,Name\n77,Ada Quill\nTotal,1", "77/A.java", "Ada Quill"),
        (
            "OrgDefinedId,Username,Last Name,First Name\n#9001,#aq,O'Quill,Téo",
            BRIGHTSPACE.format("Teo OQuill"),
            "O'Quill, Téo",
        ),
        (
            "Identifiant,Nom complet,Statut,Équipe,Note\nParticipant 12,Bo Ek,Remis,Hérons,",
            "Hérons_11_assignsubmission_file/A.java",
            "Bo Ek",
        ),
    ],
)
def test_work_finds_its_one_person_however_they_are_written(tmp_path, roster, work, name):
    write(tmp_path, {"r.csv": roster, f"d/{work}": java()})
    ((_, found),) = planned(tmp_path / "d", tmp_path, read_roster(tmp_path / "r.csv")).work
    assert (found.name, bool(found.parts)) == (name, True)


@pytest.mark.parametrize(
    ("files", "taken"),
    [
        (
            ["Opdracht 1_ada_poging_2026-02-11-21-26-01_" + n for n in ("a.py", "b.py")],
            ["a.py", "b.py"],
        ),
        ([f"1-6 - Ada Quill- Feb {n}, 2026 915 AM - {n}.py" for n in (10, 11)], ["11.py"]),
        (
            [
                f"1-6 - Ada - Feb 11, 2026 {n}"
                for n in ("800 PM/c.py", "925 PM/a.py", "926 PM/b.py")
            ],
            ["", "a.py"],
        ),
    ],
)
def test_one_student_in_other_languages_spacings_and_sittings(tmp_path, files, taken):
    ((_, found),) = planned(write(tmp_path / "d", dict.fromkeys(files, "")), tmp_path).work
    assert [part.name for part in found.parts] == taken


def test_unmatched_work_is_told_of_before_anybody_gets_0(tmp_path):
    write(tmp_path, {"r.csv": "Login,Name\naq1,Ada Quill", "d/ada.q/a.pdf": ""})
    said = grade_here("d", "--assignment", "game", "--roster", "r.csv", cwd=tmp_path).stderr
    assert "ada.q matches nobody on the roster, while Ada Quill" in said
    assert "may be theirs" in read_results(tmp_path / "results")["submissions"][0]["flags"][0]


def test_work_sent_by_email_replaces_the_upload(tmp_path):
    write(tmp_path, {"d/ann_401_1_a.py": "def", "d/bo_402_2_a.py": "def", "mail/401/a.py": PYTHON})
    options = (tmp_path / "mail", "--assignment", greeting(tmp_path, "python"))
    results = grade_class(tmp_path / "d", *options)
    assert {who: result["score"] for who, result in results.items()} == {"ann": 100, "bo": 0}


def test_a_class_given_from_too_far_up_draws_a_warning(tmp_path):
    write(tmp_path, {"all/hw1/ann/a.py": PYTHON, "all/hw1/bo/b.py": PYTHON})
    said = grade("all", "--assignment", greeting(tmp_path, "python"), cwd=tmp_path).stderr
    assert "one student, hw1" in said


def test_a_canvas_zip_from_end_to_end(tmp_path):
    files = {
        "leeann_401_9001_Main-1.java": java("Talk.go();"),
        "leeann_401_9002_Talk-3.java": java("", "Talk", f"static void go() {{ {JAVA_BODY} }}"),
        "ekbo_LATE_402_9003_work.zip": zipped({"p/src/Main.java": java()}),
        "bombb_403_9004_a.zip": zipped({"a.py": b"#" * (20 << 20) + PYTHON.encode()}),
        "../escape.java": "",
    }
    write(tmp_path, {"d.zip": zipped(files), "cut.zip": zipped(files)[:99]})
    options = ("--assignment", greeting(tmp_path, "java"))
    results = grade_class(tmp_path / "d.zip", *options)
    assert {who: (r["score"], r["late"], r["status"]) for who, r in results.items()} == {
        "leeann": (100, False, "graded"),
        "ekbo": (100, True, "graded"),
        "bombb": (0, False, "refused"),
    }
    assert "../escape.java" in read_results(tmp_path / "out")["unclaimed"][0]
    assert "Download it again" in grade(tmp_path / "cut.zip", *options, status=2).stderr


def with_worksheet(folder, sheet, names, assignment="game"):
    """Each person's submission by participant number, and the warnings."""
    write(folder, {"r.csv": sheet} | {f"d/{n}_assignsubmission_file/A.java": "" for n in names})
    roster = read_roster(folder / "r.csv")
    plan = planned(folder / "d", folder, roster, assignment)
    return [each for _, each in plan.work], " ".join(class_warnings(plan, roster))


TEAMS = {
    "Lab 1 Team 2": "Lab 1 Team 2",
    "Lab 2 Team 1": "Lab 2 Team 1",
    "Wed 9:15": "Wed 915",
    "Q&A_<b": "Qamp;A lt;b",
    "Who? Us*": "Who_ Us_",
    ".NET": ".NET",
    "C++": "C++",
    "C": "C",
    "owls": "owls",
    "Owls": "Owls",
    "1": "1",
}


def test_each_moodle_team_gets_its_own_work(tmp_path):
    rows = [f"Participant {n},Submitted,{team}\n" for n, team in enumerate(TEAMS)]
    names = [f"{name}_{len(TEAMS) - n}" for n, name in enumerate(TEAMS.values())]
    everyone, _ = with_worksheet(tmp_path, "Identifier,Status,Group\n" + "".join(rows), names)
    found = {int(each.platform_id): each.upload.partition("_assign")[0] for each in everyone}
    assert found == dict(enumerate(names))


def test_a_team_that_cannot_be_told_from_another_is_nobodys(tmp_path):
    sheet = "Identifier,Status,Group\nParticipant 1,Submitted,A/B\nParticipant 2,Submitted,A:B\n"
    everyone, said = with_worksheet(tmp_path, sheet, ["AB_2"])
    assert [each.student for each in everyone if each.parts] == ["AB"]
    assert len(everyone) == 3
    assert "no score will be exported" in said


def test_work_that_is_not_in_the_download_has_no_score(tmp_path):
    states = ["Submitted for grading", "Submitted for grading", "Reopened", "No submission"]
    rows = [f"Participant {n},{'ABCD'[n]},{state}\n" for n, state in enumerate(states)]
    sheet = "Identifier,Full name,Status\n" + "".join(rows)
    write(tmp_path, {"r.csv": sheet, "d/A_0_assignsubmission_file/a.py": PYTHON})
    options = ("--assignment", greeting(tmp_path, "python"), "--roster", "r.csv")
    assert "mean 50.0" in grade_here("d", *options, cwd=tmp_path).stdout
    with (tmp_path / "results/scores.csv").open() as file:
        found = [(r["score"], r["automatic_score"], r["note"]) for r in csv.DictReader(file)]
    assert found[1:] == [
        ("", "", "not in the download, flagged"),
        ("", "", "reopened, flagged"),
        ("0", "0", "no submission"),
    ]
    pages = "".join(path.read_text() for path in tmp_path.glob("results/feedback/*/*.txt"))
    assert ("not found in the download" in pages, "as reopened" in pages) == (True, True)


@pytest.mark.parametrize("joint", "/_")
def test_online_text_is_flagged_only_if_some_was_typed(tmp_path, joint):
    page = '<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>{}</body></html>'
    typed = {"Al_1": "", "Bo_2": "<p>print(1)</p>", "Cy_3": '<img src="a.png">'}
    name = f"_assignsubmission_onlinetext{joint}onlinetext.html"
    write(tmp_path, {"d.zip": zipped({who + name: page.format(typed[who]) for who in typed})})
    plan = planned(tmp_path / "d.zip", tmp_path)
    assert [bool(each.flags) for _, each in plan.work] == [False, True, True]


def test_a_moodle_number_is_no_id_on_a_plain_roster(tmp_path):
    roster = "ID,Name\n3,Una Berg\n900,Dana Ek\n"
    everyone, _ = with_worksheet(tmp_path, roster, ["Dana Ek_3"])
    assert [(each.name or each.student, bool(each.parts)) for each in everyone] == [
        ("Dana Ek", True),
        ("Una Berg", False),
    ]


def test_an_older_moodle_gives_each_member_a_copy(tmp_path):
    sheet = "Identifier,Full name,Group\nParticipant 7,Al Ek,Q&A\n"
    ((found,), _) = with_worksheet(tmp_path, sheet, ["Qamp;A-Al Ek_7"])
    assert (found.name, bool(found.parts)) == ("Al Ek", True)


@pytest.mark.parametrize(
    ("status", "own_due", "submitted", "due", "minutes"),
    [
        ("1 day late", "", "12 February 2026, 9:40 PM", "21:40", 1440),
        ("1 day late", "", "12 February 2026, 10:10 PM", "21:40", 1470),
        ("1 day late", "", "13 February 2026, 3:10 AM", "21:40", 1470),  # a TA in another zone
        ("1 day late", "12 February 2026, 8:15 AM", "13 February 2026, 8:15 AM", "21:40", 1440),
        ("2 days 3 hours late", "", "14 February 2026, 12:45 AM", "21:40", 3065),
        ("3 hours 5 mins late", "", "12 February 2026, 12:45 AM", "21:40", 185),
        ("1 day late", "", "12 February 2026, 10:10 PM", "", 1441),
        (
            "1 day late - Extension granted until: Friday, 13 February 2026, 9:00 AM",
            "11 February 2026, 9:40 PM",
            "Saturday, 14 February 2026, 9:20 AM",
            "21:40",
            1460,
        ),
    ],
)
def test_moodles_lateness_to_the_minute(tmp_path, status, own_due, submitted, due, minutes):
    sheet = "Identifier,Full name,Status,Due date,Last modified (submission)\n"
    sheet += f'Participant 1,Al,"Submitted for grading - {status}","{own_due}","{submitted}"\n'
    late = f"late: {{percent_per_day: 10{f', due: 2026-02-11 {due}' if due else ''}}}"
    assignment = greeting(tmp_path, "java", extra=late)
    (found,), said = with_worksheet(tmp_path, sheet, ["Al_1"], assignment)
    assert found.late_by == timedelta(minutes=minutes)
    assert ("rounds lateness" in said) == (not due)


def test_an_anonymous_canvas_download_is_told_of_before_grading(tmp_path):
    plan = planned(write(tmp_path / "d", {"anon_k7Rq2_9006_Main.java": ""}), tmp_path)
    assert "is anonymous" in " ".join(class_warnings(plan, ()))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"a.c": 'fopen("words.txt")', "words-2.txt": ""}, "a.c words.txt"),
        ({"a.c": 'load("words")', "words-2.txt": ""}, "a.c words.txt"),
        ({"Makefile-1": "a: util.o", "util-3.c": ""}, "Makefile util.c"),
        ({f"notes-{UUID}.txt": "", "lab.tar-1.gz": ""}, "notes.txt lab.tar.gz"),
        ({"built-1.c": "", "typed-1.txt": "", "staff-1.csv": ""}, "built.c typed.txt staff.csv"),
        ({"a.c": '"map-1.txt", not "map.txt"', "map-1.txt": ""}, "a.c map-1.txt"),
        ({"a.c": '"map"', "map-1.txt": "", "map-2.txt": ""}, "a.c map-1.txt map-2.txt"),
        ({"a.c": '"bitmap.txt"', "map-1.txt": ""}, "a.c map-1.txt"),
    ],
)
def test_canvas_renaming_is_undone_where_a_name_is_asked_for(tmp_path, files, names):
    language = "{name: Own, suffixes: [.c], build: cc built.c, run: ./a.out}"
    staff = {"provided/driver.c": 'fopen("staff.csv")'}
    assignment = assignment_of(tmp_path, ["File?\n> typed.txt\nok"], language, files=staff)
    uploads = {f"al_401_{900 + n}_{name}": files[name] for n, name in enumerate(files)}
    ((_, found),) = planned(write(tmp_path / "d", uploads), tmp_path, (), assignment).work
    assert [part.name for part in found.parts] == names.split()


@pytest.mark.parametrize(
    ("folders", "owners"),
    [
        (["cs-lab-1-ann-lee", "cs-lab-1-Lee", "cs-lab-1-x"], ["ann-lee", "lee", ""]),
        (["cs-lab-ann-lee"], ["ann-lee"]),
        (["lab-lee", "lab-team-bo"], ["lee", ""]),
        (["lab-team-11", "lab-team-12"], ["", ""]),
        (["mary-lee"], [""]),
        (["ann-lee", "bo", "mary-jo-lee"], ["ann-lee", "bo", ""]),
    ],
)
def test_classroom_clones_match_by_the_login_after_their_prefix(tmp_path, folders, owners):
    roster = "username,first_name,last_name,email,section,github_id\n"
    roster += "ann-lee,Ann,Lee,,A,11\nlee,Cy,Lee,,A,12\nbo,Bo,Ek,,A,13\n"
    write(tmp_path, {"r.csv": roster} | {f"d/{name}/Main.java": java() for name in folders})
    people = read_roster(tmp_path / "r.csv")
    plan = planned(write(tmp_path / "d", {"scores.csv": ""}), tmp_path, people)
    assert [each.platform_id for _, each in plan.work if each.parts] == owners
    assert "scores.csv" not in " ".join(class_warnings(plan, people))


def test_a_classroom_teams_clone_is_each_members_work(tmp_path):
    roster = "github_username,group_name\nann,Team Heron\nbo,Team Heron\ncy,owls\ndi,7\ned,cy\n"
    folders = ["lab-3-team-heron", "lab-3-Owls", "lab-3-7", "lab-3-cy"]
    write(tmp_path, {"r.csv": roster} | {f"d/{name}/Main.java": java() for name in folders})
    plan = planned(tmp_path / "d", tmp_path, read_roster(tmp_path / "r.csv"))
    assert sorted((s.parts[0].path.name, s.platform_id) for _, s in plan.work if s.parts) == [
        ("lab-3-7", ""),
        ("lab-3-Owls", "cy"),
        ("lab-3-cy", "cy"),
        ("lab-3-team-heron", "ann"),
        ("lab-3-team-heron", "bo"),
    ]


IDS = st.integers(100, 10**9).map(str)
FILES = st.from_regex(r"[\w][\w .-]{0,12}\.java", fullmatch=True)


@given(st.from_regex(r"[a-zé]{1,9}(_[a-z]{1,5})?", fullmatch=True), st.booleans(), IDS, IDS, FILES)
def test_any_canvas_name_comes_apart(name, late, user, file_id, file):
    assume(name.partition("_")[0] != "anon" and not name.endswith("_late"))
    whole = f"{name}{'_LATE' * late}_{user}_{file_id}_{file}"
    assert canvas.parse(whole) == canvas.Name(name, user, late, file)


@given(st.from_regex(r"[A-Zé][a-z0-9 -]{0,12}", fullmatch=True), IDS, FILES)
def test_any_moodle_name_comes_apart(name, number, file):
    found = moodle.NAME.fullmatch(f"{name}_{number}_assignsubmission_file_{file}")
    assert found.group("name", "id", "file") == (name, number, file)
