"""Telling each mistake once, with the case that shows it best."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from grader._base.long_lines import text_of
from grader._base.text import visible_lines
from grader._comparing.messages import Messages, messages_of
from grader._comparing.verdict import Judged
from grader._course.settings import Settings
from grader._course.suite import Suite
from grader._marking.run import Mistake
from grader._mistakes.causes import Traits
from grader._mistakes.examples import example, fails_early
from grader._mistakes.hints import hint_for
from grader._mistakes.symptoms import Symptom, headline, symptom_of
from grader._sandbox.transcript import Stop, Transcript


def distinct_mistakes(
    judged: Sequence[Judged], suite: Suite, *, is_whole_suite: bool = True
) -> list[Mistake]:
    """The program's distinct mistakes, simplest first.

    Those in public cases are told from public cases alone. A hidden case that fails in the same way
    is then added to one, and the other hidden cases make mistakes of their own. Where a mistake
    shows is said only if no case was left out.
    """
    public = [each for each in judged if not each.case.hidden]
    mistakes = _mistakes(public, messages_of(suite, hidden=False), suite.settings, is_whole_suite)
    hidden = [each for each in judged if each.case.hidden]
    if not any(each.failed for each in hidden):
        return mistakes
    messages = messages_of(suite)
    symptoms = {each.case.id: symptom_of(each, messages) for each in judged if each.failed}
    homes = {symptoms[case]: i for i, mistake in enumerate(mistakes) for case in mistake.cases}
    rest = []
    for each in hidden:
        if each.failed and (index := homes.get(symptoms[each.case.id])) is not None:
            mistakes[index] = replace(mistakes[index], cases=(*mistakes[index].cases, each.case.id))
        else:
            rest.append(each)
    return mistakes + _mistakes(rest, messages, suite.settings, is_whole_suite=False)


def _mistakes(
    judged: Sequence[Judged], messages: Messages, settings: Settings, is_whole_suite: bool
) -> list[Mistake]:
    symptoms = {i: symptom_of(each, messages) for i, each in enumerate(judged) if each.failed}
    if not symptoms:
        return []
    traits = Traits(judged)
    ordered = [(cause, _best_first(cause, judged, symptoms)) for cause in traits.causes(symptoms)]
    mistakes = []
    for cause, indexes in sorted(ordered, key=lambda pair: (_size(judged[pair[1][0]]), pair[1])):
        failures = [judged[index] for index in indexes]
        first = failures[0]
        mistakes.append(
            Mistake(
                kind=headline(first, symptoms[indexes[0]]),
                verdict=first.judgement.verdict,
                summary=first.judgement.summary,
                hint=hint_for(failures, traits.never_passed if is_whole_suite else (), settings),
                shows_in=traits.statement(cause) if is_whole_suite else "",
                cases=tuple(each.case.id for each in failures),
                example=example(first, settings),
                details=_build_errors(first.transcript),
            )
        )
    return mistakes


def _build_errors(transcript: Transcript) -> str:
    return visible_lines(transcript.text) if transcript.stop is Stop.NOT_BUILT else ""


def _best_first(
    cause: set[int], judged: Sequence[Judged], symptoms: dict[int, Symptom]
) -> list[int]:
    """The cases of one cause, with the best example first.

    That one fails near the end of its script, which is what its title is about. It also fails in
    the usual way, and is small.
    """
    usual = Counter(symptoms[index] for index in cause)

    def unfitness(index: int) -> tuple[object, ...]:
        each = judged[index]
        is_rare = usual[symptoms[index]] * 3 < max(usual.values())
        return (
            fails_early(each),
            is_rare,
            not each.case.expected.hints,
            _size(each),
            index,
        )

    return sorted(cause, key=unfitness)


def _size(judged: Judged) -> tuple[int, int]:
    scenario = judged.case.scenario
    binary = (file.data for file in scenario.binary_files.values())
    texts = (text_of(scenario.stdin), *scenario.files.values())
    return len(scenario.stdin), sum(map(len, (*texts, *binary)))
