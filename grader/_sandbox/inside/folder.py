"""The working folder, which a program may have left in any state."""

import os
import stat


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


def reset(folder: str, files: dict[str, bytes]) -> None:
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        os.chmod(folder, 0o700)
    empty(folder)
    for name, data in files.items():
        path = f"{folder}/{name}"
        if "/" in name:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)


def collect(folder: str) -> dict[str, bytes]:
    files = {}
    for parent, _, names in os.walk(folder):
        for path in (f"{parent}/{name}" for name in names):
            if stat.S_ISREG(os.lstat(path).st_mode):
                with open(path, "rb") as file:
                    files[os.path.relpath(path, folder)] = file.read()
    return files
