"""Telling each mistake once, with the case that shows it best."""

from collections import Counter
from collections.abc import Sequence

from grader._comparing.messages import Messages
from grader._comparing.verdict import Judged
from grader._course.settings import Settings
from grader._marking.results import Mistake
from grader._mistakes.causes import Traits
from grader._mistakes.examples import example, fails_early
from grader._mistakes.hints import hint_for
from grader._mistakes.symptoms import Symptom, headline, symptom_of


def distinct_mistakes(
    judged: Sequence[Judged], messages: Messages, settings: Settings, *, is_whole_suite: bool = True
) -> list[Mistake]:
    """The simplest first. Where they show is said only if no case was left out."""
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
            )
        )
    return mistakes


def _best_first(
    cause: set[int], judged: Sequence[Judged], symptoms: dict[int, Symptom]
) -> list[int]:
    """The example is public, fails where its own script is about to end, as its title is about
    that, fails in the usual way, and is small."""
    usual = Counter(symptoms[index] for index in cause)

    def unfitness(index: int) -> tuple[object, ...]:
        each = judged[index]
        is_rare = usual[symptoms[index]] * 3 < max(usual.values())
        return (
            each.case.hidden,
            fails_early(each),
            is_rare,
            not each.case.expected.hints,
            _size(each),
            index,
        )

    return sorted(cause, key=unfitness)


def _size(judged: Judged) -> tuple[int, int]:
    scenario = judged.case.scenario
    return len(scenario.stdin), sum(map(len, (*scenario.stdin, *scenario.files.values())))
