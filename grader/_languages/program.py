"""What building gives."""

from msgspec import Struct

from grader._base.facts import Repair


class Program(Struct, frozen=True, kw_only=True):
    entry: str  # the file that holds main
    target: str  # what the language needs to start it
    files: dict[str, bytes]
    sources: tuple[str, ...]  # those that it was built from
    repairs: tuple[Repair, ...] = ()
    warnings: str = ""


class BuildFailure(Struct, frozen=True):
    entry: str
    errors: str


class Build(Struct, frozen=True):
    """Every program that a submission might mean, the likeliest first."""

    programs: tuple[Program, ...]
    failures: tuple[BuildFailure, ...]
