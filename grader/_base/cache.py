"""A store keyed by content. Whatever goes wrong with it is a miss, never an error."""

import hashlib
import os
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


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()[:32]


@cache
def harness_digest() -> str:
    """Changes with any edit of the harness, released or not."""
    sources = sorted([*PACKAGE.glob("_*/*.py"), *PACKAGE.glob("_sandbox/inside/*.py")])
    sources += sorted(PACKAGE.glob("_build/support/*.*"))
    return digest([path.read_bytes() for path in sources])


def cache_folder() -> Path:
    if chosen := os.environ.get("GRADE_CACHE_DIR"):
        return Path(chosen).resolve()
    import platformdirs

    return platformdirs.user_cache_path("grade")


@dataclass(frozen=True)
class Cache:
    folder: Path | None  # None turns it off

    def get(self, key: str, kind: type[T]) -> T | None:
        if self.folder is None:
            return None
        try:
            # zlib's checksum catches damage that would still parse.
            packed = zlib.decompress((self.folder / key[:2] / key).read_bytes())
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
