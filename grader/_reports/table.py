"""The tables for a terminal, scores.csv and course.csv."""

from collections.abc import Sequence

import tabulate

from grader._base.table import as_csv, escape_formula
from grader._base.text import points, shorten, visible
from grader._marking.results import AssignmentInfo, Grade, Results
from grader._reports import summary, term
from grader._reports.summary import class_summary, note

_LEAST_NOTE = 16
_WIDEST_NAME = 24
# One space between columns and none to spare in them, or eleven groups would not fit in 80.
_ROW = tabulate.DataRow("", " ", "")
_TIGHT = tabulate.TableFormat(
    None, tabulate.Line("", "-", " ", ""), None, None, _ROW, _ROW, 0, None
)
tabulate.MIN_PADDING = 0


def score_table(assignment: AssignmentInfo, results: Sequence[Grade], width: int) -> str:
    groups = (*assignment.groups, *assignment.rubric)
    names = [group.name for group in groups]
    rows = [[_cell(result, group.name, group.points) for group in groups] for result in results]
    totals = [summary.total(result) for result in results]
    most = [points(group.points) for group in groups]
    name_width = min(max(len("student"), *(len(each.student) for each in results)), _WIDEST_NAME)

    def table(letters: int, note_width: int, name_width: int) -> str:
        headers = ["student", *_abbreviated(names, letters), "total", "note"]
        body = [["(out of)", *most, points(assignment.max_score), ""]]
        for result, cells, total in zip(results, rows, totals, strict=True):
            student = _shorten_middle(result.student, name_width)
            body.append([student, *cells, total, shorten(note(result), note_width)])
        alignment = ["left", *["right"] * (len(names) + 1), "left"]
        return tabulate.tabulate(body, headers, _TIGHT, disable_numparse=True, colalign=alignment)

    def room(letters: int, name_width: int) -> int:
        columns = zip(_abbreviated(names, letters), most, *rows, strict=True)
        used = sum(max(map(len, column)) + 1 for column in columns)
        return width - used - max(name_width, len("(out of)")) - max(5, *map(len, totals)) - 2

    letters = next((n for n in (12, 8, 6, 5, 4) if room(n, name_width) >= _LEAST_NOTE + 4), 3)
    name_width = max(12, name_width - max(0, _LEAST_NOTE - room(letters, name_width)))
    lines = [": ".join(dict.fromkeys([assignment.name, assignment.title])), ""]
    lines.append(table(letters, max(_LEAST_NOTE, room(letters, name_width)), name_width))
    return "\n".join([*lines, "", class_summary(results)])


def _cell(result: Grade, group: str, most: float) -> str:
    if (score := result.score_in(group)) is None:
        return "-"
    return points(score if score == most else min(round(score, 1), round(most - 0.1, 1)))


def _abbreviated(names: Sequence[str], letters: int) -> list[str]:
    short = [name[:letters] for name in names]
    return [cut if short.count(cut) == 1 else name for cut, name in zip(short, names, strict=True)]


def _shorten_middle(name: str, width: int) -> str:
    """The end of a name is what tells two namesakes apart."""
    tail = width // 3
    return name if len(name) <= width else f"{name[: width - tail - 1]}…{name[-tail:]}"


def term_table(results: Results) -> str:
    """A line for each assignment, and then one for each that was not graded."""
    headers = ["assignment", "handed in", "median", "out of", "unmarked", "to decide"]
    rows = [
        [
            each.assignment.name,
            each.handed_in,
            each.median,
            points(each.assignment.max_score),
            each.unmarked,
            len(each.to_decide),
        ]
        for each in term.progress(results)
    ]
    lines = [
        f"{visible(each.name)}: {term.why_not_graded(each, results)}"
        for each in (results.course.not_graded if results.course else ())
    ]
    if rows:
        alignment = ["left", *["right"] * (len(headers) - 1)]
        table = tabulate.tabulate(rows, headers, disable_numparse=True, colalign=alignment)
        lines[:0] = [table, ""] if lines else [table]
    return "\n".join(lines)


def course_csv(results: Results) -> str:
    has_bank = bool(results.course and results.course.late_days)
    titles = (f"{each.name} (out of {points(each.max_score)})" for each in results.assignments)
    bank_titles = ["late_days_spent", "late_days_left"] * has_bank
    rows = [["name", "id", *titles, *bank_titles, "standing", "note"]]
    for row in term.student_rows(results):
        bank = [_number(row.late_days_spent), _number(row.late_days_left)] * has_bank
        scores = (cell.text for cell in row.cells)
        rows.append([row.person.name, row.person.id, *scores, *bank, row.standing, row.note])
    return _for_a_spreadsheet(rows)


def scores_csv(results: Results) -> str:
    names = list(dict.fromkeys(g.name for each in results.assignments for g in each.groups))
    by_hand = list(dict.fromkeys(g.name for each in results.assignments for g in each.rubric))
    has_proposals = any(each.proposed_slips for each in results.submissions)
    header = ["student", "id", "assignment", "status", "score", "max_score", "automatic_score"]
    rows = [
        [
            *header,
            "adjustments",
            *names,
            "note",
            "slip_fees",
            *by_hand,
            *["score_if_accepted"] * has_proposals,
        ]
    ]
    for each in results.submissions:
        numbers = [None if each.excused else each.score, each.max_score, each.automatic_score]
        groups = [each.score_in(name) for name in names]
        adjustments = "; ".join(f"{a.reason} ({a.points:+g})" for a in each.adjustments)
        row = [each.student, each.platform_id, each.assignment, each.status.value]
        row += [*map(_number, numbers), adjustments, *map(_number, groups), note(each)]
        row.append(points(sum(slip.fee for slip in each.slips)))
        row += [_number(each.score_in(name)) for name in by_hand]
        row += [_number(each.score_if_accepted)] * has_proposals
        rows.append(row)
    return _for_a_spreadsheet(rows)


def _for_a_spreadsheet(rows: Sequence[Sequence[str]]) -> str:
    text = as_csv([escape_formula(cell) for cell in row] for row in rows)
    # The mark makes Excel read accents rightly, and is needed only if there are any.
    return text if text.isascii() else "\ufeff" + text


def _number(value: float | None) -> str:
    return "" if value is None else points(value)
