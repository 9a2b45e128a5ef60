"""What grading leaves in a results folder's `.run/`: the facts that every grade is derived from.

`run.json` has the class and its runs, and only `grade PATH` replaces it. A run that the desk or an
export needs later is a new file that names that record. Each student's sources are kept too, as the
download may be gone by the time that a TA mends or compares them.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.files import read_bytes, write_together
from grader._course.assignment import Assignment, bundled
from grader._course.settings import Settings
from grader._intake.submission import Sources
from grader._kinds.registry import describe
from grader._marking.hand_in import HandIn
from grader._marking.results import AssignmentInfo, Circumstances
from grader._marking.run import Run

FORMAT = 2
_SOURCES_FORMAT = 1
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


class GradedSuite(Struct, frozen=True):
    """An assignment as it was when the class was graded, less its late policy and rubric."""

    fingerprint: str
    settings: Settings
    info: AssignmentInfo

    @staticmethod
    def of(assignment: Assignment) -> "GradedSuite":
        settings = assignment.settings.without_staff_policy()
        return GradedSuite(assignment.fingerprint, settings, describe(assignment))


class RunRecord(Places, frozen=True, kw_only=True):
    id: str  # new for each grading of the class
    circumstances: Circumstances
    suites: dict[str, GradedSuite]
    hand_ins: tuple[HandIn, ...]


class _LaterRuns(Struct):
    format: int
    assignment: str
    student: str
    runs: tuple[Run, ...]


class _KeptSources(Struct):
    format: int
    sources: Sources


class _Header(Struct):
    format: int


def place_of(assignment: Assignment, folder: Path) -> Place | None:
    is_bundled = assignment.folder == bundled().get(assignment.name)
    return None if is_bundled else Place.of(assignment.folder, folder)


def record_file(folder: Path) -> Path:
    return folder / ".run/run.json"


def staging_folder(folder: Path) -> Path:
    return folder / ".run/staging"


def load_places(folder: Path) -> Places:
    return load_json(record_file(folder), Places)


def load_record(folder: Path) -> RunRecord:
    return load_json(record_file(folder), RunRecord)


def save_record(folder: Path, record: RunRecord) -> None:
    _save(folder, record_file(folder), record)


def later_files(folder: Path, record_id: str = "*") -> list[Path]:
    return sorted(folder.glob(f".run/later/{record_id}-*.json"))


def save_later_runs(folder: Path, record: RunRecord, hand_in: HandIn, runs: Iterable[Run]) -> None:
    later = _LaterRuns(FORMAT, hand_in.assignment, hand_in.student, tuple(runs))
    _save(folder, folder / f".run/later/{record.id}-{digest(later)}.json", later)


def with_later_runs(record: RunRecord, files: Iterable[Path]) -> list[HandIn]:
    more: dict[tuple[str, str], tuple[Run, ...]] = {}
    for later in (load_json(path, _LaterRuns) for path in files):
        whose = later.assignment, later.student
        more[whose] = more.get(whose, ()) + later.runs
    return [
        replace(each, runs=each.runs + runs)
        if (runs := more.get((each.assignment, each.student)))
        else each
        for each in record.hand_ins
    ]


def work_digest(sources: Sources) -> str:
    """Where there are no data files, it is what 1.1.0 called the work."""
    return digest(sources.files, {})


def keep_sources(folder: Path, sources: Sources) -> str:
    """Returns the name by which they are found again."""
    name = digest(sources.files, sources.data)
    if not (path := _sources_file(folder, name)).exists():
        _save(folder, path, _KeptSources(_SOURCES_FORMAT, sources))
    return name


def kept_sources(folder: Path, name: str) -> Sources:
    return load_json(_sources_file(folder, name), _KeptSources).sources


def forget_sources(folder: Path, names: Iterable[str]) -> None:
    for name in filter(None, names):
        _sources_file(folder, name).unlink(missing_ok=True)


def _sources_file(folder: Path, name: str) -> Path:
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
