"""The rule for slips, one small program to a line: what is accepted, proposed and never allowed."""

import json

import pytest
from helpers import SLIPS, assignment_of, piped_cases
from hypothesis import given, settings
from hypothesis import strategies as st
from in_process import graded

from grader._grading.planning import open_assignment
from grader._kinds.registry import describe
from grader._marking.student_view import for_student
from grader._reports.feedback import Feedback


def assignment(folder, answers, hidden=None, extra=""):
    """A dict of inputs and outputs is piped, and a list of dialogues is typed."""
    is_piped = isinstance(answers, dict)
    secret = [{"id": f"h{n}", "title": "H", **c} for n, c in enumerate(piped_cases(hidden or {}))]
    files = {"hidden/all.yaml": json.dumps({"group": "all", "cases": secret})} if hidden else {}
    extra += "\nfixed_answer_share: 0\n" + SLIPS + "input: piped" * is_piped
    cases = piped_cases(answers) if is_piped else answers
    return open_assignment(str(assignment_of(folder, cases, extra=extra, files=files)))


def result_of(folder, answers, program, hidden=None, extra=""):
    """In a piped program, `n` is the number that was given."""
    start = "n = int(input())\n" if isinstance(answers, dict) and "input(" not in program else ""
    return graded(assignment(folder, answers, hidden, extra), {"main.py": start + program})


def numbered(message):
    return {n: message.format(n) for n in (3, 14, 25, 36)}


GREETINGS = {name: f"Hello, {name}!" for name in ("Ada", "Bob", "Cy", "Di")}
PARITY = {n: f"{n} is {'odd' if n % 2 else 'even'}" for n in range(4)}
YES_NO = {n: "yes" if n % 2 else "no" for n in range(4)}
GRADES = {95: "Grade A+", 81: "Grade B", 82: "Grade B", -1: "That is out of range."}
GRADER = 'print("{}" if n > 90 else "{}" if n > 0 else "{}")'
MONEY = {n: f"Total = ${n * 7}" for n in range(1, 5)}
CHANGE = {n: f"{n // 25} quarters and {n % 25 // 10} dimes" for n in (60, 85, 20, 110)}
COUNTING = {n: " ".join(map(str, range(n))) for n in (2, 3, 5, 12)}
STAIRS = {n: "\n".join(" " * (n - i) + "*" * i for i in range(1, n + 1)) for n in (2, 3, 4)}
PASSED = {n: "Sie haben bestanden." if n > 49 else "Durchgefallen." for n in (10, 49, 50, 90)}
MEDIAN = {n: f"Enter a number > {n} is the median" for n in (3, 14, 25)}
FAREWELL = {n: "\n".join([*str(n), "That is all"]) for n in (7, 12, 345, 6789)}
SCORES = [f"Enter your score:\n> {n}\nDoubled: {2 * n}" for n in (5, 6, 7)]
ASKS = "Insufficient funds. Do you want another amount? Type it here, or go back home:"
BANK = [f"N?\n> {n}\n{ASKS}\n> 0\nYou have {n}" for n in (50, 60)] + ["N?\n> 7\nYou have 7"]
BANKER = 'n = int(input("N?"))\nif n > 9: input("{}")\nprint("You have", n)'
GUESSES = ["Guess?\n> 9\nGo lower:\n> 5\nRight", "Guess?\n> 2\nAim above that:\n> 5\nRight"]
GUESSER = 'n = int(input("Guess?"))\ninput("{}" if n > 5 else "{}")\nprint("Right")'
MENU = ["1) Pay 2) Quit\nChoice:\n> 1\nAmount:\n> 7\nBye", "1) Pay 2) Quit\nChoice:\n> 2\nBye"]
HALVES = {n: f"Found at {n // 2}" if n % 2 == 0 else "Not found" for n in (2, 4, 6, 7)}
TICKS = {n: f"{n} ✓" if n % 2 else f"{n} ✗" for n in range(4)}
HOUSE = {n: f" /\\\n|[]|\nHouse {2 * n}" for n in (1, 2, 3)}

ACCEPTED = {
    "a typo in colour": (MONEY, 'print("\\033[" + str(31) + "m", "Totl = $", n * 7, sep="")'),
    "a space after each cell": (
        {n: "* " * n + "\n" + "- " * n for n in (2, 3, 4)},
        'for _ in range(n): print("*", end="")\nprint()\nfor _ in range(n): print("-", end="")',
    ),
    "one line for many": (
        {n: "\n".join(["Fizz", "Buzz", "Fizz"][:n]) for n in (1, 2, 3)},
        'for i in range(n): print("Buzz" if i == 1 else "Fizz", end=" ")',
    ),
    "a prompt after a menu": (
        MENU,
        'if input("1) Pay 2) Quit\\nChoice:") == "1": input("How much?")\nprint("Bye")',
    ),
    "a heading left out": (
        {n: "Table\n" + "\n".join(map(str, range(n))) for n in (1, 2, 3)},
        "for i in range(n): print(i)",
    ),
    "a farewell left out": (FAREWELL, "for digit in str(n): print(digit)"),
    "letter case": (PARITY, 'print(n, "IS ODD" if n % 2 else "IS EVEN")'),
    "punctuation": (MONEY, 'print(f"Total: ${n * 7}")'),
    "a currency left out": (MONEY, 'print("Total =", n * 7)'),
    "spacing in a prompt": (MEDIAN, 'print("Enter a number  > %d is the median" % n)'),
    "no separator": (COUNTING, 'for i in range(n): print(i, end="")'),
    "another separator": (COUNTING, 'print("-".join(map(str, range(n))))'),
    "a leaning slash": (numbered("{}\nDone"), 'print(f"{n}/nDone")'),
    "a typo in an answer": (GRADES, GRADER.format("Grade A+", "Grade B", "That is out of rnage.")),
    "another greeting": (GREETINGS, 'print("Hi, " + input() + "!")'),
    "a label of its own": (numbered("{}"), 'print("O número é", n)'),
    "a label in another script": (numbered("Sum: {}"), 'print("合計:", n)'),
    "a label left out": (numbered("The square is {}"), "print(n)"),
    "a debug line": (numbered("{}"), 'print("debug: n =", n, n + 1)\nprint(n)'),
    "a range in a prompt": (SCORES, 'print("Doubled:", 2 * int(input("Your score (0-100): ")))'),
    "no prompt": (SCORES, 'print("Doubled:", 2 * int(input()))'),
    "a shorter prompt": (BANK, BANKER.format(ASKS.replace(", or go back home", ""))),
}
PROPOSED = {
    "a symbol for an answer": (TICKS, 'print(n, "✓" if n % 2 else "")', 50),
    "hints in other words": (GUESSES, GUESSER.format("Too small:", "Too big:"), 0),
    "a sentence before one answer": (YES_NO, 'print("Not true. yes" if n % 2 else "no")', 50),
    "an operator supplied": (numbered("Share: {}/7"), 'print(f"Share: {n} {3 + 4}")', 0),
    "the only way that the cases take": (
        numbered("{} is prime"),
        'print(n, "is composite" if n else "is zero")',
        0,
    ),
    "answers in other words": (YES_NO, 'print("SIM" if n % 2 else "NAO")', 0),
    "an added negation": (
        PASSED,
        'print("Sie haben nicht bestanden." if n > 49 else "Durchgefallen.")',
        50,
    ),
    "a short word changed": (
        GRADES,
        GRADER.format("Grade A+", "Grade B", "That is out or range."),
        75,
    ),
    "a line in one branch": (numbered("{}"), 'if n > 30: print("Large")\nprint(n)', 75),
    "another currency": (MONEY, 'print(f"Total = €{n * 7}")', 0),
}
NEVER = {
    "an answer printed twice": (
        MEDIAN,
        'print("Enter a number > ", end="")\nprint(n, "is the median")\nprint(n, "is the median")',
        0,
    ),
    "a farewell on some paths": (
        FAREWELL,
        'for digit in str(n): print(digit)\nif n > 9: print("That is all")',
        75,
    ),
    "the other arm of a branch": (
        numbered("{} is big"),
        'print(n, "is tiny" if n else "is big")',
        0,
    ),
    "a lost indent": (STAIRS, 'for i in range(1, n + 1): print("" * (n - i) + "*" * i)', 50),
    "a drawing that every case has": (HOUSE, 'print(" /\\\\\\n|__|\\nHouse", 2 * n)', 0),
    "an operator swapped": (numbered("{} - 0 = 0"), 'print(n, "+", n - n, "=", n - n)', 0),
    "text that is printed and counted": (
        {w: f"aeiou: {sum(map(w.count, 'aeiou'))}" for w in ("sky", "tea", "up")},
        'V = "aeio"\nprint(V + ":", sum(c in V for c in input()))',
        0,
    ),
    "a counter left out": (
        {n: "\n".join(f"Step {i + 1} done" for i in range(n)) for n in (1, 2, 3)},
        'for _ in range(n): print("Step done")',
        0,
    ),
    "a prompt that tells less": (
        BANK,
        BANKER.format(ASKS.replace("Insufficient funds. ", "")),
        33.33,
    ),
    "spaces that a loop counts": (
        STAIRS,
        'for i in range(1, n + 1):\n  for _ in range(n - i): print("  ", end="")\n  print("*" * i)',
        50,  # a near miss
    ),
    "answers swapped": (YES_NO, 'print("no" if n % 2 else "yes")', 0),
    "answers swapped and misspelt": (PARITY, 'print(n, "is evenn" if n % 2 else "is odd!")', 0),
    "labels swapped": (CHANGE, 'print(n // 25, "dimes and", n % 25 // 10, "quarters")', 0),
    "an answer left out": (
        GRADES,
        'print("Grade A+" if n > 90 else "Grade B" if n > 0 else "")',
        75,
    ),
    "a sign left out": (numbered("Balance: -{}"), 'print("Balance:", n)', 0),
    "a sign added": (numbered("The sum is {}"), 'print(f"The sum is -{n}")', 0),
    "the sign of a grade": (
        GRADES,
        GRADER.format("Grade A-", "Grade B", "That is out of range."),
        75,
    ),
    "a comparison": (numbered("So x >= {}"), 'print("So x <=", n)', 0),
    "a digit supplied": (numbered("Cents: {}0"), 'print("Cents:", n)', 0),
    "a digit removed": (numbered("Cents: {}"), 'print(f"Cents: {n}0")', 0),
    "a cell of a drawing": (STAIRS, 'for i in range(1, n + 1): print(" " * (n - i) + "#" * i)', 0),
    "a computed word": (GREETINGS, "print(f\"Hello, {input().replace('Ada', 'Adda')}!\")", 75),
    "a literal that is also used": (
        numbered("Word: {} abcd"),
        'w = "abc"\nprint("Word:", n + len(w) - 3, w)',
        0,
    ),
    "one answer always": (YES_NO, 'print("yes")', 0),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepted_for_one_fee(tmp_path, name):
    result = result_of(tmp_path, *ACCEPTED[name])
    assert (result.score, len(result.slips), result.mistakes) == (98, 1, ())


@pytest.mark.parametrize("name", PROPOSED)
def test_proposed_and_worth_nothing_yet(tmp_path, name):
    answers, program, score = PROPOSED[name]
    result = result_of(tmp_path, answers, program)
    assert (result.score, result.slips, 94 <= result.score_if_accepted < 100) == (score, (), True)


@pytest.mark.parametrize("name", NEVER)
def test_never_allowed(tmp_path, name):
    answers, program, score = NEVER[name]
    result = result_of(tmp_path, answers, program)
    assert (result.score, result.slips, result.proposed_slips) == (score, (), ())


def test_a_line_that_is_always_printed_may_be_the_programs_answer(tmp_path):
    program = 'if n % 2 == 0: print("Found at", n // 2)\nprint("No such thing")'
    result = result_of(tmp_path, HALVES, program)
    assert (result.score, bool(result.proposed_slips)) == (0, True)


def test_a_dropped_case_is_no_evidence_against_a_slip(tmp_path):
    faulty = assignment(tmp_path, numbered("Total is {}") | {3: "Totl is 3"})
    program = {"main.py": 'print("Totl is", input())'}
    result = graded(faulty.with_dropped(["c0"]), program)
    assert [case.verdict.value for case in result.cases[1:]] == ["slip"] * 3


def test_a_fee_is_never_more_than_the_cases_that_the_slip_fails(tmp_path):
    answers = {n: f"Value {n}" for n in range(99)} | {-1: "That is negative"}
    result = result_of(tmp_path, answers, 'print("That is negativ" if n < 0 else f"Value {n}")')
    assert (result.score, result.slips[0].fee) == (99, 1)


def test_a_slip_that_only_hidden_cases_show_counts_for_them_and_stays_hidden(tmp_path):
    program = 'print("Account frozen for fraud reveiw" if n < 0 else f"Balance {n}")'
    hidden = dict.fromkeys((-1, -2), "Account frozen for fraud review")
    result = result_of(tmp_path, numbered("Balance {}"), program, hidden)
    said = Feedback(describe(assignment(tmp_path, numbered("Balance {}"), hidden))).plain_text(
        result
    )
    assert (result.score, "only in hidden cases" in said, "fraud" in said) == (98, True, False)


WORDS = st.sampled_from(["Total is", "Debt is", "Totl is", "Result is", "total:", ""])


@settings(max_examples=30)
@given(WORDS, WORDS, WORDS, st.sampled_from(["n", "abs(n)", "n + (n == 14)"]))
def test_hidden_cases_change_no_public_verdict_or_text(
    tmp_path_factory, usual, other, secret, value
):
    program = f'print("{usual}" if n >= 0 else "{other}", {value})'

    def public_part(hidden):
        folder = tmp_path_factory.mktemp("a")
        seen = for_student(result_of(folder, numbered("Total is {}"), program, hidden))
        slips = (*seen.slips, *seen.proposed_slips)
        return (
            [(case.id, case.verdict, case.summary) for case in seen.cases if not case.hidden],
            [(slip.printed, slip.expected, slip.diff) for slip in slips if not slip.hidden],
            seen.mistakes,
        )

    assert public_part({-4: f"{secret} 4".strip(), -5: f"{secret} 5".strip()}) == public_part(None)
