"""Every figure in docs/performance.md, each beside its baseline, in one run."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
import psutil
from tabulate import tabulate

from benchmarks import baselines
from benchmarks.synthetic_class import make_class
from grader._pipeline.planning import open_assignment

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


def grade_class(students: list[Path], *options: str) -> float:
    out = students[0].parent.with_name("results")
    took = seconds(lambda: run(GRADE, students[0].parent, "--out", out, "-j", JOBS, *options))
    graded = json.loads((out / "results.json").read_text())["submissions"]
    if [each["score"] == 100 for each in graded] != [n % 3 != 2 for n in range(len(students))]:
        raise RuntimeError("grade misgraded the class, so its time means nothing")
    return took


def compare(name: str, size: int, rounds: int, folder: Path) -> Iterator[Row]:
    assignment = open_assignment(name)
    students = make_class(assignment, size, folder / name)
    cases = folder / "cases"
    baselines.lay_cases(assignment, cases)
    loop = partial(baselines.plain_loop, assignment, students, cases, JOBS)
    # By turns, so that a slow spell of the machine falls on both.
    turns = [(grade_class(students, "--no-cache"), seconds(loop)) for _ in range(rounds)]
    ours, plain = map(statistics.median, zip(*turns, strict=True))
    if assignment.settings.language == "cpp":
        yield (
            f"C++ class of {size}",
            f"{ours:.1f} s",
            f"loop {plain:.1f} s",
            f"{ours / plain:.2f}x the time",
        )
    else:
        yield (
            f"Java class of {size}",
            f"{ours:.1f} s",
            f"loop {plain:.1f} s",
            f"{plain / ours:.1f}x faster",
        )
        each = ours / size
        # Two right programs that print no colour codes, which check50 would fail.
        theirs = statistics.mean(
            seconds(partial(baselines.check50, assignment, one, cases)) for one in students[:4:3]
        )
        yield (
            "Java, per submission",
            f"{each:.2f} s",
            f"check50 {theirs:.1f} s",
            f"{theirs / each:.0f}x faster",
        )
        check = seconds(lambda: run(GRADE, "check", students[0]), 5)
        alone = seconds(lambda: baselines.plain_loop(assignment, students[:1], cases, 1))
        yield (
            "grade check, Java",
            f"{check:.2f} s",
            f"loop {alone:.1f} s",
            f"{alone / check:.1f}x faster",
        )
    first, again = grade_class(students), grade_class(students)
    yield f"Regrade of {name}", f"{again:.2f} s", f"first run {first:.1f} s", f"{again / first:.1%}"


def harness_megabytes(pid: int) -> float:
    """The main process and its workers. Compilers and students' programs are not the harness."""
    total = 0
    with suppress(psutil.Error):
        main = psutil.Process(pid)
        total = sum(each.memory_info().rss for each in (main, *main.children()))
    return total / 2**20


def scale(name: str, folder: Path) -> Iterator[Row]:
    each, peak = {}, 0.0
    for size in (100, 1000):
        students = make_class(open_assignment(name), size, folder / str(size) / name)
        start = time.perf_counter()
        argv = [GRADE, str(students[0].parent), "--out", str(folder / "out"), "--no-cache"]
        with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, harness_megabytes(process.pid))
                time.sleep(0.1)
        if process.returncode:
            raise RuntimeError("grade failed, so its time means nothing")
        each[size] = (time.perf_counter() - start) / size
    ratio = f"{each[1000] / each[100]:.2f}x, peak {peak:.0f} MB"
    yield f"1,000 of {name}, each", f"{each[1000]:.2f} s", f"of 100: {each[100]:.2f} s", ratio


@click.command()
@click.option("--size", default=30, help="Students in each class. [default: 30]")
@click.option("--rounds", default=1, help="Time each class this often, for the median.")
@click.option("--only", type=click.Choice(["game", "fleet"]), help="Time one assignment.")
@click.option("--scale", "scaled", type=click.Choice(["game", "fleet"]), help="Also 1,000 of it.")
def main(size: int, rounds: int, only: str | None, scaled: str | None) -> None:
    """Time grade beside a plain loop and check50, on the same cases and cores."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["GRADE_CACHE_DIR"] = str(folder / "cache")
        setup = seconds(lambda: run(GRADE, "doctor"))
        ours = seconds(lambda: run(GRADE, "--help"), 21)
        bare = seconds(lambda: run(sys.executable, "-c", "pass"), 21)
        rows = [
            ("Once per toolchain", f"{setup:.1f} s", "", ""),
            (
                "grade --help",
                f"{ours * 1000:.0f} ms",
                f"python {bare * 1000:.0f} ms",
                f"{ours / bare:.1f}x the time",
            ),
        ]
        for name in [only] if only else ["game", "fleet"]:
            rows += compare(name, size, rounds, folder / f"{name}-work")
        if scaled:
            rows += scale(scaled, folder / "scale")
    click.echo(f"{JOBS} cores, Python {sys.version.split()[0]}")
    click.echo(tabulate(rows, ("Work", "grade", "Baseline", "Ratio"), "github"))


if __name__ == "__main__":
    main()
