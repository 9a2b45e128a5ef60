"""Reading zip and tar files without trusting what they say about themselves."""

import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import IO

from grader._base.files import KEEPS_A_FOLDER
from grader._intake.submission import RefusedError

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
UNSUPPORTED = (".rar", ".7z")
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)
_DAMAGE_BUILTIN = (EOFError, OSError, RuntimeError, ValueError)
_UTF8_NAME_FLAG = 0x800


@dataclass(frozen=True)
class Member:
    name: str
    size: int  # as claimed; readers stop at their own limit whatever it says
    is_link: bool
    open: Callable[[], IO[bytes] | None]

    @property
    def points_outside(self) -> bool:
        return ".." in self.name.split("/") or bool(re.match(r"/|[A-Za-z]:/", self.name))


def is_archive(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def is_jar(name: str) -> bool:
    return name.lower().endswith(".jar")


def without_suffix(name: str) -> str:
    suffix = next((s for s in SUFFIXES if name.lower().endswith(s)), "")
    return name[: -len(suffix)] if suffix else name.rpartition(".")[0] or name


@contextmanager
def opened(name: str, file: IO[bytes], *, with_folders: bool = False) -> Iterator[Iterator[Member]]:
    """The files of an archive. Damage met while reading them becomes a refusal.

    `with_folders` adds a file that stands for each folder, as an empty one would go unseen.
    """
    try:
        is_zip = zipfile.is_zipfile(file)
        file.seek(0)
        if is_zip:
            with zipfile.ZipFile(file) as archive:
                yield _zip_members(archive, with_folders)
        else:
            with tarfile.open(fileobj=file) as tar:
                yield _tar_members(tar, with_folders)
    except (*_DAMAGE, *_DAMAGE_BUILTIN) as error:
        cause = "has a password" if "password" in str(error) else "is damaged or not an archive"
        raise RefusedError(f"{name} {cause}") from error


def _tidy(name: str) -> str:
    path = name.replace("\\", "/")
    return "/" * path.startswith("/") + "/".join(p for p in path.split("/") if p not in ("", "."))


def _zip_members(archive: zipfile.ZipFile, with_folders: bool) -> Iterator[Member]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _UTF8_NAME_FLAG:
            with suppress(UnicodeError):  # many tools write UTF-8 without saying so
                name = name.encode("cp437").decode()
        if name and not name.endswith(("/", "\\")):
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            yield Member(_tidy(name), info.file_size, is_link, partial(_open_zipped, archive, info))
        elif with_folders and _tidy(name).strip("/"):
            yield Member(_tidy(f"{name}/{KEEPS_A_FOLDER}"), 0, False, lambda: None)


def _open_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    # Python inflates the other methods a whole block at a time, with no bound on the result.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and (
        info.file_size > 1000 * max(info.compress_size, 1000)
    ):
        raise RefusedError(f"{info.filename} unpacks to over 1,000 times its size")
    return archive.open(info)


def _tar_members(tar: tarfile.TarFile, with_folders: bool) -> Iterator[Member]:
    for info in tar:
        # Folders are listed too, so that an endless run of them meets the count limit.
        is_link = not (info.isfile() or info.isdir())
        name = f"{info.name}/{KEEPS_A_FOLDER}" if with_folders and info.isdir() else info.name
        yield Member(_tidy(name), info.size, is_link, partial(tar.extractfile, info))
