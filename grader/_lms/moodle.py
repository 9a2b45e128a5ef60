"""Moodle: its download, its offline grading worksheet and its feedback files.

A download has `<name>_<participant>_assignsubmission_file`, as a folder or as a prefix.
In team work, the name and the number are the team's.
"""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from grader._base.errors import InputError, nearest
from grader._base.facts import Flag, FlagKind
from grader._base.table import Table, folded, parse_number, read_table
from grader._intake import worksheet
from grader._intake.roster import is_moodle_header
from grader._intake.submission import Part
from grader._lms.claims import Claim, peek
from grader._lms.gradebook import Gradebook, as_html
from grader._lms.holding_back import CannotAnswerError, has_flag
from grader._marking.results import Grade

NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?"
)
_EMPTY_PAGE = re.compile(r"(<[^<>]*>)*<body>\s*</body></html>\s*")


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    return {entry: [_claim(entry, m)] for entry in entries if (m := NAME.fullmatch(entry.name))}


def _claim(entry: Path, name: re.Match[str]) -> Claim:
    is_file = name["kind"] == "file"
    is_unread = not (is_file or _is_empty_text(entry))
    return Claim(
        id=name["id"] or "",
        student=name["name"],
        part=Part(name["file"] or "", entry) if is_file else None,
        flag=Flag(FlagKind.ENTRY_NOT_GRADED, (name["kind"],)) if is_unread else None,
    )


def _is_empty_text(entry: Path) -> bool:
    """Whether this is the empty page that Moodle writes for a student who typed no online text."""
    files = entry.iterdir() if entry.is_dir() else [entry]
    return all(_EMPTY_PAGE.fullmatch(peek(file)) for file in files)


def is_worksheet(path: Path) -> bool:
    """Whether the file is a grading worksheet, and not a student's table or a plain roster."""
    try:
        return not NAME.fullmatch(path.name) and bool(_read_worksheet(path))
    except InputError:
        return False


def _read_worksheet(path: Path) -> Table:
    what = "a Moodle grading worksheet, with an Identifier column"
    return read_table(path, is_moodle_header, what)


def open_worksheet(path: Path, title: str | None, comments: bool) -> Gradebook:
    """One assignment's worksheet. `title` is what the site's language calls the grade column."""
    table = _read_worksheet(path)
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

    feedback = _feedback_columns(table)
    if comments and not feedback:
        raise InputError(f"{path} has no feedback column. Turn on feedback comments in Moodle.")
    filled = dict.fromkeys(feedback[:1] if comments else (), as_html)
    uploaded = [i for i in range(len(table.header)) if i not in feedback or i in filled]
    return Gradebook(
        _with_grading_times(table),
        columns[0],
        most,
        excused=None,
        allows_extra=False,
        uploaded_columns=uploaded,
        feedback_columns=filled,
        advice="Moodle skips a row whose grade is newer than the worksheet. To upload again "
        "after a regrade, download a fresh worksheet and export into that. If Moodle calls its "
        "rows modified more recently too, as it does when your time zone is behind the site's, "
        'tick "Allow updating records that have been modified more recently".',
    )


def _with_grading_times(table: Table) -> Table:
    """The table with each empty grading time set to the time of the submission.

    A feedback file makes Moodle start a grade record with that date. It would then skip as stale
    every row that says that there is no grade yet.
    """
    columns = worksheet.columns_of(table)
    rows = [list(row) for row in table.rows]
    if columns.submitted is not None and columns.graded is not None:
        for row in rows:
            if row[columns.graded].strip() in ("", "-"):
                row[columns.graded] = row[columns.submitted]
    return Table(table.path, table.header, rows)


def _feedback_columns(table: Table) -> Sequence[int]:
    """The feedback columns, which in any language follow the time of the last grading.

    An import would put their cells back, and so erase any comment made since the download.
    """
    if not worksheet.is_translated(table):
        return [i for i, title in enumerate(table.header) if folded(title).startswith("feedback")]
    graded = worksheet.columns_of(table).graded
    return () if graded is None else range(graded + 1, len(table.header))


def feedback_name(result: Grade) -> str | None:
    """The name under which Moodle takes this student's feedback back.

    It has the download's own prefix, as in team work Moodle reads the number as a team's.
    """
    if upload := NAME.fullmatch(result.upload):
        name, number = upload["name"], upload["id"]
    elif has_flag(result, FlagKind.GROUP_WORK) or not result.platform_id.isdecimal():
        return None
    else:  # only text was handed in
        name, number = result.name or result.student, result.platform_id
    if not number:
        raise CannotAnswerError(
            "Moodle's default group has no number to send a file to "
            "(use `grade export moodle --comments`)"
        )
    name = re.sub(r"[_/\\]", " ", name)
    return f"{name}_{number}_assignsubmission_file_/feedback.txt"
