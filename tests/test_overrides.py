"""The TA's judgement, late work, and the files that users keep."""

import csv
import shutil

import msgspec
import pytest
from helpers import PYTHON, ROOT, grade, grade_class, greeting, read_results, write

from grader._grading.results_folder import ResultsFolder
from grader._grading.run_record import kept_sources
from grader._marking.results import load_results
from grader._review.pairs import load_pairs

LATE = (
    "late: {due: 2026-02-11 23:59 -05:00, percent_per_day: 10, max_percent: 30, grace_minutes: 5}"
)
STORED = ROOT / "tests/stored/format-1"


def test_judgement_survives_a_regrade(tmp_path):
    half = PYTHON + "if name == 'Bob': print('?')"
    files = {"ann_401_1_a.py": half, "bo_LATE_402_2_a.py": PYTHON, "cy_403_3_a.py": "def"}
    folder = write(tmp_path / "class", files)
    options = ("--assignment", greeting(tmp_path, "python", extra=LATE), "--out", tmp_path / "out")
    grade(folder, *options)
    overrides = """
adjustments:
  - {student: 401, points: -5, reason: "=Style"}
  - {student: cy, score: 40, reason: By hand}
extensions: [{student: bo, days: 2, reason: Ill}]
dropped: [{case: bob, reason: Unclear}]
"""
    write(tmp_path, {"out/overrides.yaml": overrides})
    said = grade(folder, *options).stdout
    assert "ann 50 -> 95 (Dropped for everyone: bob (Unclear); =Style)" in said
    assert "bo 90 -> 100 (no longer: 1 day late: 10%)" in said
    assert "cy 0 -> 40 (By hand)" in said
    assert "No score changed" in grade(folder, *options).stdout
    ann = read_results(tmp_path / "out")["submissions"][0]
    assert (ann["automatic_score"], [each["points"] for each in ann["adjustments"]]) == (
        50,
        [50, -5],
    )
    for name in ("report.html", "feedback/greet/ann.txt"):
        assert "Automatic score: 50" in (tmp_path / "out" / name).read_text()
    with (tmp_path / "out/scores.csv").open() as file:
        assert "=Style (-5)" in next(csv.DictReader(file))["adjustments"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("excusals: [{student: adda, reason: x}]", "no student is 'adda'. The nearest is 'ada'"),
        ("excusals: [{student: ada, reason: x}]", "`assignment:` fleet or game"),
        ("dropped: [{case: walk-thru, reason: x}]", "The nearest is 'walk-through'"),
        ("adjustments: [{student: ada, points: 1}]", "'reason' is missing"),
        ("adjustments: [{student: ada, reason: x}]", "either 'points'"),
        ("excusals: [{student: ada, assignment: gmae, reason: x}]", "The nearest is 'game'"),
        ("excusals: [{student: ada, reason: ill, with a note}]", "Put quotes"),
        ("dropped: [&a {case: one-miss, reason: x}, *a]", "repeats an earlier entry"),
    ],
)
def test_a_faulty_entry_stops_everything(tmp_path, text, cause):
    write(tmp_path, {"o.yaml": text})
    said = grade(ROOT / "submissions", "--overrides", "o.yaml", cwd=tmp_path, status=2).stderr
    assert "o.yaml, line 1" in said
    assert cause in said


def test_a_named_overrides_file_is_remembered_until_it_is_gone(tmp_path):
    work = write(tmp_path / "class", {"ada.py": PYTHON, "bo.py": PYTHON})
    options = ("--assignment", greeting(tmp_path, "python"))
    write(tmp_path, {"o.yaml": "adjustments: [{student: ada, points: -5, reason: x}]"})
    assert grade_class(work, *options, "--overrides", tmp_path / "o.yaml")["ada"]["score"] == 95
    assert grade_class(work, *options)["ada"]["score"] == 95
    (tmp_path / "o.yaml").unlink()
    assert "which is gone" in grade(work, *options, "--out", tmp_path / "out", status=2).stderr


def test_an_entry_reaches_no_namesake_and_no_later_assignment(tmp_path):
    files = {f"class/lee_40{n}_{n}_notes.pdf": "" for n in (1, 2)}
    write(tmp_path, files | {"r.csv": "ID,Name\n401,Ann Lee\n402,Bo Lee\n403,Bo Lee"})

    def run(assignment, entry, status=0):
        text = f"adjustments: [{{{entry}, score: 70, reason: x}}]"
        write(tmp_path, {"results/overrides.yaml": text})
        options = ("--assignment", assignment, "--roster", "r.csv")
        return grade("class", *options, cwd=tmp_path, status=status).stderr

    assert "fits several students" in run("game", "student: Bo Lee", status=2)
    run("game", "student: Ann Lee")
    assert "may be left from game" in run("fleet", "student: Ann Lee", status=2)
    assert "no longer hold 3 earlier" in run("fleet", "student: Ann Lee, assignment: game")
    assert [each["score"] for each in read_results(tmp_path / "results")["submissions"]] == [0] * 3


def test_namesakes_with_no_ids_can_each_be_named(tmp_path):
    write(tmp_path, {f"{section}/ada/notes.pdf": "" for section in ("monday", "friday")})
    entries = "{student: ada, score: 1, reason: x}, {student: ada (2), score: 2, reason: x}"
    write(tmp_path, {"out/overrides.yaml": f"adjustments: [{entries}]"})
    results = grade_class(tmp_path / "monday", tmp_path / "friday", "--assignment", "game")
    assert {who: each["score"] for who, each in results.items()} == {"ada": 1, "ada (2)": 2}


def holds(new, old):
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_files_of_format_1_open_whole(tmp_path):
    """Nothing in tests/stored may ever be edited: it stands for what users have kept."""
    stored = read_results(STORED)
    loaded = msgspec.json.decode(msgspec.json.encode(load_results(STORED)))
    assert holds(loaded, stored)
    options = ("--assignment", STORED / "assignment", "--overrides", STORED / "overrides.yaml")
    again = grade_class(STORED / "class", *options, out=tmp_path)
    assert [r["score"] for r in again.values()] == [r["score"] for r in stored["submissions"]]


def test_results_from_a_newer_release_are_refused(tmp_path):
    write(tmp_path, {"results.json": '{"format": 4}'})
    assert "Upgrade grade" in grade("export", "junit", "--results", tmp_path, status=2).stderr


def test_files_of_format_2_open_whole(tmp_path):
    folder = shutil.copytree(STORED.with_name("format-2"), tmp_path / "copy")
    out = folder / "out"
    stored = read_results(out)
    assert holds(msgspec.json.decode(msgspec.json.encode(load_results(out))), stored)
    assert kept_sources(out, stored["submissions"][0]["work"]).files.keys() == {"ann.c"}
    assert (load_pairs(out), ResultsFolder(out).assignments["halves"].folder) == (
        [],
        folder / "assignment",
    )
    again = grade_class(folder / "class", "--assignment", folder / "assignment")
    assert [r["score"] for r in again.values()] == [r["score"] for r in stored["submissions"]]
    assert [r["comments"] for r in again.values()] == [r["comments"] for r in stored["submissions"]]
    assert (again["ann"]["score"], again["bo"]["score"]) == (98.5, 96)


def test_files_of_format_3_open_whole(tmp_path):
    folder = shutil.copytree(STORED.with_name("format-3"), tmp_path / "copy")
    stored = read_results(folder / "out")
    assert holds(msgspec.json.decode(msgspec.json.encode(load_results(folder / "out"))), stored)
    (folder / "out/results.json").unlink()
    kept = ("score", "score_if_accepted", "comments", "hand_marks", "mended", "adjustments")
    opened = ResultsFolder(folder / "out")
    opened.write()
    reopened = read_results(folder / "out")["submissions"]
    regraded = grade_class(folder / "class", "--assignment", folder / "assignment").values()
    for results in (reopened, regraded):
        assert holds(list(results), [{key: r[key] for key in kept} for r in stored["submissions"]])
