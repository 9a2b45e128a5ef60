"""Slips, evidence and sums: marks that a teacher would sign."""

import random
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
    scores,
    write,
)
from hypothesis import given
from hypothesis import strategies as st
from in_process import play
from msgspec import structs

from grader._authoring.auditing import Kind, subjects_of
from grader._authoring.baselines import baseline_scores
from grader._authoring.reference import sources_of
from grader._comparing.judging import judge
from grader._comparing.verdict import Judged, Verdict
from grader._course.case import joined_lines
from grader._grading.planning import open_assignment
from grader._kinds.console import marked
from grader._marking.points import describe, tally
from grader._marking.run import Outcome
from grader._reports.feedback import Feedback
from grader._reports.summary import common_mistakes
from grader._sandbox.transcript import Stop, Transcript

GAME, FLEET = open_assignment("game"), open_assignment("fleet")
MARKING = "slips: {fee: 2, max_fees: 5}\nfixed_answer_share: 0\ninput: piped"


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    """What each reference prints."""
    folder = tmp_path_factory.mktemp("references")
    return {each.name: list(play(each, sources_of(each), folder)) for each in (GAME, FLEET)}


def edited(assignment, judged, *edits):
    """The result of a program that prints the same, with these patterns replaced."""

    def again(each):
        turns = each.transcript.turns
        for old, new in edits:
            turns = tuple(re.sub(old.encode(), new.encode(), turn) for turn in turns)
        transcript = structs.replace(each.transcript, turns=turns)
        return Judged(each.case, transcript, judge(each.case, transcript, assignment.settings))

    return marked(assignment.suite, list(map(again, judged)), {})


@pytest.mark.parametrize(
    ("assignment", "old", "new"),
    [
        (GAME, "ERROR -", "ERROR:"),
        (GAME, "coordinate", "cordinate"),
        (GAME, "HIT", "hit"),
        (GAME, "Map:", "Board:"),
        (GAME, "Map:\n", "Map:"),
        (GAME, " shots", "shots"),
        (GAME, "remaining.\n\n", "remaining. "),
        (GAME, "(?=Please enter)", "DEBUG waiting\n"),
        (FLEET, "incorrect", "incorect"),
        (FLEET, "on row", "in row"),
        (FLEET, "be read", "be opened"),
    ],
)
def test_one_slip_costs_one_fee(right, assignment, old, new):
    result = edited(assignment, right[assignment.name], (old, new))
    assert (result.score, len(result.slips), result.mistakes) == (98, 1, ())


@pytest.mark.parametrize("assignment", [GAME, FLEET], ids=["game", "fleet"])
def test_generated_rewordings_land_in_the_band(right, assignment):
    rng, judged = random.Random(13), right[assignment.name]
    text = b" ".join(turn for each in judged for turn in each.transcript.turns[1:]).decode()
    words = sorted(set(re.findall(r"\b[A-Za-z]{5,}\b", text)) - {"Enter", "board", "valid"})
    for word in rng.sample(words, 8):
        cut = rng.randrange(2, len(word) - 1)
        ways = [
            word.swapcase(),
            word[:cut] + word[cut + 1 :],
            f"{word},",
            f" {word}",
            word + word[-1],
        ]
        new = rng.choice(ways)
        assert 94 <= edited(assignment, judged, (rf"\b{word}\b", new)).score <= 99, new


@pytest.mark.parametrize(
    ("assignment", "old", "new"),
    [
        (GAME, "MISS!", "HIT!"),
        (GAME, "HIT!", "SUNK!"),
        (GAME, "You Lost", "You Won"),
        (GAME, "NOT EXIST", "EXIST"),
        (GAME, "TWO NUMBERS", "THREE NUMBERS"),
        (GAME, "have 9 ", "have 8 "),
        (GAME, "have 1 shots", "have 1 shot"),
        (GAME, r"(?<=[=*])H", "X"),
        (GAME, "Map:\n", ""),
        (GAME, "(You have.*\n)\n(Please.*\n)", r"\2\1"),
        (GAME, "(You win!)", r"\1\nYou lose!"),
        (FLEET, "too few", "too many"),
        (FLEET, "too (few|many) rows", "the wrong rows"),
        (FLEET, "is valid", "is invalid"),
        (FLEET, r"in row \d+", "in a row"),
    ],
)
def test_meaning_is_never_forgiven(right, assignment, old, new):
    result = edited(assignment, right[assignment.name], (old, new))
    assert (result.slips, bool(result.mistakes)) == ((), True)


def test_a_slip_and_a_bug_both_cost_and_are_both_told(right):
    bug = ("have 1 shots", "have 0 shots")
    alone, both = edited(GAME, right["game"], bug), edited(GAME, right["game"], bug, ("Map", "MAP"))
    assert both.score == round(alone.score - 2, 2)
    said = " ".join(Feedback(describe(GAME)).plain_text(both).split())
    for words in ('"MAP:" instead of "Map:"', '"You have 0 shots', "with its slips put right"):
        assert words in said


def test_fees_have_a_cap_and_never_pass_what_the_cases_are_worth(right):
    typos = [(word, word[:-1]) for word in ("Please", "remaining", "MISMATCH", "SYMBOL", "BOUNDS")]
    assert edited(GAME, right["game"], *typos).score == 94
    farewell = edited(FLEET, right["fleet"], (r"is valid\.", "is valid.\nGoodbye"))
    assert (farewell.score, len(farewell.slips)) == (99.56, 1)


def test_a_folder_that_has_not_opted_in_keeps_its_scores(right):
    groups = tuple(structs.replace(group, needs=None) for group in GAME.settings.groups)
    old = replace(GAME, settings=structs.replace(GAME.settings, slips=None, groups=groups))
    assert edited(old, right["game"], ("HIT", "hit"), ("MISS!", "miss!")).score == 76


@pytest.mark.parametrize("assignment", [GAME, FLEET], ids=["game", "fleet"])
def test_seeded_faults_keep_their_logic_and_are_told_as_one(tmp_path, assignment, pytestconfig):
    faults = [each for each in subjects_of(assignment) if each.kind is Kind.FAULT]
    faults = faults if pytestconfig.getoption("--exhaustive") else faults[::3]
    results = {
        f.name: marked(assignment.suite, list(play(assignment, f.sources, tmp_path)), {})
        for f in faults
    }
    only_wording = {"Debugging output is left in", "A farewell is printed"}
    assert {name for name, result in results.items() if result.slips} <= only_wording
    told_once = [len(result.mistakes) + len(result.slips) == 1 for result in results.values()]
    assert sum(told_once) >= 0.9 * len(told_once)


def piped(tmp_path, answers, program, hidden=()):
    """The result of `program`, a function from input to output, on cases with these answers."""
    cases = [{"stdin": stdin, "expected": answer} for stdin, answer in answers.items()]
    suite = open_assignment(str(assignment_of(tmp_path, cases, extra=MARKING))).suite
    suite = replace(
        suite, cases=tuple(replace(c, hidden=c.scenario.stdin[0] in hidden) for c in suite.cases)
    )
    runs = [
        Transcript(
            turns=(program(joined_lines(case.scenario.stdin, False)).encode(),), stop=Stop.EXITED
        )
        for case in suite.cases
    ]
    judged = [
        Judged(c, t, judge(c, t, suite.settings)) for c, t in zip(suite.cases, runs, strict=True)
    ]
    return suite, marked(suite, judged, {})


def numbered(message):
    return {str(n): message.format(n) for n in (3, 14, 25, 36)}


GREETINGS = {name: f"Hello, {name}!" for name in ("Ada", "Bob", "Cy", "Di")}
PARITY = {str(n): f"{n} is {'odd' if n % 2 else 'even'}" for n in range(4)}
GRADES = {"95": "Grade A.", "81": "Grade B.", "82": "Grade B.", "-1": "That is out of range."}
MONEY = {str(n): f"Total = ${n * 7}" for n in range(1, 5)}
ACCOUNTS = dict.fromkeys("12", "Error: the account is empty.") | dict.fromkeys(
    "34", "Sorry, your card is locked until you call the bank tomorrow."
)
CIPHER = {
    "abc": "Secret: bcd",
    "xyz go": "Secret: yza hp",
    "hello": "Secret: ifmmp",
    "q": "Secret: r",
}


@pytest.mark.parametrize(
    ("answers", "old", "new", "score"),
    [
        (GREETINGS, "Hello", "Hi", 98),
        (GREETINGS, "Ada", "Adda", 75),
        (GRADES, r"A\.", "A-.", 75),
        (GRADES, "out of", "in", 75),
        (GRADES | {"95": "Grade A+"}, r"\+", "", 75),
        (GRADES | {"-1": "It must be >= zero"}, ">=", "<", 75),
        (numbered("The solution is x >= {}"), ">=", "<=", 0),
        (numbered("The solution is x >= {}"), ">=", "=", 0),
        (numbered("The solution is x = {}"), "=", "!=", 0),
        (numbered("Your balance is -${}"), "-", "", 0),
        (numbered("Your balance is {}"), "is ", "is -$", 0),
        (
            numbered("The answer {} is prime and also perfect and square:"),
            "prime|perfect|square",
            "fine",
            0,
        ),
        (ACCOUNTS, "empty", "locked", 50),
        (PARITY, "is", "is an", 98),
        (MONEY, r"\$", "", 98),
        (MONEY, r"\$", "€", 0),
        (MONEY, " =", ":", 98),
        ({str(n): f"The sum is {n}" for n in range(4)}, "is", "is -", 0),
        ({str(n): f"The sum is {n}" for n in range(4)}, "sum", "product", 0),
        ({str(n): "*" * n + "\n|" for n in range(1, 4)}, "$", "\n===", 0),
        (PARITY, "even", "not even", 50),
        (PARITY, "odd|even", "number", 0),
        (CIPHER, "Secret", "Secert", 98),
        (CIPHER, "ifmmp", "ifmmq", 75),
        (CIPHER, "yza hp", "yza, hp", 75),
        ({"1": "yes", "2": "no", "3": "yes", "4": "yes"}, "no", "yes", 0),
    ],
)
def test_any_assignment_with_no_patterns(tmp_path, answers, old, new, score):
    assert piped(tmp_path, answers, lambda text: re.sub(old, new, answers[text]))[1].score == score


@pytest.mark.parametrize(
    ("old", "new", "is_slip"),
    [
        (", or go back home", "", True),
        ("Insufficient funds. ", "", False),
        ("Insufficient funds", "Transfer completed successfully", False),
    ],
)
def test_a_prompt_may_differ_more_but_not_in_what_it_tells(tmp_path, old, new, is_slip):
    asks = "Insufficient funds. Do you want another amount? Type it here, or go back home:"
    cases = [f"N?\n> {n}\n{asks}\n> 0\nYou have {n}" for n in (5, 6, 7)]
    suite = open_assignment(
        str(assignment_of(tmp_path, cases, extra="slips: {fee: 2, max_fees: 6}"))
    ).suite
    judged = []
    for case in suite.cases:
        turns = ("N?", asks.replace(old, new), f"You have {case.scenario.stdin[0]}")
        run = Transcript(turns=tuple(map(str.encode, turns)), stop=Stop.EXITED)
        judged.append(Judged(case, run, judge(case, run, suite.settings)))
    assert marked(suite, judged, {}).score == (98 if is_slip else 0)


def test_a_slip_that_only_hidden_cases_show_stays_hidden(tmp_path):
    answers = GREETINGS | dict.fromkeys(("1", "2"), "Numbers are no names")
    suite, result = piped(
        tmp_path, answers, lambda t: answers[t].replace("Numbers", "Numbrs"), "12"
    )
    said = Feedback(describe(suite)).plain_text(result)
    assert (result.score, "only in hidden cases" in said, "Numb" in said) == (98, True, False)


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
    assert re.search(r"written at Main\.java:\d+", feedback(tmp_path / "out", "greets", "game"))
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
        r"Fails in all \d cases where there are too many rows, and in no other\.", some.shows_in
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
    assert (result.mistakes, result.slips) == ((), ())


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
    suite, _ = piped(tmp_path, {"a": "Yes", "b": "Yes"}, str)
    public, other = suite.cases
    secret = replace(other, hidden=True, expected=replace(other.expected, hints={"No": "SECRET"}))
    said = Transcript(turns=(b"No",), stop=Stop.EXITED)
    judged = [Judged(case, said, judge(case, said, suite.settings)) for case in (public, secret)]
    (mistake,) = marked(replace(suite, cases=(public, secret)), judged, {}).mistakes
    assert (mistake.cases, mistake.hint) == (("c0", "c1"), "")
