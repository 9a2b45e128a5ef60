"""Reading assignment.yaml, and refusing keys that cannot go together."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from grader._base.errors import nearest
from grader._base.yaml_schema import load_document
from grader._course.file_names import (
    PROVIDED_FOLDER,
    SETTINGS_FILE,
)
from grader._course.python_settings import package_problem, version_problem
from grader._course.settings import BUILT_IN_LANGUAGES, FORMAT, SANITIZED_LANGUAGES, Group, Settings

# The languages that each key can be given for.
_LANGUAGE_KEYS = {
    "standard": ("c", "cpp"),
    "compiler_flags": ("c", "cpp", "java"),
    "linker_flags": ("c", "cpp"),
    "jdk": ("java",),
}


def load_settings(folder: Path) -> Settings:
    document = load_document(folder / SETTINGS_FILE)
    settings = document.read(Settings, newest=FORMAT)
    if isinstance(settings.language, str) and settings.language.lower() in BUILT_IN_LANGUAGES:
        settings = msgspec.structs.replace(settings, language=settings.language.lower())
    for key, problem in _settings_problems(settings):
        document.fail(document.find(key), problem)
    for place, group in enumerate(settings.groups):
        for index, rule in enumerate(group.rules):
            for problem in rule.problems(settings.language_name):
                node = document.find("groups", place, "rules", index)
                document.fail(node, f"in the rule '{rule.id}', {problem}")
    return settings


def _settings_problems(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each problem with the settings, after the key that is at fault."""
    language = settings.language_name
    if isinstance(settings.language, str) and language not in BUILT_IN_LANGUAGES:
        advice = "For another, give its name, suffixes and commands: see docs/assignment.md."
        yield "language", f"'{language}' is not one of: {', '.join(BUILT_IN_LANGUAGES)}. {advice}"
    for key, languages in _LANGUAGE_KEYS.items():
        if getattr(settings, key) and language not in languages:
            yield key, f"'{key}' is for {' and '.join(languages)} only. Remove it."
    if settings.python and (problem := version_problem(settings.python)):
        yield "python", problem
    yield from (("packages", each) for each in map(package_problem, settings.packages) if each)
    if not any(group.points for group in settings.groups):
        yield "groups", "no group has points. Give at least one some."
    if posixpath.normpath(settings.interactor).partition("/")[0] == PROVIDED_FOLDER:
        yield "interactor", f"students' programs can read {PROVIDED_FOLDER}/. Move it out of there."
    if settings.rules and language not in BUILT_IN_LANGUAGES:
        yield "groups", "rules work for Java, C, C++ and Python only. Use a `command` instead."
    if odd := re.search(r"\{(?!file\}|seed\})\w+\}", " ".join(settings.arguments)):
        yield "arguments", f"{odd[0]} is neither {{file}} nor {{seed}}."
    for group in settings.groups:
        if group.limits and group.rules:
            yield "groups", f"'{group.name}' has rules, which run nothing. Remove its 'limits'."
        if problem := settings.compare_in(group.name).problem(piped=settings.is_piped):
            yield "compare", f"in group '{group.name}', {problem}"
        yield from (("groups", problem) for problem in _memory_problems(group, settings))


def _memory_problems(group: Group, settings: Settings) -> Iterator[str]:
    if group.memory and settings.language_name not in SANITIZED_LANGUAGES:
        yield f"'memory' is for c and cpp only. Remove the group '{group.name}'."
    if group.must_free == "all" and not group.memory:
        yield f"'{group.name}' has 'must_free' but no 'memory'. Move it to a group that has."
    of_cases = [each.name for each in settings.groups if each.holds_cases]
    for name in (name for name in group.memory if name not in of_cases):
        advice = nearest(name, of_cases) or "Add one."
        yield f"'{group.name}' checks the memory of '{name}', which is no group of cases. {advice}"
