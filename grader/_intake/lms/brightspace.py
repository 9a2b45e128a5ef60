"""Brightspace: `<id>-<id> - <name> - <date> <time>`, as a folder or before ` - <file name>`."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path

from grader._base.facts import Flag, FlagKind
from grader._intake.lms.claims import Claim
from grader._intake.submission import Part

NAME = re.compile(
    r"(?P<first>\d+)(?:-(?P<second>\d+))? - (?P<name>.+?) ?- "
    r"(?P<date>[^-]{4,16}?\d{4}|\d{4}-\d\d-\d\d),? "
    r"(?P<hour>\d{1,2})[:_.h]?(?P<minute>\d\d)(?:[:_.]\d\d)?(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?: - (?P<file>.+))?"
)
_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")


def read(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    names = {entry: name for entry in entries if (name := NAME.fullmatch(entry.name))}
    # One number is the student's and one the assignment's, in an order that is not documented.
    firsts, students = ({name[part] for name in names.values()} for part in ("first", "name"))
    own = "second" if len(firsts) == 1 < len(students) else "first"
    claims = {entry: [_claim(entry, name, name[own] or "")] for entry, name in names.items()}
    comments: dict[Path, list[Claim]] = {e: [] for e in entries if e.name == "index.html"}
    return claims | comments if claims else {}


def _claim(entry: Path, name: re.Match[str], number: str) -> Claim:
    when = _when(name)
    return Claim(
        id=number,
        student=name["name"],
        part=Part(name["file"] or "", entry),
        submitted=when,
        joins_earlier=True,
        flag=None if when else Flag(FlagKind.UNREADABLE_DATE, (name["date"],)),
    )


def _when(name: re.Match[str]) -> datetime | None:
    hour = int(name["hour"])
    if name["half"]:
        hour = hour % 12 + 12 * (name["half"] in "Pp")
    for shape in _DATES:
        try:
            day = datetime.strptime(re.sub(r"[,.]|(?<=Sep)t\b", "", name["date"]), shape)
            return day.replace(hour=hour, minute=int(name["minute"]))
        except ValueError:
            continue
    return None
