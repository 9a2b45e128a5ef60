"""Which assignments a command means, in a course, when it was given no name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from grader._base.errors import HarnessError, InputError
from grader._cli.common import open_assignment, warn

if TYPE_CHECKING:
    from grader._course.assignment import Assignment
    from grader._course.course import Course


@contextmanager
def leaving_out_if_broken(name: str) -> Iterator[None]:
    """Turn one assignment's error into a warning, so that it does not stop the others."""
    try:
        yield
    except (InputError, HarnessError) as error:
        warn(f"{name} is left out. {error}")


def assignment_of_work(work: Path, named: str | None) -> "Assignment | None":
    """The assignment that is named, or else the one in the course that the work is for.

    None leaves it to the caller to choose among the bundled ones.
    """
    from grader._course.assignment import bundled
    from grader._course.surroundings import surrounding_course

    if named:
        return open_assignment(named)
    course = surrounding_course() or surrounding_course(work.absolute().parent)
    folders = course.assignment_folders() if course else []
    if not course or set(folders) <= set(bundled().values()):
        return None
    return open_assignment(str(_by_place(course, work) or _fitting(work, folders)))


def _by_place(course: "Course", work: Path) -> Path | None:
    """The assignment that the work's place names: `submissions/hw2/ada` is for `cases/hw2`."""
    from grader._course.course import RESULTS_FOLDER
    from grader._grading.term.scope import Scope

    scope = Scope(course, course.folder / RESULTS_FOLDER)
    # Before links are followed too, as submissions/hw2 may be one.
    as_named = Path(os.path.normpath(work.absolute()))
    return scope.assignment_around(as_named) or scope.assignment_around(work.resolve())


def _fitting(work: Path, folders: list[Path]) -> Path:
    """The one assignment that fits the work's language and its folder's name. It never guesses."""
    from grader._course.settings_file import load_settings
    from grader._grading.planning import fitting_assignments
    from grader._intake.layout import one_submission

    if len(folders) == 1:
        return folders[0]
    by_name, settings = {folder.name: folder for folder in folders}, {}
    for name, folder in by_name.items():
        with leaving_out_if_broken(name):
            settings[name] = load_settings(folder)
    # One that cannot be read may be the one that is meant.
    fitting = fitting_assignments(one_submission(work), settings)
    possible = [name for name in by_name if name in fitting or name not in settings]
    place = work.resolve()
    around = {each.casefold() for each in (place.name, place.stem, place.parent.name)}
    chosen = [name for name in by_name if name.casefold() in around and name in possible] or fitting
    if len(chosen) != 1:
        raise InputError(
            f"Cannot tell which assignment {work} is for. Give --assignment with one of "
            f"{', '.join(possible or by_name)}."
        )
    return by_name[chosen[0]]
