"""What a program is given in a case."""

import posixpath
import re

from grader._course.case import Case, arguments_for, joined_lines
from grader._course.settings import Settings
from grader._languages.project import Project, overlaid
from grader._running.invocation import Invocation


def invocation_for(case: Case, settings: Settings, project: Project, entry: str) -> Invocation:
    scenario = case.scenario
    arguments = arguments_for(settings, scenario)
    files = {name: text.encode() for name, text in scenario.files.items()}
    piped = joined_lines(scenario.stdin, scenario.final_newline) if settings.is_piped else None
    return Invocation(
        arguments=arguments,
        files=overlaid(_data_files(case, arguments, project, entry), files),
        typed=() if settings.is_piped else scenario.stdin,
        end_of_input=scenario.end_of_input,
        piped=None if piped is None else piped.encode(),
        errors_apart=settings.compare_in(case.group).stderr == "ignored",
        collect=tuple(case.expected.writes),
        limits=settings.limits,
    )


def _data_files(
    case: Case, arguments: tuple[str, ...], project: Project, entry: str
) -> dict[str, bytes]:
    """The course's data, and the student's except under a name that the case speaks of. Such a
    file is the case's to give, to leave missing, or to have the program write."""
    if not project.data:
        return {}
    given = (*arguments, *case.scenario.stdin)
    named = {*given, *re.findall(r"[^\s=,]+", " ".join(given)), *case.expected.writes}
    if case.scenario.files or case.scenario.file in named:
        named.add(case.scenario.file)
    named = {posixpath.normpath(name) for name in named}
    own = {n: data for n, data in project.data_seen_from(entry).items() if n not in named}
    return overlaid(own, project.staff_data)
