"""The list of who should have handed something in: a gradebook, a worksheet or a simple CSV."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from grader._base.table import Table, folded, read_table
from grader._intake.submission import Submission

_NAMES = ("Student", "Full name", "Name", "Student name", "LastName", "FirstName")
_NAMES_APART = ("Last name", "First name")
_IDS = ("ID", "Identifier", "Student ID", "SID", "OrgDefinedId", "ID number", "SIS User ID")
_LOGINS = ("SIS Login ID", "Username", "Login", "Email address", "Email")
_NOBODY = ("points possible", "student, test", "total", "average")
_SECONDS = {"year": 31536000, "day": 86400, "hour": 3600, "min": 60, "sec": 1}


@dataclass(frozen=True)
class Person:
    name: str
    id: str  # the platform's own
    aliases: frozenset[str]  # every id and login, as `plain_id` gives them
    late_by: timedelta | None = None


def plain_id(text: str) -> str:
    """An id without what a spreadsheet adds to it or takes from it."""
    text = text.strip().lstrip("'#").casefold()
    number = re.fullmatch(r"(\d+)(?:[.,]0{1,2})?|(\d{1,3}(?:[,.\s]\d{3})+)", text)
    return str(int(re.sub(r"\D", "", number[1] or number[2]))) if number else text


def participant(cell: str) -> str | None:
    """The number in Moodle's `Participant 88213`, in any language."""
    found = re.fullmatch(r"(?:[A-Za-z][^\d,;]{5,}|[^\x00-\x7f][^\d,;]+)(\d+)", cell.strip())
    return found[1] if found else None


def person_in(table: Table, row: Sequence[str]) -> Person | None:
    ids = table.cells(row, *_IDS, *_LOGINS)
    # A worksheet starts with its identifier, whatever its language calls that.
    is_other_column = 0 in table.columns(*_NAMES, *_NAMES_APART, *_LOGINS)
    places = table.columns("Identifier") or ([] if is_other_column else [0])
    if places and (number := participant(row[places[0]])):
        ids.insert(0, number)
    name = ", ".join(table.cells(row, *_NAMES, *_NAMES_APART))
    if folded(name) in _NOBODY or not (name or ids):
        return None
    aliases = {plain_id(part) for each in ids for part in (each, each.partition("@")[0])}
    late_by = _late_by("".join(table.cells(row, "Status")))
    return Person(name or ids[0], plain_id(ids[0]) if ids else "", frozenset(aliases), late_by)


def _late_by(status: str) -> timedelta | None:
    phrase = next((part for part in status.split(" - ") if part.endswith(" late")), "")
    amounts = re.findall(rf"(\d+) ({'|'.join(_SECONDS)})", phrase)
    seconds = sum(int(number) * _SECONDS[unit] for number, unit in amounts)
    return timedelta(seconds=seconds) if seconds else None


def read_roster(path: Path) -> list[Person]:
    known = {folded(title) for title in (*_NAMES, *_NAMES_APART, *_IDS, *_LOGINS)}

    def is_header(row: list[str], after: list[str]) -> bool:
        is_translated = len(row) > 3 and len(after) > 3 and bool(participant(after[0]))
        return is_translated or not known.isdisjoint(map(folded, row))

    what = "a roster, whose first row names a column such as ID, Username or Name"
    table = read_table(path, is_header, what)
    return list(dict.fromkeys(filter(None, (person_in(table, row) for row in table.rows))))


def with_absentees(submissions: Sequence[Submission], roster: Sequence[Person]) -> list[Submission]:
    by_id = {alias: person for person in roster for alias in person.aliases}
    by_id |= {person.id: person for person in roster if person.id}
    by_name = {folded(person.name): person for person in roster}
    result, present = [], set()
    for each in submissions:
        person = by_id.get(plain_id(each.platform_id or each.student))
        if person is None and (named := by_name.get(folded(each.student))):
            # A name is enough only where there is no id to contradict it.
            person = named if not (each.platform in ("canvas", "moodle") and named.id) else None
        if person is None:
            result.append(replace(each, notes=(*each.notes, "Not on the roster")))
            continue
        present.add(person)
        late = each.late or person.late_by is not None
        own_id = each.platform_id or person.id
        result.append(replace(each, platform_id=own_id, late=late, late_by=person.late_by))
    absent = (person for person in roster if person not in present)
    return result + [Submission(student=person.name, platform_id=person.id) for person in absent]
