"""Copies of the work that TAs have decided on, which outlast a resubmission and its regrade."""

from contextlib import suppress
from pathlib import Path

import msgspec

from grader._base.errors import InputError
from grader._base.files import write_together
from grader._grading import run_record
from grader._marking.hand_in import HandIn


def _file(folder: Path, work: str) -> Path:
    return folder / f".run/marked/{Path(work).name}.json"


def keep(folder: Path, hand_in: HandIn) -> None:
    """No grade rests on the copy, so a failure stops nothing."""
    if not (path := _file(folder, hand_in.work)).exists():
        with suppress(InputError):
            files = run_record.kept_sources(folder, hand_in.kept_as).files
            write_together([(path, msgspec.json.encode(files))], run_record.staging_folder(folder))


def source_files(folder: Path, work: str) -> dict[str, str] | None:
    """None if this folder never held that work while it had a decision about it."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file(folder, work).read_bytes(), type=dict[str, str])
    with suppress(InputError):  # a course keeps every attempt
        return dict(run_record.kept_sources(folder, work).files)
    return None
