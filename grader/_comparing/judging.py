"""The verdict on one transcript."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader._base.text import shorten, visible
from grader._comparing.binary import judge_binary
from grader._comparing.difference import WIDEST, by_bytes, by_lines, by_tokens
from grader._comparing.matching import Turn, output_lines
from grader._comparing.prompts import NO_ANSWERS, AnswerPatterns, with_any_prompt
from grader._comparing.python_values import shown_alike
from grader._comparing.summaries import abnormal_stop, contrast, excerpt, quoted, what_differs
from grader._comparing.verdict import CheckerReply, Difference, Judgement, Verdict
from grader._course import dialogue
from grader._course.binary_files import wanted_files
from grader._course.case import Case, dialogue_of, is_piped, joined_lines, split_lines
from grader._course.dialogue import Item
from grader._course.scenario import Expected
from grader._course.settings import Compare, Limits, Settings
from grader._sandbox.transcript import Interaction, Stop, Transcript

_PASS = Judgement(Verdict.PASS)
_WHY_NONE = (
    "A function gives None if it ends with no `return`. To print a value is not to return it."
)
_ENDS_COUNT = "This case prints what your code returns, so spaces and newlines at the end count."
_GAME_WAS_OVER = (
    "The interactor accepted the dialogue and had no more to say. End the program then."
)
_FLUSH = "Output to a pipe is held back. End each line with a newline, and flush before you read."
_Wanted = Sequence[Sequence[Item]]


def judge(
    case: Case,
    transcript: Transcript,
    settings: Settings,
    checked: CheckerReply | None = None,
    answers: AnswerPatterns = NO_ANSWERS,
) -> Judgement:
    """The verdict on what a program did in one case.

    `checked` is the reply of the group's checker, which then decides on the output. `answers` are
    the suite's answer lines, which no free prompt may hold.
    """
    compare, limits = settings.compare_in(case.group), settings.limits_in(case.group)
    if transcript.stop is Stop.NOT_BUILT:
        return Judgement(*abnormal_stop(transcript, limits))
    if played := transcript.interaction:
        if fault := _interaction_fault(played, case.expected, transcript, settings, limits):
            return replace(fault, for_staff=played.for_staff)
        on_output = _PASS
    elif checked is None:
        on_output = _judge_output(case, transcript, settings, answers.banned_in(case))
        if case.scenario.code:
            on_output = _rejudge_code_case(on_output, case, transcript, settings)
    elif not checked.accepted:
        on_output = Judgement(
            Verdict.WRONG_OUTPUT, _rejection(checked), for_staff=checked.for_staff
        )
    else:
        turns = _turns_of(transcript, settings, compare)
        on_output = _judge_ending(case.expected, turns, len(turns))
    if not transcript.stop.is_normal:
        is_grave = on_output.verdict is not Verdict.NEAR_MISS
        difference = on_output.difference if is_grave else None
        return Judgement(*abnormal_stop(transcript, limits), difference)
    found = [
        on_output,
        *(
            _judge_file(name, case.expected, transcript, compare, limits)
            for name in wanted_files(case.expected)
        ),
        _judge_exit_status(case.expected, transcript),
    ]
    # A near miss must not hide a graver fault.
    gravity = {Verdict.PASS: 0, Verdict.NEAR_MISS: 1}
    return max(found, key=lambda judgement: gravity.get(judgement.verdict, 2))


def _interaction_fault(
    played: Interaction,
    expected: Expected,
    transcript: Transcript,
    settings: Settings,
    limits: Limits,
) -> Judgement | None:
    """What went wrong in a dialogue with an interactor, or None if nothing did.

    As in Kattis, a rejection that came first stands, whatever the program did next. One that came
    after a crash is only its consequence.
    """
    stop = transcript.stop
    rejection = Judgement(Verdict.WRONG_OUTPUT, _rejection(CheckerReply(False, played.message)))
    failure = None if stop.is_normal else Judgement(*abnormal_stop(transcript, limits))
    if played.accepted is False and played.ended_first:
        return replace(rejection, hint=f"Later: {failure.summary}.") if failure else rejection
    if failure:
        return replace(failure, hint=_GAME_WAS_OVER) if played.accepted else failure
    if played.accepted and (stop is Stop.EXITED or expected.ends == "either"):
        return None
    if stop is Stop.WAITING:
        summary = "Waited for input while the interactor was waiting for its output"
        return Judgement(Verdict.WAITING_FOR_INPUT, summary, hint=_FLUSH * settings.is_piped)
    status = _judge_exit_status(expected, transcript)
    return rejection if status.verdict is Verdict.PASS else status


def _rejudge_code_case(
    said: Judgement, case: Case, transcript: Transcript, settings: Settings
) -> Judgement:
    """Revise the verdict for a case with `code`, whose output may be a returned value.

    There are no near misses, and a Python set or dictionary may come in any order.
    """
    difference, expected = said.difference, case.expected
    is_python = settings.language == "python"
    if said.verdict is Verdict.PASS and expected.compares == "returned" and not is_python:
        return _judge_line_ends(expected, transcript, settings.compare_in(case.group))
    if said.verdict is Verdict.PASS or difference is None:
        return said
    may_be_a_value = is_python and expected.compares != "printed"
    if may_be_a_value and (alike := shown_alike(expected.lines, output_lines(transcript.turns[0]))):
        reordered = replace(transcript, turns=(f"{alike}\n".encode(),))
        is_same = alike == expected.lines[0]
        if is_same or _judge_output(case, reordered, settings, "").verdict is Verdict.PASS:
            return _PASS
    said = replace(said, verdict=Verdict.WRONG_OUTPUT, summary=contrast(difference))
    if expected.compares == "printed and returned" and transcript.turns[0].endswith(b"None\n"):
        return replace(said, hint=_WHY_NONE)
    if not (is_python and expected.compares == "returned" and difference.expected):
        return said
    if not difference.actual:
        return replace(said, summary=f"Did not return {excerpt(difference.expected, 0)}")
    wanted, given = map(excerpt, (difference.expected, difference.actual), difference.columns)
    hint = _WHY_NONE if difference.actual == "None" else said.hint
    return replace(said, summary=f"Returned {given} instead of {wanted}", hint=hint)


def _judge_line_ends(expected: Expected, transcript: Transcript, compare: Compare) -> Judgement:
    """Spaces at the end of a line, and newlines at the end of it all, are a part of a value."""

    def line_ends(text: str) -> list[str]:
        text = text.removesuffix("\n") if expected.final_newline else text
        lines = (line for line in text.rstrip().split("\n") if line.strip())
        return [each[len(each.rstrip()) :] for each in (*lines, text)]

    wanted, output = joined_lines(expected.lines, expected.final_newline), transcript.turns[0]
    if compare.by == "tokens" or line_ends(wanted) == line_ends(output.decode(errors="replace")):
        return _PASS
    difference = by_bytes(wanted, output)
    assert difference
    return Judgement(Verdict.WRONG_OUTPUT, contrast(difference), difference, _ENDS_COUNT)


def wanted_turns(case: Case, transcript: Transcript, settings: Settings) -> _Wanted:
    """What each turn may hold."""
    parsed = dialogue_of(case, settings)
    turns = list(parsed.turns)
    if settings.compare_in(case.group).prompts == "any":
        reads = len(turns) if case.expected.ends != "exit" else len(turns) - 1
        turns[:reads] = map(with_any_prompt, turns[:reads])
    # A program that has its answer need not wait to be told that the input is over.
    if parsed.ends_input and len(transcript.turns) == len(turns) - 1:
        turns[-2:] = [turns[-2] + turns[-1]]
    return turns


def _turns_of(
    transcript: Transcript, settings: Settings, compare: Compare, answers: str = ""
) -> list[Turn]:
    texts = ["\n".join(output_lines(output)) for output in transcript.turns]
    return [
        Turn(
            text=text,
            then_reads=index < len(texts) - 1 or transcript.stop is Stop.WAITING,
            line_is_open=bool(output_lines(output.rpartition(b"\n")[2])),
            first_prompt=texts[0],
            answer_pattern=settings.answer_pattern,
            # Nothing has been asked before the first read, so nothing there is an answer.
            not_in_prompts=answers if index and compare.prompts == "any" else "",
            compare=compare,
        )
        for index, (text, output) in enumerate(zip(texts, transcript.turns, strict=True))
    ]


def _judge_output(
    case: Case, transcript: Transcript, settings: Settings, answers: str
) -> Judgement:
    expected, compare = case.expected, settings.compare_in(case.group)
    if _is_exactly_as_expected(case, transcript, settings):
        return _PASS
    wanted = wanted_turns(case, transcript, settings)
    turns = _turns_of(transcript, settings, compare, answers)
    if compare.by == "bytes":
        text = joined_lines(expected.lines, expected.final_newline)
        exact = by_bytes(text, transcript.turns[0])
    else:
        exact = _first_difference(wanted, turns)
    grave = exact and _grave_difference(exact, wanted, turns)
    if grave:
        judgement = _judge_difference(grave, turns, len(wanted), expected)
    else:
        judgement = _judge_ending(expected, turns, len(wanted))
        if exact and judgement.verdict is Verdict.PASS:
            return Judgement(
                Verdict.NEAR_MISS, contrast(exact), exact, what_differs(exact, compare)
            )
        if not transcript.stop.is_normal:  # how it ended is told by the crash or the limit
            return _PASS
    return judgement


def _is_exactly_as_expected(case: Case, transcript: Transcript, settings: Settings) -> bool:
    """Whether a piped program printed the expected bytes and ended.

    Every way to compare accepts that, so a long output need not be read line by line.
    """
    if not (is_piped(case.scenario, settings) and transcript.stop is Stop.EXITED):
        return False
    text = joined_lines(case.expected.lines, case.expected.final_newline)
    return case.expected.ends == "exit" and transcript.turns == (
        text.encode(errors="surrogatepass"),
    )


def _first_difference(
    wanted: _Wanted, turns: Sequence[Turn], *, loosely: bool = False
) -> Difference | None:
    for index, (items, turn) in enumerate(zip(wanted, turns, strict=False)):
        if turn.compare.by == "tokens" and not loosely:
            difference = by_tokens(items, turn)
        else:
            difference = by_lines(items, turn, loosely=loosely)
        if difference:
            return replace(difference, turn=index)
    return None


def _grave_difference(
    exact: Difference, wanted: _Wanted, turns: Sequence[Turn]
) -> Difference | None:
    """The first difference that is more than letter case, spacing or closing punctuation."""
    grave = _first_difference(wanted, turns, loosely=True)
    return exact if grave and turns[0].compare.by == "tokens" else grave


def _judge_difference(
    difference: Difference, turns: Sequence[Turn], turns_wanted: int, expected: Expected
) -> Judgement:
    turn = turns[difference.turn]
    should_have_ended = difference.turn == turns_wanted - 1 and expected.ends == "exit"
    if difference.actual is None and not turn.then_reads:
        summary = f"Ended before printing {quoted(difference)}"
        return Judgement(Verdict.ENDED_EARLY, summary, difference)
    if difference.actual is None and (should_have_ended or not turn.text):
        summary = f"Waited for input instead of printing {quoted(difference)}"
        return Judgement(Verdict.WAITING_FOR_INPUT, summary, difference)
    if difference.expected is None and should_have_ended and turn.then_reads:
        return replace(_judge_ending(expected, turns, turns_wanted), difference=difference)
    return Judgement(Verdict.WRONG_OUTPUT, contrast(difference), difference)


def _judge_ending(expected: Expected, turns: Sequence[Turn], turns_wanted: int) -> Judgement:
    is_waiting, last = turns[-1].then_reads, turns[-1].text
    if len(turns) == turns_wanted and expected.ends in (
        "either",
        "waiting" if is_waiting else "exit",
    ):
        return _PASS
    if is_waiting:
        verdict, summary = (
            Verdict.WAITING_FOR_INPUT,
            "Still waiting for input when it should have ended",
        )
        wanted, happened = "(the program ends)", "(it waits for input)"
    else:
        verdict, summary = Verdict.ENDED_EARLY, "Ended when it should have asked for more input"
        wanted, happened = "(the program waits for input)", "(it ends)"
    line = last.count("\n") + bool(last)
    difference = Difference(turn=len(turns) - 1, line=line, expected=wanted, actual=happened)
    return Judgement(verdict, summary, difference)


def _judge_file(
    name: str, expected: Expected, transcript: Transcript, compare: Compare, limits: Limits
) -> Judgement:
    if name not in transcript.files:
        return Judgement(Verdict.WRONG_FILE, f"Did not write the file {visible(name)}")
    if binary := expected.binary_writes.get(name):
        return judge_binary(name, binary.data, transcript.files[name], limits.output_kb)
    text, written = expected.writes[name], transcript.files[name]
    wanted = dialogue.plain(split_lines(text)).turns
    turns = [Turn("\n".join(output_lines(written)), compare=compare)]
    exact = by_bytes(text, written) if compare.by == "bytes" else _first_difference(wanted, turns)
    if exact is None:
        return _PASS
    grave = _grave_difference(exact, wanted, turns)
    difference = replace(grave or exact, turn=len(transcript.turns) - 1, file=visible(name))
    if grave:
        return Judgement(Verdict.WRONG_FILE, contrast(difference), difference)
    hint = what_differs(difference, compare)
    return Judgement(Verdict.NEAR_MISS, contrast(difference), difference, hint)


def _judge_exit_status(expected: Expected, transcript: Transcript) -> Judgement:
    wanted = expected.exit_status
    if wanted is None or (transcript.stop, transcript.exit_status) == (Stop.EXITED, wanted):
        return _PASS
    if transcript.stop is Stop.WAITING:
        summary = f"Still waiting for input when it should have ended with status {wanted}"
        return Judgement(Verdict.WAITING_FOR_INPUT, summary)
    summary = f"Ended with exit status {transcript.exit_status} instead of {wanted}"
    return Judgement(Verdict.WRONG_EXIT_STATUS, summary)


def _rejection(checked: CheckerReply) -> str:
    reason = visible(shorten(" ".join(checked.message.split()), 2 * WIDEST))
    return f"The answer was not accepted: {reason}" if reason else "The answer was not accepted"
