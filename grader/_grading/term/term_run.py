"""Grading some or all of a course's assignments into its one results folder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from grader._base.errors import HarnessError, InputError
from grader._base.files import locked
from grader._base.text import listed, visible, visible_lines
from grader._course.assignment import Assignment
from grader._course.course import CASES_FOLDER
from grader._decisions.class_decisions import load_class_decisions
from grader._grading import run_record
from grader._grading.class_run import (
    Running,
    overrides_for,
    place_of_overrides,
    require_same_folders,
)
from grader._grading.course_info import names_for_overrides
from grader._grading.course_people import Register, roster_file
from grader._grading.grading import Elsewhere
from grader._grading.results_folder import ResultsFolder
from grader._grading.run_record import GradedSuite, Intake, Place
from grader._grading.term import joining
from grader._grading.term.assignment_plan import AssignmentPlan, inputs_of, plan_assignment
from grader._grading.term.assignments import CourseAssignments
from grader._grading.term.earlier_results import EarlierResults
from grader._grading.term.merging import Graded, record_of, save_if_changed
from grader._grading.term.scope import Scope, is_a_table
from grader._grading.term.teams import KeptTeams
from grader._grading.worker import Worker
from grader._intake.roster import read_roster
from grader._marking.hand_in import latest
from grader._marking.results import NotGraded


@dataclass(frozen=True, kw_only=True)
class TermOptions:
    roster: Path | None = None
    overrides: Path | None = None
    join: Sequence[Path] = ()
    is_afresh: bool = False  # forget the work in downloads that are no longer there
    reuses_runs: bool = True


class TermRun:
    """One grading of a course: make it, then call `plan` and `run`.

    The folder's earlier results stand until the last step of `run`.
    """

    def __init__(
        self, scope: Scope, options: TermOptions, load: Callable[[str], Assignment]
    ) -> None:
        self.scope, self._options, self._out = scope, options, scope.out
        self.warnings: list[str] = []
        self.joined: list[Path] = []
        self.plans: dict[str, AssignmentPlan] = {}
        rules = scope.course.settings()
        self._assignments = CourseAssignments(scope, load)
        self.problems = self._assignments.problems
        self._raise_if_it_is_the_only_one()
        if not scope.is_named:
            require_same_folders(self._out, self.assignments)
        self._working = self._assignments.every_working_one()
        self._earlier = EarlierResults(self._out, self._working)
        self._course = self._earlier.course
        for name, folder in self._assignments.folders.items():
            intake = self._course.intakes.get(name, Intake())
            has_kept_work = any(each.download for each in intake.receipts)
            if scope.entries.get(folder) == [] and has_kept_work and not options.is_afresh:
                self._assignments.load(name, folder)
        self.overrides = options.overrides or overrides_for(self._out)
        self._read_roster(roster_file(scope.course, rules.roster))

    @property
    def assignments(self) -> list[Assignment]:
        """The assignments that are to be graded."""
        return list(self._assignments.at_hand.values())

    def was_asked_for(self, name: str) -> bool:
        return self._assignments.folders.get(name) in self.scope.entries

    @property
    def secrets(self) -> list[Path]:
        """What no student's program may see."""
        scope = self.scope
        own = [scope.course.folder / CASES_FOLDER, scope.submissions, self._out]
        return [*own, *scope.every_entry, *filter(None, [self.roster, self.overrides])]

    def _read_roster(self, the_courses: Path | None) -> None:
        """Choose and read the roster.

        If --roster names a Moodle worksheet and one assignment is graded, it is that assignment's
        worksheet, and does not replace a roster that the course has.
        """
        given, self._worksheet = self._options.roster, None
        if given and len(self.scope.entries) == 1 and read_roster(given)[0].platform == "moodle":
            self._worksheet = given
        if given and not (
            self._worksheet and (the_courses or self._still_there(self._course.roster))
        ):
            self._course = structs.replace(self._course, roster=Place.of(given, self._out))
            self.roster: Path | None = given
        else:
            self.roster = the_courses or self._still_there(self._course.roster)
        rows = read_roster(self.roster) if self.roster else []
        self._register = Register(rows, self._course.people, is_afresh=self._options.is_afresh)
        self.warnings += self._register.warnings
        self._course = structs.replace(self._course, people=tuple(self._register.people.values()))

    def _still_there(self, place: Place | None) -> Path | None:
        path = place and place.seen_from(self._out)
        return path if path and path.is_file() else None

    def _raise_if_it_is_the_only_one(self) -> None:
        """Raise an assignment's problem if no other was asked for, leaving the results
        untouched."""
        for name, problem in self.problems.items():
            if list(self.scope.entries) == [self._assignments.folders[name]]:
                raise problem

    @contextmanager
    def _going_on_without(self, name: str) -> Iterator[None]:
        try:
            yield
        except (InputError, HarnessError) as error:
            self.problems[name] = error
            self.plans.pop(name, None)
            self._raise_if_it_is_the_only_one()

    def plan(
        self, worker: Worker, scratch: Path, prove: Callable[[Assignment], Iterable[str]]
    ) -> None:
        """Work out what to run. `prove` gives the warnings about an assignment's reference."""
        self.joined = self._earlier.join(self._options.join)
        self._course = structs.replace(self._course, joined=self._earlier.course.joined)
        self.warnings += joining.folders_left_out(self.scope, self._earlier.joined_folders)
        self._emptied: set[str] = set()
        self._kept = self._kept_results()
        for name, assignment in self._assignments.at_hand.items():
            with self._going_on_without(name):
                self._plan(assignment, worker, scratch, prove)
        self._kept = {n: each for n, each in self._kept.items() if n not in self._emptied}
        if not (self.plans or self._kept):
            raise next(iter(self.problems.values()), InputError(self.scope.why_empty()))
        self._bind_overrides()
        self._running = self._checked_decisions()

    def _kept_results(self) -> dict[str, Graded]:
        """The earlier results that stand unless their assignment is graded anew."""
        record, folders = self._earlier.stored.record, self._assignments.folders
        is_afresh, was_a_course = self._options.is_afresh, bool(record and record.course)

        def is_forgotten(name: str) -> bool:
            if name not in folders:
                return not was_a_course or (is_afresh and self.scope.is_whole_term)
            return name in self._emptied or (
                is_afresh and self.scope.entries.get(folders[name]) == []
            )

        graded = self._earlier.graded(self._register)
        return {name: each for name, each in graded.items() if not is_forgotten(name)}

    def _plan(
        self,
        assignment: Assignment,
        worker: Worker,
        scratch: Path,
        prove: Callable[[Assignment], Iterable[str]],
    ) -> None:
        name, options = assignment.name, self._options
        before = (
            self._kept[name].intake if name in self._kept and not options.is_afresh else Intake()
        )
        entries = self.scope.entries[self._assignments.folders[name]]
        worksheet = self._worksheet or self._still_there(before.worksheet)
        if worksheet and (self._worksheet or not any(map(is_a_table, entries))):
            entries = [*(each for each in entries if not is_a_table(each)), worksheet]
            before = structs.replace(before, worksheet=Place.of(worksheet, self._out))
        register, out = self._register, self._out
        teams = KeptTeams(out, name, register)
        inputs = inputs_of(assignment, entries, register, teams, worker)
        if options.reuses_runs and inputs and inputs == before.inputs:
            return
        before = structs.replace(before, inputs=inputs)
        planned = plan_assignment(assignment, entries, register, teams, before, out, scratch)
        if planned.takes_teams_from_the_roster:
            teams.keep()
        if before.roster != register.digest:
            self.warnings += teams.warnings()
        if planned.students:
            warnings = (*planned.intake.warnings, *prove(assignment))
            intake = structs.replace(planned.intake, warnings=warnings)
            self.plans[name] = replace(planned, intake=intake)
        elif options.is_afresh:
            self._emptied.add(name)

    def _bind_overrides(self) -> None:
        record = self._earlier.stored.record
        if not (self.overrides and record and {*self.plans, *self._kept} - record.suites.keys()):
            return
        if bound := joining.overrides_so_far(self._out, self.overrides, record, self._working):
            every = self._course.overrides_for | bound
            self._course = structs.replace(self._course, overrides_for=every)
            self.warnings.append(
                f"What {self.overrides} says with no `assignment:` stays with "
                f"{next(iter(bound.values()))}. Give `assignment:` in each new entry."
            )

    def _checked_decisions(self) -> Running:
        """Load the TAs' decisions now, so that a faulty one stops the run before any grading."""
        hand_ins = {name: each.hand_ins for name, each in self._kept.items()}
        hand_ins |= {name: each.hand_ins for name, each in self.plans.items()}
        suites = {name: each.suite for name, each in self._kept.items()}
        suites |= {name: GradedSuite.of(each.assignment) for name, each in self.plans.items()}
        course = structs.replace(self._course, not_graded=tuple(self._not_graded(suites)))
        decisions = load_class_decisions(
            self._out,
            self.overrides,
            latest(each for own in hand_ins.values() for each in own),
            {name: suite.info.cases for name, suite in suites.items()},
            course=names_for_overrides(self.scope.course, course),
        )
        return Running(self._out, decisions, self._earlier.hand_ins)

    def assignment_warnings(self) -> Iterator[str]:
        """Each assignment's warnings. Those of an unchanged one still hold, and are repeated."""
        for name, assignment in self._assignments.at_hand.items():
            found = self.plans.get(name) or self._kept.get(name)
            for warning in found.intake.warnings if found and name not in self.problems else ():
                yield f"{assignment.name}: {warning}" if self.assignments[1:] else warning
        unmatched = [
            name
            for name, each in self._kept.items()
            if each.intake.roster not in ("", self._register.digest)
            and (folder := self._assignments.folders.get(name))
            and folder not in self.scope.entries
            and self.scope.entries_of(folder)
        ]
        if unmatched:
            yield (
                f"The roster has changed since {listed(unmatched)} was graded. To match all work "
                f"with it, grade {self.scope.submissions}."
            )

    @property
    def size(self) -> int:
        return sum(len(each.plan.work) for each in self.plans.values())

    def run(
        self, worker: Worker, cores: int, on_done: Callable[[], None], elsewhere: Elsewhere | None
    ) -> ResultsFolder:
        fresh = {}
        for name, each in list(self.plans.items()):
            with self._going_on_without(name):
                ran = self._running.run(each.plan, each.hand_ins, worker, cores, on_done, elsewhere)
                ran = ran if each.has_worksheet else self._earlier.with_known_lateness(ran)
                place = run_record.place_of(each.assignment, self._out)
                suite, intake = GradedSuite.of(each.assignment), each.intake_after(ran, worker)
                fresh[name] = Graded(place, suite, intake, ran)
        if not (fresh or self._kept):
            raise next(iter(self.problems.values()))
        self._save(fresh)
        # This reads the decisions again, as a TA may have gone on marking.
        results = ResultsFolder(self._out, cores=cores, worker=worker, at_hand=self._working)
        results.write(always=True)
        return results

    def _save(self, fresh: dict[str, Graded]) -> None:
        out = self._out
        with locked(out):
            self._earlier.read_again_if_changed()
            graded = self._kept_results() | fresh
            course = structs.replace(self._course, not_graded=tuple(self._not_graded(graded)))
            places = (
                Place.of(self.scope.course.folder, out),
                place_of_overrides(out, self.overrides),
            )
            save_if_changed(out, record_of(graded, course, *places), self._earlier.stored)

    def _not_graded(self, graded: Iterable[str]) -> Iterator[NotGraded]:
        earlier = {each.name: each for each in self._course.not_graded if each.why == "broken"}
        for name, folder in self._assignments.folders.items():
            if problem := self.problems.get(name):
                yield NotGraded(name=name, why="broken", problem=visible_lines(str(problem)))
            elif name in earlier and folder not in self.scope.entries:
                yield earlier[name]
            elif name not in graded:
                is_waiting = folder in self.scope.entries or not self.scope.entries_of(folder)
                yield NotGraded(name=name, why="waiting" if is_waiting else "not run")
        for name, advice in self.scope.unpaired().items():
            yield NotGraded(name=visible(name), why="no cases", problem=visible(advice))
