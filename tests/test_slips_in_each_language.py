"""Slips with the real compilers and the real command, typed and piped."""

import pytest
from helpers import (
    SLIPS,
    assignment_of,
    cpp,
    feedback,
    grade,
    grade_class,
    java,
    scores,
    tries,
    write,
)

SHELL = "{name: Shell, suffixes: [.sh], run: 'bash {main}'}"
# The task is to ask "Number?", and print "Square: " and the square, then "odd" or "even". Each
# language has its suffix, a right program, and the text that prints the prompt.
PROGRAMS = {
    "java": (
        "java",
        java(
            """System.out.println("Number?");
            int n = new java.util.Scanner(System.in).nextInt();
            System.out.println("Square: " + n * n);
            System.out.printf("%s%n", n % 2 == 1 ? "odd" : "even");"""
        ),
        'System.out.println("Number?");',
    ),
    "c": (
        "c",
        cpp(
            """int n;
            puts(ASK);
            scanf("%d", &n);
            printf("Square: %d\\n%s\\n", n * n, n % 2 == 1 ? "odd" : "even");""",
            '#define ASK "Number?"',
        ),
        "puts(ASK);",
    ),
    "cpp": (
        "cpp",
        cpp(
            """int n;
            cout << "Number?" << endl;
            cin >> n;
            cout << "Square: " << n * n << endl << (n % 2 == 1 ? "odd" : "even");""",
            "#include <iostream>\nusing namespace std;",
        ),
        'cout << "Number?" << endl;',
    ),
    "python": (
        "py",
        'n = int(input("Number?\\n"))\nprint(f"Square: {n * n}")\n'
        'print(["even", "odd"][n % 2 == 1])',
        '"Number?\\n"',
    ),
    SHELL: (
        "sh",
        'echo "Number?"\nread n\necho "Square: $((n * n))"\n'
        "((n % 2 == 1)) && echo odd || echo even",
        "Number?",
    ),
}


@pytest.mark.parametrize("is_piped", [False, True], ids=["typed", "piped"])
@pytest.mark.parametrize("language", PROGRAMS, ids=lambda language: PROGRAMS[language][0])
def test_wording_is_forgiven_and_logic_is_not(tmp_path, language, is_piped):
    answers = {n: f"Square: {n * n}\n{'odd' if n % 2 else 'even'}" for n in (2, 3, 5, 8)}
    cases = [
        {"stdin": str(n), "expected": f"Number?\n{said}"} if is_piped else f"Number?\n> {n}\n{said}"
        for n, said in answers.items()
    ]
    assignment = assignment_of(tmp_path, cases, language, SLIPS + "input: piped" * is_piped)
    suffix, right, prompt = PROGRAMS[language]
    programs = {
        "typos": right.replace("Number", "Nmuber").replace("Square", "Sqare"),
        "unlabelled": right.replace("Square: ", ""),
        "unprompted": right.replace(prompt, ""),
        "swapped": right.replace("== 1", "== 0"),
    }
    work = write(tmp_path / "class", {f"{who}/Main.{suffix}": p for who, p in programs.items()})
    results = grade_class(work, "--assignment", assignment)
    assert scores(results) == {"typos": 96, "unlabelled": 98, "unprompted": 98, "swapped": 0}
    assert results["swapped"]["proposed_slips"] == []
    lines = [line.strip() for line in feedback(tmp_path / "out", "typos").split("\n")]
    assert any(line.startswith("- ") and '"Sqare:' in line for line in lines)
    assert any(line.startswith("+ ") and '"Square:' in line for line in lines)


def test_a_staff_file_is_never_edited(tmp_path):
    files = {"provided/driver.py": 'from work import f\nprint("Reslt:", f(int(input())))'}
    cases = [{"stdin": str(n), "expected": f"Result: {n}"} for n in (1, 2, 3)]
    assignment = assignment_of(
        tmp_path, cases, extra=SLIPS + "input: piped\nmain: driver.py", files=files
    )
    work = write(tmp_path / "class", {"ada/work.py": "def f(n): return n"})
    assert grade_class(work, "--one", "--assignment", assignment)["class"]["slips"] == []


def test_hunt_searches_a_program_with_its_slips_put_right(tmp_path):
    right = 'n = int(input())\nprint("Result:", abs(n))'
    cases = [{"stdin": str(n), "expected": f"Result: {abs(n)}"} for n in (1, 9, -9)]
    extra = SLIPS + "input: piped\nreference: {solution: r.py}"
    assignment = assignment_of(tmp_path, cases, extra=extra, files={"r.py": right})
    typo = right.replace("Result", "Reslt")
    work = write(
        tmp_path / "class",
        {"typo.py": typo, "bug.py": typo.replace("abs(n)", "abs(n) + (1 < abs(n) < 9)")},
    )
    said = grade("hunt", work, "--assignment", assignment, *tries(30), status=1).stdout
    assert ("typo: no difference" in said, "bug: differs" in said) == (True, True)
