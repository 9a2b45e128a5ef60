"""From all the uploads for one assignment to each student's attempts, oldest first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from grader._base.facts import Flag, FlagKind
from grader._course.settings import LatePolicy
from grader._grading.course_people import unlisted_key
from grader._grading.term.downloads import platforms_order
from grader._grading.term.moodle_times import MoodleTimes
from grader._grading.term.uploads import EARLIER_RESULTS
from grader._intake.identity import Directory, told_apart, with_roster
from grader._intake.roster import Person
from grader._intake.submission import Submission
from grader._marking.results import CoursePerson


@dataclass(frozen=True)
class Student:
    attempts: list[Submission]
    person: str
    may_be: tuple[str, ...] = ()

    @property
    def is_ordered_by_download(self) -> bool:
        """Whether nothing but the order of the downloads tells which attempt is the last."""
        downloads = {each.download for each in self.attempts}
        return len(downloads) > 1 and None in map(platforms_order, self.attempts)


def students_of(
    uploads: Sequence[Submission],
    rows: Mapping[Person, Sequence[CoursePerson]],
    late: LatePolicy | None,
    times: MoodleTimes,
) -> list[Student]:
    """Group the uploads by student, in the order of their names.

    `rows` is the roster or worksheet to match against, with the people that each row may be.
    """
    gone = {row for row, people in rows.items() if [p.standing for p in people] == ["dropped"]}
    ids = {each.platform_id for each in uploads if each.platform}
    by_id = [each for each in uploads if not each.platform and each.student in ids]
    uploads = [each for each in uploads if each.platform or each.student not in ids]
    uploader_of = {each.receipt: each.platform_id for each in uploads}
    uploads = list(_for_each_member(uploads, Directory(rows)))
    matched = with_roster(uploads, list(rows), late.due if late else None) if rows else uploads
    students = []
    for attempts, is_contested in _by_owner(matched):
        last = attempts[-1]
        if not last.receipt and gone.issuperset(last.fits):
            continue  # somebody who has dropped the course is not absent
        keys = tuple(dict.fromkeys(p.key for row in last.fits for p in rows[row]))
        is_one = len(last.fits) == 1 == len(rows[last.fits[0]])
        if is_contested or (keys and not is_one):
            students.append(Student(_flagged_as_doubtful(attempts, rows), "", keys))
        else:
            students.append(Student(attempts, keys[0] if keys else unlisted_key(last)))
    students = [
        replace(s, attempts=_with_replacements(times.applied_to(s.attempts), by_id, uploader_of))
        for s in students
    ]
    return sorted(
        _with_one_name_each(students), key=lambda each: each.attempts[0].student.casefold()
    )


def _with_replacements(
    attempts: list[Submission], by_id: Sequence[Submission], uploader_of: Mapping[str, str]
) -> list[Submission]:
    """The attempts, and one more for each folder that is named by their platform's id.

    That one follows the upload that it stands in for, and has its time until a TA gives another.
    """
    attempts = list(attempts)
    own = [each for each in attempts if each.platform]
    for folder in by_id:
        if not (theirs := [each for each in own if uploader_of[each.receipt] == folder.student]):
            continue
        replaced = [each for each in theirs if each.receipt == folder.in_place_of]
        upload = replaced[-1] if replaced else theirs[0]  # or else it came before any
        following = own[own.index(upload) + bool(replaced) :]
        attempt = replace(
            upload,
            parts=folder.parts,
            kept=folder.kept,
            receipt=folder.receipt,
            download=folder.download,
            flags=(*upload.flags, Flag(FlagKind.REPLACED_UPLOAD)),
        )
        attempts.insert(attempts.index(following[0]) if following else len(attempts), attempt)
    return attempts


def _for_each_member(uploads: Sequence[Submission], roster: Directory) -> Iterator[Submission]:
    """The uploads, with a copy of a Canvas group's work for each of its members.

    Canvas files such work under the group's name and one member's id.
    """
    for each in uploads:
        if each.platform != "canvas":
            yield each
            continue
        team, members = roster.canvas_group(each.student, each.platform_id)
        flags = (*each.flags, Flag(FlagKind.GROUP_WORK, (team,)))
        copies = [replace(each, student=p.name, platform_id=p.id, flags=flags) for p in members]
        yield from copies or [each]


def _by_owner(matched: Sequence[Submission]) -> Iterator[tuple[list[Submission], bool]]:
    """Each student's uploads, and whether somebody else's fit the same row of the roster."""
    owners: dict[object, list[Submission]] = {}
    for each in matched:
        owners.setdefault(each.fits if len(each.fits) == 1 else _account(each), []).append(each)
    for every in owners.values():
        # What joined results hold is most likely the very work that is in submissions/.
        own = [each for each in every if each.download != EARLIER_RESULTS] or every
        if not _are_from_two_people(own):
            yield _oldest_first(own), False
            continue
        for account in dict.fromkeys(map(_account, own)):
            yield _oldest_first([each for each in own if _account(each) == account]), True


def _account(upload: Submission) -> tuple[str, str]:
    """The platform and id that an upload came under, or else the name of its folder."""
    if not upload.platform:
        return "", upload.student
    return upload.platform, upload.platform_id or upload.student


def _are_from_two_people(uploads: Sequence[Submission]) -> bool:
    """Whether they come from two accounts on one platform, or two folders in one download."""
    accounts: dict[tuple[str, str], set[tuple[str, str]]] = {}
    for each in uploads:
        if not any(flag.kind is FlagKind.GROUP_WORK for flag in each.flags):
            place = each.platform, "" if each.platform else each.download
            accounts.setdefault(place, set()).add(_account(each))
    return any(len(own) > 1 for own in accounts.values())


def _oldest_first(uploads: list[Submission]) -> list[Submission]:
    """The platform's uploads in its own order, if it gives one. Others keep their places."""
    theirs = [each for each in uploads if each.platform]
    if None in map(platforms_order, theirs) or len({each.platform for each in theirs}) != 1:
        return uploads
    ordered = iter(sorted(theirs, key=lambda each: platforms_order(each) or 0))
    return [next(ordered) if each.platform else each for each in uploads]


def _flagged_as_doubtful(
    attempts: list[Submission], rows: Mapping[Person, Sequence[CoursePerson]]
) -> list[Submission]:
    if attempts[-1].fits[1:]:  # which the roster has flagged already
        return attempts
    (row,) = attempts[-1].fits
    people = list(dict.fromkeys(person.name_with_id for person in rows[row]))
    kind = FlagKind.FITS_SEVERAL_PEOPLE if people[1:] else FlagKind.ONE_OF_TWO_HAND_INS
    flag = Flag(kind, (" or ".join(people) or row.name,))
    return [replace(each, flags=(*each.flags, flag)) for each in attempts]


def _with_one_name_each(students: Sequence[Student]) -> Iterator[Student]:
    """Give all of a student's attempts one name and id: the platform's, which TAs' marks use."""
    firsts = [next((a for a in s.attempts if a.platform), s.attempts[0]) for s in students]
    for student, first in zip(students, told_apart(firsts), strict=True):
        attempts = [
            replace(each, student=first.student, name=first.name, platform_id=first.platform_id)
            for each in student.attempts
        ]
        yield replace(student, attempts=attempts)
