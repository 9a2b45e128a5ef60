"""A digest of files as they are on disk, for telling whether anything has changed."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader._base.cache import digest
from grader._intake.gather import DEEPEST_FOLDER, MEGABYTE, is_junk
from grader._intake.submission import Part


class Contents(NamedTuple):
    digest: str
    is_whole: bool  # false if a link or an unreadable file hides something that could change


def contents_of(parts: Iterable[Part]) -> Contents:
    """A digest of the files' names and bytes. Times are left out, as git and unzip change them."""
    files = [each for part in parts for each in _files(part.name, part.path, depth=0)]
    named = [(name.encode(errors="surrogateescape"), content) for name, content in files]
    return Contents(digest(named), all(content is not None for _, content in files))


def _files(name: str, path: Path, depth: int) -> Iterator[tuple[str, str | None]]:
    try:
        if (depth and path.is_symlink()) or depth > 4 * DEEPEST_FOLDER:
            yield name, None
        elif path.is_dir():
            entries = [entry for entry in sorted(path.iterdir()) if not is_junk(entry.name)]
            for entry in entries:
                yield from _files(f"{name}/{entry.name}".lstrip("/"), entry, depth + 1)
            if not entries:
                yield name, ""
        else:
            yield name, _file_digest(path) if path.is_file() else None
    except OSError:
        yield name, None


def _file_digest(path: Path) -> str:
    found = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(MEGABYTE):
            found.update(block)
    return found.hexdigest()
