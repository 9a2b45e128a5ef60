"""Copying a submission's source and data files into memory, within limits. Nothing is ever
unpacked to disk or written, and nothing outside the submission is read."""

import codecs
import io
import posixpath
import re
import stat
import tokenize
import unicodedata
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import IO

from grader._base.facts import Repair, RepairKind
from grader._base.files import KEEPS_A_FOLDER
from grader._base.text import WESTERN, decode, encoding_of, listed, visible
from grader._intake import archives
from grader._intake.submission import RefusedError, Sources, Submission

MEGABYTE = 1 << 20
MOST_ENTRIES = 20_000
MOST_SOURCE_FILES = 1_000
MOST_SOURCE_MB = 16
MOST_DATA_FILES = 200
MOST_DATA_MB = 8
MOST_UNPACKED_MB = 1_024
MOST_ARCHIVE_MB = 256
DEEPEST_FOLDER = 40
DEEPEST_ARCHIVE = 4
_LONGEST_NAME_BYTES = 200
_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "_deps"}

# Compiled code is never run, and no console program reads a report or an IDE's project file.
_NOT_DATA = re.compile(
    r"\.(class|jar|o|obj|a|so|dylib|dll|exe|pyc|pdb|ilk|idb|ipch|pch|gch|tlog|sdf|suo"
    r"|pdf|docx?|odt|pptx?|mp4|mov|iml|sln|vcxproj|filters|user|rar|7z)$|(^|/)a\.out$",
    re.IGNORECASE,
)
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def may_be_data(name: str) -> bool:
    return not _NOT_DATA.search(name)


def is_junk(name: str) -> bool:
    """Whether a file or folder was left by an operating system, an IDE or a build tool."""
    if "_assignsubmission_" in name and not name.startswith("._"):
        return False  # a Moodle team may be called `.NET crew`
    return (
        # Some sites put a lone dot for a missing first name.
        (name.startswith((".", "cmake-build-")) and not name.startswith(". "))
        or name in _TOOL_FOLDERS
        or name.lower() in ("thumbs.db", "desktop.ini", "activate_this.py")
    )


def _may_be_settings(name: str) -> bool:
    """Whether it is a hidden file such as `.config`, which a program gets only if it names it."""
    return bool(re.fullmatch(r"\.[a-z]+(\.(txt|csv|json|ini|dat))?", name))


def gather(submission: Submission, suffixes: Collection[str], encoding: str = WESTERN) -> Sources:
    """Read a submission's files. `encoding` is that of source files that are not Unicode."""
    if submission.kept:
        return submission.kept
    # A jar is usually a library, so it is looked into only if there is no other source.
    for opens_jars in (False, True):
        gatherer = _Gatherer(suffixes, encoding, opens_jars)
        for part in submission.parts:
            gatherer.take_path(part.name, part.path, root=part.path.absolute(), depth=0)
        if gatherer.files or not any(map(archives.is_jar, gatherer.others)):
            break
    if gatherer.unopened and not gatherer.files:
        raise RefusedError(gatherer.unopened[0])
    repairs = gatherer.repairs + [
        Repair(RepairKind.NOT_OPENED, "", visible(why)) for why in gatherer.unopened
    ]
    if len(repairs) > 20:
        repairs[20:] = [Repair(RepairKind.MORE_OF_THE_SAME, "", str(len(repairs) - 20))]
    files = dict(sorted(gatherer.files.items()))
    data, left_out = gatherer.data.within_limits(files)
    if left_out:
        limit = f"{MOST_DATA_MB} MB, in at most {MOST_DATA_FILES} files"
        repairs.append(Repair(RepairKind.DATA_LEFT_OUT, listed(left_out), limit))
    return Sources(files, tuple(repairs), tuple(map(visible, gatherer.others[:5])), data)


class _DataFiles:
    """Files that are not source. More are held than a program gets, so that there is a choice."""

    def __init__(self) -> None:
        self._held: dict[str, bytes] = {}
        self._too_large: list[str] = []
        self._folders: set[str] = set()
        self._room = 4 * MOST_DATA_MB * MEGABYTE

    def note_folder(self, name: str) -> None:
        if name:
            self._folders.add("/".join(map(_safe_name, name.split("/"))))

    def take(self, name: str, file: IO[bytes]) -> None:
        most = min(self._room, MOST_DATA_MB * MEGABYTE)
        content = file.read(most + 1)
        if content.startswith(_EXECUTABLE_MARKS):
            return
        if len(content) > most:
            self._too_large.append(visible(name))
        else:
            self._held["/".join(map(_safe_name, name.split("/")))] = content
            self._room -= len(content)

    def within_limits(self, sources: dict[str, str]) -> tuple[dict[str, bytes], list[str]]:
        """The files to give, and the names of the rest. Those that the source names come first."""
        makefiles = (d for name, d in self._held.items() if name.lower().endswith("makefile"))
        text = "\n".join([*sources.values(), *map(decode, makefiles)])
        words = set(re.findall(r"[\w.-]+", text)) if self._held or self._folders else set()
        for name in [*self._held]:
            last = posixpath.basename(name)
            if _may_be_settings(last) and not re.search(rf"""["'/]{re.escape(last)}["']""", text):
                del self._held[name]
        # A folder that the program or its Makefile uses, and does not make, must be there.
        filled = {str(up) for name in (*sources, *self._held) for up in PurePosixPath(name).parents}
        for folder in sorted(self._folders - filled, reverse=True):
            last = posixpath.basename(folder)
            is_made = re.search(
                rf"(?im)mkdir|makedirs|create_?director|^{re.escape(last)} *:", text
            )
            if last in words and not is_made:
                self._held[f"{folder}/{KEEPS_A_FOLDER}"] = b""

        def unimportance(name: str) -> tuple[bool, int, str]:
            return PurePosixPath(name).name not in words, len(self._held[name]), name

        given: dict[str, bytes] = {}
        left_out, room = list(self._too_large), MOST_DATA_MB * MEGABYTE
        for name in sorted(self._held, key=unimportance):
            fits = len(given) < MOST_DATA_FILES and len(self._held[name]) <= room
            if fits and not any(_collide(name, taken) for taken in (*sources, *given)):
                given[name] = self._held[name]
                room -= len(given[name])
            else:
                left_out.append(name)
        return given, left_out


class _OverLimitError(RefusedError):
    def __init__(self, limit: str) -> None:
        super().__init__(f"it has more than {limit}")


class _Gatherer:
    def __init__(self, suffixes: Collection[str], encoding: str, opens_jars: bool) -> None:
        self.suffixes, self.encoding, self.opens_jars = tuple(suffixes), encoding, opens_jars
        self.files: dict[str, str] = {}
        self.data = _DataFiles()
        self.repairs: list[Repair] = []
        self.others: list[str] = []
        self.unopened: list[str] = []
        self.entries = self.source_bytes = self.unpacked_bytes = self.archive_bytes = 0

    def count(self, name: str) -> None:
        self.entries += 1
        if self.entries > MOST_ENTRIES:
            raise _OverLimitError(f"{MOST_ENTRIES:,} files and folders")
        if name.count("/") > DEEPEST_FOLDER:
            raise _OverLimitError(f"{DEEPEST_FOLDER} folders inside one another")

    def take_path(self, name: str, path: Path, root: Path, depth: int) -> None:
        self.count(name)
        if path.is_symlink():
            target = _resolved(path)
            if target is None or not target.is_relative_to(root.parent.resolve() / root.name):
                self.unopened.append(f"{name or path.name} is a link that points outside")
                return
            if target.is_dir():
                return  # its files are reached by their own path
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            self.data.note_folder(name)
            for child in sorted(path.iterdir()):
                if not is_junk(child.name) or (child.is_file() and _may_be_settings(child.name)):
                    self.take_path(f"{name}/{child.name}".lstrip("/"), child, root, depth)
        elif stat.S_ISREG(mode) and self.wants(name):
            with path.open("rb") as file:
                self.take_file(name, file, depth)

    def wants(self, name: str) -> bool:
        if name.lower().endswith(archives.UNSUPPORTED):
            self.unopened.append(f"{name} is a kind of archive that grade cannot open (use zip)")
        elif self.opens(name) or self.source_name(name):
            return True
        if not _may_be_settings(posixpath.basename(name)):
            self.others.append(name)
        return may_be_data(name)

    def opens(self, name: str) -> bool:
        return archives.is_archive(name) or (self.opens_jars and archives.is_jar(name))

    def source_name(self, name: str) -> str | None:
        """The name to build a file under, if it is source. Notepad and Explorer add suffixes."""
        path = PurePosixPath(name.removesuffix(".txt"))
        suffix = path.suffix.lower()
        if suffix not in self.suffixes:
            return None
        parts = (*path.parent.parts, path.stem + suffix)
        return "/".join(map(_safe_name, parts))

    def take_file(self, name: str, file: IO[bytes], depth: int) -> None:
        if self.opens(name):
            try:
                self.take_archive(name, file, depth + 1)
            except _OverLimitError:
                raise
            except RefusedError as refusal:
                self.unopened.append(str(refusal))
        elif new_name := self.source_name(name):
            self.take_source(name, new_name, file)
        else:
            self.data.take(name, file)

    def take_source(self, name: str, new_name: str, file: IO[bytes]) -> None:
        data = file.read(MOST_SOURCE_MB * MEGABYTE - self.source_bytes + 1)
        self.source_bytes += len(data)
        if self.source_bytes > MOST_SOURCE_MB * MEGABYTE:
            raise _OverLimitError(f"{MOST_SOURCE_MB} MB of source code")
        if len(self.files) == MOST_SOURCE_FILES:
            raise _OverLimitError(f"{MOST_SOURCE_FILES:,} source files")
        if any(_collide(new_name, taken) for taken in self.files):
            new_name = f"file-{len(self.files)}/{new_name}"
        if PurePosixPath(new_name).suffix != PurePosixPath(name).suffix:
            self.repairs.append(
                Repair(RepairKind.SUFFIX_CHANGED, visible(name), PurePosixPath(new_name).name)
            )
        legacy = (new_name.endswith(".py") and _declared_encoding(data)) or self.encoding
        if (encoding := encoding_of(data, legacy)) != "utf-8":
            label = "UTF-8 with a byte-order mark" if encoding == "utf-8-sig" else encoding
            self.repairs.append(Repair(RepairKind.ENCODING_CONVERTED, visible(name), label))
        self.files[new_name] = decode(data, legacy).rstrip("\x1a")

    def take_archive(self, name: str, file: IO[bytes], depth: int) -> None:
        if depth > DEEPEST_ARCHIVE:
            raise _OverLimitError(f"{DEEPEST_ARCHIVE} archives inside one another")
        data = file.read(MOST_ARCHIVE_MB * MEGABYTE - self.archive_bytes + 1)
        self.archive_bytes += len(data)
        if self.archive_bytes > MOST_ARCHIVE_MB * MEGABYTE:
            raise _OverLimitError(f"{MOST_ARCHIVE_MB} MB of archives")
        with archives.opened(name, io.BytesIO(data), with_folders=True) as members:
            for member in members:
                inner = f"{archives.without_suffix(name)}/{member.name}"
                self.count(inner)
                self.unpacked_bytes += member.size
                if self.unpacked_bytes > MOST_UNPACKED_MB * MEGABYTE:
                    raise _OverLimitError(f"{MOST_UNPACKED_MB:,} MB once unpacked")
                if member.points_outside or member.is_link:
                    kind = "is a link" if member.is_link else "points outside the archive"
                    self.unopened.append(f"{member.name} in {name} {kind}")
                    continue
                *folders, last = member.name.split("/")
                if any(map(is_junk, folders)):
                    continue
                if folders:
                    self.data.note_folder(posixpath.dirname(inner))
                is_wanted = not is_junk(last) or _may_be_settings(last)
                if is_wanted and self.wants(inner) and (stream := member.open()):
                    with stream:
                        self.take_file(inner, stream, depth)


def _declared_encoding(data: bytes) -> str:
    """What a Python file's coding line names, unless that is Unicode. Latin-1 is read as cp1252."""
    try:
        name = codecs.lookup(tokenize.detect_encoding(io.BytesIO(data).readline)[0]).name
        b"a".decode(name)  # which fails for a codec that is not for text
    except (SyntaxError, LookupError, ValueError):
        return ""
    return "" if name.startswith(("utf", "ascii")) else WESTERN if name == "iso8859-1" else name


def _resolved(link: Path) -> Path | None:
    try:
        return link.resolve(strict=True)
    except (OSError, RuntimeError):
        return None


def _safe_name(part: str) -> str:
    """A name that any file system and compiler accepts."""
    text = "".join(c if c.isprintable() else "_" for c in unicodedata.normalize("NFC", part))
    tail = text.encode()[-_LONGEST_NAME_BYTES:].decode(errors="ignore")
    return "_" if tail in ("", ".", "..", "/") else tail


def _collide(first: str, second: str) -> bool:
    return f"{first}/".startswith(f"{second}/") or second.startswith(f"{first}/")
