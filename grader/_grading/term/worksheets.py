"""Finding the Moodle grading worksheets that lie with an assignment's downloads."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from grader._base.errors import InputError
from grader._grading.term.scope import is_a_table
from grader._intake.identity import Directory
from grader._intake.roster import Person, read_roster
from grader._intake.submission import Submission


def worksheets_for(
    uploads: Sequence[Submission], entries: Sequence[Path], roster: list[Person]
) -> list[list[Person]]:
    """The assignment's worksheets, oldest first. The course's roster serves if it is one."""
    work = [each for each in uploads if each.platform == "moodle"]
    sheets = _worksheets_among(entries) if work else {}
    for path, rows in sheets.items():
        if not _is_for(rows, work):
            raise InputError(
                f"{path} has none of the numbers in this assignment's download, so it is another "
                "assignment's worksheet. Put the right one in its place."
            )
    if not sheets:
        return [roster] if _is_for(roster, work) else []
    return [sheets[path] for path in oldest_first(sheets)]


def oldest_first(sheets: Mapping[Path, Sequence[Person]]) -> list[Path]:
    *others, newest = sorted(sheets, key=lambda path: _newest_time(sheets[path]))
    for other in others:
        is_as_new = _newest_time(sheets[other]) == _newest_time(sheets[newest])
        if is_as_new and set(sheets[other]) != set(sheets[newest]):
            raise InputError(
                f"{other} and {newest.name} differ, and nothing tells which worksheet is the "
                "newer. Remove the older one."
            )
    return [*others, newest]


def _worksheets_among(entries: Sequence[Path]) -> dict[Path, list[Person]]:
    """The worksheets among the entries and in their folders.

    A table named after the assignment must be readable, while any other may be data.
    """
    tables = {path: read_roster(path) for path in entries if is_a_table(path)}
    for path in (path for entry in entries if entry.is_dir() for path in sorted(entry.iterdir())):
        if is_a_table(path) and not path.name.startswith("."):
            with suppress(InputError):
                tables[path] = read_roster(path)
    return {path: rows for path, rows in tables.items() if rows[0].platform == "moodle"}


def _is_for(rows: Sequence[Person], work: Sequence[Submission]) -> bool:
    if not rows or rows[0].platform != "moodle":
        return False
    directory, numbers = Directory(rows), {each.id for each in rows}
    return any(
        not each.platform_id
        or each.platform_id in numbers
        or directory.members(each.student, "moodle")
        for each in work
    )


def _newest_time(rows: Sequence[Person]) -> float:
    times = (each.progress.submitted for each in rows)
    return max((each.timestamp() for each in times if each), default=0)
