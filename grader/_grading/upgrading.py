"""Turning a results folder of 1.1.0, which kept runs only in `results.json`, into a record."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, defstruct, structs

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.facts import FlagKind
from grader._base.files import write_together
from grader._comparing.verdict import Verdict
from grader._course.assignment import Assignment
from grader._decisions.saved import REVIEW_FOLDER, as_file
from grader._grading import run_record
from grader._grading.run_record import GradedSuite, RunRecord
from grader._marking.decision import Decision, ForgivenBefore
from grader._marking.hand_in import HandIn
from grader._marking.points import automatic_score
from grader._marking.results import Circumstances, Grade, Results, load_results
from grader._marking.run import Run, Status

_ABOUT_THE_SOURCE = (
    FlagKind.OTHER_LANGUAGE,
    FlagKind.NO_SOURCE_AMONG,
    FlagKind.POSSIBLE_CONVERSION,
    FlagKind.SOURCE_NOT_UNDERSTOOD,
)
_DERIVED = (
    FlagKind.LATE_WITHOUT_TIME,
    FlagKind.ABOVE_MAXIMUM,
    FlagKind.MEND_SET_ASIDE,
    FlagKind.ADJUSTED_EARLIER_WORK,
)
# What each part of assignment.yaml could hold in 1.1.0. A newer key needs no mention here.
_KEYS_IN_1_1 = {
    "Compare": "by tolerance absolute_tolerance relative_tolerance letter_case prompts stderr "
    "checker",
    "CustomLanguage": "name suffixes build run crash echo packages",
    "Limits": "cpu_seconds wall_seconds memory_mb processes output_kb disk_mb",
    "Rule": "id title check type must_be",
    "Needs": "share groups",
    "SlipFees": "fee max_fees",
    "Group": "name points title rules compare needs",
    "Hint": "say expected actual after off_by fails_all true_of",
    "Reference": "solution package",
    "InputFile": "key name",
    "Settings": "format name title language main standard compiler_flags linker_flags jdk input "
    "compare arguments input_file groups rubric near_miss_share slips fixed_answer_share "
    "answer_pattern flag_conversions_of limits late hints reference generator validator",
}


class _OldRecord(Struct):
    fingerprints: dict[str, str]


def is_from_1_1(folder: Path) -> bool:
    return run_record.record_file(folder).exists() and run_record.load_places(folder).format == 1


def upgraded_record(folder: Path, assignments: Mapping[str, Assignment]) -> RunRecord:
    """The record for a folder of 1.1.0.

    That release kept no copy of an assignment's settings, so today's are used, and must give the
    same points.
    """
    old = run_record.load_json(run_record.record_file(folder), _OldRecord)
    places, results = run_record.load_places(folder), load_results(folder)
    suites = {}
    for info in results.assignments:
        now, fingerprint = GradedSuite.of(assignments[info.name]), old.fingerprints[info.name]
        if fingerprint == _fingerprint_in_1_1(assignments[info.name]):
            fingerprint = now.fingerprint
        graded = (each for each in results.of(info) if each.status is Status.GRADED)
        if now.fingerprint != fingerprint and (
            [(g.name, g.points) for g in now.info.groups]
            != [(g.name, g.points) for g in info.groups]
            or any(automatic_score(now.settings, each) != each.automatic_score for each in graded)
        ):
            raise changed_since_the_run(info.name)
        suites[info.name] = GradedSuite(fingerprint, now.settings, info)
    return RunRecord(
        format=run_record.FORMAT,
        assignments=places.assignments,
        overrides=places.overrides,
        id=digest(results),
        circumstances=Circumstances(**_fields_for(Circumstances, results)),
        suites=suites,
        hand_ins=upgraded_hand_ins(folder, results),
    )


def _fingerprint_in_1_1(assignment: Assignment) -> str:
    def in_full(value: object) -> object:
        """The value with every key that 1.1.0 had, even those left at their defaults."""
        if isinstance(value, Struct):
            old = _KEYS_IN_1_1.get(type(value).__name__, "").split()
            keys = {key: in_full(getattr(value, key)) for key in old}
            return defstruct("InFull", list(keys))(**keys)
        return tuple(map(in_full, value)) if isinstance(value, tuple) else value

    return digest(in_full(assignment.settings.without_staff_policy()), *assignment.contents)


def changed_since_the_run(name: str) -> InputError:
    return InputError(
        f"The cases or settings of {name} have changed since this run. Grade the class again: "
        "all that TAs have entered is kept."
    )


def upgraded_hand_ins(folder: Path, results: Results) -> tuple[HandIn, ...]:
    return tuple(_hand_in(folder, result) for result in results.submissions)


def _hand_in(folder: Path, result: Grade) -> HandIn:
    flags = [flag for flag in result.flag_facts if flag.kind not in _DERIVED]
    of_source = tuple(flag for flag in flags if flag.kind in _ABOUT_THE_SOURCE)
    work = result.work
    with suppress(InputError):  # with no copy of the sources, the old digest must do
        work = work and run_record.work_digest(run_record.kept_sources(folder, work))
    run: dict[str, Any] = {**_fields_for(Run, result), "flag_facts": of_source, "is_from_1_1": True}
    own: dict[str, Any] = {
        "work": work,
        "kept_as": result.work,
        "late": result.late and not result.submitted,  # with a time, the policy says
        "flags": tuple(flag for flag in flags if flag not in of_source),
        "runs": (Run(**run),),
    }
    return HandIn(**_fields_for(HandIn, result) | own)


def _fields_for(kind: type[Struct], source: Struct) -> dict[str, Any]:
    return {k: v for k, v in structs.asdict(source).items() if k in kind.__struct_fields__}


def record_what_was_forgiven(folder: Path, hand_ins: Sequence[HandIn]) -> None:
    """Save decisions by which slips that 1.1.0 forgave stay forgiven for the same work."""
    for name in {each.assignment for each in hand_ins}:
        if decisions := list(_forgiven(each for each in hand_ins if each.assignment == name)):
            file = as_file(folder / REVIEW_FOLDER / name, decisions)
            write_together([file], run_record.staging_folder(folder), durable=True)


def _forgiven(hand_ins: Iterator[HandIn]) -> Iterator[Decision[ForgivenBefore]]:
    for each in hand_ins:
        if cases := tuple(c.id for c in each.runs[0].cases if c.verdict is Verdict.SLIP):
            yield Decision(
                id=digest(each.student, each.work, cases)[:16],
                by="grade 1.1.0",
                student=each.student,
                platform_id=each.platform_id,
                work=each.work,
                what=ForgivenBefore(cases),
            )
