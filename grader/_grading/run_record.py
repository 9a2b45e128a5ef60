"""What grading leaves in a results folder's `.run/`: the facts that every grade is derived from.

`run.json` has the class and its runs, and only `grade PATH` replaces it. A run that the desk or an
export needs later is a new file that names that record. Each student's sources are kept too, as the
download may be gone by the time that a TA mends or compares them.
"""

import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.facts import Flag
from grader._base.files import read_bytes, write_together
from grader._course.assignment import Assignment, bundled
from grader._course.course import Course
from grader._course.settings import Settings
from grader._intake.submission import Sources
from grader._intake.worksheet import Progress
from grader._kinds.registry import describe
from grader._marking.hand_in import HandIn
from grader._marking.results import (
    RESULTS_FILE,
    AssignmentInfo,
    Circumstances,
    CoursePerson,
    NotGraded,
)
from grader._marking.run import Run

FORMAT = 2
_SOURCES_FORMAT = 1
_LAST_RUN = ".run/last"
T = TypeVar("T")


class Place(Struct, frozen=True):
    """A path that is still found after the results are moved, with or without it."""

    relative: str
    absolute: str

    @staticmethod
    def of(path: Path, folder: Path) -> "Place":
        return Place(os.path.relpath(path.resolve(), folder.resolve()), str(path.resolve()))

    def seen_from(self, folder: Path) -> Path:
        near = (folder.resolve() / self.relative).resolve()
        return near if near.exists() else Path(self.absolute)


class Places(Struct, frozen=True):
    """Where the files are that a class was graded with. Every format of the record has these."""

    format: int
    assignments: dict[str, Place | None]  # None for a bundled one
    overrides: Place | None  # if --overrides named a file
    course_folder: Place | None = None


class GradedSuite(Struct, frozen=True):
    """An assignment as it was when the class was graded, less its late policy and rubric."""

    fingerprint: str
    settings: Settings
    info: AssignmentInfo

    @staticmethod
    def of(assignment: Assignment) -> "GradedSuite":
        settings = assignment.settings.without_staff_policy()
        return GradedSuite(assignment.fingerprint, settings, describe(assignment))


class Receipt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An upload as it was found, before any roster was applied."""

    id: str
    student: str
    platform: str
    platform_id: str = ""
    upload: str = ""
    submitted: datetime | None = None
    late: bool = False
    flags: tuple[Flag, ...] = ()
    download: str = ""  # empty for a student's own folder, which is forgotten once it is gone
    downloaded: datetime | None = None
    in_place_of: str = ""  # as in `Submission`
    kept_as: str


class Intake(Struct, frozen=True, kw_only=True):
    """How one of a course's assignments was last graded."""

    inputs: str = ""  # a digest of all that its hand-ins and runs depend on; empty if not known
    roster: str = ""  # a digest of the course's people at that time
    worksheet: Place | None = None  # if --roster named one
    downloads: tuple[str, ...] = ()  # a digest of each that has been seen
    receipts: tuple[Receipt, ...] = ()
    statuses: dict[str, dict[str, Progress]] = {}  # see `term/moodle_times.py`
    circumstances: Circumstances = Circumstances()
    warnings: tuple[str, ...] = ()
    policy: Settings | None = None  # used while its assignment.yaml cannot be read


class CourseRecord(Struct, frozen=True, kw_only=True):
    roster: Place | None = None  # if --roster named one
    people: tuple[CoursePerson, ...] = ()  # those who are, or were, on the roster
    not_graded: tuple[NotGraded, ...] = ()
    joined: tuple[Place, ...] = ()  # results folders whose marks have been copied here
    intakes: dict[str, Intake] = {}
    # For each override entry with no `assignment:`, the only assignment that there was when the
    # entry was written.
    overrides_for: dict[str, str] = {}


class RunRecord(Places, frozen=True, kw_only=True):
    id: str  # new for each grading of the class
    circumstances: Circumstances
    suites: dict[str, GradedSuite]
    hand_ins: tuple[HandIn, ...]
    course: CourseRecord | None = None


class _LaterRuns(Struct):
    format: int
    assignment: str
    student: str
    runs: tuple[Run, ...]
    attempt: int = 1


class _KeptSources(Struct):
    format: int
    sources: Sources


class _Header(Struct):
    format: int


def place_of(assignment: Assignment, folder: Path) -> Place | None:
    is_bundled = assignment.folder == bundled().get(assignment.name)
    return None if is_bundled else Place.of(assignment.folder, folder)


def course_of(folder: Path, places: Places) -> Course | None:
    return Course(places.course_folder.seen_from(folder)) if places.course_folder else None


def record_file(folder: Path) -> Path:
    return folder / ".run/run.json"


def staging_folder(folder: Path) -> Path:
    return folder / ".run/staging"


def last_run_folder(folder: Path) -> Path:
    """The folder with a course's results as its last run left them.

    The desk and the exports rewrite the main results, but the next run must still tell whose score
    has changed since the last run.
    """
    return folder / _LAST_RUN if (folder / _LAST_RUN / RESULTS_FILE).exists() else folder


def keep_as_last_run(folder: Path) -> None:
    copy = folder / _LAST_RUN / RESULTS_FILE, read_bytes(folder / RESULTS_FILE)
    write_together([copy], staging_folder(folder))


def load_places(folder: Path) -> Places:
    return load_json(record_file(folder), Places)


def load_record(folder: Path) -> RunRecord:
    return load_json(record_file(folder), RunRecord)


def save_record(folder: Path, record: RunRecord) -> None:
    _save(folder, record_file(folder), record)


def replace_record(folder: Path, record: RunRecord, previous: Iterable[HandIn]) -> None:
    """Save the record, and remove files that only the last one's `previous` hand-ins needed."""
    save_record(folder, record)
    for path in later_files(folder):
        path.unlink(missing_ok=True)
    if not record.course:
        (folder / _LAST_RUN / RESULTS_FILE).unlink(missing_ok=True)
    needed = {each.kept_as for each in record.hand_ins}
    for intake in record.course.intakes.values() if record.course else ():
        needed |= {each.kept_as for each in intake.receipts}
    for name in {each.kept_as for each in previous} - needed - {""}:
        sources_file(folder, name).unlink(missing_ok=True)


def later_files(folder: Path, record_id: str = "*") -> list[Path]:
    return sorted(folder.glob(f".run/later/{record_id}-*.json"))


def save_later_runs(folder: Path, record: RunRecord, hand_in: HandIn, runs: Iterable[Run]) -> None:
    later = _LaterRuns(FORMAT, hand_in.assignment, hand_in.student, tuple(runs), hand_in.attempt)
    _save(folder, folder / f".run/later/{record.id}-{digest(later)}.json", later)


def with_later_runs(record: RunRecord, files: Iterable[Path]) -> list[HandIn]:
    more: dict[tuple[str, str, int], tuple[Run, ...]] = {}
    for later in (load_json(path, _LaterRuns) for path in files):
        whose = later.assignment, later.student, later.attempt
        more[whose] = more.get(whose, ()) + later.runs
    return [
        replace(each, runs=each.runs + runs)
        if (runs := more.get((each.assignment, each.student, each.attempt)))
        else each
        for each in record.hand_ins
    ]


def work_digest(sources: Sources) -> str:
    """The digest that names a piece of work: of its source files, without its data files.

    The empty mapping stands where 1.1.0 put the data files, so work with none keeps its digest.
    """
    return digest(sources.files, {})


def keep_sources(folder: Path, sources: Sources) -> str:
    """Save a copy of the sources, and return the name by which `kept_sources` finds it."""
    name = digest(sources.files, sources.data)
    if not (path := sources_file(folder, name)).exists():
        _save(folder, path, _KeptSources(_SOURCES_FORMAT, sources))
    return name


def kept_sources(folder: Path, name: str) -> Sources:
    return load_json(sources_file(folder, name), _KeptSources).sources


def sources_file(folder: Path, name: str) -> Path:
    return folder / f".run/{Path(name).name}.json"


def _save(folder: Path, path: Path, content: Struct) -> None:
    write_together([(path, msgspec.json.encode(content))], staging_folder(folder))


def load_json(path: Path, kind: type[T]) -> T:
    again = "Grade the class again, with the same --out: all that TAs have entered is kept."
    if not path.exists():
        raise InputError(f"There is no {path}, which a run leaves beside its results. {again}")
    data = read_bytes(path)
    try:
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise InputError(f"{path} is from a newer grade. Upgrade grade.")
        return msgspec.json.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged. Remove it. {again}") from error
