"""Building every program that a submission might mean."""

import re
from collections.abc import Mapping

from msgspec import Struct

from grader._build.language import BuildFailure, Language, Program, Workshop

MOST_ENTRIES = 8
_SPARE = re.compile(r"(?i)(?<![a-z])old|backup|copy|draft|scratch|test|hello|\bbak\b|\blab\d")


class Build(Struct, frozen=True):
    programs: tuple[Program, ...]  # the likeliest first
    failures: tuple[BuildFailure, ...]


def build_all(language: Language, workshop: Workshop, sources: Mapping[str, str]) -> Build:
    def unlikeliness(path: str) -> tuple[bool, int, str]:
        return bool(_SPARE.search(path)), -len(sources[path]), path

    entries = sorted(language.entries(sources), key=unlikeliness)[:MOST_ENTRIES]
    # With no main to be seen, the compiler's own complaint is the most useful thing to show.
    entries = entries or [min(sources, key=unlikeliness)]
    built = [language.build(workshop, sources, entry) for entry in entries]
    return Build(
        tuple(each for each in built if isinstance(each, Program)),
        tuple(each for each in built if isinstance(each, BuildFailure)),
    )
