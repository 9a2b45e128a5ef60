"""Brightspace's exported grades."""

import re
from pathlib import Path

from grader._base.errors import InputError
from grader._base.table import Table, folded, parse_number, read_table
from grader._export.gradebook import Gradebook, chosen_column

_ITEM = re.compile(
    r"(?P<title>(?P<name>.+?) Points Grade)(?:\s*<.*?MaxPoints:\s*(?P<most>[\d.,]+).*)?"
)
_KEYS, _END = ("OrgDefinedId", "Username"), "End-of-Line Indicator"


def open_gradebook(path: Path, title: str | None, comments: bool) -> Gradebook:
    if comments:
        raise InputError("A Brightspace gradebook takes no comments. Use `grade export feedback`.")
    what = f"Brightspace's grades, with {' or '.join(_KEYS)} and an {_END}"
    table = read_table(path, lambda row, _: folded(_END) in map(folded, row), what)
    found = {i: m for i, text in enumerate(table.header) if (m := _ITEM.fullmatch(text))}
    column = chosen_column(table, {i: m.group(0, "title", "name") for i, m in found.items()}, title)
    most = parse_number(found[column]["most"] or "")
    if not (most and table.columns(*_KEYS)):
        raise InputError(
            f"{path} lacks a key field, or the maximum of '{table.header[column]}'. Export the "
            "grades again, with a key field, the names and the points grade."
        )
    header = [
        found[column]["title"] if i == column else text for i, text in enumerate(table.header)
    ]
    return Gradebook(
        Table(path, header, table.rows),
        column,
        lambda _: most,
        excused=None,
        allows_extra=True,
        uploaded_columns=[*table.columns(*_KEYS), column, *table.columns(_END)],
        matches_names=True,
    )
