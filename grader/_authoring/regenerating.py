"""Bringing expected output back in line with the reference, and keeping what staff did by hand."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import Path

from grader._authoring.merging import merged_dialogue
from grader._authoring.reference import SolutionReference, open_reference
from grader._authoring.saving import with_line_ends_of
from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.text import counted
from grader._base.yaml_schema import load_document
from grader._course import dialogue
from grader._course.assignment import Assignment
from grader._course.binary_files import path_for, require_same_or_absent, wanted_files
from grader._course.binary_paths import path_in_assignment
from grader._course.case import Case, is_interactive, is_piped
from grader._course.case_text import with_new_expectations
from grader._course.file_names import PROVIDED_FOLDER
from grader._course.scenario import BinaryFile, Expected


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
    if expected.compares != "both":
        lines.append(f"compares: {expected.compares}")
    if expected.uses:
        lines.append(f"uses: {', '.join(expected.uses)}")
    if expected.called:
        lines.append(f"called: {expected.called}")
    if expected.exit_status is not None:
        lines.append(f"exit_status: {expected.exit_status}")
    for name, text in expected.writes.items():
        lines += [f"in {name}: {line}" for line in text.splitlines()]
    for name, file in expected.binary_writes.items():
        size = f"{counted(len(file.data), 'byte')}, checksum {digest(file.data)[:12]}"
        lines.append(f"{name}: {'(no file yet)' if file.is_missing else size}")
    lines += [f"trait: {trait} {list(turns)}" for trait, turns in expected.traits.items()]
    return lines + [f"hint for {line}: {hint}" for line, hint in expected.hints.items()]


def regenerate(assignment: Assignment, *, overwrite: bool = False) -> Regeneration:
    """With `overwrite`, every case expects exactly what the reference gives."""
    result, settings = Regeneration([], [], []), assignment.settings
    played = [case for case in assignment.cases if is_interactive(case.scenario, settings)]
    cases = [case for case in assignment.cases if not is_interactive(case.scenario, settings)]
    with open_reference(assignment) as reference:
        answers = reference.answers(cases)
        own_texts = {text for each in answers for text in (*each.hints.values(), *each.traits)}
        solution = reference if isinstance(reference, SolutionReference) else None
        if solution:  # the interactor's answer file is no output of the reference's
            solution.require_passes(played)
        for case, answer in zip(cases, answers, strict=True):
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
    if is_piped(case.scenario, assignment.settings) and not case.is_answered:
        return True
    if assignment.settings.compare_in(case.group).by == "bytes":
        return fresh != case.expected
    is_new_value = fresh.compares == "returned" and [*fresh.lines] != [*case.expected.lines]
    return is_new_value or _as_lines(fresh) != _as_lines(case.expected)


def _require_whole_script(assignment: Assignment, case: Case, answer: Expected) -> None:
    if is_piped(case.scenario, assignment.settings):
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
    """The reference's answer, with what staff loosened or added by hand kept.

    None if marks that only staff can have written would be lost. A hint or a trait is staff's own
    if it is not among the reference's `own_texts`.
    """
    old, settings = case.expected, assignment.settings
    may_stand = case.is_answered or not case.scenario.code
    if solution and may_stand and _fits_its_script(assignment, case) and solution.passes(case):
        old = replace(old, called=old.called or answer.called, uses=answer.uses)
        stricter = replace(old, compares=answer.compares) if old.compares == "both" else old
        # An empty `expected` allows the None that `returned` would show.
        fits = stricter == old or solution.passes(replace(case, expected=stricter))
        return stricter if fits else old
    lines = answer.lines
    if not is_piped(case.scenario, settings):
        merged = merged_dialogue(old.lines, answer.lines, settings.compare_in(case.group))
        if merged.lost_marks and solution:
            return None
        lines = merged.lines
    answered = wanted_files(answer)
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
        writes={n: text for n, text in old.writes.items() if n not in answered} | {**answer.writes},
        binary_writes={n: file for n, file in old.binary_writes.items() if n not in answered}
        | {**answer.binary_writes},
    )


def _fits_its_script(assignment: Assignment, case: Case) -> bool:
    """Whether the case's expected output is written, and for the input that it has now."""
    if is_piped(case.scenario, assignment.settings) or not case.is_answered:
        return case.is_answered
    try:
        return dialogue.parse(case.expected.lines).typed == case.scenario.stdin
    except dialogue.DialogueError:
        return False


def refreshed_files(assignment: Assignment, changes: list[Refresh]) -> dict[Path, bytes]:
    uses = Counter(path_in_assignment(c, f.path) for c in assignment.cases for f in c.binary_files)
    fresh, files = {}, {}
    for change in changes:
        case, binary = change.case, {}
        for name, new in change.fresh.binary_writes.items():
            old = case.expected.binary_writes.get(name)
            if old == new:
                binary[name] = case.expected.binary_writes[name]
                continue
            is_its_own = old and _may_overwrite(name, old, path_in_assignment(case, old.path), uses)
            binary[name] = replace(
                new, path=old.path if old and is_its_own else path_for(name, new.data)
            )
            place = assignment.folder / path_in_assignment(case, binary[name].path)
            if not is_its_own:
                require_same_or_absent(place, new.data)
            files[place] = new.data
        fresh[case.id] = replace(change.fresh, binary_writes=binary)
    for path in dict.fromkeys(assignment.folder / change.case.file for change in changes):
        text = with_new_expectations(load_document(path), assignment.settings, fresh)
        files[path] = with_line_ends_of(path, text)
    return files


def _may_overwrite(name: str, old: BinaryFile, place: str, uses: Counter[str]) -> bool:
    """Whether an expected file has no other use, and is not named after its content."""
    is_shared = uses[place] > 1 or place.startswith(f"{PROVIDED_FOLDER}/")
    return not is_shared and old.path != path_for(name, old.data)
