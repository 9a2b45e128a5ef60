"""A course's record, with some of its assignments graded anew and the others as they were."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from grader._base.version import __version__
from grader._grading import run_record
from grader._grading.run_record import CourseRecord, GradedSuite, Intake, Place, RunRecord
from grader._grading.term.joining import Stored
from grader._grading.term.uploads import receipt_for_earlier
from grader._marking.hand_in import HandIn
from grader._marking.results import Circumstances


@dataclass(frozen=True)
class Graded:
    """All that a course's record holds about one assignment."""

    place: Place | None
    suite: GradedSuite
    intake: Intake
    hand_ins: Sequence[HandIn]


def graded_in(stored: Stored, out: Path, *, is_joined: bool) -> dict[str, Graded]:
    """By assignment. `is_joined` says that the results were copied to `out` from another folder."""
    if not (record := stored.record):
        return {}

    def would_be_lost(hand_in: HandIn) -> bool:
        """Whether nothing but our copy may hold this work. A run into its own folder has always
        dropped the students' folders that are gone."""
        has_work = hand_in.platform or (is_joined and hand_in.runs[0].sources)
        return bool(has_work) and run_record.sources_file(out, hand_in.kept_as).exists()

    graded = {}
    for name, suite in record.suites.items():
        hand_ins = [each for each in stored.hand_ins if each.assignment == name]
        if not (intake := record.course and record.course.intakes.get(name)):
            receipts = tuple(map(receipt_for_earlier, filter(would_be_lost, hand_ins)))
            intake = Intake(
                circumstances=record.circumstances, policy=suite.settings, receipts=receipts
            )
        graded[name] = Graded(record.assignments[name], suite, intake, hand_ins)
    return graded


def record_of(
    graded: Mapping[str, Graded], course: CourseRecord, folder: Place, overrides: Place | None
) -> RunRecord:
    graded = dict(sorted(graded.items()))
    return RunRecord(
        format=run_record.FORMAT,
        assignments={name: each.place for name, each in graded.items()},
        overrides=overrides,
        course_folder=folder,
        id=secrets.token_hex(8),
        circumstances=_merged_circumstances(
            {n: each.intake.circumstances for n, each in graded.items()}
        ),
        suites={name: each.suite for name, each in graded.items()},
        hand_ins=tuple(hand_in for each in graded.values() for hand_in in each.hand_ins),
        course=replace(course, intakes={name: each.intake for name, each in graded.items()}),
    )


def _merged_circumstances(by_assignment: Mapping[str, Circumstances]) -> Circumstances:
    """Names every sandbox and toolchain that any assignment was graded with."""
    every = by_assignment.values()
    versions: dict[str, set[str]] = {}
    for language, version in (pair for each in every for pair in each.toolchains.items()):
        versions.setdefault(language, set()).update(version.split("; "))
    return Circumstances(
        version=__version__,
        sandbox="; ".join(sorted({each.sandbox for each in every})),
        sandbox_gaps=tuple(dict.fromkeys(gap for each in every for gap in each.sandbox_gaps)),
        toolchains={name: "; ".join(sorted(own)) for name, own in sorted(versions.items())},
        unclaimed=tuple(
            f"{name}: {file}" if len(every) > 1 else file
            for name, each in by_assignment.items()
            for file in each.unclaimed
        ),
    )


def save_if_changed(out: Path, record: RunRecord, stored: Stored) -> None:
    """Replace the stored record if this one differs. The folder must be locked."""
    old = stored.record and replace(stored.record, id=record.id, hand_ins=stored.hand_ins)
    if stored.is_from_1_1 or record != old:
        run_record.replace_record(out, record, stored.hand_ins)
