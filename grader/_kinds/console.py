"""From judged cases to a marked result: slips, points and mistakes. A pure function."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader._base.text import shared_length, shorten, visible
from grader._comparing.difference import WIDEST
from grader._comparing.matching import output_lines
from grader._comparing.messages import Messages, messages_of
from grader._comparing.slips import Forgiven, FoundSlip, forgive
from grader._comparing.verdict import Judged, Verdict
from grader._course.suite import Suite
from grader._languages.source_text import Literal
from grader._marking.points import scored
from grader._marking.results import Mistake, Outcome, Result, Slip
from grader._mistakes.distinct import distinct_mistakes
from grader._mistakes.source_lines import written_at
from grader._mistakes.symptoms import symptom_of
from grader._sandbox.transcript import Stop

_FEWEST_INPUTS_TO_TELL = 3


def marked(
    suite: Suite,
    judged: Sequence[Judged],
    problems: Mapping[str, str],
    literals: Sequence[Literal] = (),
    whole: Suite | None = None,
) -> Result:
    """`problems` says how each broken structure rule is broken. If `suite` is only a part of the
    assignment, `whole` still tells what its messages are."""
    settings, whole = suite.settings, whole or suite
    messages = messages_of(whole)
    forgiven = Forgiven(list(judged), [])
    if settings.slips:
        forgiven = forgive(judged, messages, settings, suite.dropped)
    printed = {each.case.id: each for each in judged}
    is_whole = printed.keys() == {case.id for case in whole.cases}
    evidence = [each for each in forgiven.judged if each.case.id not in suite.dropped]
    mistakes = [
        _placed(each, printed, forgiven, literals)
        for each in distinct_mistakes(evidence, messages, settings, is_whole_suite=is_whole)
    ]
    rules = list(_rule_results(suite, problems))
    mistakes += _rule_mistakes(suite, rules)
    result = scored(
        suite,
        [*_case_results(suite, printed, forgiven, messages), *rules],
        [_described(slip, printed, messages, literals) for slip in forgiven.slips],
        fixed_answer=is_whole and settings.fixed_answer_share < 1 and _is_fixed_answer(evidence),
    )
    return replace(result, mistakes=tuple(mistakes))


def _case_results(
    suite: Suite, printed: Mapping[str, Judged], forgiven: Forgiven, messages: Messages
) -> Iterator[Outcome]:
    final = {each.case.id: each.judgement for each in forgiven.judged}
    failed = (each for each in forgiven.judged if each.failed)
    nearly = {each.case.id for each in failed if symptom_of(each, messages).has_right_message}
    helped = [{case.id for case in slip.cases} for slip in forgiven.slips]
    for case in suite.cases:
        result = Outcome(
            case.id, case.group, Verdict.NOT_RUN, case.hidden, dropped=case.id in suite.dropped
        )
        if said := final.get(case.id):
            result = replace(
                result,
                verdict=said.verdict,
                summary=said.summary,
                difference=said.difference,
                right_message=case.id in nearly,
            )
        if said and said != (first := printed[case.id].judgement):
            slips = tuple(index for index, ids in enumerate(helped) if case.id in ids)
            result = replace(result, slips=slips, as_printed=first.verdict)
            if said.verdict is Verdict.PASS:
                result = replace(
                    result, verdict=Verdict.SLIP, summary=first.summary, difference=first.difference
                )
        yield result


def _rule_results(suite: Suite, problems: Mapping[str, str]) -> Iterator[Outcome]:
    for group in suite.settings.groups:
        for rule in group.rules:
            summary = visible(problems.get(rule.id, ""))
            verdict = Verdict.WRONG_STRUCTURE if summary else Verdict.PASS
            yield Outcome(
                rule.id, group.name, verdict, summary=summary, dropped=rule.id in suite.dropped
            )


def _rule_mistakes(suite: Suite, results: Sequence[Outcome]) -> Iterator[Mistake]:
    for rule, result in zip(suite.settings.rules, results, strict=True):
        if result.summary and not result.dropped:
            yield Mistake(
                kind=f"Breaks the rule: {rule.title}",
                verdict=result.verdict,
                summary=result.summary,
                hint=f"The rule: {rule.title}.",
                cases=(rule.id,),
            )


def _placed(
    mistake: Mistake, printed: Mapping[str, Judged], forgiven: Forgiven, literals: Sequence[Literal]
) -> Mistake:
    """The mistake, with where its wrong text is written, if it was printed just as it is shown."""
    first = next(each for each in forgiven.judged if each.case.id == mistake.cases[0])
    difference, place = first.judgement.difference, ""
    is_about_text = first.judgement.verdict in (Verdict.WRONG_OUTPUT, Verdict.NEAR_MISS)
    if difference and difference.actual and is_about_text and not difference.is_missing:
        column = None if difference.is_extra or not difference.expected else difference.columns[1]
        if difference.actual in output_lines(
            printed[first.case.id].transcript.turns[difference.turn]
        ):
            place = visible(written_at(difference.actual, column, literals))
    was_mended = first.transcript != printed[first.case.id].transcript
    return replace(mistake, written_at=place, slips_set_aside=was_mended)


def _described(
    slip: FoundSlip, printed: Mapping[str, Judged], messages: Messages, literals: Sequence[Literal]
) -> Slip:
    case = min(slip.cases, key=lambda each: (each.hidden, len(each.scenario.stdin)))
    lines = (line for turn in printed[case.id].transcript.turns for line in output_lines(turn))
    line = next(line for line in lines if messages.shaped(case, line).shape in slip.mends)
    shaped = messages.shaped(case, line)
    meant = shaped.in_shape(slip.mends[shaped.shape]) or None
    return Slip(
        printed=visible(shorten(line, WIDEST)),
        expected=meant and visible(shorten(meant, WIDEST)),
        case=case.id,
        hidden=case.hidden,
        cases=len(slip.cases),
        written_at=visible(
            written_at(line, shared_length(line, meant) if meant else None, literals)
        ),
    )


def _is_fixed_answer(judged: Sequence[Judged]) -> bool:
    """Whether the input never changed what the program did, though the cases say that it must."""
    inputs = {repr(each.case.scenario) for each in judged}
    if len(inputs) < _FEWEST_INPUTS_TO_TELL or all(
        each.judgement.verdict.earns_points for each in judged
    ):
        return False
    runs = [each.transcript for each in judged]
    longest = max(runs, key=lambda run: len(run.turns))
    return all(
        run.turns == longest.turns[: len(run.turns)]
        and (run.stop is Stop.WAITING or len(run.turns) == len(longest.turns))
        and (run.files, run.exit_status, run.stop.is_normal)
        == (longest.files, longest.exit_status, True)
        for run in runs
    )
