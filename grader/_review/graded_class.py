"""A results folder, kept up to date with whatever TAs enter or copy into it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader._base.cache import Cache, cache_folder
from grader._base.errors import InputError
from grader._course.assignment import SETTINGS_FILE, Assignment, bundled, load_assignment, locate
from grader._grading import run_record
from grader._grading.built_submission import grade
from grader._grading.grading import prepare_for, run_jobs
from grader._grading.job import Job
from grader._grading.mending import Mender
from grader._grading.result import submission_of, with_student
from grader._grading.staff_input import load_staff_input
from grader._grading.worker import open_worker
from grader._intake.submission import Submission
from grader._marking.overrides import Overrides, load_overrides, overrides_in
from grader._marking.points import describe
from grader._marking.results import RESULTS_FILE, Result, Results, load_results, results_file
from grader._marking.review import review_files
from grader._reports.output import write_reports
from grader._sandbox.probe import FIX

_Stamp = list[tuple[Path, int, int, int]]


def _stamp(paths: Iterable[Path | None]) -> _Stamp:
    found = ((path, path.stat()) for path in paths if path and path.exists())
    return [(path, s.st_mtime_ns, s.st_size, s.st_ino) for path, s in found]


def assignments_of(folder: Path, moved: str | None = None) -> dict[str, Assignment]:
    """Those that a results folder was graded on. 1.0.0 did not note where they are."""
    places: dict[str, run_record.Place | None]
    if run_record.record_file(folder).exists():
        places = run_record.load_record(folder).assignments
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


class GradedClass:
    """Call `refresh` before each use, and `write` to bring the reports up to date."""

    def __init__(self, folder: Path, assignment: str | None = None, cores: int = 1) -> None:
        self.folder, self._given, self._cores = folder, assignment, cores
        self._staff_stamp: _Stamp | None = None
        self._load_run()

    def _load_run(self) -> None:
        stamp = self._run_stamp()
        self._written = self.results = load_results(self.folder)
        self._record = run_record.load_record(self.folder)
        self._load_assignments()
        self._loaded, self._staff_stamp = stamp, None

    def _run_stamp(self) -> _Stamp:
        return _stamp([self.folder / RESULTS_FILE, run_record.record_file(self.folder)])

    def _load_assignments(self) -> None:
        self.assignments = assignments_of(self.folder, self._given)
        self._settings_stamp = self._stamp_of_settings()

    def _stamp_of_settings(self) -> _Stamp:
        return _stamp(each.folder / SETTINGS_FILE for each in self.assignments.values())

    @property
    def is_behind(self) -> bool:
        """Whether something was entered that the files on disk do not reflect."""
        now = run_record.staff_digest(self.folder, self.assignments.values(), self._overrides_file)
        return now != self._record.applied

    def refresh(self) -> None:
        if self._run_stamp() != self._loaded:
            self._load_run()
        if self._stamp_of_settings() != self._settings_stamp:
            self._load_assignments()
        stamp = _stamp([self._overrides_file, *review_files(self.folder)]) + self._settings_stamp
        if stamp != self._staff_stamp:
            self._apply()
            self._staff_stamp = stamp

    @property
    def _overrides_file(self) -> Path | None:
        place = self._record.overrides
        return place.seen_from(self.folder) if place else overrides_in(self.folder)

    def _work(self) -> list[tuple[Assignment, Submission]]:
        results = self.results.submissions
        return [(self.assignments[each.assignment], submission_of(each)) for each in results]

    def review_warnings(self) -> list[str]:
        return load_staff_input(self.folder, self._work(), Overrides()).warnings

    def _apply(self) -> None:
        for name, assignment in self.assignments.items():
            if assignment.fingerprint != self._record.fingerprints[name]:
                raise InputError(
                    f"The cases or settings of {name} have changed since this run. Grade the "
                    "class again: all that TAs have entered is kept."
                )
        applied = run_record.staff_digest(
            self.folder, self.assignments.values(), self._overrides_file
        )
        places = {name: run_record.place_of(a, self.folder) for name, a in self.assignments.items()}
        results, work = self.results.submissions, self._work()
        path, names = self._overrides_file, list(self.assignments)
        typed = load_overrides(path, work, names) if path else Overrides()
        self.staff = load_staff_input(self.folder, work, typed)
        dropped = {n: tuple(sorted(self.staff.dropped(a))) for n, a in self.assignments.items()}
        regraded = self._regraded(results, dropped)
        final = (
            self.staff.final(regraded.get(index, result), submission, assignment)
            for index, (result, (assignment, submission)) in enumerate(
                zip(results, work, strict=True)
            )
        )
        described = tuple(map(describe, self.assignments.values()))
        self.results = replace(self.results, assignments=described, submissions=tuple(final))
        self._record = replace(self._record, applied=applied, dropped=dropped, assignments=places)

    def _regraded(
        self, results: Sequence[Result], dropped: dict[str, tuple[str, ...]]
    ) -> dict[int, Result]:
        """By index, those with another mend than they were graded with, and those whose mistakes
        may rest on a case that has been dropped or taken back. The cache has most of their runs."""
        mender, jobs = Mender(self.folder, self.staff.review), {}
        suites = {n: a.with_dropped(dropped[n]).suite for n, a in self.assignments.items()}
        for index, result in enumerate(results):
            name = result.assignment
            mend = self.staff.review(name, result.student).mend_for(result.work)
            is_same_mend = (mend and mend.version) == (result.mended and result.mended.version)
            has_failures = any(not case.verdict.counts_as_passed for case in result.cases)
            is_affected = dropped[name] != self._record.dropped[name] and (
                has_failures or result.slips
            )
            if result.work and (is_affected or not is_same_mend):
                sources = run_record.kept_sources(self.folder, result.work)
                language = result.language or suites[name].settings.language_name
                job = Job(suite=suites[name], sources=sources, language=language)
                jobs[index] = mender.amended(job, result.student)
        return {
            index: mender.stamped(with_student(result, submission_of(results[index])))
            for index, result in (self._graded(jobs) if jobs else ())
        }

    def _graded(self, jobs: dict[int, Job]) -> list[tuple[int, Result]]:
        assignments, cache = list(self.assignments.values()), Cache(cache_folder() / "runs")
        with open_worker(assignments, [self.folder], cache=cache) as worker:
            if not worker.setup.isolation.is_guarded:
                raise InputError(
                    "A mend or a dropped case needs a regrade, and this machine offers no "
                    f"sandbox. {FIX} Or grade the class again, with --no-sandbox."
                )
            for job in jobs.values():
                prepare_for(worker, job)
            return list(run_jobs(partial(grade, worker), jobs.items(), self._cores))

    def write(self) -> None:
        self.refresh()
        if self.results != self._written:
            write_reports(self.results, self._written, self.folder)
        if self._record != run_record.load_record(self.folder):
            run_record.save_record(self.folder, self._record)
        self._written, self._loaded = self.results, self._run_stamp()


def current_results(place: Path, warn: Callable[[str], None]) -> Results:
    """Those in a folder or file, with anything that was entered since they were written."""
    if (file := results_file(place)).name != RESULTS_FILE:
        return load_results(file)
    folder = file.parent
    try:
        graded = GradedClass(folder)
    except InputError:
        results = load_results(place)
        # Results that owe nothing to the desk need neither their assignment nor a run's record.
        if review_files(folder) or any(each.rubric for each in results.assignments):
            raise
        return results
    if graded.is_behind:
        graded.write()
    for warning in graded.review_warnings():
        warn(warning)
    return graded.results
