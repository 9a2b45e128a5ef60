"""Blackboard: `<assignment>_<username>_attempt_<time>_<file name>`, with a receipt per attempt."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path

from grader._base.text import shared_length
from grader._intake.lms.claims import Claim, peek
from grader._intake.submission import Part

# The word `attempt` and the receipt's labels are translated, so these go by shape alone.
_TIME = r"\d{4}(?:-\d\d){5}"
NAME = re.compile(rf"(?P<head>.+?_.+?)_[^_\d]+_(?P<time>{_TIME})(?:_(?P<file>.+)|\.txt)")
_USERNAME = re.compile(r"[^:\n]+:.*\((.+)\)\s*$", re.MULTILINE)
_FILE_PAIR = re.compile(rf"^[ \t]+[^:\n]+: (.+)\n[ \t]+[^:\n]+: (.+_{_TIME}_.+)$", re.MULTILINE)


def read(entries: Sequence[Path], known_ids: Collection[str]) -> dict[Path, list[Claim]]:
    names = {entry: name for entry in entries if (name := NAME.fullmatch(entry.name))}
    usernames: dict[str, str] = {}
    originals: dict[str, str] = {}
    for entry, name in names.items():
        if not name["file"]:
            receipt = peek(entry)
            stated = _USERNAME.match(receipt)
            if stated and name["head"].endswith(f"_{stated[1]}"):
                usernames[name["head"]] = stated[1]
            originals |= {stored.strip(): real for real, stored in _FILE_PAIR.findall(receipt)}
    # With no receipt, the title is what all the names share.
    heads = [name["head"] for name in names.values()]
    title = "".join(heads[:1])[: shared_length(*heads)].rpartition("_")[0]
    claims = {}
    for entry, name in names.items():
        try:
            when = datetime.strptime(name["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        user = usernames.get(name["head"]) or name["head"][len(title) :].lstrip("_")
        file = originals.get(entry.name, name["file"] or "").replace("\\", "/").rpartition("/")[2]
        part = Part(file.strip(), entry) if name["file"] else None
        claims[entry] = [Claim(id=user, student=user, part=part, submitted=when)]
    return claims
