"""A class that an IDE put in a package, where the course's driver has none."""

import re

from grader._base.facts import Repair, RepairKind
from grader._languages.java.sources import outline
from grader._languages.project import Project


def in_the_drivers_package(project: Project, entry: str) -> tuple[dict[str, str], list[Repair]]:
    """The sources, without the student's packages if the driver could not see into them."""
    sources = dict(project.sources)
    staff = " ".join(text for path, text in sources.items() if path in project.provided)
    if entry not in project.provided or outline(sources[entry]).package:
        return sources, []
    packages = {path: outline(text).package for path, text in sources.items()}
    unknown = {
        name
        for name in packages.values()
        if name
        and not re.search(rf"\b{re.escape(name)}\.[A-Z*]|package {re.escape(name)}\b", staff)
    }
    stems = {path: path.rpartition("/")[2].removesuffix(".java") for path in sources}
    in_reach = {stems[path] for path in sources if not packages[path]}
    unseen = {
        packages[path]
        for path, stem in stems.items()
        if packages[path] in unknown
        and stem not in in_reach
        and re.search(rf"\b{re.escape(stem)}\b", staff)
    }
    if not unseen:
        return sources, []
    names = "|".join(map(re.escape, unseen))
    lines = re.compile(rf"\bpackage[ \t]+({names})[ \t]*;|\bimport[ \t]+({names})\.(\w+|\*)[ \t]*;")
    moved = [path for path in sources if packages[path] in unseen]
    sources |= {path: lines.sub("", sources[path]) for path in moved}
    return sources, [Repair(RepairKind.PACKAGE_REMOVED, path) for path in moved]
