"""Writing the results folder. To add a report, list its function in `_REPORTS`."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import msgspec

from grader._base.cache import digest, harness_digest
from grader._base.errors import InputError
from grader._base.files import read_bytes, require_not_an_input, write_together
from grader._base.text import readable_slug, slug
from grader._base.version import __version__
from grader._marking.results import RESULTS_FILE, Grade, Results
from grader._reports.feedback import class_feedback
from grader._reports.html import (
    FIRST_PAGE,
    PAGES_FOLDER,
    TEMPLATES,
    possible_extra_pages,
    report_pages,
)
from grader._reports.report_file import ReportFile
from grader._reports.table import course_csv, scores_csv

_FEEDBACK_FOLDER = "feedback"
_SCORES_FILE, _COURSE_FILE = "scores.csv", "course.csv"
_WRITER_FILE = f"{PAGES_FOLDER}/.written-by"
# Loose enough for a file that is damaged, or that a spreadsheet has saved again.
_SIGNS_OF_OUR_OWN = {
    _SCORES_FILE: rb"automatic_score",
    _COURSE_FILE: rb"standing\W+note",
    FIRST_PAGE: rb"<title>Grades",
    RESULTS_FILE: rb'\A\W*"(format|version)"|"automatic_score"',
}


def _feedback_names(results: Results) -> Iterator[tuple[str, Grade]]:
    slug_of = cache(readable_slug)  # a course has each name once for every assignment
    slugs = Counter((each.assignment, slug_of(each.student)) for each in results.submissions)
    for each in results.submissions:
        name = slug_of(each.student)
        if not name or slugs[each.assignment, name] > 1:
            name = f"{name or slug(each.platform_id) or 'student'}-{digest(each.student)[:8]}"
        yield f"{_FEEDBACK_FOLDER}/{slug(each.assignment)}/{name}.txt", each


def _feedback_files(results: Results) -> Iterator[ReportFile]:
    pages = class_feedback(results)
    for name, result in _feedback_names(results):
        page = pages[result.assignment]
        yield ReportFile(name, partial(page.plain_text, result), (page, result))


def _tables(results: Results) -> Iterator[ReportFile]:
    yield ReportFile(_SCORES_FILE, partial(scores_csv, results), results)
    if results.course:
        yield ReportFile(_COURSE_FILE, partial(course_csv, results), results)


def _records(results: Results) -> Iterator[ReportFile]:
    """What the other files were made by, and from. `_still_right` needs these written last."""
    if results.course:
        yield ReportFile(_WRITER_FILE, _this_harness)
    yield ReportFile(RESULTS_FILE, lambda: msgspec.json.encode(results) + b"\n")


_REPORTS: tuple[Callable[[Results], Iterable[ReportFile]], ...] = (
    _feedback_files,
    report_pages,
    _tables,
    _records,
)


def prepare_folder(
    folder: Path, inputs: Sequence[Path | None] = (), *, is_course: bool = False
) -> None:
    """Fail before an hour's grading, not after."""
    for name, sign in _SIGNS_OF_OUR_OWN.items():
        if name == _COURSE_FILE and not is_course:
            continue
        path = folder / name
        require_not_an_input(path, inputs, "Give another --out.")
        # An empty file holds nothing to lose, and is how some people set a mode beforehand.
        if path.is_file() and (data := read_bytes(path)) and not re.search(sign, data):
            raise InputError(f"{path} was not written by grade. Move it, or give another --out.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = f"Cannot write results to {folder}: {error.strerror}. Give another --out."
        raise InputError(problem) from error


def write_reports(
    results: Results, previous: Results | None, folder: Path, staging: Path | None = None
) -> None:
    """`previous` is what the folder's results.json holds. In a course, the files that would come
    out as they did for that are left alone."""
    now, earlier = _files_of(results), _files_of(previous) if previous else {}
    kept = _still_right(now, earlier, folder) if results.course else set()

    def contents() -> Iterator[tuple[Path, bytes]]:
        for name, file in now.items():
            if name not in kept:
                content = file.content()
                yield folder / name, content.encode() if isinstance(content, str) else content

    write_together(contents(), staging)
    # Only files that an earlier run wrote are removed.
    extra_pages = possible_extra_pages(previous) if previous and not previous.course else []
    for name in {*earlier, *extra_pages} - now.keys():
        (folder / name).unlink(missing_ok=True)


def _files_of(results: Results) -> dict[str, ReportFile]:
    return {file.name: file for report in _REPORTS for file in report(results)}


def _still_right(
    now: dict[str, ReportFile], earlier: dict[str, ReportFile], folder: Path
) -> set[str]:
    """The files that need no rewriting. None is newer than results.json, as such a file was
    edited, or is from a write that was cut short."""
    try:
        written_at = (folder / RESULTS_FILE).stat().st_mtime_ns
        if (folder / _WRITER_FILE).read_bytes() != _this_harness():
            return set()
    except OSError:
        return set()
    kept = set()
    for name in now.keys() & earlier.keys():
        if now[name].made_from is not None and now[name].made_from == earlier[name].made_from:
            with suppress(OSError):
                if (folder / name).stat().st_mtime_ns <= written_at:
                    kept.add(name)
    return kept


def _this_harness() -> bytes:
    templates = [path.read_bytes() for path in sorted(TEMPLATES.iterdir())]
    return f"grade {__version__} {digest(harness_digest(), templates)}\n".encode()
