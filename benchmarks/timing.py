"""What every benchmark needs."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

GRADE = str(Path(sys.executable).with_name("grade"))
JOBS = os.cpu_count() or 1
Row = tuple[str, str, str, str]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*argv: object) -> None:
    subprocess.run(list(map(str, argv)), check=True, stdout=subprocess.DEVNULL)


def grade_class(students: list[Path], *options: object) -> float:
    out = students[0].parent.with_name("results")
    took = seconds(lambda: run(GRADE, students[0].parent, "--out", out, "-j", JOBS, *options))
    graded = json.loads((out / "results.json").read_text())["submissions"]
    if [each["score"] == 100 for each in graded] != [n % 3 != 2 for n in range(len(students))]:
        raise RuntimeError("grade misgraded the class, so its time means nothing")
    return took


def beside(work: str, ours: float, baseline: str, theirs: float) -> Row:
    ratio = (
        f"{theirs / ours:.1f}x faster" if theirs > 2 * ours else f"{ours / theirs:.2f}x the time"
    )
    return work, f"{ours:.2f} s", f"{baseline} {theirs:.2f} s", ratio


def harness_megabytes(pid: int) -> float:
    """The main process and its workers. Compilers and students' programs are not the harness."""
    total = 0
    with suppress(psutil.Error):
        main = psutil.Process(pid)
        total = sum(each.memory_info().rss for each in (main, *main.children()))
    return total / 2**20
