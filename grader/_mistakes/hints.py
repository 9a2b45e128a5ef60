"""Hints. One is given only if every case of a mistake bears it out."""

import re
from collections.abc import Collection, Sequence

from grader._comparing.matching import output_lines
from grader._comparing.verdict import Judged
from grader._course.settings import Hint, Settings


def hint_for(failures: Sequence[Judged], always_failed: Collection[str], settings: Settings) -> str:
    """The hint for a mistake, whose first failure is its example.

    `always_failed` are the traits that no case passes.
    """
    hint = _own_hint(failures[0])
    if hint and all(_own_hint(each) == hint for each in failures if each.case.expected.hints):
        return hint
    for general in settings.hints:
        has_evidence = not general.fails_all or general.fails_all in always_failed
        if has_evidence and all(_fits(general, each) for each in failures):
            return general.say
    return failures[0].judgement.hint


def _own_hint(judged: Judged) -> str:
    difference = judged.judgement.difference
    return judged.case.expected.hints.get(difference.actual or "", "") if difference else ""


def _fits(hint: Hint, judged: Judged) -> bool:
    difference = judged.judgement.difference
    if difference is None or not judged.transcript.stop.is_normal:
        return False
    expected, actual = difference.expected or "", difference.actual or ""
    earlier = "\n".join(output_lines(judged.transcript.turns[difference.turn])[: difference.line])
    patterns = (hint.expected, hint.actual, hint.after)
    if not all(map(re.search, patterns, (expected, actual, earlier))):
        return False
    return hint.off_by is None or _offsets(expected, actual) == {hint.off_by}


def _offsets(expected: str, actual: str) -> set[int]:
    """By how much the numbers differ, in two lines that are otherwise the same."""
    wanted, printed = (re.split(r"(-?\d{1,18})", line) for line in (expected, actual))
    if wanted[::2] != printed[::2]:
        return set()
    return {int(b) - int(a) for a, b in zip(wanted[1::2], printed[1::2], strict=True)} - {0}
