"""Moodle's offline grading worksheet."""

from collections.abc import Sequence
from pathlib import Path

from grader._base.errors import InputError, nearest
from grader._base.table import parse_number, read_table
from grader._export.gradebook import Gradebook
from grader._intake.roster import is_moodle_header


def open_gradebook(path: Path, title: str | None) -> Gradebook:
    what = "a Moodle grading worksheet, with an Identifier column"
    table = read_table(path, is_moodle_header, what)
    columns = table.columns(title or "Grade")
    if not columns:
        advice = nearest(title, table.header) if title else "If it is translated, give --column."
        raise InputError(f"{path} has no column '{title or 'Grade'}'. {advice}")
    if table.columns("Scale"):
        raise InputError(f"{path} is graded on a scale. Set the assignment's grade type to points.")
    # In any language, the maximum follows the grade.
    limit = (table.columns("Maximum grade") or [columns[0] + 1])[0]

    def most(row: Sequence[str]) -> float:
        text = "".join(row[limit : limit + 1])
        if number := parse_number(text):
            return number
        raise InputError(
            f"{path}: the maximum grade of {row[0]} reads '{text}', which is not clearly a number. "
            "Download the worksheet again."
        )

    return Gradebook(table, columns[0], most, excused=None, allows_extra=False)
