"""Reading and writing case and assignment files."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from battleship_reference.fleet import oracle as fleet
from battleship_reference.game import oracle as game
from helpers import ROOT, assignment_of, copy_of, grade, grade_class, greeting, scores, write
from hypothesis import given
from hypothesis import strategies as st

from grader import Expected, Scenario
from grader._base.errors import InputError
from grader._base.yaml_schema import parse_document
from grader._course import dialogue
from grader._course.case import Case, read_cases
from grader._course.case_text import new_file
from grader._grading.planning import open_assignment

GAME = open_assignment("game")
HEAD = "group: all\ncases:\n  - id: one\n    title: One\n"
GOOD = "    expected: |\n      Hi\n"


@pytest.mark.parametrize(("name", "oracle"), [("game", game), ("fleet", fleet)])
def test_shipped_cases_keep_to_the_rulings(name, oracle):
    assignment = open_assignment(name).public()
    assert sum(group.points for group in assignment.settings.groups) == 100
    assert len({case.title for case in assignment.cases}) == len(assignment.cases) >= 80
    assert [o for c in assignment.cases for o in oracle.objections(c.scenario, c.group)] == []


@pytest.mark.parametrize("name", ["Hidden/all.yaml", "hidden.yaml"])
def test_cases_that_only_look_hidden_are_refused(tmp_path, name):
    folder = write(greeting(tmp_path, "python"), {name: HEAD + GOOD})
    with pytest.raises(InputError, match="would not be taken as hidden"):
        open_assignment(str(folder))


def test_a_misspelt_placeholder_is_refused(tmp_path):
    folder = greeting(tmp_path, "python", extra='arguments: ["{sed}"]')
    with pytest.raises(InputError, match=r"line 4: \{sed\} is neither"):
        open_assignment(str(folder))


def test_the_nine_bad_cases_get_the_handouts_answers():
    gap = "MISSING BOUNDARY"
    handout = ["COL MISMATCH"] * 2 + [gap] * 3 + ["UNKNOWN SYMBOL", "NO BOAT"]
    handout += ["BOUNDARY NOT ON EDGE", gap]
    ours = {case.scenario.file: case.expected.lines for case in GAME.cases}
    assert [ours[f"badCase{n}.txt"] for n in range(1, 10)] == [(f"ERROR - {e}",) for e in handout]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "    expcted: Hi\n", 5, "unknown key 'expcted'. The nearest is 'expected'"),
        (HEAD + "    title: Two\n" + GOOD, 5, "'title' appears twice"),
        (HEAD + "    seed: many\n" + GOOD, 5, "a whole number"),
        (HEAD + "    ends: soon\n" + GOOD, 5, "exit, waiting, either"),
        (HEAD + "\tseed: 1\n", 5, "a tab"),
        (HEAD + "    seed:\xa01\n" + GOOD, 5, "a no-break space"),
        (HEAD.replace("One", "") + GOOD, 4, "this is empty"),
        (HEAD + "    expected: 'Hi\n", 6, "not valid YAML"),
        (HEAD + "    seed: \x07\n", 5, "control character"),
        (HEAD, 3, "expects no output"),
        (HEAD + "    expected: |\n      [prompt]\n      > x\n", 5, "expects no output"),
        (HEAD + GOOD + "      [either]\n", 7, "has no [end]"),
        (HEAD + GOOD + "      [maybe]\n", 7, "[maybe] means nothing"),
        (HEAD + GOOD + "      [like x] (\n", 7, "pattern is not valid"),
        (HEAD + "    stdin: x\n" + GOOD, 5, "'stdin' differs"),
        (HEAD + GOOD + f"      > {'x' * 1001}\n", 3, "a terminal would cut"),
        (HEAD + "    files: {../x: y}\n" + GOOD, 3, "not a name inside"),
        (HEAD + GOOD + "  - id: one\n    title: Again\n" + GOOD, 7, "already used"),
        (HEAD.replace("all", "al") + GOOD, 1, "The nearest is 'all'"),
        ("format: 4\nnovelty: 1\n", 1, "Upgrade grade"),
        ("group: all\ncases:\n  - title: One\n", 3, "'id' is missing"),
        ("", 1, "empty"),
    ],
)
def test_a_faulty_case_file_gets_file_line_and_cause(tmp_path, text, line, cause):
    folder = write(greeting(tmp_path, "python"), {"all.yaml": text})
    with pytest.raises(InputError, match=rf"all\.yaml, line {line}: .*{re.escape(cause)}"):
        open_assignment(str(folder))


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("limits: {cpu_second: 1}", "The nearest is 'cpu_seconds'"),
        ("limits: {cpu_seconds: 0}", "out of range"),
        ("near_miss_share: 0,5", "such as 2 or 2.5"),
        ("late: {percent_per_day: 5, due: 01/02/2026}", "2026-02-11 23:59"),
    ],
)
def test_a_faulty_assignment_stops_everything_before_grading(tmp_path, extra, cause):
    folder = greeting(tmp_path, "python", extra=extra)
    done = grade(ROOT / "submissions", "--assignment", folder, status=2, cwd=tmp_path)
    assert "assignment.yaml, line 4" in done.stderr
    assert cause in done.stderr
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize("word", ["no", "010", "1:30", "~", "3.10"])
def test_values_stay_as_typed(tmp_path, word):
    text = f"{HEAD}    stdin: {word}\n    expected: |\n      {word}\n      > {word}\n"
    (case,) = open_assignment(str(write(greeting(tmp_path, "python"), {"all.yaml": text}))).cases
    assert case.scenario.stdin == (word,)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_as_windows_saves_them_read_the_same(tmp_path, encoding):
    folder = copy_of("fleet", tmp_path)
    texts = {
        p.name: p.read_text().replace("title: A", "title: É") for p in folder.glob("[rs]*.yaml")
    }
    texts["assignment.yaml"] = "# é\n" + (folder / "assignment.yaml").read_text()
    clean = open_assignment(str(write(folder, texts)))
    write(folder, {name: t.replace("\n", "\r\n").encode(encoding) for name, t in texts.items()})
    assert open_assignment(str(folder)) == clean


LINE = st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=12)
TEXT = st.text(st.sampled_from("ab #:-|>'\"\n\t\r\x85\u2028é😀"), max_size=20)


@given(title=TEXT.filter(bool), board=TEXT, typed=st.lists(LINE, max_size=3), printed=LINE)
def test_whatever_is_written_reads_back_equal(title, board, typed, printed):
    lines = ("start", dialogue.escape(printed), *map(dialogue.typed_line, typed))
    case = Case(
        id="a",
        title=title,
        group="map",
        scenario=Scenario(file="b.txt", files={"b.txt": board}, seed=-1, stdin=tuple(typed)),
        expected=Expected(lines=lines),
    )
    document = parse_document(Path("x"), new_file(GAME.settings, [case]))
    assert [*read_cases(document, GAME.settings)] == [case]


SAMPLE = new_file(GAME.settings, GAME.cases[-1:])[:900]


@given(st.data())
def test_a_damaged_file_loads_or_is_explained(data):
    text = SAMPLE
    at = data.draw(st.integers(0, len(text)))
    text = text[:at] + data.draw(st.text(" \n:-[]{}|>&*!#'\"x", max_size=4)) + text[at + 2 :]
    try:
        cases = list(read_cases(parse_document(Path("x"), text), GAME.settings, stale=True))
        assert all(case.id and case.title for case in cases)
    except InputError as error:
        assert re.match(r"x, line \d+: ", str(error))


def test_long_input_and_output_are_packed_and_keep_their_fingerprint_and_verdicts(tmp_path):
    numbers = "".join(f"{n}\n" for n in range(300))
    folder = assignment_of(
        tmp_path, [{"stdin": numbers, "expected": numbers}], extra="input: piped"
    )
    packed = open_assignment(str(folder))
    (case,) = packed.cases
    lines = tuple(numbers.split())
    assert not isinstance(case.scenario.stdin, tuple) and case.scenario.stdin[:2] == lines[:2]
    scenario, expected = replace(case.scenario, stdin=lines), replace(case.expected, lines=lines)
    plain = replace(packed, cases=(replace(case, scenario=scenario, expected=expected),))
    assert (plain.cases, plain.fingerprint) == (packed.cases, packed.fingerprint)

    echo = "import sys\nfor line in sys.stdin: print({})\n"
    work = {"same": "int(line)", "spaced": "line", "wrong": "int(line) % 299"}
    write(tmp_path / "class", {f"{name}.py": echo.format(what) for name, what in work.items()})
    graded = grade_class(tmp_path / "class", "--assignment", folder)
    assert scores(graded) == {"same": 100, "spaced": 100, "wrong": 0}
