"""Finding and checking a course's pytest settings, in pytest.ini or the like."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from grader._base.errors import InputError
from grader._base.text import decode

# The files in the order that pytest tries them, each with the text that marks it as pytest's.
_SECTIONS = {
    "pytest.toml": "",
    "pytest.ini": "",
    "pyproject.toml": "[tool.pytest",
    "tox.ini": "[pytest]",
    "setup.cfg": "[tool:pytest]",
}
FILE_NAMES = tuple(_SECTIONS)
_ADDOPTS = re.compile(r"(?m)^addopts\s*[=:](.*(?:\n[ \t]+.*)*)")
_CHANGES_A_GRADE = re.compile(r"(?<![\w-])(-[kmW]|--(deselect|ignore|doctest)[\w-]*)")


def holds_settings(name: str, data: bytes) -> bool:
    return name in _SECTIONS and _SECTIONS[name] in decode(data)


def settings_for(test_file: str, files: Mapping[str, bytes]) -> str | None:
    """The nearest file of settings above a file of tests."""
    places = (above / name for above in PurePosixPath(test_file).parents for name in _SECTIONS)
    found = (p for p in places if str(p) in files and holds_settings(p.name, files[str(p)]))
    return next(map(str, found), None)


def is_named_by(setting: str, name: str, data: bytes) -> bool:
    """Whether pytest collects this name, by its `python_functions` or `python_classes`."""
    found = re.search(rf"(?m)^{setting}\s*[=:](.*(?:\n[ \t]+.*)*)", decode(data))
    if not found:
        return name.startswith("Test" if setting == "python_classes" else "test")
    value = re.sub(r"#.*", "", found[1]).strip()
    is_toml = value.startswith(("'", '"')) or re.match(r"\[\s*['\"]", value)
    words = (" ".join(re.findall(r"['\"](.*?)['\"]", value)) if is_toml else value).split()
    return any(name.startswith(word) or fnmatchcase(name, word) for word in words)


def require_no_choosing_options(path: str, data: bytes) -> None:
    """Refuse an `addopts` that chooses tests or changes their results.

    grade ignores `addopts`, as most of it is about reports or stops at the first failure.
    """
    if option := _CHANGES_A_GRADE.search(" ".join(_ADDOPTS.findall(decode(data)))):
        raise InputError(
            f"{path} has {option[0]} in its `addopts`, which grade does not use, so nothing was "
            "graded. Remove it. To leave a test out, mark it as skipped. To make a warning fail "
            "a test, use `filterwarnings`."
        )
