"""An assignment that is not Battleship, as docs/new-assignment.md makes it."""

import pytest
from helpers import JAVA_BODY, PYTHON, ROOT, cpp, grade, grade_class, java, run_shell_blocks, write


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
