"""Brightspace: its download, its exported grades and its feedback files.

A download has `<id>-<id> - <name> - <date> <time>`, as a folder or before ` - <file name>`.
"""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path

from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._base.table import Table, parse_number, read_table, title_key
from grader._intake.submission import Part
from grader._lms.claims import Claim
from grader._lms.columns import GradeColumns
from grader._lms.gradebook import Gradebook
from grader._marking.results import Grade

NAME = re.compile(
    r"(?P<first>\d+)(?:-(?P<second>\d+))? - (?P<name>.+?) ?- "
    r"(?P<date>[^-]{4,16}?\d{4}|\d{4}-\d\d-\d\d),? "
    r"(?P<hour>\d{1,2})[:_.h]?(?P<minute>\d\d)(?:[:_.]\d\d)?(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?: - (?P<file>.+))?"
)
_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    names = {entry: name for entry in entries if (name := NAME.fullmatch(entry.name))}
    # One number is the student's and one the assignment's, in an order that is not documented.
    firsts, students = ({name[part] for name in names.values()} for part in ("first", "name"))
    own = "second" if len(firsts) == 1 < len(students) else "first"
    claims = {entry: [_claim(entry, name, name[own] or "")] for entry, name in names.items()}
    comments: dict[Path, list[Claim]] = {e: [] for e in entries if e.name == "index.html"}
    return claims | comments if claims else {}


def _claim(entry: Path, name: re.Match[str], number: str) -> Claim:
    when = _when(name)
    return Claim(
        id=number,
        student=name["name"],
        part=Part(name["file"] or "", entry),
        submitted=when,
        joins_earlier=True,
        flag=None if when else Flag(FlagKind.UNREADABLE_DATE, (name["date"],)),
    )


def _when(name: re.Match[str]) -> datetime | None:
    hour = int(name["hour"])
    if name["half"]:
        hour = hour % 12 + 12 * (name["half"] in "Pp")
    for shape in _DATES:
        try:
            day = datetime.strptime(re.sub(r"[,.]|(?<=Sep)t\b", "", name["date"]), shape)
            return day.replace(hour=hour, minute=int(name["minute"]))
        except ValueError:
            continue
    return None


_ITEM = re.compile(
    r"(?P<title>(?P<name>.+?) Points Grade)(?:\s*<.*?MaxPoints:\s*(?P<most>[\d.,]+).*)?", re.I
)
_KEYS, _END = ("OrgDefinedId", "Username"), "End-of-Line Indicator"


def grade_columns(path: Path) -> GradeColumns:
    what = f"Brightspace's grades, with {' or '.join(_KEYS)} and an {_END}"
    table = read_table(path, lambda row, _: title_key(_END) in map(title_key, row), what)
    found = {i: m for i, text in enumerate(table.header) if (m := _ITEM.fullmatch(text))}
    return GradeColumns(table, {i: m.group("name", 0, "title") for i, m in found.items()})


def open_gradebook(table: Table, column: int, comments: bool) -> Gradebook:
    if comments:
        raise InputError("A Brightspace gradebook takes no comments. Use `grade export feedback`.")
    path, item = table.path, _ITEM.fullmatch(table.header[column])
    most = parse_number(item["most"] or "") if item else None
    if not (item and most and table.columns(*_KEYS)):
        raise InputError(
            f"{path} lacks a key field, or the maximum of '{table.header[column]}'. Export the "
            "grades again, with a key field, the names and the points grade."
        )
    header = [item["title"] if i == column else text for i, text in enumerate(table.header)]
    return Gradebook(
        Table(path, header, table.rows),
        column,
        lambda _: most,
        excused=None,
        allows_extra=True,
        uploaded_columns=[*table.columns(*_KEYS), column, *table.columns(_END)],
        matches_names=True,
    )


def feedback_name(result: Grade) -> str | None:
    found = NAME.fullmatch(result.upload)
    prefix = result.upload[: found.start("file") - 3] if found and found["file"] else result.upload
    return f"{prefix} - feedback.txt" if found else None
