"""All the kinds of test together."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from grader._base.errors import InputError
from grader._comparing.verdict import Verdict
from grader._course.settings import SANITIZED_LANGUAGES, Settings
from grader._course.suite import Suite, Test
from grader._kinds import console
from grader._kinds.kind import ExplainsItself, Kind, NeedsTools, OpenCompiler, Subject
from grader._languages.language import Language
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
    """Every module of this package that is a `Kind`, with `console` first."""
    names = sorted(each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules: list[object] = [console, *(import_module(f"{__package__}.{name}") for name in names)]
    return [module for module in dict.fromkeys(modules) if isinstance(module, Kind)]


def tests_besides_cases(suite: Suite) -> list[Test]:
    if suite.chosen is not None:
        return list(suite.chosen)
    return [test for kind in _kinds()[1:] for test in kind.tests(suite)]


def tests_of(suite: Suite) -> list[Test]:
    return [*console.tests(suite), *tests_besides_cases(suite)]


def test_ids(suite: Suite) -> list[str]:
    return [test.id for test in tests_of(suite)]


def only_behaviour(suite: Suite) -> Suite:
    """The suite with only its cases and unit tests, and no checks on how the work is written."""
    others = tests_besides_cases(suite)
    return suite.narrowed(suite.cases, [t for t in others if suite.group_named(t.group).unit_tests])


def for_the_reference(suite: Suite, language: str) -> Suite:
    """The tests that a reference must pass: cases, unit tests and, in C or C++, memory tests."""
    kept = tests_besides_cases(only_behaviour(suite))
    if language in SANITIZED_LANGUAGES:
        kept += [t for t in tests_besides_cases(suite) if suite.group_named(t.group).memory]
    return suite.narrowed(suite.cases, kept)


def require_distinct_ids(suite: Suite) -> None:
    homes: dict[str, Test] = {}
    for test in tests_of(suite):
        if (first := homes.setdefault(test.id, test)) is not test:
            raise InputError(
                f"{suite.name} has two tests called '{test.id}', in the groups {first.group} and "
                f"{test.group}. Rename or remove one."
            )


def folders_to_show(settings: Settings) -> list[Path]:
    kinds = (kind for kind in _kinds() if isinstance(kind, NeedsTools))
    return [folder for kind in kinds for folder in kind.folders_to_show(settings)]


def require_tools(suite: Suite, language: Language, open_compiler: OpenCompiler) -> None:
    for kind in _kinds():
        if isinstance(kind, NeedsTools):
            kind.require_tools(suite, language, open_compiler)


def for_the_spec(suite: Suite) -> list[str]:
    kinds = (kind for kind in _kinds() if isinstance(kind, ExplainsItself))
    return [paragraph for kind in kinds for paragraph in kind.for_the_spec(suite.public())]


def examine(subject: Subject, suite: Suite) -> list[Run]:
    """The run that counts, and then the one with every proposal accepted, if there are any."""
    asked = set(test_ids(suite))
    by_kind = [console.examine(subject, suite, list(console.tests(suite)))]
    for kind in _kinds()[1:]:
        tests = [test for test in kind.tests(subject.whole) if test.id in asked]
        by_kind.append(list(kind.examine(subject, suite, tests)))
    places = (0, -1) if any(runs[1:] for runs in by_kind) else (0,)
    return [_joined([runs[place] for runs in by_kind], suite) for place in places]


def _joined(parts: list[Run], suite: Suite) -> Run:
    """One run from those of the several kinds, with their slips numbered in one sequence."""
    cases: list[Outcome] = []
    slips_so_far = 0
    for part in parts:
        for case in part.cases:
            if case.slips or case.is_among(suite.dropped):
                slips = tuple(index + slips_so_far for index in case.slips)
                case = replace(case, slips=slips, dropped=case.is_among(suite.dropped))
            cases.append(case)
        slips_so_far += len(part.slips)
    return Run(
        status=Status.GRADED,
        cases=tuple(cases),
        mistakes=tuple(each for part in parts for each in part.mistakes),
        gives_fixed_answer=any(part.gives_fixed_answer for part in parts),
        slips=tuple(each for part in parts for each in part.slips),
        slips_left_in=tuple(each for part in parts for each in part.slips_left_in),
        repair_facts=tuple(each for part in parts for each in part.repair_facts),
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
