"""Grouping failed cases by how they fail, so that each mistake is told once."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grader._base.text import shared_length
from grader._judge.verdict import Judged, Verdict
from grader._score.examples import example
from grader._score.results import Mistake
from grader._suite.settings import Settings

_LONGEST_SLIP = 8


@dataclass(frozen=True)
class Failure(Judged):
    @property
    def symptom(self) -> str:
        """How it failed, less the numbers, pictures and echoed input that vary between cases."""
        verdict, difference = self.judgement.verdict, self.judgement.difference
        if not self.transcript.stop.is_normal or difference is None:
            return f"{verdict.value}: {self.judgement.summary}"
        typed = "".join(self.case.scenario.stdin[: difference.turn][-1:])
        expected = _shape(None if difference.is_extra else difference.expected, typed)
        if verdict is Verdict.ENDED_EARLY or verdict is Verdict.WAITING_FOR_INPUT:
            at_start = not (difference.turn or difference.line)
            return f"{verdict.value}: {'anything' if at_start else expected}"
        return f"{verdict.value}: {expected} / {_shape(difference.actual, typed)}"

    @property
    def slip(self) -> str | None:
        """A few characters that are off, as they may be in every message that has them, or the
        word that extra lines start with."""
        difference = self.judgement.difference
        if not self.transcript.stop.is_normal or not (
            difference and difference.expected and difference.actual
        ):
            return None
        if difference.is_extra:
            return f"extra: {re.sub(r'[-0-9]+', 'N', difference.actual.split()[0])}"
        sides = [side[difference.column :] for side in (difference.expected, difference.actual)]
        alike = shared_length(*(side[::-1] for side in sides))
        wanted, printed = (side[: len(side) - alike] for side in sides)
        if alike < _LONGEST_SLIP or not re.fullmatch(rf"\D{{1,{_LONGEST_SLIP}}}", wanted + printed):
            return None
        is_message = _shape(difference.expected, "") != "a row"
        return f"{self.judgement.verdict.value}: '{printed}' for '{wanted}'" if is_message else None

    @property
    def answered(self) -> str | None:
        """The typed line, if the very first thing printed after it was wrong."""
        difference = self.judgement.difference
        if difference is None or difference.line or not difference.turn:
            return None
        return "".join(self.case.scenario.stdin[difference.turn - 1 : difference.turn])

    @property
    def command(self) -> str | None:
        """The typed word, if it names no file and the answer to it was wrong at once."""
        word = self.answered or ""
        is_command = word.isalpha() and word != self.case.scenario.file
        return f"answer to {word}" if is_command and word not in self.case.scenario.files else None

    @property
    def wrong_line(self) -> str | None:
        difference = self.judgement.difference
        return f"always {_shape(difference.actual, '')}" if difference else None

    @property
    def size(self) -> tuple[bool, bool, int, int]:
        difference, scenario = self.judgement.difference, self.case.scenario
        turn = difference.turn if difference else len(self.transcript.turns) - 1
        text = sum(map(len, scenario.files.values()))
        return self.case.hidden, not self.judgement.hint, turn, text


def _shape(line: str | None, typed: str) -> str:
    if line is None:
        return "nothing"
    if re.search(r"[^\W\d]{2}", typed):
        line = line.replace(typed, "INPUT")
    return re.sub(r"-?\d+", "N", line) if re.search(r"[^\W\d]{2} \S|[a-z]{3}", line) else "a row"


def _merge(
    kinds: dict[str, list[Failure]], feature: Callable[[Failure], str | None], fewest: int
) -> None:
    """Several unexplained kinds of wrong output that share a feature probably have one cause."""
    sharing: dict[str, list[str]] = {}
    for kind, cases in kinds.items():
        said, (shared, *others) = cases[0].judgement, set(map(feature, cases))
        if shared and not others and said.verdict is Verdict.WRONG_OUTPUT and not said.hint:
            sharing.setdefault(shared, []).append(kind)
    for shared, alike in sharing.items():
        if len(alike) >= fewest:
            merged = [each for kind in alike for each in kinds.pop(kind)]
            kinds[shared] = sorted(merged, key=lambda each: each.size)


def distinct_mistakes(judged: Iterable[Judged], settings: Settings) -> list[Mistake]:
    """The simplest first."""
    failures = sorted(
        (Failure(each.case, each.transcript, each.judgement) for each in judged if each.failed),
        key=lambda each: each.size,
    )
    # A case's own hint identifies a cause, which then explains other wrong answers to that input.
    explained = {
        each.answered: each.judgement.hint
        for each in failures
        if each.answered and each.judgement.hint in each.case.expected.hints.values()
    }
    kinds: dict[str, list[Failure]] = {}
    for each in failures:
        kind = each.slip or each.symptom
        if each.judgement.verdict is Verdict.WRONG_OUTPUT:
            kind = each.judgement.hint or explained.get(each.answered or "") or kind
        kinds.setdefault(kind, []).append(each)
    _merge(kinds, lambda each: each.command, fewest=2)
    _merge(kinds, lambda each: each.wrong_line, fewest=4)
    return [
        Mistake(
            kind=kind,
            verdict=first.judgement.verdict,
            summary=first.judgement.summary,
            hint=first.judgement.hint,
            cases=tuple(each.case.id for each in (first, *rest)),
            example=example(first, settings),
        )
        for kind, (first, *rest) in sorted(kinds.items(), key=lambda kind: kind[1][0].size[2:])
    ]


def symptom(judged: Judged) -> str:
    return Failure(judged.case, judged.transcript, judged.judgement).symptom
