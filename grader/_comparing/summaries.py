"""One line that says how a case failed."""

import re

from grader._base.text import shorten, visible
from grader._comparing.tolerance import NUMBER
from grader._comparing.verdict import Difference, Verdict
from grader._course.settings import Compare, Limits
from grader._sandbox.transcript import Crash, Stop, Transcript

_LONGEST_SENTENCE = 400
_LIMITS = {
    Stop.CPU_LIMIT: (
        Verdict.TIME_LIMIT,
        "Did not finish in time: the limit is {0.cpu_seconds:g} s of CPU time",
    ),
    Stop.SLEEP_LIMIT: (
        Verdict.TIME_LIMIT,
        "Did not finish in time: the limit is {0.wall_seconds:g} s for an answer",
    ),
    Stop.OUTPUT_LIMIT: (Verdict.OUTPUT_LIMIT, "Printed too much: the limit is {0.output_kb} KB"),
    Stop.MEMORY_LIMIT: (Verdict.CRASH, "Crashed: over {0.memory_mb} MB of memory"),
    Stop.PROCESS_LIMIT: (Verdict.CRASH, "Crashed: over {0.processes} processes and threads"),
    Stop.DISK_LIMIT: (Verdict.CRASH, "Crashed: over {0.disk_mb} MB of files"),
}
_SIGNAL_MEANINGS = {
    "SIGSEGV": "segmentation fault",
    "SIGABRT": "aborted",
    "SIGFPE": "arithmetic error, such as division by zero",
    "SIGXFSZ": "wrote too large a file",
}


def abnormal_stop(transcript: Transcript, limits: Limits) -> tuple[Verdict, str]:
    """The verdict and summary for a run that crashed or passed a limit."""
    if (crash := transcript.crash) and crash.sentence:
        verdict = Verdict.DID_NOT_BUILD if transcript.stop is Stop.NOT_BUILT else Verdict.CRASH
        return verdict, visible(shorten(crash.sentence, _LONGEST_SENTENCE))
    if crash:
        place = f" at {crash.file}:{crash.line}" if crash.file else ""
        return Verdict.CRASH, visible(f"Crashed: {crash_cause(crash)}{place}")
    verdict, summary = _LIMITS[transcript.stop]
    return verdict, summary.format(limits)


def crash_cause(crash: Crash) -> str:
    if not crash.signal:
        return crash.exception
    meaning = (
        f"uncaught {crash.exception}" if crash.exception else _SIGNAL_MEANINGS.get(crash.signal)
    )
    return f"{crash.signal} ({meaning})" if meaning else crash.signal


def quoted(difference: Difference, *, actual: bool = False) -> str:
    """One side of a difference, short enough for a sentence, and cut where it does not differ."""
    line = (difference.actual if actual else difference.expected) or ""
    if not actual and re.fullmatch(r"\(.*\)", line):  # the label of a pattern
        return line
    return f'"{excerpt(line, difference.columns[actual])}"'


def excerpt(line: str, column: int) -> str:
    return shorten(line, 80) if column < 60 else "…" + shorten(line[column - 30 :], 79)


def contrast(difference: Difference) -> str:
    did, do = ("Wrote", "write") if difference.file else ("Printed", "print")
    place = f" in {difference.file}" if difference.file else ""
    if difference.actual is None:
        return f"Did not {do} {quoted(difference)}{place}"
    if difference.is_missing:
        return f"Did not {do} {quoted(difference)} before {quoted(difference, actual=True)}{place}"
    if difference.expected is None or difference.is_extra:
        return f"{did} extra text{place}: {quoted(difference, actual=True)}"
    return f"{did} {quoted(difference, actual=True)} instead of {quoted(difference)}{place}"


def what_differs(difference: Difference, compare: Compare) -> str:
    """The hint for a near miss, which speaks only of the line that is shown."""
    sides = difference.expected or "", difference.actual or ""
    wanted, printed = (re.findall(NUMBER, side) for side in sides)
    if compare.has_tolerance and wanted != printed and len(wanted) == len(printed):
        rest = _difference_in_form(difference, *(re.sub(NUMBER, "0", side) for side in sides))
        return f"The numbers are close enough. {rest}"
    return _difference_in_form(difference, *sides)


def _difference_in_form(difference: Difference, expected: str, actual: str) -> str:
    if difference.counts_blank_lines and "\\n" in expected + actual:
        if expected == f"{actual}\\n":
            return "The newline at the end of this line is missing."
        return "Spaces and newlines count here. \\n stands for a newline."
    if expected.casefold() == actual.casefold():
        return "Only the letter case differs."
    for what, ignored in (("spacing", r"\s"), ("punctuation", "[.!?:]")):
        if re.sub(ignored, "", expected) == re.sub(ignored, "", actual):
            return f"Only the {what} differs."
    return "Only letter case, spacing, line breaks or closing punctuation differ."
