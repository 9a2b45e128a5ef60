"""All the kinds of test together."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from grader._comparing.verdict import Verdict
from grader._course.settings import Settings
from grader._course.suite import Suite
from grader._kinds.kind import Kind, Subject, Test
from grader._marking.points import needed_by
from grader._marking.results import AssignmentInfo, CaseInfo, GroupInfo
from grader._marking.run import Outcome, Run, Status

_VERDICT_OF = {
    Status.DID_NOT_BUILD: Verdict.DID_NOT_BUILD,
    Status.NO_SUBMISSION: Verdict.NO_SUBMISSION,
    Status.REFUSED: Verdict.DID_NOT_BUILD,
    Status.HARNESS_ERROR: Verdict.HARNESS_ERROR,
}


@cache
def _kinds() -> list[Kind]:
    names = sorted(each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules: list[object] = [import_module(f"{__package__}.{name}") for name in names]
    return [module for module in modules if isinstance(module, Kind)]


def tests_of(suite: Suite) -> list[Test]:
    return [test for kind in _kinds() for test in kind.tests(suite)]


def test_ids(suite: Suite) -> list[str]:
    return [test.id for test in tests_of(suite)]


def examine(subject: Subject, suite: Suite) -> list[Run]:
    """The run that counts, and then the one with every proposal accepted, if there are any."""
    by_kind = [kind.examine(subject, suite) for kind in _kinds()]
    places = (0, -1) if any(runs[1:] for runs in by_kind) else (0,)
    return [_joined([runs[place] for runs in by_kind], suite) for place in places]


def _joined(parts: list[Run], suite: Suite) -> Run:
    cases: list[Outcome] = []
    slips_so_far = 0
    for part in parts:
        for case in part.cases:
            if case.slips or case.id in suite.dropped:
                slips = tuple(index + slips_so_far for index in case.slips)
                case = replace(case, slips=slips, dropped=case.id in suite.dropped)
            cases.append(case)
        slips_so_far += len(part.slips)
    return Run(
        status=Status.GRADED,
        cases=tuple(cases),
        mistakes=tuple(each for part in parts for each in part.mistakes),
        gives_fixed_answer=any(part.gives_fixed_answer for part in parts),
        slips=tuple(each for part in parts for each in part.slips),
        slips_left_in=tuple(each for part in parts for each in part.slips_left_in),
        flag_facts=tuple(each for part in parts for each in part.flag_facts),
    )


def not_run(suite: Suite, status: Status, problem: str) -> Run:
    verdict = _VERDICT_OF[status]
    cases = (Outcome(test.id, test.group, verdict, test.hidden) for test in tests_of(suite))
    return Run(status=status, problem=problem, cases=tuple(cases))


def describe(suite: Suite) -> AssignmentInfo:
    settings = suite.settings
    groups = (
        GroupInfo(
            g.name, g.title or g.name, g.points, tuple(n.name for n in needed_by(g, settings))
        )
        for g in settings.groups
    )
    return AssignmentInfo(
        name=suite.name,
        title=settings.title or suite.name,
        groups=tuple(groups),
        rubric=rubric_info(settings),
        cases={test.id: CaseInfo(test.title, test.hidden) for test in tests_of(suite)},
    )


def rubric_info(settings: Settings) -> tuple[GroupInfo, ...]:
    return tuple(GroupInfo(g.name, g.title or g.name, g.points) for g in settings.rubric)
