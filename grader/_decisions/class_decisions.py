"""Every decision about one assignment, from all the files that hold any, sorted by whose it is."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from grader._base.errors import InputError
from grader._base.files import Stamp, stamp_of
from grader._base.text import visible
from grader._decisions.overrides import load_overrides, load_rulings
from grader._decisions.review_files import read_review, review_files
from grader._decisions.saved import REVIEW_FOLDER, read_saved, saved_files
from grader._marking.decided import Decided
from grader._marking.decision import (
    AddPoints,
    Decision,
    Mend,
    RuleOnCase,
    RuleOnWording,
    SetScore,
    in_force,
)
from grader._marking.hand_in import HandIn

ByFile = dict[Path, Sequence[Decision[Any]]]


def decision_files(results: Path, assignment: str) -> list[Path]:
    folder = results / REVIEW_FOLDER / assignment
    return [*review_files(folder), *sorted(saved_files(folder))]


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
        self, by_file: ByFile, hand_ins: Sequence[HandIn], test_ids: Collection[str]
    ) -> None:
        self.warnings: list[str] = []
        self._by_student = _sorted_by_owner(by_file, _People(hand_ins), self.warnings)
        self.of_class = Decided(
            [
                each
                for each in self._by_student.get("", [])
                if not isinstance(each.what, RuleOnCase) or each.what.case in test_ids
            ]
        )
        self._teams: dict[str, list[str]] = {}
        for each in (each for each in hand_ins if each.upload):
            self._teams.setdefault(each.upload, []).append(each.student)

    def about(self, hand_in: HandIn) -> Decided:
        names, own = hand_in.work_names, self._by_student.get(hand_in.student, [])
        team_mends = self._mends_of_teammates(hand_in)
        # With 1.1.0 a TA had to see to each member, and may have done so by points.
        if any(not d.at and isinstance(d.what, Mend | AddPoints | SetScore) for d in own):
            team_mends = [each for each in team_mends if each.at]
        own = in_force([*own, *team_mends]) if team_mends else own
        own = [replace(d, work=hand_in.work) if d.work in names else d for d in own]
        return Decided([*self.of_class.decisions, *own], hand_in.work)

    def _mends_of_teammates(self, hand_in: HandIn) -> list[Decision[Any]]:
        """A team's upload is one piece of work."""
        return in_force(
            each
            for member in self._teams.get(hand_in.upload, [])
            for each in self._by_student.get(member, [])
            if isinstance(each.what, Mend) and each.work in hand_in.work_names
        )


def load_class_decisions(
    results: Path,
    overrides: Path | None,
    hand_ins: Sequence[HandIn],
    test_ids: Mapping[str, Collection[str]],
    *,
    earlier: Collection[str] | None = None,
    unsaved: ByFile | None = None,
) -> dict[str, ClassDecisions]:
    """For each assignment that `test_ids` has. See `load_overrides` for `earlier`."""
    earlier = test_ids.keys() if earlier is None else earlier
    typed = load_overrides(overrides, hand_ins, test_ids, earlier) if overrides else {}
    loaded = {}
    for name, ids in test_ids.items():
        by_file: ByFile = {overrides: typed[name]} if overrides else {}
        by_file |= read_decisions(results, name)
        folder = results / REVIEW_FOLDER / name
        by_file |= {path: own for path, own in (unsaved or {}).items() if folder in path.parents}
        loaded[name] = ClassDecisions(by_file, [h for h in hand_ins if h.assignment == name], ids)
    return loaded


def class_rulings(results: Path, overrides: Path | None, assignment: str) -> Decided:
    """What TAs have ruled on wording, for a command that has no class."""
    decisions = load_rulings(overrides, assignment) if overrides else []
    decisions += (each for own in read_decisions(results, assignment).values() for each in own)
    return Decided([each for each in in_force(decisions) if isinstance(each.what, RuleOnWording)])


class _People:
    def __init__(self, hand_ins: Sequence[HandIn]) -> None:
        self._by_name: dict[str, list[HandIn]] = {}
        self._by_id: dict[str, list[HandIn]] = {}
        for each in hand_ins:
            self._by_name.setdefault(normalize("NFC", each.student), []).append(each)
            self._by_id.setdefault(each.platform_id, []).append(each)

    def owner(self, decision: Decision[Any]) -> str | None:
        """A platform's id outlasts a name. Any other id is only one roster's word."""
        name, number = normalize("NFC", visible(decision.student)), decision.platform_id
        if not name:
            return ""  # the whole class
        named = [
            each
            for each in self._by_name.get(name, [])
            if not (number and each.platform and each.platform_id) or each.platform_id == number
        ]
        with_id = self._by_id.get(number, []) if number else []
        fits = named or [e for e in with_id if e.platform or normalize("NFC", e.name) == name]
        return fits[0].student if len(fits) == 1 else None


def _sorted_by_owner(
    by_file: ByFile, people: _People, warnings: list[str]
) -> dict[str, list[Decision[Any]]]:
    homes = {each.id: path for path, decisions in by_file.items() for each in decisions}
    _require_one_review_file_each(by_file, people)
    by_student: dict[str, list[Decision[Any]]] = {}
    strays: dict[str, Path] = {}
    for each in in_force(each for decisions in by_file.values() for each in decisions):
        if (student := people.owner(each)) is None:
            strays.setdefault(each.student, homes[each.id])
        else:
            by_student.setdefault(student, []).append(each)
    warnings += [
        f"{path} is not used, as its student, {visible(student)}, is not in this run."
        for student, path in strays.items()
    ]
    return by_student


def _require_one_review_file_each(by_file: ByFile, people: _People) -> None:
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
