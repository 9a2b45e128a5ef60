"""A group's `memory`: other groups' cases, which must pass and be free of memory errors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader._base.errors import HarnessError
from grader._base.text import counted
from grader._comparing.verdict import Judged, Judgement, Verdict
from grader._course.case import Case
from grader._course.settings import Group, Settings
from grader._course.suite import Suite, Test
from grader._kinds import console
from grader._kinds.kind import OpenCompiler, Subject
from grader._languages.cpp.gcc_family import GccFamily
from grader._languages.language import Language
from grader._marking.run import Mistake, Outcome, Run, Status
from grader._mistakes.examples import example

if TYPE_CHECKING:
    from grader._languages.cpp.sanitizers.findings import Finding


def covered_cases(suite: Suite) -> dict[str, tuple[Group, Case]]:
    """The group and case of each memory test, by its id.

    The id holds a colon, which no case's own id can.
    """
    return {
        f"{group.name}:{case.id}": (group, case)
        for group in suite.settings.groups
        for case in (suite.cases if group.memory else ())
        if case.group in group.memory
    }


def tests(suite: Suite) -> Iterator[Test]:
    for name, (group, case) in covered_cases(suite).items():
        yield Test(name, group.name, f"No memory errors: {case.title}", case.hidden)


def folders_to_show(settings: Settings) -> list[Path]:
    return []


def require_tools(suite: Suite, language: Language, open_compiler: OpenCompiler) -> None:
    if isinstance(language, GccFamily) and covered_cases(suite):
        from grader._languages.cpp.sanitizers.trial import require_working_sanitizers

        with open_compiler(suite.settings.limits) as compiler:
            require_working_sanitizers(language, compiler)


def for_the_spec(suite: Suite) -> Iterator[str]:
    for group in (group for group in suite.settings.groups if group.memory):
        of_globals = "must be freed too" if group.must_free == "all" else "is no leak"
        if group.must_free == "all" and suite.settings.language_name == "c":
            of_globals += ", and so must everything before exit(0)"
        yield (
            f"The group {group.name} runs the cases of {', '.join(group.memory)} again with the "
            "compiler's sanitizers. Each must pass, with no invalid access, undefined behaviour or "
            "leak. Memory is leaked if no variable leads to it when main returns or exit is "
            f"called. What a global variable still holds {of_globals}."
        )


def examine(subject: Subject, suite: Suite, tests: Sequence[Test]) -> list[Run]:
    everything = covered_cases(subject.whole)
    covered = {test.id: everything[test.id] for test in tests}
    if not covered:
        return [Run(status=Status.GRADED)]
    if not isinstance(subject.language, GccFamily):
        return [_in_another_language(subject, tests)]
    cases = list({case.id: case for _, case in covered.values()}.values())
    printed = {each.case.id: each for each in subject.run(cases)}
    # The cases' outcomes in their own groups: first with accepted slips put right, and then with
    # proposed ones too.
    versions = [
        {each.id: each for each in run.cases}
        for run in console.examine(subject, subject.whole.narrowed(cases), ())
    ]
    passing = {
        name: (group, printed[case.id])
        for name, (group, case) in covered.items()
        if any(version[case.id].verdict.counts_as_passed for version in versions)
    }
    findings = _findings(subject, passing, suite)
    runs = []
    for version in versions:
        outcomes = [_outcome(t, version[covered[t.id][1].id], findings.get(t.id)) for t in tests]
        counted_ones = [each for each in outcomes if not each.is_among(suite.dropped)]
        mistakes = [
            *_memory_errors(counted_ones, findings, printed, suite.settings),
            *_failed_elsewhere(counted_ones, suite),
        ]
        runs.append(Run(status=Status.GRADED, cases=tuple(outcomes), mistakes=tuple(mistakes)))
    return runs


def _findings(
    subject: Subject, passing: Mapping[str, tuple[Group, Judged]], suite: Suite
) -> "dict[str, Finding]":
    """The memory error in each passing case that has one, by the id of its test.

    The hand-in itself is checked, as the edit for a slip changes nothing but printed text.
    """
    from grader._kinds.sanitized_work import SanitizedWork
    from grader._languages.cpp.sanitizers.findings import Finding

    findings: dict[str, Finding] = {}
    with closing(SanitizedWork(subject, [each.case for _, each in passing.values()])) as work:
        for name, (group, judged) in passing.items():
            try:
                finding = work.error_in(judged, group)
            except HarnessError as error:
                if suite.dropped.isdisjoint((name, judged.case.id)):
                    raise
                finding = Finding(kind="Not checked", sentence=f"Not checked: {error}")
            findings |= {name: finding} if finding else {}
    return findings


def _outcome(test: Test, own: Outcome, finding: "Finding | None") -> Outcome:
    """A memory test's outcome, from its case's `own` outcome and any finding."""
    outcome = Outcome(test.id, test.group, Verdict.PASS, test.hidden, follows=own.id)
    if not own.verdict.counts_as_passed:
        # A near miss is no pass, and must earn no share here.
        verdict = Verdict.WRONG_OUTPUT if own.verdict.earns_points else own.verdict
        return replace(outcome, verdict=verdict, summary=f"The case {own.id} must pass first")
    if finding:
        return replace(outcome, verdict=Verdict.MEMORY_ERROR, summary=finding.sentence)
    return outcome


def _memory_errors(
    outcomes: Sequence[Outcome],
    findings: "Mapping[str, Finding]",
    printed: Mapping[str, Judged],
    settings: Settings,
) -> Iterator[Mistake]:
    """One mistake for each kind and place of error, shown in a public case if any has it."""
    alike: dict[tuple[str, str], list[Outcome]] = {}
    for each in sorted(outcomes, key=lambda each: each.hidden):
        if each.verdict is Verdict.MEMORY_ERROR:
            alike.setdefault((findings[each.id].kind, findings[each.id].place), []).append(each)
    for first, *others in alike.values():
        finding, judged = findings[first.id], printed[first.follows]
        shown = example(Judged(judged.case, judged.transcript, Judgement(Verdict.PASS)), settings)
        yield Mistake(
            kind=finding.kind,
            verdict=Verdict.MEMORY_ERROR,
            summary=finding.sentence,
            hint=finding.advice,
            details=finding.source,
            cases=tuple(each.id for each in (first, *others)),
            example=replace(shown, case=first.id),
        )


def _failed_elsewhere(outcomes: Sequence[Outcome], suite: Suite) -> Iterator[Mistake]:
    """A mistake for memory tests whose case fails, if a partial check does not show that case."""
    told = {case.id for case in suite.cases}
    fine = (Verdict.PASS, Verdict.MEMORY_ERROR, Verdict.NOT_RUN)
    if failed := [e for e in outcomes if e.verdict not in fine and e.follows not in told]:
        first = failed[0]
        yield Mistake(
            kind="Fails a case whose memory is checked",
            verdict=first.verdict,
            summary=f"Memory is checked only in cases that pass, and "
            f"{counted(len(failed), 'case')} did not. Start with {first.follows}",
            cases=tuple(each.id for each in failed),
            is_hidden=first.hidden,
        )


def _in_another_language(subject: Subject, tests: Sequence[Test]) -> Run:
    summary = f"Memory is checked in C and C++ only, and this is {subject.language.label}"
    verdict, covered = Verdict.WRONG_STRUCTURE, covered_cases(subject.whole)
    outcomes = tuple(
        Outcome(t.id, t.group, verdict, t.hidden, summary, follows=covered[t.id][1].id)
        for t in tests
    )
    names = tuple(test.id for test in tests)
    mistake = Mistake(kind="Is neither C nor C++", verdict=verdict, summary=summary, cases=names)
    return Run(status=Status.GRADED, cases=outcomes, mistakes=(mistake,))
