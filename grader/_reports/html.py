"""report.html: one page that needs nothing else, until a class is too large for one.

In a course it shows the term, and each assignment has such a report in a folder of its own."""

import posixpath
import zlib
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader._base.cache import Cache, cache_folder, digest, harness_digest
from grader._base.text import counted, points, unique_slug
from grader._marking.results import CourseInfo, Grade, Results
from grader._marking.run import Example
from grader._reports import course_feedback, queue, summary, term, wording
from grader._reports.addresses import addresses, by_name, known_addresses
from grader._reports.addresses import anchor as anchor
from grader._reports.class_wordings import class_wordings
from grader._reports.places import lines_named_in, places_in
from grader._reports.report_file import ReportFile

FIRST_PAGE = "report.html"
PAGES_FOLDER = "report-pages"
TEMPLATES = Path(__file__).with_name("templates")
_MOST_ON_ONE_PAGE = 150
_EXTRA_PAGES = 32
_BINS = 10


def _row_of(person: str) -> str:
    """The id of their row on the term's page."""
    return f"row.{unique_slug(person)}"


def _overview_of(assignment: str) -> str:
    return f"{PAGES_FOLDER}/{unique_slug(assignment)}/index.html"


def possible_extra_pages(results: Results) -> list[str]:
    """All that may have been written outside a course. 1.0.0 wrote one for each 50 students."""
    count = len(results.submissions)
    pages = max(_EXTRA_PAGES, count // 50 + 1) if count > _MOST_ON_ONE_PAGE else 0
    return [f"{PAGES_FOLDER}/{number + 1}.html" for number in range(pages)]


class _CompiledTemplates:
    """Our cache as Jinja's, since compiling the templates is a third of a small run."""

    def __init__(self) -> None:
        self._cache = Cache(cache_folder() / "templates")
        self._version = harness_digest("_reports"), jinja2.__version__

    def get(self, key: str) -> bytes:
        return self._cache.get(digest(self._version, key), bytes) or b""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self._cache.put(digest(self._version, key), value)


def environment(*folders: Path) -> jinja2.Environment:
    """The report's templates, with any that build on them."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=jinja2.MemcachedBytecodeCache(_CompiledTemplates()),
    )
    templates.filters.update(points=points, counted=counted, anchor=anchor, linked=_linked)
    templates.globals.update(
        summary=summary,
        wording=wording,
        queue=queue,
        term=term,
        course_feedback=course_feedback,
        row_of=_row_of,
        known_addresses=known_addresses,
        lines_named_in=lines_named_in,
        class_wordings=class_wordings,
        histogram=_histogram,
        paired=_paired,
        first_file=_first_file,
        notes_in=_notes_in,
    )
    return templates


_Templates = Callable[[], jinja2.Environment]


def report_pages(results: Results) -> Iterator[ReportFile]:
    templates = cache(environment)
    if not results.course:
        yield from _ClassReport(results, FIRST_PAGE, PAGES_FOLDER, templates).files()
        return
    reports = {}
    # Each sees nothing of the other assignments, and so need not be written again when they change.
    course = CourseInfo(attempts=results.course.attempts)
    for each in results.assignments:
        part = Results(course=course, assignments=(each,), submissions=tuple(results.of(each)))
        overview = _overview_of(each.name)
        reports[each.name] = _ClassReport(part, overview, posixpath.dirname(overview), templates)
        yield from reports[each.name].files()
    # It is always made again, as time alone decides who has missed an assignment.
    yield ReportFile(FIRST_PAGE, partial(_term_page, results, reports, templates))


class _ClassReport:
    """An overview, with its students on the same page or else on numbered pages in `folder`."""

    def __init__(self, results: Results, overview: str, folder: str, templates: _Templates) -> None:
        self._results, self._overview, self._folder = results, overview, folder
        self._templates = templates
        self._is_split = len(results.submissions) > _MOST_ON_ONE_PAGE
        self._addresses = addresses(results.submissions)

    def _address(self, result: Grade) -> str:
        return self._addresses[anchor(result)]

    def _page_of(self, result: Grade) -> str:
        if not self._is_split:
            return self._overview
        return f"{self._folder}/{zlib.crc32(by_name(result).encode()) % _EXTRA_PAGES + 1}.html"

    def link(self, result: Grade, *, on: str) -> str:
        return f"{_path_to(self._page_of(result), on)}#{self._address(result)}"

    def files(self) -> Iterator[ReportFile]:
        results = self._results
        pages: dict[str, list[Grade]] = {self._overview: []}
        if self._is_split:  # a page with nobody on it still passes an old link on
            pages |= {f"{self._folder}/{number + 1}.html": [] for number in range(_EXTRA_PAGES)}
        for result in results.submissions:
            pages[self._page_of(result)].append(result)
        for name, students in pages.items():
            shown = results.submissions if name == self._overview else students
            made_from = results.course, results.assignments, shown, [*map(self._address, shown)]
            yield ReportFile(name, partial(self._render, name, students), made_from)

    def _render(self, page: str, students: Sequence[Grade]) -> str:
        assignments = {each.name: each for each in self._results.assignments}
        template = self._templates().get_template("page.html")
        return template.render(
            title=", ".join(assignments),
            results=self._results,
            assignments=assignments,
            overview="overview.html" if page == self._overview else "",
            students=students,
            link=partial(self.link, on=page),
            address=self._address,
            class_page=_path_to(self._overview, page),
            term_page=_path_to(FIRST_PAGE, page) if self._results.course else "",
        )


def _term_page(results: Results, reports: dict[str, _ClassReport], templates: _Templates) -> str:
    rows = term.student_rows(results)
    template = templates().get_template("page.html")
    return template.render(
        title=(results.course and results.course.title) or "the term",
        results=results,
        overview="term.html",
        students=(),
        term_page="",
        class_page="",
        link=lambda result: reports[result.assignment].link(result, on=FIRST_PAGE),
        overview_of=_overview_of,
        progress=list(term.progress(results)),
        rows=rows,
        stopped=list(term.stopped_handing_in(results.assignments, rows, datetime.now())),
    )


@cache
def _path_to(page: str, start: str) -> str:
    """As a link on the page `start` gives it."""
    return "" if page == start else posixpath.relpath(f"/{page}", posixpath.dirname(f"/{start}"))


def _linked(text: str, result: Grade | None) -> Markup:
    """The text, with each `Game.java:46` in it a link to that line of the student's source."""
    if not result:
        return Markup.escape(text)
    link = Markup('<a href="#{}" data-file="{}" data-line="{}">{}</a>')
    pieces, done = [], 0
    for place in places_in(text, result):
        mention = text[place.start : place.end]
        pieces += [
            text[done : place.start],
            link.format(anchor(result), place.path, place.line, mention),
        ]
        done = place.end
    return Markup().join([*pieces, text[done:]])


def _first_file(result: Grade) -> str | None:
    """The source to show first: that of the first error, or else the main."""
    texts = [result.problem, *(f"{m.summary} {m.written_at}" for m in result.mistakes)]
    named = (place.path for place in places_in("\n".join(texts), result))
    return next(named, next(iter(result.sources), None))


def _notes_in(result: Grade, path: str) -> dict[int, list[str]]:
    """What rules and staff commands say of one file, by line."""
    notes: dict[int, list[str]] = {}
    for note in (note for case in result.cases if not case.dropped for note in case.notes):
        if note.file == path:
            notes.setdefault(note.line, []).append(note.text)
    return notes


def _histogram(results: Sequence[Grade]) -> list[int]:
    """Students in each tenth of the scale, then those with full marks."""
    counts = [0] * (_BINS + 1)
    for each in results:
        if each.current_score is not None and not each.excused:
            counts[min(int(each.current_score * _BINS / each.max_score), _BINS)] += 1
    return counts


def _paired(example: Example) -> Iterator[tuple[str, str, bool]]:
    """Expected and actual lines side by side, lined up at the difference, which is marked."""
    left_mark, right_mark = example.expected_mark or 0, example.actual_mark or 0
    after = max(len(example.expected) - left_mark, len(example.actual) - right_mark)
    for offset in range(-max(left_mark, right_mark), after):
        left, right = left_mark + offset, right_mark + offset
        yield (
            example.expected[left] if 0 <= left < len(example.expected) else "",
            example.actual[right] if 0 <= right < len(example.actual) else "",
            offset == 0,
        )
