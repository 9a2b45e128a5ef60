"""Bringing expected output back in line with the reference, and keeping what staff did by hand."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import Path

from grader._authoring.merging import merged_dialogue
from grader._authoring.reference import SolutionReference, open_reference
from grader._authoring.saving import with_line_ends_of
from grader._base.errors import InputError
from grader._base.yaml_schema import load_document
from grader._course import dialogue
from grader._course.assignment import Assignment
from grader._course.case import Case
from grader._course.case_text import with_new_expectations
from grader._course.scenario import Expected


@dataclass(frozen=True)
class Refresh:
    case: Case
    fresh: Expected

    def diff(self) -> list[str]:
        old, new = (_as_lines(each) for each in (self.case.expected, self.fresh))
        lines = list(unified_diff(old, new, n=0, lineterm=""))[2:]
        changed = dict.fromkeys(line for line in lines if not line.startswith("@@"))
        return list(changed) or ["(only blank lines, or spaces at the end of a line)"]


@dataclass(frozen=True)
class Regeneration:
    changes: list[Refresh]
    kept: list[Case]  # these differ from the reference's answer, and allow it
    stuck: list[Case]  # these do not allow it, and a change would lose marks written by hand


def _as_lines(expected: Expected) -> list[str]:
    lines = [*(line.rstrip() for line in expected.lines if line.strip()), f"ends: {expected.ends}"]
    if expected.exit_status is not None:
        lines.append(f"exit_status: {expected.exit_status}")
    for name, text in expected.writes.items():
        lines += [f"in {name}: {line}" for line in text.splitlines()]
    lines += [f"trait: {trait} {list(turns)}" for trait, turns in expected.traits.items()]
    return lines + [f"hint for {line}: {hint}" for line, hint in expected.hints.items()]


def regenerate(assignment: Assignment, *, overwrite: bool = False) -> Regeneration:
    """With `overwrite`, every case expects exactly what the reference gives."""
    result = Regeneration([], [], [])
    with open_reference(assignment) as reference:
        answers = reference.answers(assignment.cases)
        own_texts = {text for each in answers for text in (*each.hints.values(), *each.traits)}
        solution = reference if isinstance(reference, SolutionReference) else None
        for case, answer in zip(assignment.cases, answers, strict=True):
            _require_whole_script(assignment, case, answer)
            fresh = answer if overwrite else _merged(assignment, case, answer, solution, own_texts)
            if fresh is None:
                result.stuck.append(case)
            elif _differ(assignment, case, fresh):
                result.changes.append(Refresh(case, fresh))
            elif _as_lines(fresh) != _as_lines(answer):
                result.kept.append(case)
    return result


def _differ(assignment: Assignment, case: Case, fresh: Expected) -> bool:
    if assignment.settings.is_piped and not case.is_answered:
        return True
    if assignment.settings.compare_in(case.group).by == "bytes":
        return fresh != case.expected
    return _as_lines(fresh) != _as_lines(case.expected)


def _require_whole_script(assignment: Assignment, case: Case, answer: Expected) -> None:
    if assignment.settings.is_piped:
        return
    if len(dialogue.parse(answer.lines).typed) < len(case.scenario.stdin):
        raise InputError(
            f"{assignment.folder / case.file}: the reference now ends before the script of case "
            f"'{case.id}' does. Shorten its 'stdin', then run this again."
        )


def _merged(
    assignment: Assignment,
    case: Case,
    answer: Expected,
    solution: SolutionReference | None,
    own_texts: Collection[str],
) -> Expected | None:
    """None if it cannot be done without losing marks that only staff can have written. A hint or
    a trait is staff's own if it is not among the reference's `own_texts`."""
    old, settings = case.expected, assignment.settings
    if solution and _fits_its_script(assignment, case) and solution.passes(case):
        return old
    lines = answer.lines
    if not settings.is_piped:
        merged = merged_dialogue(old.lines, answer.lines, settings.compare_in(case.group))
        if merged.lost_marks and solution:
            return None
        lines = merged.lines
    by_hand = {line: hint for line, hint in old.hints.items() if hint not in own_texts}
    return replace(
        answer,
        lines=lines,
        ends="either" if old.ends == "either" else answer.ends,
        hints={**answer.hints, **by_hand},
        traits={**answer.traits, **{t: at for t, at in old.traits.items() if t not in own_texts}},
        exit_status=answer.exit_status
        if solution or answer.exit_status is not None
        else old.exit_status,
        writes={**old.writes, **answer.writes},
    )


def _fits_its_script(assignment: Assignment, case: Case) -> bool:
    """Whether the case's expected output is written, and for the input that it has now."""
    if assignment.settings.is_piped or not case.is_answered:
        return case.is_answered
    try:
        return dialogue.parse(case.expected.lines).typed == case.scenario.stdin
    except dialogue.DialogueError:
        return False


def refreshed_files(assignment: Assignment, changes: list[Refresh]) -> dict[Path, bytes]:
    fresh = {change.case.id: change.fresh for change in changes}
    files = {}
    for path in dict.fromkeys(assignment.folder / change.case.file for change in changes):
        text = with_new_expectations(load_document(path), assignment.settings, fresh)
        files[path] = with_line_ends_of(path, text)
    return files
