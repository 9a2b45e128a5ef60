"""`grade init --from`, with tests that were written for other tools."""

import json
import re

import pytest
from helpers import feedback, grade, grade_class, grade_here, scores, write

from grader._authoring.importing.javascript import python_pattern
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
        ({"problem.yaml": "type: multi-pass"}, "cannot run"),
        (
            {"problem.yaml": "type: interactive", "data/secret/1.in": "", "data/secret/1.ans": ""},
            "no output validator",
        ),
        ({"problem.yaml": "limits: 5"}, "'limits' should hold keys"),
        ({"problem.yaml": "validator_flags: a 'b"}, "unclosed quote"),
        ({"autograding.json": "{"}, "Check the file"),
        ({"classroom.yml": "jobs: 5"}, "Check the file"),
        ({"problem.yaml": "constants: 5"}, "'constants' should hold"),
        ({"problem.yaml": "", "output_validator/v.py": "print 'no'"}, "Python 2"),
        ({"problem.yaml": "", "output_validator/v.py": "raw_input()"}, "Python 2"),
        (
            {
                "assignments.json": json.dumps(
                    {"assignments": [{"slug": s, "tests": [{}]} for s in "bc"]}
                )
            },
            "tests for b, c",
        ),
    ],
)
def test_what_cannot_be_taken_leaves_nothing(tmp_path, files, cause):
    write(tmp_path / "theirs", files)
    assert cause in grade_here("init", "a", "--from", "theirs", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "a").exists()


def graded(tmp_path, files):
    return grade_class(write(tmp_path / "class", files), "--assignment", tmp_path / "a")


def test_colours_are_ignored_on_both_sides_and_a_near_miss_earns_nothing(tmp_path):
    imported(tmp_path, {"1.in": "", "1.out": "\x1b[32mok\x1b[0m\n\x1b[0m\n"})
    files = {
        "green.py": r"print('\x1b[32mok')",
        "plain.py": "print('ok')",
        "loud.py": "print('OK')",
    }
    assert scores(graded(tmp_path, files)) == {"green": 100, "plain": 100, "loud": 0}


def test_a_kattis_program_is_optimised_and_has_a_deep_stack_and_threads(tmp_path):
    files = {"problem.yaml": "limits: {memory: 256}", "data/sample/1.in": ""}
    imported(tmp_path, files | {"data/sample/1.ans": "7 1"}, "--language", "c")
    program = """#include <pthread.h>
#include <stdio.h>
void *idle(void *nothing) { return nothing; }
int main(void) {
    volatile char large[50 << 20];
    pthread_t thread;
    large[0] = 7;
    return pthread_create(&thread, 0, idle, 0) || !printf("%d %d", large[0], __OPTIMIZE__);
}"""
    assert scores(graded(tmp_path, {"a.c": program, "b.c": program})) == {"a": 100, "b": 100}


def test_a_validator_gets_constants_and_its_groups_arguments_and_tells_staff_why(tmp_path):
    validator = """import sys
open(sys.argv[3] + "judgemessage.txt", "w").write("the secret is {{word.loud}}")
sys.exit(42 if input().split() == ["{{word}}", *sys.argv[4:]] else 43)"""
    files = {
        "problem.yaml": "constants: {word: {value: hi, loud: HI}, n: 5}",
        "output_validator/v.py": validator,
        "data/sample/1.in": "\n",
        "data/sample/1.ans": "",
        "data/secret/test_group.yaml": "output_validator_args: [up-to, {{n}}]",
        "data/secret/1.in": "up-to 5\n",
        "data/secret/1.ans": "",
    }
    imported(tmp_path, files)
    programs = {"right.py": "print('hi', input())", "half.py": "print('hi')", "no.py": "print(0)"}
    results = graded(tmp_path, programs)
    assert scores(results) == {"right": 100, "half": 50, "no": 0}
    assert results["no"]["cases"][0]["for_staff"] == "the secret is HI"
    assert "secret is" not in feedback(tmp_path / "out", "no")
    words = ("check", "class/no.py", "--assignment", "a", "--json")
    assert "secret is" not in grade(*words, cwd=tmp_path, status=1).stdout


def test_a_validator_with_build_and_run_scripts(tmp_path):
    files = {
        "problem.yaml": "validation: custom",
        "output_validators/v/build": "#!/bin/sh\r\ngcc -DRIGHT=55 -o judge v.c\r\n",
        "output_validators/v/run": '#!/bin/sh\nexec "$(dirname "$0")/judge" "$@"\n',
        "output_validators/v/v.c": "int getchar(); int main() {return 43 - (getchar() == RIGHT);}",
    }
    imported(tmp_path, files | {"data/sample/1.in": "1", "data/sample/1.ans": ""})
    programs = {"seven.py": "print(7)", "half.py": HALF}
    assert scores(graded(tmp_path, programs)) == {"seven": 100, "half": 0}


ECHO = "import sys\nprint(repr(sys.stdin.read()))\nprint('end')"


def test_classroom_sends_input_as_it_is_and_trims_only_the_ends_of_output(tmp_path):
    tests = [
        {"input": "1\n", "output": "\n'1\\n'\r\nend ", "comparison": "exact", "points": 1},
        {"input": "1", "output": "'1'", "comparison": "included", "points": 2},
        {"input": "1", "output": "(?<last>e.d)$", "comparison": "regex", "points": 4},
    ]
    tests = [test | {"run": "python3 main.py"} for test in tests]
    imported(tmp_path, {"autograding.json": json.dumps({"tests": tests})})
    programs = {
        "right.py": "print('  ', end='')\n" + ECHO,
        "gap.py": ECHO.replace("'end'", "'\\nend'"),
        "pattern.py": "print(r'(?P<last>e[^\\n\\r]d)\\Z')",
    }
    assert scores(graded(tmp_path, programs)) == {"right": 7, "gap": 6, "pattern": 0}


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        (r"(?<a>x)\k<a>", "xx", True),
        (r"a[^]b", "a\nb", True),
        (r"\Ab", "b", False),
        (r"^a{,2}$", "aa", False),
        (r"[[$.]\$", "[$", True),
        (r"(?<!a)(?:b)", "ab", False),
        (r"1\s0[\s,]0", "1\xa00\u202f0", True),
    ],
)
def test_patterns_mean_what_they_do_in_javascript(pattern, text, matches):
    assert bool(re.search(python_pattern(pattern), text, re.ASCII)) == matches


def test_a_classroom_workflow(tmp_path):
    workflow = """on: [push]
jobs:
  run-autograding-tests:
    steps:
    - uses: actions/checkout@v4
    - uses: classroom-resources/autograding-io-grader@v1
      with:
        test-name: Echo
        command: python3 main.py
        input: |
          010
        expected-output: "'010'"
        comparison-method: contains
        max-score: 8
    - uses: classroom-resources/autograding-command-grader@v1
      with: {test-name: Units, command: pytest}
    - uses: classroom-resources/autograding-grading-reporter@v1
      env: {ECHO_RESULTS: "${{steps.echo.outputs.result}}"}
"""
    _, said = imported(tmp_path, {".github/workflows/classroom.yml": workflow})
    assert "'Units': it compares no output" in said
    programs = {"right.py": ECHO, "fails.py": ECHO + "\nexit(1)"}
    assert scores(graded(tmp_path, programs)) == {"right": 8, "fails": 0}


def test_classroom_50(tmp_path):
    tests = [
        {"name": "Line", "input-file": "in.txt", "expected": "^'1.n'$", "comparison": "regex"},
        {"name": "Raw", "expected": "end\n", "comparison": "included", "failure-details": "none"},
    ]
    tests = [test | {"type": "io", "run": "python3 main.py", "points": 2} for test in tests]
    tests.append({"name": "Builds", "type": "run", "run": "true"})
    manifest = {"assignments": [{"slug": "b", "tests": tests[:1]}, {"slug": "a", "tests": tests}]}
    files = {"assignments.json": json.dumps(manifest), "autograders/a/in.txt": "1\n"}
    assignment, said = imported(tmp_path, files)
    assert [case.hidden for case in assignment.cases] == [False, True]
    assert "'Builds': it compares no output" in said
    programs = {"status.py": ECHO + "\nexit(1)", "open.py": ECHO.replace("'end'", "'end', end=''")}
    assert scores(graded(tmp_path, programs)) == {"status": 4, "open": 2}


def test_classroom_commands_are_read_as_a_shell_reads_them(tmp_path):
    runs = {
        "quoted": {"run": "python3 main.py 'a<b; c' \"d && e\""},
        "reads": {"run": "python3 main.py data/in.txt missing.txt <data/in.txt"},
        "made": {"run": "python3 main.py", "setup": "echo 1 > in.txt"},
        "twice": {"run": "python3 main.py add; python3 main.py list"},
        "glob": {"run": "python3 main.py *.txt"},
    }
    tests = [{"name": name, "output": "x", **keys} for name, keys in runs.items()]
    files = {"autograding.json": json.dumps({"tests": tests}), "data/in.txt": "1\n"}
    assignment, said = imported(tmp_path, files)
    assert [(case.scenario.arguments, case.scenario.stdin) for case in assignment.cases] == [
        (("a<b; c", "d && e"), ()),
        (("data/in.txt", "missing.txt"), ("1",)),
    ]
    assert assignment.suite.provided == {"data/in.txt": b"1\n"}
    assert "'made': it depends on the step 'echo 1 > in.txt'" in said
    assert assignment.settings.limits.cpu_seconds == 10


def test_kattis_can_mind_spaces_and_forgive_the_rest(tmp_path):
    files = {"problem.yaml": "validator_flags: space_change_sensitive float_tolerance 0.1"}
    files |= {"data/sample/1.in": "", "data/sample/1.ans": "A 1.0 x=1\n"}
    imported(tmp_path, files)
    outputs = {
        "right": "a 1.05 x=1",
        "space": "A 1.0 x=1 ",
        "word": "A 1.0 x=1.0",
        "far": "A 2 x=1",
    }
    results = graded(tmp_path, {f"{name}.py": f"print('{text}')" for name, text in outputs.items()})
    assert scores(results) == {"right": 100, "space": 0, "word": 0, "far": 0}


def test_kattis_builds_cpp_23(tmp_path):
    files = {"problem.yaml": "", "data/sample/1.in": "", "data/sample/1.ans": "1"}
    assert imported(tmp_path, files, "--language", "cpp")[0].settings.standard == "gnu++2b"


def classroom(tmp_path, runs, files):
    tests = [{"name": name, "output": "x", "run": run} for name, run in runs.items()]
    return imported(tmp_path, {"autograding.json": json.dumps({"tests": tests}), **files})


def test_classroom_s_main_is_kept_and_what_does_not_come_along_is_named(tmp_path):
    files = {"TestScores.java": "class TestScores {}", "words.txt": "a"}
    assignment, said = classroom(tmp_path, {"one": "javac *.java && java -ea TestScores"}, files)
    assert (assignment.settings.main, assignment.suite.provided) == ("TestScores.java", {})
    assert "TestScores.java is left for students" in said
    assert "the option -ea of java" in said and "No test gives the program words.txt" in said


def test_classroom_s_tests_with_other_flags_are_left_behind(tmp_path):
    plain, strict = "gcc -D N=3 a.c && ./a.out", "gcc -Werror a.c && ./a.out"
    assignment, said = classroom(
        tmp_path, {"one": plain, "two": plain.replace("a.c", "a.c -lm"), "odd": strict}, {}
    )
    assert (len(assignment.cases), assignment.settings.compiler_flags) == (2, ("-DN=3",))
    assert "'odd': it builds with other flags, -Werror" in said
