"""The rulings on output, as transcripts with known verdicts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import Expected, Scenario
from grader._base.text import visible
from grader._comparing.judging import judge
from grader._comparing.verdict import Verdict
from grader._course.case import Case
from grader._course.dialogue import escape
from grader._grading.planning import open_assignment
from grader._marking.points import tally
from grader._marking.run import Outcome
from grader._sandbox.transcript import Crash, Stop, Transcript

GAME, FLEET = open_assignment("game"), open_assignment("fleet")


def judged(assignment, case, *turns, end=Stop.EXITED):
    (found,) = (each for each in assignment.cases if each.id == case)
    crash = Crash(signal="SIGSEGV") if end is Stop.CRASHED else None
    raw = tuple(turn.encode(errors="surrogateescape") for turn in turns)
    return judge(found, Transcript(turns=raw, stop=end, crash=crash), assignment.settings)


START = "Map:\n===\n=*=\n===\nYou have 10 shots remaining.\nPlease enter a coordinate:\n"
HIT, MAP, NINE = "1, 1 was a HIT!\n", "===\n=H=\n===\n", "You have 9 shots remaining.\n"


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        (HIT + "You win!", "pass"),
        (f"\n\x1b[1;32m{HIT}\x1b[0m  \r\n\nWell done, YOU WON  ", "pass"),
        (HIT + "Map:\n" + MAP + NINE + "you win", "pass"),
        (HIT + NINE + "you win\n" + MAP, "pass"),
        (HIT + "you win\n" + NINE + MAP, "pass"),
        (HIT + MAP + "you win\n" + MAP, "wrong_output"),
        (HIT + MAP.replace("H", "*") + "you win", "wrong_output"),
        (HIT + NINE.replace("9", "10") + "you win", "wrong_output"),
        (HIT + "you win\nBye", "wrong_output"),
        (HIT + "Victory", "wrong_output"),
        ("You win", "wrong_output"),
        (HIT.lower() + "you win", "near_miss"),
        (HIT.replace(", ", ",") + "you win", "near_miss"),
        (HIT.replace("!", ".") + "you win", "near_miss"),
        (" " + HIT + "you win", "near_miss"),
        (HIT.replace(",", "") + "you win", "wrong_output"),
        (HIT.replace("1 was", "11 was") + "you win", "wrong_output"),
        (HIT, "ended_early"),
    ],
)
def test_the_end_of_a_game(last, verdict):
    assert judged(GAME, "win-at-once", START, last).verdict.value == verdict


def test_what_happens_after_the_last_line_matters():
    won = HIT + "You win"
    for last in (won, won + "\nPress Enter"):
        said = judged(GAME, "win-at-once", START, last, end=Stop.WAITING)
        assert said.verdict is Verdict.WAITING_FOR_INPUT
    assert judged(GAME, "win-at-once", START).verdict is Verdict.ENDED_EARLY
    assert judged(GAME, "win-at-once", START, won, end=Stop.CRASHED).verdict is Verdict.CRASH
    assert judged(GAME, "win-at-once", START + won, "").verdict is Verdict.WRONG_OUTPUT


FEW = "Board is invalid: Board has too few rows."


@pytest.mark.parametrize(
    ("prompt", "answer", "lenient", "strict"),
    [
        ("", FEW, "pass", "pass"),
        ("See if your board is valid.\nFile: ", FEW + "\nInvalid, try again\n> ", "pass", "pass"),
        ("File: ", FEW + "File: ", "pass", "pass"),
        ("", FEW.replace(": ", ": \n"), "pass", "pass"),
        ("", f",,,\nreading... {FEW}", "pass", "wrong_output"),
        ("", f"{FEW}\n{FEW}", "pass", "wrong_output"),
        ("", FEW + "\nBoard is valid.", "wrong_output", "wrong_output"),
        ("", "Board is valid.\n" + FEW, "wrong_output", "wrong_output"),
        ("", FEW + "\nBoard has invalid entries.", "wrong_output", "wrong_output"),
        ("", "Grade: Board is valid!\n" + FEW, "wrong_output", "wrong_output"),
        ("", f"So {FEW.replace('few', 'many')} {FEW}".lower(), "wrong_output", "wrong_output"),
        ("Board", f"{FEW}\nBoard is valid.\nBoard", "wrong_output", "wrong_output"),
        ("Board is valid.", FEW, "wrong_output", "wrong_output"),
        ("", FEW + " (9)\n", "wrong_output", "wrong_output"),
        ("", "Board has too few rows.", "wrong_output", "wrong_output"),
        ("", "It is bad", "wrong_output", "wrong_output"),
        (
            "",
            f"{FEW.replace('few', 'many')} {FEW}".replace(": B", ": b"),
            "wrong_output",
            "wrong_output",
        ),
        (
            "See if your board is valid.",
            FEW.lower() + "\nSee if your board is valid.",
            "near_miss",
            "near_miss",
        ),
        ("", FEW.lower(), "near_miss", "near_miss"),
        ("", FEW.replace(": ", ":"), "near_miss", "near_miss"),
        ("", FEW[:-1], "near_miss", "near_miss"),
        ("", FEW + ".", "near_miss", "near_miss"),
        ("", "", "waiting_for_input", "waiting_for_input"),
    ],
)
def test_a_fleet_verdict_among_other_text(prompt, answer, lenient, strict):
    said = [
        judged(FLEET, c, prompt, answer, end=Stop.WAITING) for c in ("nine-rows", "quiet-few-rows")
    ]
    assert [each.verdict.value for each in said] == [lenient, strict]


def test_any_true_message_passes_for_a_file_with_several_faults():
    short = "Board has too few columns in row {}."
    for answer in (FEW, f"{FEW}\n{short.format(9)}", f"{FEW} {short.format(1)}"):
        assert judged(FLEET, "handout-as-printed", "", answer).verdict is Verdict.PASS
    untrue = f"{FEW}\n{short.format(10)}"
    assert judged(FLEET, "handout-as-printed", "", untrue).verdict is Verdict.WRONG_OUTPUT


@pytest.mark.parametrize(
    ("char", "shown"), [("\t", "\\t"), ("\0", "\\x00"), ("\xa0", "\\u00a0"), ("\udcff", "\\xff")]
)
def test_an_invisible_difference_is_marked_and_shown(char, shown):
    difference = judged(GAME, "bad-case-7", f"ERROR - NO{char}BOAT").difference
    assert (difference.actual, difference.column) == (f"ERROR - NO{shown}BOAT", 10)


def test_a_huge_output_gives_a_small_difference():
    lines = [f"line {number}" for number in range(50_000)]
    output = "\n".join(lines).replace("line 49990", "line" + "x" * 9999)
    said = plain(lines, output)
    assert (said.difference.line, said.difference.expected) == (49990, "line 49990")
    assert len(said.difference.actual) <= 200
    assert judged(FLEET, "nine-rows", "", ",,,,\n" * 50_000 + FEW).verdict is Verdict.PASS


def test_rounding_never_gives_full_marks():
    cases = [Outcome(str(n), "file", Verdict.PASS) for n in range(5000)]
    assert tally(GAME.settings, cases).score == 100
    assert tally(GAME.settings, [*cases, Outcome("x", "file", Verdict.NEAR_MISS)]).score == 99.99


LINES = st.lists(
    st.text("ab1 .[>\\é", min_size=1).map(str.rstrip).filter(bool), min_size=1, max_size=5
)


def plain(lines, output):
    expected = Expected(lines=tuple(map(escape, lines)))
    case = Case(id="a", title="A", group="map", scenario=Scenario(), expected=expected)
    return judge(case, Transcript(turns=(output.encode(),), stop=Stop.EXITED), GAME.settings)


@given(LINES, st.sampled_from(["\n", "\r\n", "  \n\n", "\x1b[0m\t\n"]))
def test_harmless_noise_never_costs_a_case(lines, separator):
    assert plain(lines, separator.join(lines)).verdict is Verdict.PASS


@given(LINES, LINES)
def test_only_equal_lines_pass_and_a_failure_shows_two_different_sides(lines, printed):
    said = plain(lines, "\n".join(printed))
    assert (said.verdict is Verdict.PASS) == (lines == printed)
    assert lines == printed or said.difference.expected != said.difference.actual


@given(LINES, st.sampled_from(["", " ", ".", ". ", "\n"]), LINES)
def test_no_expected_line_is_invented(lines, separator, more):
    lines = [line.replace("é", "e") for line in lines]  # which would be shown escaped
    difference = plain(lines, separator.join([*lines[:2], *more]).upper()).difference
    if difference and difference.expected:
        assert (difference.expected_start or difference.expected) in map(visible, lines)
