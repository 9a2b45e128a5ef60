"""A class on 30 unit tests, beside a loop of the plain framework with no sandbox."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.timing import GRADE, JOBS, Row, beside, grade_class, seconds
from grader._base.files import lay_out
from grader._languages.java.junit_jars import system_jars

_TESTS = [(n, n * (n + 1) // 2) for n in range(3, 33)]
_WORK = {
    "python": ("sums.py", "def total(n):\n    return sum(range(0, n + 1, STEP))\n"),
    "java": (
        "Sums.java",
        "public class Sums { static int total(int n) { int sum = 0; "
        "for (int i = 0; i <= n; i += STEP) sum += i; return sum; } }\n",
    ),
}
_FILES = {
    "python": (
        "test_sums.py",
        "from sums import total\n"
        + "".join(f"def test_{n}():\n    assert total({n}) == {to}\n" for n, to in _TESTS),
    ),
    "java": (
        "SumsTest.java",
        "import org.junit.*;\npublic class SumsTest {\n"
        + "".join(
            f"@Test public void to{n}() {{ Assert.assertEquals({to}, Sums.total({n})); }}\n"
            for n, to in _TESTS
        )
        + "}\n",
    ),
}


def unit_tests(size: int, folder: Path) -> Iterator[Row]:
    for language, (file, text) in _WORK.items():
        students = [folder / language / "class" / f"student{n:04}" for n in range(size)]
        for number, student in enumerate(students):
            own = text.replace("STEP", "2" if number % 3 == 2 else "1") + "\n" * number
            lay_out(student, {file: own.encode()})
        name, tests = _FILES[language]
        groups = [{"name": "all", "points": 100, "unit_tests": ["tests"]}]
        settings = json.dumps({"format": 3, "name": "sums", "language": language, "groups": groups})
        place = folder / language / "sums"
        lay_out(place, {"assignment.yaml": settings.encode(), f"tests/{name}": tests.encode()})
        # This makes the framework's helper files, which are then kept.
        _quietly(students[0], GRADE, "check", ".", "--assignment", place)
        ours = grade_class(students, "--assignment", place, "--no-cache")
        for student in students:
            lay_out(student, {name: tests.encode()})
        plain = _plain_pytest if language == "python" else _plain_junit
        theirs = seconds(partial(_for_each, plain, students))
        work = f"{language.title()} class of {size}, {len(_TESTS)} unit tests"
        yield beside(work, ours, "pytest" if language == "python" else "javac and JUnit 4", theirs)


def _for_each(work: Callable[[Path], None], students: list[Path]) -> None:
    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(work, students))


def _quietly(folder: Path, *argv: object) -> None:
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run(list(map(str, argv)), cwd=folder, env=environment, capture_output=True)


def _plain_pytest(student: Path) -> None:
    _quietly(student, sys.executable, "-m", "pytest", "-q")


def _plain_junit(student: Path) -> None:
    jars = (jar for jar in system_jars() if jar.name.startswith(("junit4", "junit-4", "hamcrest")))
    class_path = os.pathsep.join([".", *map(str, jars)])
    _quietly(student, "javac", "-cp", class_path, *student.glob("*.java"))
    _quietly(student, "java", "-cp", class_path, "org.junit.runner.JUnitCore", "SumsTest")
