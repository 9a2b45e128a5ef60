"""An assignment folder, loaded and checked, and the assignments that come with grade."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from grader._base.cache import PACKAGE, digest
from grader._base.errors import InputError, nearest
from grader._base.yaml_schema import load_document
from grader._suite.case import Case, read_cases
from grader._suite.settings import FORMAT, Group, Settings

SETTINGS_FILE = "assignment.yaml"
FAULTS_FILE = "faults.yaml"
RULINGS_FILE = "rulings.md"
HIDDEN_FOLDER = "hidden"


@dataclass(frozen=True)
class Assignment:
    folder: Path
    settings: Settings
    cases: tuple[Case, ...]

    @property
    def name(self) -> str:
        return self.settings.name

    @cached_property
    def fingerprint(self) -> str:
        cases = [(c.id, c.title, c.group, c.hidden, c.scenario, c.expected) for c in self.cases]
        return digest(self.settings, cases)

    @property
    def case_ids(self) -> list[str]:
        rules = [rule.id for group in self.settings.groups for rule in group.rules]
        return [case.id for case in self.cases] + rules

    def public(self) -> "Assignment":
        return replace(self, cases=tuple(case for case in self.cases if not case.hidden))

    def narrowed(self, cases: Collection[Case], rules: Collection[str] = ()) -> "Assignment":
        """Just these cases, the structure rules with these ids, and the groups that they are in."""
        filled = {case.group for case in cases}
        groups = (
            structs.replace(group, rules=tuple(rule for rule in group.rules if rule.id in rules))
            for group in self.settings.groups
        )
        kept = tuple(group for group in groups if group.name in filled or group.rules)
        return Assignment(self.folder, structs.replace(self.settings, groups=kept), tuple(cases))

    def group_named(self, name: str) -> Group:
        groups = {group.name: group for group in self.settings.groups}
        if name not in groups:
            raise InputError(f"{self.name} has no group '{name}'. {nearest(name, groups)}")
        return groups[name]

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


def load_settings(folder: Path, languages: Collection[str]) -> Settings:
    document = load_document(folder / SETTINGS_FILE)
    settings = document.read(Settings, newest=FORMAT)
    if settings.language not in languages:
        document.fail(
            document.find("language"),
            f"'{settings.language}' is not one of: {', '.join(languages)}.",
        )
    if not any(group.points for group in settings.groups):
        document.fail(document.find("groups"), "no group has points. Give at least one some.")
    if settings.language != "java" and any(group.rules for group in settings.groups):
        document.fail(document.find("groups"), "structure rules work for Java only. Remove them.")
    if odd := re.search(r"\{(?!file\}|seed\})\w+\}", " ".join(settings.arguments)):
        document.fail(document.find("arguments"), f"{odd[0]} is neither {{file}} nor {{seed}}.")
    return settings


def case_files(folder: Path) -> list[Path]:
    for path in folder.iterdir():
        is_cases = path.is_dir() or path.suffix.lower() in (".yaml", ".yml")
        if is_cases and path.stem.lower() == HIDDEN_FOLDER != path.name:
            raise InputError(
                f"{path} would not be taken as hidden cases. "
                f"Put those in a folder called '{HIDDEN_FOLDER}', or rename this."
            )
    return [
        path
        for place in (folder, folder / HIDDEN_FOLDER)
        for path in sorted(place.glob("*"))
        if path.suffix.lower() in (".yaml", ".yml")
        and not path.name.startswith(".")
        and path.name not in (SETTINGS_FILE, FAULTS_FILE)
    ]


def load_assignment(folder: Path, languages: Collection[str], *, stale: bool = False) -> Assignment:
    settings = load_settings(folder, languages)
    homes = {rule.id: folder / SETTINGS_FILE for group in settings.groups for rule in group.rules}
    cases = []
    for path in case_files(folder):
        document = load_document(path)
        read = read_cases(document, settings, hidden=path.parent != folder, stale=stale)
        for index, case in enumerate(read):
            if case.id in homes:
                document.fail(
                    document.find("cases", index, "id"),
                    f"the id '{case.id}' is already used in {homes[case.id]}. Change one.",
                )
            homes[case.id] = path
            cases.append(case)
    order = {group.name: place for place, group in enumerate(settings.groups)}
    return Assignment(folder, settings, tuple(sorted(cases, key=lambda case: order[case.group])))
