"""What a student sees."""

import json
import os
import re
import shlex

import pexpect
import pytest
from helpers import GRADE, PYTHON, ROOT, grade, grade_class, greeting, greeting_case, write

GAME = ROOT / "submissions/game"


def test_one_mistake_is_told_once_with_a_command_that_replays_it():
    said = grade("check", cwd=GAME / "emeka", status=1).stdout
    assert re.findall(r"(?m)^\d\. .*", said) == ["1. Wrong output in 10 cases"]
    assert re.search(
        r"> RAND\n\n +Expected +\| Your program\n +4, 1 was a HIT! +\|.*\n +\^ +\| +\^", said
    )
    assert max(len(line) for line in said.splitlines() if "Replay" not in line) <= 80
    assert "\x1b" not in said
    command = shlex.split(re.search("Replay: (.*)", said)[1])[1:]
    assert "wrong output" in grade(*command, cwd=GAME / "emeka", status=1).stdout
    assert ": pass" in grade(*command, cwd=GAME / "ada").stdout


@pytest.mark.parametrize(
    ("sample", "old", "new", "words"),
    [
        pytest.param(
            "game/ada/Main.java",
            "new Random(",
            "new Random(1 + ",
            "> RAND",
            marks=pytest.mark.exhaustive,
        ),
        pytest.param(
            "game/ada/Main.java",
            "new File(",
            'new File("src/" + ',
            "was not found",
            marks=pytest.mark.exhaustive,
        ),
        ("fleet/ada/main.cpp", "Board is invalid: ", "", "came without its verdict"),
        ("fleet/ada/main.cpp", "check(name)", 'check("x")', "reported as unreadable"),
        ("fleet/ada/main.cpp", "Board has too few rows.", "Too short.", "too few rows"),
    ],
)
def test_one_edit_is_one_mistake(tmp_path, sample, old, new, words):
    path = ROOT / "submissions" / sample
    write(tmp_path, {path.name: path.read_text().replace(old, new)})
    said = grade("check", tmp_path, status=1).stdout
    assert len(re.findall(r"(?m)^\d\. ", said)) == 1
    assert words in said
    assert not re.search(r"invalid:\s*Board is invalid", said)


def test_a_single_file_a_group_and_json():
    file = GAME / "dalia/Main.java"
    assert "Score: 12 / 12" in grade("check", file, "--group", "rand").stdout
    endings = ("check", file, "--group", "endings")
    (result,) = json.loads(grade(*endings, "--json", status=1).stdout)["submissions"]
    assert (result["assignment"], result["groups"]["endings"]["passed"]) == ("game", 8)
    assert re.search(r"pass +win-at-once", grade(*endings, "-v", status=1).stdout)
    assert (
        "nearest is 'walk-through'" in grade("check", file, "--case", "walkthru", status=2).stderr
    )


def test_a_compile_error_and_an_empty_folder(tmp_path):
    assert "';' expected" in grade("check", GAME / "hana", status=1).stdout
    assert "no source files" in grade("check", tmp_path, status=2).stderr


def on_a_terminal(*words, **environment):
    words = list(map(str, words))
    return pexpect.spawn(GRADE, words, env=os.environ | environment, encoding="utf-8", timeout=60)


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(tmp_path, no_color, coloured):
    write(tmp_path, {"a.py": 'print("\\x1b]0;title\\x07")'})
    words = ("check", tmp_path / "a.py", "--assignment", greeting(tmp_path, "python"))
    with on_a_terminal(*words, NO_COLOR=no_color) as terminal:
        said = terminal.read()
    assert ("\x1b[" in said) == coloured
    assert "\x1b]" not in said
    assert "\\x1b]0;title\\x07" in said


def test_a_progress_bar_on_a_terminal(tmp_path):
    folder = write(tmp_path / "class", {"ada/a.py": PYTHON})
    words = (folder, "--assignment", greeting(tmp_path, "python"), "--out", tmp_path / "out")
    with on_a_terminal(*words, TERM="xterm") as terminal:
        assert re.search(r"Grading.*[01]/1", terminal.read())


def test_watch_checks_again_after_a_save(tmp_path):
    folder = write(tmp_path / "work", {"a.py": "print(1)"})
    words = ("check", folder, "--watch", "--assignment", greeting(tmp_path, "python"))
    with on_a_terminal(*words) as terminal:
        terminal.expect("(?s)Score: 0 .*Watching")
        write(folder, {"a.py": PYTHON})
        terminal.expect("(?s)Score: 100 .*Watching")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


def test_nothing_for_students_shows_a_hidden_case(tmp_path):
    assignment = greeting(tmp_path, "python")
    write(assignment, {"hidden/all.yaml": "group: all\ncases:\n" + greeting_case("Zanzibar")})
    fussy = PYTHON + "if len(name) > 3: raise type(name, (Exception,), {})(name)"
    folder = write(tmp_path / "class", {"ada/a.py": fussy, "bob/a.py": PYTHON})
    options = ("--assignment", assignment)
    assert grade_class(folder, *options)["ada"]["score"] == 66.67
    grade("export", "junit", "--results", tmp_path / "out")
    feedback = (tmp_path / "out/feedback/greet/ada.txt").read_text()
    assert "1 hidden case failed" in feedback
    assert "bob" not in feedback.lower()
    shown = [feedback, (tmp_path / "out/junit.xml").read_text(), grade("spec", assignment).stdout]
    shown += [grade("check", folder / "ada", *options, flag).stdout for flag in ("-v", "--json")]
    shown.append(grade("check", folder / "ada", *options, "--case", "zanziba", status=2).stderr)
    assert not any("zanzibar" in text.lower() for text in shown)
    assert "Zanzibar" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(("name", "last"), [("game", "G11"), ("fleet", "F9")])
def test_spec(name, last):
    said = grade("spec", name).stdout
    assert re.search(r"\| total +\| +100 ", said)
    assert f"**{last}." in said
    assert ("<file> <seed>" in said) == (name == "game")
