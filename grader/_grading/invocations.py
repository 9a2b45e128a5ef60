"""What a program is given in a case."""

import posixpath
import re

from grader._base.files import KEEPS_A_FOLDER
from grader._course.binary_files import given_files, wanted_files
from grader._course.case import Case, arguments_for, is_piped, joined_lines
from grader._course.settings import Settings
from grader._languages.project import Project, overlaid
from grader._running.invocation import Invocation


def invocation_for(case: Case, settings: Settings, project: Project, entry: str) -> Invocation:
    scenario = case.scenario
    arguments = arguments_for(settings, scenario)
    on_a_pipe = is_piped(scenario, settings)
    piped = joined_lines(scenario.stdin, scenario.final_newline) if on_a_pipe else None
    return Invocation(
        arguments=arguments,
        called=case.expected.called,
        code=scenario.code,
        compares=case.expected.compares,
        uses=case.expected.uses,
        files=overlaid(_data_files(case, arguments, project, entry), given_files(scenario)),
        typed=() if on_a_pipe else scenario.stdin,
        end_of_input=scenario.end_of_input,
        piped=None if piped is None else piped.encode(),
        errors_apart=settings.compare_in(case.group).stderr == "ignored",
        collect=wanted_files(case.expected),
        limits=settings.limits_in(case.group),
    )


def _data_files(
    case: Case, arguments: tuple[str, ...], project: Project, entry: str
) -> dict[str, bytes]:
    """The course's data, and the student's except under a name that the case speaks of. Such a
    file is the case's to give, to leave missing, or to have the program write."""
    if not project.data:
        return {}
    given = (*arguments, *case.scenario.stdin, *re.findall(r"[\w./-]+", case.scenario.code))
    named = {*given, *re.findall(r"[^\s=,]+", " ".join(given)), *wanted_files(case.expected)}
    if case.scenario.files or case.scenario.binary_files or case.scenario.file in named:
        named.add(case.scenario.file)
    named = {posixpath.normpath(name) for name in named}
    named |= {f"{name}/{KEEPS_A_FOLDER}" for name in named}
    own = {n: data for n, data in project.data_seen_from(entry).items() if n not in named}
    return overlaid(own, project.staff_data_for(entry))
