"""One upload has one run, one marking and one mend. All else is personal."""

import shutil
from types import SimpleNamespace

import pytest
from helpers import PYTHON, grade_class, greeting, scores, write
from test_results_folder import RUBRIC, Ta

from grader._base.cache import Cache
from grader._grading import grading
from grader._grading.job import Job
from grader._grading.planning import open_assignment
from grader._grading.results_folder import ResultsFolder
from grader._grading.worker import open_worker
from grader._intake.submission import Sources, Submission
from grader._marking.hand_in import HandIn

FLAKY = "import os\ninput('Name?')\nprint(os.urandom(8).hex())\n"
NAMES = {"item.style.names": "on"}
ROSTER = "github_username,group_name\nada,owls\nbo,owls\ncy,bats\n"


def team_class(folder, source=PYTHON, *more):
    """Ada and Bo hand in one clone, and Cy the same text in another."""
    write(folder, {"class/lab-1-owls/a.py": source, "class/lab-1-bats/a.py": source})
    options = "--assignment", greeting(folder, "python", extra=RUBRIC), "--roster", folder / "r.csv"

    def regrade(roster=ROSTER):
        write(folder, {"r.csv": roster})
        return grade_class(folder / "class", *options, *more)

    regrade()
    return SimpleNamespace(out=folder / "out", regrade=regrade)


def now(out):
    opened = ResultsFolder(out)
    opened.refresh()
    return {each.student: each for each in opened.results.submissions}


def points(out):
    return {student: each.score for student, each in now(out).items()}


def test_a_program_that_never_says_the_same_twice_is_run_once_for_a_team(tmp_path):
    said = {s: r.mistakes for s, r in now(team_class(tmp_path, FLAKY, "--no-cache").out).items()}
    assert said["ada"] == said["bo"] != said["cy"]


def test_students_whose_work_was_kept_from_an_earlier_download_stay_apart(tmp_path):
    assignment = open_assignment(str(greeting(tmp_path, "python")))
    kept = Sources({"a.py": FLAKY})
    work = [(assignment, Submission(student="", upload=u, kept=kept)) for u in ("x", "x", "", "")]
    with open_worker([assignment], [], cache=Cache(None)) as worker:
        said = [runs[0].mistakes for runs in grading.run_class(work, worker, 1)]
    assert said[0] == said[1] != said[2] != said[3]


def test_a_later_run_is_made_once_for_a_team(tmp_path, monkeypatch):
    suite = open_assignment(str(greeting(tmp_path, "python"))).suite
    job = Job(suite=suite, sources=Sources({"a.py": ""}), language="python")
    hand_ins = [HandIn(student="", assignment="a", upload=u) for u in ("x", "y", "x", "", "")]
    monkeypatch.setattr(grading, "run_jobs", lambda _, jobs, __: ((i, i) for i, _ in jobs))
    ran = grading.run_once_for_each_team(None, dict.fromkeys(range(5), job), hand_ins, 1)
    assert dict(ran) == {0: 0, 1: 1, 2: 0, 3: 3, 4: 4}


def test_marks_and_comments_are_the_teams_and_outlast_the_member_who_was_shown(tmp_path):
    course = team_class(tmp_path)
    ta = Ta(course.out, "ta")
    stale = ta.page("bo")
    ta.send("ada", action="finish", comment="Good", **NAMES)
    assert ta.send("bo", stale, action="finish").status_code == 409
    for text in ("Kept", "Removed"):
        ta.send("ada", action="comment", file="a.py", line="1", comment=text)
    ta.remove("bo", 1)
    ta.send("bo", action="marks", comment="Very good", **NAMES)
    ta.adjust("ada", "points", "-2")
    assert points(course.out) == {"ada": 107, "bo": 109, "cy": None}
    said = {s: [c.text for c in r.comments] for s, r in now(course.out).items()}
    assert said == {"ada": ["Very good", "Kept"], "bo": ["Very good", "Kept"], "cy": []}

    again = course.regrade(ROSTER.replace("ada,", "di,"))
    assert scores(again) == {"bo": 109, "cy": None, "di": 109}
    assert again["di"]["comments"] == again["bo"]["comments"] != []


def test_two_tas_who_mark_different_members_differently_must_choose(tmp_path):
    course = team_class(tmp_path)
    other = shutil.copytree(course.out, tmp_path / "other")
    Ta(course.out, "one").send("ada", action="finish", **NAMES)
    Ta(other, "two").send("bo", action="finish")
    shutil.copytree(other / "review", course.out / "review", dirs_exist_ok=True)
    assert [each.has_conflict for each in now(course.out).values()] == [True, True, False]
    ta = Ta(course.out, "one")
    chosen = ta.page("bo").partition('name="decision" value="')[2][:16]
    ta.send("bo", action="choose", decision=chosen)
    assert not any(each.has_conflict for each in now(course.out).values())
    assert points(course.out) == {"ada": 109, "bo": 109, "cy": None}


@pytest.mark.parametrize(
    ("bos_marks", "bos_score"),
    [("marks: {style: {other: -4}}, marked_work: %s", 6), ("%.0s", None)],
)
def test_members_who_were_marked_apart_in_1_1_keep_their_scores(tmp_path, bos_marks, bos_score):
    course = team_class(tmp_path, "prnt")
    work = now(course.out)["ada"].kept_as
    adas = f"marks: {{style: {{items: [names]}}}}, marked_work: {work}, comment: For Ada"
    mend = f", mend: {{work: {work}, files: {{a.py: pass}}, deduction: 1}}" if bos_score else ""
    files = {
        "ada.yaml": f"{{format: 1, student: ada, {adas}{mend}}}",
        "bo.yaml": f"{{format: 1, student: bo, {bos_marks % work}}}",
    }
    write(course.out / "review/greet", files)
    before = now(course.out)
    assert (before["ada"].score, before["bo"].score) == (9, bos_score)
    assert (before["bo"].comments, before["bo"].mended) == ((), None)
    flagged = [name for name, each in before.items() if "for a teammate only" in str(each.flags)]
    assert flagged == ["bo"] * bool(mend)
    ta = Ta(course.out, "ta")
    assert "marks differ" in ta.page("bo")
    ta.send("ada", action="finish", comment="For Ada", **NAMES)
    assert points(course.out) == {"ada": 9, "bo": 9, "cy": None}
    assert not now(course.out)["bo"].has_conflict
    assert ("marks differ" in ta.page("bo")) == bool(mend)


def test_marking_a_new_attempt_leaves_the_marks_of_the_one_before(tmp_path):
    course = team_class(tmp_path)
    Ta(course.out, "ta").send("cy", action="finish", **NAMES)
    write(tmp_path, {"class/lab-1-bats/a.py": PYTHON + "# again\n"})
    course.regrade()
    Ta(course.out, "ta").send("cy", action="finish")
    write(tmp_path, {"class/lab-1-bats/a.py": PYTHON})
    assert course.regrade()["cy"]["score"] == 109


def test_undo_is_for_the_whole_team_and_only_for_ones_own_last_save(tmp_path):
    course = team_class(tmp_path)
    one, two = Ta(course.out, "one"), Ta(course.out, "two")
    one.send("ada", action="finish", **NAMES)
    two.send("bo", action="finish")
    assert one.send("ada", action="undo").status_code == 422
    two.send("ada", action="undo")
    assert scores(course.regrade()) == {"ada": 109, "bo": 109, "cy": None}

    one.adjust("ada", "points", "-2")
    one.adjust("ada", "score", "80")
    one.remove("ada", 0)
    assert "Removed: -2 (Why)" in one.page("ada")
    assert "Why" not in one.page("bo")
    one.send("ada", action="undo")
    assert [each.points for each in now(course.out)["ada"].adjustments] == [-2, -27]
