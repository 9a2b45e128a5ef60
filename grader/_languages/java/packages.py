"""A class that an IDE put in another package than the course's files look in."""

import re
from collections.abc import Mapping

from grader._base.facts import Repair, RepairKind
from grader._languages.java.sources import Outline, outline
from grader._languages.project import Project


def in_the_drivers_package(project: Project, entry: str) -> tuple[dict[str, str], list[Repair]]:
    """The sources, without the student's packages if the driver could not see into them, or they
    could not see the course's classes."""
    sources = dict(project.sources)
    staff = " ".join(text for path, text in sources.items() if path in project.provided)
    if not staff:
        return sources, []
    packages = {path: outline(text).package for path, text in sources.items()}
    unknown = {
        name
        for name in packages.values()
        if name
        and not re.search(
            rf"(?<![\w.]){re.escape(name)}\.[A-Z*]|package {re.escape(name)}\b", staff
        )
    }
    stems = {path: path.rpartition("/")[2].removesuffix(".java") for path in sources}
    in_reach = {stems[path] for path in sources if not packages[path]}
    is_driven = entry in project.provided and not packages[entry]
    unseen = {
        packages[path]
        for path, stem in stems.items()
        if is_driven
        and packages[path] in unknown
        and stem not in in_reach
        and re.search(rf"\b{re.escape(stem)}\b", staff)
    }
    if any(_needs_a_staff_class(path, project) for path in sources if packages[path] in unknown):
        unseen = unknown  # as they may import from one another
    if not unseen:
        return sources, []
    names = "|".join(map(re.escape, unseen))
    lines = re.compile(rf"\bpackage[ \t]+({names})[ \t]*;|\bimport[ \t]+({names})\.(\w+|\*)[ \t]*;")
    moved = [path for path in sources if packages[path] in unseen]
    sources |= {
        path: lines.sub("", sources[path]) for path in sources if path not in project.provided
    }
    return sources, [Repair(RepairKind.PACKAGE_REMOVED, path) for path in moved]


def _needs_a_staff_class(path: str, project: Project) -> bool:
    """Whether the file uses a course class with no package, which it cannot name from a package."""
    outlines = {each: outline(text) for each, text in project.sources.items()}
    staff = (each for p, each in outlines.items() if p in project.provided and not each.package)
    own = {name for each in outlines.values() if each.package for name in each.types}
    imported = {name for _package, name in outlines[path].imports}
    return any(outlines[path].words & set(each.types) - own - imported for each in staff)


def in_the_tests_package(
    project: Project, sources: Mapping[str, str], entry: str
) -> tuple[dict[str, str], list[Repair]]:
    """The sources, with the entry's package moved to where the course's files look for its
    classes, if the work has nothing there. Every line keeps its number."""
    outlines = {path: outline(text) for path, text in sources.items()}
    own, staff = outlines[entry], [outlines[p] for p in sources if p in project.provided]
    wanted = {_looked_for_in(each, own) for each in staff if each.words.intersection(own.types)}
    if entry in project.provided or len(wanted) != 1 or own.package in wanted:
        return dict(sources), []
    (package,) = wanted
    theirs = {path: each for path, each in outlines.items() if path not in project.provided}
    is_taken = any(each.package == package and not each.is_test for each in theirs.values()) or any(
        each.package == package and set(each.types) & set(own.types) for each in outlines.values()
    )
    if is_taken or not package or package.startswith(("java.", "javax.", "org.junit")):
        return dict(sources), []
    moved = [path for path, each in theirs.items() if each.package == own.package]
    old = re.escape(own.package)
    lines = re.compile(rf"\bpackage[ \t]+{old}[ \t]*;|\bimport[ \t]+{old}\.(\w+|\*)[ \t]*;")
    texts = {path: f"package {package}; {lines.sub('', sources[path])}" for path in moved}
    return {**sources, **texts}, [Repair(RepairKind.PACKAGE_CHANGED, p, package) for p in moved]


def _looked_for_in(user: Outline, own: Outline) -> str:
    """The package in which a file of the course's looks for another file's classes."""
    for package, what in user.imports:
        parts = [*package.split("."), what]
        if named := [place for place, part in enumerate(parts) if part in own.types]:
            return ".".join(parts[: named[0]])
    is_named = bool(own.package) and set(own.package.split(".")) <= user.words
    return own.package if is_named else user.package
