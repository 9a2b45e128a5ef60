"""A new course's folder."""

from pathlib import Path

from grader._base.errors import InputError
from grader._base.files import write_together
from grader._course.case_text import quoted
from grader._course.course import (
    CASES_FOLDER,
    FORMAT,
    RESULTS_FOLDER,
    SUBMISSIONS_FOLDER,
    Course,
)
from grader._decisions.overrides import OVERRIDES_FOLDER
from grader._decisions.saved import REVIEW_FOLDER
from grader._grading.term.teams import TEAMS_FOLDER

_SETTINGS = """\
# Each assignment is a folder in cases/, and its hand-ins have the same name in submissions/.
format: {format}
title: {title}

# The class list: a gradebook, or any CSV with a column such as ID, Username or Name.
# roster: roster.csv

# Each student's bank of late days. They are spent in the order of the due dates, before any
# penalty. An assignment's due date and penalty are under `late` in its assignment.yaml.
late_days: 0

# Which of a student's attempts counts: last, or best after the late penalty.
attempts: last
"""
_IGNORED = f"""\
# What TAs decide is kept in git. `grade {SUBMISSIONS_FOLDER}/` makes the rest again.
/{RESULTS_FOLDER}/*
!/{RESULTS_FOLDER}/{REVIEW_FOLDER}/
!/{RESULTS_FOLDER}/{OVERRIDES_FOLDER}/
!/{RESULTS_FOLDER}/{TEAMS_FOLDER}/
!/{RESULTS_FOLDER}/overrides.yaml
!/{RESULTS_FOLDER}/overrides.yml
"""


def new_course(folder: Path) -> list[str]:
    """Start a course beside whatever the folder holds, and return notes for its author."""
    course, ignore_file = Course(folder), folder / ".gitignore"
    if course.settings_file.exists():
        raise InputError(
            f"{course.settings_file} already exists. Add an assignment with `grade init NAME`."
        )
    course.settings()  # which refuses a course.yml, as the new file would hide it
    folders = [folder, folder / CASES_FOLDER, folder / SUBMISSIONS_FOLDER]
    for each in folders:
        if each.exists() and not each.is_dir():
            raise InputError(f"{each} is a file, and a course needs a folder there. Move it.")
    settings = _SETTINGS.format(format=FORMAT, title=quoted(folder.resolve().name))
    files, notes = {course.settings_file: settings}, []
    if ignore_file.exists():
        notes.append(f"{ignore_file} was left as it is. These lines belong in it:")
        notes += [f"  {line}" for line in _IGNORED.splitlines()]
    else:
        files[ignore_file] = _IGNORED
    for each in folders:
        each.mkdir(parents=True, exist_ok=True)
    write_together((path, text.encode()) for path, text in files.items())
    return notes
