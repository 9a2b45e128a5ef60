"""Every figure in docs/performance.md, each beside its baseline, in one run."""

import os
import sys
import tempfile
from pathlib import Path

import click
from tabulate import tabulate

from benchmarks import classes, code_cases, deadline, desk, sizes, slips, term, unit_tests
from benchmarks.timing import GRADE, JOBS, run

_BENCHMARKS = {
    "varied": classes.varied_java,
    "game": classes.plain_java,
    "fleet": classes.cpp,
    "piped": classes.piped,
    "start": classes.start,
    "growth": sizes.growth,
    "huge": sizes.huge_case_files,
    "code": code_cases.code_cases,
    "unit": unit_tests.unit_tests,
    "slips": slips.slips,
    "watch": classes.watch,
    "check50": classes.check50,
    "deadline": deadline.deadline,
    "memory": deadline.memory,
    "thousand": classes.thousand,
    "term": term.term,
    "desk": desk.desk,
}


@click.command()
@click.option("--size", default=24, help="Students in each class. [default: 24]")
@click.option("--only", type=click.Choice(list(_BENCHMARKS)), multiple=True, help="[default: all]")
def main(size: int, only: tuple[str, ...]) -> None:
    """Time grade beside its baselines, on the same cases and cores."""
    click.echo(f"{JOBS} cores, Python {sys.version.split()[0]}")
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["GRADE_CACHE_DIR"] = str(Path(temporary, "cache"))
        run(GRADE, "doctor")  # which makes each toolchain's helper files
        for name in only or _BENCHMARKS:
            click.echo(tabulate(_BENCHMARKS[name](size, Path(temporary, name)), tablefmt="plain"))


if __name__ == "__main__":
    main()
