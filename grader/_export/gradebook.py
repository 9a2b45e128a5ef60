"""Filling scores into the TA's own gradebook. What differs by platform is a `Gradebook`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from grader._base.errors import InputError
from grader._base.table import Table, as_csv, parse_number
from grader._base.text import listed, visible
from grader._intake.identity import Directory, may_be_a_group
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
    uploaded_columns: Sequence[int]  # an import applies every cell, so the rest are left out
    uploaded_rows: Sequence[int] = ()  # besides those that get a grade


@dataclass(frozen=True)
class Filled:
    text: str
    count: int
    notices: list[str]


def fill(book: Gradebook, results: Sequence[Result]) -> Filled:
    """Only what is to change, as the download may be older than other grades on the platform.
    The file is UTF-8 with commas, which every platform takes without being told."""
    people = people_in(book.table)
    owners, unmatched = _owners(people.values(), results)
    # Those whom a roster added match whatever became of the rest.
    matched = [result for own in owners.values() for result in own]
    if not matched or (_has_work(results) and not _has_work(matched)):
        raise InputError(
            f"No student in the results has an id that is in {book.table.path}, so nothing was "
            "written. Use the gradebook of the same course and assignment. Anonymous downloads "
            "have no ids, and students' folders must be named by id or login."
        )
    notices = [notice for _, notice in unmatched]
    doubt = _doubt_about_absences(owners, [result for result, _ in unmatched])
    rows = [book.table.rows[place] for place in book.uploaded_rows]
    for place, person in people.items():
        row = book.table.rows[place]
        cell, notice = _cell(book, row, owners.get(person, []), doubt)
        if cell is not None:
            rows.append([*row[: book.column], cell, *row[book.column + 1 :]])
        if notice:
            notices.append(f"{notice}: {person.name}")
    uploaded = ([row[i] for i in book.uploaded_columns] for row in (book.table.header, *rows))
    return Filled(as_csv(uploaded), len(rows) - len(book.uploaded_rows), [*map(visible, notices)])


def _owners(
    people: Iterable[Person], results: Sequence[Result]
) -> tuple[dict[Person, list[Result]], list[tuple[Result, str]]]:
    """Each person's results, and those that are nobody's, each with a notice."""
    directory = Directory(people)
    owners: dict[Person, list[Result]] = {}
    unmatched = []
    for result in results:
        found = directory.with_id(result.student, result.platform, result.platform_id)
        members = directory.members(result.student, result.platform)
        for person in members or (found if len(found) == 1 else []):
            owners.setdefault(person, []).append(result)
        if not members and len(found) != 1:
            known_as = f" (id {result.platform_id})" if result.platform_id else ""
            problem = "Fits several rows of" if found else "Not in"
            unmatched.append((result, f"{problem} the gradebook: {result.student}{known_as}"))
    return owners, unmatched


def _doubt_about_absences(
    owners: Mapping[Person, list[Result]], unmatched: Sequence[Result]
) -> str:
    """Why somebody who seems to have handed in nothing may have handed in after all."""
    if strays := [each.student for each in unmatched if _has_work([each])]:
        return f"the work of {listed(strays)} matches nobody"
    teams = [
        each.student
        for person, own in owners.items()
        for each in own
        if may_be_a_group(
            each.student.removesuffix(f" ({each.platform_id})"), each.platform, person
        )
    ]
    return f"{listed(teams)} may be a group, to which Canvas would spread a 0" if teams else ""


def _has_work(results: Sequence[Result]) -> bool:
    return any(each.platform or each.status is not Status.NO_SUBMISSION for each in results)


def _cell(
    book: Gradebook, row: Sequence[str], owners: list[Result], doubt: str
) -> tuple[str | None, str]:
    """The new text, or None to leave the row out, and anything that the TA should know."""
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
        if doubt and not _has_work([result]):
            return None, f"Not given 0, as {doubt}"
        return "0.00", "Given 0, as no source was handed in"
    return _scaled(book, result.score, result.max_score, book.most(row), old)


def _scaled(book: Gradebook, score: float, out_of: float, most: float, old: str) -> tuple[str, str]:
    scaled = most if score == out_of else score / out_of * most
    if scaled > most and not book.allows_extra:
        return f"{most:.2f}", "Capped at the maximum, as extra credit cannot be imported"
    new = f"{rounded(scaled, most):.2f}"
    if scaled > most:
        return new, f"Given {new}, which is above the maximum"
    return new, f"Changed from {old} to {new}" if old and parse_number(old) != float(new) else ""
