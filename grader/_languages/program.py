"""What building gives."""

import posixpath
import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader._base.facts import Repair, RepairKind
from grader._languages.project import Project
from grader._languages.source_text import CODE_FILE


class Program(Struct, frozen=True, kw_only=True):
    entry: str  # the file that holds main, or in a library the one that the tests use most
    target: str  # what the language needs to start it
    files: dict[str, bytes]
    sources: tuple[str, ...]  # those that it was built from
    repairs: tuple[Repair, ...] = ()
    warnings: str = ""
    is_library: bool = False  # its functions and classes can be used, and it cannot be started
    errors_as_a_program: str = ""  # why it is one, if some case wanted its main
    codes: tuple[str, ...] = ()  # the cases' code that it was built with. An argument chooses one
    # If it opens files by `../`: the folder that it starts in, and the paths of the data outside
    # that, each with the name that a case's files have it under.
    start: str = ""
    around: dict[str, str] = {}

    def among_its_files(self, project: Project) -> "Program":
        """The program, set to start in its main file's folder if it looks for data above that."""
        start = posixpath.dirname(self.entry)
        if not (start and any('"../' in project.sources.get(p, "") for p in self.sources)):
            return self
        outside = (path for path in project.data if not path.startswith(f"{start}/"))
        around = {p: posixpath.relpath(p, posixpath.commonpath([p, start]) or ".") for p in outside}
        return replace(self, start=start, around=around) if around else self


class BuildFailure(Struct, frozen=True):
    entry: str
    errors: str


class Build(Struct, frozen=True):
    """Every program that a submission might mean, the likeliest first."""

    programs: tuple[Program, ...]
    failures: tuple[BuildFailure, ...]


def without_driver(
    built: Program | BuildFailure, entry: str, codes: Sequence[str]
) -> Program | BuildFailure:
    """Make a build of our driver for these `codes` look like a build of the student's `entry`."""
    included_from = re.compile(rf"(?m)^(In file included| +) from (.*/)?{CODE_FILE}\..*\n?")
    if isinstance(built, BuildFailure):
        return BuildFailure(entry, included_from.sub("", built.errors))
    return replace(
        built,
        entry=entry,
        codes=tuple(codes),
        sources=tuple(path for path in built.sources if path != built.entry),
        repairs=tuple(r for r in built.repairs if r.kind is not RepairKind.OWN_MAIN_UNUSED),
        warnings=included_from.sub("", built.warnings),
    )
