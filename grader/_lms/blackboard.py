"""Blackboard: its download and its Grade Center file.

A download has `<assignment>_<username>_attempt_<time>_<file name>`, with a receipt per attempt.
"""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path

from grader._base.errors import InputError
from grader._base.table import Table, folded, parse_number, read_table
from grader._base.text import shared_length
from grader._intake.submission import Part
from grader._lms.claims import Claim, peek
from grader._lms.columns import GradeColumns
from grader._lms.gradebook import Gradebook, as_html

# The word `attempt` and the receipt's labels are translated, so these go by shape alone.
_TIME = r"\d{4}(?:-\d\d){5}"
NAME = re.compile(rf"(?P<head>.+?_.+?)_[^_\d]+_(?P<time>{_TIME})(?:_(?P<file>.+)|\.txt)")
_USERNAME = re.compile(r"[^:\n]+:.*\((.+)\)\s*$", re.MULTILINE)
_FILE_PAIR = re.compile(rf"^[ \t]+[^:\n]+: (.+)\n[ \t]+[^:\n]+: (.+_{_TIME}_.+)$", re.MULTILINE)


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    names = {entry: name for entry in entries if (name := NAME.fullmatch(entry.name))}
    usernames: dict[str, str] = {}
    originals: dict[str, str] = {}
    for entry, name in names.items():
        if not name["file"]:
            receipt = peek(entry)
            stated = _USERNAME.match(receipt)
            if stated and name["head"].endswith(f"_{stated[1]}"):
                usernames[name["head"]] = stated[1]
            originals |= {stored.strip(): real for real, stored in _FILE_PAIR.findall(receipt)}
    # With no receipt, the title is what all the names share.
    heads = [name["head"] for name in names.values()]
    title = "".join(heads[:1])[: shared_length(*heads)].rpartition("_")[0]
    claims = {}
    for entry, name in names.items():
        try:
            when = datetime.strptime(name["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        user = usernames.get(name["head"]) or name["head"][len(title) :].lstrip("_")
        file = originals.get(entry.name, name["file"] or "").replace("\\", "/").rpartition("/")[2]
        part = Part(file.strip(), entry) if name["file"] else None
        claims[entry] = [Claim(id=user, student=user, part=part, submitted=when)]
    return claims


_ITEM = re.compile(r"(?P<name>.+?)\s*\[[^\]\d]*?(?P<most>\d[\d.,]*)[^\]]*\]\s*\|(?P<id>\d+)")
_CALCULATED = ("total", "weighted total", "overall grade")


def grade_columns(path: Path) -> GradeColumns:
    what = "a Blackboard gradebook, with a Username column"
    table = read_table(path, lambda row, _: "username" in map(folded, row), what)
    found = {i: m for i, text in enumerate(table.header) if (m := _ITEM.fullmatch(text))}
    names = {
        i: m.group("name", 0, "id")
        for i, m in found.items()
        if folded(m["name"]) not in _CALCULATED
    }
    return GradeColumns(table, names)


def open_gradebook(table: Table, column: int, comments: bool) -> Gradebook:
    path, item = table.path, _ITEM.fullmatch(table.header[column])
    if not (most := parse_number(item["most"] if item else "")):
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
