"""Putting everything known about one submission into its result."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from grader._base.facts import Origin, Repair, RepairKind
from grader._base.text import points, visible, visible_lines
from grader._course.suite import Suite
from grader._grading.entry_point import EntryPoint
from grader._intake.submission import Submission
from grader._languages.program import Build
from grader._languages.project import Project
from grader._marking.points import not_run
from grader._marking.results import Result, Status

_MOST_SOURCE_SHOWN = 60_000


def with_build(result: Result, project: Project, build: Build, chosen: EntryPoint) -> Result:
    """The result, with what was built and how."""
    program = chosen.program
    return replace(
        result,
        entry=visible(program.entry),
        warnings=visible_lines(program.warnings),
        repair_facts=(*project.repairs, *program.repairs, *_other_mains(build, chosen)),
        sources=_shown(project, program.sources),
    )


def _other_mains(build: Build, chosen: EntryPoint) -> Iterator[Repair]:
    program, scores = chosen.program, chosen.public_scores
    if others := [each.entry for each in build.programs if each is not program]:
        evidence = "; ".join(f"{entry} scores {points(score)}" for entry, score in scores.items())
        yield Repair(RepairKind.CHOSE_MAIN, program.entry, ", ".join(others), visible(evidence))
    for failure in build.failures:
        if failure.entry not in program.sources:
            errors = visible_lines(failure.errors)
            yield Repair(RepairKind.BROKEN_MAIN_LEFT_OUT, failure.entry, evidence=errors)


def unbuilt(suite: Suite, project: Project, build: Build) -> Result:
    first = build.failures[0]
    return replace(
        not_run(suite, Status.DID_NOT_BUILD, visible_lines(first.errors)),
        entry=visible(first.entry),
        repair_facts=project.repairs,
        sources=_shown(project, dict.fromkeys([first.entry, *project.sources])),
    )


def _shown(project: Project, paths: Iterable[str]) -> dict[str, str]:
    """The student's own source."""
    shown, room = {}, _MOST_SOURCE_SHOWN
    for path in (path for path in paths if path not in project.provided):
        text = project.sources[path]
        if room > 0:
            shown[visible(path)] = visible_lines(text if len(text) <= room else f"{text[:room]}\n…")
        room -= len(text)
    return shown


def with_student(result: Result, submission: Submission) -> Result:
    """Results are cached by content, so whose they are is added last."""
    flags = (replace(flag, details=tuple(map(visible, flag.details))) for flag in submission.flags)
    return replace(
        result,
        student=visible(submission.student),
        name=visible(submission.name),
        platform=submission.platform,
        platform_id=visible(submission.platform_id),
        submitted=submission.submitted,
        upload=visible(submission.upload),
        late=submission.late,
        late_by=submission.late_by,
        flag_facts=(*result.flag_facts, *flags),
    )


def submission_of(result: Result) -> Submission:
    """What `with_student` was given, less the files."""
    return Submission(
        student=result.student,
        name=result.name,
        platform=result.platform,
        platform_id=result.platform_id,
        upload=result.upload,
        submitted=result.submitted,
        late=result.late,
        late_by=result.late_by,
        flags=tuple(flag for flag in result.flag_facts if flag.kind.origin is Origin.HAND_IN),
    )
