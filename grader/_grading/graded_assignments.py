"""The assignments that a results folder was graded on, as their files are now."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from grader._base.errors import InputError
from grader._base.files import stamp_of
from grader._course.assignment import Assignment, bundled, load_assignment, locate
from grader._course.file_names import SETTINGS_FILE
from grader._course.settings import Settings
from grader._course.settings_file import load_settings
from grader._grading import run_record
from grader._marking.results import load_results


class GradedAssignments:
    """Loads them. In a course, one that cannot be read is noted as broken, and stops no other."""

    def __init__(
        self, folder: Path, moved: str | None = None, at_hand: Mapping[str, Assignment] = {}
    ) -> None:
        """`moved` is where an assignment now is. Those `at_hand` need not be read again."""
        self.loaded: dict[str, Assignment] = {}
        self.settings: dict[str, Settings] = {}  # also of some that are broken
        self.broken: dict[str, str] = {}
        self.course = None
        places: Mapping[str, run_record.Place | None]
        if run_record.record_file(folder).exists():
            recorded = run_record.load_places(folder)
            places, self.course = recorded.assignments, run_record.course_of(folder, recorded)
        else:  # 1.0.0 did not note where they are
            places = dict.fromkeys(each.name for each in load_results(folder).assignments)
        if moved:
            given = load_assignment(locate(moved))
            at_hand = {**at_hand, given.name: given}
        self._files = [self.course.settings_file] if self.course else []
        for name, place in places.items():
            found = place.seen_from(folder) if place else bundled().get(name)
            self._load(name, at_hand[name].folder if name in at_hand else found, at_hand.get(name))
        self.stamp = self.stamp_now()

    def _load(self, name: str, found: Path | None, at_hand: Assignment | None) -> None:
        self._files += [found / SETTINGS_FILE] if found else []
        try:
            if not (found and found.exists()):
                advice = (
                    "Grade the class again, or, if the folder has only moved, name it once with "
                    "`grade review --assignment FOLDER`."
                )
                if self.course:
                    advice = "Put it back, or forget its results with `grade submissions --afresh`."
                raise InputError(f"Cannot find the folder of {name}. {advice}")
            self.loaded[name] = at_hand or load_assignment(found)
            # Staff may have edited the rubric or the late policy while the class was being graded.
            self.settings[name] = load_settings(found) if at_hand else self.loaded[name].settings
        except InputError as error:
            if not self.course:
                raise
            self.broken[name] = str(error)
            if found:
                with suppress(InputError):
                    self.settings[name] = load_settings(found)

    def stamp_now(self) -> object:
        """A value that changes when a late policy, a rubric or the course's settings may have."""
        return [stamp_of(path) for path in self._files]
