"""`grade submissions/` in a course: pairing, bad input, and what a run leaves alone."""

import shutil
import signal
import subprocess

import pytest
from course_helpers import HALF, RIGHT, WRONG, Term, download, late
from helpers import GRADE, feedback, read_results, snapshot, wait_until


@pytest.fixture
def term(tmp_path):
    course = Term(tmp_path / "cs1", hw1="", hw2="", hw10="")
    course.hand_in(
        {
            "HW1.zip": download({"ada/main.py": RIGHT, "bob/main.py": HALF}),
            "hw2/ada.py": WRONG,  # alone, it would look like one project called hw2
        }
    )
    return course


def why_not_graded(term):
    return {each["name"]: each["why"] for each in term.results["course"]["not_graded"]}


def test_each_assignment_is_paired_with_its_submissions_and_graded_by_itself(term):
    term.grade()
    assert term.scores("hw1") == {"ada": 100, "bob": 50}
    assert term.scores("hw2") == {"ada": 0, "Bob Ray": 0}
    assert why_not_graded(term) == {"hw10": "waiting"}

    term.hand_in({"HW1.zip": download({"ada/main.py": WRONG}), "hw2/ada.py": RIGHT})
    term.hand_in({"hw2/bob/main.py": HALF, "hw10/ada.py": RIGHT})
    said = term.grade("hw2/bob", cwd="submissions")
    assert "hw2: ada 0 -> 100" in said
    assert term.scores("hw1") == {"ada": 100, "bob": 50}
    assert term.scores("hw2") == {"ada": 100, "bob": 50}
    assert why_not_graded(term) == {"hw10": "not run"}

    term.grade("submissions", "--assignment", "cases/hw10")
    assert [each["name"] for each in term.results["assignments"]] == ["hw1", "hw2", "hw10"]
    assert term.scores("hw1") == {"ada": 100, "bob": 50}
    assert term.scores("hw10") == {"ada": 100, "Bob Ray": 0}


def test_a_run_with_nothing_new_keeps_its_record_and_any_change_is_graded(term):
    term.grade()
    record = (term.out / ".run/run.json").read_bytes()
    assert "No score changed" in term.grade()
    assert (term.out / ".run/run.json").read_bytes() == record

    term.assign("hw1", answers={3: 6, 12: 12})
    term.hand_in({"hw2/ada.py": RIGHT.ljust(len(WRONG))})
    term.grade()
    assert term.scores("hw1") == {"ada": 50, "bob": 100}
    assert term.scores("hw2")["ada"] == 100


def test_a_broken_assignment_keeps_its_results_and_does_not_stop_the_others(term):
    term.grade()
    good = (term.folder / "cases/hw1/assignment.yaml").read_text()
    term.write({"cases/hw1/assignment.yaml": good + "lanquage: c\n"})
    term.hand_in({"hw2/ada.py": RIGHT, "hw10.zip": b"PK\3\4 cut off", "hw02/ada.py": RIGHT})
    said = term.grade(status=2)
    assert "hw1 was not graded. Its earlier results stand." in said and "lanquage" in said
    assert "hw10 was not graded. Cannot open" in said
    assert "there is no cases/hw02. The nearest is 'hw2'." in said
    assert why_not_graded(term) == {"hw1": "broken", "hw10": "broken", "hw02": "no cases"}
    assert (term.scores("hw1")["ada"], term.scores("hw2")["ada"]) == (100, 100)

    term.grade("submissions/hw2")  # the status is about what was asked for
    before = snapshot(term.out)
    assert "lanquage" in term.grade("submissions/HW1.zip", status=2)
    assert "The nearest is 'hw2'" in term.grade("submissions/hw02", status=2)
    assert snapshot(term.out) == before


def test_a_copied_assignment_that_kept_its_name_is_refused(term):
    shutil.copy(term.folder / "cases/hw2/assignment.yaml", term.folder / "cases/hw1")
    assert "Give each assignment its own `name`" in term.grade(status=2)
    assert term.scores("hw2") == {"ada": 0, "Bob Ray": 0}


def test_a_course_needs_no_course_file_and_other_work_never_replaces_it(term, tmp_path):
    (term.folder / "course.yaml").unlink()
    term.grade(".")
    term.write({"inbox/ada.py": HALF, "inbox/bob.py": RIGHT})
    assert "Cannot tell which assignment" in term.grade("inbox", status=2)
    term.grade("inbox", "--assignment", "cases/hw10")
    assert term.scores("hw10") == {"ada": 50, "bob": 100}
    assert term.scores("hw1") == {"ada": 100, "bob": 50}


def test_a_program_cannot_read_another_assignments_cases_or_work(term):
    places = [str(term.folder / name) for name in ("cases/hw1/all.yaml", "submissions/HW1.zip")]
    term.hand_in({"hw2/ada.py": f"import os\nif not any(map(os.path.exists, {places})): {RIGHT}"})
    term.grade("submissions/hw2")
    assert term.scores("hw2")["ada"] == 100


def test_ctrl_c_leaves_the_results_as_they_were(term):
    term.grade()
    before, kept = term.results, len(list(term.out.glob(".run/*.json")))
    term.hand_in({"hw10/ada.py": "import time\ntime.sleep(1)\n" + RIGHT})
    command = [GRADE, "submissions", "--no-cache"]
    with subprocess.Popen(command, cwd=term.folder, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: len(list(term.out.glob(".run/*.json"))) > kept)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, term.results) == (130, before)
    term.grade()
    assert (term.scores("hw10")["ada"], term.scores("hw1")["bob"]) == (100, 50)


def test_paths_are_found_from_anywhere_and_other_assignments_are_no_students(term):
    term.write({"course.yaml": "# late_days: 3\n"})
    term.grade("submissions/hw1", cwd="cases/hw2")
    term.override("adjustments: [{student: ada, assignment: hw1, points: -20, reason: Demo}]")
    term.grade("cs1/submissions", cwd="..")
    assert (term.scores("hw1")["ada"], term.scores("hw2")["ada"]) == (80, 0)

    shutil.copytree(term.folder / "cases/hw2", term.folder / "draft")
    term.hand_in({"hw2/bob/main.py": RIGHT, "hw3/bob.py": RIGHT, "hw4/bob.py": RIGHT})
    term.grade("submissions", "--assignment", "draft", "--out", "trial")
    trial = read_results(term.folder / "trial")["submissions"]
    assert [each["student"] for each in trial] == ["ada", "bob"]


def test_hidden_cases_are_shown_only_when_staff_ask_and_the_deadline_has_passed(tmp_path):
    term = Term(tmp_path, hw1="")
    case = "{id: secret, title: Big, stdin: '4242', expected: '8484'}"
    term.write({"cases/hw1/hidden/more.yaml": f"group: all\ncases: [{case}]"})
    term.hand_in({"hw1/ada.py": "n = int(input())\nprint(n * 2 % 1000)\n"})
    open_still = "late: {due: 2999-01-01, percent_per_day: 5}\n"
    for extra, shows in (("", False), (open_still, False), (late(3), True)):
        term.assign("hw1", extra and f"{extra}show_hidden: true")
        term.grade()
        assert ("8484" in feedback(term.out, "ada", "hw1")) == shows
