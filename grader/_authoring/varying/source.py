"""A source of inputs that needs only a solution and a few cases."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from grader._authoring.generating import unanswered
from grader._authoring.reference import SolutionReference
from grader._authoring.varying.answers import TypedAnswers
from grader._authoring.varying.literals import CodeShape, form_of
from grader._authoring.varying.shape import Lines, Shape
from grader._base.errors import InputError
from grader._course.case import has_final_newline, is_piped, joined_lines, split_lines
from grader._course.scenario import Scenario
from grader._course.suite import Suite

_Part = tuple[str, object]  # "stdin", "arguments" or "file", and which one
_MOST_CHARACTERS = 20_000
_SHARE_BEYOND = 0.25


def _parts(scenario: Scenario) -> dict[_Part, Lines]:
    """The texts that a program is given. The main file is one part, whatever it is called."""
    parts: dict[_Part, Lines] = {
        ("stdin", form_of(scenario.code) if scenario.code else None): scenario.stdin
    }
    if scenario.arguments:
        parts["arguments", len(scenario.arguments)] = scenario.arguments
    for name, text in scenario.files.items():
        parts["file", "" if name == scenario.file else name] = split_lines(text)
    return parts


def _with_part(scenario: Scenario, part: _Part, lines: Lines) -> Scenario:
    if part[0] == "stdin":
        return replace(scenario, stdin=tuple(lines))
    if part[0] == "arguments":
        return replace(scenario, arguments=tuple(lines))
    name = str(part[1] or scenario.file)
    text = joined_lines(lines, has_final_newline(scenario.files[name]))
    return replace(scenario, files={**scenario.files, name: text})


class VariedInputs:
    def __init__(self, suite: Suite, reference: SolutionReference, *, may_go_beyond: bool) -> None:
        """`may_go_beyond` also allows values just outside the ranges that the cases show."""
        self._may_go_beyond = may_go_beyond
        self._cases = [c for c in suite.cases if len(repr(c.scenario)) < _MOST_CHARACTERS]
        if not self._cases:
            raise InputError(
                f"{suite.name} has no small case that may be varied. Add some with `grade record`. "
                "Hidden ones may be varied only with --hidden."
            )
        samples: dict[_Part, list[Lines]] = {}
        for case in self._cases:
            for part, lines in _parts(case.scenario).items():
                samples.setdefault(part, []).append(lines)
        typed = [case for case in self._cases if not is_piped(case.scenario, suite.settings)]
        answers = TypedAnswers(typed, reference) if typed else None
        self._answers = answers if answers and answers.has_prompts else None
        if self._answers:
            del samples["stdin", None]
        self._shapes = {part: Shape(own) for part, own in samples.items()}
        codes: dict[tuple[str, ...], list[str]] = {}
        for code in filter(None, (case.scenario.code for case in self._cases)):
            codes.setdefault(form_of(code), []).append(code)
        self._code_shapes = {form: CodeShape(own) for form, own in codes.items()}

    def _shaped_parts(self, scenario: Scenario) -> Mapping[_Part, Lines]:
        return {part: lines for part, lines in _parts(scenario).items() if part in self._shapes}

    def generate(self, group: str, rng: Random) -> tuple[str, Scenario]:
        case = rng.choice([each for each in self._cases if each.group == group] or self._cases)
        beyond, scenario = rng.random() < _SHARE_BEYOND and self._may_go_beyond, case.scenario
        for part, lines in self._shaped_parts(scenario).items():
            scenario = _with_part(
                scenario, part, self._shapes[part].varied(lines, rng, (), beyond=beyond)
            )
        if scenario.seed is not None:
            scenario = replace(scenario, seed=rng.randint(0, 9999))
        if scenario.code:
            shape = self._code_shapes[form_of(scenario.code)]
            scenario = replace(scenario, code=shape.varied(scenario.code, rng, beyond=beyond))
        elif self._answers:
            typed = self._answers.typed_like(replace(case, scenario=scenario), rng, beyond=beyond)
            scenario = replace(scenario, stdin=typed)
        return "A generated input", scenario

    def smaller(self, scenario: Scenario) -> Iterator[Scenario]:
        if scenario.code:
            simpler = self._code_shapes[form_of(scenario.code)].smaller(scenario.code)
            yield from (replace(scenario, code=code) for code in simpler)
        elif self._answers:
            shorter = self._answers.smaller(unanswered("", "", scenario))
            yield from (replace(scenario, stdin=lines) for lines in shorter)
        for part, lines in self._shaped_parts(scenario).items():
            yield from (
                _with_part(scenario, part, each) for each in self._shapes[part].smaller(lines)
            )

    def _with_shapes(self, scenario: Scenario) -> Iterator[tuple[Lines, Shape | None]]:
        yield from (
            (lines, self._shapes[part]) for part, lines in self._shaped_parts(scenario).items()
        )
        if self._answers and not scenario.code:
            shapes = self._answers.shapes_of(unanswered("", "", scenario))
            yield from zip(([line] for line in scenario.stdin), shapes, strict=True)

    def objections(self, scenario: Scenario, group: str) -> Iterator[str]:
        if not (self._may_go_beyond or self._code_is_within(scenario.code)):
            yield "it leaves the ranges that the cases show"
        for lines, shape in self._with_shapes(scenario):
            if not (shape and shape.fits(lines)):
                yield "it is not laid out as the cases are"
            elif not (self._may_go_beyond or shape.is_within(lines)):
                yield "it leaves the ranges that the cases show"

    def is_within(self, scenario: Scenario) -> bool:
        return self._code_is_within(scenario.code) and all(
            shape and shape.is_within(lines) for lines, shape in self._with_shapes(scenario)
        )

    def _code_is_within(self, code: str) -> bool:
        return not code or self._code_shapes[form_of(code)].is_within(code)

    def group_of(self, scenario: Scenario) -> str:
        """Always "", so that a varied case stays in the group that it came from."""
        return ""
