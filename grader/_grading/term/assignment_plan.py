"""One assignment of a course: who is graded, on which attempts, and whether anything is new."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from grader._base.cache import digest, harness_digest
from grader._base.facts import FlagKind
from grader._base.text import counted, listed, visible
from grader._course.assignment import Assignment
from grader._grading import planning
from grader._grading.course_people import Register
from grader._grading.grading import circumstances_of, hand_in_of
from grader._grading.planning import Plan
from grader._grading.preflight import class_warnings
from grader._grading.run_record import Intake
from grader._grading.term.attempts import Student, students_of
from grader._grading.term.downloads import Download, downloads_in
from grader._grading.term.moodle_times import MoodleTimes
from grader._grading.term.teams import KeptTeams
from grader._grading.term.uploads import receipt_of, uploads_in
from grader._grading.term.worksheets import worksheets_for
from grader._grading.worker import Worker
from grader._intake.contents import contents_of
from grader._intake.submission import Part, Submission
from grader._languages.registry import languages_for
from grader._marking.hand_in import HandIn
from grader._marking.run import Status
from grader._staff_command import tools


def inputs_of(
    assignment: Assignment,
    entries: Sequence[Path],
    register: Register,
    teams: KeptTeams,
    worker: Worker,
) -> str:
    """A digest of all that the hand-ins and their runs depend on, apart from TAs' decisions.
    Empty if some of that cannot be seen."""
    handed_in = contents_of(Part(entry.name, entry) for entry in entries)
    settings = assignment.settings
    languages = (each for each in languages_for(settings).values() if worker.has_toolchain(each))
    machine = [worker.toolchain(each).fingerprint for each in languages], tools.versions(settings)
    way = harness_digest(), worker.setup.isolation.level, worker.shortcuts
    course = assignment.fingerprint, settings.late, register.digest, [*teams.by_row.values()]
    return digest(handed_in.digest, course, machine, way) if handed_in.is_whole else ""


@dataclass(frozen=True)
class AssignmentPlan:
    assignment: Assignment
    uploads: list[Submission]
    students: list[Student]
    strays: list[str]
    has_worksheet: bool
    intake: Intake  # incomplete until `intake_after` adds what the run tells

    @property
    def plan(self) -> Plan:
        attempts = (each for student in self.students for each in student.attempts)
        return Plan([(self.assignment, each) for each in attempts], self.strays)

    @property
    def takes_teams_from_the_roster(self) -> bool:
        """Whether some work was given to a team's members by the roster alone."""
        attempts = (each for student in self.students for each in student.attempts)
        as_found = {each.receipt for each in self.uploads if not _is_group_work(each)}
        is_shared = any(_is_group_work(each) and each.receipt in as_found for each in attempts)
        return is_shared and not self.has_worksheet

    @property
    def hand_ins(self) -> list[HandIn]:
        """A hand-in, still without runs, for each item of `plan.work`."""
        return [
            structs.replace(
                hand_in_of(each, self.assignment.name),
                person=student.person,
                may_be=student.may_be,
                attempt=number,
                download=each.download,
            )
            for student in self.students
            for number, each in enumerate(student.attempts, 1)
        ]

    def intake_after(self, hand_ins: Sequence[HandIn], worker: Worker) -> Intake:
        """The record of how the assignment was graded, now that the hand-ins have their runs."""
        kept = {s.receipt: h.kept_as for (_, s), h in zip(self.plan.work, hand_ins, strict=True)}
        earlier = {each.id: each.kept_as for each in self.intake.receipts}
        receipts = tuple(
            receipt_of(each, kept_as)
            for each in self.uploads
            if (kept_as := kept.get(each.receipt) or earlier.get(each.receipt))
        )
        used = circumstances_of(((self.assignment, each.runs[0]) for each in hand_ins), worker)
        has_failed = any(each.runs[0].status is Status.HARNESS_ERROR for each in hand_ins)
        return structs.replace(
            self.intake,
            inputs="" if has_failed else self.intake.inputs,
            receipts=receipts,
            circumstances=structs.replace(used, unclaimed=tuple(map(visible, self.strays))),
            policy=self.assignment.settings,
        )


def plan_assignment(
    assignment: Assignment,
    entries: Sequence[Path],
    register: Register,
    teams: KeptTeams,
    before: Intake,
    out: Path,
    scratch: Path,
) -> AssignmentPlan:
    """Find one assignment's students and attempts. There are none if nothing was handed in.

    `before` is the record of how it was last graded.
    """
    survey = planning.survey(scratch, assignment, register.roster, out)
    names = {assignment.name.lower(), assignment.folder.name.lower()}
    downloads = downloads_in(entries, replace(survey, assignment_names=names), register.directory)
    uploads = uploads_in(downloads, assignment, before, out)
    *older, worksheet = worksheets_for(uploads, entries, register.as_given) or [[]]
    late = assignment.settings.late
    # A worksheet has teams of its own.
    rows = register.with_worksheet(worksheet) if worksheet else teams.rows
    times = MoodleTimes(late, before.statuses, older)
    students = students_of(uploads, rows, late, times) if uploads else []
    strays = [name for each in downloads for name in each.batch.strays]
    newest = Plan([(assignment, each.attempts[-1]) for each in students], strays)
    newest.require_apart_from(out)
    sheet = f"submissions/{assignment.folder.name}.csv"
    warnings = [*class_warnings(newest, list(rows), sheet), *_attempt_warnings(students, downloads)]
    seen = {*before.downloads, *(each.digest for each in downloads)} - {""}
    intake = structs.replace(
        before,
        roster=register.digest,
        downloads=tuple(sorted(seen)),
        statuses=times.statuses,
        warnings=tuple(warnings),
    )
    return AssignmentPlan(assignment, uploads, students, strays, bool(worksheet), intake)


def _is_group_work(upload: Submission) -> bool:
    return any(flag.kind is FlagKind.GROUP_WORK for flag in upload.flags)


def _attempt_warnings(students: Sequence[Student], downloads: Sequence[Download]) -> Iterator[str]:
    names = [visible(each.path.name) for each in downloads if not each.is_loose]
    is_numbered = all(name[0].isdecimal() for name in names)
    if names[1:] and not is_numbered and any(each.is_ordered_by_download for each in students):
        yield (
            f"The downloads give no times, so they were taken in this order: {', '.join(names)}. "
            "For another order, put them in the assignment's folder in submissions/, and start "
            "their names with 1-, 2- and so on."
        )
    if kept := [each.attempts[-1].student for each in students if each.attempts[-1].kept]:
        yield (
            f"The newest work of {counted(len(kept), 'student')} ({listed(kept)}) is from a "
            "download that this run was not given. It still counts; --afresh forgets it."
        )
