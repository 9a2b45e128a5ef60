"""Rules on the source: a group's `rules`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader._base.facts import Flag, FlagKind
from grader._base.text import visible
from grader._comparing.verdict import Verdict
from grader._course.rules import Rule
from grader._course.suite import Suite, Test
from grader._kinds.kind import Subject
from grader._kinds.line_notes import as_details, note_at
from grader._marking.run import Mistake, Outcome, Run, Status

if TYPE_CHECKING:
    from grader._rules.judging import Answer

_MOST_NOTES = 50


def tests(suite: Suite) -> Iterator[Test]:
    for group in suite.settings.groups:
        yield from (Test(rule.id, group.name, rule.title) for rule in group.rules)


def examine(subject: Subject, suite: Suite, tests: Sequence[Test]) -> list[Run]:
    if not (tests or suite.settings.flag_conversions_of):
        return [Run(status=Status.GRADED)]
    from grader._rules.inspecting import Inspection  # few assignments have rules

    inspection = Inspection(
        subject.language, subject.project, subject.program, subject.whole, subject.open_compiler
    )
    rules = {rule.id: rule for rule in subject.whole.settings.rules}
    outcomes, mistakes, flags = [], [], []
    for test in tests:
        answer = inspection.judge(rules[test.id])
        outcomes.append(outcome := _outcome(test, answer, subject))
        if answer.doubt:
            flags.append(Flag(FlagKind.UNDECIDED, (test.id, visible(answer.doubt))))
        if answer.problem and test.id not in suite.dropped:
            mistake = Mistake(
                kind=f"Breaks the rule: {test.title}",
                verdict=outcome.verdict,
                summary=outcome.summary,
                hint=f"The rule: {test.title.removesuffix('.')}.",
                cases=(test.id,),
                details=as_details(outcome.notes, with_text=False),
            )
            mistakes.append(mistake)
    return [
        Run(
            status=Status.GRADED,
            cases=tuple(outcomes),
            mistakes=tuple(mistakes),
            flag_facts=(*inspection.flags(), *flags),
        )
    ]


def _outcome(test: Test, answer: "Answer", subject: Subject) -> Outcome:
    places = list(dict.fromkeys((site.path, site.line) for site in answer.sites))[:_MOST_NOTES]
    text = f"Breaks the rule: {test.title}"
    notes = tuple(note_at(subject.project.sources, path, line, text) for path, line in places)
    verdict = Verdict.WRONG_STRUCTURE if answer.problem else Verdict.PASS
    return Outcome(test.id, test.group, verdict, summary=visible(answer.problem), notes=notes)


def for_the_spec(suite: Suite) -> Iterator[str]:
    rules = suite.settings.rules
    for group in suite.settings.groups:
        for rule in group.rules:
            demands = _demands(rule, suite.settings.language_name)
            yield f"A rule of the group {group.name}: {rule.title.removesuffix('.')}.{demands}"
    if any(not rule.check for rule in rules):
        yield (
            "Rules look at your own source, without its comments and strings. What is required "
            "counts only in code that is called, and what is forbidden counts wherever it stands. "
            "A rule on a function needs that function to exist and, except for main, also covers "
            "the functions that it calls. A forbidden name or call does not mean one that you "
            "define yourself."
            + " A comprehension is a loop."
            * (suite.settings.language_name == "python")
        )


def _demands(rule: Rule, language: str) -> str:
    from grader._rules.judging import describe

    demands = [
        f"{verb} {joint.join(describe(thing, language) for thing in things)}"
        for verb, joint, every in (
            ("must have", " and ", rule.required),
            ("must not have", " or ", rule.forbidden),
        )
        if (things := [thing for thing in every if thing.kind != "query"])
    ]
    names = ", ".join(f"`{name}`" for name in rule.functions)
    who = f"Each of {names}" if rule.functions[1:] else names or "Your work"
    return f" {who} {', and '.join(demands)}." if demands else ""
