"""A student's files and the course's, put together for building."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from grader._base.facts import Repair, RepairKind
from grader._base.text import WESTERN, decode
from grader._intake.submission import Sources
from grader._languages.replaceable import default_meant_by, give_way, unchanged_copies
from grader._languages.source_text import looks_spare
from grader._languages.wanted_files import wanted_by

# What browsers and Canvas add to a file's name when that name is taken.
_COPY_MARK = re.compile(r"(-\d{1,3}|-[0-9a-f-]{36}| ?\(\d+\))$")
_PYTHON_CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
_PACKAGE_FILE = "__init__.py"
_MOST_HOMES = 6


@dataclass(frozen=True)
class Project:
    sources: Mapping[str, str]  # in one language, by path
    data: Mapping[str, bytes] = field(default_factory=dict)  # every other file
    provided: frozenset[str] = frozenset()  # the paths that are the course's
    staff_data: Mapping[str, bytes] = field(default_factory=dict)  # by path in provided/
    defaults: frozenset[str] = frozenset()  # those of `provided` that a student may replace
    fixed_entries: tuple[str, ...] = ()  # the files that are what `main` names
    repairs: tuple[Repair, ...] = ()
    is_edited_copy: bool = False  # of one that built, so no warning about the edits matters
    # The folders that the course's files were put in, each with the paths that they got there.
    # There are several if the student has copies of the work, such as starter/ and final/.
    homes: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def home_of(self, path: str) -> str:
        """The innermost home that holds a file, or else the likeliest one."""
        holding = [home for home in self.homes if PurePosixPath(path).is_relative_to(home)]
        return max(holding, key=len, default=next(iter(self.homes), ""))

    def for_entry(self, entry: str) -> "Project":
        """What one entry is built from: the course's files only once, in the entry's home."""
        if len(self.homes) < 2:
            return self
        kept = self.homes[self.home_of(entry)]
        extra = self.provided - kept - {entry}
        return replace(
            self,
            sources={path: text for path, text in self.sources.items() if path not in extra},
            data={path: data for path, data in self.data.items() if path not in extra},
            provided=self.provided - extra,
        )

    def weight_of(self, entry: str) -> float:
        """How much an entry looks like the student's real work, by its size and its name. The
        course's driver stands for the student's files in its home."""
        paths = [entry]
        if entry in self.provided and len(self.homes) > 1:
            own = (path for path in self.sources if path not in self.provided)
            paths = [path for path in own if self.home_of(path) == self.home_of(entry)]
        size = sum(len(self.sources[path]) for path in paths)
        return size * (2 if is_named_main(entry) else 1) / (4 if looks_spare(entry) else 1)

    def staff_data_for(self, entry: str) -> dict[str, bytes]:
        """The course's data, with the student's own where that has replaced a default."""
        home = self.home_of(entry)
        return {
            path: self.data.get(posixpath.join(home, path), data)
            for path, data in self.staff_data.items()
        }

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
    """Merge two sets of files. Where a name is in both, as a file or a folder, `above` wins."""
    if not below:
        return dict(above)
    folders = {str(folder) for path in above for folder in PurePosixPath(path).parents}
    return {
        path: data
        for path, data in below.items()
        if path not in folders and above.keys().isdisjoint(map(str, PurePosixPath(path).parents))
    } | dict(above)


def is_named_main(path: str) -> bool:
    return _stem(_without_copy_mark(path)).lower() in ("main", "__main__", "index")


def assemble(
    own: Sources,
    suffixes: tuple[str, ...],
    provided: Mapping[str, bytes],
    main: str = "",
    encoding: str = WESTERN,
    defaults: Collection[str] = (),
) -> Project:
    """Combine a student's files with the course's `provided` ones.

    The course's go into the student's source folder and replace any of the same name. Those among
    the `defaults` go there only if the student has none.
    """
    sources = {
        path: _declared_as_utf8(path, text)
        for path, text in own.files.items()
        if path.endswith(suffixes)
    }
    staff_sources = {
        path: _declared_as_utf8(path, decode(data, encoding))
        for path, data in provided.items()
        if path.endswith(suffixes)
    }
    staff_data = {path: data for path, data in provided.items() if path not in staff_sources}
    fixed = [path for path in provided if path not in defaults]
    # Every Node package has an index.js, so that of one of the course's stands for no other.
    staff_names = {p if p.endswith("/index.js") and p != main else _name(p): p for p in fixed}
    used_words = set(re.findall(r"\w+", " ".join([main, *staff_sources.values()])))
    repairs = [*own.repairs, *_drop_copy_marks(sources, used_words)]
    default_sources = {path: staff_sources[path] for path in defaults if path in staff_sources}
    if _name(main) in map(_name, provided):
        repairs += _set_copies_apart(sources, used_words, staff_names)
        repairs += _rename_for_the_driver(sources, staff_sources, suffixes)
        repairs += _rename_for_a_default(sources, default_sources, provided, used_words)
    # A default that is handed back as it was is no version of the work, and must not outscore one.
    copies = unchanged_copies(default_sources, sources, _are_namesakes)
    work = {path: text for path, text in sources.items() if path not in copies}
    folders = _source_folders(work, staff_names, list(provided), used_words)
    placed = {posixpath.join(folder, path): path for folder in folders for path in provided}
    own_data = dict(own.data)
    for files, staff in ((sources, staff_sources), (own_data, staff_data)):
        offered = {path: staff[path] for path in defaults if path in staff}
        taken, moves = give_way(offered, files, folders, _are_namesakes)
        placed = {new: old for new, old in placed.items() if new not in taken}
        repairs += moves
    for path in list(sources):
        theirs = staff_names.get(_name(_without_copy_mark(path))) or placed.get(path)
        if theirs := theirs or _module_hidden_by(path, placed, used_words):
            text = sources.pop(path)
            # Handing the course's file back unchanged is worth no note.
            if text.split() != staff_sources.get(theirs, "").split():
                repairs.append(Repair(RepairKind.REPLACED_BY_STAFF_FILE, path, theirs))
    sources |= {new: staff_sources[old] for new, old in placed.items() if old in staff_sources}
    data = overlaid(
        {path: content for path, content in own_data.items() if _name(path) not in staff_names},
        {new: staff_data[old] for new, old in placed.items() if old in staff_data},
    )
    return Project(
        sources,
        data,
        frozenset(placed),
        staff_data,
        defaults=frozenset(new for new, old in placed.items() if old in defaults),
        fixed_entries=tuple(path for path in sources if main and _name(path) == _name(main)),
        repairs=tuple(repairs),
        homes={
            f: frozenset(placed.keys() & {posixpath.join(f, p) for p in provided}) for f in folders
        },
    )


def _are_namesakes(own: str, staff_path: str) -> bool:
    return _name(staff_path) in (_name(own), _name(_without_copy_mark(own)))


def _name(path: str) -> str:
    """The name to match a file by. An `__init__.py` keeps its folder, as every package has one."""
    parts = path.lower().split("/")
    return "/".join(parts[-2:]) if parts[-1] == _PACKAGE_FILE else parts[-1]


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _without_copy_mark(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return _COPY_MARK.sub("", stem) + suffix


def _declared_as_utf8(path: str, text: str) -> str:
    """Change a Python file's coding line to UTF-8, which is how its copy is written."""
    return _PYTHON_CODING_LINE.sub(r"\1utf-8", text) if path.endswith(".py") else text


def _renamed(sources: dict[str, str], path: str, name: str) -> Repair:
    sources[posixpath.join(posixpath.dirname(path), name)] = sources.pop(path)
    return Repair(RepairKind.RENAMED_FOR_STAFF_FILES, path, name)


def _drop_copy_marks(sources: dict[str, str], used_words: set[str]) -> Iterator[Repair]:
    """Rename `shapes (1).py` in `sources`, if the course's files use `shapes`."""
    for path in list(sources):
        plain = _without_copy_mark(path)
        if plain not in sources and _stem(plain) in used_words:
            yield _renamed(sources, path, posixpath.basename(plain))


def _set_copies_apart(
    sources: dict[str, str], used_words: set[str], staff_names: Collection[str]
) -> Iterator[Repair]:
    """Either of `shapes.py` and `shapes (1).py` may be the starter file. Move the second to a
    folder of its own in `sources`, where it is tried as another version of the work."""
    for path in list(sources):
        plain = _without_copy_mark(path)
        is_rival = sources.get(plain, sources[path]) != sources[path]
        if is_rival and _stem(plain) in used_words and _name(plain) not in staff_names:
            name = f"{_stem(path)}/{posixpath.basename(plain)}"
            is_free = posixpath.join(posixpath.dirname(path), name) not in sources
            if is_free and not any(posixpath.basename(path) in text for text in sources.values()):
                yield _renamed(sources, path, name)


def _rename_for_the_driver(
    sources: dict[str, str], staff_sources: Mapping[str, str], suffixes: tuple[str, ...]
) -> Iterator[Repair]:
    """If the course's files load a file that is missing, and just one of the student's can be
    meant, rename it in `sources`. A lone file is often named after its student."""
    every = {**sources, **staff_sources}
    present = {posixpath.basename(path) for path in every}
    present |= {f + PurePosixPath(path).suffix for path in every for f in path.split("/")[:-1]}
    missing = wanted_by(staff_sources, suffixes) - present
    in_use = wanted_by(every, suffixes) | {posixpath.basename(path) for path in staff_sources}
    for name in sorted(missing):
        suffix = PurePosixPath(name).suffix
        unused = [
            path
            for path in sources
            if path.endswith(suffix)
            and posixpath.basename(path) not in (*in_use, _PACKAGE_FILE)
            and _name(_without_copy_mark(path)) not in map(_name, staff_sources)
        ]
        fitting = [path for path in unused if name.lower() in _name(_without_copy_mark(path))]
        if not fitting and sum(other.endswith(suffix) for other in missing) == 1:
            fitting = [path for path in unused if not looks_spare(_name(path))] or unused
        if len(fitting) == 1:
            yield _renamed(sources, fitting[0], name)


def _rename_for_a_default(
    sources: dict[str, str],
    defaults: Mapping[str, str],
    staff_paths: Collection[str],
    used_words: set[str],
) -> Iterator[Repair]:
    """Rename a lone file in `sources` that the driver would not load. Otherwise the default would
    be graded as the student's work."""
    for path in list(sources) if len(sources) == 1 else ():
        is_known = _stem(path) in used_words or any(_are_namesakes(path, p) for p in staff_paths)
        if not is_known and (name := default_meant_by(sources[path], defaults)):
            yield _renamed(sources, path, posixpath.basename(name))


def _module_hidden_by(path: str, placed: Mapping[str, str], used_words: set[str]) -> str | None:
    """The course's Python module that a student's file would be imported in place of. A package
    hides a module of its name, and a module hides a folder that has no `__init__.py`."""
    if posixpath.basename(path) == _PACKAGE_FILE:
        return placed.get(f"{posixpath.dirname(path)}.py")
    if path.endswith(".js"):  # Node takes check.js before check/index.js
        return placed.get(f"{path.removesuffix('.js')}/index.js")
    if not path.endswith(".py") or _stem(path) not in used_words:
        return None
    inside = [old for old in placed.values() if PurePosixPath(old).parent.name == _stem(path)]
    modules = [old for old in inside if old.endswith(".py")]
    is_hidden = modules and not any(old.endswith(_PACKAGE_FILE) for old in modules)
    return modules[0] if is_hidden else None


def _source_folders(
    sources: Mapping[str, str],
    staff_names: Collection[str],
    staff_paths: Collection[str],
    used_words: set[str],
) -> list[str]:
    """The folder of the student's file that the course's files most likely use, and then those
    of other versions of the work. Names cannot tell which version is meant, so the cases do."""

    def is_used(path: str) -> bool:
        return _stem(path) in used_words and _name(path) not in staff_names

    def unlikeliness(path: str) -> tuple[bool, bool, int, str]:
        return not is_used(path), looks_spare(path), path.count("/"), path

    ranked = sorted(sources, key=unlikeliness)
    if not (ranked and staff_paths):
        return [""]
    first = _home_for(ranked[0], staff_paths)
    own = [path for path in ranked if _name(path) not in staff_names]
    telling = [path for path in own if is_used(path)] or own
    names = {_name(path) for path in telling if _home_for(path, staff_paths) == first}
    copies = (_home_for(path, staff_paths) for path in telling if _name(path) in names)
    versions: dict[frozenset[str], str] = {}  # by their texts, as an exact copy is no other version
    for folder in list(dict.fromkeys([first, *copies]))[:_MOST_HOMES]:
        texts = (sources[p] for p in own if _home_for(p, staff_paths) == folder)
        versions.setdefault(frozenset(texts), folder)
    return list(versions.values())


def _home_for(path: str, staff_paths: Collection[str]) -> str:
    """Where the course's files go, to be beside this file of the student's."""
    folder = PurePosixPath(path).parent.parts
    # A package that both sides add to lies below that folder, not inside itself.
    for staff_path in staff_paths:
        package = PurePosixPath(staff_path).parent.parts
        if package and folder[-len(package) :] == package:
            return "/".join(folder[: -len(package)])
    return "/".join(folder)
