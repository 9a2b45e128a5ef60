"""Whose work a submission is. Where that is in doubt, it is nobody's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from unicodedata import normalize

from grader._base.facts import Flag, FlagKind
from grader._base.table import folded
from grader._base.text import listed
from grader._intake.names import as_moodle_writes_it, is_canvas_name_of, name_words, without_accents
from grader._intake.roster import Person, plain_id
from grader._intake.submission import Submission


class Directory:
    """The people of a roster or a gradebook."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = {}
        self._groups: dict[tuple[str, str], dict[str, list[Person]]] = {}
        for person in dict.fromkeys(people):
            keys = [("name", folded(person.name)), *_loose_keys(person.name)]
            for key in dict.fromkeys((*keys, *(("id", alias) for alias in person.aliases))):
                self._index.setdefault(key, []).append(person)
            for group in person.groups:
                for key in _group_keys(group):
                    self._groups.setdefault(key, {}).setdefault(group, []).append(person)

    def named(self, name: str) -> list[Person]:
        """Those with exactly this name, or else with it in another order or spelling."""
        keys = [("name", folded(name)), *_loose_keys(name)] if name.strip() else []
        return next((self._index[key] for key in keys if key in self._index), [])

    def members(self, student: str, platform: str) -> list[Person]:
        """Moodle names a group's one hand-in after the group."""
        if platform != "moodle":
            return []
        fitting = next((self._groups[k] for k in _group_keys(student) if k in self._groups), {})
        if len(fitting) != 1:  # two groups may differ only in what Moodle drops from their names
            return []
        (members,) = fitting.values()
        return members if members[0].team or not self.named(student) else []

    def logins_in(self, folders: Sequence[str]) -> dict[str, str]:
        """GitHub Classroom and Classroom 50 name each clone `<prefix>-<login>`.

        Both halves may hold hyphens, so the prefix is the one that most of the folders share and
        that leaves the most logins. Numbers prove nothing, as `lab-team-7` is not student 7's.
        """

        def is_login(text: str) -> bool:
            return ("id", plain_id(text)) in self._index

        cuts = [
            (name[: dash.end()].casefold(), name, name[dash.end() :])
            for name in folders
            if not is_login(name)
            for dash in re.finditer("-", name)
        ]
        shared = Counter(prefix for prefix, _, _ in cuts)
        fits = Counter(
            prefix
            for prefix, _, rest in cuts
            if is_login(rest) and not rest.isdecimal() and shared[prefix] * 2 > len(folders)
            # By itself, `mary-ann` is somebody's whole name sooner than a clone of ann's.
            if shared[prefix] > 1 or prefix.count("-") > 1
        )
        best = max(fits, key=lambda prefix: (fits[prefix], -len(prefix)), default=None)
        return {name: rest for prefix, name, rest in cuts if prefix == best}

    def with_id(self, student: str, platform: str, platform_id: str) -> list[Person]:
        """More than one, if the id is one person's number and another's login, say."""
        wanted = plain_id(platform_id or student)
        found = [
            person
            for person in self._index.get(("id", wanted), [])
            if _may_be(person, student, platform, wanted)
        ]
        confirmed = [p for p in found if plain_id(student) in p.aliases or p in self.named(student)]
        return confirmed or found


def _group_keys(group: str) -> list[tuple[str, str]]:
    """The closest first. The order of words counts: `Lab 1 Team 2` is not `Lab 2 Team 1`."""
    name = as_moodle_writes_it(group)
    return [("exact", name), ("loose", without_accents(name))]


def _loose_keys(name: str) -> list[tuple[str, str]]:
    """A site may drop a name's accents, its accented letters, or its apostrophes and hyphens."""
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
    if platform != "brightspace" and not (platform and person.platform):
        return True
    if person.id != wanted and platform != "brightspace":
        return platform != person.platform
    # A Moodle group's number, or another platform's, may equal a stranger's by chance.
    ours, theirs = (
        {w for w in name_words(n) if w.isalpha() and w[1:]} for n in (student, person.name)
    )
    return not (ours and theirs) or not ours.isdisjoint(theirs)


def _is_a_members_copy(student: str, person: Person) -> bool:
    """In team work the number is the team's, unless the name is this member's. An older Moodle
    gives each member a copy, with the team's name before or after their own."""
    team, name = as_moodle_writes_it(person.team), student.removesuffix(f" ({person.id})")
    is_their_name = name_words(name) == name_words(person.name)
    return is_their_name or name.startswith(f"{team}-") or name.endswith(f"-{team}")


def may_be_a_group(student: str, platform: str, person: Person) -> bool:
    """Canvas files a group's work under the group's name and one member's id."""
    has_name = plain_id(person.name) not in person.aliases
    return platform == "canvas" and has_name and not is_canvas_name_of(student, person.name)


def with_roster(
    submissions: Sequence[Submission], roster: Sequence[Person], due: datetime | None
) -> list[Submission]:
    """With what the roster knows of each, one for each member of a group, and the absent."""
    directory, result, present = Directory(roster), [], set()
    logins = directory.logins_in([each.student for each in submissions if not each.platform])
    for each in submissions:
        if members := directory.members(each.student, each.platform):
            flags = (*each.flags, Flag(FlagKind.GROUP_WORK, (members[0].team or each.student,)))
            own = replace(each, platform_id="", flags=flags)
            result += [_known_as(replace(own, student=one.name), one, due) for one in members]
            present.update(members)
            continue
        # A name is enough only where there is no id to contradict it.
        has_id = each.platform in ("canvas", "moodle")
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
            result.append(replace(each, flags=(*each.flags, Flag(kind, (people,)))))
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
    return Submission(student=person.name, platform_id=person.id, flags=doubt)


def _known_as(submission: Submission, person: Person, due: datetime | None) -> Submission:
    flags, late_by = list(submission.flags), person.progress.late_by(due)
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
        flags=tuple(flags),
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
    """Two students with one name stay two."""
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
