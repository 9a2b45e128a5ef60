"""Inputs from the staff's generator, and their validator's word on any input."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from grader._authoring.text_or_binary import is_text
from grader._authoring.varying.source import VariedInputs
from grader._base.errors import InputError
from grader._base.text import decode
from grader._course.binary_files import given_files
from grader._course.case import arguments_for, has_final_newline, joined_lines, split_lines
from grader._course.scenario import BinaryFile, Scenario
from grader._course.suite import Suite
from grader._grading.staff_programs import LIMITS
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.transcript import ACCEPTED, Stop


@dataclass(frozen=True)
class StaffInputs:
    suite: Suite
    varied: VariedInputs | None  # None if there is no case to take a shape from
    generator: Runner | None
    validator: Runner | None

    def generate(self, group: str, rng: Random) -> tuple[str, Scenario]:
        own = [case.scenario for case in self.suite.cases if case.group == group]
        if self.generator is None or (own and all(each.code for each in own)):
            assert self.varied
            return self.varied.generate(group, rng)
        seed, settings = rng.randrange(1 << 31), self.suite.settings
        said = self.generator.run(
            Invocation(
                arguments=(str(seed), group),
                piped=b"",
                errors_apart=True,
                collect=(".",),
                limits=LIMITS,
            )
        )
        if not said.succeeded:
            raise InputError(
                f"The generator {settings.generator} failed with the seed {seed}. Fix it.\n"
                + decode(said.errors)[-1000:]
            )
        files = {name: decode(data) for name, data in said.files.items() if is_text(data)}
        text = decode(said.turns[0])
        return "A generated input", Scenario(
            file=next(iter(said.files)) if len(said.files) == 1 else settings.input_file.name,
            files=files,
            binary_files={n: BinaryFile(data) for n, data in said.files.items() if n not in files},
            seed=seed if "{seed}" in " ".join(settings.arguments) else None,
            stdin=split_lines(text),
            final_newline=has_final_newline(text) or not settings.is_piped,
            end_of_input=bool(own) and all(each.end_of_input for each in own),
        )

    def smaller(self, scenario: Scenario) -> Iterator[Scenario]:
        if self.varied:
            yield from self.varied.smaller(scenario)
        if self.validator:  # which will refuse a cut that spoils the input
            lines = scenario.stdin
            cuts = (lines[:index] + lines[index + 1 :] for index in range(len(lines)))
            yield from (replace(scenario, stdin=cut) for cut in cuts)

    def objections(self, scenario: Scenario, group: str) -> Iterator[str]:
        if self.validator is None or scenario.code:  # it knows only the program's own input
            yield from (
                self.varied.objections(scenario, group) if self.varied and scenario.code else ()
            )
            return
        said = self.validator.run(
            Invocation(
                arguments=arguments_for(self.suite.settings, scenario),
                files=given_files(scenario),
                piped=joined_lines(scenario.stdin, scenario.final_newline).encode(),
                limits=LIMITS,
            )
        )
        if said.stop is not Stop.EXITED or said.exit_status not in (0, ACCEPTED):
            yield "the validator refuses it"

    def group_of(self, scenario: Scenario) -> str:
        return ""
