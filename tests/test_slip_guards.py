"""Each guard of the rule for slips, in an example where no other guard would do its work."""

import re
from dataclasses import replace
from unittest import mock

import pytest
from in_process import play
from msgspec import structs
from test_slip_rule import COUNTING, GRADES, PARITY, SCORES, STAIRS, assignment, numbered

from grader._comparing.messages import messages_of
from grader._comparing.verdict import Judged
from grader._course.settings import Compare
from grader._slips import finding
from grader._slips.changes import Shown, Sighting
from grader._slips.drawings import Drawings
from grader._slips.phrases import phrases_of
from grader._slips.rule import Allowed, Change, rule_on_moved_words
from grader._slips.search import Freedom
from grader._slips.solving import Solver, may_be_wording

ACCEPTED, PROPOSED, NEVER = Allowed
TOTAL = numbered("Total is {}")
PRICES = numbered("Total price paid: {0}\nTax: {0}")
THREE = [f"Welcome\nEnter 3 numbers (1-9):\n> {n}\nDoubled: {2 * n}" for n in (5, 6, 7)]
RESULTS = {n: f"Grade = {'pass' if n > 1 else 'fail'}" for n in range(4)}
ANIMALS = {n: f"{n} is a {kind}" for n, kind in enumerate(["cat", "dog", "owl", "bee"])}
TYPO = 'print("Totl is", n)'
RETURNED = 'def label(): return "Totl is"\nprint(label(), n)'


def change(folder, answers, line, new, rivals=(), computed="", **facts):
    """The part of the line in square brackets is edited."""
    suite, old = assignment(folder, answers).suite, Shown(*re.split(r"[][]", line))
    sighting = Sighting(suite.cases[0], old, replace(old, text=new), old, new, computed, **facts)
    return Change(sighting, phrases_of(messages_of(suite)), rivals)


EDITS = {
    "another label": (PRICES, "[Total price paid: ]3", "Tax: ", NEVER),
    "another message, but for spacing": ({1: "Go\non", 2: "Go on"}, "[Go on]", "Go\non", ACCEPTED),
    "a prompt like a later label": (numbered("{0}\nSum: {0}"), "[Sum: ]3", "", ACCEPTED),
    "an answer supplied": (GRADES, "[]", "That is out of range.", NEVER),
    "another answer, misspelt": (PARITY, "0[ is odd!]", " is even", NEVER),
    "the sign of a grade": (GRADES, "[Grade A-]", "Grade A+", NEVER),
    "a sign in a prompt": (SCORES, "[Enter your score (-5):]", "Enter your score:", ACCEPTED),
    "a sign in a debug line": (numbered("{}"), "[debug: x >= -1\n]3", "", ACCEPTED),
    "a number in a prompt": (SCORES, "Enter your score[ 100:]", ":", ACCEPTED),
    "a number in a prompt after a heading": (
        THREE,
        "[Welcom\nEnter 4 numbers (1-9):]",
        "Welcome\nEnter 3 numbers (1-9):",
        ACCEPTED,
    ),
    "a number in a label": (numbered("Total: {}"), "[Total 1: ]3", "Total: ", ACCEPTED),
    "a typo in an answer after a debug line": (
        GRADES,
        "[Debug\nThat is out of rnage.]",
        "That is out of range.",
        ACCEPTED,
    ),
    "a label before a computed answer": (
        {n: f"Grade: {'pass' if n > 1 else 'fail'}" for n in range(4)},
        "[Result ]fail",
        "Grade: ",
        ACCEPTED,
    ),
    "a number swapped": (numbered("Top 10: {}"), "[Top 5: ]3", "Top 10: ", NEVER),
    "a number supplied": (numbered("Top 10: {}"), "[Top: ]3", "Top 10: ", PROPOSED),
    "a digit removed with a word": (TOTAL, "Total is 3[0 cents]", "", NEVER),
    "a number removed": (TOTAL, "Total is 3[ 0]", "", NEVER),
    "a message before a drawing": (STAIRS, "[my picture *]", "*", ACCEPTED),
    "an extra row": (STAIRS, "[---\n]*", "", PROPOSED),
    "an operator in a prompt": (
        THREE,
        "[Enter 3 numbers (1 9):]",
        "Enter 3 numbers (1-9):",
        ACCEPTED,
    ),
    "a word that looks like data": (
        {w: f"You chose {w}" for w in ("tea", "milk", "jam")},
        "[You chose it]",
        "You chose tea",
        PROPOSED,
    ),
    "nearer to another label": (
        numbered("Net price of all the goods in my cart: {0}\nNet price: {0}"),
        "[Net price now: ]3",
        "Net price of all the goods in my cart: ",
        PROPOSED,
    ),
    "a word of another label": (PRICES, "[Price: ]3", "Tax: ", PROPOSED),
    "words in another order": (
        numbered("Big box.\nSmall bag.\n{}"),
        "[Small box.\nBig bag.]",
        "Big box.\nSmall bag.",
        PROPOSED,
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_one_edit(tmp_path, name):
    *edit, allowed = EDITS[name]
    assert change(tmp_path, *edit).allowed() is allowed


def test_a_leaning_slash_is_no_word(tmp_path):
    assert change(tmp_path, numbered("Sum\n{}"), "Sum[/n]3", "\n").removed == []


def test_an_edit_that_removes_a_message_is_not_only_in_a_prompt(tmp_path):
    assert not change(tmp_path, SCORES, "[Too low. Score:]", "Enter your score:").is_in_a_prompt


def test_an_answer_has_no_place_of_its_own(tmp_path):
    assert change(tmp_path, GRADES, "[Bad.]", "That is out of range.").words_of_its_place == []


def test_a_dash_is_a_separator_only_in_a_list(tmp_path):
    edit = tmp_path, numbered("{}-1-2"), "3[ ]1-2", "-"
    assert change(*edit, is_in_a_list=True).allowed() is ACCEPTED
    assert change(*edit).allowed() is PROPOSED


def test_a_label_only_names_an_answer_if_it_stands_before_several(tmp_path):
    edit = tmp_path, RESULTS, "[Result = ]fail", "Grade = "
    assert change(*edit, has_varied_sequel=True).allowed() is ACCEPTED
    assert change(*edit).allowed() is PROPOSED


def test_an_arm_of_a_branch_is_no_answer_if_it_asks_or_names_a_computed_value(tmp_path):
    label, rivals = (tmp_path, numbered("Sum: {}9"), "[Result: ]39", "Sum: "), ["Nothing"]
    assert change(*label, rivals).allowed() is PROPOSED
    assert change(*label, ["Result:"]).allowed() is ACCEPTED
    assert change(*label, rivals, computed="39").allowed() is ACCEPTED
    assert change(tmp_path, SCORES, "[Number?]", "Enter your score:", rivals).allowed() is ACCEPTED


@pytest.mark.parametrize(("second", "allowed"), [("wins", NEVER), ("games", PROPOSED)])
def test_words_that_move_between_labels(tmp_path, second, allowed):
    answers = numbered("{0} wins and {0} losses")
    one = change(tmp_path, answers, "3 [losses] and 3 losses", "wins")
    other = change(tmp_path, answers, f"3 wins and 3 [{second}]", "losses")
    assert rule_on_moved_words(one, [other]) is allowed


def test_a_word_may_cross_the_one_value_in_its_line(tmp_path):
    one = change(tmp_path, numbered("{} euros"), "[euros ]3 euros", "")
    other = change(tmp_path, numbered("{} euros"), "3[]", " euros")
    assert rule_on_moved_words(one, [other]) is ACCEPTED


def test_a_rule_under_every_answer_and_a_lone_letter_are_no_drawing():
    assert not Drawings([["Sum", "---", "1"], ["Sum", "---", "2"]]).cells
    assert not Drawings([["A"], ["B"]]).cells


def test_a_picture_keeps_its_rows_and_the_indents_of_its_values():
    assert not Drawings([["*", " *"], ["*"]]).is_same_picture("**", "*\n *")
    triangle = "  1\n 1 1\n1 2 1"
    assert not Drawings([triangle.split("\n")]).is_same_picture("1\n1 1\n1 2 1", triangle)


def files_of(program):
    return {"main.py": program if "input(" in program else "n = int(input())\n" + program}


def search(folder, answers, program, hidden=None, copy=lambda _, ran: ran, dropped=(), **settings):
    """What is found. `copy` is given an edited source and its runs, and may spoil them."""
    course, files = assignment(folder, answers, hidden), files_of(program)

    def run_edited(sources, cases, *, judged):
        ran = {e.case.id: e.transcript for e in play(course, sources, folder) if e.case in cases}
        return copy(sources["main.py"], ran) if judged else ran

    suite = replace(
        course.suite,
        settings=structs.replace(course.settings, **settings),
        dropped=frozenset(dropped),
    )
    return finding.FoundSlips(
        suite, list(play(course, files, folder)), files, list(files), run_edited
    )


def solver_of(folder, answers, program):
    """A new solver for the program's traces, and those."""
    with (
        mock.patch.object(finding, "Solver", wraps=Solver) as made,
        mock.patch.object(finding, "may_be_wording", return_value=True),
    ):
        search(folder, answers, program)
    traces, messages, _ = made.call_args_list[0].args
    return (lambda given=(): Solver(traces, messages, dict(given))), traces


def piece_of(traces, text):
    return next(piece for piece, own in traces[0].texts.items() if own.strip() == text)


def test_what_no_edit_could_cure_is_not_searched(tmp_path):
    course = assignment(tmp_path, TOTAL)
    messages = messages_of(course.suite)
    typo, value = (
        next(play(course, files_of(program), tmp_path))
        for program in (TYPO, 'print("Total is", 9)')
    )
    in_a_file = structs.replace(typo.judgement.difference, file="out.txt")
    judgement = structs.replace(typo.judgement, difference=in_a_file)
    more_reads = structs.replace(typo.transcript, turns=typo.transcript.turns * 2)
    others = (
        value,
        Judged(typo.case, typo.transcript, judgement),
        Judged(typo.case, more_reads, typo.judgement),
    )
    assert may_be_wording(typo, messages)
    assert not any(may_be_wording(each, messages) for each in others)


NO_EDIT = {
    "it would lose a case": ({1: "1 kg", 2: "2kg", 3: "3kg"}, 'print(f"{n} kg")'),
    "it passes by chance": (
        {n: ", ".join(map(str, range(1, n + 1))) for n in (1, 2, 3)},
        'for i in range(n): print(f"{2 * i + 1}, ", end="")',
    ),
    "a word is from the input": (
        {name: f"Hello, {name}" for name in ("Ada", "Bob")},
        'input()\nprint("Hello, you")',
    ),
    "few cases expect a word": (ANIMALS, 'print(n, "is a thing")'),
}


@pytest.mark.parametrize("name", NO_EDIT)
def test_no_edit_is_made_if(tmp_path, name):
    solver, _ = solver_of(tmp_path, *NO_EDIT[name])
    assert solver().solve(lambda _: True) == {}


def test_if_the_plainest_edit_is_not_allowed_no_other_is_tried(tmp_path):
    solver, _ = solver_of(tmp_path, TOTAL, 'print("Total", end="")\nprint("is", n)')
    assert solver().solve(lambda _: True)
    with mock.patch.object(Solver, "_allowed", side_effect=[{0: NEVER}, {0: ACCEPTED}]):
        assert solver().solve(lambda case: case.id == "c0") == {}


def test_text_in_a_loop_gains_no_word_that_is_expected_only_once(tmp_path):
    answers = {n: "Big " + "\n".join(f"row {i}" for i in range(n)) for n in (1, 2, 3)}
    solver, traces = solver_of(tmp_path, answers, 'for i in range(n): print(f"row {i}")')
    assert not solver()._may_add(traces[0].case)(piece_of(traces, "row"), "big")


@pytest.mark.parametrize(
    ("answers", "text", "token", "may_add"),
    [
        (ANIMALS, "is a cta", "cat", True),
        ({1: "1 big", 2: "2 big", 3: "3", 4: "4"}, ":", "big", False),
        ({n: f"{abs(n)} is {n}" for n in (-1, -2, 3, 4)}, "is", "-", False),
    ],
    ids=["a spelling", "a word where there was none", "a symbol from the input"],
)
def test_what_text_may_gain_that_only_some_cases_expect(tmp_path, answers, text, token, may_add):
    solver, traces = solver_of(tmp_path, answers, f'print(n, "{text}")')
    assert solver()._may_add(traces[0].case)(piece_of(traces, text), token) == may_add


def test_text_that_is_right_in_one_case_keeps_its_words(tmp_path):
    solver, traces = solver_of(tmp_path, PARITY, 'print(n, "is even")')
    assert solver()._freedom()(piece_of(traces, "is even")) is Freedom.WHITE_SPACE


def test_a_given_edit_stays_and_is_not_allowed_if_no_passing_case_shows_it(tmp_path):
    solver, traces = solver_of(tmp_path, TOTAL, TYPO)
    given = {piece_of(traces, "Totl is"): "Totel is"}
    again = solver(given)
    again.solve(lambda _: True)
    assert (again.edits, [*again.allowed(given).values()]) == (given, [NEVER])


def rulings_needed(found):
    return [slip.needs_ruling for slip in found.slips]


def test_a_line_that_most_cases_lack_needs_a_ruling_though_those_fail_anyway(tmp_path):
    program = 'if n < 5: print("Small")\nprint(n if n < 5 else 0)'
    assert rulings_needed(search(tmp_path, numbered("{}"), program)) == [True]


def test_a_line_that_one_passing_case_lacks_needs_a_ruling(tmp_path):
    assert rulings_needed(
        search(tmp_path, numbered("{}"), 'if n > 5: print("Large")\nprint(n)')
    ) == [True]


def test_the_same_debug_line_in_each_branch_needs_no_ruling(tmp_path):
    program = 'if n < 20: print("Debug")\nelse: print("Debug")\nprint(n)'
    assert rulings_needed(search(tmp_path, numbered("{}"), program)) == [False, False]


def test_a_debug_line_in_every_dialogue_needs_no_ruling(tmp_path):
    cases = [{"files": {"in.txt": "x"}, "expected": "N?\n> 1\n1"}, "No file"]
    program = (
        'try: open("in.txt", "rb")\nexcept OSError: print("No file")\n'
        'else:\n  n = input("N?")\n  print("Debug")\n  print(n)'
    )
    assert rulings_needed(search(tmp_path, cases, program)) == [False]


def test_cases_that_crash_or_are_dropped_do_not_make_a_debug_line_doubtful(tmp_path):
    crashing = search(tmp_path, numbered("{}"), 'assert n < 5\nprint("Debug")\nprint(n)')
    program = 'if n < 5: print("Debug")\nprint(n)'
    dropping = search(tmp_path, numbered("{}"), program, dropped=["c1", "c2", "c3"])
    assert rulings_needed(crashing) == rulings_needed(dropping) == [False]


def test_an_edit_is_judged_by_every_case_that_it_makes_pass(tmp_path):
    answers = {text: f"Value: {text}" for text in ("ab", "cd", "12345")}
    assert search(tmp_path, answers, 'print("Value: -" + input())').slips == []


def test_a_checkers_word_is_final(tmp_path):
    assert search(tmp_path, TOTAL, TYPO, compare=Compare(checker="check.py")).slips == []


def test_what_is_returned_to_a_driver_is_no_wording(tmp_path):
    assert search(tmp_path, TOTAL, RETURNED).slips
    assert not search(tmp_path, TOTAL, RETURNED, main="main.py").slips


def without(case):
    return lambda _, ran: {name: each for name, each in ran.items() if name != case}


def test_a_copy_that_computes_something_else_gains_no_case_by_it(tmp_path):
    def cured(_, ran):
        return ran | {"c0": structs.replace(ran["c0"], turns=(b"Total is 3\n",))}

    found = search(tmp_path, TOTAL, 'print("Totl is", max(n, 4))', copy=cured)
    assert sorted(found.version([True]).judged) == ["c1", "c2", "c3"]


def test_an_edit_must_gain_a_case_when_it_is_run(tmp_path):
    answers, program = (
        TOTAL | {-1: "That is negative"},
        'print("That is negativ" if n < 0 else f"Totl is {n}")',
    )
    assert len(search(tmp_path, answers, program).slips) == 2
    assert len(search(tmp_path, answers, program, copy=without("c4")).slips) == 1


def test_an_edit_must_break_no_case_when_it_is_run(tmp_path):
    answers, program = {1: "0"} | COUNTING, 'for i in range(n): print(i, end="")'
    assert search(tmp_path, answers, program).slips
    assert not search(tmp_path, answers, program, copy=without("c0")).slips


def test_text_that_may_be_worked_with_must_be_proved_in_every_case(tmp_path):
    assert not search(tmp_path, TOTAL, RETURNED, copy=without("c0")).slips


def test_a_copy_that_does_not_build_is_tried_again_with_only_its_quoted_edits(tmp_path):
    def needs_the_line(source, ran):
        return ran if "Debug" in source else None

    answers = TOTAL | {-1: "-1"}
    program = 'if n < 0:\n  print("Debug", n)\n  print(n)\nelse:\n  print(f"Totl is {n}")'
    found = search(tmp_path, answers, program, copy=needs_the_line)
    assert [slip.case for slip in found.slips] == ["c0"]


def test_a_slip_that_only_hidden_cases_prove_changes_no_public_case(tmp_path):
    hidden = {n: f"Total is {n}" for n in (0, 1)}
    found = search(tmp_path, TOTAL, 'print("Totl is", min(n, 1))', hidden)
    assert sorted(found.version([True]).judged) == ["h0", "h1"]


def test_no_case_does_worse_by_a_slip(tmp_path):
    found = search(tmp_path, TOTAL | {36: "totl is 36"}, TYPO)
    assert sorted(found.version([True]).judged) == ["c0", "c1", "c2"]


def test_one_typo_in_two_places_is_one_slip(tmp_path):
    answers = {n: f"{n} is a {'large' if n > 20 else 'small'} number" for n in (3, 14, 25, 36)}
    program = 'if n > 20: print(n, "is a large numbr")\nelse: print(n, "is a small numbr")'
    assert len(search(tmp_path, answers, program).version([True, True]).slips) == 1


def test_a_case_that_passed_is_left_as_it_was(tmp_path):
    found = search(tmp_path, {1: "0"} | COUNTING, 'for i in range(n): print(i, end="")')
    assert sorted(found.version([True]).judged) == ["c1", "c2", "c3", "c4"]


def test_a_proposed_slip_is_not_merged_into_an_accepted_one(tmp_path):
    (slip,) = search(tmp_path, TOTAL, TYPO).slips
    proposed = structs.replace(slip, needs_ruling=True)
    assert finding._merged([("habit", slip), ("habit", proposed)]) == (slip, proposed)
