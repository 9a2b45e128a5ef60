"""Matching submissions with the people of a roster. One that is in doubt is given to nobody."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from unicodedata import normalize

from grader._base.facts import Flag, FlagKind
from grader._base.table import folded
from grader._base.text import listed, slug
from grader._intake.names import as_moodle_writes_it, is_canvas_name_of, name_words, without_accents
from grader._intake.roster import Person, plain_id
from grader._intake.submission import Submission

# Moodle numbers people anew for each assignment, and Brightspace's numbers are in no list.
WITH_PRIVATE_NUMBERS = ("moodle", "brightspace")


class Directory:
    """The people of a roster or a gradebook."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = {}
        self._groups: dict[tuple[str, str], dict[str, list[Person]]] = {}
        self._teams: dict[str, list[Person]] = {}
        for person in dict.fromkeys(people):
            keys = [("name", folded(person.name)), *_loose_keys(person.name)]
            for key in dict.fromkeys((*keys, *(("id", alias) for alias in person.aliases))):
                self._index.setdefault(key, []).append(person)
            for group in person.groups:
                self._teams.setdefault(group, []).append(person)
                for key in _group_keys(group):
                    self._groups.setdefault(key, {}).setdefault(group, []).append(person)

    def named(self, name: str) -> list[Person]:
        """Those with exactly this name, or else with it in another order or spelling."""
        keys = [("name", folded(name)), *_loose_keys(name)] if name.strip() else []
        return next((self._index[key] for key in keys if key in self._index), [])

    def with_alias(self, alias: str) -> list[Person]:
        return self._index.get(("id", alias), [])

    def members(self, student: str, platform: str) -> list[Person]:
        """The members of the Moodle group that a hand-in is named after, if it is a group's."""
        if platform != "moodle":
            return []
        fitting = next((self._groups[k] for k in _group_keys(student) if k in self._groups), {})
        if len(fitting) != 1:  # two groups may differ only in what Moodle drops from their names
            return []
        (members,) = fitting.values()
        return members if members[0].team or not self.named(student) else []

    def canvas_group(self, name: str, member_id: str) -> tuple[str, list[Person]]:
        """The group that a Canvas file is named after, if the roster has that member in it.

        If the roster does not have that member at all, they have left, and the name must do.
        """
        if uploaders := [each for each in self.with_alias(member_id) if each.id == member_id]:
            teams = [t for each in uploaders for t in each.groups if is_canvas_name_of(name, t)]
        else:
            teams = [team for team in self._teams if slug(team).replace("-", "") == name]
        is_clear = len(teams) == 1 and all(each.id for each in self._teams[teams[0]])
        return (teams[0], self._teams[teams[0]]) if is_clear else ("", [])

    def logins_in(self, folders: Sequence[str]) -> dict[str, str]:
        """The login in each folder that is named `<prefix>-<login>`, as Classroom names clones.

        Both halves may hold hyphens, so the prefix is the one that most of the folders share and
        that leaves the most logins. Numbers prove nothing, as `lab-team-7` is not student 7's.
        """

        def is_login(text: str) -> bool:
            return ("id", plain_id(text)) in self._index

        return _without_shared_prefix(folders, is_login)

    def teams_in(self, folders: Sequence[str]) -> dict[str, tuple[str, list[Person]]]:
        """The team and its members, for each clone that is named `<prefix>-<team>`. A team that is
        only a number proves nothing, as `lab-7` may as well be student 7's."""
        by_slug: dict[str, dict[str, list[Person]]] = {}
        for team, members in self._teams.items():
            by_slug.setdefault(slug(team), {})[team] = members
        known = {s: teams for s, teams in by_slug.items() if len(teams) == 1 and not s.isdecimal()}
        of_one = self.logins_in(folders)
        free = [f for f in folders if not (self.with_id(f, "", of_one.get(f, "")) or self.named(f))]
        rests = _without_shared_prefix(free, lambda text: slug(text) in known)
        return {
            folder: next(iter(known[slug(rest)].items()))
            for folder, rest in rests.items()
            if slug(rest) in known
        }

    def with_id(
        self, student: str, platform: str, platform_id: str, name: str = ""
    ) -> list[Person]:
        """The people with this id: several if, say, it is one's number and another's login.

        `name` is what a roster called the student.
        """
        wanted = plain_id(platform_id or student)
        found = [
            person
            for person in self._index.get(("id", wanted), [])
            if _may_be(person, student if platform else name or student, platform, wanted)
        ]
        confirmed = [p for p in found if plain_id(student) in p.aliases or p in self.named(student)]
        if not confirmed and platform in WITH_PRIVATE_NUMBERS and self.named(student):
            # The number fits by chance, if somebody else has just that name.
            return [person for person in found if person.platform == platform]
        return confirmed or found


def _without_shared_prefix(
    folders: Sequence[str], is_known: Callable[[str], bool]
) -> dict[str, str]:
    cuts = [
        (name[: dash.end()].casefold(), name, name[dash.end() :])
        for name in folders
        if not is_known(name)
        for dash in re.finditer("-", name)
    ]
    shared = Counter(prefix for prefix, _, _ in cuts)
    fits = Counter(
        prefix
        for prefix, _, rest in cuts
        if is_known(rest) and not rest.isdecimal() and shared[prefix] * 2 > len(folders)
        # A lone `mary-ann` is more likely somebody's whole name than a clone of ann's.
        if shared[prefix] > 1 or prefix.count("-") > 1
    )
    best = max(fits, key=lambda prefix: (fits[prefix], -len(prefix)), default=None)
    return {name: rest for prefix, name, rest in cuts if prefix == best}


def _group_keys(group: str) -> list[tuple[str, str]]:
    """The keys by which to look a group up, strictest first.

    The order of words counts: `Lab 1 Team 2` is not `Lab 2 Team 1`.
    """
    name = _as_in_the_zip(group)
    return [("exact", name), ("loose", without_accents(name))]


def _as_in_the_zip(team: str) -> str:
    """A team's name in a Moodle download, whose zip writer turns `?` and `*` into `_`."""
    return as_moodle_writes_it(re.sub(r"[?*]", "_", team))


def _loose_keys(name: str) -> list[tuple[str, str]]:
    """Keys for a name without its accents, its accented letters, or its apostrophes."""
    without_those_letters = "".join(filter(str.isascii, normalize("NFC", name)))
    spellings = [
        name,
        *([without_those_letters] if len(without_those_letters) * 2 > len(name) else []),
    ]
    keys = [" ".join(name_words(each)) for each in spellings]
    keys.append(" ".join(name_words(re.sub("['\u2019]", " ", name))))
    return [("loose name", key) for key in keys if key]


def _may_be(person: Person, student: str, platform: str, wanted: str) -> bool:
    if platform == person.platform == "canvas":
        return person.id == wanted
    if platform == "moodle" and person.team:
        return person.id == wanted and _is_a_members_copy(student, person)
    if platform == person.platform == "moodle" and person.id != wanted:
        return False
    is_private = platform in WITH_PRIVATE_NUMBERS
    is_the_rows_own = person.id == wanted and person.platform == "moodle"
    is_another_platforms = person.id == wanted and platform and person.platform
    if not (is_private or is_the_rows_own or is_another_platforms):
        return True
    # Such a number may equal a stranger's by chance, so the names must not disagree.
    return may_be_one_name(student, person.name)


def may_be_one_name(one: str, other: str) -> bool:
    """Whether two names share a word, or one of them has no real words."""
    anonymous = {"participant"}  # all that such a download calls anybody
    ours, theirs = ({w for w in name_words(n) if w.isalpha() and w[1:]} for n in (one, other))
    ours -= anonymous
    return not (ours and theirs) or not ours.isdisjoint(theirs)


def _is_a_members_copy(student: str, person: Person) -> bool:
    """Whether a Moodle team's hand-in is named after this member, so that the number is theirs.

    An older Moodle gives each member a copy, with the team's name before or after their own.
    """
    team, name = as_moodle_writes_it(person.team), student.removesuffix(f" ({person.id})")
    is_their_name = name_words(name) == name_words(person.name)
    return is_their_name or name.startswith(f"{team}-") or name.endswith(f"-{team}")


def may_be_a_group(student: str, platform: str, person: Person) -> bool:
    """Whether Canvas work has this person's id but another name, as a group's work does."""
    return platform == "canvas" and person.has_name and not is_canvas_name_of(student, person.name)


def with_roster(
    submissions: Sequence[Submission], roster: Sequence[Person], due: datetime | None
) -> list[Submission]:
    """The submissions with what the roster knows of each.

    A group's is copied for each member, and an empty one is added for each absent student.
    """
    directory, result, present = Directory(roster), [], set()
    folders = [each.student for each in submissions if not each.platform]
    logins, teams = directory.logins_in(folders), directory.teams_in(folders)
    for each in submissions:
        team, members = teams.get(each.student, (each.student, []))
        if members := members or directory.members(each.student, each.platform):
            flags = (*each.flags, Flag(FlagKind.GROUP_WORK, (members[0].team or team,)))
            own = replace(each, platform_id="", flags=flags)
            result += [_known_as(replace(own, student=one.name), one, due) for one in members]
            present.update(members)
            continue
        # A name is enough only where there is no id to contradict it.
        has_id = each.platform == "canvas" or each.platform == roster[0].platform == "moodle"
        known_by = each.platform_id or logins.get(each.student, "")
        found = directory.with_id(each.student, each.platform, known_by) or [
            person for person in directory.named(each.student) if not (has_id and person.id)
        ]
        present.update(found)
        if len(found) == 1:
            result.append(_known_as(each, found[0], due))
        else:
            people = " or ".join(f"{person.name} ({person.id})" for person in found)
            kind = FlagKind.FITS_SEVERAL_PEOPLE if found else FlagKind.NOT_ON_ROSTER
            flags = (*each.flags, Flag(kind, (people,)))
            result.append(replace(each, flags=flags, fits=tuple(found)))
    absent = (person for person in roster if person not in present)
    doubtful = (FlagKind.NOT_ON_ROSTER, FlagKind.POSSIBLE_GROUP)
    unclear = [each.student for each in result if any(f.kind in doubtful for f in each.flags)]
    doubt = (Flag(FlagKind.WORK_MAY_BE_ELSEWHERE, (listed(unclear),)),) if unclear else ()
    return result + [_without_work(person, doubt) for person in absent]


def _without_work(person: Person, doubt: tuple[Flag, ...]) -> Submission:
    if person.progress.is_reopened:
        doubt = (Flag(FlagKind.REOPENED),)
    elif person.progress.has_work:
        doubt = (Flag(FlagKind.NOT_IN_DOWNLOAD), *doubt)
    return Submission(student=person.name, platform_id=person.id, flags=doubt, fits=(person,))


def _known_as(submission: Submission, person: Person, due: datetime | None) -> Submission:
    flags, late_by = list(submission.flags), person.progress.late_by(due)
    if person.progress.is_reopened:  # the row no longer tells when this work came
        flags.append(Flag(FlagKind.REOPENED))
    if person.progress.is_draft:
        flags.append(Flag(FlagKind.DRAFT))
    if may_be_a_group(submission.student, submission.platform, person):
        flags.append(Flag(FlagKind.POSSIBLE_GROUP, (person.name,)))
    return replace(
        submission,
        name=person.name,
        platform_id=submission.platform_id or person.id,
        late=submission.late or late_by is not None,
        late_by=late_by,
        own_due=person.progress.due,
        flags=tuple(flags),
        fits=(person,),
    )


def with_replacements(submissions: Sequence[Submission]) -> list[Submission]:
    """Work given beside a download, under one of its students' ids, takes the place of theirs."""
    uploaded = {each.platform_id for each in submissions if each.platform and each.platform_id}
    instead = {s.student: s for s in submissions if not s.platform and s.student in uploaded}
    flag = Flag(FlagKind.REPLACED_UPLOAD)
    return [
        replace(each, parts=instead[each.platform_id].parts, flags=(*each.flags, flag))
        if each.platform and each.platform_id in instead
        else each
        for each in submissions
        if instead.get(each.student) is not each
    ]


def told_apart(submissions: Sequence[Submission]) -> list[Submission]:
    """The submissions with unique student names: namesakes get their id or a number added."""
    names = Counter(each.student for each in submissions)
    seen: Counter[str] = Counter()
    result = []
    for each in submissions:
        name = each.student
        if names[name] > 1 and each.platform_id:
            name = f"{name} ({each.platform_id})"
        seen[name] += 1
        unique = name if seen[name] == 1 else f"{name} ({seen[name]})"
        shared = each.student if name != each.student else ""
        result.append(replace(each, student=unique, name=each.name or shared))
    return result
