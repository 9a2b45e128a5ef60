"""Unpacking a whole class's archive into a scratch folder."""

import errno
from collections.abc import Collection
from pathlib import Path

from grader._base.errors import InputError
from grader._intake import archives
from grader._intake.gather import (
    DEEPEST_FOLDER,
    MEGABYTE,
    MOST_ARCHIVE_MB,
    MOST_DATA_MB,
    MOST_SOURCE_MB,
    is_junk,
    may_be_data,
)
from grader._intake.submission import RefusedError

_MOST_FILES = 500_000
_MOST_GB = 16


def unpack(archive: Path, into: Path, suffixes: Collection[str]) -> list[str]:
    """Unpack the archive, and return the names that were left out, each with its reason.

    Files that grading never reads are written empty. One over its limit is cut just past it, so
    that only its owner is refused later.
    """
    left_out, written = [], 0
    try:
        with archive.open("rb") as file, archives.opened(archive.name, file) as members:
            for count, member in enumerate(members):
                if count > _MOST_FILES or written > _MOST_GB * 1024 * MEGABYTE:
                    raise RefusedError(f"it holds over {_MOST_FILES:,} files or {_MOST_GB} GB")
                parts = member.name.split("/")
                if member.points_outside or member.is_link:
                    left_out.append(f"{member.name} (a link, or a path outside the archive)")
                elif not any(map(is_junk, parts)):
                    target = into.joinpath(*parts[: 2 * DEEPEST_FOLDER])
                    try:
                        written += _write(member, target, _room_for(member.name, suffixes))
                    except RefusedError as refusal:
                        left_out.append(f"{member.name} ({refusal})")
    except RefusedError as refusal:
        raise InputError(f"Cannot open {archive}: {refusal}. Download it again.") from refusal
    return left_out


def _room_for(name: str, suffixes: Collection[str]) -> int:
    if archives.is_archive(name) or archives.is_jar(name) or name.endswith(".yml"):
        return MOST_ARCHIVE_MB * MEGABYTE + 1
    if name.lower().endswith((*suffixes, ".txt")):
        return MOST_SOURCE_MB * MEGABYTE + 1
    return MOST_DATA_MB * MEGABYTE + 1 if may_be_data(name) else 0


def _write(member: archives.Member, target: Path, room: int) -> int:
    stream = member.open()
    if stream is None:
        return 0
    with stream:
        data = stream.read(room)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            return file.write(data)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise InputError("The disk is full. Free some space, or set TMPDIR.") from error
        raise RefusedError(error.strerror) from error
