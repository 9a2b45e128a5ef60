"""A whole term: its first run, a run with nothing new, and one more download."""

import json
import os
import random
import shutil
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.timing import GRADE, JOBS, Row, beside, run, seconds

_ASSIGNMENTS, _STUDENTS, _CASES = 10, 500, 10
# The last is wrong. No two students' sources are alike, so that the cache helps nobody.
_PROGRAMS = (
    "{name} = int(input())\nprint({name} * {factor})\n",
    "def times({name}):\n    return sum([{name}] * {factor})\n\nprint(times(int(input())))\n",
    "import sys\n{name} = sys.stdin.read()\nprint({factor} * int({name}))\n",
    "{name} = int(input())\nprint(abs({name}) * {factor})\n",
)


def term(_size: int, folder: Path) -> Iterator[Row]:
    course, alone, dice = folder / "course", folder / "alone", random.Random(24)
    (course / "submissions").mkdir(parents=True)
    (course / "course.yaml").write_text("late_days: 3\nattempts: best\n")
    people = "".join(f"Student {n},s{n}\n" for n in range(_STUDENTS))
    (course / "roster.csv").write_text("Name,Username\n" + people)
    for number in range(1, _ASSIGNMENTS + 1):
        _assign(course, number)
        _download(course / f"submissions/hw{number}.zip", number, dice)

    def grade_term() -> None:
        run(GRADE, course / "submissions", "--out", course / "results", "-j", JOBS)

    first = seconds(grade_term)
    _check(course / "results")
    again = seconds(grade_term, repeats=3)
    size = f"{_ASSIGNMENTS} assignments, {_STUDENTS} students"
    share = f"{again / first:.1%} of the time"
    yield f"{size}: nothing new", f"{again:.2f} s", f"the first run {first:.2f} s", share

    _assign(course, _ASSIGNMENTS + 1)
    name = f"hw{_ASSIGNMENTS + 1}"
    download = course / f"submissions/{name}.zip"
    _download(download, _ASSIGNMENTS + 1, dice)
    cache = Path(os.environ["GRADE_CACHE_DIR"], "runs")
    alone.mkdir()
    options = ["--assignment", course / "cases" / name, "--roster", course / "roster.csv"]
    copy = shutil.copy(download, alone)
    by_itself = seconds(lambda: run(GRADE, copy, *options, "--out", alone / "results", "-j", JOBS))
    shutil.rmtree(cache)
    in_the_term = seconds(grade_term)
    _check(course / "results")
    yield beside(f"{size}: one new download", in_the_term, "by itself", by_itself)


def _due(number: int) -> datetime:
    return datetime(2026, 1, 5, 23, 59) + timedelta(weeks=number)


def _assign(course: Path, number: int) -> None:
    folder = course / f"cases/hw{number}"
    folder.mkdir(parents=True)
    (folder / "assignment.yaml").write_text(
        f"name: hw{number}\nlanguage: python\ninput: piped\ngroups: [{{name: all, points: 100}}]\n"
        f"late: {{due: {_due(number):%Y-%m-%d %H:%M}, percent_per_day: 10}}\n"
    )
    cases = [
        {"id": f"c{i}", "title": f"Case {i}", "stdin": f"{n}\n", "expected": str(n * (number + 1))}
        for i, n in enumerate(range(-20, 100, 120 // _CASES))
    ]
    (folder / "all.yaml").write_text(json.dumps({"group": "all", "cases": cases}))


def _download(path: Path, number: int, dice: random.Random) -> None:
    """As Blackboard gives it. Some hand in nothing, some are late, and some try twice."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(_STUDENTS):
            for attempt in range(dice.choices([0, 1, 2], [1, 17, 2])[0]):
                when = _due(number) + timedelta(minutes=dice.randrange(-12_000, 3_000))
                stem = f"Homework_s{student}_attempt_{when:%Y-%m-%d-%H-%M-%S}"
                name = f"n{student}_{attempt}"
                archive.writestr(f"{stem}.txt", f"Name: Student {student} (s{student})\n")
                program = dice.choice(_PROGRAMS).format(name=name, factor=number + 1)
                archive.writestr(f"{stem}_main.py", program)


def _check(out: Path) -> None:
    for each in json.loads((out / "results.json").read_text())["submissions"]:
        source = "".join(each.get("sources", {}).values())
        if each["work"] and (each["automatic_score"] == 100) == ("abs(" in source):
            raise RuntimeError("grade misgraded the class, so its time means nothing")
