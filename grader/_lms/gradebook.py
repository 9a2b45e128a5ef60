"""Filling scores into the TA's own gradebook. What differs by platform is a `Gradebook`."""

import html
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from grader._base.errors import InputError
from grader._base.facts import FlagKind
from grader._base.table import Table, as_csv, parse_number
from grader._base.text import listed, points, visible
from grader._intake.identity import may_be_a_group
from grader._intake.roster import Person, people_in
from grader._lms.holding_back import NOT_IN_DOWNLOAD, REOPENED, has_flag
from grader._lms.outgoing import Outgoing
from grader._lms.rows import Matches, has_work, match
from grader._marking.points import rounded
from grader._marking.results import Grade
from grader._marking.run import Status


@dataclass(frozen=True)
class Gradebook:
    table: Table
    column: int
    most: Callable[[Sequence[str]], float]  # the points possible in a row
    excused: str | None  # what the cell says for an excusal, if it can
    allows_extra: bool
    uploaded_columns: Sequence[int]  # an import applies every cell, so the rest are left out
    uploaded_rows: Sequence[int] = ()  # besides those that get a grade
    feedback_columns: Mapping[int, Callable[[str], str]] = field(default_factory=dict)
    matches_names: bool = False  # where downloads and gradebooks share no id
    advice: str = ""  # what to tell the TA about uploading it


@dataclass(frozen=True)
class Filled:
    """One column's new grades."""

    book: Gradebook
    cells: Mapping[int, Mapping[int, str]]  # by row, then by column: the grade and any comment
    notices: list[str]


@dataclass(frozen=True)
class Upload:
    text: str
    repeated: int  # how many cells only say again what the download said


def fill(book: Gradebook, outgoing: Outgoing) -> Filled:
    people = people_in(book.table)
    matches = match(people.values(), outgoing, by_name=book.matches_names)
    # Absent students come from the roster, so they match even if no real work does.
    matched = [result for own in matches.owners.values() for result in own]
    strays = [result for result, _ in matches.unmatched if not outgoing.is_in_doubt(result)]
    if strays and (not matched or (has_work(strays) and not has_work(matched))):
        raise InputError(
            f"No student in the results has an id that is in {book.table.path}, so no score was "
            "filled in. Use the gradebook of the same course and assignment. Anonymous downloads "
            "have no ids, and students' folders must be named by id or login."
        )
    notices = [notice for _, notice in matches.unmatched]
    if matches.dropped:
        names = listed([each.name or each.student for each in matches.dropped])
        notices.append(f"Dropped the course: {names}")
    doubt = _doubt_about_absences(matches)
    cells, bearers = {}, Counter(person.name for person in people.values())
    for place, person in people.items():
        name = f"{person.name} ({person.id})" if bearers[person.name] > 1 else person.name
        own = matches.owners.get(person, [])
        if why := _reason_to_leave(person, own):
            notices.append(f"Left alone, as {why}: {name}")
            continue
        cell, notice = _cell(book, book.table.rows[place], own, doubt, outgoing)
        if cell is not None:
            text = outgoing.feedback(_with_work(own)[0]) if book.feedback_columns else ""
            comments = {index: form(text) for index, form in book.feedback_columns.items()}
            cells[place] = comments | {book.column: cell}
            if person.progress.rounded_lateness and not _with_work(own)[0].late:
                notices.append(f"Late by this worksheet, but graded as on time: {name}")
        if notice:
            notices.append(f"{notice}: {name}")
    if outgoing.results.course and outgoing.info:  # where nobody may have looked at the column
        out_of = outgoing.info.max_score
        maxima = {book.most(book.table.rows[place]) for place in cells} - {out_of}
        notices[:0] = [f"Scaled from {points(out_of)} points to {points(m)}" for m in maxima]
    return Filled(book, cells, [*map(visible, notices)])


def upload_of(filled: Sequence[Filled]) -> Upload:
    """The CSV file to upload, in UTF-8 with commas, which every platform takes.

    It has only the rows and columns that are to change, as the download may be older than other
    grades on the platform. A row must have a cell in each column, and a blank would erase a grade.
    So where only some of a student's grades are sent, the other cells repeat the download.
    """
    filled = [each for each in filled if each.cells] or filled[:1]
    book, graded = filled[0].book, [each.book.column for each in filled]
    at = book.uploaded_columns.index(book.column)
    columns = [*book.uploaded_columns[:at], *graded, *book.uploaded_columns[at + 1 :]]
    titles = {each.book.column: each.book.table.header[each.book.column] for each in filled}
    rows = [[titles.get(i, book.table.header[i]) for i in columns]]
    rows += [[book.table.rows[place][i] for i in columns] for place in book.uploaded_rows]
    places = sorted({place for each in filled for place in each.cells})
    for place in places:
        old = book.table.rows[place]
        new = {index: _with_decimal_point(old[index]) for index in graded}
        for each in filled:
            new |= each.cells.get(place, {})
        rows.append([new.get(index, old[index]) for index in columns])
    return Upload(as_csv(rows), sum(len(places) - len(each.cells) for each in filled))


def _with_decimal_point(cell: str) -> str:
    """The cell with a decimal point in place of a comma, like the new grades beside it."""
    number = parse_number(cell) if "," in cell else None
    return cell if number is None else f"{number:.15g}"


def _reason_to_leave(row: Person, own: Sequence[Grade]) -> str:
    """Why a row is to be left alone, or "". The gradebook may be newer than the download."""
    progress = row.progress
    if len({each.person for each in own}) > 1:
        return "the results of several students match"
    if progress.is_locked:
        return "the grade is locked or overridden on the platform"
    if progress.is_reopened:
        return REOPENED
    if any(each.late_by and not progress.could_be_late_by(each.late_by) for each in own):
        return "its lateness has changed (grade a fresh download with this worksheet)"
    is_missing = progress.has_work and not has_work(own) and not any(r.excused for r in own)
    return NOT_IN_DOWNLOAD if is_missing else ""


def _doubt_about_absences(matches: Matches) -> str:
    """Why somebody who seems to have handed in nothing may have handed in after all."""
    if strays := [each.student for each, _ in matches.unmatched if has_work([each])]:
        return f"the work of {listed(strays)} matches nobody"
    teams = [
        each.student
        for person, own in matches.owners.items()
        for each in own
        if may_be_a_group(
            each.student.removesuffix(f" ({each.platform_id})"), each.platform, person
        )
    ]
    teams += [each.student for each in matches.dropped if has_flag(each, FlagKind.POSSIBLE_GROUP)]
    return f"{listed(teams)} may be a group, to which Canvas would spread a 0" if teams else ""


def _with_work(results: list[Grade]) -> list[Grade]:
    return [each for each in results if each.status is not Status.NO_SUBMISSION] or results[:1]


def as_html(text: str) -> str:
    """The text for a cell that the platform shows as HTML."""
    return f"<pre>{html.escape(text)}</pre>"


def _cell(
    book: Gradebook, row: Sequence[str], owners: list[Grade], doubt: str, outgoing: Outgoing
) -> tuple[str | None, str]:
    """The new text, or None to leave the row out, and anything that the TA should know."""
    owners = _with_work(owners)
    if len(owners) != 1:
        return None, "Left alone, as " + (
            "several results match" if owners else "no result matches"
        )
    (result,), old = owners, row[book.column].strip().upper()
    if old in ("EX", "N/A"):
        return None, f"Left as {old}"
    if result.excused:
        return book.excused, "" if book.excused else "Excused, which must be entered by hand"
    if why := outgoing.reason_to_hold_back(result):
        return None, f"Left alone, as {why}"
    if result.status is Status.NO_SUBMISSION and not result.adjustments:
        if old.strip("-") and parse_number(old) != 0:  # any grade, even one that we cannot read
            return None, f"Left as {old}, though no source was handed in"
        doubt = outgoing.why_work_may_yet_come(result) or doubt
        if doubt and not has_work([result]):
            return None, f"Not given 0, as {doubt}"
        return "0.00", "Given 0, as no source was handed in"
    return _scaled(book, result.score or 0, result.max_score, book.most(row), old)


def _scaled(book: Gradebook, score: float, out_of: float, most: float, old: str) -> tuple[str, str]:
    scaled = most if score == out_of else score / out_of * most
    if scaled > most and not book.allows_extra:
        return f"{most:.2f}", "Capped at the maximum, as extra credit cannot be imported"
    new = f"{rounded(scaled, most):.2f}"
    if scaled > most:
        return new, f"Given {new}, which is above the maximum"
    return new, f"Changed from {old} to {new}" if old and parse_number(old) != float(new) else ""
