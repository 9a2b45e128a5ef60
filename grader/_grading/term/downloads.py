"""The downloads that an assignment's entries in `submissions/` hold, oldest first."""

import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from grader._base.errors import InputError
from grader._base.text import visible
from grader._course.course import natural_order
from grader._grading.term.scope import is_a_table, name_of
from grader._intake import archives
from grader._intake.contents import contents_of
from grader._intake.download import unpack
from grader._intake.identity import Directory
from grader._intake.layout import Batch, Survey
from grader._intake.submission import Part, Submission
from grader._lms import canvas


@dataclass(frozen=True)
class Download:
    """A class's work, or part of it: from a platform, or a folder or zip of students."""

    path: Path
    batch: Batch
    is_loose: bool = False  # the students' own folders, directly in the assignment's

    @cached_property
    def digest(self) -> str:
        return "" if self.is_loose else contents_of([Part("", self.path)]).digest

    @property
    def is_one_students(self) -> bool:
        """Whether the path is a single student's work, and not a class's."""
        return [part.path for each in self.batch.submissions for part in each.parts] == [self.path]

    @cached_property
    def date(self) -> datetime | None:
        """The date of the newest file in the zip. Moodle dates them all when it makes the zip."""
        if not (self.path.is_file() and zipfile.is_zipfile(self.path)):
            return None
        with zipfile.ZipFile(self.path) as archive, suppress(ValueError):
            return datetime(*max(member.date_time for member in archive.infolist()))
        return None

    @property
    def submissions(self) -> list[Submission]:
        name = "" if self.is_loose else visible(self.path.name)
        return [replace(s, download=name, downloaded=self.date) for s in self.batch.submissions]


def downloads_in(entries: Sequence[Path], survey: Survey, roster: Directory) -> list[Download]:
    """The downloads, oldest first. Work that a TA has added by hand comes after them all."""
    found: list[Download] = []
    for entry in entries:
        if entry.is_dir() and _is_named_after_the_assignment(entry, survey):
            found += _in_folder(entry, survey, roster)
        elif not is_a_table(entry):
            found += [Download(entry, batch) for batch in survey.batches(entry)]
    last = [each for each in found if each.is_loose or each.is_one_students]
    return _oldest_first([each for each in found if each not in last]) + last


def _is_named_after_the_assignment(entry: Path, survey: Survey) -> bool:
    """Such a folder holds a class, even if so few have handed in that it looks like one project."""
    return entry.name.lower() in survey.assignment_names


def _in_folder(folder: Path, survey: Survey, roster: Directory) -> list[Download]:
    entries = survey.entries(folder)
    unzipped = survey.download(entries, folder)
    others = [e for e in entries if e.name in unzipped.strays] if unzipped else entries
    inner, unreadable = {}, []
    for entry in others:
        may_hold_a_class = entry.is_dir() or archives.is_archive(entry.name)
        if (
            may_hold_a_class
            and not entry.is_symlink()
            and not _is_on_roster(roster, name_of(entry))
        ):
            try:
                inner[entry] = _class_in(entry, survey, roster)
            except InputError as error:
                unreadable.append(error)
    found = [Download(entry, batch) for entry, batch in inner.items() if batch]
    if unreadable and (found or unzipped):  # more likely a broken download than a student's zip
        raise unreadable[0]
    rest = [entry for entry in others if not (inner.get(entry) or is_a_table(entry))]
    if unzipped:
        found.append(Download(folder, replace(unzipped, strays=[])))
        ids = {each.platform_id for each in unzipped.submissions}
        theirs = [e for e in rest if name_of(e) in ids or _is_on_roster(roster, name_of(e))]
        loose = survey.students(theirs, folder)
        loose.strays += [entry.name for entry in rest if entry not in theirs]
    else:
        loose = survey.students(rest, folder)
    return [*found, Download(folder, loose, is_loose=True)]


def _is_on_roster(roster: Directory, name: str) -> bool:
    return bool(roster.with_id(name, "", "") or roster.named(name))


def _class_in(entry: Path, survey: Survey, roster: Directory) -> Batch | None:
    """The class in a folder or archive, or None if it holds one student's work."""
    folder, left_out = entry, []
    if not entry.is_dir():
        folder = Path(tempfile.mkdtemp(dir=survey.scratch))
        left_out = unpack(entry, folder, survey.suffixes)
    members = survey.entries(folder)
    batch = _class_among(members, entry, survey, roster)
    if not batch and len(members) == 1 and members[0].is_dir() and not members[0].is_symlink():
        batch = _class_among(survey.entries(members[0]), entry, survey, roster)
    return batch and replace(batch, strays=[*batch.strays, *left_out])


def _class_among(
    members: Sequence[Path], place: Path, survey: Survey, roster: Directory
) -> Batch | None:
    batch = survey.download(members, place)
    if batch and _is_surely_a_download(batch.submissions, place, roster):
        return batch
    batch = survey.students(members, place)
    names = [each.student for each in batch.submissions]
    clones = roster.logins_in(names)
    known = sum(_is_on_roster(roster, clones.get(name, name)) for name in names)
    return batch if known * 2 > len(names) else None


def _is_surely_a_download(work: Sequence[Submission], place: Path, roster: Directory) -> bool:
    """Whether this is a download, and not one file such as `cs_101_1_final.py`.

    A student's own file can have the shape of a name in a Canvas download.
    """
    if work[0].platform != "canvas" or work[1:] or roster.with_alias(work[0].platform_id):
        return True
    return work[0].late or (place.is_file() and (canvas.upload_number(work[0].upload) or 0) > 99)


def _oldest_first(downloads: Sequence[Download]) -> list[Download]:
    """Sort by name if each starts with a number, else by the dates in the zips, else by name."""
    by_name = sorted(downloads, key=lambda each: natural_order(name_of(each.path)))
    if not all(each.date for each in by_name) or all(d.path.name[0].isdecimal() for d in by_name):
        return by_name
    return sorted(by_name, key=lambda each: each.date or datetime.min)


def platforms_order(submission: Submission) -> float | None:
    """A key that sorts a student's uploads by time, if the platform gives one."""
    if submission.submitted:
        return submission.submitted.timestamp()
    return canvas.upload_number(submission.upload) if submission.platform == "canvas" else None
