"""The ways to compare, and what `regenerate` keeps."""

import tracemalloc
from dataclasses import replace

import pytest
import yaml
from helpers import assignment_of, feedback, grade_class, grade_here, scores, write

from grader._authoring.merging import merged_dialogue
from grader._base.errors import InputError
from grader._comparing.judging import judge
from grader._comparing.matching import Turn, mismatch
from grader._comparing.prompts import answers_of
from grader._comparing.python_values import shown_alike
from grader._course.dialogue import Join, Line
from grader._course.settings import Compare
from grader._grading.planning import open_assignment
from grader._sandbox.transcript import Stop, Transcript


def judged(tmp_path, settings, expected, *turns):
    assignment = open_assignment(str(assignment_of(tmp_path, [expected], extra=settings)))
    transcript = Transcript(turns=tuple(turn.encode() for turn in turns), stop=Stop.EXITED)
    answers = answers_of(assignment.cases, assignment.settings)
    return judge(assignment.cases[0], transcript, assignment.settings, answers=answers)


@pytest.mark.parametrize(
    ("compare", "expected", "printed", "verdict"),
    [
        ("tolerance: 0.001", "Area: 1.000 m", "Area: 1.001 m", "pass"),
        ("tolerance: 0.001", "Area: 1.000 m", "Area: 1.0011 m", "wrong_output"),
        ("tolerance: 0.001", "5000.0 0", "5.004e3 -0.0005", "pass"),
        ("tolerance: 0.001", "1.0", "nan", "wrong_output"),
        ("tolerance: 0.001", "1.0", "1.0 2", "wrong_output"),
        ("tolerance: 0.001", "1", "1e999999", "wrong_output"),
        ("tolerance: 0.5", "Cell A10", "Cell A11", "wrong_output"),
        ("tolerance: 0.001", "Area: 2.5", "Size: 2.5", "wrong_output"),
        ("absolute_tolerance: 0.001", "5000", "5001", "wrong_output"),
        ("relative_tolerance: 0.001", "0.1", "0.1005", "wrong_output"),
        ("tolerance: 0.01", "Area: 3.14", "area: 3.1416", "near_miss"),
        ("tolerance: 0.01", "Area: 3.14 m.", "Area:3.141 m", "near_miss"),
        ("tolerance: 0.01", "Area: 3.14", "Area:3.141", "near_miss"),
        ("tolerance: 0.01", "Area: 3.14", "Area:   3.141", "near_miss"),
        ("tolerance: 0.01", "Area: 3.14", "area: 3.3", "wrong_output"),
        ("tolerance: 0.01", "1 2", "12", "wrong_output"),
        ("tolerance: 0.01", "1.0 0.5", "1.0.5", "wrong_output"),
        ("tolerance: 0.01", "Drift   0.00", "Drift  -0.00", "pass"),
        ("tolerance: 0.01", "  10.00 | a", "   9.99 | a", "pass"),
        ("tolerance: 0.01", "0.00   a", "-0.00  a", "pass"),
        ("tolerance: 0.01", "0.00     0.00", "-0.00   -0.00", "pass"),
        ("tolerance: 0.01", "x= 0.00", "x=-0.00", "pass"),
        ("tolerance: 0.01", "Drift   0.00", "Drift  -0.10", "wrong_output"),
        ("tolerance: 0.01", "(1.5,2.5) $3.", "(1.501,2.499) $3.001.", "pass"),
        ("tolerance: 0.1", "At 10:05", "At 10:5", "wrong_output"),
        ("tolerance: 0.1", "On 2026-11-30", "On 2025-11-29", "wrong_output"),
        ("tolerance: 0.001", "1,005", "1,5", "wrong_output"),
        ("tolerance: 0.01", "Lap 1:05.25", "Lap 1:05.26", "pass"),
        ("by: tokens, tolerance: 0.1", "At 10:05", "At 10:5", "wrong_output"),
        ("by: tokens, tolerance: 0.1", "x=1.0", "x=1.01", "wrong_output"),
        ("by: tokens, tolerance: 0.1", "05 200 0.5", "5. 2.0e2 +.5", "pass"),
        ("by: tokens, tolerance: 0.1", "Yes 1", "yes\n1.05", "near_miss"),
        ("by: tokens", "1 2", "1\u00a02", "near_miss"),
        ("by: lines", "75\n0", "75.0", "wrong_output"),
        ("by: tokens", "1 2\n3", " 1\n\n2   3 ", "pass"),
        ("by: tokens", "1 2", "12", "wrong_output"),
        ("by: tokens", "1 2", "1 2 3", "wrong_output"),
        ("by: tokens", "1 2", "1", "ended_early"),
        ("by: tokens", "YES", "yes", "near_miss"),
        ("by: tokens, letter_case: ignored, tolerance: 0.1", "YES 1", "yes\n1.05", "pass"),
        ("by: bytes", "a \n\nb", "a \n\nb", "pass"),
        ("by: bytes", "a\n", "a", "near_miss"),
        ("by: bytes", "a\nb\n", "a\n\nb\n", "near_miss"),
        ("by: bytes", "", "\n", "near_miss"),
        ("by: bytes", "a\n", "b\n", "wrong_output"),
    ],
)
def test_piped_output(tmp_path, compare, expected, printed, verdict):
    said = judged(tmp_path, f"input: piped\ncompare: {{{compare}}}", expected, printed)
    assert said.verdict.value == verdict
    assert verdict == "pass" or said.difference.expected != said.difference.actual


def test_the_mark_is_under_the_number_that_is_too_far_off(tmp_path):
    said = judged(tmp_path, "compare: {tolerance: 0.01}", "3.14159 2.5", "3.14 2.7")
    assert said.difference.columns == (8, 5)


@pytest.mark.parametrize(
    ("turns", "verdict"),
    [
        (["Give me a number ", "4\nMore> ", "6"], "pass"),
        (["", "4\n", "6"], "pass"),
        (["\nN?\n", "4\n\nNow one more.\n", "6"], "pass"),
        (["N?", "4 More? ", "6"], "pass"),
        (["Hi!\nN?", "4\nN?", "6"], "wrong_output"),
        (["N?", "4\nThat is odd.\nN?", "6"], "wrong_output"),
        (["N?", "4\n5\nN?", "6"], "wrong_output"),
        (["N?", "N?", "6"], "wrong_output"),
        (["N?", "5\nN?", "6"], "wrong_output"),
        (["N?", "4\nN?", "6\nBye?"], "wrong_output"),
    ],
)
@pytest.mark.parametrize("case", ["Number:\n> 2\n4\n> 3\n6", "[prompt]\n> 2\n4\n[prompt]\n> 3\n6"])
def test_any_prompt_frees_one_line_and_no_answer(tmp_path, case, turns, verdict):
    said = judged(tmp_path, "compare: {prompts: any}", case, *turns)
    assert said.verdict.value == verdict


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("compare: {by: bytes}", "needs `input: piped`"),
        ("input: piped\ncompare: {prompts: any}", "needs typed input"),
        ("compare: {checker: none.py}", "Check its path"),
        ("compare: {tolerence: 1}", "The nearest is 'tolerance'"),
        ("standard: c99", "for c and cpp only"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, settings, cause):
    with pytest.raises(InputError, match=cause):
        open_assignment(str(assignment_of(tmp_path, ["hi"], extra=settings)))


def test_a_group_may_ignore_standard_error(tmp_path):
    assignment = assignment_of(tmp_path, ["N?\n> 1\n2"])
    settings = (assignment / "assignment.yaml").read_text()
    quiet = "points: 75, compare: {stderr: ignored}}, {name: strict, points: 25}"
    cases = (assignment / "all.yaml").read_text().replace('"all"', '"strict"').replace("c0", "s0")
    write(assignment, {"assignment.yaml": settings.replace("points: 100}", quiet), "s.yaml": cases})
    right = 'import sys\nprint("N?")\nprint(2 * int(input()))\n'
    files = {
        "debugs.py": right + 'print("x" * 200_000, file=sys.stderr)',
        "crashes.py": right + "1 / 0",
    }
    results = grade_class(write(tmp_path / "class", files), "--assignment", assignment)
    assert scores(results) == {"debugs": 75, "crashes": 0}


CHECKER = """import sys
n = int(open(sys.argv[1]).read())
a, b = map(int, sys.stdin.read().split())
print(f"{a} * {b} is not {n}")
sys.exit(42 if a * b == n else 43)
"""


def test_a_checker_decides_and_its_own_failure_is_nobodys_zero(tmp_path):
    settings = "input: piped\ncompare: {checker: check.py}"
    cases = [{"stdin": "12", "expected": "3 4"}]
    assignment = assignment_of(tmp_path, cases, extra=settings, files={"check.py": CHECKER})
    files = {"other.py": "print(2, 6)", "wrong.py": "print(2, 5)", "odd.py": "print('?')"}
    results = grade_class(write(tmp_path / "class", files), "--assignment", assignment, status=3)
    assert scores(results) == {"other": 100, "wrong": 0, "odd": None}
    assert "2 * 5 is not 12" in feedback(tmp_path / "out", "wrong")
    assert "ValueError at check.py:3" in results["odd"]["problem"]


@pytest.mark.parametrize(
    ("old", "fresh", "merged", "lost"),
    [
        ("[prompt]|> 1|Total: 5", "N?|> 1|Sum: 5", "[prompt]|> 1|Sum: 5", False),
        ("[any text]|Total: 5", "Hello|Sum: 5", "[any text]|Sum: 5", False),
        ("a|[optional]|b|[end]|c", "x|c|d", "x|[optional]|b|[end]|c|d", False),
        ("[like n] \\d+|a", "7|b", "[like n] \\d+|b", False),
        ("[either]|a|[or]|b|[end]", "c", "c", True),
        ("a", "[either]|a|[or]|b|[end]", "[either]|a|[or]|b|[end]", False),
        ("[prompt]|> 1|a", "N?|> 2|b", "[prompt]|> 2|b", False),
        ("N?|> 1|a|[optional]|x|[end]", "N?|> 2|b", "N?|> 2|b", True),
        ("N?|> 1|a|[prompt]", "N?|> 2|b|[prompt]", "N?|> 2|b|[prompt]", False),
    ],
)
def test_marks_that_still_fit_are_carried_over(old, fresh, merged, lost):
    result = merged_dialogue(old.split("|"), fresh.split("|"), Compare())
    assert ("|".join(result.lines), result.lost_marks) == (merged, lost)


def test_a_free_prompt_hides_no_answer_of_another_case(tmp_path):
    cases = ["N?\n> 2\neven\nN?\n> 0\nBye", "N?\n> 3\nodd\nN?\n> 0\nBye"]
    assignment = assignment_of(tmp_path, cases, extra="compare: {prompts: any}")
    program = 'while n := int(input("Go on: ")):\n    %s\nprint("Bye")'
    files = {
        "right.py": program % 'print("odd" if n % 2 else "even")',
        "wrong.py": program % 'print("odd" if n % 2 else "even\\nodd")',
    }
    results = grade_class(write(tmp_path / "class", files), "--assignment", assignment)
    assert scores(results) == {"right": 100, "wrong": 50}


@pytest.mark.parametrize(
    ("printed", "passes"),
    [
        ("even\nN?", True),
        ("EVEN\nodd or even, which is it?", True),
        ("even\nodd N?", False),
        ("even\n  ODD.\nN?", False),
        ("even\nnegative\nN?", False),
    ],
)
def test_a_second_answer_in_any_form_is_no_prompt(tmp_path, printed, passes):
    cases = [
        f"N?\n> {n}\n{said}\nN?\n> 0\nBye" for n, said in enumerate(("odd", "even", "negative"))
    ]
    extra = "compare: {prompts: any, letter_case: ignored}"
    suite = open_assignment(str(assignment_of(tmp_path, cases, extra=extra))).suite
    public, *hidden = suite.cases
    hidden = [replace(case, hidden=True) for case in hidden]
    run = Transcript(turns=(b"N?", printed.encode(), b"Bye"), stop=Stop.EXITED)
    answers = answers_of([public, *hidden], suite.settings)
    assert judge(hidden[0], run, suite.settings, answers=answers).verdict.earns_points == passes


def test_regenerate_keeps_hand_work_and_stops_where_it_cannot(tmp_path):
    cases = [
        {"expected": "[prompt]\n> 1\nTotal: 1", "ends": "either", "hints": {"0": "Start at 0."}},
        {"expected": "N?\n> 2\n[like a total] Total: \\d"},
    ]
    solution = 'print("Total:", input("N?"))'
    folder = assignment_of(
        tmp_path, [], extra="reference: {solution: r.py}", files={"r.py": solution}
    )
    listed = [{"id": f"c{n}", "title": "T", **case} for n, case in enumerate(cases)]
    write(folder, {"all.yaml": yaml.safe_dump({"group": "all", "cases": listed})})
    assert "Kept what was loosened" in grade_here("regenerate", folder, "--check").stdout
    write(folder, {"r.py": solution.replace("Total", "Sum")})
    assert "fails case 'c1'" in grade_here("regenerate", folder, status=1).stdout
    first, second = (case.expected for case in open_assignment(str(folder)).cases)
    assert (first.lines, first.ends) == (("[prompt]", "> 1", "Sum: 1"), "either")
    assert (first.hints, second.lines[-1]) == ({"0": "Start at 0."}, "[like a total] Total: \\d")
    grade_here("regenerate", folder, "--overwrite")
    assert open_assignment(str(folder)).cases[1].expected.lines == ("N?", "> 2", "Sum: 2")


@pytest.mark.parametrize(
    ("printed", "summary"),
    [
        ("Sum: 3\nDone", 'Did not print "Mean: 1.5" before "Done"'),
        ("Sum: 3\nDone\nMean: 1.5", 'Printed "Done" instead of "Mean: 1.5"'),
    ],
)
def test_a_line_is_called_missing_only_if_that_is_all(tmp_path, printed, summary):
    assert judged(tmp_path, "", "Sum: 3\nMean: 1.5\nDone", printed).summary == summary


def test_a_near_miss_says_that_its_number_is_close_enough(tmp_path):
    said = judged(tmp_path, "compare: {tolerance: 0.01}", "Area: 3.14", "area: 3.1416")
    assert said.hint == "The numbers are close enough. Only the letter case differs."


@pytest.mark.parametrize(
    ("settings", "expected", "printed", "shown"),
    [
        ("", "Total 75", "Total 75.0", "Total 75"),
        ("", "Total 75", "TOTAL  75! Bye", "Total 75"),
        ("", "Sum: 3\nMean: 1", "sum: 3 Mean: 2", "Mean: 1"),
        ("", "[any text]\nSum: 3", "So, Sum: 3 or 4", "Sum: 3"),
        ("compare: {tolerance: 0.1}", "Sum: 3", "Sum: 3.01 cm", "Sum: 3"),
        ("", "Bad:\n[same line or next]\nNo file.", "BAD - No file.", "Bad: No file."),
    ],
)
def test_the_expected_line_is_in_the_cases_own_words(tmp_path, settings, expected, printed, shown):
    assert judged(tmp_path, settings, expected, printed).difference.expected == shown


def test_a_line_above_a_free_prompt_can_be_a_slip(tmp_path):
    extra = "compare: {prompts: any}\nslips: {fee: 2, max_fees: 6}"
    assignment = assignment_of(tmp_path, [f"N?\n> {n}\n{2 * n}" for n in range(4)], extra=extra)
    program = 'print("Welcome, friend!")\nprint(2 * int(input("Your number: ")))\n'
    results = grade_class(
        write(tmp_path / "class", {"a/a.py": program}), "--assignment", assignment
    )
    assert scores(results) == {"a": 98}


@pytest.mark.parametrize(
    ("expected", "actual", "is_same"),
    [
        ("{'a': 0, 'b': -inf}", "{'b': -inf, 'a': 0}", True),
        ("{'a': 0, 'b': -inf}", "{'b': inf, 'a': 0}", False),
        ("frozenset({0, 8})", "frozenset({8, 0})", True),
        ("frozenset({0, 8})", "frozenset({8, 1})", False),
        ("[{'a': 2}, {}]", "[Counter({'a': 2}), Counter()]", True),
        (
            "{'a': {'x': 1}}",
            "defaultdict(<function f.<locals>.<lambda> at 0x7f>, "
            "{'a': defaultdict(<class 'int'>, {'x': 1})})",
            True,
        ),
        ("{'a': '(1)'}", "{'a': 'Counter(1)'}", False),
        ("{1, 2}", "{2,1}", False),
        ("Counter()", "{}", True),
        ("{'a': 1, 'b': {}}", "OrderedDict([('b', OrderedDict()), ('a', 1)])", True),
        ("{'a': 1, 'b': 2}", "OrderedDict({'b': 2, 'a': 1})", True),
        ("{'a': 1, 'b': 2}", "OrderedDict([('a', 2), ('b', 1)])", False),
        ("OrderedDict({'a': 1, 'b': 2})", "OrderedDict({'b': 2, 'a': 1})", False),
        ("OrderedDict([('a', 1), ('b', 2)])", "OrderedDict({'a': 1, 'b': 2})", True),
        ("OrderedDict({'a': 1, 'b': 2})", "{'a': 1, 'b': 2}", True),
        ("OrderedDict({'a': 1, 'b': 2})", "{'b': 2, 'a': 1}", False),
        ("OrderedDict([('a', 1)])", "[('a', 1)]", False),
        ("set()", "{}", False),
        pytest.param("{1}", "9" * 400 + "+1j", False, id="overflow"),
    ],
)
def test_equal_python_values_are_alike_at_any_depth(expected, actual, is_same):
    assert (shown_alike([expected], [actual]) == expected) is is_same


def test_a_long_output_is_matched_without_remembering_every_line():
    lines = [f"Row {number}" for number in range(20_000)]
    items = (*map(Line, lines[:-1]), Join(), Line(lines[-1]))
    right, wrong = (Turn("\n".join(lines[:-1]) + end) for end in (" Row 19999", " Row 0"))
    tracemalloc.start()
    try:
        assert mismatch(items, right) is None
        found = mismatch(items, wrong)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [each.text for each in found.wanted] == ["Row 19998 Row 19999"]
    assert peak < 2_000_000
