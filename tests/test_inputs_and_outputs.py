"""End of input, piped input, arguments, exit status and files written, from record to grade."""

import pexpect
import pytest
from helpers import (
    GRADE,
    assignment_of,
    cpp,
    feedback,
    grade,
    grade_class,
    grade_here,
    java,
    scores,
    verdicts,
    write,
)

from grader._grading.planning import open_assignment

COUNT = 'import sys\nprint("Words?")\nprint(len(sys.stdin.read().split()))\n'
COUNTED = "Words?\n> one two\n[end of input]\n2"


def own_cases(folder):
    return [case for case in open_assignment(str(folder)).cases if "own" in case.file]


def test_ctrl_d_in_record_keeps_the_answer_to_the_end_of_input(tmp_path):
    write(tmp_path, {"count.py": COUNT})
    grade_here("init", "a", "--reference", "count.py", cwd=tmp_path)
    with pexpect.spawn(GRADE, ["record", "a"], cwd=tmp_path, encoding="utf-8") as terminal:
        terminal.expect("Words")
        terminal.sendline("one two")
        terminal.sendeof()
        terminal.expect("where the reference prints '2'")
        terminal.expect(pexpect.EOF)
    (case,) = own_cases(tmp_path / "a")
    assert case.expected.lines == tuple(COUNTED.split("\n"))
    assert (tmp_path / "a" / case.file).read_text().startswith("format: 2")


@pytest.mark.parametrize(
    "readiness", ["proc", pytest.param("portable", marks=pytest.mark.exhaustive)]
)
def test_the_end_of_input_in_a_dialogue(tmp_path, readiness):
    ask = 'print("Words?")\n'
    scanner = "var in = new java.util.Scanner(System.in); int n = 0; "
    files = {
        "right.py": COUNT,
        "wrong.py": COUNT.replace("len(", "9 + len("),
        "needs-no-end.py": ask + "print(len(input().split()))",
        "reads-on.py": COUNT + "for _ in range(2000): assert not sys.stdin.readline()",
        "never-stops.py": "import sys\n" + ask + "while True: sys.stdin.readline()",
        "in-java.java": java(
            scanner + 'System.out.println("Words?"); for (; in.hasNext(); n++) in.next();'
            "System.out.println(n);"
        ),
    }
    assignment = assignment_of(tmp_path, [COUNTED], extra="limits: {cpu_seconds: 0.6}")
    options = ("--assignment", assignment, "--no-cache")
    results = grade_class(
        write(tmp_path / "class", files), *options, env={"GRADE_READINESS": readiness}
    )
    assert {who: verdicts(result)["c0"] for who, result in results.items()} == {
        **dict.fromkeys(["right", "needs-no-end", "reads-on", "in-java"], "pass"),
        "wrong": "wrong_output",
        "never-stops": "time_limit",
    }
    assert "> (end of input)" in feedback(tmp_path / "out", "wrong")


def test_piped_input_has_any_length_and_plain_output(tmp_path):
    long = "x" * 300_000 + "\n" + "1\n" * 200_000 + "no newline"
    cases = [
        {"stdin": long, "expected": f"[{len(long)}]\n> done"},
        {"stdin": "", "expected": "[0]\n> done"},
    ]
    count = 'long n = 0; while (getchar() != EOF) n++; printf("[%ld]\\n> done\\n", n);'
    files = {
        "right.cpp": cpp(count),
        "reopens.py": 'print([len(open("/dev/stdin").read())], "> done", sep="\\n")',
        "reads-nothing.py": 'print("[0]\\n> done")',
    }
    assignment = assignment_of(tmp_path, cases, extra="input: piped")
    results = grade_class(write(tmp_path / "class", files), "--assignment", assignment)
    assert scores(results) == {"right": 100, "reopens": 100, "reads-nothing": 50}
    assert "The input:" in feedback(tmp_path / "out", "reads-nothing")
    assert (tmp_path / "out/results.json").stat().st_size < 20_000


def test_arguments_status_and_files_are_recorded_and_graded(tmp_path):
    right = "import sys\nopen(sys.argv[2], 'w').write(sys.argv[1].upper() + '\\n')\nsys.exit(3)\n"
    write(tmp_path, {"shout.py": right})
    grade_here("init", "a", "--reference", "shout.py", cwd=tmp_path)
    said = grade("record", "a", "--exit-status", "--", "-two words", "o.txt", cwd=tmp_path).stdout
    assert "demands o.txt" in said
    (case,) = own_cases(tmp_path / "a")
    assert (case.expected.exit_status, case.expected.writes) == (3, {"o.txt": "-TWO WORDS\n"})
    link = "import os; os.symlink('x', 'o.txt'); sys.exit"
    files = {
        "right.py": right,
        "status.py": right.replace("3", "0"),
        "text.py": right.replace("upper", "upper()[1:].strip"),
        "stale/main.py": "raise SystemExit(3)",
        "stale/o.txt": "-TWO WORDS\n",
        "link.py": right.replace("sys.argv[2]", "'x'").replace("sys.exit", link),
    }
    results = grade_class(write(tmp_path / "class", files), "--assignment", tmp_path / "a")
    assert {who: result["cases"][0].get("summary") for who, result in results.items()} == {
        "right": None,
        "status": "Ended with exit status 0 instead of 3",
        "text": 'Wrote "TWO WORDS" instead of "-TWO WORDS" in o.txt',
        **dict.fromkeys(["stale", "link"], "Did not write the file o.txt"),
    }
    assert "Expected o.txt" in feedback(tmp_path / "out", "text")
    write(tmp_path, {"a/reference/shout.py": right.replace("3", "4").replace("upper", "title")})
    grade_here("regenerate", tmp_path / "a")
    (case,) = own_cases(tmp_path / "a")
    assert (case.expected.exit_status, case.expected.writes) == (4, {"o.txt": "-Two Words\n"})


@pytest.mark.parametrize(
    "start", ["input('Name?')", "input('Go') if sys.argv[1:] else print('usage')"]
)
def test_init_leaves_no_case_that_a_seed_would_break(tmp_path, start):
    write(tmp_path, {"r/game.py": f"import sys\n{start}\nprint(sys.argv[1:])", "r/old.py": "1"})
    said = grade_here("init", "a", "--reference", "r", cwd=tmp_path).stdout
    assert "starts in game.py" in said
    assert "passed over old.py" in said
    settings = tmp_path / "a/assignment.yaml"
    settings.write_text(settings.read_text().replace("arguments: []", 'arguments: ["{seed}"]'))
    grade("record", "a", "--seed", 7, stdin="x\n", cwd=tmp_path)
    assert "Score: 100" in grade_here("check", "r", "--assignment", "a", cwd=tmp_path).stdout
