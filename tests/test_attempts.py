"""Several downloads of one assignment, and which attempt counts."""

import shutil

import pytest
from course_helpers import HALF, RIGHT, WRONG, Term, blackboard, download, late, moodle, worksheet


def attempts(term, student, name="hw1"):
    return [(a["score"], a["counts"]) for a in term.grades(name)[student]["attempts"]]


def test_the_last_or_the_best_after_the_penalty_counts_and_only_it_spends_days(tmp_path):
    term = Term(tmp_path, hw1=late(3))
    term.hand_in(
        {
            "hw1/a.zip": blackboard(("ada", "10-10-00-00", RIGHT), ("bob", "05-10-00-00", RIGHT)),
            "hw1/b.zip": blackboard(
                ("ada", "01-10-00-00", WRONG),
                ("ada", "02-10-00-00", HALF),
                ("bob", "02-10-00-00", HALF),
                ("bob", "05-10-00-00", RIGHT),
            ),
        }
    )
    term.grade()
    assert term.scores("hw1") == {"ada": 30, "bob": 80}
    assert attempts(term, "bob") == [(50, False), (80, True)]

    term.write({"course.yaml": "attempts: best\nlate_days: 1"})
    term.override("adjustments: [{student: ada, points: 5, reason: Regrade}]")
    term.grade()
    assert term.scores("hw1") == {"ada": 55, "bob": 90}
    assert attempts(term, "ada") == [(0, False), (50, True), (40, False)]
    assert [r["late_days"]["spent"] for r in term.grades("hw1").values()] == [0, 1]


def test_a_download_that_takes_the_place_of_the_first_adds_to_it(tmp_path):
    term = Term(tmp_path, "attempts: best", "Name,ID\nAda Byron,501\nBob Ray,502\n", hw1="")
    first = {"byronada_501_9001_main.py": RIGHT, "raybob_502_9002_main.py": HALF}
    term.hand_in({"hw1.zip": download(first)})
    term.grade()
    term.hand_in({"hw1.zip": download({"byronada_501_9003_main-1.py": HALF})})
    term.assign("hw1", answers={3: 6, 12: 24, 4: 8, 5: 10})  # kept work is graded again too
    assert "--afresh" in term.grade()
    assert term.scores("hw1") == {"byronada": 100, "raybob": 75}
    assert attempts(term, "byronada") == [(100, True), (75, False)]

    term.grade("submissions", "--afresh")
    assert term.scores("hw1") == {"Bob Ray": 0, "byronada": 75}


def test_moodles_downloads_go_by_their_dates_and_its_worksheet_is_remembered(tmp_path):
    term = Term(tmp_path, "attempts: best", hw1=late(3))
    on_time = worksheet((11, "Ada Byron", "ada", "", 2), (12, "Bob Ray", "bob", "", 2))
    first = moodle({"Ada Byron_11": HALF, "Bob Ray_12": RIGHT}, day=3)
    term.hand_in({"hw1/ontime.zip": first, "hw1.csv": on_time})
    term.grade()

    term.hand_in({"hw1/final.zip": moodle({"Ada Byron_11": RIGHT, "Bob Ray_12": RIGHT}, day=11)})
    assert "in this order: ontime.zip, final.zip" in term.grade()
    assert "the worksheet is older than the download" in term.grades("hw1")["Ada Byron"]["flags"][0]

    newer = [(11, "Ada Byron", "ada", "6 days 20 hours", 10), (12, "Bob Ray", "bob", "20 hours", 4)]
    term.hand_in({"hw1.csv": worksheet(*newer)})
    term.grade()
    assert attempts(term, "Ada Byron") == [(50, True), (30, False)]
    assert attempts(term, "Bob Ray") == [(100, True), (90, False)]  # the same file, sent again
    assert term.grades("hw1")["Ada Byron"]["flags"] == []


def test_going_back_to_earlier_work_makes_it_the_last(tmp_path):
    term = Term(tmp_path, hw1="")
    for day, code in enumerate([RIGHT, WRONG, RIGHT], 1):
        term.hand_in({"hw1.zip": moodle({"Ada Byron_11": code}, day)})
        term.grade()
    assert attempts(term, "Ada Byron") == [(0, False), (100, True)]


def test_work_beside_the_downloads_comes_last_unless_it_has_no_code(tmp_path):
    term = Term(tmp_path, hw1="")
    term.hand_in(
        {
            "hw1/2-late/ada/main.py": WRONG,
            "hw1/1-first.zip": download({"ada/main.py": HALF, "bob/main.py": RIGHT}, day=9),
            "hw1/Ada Byron/main.py": RIGHT,
            "hw1/bob/notes.pdf": "%PDF",
        }
    )
    term.grade()
    assert attempts(term, "ada") == [(50, False), (0, False), (100, True)]
    assert attempts(term, "bob") == [(100, True), (0, False)]

    term.hand_in({"hw1/3-last.zip": b"PK\3\4 cut off"})
    assert "3-last.zip is damaged" in term.grade(status=2)


def test_a_fresh_clone_pairs_each_worksheet_with_its_download_or_says_that_it_cannot(tmp_path):
    term = Term(tmp_path, "attempts: best", hw1=late(3))
    flat = download({"Ada Byron_11_assignsubmission_file_main.py": HALF}, day=3)
    term.hand_in({"hw1.zip": moodle({"Ada Byron_11": HALF}, day=3), "hw1/same.zip": flat})
    term.hand_in(
        {"hw1.csv": worksheet((11, "Ada Byron", "ada", "", 2)), "hw1/data.csv": "x,y\n1,2"}
    )
    term.hand_in({"hw1 (1).zip": moodle({"Ada Byron_11": RIGHT}, day=11)})
    assert "nothing tells when Ada Byron" in term.grade()

    shutil.rmtree(term.out)
    term.hand_in({"hw1 (1).csv": worksheet((11, "Ada Byron", "ada", "6 days 20 hours", 10))})
    term.grade()
    assert attempts(term, "Ada Byron") == [(50, True), (30, False)]

    term.hand_in({"hw1 (2).csv": worksheet((11, "Ada Byron", "ada", "16 days 20 hours", 20))})
    term.write({"course.yaml": "attempts: last"})
    term.grade()
    assert attempts(term, "Ada Byron") == [(50, False), (30, True)]
    assert "not found in the download" in term.grades("hw1")["Ada Byron"]["flags"][0]


def test_work_is_kept_and_regraded_when_its_download_is_gone_until_afresh(tmp_path):
    term = Term(tmp_path, hw1="", hw2="")
    term.hand_in({"hw1.zip": download({"ada/main.py": HALF}), "hw2/ada.py": RIGHT})
    term.write({"mail/bob/main.py": RIGHT})
    term.grade("submissions", "mail/bob", "--assignment", "hw1")
    (tmp_path / "submissions/hw1.zip").unlink()
    term.assign("hw1", answers={3: 6, 12: 12})
    term.grade()
    assert term.scores("hw1") == {"ada": 100, "bob": 50}
    term.grade("submissions", "--afresh")
    assert [each["name"] for each in term.results["assignments"]] == ["hw2"]


def test_a_file_name_like_canvass_does_not_make_a_students_folder_a_download(tmp_path):
    term = Term(tmp_path, roster=None, hw1="")
    term.hand_in({"hw1/ada/cs_101_1_double.py": RIGHT, "hw1/bob/cs_101_1_double.py": HALF})
    term.grade()
    assert term.scores("hw1") == {"ada": 100, "bob": 50}


def test_work_in_place_of_an_upload_is_one_more_attempt_and_is_kept(tmp_path):
    term = Term(tmp_path, "attempts: best", hw1=late(10))
    uploads = ("ada", "11-20-00-00", HALF), ("bob", "10-20-00-00", RIGHT)
    term.hand_in({"hw1.zip": blackboard(*uploads)})
    term.write({"mail/ada/main.py": RIGHT, "mail/bob/main.py": HALF})
    for words in (["mail/ada", "mail/bob", "--assignment", "hw1"], []):
        term.grade(*words)
        assert term.scores("hw1") == {"ada": 90, "bob": 100}

    term.write({"course.yaml": "attempts: last"})
    term.override(
        "handed_in: [{student: ada, at: 2026-02-14 09:30, reason: Mail},"
        " {student: bob, at: 2026-02-09 09:30, reason: Mail}]"
    )
    term.grade()
    assert term.scores("hw1") == {"ada": 60, "bob": 100}


def test_a_fresh_clone_sees_that_the_same_files_were_first_on_time(tmp_path):
    term = Term(tmp_path, "attempts: best", hw1=late(10))
    for copy, how_late, day in (("", "", 9), (" (1)", "2 days 20 hours", 13)):
        term.hand_in({f"hw1{copy}.zip": moodle({"Ada Byron_11": RIGHT}, day + 1)})
        term.hand_in({f"hw1{copy}.csv": worksheet((11, "Ada Byron", "ada", how_late, day))})
    term.grade()
    assert attempts(term, "Ada Byron") == [(100, True), (70, False)]


def test_a_time_from_the_desk_stays_with_its_work_when_an_earlier_download_is_added(tmp_path):
    term = Term(tmp_path, "", "Name,ID\nAda Byron,101\n", hw1=late(10))
    term.hand_in({"hw1.zip": download({"byronada_LATE_101_5009_main.py": RIGHT})})
    term.grade()
    term.decide("hw1", "byronada", action="time", at="2026-02-15 10:00", attempt=1)
    term.hand_in({"hw1 (1).zip": download({"byronada_101_5001_main.py": HALF})})
    term.grade()
    assert attempts(term, "byronada") == [(50, False), (50, True)]


@pytest.mark.parametrize("folder", ["mail", "submissions/hw1"])
def test_a_later_upload_follows_work_that_was_given_in_place_of_an_earlier_one(tmp_path, folder):
    term = Term(tmp_path, hw1=late(10))
    term.hand_in({"hw1.zip": blackboard(("ada", "09-20-00-00", WRONG))})
    term.write({f"{folder}/ada/main.py": HALF})
    term.grade(*["mail/ada", "--assignment", "hw1"] * (folder == "mail"))
    term.hand_in({"hw1 (1).zip": blackboard(("ada", "12-20-00-00", RIGHT))})
    term.grade()
    assert attempts(term, "ada") == [(0, False), (50, False), (80, True)]
