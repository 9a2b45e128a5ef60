"""The verdict on one transcript."""

import dataclasses
import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from grader._base.text import shared_length, shorten, visible
from grader._judge.matching import Mismatch, Turn, mismatch, output_lines
from grader._judge.verdict import Difference, Judgement, Verdict
from grader._run.transcript import End, Transcript
from grader._suite import dialogue
from grader._suite.scenario import Expected
from grader._suite.settings import Settings

_PASS = Judgement(Verdict.PASS)
_WIDEST = 200
_STOPS = {
    End.CRASHED: (Verdict.CRASH, "Crashed: {}"),
    End.TIMED_OUT: (Verdict.TIME_LIMIT, "Did not finish in time: {}"),
    End.FLOODED: (Verdict.OUTPUT_LIMIT, "Printed too much: {}"),
}


def judge(expected: Expected, transcript: Transcript, settings: Settings) -> Judgement:
    wanted = dialogue.parse(expected.lines).turns
    turns = _turns(transcript, settings)
    exact = _first_difference(wanted, turns, loosely=False)
    all_typed, waiting = len(turns) == len(wanted), transcript.end is End.WAITING
    ends_well = all_typed and expected.ends in ("either", "waiting" if waiting else "exit")
    if exact is None and ends_well and transcript.end not in _STOPS:
        return _PASS
    # Letter case and the like must not hide a graver difference further on.
    grave = exact and _first_difference(wanted, turns, loosely=True)
    if transcript.end in _STOPS:
        verdict, summary = _STOPS[transcript.end]
        return Judgement(verdict, summary.format(visible(transcript.cause)), grave)
    if grave:
        judgement = _judge_difference(grave, turns, len(wanted), expected)
    elif not ends_well:
        judgement = _judge_ending(turns, waiting)
    else:
        assert exact is not None
        judgement = Judgement(Verdict.NEAR_MISS, _contrast(exact), exact, _slip(exact))
    hint = _hint(judgement.difference, turns, expected, settings)
    return replace(judgement, hint=judgement.hint or hint)


def _turns(transcript: Transcript, settings: Settings) -> list[Turn]:
    texts = ["\n".join(output_lines(output)) for output in transcript.turns]
    return [
        Turn(
            text=text,
            then_reads=index < len(texts) - 1 or transcript.end is End.WAITING,
            line_is_open=bool(output_lines(output.rpartition(b"\n")[2])),
            first_prompt=texts[0],
            answer_pattern=settings.answer_pattern,
        )
        for index, (text, output) in enumerate(zip(texts, transcript.turns, strict=True))
    ]


def _first_difference(
    wanted: Sequence[Sequence[dialogue.Item]], turns: Sequence[Turn], *, loosely: bool
) -> Difference | None:
    for index, (items, turn) in enumerate(zip(wanted, turns, strict=False)):
        found = mismatch(items, turn)
        if found and loosely:
            found = mismatch(items, turn, loosely=True)
        if found:
            difference = _difference(index, turn.text, found)
            return replace(difference, is_extra=_is_extra(difference, items, turn))
    return None


def _is_extra(difference: Difference, items: Sequence[dialogue.Item], turn: Turn) -> bool:
    lines, start = turn.text.split("\n"), difference.line
    if difference.expected not in lines[start + 1 :]:
        return False
    del lines[start : lines.index(difference.expected, start + 1)]
    return mismatch(items, dataclasses.replace(turn, text="\n".join(lines))) is None


def _difference(turn: int, text: str, found: Mismatch) -> Difference:
    place, needed = found.place, [line for line, is_needed in found.wanted.items() if is_needed]
    if place == len(text) and text[found.matched_to :].strip() and needed and needed[0]:
        # Free text swallowed the rest. One of its lines is probably the attempt at an answer.
        rest = found.matched_to
        if text[rest] != "\n":
            rest = text.rfind("\n", 0, rest) + 1
        lines = text[rest:].strip("\n").split("\n")[:200]
        best = max(lines, key=lambda line: _likeness(line, needed[0] or ""))
        place = text.index(best, rest)
    start = text.rfind("\n", 0, place) + 1
    actual = text[start:].partition("\n")[0] if place < len(text) else None
    before = text[start:place] if actual is not None else ""
    # Free text may have swallowed the start of the very line that is wanted.
    options = {
        line if line is None or line.startswith(before.strip()) else before + line: is_needed
        for line, is_needed in found.wanted.items()
    }

    def fit(option: str | None) -> float:
        # An optional line is shown as the expected one only if it is plainly what was meant.
        likeness = _likeness(actual or "", option or "")
        return likeness + 0.5 * options[option] * (likeness < 0.75) + (likeness >= 0.75)

    expected = max((option for option in options if option != actual), key=fit, default=None)
    line = text.count("\n", 0, place) + (actual is None and bool(text))
    return _shown(turn, line, expected, actual)


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first[:_WIDEST].lower(), second[:_WIDEST].lower()).ratio()


def _shown(turn: int, line: int, expected: str | None, actual: str | None) -> Difference:
    """Both sides cut to the same window round the place where they part."""
    column = shared_length(expected or "", actual or "")
    skipped = max(0, column - _WIDEST // 2)

    def window(text: str | None) -> str | None:
        if text is None:
            return None
        return "…" * bool(skipped) + visible(shorten(text[skipped:], _WIDEST))

    left, right = window(expected), window(actual)
    if left is not None and left == right:  # one side spells out what the other holds
        left, right = ascii(expected)[1:-1], ascii(actual)[1:-1]
    column = shared_length(left or "", right or "")
    if left and right and not (left[column : column + 1] + right[column : column + 1]).isascii():
        left, right = (side.encode("ascii", "backslashreplace").decode() for side in (left, right))
        column = shared_length(left, right)
    return Difference(turn=turn, line=line, expected=left, actual=right, column=column)


def _judge_difference(
    difference: Difference, turns: Sequence[Turn], turns_wanted: int, expected: Expected
) -> Judgement:
    turn = turns[difference.turn]
    should_have_ended = difference.turn == turns_wanted - 1 and expected.ends == "exit"
    if difference.actual is None and not turn.then_reads:
        summary = f"Ended before printing {_quote(difference.expected)}"
        return Judgement(Verdict.ENDED_EARLY, summary, difference)
    if difference.actual is None and (should_have_ended or not turn.text):
        summary = f"Waited for input instead of printing {_quote(difference.expected)}"
        return Judgement(Verdict.WAITING_FOR_INPUT, summary, difference)
    if difference.expected is None and should_have_ended and turn.then_reads:
        return replace(_judge_ending(turns, waiting=True), difference=difference)
    return Judgement(Verdict.WRONG_OUTPUT, _contrast(difference), difference)


def _judge_ending(turns: Sequence[Turn], waiting: bool) -> Judgement:
    last = turns[-1].text
    wanted, happened = "(the program ends)", "(it waits for input)"
    verdict, summary = (
        Verdict.WAITING_FOR_INPUT,
        "Still waiting for input when it should have ended",
    )
    if not waiting:
        wanted, happened = "(the program waits for input)", "(it ends)"
        verdict, summary = Verdict.ENDED_EARLY, "Ended when it should have asked for more input"
    line = last.count("\n") + bool(last)
    difference = Difference(turn=len(turns) - 1, line=line, expected=wanted, actual=happened)
    return Judgement(verdict, summary, difference)


def _quote(line: str | None) -> str:
    return line if line and re.fullmatch(r"\(.*\)", line) else f'"{shorten(line or "", 80)}"'


def _contrast(difference: Difference) -> str:
    if difference.actual is None:
        return f"Did not print {_quote(difference.expected)}"
    if difference.expected is None or difference.is_extra:
        return f"Printed extra text: {_quote(difference.actual)}"
    return f"Printed {_quote(difference.actual)} instead of {_quote(difference.expected)}"


def _slip(difference: Difference) -> str:
    expected, actual = difference.expected or "", difference.actual or ""
    for what, ignored in (("letter case", "(?!)"), ("spacing", r"\s"), ("punctuation", "[.!?:]")):
        left, right = re.sub(ignored, "", expected), re.sub(ignored, "", actual)
        if left == right or (what == "letter case" and left.casefold() == right.casefold()):
            return f"Only the {what} differs."
    return "Only letter case, spacing, line breaks or closing punctuation differ."


def _hint(
    difference: Difference | None, turns: Sequence[Turn], expected: Expected, settings: Settings
) -> str:
    if difference is None:
        return ""
    if difference.actual and difference.actual in expected.hints:
        return expected.hints[difference.actual]
    earlier = "\n".join(turns[difference.turn].text.split("\n")[: difference.line])
    for hint in settings.hints:
        evidence = (difference.expected or "", difference.actual or "", earlier)
        if all(map(re.search, (hint.expected, hint.actual, hint.after), evidence)):
            return hint.say
    return ""
