"""A course's students: who each one is across its assignments, and across its rosters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.text import visible
from grader._course.course import COURSE_FILE, Course
from grader._intake.identity import Directory
from grader._intake.names import name_words
from grader._intake.roster import Person, plain_id
from grader._intake.submission import Submission
from grader._lms.canvas import is_anonymous
from grader._marking.hand_in import BY_ID, BY_NAME, HandIn, latest
from grader._marking.results import CoursePerson


def roster_file(course: Course, named: str) -> Path | None:
    """The roster that course.yaml names, or else roster.csv, if there is one."""
    if named:
        if not (path := course.folder / named).is_file():
            raise InputError(f"{COURSE_FILE} names the roster {path}, which is not there.")
        return path
    found = [path for path in sorted(course.folder.glob("*")) if path.stem.lower() == "roster"]
    tables = [path for path in found if path.suffix.lower() in (".csv", ".tsv", ".txt")]
    if tables[1:]:
        raise InputError(
            f"{tables[0]} and {tables[1].name} could both be the roster. Remove one, or name one "
            f"under `roster:` in {COURSE_FILE}."
        )
    if not tables and (sheets := [p for p in found if p.suffix.lower() in (".xlsx", ".ods")]):
        raise InputError(f"{sheets[0]} cannot be read. Save it as roster.csv.")
    return next(iter(tables), None)


class Register:
    """Today's roster, and those who were on an earlier one and have dropped the course."""

    def __init__(
        self, roster: Sequence[Person], earlier: Sequence[CoursePerson], *, is_afresh: bool = False
    ) -> None:
        """Match today's roster with the `earlier` people, so that each keeps their key.

        With `is_afresh`, a student who has left while a namesake is listed is taken to be that
        namesake, with a corrected id.
        """
        self.as_given = list(roster)
        self.roster = list(dict.fromkeys(map(_for_the_whole_term, roster)))
        known = {_as_a_row(p): p for p in earlier if p.standing != "unlisted" and roster}
        now, lookalikes = Directory(self.roster), _lookalikes(list(known), self.roster)
        was = {today: then for then, today in counterparts(list(known), self.roster).items()}
        self.people: dict[Person, CoursePerson] = {}
        taken = {each.key for each in known.values()}
        for person in self.roster:
            # A key outlasts a new spelling or another kind of id, if it is clear whose it was.
            if person in was:
                key = known[was[person]].key
            else:
                key = _unused(person.id or person.name, taken)
            aliases = tuple(sorted(map(visible, person.aliases)))
            self.people[person] = CoursePerson(
                key=key, name=visible(person.name), id=visible(person.id), aliases=aliases
            )
        self.warnings = []
        for row in (row for row in known if not lookalikes[row]):
            if now.named(row.name) and is_afresh:
                continue
            self.people[row] = structs.replace(known[row], standing="dropped")
            if now.named(row.name) and known[row].standing != "dropped":
                self.warnings.append(
                    f"{row.name} ({row.id}) has left the roster, and a namesake is on it. If that "
                    "is one student with a corrected id, give --afresh once."
                )
        self.directory = Directory(self.people)
        self.keys = {each.key for each in self.people.values()}
        self.digest = digest(self.as_given, list(self.people.values()))

    def with_worksheet(self, worksheet: Sequence[Person]) -> dict[Person, list[CoursePerson]]:
        """The rows to match one assignment's work against, with the people that each may be.

        A Moodle worksheet's rows stand in for the roster's, as only they have that assignment's
        numbers.
        """
        fitting = {row: _same_people(_for_the_whole_term(row), self.directory) for row in worksheet}
        claims = Counter(found[0] for found in fitting.values() if len(found) == 1)
        rows: dict[Person, list[CoursePerson]] = {}
        for row, found in fitting.items():
            if len(found) == 1 == claims[found[0]]:
                row = replace(row, aliases=row.aliases | found[0].aliases)
            elif len(found) == 1:  # two rows fit one person, so each may be somebody else
                found = found * 2
            rows[row] = [self.people[each] for each in found]
        if any(map(_is_nameless, worksheet)):  # then anybody on the roster may have handed in
            return rows
        covered = {each for found in fitting.values() for each in found}
        return rows | {row: [each] for row, each in self.people.items() if row not in covered}

    def identify(self, hand_in: HandIn) -> HandIn:
        """Find the person for a hand-in that was graded without this roster."""
        student, platform, known_by = hand_in.student, hand_in.platform, hand_in.platform_id
        found = self.directory.with_id(student, platform, known_by, hand_in.name) or [
            each
            for each in self.directory.named(hand_in.name or student)
            if not (platform == "canvas" and each.id)
        ]
        keys = tuple(self.people[each].key for each in found)
        if keys[1:]:
            return structs.replace(hand_in, person="", may_be=keys)
        alone = Submission(
            student=student, name=hand_in.name, platform=platform, platform_id=known_by
        )
        return structs.replace(hand_in, person=keys[0] if keys else unlisted_key(alone), may_be=())


def counterparts(earlier: Sequence[Person], roster: Sequence[Person]) -> dict[Person, Person]:
    """Today's row for each row of an earlier list, where there is no doubt."""
    forth, back = _lookalikes(earlier, roster), _lookalikes(roster, earlier)
    return {then: now[0] for then, now in forth.items() if len(now) == 1 and back[now[0]] == [then]}


def _lookalikes(people: Sequence[Person], others: Sequence[Person]) -> dict[Person, list[Person]]:
    """For each of the people, those in another list who may be them."""
    directory = Directory(others if people else ())
    # If all ids have changed, it is another kind of list, and names must do.
    keeps_ids = 1 in (len(people), len(others)) or any(
        directory.with_alias(alias) for each in people for alias in each.aliases
    )

    def may_be(one: Person, other: Person) -> bool:
        have_ids = keeps_ids and one.aliases and other.aliases
        return not (have_ids and one.aliases.isdisjoint(other.aliases))

    return {one: [p for p in _same_people(one, directory) if may_be(one, p)] for one in people}


def _for_the_whole_term(person: Person) -> Person:
    """The row without a worksheet's number and status, which hold for one assignment only."""
    if person.platform != "moodle":
        return person
    aliases = person.aliases - {person.id}
    return Person(person.name, "", min(aliases, key=len, default=""), aliases, person.groups)


def _is_nameless(row: Person) -> bool:
    """Whether the row is from an anonymous worksheet, which has only `Participant 33`."""
    return row.platform == "moodle" and not row.has_name


def _as_a_row(person: CoursePerson) -> Person:
    return Person(person.name, "", person.id, frozenset(person.aliases))


def _same_people(person: Person, directory: Directory) -> list[Person]:
    """Those in another list who may be this person: by an id, or else by name."""
    named = directory.named(person.name)
    shared = Counter(each for alias in person.aliases for each in directory.with_alias(alias))
    # Two lists may number their people in different ways, so a number alone proves nothing.
    with_id = [p for p in shared if p in named or not _share_only_a_number(p, person)]
    if with_id:
        most = max(shared[each] for each in with_id)
        best = [each for each in with_id if shared[each] == most]
        return [each for each in best if each in named] or best
    return [each for each in named if not _have_other_addresses(each, person)]


def _share_only_a_number(one: Person, other: Person) -> bool:
    shared = one.aliases & other.aliases
    has_no_word_in_common = set(name_words(one.name)).isdisjoint(name_words(other.name))
    return len(shared) == 1 and min(shared).isdecimal() and has_no_word_in_common


def _have_other_addresses(one: Person, other: Person) -> bool:
    """Whether two namesakes both have an address at one school, and so are two people."""
    ours, theirs = ({a.partition("@")[2] for a in p.aliases if "@" in a} for p in (one, other))
    return not ours.isdisjoint(theirs)


def _unused(wanted: str, taken: set[str]) -> str:
    key, number = visible(wanted), 1
    while key in taken:
        number += 1
        key = f"{visible(wanted)} ({number})"
    taken.add(key)
    return key


def unlisted_key(submission: Submission) -> str:
    """The key of somebody on no roster: a lasting id, or else their name, or else ""."""
    if is_anonymous(submission) or any(map(_is_nameless, submission.fits)):
        return ""
    rows = [_for_the_whole_term(row) for row in submission.fits]
    if len(rows) == 1 and rows[0].id:
        return visible(BY_ID + rows[0].id)
    if submission.platform not in ("", "moodle") and submission.platform_id:
        return visible(BY_ID + plain_id(submission.platform_id))
    return _name_key(submission.name or submission.student)


def _name_key(name: str) -> str:
    return visible(BY_NAME + (" ".join(name_words(name)) or name))


def with_unlisted_people(
    hand_ins: Sequence[HandIn],
) -> tuple[dict[str, tuple[str, tuple[str, ...]]], list[CoursePerson]]:
    """Work out who the people on no roster are.

    Returns `(person, may_be)` for each of their keys, and those people. A name alone is one person
    across the term, unless some assignment shows two who have it.
    """
    unlisted = [h for h in latest(hand_ins) if h.person.startswith((BY_ID, BY_NAME))]
    bearers: dict[str, set[str]] = {}  # the ids that each name is seen with
    for each in unlisted:
        if each.person.startswith(BY_ID):
            for name in (each.name or each.student, each.person.removeprefix(BY_ID)):
                bearers.setdefault(_name_key(name), set()).add(each.person)
    uses = Counter((each.assignment, each.person) for each in unlisted)
    shared = {key for (_, key), count in uses.items() if count > 1}
    shared |= {k for a, k in uses if any((a, other) in uses for other in bearers.get(k, ()))}
    meanings: dict[str, tuple[str, tuple[str, ...]]] = {}
    people: dict[str, CoursePerson] = {}
    for each in unlisted:
        fitting = sorted(bearers.get(each.person, [each.person]))
        if each.person in shared or fitting[1:]:
            meanings[each.person] = "", tuple(key for key in fitting if key != each.person)
            continue
        meanings[each.person] = fitting[0], ()
        if fitting[0] == each.person:
            people.setdefault(each.person, _unlisted(each))
    return meanings, list(people.values())


def _unlisted(hand_in: HandIn) -> CoursePerson:
    known_by = hand_in.person.removeprefix(BY_ID) if hand_in.person.startswith(BY_ID) else ""
    return CoursePerson(
        key=hand_in.person,
        name=hand_in.name or hand_in.student,
        id=known_by,
        aliases=(known_by,) if known_by else (),
        standing="unlisted",
    )
