"""What a run leaves beside its results for later commands: where its assignments are, and a
copy of each student's sources, as the download may be gone by then."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.files import read_bytes, write_file
from grader._course.assignment import Assignment, bundled
from grader._intake.submission import Sources
from grader._marking.review import review_files

FORMAT = 1
_FOLDER, _FILE = ".run", "run.json"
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


class RunRecord(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    assignments: dict[str, Place | None]  # None for a bundled one
    fingerprints: dict[str, str]  # of each one's suite, with nothing dropped
    dropped: dict[str, tuple[str, ...]]  # as the programs were last marked
    overrides: Place | None  # if --overrides named a file
    applied: str  # the `staff_digest` that the results reflect


class _KeptSources(Struct):
    format: int
    sources: Sources


def staff_digest(folder: Path, assignments: Iterable[Assignment], overrides: Path | None) -> str:
    """Empty if nothing is marked by hand. Otherwise it changes with all that TAs can enter."""
    rubrics = {each.name: each.settings.rubric for each in assignments}
    if not (paths := review_files(folder)) and not any(rubrics.values()):
        return ""
    return digest(rubrics, [read_bytes(path) for path in (*paths, overrides) if path])


def place_of(assignment: Assignment, folder: Path) -> Place | None:
    is_bundled = assignment.folder == bundled().get(assignment.name)
    return None if is_bundled else Place.of(assignment.folder, folder)


def require_same_folders(folder: Path, assignments: Iterable[Assignment]) -> None:
    """With --assignment forgotten, a bundled namesake would silently replace the course's rubric
    and late policy."""
    try:
        places = load_record(folder).assignments if review_files(folder) else {}
    except InputError:
        return
    for each in assignments:
        if (place := places.get(each.name)) and not place_of(each, folder):
            raise InputError(
                f"The work in {folder} was marked on {place.seen_from(folder)}. Give that as "
                f"--assignment, or give --assignment {each.name} to use the bundled one."
            )


def record_of(
    folder: Path, assignments: Sequence[Assignment], overrides: Path | None, applied: str
) -> RunRecord:
    return RunRecord(
        assignments={each.name: place_of(each, folder) for each in assignments},
        fingerprints={each.name: each.with_dropped(()).fingerprint for each in assignments},
        dropped={each.name: tuple(sorted(each.dropped)) for each in assignments},
        overrides=Place.of(overrides, folder) if overrides else None,
        applied=applied,
    )


def record_file(folder: Path) -> Path:
    return folder / _FOLDER / _FILE


def save_record(folder: Path, record: RunRecord) -> None:
    write_file(record_file(folder), msgspec.json.encode(record))


def load_record(folder: Path) -> RunRecord:
    return _load(record_file(folder), RunRecord)


def keep_sources(folder: Path, sources: Sources) -> str:
    """Returns the digest by which they are found again."""
    work = digest(sources.files, sources.data)
    if not (path := _sources_file(folder, work)).exists():
        write_file(path, msgspec.json.encode(_KeptSources(FORMAT, sources)))
    return work


def kept_sources(folder: Path, work: str) -> Sources:
    return _load(_sources_file(folder, work), _KeptSources).sources


def forget_sources(folder: Path, works: Iterable[str]) -> None:
    for work in filter(None, works):
        _sources_file(folder, work).unlink(missing_ok=True)


def _sources_file(folder: Path, work: str) -> Path:
    return folder / _FOLDER / f"{Path(work).name}.json"


def _load(path: Path, kind: type[T]) -> T:
    again = "Grade the class again, with the same --out: all that TAs have entered is kept."
    if not path.exists():
        raise InputError(f"There is no {path}, which a run leaves beside its results. {again}")
    try:
        loaded = msgspec.json.decode(read_bytes(path))
        if loaded["format"] > FORMAT:
            raise InputError(f"{path} is from a newer grade. Upgrade grade.")
        return msgspec.convert(loaded, kind)
    except (msgspec.DecodeError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged. Remove it. {again}") from error
