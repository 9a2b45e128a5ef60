"""Every student's feedback in one zip, named as the platform of their work takes it back."""

import io
import tarfile
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from grader._base.facts import FlagKind
from grader._base.text import unique_slug
from grader._intake.archives import is_archive
from grader._lms import brightspace, canvas, moodle
from grader._lms.holding_back import CannotAnswerError, has_flag
from grader._lms.outgoing import Outgoing
from grader._lms.rows import has_work
from grader._marking.results import Grade
from grader._reports.queue import open_flags

_TAR_MODES: dict[str, Literal["w", "w:gz", "w:bz2", "w:xz"]] = {
    "tar": "w",
    "gz": "w:gz",
    "tgz": "w:gz",
    "bz2": "w:bz2",
    "xz": "w:xz",
}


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


def feedback_zip(outgoing: Outgoing) -> FeedbackZip:
    results = outgoing.grades
    platforms = Counter(each.platform for each in results if each.platform in _NAMERS)
    platform = max(platforms, key=platforms.__getitem__, default="")
    readers: dict[str, list[Grade]] = {}  # several, where a team gets one file
    left_out = []
    for result in results:
        try:
            readers.setdefault(_file_name(result, platform), []).append(result)
        except CannotAnswerError as error:
            why = outgoing.reason_to_hold_back(result)
            left_out.append((why or str(error), result))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, team in readers.items():
            try:
                archive.writestr(name, _packed(name, _text(team, outgoing)))
            except CannotAnswerError as error:
                left_out += [(str(error), result) for result in team]
        count = len(archive.namelist())
    notices = [f"Left out, as {why}: {result.student}" for why, result in left_out]
    return FeedbackZip(buffer.getvalue(), count, platform, notices)


def _file_name(result: Grade, platform: str) -> str:
    # Moodle's number says whose it is, even where a roster cannot.
    if has_flag(result, FlagKind.FITS_SEVERAL_PEOPLE) and result.platform != "moodle":
        raise CannotAnswerError("it is not clear whose it is")
    if not platform:
        return _plain(result)
    if result.platform == platform and (name := _NAMERS[platform](result)):
        return name
    raise CannotAnswerError("the platform has no upload of theirs to answer")


def _text(team: Sequence[Grade], outgoing: Outgoing) -> str:
    """The feedback in one file. A whole team reads it, so it must be the same for each member."""
    for result in team:
        if why := outgoing.reason_to_hold_back(result) or _doubt_about_absence(result, outgoing):
            raise CannotAnswerError(why)
    if len(team) == 1:
        return outgoing.feedback(team[0])
    names = (flag.details[0] for flag in team[0].flag_facts if flag.kind is FlagKind.GROUP_WORK)
    name = next(names, team[0].student)
    texts = {outgoing.feedback(replace(result, student=name, late_days=None)) for result in team}
    if len(texts) > 1:
        raise CannotAnswerError(
            f"{name} gets one file, and its members' feedback differs "
            "(use `grade export moodle --comments`)"
        )
    return texts.pop()


def _doubt_about_absence(result: Grade, outgoing: Outgoing) -> str:
    """Why a student should not be told that they handed in nothing, or ""."""
    if has_work([result]) or result.adjustments or result.excused:
        return ""
    if flags := open_flags(result, FlagKind.WORK_MAY_BE_ELSEWHERE):
        return f"the work of {flags[0].details[0]} may be theirs (see `grade review`)"
    return outgoing.why_work_may_yet_come(result)


def _packed(name: str, text: str) -> bytes:
    """The text, inside an archive if the name is that of one."""
    data, buffer = text.encode(), io.BytesIO()
    if not is_archive(name):
        return data
    if name.endswith(".zip"):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("feedback.txt", data)
    else:
        with tarfile.open(name, _TAR_MODES[name.rpartition(".")[2]], buffer) as tar:
            entry = tarfile.TarInfo("feedback.txt")
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
