"""The values that the cases show in one place of their input, and others like them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random

from grader._authoring.varying.lines import is_number

_FEWEST_FOR_FREE_TEXT = 4


class Numbers:
    def __init__(self, seen: Sequence[str]) -> None:
        numbers = list(map(Decimal, seen))
        self.low, self.high = min(numbers), max(numbers)
        self._places = max(len(text.partition(".")[2]) for text in seen)
        padded = [len(text) for text in seen if text[0] == "0" and text[1:2].isdecimal()]
        self._width, self._step = max(padded, default=1), Decimal(1).scaleb(-self._places)

    def holds(self, value: str) -> bool:
        return self.low <= Decimal(value) <= self.high

    def varied(self, value: str, others: Sequence[str], rng: Random, *, beyond: bool) -> str:
        """Another number: a tie with another, a neighbour, zero, an end of the range, or any in
        it."""
        near = Decimal(rng.choice([value, *filter(is_number, others)]))
        anywhere = self.low + rng.randint(0, int((self.high - self.low) / self._step)) * self._step
        step = rng.choice([self._step, -self._step])
        choices = [near, near, near, near + step, Decimal(0), self.low, self.high, *[anywhere] * 3]
        can_go_beyond = beyond and self.low != self.high
        allowed = [each for each in choices if self.low <= each <= self.high or can_go_beyond]
        return self._written(rng.choice(allowed))

    def simpler(self, value: str) -> Iterator[str]:
        number, plainest = Decimal(value), min(max(Decimal(0), self.low), self.high)
        toward = self._step.copy_sign(plainest - number)
        for each in (plainest, Decimal(int((number + plainest) / 2)), number + toward):
            if abs(each - plainest) < abs(number - plainest) and self.low <= each <= self.high:
                yield self._written(each)

    def _written(self, number: Decimal) -> str:
        return f"{number + 0:0{self._width}.{self._places}f}"


class Words:
    def __init__(self, seen: Sequence[str], *, is_prose: bool) -> None:
        self._seen = sorted(set(seen))
        self._letters = sorted(set("".join(seen)))
        self._longest = max(map(len, seen))
        # Otherwise they may be commands, of which there are no others.
        self._is_free = is_prose or len(seen) == len(self._seen) >= _FEWEST_FOR_FREE_TEXT

    def holds(self, value: str) -> bool:
        is_alike = len(value) <= self._longest and set(value) <= set(self._letters)
        return value in self._seen or (self._is_free and is_alike)

    def varied(self, value: str, others: Sequence[str], rng: Random, *, beyond: bool) -> str:
        cut, letter = rng.randrange(len(value)), rng.choice(self._letters)
        choices = [
            rng.choice(self._seen),
            rng.choice([value, *others]),
            value[:cut] + value[cut + 1 :],
            value[: cut + 1] + value[cut:],
            value[:cut] + letter + value[cut + 1 :],
            value[:cut] + value[cut].swapcase() + value[cut + 1 :],
            value[:cut] + value[cut::-1],
            value[::-1],
            letter,
        ]
        words = [each for each in choices if each and not is_number(each)]
        can_go_beyond = beyond and len(self._seen) > 1
        return rng.choice([each for each in words if self.holds(each) or can_go_beyond])

    def simpler(self, value: str) -> Iterator[str]:
        shorter = [
            value[: len(value) // 2],
            *(value[:i] + value[i + 1 :] for i in range(len(value))),
        ]
        return (each for each in shorter if each and not is_number(each) and self.holds(each))
