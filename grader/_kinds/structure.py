"""Rules on the structure of the source: a group's `rules`."""

from collections.abc import Iterator

from grader._base.text import visible
from grader._comparing.verdict import Verdict
from grader._course.suite import Suite
from grader._kinds.kind import Subject, Test
from grader._marking.run import Mistake, Outcome, Run, Status


def tests(suite: Suite) -> Iterator[Test]:
    for group in suite.settings.groups:
        yield from (Test(rule.id, group.name, rule.title) for rule in group.rules)


def examine(subject: Subject, suite: Suite) -> list[Run]:
    inspection = subject.language.inspect(subject.program, subject.project, suite.settings)
    outcomes, mistakes = [], []
    for test in tests(suite):
        summary = visible(inspection.problems.get(test.id, ""))
        verdict = Verdict.WRONG_STRUCTURE if summary else Verdict.PASS
        outcomes.append(Outcome(test.id, test.group, verdict, summary=summary))
        if summary and test.id not in suite.dropped:
            kind, hint = f"Breaks the rule: {test.title}", f"The rule: {test.title}."
            mistakes.append(
                Mistake(kind=kind, verdict=verdict, summary=summary, hint=hint, cases=(test.id,))
            )
    return [
        Run(
            status=Status.GRADED,
            cases=tuple(outcomes),
            mistakes=tuple(mistakes),
            flag_facts=inspection.flags,
        )
    ]
