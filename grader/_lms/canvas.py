"""Canvas: its download, its gradebook and its feedback files.

A download has `<name>_[LATE_]<user id>_<file id>_<file name>`, all in one folder.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._base.table import Table, folded, parse_number, read_table
from grader._intake import archives
from grader._intake.gather import may_be_data
from grader._intake.roster import is_canvas_header
from grader._intake.submission import Part, Submission
from grader._lms.claims import Claim, peek
from grader._lms.columns import GradeColumns
from grader._lms.gradebook import Gradebook
from grader._lms.holding_back import CannotAnswerError
from grader._marking.results import Grade

_TYPED = r"(?P<typed>text|link)\.html"
_REST = rf"(?:\d+_(?P<file>.+)|{_TYPED})"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^_]+))_{_REST}")
_QUIZ = re.compile(r"(?P<name>.*?\D)(?P<id>\d+)_question_\d+_\d+_(?P<file>.+)")
_FROM_ID = re.compile(rf"(?P<late>_(?:LATE|late))?_(?P<id>\d+)_{_REST}")
_RESUBMITTED = re.compile(r"-(\d{1,3}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)*$)")
# Tools look for these by name, so nothing else mentions them.
_BUILD_FILES = re.compile(r"(?i)(gnu)?makefile|cmakelists\.txt|cargo\.toml|go\.mod|pom\.xml")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".heic")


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


def upload_number(name: str) -> int | None:
    """The file's id in its name. Canvas numbers files in the order that they are uploaded."""
    parsed = parse(name)
    if not (parsed and parsed.file):
        return None
    return int(name.removesuffix(f"_{parsed.file}").rpartition("_")[2])


def read_download(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    names = {entry: parse(entry.name, known_ids) for entry in entries if not entry.is_dir()}
    return {entry: [_claim(entry, name)] for entry, name in names.items() if name}


def _claim(entry: Path, name: Name) -> Claim:
    return Claim(
        id=name.id,
        student=name.student,
        late=name.late,
        part=Part(name.file, entry) if name.file else None,
        flag=None if name.file else Flag(FlagKind.ENTRY_NOT_GRADED, ("a text entry or a link",)),
    )


def is_anonymous(work: Submission | Grade) -> bool:
    return work.platform == "canvas" and work.platform_id.startswith("anon_")


def with_original_names(submission: Submission, course_text: str) -> Submission:
    """The submission without the `-1` that Canvas adds to a file's name that was used before.

    A student's own `part-1.cpp` looks the same, so a name is put back only where something asks for
    it: another of their files, or `course_text`, which is what the assignment says.
    """
    parts = submission.parts
    plain = {part: _RESUBMITTED.sub("", part.name) for part in parts}
    taken = {part.name for part in parts}
    if submission.platform != "canvas" or taken.issuperset(plain.values()):
        return submission
    texts, wanted_by = {part: peek(part.path) for part in parts}, Counter(plain.values())

    def name_of(part: Part) -> str:
        if plain[part] in taken:
            return part.name
        if _is_surely_renamed(part.name, plain[part], "\n".join(texts.values())):
            return plain[part]
        others = "\n".join([course_text, *(texts[each] for each in parts if each != part)])
        is_asked_for = _asks_for(plain[part], others) and part.name not in others
        # level-1.txt beside level-2.txt is the student's own numbering.
        return plain[part] if is_asked_for and wanted_by[plain[part]] == 1 else part.name

    return replace(submission, parts=tuple(Part(name_of(part), part.path) for part in parts))


def _is_surely_renamed(name: str, plain: str, code: str) -> bool:
    stem = re.escape(plain.partition(".")[0])
    imported = rf'(?i)include\s*["<]([^">\n]*/)?{stem}\.|\b(import|from)\s+{stem}\b'
    is_uuid = len(name) - len(plain) > len("-999")
    is_broken_archive = archives.is_archive(plain) and not archives.is_archive(name)  # a.tar-1.gz
    if is_uuid or is_broken_archive or plain.endswith(".java") or _BUILD_FILES.fullmatch(plain):
        return True
    return name not in code and (stem == "main" or bool(re.search(imported, code)))


def _asks_for(name: str, text: str) -> bool:
    """Whether the text names the file: in full, as an object file, as a module, or in quotes."""
    stem = re.escape(name.partition(".")[0])
    whole = rf"(?<![\w.-])({re.escape(name)}|{stem}\.o)(?![\w-])"
    module = rf"\b(import|from|mod)\s+{stem}\b"
    return bool(re.search(rf"""{whole}|{module}|["'/]{stem}["']""", text))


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


def grade_columns(path: Path) -> GradeColumns:
    what = "a Canvas gradebook, with Student, ID and Section columns"
    table = read_table(path, lambda row, _: is_canvas_header(row), what)
    matches = {i: m for i, text in enumerate(table.header) if (m := _ASSIGNMENT.fullmatch(text))}
    return GradeColumns(table, {i: m.group(1, 0, 2) for i, m in matches.items()})


def open_gradebook(table: Table, column: int, comments: bool) -> Gradebook:
    if comments:
        raise InputError("A Canvas gradebook takes no comments. Use `grade export feedback`.")
    maxima = [i for i, row in enumerate(table.rows) if "points possible" in map(folded, row)]
    stated = [table.rows[index][column] for index in maxima]
    most = parse_number(stated[0]) if stated else None
    if not most:
        found = f"reads '{stated[0]}'" if stated else "row is missing"
        raise InputError(
            f"{table.path}: Points Possible {found} for '{table.header[column]}', so scores cannot "
            "be scaled. Give the assignment points in Canvas, and export the gradebook again."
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
    """The name under which Canvas takes this student's feedback back.

    Its first two numbers must be the user's and that of one of their uploads. The student gets it
    under that upload's name, so it must be a file of the same kind.
    """
    if is_anonymous(result):
        raise CannotAnswerError("an anonymous download does not say whose the work is")
    found = re.search(rf"_{re.escape(result.platform_id)}_(\d+)_", result.upload)
    if not (found and result.platform_id.isdecimal()):
        return None
    upload = result.upload.lower()
    if not may_be_data(upload) or upload.endswith(_PICTURES):
        file = result.upload[found.end() :]
        raise CannotAnswerError(f"Canvas would send text as their {file}, which would not open")
    suffix = next((each for each in archives.SUFFIXES if upload.endswith(each)), ".txt")
    name = re.sub("[^a-z]", "", result.student.lower()) or "student"
    return f"{name}_{result.platform_id}_{found[1]}_feedback{suffix}"
