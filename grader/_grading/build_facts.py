"""What a run says of how its program was built."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from grader._base.facts import Repair, RepairKind
from grader._base.text import points, visible, visible_lines
from grader._course.suite import Suite
from grader._grading.entry_point import EntryPoint
from grader._kinds.registry import not_run
from grader._languages.program import Build
from grader._languages.project import Project
from grader._marking.run import Run, Status

_MOST_SOURCE_SHOWN = 60_000


def with_build(run: Run, project: Project, build: Build, chosen: EntryPoint) -> Run:
    """The run, with what was built and how."""
    program = chosen.program
    return replace(
        run,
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


def unbuilt(suite: Suite, project: Project, build: Build) -> Run:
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
