"""Cases: the program, or a case's `code`, is given input, and what it prints is compared with what
is expected."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader._base.cache import digest
from grader._base.text import visible
from grader._comparing.matching import output_lines
from grader._comparing.messages import messages_for
from grader._comparing.verdict import Judged, Verdict
from grader._course.suite import Suite, Test
from grader._kinds.kind import Subject
from grader._languages.source_text import Literal
from grader._marking.rulings import Standing
from grader._marking.run import Mistake, Outcome, Run, Status
from grader._mistakes.distinct import distinct_mistakes
from grader._mistakes.source_lines import written_at
from grader._mistakes.symptoms import symptom_of
from grader._sandbox.transcript import Stop, Transcript
from grader._slips.finding import FoundSlips, Version

_FEWEST_INPUTS_TO_TELL = 3


def tests(suite: Suite) -> Iterator[Test]:
    return (Test(case.id, case.group, case.title, case.hidden) for case in suite.cases)


def for_the_spec(suite: Suite) -> Iterator[str]:
    if any(case.scenario.code for case in suite.cases):
        yield (
            "A case with code calls your functions and classes in place of your main, so their "
            "names and signatures must be those of the handout. It has no near misses, and what "
            "you return is never a slip."
        )


def examine(subject: Subject, suite: Suite, tests: Sequence[Test]) -> list[Run]:
    printed = subject.run(suite.cases)
    if not any(each.failed for each in printed):
        return [run_of(suite, subject.whole, printed)]
    sources = {path: subject.project.sources[path] for path in subject.program.sources}
    literals = list(subject.language.literals(sources))
    versions = [Version()]
    if suite.settings.slips and len(printed) == len(suite.cases):
        found = _slips_of(subject)
        standings = list(map(subject.rulings.standing, found.slips))
        versions = [found.version([each is Standing.ACCEPTED for each in standings])]
        if Standing.PROPOSED in standings:
            versions.append(found.version([each is not Standing.WRONG for each in standings]))
    return [run_of(suite, subject.whole, printed, version, literals) for version in versions]


def _slips_of(subject: Subject) -> FoundSlips:
    """The work's slips, found from the whole suite so that a check of one group agrees."""
    project, whole = subject.project, subject.whole
    own = [path for path in subject.program.sources if path not in project.provided]
    return FoundSlips(whole, subject.run(whole.cases), project.sources, own, subject.run_edited)


def sources_without_slips(subject: Subject) -> Mapping[str, str]:
    if not subject.whole.settings.slips:
        return subject.project.sources
    found = _slips_of(subject)
    return found.sources([subject.rulings.standing(s) is Standing.ACCEPTED for s in found.slips])


def run_of(
    suite: Suite,
    whole: Suite,
    printed: Sequence[Judged],
    version: Version | None = None,
    literals: Sequence[Literal] = (),
) -> Run:
    """The run for the cases as they were `printed`, with the slips of `version` put right.

    `suite` may be only a part of the `whole`.
    """
    version = version or Version()
    as_printed = {each.case.id: each for each in printed}
    final = {name: version.judged.get(name, each) for name, each in as_printed.items()}
    is_whole = as_printed.keys() == {case.id for case in whole.cases}
    evidence = [each for name, each in final.items() if name not in suite.dropped]
    mistakes = (
        _with_source_line(each, as_printed[each.cases[0]], final[each.cases[0]], literals)
        for each in distinct_mistakes(evidence, whole, is_whole_suite=is_whole)
    )
    outcomes = (
        _outcome(as_printed[case.id], final[case.id], version, whole)
        if case.id in final
        else Outcome(case.id, case.group, Verdict.NOT_RUN, case.hidden)
        for case in suite.cases
    )
    may_be_fixed = is_whole and suite.settings.fixed_answer_share < 1
    return Run(
        status=Status.GRADED,
        cases=tuple(outcomes),
        mistakes=tuple(mistakes),
        gives_fixed_answer=may_be_fixed and _is_fixed_answer(evidence),
        slips=version.slips,
        slips_left_in=version.slips_left_in,
    )


def _digest_of_exception(transcript: Transcript) -> str:
    if not (transcript.crash and transcript.crash.exception):
        return ""
    text = transcript.text + transcript.errors.decode(errors="replace")
    _, _, rest = text.rpartition(transcript.crash.exception)
    # C++ has the message on the next line, and Java its frames.
    message = re.match(r".*(\n\s*what\(\).*)?", rest)
    return digest(re.sub(r"0x\w+|@\w+", "", visible(message[0])))[:8] if message else ""


def _outcome(printed: Judged, final: Judged, version: Version, whole: Suite) -> Outcome:
    case, said = final.case, final.judgement
    outcome = Outcome(
        case.id,
        case.group,
        said.verdict,
        case.hidden,
        said.summary,
        said.difference,
        for_staff=said.for_staff,
        thrown=_digest_of_exception(final.transcript),
    )
    if final.failed and symptom_of(final, messages_for(case, whole)).has_right_message:
        outcome = replace(outcome, right_message=True)
    if said == (first := printed.judgement):
        return outcome
    slips = tuple(index for index, slip in enumerate(version.slips) if case.id in slip.case_ids)
    outcome = replace(outcome, slips=slips, as_printed=first.verdict)
    if final.failed:
        return outcome
    return replace(
        outcome, verdict=Verdict.SLIP, summary=first.summary, difference=first.difference
    )


def _with_source_line(
    mistake: Mistake, printed: Judged, final: Judged, literals: Sequence[Literal]
) -> Mistake:
    """The mistake with the source line of its wrong text, if that was printed just as shown."""
    difference, place = final.judgement.difference, ""
    is_about_text = final.judgement.verdict in (Verdict.WRONG_OUTPUT, Verdict.NEAR_MISS)
    if difference and difference.actual and is_about_text and not difference.is_missing:
        column = None if difference.is_extra or not difference.expected else difference.columns[1]
        if difference.actual in output_lines(printed.transcript.turns[difference.turn]):
            place = visible(written_at(difference.actual, column, literals))
    is_edited = final.transcript.turns != printed.transcript.turns
    return replace(mistake, written_at=place, slips_set_aside=is_edited)


def _is_fixed_answer(judged: Sequence[Judged]) -> bool:
    """Whether the input never changed what the program did, though the cases say that it must."""
    inputs = {_input_of(each) for each in judged}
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


def _input_of(judged: Judged) -> str:
    """What the program was given. With an interactor, that is only what the interactor said."""
    played = judged.transcript.interaction
    return "\n".join(played.typed) if played else repr(judged.case.scenario)
