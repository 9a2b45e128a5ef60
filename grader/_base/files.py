"""Reading with clear errors, and writing that leaves either the old file or the new one."""

import fcntl
import os
import secrets
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from grader._base.errors import InputError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def write_together(files: Iterable[tuple[Path, bytes]]) -> None:
    """Replace files only once all of them are on disk, so that a full disk changes none."""
    staged: list[tuple[Path, Path]] = []
    path = None
    try:
        for path, data in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            target = path.resolve() if path.is_symlink() else path
            staged.append((target.with_name(f".{secrets.token_hex(6)}.tmp"), target))
            _write_like(staged[-1][0], data, target)
        for temporary, path in staged:
            temporary.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Earlier files are intact. "
            "Free some space or choose another place, then run the command again."
        ) from error
    finally:
        for temporary, _ in staged:
            temporary.unlink(missing_ok=True)


def _write_like(new: Path, data: bytes, old: Path) -> None:
    """With the old file's mode from the start, so that what was private is never less so."""
    with new.open("xb") as file:
        with suppress(FileNotFoundError, PermissionError):  # none yet, or a disk with no modes
            os.fchmod(file.fileno(), stat.S_IMODE(old.stat().st_mode))
        file.write(data)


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
        path.write_bytes(data)
        for part in (Path(name), *Path(name).parents):
            (folder / part).chmod(0o755)


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold a folder against other runs. The kernel lets go when we end, however we end."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)
