"""Grading a class into its results folder, with all that TAs have decided so far."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader._base.errors import InputError
from grader._base.files import locked
from grader._base.text import visible
from grader._course.assignment import Assignment
from grader._decisions.class_decisions import (
    ClassDecisions,
    folders_with_decisions,
    load_class_decisions,
)
from grader._decisions.overrides import overrides_in
from grader._grading import run_record, upgrading
from grader._grading.grading import Elsewhere, circumstances_of, hand_in_of, run_class
from grader._grading.job import Job
from grader._grading.planning import Plan
from grader._grading.results_folder import ResultsFolder
from grader._grading.run_record import GradedSuite, Place, RunRecord
from grader._grading.worker import Worker
from grader._kinds.registry import test_ids
from grader._marking.decided import Decided
from grader._marking.hand_in import HandIn
from grader._marking.results import load_results


def overrides_for(folder: Path) -> Path | None:
    """The file that --overrides last named for this folder, or else the folder's own."""
    place = None
    with suppress(InputError):
        place = run_record.load_places(folder).overrides
    if place and not (path := place.seen_from(folder)).exists():
        raise InputError(
            f"The last run into {folder} took its overrides from {path}, which is gone. Give "
            "--overrides with where it is now, or with a file that holds only `format: 1`."
        )
    return place.seen_from(folder) if place else overrides_in(folder)


def require_same_folders(folder: Path, assignments: Sequence[Assignment]) -> None:
    """With --assignment forgotten, a bundled namesake would silently replace the course's rubric
    and late policy."""
    places = {}
    with suppress(InputError):
        places = run_record.load_places(folder).assignments
    for each in assignments if folders_with_decisions(folder) else ():
        if (place := places.get(each.name)) and not run_record.place_of(each, folder):
            raise InputError(
                f"The work in {folder} was marked on {place.seen_from(folder)}. Give that as "
                f"--assignment, or give --assignment {each.name} to use the bundled one."
            )


class Running:
    """Runs hand-ins as TAs have decided, and keeps a copy of each one's sources."""

    def __init__(
        self, folder: Path, decisions: Mapping[str, ClassDecisions], previous: Sequence[HandIn]
    ) -> None:
        self._folder, self._decisions = folder, decisions
        self._old_names: dict[str, set[str]] = {}
        for each in previous:
            self._old_names.setdefault(each.work, set()).update(each.work_names - {each.work})

    def run(
        self,
        plan: Plan,
        hand_ins: Sequence[HandIn],
        worker: Worker,
        cores: int,
        on_done: Callable[[], None],
        elsewhere: Elsewhere | None,
    ) -> list[HandIn]:
        """There is one hand-in for each piece of the plan's work."""
        named = list(hand_ins)

        def decided(index: int, job: Job) -> Decided:
            named[index] = hand_in = self._with_kept_sources(named[index], job)
            return self._decisions[hand_in.assignment].about(hand_in)

        runs = run_class(plan.work, worker, cores, on_done, decided, elsewhere)
        return [replace(each, runs=own) for each, own in zip(named, runs, strict=True)]

    def _with_kept_sources(self, hand_in: HandIn, job: Job) -> HandIn:
        work = run_record.work_digest(job.sources)
        kept_as = run_record.keep_sources(self._folder, job.sources)
        earlier = tuple(sorted(self._old_names.get(work, set()) - {kept_as}))
        return replace(hand_in, work=work, kept_as=kept_as, kept_earlier_as=earlier)


def place_of_overrides(folder: Path, overrides: Path | None) -> Place | None:
    """None for the folder's own file."""
    own_file = overrides_in(folder)
    if overrides and not (own_file and own_file.samefile(overrides)):
        return Place.of(overrides, folder)
    return None


class ClassRun:
    """Making one reads and checks every decision, so that a faulty one stops the run at once."""

    def __init__(
        self, plan: Plan, folder: Path, overrides: Path | None, earlier: Sequence[str]
    ) -> None:
        """`earlier` names the assignments that the overrides were last used for, if known."""
        self._plan, self._folder, self._overrides = plan, folder, overrides
        self._hand_ins = [hand_in_of(submission, a.name) for a, submission in plan.work]
        self._previous = self._previous_hand_ins()
        ids = {each.name: test_ids(each) for each in plan.assignments}
        decisions = load_class_decisions(folder, overrides, self._hand_ins, ids, earlier=earlier)
        self._running = Running(folder, decisions, self._previous)

    def _previous_hand_ins(self) -> Sequence[HandIn]:
        """Nothing depends on them but the older names of the work, so any damage is passed over."""
        try:
            if not upgrading.is_from_1_1(self._folder):
                return run_record.load_record(self._folder).hand_ins
            hand_ins = upgrading.upgraded_hand_ins(self._folder, load_results(self._folder))
        except InputError:
            return ()
        upgrading.record_what_was_forgiven(self._folder, hand_ins)
        return hand_ins

    def run(
        self, worker: Worker, cores: int, on_done: Callable[[], None], elsewhere: Elsewhere | None
    ) -> ResultsFolder:
        hand_ins = self._running.run(self._plan, self._hand_ins, worker, cores, on_done, elsewhere)
        self._save(tuple(hand_ins), worker)
        # This reads the decisions again, as a TA may have gone on marking.
        at_hand = {each.name: each for each in self._plan.assignments}
        results = ResultsFolder(self._folder, cores=cores, worker=worker, at_hand=at_hand)
        results.write(always=True)
        return results

    def _save(self, hand_ins: tuple[HandIn, ...], worker: Worker) -> None:
        folder, assignments, overrides = self._folder, self._plan.assignments, self._overrides
        suites = {each.name: each for each in assignments}
        runs = ((suites[each.assignment], each.runs[0]) for each in hand_ins)
        circumstances = circumstances_of(runs, worker)
        record = RunRecord(
            format=run_record.FORMAT,
            assignments={each.name: run_record.place_of(each, folder) for each in assignments},
            overrides=place_of_overrides(folder, overrides),
            id=secrets.token_hex(8),
            circumstances=replace(
                circumstances, unclaimed=tuple(map(visible, self._plan.unclaimed))
            ),
            suites={each.name: GradedSuite.of(each) for each in assignments},
            hand_ins=hand_ins,
        )
        with locked(folder):
            run_record.replace_record(folder, record, self._previous)
