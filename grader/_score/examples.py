"""A case and its transcript, cut down to what a reader needs to see."""

from collections.abc import Iterator, Sequence

from grader._base.text import shorten, visible, visible_lines
from grader._judge.matching import label, output_lines
from grader._judge.verdict import Difference
from grader._run.transcript import Transcript
from grader._score.results import Example
from grader._suite import dialogue
from grader._suite.case import Case, arguments_for
from grader._suite.dialogue import AnyOrder, Choice, Item, Join, Like, Line
from grader._suite.settings import Settings

_WIDEST = 200
_LINES_BEFORE, _LINES_AFTER, _EARLIER_LINES = 12, 4, 40


def example(
    case: Case,
    transcript: Transcript,
    difference: Difference | None,
    settings: Settings,
    *,
    whole: bool = False,
) -> Example:
    """The dialogue up to the turn that went wrong, or to its end. Cut short unless `whole`."""
    last = difference.turn if difference else len(transcript.turns) - 1
    earlier: list[tuple[bool, str]] = []
    for output, typed in zip(transcript.turns[:last], case.scenario.stdin, strict=False):
        earlier += [*((False, line) for line in _shown(output)), (True, visible(typed))]
    if not whole and len(earlier) > _EARLIER_LINES:
        cut = len(earlier) - _EARLIER_LINES
        earlier = [line for line in earlier[:cut] if line[0]] + [(False, "…"), *earlier[cut:]]
    actual, expected = _shown(transcript.turns[last]), []
    actual_mark = expected_mark = None
    if difference:
        items = dialogue.parse(case.expected.lines).turns[last]
        expected = [_fit(line) for line in _sample(items, difference.expected, set(actual))]
        actual_mark = difference.line
        actual[actual_mark : actual_mark + 1] = [difference.actual or "(nothing more)"]
        expected_mark = _place_of(difference, expected)
        expected[expected_mark : expected_mark + 1] = [difference.expected or "(nothing more)"]
        if expected_mark and expected[expected_mark].startswith(f"{expected[expected_mark - 1]} "):
            # The wanted line already holds the one that it may be joined to.
            expected_mark -= 1
            del expected[expected_mark]
    if not whole:
        actual, actual_mark = _around(actual, actual_mark)
        expected, expected_mark = _around(expected, expected_mark)
    typed_so_far = set(case.scenario.stdin[max(0, last - 1) : last])
    files = case.scenario.files
    if not whole and len(files) > 1:
        files = {name: text for name, text in files.items() if name in typed_so_far} or files
    return Example(
        case=case.id,
        title=visible(case.title),
        hidden=case.hidden,
        arguments=tuple(map(visible, arguments_for(settings, case.scenario))),
        files={visible(name): visible_lines(text) for name, text in files.items()},
        earlier=tuple(earlier),
        expected=tuple(expected),
        actual=tuple(actual),
        expected_mark=expected_mark,
        actual_mark=actual_mark,
        difference=difference,
    )


def _fit(line: str) -> str:
    return visible(shorten(line, _WIDEST))


def _shown(output: bytes) -> list[str]:
    return [_fit(line.expandtabs(4)) for line in output_lines(output)]


def _sample(items: Sequence[Item], through: str | None, printed: set[str]) -> Iterator[str]:
    """One way of printing a turn: through the line that was wanted, and else like the program's."""

    def closeness(branch: Sequence[Item]) -> tuple[bool, int, bool]:
        lines = list(_sample(branch, through, printed))
        wanted = any((through or "").endswith(line) for line in lines)
        return wanted, sum(line in printed for line in lines), not lines

    lines: list[str] = []
    joins = False
    for item in items:
        if isinstance(item, Choice):
            new = list(_sample(max(item.branches, key=closeness), through, printed))
        elif isinstance(item, AnyOrder):
            new = list(_sample(sum(item.branches, ()), through, printed))
        else:
            new = [label(item)] if isinstance(item, Line | Like) else []
        if joins and new and lines and lines[-1] not in printed:
            new[0] = f"{lines.pop()} {new[0]}"
        lines += new
        joins = isinstance(item, Join)
    return iter(lines)


def _place_of(difference: Difference, expected: Sequence[str]) -> int:
    wanted = difference.expected
    places = [i for i, line in enumerate(expected) if wanted and wanted.endswith(line)]
    return min(places, key=lambda place: abs(place - difference.line), default=len(expected))


def _around(lines: list[str], mark: int | None) -> tuple[list[str], int | None]:
    centre = min(len(lines), _LINES_BEFORE) if mark is None else mark
    start, stop = max(0, centre - _LINES_BEFORE), centre + 1 + _LINES_AFTER
    kept = ["…"] * (start > 0) + lines[start:stop] + ["…"] * (stop < len(lines))
    return kept, None if mark is None else mark - start + (start > 0)
