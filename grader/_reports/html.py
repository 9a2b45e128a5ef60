"""report.html: one page that needs nothing else, until a class is too large for one."""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from grader._base.text import counted, points, unique_slug
from grader._marking.results import Grade, Results
from grader._marking.run import Example
from grader._reports import queue, summary, wording
from grader._reports.class_wordings import class_wordings

PAGES_FOLDER = "report-pages"
TEMPLATES = Path(__file__).with_name("templates")
_MOST_ON_ONE_PAGE = 150
_EXTRA_PAGES = 32
_BINS = 10
_PLACE = re.compile(r"([\w./-]+\.\w+)(?::|,? line |\", line )(\d+)")


def anchor(result: Grade) -> str:
    """It names the student, and does not change when others come or go."""
    return f"{result.assignment}.{unique_slug(result.student)}"


def _extra_page(result: Grade) -> str:
    return f"{PAGES_FOLDER}/{zlib.crc32(anchor(result).encode()) % _EXTRA_PAGES + 1}.html"


def possible_extra_pages(results: Results) -> list[str]:
    """All that may have been written for these results. 1.0.0 wrote one for each 50 students."""
    count = len(results.submissions)
    pages = max(_EXTRA_PAGES, count // 50 + 1) if count > _MOST_ON_ONE_PAGE else 0
    return [f"{PAGES_FOLDER}/{number + 1}.html" for number in range(pages)]


def environment(*folders: Path) -> jinja2.Environment:
    """The report's templates, with any that build on them."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(points=points, counted=counted, anchor=anchor, linked=_linked)
    templates.globals.update(
        summary=summary,
        wording=wording,
        queue=queue,
        class_wordings=class_wordings,
        histogram=_histogram,
        paired=_paired,
        first_file=_first_file,
    )
    return templates


def report_pages(results: Results) -> Iterator[tuple[str, str]]:
    """Each page's path and text."""
    is_split = len(results.submissions) > _MOST_ON_ONE_PAGE
    pages: dict[str, list[Grade]] = {"report.html": []}
    for result in results.submissions:
        pages.setdefault(_extra_page(result) if is_split else "report.html", []).append(result)
    templates = environment()
    templates.globals.update(
        results=results,
        assignments={each.name: each for each in results.assignments},
        link=lambda result: f"{_extra_page(result) if is_split else ''}#{anchor(result)}",
    )
    page = templates.get_template("page.html")
    for name, students in pages.items():
        yield name, page.render(overview=name == "report.html", students=students)


def _source_named(name: str, result: Grade) -> str | None:
    fits = [path for path in result.sources if f"/{path}".endswith(f"/{name}")]
    return name if name in fits else fits[0] if len(fits) == 1 else None


def _linked(text: str, result: Grade | None) -> Markup:
    """The text, with each `Game.java:46` in it a link to that line of the student's source."""
    pieces, done = [], 0
    for found in _PLACE.finditer(text) if result else ():
        if result and (path := _source_named(found[1], result)):
            link = Markup('<a href="#{}" data-file="{}" data-line="{}">{}</a>')
            pieces += [
                text[done : found.start()],
                link.format(anchor(result), path, found[2], found[0]),
            ]
            done = found.end()
    return Markup().join([*pieces, text[done:]])


def _first_file(result: Grade) -> str | None:
    """The source to show first: that of the first error, or else the main."""
    texts = [result.problem, *(f"{m.summary} {m.written_at}" for m in result.mistakes)]
    named = (_source_named(found[1], result) for found in _PLACE.finditer("\n".join(texts)))
    return next(filter(None, named), next(iter(result.sources), None))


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
