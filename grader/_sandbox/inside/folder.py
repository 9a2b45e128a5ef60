"""The working folder, which a program may have left in any state."""

import os
import stat

_KEEPS_A_FOLDER = "/.grade-folder"  # as in _base/files.py, which is not in the sandbox
_EXECUTABLE = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")  # a script, and programs of Linux and macOS


def empty(folder: str) -> None:
    """Remove everything inside. Nested folders move up first, so depth is no obstacle."""
    moved = 0
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for child in list(os.scandir(entry.path)):
                if child.is_dir(follow_symlinks=False):
                    moved += 1
                    os.chmod(child.path, 0o700)
                    os.rename(child.path, f"{folder}/{moved}-{os.urandom(4).hex()}")
                else:
                    os.unlink(child.path)
            os.rmdir(entry.path)


def _clear_marks(folder: str) -> None:
    """Undo what a program can do to a folder without putting anything in it."""
    if os.stat(folder).st_uid == os.geteuid():
        os.chmod(folder, 0o755)
    try:
        names = os.listxattr(folder) if hasattr(os, "listxattr") else []
    except OSError:  # a file system that has none
        names = []
    for name in names:
        if name.startswith(("user.", "system.posix_acl")):
            os.removexattr(folder, name)
    os.utime(folder)


def reset(work: str, files: dict[str, bytes], *, in_use: bool) -> None:
    """Make a new working folder with these files, on a disk that holds nothing else. One that a
    process stands in, as a warm JVM does, is emptied and cleared of marks instead."""
    cleared = work if in_use else os.path.dirname(work)
    _clear_marks(os.path.dirname(work))
    _clear_marks(cleared)
    empty(cleared)
    os.makedirs(work, exist_ok=True)
    for name, data in files.items():
        path = f"{work}/{name}"
        if "/" in name:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        if name.endswith(_KEEPS_A_FOLDER):
            continue
        with open(path, "wb") as file:
            file.write(data)
        if data.startswith(_EXECUTABLE):
            os.chmod(path, 0o755)


def clear_temporary(temporary: str) -> None:
    """Remove what programs left there. The rest are our own mounts."""
    for entry in list(os.scandir(temporary)):
        if not entry.is_dir(follow_symlinks=False):
            os.unlink(entry.path)
        elif not os.path.ismount(entry.path):
            os.chmod(entry.path, 0o700)
            empty(entry.path)
            os.rmdir(entry.path)
    _clear_marks(temporary)


def collect(work: str, name: str, most_bytes: int) -> dict[str, bytes]:
    top = os.path.normpath(f"{work}/{name}")
    # The supervisor may read more than the program may, so a link could fetch it a secret.
    if os.path.realpath(top) != top:
        return {}
    inside = [f"{parent}/{each}" for parent, _, names in os.walk(top) for each in names]
    files = {}
    for path in (top, *inside):
        try:
            if stat.S_ISREG(os.lstat(path).st_mode):
                with open(path, "rb") as file:
                    size = min(os.fstat(file.fileno()).st_size, most_bytes)
                    files[os.path.relpath(path, work)] = file.read(size)
        except OSError:  # missing or unreadable, which is the program's doing
            continue
    return files
