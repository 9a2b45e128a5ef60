"""Which Python files start a program, and which ones it imports."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePosixPath

from grader._languages.source_text import distance, is_named_as_a_test
from grader._languages.wanted_files import python_code

_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t][^\n(]*(?:\([^)]*\))?", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +(\w+)", re.MULTILINE)
_TEST = re.compile(r"^(import|from) (unittest|pytest)\b", re.MULTILINE)


def _imported_by(path: str, sources: Mapping[str, str]) -> list[str]:
    """The sources that a file imports.

    A module beside it hides others of its name, unless their folder is named too.
    """
    words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(python_code(sources[path])))))
    named = [PurePosixPath(p) for p in sources if p != path and PurePosixPath(p).stem in words]
    folder = PurePosixPath(path).parent
    beside = {each.name for each in named if each.parent == folder}
    return [
        str(each)
        for each in named
        if each.parent == folder or each.name not in beside or each.parent.name in words
    ]


def entries(sources: Mapping[str, str]) -> list[str]:
    sources = {path: python_code(text) for path, text in sources.items()}
    scripts = [p for p, text in sources.items() if not _TEST.search(text) and "__init__" not in p]
    imported = {other for path in scripts for other in _imported_by(path, sources)}
    return [p for p in scripts if p not in imported or "__main__" in sources[p]] or scripts


def needed_by(entry: str, sources: Mapping[str, str]) -> list[str]:
    used = [entry]
    for path in used:
        used += [other for other in _imported_by(path, sources) if other not in used]
    return used


def definitions(path: str, text: str) -> set[str]:
    """A file's functions and classes and its own module name, without the student's own tests."""
    stem, names = PurePosixPath(path).stem, _DEFINITION.findall(text)
    if not _TEST.search(text):
        return {*names, stem}
    others = {name for name in names if not is_named_as_a_test(name)}
    return {*others, stem} if others and not is_named_as_a_test(stem) else set()


def in_order_of_nearness(entry: str, paths: Iterable[str]) -> list[str]:
    """The entry, and then the other sources."""
    others = [path for path in paths if path.endswith(".py") and path != entry]
    return [entry, *sorted(others, key=partial(distance, to=entry))]
