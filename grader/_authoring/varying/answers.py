"""What the cases type at each of the reference's prompts, and new dialogues like theirs."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from grader._authoring.reference import SolutionReference
from grader._authoring.varying.lines import Line
from grader._authoring.varying.shape import Shape
from grader._comparing.matching import output_lines
from grader._course.case import Case

_Prompt = tuple[str, int]  # the last one printed, and how many lines were read since, up to 2
_NONE_YET = ("", 0)


def _next_prompt(last: _Prompt, output: bytes) -> _Prompt:
    lines = output_lines(output)
    return (re.sub(r"-?[\d.]*\d", "N", lines[-1]), 0) if lines else (last[0], min(2, last[1] + 1))


class TypedAnswers:
    def __init__(self, cases: Sequence[Case], reference: SolutionReference) -> None:
        self._reference = reference
        self._longest = max(len(case.scenario.stdin) for case in cases)
        self._typed: dict[_Prompt, list[str]] = {}
        for case in cases:
            for prompt, line in zip(self._prompts(case), case.scenario.stdin, strict=False):
                self._typed.setdefault(prompt, []).append(line)
        self._shapes = {
            key: Shape([[line] for line in lines]) for key, lines in self._typed.items()
        }

    @property
    def has_prompts(self) -> bool:
        return any(text for text, _ in self._typed)

    def _prompts(self, case: Case) -> list[_Prompt]:
        prompts = [_NONE_YET]
        for output in self._reference.run(case).turns:
            prompts.append(_next_prompt(prompts[-1], output))
        return prompts[1:]

    def typed_like(self, case: Case, rng: Random, *, beyond: bool) -> tuple[str, ...]:
        """New typed lines like the case's.

        The reference is followed turn by turn, as one changed answer may change what it asks.
        """
        typed: list[str] = []
        prompt, own = _NONE_YET, case.scenario.stdin
        may_stop = case.scenario.end_of_input or case.expected.ends != "exit"
        most = rng.randint(1, self._longest + 1) if may_stop else 3 * self._longest

        def typist(output: bytes) -> str | None:
            nonlocal prompt
            prompt = _next_prompt(prompt, output)
            if prompt not in self._typed or len(typed) >= most:
                return None
            same_turn = [line for line in own[len(typed) :][:1] if line in self._typed[prompt]]
            line = rng.choice([*same_turn, rng.choice(self._typed[prompt])])
            if rng.random() < 0.6:
                earlier = [value for each in typed for value in Line.of(each).values]
                (line,) = self._shapes[prompt].varied([line], rng, earlier, beyond=beyond)
            typed.append(line)
            return line

        self._reference.run(case, typist)
        return tuple(typed)

    def shapes_of(self, case: Case) -> list[Shape | None]:
        """For each typed line, the shape of the answers to its prompt."""
        prompts = [*self._prompts(case)[:-1], *[None] * len(case.scenario.stdin)]
        return [self._shapes.get(p) if p else None for p in prompts[: len(case.scenario.stdin)]]

    def smaller(self, case: Case) -> Iterator[tuple[str, ...]]:
        lines = case.scenario.stdin
        for size in dict.fromkeys((len(lines) // 2, 4, 3, 2, 1)):
            starts = range(len(lines) - size + 1) if size else ()
            yield from (lines[:start] + lines[start + size :] for start in starts)
        shapes = self.shapes_of(case)
        for turn, shape in enumerate(shapes):
            for (line,) in shape.smaller([lines[turn]]) if shape else ():
                # A tie may be what matters, so equal answers also shrink together.
                answers = list(zip(lines, shapes, strict=True))
                yield tuple(line if each == lines[turn] else each for each in lines)
                yield tuple(line if each == answers[turn] else each[0] for each in answers)
                # A smaller answer may mean that less is asked next.
                for less in range(min(4, len(lines) - turn)):
                    yield (*lines[:turn], line, *lines[turn + 1 + less :])
