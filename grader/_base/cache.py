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
from grader._base.long_lines import LongLines

T = TypeVar("T")
PACKAGE = Path(__file__).resolve().parent.parent
_SOURCE_SUFFIXES = (".py", ".java", ".c", ".h")
_MOST_MB = 2048
# GRADE_CACHE_DIR may name a folder that holds other things, so only keys are ever removed.
_KEY = "[0-9a-f]" * 32
_OWN_FILES = (f"runs/??/{_KEY}", f"templates/??/{_KEY}", f"tools/*-{_KEY}")


def digest(*parts: object) -> str:
    encoded = msgspec.msgpack.encode(parts, enc_hook=_as_a_tuple, order="deterministic")
    return hashlib.sha256(encoded).hexdigest()[:32]


def _as_a_tuple(lines: object) -> msgspec.Raw:
    if not isinstance(lines, LongLines):
        raise NotImplementedError(f"{type(lines)} has no digest")
    return msgspec.Raw(msgspec.msgpack.encode(tuple(lines)))


@cache
def harness_digest(package: str = "_*") -> str:
    """A digest of grade's own source, or of one package of it, which any edit changes."""
    folders = (each for each in PACKAGE.glob(package) if each.name != "_assignments")
    return digest([_sources_digest(folder) for folder in sorted(folders)])


@cache
def _sources_digest(package: Path) -> str:
    found = hashlib.sha256()
    for folder, folders, names in os.walk(package):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith(_SOURCE_SUFFIXES)):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (at each start)
                found.update(file.read())
    return found.hexdigest()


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
    """A temporary cache, for a user with no home. In a shared one, others could plant results."""
    folder = tempfile.mkdtemp(prefix="grade-cache-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def mark_as_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def cache_limit() -> int:
    """The most bytes that the cache may hold."""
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
