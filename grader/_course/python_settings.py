"""What the keys `python` and `packages` may hold."""

import re
import sys

_OLDEST = (3, 8)
_OLDEST_FOR_FUNCTIONS = (3, 10)  # as our own code then runs on the students' interpreter
_VERSION = r"\s*(===?|[~!<>]=|[<>])\s*[\w.*+!-]+\s*"
_REQUIREMENT = re.compile(rf"([a-zA-Z0-9][\w.-]*)\s*(\[[\w., -]+\])?({_VERSION}(,{_VERSION})*)?")


def as_numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def version_problem(version: str) -> str | None:
    if not re.fullmatch(r"\d\.\d{1,3}(\.\d{1,3})?", version, re.ASCII):
        return f'\'{version}\' is not one version of Python. Write it as "3.12" or "3.12.4".'
    if as_numbers(version) < _OLDEST:
        return f'grade runs Python 3.8 and later, not {version}. Choose one such as "3.12".'
    return None


def is_too_old_for_functions(version: str) -> bool:
    return bool(version) and as_numbers(version) < _OLDEST_FOR_FUNCTIONS


def package_problem(requirement: str) -> str | None:
    found = _REQUIREMENT.fullmatch(requirement)
    if not found or requirement.endswith((".whl", ".zip", ".gz", ".txt")):
        return (
            f"'{requirement}' is not a package's name. Write it as numpy or numpy==2.1.3, in "
            "quotes if it has a comma. For a wheel of your own, name its package here and its "
            "folder in PIP_FIND_LINKS."
        )
    if found[1].lower() in sys.stdlib_module_names:  # an index may hold anything under that name
        return f"'{found[1]}' comes with Python. Remove it from 'packages'."
    return None
