"""One student across a course's assignments."""

import shutil

import pytest
from course_helpers import HALF, RIGHT, ROSTER, Term, download, late, moodle, worksheet
from helpers import ROOT


def people(term, name):
    return {student: result["person"] for student, result in term.grades(name).items()}


def test_namesakes_keep_their_own_banks_though_moodles_numbers_change(tmp_path):
    roster = "Name,ID,Email\nSam Lee,21,sl1@uni.invalid\nSam Lee,22,sl2@uni.invalid\n"
    term = Term(tmp_path, "late_days: 1", roster, hw1=late(3), hw2=late(10), hw3="")
    term.hand_in(
        {
            "hw1.zip": moodle({"Sam Lee_11": RIGHT, "Sam Lee_12": HALF}),
            "hw1.csv": worksheet(
                (11, "Sam Lee", "sl1", "20 hours", 4), (12, "Sam Lee", "sl2", "", 2)
            ),
            "hw2/all.zip": moodle({"Sam Lee_21": HALF, "Sam Lee_22": RIGHT}),
            "hw2/Grades.csv": worksheet(
                (21, "Sam Lee", "sl2", "20 hours", 11), (22, "Sam Lee", "sl1", "20 hours", 11)
            ),
            "hw3.zip": moodle({"Sam Lee_31": RIGHT}),
        }
    )
    said = term.grade()
    assert people(term, "hw1") == {"Sam Lee (11)": "21", "Sam Lee (12)": "22"}
    assert people(term, "hw2") == {"Sam Lee (21)": "22", "Sam Lee (22)": "21"}
    assert term.scores("hw2") == {"Sam Lee (21)": 50, "Sam Lee (22)": 90}
    (unknown,) = term.grades("hw3").values()
    assert (unknown["person"], unknown["may_be"]) == ("", ["21", "22"])
    assert "submissions/hw3.csv" in said

    term.hand_in({"hw3.csv": (tmp_path / "submissions/hw1.csv").read_text()})
    assert "another assignment's worksheet" in term.grade(status=2)


def test_moodles_number_is_not_taken_for_somebody_elses_id_on_the_roster(tmp_path):
    term = Term(tmp_path, "", "Name,ID\nSam Ray,23\nKim Ray,24\n", hw1="")
    term.hand_in({"hw1.zip": moodle({"Kim Ray_23": RIGHT})})
    term.grade()
    assert people(term, "hw1") == {"Kim Ray": "24", "Sam Ray": "23"}


def test_students_may_join_and_drop(tmp_path):
    term = Term(tmp_path, hw1="", hw2="")
    term.hand_in({"hw1/ada.py": RIGHT, "hw1/bob.py": HALF, "hw1/cy.py": RIGHT})
    term.override(
        "adjustments: [{student: bob, assignment: hw1, points: 5, reason: Regrade}]\n"
        "excusals: [{student: bob, assignment: hw2, reason: Ill}]"
    )
    term.grade()
    roster = "Student,ID,Login\nCy Ott,7,cy\nA. Byron,8,ada\nDee Fox,9,dee\n"
    term.write({"roster.csv": roster})
    term.hand_in({"hw2/ada.py": RIGHT, "hw2/cy.py": RIGHT})
    assert "The roster has changed since hw1" in term.grade("submissions/hw2")
    assert people(term, "hw2") == {"ada": "ada", "cy": "7", "Dee Fox": "9"}
    assert people(term, "hw1") == {"ada": "ada", "bob": "bob", "cy": "7"}

    term.grade()
    assert term.scores("hw1") == {"ada": 100, "bob": 55, "cy": 100, "Dee Fox": 0}
    assert term.grades("hw1")["bob"]["flags"] == term.grades("hw1")["Dee Fox"]["flags"] == []
    standings = {each["name"]: each.get("standing") for each in term.results["course"]["people"]}
    assert standings == {"A. Byron": None, "Bob Ray": "dropped", "Cy Ott": None, "Dee Fox": None}


def test_two_hand_ins_for_one_row_of_the_roster_are_a_question(tmp_path):
    term = Term(tmp_path, "", ROSTER, hw1="")
    term.hand_in({"hw1.zip": moodle({"Ada Byron_11": RIGHT, "Ada Byron_12": HALF})})
    term.grade()
    assert people(term, "hw1") == {"Ada Byron (11)": "", "Ada Byron (12)": "", "Bob Ray": "bob"}


def test_with_no_roster_a_name_is_one_person_unless_two_are_seen_with_it(tmp_path):
    term = Term(tmp_path, "", None, hw1="", hw2="")
    both = {"Ada Byron_11": RIGHT, "Sam Lee_12": RIGHT, "Sam Lee_13": HALF}
    term.hand_in({"hw1.zip": moodle(both)})
    term.hand_in({"hw2.zip": download({"Byron, Ada/main.py": RIGHT, "Sam Lee/main.py": HALF})})
    term.grade()
    assert people(term, "hw2") == {"Byron, Ada": people(term, "hw1")["Ada Byron"], "Sam Lee": ""}
    assert [each["name"] for each in term.results["course"]["people"]] == ["Ada Byron"]


def test_a_canvas_groups_upload_is_each_members_where_the_roster_has_the_group(tmp_path):
    rows = [
        "Ada Byron,501,Night Owls",
        "Bob Ray,502,Night Owls",
        "Cy Ott,503,Bats",
        "Di Fox,504,Bats",
    ]
    term = Term(tmp_path, "", "\n".join(["Name,ID,Group", *rows]), hw1="")
    work = {"nightowls_502_9001_main.py": HALF, "ottcy_503_9002_main.py": RIGHT}
    term.hand_in({"hw1.zip": download(work)})
    term.grade()
    assert term.scores("hw1") == {"Ada Byron": 50, "Bob Ray": 50, "Di Fox": 0, "ottcy": 100}
    assert people(term, "hw1")["Ada Byron"] == "501"


def test_a_namesake_who_joins_is_not_the_one_who_left_unless_the_ta_says_so(tmp_path):
    term = Term(tmp_path, "", "Name,Username\nSam Lee,slee1\nBob Ray,bob\n", hw1="")
    term.hand_in({"hw1.zip": moodle({"Sam Lee_11": RIGHT})})
    term.grade()
    term.write({"roster.csv": "Name,Username\nSam Lee,slee2\nBob Ray,bob\n"})
    assert "give --afresh once" in term.grade()
    assert term.grades("hw1")["Sam Lee"]["may_be"] == ["slee2", "slee1"]
    term.override("excusals: [{student: slee2, reason: Joined late}]")
    assert "in doubt which work" in term.grade(status=2)
    term.grade("submissions", "--afresh")
    assert people(term, "hw1")["Sam Lee"] == "slee2"


def test_namesakes_with_no_id_and_anonymous_work_belong_to_nobody(tmp_path):
    term = Term(tmp_path, "", "Name,Section\nSam Lee,A\nSam Lee,B\n", hw1="", hw2="")
    term.hand_in(
        {"hw1.zip": moodle({"Sam Lee_1": HALF}), "hw2.zip": moodle({"Participant_7": HALF})}
    )
    term.hand_in({"hw2.csv": "Identifier,Status\nParticipant 7,Submitted for grading\n"})
    term.grade()
    assert (people(term, "hw1"), people(term, "hw2")) == ({"Sam Lee": ""}, {"Participant": ""})


def test_a_decision_about_an_absent_student_follows_them_and_not_their_number(tmp_path):
    term = Term(tmp_path, "", "Name,ID\nAda Byron,7\nBob Ray,8\n", hw1="")
    term.hand_in({"hw1.zip": moodle({"Bob Ray_7": HALF})})
    term.grade()
    term.decide("hw1", "ada", action="change", kind="excuse", reason="Ill")
    term.hand_in({"hw1.zip": moodle({"Bob Ray_7": HALF, "Ada Byron_3": RIGHT}, day=5)})
    term.grade()
    assert [each["excused"] for each in term.grades("hw1").values()] == ["Ill", ""]


@pytest.mark.parametrize("ids", [("2.02601E+11",) * 5, (1, 2, 1, 2, 3)])
def test_a_decision_reaches_its_student_on_a_clone_though_the_ids_say_nothing(tmp_path, ids):
    before = "ID,Name,Username\n{},Bob Ray,bob\n{},Cy Fox,cyf\n".format(*ids)
    after = "ID,Name,Username\n{2},Ada Byron,ada\n{3},Bob Ray,bob\n{4},Cy Fox,cyf\n".format(*ids)
    term = Term(tmp_path, "", before, hw1="")
    term.hand_in({"hw1/bob.py": RIGHT, "hw1/cyf.py": RIGHT})
    term.grade()
    term.decide("hw1", "cyf", action="change", kind="points", value="-50", reason="Copied")
    term.write({"roster.csv": after})
    term.as_cloned()
    term.grade()
    assert term.scores("hw1") == {"Ada Byron": 0, "bob": 100, "cyf": 50}


def test_a_decision_does_not_pass_to_a_namesake_who_joins(tmp_path):
    term = Term(tmp_path, "", "Name,Username\nSam Lee,slee1\nBob Ray,bob\n", hw1="")
    term.hand_in({"hw1/bob.py": HALF})
    term.grade()
    term.decide("hw1", "sam", action="change", kind="score", value="88", reason="Oral")
    term.write({"roster.csv": "Name,Username\nSam Lee,slee2\nBob Ray,bob\n"})
    assert "its student, Sam Lee, is not in this run" in term.grade()
    assert term.scores("hw1")["Sam Lee"] == 0


TEAMS = "Name,ID,Group\nAda Byron,101,{}\nBob Ray,102,{}\nCy Fox,103,{}\nDi Orr,104,{}\n"


def team_work(platform, name):
    if platform == "canvas":
        return {f"{name}.zip": download({"red_101_1_main.py": RIGHT, "blue_104_2_main.py": HALF})}
    return {f"{name}/{name}-red/main.py": RIGHT, f"{name}/{name}-blue/main.py": HALF}


@pytest.mark.parametrize("platform", ["canvas", "classroom"])
def test_an_assignment_keeps_its_teams_when_the_rosters_change(tmp_path, platform):
    term = Term(tmp_path, "", TEAMS.format("Red", "Red", "Blue", "Blue"), hw1="", hw2="")
    term.hand_in(team_work(platform, "hw1"))
    term.grade()
    term.write({"roster.csv": TEAMS.format("Red", "Blue", "Red", "Blue") + "Ed Poe,105,Red\n"})
    term.hand_in(team_work(platform, "hw2"))
    term.as_cloned()
    assert "now has another for Bob Ray, Cy Fox, Ed Poe" in term.grade()
    assert list(term.scores("hw1").values()) == [100, 100, 50, 50, 0]
    assert list(term.scores("hw2").values()) == [100, 50, 100, 50, 100]
    assert "keeps the teams" not in term.grade()

    (term.out / "teams/hw1.csv").unlink()
    term.grade()
    assert term.scores("hw1") == term.scores("hw2")


def test_a_canvas_team_keeps_its_work_when_the_uploader_drops(tmp_path):
    roster = TEAMS.format("Red", "Red", "Blue", "Blue")
    term = Term(tmp_path, "", roster, hw1="")
    term.hand_in(team_work("canvas", "hw1"))
    term.grade()
    before = term.scores("hw1")
    term.write({"roster.csv": roster.replace("Ada Byron,101,Red\n", "")})
    term.grade()
    assert term.scores("hw1") == before
    term.as_cloned()
    term.grade()
    assert term.scores("hw1") == {"Bob Ray": 100, "Cy Fox": 50, "Di Orr": 50}


def test_teams_that_an_earlier_release_kept_still_hold(tmp_path):
    term = Term(tmp_path, "", TEAMS.format("Red", "Blue", "Red", "Blue"), hw1="")
    shutil.copytree(ROOT / "tests/stored/teams-1", term.out / "teams")
    term.hand_in(team_work("canvas", "hw1"))
    term.grade()
    assert list(term.scores("hw1").values()) == [100, 100, 50, 50]


@pytest.mark.parametrize("is_cloned", [False, True])
def test_a_corrected_id_keeps_its_decisions_and_its_team(tmp_path, is_cloned):
    roster = TEAMS.format("Red", "Red", "Blue", "Blue")
    term = Term(tmp_path, "", roster, hw1="", hw2="")
    term.hand_in(team_work("canvas", "hw1") | {"hw2/Ada Byron/main.py": RIGHT})
    term.grade()
    term.decide("hw2", "bob", action="change", kind="score", value="88", reason="Oral")
    term.write({"roster.csv": roster.replace("102", "1020")})
    if is_cloned:
        term.as_cloned()
    said = term.grade("submissions/", *["--afresh"] * (not is_cloned))
    assert "with the id 102, which is not on the roster" in said
    assert (term.scores("hw1")["Bob Ray"], term.scores("hw2")["Bob Ray"]) == (100, 88)
