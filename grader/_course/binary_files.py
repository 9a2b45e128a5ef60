"""Files that a case gives or expects byte for byte. It names each by path: `{path: a.bmp}`."""

import posixpath
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._course.scenario import BinaryFile, Expected, Scenario
from grader._course.settings import Limits

FOLDER = "files"  # beside the case file, for those that grade saves


class ByPath(Struct):
    path: str  # from the case file's folder


def texts_among(files: Mapping[str, str | ByPath]) -> dict[str, str]:
    return {name: text for name, text in files.items() if isinstance(text, str)}


def binaries_among(
    files: Mapping[str, str | ByPath], load: Callable[[str], BinaryFile]
) -> dict[str, BinaryFile]:
    return {name: load(each.path) for name, each in files.items() if isinstance(each, ByPath)}


def load_from(folder: Path, unsaved: Mapping[str, bytes], path: str) -> BinaryFile:
    path = posixpath.normpath(path)
    if path in unsaved:
        return BinaryFile(unsaved[path], path)
    if not path.isprintable() or len(path) > 255 or not (folder / path).is_file():
        return BinaryFile(b"", path, is_missing=True)
    return BinaryFile(read_bytes(folder / path), path)


def missing_file(files: Mapping[str, BinaryFile]) -> str | None:
    return next((each.path for each in files.values() if each.is_missing), None)


def size_problem(expected: Expected, limits: Limits) -> str | None:
    """Why an expected file is too large, if one is. Files are read back up to the output limit."""
    for name, file in expected.binary_writes.items():
        if len(file.data) > limits.output_kb * 1024:
            return (
                f"expects a file, {name}, that is over the limit of {limits.output_kb} KB. "
                "Raise 'output_kb' under 'limits'."
            )
    return None


def given_files(scenario: Scenario) -> dict[str, bytes]:
    """The text and binary files that the program is given, by name."""
    texts = {name: text.encode() for name, text in scenario.files.items()}
    return texts | {name: file.data for name, file in scenario.binary_files.items()}


def wanted_files(expected: Expected) -> tuple[str, ...]:
    """The names of the text and binary files that the program must write."""
    return *expected.writes, *expected.binary_writes


def path_for(name: str, data: bytes) -> str:
    """Where grade saves a binary file. It is named by its content, so cases never clash."""
    plain = re.sub(r"[^\w.-]", "_", posixpath.basename(name), flags=re.ASCII)
    return f"{FOLDER}/{digest(data)[:12]}-{plain[-80:]}"


def at_own_paths(files: Mapping[str, BinaryFile]) -> dict[str, BinaryFile]:
    return {name: BinaryFile(each.data, path_for(name, each.data)) for name, each in files.items()}


def require_same_or_absent(path: Path, data: bytes) -> None:
    if path.exists() and read_bytes(path) != data:
        raise InputError(
            f"Nothing was saved: {path} has been changed since grade wrote it. Rename it, there "
            "and in its case, and try again."
        )
