"""Moodle: `<name>_<participant>_assignsubmission_file`, as a folder or as a prefix."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from grader._base.facts import Flag, FlagKind
from grader._intake.lms.claims import Claim
from grader._intake.submission import Part

NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_(?P<kind>[a-z]+)(?:_(?P<file>.*))?"
)


def read(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    return {entry: [_claim(entry, m)] for entry in entries if (m := NAME.fullmatch(entry.name))}


def _claim(entry: Path, name: re.Match[str]) -> Claim:
    is_file = name["kind"] == "file"
    return Claim(
        id=name["id"] or "",
        student=name["name"],
        part=Part(name["file"] or "", entry) if is_file else None,
        flag=None if is_file else Flag(FlagKind.ENTRY_NOT_GRADED, (name["kind"],)),
    )
