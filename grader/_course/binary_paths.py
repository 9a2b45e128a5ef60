"""Where cases' binary files lie in an assignment's folder."""

import posixpath
from collections.abc import Iterable
from pathlib import Path

from grader._base.yaml_schema import Document
from grader._course.case import Case
from grader._course.suite import HIDDEN_FOLDER


def binary_files_of(cases: Iterable[Case]) -> dict[str, bytes]:
    """The cases' binary files, by their paths in the assignment's folder."""
    return {path_in_assignment(c, f.path): f.data for c in cases for f in c.binary_files}


def path_in_assignment(case: Case, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(case.file), path))


def check_binary_paths(folder: Path, document: Document, index: int, case: Case) -> None:
    """Refuse a binary file outside the assignment's folder, or a public case's hidden one.

    These files travel in the kit and the autograder, and a public case's are shown to students.
    """
    for file in case.binary_files:
        path = path_in_assignment(case, file.path)
        if path.startswith(("/", "..")) or not path.isprintable() or (folder / path).is_dir():
            problem = f"'{file.path}' is no file inside {folder}. Put it beside the cases."
        elif not case.hidden and (folder / path).resolve().is_relative_to(
            (folder / HIDDEN_FOLDER).resolve()
        ):
            problem = f"a public case would show '{file.path}'. Move the case or the file."
        else:
            continue
        document.fail(document.find("cases", index), problem)
