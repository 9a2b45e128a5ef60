"""Sorting failed cases by cause: by what separates them from the cases that pass."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from grader._comparing.verdict import Judged, Verdict
from grader._mistakes.symptoms import Symptom

# A bug may not show in every case that could show it: a swapped pair of equal numbers, say.
_LEAST_SHARE_FAILING = 0.75
# Two separate bugs are unlikely to show only in the same small corner of a suite.
_NARROW_SHARE_PASSING = 0.15


@dataclass
class _Trait:
    """How the cases with one trait went. A case that failed before reaching it says nothing."""

    failed: set[int] = field(default_factory=set)  # indexes of cases that failed right there
    passed: set[int] = field(default_factory=set)  # and of those that got past it
    present: set[int] = field(default_factory=set)

    @property
    def share_failing(self) -> float:
        return len(self.failed) / len(self.failed | self.passed)


def failing_turn(judged: Judged) -> int:
    difference = judged.judgement.difference
    return difference.turn if difference else len(judged.transcript.turns) - 1


class Traits:
    """What the cases' traits say about one program."""

    def __init__(self, judged: Sequence[Judged]) -> None:
        self._judged = judged
        self._traits: dict[str, _Trait] = {}
        for index, each in enumerate(judged):
            stop = failing_turn(each) if each.failed else None
            for name, turns in each.case.expected.traits.items():
                trait = self._traits.setdefault(name, _Trait())
                trait.present.add(index)
                if stop is not None and (not turns or stop in turns):
                    trait.failed.add(index)
                elif stop is None or min(turns) < stop:
                    trait.passed.add(index)

    @property
    def never_passed(self) -> set[str]:
        return {name for name, trait in self._traits.items() if trait.failed and not trait.passed}

    def causes(self, symptoms: dict[int, Symptom]) -> list[set[int]]:
        """The failed cases, which `symptoms` has by index, in sets with one likely cause."""
        conditions = [condition for _, condition in self._conditions()]
        telling = [each.failed for each in conditions if each.share_failing >= _LEAST_SHARE_FAILING]
        most_passing = _NARROW_SHARE_PASSING * len(self._judged)
        narrow = [each.failed for each in conditions if len(each.passed) <= most_passing]
        explained = list(_covering(set(symptoms), telling))
        causes = _joined([*explained, *_alike(symptoms)])

        def have_one_cause(one: set[int], other: set[int]) -> bool:
            crashes = [{symptoms[index].crash for index in cause} for cause in (one, other)]
            if all(crash and crash.line for crash in crashes[0] | crashes[1]):
                return False  # they die on different lines
            if any(one | other <= failed for failed in narrow):
                return True
            are_both_explained = one in explained and other in explained
            return (
                bool(conditions) and not are_both_explained and _share_a_line(one, other, symptoms)
            )

        return _joined(
            [*causes, *(a | b for a, b in combinations(causes, 2) if have_one_cause(a, b))]
        )

    def _conditions(self) -> Iterator[tuple[str, _Trait]]:
        """Each trait that some failure has, and then each two of them together."""
        met = {name: trait for name, trait in self._traits.items() if trait.failed}
        yield from met.items()
        for (first, one), (second, other) in combinations(met.items(), 2):
            if failed := one.failed & other.failed:
                passed = (one.passed | one.failed) & (other.passed | other.failed) - failed
                yield f"{first} and {second}", _Trait(failed, passed, one.present & other.present)

    def statement(self, cause: set[int]) -> str:
        """A true sentence about the public cases in which this cause shows, or ""."""
        failed = {index for index, each in enumerate(self._judged) if each.failed}
        if len(cause) < 2:
            return ""
        if len(cause) == len(self._judged):
            return f"Fails in all {len(cause)} public cases."
        for name, condition in self._conditions():
            if condition.present == cause and cause <= condition.failed:
                all_of = "both" if len(cause) == 2 else f"all {len(cause)}"
                rest = ", and in no other" if cause == failed else ""
                return f"Fails in {all_of} public cases where {name}{rest}."
        return ""


def _covering(failed: set[int], conditions: Sequence[set[int]]) -> Iterator[set[int]]:
    """Split the failures greedily: each time, the most that one condition accounts for."""
    left = set(failed)
    while len(best := max((each & left for each in conditions), key=len, default=set())) > 1:
        yield best
        left -= best


def _joined(links: Sequence[set[int]]) -> list[set[int]]:
    """The sets, with any that overlap made one."""
    joined: list[set[int]] = []
    for link in links:
        touching = [each for each in joined if each & link]
        joined = [each for each in joined if not each & link] + [link.union(*touching)]
    return joined


def _share_a_line(one: set[int], other: set[int], symptoms: dict[int, Symptom]) -> bool:
    """Whether both print the same wrong message, or both lack the same right one."""

    def lines(cause: set[int]) -> set[tuple[str, str | None]]:
        own = [symptoms[index] for index in cause]
        sides = {("expected", each.expected) for each in own} | {
            ("actual", each.actual) for each in own
        }
        return {(side, line) for side, line in sides if line}

    return not lines(one).isdisjoint(lines(other))


def _alike(symptoms: dict[int, Symptom]) -> Iterator[set[int]]:
    """Sets of cases that fail in the same way. With no traits, this is all that there is."""
    sets: dict[Hashable, set[int]] = {}
    for index, symptom in symptoms.items():
        sets.setdefault(symptom, set()).add(index)
        if symptom.verdict is Verdict.NEAR_MISS:
            sets.setdefault(Verdict.NEAR_MISS, set()).add(index)
        if symptom.is_only_about_values:
            sets.setdefault(("values", symptom.calls), set()).add(index)
    return iter(sets.values())
