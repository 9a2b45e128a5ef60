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
    package_of,
    wait_for_the_next_second,
)
from grader._authoring.staff_inputs import StaffInputs
from grader._authoring.varying.groups import group_test
from grader._authoring.varying.source import VariedInputs
from grader._base.errors import InputError
from grader._course import dialogue
from grader._course.assignment import Assignment, files_under
from grader._course.case import Case, dialogue_of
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
        # It asks what all the group's cases ask.
        files = set.intersection(*(set(each.writes) for each in alike)) if alike else set()
        status = 0 if alike and all(each.exit_status is not None for each in alike) else None
        asked = replace(case.expected, writes=dict.fromkeys(sorted(files), ""), exit_status=status)
        try:
            expected = self.reference.answer(replace(case, expected=asked))
        except InputError:
            return None
        if alike and expected.ends == "waiting" and all(each.ends == "exit" for each in alike):
            return None
        parsed = dialogue_of(expected, settings)
        is_all_read = settings.is_piped or (parsed.typed, parsed.ends_input) == (
            case.scenario.stdin,
            case.scenario.end_of_input,
        )
        says_something = expected.writes or any(map(dialogue.demands_output, parsed.turns))
        case = replace(case, expected=expected)
        is_sound = is_all_read and says_something
        return (
            case
            if is_sound and all(s.passes(case) for s in (self.reference, *self.others))
            else None
        )

    def steady(self, cases: Sequence[Case]) -> list[Case]:
        wait_for_the_next_second()
        return list(filter(self.reference.passes, cases))


@contextmanager
def open_case_maker(
    assignment: Assignment, *, may_go_beyond: bool = False, varies_hidden: bool = True
) -> Iterator[CaseMaker]:
    """`may_go_beyond` the ranges that the cases show, which no one has said is allowed. Cases that
    students will see must not be made by varying hidden ones."""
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
            # A search wants any input at all.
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
