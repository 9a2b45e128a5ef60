"""Every decision about one assignment, from all the files that hold any, sorted by whose it is."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._base.errors import InputError
from grader._base.files import Stamp, stamp_of
from grader._base.text import visible
from grader._decisions.line_comments import at_its_text
from grader._decisions.overrides import (
    NO_COURSE,
    CourseNames,
    assignments_own_overrides,
    load_overrides,
    load_rulings,
)
from grader._decisions.owners import Owners
from grader._decisions.review_files import read_review, review_files
from grader._decisions.saved import REVIEW_FOLDER, read_saved, saved_files, saved_stamps
from grader._decisions.taking_back import still_in_force
from grader._decisions.teams import TEAM_WIDE, Upload, upload_key
from grader._marking.decided import Decided
from grader._marking.decision import (
    Decision,
    GiveTo,
    Mend,
    Remark,
    RuleOnCase,
    RuleOnWording,
    in_force,
)
from grader._marking.hand_in import HandIn

ByFile = dict[Path, Sequence[Decision[Any]]]


def decision_files(results: Path, assignment: str) -> list[Path]:
    folder = results / REVIEW_FOLDER / assignment
    return [*review_files(folder), *sorted(saved_files(folder))]


def decision_stamps(results: Path, assignment: str) -> dict[str, Stamp]:
    folder = results / REVIEW_FOLDER / assignment
    return {str(path): stamp_of(path) for path in review_files(folder)} | saved_stamps(folder)


def read_decisions(results: Path, assignment: str) -> ByFile:
    return {path: _read(path, stamp_of(path)) for path in decision_files(results, assignment)}


@lru_cache(maxsize=1 << 16)
def _read(path: Path, _stamp: Stamp) -> Sequence[Decision[Any]]:
    """The desk asks after every save, so a file is read again only if it has changed."""
    return read_saved(path) if path.suffix == ".json" else read_review(path)


def folders_with_decisions(results: Path) -> list[Path]:
    folders = sorted(results.glob(f"{REVIEW_FOLDER}/*"))
    return [each for each in folders if each.is_dir() and decision_files(results, each.name)]


def unused_folders(results: Path, assignments: Collection[str]) -> Iterator[str]:
    """A warning for each review folder of an assignment that is not among these."""
    for folder in folders_with_decisions(results):
        if folder.name not in assignments:
            yield (
                f"The marks in {folder} are not used, as no assignment in this run is called "
                f"'{folder.name}'. If it has a new name, give that name to the folder too."
            )


class ClassDecisions:
    def __init__(
        self,
        by_file: ByFile,
        hand_ins: Sequence[HandIn],
        test_ids: Collection[str],
        course: CourseNames = NO_COURSE,
    ) -> None:
        self._people, self._test_ids = Owners(hand_ins, course.people), test_ids
        _require_one_review_file_each(by_file, self._people)
        self._teams: dict[Upload, list[str]] = {}
        for each in hand_ins:
            if upload := upload_key(each.upload, each.flags):
                self._teams.setdefault(upload, []).append(each.student)
        self._sort(by_file)

    def _sort(self, by_file: ByFile) -> None:
        self.by_file = by_file
        self.warnings: list[str] = []
        self.by_student = _sorted_by_owner(by_file, self._people, self.warnings)
        self.of_class = Decided(
            [
                each
                for each in self.by_student.get("", [])
                if not isinstance(each.what, RuleOnCase) or each.what.case in self._test_ids
            ]
        )
        self._known: dict[tuple[str, int], tuple[HandIn, Decided]] = {}

    def with_save(self, path: Path, decisions: Sequence[Decision[Any]]) -> "ClassDecisions":
        """A copy with one more file. What is known of the students that it leaves alone is kept."""
        new = copy(self)
        new._sort({**self.by_file, path: decisions})
        before, after = self.by_student, new.by_student
        changed = {who for who in before.keys() | after.keys() if before.get(who) != after.get(who)}
        if "" not in changed:
            new._known = {
                key: (hand_in, decided)
                for key, (hand_in, decided) in self._known.items()
                if hand_in.student not in changed and changed.isdisjoint(self._team_of(hand_in))
            }
        return new

    def _team_of(self, hand_in: HandIn) -> list[str]:
        """The students whose latest upload is this one. They need not include `hand_in.student`."""
        return self._teams.get(upload_key(hand_in.upload, hand_in.flags), [])

    def owner(self, decision: Decision[Any]) -> str | None:
        """Empty for the whole class, and None for somebody who is not in it."""
        return self._people.owner(decision)

    def about(self, hand_in: HandIn) -> Decided:
        key = hand_in.student, hand_in.attempt
        known = self._known.get(key)
        if not (known and (known[0] is hand_in or known[0] == hand_in)):
            known = self._known[key] = hand_in, self._about(hand_in)
        return known[1]

    def _about(self, hand_in: HandIn) -> Decided:
        names, own = hand_in.work_names, self.by_student.get(hand_in.student, [])
        if shared := self._from_teammates(hand_in, own):
            own = in_force([*own, *shared])
        own = [replace(d, work=hand_in.work) if d.work in names else d for d in own]
        decisions = [*self.of_class.decisions, *own]
        decided = Decided(decisions, hand_in.work, self._is_mended_for_a_teammate(hand_in))
        return _with_comments_placed(decided, hand_in)

    def _is_mended_for_a_teammate(self, hand_in: HandIn) -> bool:
        """Whether a teammate has a mend of this work from 1.1.0, which is not shared."""
        return any(
            isinstance(each.what, Mend) and not each.at and each.work in hand_in.work_names
            for member in self._team_of(hand_in)
            if member != hand_in.student
            for each in self.by_student.get(member, [])
        )

    def _from_teammates(self, hand_in: HandIn, own: Sequence[Decision[Any]]) -> list[Decision[Any]]:
        """Teammates' decisions on this work that this member has no copy of, as when they joined
        the roster after the marking. A decision with no time is not shared: it is from 1.1.0,
        where each member was marked alone."""
        names, shared = hand_in.work_names, []
        held = [d.what for d in own if d.work in names or isinstance(d.what, Remark)]
        for member in self._team_of(hand_in):
            for each in self.by_student.get(member, []):
                is_on_the_work = isinstance(each.what, TEAM_WIDE) and each.work in names
                if each.at and is_on_the_work and each.what not in held:
                    held.append(each.what)
                    shared.append(each)
        return shared


def _with_comments_placed(decided: Decided, hand_in: HandIn) -> Decided:
    has_any = any(each.what.file for each in decided.of(Remark))
    if not (has_any and (runs := decided.runs_to_count(hand_in.runs))):
        return decided
    placed = [
        replace(d, what=at_its_text(d.what, runs[0].sources)) if isinstance(d.what, Remark) else d
        for d in decided.decisions
    ]
    return dataclasses.replace(decided, decisions=placed)


def load_class_decisions(
    results: Path,
    overrides: Path | None,
    hand_ins: Sequence[HandIn],
    test_ids: Mapping[str, Collection[str]],
    *,
    earlier: Collection[str] | None = None,
    course: CourseNames = NO_COURSE,
) -> dict[str, ClassDecisions]:
    """For each assignment that `test_ids` has. See `load_overrides` for `earlier`."""
    earlier = test_ids.keys() if earlier is None else earlier
    typed = load_overrides(overrides, hand_ins, test_ids, earlier, course) if overrides else {}
    own_files = assignments_own_overrides(results)
    loaded = {}
    for name, ids in test_ids.items():
        by_file: ByFile = {overrides: typed[name]} if overrides else {}
        theirs = [each for each in hand_ins if each.assignment == name]
        if own_file := own_files.get(name):
            by_file[own_file] = load_overrides(own_file, theirs, {name: ids}, course=course)[name]
        by_file |= read_decisions(results, name)
        loaded[name] = ClassDecisions(by_file, theirs, ids, course)
    return loaded


def class_rulings(results: Path, overrides: Path | None, assignment: str) -> Decided:
    """What TAs have ruled on wording, for a command that has no class."""
    files = filter(None, [overrides, assignments_own_overrides(results).get(assignment)])
    decisions = [each for path in files for each in load_rulings(path, assignment)]
    decisions += (each for own in read_decisions(results, assignment).values() for each in own)
    return Decided(
        [each for each in still_in_force(decisions) if isinstance(each.what, RuleOnWording)]
    )


def _sorted_by_owner(
    by_file: ByFile, people: Owners, warnings: list[str]
) -> dict[str, list[Decision[Any]]]:
    homes = {each.id: path for path, decisions in by_file.items() for each in decisions}
    by_student: dict[str, list[Decision[Any]]] = {}
    strays: dict[str, Path] = {}
    by_name_alone: dict[str, str] = {}
    for each in still_in_force(each for decisions in by_file.values() for each in decisions):
        if (student := people.owner(each)) is not None:
            by_student.setdefault(student, []).append(each)
            if people.has_another_id(student, each):
                by_name_alone.setdefault(student, each.person)
        elif not isinstance(each.what, GiveTo):
            strays.setdefault(each.student, homes[each.id])
    warnings += [
        f"{path} is not used, as its student, {visible(student)}, is not in this run."
        for student, path in strays.items()
    ]
    warnings += [
        f"{student} has a decision that was saved for that name with the id {visible(key)}, which "
        "is not on the roster. If that was a namesake, take it back at the desk."
        for student, key in by_name_alone.items()
    ]
    return by_student


def _require_one_review_file_each(by_file: ByFile, people: Owners) -> None:
    """Of two files from 1.1.0, nothing tells which is the later."""
    seen: dict[str, Path] = {}
    for path, decisions in by_file.items():
        is_review_file = path.suffix != ".json" and path.parent.parent.name == REVIEW_FOLDER
        student = people.owner(decisions[0]) if is_review_file and decisions else None
        if student and seen.setdefault(student, path) != path:
            raise InputError(
                f"{seen[student]} and {path} are both for {student}. "
                "Join them in one file, and remove the other."
            )
