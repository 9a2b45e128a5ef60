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
        repair_facts=(
            *project.repairs,
            *program.repairs,
            *(each for each in run.repair_facts if each not in program.repairs),
            *_other_mains(project, build, chosen),
        ),
        sources=_shown(project, program.sources),
    )


def _other_mains(project: Project, build: Build, chosen: EntryPoint) -> Iterator[Repair]:
    program, scores = chosen.program, chosen.public_scores

    def is_version(entry: str) -> bool:
        """The course's driver, tried with one of several copies of the student's work."""
        return entry in project.provided and len(project.homes) > 1

    def name(entry: str) -> str:
        return f"{project.home_of(entry) or '.'}/" if is_version(entry) else entry

    if others := [name(each.entry) for each in build.programs if each is not program]:
        evidence = "; ".join(f"{name(e)} scores {points(score)}" for e, score in scores.items())
        is_copy = program.is_library or is_version(program.entry)
        kind = RepairKind.CHOSE_COPY if is_copy else RepairKind.CHOSE_MAIN
        yield Repair(kind, name(program.entry), ", ".join(others), visible(evidence))
    for failure in build.failures:
        if program.is_library or failure.entry not in program.sources:
            kind = RepairKind.BROKEN_MAIN_LEFT_OUT
            if program.is_library or is_version(failure.entry):
                kind = RepairKind.BROKEN_FILE_LEFT_OUT
            yield Repair(kind, name(failure.entry), evidence=visible_lines(failure.errors))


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
