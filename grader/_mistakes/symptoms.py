"""How a case failed, without what varies from case to case."""

import re
from dataclasses import dataclass

from grader._base.text import visible
from grader._comparing.messages import Messages, has_wording, readable
from grader._comparing.summaries import crash_cause
from grader._comparing.verdict import Judged, Verdict
from grader._sandbox.transcript import Crash, Stop

_NO_WORDS = "a line of values"


@dataclass(frozen=True)
class Symptom:
    verdict: Verdict
    stop: Stop | None = None  # if it was a crash or a limit
    crash: Crash | None = None
    expected: str | None = None  # the shape of each line
    actual: str | None = None
    calls: tuple[str, ...] = ()  # the functions that the case's code names

    @property
    def is_only_about_values(self) -> bool:
        return {self.expected, self.actual} - {None} == {_NO_WORDS}

    @property
    def has_right_message(self) -> bool:
        """Whether it chose the right thing to say, and got only the values in it wrong."""
        return self.expected == self.actual and self.expected not in (None, _NO_WORDS)


def symptom_of(judged: Judged, messages: Messages) -> Symptom:
    verdict, difference = judged.judgement.verdict, judged.judgement.difference
    if not judged.transcript.stop.is_normal:
        return Symptom(verdict, judged.transcript.stop, judged.transcript.crash)
    if difference is None:
        return Symptom(verdict)
    calls = tuple(dict.fromkeys(re.findall(r"(\w+)\s*\(", judged.case.scenario.code)))
    if judged.case.expected.compares == "returned":
        return Symptom(verdict, expected=_NO_WORDS, actual=_NO_WORDS, calls=calls)

    def shape(line: str | None) -> str | None:
        found = line and messages.shaped(judged.case, line).shape
        is_message = found and has_wording(found) and found not in messages.pictures
        return found if is_message or not found else _NO_WORDS

    expected = None if difference.is_extra else difference.expected_start or difference.expected
    wanted, printed = shape(expected), shape(None if difference.is_missing else difference.actual)
    if printed and wanted == _NO_WORDS != printed and printed not in messages.shapes:
        printed = _NO_WORDS  # a wrong answer, however much it looks like words
    return Symptom(verdict, expected=wanted, actual=printed, calls=calls)


def headline(judged: Judged, symptom: Symptom) -> str:
    """A sentence that is true of every program with this symptom, for the class report."""
    if symptom.crash:
        if symptom.crash.sentence:
            return judged.judgement.summary
        return visible(f"Crashed: {crash_cause(symptom.crash)}")
    if symptom.expected is None and symptom.actual is None:
        is_general = symptom.stop or symptom.verdict is not Verdict.WRONG_OUTPUT
        return judged.judgement.summary if is_general else f"Not accepted in case {judged.case.id}"
    difference = judged.judgement.difference
    place = f" in {difference.file}" if difference and difference.file else ""
    expected, actual = (_named(shape) for shape in (symptom.expected, symptom.actual))
    if symptom.is_only_about_values:
        return f"Wrong output{place} in case {judged.case.id}"
    if symptom.expected == symptom.actual:
        return f"Wrong values or spacing in {expected}{place}"
    if symptom.actual is None:
        return f"Did not print {expected}{place}"
    if symptom.expected is None:
        return f"Printed {actual}{place}, which is not asked for there"
    if symptom.verdict in (Verdict.ENDED_EARLY, Verdict.WAITING_FOR_INPUT):
        return judged.judgement.summary
    return f"Printed {actual} instead of {expected}{place}"


def _named(shape: str | None) -> str:
    return _NO_WORDS if shape == _NO_WORDS else f'"{readable(shape or "")}"'
