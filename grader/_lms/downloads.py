"""Recognising an LMS download by its file names. To add a platform, list its reader below."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from grader._intake.submission import Submission
from grader._lms import blackboard, brightspace, canvas, gradescope, moodle
from grader._lms.claims import Claim, Reader, latest_attempts

_READERS: dict[str, Reader] = {
    "gradescope": gradescope.read_download,
    "moodle": moodle.read_download,
    "blackboard": blackboard.read_download,
    "brightspace": brightspace.read_download,
    "canvas": canvas.read_download,
}


def recognise(
    entries: Sequence[Path], known_ids: Collection[str], holds_work: Callable[[Path], bool]
) -> tuple[list[Submission], list[Path]] | None:
    """The submissions and the entries that belong to nobody, if this is a download."""
    found: dict[str, dict[Path, list[Claim]]] = {
        platform: read(entries, known_ids) for platform, read in _READERS.items()
    }
    platform = max(found, key=lambda name: len(found[name]))
    strays = [entry for entry in entries if entry not in found[platform]]
    # One oddly named file does not turn a folder of students into a download.
    others = sum(entry.is_dir() or holds_work(entry) for entry in strays)
    if not found[platform] or others > len(found[platform]):
        return None
    claims = [claim for claims in found[platform].values() for claim in claims]
    return latest_attempts(platform, claims, holds_work), strays
