"""Which Python files start a program, and which ones it imports."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t][^\n(]*(?:\([^)]*\))?", re.MULTILINE)
_TEST = re.compile(r"^(import|from) (unittest|pytest)\b", re.MULTILINE)


def _imported_by(path: str, sources: Mapping[str, str]) -> list[str]:
    """A module beside the importer hides others of its name, unless their folder is named too."""
    words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(sources[path]))))
    named = [PurePosixPath(p) for p in sources if p != path and PurePosixPath(p).stem in words]
    folder = PurePosixPath(path).parent
    beside = {each.name for each in named if each.parent == folder}
    return [
        str(each)
        for each in named
        if each.parent == folder or each.name not in beside or each.parent.name in words
    ]


def entries(sources: Mapping[str, str]) -> list[str]:
    scripts = [p for p, text in sources.items() if not _TEST.search(text) and "__init__" not in p]
    imported = {other for path in scripts for other in _imported_by(path, sources)}
    return [p for p in scripts if p not in imported or "__main__" in sources[p]] or scripts


def needed_by(entry: str, sources: Mapping[str, str]) -> list[str]:
    used = [entry]
    for path in used:
        used += [other for other in _imported_by(path, sources) if other not in used]
    return used
