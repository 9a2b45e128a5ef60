"""A results folder's grades, derived afresh from its runs and from all that TAs have decided.

Nothing here changes a run or a decision. The reports are only views, and are written under the
folder's lock from what is on disk at that moment, so no desk or export can undo a regrade.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from grader._base.cache import Cache, cache_folder
from grader._base.errors import HarnessError, InputError
from grader._base.files import Stamp, clear_staging, locked, stamp_of, write_together
from grader._base.yaml_schema import cut_texts_in
from grader._course.assignment import Assignment
from grader._course.course import CourseSettings
from grader._course.settings import Settings
from grader._decisions.class_decisions import (
    ClassDecisions,
    decision_stamps,
    folders_with_decisions,
    load_class_decisions,
    unused_folders,
)
from grader._decisions.overrides import (
    NO_COURSE,
    assignments_own_overrides,
    is_from_overrides,
    overrides_in,
    unused_overrides,
)
from grader._decisions.review_files import review_files
from grader._decisions.saved import REVIEW_FOLDER, as_file
from grader._grading import marked_work, run_record, upgrading
from grader._grading.built_submission import run_job
from grader._grading.class_signs import warnings_from_the_class
from grader._grading.course_info import (
    bank_warnings,
    identified,
    in_due_order,
    names_for_overrides,
)
from grader._grading.graded_assignments import GradedAssignments
from grader._grading.grading import prepare_for, run_once_for_each_team
from grader._grading.job import Job
from grader._grading.worker import Worker, open_worker
from grader._kinds.registry import rubric_info
from grader._marking.decided import Decided
from grader._marking.decision import Decision, RuleOnWording, SetTime, wording_key
from grader._marking.hand_in import HandIn, by_student, latest
from grader._marking.hand_marks import with_added_items
from grader._marking.results import (
    RESULTS_FILE,
    AssignmentInfo,
    Grade,
    Results,
    load_results,
    results_file,
)
from grader._marking.run import Status
from grader._marking.term import (
    Attempts,
    Counted,
    attempt_that_counts,
    attempts_meant_by,
    grade_term,
)
from grader._reports.changes import changes
from grader._reports.class_wordings import class_wordings
from grader._reports.output import write_reports
from grader._reports.wording import with_sentences
from grader._sandbox.probe import FIX


class ResultsFolder:
    """Call `refresh` before each use of `results`, and `write` to bring the reports up to date."""

    def __init__(
        self,
        folder: Path,
        moved: str | None = None,
        cores: int = 1,
        worker: Worker | None = None,
        at_hand: Mapping[str, Assignment] = {},
    ) -> None:
        """`moved` is where an assignment now is. A `worker` is opened if needed and not given.
        Assignments that are `at_hand` are not read again."""
        self.folder, self._moved, self._cores, self._worker = folder, moved, cores, worker
        self._seen: dict[str, object] = {}
        self._counted: dict[tuple[str, str], tuple[object, Counted]] = {}
        self._changed_by_upgrade: list[str] = []
        self._load_record(at_hand)

    def _load_record(self, at_hand: Mapping[str, Assignment] = {}) -> None:
        stamp = stamp_of(run_record.record_file(self.folder))
        self._load_assignments(at_hand)
        self._is_upgraded = upgrading.is_from_1_1(self.folder)
        if self._is_upgraded:
            self._record = upgrading.upgraded_record(self.folder, self.assignments)
        else:
            self._record = run_record.load_record(self.folder)
        self._seen = {"record": stamp}
        self._stamps: dict[str, dict[str, Stamp]] = {}  # of each assignment's review files
        self._with_later: tuple[list[Path], list[HandIn]] | None = None
        self._has_runs: dict[int, Decided] = {}  # by the hand-in's place in the record

    def _load_assignments(self, at_hand: Mapping[str, Assignment] = {}) -> None:
        now = GradedAssignments(self.folder, self._moved, at_hand)
        self._rules = now.course.settings() if now.course else CourseSettings()
        self._now, self.assignments = now, now.loaded

    @property
    def _overrides_file(self) -> Path | None:
        place = self._record.overrides
        return place.seen_from(self.folder) if place else overrides_in(self.folder)

    def refresh(self) -> None:
        if stamp_of(run_record.record_file(self.folder)) != self._seen["record"]:
            self._load_record()
        if self._now.stamp_now() != self._now.stamp:
            self._load_assignments()
        stamps = {name: decision_stamps(self.folder, name) for name in self._record.suites}
        typed = filter(
            None, [self._overrides_file, *assignments_own_overrides(self.folder).values()]
        )
        stamp = self._now.stamp, [(path, stamp_of(path)) for path in typed]
        if (stamp, stamps) != (self._seen.get("settings"), self._stamps):
            self._take(self._load_decisions())
            self._seen["settings"], self._stamps = stamp, stamps

    def _take(self, decisions: dict[str, ClassDecisions]) -> None:
        self._seen.pop("settings", None)  # so that if this fails, the next refresh starts anew
        self.decisions = decisions
        self.hand_ins, self.results = self._results(decisions)

    def _load_decisions(self) -> dict[str, ClassDecisions]:
        record, course = self._record, self._now.course
        names = (
            names_for_overrides(course, record.course) if course and record.course else NO_COURSE
        )
        return load_class_decisions(
            self.folder,
            self._overrides_file,
            latest(record.hand_ins),
            {name: suite.info.cases for name, suite in record.suites.items()},
            course=names,
        )

    def policy(self, name: str) -> Settings:
        """The settings that the class was graded with, and today's late policy and rubric."""
        then, now = self._record.suites[name].settings, self._now.settings.get(name)
        if not now and self._record.course:
            now = self._record.course.intakes[name].policy
        assert now, "only a course goes on without an assignment's settings"
        rubric = tuple(with_added_items(each, self.decisions[name].of_class) for each in now.rubric)
        return replace(then, late=now.late, rubric=rubric, show_hidden=now.show_hidden)

    def attempts_of(self, result: Grade) -> list[HandIn]:
        """As they came, with no time that a TA has given."""
        named = (each for each in self._record.hand_ins if each.student == result.student)
        return [each for each in named if each.assignment == result.assignment]

    def _results(self, decisions: dict[str, ClassDecisions]) -> tuple[list[HandIn], Results]:
        """Also the attempt that counts, for each grade."""
        hand_ins = self._with_needed_runs(decisions)
        policies, course = {name: self.policy(name) for name in self._record.suites}, None
        if self._record.course:
            hand_ins, course = identified(
                hand_ins, self._record.course, self._rules, self._now.broken
            )
            policies = {name: policies[name] for name in in_due_order(policies)}
        order = {name: place for place, name in enumerate(policies)}
        students = (
            [(each, decisions[each.assignment].about(each)) for each in attempts]
            for attempts in sorted(by_student(hand_ins), key=lambda a: order[a[0].assignment])
        )
        counted = list(grade_term(students, policies, self._rules, self._attempt_that_counts))
        return [hand_in for hand_in, _ in counted], Results(
            **asdict(self._record.circumstances),
            course=course,
            assignments=tuple(
                with_staff_policy(self._record.suites[name].info, policy)
                for name, policy in policies.items()
            ),
            submissions=tuple(result for _, result in counted),
        )

    def _attempt_that_counts(
        self, attempts: Attempts, policy: Settings, rules: CourseSettings, bank: int | None
    ) -> Counted:
        """A save at the desk changes one student's decisions, so the others' grades are reused."""
        given, first = (attempts, policy, rules, bank), attempts[0][0]
        whose = first.assignment, first.student
        if whose not in self._counted or self._counted[whose][0] != given:
            hand_in, result = attempt_that_counts(*given)
            self._counted[whose] = given, (hand_in, with_sentences(result))
        return self._counted[whose][1]

    @property
    def warnings(self) -> list[str]:
        changed = (name for name in self.assignments if self._has_changed(name))
        course = self._now.course.folder if self._now.course else None
        unused = unused_overrides(self.folder, self._overrides_file, course)
        own_files = assignments_own_overrides(self.folder)
        unused += [path for name, path in own_files.items() if name not in self._record.suites]
        used = self._overrides_file or self.folder / "overrides.yaml"
        return [
            *(warning for each in self.decisions.values() for warning in each.warnings),
            *(
                f"Changed since 1.1.0 wrote these results: {each}"
                for each in self._changed_by_upgrade
            ),
            *(f"{path} is not used. Overrides are read from {used}." for path in unused),
            *self._signs_in_each_class(),
            *self._cut_texts(),
            *self._rulings_on_nothing(),
            *self._policies_that_do_nothing(),
            *unused_folders(self.folder, self._record.suites),
            *(str(upgrading.changed_since_the_run(name)) for name in changed),
        ]

    def _signs_in_each_class(self) -> Iterator[str]:
        for each in self.results.assignments:
            if assignment := self.assignments.get(each.name):
                yield from warnings_from_the_class(assignment, self.results.of(each))

    def _cut_texts(self) -> Iterator[str]:
        """In each file that staff may have typed a rubric item or a reason in."""
        for name, assignment in self.assignments.items():
            yield from assignment.cut_texts
            for path in review_files(self.folder / REVIEW_FOLDER / name):
                yield from cut_texts_in(path)
        yield from cut_texts_in(self._overrides_file) if self._overrides_file else ()

    def _policies_that_do_nothing(self) -> Iterator[str]:
        policies = {name: self.policy(name) for name in self._record.suites}
        if self.results.course:
            yield from bank_warnings(self.results.course, policies)
        for each in self.results.assignments:
            if policies[each.name].show_hidden and not each.shows_hidden:
                yield f"{each.name} is not yet due, so its feedback does not show hidden cases."
        for attempts in by_student(self._record.hand_ins):
            name, last = attempts[-1].assignment, attempts[-1]
            late, unused = policies[name].late, f"`handed_in` does nothing for {last.student}"
            for given in self.decisions[name].about(last).of(SetTime):
                meant = list(map(str, attempts_meant_by(given, attempts)))
                if not (late and late.due):
                    yield f"{unused}, as {name} has no `due` under `late`. Add one."
                elif not meant:
                    yield f"{unused}, as no such attempt at {name} lacks a time. Give an extension."
                elif meant[1:]:
                    yield f"{unused} in {name} until it says `attempt:` {' or '.join(meant)}."

    def _rulings_on_nothing(self) -> Iterator[str]:
        """One that is typed with a letter wrong would otherwise do nothing, in silence."""
        rulings = (d for own in self.decisions.values() for d in own.of_class.of(RuleOnWording))
        typed = {each.what: each.by for each in rulings if is_from_overrides(each)}
        slips = (each.slip for each in class_wordings(self.results.submissions if typed else ()))
        printed = {wording_key(*slip.wordings[0]) for slip in slips}
        for what, file in typed.items():
            if wording_key(what.printed, what.expected) not in printed:
                yield (
                    f'Nobody printed "{what.printed}" for "{what.expected}", so that ruling in '
                    f"{file} does nothing. Copy a wording as the report gives it."
                )

    def _has_changed(self, name: str) -> bool:
        return self.assignments[name].fingerprint != self._record.suites[name].fingerprint

    def _with_needed_runs(self, decisions: dict[str, ClassDecisions]) -> list[HandIn]:
        """The hand-ins, after running any version that a mend, a ruling or a dropped case calls
        for. The cache has most of what those need."""
        if run := self._missing_runs(decisions):
            run()
        return self._stored_hand_ins()

    def _stored_hand_ins(self) -> list[HandIn]:
        files = run_record.later_files(self.folder, self._record.id)
        if not self._with_later or self._with_later[0] != files:
            self._with_later = files, run_record.with_later_runs(self._record, files)
            self._has_runs = {}
        return self._with_later[1]

    def _missing_runs(self, decisions: dict[str, ClassDecisions]) -> Callable[[], None] | None:
        """What makes them, if there are any."""
        jobs = {}
        for index, hand_in in enumerate(self._stored_hand_ins()):
            decided = decisions[hand_in.assignment].about(hand_in)
            if self._has_runs.get(index) is decided or decided.runs_to_count(hand_in.runs):
                self._has_runs[index] = decided
            else:
                jobs[index] = self._job(hand_in, decided)
        if jobs and self._is_upgraded:  # the new runs must know what the old ones forgave
            upgrading.record_what_was_forgiven(self.folder, self._record.hand_ins)
        return partial(self._run, jobs, self._record) if jobs else None

    def _job(self, hand_in: HandIn, decided: Decided) -> Job:
        if problem := self._now.broken.get(hand_in.assignment):
            raise InputError(f"A decision needs a regrade of {hand_in.assignment}. {problem}")
        if self._has_changed(hand_in.assignment):
            raise upgrading.changed_since_the_run(hand_in.assignment)
        suite = self.assignments[hand_in.assignment].suite
        sources = run_record.kept_sources(self.folder, hand_in.kept_as)
        language = hand_in.runs[0].language or suite.settings.language_name
        return Job(suite=suite, sources=sources, language=language).as_decided(decided)

    def _run(self, jobs: dict[int, Job], record: run_record.RunRecord) -> None:
        with self._open_worker() as worker:
            if not (self._worker or worker.setup.isolation.is_guarded):
                raise InputError(
                    "A mend, a ruling or a dropped case needs a regrade, and this machine offers "
                    f"no sandbox. {FIX} Or grade the class again, with --no-sandbox."
                )
            for job in jobs.values():
                prepare_for(worker, job)
            work, hand_ins = partial(run_job, worker), record.hand_ins
            for index, runs in run_once_for_each_team(work, jobs, hand_ins, self._cores):
                hand_in = hand_ins[index]
                if runs[0].status is Status.HARNESS_ERROR:
                    raise HarnessError(f"{hand_in.student} was not regraded. {runs[0].problem}")
                run_record.save_later_runs(self.folder, record, hand_in, runs)

    def _open_worker(self) -> AbstractContextManager[Worker]:
        if self._worker:
            return nullcontext(self._worker)
        cache = Cache(cache_folder() / "runs")
        return open_worker(list(self.assignments.values()), [self.folder], cache=cache)

    def _with_save(
        self, assignment: str, decisions: Sequence[Decision[Any]]
    ) -> dict[str, ClassDecisions]:
        path, _ = as_file(self.folder / REVIEW_FOLDER / assignment, decisions)
        return self.decisions | {assignment: self.decisions[assignment].with_save(path, decisions)}

    def regrade_for(
        self, assignment: str, decisions: Sequence[Decision[Any]]
    ) -> Callable[[], None] | None:
        """The slow part of saving these, if there is one. Another thread may do it meanwhile."""
        return self._missing_runs(self._with_save(assignment, decisions))

    def preview(self, assignment: str, decisions: Sequence[Decision[Any]]) -> Results:
        """The results as they would be if these were saved."""
        return self._results(self._with_save(assignment, decisions))[1]

    def save(self, assignment: str, decisions: Sequence[Decision[Any]]) -> None:
        """All or nothing. What cannot be applied is refused before anything is written."""
        if not decisions:
            return
        if "settings" not in self._seen:
            self.refresh()
        path, content = as_file(self.folder / REVIEW_FOLDER / assignment, decisions)
        after, settings = self._with_save(assignment, decisions), self._seen["settings"]
        self._with_needed_runs(after)
        write_together([(path, content)], run_record.staging_folder(self.folder), durable=True)
        # Only this file is taken in. The next refresh finds any that others have added.
        self._take(after)
        self._seen["settings"], self._stamps[assignment][str(path)] = settings, stamp_of(path)
        works = {each.work for each in decisions}
        self._keep_marked_work([each for each in self.hand_ins if each.work in works])

    def _keep_marked_work(self, hand_ins: Sequence[HandIn]) -> None:
        for each in hand_ins:
            decided = self.decisions[each.assignment].about(each)
            if each.work and any(d.work == each.work for d in decided.decisions):
                marked_work.keep(self.folder, each)

    def write(self, *, always: bool = False) -> None:
        with locked(self.folder):
            self.refresh()
            if self._is_upgraded:  # before results.json, which was the only copy of its runs
                before = load_results(self.folder).submissions
                self._changed_by_upgrade, _, _ = changes(before, self.results.submissions)
                upgrading.record_what_was_forgiven(self.folder, self._record.hand_ins)
            if (record := self._record_as_of_now()) != self._record or self._is_upgraded:
                run_record.save_record(self.folder, record)
                self._load_record()
                self.refresh()
            self._keep_marked_work(self.hand_ins)
            written = None
            with suppress(InputError):
                written = load_results(self.folder)
            staging = run_record.staging_folder(self.folder)
            clear_staging(staging)
            if always or self.results != written:
                write_reports(self.results, written, self.folder, staging)

    def _record_as_of_now(self) -> run_record.RunRecord:
        """With where a moved assignment is, and the policies that a course falls back on."""
        record = self._record
        if self._moved or self._is_upgraded:
            places = {n: run_record.place_of(a, self.folder) for n, a in self.assignments.items()}
            record = replace(record, assignments=record.assignments | places)
        if not record.course:
            return record
        intakes = {
            name: replace(each, policy=self._now.settings.get(name, each.policy))
            for name, each in record.course.intakes.items()
        }
        return replace(record, course=replace(record.course, intakes=intakes))


def with_staff_policy(info: AssignmentInfo, policy: Settings) -> AssignmentInfo:
    due = policy.late.due if policy.late else None
    is_past = not due or due.timestamp() + 60 < time.time()
    return replace(
        info, rubric=rubric_info(policy), due=due, shows_hidden=policy.show_hidden and is_past
    )


def current_results(place: Path, warn: Callable[[str], None]) -> Results:
    """Those in a folder or file, with all that has been decided since they were written."""
    if (file := results_file(place)).name != RESULTS_FILE:
        return load_results(file)
    folder = file.parent
    try:
        opened = ResultsFolder(folder)
    except InputError as error:
        results = load_results(place)
        # Results that owe nothing to the desk need neither their assignment nor a run's record.
        if folders_with_decisions(folder) or any(each.rubric for each in results.assignments):
            raise
        if run_record.record_file(folder).exists() or overrides_in(folder):
            warn(f"The scores are as the last run left them, with no later change. {error}")
        return results
    opened.refresh()
    try:
        opened.write()
    except InputError as error:
        warn(f"The reports in {folder} are not up to date. {error}")
    for warning in opened.warnings:
        warn(warning)
    return opened.results
