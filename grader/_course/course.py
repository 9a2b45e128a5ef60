"""A course's folder: `course.yaml`, `cases/NAME/` and `submissions/NAME`."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode
from grader._base.yaml_schema import load_document
from grader._course.file_names import SETTINGS_FILE

FORMAT = 1
COURSE_FILE = "course.yaml"
CASES_FOLDER = "cases"
SUBMISSIONS_FOLDER = "submissions"
RESULTS_FOLDER = "results"
_NEARLY_THE_COURSE_FILE = re.compile(r"(?i)course(\.ya?ml)+(\.txt)?")
AttemptRule = Literal["last", "best"]


class CourseSettings(Struct, frozen=True, kw_only=True):
    """The keys of course.yaml."""

    format: int = FORMAT
    title: str = ""
    roster: str = ""  # a path from the course's folder
    late_days: Annotated[int, Meta(ge=0, le=3650)] = 0
    attempts: AttemptRule = "last"


@dataclass(frozen=True)
class Course:
    folder: Path

    @property
    def settings_file(self) -> Path:
        return self.folder / COURSE_FILE

    def settings(self) -> CourseSettings:
        """What course.yaml says, or the defaults if there is none."""
        if self.settings_file.exists():
            lines = decode(read_bytes(self.settings_file)).splitlines()
            if not any(line.partition("#")[0].strip() for line in lines):
                return CourseSettings()
            return load_document(self.settings_file).read(CourseSettings, newest=FORMAT)
        for path in self.folder.glob("*"):
            if _NEARLY_THE_COURSE_FILE.fullmatch(path.name):
                raise InputError(f"{path} would not be read. Rename it to {COURSE_FILE}.")
        return CourseSettings()

    def assignment_folders(self) -> list[Path]:
        """The folders in cases/ that hold an assignment, with hw2 before hw10."""
        files = (self.folder / CASES_FOLDER).glob(f"*/{SETTINGS_FILE}")
        folders = (file.parent for file in files if not file.parent.name.startswith("."))
        return sorted(folders, key=lambda folder: natural_order(folder.name))

    def assignment_folder(self, name: str) -> Path | None:
        """The folder with this name in any letter case. An exact match comes first."""
        fitting = [f for f in self.assignment_folders() if f.name.casefold() == name.casefold()]
        return min(fitting, key=lambda folder: folder.name != name, default=None)


def course_around(path: Path) -> Course | None:
    """The nearest folder, from `path` up, that has a course.yaml."""
    place = path.resolve()
    folders = (each for each in (place, *place.parents) if (each / COURSE_FILE).is_file())
    return next(map(Course, folders), None)


def natural_order(name: str) -> list[tuple[str, int]]:
    """A key for sorting names by the numbers in them."""
    pieces = re.findall(r"(\D*)(\d{0,18})", name.casefold())
    return [(text, int(number or -1)) for text, number in pieces if text or number]
