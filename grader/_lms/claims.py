"""What a file name says about whose it is."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from grader._base.facts import Flag, FlagKind
from grader._base.text import decode
from grader._intake import archives
from grader._intake.submission import Part, Submission

_ONE_SITTING = timedelta(minutes=10)


@dataclass(frozen=True, kw_only=True)
class Claim:
    id: str
    student: str
    part: Part | None  # None for a receipt or a text entry
    submitted: datetime | None = None
    late: bool = False
    flag: Flag | None = None
    joins_earlier: bool = False  # the platform splits files uploaded together into several attempts


Reader = Callable[[Sequence[Path], Collection[str]], dict[Path, list[Claim]]]
"""Given a download's top-level entries and the roster's ids, the entries that it understands."""


def peek(path: Path, most: int = 1 << 20) -> str:
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return decode(file.read(most))


def latest_attempts(
    platform: str, claims: Iterable[Claim], holds_work: Callable[[Path], bool]
) -> list[Submission]:
    by_student: dict[str, list[Claim]] = {}
    for claim in claims:
        by_student.setdefault(claim.id or claim.student, []).append(claim)
    return [_with_earlier(platform, own, holds_work) for own in by_student.values()]


def _with_earlier(
    platform: str, own: list[Claim], holds_work: Callable[[Path], bool]
) -> Submission:
    last = _latest(platform, own, holds_work)
    dated = [(claim.submitted, claim) for claim in own if claim.submitted]
    times = {
        when
        for when, claim in dated
        if when != last.submitted and claim.part and holds_work(claim.part.path)
    }
    earlier = (
        _latest(platform, [claim for when, claim in dated if when <= time], holds_work)
        for time in sorted(times)
    )
    return replace(last, earlier=tuple(earlier))


def _latest(platform: str, own: list[Claim], holds_work: Callable[[Path], bool]) -> Submission:
    # An attempt that holds only a comment or a PDF does not take the place of one with code.
    with_files = [claim for claim in own if claim.part]
    dated = (claim for claim in with_files if claim.submitted)
    with_code = [claim for claim in dated if claim.part and holds_work(claim.part.path)]
    best = with_code or with_files or own
    when = max((claim.submitted for claim in best if claim.submitted), default=None)
    latest = [claim for claim in own if claim.submitted == when]
    flags = [claim.flag for claim in own if claim.flag]
    if (attempts := len({claim.submitted for claim in own})) > 1:
        flags.append(Flag(FlagKind.SEVERAL_ATTEMPTS, (str(attempts), str(when))))
    parts = [claim.part for claim in latest if claim.part]
    if latest[0].joins_earlier and when and (earlier := _of_the_same_sitting(own, when, parts)):
        parts += earlier
        flags.append(Flag(FlagKind.ATTEMPTS_JOINED, (", ".join(part.name for part in earlier),)))
    return Submission(
        student=latest[0].student,
        parts=tuple(parts),
        platform=platform,
        platform_id=latest[0].id,
        upload=_upload_for_feedback(
            [claim.part.path for claim in latest if claim.part], holds_work
        ),
        submitted=when,
        late=any(claim.late for claim in latest),
        flags=tuple(dict.fromkeys(flags)),
    )


def _upload_for_feedback(uploads: Sequence[Path], holds_work: Callable[[Path], bool]) -> str:
    """The upload that feedback is to answer: a source file, or else an archive.

    Canvas shows feedback under the name of that upload.
    """

    def unfitness(path: Path) -> tuple[bool, bool]:
        is_code = holds_work(path) and not path.name.lower().endswith(archives.UNSUPPORTED)
        return not is_code, archives.is_archive(path.name)

    return min(uploads, key=unfitness).name if uploads else ""


def _of_the_same_sitting(own: list[Claim], last: datetime, taken: list[Part]) -> list[Part]:
    """Files that were uploaded shortly before the last one, and not again since."""
    names, found = {each.name for part in taken for each in _files_of(part)}, []
    dated = [(claim.submitted, claim.part) for claim in own if claim.submitted and claim.part]
    for when, part in sorted(dated, key=lambda pair: pair[0], reverse=True):
        if last - _ONE_SITTING <= when <= last:
            last = when
            found += [each for each in _files_of(part) if each.name not in names]
            names |= {each.name for each in found}
    return found


def _files_of(part: Part) -> list[Part]:
    is_folder = part.path.is_dir() and not part.path.is_symlink()
    return [Part(path.name, path) for path in sorted(part.path.iterdir())] if is_folder else [part]
