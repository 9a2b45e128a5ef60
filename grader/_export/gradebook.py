"""Filling scores into the TA's own gradebook. What differs by platform is a `Gradebook`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._base.errors import InputError
from grader._base.table import Table, as_csv, folded
from grader._base.text import visible
from grader._intake.roster import Person, person_in, plain_id
from grader._score.points import rounded
from grader._score.results import Result, Status


@dataclass(frozen=True)
class Gradebook:
    platform: str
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
    people = {i: person for i, row in enumerate(rows) if (person := person_in(book.table, row))}
    owners: dict[int, list[Result]] = {}
    notices = []
    for result in results:
        places = _rows_of(result, book, people)
        for place in places:
            owners.setdefault(place, []).append(result)
        if not places:
            known_as = f" (id {result.platform_id})" if result.platform_id else ""
            notices.append(f"Not in the gradebook: {result.student}{known_as}")
    if not owners:
        raise InputError(
            f"No student in the results has an id that is in {book.table.path}, so nothing was "
            "written. Use the gradebook of the same course and assignment. Anonymous downloads "
            "have no ids, and students' folders must be named by id or login."
        )
    count = 0
    for place, person in people.items():
        row = rows[place]
        cell, notice = _cell(book, row, owners.get(place, []))
        if cell is not None:
            row[book.column] = cell
            count += 1
        if notice:
            notices.append(f"{notice}: {person.name}")
    return Filled(as_csv([book.table.header, *rows]), count, [visible(each) for each in notices])


def _rows_of(result: Result, book: Gradebook, people: dict[int, Person]) -> list[int]:
    wanted = plain_id(result.platform_id or result.student)
    by_own_id = [place for place, person in people.items() if person.id == wanted]
    if result.platform == book.platform == "moodle":
        # A group's number is no participant's, though it may look like one.
        rows = book.table.rows
        members = [p for p in people if book.table.cells(rows[p], "Group") == [result.student]]
        return members or [p for p in by_own_id if _could_be(result.student, people[p])]
    if result.platform == book.platform:
        return by_own_id
    found = [place for place, person in people.items() if wanted in person.aliases]
    if result.platform:  # another platform's number means nothing in this one's id column
        return [p for p in found if p not in by_own_id or _could_be(result.student, people[p])]
    return by_own_id or (found if len(found) == 1 else [])


def _could_be(student: str, person: Person) -> bool:
    ours, theirs = (set(re.findall(r"[a-z]{2,}", folded(n))) for n in (student, person.name))
    return not (ours and theirs) or not ours.isdisjoint(theirs)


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
    most = book.most(row)
    scaled = most if result.score == result.max_score else result.score / result.max_score * most
    if scaled > most and not book.allows_extra:
        return f"{most:.2f}", "Capped at the maximum, as extra credit cannot be imported"
    return f"{rounded(scaled, most):.2f}", ""
