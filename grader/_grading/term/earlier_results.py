"""What a course's results folder holds before a run, and how much of it is still valid."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from grader._base.files import stamp_of
from grader._course.assignment import Assignment
from grader._grading import run_record, upgrading
from grader._grading.course_people import Register
from grader._grading.run_record import CourseRecord, Place
from grader._grading.term import joining
from grader._grading.term.merging import Graded, graded_in
from grader._marking.hand_in import HandIn


class EarlierResults:
    def __init__(self, out: Path, working: Mapping[str, Assignment]) -> None:
        """`working` has every assignment of the course that can be read."""
        self._out, self._working = out, working
        self._joined: dict[str, Graded] = {}
        self._read()
        record = self.stored.record
        self.course = record.course if record and record.course else CourseRecord()
        self.hand_ins = list(self.stored.hand_ins)  # also those of folders that join

    def _read(self) -> None:
        self._stamp = stamp_of(run_record.record_file(self._out))
        self.stored = joining.stored_in(self._out, self._working)

    def read_again_if_changed(self) -> None:
        """Pick up another assignment that was graded meanwhile, from another terminal."""
        if stamp_of(run_record.record_file(self._out)) != self._stamp:
            self._read()

    @property
    def joined_folders(self) -> set[Path]:
        return {place.seen_from(self._out) for place in self.course.joined}

    def join(self, named: Sequence[Path]) -> list[Path]:
        """Bring in the named results folders, and any new one inside this one. Returns them all."""
        done = self.joined_folders
        inside = [each for each in joining.folders_inside(self._out) if each.resolve() not in done]
        folders = [
            f for f in dict.fromkeys([*named, *inside]) if f.resolve() != self._out.resolve()
        ]
        others = [joining.join(folder, self._out, self._working) for folder in folders]
        for each in others:
            self.hand_ins += each.hand_ins
            self._joined |= graded_in(each, self._out, is_joined=True)
        for each in (each for each in (self.stored, *others) if each.is_from_1_1):
            upgrading.record_what_was_forgiven(self._out, each.hand_ins)
        every = sorted(done | {each.resolve() for each in folders})
        self.course = structs.replace(
            self.course, joined=tuple(Place.of(f, self._out) for f in every)
        )
        return folders

    def graded(self, register: Register) -> dict[str, Graded]:
        """The earlier results by assignment, brought up to date with its folder and the roster."""

        def on_todays_roster(hand_in: HandIn) -> HandIn:
            return hand_in if hand_in.person in register.keys else register.identify(hand_in)

        found = self._joined | graded_in(self.stored, self._out, is_joined=False)
        for name, each in found.items():
            if name in self._working:
                each = replace(each, place=run_record.place_of(self._working[name], self._out))
            if each.intake.roster != register.digest:
                each = replace(each, hand_ins=list(map(on_todays_roster, each.hand_ins)))
            found[name] = each
        return found

    def with_known_lateness(self, hand_ins: Sequence[HandIn]) -> list[HandIn]:
        """The hand-ins, with the lateness that an earlier Moodle worksheet gave the same work."""
        known = {
            (each.assignment, each.platform_id, each.work): each
            for each in self.hand_ins
            if each.platform == "moodle" and each.late_by
        }
        return [
            structs.replace(each, late=True, late_by=then.late_by, own_due=then.own_due)
            if (then := known.get((each.assignment, each.platform_id, each.work)))
            else each
            for each in hand_ins
        ]
