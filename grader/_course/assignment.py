"""An assignment folder, loaded and checked, and the assignments that come with grade."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from pathlib import Path

from grader._base.cache import PACKAGE
from grader._base.errors import InputError, nearest
from grader._base.files import read_bytes
from grader._base.yaml_schema import cut_texts_in, load_document
from grader._course.binary_files import wanted_files
from grader._course.binary_paths import binary_files_of, check_binary_paths
from grader._course.case import Case, read_cases
from grader._course.file_names import (
    FAULTS_FILE,
    FEATURES_FILE,
    PROVIDED_FOLDER,
    RULINGS_FILE,
    SETTINGS_FILE,
)
from grader._course.settings import Settings
from grader._course.settings_file import load_settings
from grader._course.staff_files import load_checkers, load_command_files, load_provided
from grader._course.suite import HIDDEN_FOLDER, Suite
from grader._course.surroundings import course_assignments, surrounding_course
from grader._course.unit_test_files import load_test_files, tests_among_provided

_YAML = (".yaml", ".yml")


class Feature(Enum):
    """Something that only some cases do. Students are told of it even if those are all hidden."""

    OWN_ARGUMENTS = "own-arguments"
    END_OF_INPUT = "end-of-input"
    WRITTEN_FILES = "written-files"
    BINARY_FILES = "binary-files"
    EXIT_STATUS = "exit-status"

    def is_in(self, case: Case) -> bool:
        return {
            Feature.OWN_ARGUMENTS: bool(case.scenario.arguments),
            Feature.END_OF_INPUT: case.scenario.end_of_input,
            Feature.WRITTEN_FILES: bool(wanted_files(case.expected)),
            Feature.BINARY_FILES: bool(case.expected.binary_writes),
            Feature.EXIT_STATUS: case.expected.exit_status is not None,
        }[self]


@dataclass(frozen=True, kw_only=True)
class Assignment(Suite):
    """A suite, and the folder that it was read from."""

    folder: Path
    features: frozenset[Feature] = frozenset()  # that a graded case may have, hidden or not
    cut_texts: tuple[str, ...] = field(default=(), compare=False)  # warnings about its YAML

    @cached_property
    def suite(self) -> Suite:
        return Suite(
            settings=self.settings,
            cases=self.cases,
            provided=self.provided,
            checkers=self.checkers,
            test_files=self.test_files,
            command_files=self.command_files,
            dropped=self.dropped,
            chosen=self.chosen,
        )

    @property
    def is_in_a_kit(self) -> bool:
        return (self.folder / FEATURES_FILE).is_file()

    def own_files(self) -> list[Path]:
        """The files that the assignment was read from."""
        named = [SETTINGS_FILE, FAULTS_FILE, RULINGS_FILE, *self.checkers, *self.test_files]
        named += self.command_files
        named += [f"{PROVIDED_FOLDER}/{name}" for name in self.provided]
        named += binary_files_of(self.cases)
        return [*(self.folder / name for name in named), *case_files(self.folder)]

    def require_cases(self) -> "Assignment":
        """Refuse to grade while points hang on a group that has nothing to earn them with."""
        if self.is_in_a_kit:  # where a group of hidden cases is empty
            return self
        filled = {case.group for case in self.cases}
        for group in self.settings.groups:
            if group.points and group.holds_cases and group.name not in filled:
                raise InputError(
                    f"{self.folder / SETTINGS_FILE}: group '{group.name}' has points but no cases. "
                    f"Add one with `grade record {self.folder} --group {group.name}`, "
                    "or remove the group."
                )
            if group.points and group.memory and filled.isdisjoint(group.memory):
                raise InputError(
                    f"{self.folder / SETTINGS_FILE}: group '{group.name}' has points, but there "
                    f"are no cases in {', '.join(group.memory)}. Add one, or name another group."
                )
        return self

    def require_no_interactor(self, command: str) -> "Assignment":
        if self.settings.interactor:
            raise InputError(
                f"`grade {command}` cannot make cases for {self.name}: only its interactor knows "
                "what an input means. Write each case by hand, with the interactor's input as its "
                f"'stdin', and prove them with `grade audit {self.folder}`."
            )
        return self


def bundled_folder() -> Path:
    installed = PACKAGE / "_assignments"
    return installed if installed.is_dir() else PACKAGE.parent / "cases"


def bundled() -> dict[str, Path]:
    files = sorted(bundled_folder().glob(f"*/{SETTINGS_FILE}"))
    return {file.parent.name: file.parent for file in files}


def local_assignments() -> list[Path]:
    """Assignments in the current folder, or one below it."""
    files = [*Path().glob(SETTINGS_FILE), *sorted(Path().glob(f"*/{SETTINGS_FILE}"))]
    return [file.parent for file in files if file.parent.resolve() not in bundled().values()]


def named_assignment(name: str) -> Path | None:
    """The folder of the assignment with this name: in the course around us, or else bundled."""
    course = surrounding_course()
    return (course.assignment_folder(name) if course else None) or bundled().get(name)


def locate(name_or_folder: str) -> Path:
    """An assignment's folder. A known name wins, so that no folder nearby can stand in for it."""
    if named := named_assignment(name_or_folder):
        return named
    path = Path(name_or_folder)
    folder = path.parent if path.name == SETTINGS_FILE else path
    if (folder / SETTINGS_FILE).is_file():
        return folder
    known = [folder.name for folder in course_assignments()] or list(bundled())
    advice = nearest(name_or_folder, [*known, *(f"./{each}" for each in local_assignments())])
    raise InputError(
        f"There is no assignment '{name_or_folder}'. Give one of {', '.join(known) or '(none)'}, "
        f"or a folder that holds {SETTINGS_FILE}. {advice}".rstrip()
    )


def case_files(folder: Path) -> list[Path]:
    for path in folder.iterdir():
        is_cases = path.is_dir() or path.suffix.lower() in _YAML
        if is_cases and path.stem.lower() == HIDDEN_FOLDER != path.name:
            raise InputError(
                f"{path} would not be taken as hidden cases. "
                f"Put those in a folder called '{HIDDEN_FOLDER}', or rename this."
            )
    return [
        path
        for place in (folder, folder / HIDDEN_FOLDER)
        for path in sorted(place.glob("*"))
        if path.suffix.lower() in _YAML
        and not path.name.startswith(".")
        and path.name not in (SETTINGS_FILE, FAULTS_FILE)
    ]


def unused_files(assignment: Assignment) -> list[str]:
    """Warnings about files that look like cases or staff files, and are not taken as such."""
    folder, warnings = assignment.folder, []
    used = set(case_files(folder))
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        is_yaml = not set(map(str.lower, path.suffixes)).isdisjoint(_YAML)
        if path in used or any(part.startswith(".") for part in parts):
            continue
        if parts[0] == path.name != PROVIDED_FOLDER == path.name.lower():
            warnings.append(f"{path} is not used. Rename it to '{PROVIDED_FOLDER}'.")
        elif is_yaml and path.is_file() and re.search(rb"(?m)^cases:|\"cases\":", _start_of(path)):
            warnings.append(
                f"The cases in {path} are not used. Case files end in .yaml, and stand beside "
                f"{SETTINGS_FILE} or directly in {HIDDEN_FOLDER}/."
            )
    return warnings + [
        f"The tests in {folder / PROVIDED_FOLDER / path} are not run. Move the file to "
        f"{folder / 'tests'}, and give a group `unit_tests: [tests]`."
        for path in tests_among_provided(assignment.settings, assignment.provided)
    ]


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096).replace(b"\0", b"")  # which reads UTF-16 well enough


def load_assignment(folder: Path, *, stale: bool = False, hidden: bool = True) -> Assignment:
    settings = load_settings(folder)
    paths = case_files(folder)
    chosen = [path for path in paths if hidden or path.parent == folder]
    cases, cut_texts = _load_cases(folder, chosen, settings, stale)
    return Assignment(
        folder=folder,
        settings=settings,
        cases=cases,
        provided=load_provided(folder, settings),
        checkers=load_checkers(folder, settings),
        test_files=load_test_files(
            folder / SETTINGS_FILE,
            settings,
            hidden=hidden,
            in_a_kit=(folder / FEATURES_FILE).is_file(),
        ),
        command_files=load_command_files(folder, settings, hidden),
        # Cases that are left unread may do anything.
        features=_features(folder, cases) if chosen == paths else frozenset(Feature),
        cut_texts=(*cut_texts_in(folder / SETTINGS_FILE), *cut_texts),
    )


def _features(folder: Path, cases: tuple[Case, ...]) -> frozenset[Feature]:
    path = folder / FEATURES_FILE
    listed = read_bytes(path).split() if path.is_file() else []
    return frozenset(
        each for each in Feature if each.value.encode() in listed or any(map(each.is_in, cases))
    )


def _load_cases(
    folder: Path, paths: list[Path], settings: Settings, stale: bool
) -> tuple[tuple[Case, ...], list[str]]:
    """The cases, and the warnings about their files."""
    homes = {rule.id: folder / SETTINGS_FILE for rule in settings.rules}
    cases, warnings = [], []
    for path in paths:
        document = load_document(path)
        warnings += document.cut_texts()
        read = read_cases(document, settings, hidden=path.parent != folder, stale=stale)
        for index, case in enumerate(read):
            if case.id in homes:
                document.fail(
                    document.find("cases", index, "id"),
                    f"the id '{case.id}' is already used in {homes[case.id]}. Change one.",
                )
            homes[case.id] = path
            cases.append(replace(case, file=str(path.relative_to(folder))))
            check_binary_paths(folder, document, index, cases[-1])
    order = {group.name: place for place, group in enumerate(settings.groups)}
    return tuple(sorted(cases, key=lambda case: order[case.group])), warnings
