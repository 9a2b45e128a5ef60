"""A folder of pytest, unittest or JUnit files, as an assignment. No test is edited."""

import json
import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

import yaml

from grader._authoring.reference_sources import read_solution
from grader._authoring.scaffolding import StaffFiles, name_for, new_folder, reference_files
from grader._base.errors import InputError
from grader._base.files import read_bytes, write_together
from grader._base.text import counted, decode, listed, slug
from grader._course import pytest_settings
from grader._course.file_names import PROVIDED_FOLDER, SETTINGS_FILE
from grader._course.suite import HIDDEN_FOLDER
from grader._course.unit_test_files import (
    HIDDEN_ON_GRADESCOPE,
    SOURCE_SUFFIXES,
    code_among,
    is_only_for_hidden_tests,
    looks_like_tests,
    with_companions,
)
from grader._grading.planning import open_assignment
from grader._kinds.unit_tests import framework_for

_NOT_THE_COURSES = re.compile(r"(^|/)(\.|__pycache__|(venv|node_modules|target|build|out)/)")
_HIDDEN = re.compile(r"hidden|secret", re.IGNORECASE)
_OF_THE_TESTS = re.compile(r"(^|/)(conftest\.py$|tests?/)|(^|[/_])[Tt]est|[a-z]Test")
_WEIGHT = re.compile(r"@[\w.]*(weight|GradedTest)\(")
# Tests that were written for no limit may do much more than a case of ours.
_LIMITS = {"cpu_seconds": 10, "wall_seconds": 30}


def import_unit_tests(
    folder: Path, source: Path, language: str | None, solution: Path | None, staff: StaffFiles
) -> list[str]:
    """Make the assignment, and return what was and was not taken. Empty if there are no tests."""
    root = source if source.is_dir() else source.parent
    every = (str(path.relative_to(root)) for path in sorted(root.rglob("*")) if path.is_file())
    paths = (
        [p for p in every if not _NOT_THE_COURSES.search(p)] if root == source else [source.name]
    )
    found = {
        name: counts
        for name in SOURCE_SUFFIXES
        if language in (None, name) and (counts := _tests_by_file(root, paths, name))
    }
    if not found:
        return []
    if len(found) > 1:
        raise InputError(f"{source} holds tests in Java and in Python. Choose with --language.")
    ((language, counts),) = found.items()
    texts = {path: decode(read_bytes(root / path)) for path in counts}
    hidden = [p for p in counts if _HIDDEN.search(p) or HIDDEN_ON_GRADESCOPE.search(texts[p])]
    files, homes, taken = _laid_out(root, list(counts), hidden, SOURCE_SUFFIXES[language])
    jars = [path for path in paths if path.endswith(".jar")]
    files |= {f"{PROVIDED_FOLDER}/{Path(path).name}": read_bytes(root / path) for path in jars}
    reference = (
        reference_files(read_solution(solution, None)) if solution else _exercism_solution(root)
    )
    names = {posixpath.basename(path) for path in files} - {"__init__.py"}
    reference = {p: data for p, data in reference.items() if posixpath.basename(p) not in names}
    settings = {
        "format": 3,
        "name": name_for(folder),
        "title": name_for(folder),
        "language": language,
        "groups": _groups(counts, homes, hidden),
        "limits": _LIMITS,
        **({"reference": {"solution": "reference"}} if reference else {}),
    }
    text = yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, allow_unicode=True)
    with new_folder(folder) as draft:
        files |= reference | staff.files() | {SETTINGS_FILE: text.encode()}
        write_together((draft / name, data) for name, data in files.items())
        open_assignment(str(draft))
    notes = [
        f"Took {counted(sum(counts.values()), 'unit test')} "
        f"({sum(counts[path] for path in hidden)} hidden) "
        f"from {counted(len(counts), 'file')}, for a point each.",
        f"The language is {language}.",
    ]
    if by_mark := [path for path in hidden if not _HIDDEN.search(path)]:
        notes.append(
            f"A file is hidden whole, as some of its tests are on Gradescope: {listed(by_mark)}. "
            "To show the others, move them to a file in tests/."
        )
    if weighted := [path for path in counts if _WEIGHT.search(texts[path])]:
        notes.append(
            f"Not carried over: the points of single tests in {listed(weighted)}. "
            f"Give each file its points in {folder / SETTINGS_FILE}."
        )
    given = {posixpath.basename(path) for path in staff.files()}
    left = [p for p in paths if p.endswith(SOURCE_SUFFIXES[language]) and p not in taken]
    if left := [path for path in left if posixpath.basename(path) not in given]:
        notes.append(
            f"Left for students to hand in: {listed(left, 8)}. "
            f"Copy any that the course supplies to {folder / PROVIDED_FOLDER}."
        )
    return notes


def _tests_by_file(root: Path, paths: list[str], language: str) -> dict[str, int]:
    """How many tests each file has. Starter code is not parsed, as it need not be valid."""
    sources = {p: read_bytes(root / p) for p in paths if p.endswith(SOURCE_SUFFIXES[language])}
    files = {p: data for p, data in sources.items() if _is_of_the_tests(p, data)}
    settings = {
        p: read_bytes(root / p) for p in paths if Path(p).name in pytest_settings.FILE_NAMES
    }
    tests = framework_for(language).list_tests(list(files), files | settings)
    homes = [test.file for test in tests if not test.is_skipped]
    return {path: homes.count(path) for path in dict.fromkeys(homes)}


def _is_of_the_tests(path: str, data: bytes) -> bool:
    return looks_like_tests(path, decode(data)) or bool(_OF_THE_TESTS.search(path))


def _laid_out(
    root: Path, tests: list[str], hidden_tests: list[str], suffix: str
) -> tuple[dict[str, bytes], dict[str, str], set[str]]:
    """The assignment's files, where each file of tests has gone, and all that were taken."""
    files: dict[str, bytes] = {}
    homes: dict[str, str] = {}
    taken: set[str] = set()
    public = [path for path in tests if path not in hidden_tests]
    codes = [code_among(with_companions(root, each, ())) for each in (public, hidden_tests)]

    def is_secret(path: str) -> bool:
        is_so_named = path in hidden_tests or bool(_HIDDEN.search(path))
        return is_so_named or is_only_for_hidden_tests(path, *codes)

    for hidden, chosen in ((False, public), (True, hidden_tests)):
        own = {
            path: data
            for path, data in with_companions(root, chosen, ()).items()
            if (not path.endswith(suffix) or _is_of_the_tests(path, data))
            and (hidden or not is_secret(path))
        }
        common = PurePosixPath(posixpath.commonpath([posixpath.dirname(p) for p in own] or [""]))
        # Tests may import their helpers by the name of their folder.
        top = HIDDEN_FOLDER if hidden else "test" if common.name == "test" else "tests"
        inside = {path: str(PurePosixPath(path).relative_to(common)) for path in own}
        # A folder of data beside that of the tests stays there, as they may look for ../data.
        is_apart = not hidden and all(inside[path].startswith(f"{top}/") for path in chosen)
        for path, data in own.items():
            stays = is_apart and "/" in inside[path] and not path.endswith(suffix)
            is_in_place = stays or inside[path].startswith(f"{top}/")
            home = inside[path] if is_in_place else f"{top}/{inside[path]}"
            files[home] = data
            homes |= {path: home} if path in chosen else {}
        taken |= own.keys()
    return files, homes, taken


def _groups(
    counts: Mapping[str, int], homes: Mapping[str, str], hidden: list[str]
) -> list[dict[str, object]]:
    """A group for each public file, and one for all hidden files, as students see its name."""
    by_name: dict[str, list[str]] = {}
    for path in counts:
        name = slug(PurePosixPath(path).stem) or "tests"
        by_name.setdefault(HIDDEN_FOLDER if path in hidden else name, []).append(path)
    return [
        {
            "name": name,
            "points": sum(counts[path] for path in paths),
            "unit_tests": [homes[path] for path in paths],
        }
        for name, paths in by_name.items()
    ]


def _exercism_solution(root: Path) -> dict[str, bytes]:
    """The solution that an exercise of Exercism keeps, under the name that students give it."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        listed_files = json.loads((root / ".meta/config.json").read_bytes())["files"]
        examples = listed_files.get("example") or listed_files["exemplar"]
        return {
            f"reference/{Path(name).name}": (root / example).read_bytes()
            for name, example in zip(listed_files["solution"], examples, strict=True)
            if root.resolve() in (root / example).resolve().parents
        }
    return {}
