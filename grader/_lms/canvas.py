"""Canvas: its download, its gradebook and its feedback files.

A download has `<name>_[LATE_]<user id>_<file id>_<file name>`, all in one folder.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._base.table import folded, parse_number, read_table
from grader._intake.roster import is_canvas_header
from grader._intake.submission import Part
from grader._lms.claims import Claim, peek
from grader._lms.gradebook import Gradebook, chosen_column
from grader._marking.results import Grade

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


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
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


_ASSIGNMENT = re.compile(r"(.+?)\s*\((\d+)\)")
# In the order that an import demands.
_IDENTITY = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)


def open_gradebook(path: Path, title: str | None, comments: bool) -> Gradebook:
    if comments:
        raise InputError("A Canvas gradebook takes no comments. Use `grade export feedback`.")
    what = "a Canvas gradebook, with Student, ID and Section columns"
    table = read_table(path, lambda row, _: is_canvas_header(row), what)
    matches = {i: m for i, text in enumerate(table.header) if (m := _ASSIGNMENT.fullmatch(text))}
    column = chosen_column(table, {i: m.group(0, 1, 2) for i, m in matches.items()}, title)
    maxima = [i for i, row in enumerate(table.rows) if "points possible" in map(folded, row)]
    stated = [table.rows[index][column] for index in maxima]
    most = parse_number(stated[0]) if stated else None
    if not most:
        found = f"reads '{stated[0]}'" if stated else "row is missing"
        raise InputError(
            f"{path}: Points Possible {found} for '{table.header[column]}', so scores cannot be "
            "scaled. Give the assignment points in Canvas, and export the gradebook again."
        )
    return Gradebook(
        table,
        column,
        lambda _: most,
        excused="EX",
        allows_extra=True,
        uploaded_columns=[*table.columns(*_IDENTITY), column],
        uploaded_rows=maxima[:1],
    )


def feedback_name(result: Grade) -> str | None:
    """The first two numbers must be the user's and that of one of their uploads."""
    found = re.search(rf"_{re.escape(result.platform_id)}_(\d+)_", result.upload)
    if not (found and result.platform_id.isdecimal()):
        return None
    name = re.sub("[^a-z]", "", result.student.lower()) or "student"
    return f"{name}_{result.platform_id}_{found[1]}_feedback.txt"
