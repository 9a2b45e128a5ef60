"""What TAs enter at the desk, under `review/ASSIGNMENT/TA/`.

Each save is a new file with a name of its own, and is never written again. So folders can be copied
together or merged in git, in any direction and any number of times, and nothing is overwritten.
"""

import getpass
import os
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.files import Stamp, read_bytes, stamp_of
from grader._base.text import decode, slug
from grader._decisions.taking_back import TakeBack
from grader._marking.decision import AnyAct, Decision, What

FORMAT = 1
REVIEW_FOLDER = "review"


class _Header(Struct):
    format: int


class _File(Struct):
    format: int
    decisions: tuple[Decision[AnyAct | TakeBack], ...]


def login_name() -> str:
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "ta"


def new_decision(what: What, by: str, **about: Any) -> Decision[What]:
    now = datetime.now(timezone.utc)
    return Decision(id=secrets.token_hex(8), by=by, at=now, what=what, **about)


def as_file(folder: Path, decisions: Sequence[Decision[Any]]) -> tuple[Path, bytes]:
    """Where one save goes in an assignment's review folder, and its content."""
    first = decisions[0]
    when = f"{first.at:%Y%m%d-%H%M%S}-" if first.at else ""
    name = f"{when}{digest([each.id for each in decisions])[:12]}.json"
    text = msgspec.json.format(msgspec.json.encode(_File(FORMAT, tuple(decisions))))
    return folder / (slug(first.by) or "ta") / name, text + b"\n"


def saved_files(folder: Path) -> Iterable[Path]:
    return map(Path, saved_stamps(folder))


def saved_stamps(folder: Path | str) -> dict[str, Stamp]:
    """A stamp for each saved file, at any depth, as `review` is easily copied into `review`. The
    paths are plain text, as the desk asks this of thousands of files for each page."""
    stamps: dict[str, Stamp] = {}
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                stamps |= saved_stamps(entry.path)
            elif entry.name.endswith(".json") and not entry.name.startswith("."):
                stamps[entry.path] = stamp_of(entry)
    return stamps


def read_saved(path: Path) -> tuple[Decision[Any], ...]:
    text = decode(read_bytes(path))
    try:
        if msgspec.json.decode(text, type=_Header).format > FORMAT:
            raise InputError(f"{path} is from a newer grade. Upgrade grade.")
        return msgspec.json.decode(text, type=_File).decisions
    except msgspec.DecodeError as error:
        raise InputError(
            f"{path} is damaged ({error}), and may hold a TA's marks. Copy it again from that "
            "TA, or move it out of the folder."
        ) from error
