"""A results folder's grades, derived afresh from its runs and from all that TAs have decided.

Nothing here changes a run or a decision. The reports are only views, and are written under the
folder's lock from what is on disk at that moment, so no desk or export can undo a regrade.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from grader._base.cache import Cache, cache_folder
from grader._base.errors import HarnessError, InputError
from grader._base.files import clear_staging, locked, stamp_of, write_together
from grader._base.yaml_schema import cut_texts_in
from grader._course.assignment import SETTINGS_FILE, Assignment, bundled, load_assignment, locate
from grader._course.settings import Settings
from grader._decisions.class_decisions import (
    ByFile,
    ClassDecisions,
    decision_files,
    folders_with_decisions,
    load_class_decisions,
    unused_folders,
)
from grader._decisions.overrides import is_from_overrides, overrides_in, unused_overrides
from grader._decisions.review_files import review_files
from grader._decisions.saved import REVIEW_FOLDER, as_file
from grader._grading import run_record, upgrading
from grader._grading.built_submission import run_job
from grader._grading.grading import prepare_for, run_jobs
from grader._grading.job import Job
from grader._grading.worker import Worker, open_worker
from grader._kinds.registry import rubric_info
from grader._marking.decided import Decided
from grader._marking.decision import Decision, RuleOnWording, wording_key
from grader._marking.grade import grade
from grader._marking.hand_in import HandIn
from grader._marking.results import RESULTS_FILE, Grade, Results, load_results, results_file
from grader._marking.run import Status
from grader._reports.changes import changes
from grader._reports.class_wordings import class_wordings
from grader._reports.output import write_reports
from grader._reports.wording import with_sentences
from grader._sandbox.probe import FIX


def assignments_of(folder: Path, moved: str | None = None) -> dict[str, Assignment]:
    """Those that a results folder was graded on. 1.0.0 did not note where they are."""
    places: dict[str, run_record.Place | None]
    if run_record.record_file(folder).exists():
        places = run_record.load_places(folder).assignments
    else:
        places = dict.fromkeys(each.name for each in load_results(folder).assignments)
    given, loaded = load_assignment(locate(moved)) if moved else None, {}
    for name, place in places.items():
        found = place.seen_from(folder) if place else bundled().get(name)
        if given and given.name == name:
            loaded[name] = given
        elif found and found.exists():
            loaded[name] = load_assignment(found)
        else:
            raise InputError(
                f"Cannot find the folder of {name}. Name it once, with "
                "`grade review --assignment FOLDER`, or grade the class again."
            )
    return loaded


class ResultsFolder:
    """Call `refresh` before each use of `results`, and `write` to bring the reports up to date."""

    def __init__(
        self, folder: Path, moved: str | None = None, cores: int = 1, worker: Worker | None = None
    ) -> None:
        """`moved` is where an assignment now is. A `worker` is opened if needed and not given."""
        self.folder, self._moved, self._cores, self._worker = folder, moved, cores, worker
        self._seen: dict[str, object] = {}
        self._grades: dict[int, tuple[object, Grade]] = {}
        self._changed_by_upgrade: list[str] = []
        self._load_record()

    def _load_record(self) -> None:
        stamp = stamp_of(run_record.record_file(self.folder))
        self._load_assignments()
        self._is_upgraded = upgrading.is_from_1_1(self.folder)
        if self._is_upgraded:
            self._record = upgrading.upgraded_record(self.folder, self.assignments)
        else:
            self._record = run_record.load_record(self.folder)
        self._seen = {"record": stamp, "settings": self._seen["settings"]}

    def _load_assignments(self) -> None:
        self.assignments = assignments_of(self.folder, self._moved)
        self._seen["settings"] = self._settings_stamp()

    def _settings_stamp(self) -> object:
        return [stamp_of(each.folder / SETTINGS_FILE) for each in self.assignments.values()]

    @property
    def _overrides_file(self) -> Path | None:
        place = self._record.overrides
        return place.seen_from(self.folder) if place else overrides_in(self.folder)

    def refresh(self) -> None:
        if stamp_of(run_record.record_file(self.folder)) != self._seen["record"]:
            self._load_record()
        if self._settings_stamp() != self._seen["settings"]:
            self._load_assignments()
        files = [path for name in self.assignments for path in decision_files(self.folder, name)]
        files += filter(None, [self._overrides_file])
        stamp = self._seen["settings"], [(path, stamp_of(path)) for path in files]
        if stamp != self._seen.get("decisions"):
            self.decisions = self._load_decisions({})
            self.hand_ins = self._with_needed_runs(self.decisions)
            self.results = self._results()
            self._seen["decisions"] = stamp

    def _load_decisions(self, unsaved: ByFile) -> dict[str, ClassDecisions]:
        test_ids = {name: suite.info.cases for name, suite in self._record.suites.items()}
        return load_class_decisions(
            self.folder, self._overrides_file, self._record.hand_ins, test_ids, unsaved=unsaved
        )

    def policy(self, name: str) -> Settings:
        """The settings that the class was graded with, and today's late policy and rubric."""
        now = self.assignments[name].settings
        return replace(self._record.suites[name].settings, late=now.late, rubric=now.rubric)

    def _results(self) -> Results:
        policies = {name: self.policy(name) for name in self.assignments}
        for index, hand_in in enumerate(self.hand_ins):
            name = hand_in.assignment
            given = hand_in, policies[name], self.decisions[name].about(hand_in)
            # A save at the desk changes one student's decisions, so the others' grades are reused.
            if index not in self._grades or self._grades[index][0] != given:
                self._grades[index] = given, with_sentences(grade(*given))
        return Results(
            **asdict(self._record.circumstances),
            assignments=tuple(
                replace(suite.info, rubric=rubric_info(policies[name]))
                for name, suite in self._record.suites.items()
            ),
            submissions=tuple(self._grades[index][1] for index in range(len(self.hand_ins))),
        )

    @property
    def warnings(self) -> list[str]:
        changed = (name for name in self.assignments if self._has_changed(name))
        unused = unused_overrides(self.folder, self._overrides_file)
        used = self._overrides_file or self.folder / "overrides.yaml"
        return [
            *(warning for each in self.decisions.values() for warning in each.warnings),
            *(
                f"Changed since 1.1.0 wrote these results: {each}"
                for each in self._changed_by_upgrade
            ),
            *(f"{path} is not used. Overrides are read from {used}." for path in unused),
            *self._cut_texts(),
            *self._rulings_on_nothing(),
            *unused_folders(self.folder, self.assignments),
            *(str(upgrading.changed_since_the_run(name)) for name in changed),
        ]

    def _cut_texts(self) -> Iterator[str]:
        """In each file that staff may have typed a rubric item or a reason in."""
        for name, assignment in self.assignments.items():
            yield from assignment.cut_texts
            for path in review_files(self.folder / REVIEW_FOLDER / name):
                yield from cut_texts_in(path)
        yield from cut_texts_in(self._overrides_file) if self._overrides_file else ()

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

        def stored() -> list[HandIn]:
            files = run_record.later_files(self.folder, self._record.id)
            return run_record.with_later_runs(self._record, files)

        hand_ins, jobs = stored(), {}
        for index, hand_in in enumerate(hand_ins):
            decided = decisions[hand_in.assignment].about(hand_in)
            if not decided.runs_to_count(hand_in.runs):
                jobs[index] = self._job(hand_in, decided)
        if not jobs:
            return hand_ins
        if self._is_upgraded:  # the new runs must know what the old ones forgave
            upgrading.record_what_was_forgiven(self.folder, self._record.hand_ins)
        self._run(jobs)
        return stored()

    def _job(self, hand_in: HandIn, decided: Decided) -> Job:
        if self._has_changed(hand_in.assignment):
            raise upgrading.changed_since_the_run(hand_in.assignment)
        suite = self.assignments[hand_in.assignment].suite
        sources = run_record.kept_sources(self.folder, hand_in.kept_as)
        language = hand_in.runs[0].language or suite.settings.language_name
        return Job(suite=suite, sources=sources, language=language).as_decided(decided)

    def _run(self, jobs: dict[int, Job]) -> None:
        with self._open_worker() as worker:
            if not (self._worker or worker.setup.isolation.is_guarded):
                raise InputError(
                    "A mend, a ruling or a dropped case needs a regrade, and this machine offers "
                    f"no sandbox. {FIX} Or grade the class again, with --no-sandbox."
                )
            for job in jobs.values():
                prepare_for(worker, job)
            for index, runs in run_jobs(partial(run_job, worker), jobs.items(), self._cores):
                hand_in = self._record.hand_ins[index]
                if runs[0].status is Status.HARNESS_ERROR:
                    raise HarnessError(f"{hand_in.student} was not regraded. {runs[0].problem}")
                run_record.save_later_runs(self.folder, self._record, hand_in, runs)

    def _open_worker(self) -> AbstractContextManager[Worker]:
        if self._worker:
            return nullcontext(self._worker)
        cache = Cache(cache_folder() / "runs")
        return open_worker(list(self.assignments.values()), [self.folder], cache=cache)

    def save(self, assignment: str, decisions: Sequence[Decision[Any]]) -> None:
        """All or nothing. What cannot be applied is refused before anything is written."""
        if not decisions:
            return
        path, content = as_file(self.folder / REVIEW_FOLDER / assignment, decisions)
        self._with_needed_runs(self._load_decisions({path: decisions}))
        write_together([(path, content)], run_record.staging_folder(self.folder), durable=True)
        self.refresh()

    def write(self, *, always: bool = False) -> None:
        with locked(self.folder):
            self.refresh()
            if self._is_upgraded:  # before results.json, which was the only copy of its runs
                before = load_results(self.folder).submissions
                self._changed_by_upgrade, _, _ = changes(before, self.results.submissions)
                upgrading.record_what_was_forgiven(self.folder, self._record.hand_ins)
            places = {n: run_record.place_of(a, self.folder) for n, a in self.assignments.items()}
            if self._is_upgraded or (self._moved and places != self._record.assignments):
                run_record.save_record(self.folder, replace(self._record, assignments=places))
                self._load_record()
                self.refresh()
            written = None
            with suppress(InputError):
                written = load_results(self.folder)
            staging = run_record.staging_folder(self.folder)
            clear_staging(staging)
            if always or self.results != written:
                write_reports(self.results, written, self.folder, staging)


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
