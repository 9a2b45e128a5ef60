"""Reading with clear errors, and writing that leaves either the old file or the new one."""

import fcntl
import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from grader._base.errors import InputError

Stamp = tuple[int, ...]

# Among files by path, one of this name stands for its folder, and is never written.
KEEPS_A_FOLDER = ".grade-folder"


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def stamp_of(path: Path | os.DirEntry[str]) -> Stamp:
    """A value that changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def write_together(
    files: Iterable[tuple[Path, bytes]], staging: Path | None = None, *, durable: bool = False
) -> None:
    """Replace files only once all of them are on disk, so that a full disk changes none.

    They wait in the `staging` folder, if one is given, so that a kill leaves nothing among the
    user's files. `durable` ones outlast a power cut."""
    staged: list[tuple[Path, Path]] = []
    path = None
    try:
        for path, data in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            target = path.resolve() if path.is_symlink() else path
            staged.append((_waiting_place(target, staging), target))
            _write_like(staged[-1][0], data, target, durable)
        for temporary, path in staged:
            temporary.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Earlier files are intact. Free some space, "
            "make it writable or choose another place, then try again."
        ) from error
    finally:
        for temporary, _ in staged:
            with suppress(OSError):
                temporary.unlink()


def _waiting_place(target: Path, staging: Path | None) -> Path:
    if staging:
        staging.mkdir(parents=True, exist_ok=True)
        if staging.stat().st_dev == target.parent.stat().st_dev:  # a rename cannot cross disks
            return staging / f"{os.getpid()}-{secrets.token_hex(6)}"
    return target.with_name(f".{secrets.token_hex(6)}.tmp")


def clear_staging(staging: Path) -> None:
    """Remove what processes that were killed have left there."""
    from psutil import pid_exists

    for path in staging.glob("[0-9]*-*"):
        with suppress(OSError, ValueError):
            if not pid_exists(int(path.name.partition("-")[0])):
                path.unlink()


def _write_like(new: Path, data: bytes, old: Path, durable: bool) -> None:
    """Write a new file with the old one's mode from the start, so a private file stays private."""
    with new.open("xb") as file:
        with suppress(FileNotFoundError, PermissionError):  # none yet, or a disk with no modes
            os.fchmod(file.fileno(), stat.S_IMODE(old.stat().st_mode))
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def require_not_an_input(output: Path, inputs: Iterable[Path | None], advice: str) -> None:
    for path in filter(None, inputs):
        if output.exists() and path.exists() and output.samefile(path):
            raise InputError(f"That would overwrite {path}, which grade only reads. {advice}")


def write_file(path: Path, content: str | bytes) -> None:
    write_together([(path, content.encode() if isinstance(content, str) else content)])


def lay_out(folder: Path, files: Mapping[str, bytes]) -> None:
    """Fill a scratch folder so that a sandbox's user can read it, whatever our umask."""
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.name != KEEPS_A_FOLDER:
            path.write_bytes(data)
            path.chmod(0o755)
        for part in Path(name).parents:
            (folder / part).chmod(0o755)


def link_or_copy(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # another disk
        shutil.copy2(source, target)  # with its time, or Python's bytecode would be stale


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold a folder against other runs. The kernel lets go when we end, however we end."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)
