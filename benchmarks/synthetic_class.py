"""A class of distinct submissions: two thirds right, one third with a mistake."""

import shutil
from itertools import cycle
from pathlib import Path

from grader._suite.assignment import Assignment

# On a pipe it spins at the end of input, so the plain loop would never finish.
_LEFT_OUT = "entry-flag-kept"


def make_class(assignment: Assignment, size: int, folder: Path) -> list[Path]:
    right, wrong = (
        cycle(
            sorted(p for p in assignment.folder.glob(f"solutions/{kind}/*") if p.name != _LEFT_OUT)
        )
        for kind in ("right", "wrong")
    )
    students = []
    for number in range(size):
        student = folder / f"student{number:04}"
        shutil.copytree(next(wrong if number % 3 == 2 else right), student)
        for source in (path for path in student.rglob("*") if path.is_file()):
            source.write_text(f"// {folder.parent.name} {student.name}\n{source.read_text()}")
        students.append(student)
    return students
