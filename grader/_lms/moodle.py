"""Moodle: its download, its offline grading worksheet and its feedback files.

A download has `<name>_<participant>_assignsubmission_file`, as a folder or as a prefix.
"""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from grader._base.errors import InputError, nearest
from grader._base.facts import Flag, FlagKind
from grader._base.table import Table, folded, parse_number, read_table
from grader._intake.roster import is_moodle_header
from grader._intake.submission import Part
from grader._lms.claims import Claim
from grader._lms.gradebook import Gradebook, as_html
from grader._marking.results import Grade

NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?"
)


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    return {entry: [_claim(entry, m)] for entry in entries if (m := NAME.fullmatch(entry.name))}


def _claim(entry: Path, name: re.Match[str]) -> Claim:
    is_file = name["kind"] == "file"
    return Claim(
        id=name["id"] or "",
        student=name["name"],
        part=Part(name["file"] or "", entry) if is_file else None,
        flag=None if is_file else Flag(FlagKind.ENTRY_NOT_GRADED, (name["kind"],)),
    )


def open_gradebook(path: Path, title: str | None, comments: bool) -> Gradebook:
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

    feedback = _feedback_columns(table, limit)
    if comments and not feedback:
        raise InputError(f"{path} has no feedback column. Turn on feedback comments in Moodle.")
    filled = dict.fromkeys(feedback[:1] if comments else (), as_html)
    uploaded = [i for i in range(len(table.header)) if i not in feedback or i in filled]
    return Gradebook(
        table,
        columns[0],
        most,
        excused=None,
        allows_extra=False,
        uploaded_columns=uploaded,
        feedback_columns=filled,
    )


def _feedback_columns(table: Table, maximum: int) -> Sequence[int]:
    """An import would put these cells back, and so erase any comment made since the download.
    In any language, they follow the time at which the grade was last changed."""
    if table.columns("Identifier"):
        return [i for i, title in enumerate(table.header) if folded(title).startswith("feedback")]
    times = [
        index
        for index in range(maximum + 1, len(table.header))
        if all(re.fullmatch(r"-|.{0,40}\d[:.h] ?\d\d.{0,12}", row[index]) for row in table.rows)
    ]
    return range(times[-1] + 1, len(table.header)) if times else ()


def feedback_name(result: Grade) -> str | None:
    name = re.sub(r"[_/\\]", " ", result.name or result.student)
    folder = f"{name}_{result.platform_id}_assignsubmission_file_"
    return f"{folder}/feedback.txt" if result.platform_id.isdecimal() else None
