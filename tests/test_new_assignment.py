"""An assignment that is not Battleship, as docs/new-assignment.md makes it."""

import pytest
from helpers import (
    JAVA_BODY,
    PYTHON,
    ROOT,
    cpp,
    grade,
    grade_class,
    grade_here,
    java,
    run_shell_blocks,
    write,
)

from grader._grading.planning import open_assignment


@pytest.mark.exhaustive
def test_the_five_minute_guide(tmp_path):
    guide = (ROOT / "docs/new-assignment.md").read_text().partition("## A reference package")[0]
    said = run_shell_blocks(guide, tmp_path)
    assert "No survivors" in said
    assert "Score: 100 / 100" in said
    right = (tmp_path / "total.py").read_text()
    write(tmp_path / "class", {"ada.py": right, "bob.py": right.replace("+=", "=")})
    results = grade_class(tmp_path / "class", "--assignment", tmp_path / "total")
    assert results["ada"]["score"] == 100 > results["bob"]["score"] > 0
    for case_file in (tmp_path / "total").rglob("basics-own*.yaml"):
        case_file.unlink()
    grade("record", "total", stdin="\n", cwd=tmp_path)
    assert "Survivor: " in grade("audit", tmp_path / "total", status=1).stdout


@pytest.mark.parametrize(("name", "text"), [("Main.java", java()), ("main.cpp", cpp())])
@pytest.mark.exhaustive
def test_a_reference_in_a_compiled_language(tmp_path, name, text):
    write(tmp_path, {name: text})
    grade("init", "hello", "--reference", name, cwd=tmp_path)
    grade("record", "hello", stdin="Ada\n", cwd=tmp_path)
    assert "Hello, Cy!" in grade("reference", "hello", stdin="Cy\n", cwd=tmp_path).stdout
    write(tmp_path / "hello/reference", {name: text.replace("Hello,", "Hi,")})
    assert "+Hi, Ada!" in grade("regenerate", "hello", cwd=tmp_path).stdout
    assert (
        "Hi, Ada!" in grade("check", name, "--assignment", "hello", cwd=tmp_path, status=1).stdout
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.py", "import random; print(random.random())\n" + PYTHON, "differently on two runs"),
        ("a.cpp", cpp('srand(time(0)); printf("%d", rand());', "#include <time.h>"), "differently"),
        ("Main.java", java(JAVA_BODY + "}"), "does not build"),
    ],
)
def test_an_unfit_reference_is_refused_and_leaves_nothing(tmp_path, name, text, cause):
    write(tmp_path, {name: text})
    assert cause in grade("init", "new", "--reference", name, cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "new").exists()


def test_init_keeps_what_is_there(tmp_path):
    write(tmp_path, {"notes": "mine"})
    assert "not empty" in grade("init", tmp_path, status=2).stderr
    grade("init", tmp_path / "copy", "--from", "fleet")
    assert grade("spec", tmp_path / "copy").stdout == grade("spec", "fleet").stdout


DOUBLE = "print(2 * int(input('n? ')))"


def started(tmp_path, *options, program=DOUBLE):
    write(tmp_path, {"main.py": program})
    grade_here("init", "a", "--reference", "main.py", *options, cwd=tmp_path)
    return tmp_path / "a"


def cases_in(folder):
    return open_assignment(str(folder)).cases


@pytest.mark.parametrize(("program", "count"), [(DOUBLE, 0), ("print('Hello')", 1)])
def test_a_first_case_is_a_whole_run_and_never_only_a_prompt(tmp_path, program, count):
    assert len(cases_in(started(tmp_path, program=program))) == count


def test_the_starter_can_be_checked_at_once(tmp_path):
    grade_here("init", "a", cwd=tmp_path)
    assert "100" in grade_here("check", "a/reference", "--assignment", "a", cwd=tmp_path).stdout


def test_init_takes_staff_files(tmp_path):
    write(tmp_path, {"staff/driver.py": "from main import twice\nprint(twice(4))"})
    options = ("--provided", "staff", "--main", "staff/driver.py")
    (case,) = cases_in(started(tmp_path, *options, program="def twice(n): return 2 * n"))
    assert case.expected.lines == ("8",)
    said = grade_here("init", "b", "--provided", "lost", cwd=tmp_path, status=2)
    assert "lost is no file" in said.stderr


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("", ["basics-own.yaml"]),
        ("group: basics\r\ncases:\r\n# Mine\r\n- {id: a, title: A, expected: x}", ["basics.yaml"]),
        (
            "group: basics\ncases: [{id: a, title: A, expected: x}]",
            ["basics-own.yaml", "basics.yaml"],
        ),
    ],
)
def test_record_adds_to_the_groups_file(tmp_path, text, files):
    folder = started(tmp_path)
    if text:
        (folder / "basics.yaml").write_bytes(text.encode())
    for typed in ("1\n", "2\n"):
        grade("record", folder, stdin=typed)
    assert sorted({case.file for case in cases_in(folder)}) == files
    assert [case.expected.writes for case in cases_in(folder)] == [{}] * (2 + bool(text))
    assert not text or (folder / "basics.yaml").read_bytes().startswith(text.encode())


@pytest.mark.parametrize("data", [b"BM\xff\xd8\x00\x80\r\n", b"d\0e\0f\0", b"\xff\xd8\x01\x02"])
def test_a_binary_file_is_not_recorded_as_text(tmp_path, data):
    folder = started(tmp_path)
    (tmp_path / "x.bin").write_bytes(data)
    grade("record", folder, "--file", tmp_path / "x.bin", stdin="1\n")
    assert [file.data for case in cases_in(folder) for file in case.binary_files] == [data]


@pytest.mark.parametrize(
    "cases",
    [
        '\n  - {id: a, title: É, stdin: "2"}  # mine\n  - {expected: x, id: b, title: B, stdin: 3}',
        ' [{id: a, title: É,  # mine\n  ends: waiting, stdin: "2",}, {id: b, title: B, stdin: 3}]',
    ],
)
def test_regenerate_fills_in_cases_that_are_written_in_braces(tmp_path, cases):
    folder = write(started(tmp_path), {"more.yaml": f"group: basics\ncases:{cases}\n"})
    grade_here("regenerate", folder)
    assert [case.expected.lines[-1] for case in cases_in(folder)] == ["4", "6"]
    assert "# mine" in (folder / "more.yaml").read_text()


@pytest.mark.exhaustive
def test_hunt_says_when_it_has_no_input_to_try(tmp_path):
    folder = started(tmp_path)
    grade("record", folder, stdin="1\n")
    done = grade("hunt", folder / "reference", "--assignment", folder, status=2)
    assert "No new input" in done.stderr


def test_hunt_does_not_pass_a_folder_with_two_mains_unsearched(tmp_path):
    folder = started(tmp_path)
    grade("record", folder, stdin="1\n")
    wrong = DOUBLE.replace("2", "3")
    write(tmp_path, {"ada/game.py": wrong, "ada/old.py": wrong + "\n"})
    write(tmp_path, {"bob/new/game.py": wrong, "bob/old/game.py": wrong + "\n"})
    words = ("--assignment", folder, "--tries", 5, "--seed", 1)
    grade("record", folder, stdin="40\n")
    assert "one student's work" in grade("hunt", tmp_path / "ada", *words, status=1).stdout
    assert "give --one" in grade("hunt", tmp_path / "bob", *words, status=2).stderr
    grade("hunt", tmp_path / "bob", "--one", *words, status=1)
