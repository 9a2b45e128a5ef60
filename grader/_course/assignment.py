"""An assignment folder, loaded and checked, and the assignments that come with grade."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from pathlib import Path

from grader._base.cache import PACKAGE
from grader._base.errors import InputError, nearest
from grader._base.files import read_bytes
from grader._base.yaml_schema import cut_texts_in, load_document
from grader._course.case import Case, read_cases
from grader._course.settings import BUILT_IN_LANGUAGES, FORMAT, Settings
from grader._course.suite import Suite

SETTINGS_FILE = "assignment.yaml"
FAULTS_FILE = "faults.yaml"
RULINGS_FILE = "rulings.md"
FEATURES_FILE = "case-features.txt"  # in a kit, where it stands in for the hidden cases
HIDDEN_FOLDER = "hidden"
PROVIDED_FOLDER = "provided"
_YAML = (".yaml", ".yml")
# The languages that each key can be given for.
_LANGUAGE_KEYS = {
    "standard": ("c", "cpp"),
    "compiler_flags": ("c", "cpp", "java"),
    "linker_flags": ("c", "cpp"),
    "jdk": ("java",),
}


class Feature(Enum):
    """Something that only some cases do. Students are told of it even if those are all hidden."""

    OWN_ARGUMENTS = "own-arguments"
    END_OF_INPUT = "end-of-input"
    WRITTEN_FILES = "written-files"
    EXIT_STATUS = "exit-status"

    def is_in(self, case: Case) -> bool:
        return {
            Feature.OWN_ARGUMENTS: bool(case.scenario.arguments),
            Feature.END_OF_INPUT: case.scenario.end_of_input,
            Feature.WRITTEN_FILES: bool(case.expected.writes),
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
            dropped=self.dropped,
        )

    def own_files(self) -> list[Path]:
        """Those that it was read from."""
        named = [SETTINGS_FILE, FAULTS_FILE, RULINGS_FILE, *self.checkers]
        named += [f"{PROVIDED_FOLDER}/{name}" for name in self.provided]
        return [*(self.folder / name for name in named), *case_files(self.folder)]

    def require_cases(self) -> "Assignment":
        """Refuse to grade while points hang on a group that has nothing to earn them with."""
        filled = {case.group for case in self.cases}
        for group in self.settings.groups:
            if group.points and not group.rules and group.name not in filled:
                raise InputError(
                    f"{self.folder / SETTINGS_FILE}: group '{group.name}' has points but no cases. "
                    f"Add one with `grade record {self.folder} --group {group.name}`, "
                    "or remove the group."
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


def locate(name_or_folder: str) -> Path:
    """A bare name means the bundled assignment, so that no folder nearby can stand in for it."""
    known = bundled()
    if name_or_folder in known:
        return known[name_or_folder]
    path = Path(name_or_folder)
    folder = path.parent if path.name == SETTINGS_FILE else path
    if (folder / SETTINGS_FILE).is_file():
        return folder
    advice = nearest(name_or_folder, [*known, *(f"./{each}" for each in local_assignments())])
    raise InputError(
        f"There is no assignment '{name_or_folder}'. Give one of {', '.join(known) or '(none)'}, "
        f"or a folder that holds {SETTINGS_FILE}. {advice}".rstrip()
    )


def load_settings(folder: Path) -> Settings:
    document = load_document(folder / SETTINGS_FILE)
    settings = document.read(Settings, newest=FORMAT)
    for key, problem in _settings_problems(settings):
        document.fail(document.find(key), problem)
    return settings


def _settings_problems(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each with the key that is at fault."""
    language = settings.language_name
    if isinstance(settings.language, str) and language not in BUILT_IN_LANGUAGES:
        advice = "For another, give its name, suffixes and commands: see docs/assignment.md."
        yield "language", f"'{language}' is not one of: {', '.join(BUILT_IN_LANGUAGES)}. {advice}"
    for key, languages in _LANGUAGE_KEYS.items():
        if getattr(settings, key) and language not in languages:
            yield key, f"'{key}' is for {' and '.join(languages)} only. Remove it."
    if not any(group.points for group in settings.groups):
        yield "groups", "no group has points. Give at least one some."
    if language != "java" and settings.rules:
        yield "groups", "structure rules work for Java only. Remove them."
    if odd := re.search(r"\{(?!file\}|seed\})\w+\}", " ".join(settings.arguments)):
        yield "arguments", f"{odd[0]} is neither {{file}} nor {{seed}}."
    for group in settings.groups:
        if problem := settings.compare_in(group.name).problem(piped=settings.is_piped):
            yield "compare", f"in group '{group.name}', {problem}"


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
    return warnings


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096).replace(b"\0", b"")  # which reads UTF-16 well enough


def files_under(place: Path) -> dict[str, bytes]:
    """A file, or a folder's files by their paths in it, without what editors leave behind."""
    if place.is_file():
        return {place.name: read_bytes(place)}
    paths = (path.relative_to(place) for path in sorted(place.rglob("*")) if path.is_file())
    return {
        str(path): read_bytes(place / path)
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def load_assignment(folder: Path, *, stale: bool = False, hidden: bool = True) -> Assignment:
    settings = load_settings(folder)
    paths = case_files(folder)
    chosen = [path for path in paths if hidden or path.parent == folder]
    cases, cut_texts = _load_cases(folder, chosen, settings, stale)
    return Assignment(
        folder=folder,
        settings=settings,
        cases=cases,
        provided=files_under(folder / PROVIDED_FOLDER),
        checkers=_load_checkers(folder, settings),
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


def _load_checkers(folder: Path, settings: Settings) -> dict[str, dict[str, bytes]]:
    checkers = {}
    for name in filter(None, (settings.compare_in(each.name).checker for each in settings.groups)):
        is_inside = folder.resolve() in (folder / name).resolve().parents
        checkers[name] = files_under(folder / name) if is_inside else {}
        if not checkers[name]:
            raise InputError(
                f"{folder / SETTINGS_FILE}: the checker '{name}' is no file or folder of files "
                f"inside {folder}. Check its path."
            )
    return checkers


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
    order = {group.name: place for place, group in enumerate(settings.groups)}
    return tuple(sorted(cases, key=lambda case: order[case.group])), warnings
