"""Finding an assignment's reference, and reading it as a submission."""

import importlib
import sys
from importlib.util import find_spec
from pathlib import Path

from grader._base.errors import InputError
from grader._base.text import WESTERN
from grader._course.assignment import Assignment
from grader._course.file_names import SETTINGS_FILE
from grader._course.settings import Settings
from grader._intake.gather import gather
from grader._intake.layout import one_submission
from grader._intake.submission import RefusedError, Sources
from grader._languages.python.sources import needed_by
from grader._languages.registry import source_suffixes


def package_of(assignment: Assignment) -> str:
    """The reference package's name, made importable, or nothing if the reference is a solution."""
    reference = assignment.settings.reference
    if reference is None:
        raise InputError(
            f"{assignment.folder / SETTINGS_FILE} names no reference. Put your solution in that "
            "folder, and add `reference: {solution: ITS_NAME}`."
        )
    if top := reference.package.partition(".")[0]:
        folder = str(assignment.folder.resolve())
        if (assignment.folder / top).is_dir() and folder not in sys.path:
            sys.path.insert(0, folder)
        if find_spec(top) is None:
            raise InputError(
                f"The reference of {assignment.name} is not installed; a student's kit has none. "
                "Use `grade check`, or install grade from the course's repository."
            )
    return reference.package


def sources_of(assignment: Assignment) -> Sources:
    """The reference as a submission."""
    package, settings = package_of(assignment), assignment.settings
    if not package:
        assert settings.reference
        return read_solution(assignment.folder / settings.reference.solution, settings)
    parts = package.split(".")
    root = Path(importlib.import_module(parts[0]).__path__[0]).parent
    files = {
        str(path.relative_to(root)): path.read_text()
        for depth in range(1, len(parts) + 1)
        for path in sorted(root.joinpath(*parts[:depth]).glob("*.py"))
    }
    needed = needed_by("/".join([*parts, "__main__.py"]), files)
    return Sources({n: text for n, text in files.items() if n in needed or "__init__" in n})


def read_solution(path: Path, settings: Settings | None) -> Sources:
    try:
        encoding = settings.encoding if settings else WESTERN
        sources = gather(one_submission(path), source_suffixes(settings), encoding)
    except RefusedError as refusal:
        raise InputError(f"Cannot use {path}: {refusal}.") from refusal
    if not sources.files:
        raise InputError(
            f"{path} holds no Java, C, C++ or Python source. Check the path, or for another "
            "language see docs/assignment.md."
        )
    return sources
