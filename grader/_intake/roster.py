"""The list of who should have handed something in: a gradebook, a worksheet or a simple CSV."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from grader._base.errors import InputError
from grader._base.table import Table, folded, read_table, title_key
from grader._intake import worksheet

_NAMES = ("Student", "Full name", "Name", "Student name", "LastName", "FirstName")
_NAMES_APART = ("Surname", "Family name", "Given name", "Forename")
_IDS = ("ID", "Identifier", "Student ID", "SID", "OrgDefinedId", "ID number", "SIS User ID")
_LOGINS = ("SIS Login ID", "Username", "Login", "Email address", "Email")
_TEAMS = ("Group name", "Team", "Team name")
# Every school has its own word, such as NetID or Student number. These ids are not a person's.
_OTHER_ID = re.compile(
    r"(id|login|mail|mailaddress|user|username|(student|matric\w*)(number|no|nr))$"
)
_NOT_A_PERSONS = re.compile(
    r"section|group|team|course|class|lab|term|marker|grader|advis|paid|valid"
)
_NOBODY = re.compile(
    r"points possible|student, test|test student"
    r"|((grand|class) )?(totals?|sum|average|mean|median|count)( students)?\W*(\d.*)?"
)
# What a spreadsheet makes of a long number, which many students then share.
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
# Moodle's `Participant 88213`, in any language.
_PARTICIPANT = re.compile(r"([A-Z][^\d,;]{5,}|[^\x00-\x7f][^\d,;]+)(\d+)")


@dataclass(frozen=True)
class Person:
    name: str
    platform: str  # the platform that the file is from, if that shows
    id: str  # that platform's own id for them
    aliases: frozenset[str]  # every id and login, as `plain_id` gives them
    groups: frozenset[str] = frozenset()  # its group, or all that might be in a translated file
    team: str = ""  # set only if Moodle surely takes this assignment from teams
    progress: worksheet.Progress = field(default_factory=worksheet.Progress)
    rest_of_row: tuple[str, ...] = ()  # where there is no id, all that tells namesakes apart

    @property
    def has_name(self) -> bool:
        """False if the row gave no name, so that an id stands in for it."""
        return plain_id(self.name) not in self.aliases


def plain_id(text: str) -> str:
    """An id without what a spreadsheet adds to it or takes from it."""
    text = normalize("NFC", text).strip().lstrip("'#").casefold()
    number = re.fullmatch(r"(\d+)(?:[.,]0{1,2})?|(\d{1,3}(?:[,.\s]\d{3})+)", text)
    return str(int(re.sub(r"\D", "", number[1] or number[2]))) if number else text


def is_canvas_header(row: Sequence[str]) -> bool:
    return {"id", "section"} <= set(map(folded, row))


def is_moodle_header(row: Sequence[str], after: Sequence[str]) -> bool:
    is_translated = len(row) > 3 and len(after) > 3 and _PARTICIPANT.fullmatch(after[0].strip())
    return bool(is_translated) or "identifier" in map(folded, row)


def people_in(table: Table) -> dict[int, Person]:
    """The table's people, by the index of their row."""
    numbers = _participant_numbers(table)
    platform = "moodle" if numbers else "canvas" if is_canvas_header(table.header) else ""
    is_translated = bool(numbers) and worksheet.is_translated(table)
    progress = worksheet.progress_in(table) if numbers else []
    id_titles = dict.fromkeys([*_IDS, *_LOGINS, *filter(_is_id_title, table.header)])
    people = {}
    for index, row in enumerate(table.rows):
        ids = [*filter(None, [numbers.get(index)]), *table.cells(row, *id_titles)]
        ids = [each for each in ids if not _ROUNDED_ID.fullmatch(each)] or ids
        name = ", ".join(table.cells(row, *_NAMES, *_NAMES_APART))
        groups = table.cells(row, "Group", *(() if numbers else _TEAMS))
        if is_translated:  # the name follows the identifier, and any later cell may be the group
            name, groups = name or row[1].strip(), row[2:]
        if not _is_person(name, ids):
            continue
        people[index] = Person(
            name=name or ids[0],
            platform=platform,
            id=plain_id(ids[0]) if ids else "",
            aliases=frozenset(plain_id(p) for each in ids for p in (each, each.partition("@")[0])),
            groups=frozenset(filter(None, map(str.strip, groups))),
            team="".join(groups) if numbers and not is_translated else "",
            progress=progress[index] if numbers else worksheet.Progress(),
            rest_of_row=() if ids else tuple(filter(None, map(folded, row))),
        )
    return people


def _is_id_title(title: str) -> bool:
    key = title_key(title)
    return bool(_OTHER_ID.search(key)) and not _NOT_A_PERSONS.search(key)


def _is_person(name: str, ids: Sequence[str]) -> bool:
    """Whether a row is a student's, and not a rule, a total or a test account."""
    if not any(map(str.isalnum, "".join([name, *ids]))):  # empty, or a rule such as -----
        return False
    labels = [folded(each) for each in (name, *ids[:1]) if each and not each.isdecimal()]
    is_label = bool(labels) and all(map(_NOBODY.fullmatch, labels))
    return not is_label and folded(name) != "student, test"


def _participant_numbers(table: Table) -> dict[int, str]:
    """Each row's Moodle participant number, or nothing if the table is no worksheet.

    In any language, a worksheet starts with one word and a number that differs in each row. Logins
    also end in digits, but after different words, and sections repeat their numbers.
    """
    column = (table.columns("Identifier") or [0])[0]
    if column in table.columns(*_NAMES, *_NAMES_APART, *_LOGINS, "Section", "Group"):
        return {}
    cells = (_PARTICIPANT.fullmatch(row[column].strip()) for row in table.rows)
    found = {index: cell for index, cell in enumerate(cells) if cell}
    words, numbers = ({folded(cell[part]) for cell in found.values()} for part in (1, 2))
    is_worksheet = len(words) == 1 and len(numbers) * 2 > len(table.rows)
    return {index: cell[2] for index, cell in found.items() if is_worksheet}


def read_roster(path: Path) -> list[Person]:
    known = {title_key(title) for title in (*_NAMES, *_NAMES_APART, *_IDS, *_LOGINS)}

    def is_header(row: list[str], after: list[str]) -> bool:
        is_known = not known.isdisjoint(map(title_key, row)) or any(map(_is_id_title, row))
        return is_known or is_moodle_header(row, after)

    what = "a roster, whose first row names a column such as ID, Username or Name"
    people = people_in(read_table(path, is_header, what))
    if not people:
        raise InputError(f"{path} lists nobody below its header. Add the students.")
    return list(dict.fromkeys(people.values()))
