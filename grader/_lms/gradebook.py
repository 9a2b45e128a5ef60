"""Filling scores into the TA's own gradebook. What differs by platform is a `Gradebook`."""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader._base.errors import InputError, nearest
from grader._base.facts import FlagKind
from grader._base.table import Table, as_csv, folded, parse_number
from grader._base.text import listed, visible
from grader._intake.identity import Directory, may_be_a_group
from grader._intake.roster import Person, people_in
from grader._intake.worksheet import Progress
from grader._lms.holding_back import NOT_IN_DOWNLOAD, REOPENED, has_flag, reason_to_hold_back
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
    advice: str = ""  # on the upload


@dataclass(frozen=True)
class Filled:
    text: str
    count: int
    notices: list[str]


def fill(
    book: Gradebook,
    results: Sequence[Grade],
    feedback: Callable[[Grade], str],
    *,
    ignores_proposals: bool = False,
) -> Filled:
    """Only what is to change, as the download may be older than other grades on the platform.
    The file is UTF-8 with commas, which every platform takes without being told."""
    people = people_in(book.table)
    owners, unmatched = _owners(people.values(), results, book.matches_names)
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
        own = owners.get(person, [])
        if why := _reason_to_leave(person.progress, own):
            notices.append(f"Left alone, as {why}: {person.name}")
            continue
        cell, notice = _cell(book, row, own, doubt, ignores_proposals)
        if cell is not None:
            text = feedback(_with_work(own)[0]) if book.feedback_columns else ""
            new = {index: form(text) for index, form in book.feedback_columns.items()}
            new[book.column] = cell
            rows.append([new.get(index, old) for index, old in enumerate(row)])
        if notice:
            notices.append(f"{notice}: {person.name}")
    uploaded = ([row[i] for i in book.uploaded_columns] for row in (book.table.header, *rows))
    return Filled(as_csv(uploaded), len(rows) - len(book.uploaded_rows), [*map(visible, notices)])


def _owners(
    people: Iterable[Person], results: Sequence[Grade], by_name: bool
) -> tuple[dict[Person, list[Grade]], list[tuple[Grade, str]]]:
    """Each person's results, and those that are nobody's, each with a notice."""
    directory = Directory(people)
    owners: dict[Person, list[Grade]] = {}
    unmatched = []
    folders = [each.student for each in results if not each.platform and _has_work([each])]
    logins = directory.logins_in(folders)
    for result in results:
        found = directory.with_id(result.student, result.platform, result.platform_id)
        if not found and result.student in logins:
            found = directory.with_id(result.student, result.platform, logins[result.student])
        if by_name and not found:
            found = directory.named(result.name or result.student)
        is_one_member = has_flag(result, FlagKind.GROUP_WORK)
        members = [] if is_one_member else directory.members(result.student, result.platform)
        for person in members or (found if len(found) == 1 else []):
            owners.setdefault(person, []).append(result)
        if not members and len(found) != 1:
            known_as = f" (id {result.platform_id})" if result.platform_id else ""
            problem = "Fits several rows of" if found else "Not in"
            unmatched.append((result, f"{problem} the gradebook: {result.student}{known_as}"))
    return owners, unmatched


def _reason_to_leave(progress: Progress, own: Sequence[Grade]) -> str:
    """By the gradebook's own word, which may be newer than the download and the roster."""
    if progress.is_locked:
        return "the grade is locked or overridden on the platform"
    if progress.is_reopened:
        return REOPENED
    is_missing = progress.has_work and not _has_work(own) and not any(r.excused for r in own)
    return NOT_IN_DOWNLOAD if is_missing else ""


def _doubt_about_absences(owners: Mapping[Person, list[Grade]], unmatched: Sequence[Grade]) -> str:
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


def _has_work(results: Sequence[Grade]) -> bool:
    return any(each.platform or each.status is not Status.NO_SUBMISSION for each in results)


def _with_work(results: list[Grade]) -> list[Grade]:
    return [each for each in results if each.status is not Status.NO_SUBMISSION] or results[:1]


def as_html(text: str) -> str:
    """For a cell that the platform shows as HTML."""
    return f"<pre>{html.escape(text)}</pre>"


def chosen_column(table: Table, names: Mapping[int, Sequence[str]], title: str | None) -> int:
    """The one that is meant, of the columns that hold grades. `names` is what each goes by."""
    fitting = [i for i, own in names.items() if not title or folded(title) in map(folded, own)]
    if len(fitting) == 1:
        return fitting[0]
    titles = [table.header[index] for index in fitting or names]
    if not titles:
        raise InputError(f"{table.path} has no assignment column. Create it on the platform first.")
    if title and not fitting:
        raise InputError(f"{table.path} has no column '{title}'. {nearest(title, titles)}")
    raise InputError(
        f"{table.path} has several assignments. Choose with --column: "
        + ", ".join(f"'{each}'" for each in titles)
    )


def _cell(
    book: Gradebook, row: Sequence[str], owners: list[Grade], doubt: str, ignores_proposals: bool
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
    if why := reason_to_hold_back(result, ignores_proposals=ignores_proposals):
        return None, f"Left alone, as {why}"
    if result.status is Status.NO_SUBMISSION and not result.adjustments:
        if old.strip("-") and parse_number(old) != 0:  # any grade, even one that we cannot read
            return None, f"Left as {old}, though no source was handed in"
        if doubt and not _has_work([result]):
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
