"""`grade init --from`, with tests that were written for other tools."""

import json

import pytest
from helpers import grade, grade_class, grade_here, scores, write

from grader._grading.planning import open_assignment

HALF = "print(int(input()) / 2)"


def imported(tmp_path, files, *options):
    write(tmp_path / "theirs", files)
    said = grade_here("init", "a", "--from", "theirs", *options, cwd=tmp_path).stdout
    return open_assignment(str(tmp_path / "a")), said


def test_pairs_of_files(tmp_path):
    files = {"10.in": "4", "10.ans": "[2]", "2.in": "a\r\n", "2.out": "", "lone.in": "", "x.sh": ""}
    files |= {
        "hidden/1.in": "\t1 \n\n",
        "hidden/1.out": " > 1\n\n",
        "b.in": b"\0\1\2x" * 9,
        "b.out": "\0",
    }
    assignment, said = imported(tmp_path, files, "--language", "c")
    assert [(c.id, c.scenario.stdin, c.expected.lines, c.hidden) for c in assignment.cases] == [
        ("2", ("a",), (), False),
        ("10", ("4",), ("[2]",), False),
        ("hidden-1", ("\t1 ", ""), (" > 1", ""), True),
    ]
    assert [case.scenario.final_newline for case in assignment.cases] == [True, False, True]
    assert assignment.settings.language == "c"
    for left in ("lone.in: it has no .out", "x.sh: it is no part", "b.in: it is not text"):
        assert left in said


KATTIS = {
    "problem.yaml": "name: Half\nvalidator_flags: float_tolerance 1e-4\nlimits: {memory: 256}",
    ".timelimit": "3",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "0.50000\n",
    "data/secret/big/1.in": "7\n",
    "data/secret/big/1.ans": "3.50001\n",
    "submissions/accepted/a.py": HALF,
    "submissions/accepted/b.hs": "",
    "submissions/wrong_answer/floor.py": HALF.replace("/", "//"),
    "input_validators/v.ctd": "",
}


def test_names_that_differ_only_in_letter_case_are_two_tests(tmp_path):
    files = {"a.in": "1", "a.out": "2", "A.in": "3", "A.out": "4", "b.IN": "5", "B.OUT": "6"}
    assignment, _ = imported(tmp_path, files, "--language", "c")
    pairs = {(*case.scenario.stdin, *case.expected.lines) for case in assignment.cases}
    assert pairs == {("1", "2"), ("3", "4"), ("5", "6")}


def test_a_kattis_package(tmp_path):
    assignment, said = imported(tmp_path, KATTIS)
    assert [case.hidden for case in assignment.cases] == [False, True]
    assert (assignment.settings.title, assignment.settings.limits.cpu_seconds) == ("Half", 3)
    assert "b.hs: its language" in said
    assert "input_validators/" in said
    assert "No survivors" in grade("audit", tmp_path / "a").stdout
    files = {
        "debugs.py": HALF + "\nimport sys; print(1, file=sys.stderr)",
        "fails.py": HALF + "\nexit(1)",
    }
    results = grade_class(write(tmp_path / "class", files), "--assignment", tmp_path / "a")
    assert scores(results) == {"debugs": 100, "fails": 0}


def test_a_kattis_validator_becomes_the_checker(tmp_path):
    validator = "import sys; sys.exit(42 if input() == 'any' else 43)"
    files = {"problem.yaml": "validation: custom", "output_validators/v/v.py": validator}
    imported(tmp_path, KATTIS | files)
    write(tmp_path, {"any.py": "print('any')", "half.py": HALF})
    grade_here("check", "any.py", "--assignment", "a", cwd=tmp_path)
    grade_here("check", "half.py", "--assignment", "a", cwd=tmp_path, status=1)


def test_github_classroom(tmp_path):
    def test(name, output, comparison, points, run="python3 main.py"):
        keys = {"setup": "", "run": run, "input": "4", "timeout": 10}
        return {"name": name, "output": output, "comparison": comparison, "points": points, **keys}

    tests = [
        test("Exact", "Half: 2.0", "exact", 5),
        test("Included", "2.0", "included", 3),
        test("Pattern", "^Half: \\d\\.0 x$", "regex", 2, "python3 main.py x"),
        test("Unit tests", "", "included", 7, "pytest"),
    ]
    _, said = imported(
        tmp_path, {".github/classroom/autograding.json": json.dumps({"tests": tests})}
    )
    assert "'Unit tests': it compares no output" in said
    right = "import sys\nprint('Half:', int(input()) / 2, *sys.argv[1:])"
    files = {"right.py": right, "bare.py": HALF}
    results = grade_class(write(tmp_path / "class", files), "--assignment", tmp_path / "a")
    assert scores(results) == {"right": 10, "bare": 3}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": ""}, "holds no tests"),
        ({"problem.yaml": "validation: custom interactive"}, "cannot run"),
        ({"problem.yaml": "limits: 5"}, "'limits' should hold keys"),
        ({"problem.yaml": "validator_flags: a 'b"}, "unclosed quote"),
        ({"autograding.json": "{"}, "Check the file"),
    ],
)
def test_what_cannot_be_taken_leaves_nothing(tmp_path, files, cause):
    write(tmp_path / "theirs", files)
    assert cause in grade_here("init", "a", "--from", "theirs", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "a").exists()
