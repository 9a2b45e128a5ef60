"""A store keyed by content. Whatever goes wrong with it is a miss, never an error."""

import atexit
import hashlib
import os
import shutil
import tempfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from grader._base.errors import InputError
from grader._base.files import write_file

T = TypeVar("T")
PACKAGE = Path(__file__).resolve().parent.parent
_SOURCE_SUFFIXES = (".py", ".java", ".c", ".h")
_MOST_MB = 2048
# GRADE_CACHE_DIR may name a folder that holds other things, so only keys are ever removed.
_KEY = "[0-9a-f]" * 32
_OWN_FILES = (f"runs/??/{_KEY}", f"tools/*-{_KEY}")


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()[:32]


@cache
def harness_digest(package: str = "_*") -> str:
    """Changes with any edit of the harness, or of one of its packages, released or not."""
    folders = (each for each in PACKAGE.glob(package) if each.name != "_assignments")
    files = sorted(path for folder in folders for path in folder.rglob("*.*"))
    return digest([path.read_bytes() for path in files if path.suffix in _SOURCE_SUFFIXES])


def cache_folder() -> Path:
    if chosen := os.environ.get("GRADE_CACHE_DIR"):
        return Path(chosen).resolve()
    import platformdirs

    with suppress(RuntimeError):
        if (folder := platformdirs.user_cache_path("grade")).is_absolute():
            return folder
    return _cache_for_one_run()


@cache
def _cache_for_one_run() -> Path:
    """For a user with no home folder. A shared place would let others plant results."""
    folder = tempfile.mkdtemp(prefix="grade-cache-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def mark_as_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def cache_limit() -> int:
    """In bytes."""
    stated = os.environ.get("GRADE_CACHE_MB") or str(_MOST_MB)
    if not stated.isdecimal():
        raise InputError(f"GRADE_CACHE_MB is '{stated}'. Set it to a whole number of megabytes.")
    return int(stated) << 20


def prune_cache(room: int) -> None:
    """Remove what was used longest ago, until the rest fits in this many bytes."""
    entries = []
    for path in (path for pattern in _OWN_FILES for path in cache_folder().glob(pattern)):
        with suppress(OSError):
            status = path.stat()
            entries.append((status.st_mtime, status.st_size, path))
    for _, size, path in sorted(entries, reverse=True):
        room -= size
        if room < 0:
            with suppress(OSError):
                path.unlink()


@dataclass(frozen=True)
class Cache:
    folder: Path | None  # None turns it off

    def get(self, key: str, kind: type[T]) -> T | None:
        if self.folder is None:
            return None
        try:
            # zlib's checksum catches damage that would still parse.
            packed = zlib.decompress((self.folder / key[:2] / key).read_bytes())
            mark_as_used(self.folder / key[:2] / key)
            if packed.startswith(key.encode()):
                return msgspec.msgpack.decode(packed[len(key) :], type=kind)
        except (OSError, zlib.error, msgspec.DecodeError):
            pass
        return None

    def put(self, key: str, value: object) -> None:
        if self.folder is not None:
            packed = zlib.compress(key.encode() + msgspec.msgpack.encode(value), 1)
            with suppress(InputError, OSError):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_file(self.folder / key[:2] / key, packed)
