"""The night before a deadline: `grade serve` on loopback, beside `grade check`."""

import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks.synthetic_class import make_class, make_piped_course
from benchmarks.timing import GRADE, Row, beside, harness_megabytes, seconds
from grader._grading.planning import open_assignment

_STUDENTS, _SECONDS, _DISTINCT = 100, 60, 12


@contextmanager
def _server(assignment: object) -> Iterator[tuple[int, str]]:
    argv = [GRADE, "serve", str(assignment), "--port", "0", "--per-minute", "10000"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.pid, process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def _findings(*argv: str) -> list[str]:
    said = subprocess.run(argv, capture_output=True, text=True).stdout
    return re.findall(r"(?m)^(?:Score|Your program hung|\d\. |Slip).*", said)


def _upload(link: str, student: Path) -> list[str]:
    files = (path for path in student.rglob("*") if path.is_file())
    fields = (f"-Fwork=@{path};filename={path.relative_to(student)}" for path in files)
    return _findings("curl", "-s", "--noproxy", "*", *fields, f"{link}check")


def deadline(size: int, folder: Path) -> Iterator[Row]:
    students = make_class(open_assignment("game"), _DISTINCT, folder / "game", varied=True)
    wanted = {student: _findings(GRADE, "check", str(student)) for student in students}
    with _server("game") as (_, link), ThreadPoolExecutor(_STUDENTS) as pool:

        def arrive(number: int) -> float:
            time.sleep(number * _SECONDS / _STUDENTS)
            student, start = students[number % len(students)], time.perf_counter()
            if _upload(link, student) != wanted[student]:
                raise RuntimeError(f"the page and `grade check` disagree on {student}")
            return time.perf_counter() - start

        idle = seconds(lambda: _upload(link, students[0]), 5)
        yield beside(
            "A check on an idle server",
            idle,
            "cold check",
            seconds(lambda: _findings(GRADE, "check", str(students[0]))),
        )
        waits = list(pool.map(arrive, range(_STUDENTS)))
    work = f"100 checks in a minute, median wait (longest {max(waits):.1f} s)"
    yield beside(work, statistics.median(waits), "idle", idle)


def memory(size: int, folder: Path) -> Iterator[Row]:
    assignment, students = make_piped_course("c", 100, folder)
    with _server(assignment) as (pid, link), ThreadPoolExecutor(2) as pool:
        used = []
        for _ in range(10):
            if not all(pool.map(lambda student: _upload(link, student), students)):
                raise RuntimeError("a check was refused")
            used.append(harness_megabytes(pid))
    yield "The server after 1,000 checks", f"{used[-1]:.0f} MB", f"after 100: {used[0]:.0f} MB", ""
