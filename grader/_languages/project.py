"""A student's files and the course's, put together for building."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader._base.facts import Repair, RepairKind
from grader._base.text import decode
from grader._intake.submission import Sources
from grader._languages.source_text import looks_spare

# What browsers and Canvas add to a file's name when that name is taken.
_COPY_MARK = re.compile(r"(-\d{1,3}|-[0-9a-f-]{36}| ?\(\d+\))$")


@dataclass(frozen=True)
class Project:
    sources: Mapping[str, str]  # in one language, by path
    data: Mapping[str, bytes] = field(default_factory=dict)  # every other file
    provided: frozenset[str] = frozenset()  # the paths that are the course's
    staff_data: Mapping[str, bytes] = field(default_factory=dict)  # by path in provided/
    fixed_entries: tuple[str, ...] = ()  # the files that are what `main` names
    repairs: tuple[Repair, ...] = ()
    is_edited_copy: bool = False  # of one that built, so no warning about the edits matters

    def data_seen_from(self, entry: str) -> dict[str, bytes]:
        """The data files, named as a program names them when it is started in the entry's folder
        or in one above it. An IDE starts it in the project's root, and a shell beside the file."""
        root = PurePosixPath(posixpath.commonpath([*self.sources, *self.data]))
        seen: dict[str, bytes] = {}
        for folder in reversed(PurePosixPath(entry).parents):
            if folder.is_relative_to(root):
                inside = (path for path in self.data if PurePosixPath(path).is_relative_to(folder))
                seen = overlaid(seen, {posixpath.relpath(p, folder): self.data[p] for p in inside})
        return seen


def overlaid(below: Mapping[str, bytes], above: Mapping[str, bytes]) -> dict[str, bytes]:
    """Both sets of files. Where a name is taken twice, as a file or a folder, `above` has it."""
    if not below:
        return dict(above)
    folders = {str(folder) for path in above for folder in PurePosixPath(path).parents}
    return {
        path: data
        for path, data in below.items()
        if path not in folders and above.keys().isdisjoint(map(str, PurePosixPath(path).parents))
    } | dict(above)


def assemble(
    own: Sources, suffixes: tuple[str, ...], provided: Mapping[str, bytes], main: str = ""
) -> Project:
    """The course's files go into the student's source folder, in place of any of the same name."""
    sources = {path: text for path, text in own.files.items() if path.endswith(suffixes)}
    staff_sources = {
        path: decode(data) for path, data in provided.items() if path.endswith(suffixes)
    }
    used_words = set(re.findall(r"\w+", " ".join([main, *staff_sources.values()])))
    staff_names = {_name(path): path for path in provided}
    repairs = list(own.repairs)
    for path in list(sources):
        plain = _without_copy_mark(path)
        if plain not in sources and PurePosixPath(plain).stem in used_words:
            sources[plain] = sources.pop(path)
            repairs.append(
                Repair(RepairKind.RENAMED_FOR_STAFF_FILES, path, posixpath.basename(plain))
            )
    folder = _source_folder(sources, staff_names, used_words)
    for path in list(sources):
        theirs = staff_names.get(_name(_without_copy_mark(path)))
        # Handing the course's file back unchanged is worth no note.
        if theirs and sources.pop(path).split() != decode(provided[theirs]).split():
            repairs.append(Repair(RepairKind.REPLACED_BY_STAFF_FILE, path, theirs))
    placed = {posixpath.join(folder, path): path for path in provided}
    sources |= {new: staff_sources[old] for new, old in placed.items() if old in staff_sources}
    data = overlaid(
        {path: content for path, content in own.data.items() if _name(path) not in staff_names},
        {new: provided[old] for new, old in placed.items() if old not in staff_sources},
    )
    entries = [path for path in sources if main and _name(path) == _name(main)]
    staff_data = {path: data for path, data in provided.items() if path not in staff_sources}
    return Project(sources, data, frozenset(placed), staff_data, tuple(entries), tuple(repairs))


def _name(path: str) -> str:
    return posixpath.basename(path).lower()


def _without_copy_mark(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return _COPY_MARK.sub("", stem) + suffix


def _source_folder(
    sources: Iterable[str], staff_names: Mapping[str, str], used_words: set[str]
) -> str:
    """The folder of the student's file that the course's files most likely use."""

    def unlikeliness(path: str) -> tuple[bool, bool, int, str]:
        is_used = PurePosixPath(path).stem in used_words and _name(path) not in staff_names
        return not is_used, looks_spare(path), path.count("/"), path

    folder = PurePosixPath(min(sources, key=unlikeliness, default="")).parent
    # A package that both sides add to lies below that folder, not inside itself.
    for staff_path in staff_names.values():
        package = PurePosixPath(staff_path).parent.parts
        if package and folder.parts[-len(package) :] == package:
            return "/".join(folder.parts[: -len(package)])
    return "/".join(folder.parts)
