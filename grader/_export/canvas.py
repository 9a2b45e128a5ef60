"""Canvas's gradebook CSV."""

import re
from pathlib import Path

from grader._base.errors import InputError
from grader._base.table import folded, parse_number, read_table
from grader._export.gradebook import Gradebook, chosen_column
from grader._intake.roster import is_canvas_header

_ASSIGNMENT = re.compile(r"(.+?)\s*\((\d+)\)")
# In the order that an import demands.
_IDENTITY = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)


def open_gradebook(path: Path, title: str | None, comments: bool) -> Gradebook:
    if comments:
        raise InputError("A Canvas gradebook takes no comments. Use `grade export feedback`.")
    what = "a Canvas gradebook, with Student, ID and Section columns"
    table = read_table(path, lambda row, _: is_canvas_header(row), what)
    matches = {i: m for i, text in enumerate(table.header) if (m := _ASSIGNMENT.fullmatch(text))}
    column = chosen_column(table, {i: m.group(0, 1, 2) for i, m in matches.items()}, title)
    maxima = [i for i, row in enumerate(table.rows) if "points possible" in map(folded, row)]
    stated = [table.rows[index][column] for index in maxima]
    most = parse_number(stated[0]) if stated else None
    if not most:
        found = f"reads '{stated[0]}'" if stated else "row is missing"
        raise InputError(
            f"{path}: Points Possible {found} for '{table.header[column]}', so scores cannot be "
            "scaled. Give the assignment points in Canvas, and export the gradebook again."
        )
    return Gradebook(
        table,
        column,
        lambda _: most,
        excused="EX",
        allows_extra=True,
        uploaded_columns=[*table.columns(*_IDENTITY), column],
        uploaded_rows=maxima[:1],
    )
