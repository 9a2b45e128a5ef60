"""Which Python files start a program, and which ones it imports."""

import re
import sys
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePosixPath

from grader._languages.project import is_named_main
from grader._languages.source_text import distance, is_named_as_a_test
from grader._languages.wanted_files import python_code

_IMPORT = re.compile(
    r"(?m)(?:^|(?<=[;:]))[ \t]*(?:from|import)[ \t](?:\\\n|[^\n(;])*(?:\([^)]*\))?"
)
_ASKS = re.compile(r"\binput\(|\bstdin\b")
# A statement at the top level that does more than define something.
_ACTS = re.compile(r"(?m)^((while|for|with)\b|[\w.]+\(|(?!def |class )\S.*\b(input\(|stdin\b))")
_DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +(\w+)", re.MULTILINE)
_CONSTANT = re.compile(r"^([A-Z]\w*) *=", re.MULTILINE)
_TEST = re.compile(r"^(import|from) (unittest|pytest)\b", re.MULTILINE)


def _imported_by(path: str, sources: Mapping[str, str]) -> list[str]:
    """The sources that a file imports.

    A module beside it hides others of its name, unless their folder is named too. So does one of
    Python's, unless the other defines something that is taken from it.
    """
    modules: set[str] = set()
    members: set[tuple[str, str]] = set()  # a package and a name in it. For dots alone it is ""
    for statement in _IMPORT.findall(python_code(sources[path])):
        first, *rest = re.findall(r"\w+", statement)
        if first == "from" and "import" in rest:
            packages, names = rest[: rest.index("import")], rest[rest.index("import") + 1 :]
            modules.update(packages)
            members |= {("".join(packages[-1:]), name) for name in names}
        else:
            modules.update(rest)
    folder = PurePosixPath(path).parent
    others = [PurePosixPath(p) for p in sources if p != path]
    beside = {each.stem for each in others if each.parent == folder}

    def is_meant(module: PurePosixPath) -> bool:
        if module.stem not in sys.stdlib_module_names:
            return True
        taken = re.findall(rf"\b{module.stem}\.(\w+)", sources[path])
        taken += [name for package, name in members if package == module.stem]
        text = sources[str(module)]
        return not set(taken).isdisjoint([*_DEFINITION.findall(text), *_CONSTANT.findall(text)])

    return [
        str(each)
        for each in others
        if not members.isdisjoint({(each.parent.name, each.stem), ("", each.stem)})
        or (each.stem in modules and each.parent == folder)
        or (each.stem in modules and each.parent.name in modules)
        or (each.stem in modules - beside and is_meant(each))
    ]


def entries(sources: Mapping[str, str]) -> list[str]:
    """The files that nothing imports, and imported ones that may be the program all the same."""
    sources = {path: python_code(text) for path, text in sources.items()}
    scripts = [p for p, text in sources.items() if not _is_a_test(p, text) and "__init__" not in p]
    imports = {path: _imported_by(path, sources) for path in scripts}

    def may_start(path: str) -> bool:
        importers = [each for each in scripts if path in imports[each]]
        if not importers or "__main__" in sources[path]:
            return True
        # The program runs when the student's own trial script imports it, or one of its helpers.
        users = (each for each in importers if not _is_a_trial(each, sources[each]))
        is_on_top = set(users) <= set(needed_by(path, sources))
        return is_on_top and bool(_ACTS.search(sources[path]))

    return list(filter(may_start, scripts)) or scripts


def _is_a_trial(path: str, text: str) -> bool:
    stem = PurePosixPath(path).stem
    is_named_so = is_named_as_a_test(stem) or re.match(r"(?i)try|check|scratch", stem)
    is_like_one = is_named_so or re.search(r"(?m)^assert\b", text)
    return bool(is_like_one) and not (is_named_main(path) or _ASKS.search(text))


def _is_a_test(path: str, text: str) -> bool:
    is_named_so = is_named_as_a_test(PurePosixPath(path).stem)
    has_tests = re.search(r"TestCase\b|\bdef test", text) and not _ASKS.search(text)
    return bool(_TEST.search(text)) and not is_named_main(path) and bool(is_named_so or has_tests)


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
