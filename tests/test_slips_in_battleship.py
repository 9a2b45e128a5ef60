"""Slips in the two bundled assignments, made by editing the text of their references."""

import random
import re
from dataclasses import replace

import pytest
from in_process import graded
from msgspec import structs

from grader._authoring.auditing import Kind, subjects_of
from grader._authoring.reference_sources import sources_of
from grader._grading.planning import open_assignment
from grader._kinds.registry import describe
from grader._reports.feedback import Feedback

GAME, FLEET = open_assignment("game"), open_assignment("fleet")
BOTH = pytest.mark.parametrize("assignment", [GAME, FLEET], ids=["game", "fleet"])


def edited(assignment, *edits):
    """The grade of the reference, with these patterns replaced in its messages."""
    files = dict(sources_of(assignment).files)
    path = next(path for path in files if path.endswith(f"{assignment.name}/messages.py"))
    for old, new in edits:
        files[path], count = re.subn(old, new.replace("\n", r"\\n"), files[path])
        assert count, old
    return graded(assignment, files)


@pytest.mark.parametrize(
    ("assignment", "old", "new"),
    [
        (GAME, "ERROR -", "ERROR:"),
        (GAME, "coordinate", "cordinate"),
        (GAME, "coordinate:", "coordinate (row col):"),
        (GAME, "a HIT", "a hit"),
        (GAME, "Map:", "Board:"),
        (GAME, "} shots", "}shots"),
        (GAME, "(?=Please enter)", "DEBUG waiting\n"),
        (FLEET, "incorrect", "incorect"),
        (FLEET, "Board is", "board is"),
        (FLEET, "invalid entries", "invalid Entries"),
        (FLEET, "is invalid:", "is Invalid -"),
    ],
)
def test_one_slip_costs_one_fee(assignment, old, new):
    result = edited(assignment, (old, new))
    assert (result.score, len(result.slips), result.mistakes) == (98, 1, ())


@pytest.mark.parametrize(
    ("assignment", "words"),
    [(GAME, "Please remaining SYMBOL MISMATCH points"), (FLEET, "columns starting incorrect")],
    ids=["game", "fleet"],
)
def test_generated_typos_land_in_the_band(assignment, words):
    rng = random.Random(13)
    for word in words.split():
        cut = rng.randrange(2, len(word) - 1)
        ways = [word.swapcase(), word[:cut] + word[cut + 1 :], f"{word},", word + word[-1]]
        new = rng.choice(ways)
        assert 94 <= edited(assignment, (rf"(?<=[ \"]){word}\b(?!`)", new)).score <= 99, new


@pytest.mark.parametrize(
    ("assignment", "old", "new"),
    [
        (GAME, "MISS!", "HIT!"),
        (GAME, "HIT!", "SUNK!"),
        (GAME, "You Lost", "You Won"),
        (GAME, "NOT EXIST", "EXIST"),
        (GAME, "TWO NUMBERS", "THREE NUMBERS"),
        (GAME, "{shots}", "9"),
        (GAME, "You win!", "You win!\nYou lose!"),
        (FLEET, "is valid", "is invalid"),
        (FLEET, "be read", "be written"),
    ],
)
def test_meaning_is_never_forgiven_without_a_ta(assignment, old, new):
    result = edited(assignment, (old, new))
    assert (result.slips, bool(result.mistakes)) == ((), True)


def test_a_slip_and_a_bug_both_cost_and_are_both_told():
    bug = ("{row}, {col} was a HIT", "{col}, {row} was a HIT")
    alone, both = edited(GAME, bug), edited(GAME, bug, ("Map", "MAP"))
    assert (both.score, len(both.mistakes)) == (round(alone.score - 2, 2), 1)
    said = " ".join(Feedback(describe(GAME)).plain_text(both).split())
    for words in ('"MAP:" instead of "Map:"', '- MAP = "MAP:" + MAP = "Map:"', "slips put right"):
        assert words in said


def test_fees_have_a_cap_and_correcting_a_typo_never_lowers_the_score():
    typos = [
        (f'{word}(?=[ ."][^=])', word[:-1])
        for word in ("Please", "remaining", "MISMATCH", "SYMBOL")
    ]
    assert [edited(GAME, *typos[:count]).score for count in (4, 3, 2, 1)] == [94, 94, 96, 98]


def test_an_assignment_that_has_not_opted_in_forgives_nothing():
    result = edited(
        replace(GAME, settings=structs.replace(GAME.settings, slips=None)), ("Map", "Board")
    )
    assert (result.slips, result.score < 50) == ((), True)


@BOTH
def test_no_seeded_fault_of_logic_is_accepted_and_each_is_told_as_one(assignment, pytestconfig):
    faults = [each for each in subjects_of(assignment) if each.kind is Kind.FAULT]
    faults = faults if pytestconfig.getoption("--exhaustive") else faults[::4]
    results = {each.name: graded(assignment, dict(each.sources.files)) for each in faults}
    only_wording = {"Debugging output is left in", "A farewell is printed"}
    assert {name for name, result in results.items() if result.slips} <= only_wording
    told_once = [len(result.mistakes) + len(result.slips) == 1 for result in results.values()]
    assert sum(told_once) >= 0.9 * len(told_once)
