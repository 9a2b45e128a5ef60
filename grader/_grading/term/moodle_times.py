"""How late each of a student's Moodle attempts was.

A download has no times, and a worksheet tells only when the newest work came. So what each
worksheet said is remembered, and where worksheet and download are out of step, the TA is asked.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from grader._base.facts import Flag, FlagKind
from grader._course.settings import LatePolicy
from grader._intake.roster import Person
from grader._intake.submission import Submission
from grader._intake.worksheet import Progress

_FROM_THE_WORKSHEET = (FlagKind.REOPENED, FlagKind.DRAFT)
# A zip is dated in the site's zone, and a worksheet in its reader's.
_WIDEST_ZONE_GAP = timedelta(hours=14)


class MoodleTimes:
    def __init__(
        self,
        late: LatePolicy | None,
        remembered: Mapping[str, Mapping[str, Progress]],
        older_worksheets: Sequence[Sequence[Person]],
    ) -> None:
        # For each upload's receipt, what a worksheet said of it, by the participant's number.
        self.statuses = {receipt: dict(rows) for receipt, rows in remembered.items()}
        self._late, self._due = late, late.due if late else None
        self._older: dict[str, dict[datetime, Progress]] = {}
        for row in (row for sheet in older_worksheets for row in sheet):
            if row.progress.has_work and row.progress.submitted:
                self._older.setdefault(row.id, {})[row.progress.submitted] = row.progress

    def applied_to(self, attempts: list[Submission]) -> list[Submission]:
        """One student's attempts, oldest first, each with its own lateness.

        They come in with the newest worksheet's lateness, which is true only of the last.
        """
        uploads = [each for each in attempts if each.platform == "moodle" and len(each.fits) == 1]
        if not (uploads and uploads[-1].fits[0].progress.has_status):
            return attempts
        row = uploads[-1].fits[0]
        said = self._earlier_statuses(uploads, row)
        timed = {
            upload.receipt: [self._earlier(upload, then, row.progress)]
            for upload, then in zip(uploads[:-1], said, strict=False)
        }
        timed[uploads[-1].receipt] = list(self._newest(uploads, said, row))
        return [each for attempt in attempts for each in timed.get(attempt.receipt, [attempt])]

    def _earlier_statuses(
        self, uploads: Sequence[Submission], row: Person
    ) -> list[Progress | None]:
        """What a worksheet said of each upload, where that is known.

        Older worksheets fill the gaps, if there is exactly one for each earlier hand-in.
        """
        said = [self.statuses.get(each.receipt, {}).get(row.id) for each in uploads]
        times = self._older.get(row.id, {})
        older = [times[when] for when in sorted(times) if when != row.progress.submitted]
        is_a_repeat = _was_handed_in_before(uploads[-1], row.progress)
        if len(older) in (len(uploads) - 1, len(uploads) - 1 + is_a_repeat):
            said[: len(older)] = [own or other for own, other in zip(said, older, strict=False)]
        return said

    def _newest(
        self, uploads: Sequence[Submission], said: Sequence[Progress | None], row: Person
    ) -> Iterator[Submission]:
        """The newest upload with its lateness: twice if it was handed in again, late."""
        upload, then, now = uploads[-1], said[-1], row.progress
        if not now.has_work or _is_about_earlier_work(now, uploads, said):
            yield self._untimed(upload, "the worksheet is older than the download")
        elif not then or then.submitted == now.submitted:
            self.statuses.setdefault(upload.receipt, {})[row.id] = now
            yield upload
        elif now.is_reopened:
            yield upload
        elif _may_hold(upload, now):  # the same files were handed in again
            yield from [self._earlier(upload, then, now)] if now.late_by(self._due) else []
            yield upload
        else:
            old = self._earlier(upload, then, now)
            yield replace(old, flags=(*old.flags, Flag(FlagKind.NOT_IN_DOWNLOAD)))

    def _earlier(self, upload: Submission, then: Progress | None, now: Progress) -> Submission:
        """An earlier upload with its lateness, from its status `then` and the student's `now`."""
        flags = tuple(flag for flag in upload.flags if flag.kind not in _FROM_THE_WORKSHEET)
        upload = replace(upload, flags=flags)
        known = [each for each in (then, now) if each and not each.is_reopened]
        if any(each.late_by(self._due) is None for each in known):
            return replace(upload, late=False, late_by=None)
        if then in known and then and then.due == now.due:  # with no new extension
            return replace(upload, late=True, late_by=then.late_by(self._due))
        return self._untimed(upload, "the worksheet tells only of a later attempt")

    def _untimed(self, upload: Submission, why: str) -> Submission:
        flags = (Flag(FlagKind.LATENESS_UNKNOWN, (why,)),) if self._late else ()
        return replace(upload, late=False, late_by=None, flags=(*upload.flags, *flags))


def _is_about_earlier_work(
    now: Progress, uploads: Sequence[Submission], said: Sequence[Progress | None]
) -> bool:
    """Whether the worksheet's row describes an upload before the newest one."""
    if not (now.submitted and uploads[1:]):
        return False
    if any(each and each.submitted == now.submitted for each in said[:-1]):
        return True
    before, after = (each.downloaded for each in uploads[-2:])
    # Zips of one date were packed again, and that date says nothing.
    if said[-2] or not (before and after and after - before > timedelta(hours=1)):
        return False
    return now.submitted.replace(tzinfo=None) <= before


def _was_handed_in_before(upload: Submission, now: Progress) -> bool:
    """Whether two downloads have these files, and the first is older than the newest hand-in."""
    first = upload.first_downloaded
    if not (first and now.submitted) or first == upload.downloaded:
        return False
    return first < now.submitted.replace(tzinfo=None)


def _may_hold(upload: Submission, now: Progress) -> bool:
    """Whether its download was made late enough to have the work that the worksheet tells of."""
    if not (upload.downloaded and now.submitted):
        return False
    return now.submitted.replace(tzinfo=None) <= upload.downloaded + _WIDEST_ZONE_GAP
