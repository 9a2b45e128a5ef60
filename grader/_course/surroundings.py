"""The course that a command is run in."""

from contextlib import suppress
from pathlib import Path

from grader._base.errors import InputError
from grader._course.course import COURSE_FILE, SUBMISSIONS_FOLDER, Course
from grader._course.settings_file import load_settings


def surrounding_course(path: Path = Path()) -> Course | None:
    """The nearest folder, from `path` up, with a course.yaml, or with cases/ and submissions/."""
    place = path.resolve()
    for course in map(Course, (place, *place.parents)):
        if (course.folder / COURSE_FILE).is_file():
            return course
        if (course.folder / SUBMISSIONS_FOLDER).is_dir() and course.assignment_folders():
            return course
    return None


def course_assignments() -> list[Path]:
    """The assignments' folders in the course that we are in, if any."""
    course = surrounding_course()
    return course.assignment_folders() if course else []


def folder_of_assignment(course: Course, name: str) -> Path | None:
    """The folder whose assignment has this `name`, which need not be the folder's own name."""
    for folder in course.assignment_folders():
        with suppress(InputError):
            if load_settings(folder).name == name:
                return folder
    return course.assignment_folder(name)
