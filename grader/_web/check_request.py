"""What a student can ask of the check page, and working out the answer."""

from dataclasses import dataclass
from pathlib import Path

from grader._course.case import Case
from grader._grading.checking import check, run_unjudged
from grader._grading.grading import job_or_run
from grader._grading.job import Job
from grader._intake.layout import one_submission
from grader._marking.results import Grade
from grader._marking.student_view import for_student
from grader._web.check_offer import Offer
from grader._web.check_reference import answer_of
from grader._web.check_sides import Sides, beside_the_expected, beside_the_reference

Answer = Grade | Sides


@dataclass(frozen=True)
class Request:
    offer: Offer
    work: Path
    case: Case | None = None  # the one to show in full, in place of a whole check
    is_own_input: bool = False  # if so, only the reference knows what `case` should expect


def answer(request: Request) -> Answer:
    """Work that cannot be run gets a whole check, whatever was asked, as that says why."""
    offer, case, submission = request.offer, request.case, one_submission(request.work)
    public, worker = offer.assignment, offer.worker
    if case and request.is_own_input:
        assert offer.reference
        job = job_or_run(public.suite, submission, worker)
        if isinstance(job, Job) and (ran := run_unjudged(worker, job, case)):
            theirs = answer_of(offer.reference, case, worker)
            return beside_the_reference(case, public.settings, ran, theirs)
    elif case:
        # Looking for slips would run every other case too.
        part = public.narrowed([case]).with_slips_off()
        checked = check(public, part, submission, worker, replay=True)
        if checked.replayed:
            details = [mistake.details for mistake in for_student(checked.result).mistakes]
            return beside_the_expected(checked.replayed[0], public.settings, details)
    return check(public, offer.checked_part, submission, worker).result
