"""Canvas: `<name>_[LATE_]<user id>_<file id>_<file name>`, all in one folder."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader._base.facts import Flag, FlagKind
from grader._intake.lms.claims import Claim, peek
from grader._intake.submission import Part

_TYPED = r"(?P<typed>text|link)\.html"
_REST = rf"(?:\d+_(?P<file>.+)|{_TYPED})"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^_]+))_{_REST}")
_QUIZ = re.compile(r"(?P<name>.*?\D)(?P<id>\d+)_question_\d+_\d+_(?P<file>.+)")
_FROM_ID = re.compile(rf"(?P<late>_(?:LATE|late))?_(?P<id>\d+)_{_REST}")
_RESUBMITTED = re.compile(r"-(\d{1,3}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)+$)")


@dataclass(frozen=True)
class Name:
    student: str
    id: str
    late: bool
    file: str | None


def parse(name: str, known_ids: Collection[str] = ()) -> Name | None:
    if found := _ANONYMOUS.fullmatch(name):
        return Name(found["name"], found["name"], bool(found["late"]), found["file"])
    if found := _QUIZ.fullmatch(name):
        return Name(found["name"], found["id"], False, found["file"])
    splits = [found for start in range(len(name)) if (found := _FROM_ID.fullmatch(name, start))]
    if not splits:
        return None
    # A group called Team_7 brings a number of its own, so a short first one is suspect.
    found = min(splits, key=lambda split: (split["id"] not in known_ids, len(split["id"]) < 3))
    return Name(
        name[: found.start()] or found["id"], found["id"], bool(found["late"]), found["file"]
    )


def read(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    by_student: dict[str, dict[Path, Name]] = {}
    for entry in entries:
        if not entry.is_dir() and (name := parse(entry.name, known_ids)):
            by_student.setdefault(name.id, {})[entry] = name
    return {entry: [_claim(entry, own)] for own in by_student.values() for entry in own}


def _claim(entry: Path, own: dict[Path, Name]) -> Claim:
    name = own[entry]
    return Claim(
        id=name.id,
        student=name.student,
        late=name.late,
        part=Part(_restored(name.file, own), entry) if name.file else None,
        flag=None if name.file else Flag(FlagKind.ENTRY_NOT_GRADED, ("a text entry or a link",)),
    )


def _restored(file: str, own: dict[Path, Name]) -> str:
    """Without Canvas's `-1`, where that cannot be the student's own."""
    plain = _RESUBMITTED.sub("", file)
    if plain == file or any(name.file == plain for name in own.values()):
        return file
    stem = re.escape(plain.partition(".")[0])
    mention = re.compile(rf'(?i)include\s*["<]([^">\n]*/)?{stem}\.|\b(import|from)\s+{stem}\b')
    if plain.endswith(".java") or stem == "main" or any(mention.search(peek(p)) for p in own):
        return plain
    return file
