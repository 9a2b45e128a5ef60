"""Matching results with the rows of a gradebook. A result that is in doubt gets no row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader._base.facts import FlagKind
from grader._intake.identity import Directory
from grader._intake.names import name_words
from grader._intake.roster import Person, plain_id
from grader._lms.holding_back import has_flag
from grader._lms.outgoing import Outgoing
from grader._marking.results import CoursePerson, Grade
from grader._marking.run import Status


@dataclass(frozen=True)
class Matches:
    owners: dict[Person, list[Grade]] = field(default_factory=dict)
    unmatched: list[tuple[Grade, str]] = field(default_factory=list)  # each with a notice
    # Students who left both the roster and the gradebook.
    dropped: list[Grade] = field(default_factory=list)


def has_work(results: Sequence[Grade]) -> bool:
    return any(each.platform or each.status is not Status.NO_SUBMISSION for each in results)


def match(rows: Iterable[Person], outgoing: Outgoing, *, by_name: bool) -> Matches:
    directory, matches = Directory(rows), Matches()
    folders = [each.student for each in outgoing.grades if not each.platform and has_work([each])]
    logins = directory.logins_in(folders)
    for result in outgoing.grades:
        known_as = result.student + (f" (id {result.platform_id})" if result.platform_id else "")
        if outgoing.is_in_doubt(result):
            why = outgoing.reason_to_hold_back(result)
            matches.unmatched.append((result, f"Held back, as {why}: {known_as}"))
            continue
        found = directory.with_id(result.student, result.platform, result.platform_id, result.name)
        if not found and result.student in logins:
            found = directory.with_id(result.student, result.platform, logins[result.student])
        if person := outgoing.people.get(result.person):
            found = _by_the_roster_too(directory, person, result, found)
        has_dropped = person is not None and person.standing == "dropped"
        if by_name and not found and not has_dropped:  # whose name may now be only a namesake's
            found = directory.named(result.name or result.student)
        is_one_member = has_flag(result, FlagKind.GROUP_WORK)
        members = [] if is_one_member else directory.members(result.student, result.platform)
        if members or len(found) == 1:
            for row in members or found:
                matches.owners.setdefault(row, []).append(result)
        elif not found and has_dropped:
            matches.dropped.append(result)
        else:
            problem = "Fits several rows of" if found else "Not in"
            matches.unmatched.append((result, f"{problem} the gradebook: {known_as}"))
    return matches


def _by_the_roster_too(
    directory: Directory, person: CoursePerson, result: Grade, by_hand_in: list[Person]
) -> list[Person]:
    """The row on which all of the person's ids agree, or else every row that one of them fits."""
    by_alias = [_with_alias(directory, alias, person.name) for alias in person.aliases]
    fitting = [rows for rows in by_alias if rows]
    if not fitting:
        return by_hand_in
    is_own_upload = bool(result.platform) and not has_flag(result, FlagKind.GROUP_WORK)
    if is_own_upload and by_hand_in:
        fitting.append(by_hand_in)
    elif is_own_upload and result.platform == fitting[0][0].platform:
        return []  # it lacks the platform's own number, as another assignment's worksheet does
    every = list(dict.fromkeys(row for rows in fitting for row in rows))
    return [row for row in every if all(row in rows for rows in fitting)] or every


def _with_alias(directory: Directory, alias: str, name: str) -> list[Person]:
    """The rows that have this id, and whose name does not rule them out.

    Moodle's participant number never counts, as it holds for one assignment only. Any other number
    may be a stranger's in another column, so the names must then share a word.
    """
    wanted = plain_id(alias)

    def is_theirs(row: Person) -> bool:
        if row.platform == "moodle" and row.id == wanted:
            return False
        is_alike = not set(name_words(name)).isdisjoint(name_words(row.name))
        return is_alike or not (row.has_name and wanted.isdecimal())

    return list(filter(is_theirs, directory.with_id(name, "", alias, name)))
