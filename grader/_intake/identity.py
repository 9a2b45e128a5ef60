"""Whose work a submission is. Where that is in doubt, it is nobody's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import normalize

from grader._base.facts import Flag, FlagKind
from grader._base.table import folded
from grader._base.text import listed
from grader._intake.names import is_canvas_name_of, name_words
from grader._intake.roster import Person, plain_id
from grader._intake.submission import Submission


class Directory:
    """The people of a roster or a gradebook."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._index: dict[tuple[str, str], list[Person]] = {}
        for person in dict.fromkeys(people):
            keys = [("name", folded(person.name)), *_loose_keys(person.name)]
            keys += [("group", " ".join(name_words(group))) for group in person.groups]
            for key in dict.fromkeys((*keys, *(("id", alias) for alias in person.aliases))):
                self._index.setdefault(key, []).append(person)

    def named(self, name: str) -> list[Person]:
        """Those with exactly this name, or else with it in another order or spelling."""
        keys = [("name", folded(name)), *_loose_keys(name)] if name.strip() else []
        return next((self._index[key] for key in keys if key in self._index), [])

    def members(self, student: str, platform: str) -> list[Person]:
        """Moodle names a group's one hand-in after the group."""
        is_possible = platform == "moodle" and name_words(student) and not self.named(student)
        return self._index.get(("group", " ".join(name_words(student))), []) if is_possible else []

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
    if platform != "brightspace" and not (platform and person.platform):
        return True
    if person.id != wanted and platform != "brightspace":
        return platform != person.platform
    # A Moodle group's number, or another platform's, may equal a stranger's by chance.
    ours, theirs = (
        {w for w in name_words(n) if w.isalpha() and w[1:]} for n in (student, person.name)
    )
    return not (ours and theirs) or not ours.isdisjoint(theirs)


def may_be_a_group(student: str, platform: str, person: Person) -> bool:
    """Canvas files a group's work under the group's name and one member's id."""
    has_name = plain_id(person.name) not in person.aliases
    return platform == "canvas" and has_name and not is_canvas_name_of(student, person.name)


def with_roster(submissions: Sequence[Submission], roster: Sequence[Person]) -> list[Submission]:
    """With what the roster knows of each, one for each member of a group, and the absent."""
    directory, result, present = Directory(roster), [], set()
    for each in submissions:
        if members := directory.members(each.student, each.platform):
            flags = (*each.flags, Flag(FlagKind.GROUP_WORK, (each.student,)))
            own = replace(each, platform_id="", flags=flags)
            result += [_known_as(replace(own, student=one.name), one) for one in members]
            present.update(members)
            continue
        # A name is enough only where there is no id to contradict it.
        has_id = each.platform in ("canvas", "moodle")
        found = directory.with_id(each.student, each.platform, each.platform_id) or [
            person for person in directory.named(each.student) if not (has_id and person.id)
        ]
        present.update(found)
        if len(found) == 1:
            result.append(_known_as(each, found[0]))
        else:
            people = " or ".join(f"{person.name} ({person.id})" for person in found)
            kind = FlagKind.FITS_SEVERAL_PEOPLE if found else FlagKind.NOT_ON_ROSTER
            result.append(replace(each, flags=(*each.flags, Flag(kind, (people,)))))
    absent = (person for person in roster if person not in present)
    doubtful = (FlagKind.NOT_ON_ROSTER, FlagKind.POSSIBLE_GROUP)
    unclear = [each.student for each in result if any(f.kind in doubtful for f in each.flags)]
    doubt = (Flag(FlagKind.WORK_MAY_BE_ELSEWHERE, (listed(unclear),)),) if unclear else ()
    return result + [Submission(student=p.name, platform_id=p.id, flags=doubt) for p in absent]


def _known_as(submission: Submission, person: Person) -> Submission:
    flags = list(submission.flags)
    if person.is_draft:
        flags.append(Flag(FlagKind.DRAFT))
    if may_be_a_group(submission.student, submission.platform, person):
        flags.append(Flag(FlagKind.POSSIBLE_GROUP, (person.name,)))
    return replace(
        submission,
        name=person.name,
        platform_id=submission.platform_id or person.id,
        late=submission.late or person.late_by is not None,
        late_by=person.late_by,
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
