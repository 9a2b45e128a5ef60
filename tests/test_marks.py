"""Evidence, sums and the telling of mistakes: marks that a teacher would sign."""

import re
from dataclasses import replace

import pytest
from helpers import (
    ROOT,
    assignment_of,
    feedback,
    grade,
    grade_class,
    grade_here,
    java,
    piped_cases,
    scores,
    write,
)
from hypothesis import given
from hypothesis import strategies as st
from in_process import grade_of, play
from msgspec import structs

from grader._authoring.baselines import baseline_scores
from grader._authoring.reference_sources import sources_of
from grader._comparing.judging import judge
from grader._comparing.verdict import Judged, Verdict
from grader._grading.planning import open_assignment
from grader._kinds.console import run_of
from grader._marking.points import tally
from grader._marking.run import Outcome
from grader._reports.summary import common_mistakes
from grader._sandbox.transcript import Stop, Transcript

GAME, FLEET = open_assignment("game"), open_assignment("fleet")


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    """What each reference prints."""
    folder = tmp_path_factory.mktemp("references")
    return {each.name: list(play(each, sources_of(each).files, folder)) for each in (GAME, FLEET)}


def edited(assignment, judged, *edits):
    """The result of a program that prints the same, with these patterns replaced."""

    def again(each):
        turns = each.transcript.turns
        for old, new in edits:
            turns = tuple(re.sub(old.encode(), new.encode(), turn) for turn in turns)
        transcript = structs.replace(each.transcript, turns=turns)
        return Judged(each.case, transcript, judge(each.case, transcript, assignment.settings))

    return marked(assignment.suite, list(map(again, judged)))


def marked(suite, judged):
    return grade_of([run_of(suite, suite, judged)], suite.settings)


@pytest.mark.parametrize("assignment", [GAME, FLEET], ids=["game", "fleet"])
def test_no_fixed_answer_earns_over_ten(assignment):
    few = assignment.suite.narrowed(assignment.cases[::4])
    assert max(score for _, score in baseline_scores(few, lambda *_: None)) <= 10


@pytest.mark.exhaustive
def test_real_programs_with_a_greeting_or_only_the_look_of_structure(tmp_path):
    ada = (ROOT / "submissions/game/ada/Main.java").read_text()
    body = 'load(); new java.util.Random(); System.out.println("ERROR - MISSING BOUNDARY");'
    files = {
        "greets/Main.java": re.sub(
            r"(void main\(.*\{)", r'\1 System.out.println("Welcome!");', ada
        ),
        "shell/Main.java": java(body, members="static char[][] load() { return new char[1][1]; }"),
    }
    results = grade_class(write(tmp_path / "class", files), "--assignment", "game")
    assert scores(results) == {"greets": 98, "shell": 0}
    assert re.search(r"edit is at Main\.java:\d+", feedback(tmp_path / "out", "greets", "game"))
    rules = [case["summary"] for case in results["shell"]["cases"][-2:]]
    assert ("does no work" in rules[0], "never used" in rules[1]) == (True, True)


def test_a_validator_that_never_looks_at_ships(right):
    assert (
        30
        <= edited(FLEET, right["fleet"], ("invalid: Board has incorrect.*", "valid.")).score
        <= 55
    )


def test_finding_the_ship_but_miscounting_its_place_is_still_evidence(right):
    result = edited(FLEET, right["fleet"], (r"starting at \d+", "starting at 0"))
    assert (result.groups["valid"].score, result.groups["ships"].score) == (20, 0)


@given(st.randoms(use_true_random=False))
def test_the_lines_of_a_score_add_up_to_it(rng):
    kinds = [Verdict.PASS] * rng.choice([1, 30]) + [Verdict.NEAR_MISS, Verdict.CRASH, Verdict.SLIP]
    cases = [Outcome(c.id, c.group, rng.choice(kinds)) for c in FLEET.cases]
    slipped = {"slips": (rng.randrange(2),), "as_printed": Verdict.WRONG_OUTPUT}
    cases = [structs.replace(c, **slipped) if c.verdict is Verdict.SLIP else c for c in cases]
    counted = tally(FLEET.settings, cases)
    lines = [
        *(group.score for group in counted.groups.values()),
        *(-fee for fee in counted.fees.values()),
    ]
    assert round(sum(lines), 6) == counted.score
    assert (counted.score == 100) == all(case.verdict is Verdict.PASS for case in cases)


def test_what_separates_the_failures_is_stated_and_a_hint_needs_all_its_evidence(right):
    unreadable = "Board is invalid: Board file could not be read."
    always = edited(FLEET, right["fleet"], ("Board is .*", unreadable))
    assert always.mistakes[0].hint.startswith("Every file that can be read")
    (some,) = edited(FLEET, right["fleet"], (".*too many rows.", unreadable)).mistakes
    assert some.hint == ""
    assert re.fullmatch(
        r"Fails in all \d public cases where there are too many rows, and in no other\.",
        some.shows_in,
    )


def test_a_common_mistake_appears_once_and_is_true_of_all_under_it(right):
    def student(name, *edits):
        return structs.replace(edited(FLEET, right["fleet"], *edits), student=name)

    few, many = ((f"invalid: Board has too {word} rows", "valid") for word in ("few", "many"))
    found = common_mistakes([student("a", few), student("b", few), student("c", many)])
    assert [[each.student for each in common.students] for common in found] == [["a", "b"], ["c"]]
    assert ("few" in found[0].headline, "many" in found[1].headline) == (True, True)


def test_a_dropped_case_is_evidence_for_nothing(right):
    short = frozenset(c.id for c in FLEET.cases if "there are too few rows" in c.expected.traits)
    result = edited(replace(FLEET, dropped=short), right["fleet"], ("too few rows", "nonsense"))
    assert result.mistakes == ()


def test_audit_reports_baselines_and_a_hint_that_reaches_the_wrong_fault(tmp_path):
    files = {
        "r.py": "print(int(input()) + 1)",
        "faults.yaml": "faults: [{title: Low, replace: '+ 1', with: '+ 0'}, {title: Zero, replace: 'int(input()) + 1', with: '0'}]",
    }
    settings = "input: piped\nreference: {solution: r.py}\nhints: [{say: Add one., actual: '\\d', true_of: [Low]}]"
    cases = [{"stdin": str(n), "expected": str(n + 1)} for n in (1, 2)]
    said = grade(
        "audit", assignment_of(tmp_path, cases, extra=settings, files=files), status=1
    ).stdout
    assert re.search(r'always prints "2" +50', said)
    assert "is not listed as true of (1): Zero" in said


def test_the_spec_explains_both_rules():
    said = " ".join(grade_here("spec", "fleet").stdout.split())
    assert "the slip costs 2, once" in said
    assert "The group valid needs evidence" in said


def test_a_hidden_cases_hint_is_not_given_under_a_public_one(tmp_path):
    folder = assignment_of(tmp_path, piped_cases({"a": "Yes", "b": "Yes"}), extra="input: piped")
    suite = open_assignment(str(folder)).suite
    public, other = suite.cases
    secret = replace(other, hidden=True, expected=replace(other.expected, hints={"No": "SECRET"}))
    said = Transcript(turns=(b"No",), stop=Stop.EXITED)
    judged = [Judged(case, said, judge(case, said, suite.settings)) for case in (public, secret)]
    (mistake,) = marked(replace(suite, cases=(public, secret)), judged).mistakes
    assert (mistake.cases, mistake.hint) == (("c0", "c1"), "")
