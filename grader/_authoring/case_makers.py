"""Putting together what makes an assignment's new cases."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from grader._authoring.auditing import Kind, solutions_of
from grader._authoring.generating import CaseMaker, PackageAnswers
from grader._authoring.inputs import InputSource, packaged_inputs
from grader._authoring.reference import (
    PackageReference,
    SolutionReference,
    open_solution,
    wait_for_the_next_second,
)
from grader._authoring.reference_sources import package_of
from grader._authoring.staff_inputs import StaffInputs
from grader._authoring.varying.groups import group_test
from grader._authoring.varying.source import VariedInputs
from grader._base.errors import InputError
from grader._course import dialogue
from grader._course.assignment import Assignment
from grader._course.binary_files import wanted_files
from grader._course.case import Case, dialogue_of, is_piped
from grader._course.scenario import BinaryFile
from grader._course.staff_files import files_under
from grader._course.suite import Suite
from grader._grading.built_submission import open_submission
from grader._grading.grading import prepare_for
from grader._grading.staff_programs import build_staff_program, open_staff_program
from grader._languages.registry import language_of
from grader._running.runner import Runner


@dataclass(frozen=True)
class _AgreedAnswers:
    """The reference's answer, where it gives one and the staff's right solutions give the same."""

    suite: Suite
    reference: SolutionReference
    others: Sequence[SolutionReference]

    def answered(self, case: Case) -> Case | None:
        settings = self.suite.settings
        alike = [each.expected for each in self.suite.cases if each.group == case.group]
        # The new case checks the files and the status that all of its group's cases check.
        files = set.intersection(*(set(wanted_files(each)) for each in alike)) if alike else set()
        status = 0 if alike and all(each.exit_status is not None for each in alike) else None
        binary = {n: BinaryFile(b"") for each in alike for n in each.binary_writes if n in files}
        texts = dict.fromkeys(sorted(files - binary.keys()), "")
        asked = replace(case.expected, writes=texts, binary_writes=binary, exit_status=status)
        try:
            expected = self.reference.answer(replace(case, expected=asked))
        except InputError:
            return None
        if alike and expected.ends == "waiting" and all(each.ends == "exit" for each in alike):
            return None
        case = replace(case, expected=expected)
        parsed = dialogue_of(case, settings)
        is_all_read = is_piped(case.scenario, settings) or (parsed.typed, parsed.ends_input) == (
            case.scenario.stdin,
            case.scenario.end_of_input,
        )
        says_something = wanted_files(expected) or any(map(dialogue.demands_output, parsed.turns))
        if not (is_all_read and says_something):
            return None
        return case if all(each.passes(case) for each in (self.reference, *self.others)) else None

    def steady(self, cases: Sequence[Case]) -> list[Case]:
        wait_for_the_next_second()
        return list(filter(self.reference.passes, cases))


@contextmanager
def open_case_maker(
    assignment: Assignment, *, may_go_beyond: bool = False, varies_hidden: bool = True
) -> Iterator[CaseMaker]:
    """The assignment's maker of new cases.

    `may_go_beyond` allows inputs outside the ranges that the cases show. Turn `varies_hidden` off
    for cases that students will see, which must not be made from hidden ones.
    """
    suite, settings = assignment.suite, assignment.settings
    if packaged := packaged_inputs(assignment):
        yield CaseMaker(
            suite, packaged, PackageAnswers(PackageReference(package_of(assignment), settings))
        )
        return
    with open_solution(assignment) as reference, ExitStack() as stack:
        worker = reference.built.worker

        def staff_program(kind: str, path: str) -> Runner | None:
            if not path:
                return None
            built = build_staff_program(
                worker, settings, f"{kind} {path}", files_under(assignment.folder / path)
            )
            return stack.enter_context(open_staff_program(worker, settings, built, alone=True))

        generator = staff_program("generator", settings.generator)
        validator = staff_program("validator", settings.validator)
        may_go_beyond = bool(validator) or (may_go_beyond and not generator)
        samples, varied = suite if varies_hidden else suite.public(), None
        if samples.cases or not generator:
            varied = VariedInputs(samples, reference, may_go_beyond=may_go_beyond)
        answers = _AgreedAnswers(
            suite, reference, list(_right_solutions(assignment, reference, stack))
        )
        if generator or validator:
            inputs: InputSource = StaffInputs(suite, varied, generator, validator)
            yield CaseMaker(suite, inputs, answers)
        else:
            assert varied
            maker = CaseMaker(suite, varied, answers, varied.is_within)
            # A search takes any input at all, whether or not it suits its group.
            yield maker if may_go_beyond else replace(maker, suits_its_group=group_test(suite))


def _right_solutions(
    assignment: Assignment, reference: SolutionReference, stack: ExitStack
) -> Iterator[SolutionReference]:
    for subject in solutions_of(assignment):
        language = language_of(subject.sources.files, assignment.settings)
        if subject.kind is Kind.RIGHT and language:
            job = replace(reference.built.job, sources=subject.sources, language=language.name)
            prepare_for(reference.built.worker, job, prove=False)
            built = stack.enter_context(open_submission(reference.built.worker, job))
            if not built.build.programs:
                raise InputError(
                    f"A right solution does not build:\n{built.build.failures[0].errors}"
                )
            yield SolutionReference(built)
