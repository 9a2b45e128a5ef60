"""The manual's examples, run as they stand."""

import re
import textwrap

import pytest
from helpers import ROOT, code_blocks, copy_of, grade, grade_class, run_shell_blocks, scores, write

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), f"{path.name}: {file}"
            headings = re.findall(r"(?m)^#+ (.+)", PAGES.get(target, ""))
            anchors = [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
            assert not anchor or anchor in anchors, f"{path.name}: {anchor}"


def test_the_readme_shows_a_real_case():
    [case] = code_blocks(PAGES[ROOT / "README.md"], "yaml")
    assert textwrap.indent(case, "  ") in (ROOT / "cases/game/columns.yaml").read_text()


def test_the_commands_for_writing_cases(tmp_path):
    run_shell_blocks(PAGES[ROOT / "docs/cases.md"], tmp_path)
    saved = "".join(path.read_text() for path in (tmp_path / "course").glob("*.yaml"))
    assert "A miss, then a win" in saved
    assert "Two random shots" in saved
    assert sum(p.read_text().count("- id:") for p in tmp_path.glob("course/hidden/*")) == 40


@pytest.mark.exhaustive
def test_the_example_case_is_right_and_regenerate_writes_its_expected_output(tmp_path):
    [example] = code_blocks(PAGES[ROOT / "docs/cases.md"], "yaml")
    game = write(copy_of("game", tmp_path), {"example.yaml": example})
    grade("check", ROOT / "submissions/game/ada", "--assignment", game, "--case", "off-by-one")
    write(game, {"example.yaml": example.partition("    expected:")[0]})
    grade("regenerate", game)
    assert "1, 2 was a MISS!" in (game / "example.yaml").read_text()


def test_the_example_overrides(tmp_path):
    [example] = code_blocks(PAGES[ROOT / "docs/ta.md"], "yaml")
    game = copy_of("game", tmp_path)
    with (game / "assignment.yaml").open("a") as settings:
        settings.write("late: {due: 2026-02-11 23:59, percent_per_day: 10}\n")
    right = (ROOT / "submissions/game/ada/Main.java").read_text()
    hand_ins = {
        "dalia": ("11", "a.pdf", ""),
        "hana": ("11", "a.pdf", ""),
        "ivo": ("14", "Main.java", right),
    }
    files = {
        f"class/Game_{who}_attempt_2026-02-{day}-12-00-00_{name}": text
        for who, (day, name, text) in hand_ins.items()
    }
    write(tmp_path, files | {"out/overrides.yaml": example})
    results = grade_class(tmp_path / "class", "--assignment", game)
    # Three days late, less the extension of two.
    assert scores(results) == {"dalia": 2, "hana": 70, "ivo": 90}
