"""What a class's `code` cases cost, beside one case, and beside a process for each."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row, beside, grade_class
from grader._base.files import lay_out

_CASES = 30
# The file, its text with a place for the step, and a case's code.
_WORK = {
    "python": ("sums.py", "def total(n):\n    return sum(range(0, n + 1, {}))\n", "total({})"),
    "java": (
        "Sums.java",
        "public class Sums {{ static int total(int n) {{ int sum = 0; "
        "for (int i = 0; i <= n; i += {}) sum += i; return sum; }} }}\n",
        "System.out.println(Sums.total({}));",
    ),
    "c": (
        "sums.c",
        "int total(int n) {{ int sum = 0; "
        "for (int i = 0; i <= n; i += {}) sum += i; return sum; }}\n",
        'printf("%d", total({}));',
    ),
}


def code_cases(size: int, folder: Path) -> Iterator[Row]:
    for language, (file, text, _) in _WORK.items():
        students = [folder / language / "class" / f"student{n:04}" for n in range(size)]
        for number, student in enumerate(students):
            own = text.format(2 if number % 3 == 2 else 1) + "\n" * number
            lay_out(student, {file: own.encode()})
        one, many = (_assignment(folder, language, count) for count in (1, _CASES))
        ours = grade_class(students, "--assignment", many, "--no-cache")
        work = f"{language.title()} class of {size}, {_CASES} code cases"
        plain = grade_class(students, "--assignment", many, "--no-cache", "--fresh-jvm")
        yield beside(work, ours, "a process for each", plain)
        students[0].parent.with_name("results").rename(folder / language / "earlier")
        yield beside(
            work, ours, "one case", grade_class(students, "--assignment", one, "--no-cache")
        )


def _assignment(folder: Path, language: str, count: int) -> Path:
    code, place = _WORK[language][2], folder / language / f"with-{count}"
    cases = [
        {"id": f"c{n}", "title": f"Up to {n}", "code": code.format(n), "expected": n * (n + 1) // 2}
        for n in range(3, 3 + count)
    ]
    settings = {"name": "sums", "language": language, "groups": [{"name": "all", "points": 100}]}
    files = {"assignment.yaml": settings, "all.yaml": {"group": "all", "cases": cases}}
    lay_out(
        place, {name: json.dumps({"format": 3, **keys}).encode() for name, keys in files.items()}
    )
    return place
