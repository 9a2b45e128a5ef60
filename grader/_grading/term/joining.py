"""Bringing results that were made for one assignment, by any release, into a course."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import InputError
from grader._base.files import read_bytes, write_together
from grader._course.assignment import Assignment
from grader._decisions.class_decisions import decision_files, folders_with_decisions
from grader._decisions.overrides import (
    OVERRIDES_FOLDER,
    assignments_own_overrides,
    entries_for_any_assignment,
    overrides_in,
)
from grader._grading import run_record, upgrading
from grader._grading.class_run import overrides_for
from grader._grading.graded_assignments import GradedAssignments
from grader._grading.results_folder import ResultsFolder
from grader._grading.run_record import RunRecord
from grader._grading.term.scope import Scope
from grader._marking.hand_in import HandIn
from grader._marking.results import RESULTS_FILE, load_results
from grader._reports.changes import changes


@dataclass(frozen=True)
class Stored:
    """What a results folder holds. With no record, its assignments must be graded again."""

    record: RunRecord | None = None
    hand_ins: tuple[HandIn, ...] = ()
    is_from_1_1: bool = False


def stored_in(folder: Path, at_hand: Mapping[str, Assignment]) -> Stored:
    if not run_record.record_file(folder).exists():
        return Stored()
    if not upgrading.is_from_1_1(folder):
        record = run_record.load_record(folder)
        later = run_record.later_files(folder, record.id)
        return Stored(record, tuple(run_record.with_later_runs(record, later)))
    hand_ins = upgrading.upgraded_hand_ins(folder, load_results(folder))
    try:
        assignments = GradedAssignments(folder, at_hand=at_hand).loaded
        return Stored(upgrading.upgraded_record(folder, assignments), hand_ins, is_from_1_1=True)
    except InputError:  # its cases have changed or gone since
        return Stored(None, hand_ins, is_from_1_1=True)


def folders_inside(out: Path) -> list[Path]:
    """Results folders such as `results/hw1`, from when each assignment had its own --out."""
    return [file.parent for file in sorted(out.glob(f"*/{RESULTS_FILE}"))]


def folders_left_out(scope: Scope, joined: set[Path]) -> Iterator[str]:
    """A warning for each other results folder in the course that holds TAs' decisions."""
    names = {folder.name for folder in scope.course.assignment_folders()}
    for file in sorted(scope.course.folder.glob(f"*/{RESULTS_FILE}")):
        folder = file.parent.resolve()
        has_marks = names.intersection(each.name for each in folders_with_decisions(folder))
        if (has_marks or overrides_in(folder)) and folder not in (scope.out.resolve(), *joined):
            yield (
                f"The marks in {folder} are not used. To bring them into the course, give "
                f"--join {folder.name} once."
            )


def join(folder: Path, out: Path, at_hand: Mapping[str, Assignment]) -> Stored:
    """Copy a results folder's marks, overrides and kept sources into `out`. It is not changed."""
    if not (folder / RESULTS_FILE).exists():
        raise InputError(f"There is no {folder / RESULTS_FILE}. Give --join a results folder.")
    names = [each.name for each in load_results(folder).assignments]
    if unknown := [name for name in names if name not in at_hand]:
        raise InputError(
            f"{folder} holds results for {unknown[0]}, and the course has no working assignment of "
            f"that name. Put it in cases/{unknown[0]}, or move {folder} away."
        )
    stored, overrides = stored_in(folder, at_hand), overrides_for(folder)
    own_files = assignments_own_overrides(folder)
    copies: dict[Path, Path] = {}
    for name in names:
        copies |= {out / path.relative_to(folder): path for path in decision_files(folder, name)}
        if overrides and name in own_files:
            raise InputError(f"Move what {overrides} says into {own_files[name]}, and join again.")
        if source := overrides or own_files.get(name):
            copies[out / OVERRIDES_FOLDER / f"{name}.yaml"] = source
    for target, source in copies.items():
        if target.exists() and read_bytes(target) != read_bytes(source):
            raise InputError(
                f"{source} cannot join the course, as {target} is there and differs. Put what is "
                "to be kept in one of them, and remove the other."
            )
    files = ((target, read_bytes(source)) for target, source in copies.items())
    write_together(files, run_record.staging_folder(out), durable=True)
    for name in {each.kept_as for each in stored.hand_ins}:
        with suppress(InputError):  # the work is then found in its download, or not at all
            run_record.keep_sources(out, run_record.kept_sources(folder, name))
    return stored


def overrides_so_far(
    out: Path, overrides: Path, record: RunRecord, at_hand: Mapping[str, Assignment]
) -> dict[str, str]:
    """Tie override entries with no `assignment:` to the one assignment graded so far.

    This is done only if no entry is new, which shows in that the file still gives the scores that
    were last written.
    """
    known = record.course.overrides_for if record.course else {}
    entries = [each for each in entries_for_any_assignment(overrides) if each not in known]
    if not entries or len(record.suites) != 1 or overrides != overrides_for(out):
        return {}
    try:
        again = ResultsFolder(out, at_hand=at_hand)
        again.refresh()
        changed, _, _ = changes(load_results(out).submissions, again.results.submissions)
    except InputError:
        return {}
    return {} if changed else dict.fromkeys(entries, next(iter(record.suites)))
