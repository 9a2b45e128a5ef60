"""generate, record, regenerate and hunt."""

import re
import shlex
import shutil
from collections import Counter

import pexpect
import pytest
from helpers import GRADE, ROOT, copy_of, grade, snapshot, tries, write

from grader._grading.planning import open_assignment

BOARD = "4, 5\n=====\n=B**=\n=**B=\n=====\n"


def added(folder):
    shipped = {case.id for case in open_assignment(folder.name).cases}
    return [case for case in open_assignment(str(folder)).cases if case.id not in shipped]


@pytest.mark.parametrize("name", ["game", "fleet"])
@pytest.mark.exhaustive
def test_generated_cases_repeat_by_seed_and_suit_a_right_program(tmp_path, name):
    one, other = copy_of(name, tmp_path / "1"), copy_of(name, tmp_path / "2")
    for folder, hashing in ((one, "1"), (other, "2")):
        grade("generate", folder, "--count", 160, "--seed", 7, env={"PYTHONHASHSEED": hashing})
    first = snapshot(one)
    assert first == snapshot(other)
    grade("generate", one, "--count", 40, "--seed", 7)
    assert first.items() <= snapshot(one).items()
    cases = added(one)
    assert len({(case.group, repr(case.scenario)) for case in cases}) == 200
    assert len(set(Counter(case.group for case in cases).values())) == 1
    said = grade("check", ROOT / "submissions" / name / "chen", "--assignment", one).stdout
    assert "Score: 100 / 100" in said


def test_hidden_cases_of_one_group(tmp_path):
    folder = copy_of("game", tmp_path)
    grade("generate", folder, "--count", 5, "--seed", 1, "--group", "rand", "--hidden")
    assert [(case.group, case.hidden) for case in added(folder)] == [("rand", True)] * 5
    refusal = grade("generate", folder, "--count", 1, "--seed", 1, "--group", "rnd", status=2)
    assert "The nearest is 'rand'" in refusal.stderr


def test_a_board_gives_one_case_however_it_was_saved(tmp_path):
    snapshots = []
    for number, text in enumerate([BOARD, "\ufeff" + BOARD.replace("\n", "\r\n") + "\r\n \r\n"]):
        place = write(tmp_path / str(number), {"b.txt": text, "typed": "1 1\r\n\r\nRAND\r\n"})
        folder = copy_of("game", place)
        words = ("--file", "b.txt", "--script", "typed", "--seed", 3)
        assert grade("generate", folder, *words, cwd=place).stderr == ""
        snapshots.append(snapshot(folder))
    assert snapshots[0] == snapshots[1]
    (case,) = added(folder)
    assert (case.group, case.scenario.stdin) == ("rand", ("1 1", "", "RAND"))
    assert "same input" in grade("generate", folder, *words, cwd=place, status=2).stderr


def test_own_input_draws_warnings_and_errors(tmp_path):
    folder = copy_of("game", tmp_path)
    write(tmp_path, {"b.txt": BOARD, "typed": "rand\n1 1\n2 3\n1 2\n", "bad.txt": "x\n"})
    said = grade("generate", folder, "--file", "b.txt", "--script", "typed", cwd=tmp_path).stderr
    assert "excuses input such as 'rand'" in said
    assert "dropped" in said
    assert "7, 10" in grade("generate", folder, "--file", "bad.txt", cwd=tmp_path, status=2).stderr


def test_record_at_a_terminal(tmp_path):
    folder = copy_of("game", write(tmp_path, {"b.txt": BOARD}))
    words = ["record", str(folder), "--file", "b.txt", "--title", "Mine: a miss"]
    with pexpect.spawn(GRADE, words, cwd=tmp_path, encoding="utf-8", timeout=60) as terminal:
        terminal.expect("coordinate:")
        terminal.sendline("1 2")
        terminal.expect("(?s)MISS.*coordinate:")
        terminal.sendeof()
        terminal.expect("Added 1 case")
        terminal.expect(pexpect.EOF)
    (case,) = added(folder)
    assert (case.title, case.scenario.stdin, case.expected.ends) == (
        "Mine: a miss",
        ("1 2",),
        "waiting",
    )


def test_regenerate_after_a_new_wording_changes_nothing_else(tmp_path):
    folder = copy_of("fleet", tmp_path)
    package = shutil.copytree(ROOT / "reference/battleship_reference", folder / "ours")
    for path, old, new in (
        (folder / "assignment.yaml", "battleship_reference", "ours"),
        (folder / "rows.yaml", "    ends: either\n", "    # why\n    ends: either\n  # next\n"),
    ):
        path.write_text(path.read_text().replace(old, new))
    grade("regenerate", folder, "--check")
    messages = package / "fleet/messages.py"
    messages.write_text(messages.read_text().replace("too few rows.", "not enough rows."))
    before = {path: path.read_text() for path in folder.glob("*.yaml")}
    said = grade("regenerate", folder, "--check", status=1).stdout
    assert "-Board has too few rows.\n  +Board has not enough rows." in said
    assert before == {path: path.read_text() for path in before}
    grade("regenerate", folder)

    def lines(text):
        return sorted(text.replace("has too few rows.", "has not enough rows.").split("\n"))

    assert all(lines(text) == lines(path.read_text()) for path, text in before.items())
    assert [c.id for c in open_assignment(str(folder)).cases] == [
        c.id for c in open_assignment("fleet").cases
    ]
    grade("regenerate", folder, "--check")


def test_regenerate_fills_in_a_case_written_by_hand(tmp_path):
    text = "group: file\r\ncases:\r\n- id: mine # kept\r\n  title: Mine\r\n  seed: 1\r\n  file: a.b"
    folder = write(copy_of("game", tmp_path), {"mine.yaml": text})
    grade("regenerate", folder)
    tail = "\r\n  expected: |\r\n    ERROR - FILE DOES NOT END WITH .TXT\r\n"
    assert (folder / "mine.yaml").read_bytes().decode().startswith(f"{text}{tail}  traits:\r\n")


@pytest.mark.exhaustive
def test_hunt_shrinks_and_its_command_reproduces():
    said = grade("hunt", ROOT / "submissions/game/ivo", *tries(400), status=1).stdout
    assert "3, 3\n" in said
    assert len(re.findall(r"(?m)^ +> ", said)) == 1
    command = shlex.split(re.search("Reproduce: (.*)", said)[1])
    assert "crash" in grade(*command[1:], status=1).stdout


@pytest.mark.parametrize("name", ["game", "fleet"])
@pytest.mark.exhaustive
def test_hunt_does_not_accuse_a_right_program(name):
    said = grade("hunt", ROOT / "submissions" / name / "bashir", *tries(40)).stdout
    assert "no difference" in said


@pytest.mark.exhaustive
def test_hunting_a_class_finds_and_closes_a_hole(tmp_path):
    folder = copy_of("game", tmp_path)
    (folder / "endings.yaml").write_text((folder / "endings.yaml").read_text().split("\n\n")[0])
    for who in ("ada", "dalia", "goran"):
        shutil.copytree(ROOT / "submissions/game" / who, tmp_path / "class" / who)
    words = ("hunt", tmp_path / "class", "--assignment", folder, *tries(400))
    said = grade(*words, "--save", status=1).stdout
    assert "3 of 3 submissions have full marks, but for slips" in said
    assert "1 hole" in said
    grade("check", tmp_path / "class/dalia", "--assignment", folder, status=1)
    grade("check", tmp_path / "class/ada", "--assignment", folder)
