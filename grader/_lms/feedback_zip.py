"""Every student's feedback in one zip, named as the platform of their work takes it back."""

import io
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._base.facts import FlagKind
from grader._base.text import unique_slug
from grader._lms import brightspace, canvas, moodle
from grader._marking.results import Result, Status


@dataclass(frozen=True)
class FeedbackZip:
    data: bytes
    count: int
    platform: str  # empty if no platform takes it in bulk
    notices: list[str]


def _plain(result: Result) -> str:
    return f"{unique_slug(result.student)}.txt"


_NAMERS: dict[str, Callable[[Result], str | None]] = {
    "canvas": canvas.feedback_name,
    "moodle": moodle.feedback_name,
    "brightspace": brightspace.feedback_name,
}


def feedback_zip(results: Sequence[Result], feedback: Callable[[Result], str]) -> FeedbackZip:
    platforms = Counter(each.platform for each in results if each.platform in _NAMERS)
    platform = max(platforms, key=platforms.__getitem__, default="")
    buffer, notices = io.BytesIO(), []
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for result in results:
            name = _NAMERS[platform](result) if platform and result.platform == platform else None
            name = name if platform else _plain(result)
            if (why := _reason_to_hold_back(result)) or not name:
                why = why or "the platform has no upload of theirs to answer"
                notices.append(f"Left out, as {why}: {result.student}")
            else:
                archive.writestr(name, feedback(result))
        count = len(archive.namelist())
    return FeedbackZip(buffer.getvalue(), count, platform, notices)


def _reason_to_hold_back(result: Result) -> str:
    if result.is_unmarked:
        return "it is not yet marked"
    if result.score is None and not result.excused:
        return "the harness failed"
    if result.status is Status.REFUSED and not (result.adjustments or result.excused):
        return "the submission could not be opened"
    kinds = {flag.kind for flag in result.flag_facts}
    # A Moodle group's number may be a stranger's as a participant.
    is_unknown = result.platform == "moodle" and FlagKind.NOT_ON_ROSTER in kinds
    return (
        "it is not clear whose it is" if is_unknown or FlagKind.FITS_SEVERAL_PEOPLE in kinds else ""
    )
