"""Building every program that a submission might mean."""

from collections.abc import Mapping

from msgspec import Struct

from grader._build.language import BuildFailure, Language, Program, Workshop
from grader._build.source_text import looks_spare

MOST_ENTRIES = 8


class Build(Struct, frozen=True):
    programs: tuple[Program, ...]  # the likeliest first
    failures: tuple[BuildFailure, ...]


def build_all(language: Language, workshop: Workshop, sources: Mapping[str, str]) -> Build:
    def unlikeliness(path: str) -> tuple[bool, int, str]:
        return looks_spare(path), -len(sources[path]), path

    entries = sorted(language.entries(sources), key=unlikeliness)[:MOST_ENTRIES]
    # With no main to be seen, the compiler's own complaint is the most useful thing to show.
    entries = entries or [min(sources, key=unlikeliness)]
    built = [language.build(workshop, sources, entry) for entry in entries]
    return Build(
        tuple(each for each in built if isinstance(each, Program)),
        tuple(each for each in built if isinstance(each, BuildFailure)),
    )
