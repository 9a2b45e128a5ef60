"""Whether a command's paths mean a course, and which of its assignments."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grader._base.errors import InputError, nearest
from grader._course.assignment import bundled_folder
from grader._course.course import (
    CASES_FOLDER,
    RESULTS_FOLDER,
    SUBMISSIONS_FOLDER,
    Course,
    course_around,
)
from grader._course.surroundings import surrounding_course
from grader._grading import run_record
from grader._intake import archives
from grader._intake.gather import is_junk
from grader._marking.results import RESULTS_FILE

TABLE_SUFFIXES = (".csv", ".tsv")
_BROWSERS_COPY = re.compile(r" ?\(\d+\)$")


@dataclass
class Scope:
    course: Course
    out: Path
    # For each assignment's folder, the files and folders that hold its submissions.
    entries: dict[Path, list[Path]] = field(default_factory=dict)
    is_whole_term: bool = False
    is_named: bool = False  # by --assignment

    @property
    def submissions(self) -> Path:
        return self.course.folder / SUBMISSIONS_FOLDER

    @property
    def every_entry(self) -> list[Path]:
        return [entry for entries in self.entries.values() for entry in entries]

    def everything_handed_in(self) -> list[Path]:
        found = sorted(self.submissions.glob("*"))
        return [e for e in found if not is_junk(e.name) and e.resolve() != self.out.resolve()]

    def assignment_of(self, entry: Path) -> Path | None:
        """The folder of the assignment that an entry of `submissions/` goes with.

        `hw1`, `HW1.zip`, `hw1 (2).zip` and the worksheet `hw1.csv` all go with `cases/hw1`.
        """
        if not (entry.is_dir() or archives.is_archive(entry.name) or is_a_table(entry)):
            return None
        name = name_of(entry)
        find = self.course.assignment_folder
        return find(name) or find(_BROWSERS_COPY.sub("", name))

    def assignment_around(self, path: Path) -> Path | None:
        """The folder of the assignment for anything inside `submissions/`, however deep."""
        entries = (each for each in (path, *path.parents) if each.parent == self.submissions)
        return next(map(self.assignment_of, entries), None)

    def entries_of(self, assignment: Path) -> list[Path]:
        return [e for e in self.everything_handed_in() if self.assignment_of(e) == assignment]

    def unpaired(self) -> dict[str, str]:
        """Each folder or archive that no assignment goes with, and what to do about it."""
        names = [folder.name for folder in self.course.assignment_folders()]
        endings = (*archives.SUFFIXES, *archives.UNSUPPORTED)
        return {
            entry.name: self._why_unpaired(entry, names)
            for entry in self.everything_handed_in()
            if (entry.is_dir() or entry.name.lower().endswith(endings))
            and not self.assignment_of(entry)
        }

    def why_empty(self) -> str:
        """The error message for a run that found nothing to grade."""
        if self.is_whole_term and (unpaired := self.unpaired()):
            return "\n".join(unpaired.values())
        name = next((folder.name for folder in self.entries), "NAME")
        places = map(str, self.every_entry)
        return (
            f"There are no submissions in {', '.join(places) or self.submissions}. For "
            f"{CASES_FOLDER}/{name}, put an LMS download at {SUBMISSIONS_FOLDER}/{name}.zip, or "
            f"one folder, zip or source file per student in {SUBMISSIONS_FOLDER}/{name}/."
        )

    def _why_unpaired(self, entry: Path, names: Sequence[str]) -> str:
        name, start = name_of(entry), f"{SUBMISSIONS_FOLDER}/{entry.name} was not graded"
        if entry.name.lower().endswith(archives.UNSUPPORTED):
            return f"{start}, as grade cannot open that kind of archive. Unpack it into a folder."
        if (self.course.folder / CASES_FOLDER / name).is_dir():
            return f"{start}, as {CASES_FOLDER}/{name} has no assignment.yaml. Add one."
        return (
            f"{start}, as there is no {CASES_FOLDER}/{name}. {nearest(name, names)} "
            "Rename it, or move it into the folder of its assignment."
        ).replace("  ", " ")


def name_of(entry: Path) -> str:
    return entry.name if entry.is_dir() else archives.without_suffix(entry.name)


def is_a_table(entry: Path) -> bool:
    return entry.name.lower().endswith(TABLE_SUFFIXES) and entry.is_file()


def in_the_course(path: Path) -> Path:
    """Find a path such as `submissions/hw1` from any folder of a course, even as `hw1.zip`."""
    course = None if path.exists() else surrounding_course()
    if not (course and path.parts[:1] == (SUBMISSIONS_FOLDER,)):
        return path
    found = course.folder / path
    if (
        not found.exists()
        and path.parts[2:] == ()
        and (named := course.assignment_folder(path.name))
    ):
        found = next(iter(Scope(course, course.folder / RESULTS_FOLDER).entries_of(named)), found)
    return found if found.exists() else path


def scope_of(
    paths: Sequence[Path], given: Path | None, out: Path | None, *, each_is_one: bool = False
) -> Scope | None:
    """What of a course the paths ask to grade, or None if they are a class outside a course.

    `given` is the folder that --assignment names, and `each_is_one` is --one.
    """
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the path.")
    paths, given = [_absolute(path) for path in paths], given and given.resolve()
    course = next(filter(None, map(_course_of, paths)), None)
    if course and given and given not in course.assignment_folders():
        course = None
    is_about_a_course = bool(course) and all(map(_course_of, paths))
    around = course_around(Path())
    out = out or _default_out(course or around)
    recorded = _recorded_course(out)
    is_another_courses = (
        course and recorded != course and not out.resolve().is_relative_to(course.folder)
    )
    if (
        is_another_courses
        and recorded
        and recorded.assignment_folders()
        and not _is_the_sample(recorded)
    ):
        raise InputError(f"{out} holds the results of {recorded.folder}. Give another --out.")
    if around and out.resolve() == around.folder / RESULTS_FOLDER:
        recorded = recorded or (around if given in around.assignment_folders() else None)
    if not (course := course or recorded):
        return None
    if _is_the_sample(course) and not is_about_a_course:
        return None  # a real class takes the place of the demo's results
    if each_is_one:
        if not recorded:
            return None
        raise InputError(
            f"{out} holds a course's results, which --one would replace. Put the work in "
            f"{course.folder / SUBMISSIONS_FOLDER}/NAME/, or give another --out."
        )
    scope = Scope(course, out, is_named=bool(given))
    for path in paths:
        _add(scope, path, given)
    return scope


def _is_the_sample(course: Course) -> bool:
    return course.folder / CASES_FOLDER == bundled_folder()


def _absolute(path: Path) -> Path:
    """The resolved path, but with no link followed from `submissions` down.

    `submissions` or `submissions/hw1` may be a link to another disk.
    """
    whole = Path(os.path.normpath(path.absolute()))
    return _resolved_above_submissions(whole) or whole.resolve()


def _resolved_above_submissions(path: Path) -> Path | None:
    for place in (path, *path.parents):
        if place.name == SUBMISSIONS_FOLDER:
            return place.parent.resolve() / path.relative_to(place.parent)
    return None


def _course_of(path: Path) -> Course | None:
    """The course, if the path is its folder, its submissions, or those of one assignment."""
    if Course(path).settings_file.is_file():
        return Course(path)
    for place in (path, path.parent, path / SUBMISSIONS_FOLDER):
        course = Course(place.parent)
        if place.name != SUBMISSIONS_FOLDER or not place.is_dir():
            continue
        scope = Scope(course, course.folder / RESULTS_FOLDER)
        if place == path.parent:
            is_paired = bool(scope.assignment_of(path))
        else:
            is_paired = any(map(scope.assignment_of, scope.everything_handed_in()))
        if is_paired or course.settings_file.is_file():
            return course
    return None


def _default_out(course: Course | None) -> Path:
    """The course's results folder, if we are inside the course or that folder is in use.

    Otherwise it is `results` in the current folder.
    """
    here = Path(RESULTS_FOLDER)
    if not course:
        return here
    own = course.folder / RESULTS_FOLDER
    is_in_use = own.is_dir() and not (_is_the_sample(course) or (here / RESULTS_FILE).exists())
    is_inside = Path.cwd().is_relative_to(course.folder)
    return Path(os.path.relpath(own)) if is_inside or is_in_use else here


def _recorded_course(out: Path) -> Course | None:
    with suppress(InputError):
        return run_record.course_of(out, run_record.load_places(out))
    return None


def _add(scope: Scope, path: Path, given: Path | None) -> None:
    if path in (scope.course.folder, scope.submissions):
        scope.is_whole_term = not given
        folders = [given] if given else scope.course.assignment_folders()
        found = {folder: scope.entries_of(folder) for folder in folders}
        if given and not found[given]:
            raise InputError(
                f"{scope.submissions} holds nothing for {given.name}. Put its submissions in "
                f"{SUBMISSIONS_FOLDER}/{given.name}/, or its download at "
                f"{SUBMISSIONS_FOLDER}/{given.name}.zip."
            )
    elif (paired := scope.assignment_around(path)) and given in (None, paired):
        # One student's folder stands for the class, so that nobody else's result is lost.
        found = {paired: scope.entries_of(paired)}
    elif folder := given or scope.assignment_of(path):
        found = {folder: [*scope.entries_of(folder), path]}
    elif path.parent == scope.submissions and path.name in scope.unpaired():
        raise InputError(scope.unpaired()[path.name])
    else:
        raise InputError(
            f"Cannot tell which assignment {path} is for, and {scope.out} holds a course's "
            f"results. Move it into {scope.submissions}, give --assignment, or give another --out."
        )
    for folder, entries in found.items():
        scope.entries[folder] = list(dict.fromkeys([*scope.entries.get(folder, []), *entries]))
