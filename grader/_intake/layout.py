"""Working out what a path holds: one student, a class, an LMS download, or several assignments."""

import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader._base.errors import InputError
from grader._intake import archives
from grader._intake.download import unpack
from grader._intake.gather import gather, is_junk
from grader._intake.submission import Part, RefusedError, Submission

_PROJECT_MARKS = {"src", "pom.xml", "build.gradle", "CMakeLists.txt", "nbproject", ".project"}
_PROJECT_SUFFIXES = (".sln", ".vcxproj", ".xcodeproj")


@dataclass
class Batch:
    """Submissions that were found together."""

    place: Path
    submissions: list[Submission]
    strays: list[str] = field(default_factory=list)
    is_download: bool = False


def one_submission(path: Path) -> Submission:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    return _submission(path.resolve())


def _submission(path: Path) -> Submission:
    if path.is_dir():
        return Submission(student=path.name, parts=(Part("", path),))
    return Submission(student=archives.without_suffix(path.name), parts=(Part(path.name, path),))


DownloadRecogniser = Callable[
    [Sequence[Path], Collection[str], Callable[[Path], bool]],
    tuple[list[Submission], list[Path]] | None,
]
"""See `_lms/downloads.py`, which knows the platforms."""


@dataclass(frozen=True)
class Survey:
    assignment_names: Collection[str]
    suffixes: Collection[str]
    has_main: Callable[[Mapping[str, str]], bool]
    scratch: Path
    recognise_download: DownloadRecogniser
    known_ids: Collection[str] = ()
    skip: Collection[Path] = ()

    def batches(self, path: Path) -> list[Batch]:
        alone = Batch(path, [one_submission(path)])
        if path.is_dir():
            return self._folder(path.resolve(), path.resolve()) or [alone]
        if not archives.is_archive(path.name):
            if not self._is_hand_in(path):
                raise InputError(f"{path} is not a folder, a zip or a source file. Give one.")
            return [alone]
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        left_out = unpack(path, folder, self.suffixes)
        place = path.resolve().with_name(archives.without_suffix(path.name))
        inside = self.entries(folder)
        if len(inside) == 1 and inside[0].is_dir() and len(self.entries(inside[0])) > 1:
            found = self._folder(inside[0], place / inside[0].name)
            if not found and self.download(inside, place):
                found = self._folder(folder, place)
        else:
            found = self._folder(folder, place)
        if found:
            found[0].strays += left_out
        return found or [alone]

    def entries(self, folder: Path) -> list[Path]:
        entries = sorted(folder.iterdir())
        return [e for e in entries if not is_junk(e.name) and e not in self.skip]

    def download(self, entries: Sequence[Path], place: Path) -> Batch | None:
        if found := self.recognise_download(entries, self.known_ids, self._holds_work):
            return Batch(place, found[0], [entry.name for entry in found[1]], is_download=True)
        return None

    def _folder(self, folder: Path, place: Path) -> list[Batch]:
        """The classes in a folder, or none if it is one student's work."""
        entries = self.entries(folder)
        folders = [entry for entry in entries if entry.is_dir()]
        download = self.download(entries, place)
        if download is None and len(entries) == len(folders) == 1:
            download = self.download(self.entries(folders[0]), place / folders[0].name)
        if download:
            return [download]
        if self._is_one_project(folder, entries):
            return []
        named = [entry for entry in folders if entry.name.lower() in self.assignment_names]
        if not (named and len(named) * 2 >= len(folders)):
            named = [entry for entry in entries if self._is_an_assignments_class(entry)]
        if named:
            found = [batch for entry in named for batch in self.batches(entry)]
            found[0].strays += [entry.name for entry in entries if entry not in named]
            return found
        return [self.students(entries, place)]

    def students(self, entries: Sequence[Path], place: Path) -> Batch:
        """A batch in which each folder, archive or source file is one student's work."""
        hand_ins = [entry for entry in entries if self._is_hand_in(entry)]
        strays = [entry.name for entry in entries if not self._is_hand_in(entry)]
        names = Counter(_submission(entry).student for entry in hand_ins)
        submissions = [
            each if names[each.student] == 1 else replace(each, student=entry.name)
            for entry, each in zip(hand_ins, map(_submission, hand_ins), strict=True)
        ]
        return Batch(place, submissions, strays)

    def _is_an_assignments_class(self, entry: Path) -> bool:
        """Whether the entry, such as `submissions/hw1`, holds a class and is not a student."""
        name = _submission(entry).student
        if name.lower() not in self.assignment_names or not self._is_hand_in(entry):
            return False
        with suppress(InputError):
            inside = [each for batch in self.batches(entry) for each in batch.submissions]
            programs = sum(each.student != name and self.can_start(each) for each in inside)
            return programs > 1 or (programs == 1 and entry.parent.name == "submissions")
        return False

    def _is_hand_in(self, entry: Path) -> bool:
        endings = (*self.suffixes, *archives.SUFFIXES, *archives.UNSUPPORTED)
        return entry.is_dir() or entry.name.lower().removesuffix(".txt").endswith(endings)

    def _holds_work(self, path: Path) -> bool:
        files = path.rglob("*") if path.is_dir() else [path]
        return any(not file.is_dir() and self._is_hand_in(file) for file in files)

    def can_start(self, submission: Submission) -> bool:
        try:
            return self.has_main(gather(submission, self.suffixes).files)
        except (RefusedError, OSError):
            return False

    def _is_one_project(self, folder: Path, entries: Sequence[Path]) -> bool:
        endings = tuple(self.suffixes)
        loose = [e for e in entries if e.name.lower().endswith(endings) and not e.is_dir()]
        names = [entry.name for entry in folder.iterdir()]
        marked = any(n in _PROJECT_MARKS or n.endswith(_PROJECT_SUFFIXES) for n in names)
        if not (loose or marked):
            return False
        others = [e for e in entries if e not in loose and self._is_hand_in(e) and e.name != "src"]
        if sum(self.can_start(_submission(entry)) for entry in others) > 1:
            return False
        mains = sum(self.can_start(_submission(entry)) for entry in loose)
        has_a_main_file = mains <= 3 and any(entry.stem.lower() == "main" for entry in loose)
        return marked or has_a_main_file or mains * 2 <= len(loose) or (mains == 1 and not others)
