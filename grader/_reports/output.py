"""Writing the results folder. To add a report, list its function in `_REPORTS`."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.files import read_bytes, require_not_an_input, write_together
from grader._base.text import slug
from grader._marking.results import RESULTS_FILE, Grade, Results
from grader._reports.feedback import Feedback
from grader._reports.html import possible_extra_pages, report_pages
from grader._reports.table import scores_csv

_FEEDBACK_FOLDER = "feedback"
# Loose enough for a file that is damaged, or that a spreadsheet has saved again.
_SIGNS_OF_OUR_OWN = {
    "scores.csv": rb"automatic_score",
    "report.html": rb"<title>Grades",
    RESULTS_FILE: rb'\A\W*"(format|version)"|"automatic_score"',
}
_Files = Iterable[tuple[str, str | bytes]]


def _feedback_names(results: Results) -> Iterator[tuple[str, Grade]]:
    slugs = Counter((each.assignment, slug(each.student)) for each in results.submissions)
    for each in results.submissions:
        name = slug(each.student)
        if not name or slugs[each.assignment, name] > 1:
            name = f"{name or slug(each.platform_id) or 'student'}-{digest(each.student)[:8]}"
        yield f"{_FEEDBACK_FOLDER}/{slug(each.assignment)}/{name}.txt", each


def _feedback_files(results: Results) -> Iterator[tuple[str, str]]:
    pages = {assignment.name: Feedback(assignment) for assignment in results.assignments}
    for name, result in _feedback_names(results):
        yield name, pages[result.assignment].plain_text(result)


_REPORTS: tuple[Callable[[Results], _Files], ...] = (
    _feedback_files,
    report_pages,
    lambda results: [("scores.csv", scores_csv(results))],
    lambda results: [(RESULTS_FILE, msgspec.json.encode(results) + b"\n")],
)


def prepare_folder(folder: Path, inputs: Sequence[Path | None] = ()) -> None:
    """Fail before an hour's grading, not after."""
    for name, sign in _SIGNS_OF_OUR_OWN.items():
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
    written = set()

    def files() -> Iterator[tuple[Path, bytes]]:
        for report in _REPORTS:
            for name, content in report(results):
                written.add(folder / name)
                yield folder / name, content.encode() if isinstance(content, str) else content

    write_together(files(), staging)
    # Only files that an earlier run wrote are removed.
    if previous:
        earlier = [*possible_extra_pages(previous), *dict(_feedback_names(previous))]
        for path in {folder / name for name in earlier} - written:
            path.unlink(missing_ok=True)
