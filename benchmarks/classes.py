"""Grading a class, beside a plain loop and check50."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import baselines
from benchmarks.synthetic_class import make_class, make_piped_course
from benchmarks.timing import GRADE, JOBS, Row, beside, grade_class, harness_megabytes, run, seconds
from grader._grading.planning import open_assignment

_MOST_ROUNDS, _SECONDS_OF_LOOPING = 3, 120


def _with_loop(work: str, name: str, students: list[Path], folder: Path) -> Row:
    """The two take turns, as a shared machine's speed drifts. Each figure is a median."""
    assignment, cases = open_assignment(name), folder / "cases"
    baselines.lay_cases(assignment, cases)
    ours, plain = [grade_class(students, "--no-cache", "--assignment", name)], list[float]()
    while len(plain) < _MOST_ROUNDS and sum(plain) < _SECONDS_OF_LOOPING:
        plain.append(seconds(lambda: baselines.plain_loop(assignment, students, cases, JOBS)))
        ours.append(grade_class(students, "--no-cache", "--assignment", name))
    return beside(f"{work} of {len(students)}", median(ours), "loop", median(plain))


def varied_java(size: int, folder: Path) -> Iterator[Row]:
    students = make_class(open_assignment("game"), size, folder / "game", varied=True)
    yield _with_loop("Varied Java class", "game", students, folder)


def plain_java(size: int, folder: Path) -> Iterator[Row]:
    students = make_class(open_assignment("game"), size, folder / "game")
    yield _with_loop("Plain Java class", "game", students, folder)
    first = grade_class(students)
    yield beside("Its regrade", grade_class(students), "first run", first)


def cpp(size: int, folder: Path) -> Iterator[Row]:
    yield _with_loop(
        "C++ class", "fleet", make_class(open_assignment("fleet"), size, folder / "fleet"), folder
    )


def piped(size: int, folder: Path) -> Iterator[Row]:
    for language, count in (("java", size), ("python", size), ("c", size), ("c", 100)):
        own = folder / f"{language}-{count}"
        assignment, students = make_piped_course(language, count, own)
        yield _with_loop(f"Piped {language.title()} class", str(assignment), students, own)


def start(_size: int, folder: Path) -> Iterator[Row]:
    """A whole run with next to nothing to grade: one student and one case."""
    assignment, students = make_piped_course("python", 1, folder, count=1)

    def one_run() -> float:
        return grade_class(students, "--no-cache", "--assignment", assignment)

    first = one_run()
    yield beside("A run of one case", median(one_run() for _ in range(9)), "the first", first)


def check50(size: int, folder: Path) -> Iterator[Row]:
    game = open_assignment("game")
    students = make_class(game, size, folder / "game")
    baselines.lay_cases(game, folder / "cases")
    theirs = seconds(lambda: baselines.check50(game, students[0], folder / "cases"))
    yield beside(
        "Java, per submission", grade_class(students, "--no-cache") / size, "check50", theirs
    )


def thousand(size: int, folder: Path) -> Iterator[Row]:
    each, peak = {}, 0.0
    for count in (100, 1000):
        students = make_class(open_assignment("game"), count, folder / str(count) / "game")
        began = time.perf_counter()
        argv = [GRADE, str(students[0].parent), "--out", str(folder / "out"), "--no-cache"]
        with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, harness_megabytes(process.pid))
                time.sleep(0.1)
        if process.returncode:
            raise RuntimeError("grade failed, so its time means nothing")
        each[count] = (time.perf_counter() - began) / count
    yield beside(f"1,000 in Java, each (peak {peak:.0f} MB)", each[1000], "of 100", each[100])


def watch(size: int, folder: Path) -> Iterator[Row]:
    (student,) = make_class(open_assignment("game"), 1, folder / "game")
    cold = seconds(lambda: run(GRADE, "check", student), 3)
    source = next(student.rglob("*.java"))
    argv = [GRADE, "check", str(student), "--watch"]
    with subprocess.Popen(
        argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:

        def edit_and_wait() -> None:
            source.write_text(f"{source.read_text()}// again\n")
            next(line for line in process.stdout or () if line.startswith("Score"))

        edit_and_wait()
        again = seconds(edit_and_wait, 7)
        process.terminate()
    yield beside("`check --watch` after an edit", again, "cold check", cold)
