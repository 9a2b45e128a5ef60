"""Blackboard's Grade Center download."""

import re
from pathlib import Path

from grader._base.errors import InputError
from grader._base.table import folded, parse_number, read_table
from grader._export.gradebook import Gradebook, as_html, chosen_column

_ITEM = re.compile(r"(?P<name>.+?)\s*\[[^\]\d]*?(?P<most>\d[\d.,]*)[^\]]*\]\s*\|(?P<id>\d+)")
_CALCULATED = ("total", "weighted total", "overall grade")


def open_gradebook(path: Path, title: str | None, comments: bool) -> Gradebook:
    what = "a Blackboard gradebook, with a Username column"
    table = read_table(path, lambda row, _: "username" in map(folded, row), what)
    found = {i: m for i, text in enumerate(table.header) if (m := _ITEM.fullmatch(text))}
    names = {
        i: m.group(0, "name", "id")
        for i, m in found.items()
        if folded(m["name"]) not in _CALCULATED
    }
    column = chosen_column(table, names, title)
    if not (most := parse_number(found[column]["most"])):
        raise InputError(f"{path}: '{table.header[column]}' has no points. Set them in Blackboard.")
    uploaded = [*table.columns("Last Name", "First Name", "Username", "Student ID"), column]
    text, style = table.columns("Feedback to Learner"), table.columns("Feedback Format")
    if comments and not (text and style):
        raise InputError(f"{path} has no feedback columns. Download one column, with its comments.")
    if comments:
        uploaded += table.columns("Grading Notes", "Notes Format") + text + style
    return Gradebook(
        table,
        column,
        lambda _: most,
        excused=None,
        allows_extra=True,
        uploaded_columns=uploaded,
        feedback_columns={text[0]: as_html, style[0]: lambda _: "HTML"} if comments else {},
    )
