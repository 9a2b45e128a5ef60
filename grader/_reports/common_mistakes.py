"""The mistakes that students share, by what their programs did and never by a likeness of words.

Each entry is headed by what all of its programs did in one case. Two programs stay apart if any
case tells their mistakes apart: one passes it, or it is in both mistakes and they fail it
differently. A case that one of them loses to another mistake tells nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from grader._comparing.verdict import Verdict
from grader._marking.results import Grade
from grader._marking.run import Mistake, Outcome
from grader._mistakes.examples import case_title
from grader._reports.wording import slip_sentence

# Their summaries name the student's own lines and variables. Their `kind` is what they share.
_ABOUT_THE_SOURCE = (Verdict.WRONG_STRUCTURE, Verdict.FAILED_CHECK, Verdict.MEMORY_ERROR)
_PLACE_OF_A_CRASH = re.compile(r"^(Crashed: .*?) at .+:\d+$")


@dataclass(frozen=True)
class CommonMistake:
    headline: str  # true of each of the students, and no other entry's. It may quote a hidden case.
    mistake: Mistake | None  # the first student's, less what is not true of all; None for a slip
    students: list[Grade]


class _Failure(NamedTuple):
    """What a program did in one case, in terms that another program can share."""

    verdict: Verdict
    sentence: str
    thrown: str = ""
    turn: int | None = None
    printed: str | None = None


class _Group:
    def __init__(self, result: Grade, mistake: Mistake, failures: dict[str, _Failure]) -> None:
        self._members = [(result, mistake)]
        self._case = next(iter(failures))
        self._of_any, self._of_all = dict(failures), set(failures)
        self._passed_by_any = _passed(result)

    def admits(self, result: Grade, failures: dict[str, _Failure]) -> bool:
        return (
            self._passed_by_any.isdisjoint(failures)
            and all(self._of_any.get(case, how) == how for case, how in failures.items())
            and _passed(result).isdisjoint(self._of_any)
        )

    def add(self, result: Grade, mistake: Mistake, failures: dict[str, _Failure]) -> None:
        self._members.append((result, mistake))
        self._of_any |= failures
        self._of_all &= failures.keys()
        self._passed_by_any |= _passed(result)

    def entry(self) -> CommonMistake:
        students = [result for result, _ in self._members]
        first, *others = (mistake for _, mistake in self._members)
        shared = replace(
            first,
            cases=tuple(case for case in first.cases if case in self._of_all),
            hint=first.hint if all(each.hint == first.hint for each in others) else "",
            shows_in=first.shows_in if all(e.shows_in == first.shows_in for e in others) else "",
            written_at="" if others else first.written_at,
            example=first.example if first.cases[0] == self._case else None,
        )
        return CommonMistake(self._headline(shared, students), shared, students)

    def _headline(self, shared: Mistake, students: Sequence[Grade]) -> str:
        verdict, sentence, *_ = self._of_any[self._case]
        if verdict in _ABOUT_THE_SOURCE:
            return sentence
        name = case_title(shared.example) if shared.example else ""
        own = (case for each in students for case in each.cases if case.id == self._case)
        edited = ", once slips are put right" if any(case.as_printed for case in own) else ""
        return f'{sentence.removesuffix(".")}, in "{name or self._case}"{edited}'


def common_mistakes(results: Sequence[Grade]) -> list[CommonMistake]:
    """Of one assignment. The commonest come first."""
    groups: list[_Group] = []
    headed_by: dict[tuple[str, _Failure], list[_Group]] = {}
    for result in results:
        for mistake, failures in _failures_by_mistake(result):
            alike = (group for each in failures.items() for group in headed_by.get(each, ()))
            if group := next((each for each in alike if each.admits(result, failures)), None):
                group.add(result, mistake, failures)
            else:
                groups.append(_Group(result, mistake, failures))
                headed_by.setdefault(next(iter(failures.items())), []).append(groups[-1])
    found = [*(group.entry() for group in groups), *_slips(results)]
    return list(_told_apart(sorted(found, key=lambda common: -len(common.students))))


def _passed(result: Grade) -> set[str]:
    return {case.id for case in result.cases if case.verdict.counts_as_passed}


def _failures_by_mistake(result: Grade) -> Iterator[tuple[Mistake, dict[str, _Failure]]]:
    counted = {case.id: case for case in result.cases if not case.dropped}
    for mistake in result.mistakes:
        if failures := {c: _failure(counted[c], mistake) for c in mistake.cases if c in counted}:
            yield mistake, failures


def _failure(case: Outcome, mistake: Mistake) -> _Failure:
    if case.verdict in _ABOUT_THE_SOURCE:
        return _Failure(case.verdict, mistake.kind)
    sentence = _PLACE_OF_A_CRASH.sub(r"\1", case.summary) or case.verdict.label.capitalize()
    if not case.difference:
        return _Failure(case.verdict, sentence, case.thrown)
    difference = case.difference
    return _Failure(case.verdict, sentence, case.thrown, difference.turn, difference.actual)


def _slips(results: Sequence[Grade]) -> Iterator[CommonMistake]:
    students: dict[str, list[Grade]] = {}
    for result in results:
        for sentence in dict.fromkeys(map(slip_sentence, result.slips)):
            students.setdefault(sentence, []).append(result)
    return (CommonMistake(f"{sentence} (a slip)", None, who) for sentence, who in students.items())


def _told_apart(found: Sequence[CommonMistake]) -> Iterator[CommonMistake]:
    """Two mistakes may look alike in the case that heads them."""
    seen: Counter[str] = Counter()
    for each in found:
        seen[each.headline] += 1
        variant = f" (variant {seen[each.headline]})" if seen[each.headline] > 1 else ""
        yield CommonMistake(each.headline + variant, each.mistake, each.students)
