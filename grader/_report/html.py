"""report.html: one page that needs nothing else, until a class is too large for one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from grader._base.text import counted, points
from grader._report import summary, wording
from grader._score.results import Example, Result, Results

PAGES_FOLDER = "report-pages"
_MOST_ON_ONE_PAGE = 150
_PER_EXTRA_PAGE = 50
_BINS = 10


def extra_page_names(results: Results) -> list[str]:
    count = len(results.submissions)
    starts = range(0, count if count > _MOST_ON_ONE_PAGE else 0, _PER_EXTRA_PAGE)
    return [f"{PAGES_FOLDER}/{number}.html" for number, _ in enumerate(starts, 1)]


def report_pages(results: Results) -> Iterator[tuple[str, str]]:
    """Each page's path and text."""
    everyone = results.submissions
    is_split = len(everyone) > _MOST_ON_ONE_PAGE
    numbers = {id(result): number for number, result in enumerate(everyone)}

    def anchor(result: Result) -> str:
        return f"s{numbers[id(result)]}"

    def link(result: Result) -> str:
        page = f"{PAGES_FOLDER}/{numbers[id(result)] // _PER_EXTRA_PAGE + 1}.html"
        return f"{page if is_split else ''}#{anchor(result)}"

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(points=points, counted=counted, anchor=anchor, link=link)
    templates.globals.update(
        results=results,
        summary=summary,
        wording=wording,
        histogram=_histogram,
        paired=_paired,
        assignments={each.name: each for each in results.assignments},
    )
    page = templates.get_template("page.html")
    yield "report.html", page.render(overview=True, students=() if is_split else everyone)
    for index, name in enumerate(extra_page_names(results)):
        students = everyone[index * _PER_EXTRA_PAGE : (index + 1) * _PER_EXTRA_PAGE]
        yield name, page.render(overview=False, students=students)


def _histogram(results: Sequence[Result]) -> list[int]:
    """Students in each tenth of the scale, then those with full marks."""
    counts = [0] * (_BINS + 1)
    for each in results:
        if each.score is not None and not each.excused:
            counts[min(int(each.score * _BINS / each.max_score), _BINS)] += 1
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
