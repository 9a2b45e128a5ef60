"""Filling scores into the TA's own gradebook. What differs by platform is a `Gradebook`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._base.errors import InputError
from grader._base.table import Table, as_csv, parse_number
from grader._base.text import visible
from grader._intake.identity import Directory
from grader._intake.roster import Person, people_in
from grader._score.points import rounded
from grader._score.results import Result, Status


@dataclass(frozen=True)
class Gradebook:
    table: Table
    column: int
    most: Callable[[Sequence[str]], float]  # the points possible in a row
    excused: str | None  # what the cell says for an excusal, if it can
    allows_extra: bool


@dataclass(frozen=True)
class Filled:
    text: str
    count: int
    notices: list[str]


def fill(book: Gradebook, results: Sequence[Result]) -> Filled:
    """Every other cell stays as it was. The file is UTF-8 with commas, which both platforms take
    without being told."""
    rows = [list(row) for row in book.table.rows]
    people = people_in(book.table)
    directory = Directory(people.values())
    owners: dict[Person, list[Result]] = {}
    notices = []
    for result in results:
        found = directory.with_id(result.student, result.platform, result.platform_id)
        members = directory.members(result.student, result.platform)
        for person in members or (found if len(found) == 1 else []):
            owners.setdefault(person, []).append(result)
        if not members and len(found) != 1:
            known_as = f" (id {result.platform_id})" if result.platform_id else ""
            problem = "Fits several rows of" if found else "Not in"
            notices.append(f"{problem} the gradebook: {result.student}{known_as}")
    # Those whom a roster added match whatever became of the rest.
    matched = [result for own in owners.values() for result in own]
    if not matched or (_has_work(results) and not _has_work(matched)):
        raise InputError(
            f"No student in the results has an id that is in {book.table.path}, so nothing was "
            "written. Use the gradebook of the same course and assignment. Anonymous downloads "
            "have no ids, and students' folders must be named by id or login."
        )
    count = 0
    for place, person in people.items():
        row = rows[place]
        cell, notice = _cell(book, row, owners.get(person, []))
        if cell is not None:
            row[book.column] = cell
            count += 1
        if notice:
            notices.append(f"{notice}: {person.name}")
    return Filled(as_csv([book.table.header, *rows]), count, [visible(each) for each in notices])


def _has_work(results: Sequence[Result]) -> bool:
    return any(each.platform or each.status is not Status.NO_SUBMISSION for each in results)


def _cell(book: Gradebook, row: Sequence[str], owners: list[Result]) -> tuple[str | None, str]:
    """The new text, or None to leave the cell, and anything that the TA should know."""
    owners = [each for each in owners if each.status is not Status.NO_SUBMISSION] or owners[:1]
    if len(owners) != 1:
        return None, "Left alone, as " + (
            "several results match" if owners else "no result matches"
        )
    (result,), old = owners, row[book.column].strip().upper()
    if old in ("EX", "N/A"):
        return None, f"Left as {old}"
    if result.excused:
        return book.excused, "" if book.excused else "Excused, which must be entered by hand"
    if result.score is None:
        return None, "Left alone, as the harness failed"
    if result.status is Status.REFUSED and not result.adjustments:
        return None, "Left alone, as the submission could not be opened"
    if result.status is Status.NO_SUBMISSION and not result.adjustments:
        if parse_number(old):
            return None, f"Left as {old}, though no source was handed in"
        return "0.00", "Given 0, as no source was handed in"
    most = book.most(row)
    scaled = most if result.score == result.max_score else result.score / result.max_score * most
    if scaled > most and not book.allows_extra:
        return f"{most:.2f}", "Capped at the maximum, as extra credit cannot be imported"
    new = f"{rounded(scaled, most):.2f}"
    if scaled > most:
        return new, f"Given {new}, which is above the maximum"
    return new, f"Changed from {old} to {new}" if old and parse_number(old) != float(new) else ""
