"""A case and its transcript, cut down to what a reader needs to see."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from grader._base.text import shorten, visible, visible_lines
from grader._comparing.binary import hex_dump
from grader._comparing.difference import WIDEST
from grader._comparing.judging import wanted_turns
from grader._comparing.matching import label, output_lines
from grader._comparing.verdict import Difference, Judged
from grader._course import dialogue
from grader._course.case import arguments_for, is_piped, joined_lines, split_lines
from grader._course.dialogue import AnyOrder, Choice, FreeText, Item, Join, Like, Line
from grader._course.settings import Settings
from grader._marking.run import Example
from grader._mistakes.causes import failing_turn

_LINES_BEFORE, _LINES_AFTER, _EARLIER_LINES, _EARLIER_TYPED = 12, 4, 40, 150
_FILE_CHARACTERS, _MOST_FILES = 3000, 14
_PYTHON_TRACE = "Traceback (most recent call last):"
_END_OF_INPUT = "(end of input)"
_EARLY = " (it goes wrong early, after "


def example(judged: Judged, settings: Settings, *, whole: bool = False) -> Example:
    """The dialogue up to the turn that went wrong, or to its end. Cut short unless `whole`."""
    case, difference = judged.case, judged.judgement.difference
    scenario, turns = case.scenario, judged.transcript.turns
    if judged.transcript.crash:  # a stack trace's tabs are no part of any difference
        turns = (*turns[:-1], turns[-1].replace(b"\n\t", b"\n    "))
        judged = dataclasses.replace(judged, transcript=replace(judged.transcript, turns=turns))
    last = difference.turn if difference else len(turns) - 1
    earlier: list[tuple[bool, str]] = []
    played = judged.transcript.interaction
    given = played.typed if played else scenario.stdin
    for output, typed in zip(turns[:last], (*given, _END_OF_INPUT), strict=False):
        lines = map(_fit, typed.split("\n")) if played else [visible(typed)]
        earlier += [*((False, line) for line in _shown(output)), *((True, line) for line in lines)]
    if difference and difference.file:
        earlier += [(False, line) for line in _shown(turns[last])]
    shows_input = bool(scenario.stdin) if scenario.code else settings.is_piped and not played
    piped = joined_lines(scenario.stdin, scenario.final_newline) if shows_input else None
    files = {name: _file_text(text, whole) for name, text in scenario.files.items()}
    files |= {name: hex_dump(f.data, whole=whole) for name, f in scenario.binary_files.items()}
    full = Example(
        case=case.id,
        title=_title(judged, last, settings),
        hidden=case.hidden,
        arguments=tuple(map(visible, arguments_for(settings, scenario))),
        files={visible(name): text for name, text in files.items()},
        code=_file_text(scenario.code, whole),
        piped=None if piped is None else _file_text(piped, whole),
        earlier=tuple(earlier),
        expected=(),
        actual=tuple(_shown(turns[last])),
        expected_mark=None,
        actual_mark=None,
        difference=difference,
    )
    if difference:
        full = _with_both_sides(full, judged, difference, settings)
    return full if whole else _cut_short(full, given[max(0, last - 1) : last])


def fails_early(judged: Judged) -> bool:
    """Whether the case failed with most of its typed lines still to come."""
    return len(judged.case.scenario.stdin) > 2 * failing_turn(judged) + 1


def _title(judged: Judged, turn: int, settings: Settings) -> str:
    """The case's title, with a note if the program never got to the part that it is about."""
    title, lines = visible(judged.case.title), len(judged.case.scenario.stdin)
    if judged.failed and not is_piped(judged.case.scenario, settings) and fails_early(judged):
        return f"{title}{_EARLY}{turn} of its {lines} typed lines)"
    return title


def case_title(shown: Example) -> str:
    """An example's title, without the note that `_title` may have added."""
    return shown.title.partition(_EARLY)[0]


def _file_text(text: str, whole: bool) -> str:
    if not whole and len(text) > _FILE_CHARACTERS:
        text = text[:_FILE_CHARACTERS] + "…"
    return visible_lines(text)


def _with_both_sides(
    shown: Example, judged: Judged, difference: Difference, settings: Settings
) -> Example:
    case, transcript = judged.case, judged.transcript
    output, lines = transcript.turns[difference.turn], case.expected.lines
    items = wanted_turns(case, transcript, settings)[difference.turn]
    if difference.file:
        output = transcript.files[difference.file]
        lines = split_lines(case.expected.writes[difference.file])
        items = dialogue.plain(lines).turns[0]
    if difference.counts_blank_lines:
        printed = split_lines(output.decode(errors="surrogateescape"))
        actual, expected = list(map(_fit, printed)), list(map(_fit, lines))
    else:
        actual = _shown(output)
        expected = one_way(items, difference.expected_start or difference.expected, set(actual))
    actual[difference.line : difference.line + 1] = [difference.actual or "(nothing more)"]
    mark = _place_of(difference, expected)
    may_prompt = tuple(items[-1:]) == (FreeText(is_prompt=True),)
    nothing = "(nothing more but a prompt)" if may_prompt else "(nothing more)"
    expected[mark : mark + 1] = [difference.expected or nothing]
    is_joined = any(isinstance(leaf, Join) for leaf in dialogue.leaves(items))
    if is_joined and mark and expected[mark].startswith(f"{expected[mark - 1]} "):
        mark -= 1  # the wanted line already holds the one that it may be joined to
        del expected[mark]
    if may_prompt and difference.expected:
        expected.append("(any prompt)")
    return replace(
        shown,
        expected=tuple(expected),
        actual=tuple(actual),
        expected_mark=mark,
        actual_mark=difference.line,
    )


def _cut_short(full: Example, last_typed: Sequence[str]) -> Example:
    earlier = full.earlier
    if len(earlier) > _EARLIER_LINES:
        typed = [line for line in earlier[:-_EARLIER_LINES] if line[0]]
        if len(typed) > _EARLIER_TYPED:
            typed[:-_EARLIER_TYPED] = [(True, "…")]
        earlier = (*typed, (False, "…"), *earlier[-_EARLIER_LINES:])
    files = {name: text for name, text in full.files.items() if name in last_typed} or full.files
    expected, expected_mark = _around(full.expected, full.expected_mark)
    actual, actual_mark = _around(full.actual, full.actual_mark)
    if actual[-1:] == ("…",) and any(line.endswith(_PYTHON_TRACE) for line in actual):
        actual += full.actual[-1:]  # which says what went wrong
    return replace(
        full,
        arguments=tuple(shorten(word, WIDEST) for word in full.arguments[:_EARLIER_LINES]),
        files=dict(list(files.items())[:_MOST_FILES]),
        earlier=earlier,
        expected=expected,
        actual=actual,
        expected_mark=expected_mark,
        actual_mark=actual_mark,
    )


def _fit(line: str) -> str:
    return visible(shorten(line, WIDEST))


def _shown(output: bytes) -> list[str]:
    return [_fit(line) for line in output_lines(output)]


def one_way(items: Sequence[Item], through: str | None, printed: set[str]) -> list[str]:
    """One right way to print a turn: with the line `through`, and otherwise like `printed`."""

    def closeness(lines: list[str]) -> tuple[bool, bool, int, bool]:
        is_wanted = any(_is_end_of(through, line) for line in lines)
        return through in lines, is_wanted, sum(line in printed for line in lines), not lines

    lines: list[str] = []
    joins = False
    for item in items:
        if isinstance(item, Choice):
            new = max((one_way(each, through, printed) for each in item.branches), key=closeness)
        elif isinstance(item, AnyOrder):
            new = one_way(sum(item.branches, ()), through, printed)
        else:
            new = [_fit(label(item))] if isinstance(item, Line | Like) else []
        if (
            joins
            and new
            and lines
            and lines[-1] not in printed
            and through not in (lines[-1], new[0])
        ):
            new[0] = f"{lines.pop()} {new[0]}"
        lines += new
        joins = isinstance(item, Join)
    return lines


def _is_end_of(wanted: str | None, line: str) -> bool:
    """Whether the wanted line is this one, perhaps joined to the one before."""
    return f" {wanted or ''}".endswith(f" {line}")


def _place_of(difference: Difference, expected: Sequence[str]) -> int:
    if difference.expected_line is not None:
        return difference.expected_line
    wanted = difference.expected_start or difference.expected
    places = [i for i, line in enumerate(expected) if line == wanted]
    places = places or [i for i, line in enumerate(expected) if _is_end_of(wanted, line)]
    return min(places, key=lambda place: abs(place - difference.line), default=len(expected))


def _around(lines: tuple[str, ...], mark: int | None) -> tuple[tuple[str, ...], int | None]:
    centre = min(len(lines), _LINES_BEFORE) if mark is None else mark
    start, stop = max(0, centre - _LINES_BEFORE), centre + 1 + _LINES_AFTER
    before = ("…",) if start else ()
    after = ("…",) if stop < len(lines) else ()
    new_mark = None if mark is None else mark - start + len(before)
    return (*before, *lines[start:stop], *after), new_mark
