"""A course's bank of late days."""

import zipfile

from course_helpers import (
    RIGHT,
    STYLE,
    WRONG,
    Term,
    blackboard,
    download,
    late,
    moodle,
    worksheet,
)


def bank(term, name, student):
    days = term.grades(name)[student]["late_days"]
    return term.scores(name)[student], days["spent"], days["left"]


def test_days_are_spent_in_due_order_and_an_extension_flows_through(tmp_path):
    term = Term(tmp_path, "late_days: 3", zeta=late(3), alpha=late(10), omega=late(20))
    term.hand_in(
        {
            "zeta.zip": blackboard(("ada", "05-10-00-00", RIGHT), ("bob", "03-23-59-59", RIGHT)),
            "alpha.zip": blackboard(("ada", "12-10-00-00", RIGHT), ("bob", "15-10-00-00", WRONG)),
            "omega.zip": blackboard(("ada", "21-00-00-00", RIGHT), ("bob", "21-00-00-00", RIGHT)),
        }
    )
    term.grade()
    names = [each["name"] for each in term.results["assignments"]]
    assert names == ["zeta", "alpha", "omega"]
    assert [bank(term, n, "ada") for n in names] == [(100, 2, 1), (90, 1, 0), (90, 0, 0)]
    # The due minute is on time, and a 0 has no penalty to spend days on.
    assert [bank(term, n, "bob") for n in names] == [(100, 0, 3), (0, 0, 3), (100, 1, 2)]

    term.override("extensions: [{student: Ada Byron, assignment: zeta, days: 2, reason: Ill}]")
    term.grade("export", "feedback")  # which applies it first
    said = term.grade("submissions/zeta.zip")
    assert [bank(term, n, "ada") for n in names] == [(100, 0, 3), (100, 2, 1), (100, 1, 0)]
    assert "alpha: ada 90 -> 100" in said and "omega: ada 90 -> 100" in said

    term.override(
        "excusals: [{student: ada, assignment: alpha, reason: Ill}]\n"
        "adjustments: [{student: bob, assignment: omega, score: 0, reason: Copied}]"
    )
    term.write({"course.yaml": "late_days: 4"})
    term.grade()
    assert [bank(term, "omega", each) for each in ("ada", "bob")] == [(100, 1, 1), (0, 0, 4)]
    assert term.grades("omega")["ada"]["late_days"]["spent_earlier"] == [["zeta", 2]]


def test_nothing_is_spent_on_work_that_is_only_marked_late_until_a_ta_gives_its_time(tmp_path):
    roster = "Name,ID\nAda Byron,501\n"
    term = Term(tmp_path, "late_days: 2", roster, hw1=late(3), hw2=late(10))
    term.hand_in({"hw1.zip": download({"byronada_LATE_501_9001_main.py": RIGHT})})
    term.hand_in({"hw2.zip": download({"byronada_501_9002_main.py": RIGHT})})
    assert "handed_in" in term.grade()
    assert bank(term, "hw1", "byronada") == (100, 0, 2)
    assert term.grades("hw2")["byronada"]["late_days"]["unknown_for"] == ["hw1"]

    term.override("handed_in: [{student: 501, assignment: hw1, at: 2026-02-06 09:00, reason: Log}]")
    term.grade()
    assert bank(term, "hw1", "byronada") == (90, 2, 0)
    assert term.grades("hw2")["byronada"]["late_days"]["unknown_for"] == []

    term.hand_in({"hw1.zip": download({"byronada_LATE_501_9090_main-1.py": RIGHT})})
    assert "until it says `attempt:` 1 or 2" in term.grade()
    assert term.grades("hw1")["byronada"]["late_days"]["unknown_for"] == ["hw1"]


def test_teammates_spend_their_own_days_and_their_one_file_names_no_bank(tmp_path):
    term = Term(tmp_path, "late_days: 2", hw1=late(3), hw2=late(10))
    sheet = "Identifier,Full name,Email address,Status,Group\n" + "".join(
        f"Participant {n},{name},{login}@uni.invalid,Submitted for grading - 2 hours late,Owls\n"
        for n, name, login in [(11, "Ada Byron", "ada"), (12, "Bob Ray", "bob")]
    )
    term.hand_in({"hw1.zip": blackboard(("ada", "04-10-00-00", RIGHT))})
    term.hand_in({"hw2.zip": moodle({"Owls_7": RIGHT}), "hw2.csv": sheet})
    term.grade()
    assert [bank(term, "hw2", n) for n in ("Ada Byron", "Bob Ray")] == [(100, 1, 0), (100, 1, 1)]
    term.grade("export", "feedback", "--assignment", "hw2")
    with zipfile.ZipFile(term.out / "feedback.zip") as archive:
        (text,) = (archive.read(name).decode() for name in archive.namelist())
    assert "Owls" in text and "That leaves" not in text


def test_an_extension_counts_from_the_one_that_moodle_gave(tmp_path):
    term = Term(tmp_path, hw1=late(10))
    sheet = worksheet((11, "Ada Byron", "ada", "2 days 20 hours", 16))
    sheet = sheet.replace(" late,", " late - Extension granted until: 13 February 2026 23:59,")
    term.hand_in({"hw1.zip": moodle({"Ada Byron_11": RIGHT}, day=20), "hw1.csv": sheet})
    for day, score in ((13, 70), (14, 80)):
        term.override(f"extensions: [{{student: ada, until: 2026-02-{day} 23:59, reason: Ill}}]")
        term.grade()
        assert term.scores("hw1")["Ada Byron"] == score


def test_a_score_is_held_back_while_unmarked_work_may_take_its_late_days(tmp_path):
    term = Term(tmp_path, "late_days: 2", hw1=late(10) + STYLE, hw2=late(20))
    term.hand_in({"hw1.zip": blackboard(("ada", "12-20-00-00", WRONG))})
    term.hand_in({"hw2.zip": blackboard(("ada", "22-20-00-00", RIGHT))})
    term.grade()
    assert "may be needed for hw1, which is not yet marked" in term.grade("export", "feedback")
    term.decide("hw1", "ada", action="finish")
    assert "may be needed" not in term.grade("export", "feedback")
    assert term.scores("hw2")["ada"] == 80


def test_nobody_is_sent_0_while_their_work_may_be_elsewhere_or_yet_to_come(tmp_path):
    term = Term(tmp_path, hw1=late(10), hw2=late(20))
    term.hand_in({"hw1/ada.py": RIGHT, "hw2/ada.py": RIGHT, "hw2/rob.py": RIGHT})
    term.override("extensions: [{student: bob, assignment: hw1, until: 2999-01-01, reason: Ill}]")
    term.write({"book.csv": "Username,hw1 [Total Pts: 100 Score] |1\nada,\nbob,\n"})
    term.grade()
    said = term.grade("export", "feedback")
    assert "as their extension has not run out: Bob Ray" in said
    assert "as the work of rob may be theirs (see `grade review`): Bob Ray" in said
    words = "export", "blackboard", "--gradebook", "book.csv", "--assignment", "hw1"
    assert "Not given 0, as their extension has not run out" in term.grade(*words)
