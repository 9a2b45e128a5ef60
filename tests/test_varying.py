"""generate --count and hunt, with only a solution and a few cases."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from helpers import assignment_of, grade, snapshot, tries, write
from hypothesis import given
from hypothesis import strategies as st

from grader._authoring.covering import fewest_that_cover
from grader._authoring.varying.groups import group_test
from grader._authoring.varying.shape import Shape
from grader._grading.planning import open_assignment


def numbers(line):
    return list(map(int, line.split()))


@pytest.mark.parametrize(
    ("samples", "holds"),
    [
        (["3\n5 1 9", "5\n2 8 4 7 3", "1\n6"], lambda t: int(t[0]) == len(t[1].split())),
        (["2\n7\n8", "4\n1\n9\n3\n5"], lambda t: int(t[0]) == len(t) - 1),
        (["5\n3\n0", "9\n2\n4\n1\n0"], lambda t: t[-1] == "0"),
        (
            ["2 3\n1 2 9\n6 5 4", "3 2\n8 2\n3 4\n5 1"],
            lambda t: all(numbers(t[0]) == [len(t) - 1, len(numbers(row))] for row in t[1:]),
        ),
        (["1 4 9", "2 3 5 8 20"], lambda t: numbers(t[0]) == sorted(numbers(t[0]))),
        (["09:05", "23:59", "12:30"], lambda t: len(t[0]) == 5 and t[0][3:] < "60" and t[0] < "24"),
        (
            ["add 5\nadd 7\nshow", "add 1\nshow\nadd 9\nadd 2\nshow"],
            lambda t: all(n == "show" or n[:4] == "add " for n in t),
        ),
    ],
)
def test_variations_keep_the_shape(samples, holds):
    texts, rng = [sample.split("\n") for sample in samples], Random(1)
    shape = Shape(texts)
    made = {shape.varied(rng.choice(texts), rng, (), beyond=False) for _ in range(200)}
    assert len(made) > 20
    made |= {smaller for text in sorted(made)[:20] for smaller in shape.smaller(text)}
    assert [text for text in made if not (holds(text) and shape.is_within(text))] == []


def test_the_fewest_cases():
    assert fewest_that_cover({"a": {1, 2, 4, 5}, "b": {1, 2, 3}, "c": {4, 5, 6}}) == ["b", "c"]


@given(st.lists(st.sets(st.integers(0, 9), min_size=1, max_size=5), max_size=8))
def test_no_smaller_choice_catches_everyone(sets):
    chosen, everyone = fewest_that_cover(dict(enumerate(sets))), set().union(*sets)
    assert set().union(*(sets[index] for index in chosen)) == everyone
    smaller = combinations(sets, len(chosen) - 1) if chosen else ()
    assert all(set().union(*each) != everyone for each in smaller)


SECOND = "input(); print(sorted(map(int, input().split()))[-2])"
NO_TIES = "input(); print(([0] + sorted(set(map(int, input().split()))))[-2])"
LISTS = [{"stdin": "3\n5 1 9\n", "expected": "5"}, {"stdin": "5\n2 8 4 7 3\n", "expected": "7"}]


def second_largest(folder, extra="", files=None):
    extra = f"input: piped\nreference: {{solution: r.py}}\n{extra}"
    return assignment_of(folder, LISTS, extra=extra, files={"r.py": SECOND, **(files or {})})


@pytest.mark.exhaustive
def test_a_class_is_hunted_and_a_shared_difference_is_a_doubt(tmp_path):
    assignment = second_largest(tmp_path)
    work = write(
        tmp_path / "class",
        {f"{n}.py": f"{NO_TIES if n in 'ab' else SECOND} # {n}" for n in "abcde"},
    )
    words, before = (
        ("hunt", work, "--assignment", assignment, *tries(40)),
        snapshot(assignment),
    )
    write(work, {"c.py": NO_TIES})
    assert "A doubt about the input or the reference" in grade(*words, "--save").stdout
    assert snapshot(assignment) == before
    write(work, {"c.py": SECOND})
    assert "1 hole" in grade(*words, "--save", status=1).stdout
    assert open_assignment(str(assignment)).cases[0].scenario.stdin[0] == "3"
    grade("check", work / "a.py", "--assignment", assignment, status=1)


def test_no_case_is_made_where_right_solutions_disagree(tmp_path):
    assignment = second_largest(tmp_path, files={"solutions/right/other.py": NO_TIES})
    grade("generate", assignment, "--count", 12, "--seed", 1)
    assert len(open_assignment(str(assignment)).cases) == 14
    grade("check", assignment / "solutions/right/other.py", "--assignment", assignment)


def test_a_generator_and_a_validator(tmp_path):
    files = {
        "gen.c": '#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **w) { printf("2\\n500 %d\\n", atoi(w[1])); }',
        "val.py": "input(); exit(42 if int(input().split()[1]) % 2 else 43)",
    }
    assignment = second_largest(tmp_path, "generator: gen.c\nvalidator: val.py", files)
    grade("generate", assignment, "--count", 5, "--seed", 1)
    made = [
        numbers(c.scenario.stdin[1])
        for c in open_assignment(str(assignment)).cases
        if c.file != "all.yaml"
    ]
    assert [(first, second % 2) for first, second in made] == [(500, 1)] * 5


def test_a_dialogue_is_followed_turn_by_turn(tmp_path):
    right = "print(sum(int(input('Next?')) for _ in range(int(input('How many?')))))"
    cases = [
        "How many?\n> 1\nNext?\n> 40\n40",
        "How many?\n> 3\nNext?\n> 1\nNext?\n> 2\nNext?\n> 9\n12",
    ]
    assignment = assignment_of(
        tmp_path, cases, extra="reference: {solution: r.py}", files={"r.py": right}
    )
    write(tmp_path, {"wrong.py": right.replace("sum(", "sum({").replace("))))", ")))})", 1)})
    said = grade(
        "hunt", tmp_path / "wrong.py", "--assignment", assignment, "--seed", 1, status=1
    ).stdout
    assert [line.strip() for line in said.splitlines() if line.strip().startswith(">")] == [
        "> 2",
        "> 1",
        "> 1",
    ]


@pytest.mark.exhaustive
def test_a_find_outside_the_cases_ranges_is_saved_only_when_asked(tmp_path):
    cases = [{"stdin": f"{n}\n", "expected": str(2 * n)} for n in (2, 5)]
    files = {"r.py": "print(2 * int(input()))", "w.py": "print(2 * int(input()) or 'zero')"}
    assignment = assignment_of(
        tmp_path, cases, extra="input: piped\nreference: {solution: r.py}", files=files
    )
    work = write(tmp_path / "class", {"r.py": files["r.py"], "w.py": files["w.py"]})
    said = grade("hunt", work, "--assignment", assignment, *tries(60), status=1)
    assert "Left out, as outside the cases' ranges: 1 find" in said.stdout
    words = ("hunt", assignment / "w.py", "--assignment", assignment, *tries(60), "--save")
    for more, count in (((), 2), (("--beyond",), 3)):
        assert "the program may be right" in grade(*words, *more, status=1).stdout
        assert len(open_assignment(str(assignment)).cases) == count


def test_public_cases_are_not_made_from_hidden_ones(tmp_path):
    secret = {"id": "s", "title": "S", "stdin": "3\n700 800 900\n", "expected": "800"}
    hidden = {"hidden/all.yaml": json.dumps({"group": "all", "cases": [secret]})}
    assignment = second_largest(tmp_path, files=hidden)
    grade("generate", assignment, "--count", 20, "--seed", 1)
    public = open_assignment(str(assignment)).public().cases
    assert max(max(numbers(case.scenario.stdin[1])) for case in public) == 9
    for path in list(assignment.glob("all*.yaml")):
        path.replace(assignment / "hidden" / path.name)
    assert "may be like hidden" in grade("generate", assignment, "--count", 1, "--seed", 1).stderr


@pytest.mark.parametrize(("script", "typed"), [("2\n3\n\n", ("2", "3", "")), ("q\n\n\n", ("q",))])
def test_a_last_empty_line_of_a_script_counts_if_it_ends_the_program(tmp_path, script, typed):
    solution = "total = 0\nwhile (n := input('N?')).isdigit(): total += int(n)\nprint(total)"
    assignment = assignment_of(
        tmp_path, [], extra="reference: {solution: r.py}", files={"r.py": solution, "in": script}
    )
    assert grade("generate", assignment, "--script", assignment / "in").stderr == ""
    (case,) = open_assignment(str(assignment)).cases
    assert (case.scenario.stdin, case.expected.ends) == (typed, "exit")


def test_a_new_case_must_still_be_about_its_group(tmp_path):
    refused = {"id": "r", "title": "R", "stdin": "-1\n", "expected": "That is negative"}
    files = {
        "assignment.yaml": "name: a\nlanguage: python\ninput: piped\n"
        "groups: [{name: all, points: 50}, {name: errors, points: 50}]",
        "errors.yaml": json.dumps({"group": "errors", "cases": [refused]}),
    }
    folder = assignment_of(tmp_path, [{"stdin": "4\n", "expected": "The root is 2"}], files=files)
    suite = open_assignment(str(folder)).suite
    suits = group_test(suite)
    in_errors = {case.group: suits(replace(case, group="errors")) for case in suite.cases}
    assert in_errors == {"all": False, "errors": True}
