"""What a Moodle grading worksheet says about each person's submission."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from grader._base.dates import parse_moment
from grader._base.table import Table, folded, parse_number

_SECONDS = {"year": 31536000, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_TIME = re.compile(r"-|.{0,40}\d[:.h] ?\d\d.{0,12}")
_EXTENSION = "Extension granted until: "
_NO = re.compile("no|non|não|nein?|nee|nej|nem|nie|ne|nu|ei|нет|ні|όχι|否|いいえ")


@dataclass(frozen=True)
class Progress:
    """What one row of a worksheet says. For any other kind of roster, it has the defaults."""

    has_status: bool = False  # the row tells lateness and drafts
    has_work: bool = False
    is_draft: bool = False
    is_reopened: bool = False
    is_locked: bool = False  # Moodle ignores a new grade
    rounded_lateness: timedelta | None = None  # after the person's extension, if any
    submitted: datetime | None = None
    due: datetime | None = None  # the person's own, where the worksheet gives it

    def late_by(self, course_due: datetime | None) -> timedelta | None:
        """How late the work is, with the minutes that Moodle's status drops put back.

        From one day on, 24.5 hours reads `1 day late`. Only the minutes are taken from the
        submission's time, because the status knows of extensions, and the time is in the zone of
        whoever downloaded the worksheet.
        """
        rounded, due = self.rounded_lateness, self.due or course_due
        if rounded is None or not rounded.days:
            return rounded
        # With nothing to count from, the work is all but surely past the full hour.
        minutes = (self.submitted.minute - due.minute) % 60 if self.submitted and due else 1
        return rounded + timedelta(minutes=minutes)

    def could_be_late_by(self, late_by: timedelta) -> bool:
        """Whether the status, which is rounded down, fits a lateness that was read earlier."""
        rounded = self.rounded_lateness
        if rounded is None or not rounded.days:
            return rounded == late_by or not self.has_status
        return rounded <= late_by < rounded + timedelta(hours=1)


@dataclass(frozen=True)
class Columns:
    """The index of each of these columns, if the worksheet has it."""

    can_change: int | None
    submitted: int | None
    graded: int | None  # the time at which the grade was last changed


def is_translated(table: Table) -> bool:
    return not table.columns("Identifier") and len(table.header) > 1


def columns_of(table: Table) -> Columns:
    """Find the columns by their titles or, in a translated worksheet, by their places.

    In any language the two times are the last, and `Grade can be changed` is just before them.
    """
    if not is_translated(table):
        titles = ("Grade can be changed", "Last modified (submission)", "Last modified (grade)")
        return Columns(*(next(iter(table.columns(title)), None) for title in titles))
    times = [i for i in range(1, len(table.header)) if all(_is_time(row[i]) for row in table.rows)]
    if len(times) < 2:
        return Columns(None, None, next(iter(times), None))
    return Columns(times[-2] - 1, times[-2], times[-1])


def _is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell.strip())) and parse_number(cell) is None


def progress_in(table: Table) -> list[Progress]:
    """What each row says."""
    columns = columns_of(table)
    return [_progress(table, row, columns) for row in table.rows]


def _progress(table: Table, row: list[str], columns: Columns) -> Progress:
    can_change, submitted = (
        "" if column is None else row[column].strip()
        for column in (columns.can_change, columns.submitted)
    )
    status = "" if is_translated(table) else "".join(table.cells(row, "Status"))
    phrases = status.split(" - ")
    is_reopened = phrases[0] == "Reopened"
    extensions = [each.removeprefix(_EXTENSION) for each in phrases if each.startswith(_EXTENSION)]
    return Progress(
        has_status=bool(status),
        has_work=status.startswith(("Submitted", "Draft", "Reopened"))
        or (submitted not in ("", "-") and not status.startswith("No submission")),
        is_draft=status.startswith("Draft"),
        is_reopened=is_reopened,
        is_locked=bool(_NO.fullmatch(folded(can_change))),
        # A reopened attempt is "late" by the time at which staff reopened it.
        rounded_lateness=None if is_reopened else _lateness(phrases),
        submitted=_moment(submitted),
        due=_moment(next(iter([*extensions, *table.cells(row, "Due date")]), "")),
    )


def _lateness(phrases: list[str]) -> timedelta | None:
    phrase = next((each for each in phrases if each.endswith(" late")), "")
    amounts = re.findall(rf"(\d+) ({'|'.join(_SECONDS)})", phrase)
    seconds = sum(int(number) * _SECONDS[unit] for number, unit in amounts)
    return timedelta(seconds=seconds) if seconds else None


def _moment(text: str) -> datetime | None:
    try:
        return parse_moment(text)
    except ValueError:
        return None
