"""No run destroys or ignores somebody's work, and nothing grows without a limit."""

import os
import subprocess

import pytest
from helpers import GRADE, assignment_of, feedback, grade, grade_class, grade_here, write

from grader._base.cache import cache_limit, prune_cache
from grader._base.errors import InputError
from grader._comparing import matching
from grader._course import dialogue
from grader._grading.planning import open_assignment

EMPTY_CLASS = {"class/ada/notes.pdf": ""}


def run(folder, *options, status=0):
    """On a class with nothing to run, which is quick."""
    write(folder, EMPTY_CLASS)
    if not (folder / "a").exists():
        assignment_of(folder, ["hi"])
    return grade_here("class", "--assignment", "./a", *options, cwd=folder, status=status)


def test_a_closed_pipe_loses_nothing(tmp_path):
    write(assignment_of(tmp_path, ["hi"]).parent, EMPTY_CLASS | {"r.csv": "Login\nbo"})
    command = f"'{GRADE}' class --assignment a --roster r.csv 2>&1 | true"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    assert "ada" in (tmp_path / "results/scores.csv").read_text()


@pytest.mark.parametrize("options", [["--roster", "scores.csv"], []])
def test_an_input_or_a_strangers_file_is_never_overwritten(tmp_path, options):
    write(tmp_path, {"scores.csv": "Username\nada\n"})
    assert "another --out" in run(tmp_path, "--out", ".", *options, status=2).stderr
    assert (tmp_path / "scores.csv").read_text() == "Username\nada\n"


def test_a_regrade_keeps_modes_and_files_that_are_not_its_own(tmp_path):
    run(tmp_path)
    write(tmp_path, {"results/report-pages/2025.html": "mine"})
    (tmp_path / "results/results.json").chmod(0o600)
    run(tmp_path)
    assert (tmp_path / "results/results.json").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "results/report-pages/2025.html").exists()


@pytest.mark.parametrize(
    "name",
    [
        "results/Overrides.yaml",
        "results/overrides.yaml.txt",
        "results/override.yml",
        "a/week2/more.yaml",
        "a/more.yaml.txt",
        "a/Provided",
    ],
)
def test_a_file_that_is_nearly_right_is_named(tmp_path, name):
    write(assignment_of(tmp_path, ["hi"]).parent, {name: "group: all\ncases: []"})
    assert name in run(tmp_path).stderr


def test_a_dropped_hidden_case_is_not_named_to_students(tmp_path):
    hidden = "group: all\ncases: [{id: zanzibar, title: T, expected: ho}]"
    assignment = assignment_of(tmp_path, ["hi"], files={"hidden/h.yaml": hidden})
    overrides = "dropped: [{case: zanzibar, reason: Unfair}]"
    write(tmp_path, {"class/ada/a.py": 'print("hi")', "out/overrides.yaml": overrides})
    assert grade_class(tmp_path / "class", "--assignment", assignment)["ada"]["score"] == 100
    said = feedback(tmp_path / "out", "ada")
    assert "a hidden case (Unfair)" in said
    assert "zanzibar" not in said


@pytest.mark.parametrize(
    ("case", "extra", "cause"),
    [
        ("hi\n" * 1000, "limits: {output_kb: 1}", "Raise 'output_kb'"),
        ({"writes": {"o": "hi\n" * 1000}}, "limits: {output_kb: 1}", "Raise 'output_kb'"),
        ("hi\n" + "[optional]\n" * 1000 + "[end]\n" * 1000, "", "nested over 20 deep"),
        ("hi\n" + "[any order]\na\n[and]\nb\n[and]\n" * 9 + "[end]\n" * 9, "", "too many others"),
        ("hi", "hints: " + "[" * 100_000, "nesting"),
        ({"expected": "hi", "ends": "waiting"}, "input: piped", "cannot end in waiting"),
    ],
    ids=range(6),
)
def test_a_case_past_a_limit_is_refused(tmp_path, case, extra, cause):
    with pytest.raises(InputError, match=cause):
        open_assignment(str(assignment_of(tmp_path, [case], extra=extra)))


def test_a_case_file_past_its_size_is_refused_unread(tmp_path):
    os.truncate(assignment_of(tmp_path, ["hi"]) / "all.yaml", 65 << 20)
    assert "over 64 MB" in run(tmp_path, status=2).stderr


def test_any_order_tries_each_line_at_each_place_once(monkeypatch):
    parts = "\n[and]\n".join(f"[any text]\npart {n}" for n in range(5))
    (items,) = dialogue.parse(tuple(f"[any order]\n{parts}\n[end]".split("\n"))).turns
    text = "\n".join(["junk"] * 2000 + [f"part {n}" for n in range(4, -1, -1)])
    tries, end_of = [], matching._Reader._end_of
    monkeypatch.setattr(matching._Reader, "_end_of", lambda *a: tries.append(1) or end_of(*a))
    assert matching.mismatch(items, matching.Turn(text)) is None
    assert len(tries) < 5 * 2100


def test_results_do_not_grow_by_a_cases_input(tmp_path):
    assignment = assignment_of(tmp_path, [{"input": "word\n" * 200_000, "expected": "hi"}])
    write(tmp_path, {"class/ada/a.py": "print(1)"})
    grade_class(tmp_path / "class", "--assignment", assignment)
    assert max(path.stat().st_size for path in tmp_path.glob("out/*.*")) < 30_000


def test_a_user_with_no_home_folder_can_check(tmp_path):
    write(assignment_of(tmp_path, ["hi"]).parent, {"a.py": 'print("hi")'})
    homeless = (
        "import os, pwd, sys, grader; del os.environ['HOME'], os.environ['GRADE_CACHE_DIR']; "
    )
    homeless += "os.environ.pop('XDG_CACHE_HOME', 0); pwd.getpwuid = {}.__getitem__; "
    homeless += "sys.exit(grader.main())"
    command = [GRADE.replace("bin/grade", "bin/python"), "-c", homeless]
    grade("check", "a.py", "--assignment", "a", cwd=tmp_path, command=command)
    assert not (tmp_path / "~").exists()


def test_the_cache_keeps_what_was_used_last_and_touches_nothing_else(tmp_path, monkeypatch):
    names = [f"runs/ab/{letter * 32}" for letter in "abc"] + ["runs/ab/mine"]
    for age, name in enumerate(names):
        os.utime(write(tmp_path, {name: bytes(400_000)}) / name, (999 - age, 999 - age))
    monkeypatch.setenv("GRADE_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("GRADE_CACHE_MB", "1")
    prune_cache(cache_limit())
    assert [(tmp_path / name).exists() for name in names] == [True, True, False, True]
