"""Nothing that students and staff are told is untrue, cut short or said twice."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from helpers import assignment_of, feedback, grade_class, grade_here, write

from grader._base.yaml_schema import parse_document
from grader._course.assignment import load_assignment
from grader._reports.spec import spec

HIDDEN = """group: all
cases:
  - id: secret
    title: Secret
    arguments: [Zanzibar]
    expected: "N?\\n[end of input]\\nBye"
    exit_status: 3
    writes: {out.txt: Zanzibar}
"""
RULES = ("own arguments", "as Ctrl-D does", "compare the files", "where a case states one")


def rules_in(text):
    return tuple(rule for rule in RULES if rule in " ".join(text.split()))


def test_every_copy_of_the_rules_covers_the_hidden_cases(tmp_path):
    folder = assignment_of(tmp_path, ["N?\n> 1\n2"])
    assert not rules_in(spec(load_assignment(folder, hidden=False)))
    write(folder, {"hidden/all.yaml": HIDDEN})
    grade_here("kit", folder, "--output", tmp_path / "kit.zip")
    with zipfile.ZipFile(tmp_path / "kit.zip") as kit:
        written = kit.read("a-kit/SPEC.md").decode()
        wheel = kit.read(next(name for name in kit.namelist() if name.endswith(".whl")))
    with zipfile.ZipFile(io.BytesIO(wheel)) as files:
        files.extractall(tmp_path, [name for name in files.namelist() if "_assignments/" in name])
    assert rules_in(written) == RULES
    assert "Zanzibar" not in written
    assert spec(load_assignment(tmp_path / "grader/_assignments/a")) == written
    assert rules_in(spec(load_assignment(folder, hidden=False))) == RULES  # as on the check page


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("items:\n- say: Missing #include guards", "#include guards"),
        ("title: Žluťoučký 🐎\r\nid: a\r\nreason: Wrong # of rows\r\n", "# of rows"),
        ("say: #include is missing", "#include is missing"),
        ("reason: Regraded, as in\n  ticket #12", "#12"),
        ("hints:\n  x: See rule #2", "#2"),
        ("arguments:\n- a #1", "#1"),
        ("say: 'Missing #include' # quoted", None),
        ("say: |\n  Missing #include\n", None),
        ("say: Written in C#", None),
        ("say: Too long  # set apart", None),
        ("points: 2 # no text", None),
        ("dropped:\n- case: a # no text", None),
        ("a: &a [*a] # a loop", None),
    ],
)
def test_text_that_yaml_cuts_at_a_hash(text, cut):
    warnings = parse_document(Path("a.yaml"), text).cut_texts()
    assert [re.search("takes '(.*)' for", each)[1] for each in warnings] == ([cut] if cut else [])


def test_staff_are_warned_once_of_each_cut_text(tmp_path):
    item = "  - id: guards\n    points: -2\n    say: Missing #include guards"
    assignment_of(tmp_path, ["hi"], extra=f"rubric:\n- name: s\n  points: 5\n  items:\n{item}")
    entry = "adjustments:\n- student: ada\n  points: 1\n  reason: %s\n"
    write(tmp_path, {"class/ada/notes.pdf": "", "results/overrides.yaml": entry % "Ticket #12"})
    said = grade_here("class", "--assignment", "./a", cwd=tmp_path).stderr
    assert said.count("'#include guards'") == 1
    assert "overrides.yaml, line 4: YAML takes '#12' for a comment, which leaves 'Ticket'" in said
    write(tmp_path, {"results/overrides.yaml": entry % "#12"})
    said = grade_here("class", "--assignment", "./a", cwd=tmp_path, status=2).stderr
    assert "this is empty, as YAML takes '#12'" in said


def test_no_replay_command_is_given_twice(tmp_path):
    cases = [f"Your number?\n> {n}\nDoubled: {2 * n}" for n in range(4)]
    assignment = assignment_of(tmp_path, cases, extra="slips: {fee: 2, max_fees: 6}")
    program = 'n = int(input("Your nubmer?"))\nprint("Dubled:", 2 * n if n < 3 else 0)\n'
    grade_class(write(tmp_path / "class", {"ada/a.py": program}), "--assignment", assignment)
    said = feedback(tmp_path / "out", "ada")
    replayed = re.findall("--case (.*)", said)
    assert "Slip 2" in said
    assert len(replayed) == len(set(replayed)) == 2
