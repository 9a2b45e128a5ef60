"""The course's default files, which give way to a student's own of the same name."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from pathlib import PurePosixPath
from typing import Any

from grader._base.facts import Repair, RepairKind
from grader._languages.source_text import code_only, looks_spare


def give_way(
    defaults: Mapping[str, str | bytes],
    files: dict[str, Any],
    homes: Sequence[str],
    are_namesakes: Callable[[str, str], bool],
) -> tuple[set[str], list[Repair]]:
    """Let the student's `files` stand in for `defaults`, moving them in place where needed.

    Returns the paths that need no default, and the repairs made. `defaults` and `files` are both
    sources, or both data.
    """
    handed_in, taken, repairs = dict(files), set(), []
    copies = unchanged_copies(defaults, files, are_namesakes)
    for path in copies:
        if not path.endswith(".py") and isinstance(files[path], str):  # or it would be built twice
            del files[path]
    for home, name in product(homes, defaults):
        place = posixpath.join(home, name)
        namesakes = [path for path in handed_in if are_namesakes(path, name) and path not in copies]
        if place in copies:  # it is still the course's work, and only a download can be newer
            folder = posixpath.dirname(place)
            namesakes = [path for path in namesakes if posixpath.dirname(path) == folder]
        others = [path for path, text in handed_in.items() if _defines_it(place, path, text)]
        if (own := _own_version(place, namesakes, home, homes)) and own in files:
            repairs += _bring_to(place, own, files)
        if own or _own_version(place, others, home, homes):
            taken.add(place)
    return taken, repairs


def unchanged_copies(
    defaults: Mapping[str, str | bytes],
    files: Mapping[str, str | bytes],
    are_namesakes: Callable[[str, str], bool],
) -> set[str]:
    """The student's files that are just a default, handed back."""
    pairs = product(files, defaults)
    return {p for p, name in pairs if are_namesakes(p, name) and _is_same(files[p], defaults[name])}


def default_meant_by(text: str, defaults: Mapping[str, str]) -> str | None:
    """The one Python default that has a function or a class of the same name as one in `text`."""

    def defined(source: str) -> set[str]:
        return set(re.findall(r"(?m)^(?:def|class)\s+(\w+)", source)) - {"main"}

    alike = [p for p in defaults if p.endswith(".py") and defined(defaults[p]) & defined(text)]
    return alike[0] if len(alike) == 1 else None


def _own_version(place: str, paths: Collection[str], home: str, homes: Sequence[str]) -> str | None:
    """Which of the student's `paths` stands for the default that would go to `place`. One that
    belongs to another version of the work, or lies in a folder such as old/, does not."""

    def is_in_this_version(path: str) -> bool:
        holding = [each for each in homes if PurePosixPath(path).is_relative_to(each)]
        shared = posixpath.commonpath([posixpath.dirname(path), posixpath.dirname(place)])
        own_folders = posixpath.dirname(path).removeprefix(shared)
        return max(holding, key=len, default=home) == home and not looks_spare(f"{own_folders}/")

    def distance(path: str) -> tuple[bool, bool, int, int, str]:
        is_elsewhere = posixpath.dirname(path) != posixpath.dirname(place)
        return path != place, is_elsewhere, path.count("/"), len(path), path

    return min(filter(is_in_this_version, paths), key=distance, default=None)


def _bring_to(place: str, own: str, files: dict[str, Any]) -> list[Repair]:
    """Put the student's file where the course's files look for it, if they would not find it."""
    if own == place:
        return []
    if posixpath.dirname(own) == posixpath.dirname(place):
        # The student's other files may load it by the name that it has.
        is_loaded = place.endswith(".py") and PurePosixPath(own).stem.isidentifier()
        files[place] = files[own] if is_loaded else files.pop(own)
    elif place.endswith(".py") or isinstance(files[own], bytes):
        files[place] = files[own]
    else:  # a compiler is given every folder, and would find a copy twice
        return []
    return [Repair(RepairKind.RENAMED_FOR_STAFF_FILES, own, place)]


def _is_same(own: str | bytes, default: str | bytes) -> bool:
    if isinstance(own, str) and isinstance(default, str):
        return own.rstrip() == default.rstrip()
    return own == default


def _defines_it(place: str, path: str, text: str) -> bool:
    """Whether a file of another name is that Python module, or declares that Java class."""
    stem, suffix = posixpath.splitext(place)
    if suffix == ".py":
        return path == f"{stem}/__init__.py"
    if suffix != ".java":
        return False
    code, count = code_only(text), 1
    while count:  # a nested class is another class
        code, count = re.subn(r"\{[^{}]*\}", " ", code)
    name = re.escape(posixpath.basename(stem))
    return bool(re.search(rf"\b(class|interface|enum|record)\s+{name}\b", code))
