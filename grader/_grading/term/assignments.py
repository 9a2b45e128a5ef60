"""Reading a course's assignments, so that a fault in one does not stop the others."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from grader._base.errors import InputError
from grader._course.assignment import Assignment, load_assignment
from grader._course.file_names import SETTINGS_FILE
from grader._course.settings_file import load_settings
from grader._grading.term.scope import Scope
from grader._kinds.registry import folders_to_show


class CourseAssignments:
    def __init__(self, scope: Scope, load: Callable[[str], Assignment]) -> None:
        """`load` reads and checks an assignment, and is called for those that are to be graded."""
        folders = dict.fromkeys([*scope.course.assignment_folders(), *scope.entries])
        self.folders: dict[str, Path] = {}  # by the assignment's name
        self.at_hand: dict[str, Assignment] = {}
        self.problems: dict[str, Exception] = {}
        self._reader = load
        names = {folder: _name_in(folder) for folder in folders}
        # Of two with one name, the copy is the one whose folder is called something else.
        for folder in sorted(folders, key=lambda folder: names[folder] != folder.name):
            name = names[folder]
            if name in self.folders:
                problem = InputError(
                    f"{folder / SETTINGS_FILE} gives the name '{name}', which is that of "
                    f"{self.folders[name]}. Give each assignment its own `name`."
                )
                name = folder.name if folder.name not in self.folders else str(folder)
                self.problems[name] = problem
            elif scope.entries.get(folder):
                self.load(name, folder)
            self.folders[name] = folder

    def load(self, name: str, folder: Path) -> None:
        """Add an assignment to those to be graded, or note its problem."""
        try:
            assignment = self._reader(str(folder)).require_cases()
            folders_to_show(assignment.settings)
            self.at_hand[name] = assignment
        except InputError as error:
            self.problems[name] = error

    def every_working_one(self) -> dict[str, Assignment]:
        """Every assignment that can be read, whether or not it is being graded."""
        found = dict(self.at_hand)
        for name in self.folders.keys() - found.keys() - self.problems.keys():
            with suppress(InputError):
                found[name] = load_assignment(self.folders[name])
        return found


def _name_in(folder: Path) -> str:
    try:
        return load_settings(folder).name
    except InputError:
        return folder.name
