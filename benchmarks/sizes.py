"""How the cost grows with the class, the cases and the output, and what a huge case file takes."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from textwrap import indent

from benchmarks.synthetic_class import make_piped_course
from benchmarks.timing import GRADE, Row, beside, grade_class
from grader._base.files import write_file

_READ_YAML = "import sys, yaml; yaml.load(open(sys.argv[1]), yaml.CSafeLoader)"
_SETTINGS = (
    "name: echo\nlanguage: c\ninput: piped\ngroups: [{name: all, points: 100}]\n"
    "limits: {output_kb: 60000, cpu_seconds: 20}\n"
)
_ECHO = (
    "/* %d */\n#include <stdio.h>\nint main(void) { int x;\n"
    'while (scanf("%%d", &x) == 1) printf("%%d\\n", x + %d); return 0; }\n'
)


def growth(size: int, folder: Path) -> Iterator[Row]:
    def graded(course: tuple[Path, list[Path]]) -> float:
        return grade_class(course[1], "--no-cache", "--assignment", course[0])

    usual = graded(make_piped_course("c", size, folder / "usual"))
    larger = graded(make_piped_course("c", 10 * size, folder / "class"))
    yield beside(f"Piped C, {10 * size} students", larger, str(size), usual)
    larger = graded(make_piped_course("c", size, folder / "cases", count=300))
    yield beside("Piped C, 300 cases", larger, "30", usual)
    short, long = (graded(_echo_course(size, 30, n, folder / str(n))) for n in (200, 2000))
    yield beside("Piped C, 2,000 lines of output in each case", long, "200", short)


def huge_case_files(_size: int, folder: Path) -> Iterator[Row]:
    """Each is about 50 MB. One program is right, and one is wrong."""
    for count, lines in ((1, 1_650_000), (100, 16_500), (10_000, 165)):
        assignment, students = _echo_course(3, count, lines, folder / str(count))
        cases = assignment / "all.yaml"
        plain = _peak_megabytes(sys.executable, "-c", _READ_YAML, cases)
        for kind, student in (("right", students[0]), ("wrong", students[2])):
            words = "--assignment", assignment, "--out", folder / f"{kind}-{count}", "--no-cache"
            ours = _peak_megabytes(GRADE, student, *words)
            work = f"{cases.stat().st_size / 1e6:.0f} MB in {count} cases, a {kind} program"
            yield work, f"{ours:.0f} MB", f"PyYAML alone {plain:.0f} MB", f"{ours / plain:.1f}x"


def _echo_course(size: int, count: int, lines: int, folder: Path) -> tuple[Path, list[Path]]:
    """An assignment that prints back its numbers, with `count` cases of `lines` lines."""
    rng, cases = Random(1), []
    for number in range(count):
        text = indent("".join(f"{rng.randrange(10**9)}\n" for _ in range(lines)), " " * 5)
        cases.append(f"- id: c{number}\n  title: Echo\n  stdin: |\n{text}  expected: |\n{text}")
    write_file(folder / "echo/assignment.yaml", _SETTINGS)
    write_file(folder / "echo/all.yaml", "group: all\ncases:\n" + "".join(cases))
    students = [folder / f"class/student{n:04}" for n in range(size)]
    for number, student in enumerate(students):
        write_file(student / "main.c", _ECHO % (number, number % 3 == 2))
    return folder / "echo", students


def _peak_megabytes(*argv: object) -> float:
    """That of the command's largest process. A small Python starts it, as a child of this large
    one would inherit our own peak."""
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script, *map(str, argv)]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
