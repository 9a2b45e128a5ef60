"""Every student's feedback in one zip, named as the platform of their work takes it back."""

import io
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._base.facts import FlagKind
from grader._base.text import unique_slug
from grader._lms import brightspace, canvas, moodle
from grader._lms.holding_back import reason_to_hold_back
from grader._marking.results import Grade


@dataclass(frozen=True)
class FeedbackZip:
    data: bytes
    count: int
    platform: str  # empty if no platform takes it in bulk
    notices: list[str]


def _plain(result: Grade) -> str:
    return f"{unique_slug(result.student)}.txt"


_NAMERS: dict[str, Callable[[Grade], str | None]] = {
    "canvas": canvas.feedback_name,
    "moodle": moodle.feedback_name,
    "brightspace": brightspace.feedback_name,
}


def feedback_zip(
    results: Sequence[Grade], feedback: Callable[[Grade], str], *, ignores_proposals: bool = False
) -> FeedbackZip:
    platforms = Counter(each.platform for each in results if each.platform in _NAMERS)
    platform = max(platforms, key=platforms.__getitem__, default="")
    buffer, notices = io.BytesIO(), []
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for result in results:
            name = _NAMERS[platform](result) if platform and result.platform == platform else None
            name = name if platform else _plain(result)
            why = reason_to_hold_back(result, ignores_proposals=ignores_proposals)
            if (why := why or _doubt_about_whose(result)) or not name:
                why = why or "the platform has no upload of theirs to answer"
                notices.append(f"Left out, as {why}: {result.student}")
            else:
                archive.writestr(name, feedback(result))
        count = len(archive.namelist())
    return FeedbackZip(buffer.getvalue(), count, platform, notices)


def _doubt_about_whose(result: Grade) -> str:
    kinds = {flag.kind for flag in result.flag_facts}
    # A Moodle group's number may be a stranger's as a participant.
    is_unknown = result.platform == "moodle" and FlagKind.NOT_ON_ROSTER in kinds
    return (
        "it is not clear whose it is" if is_unknown or FlagKind.FITS_SEVERAL_PEOPLE in kinds else ""
    )
