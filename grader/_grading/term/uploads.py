"""Every upload for one assignment, once: those in its downloads, and those in earlier ones.

A platform's download holds only each student's newest work, and often takes the place of the last
download on disk. So each upload gets a receipt, by which its kept sources are found again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.facts import Flag, FlagKind
from grader._base.text import visible
from grader._course.assignment import Assignment
from grader._grading import run_record
from grader._grading.planning import without_canvas_suffixes
from grader._grading.run_record import Intake, Receipt
from grader._grading.term.downloads import Download, platforms_order
from grader._intake.contents import contents_of
from grader._intake.submission import Submission
from grader._marking.hand_in import HandIn

EARLIER_RESULTS = "the earlier results"  # in place of the name of a download


def uploads_in(
    downloads: Sequence[Download], assignment: Assignment, before: Intake, results: Path
) -> list[Submission]:
    """Every upload, oldest first. One that is in several downloads is taken from the last."""
    found: dict[str, Submission] = {}
    places = {each.id: index for index, each in enumerate(before.receipts)}
    for download in downloads:
        attempts = [each for last in download.submissions for each in _attempts_in(last)]
        for each in without_canvas_suffixes(attempts, assignment):
            receipt = _receipt_for(each)
            first = found.pop(receipt, each)
            found[receipt] = replace(
                each,
                receipt=receipt,
                download=first.download or each.download,
                first_downloaded=first.first_downloaded or each.downloaded,
            )
            # In a new download, it is the newest again: the student may have gone back to it.
            if not download.is_loose and download.digest not in before.downloads:
                places.pop(receipt, None)
    gone = [each for each in before.receipts if each.download and each.id not in found]
    uploads: list[Submission] = []
    for each in found.values():
        while gone and places[gone[0].id] < places.get(each.receipt, len(before.receipts)):
            uploads.append(_kept(gone.pop(0), results))
        uploads.append(each)
    uploads += [_kept(each, results) for each in gone]
    return _with_what_each_replaces(uploads, before)


def _with_what_each_replaces(uploads: list[Submission], before: Intake) -> list[Submission]:
    """Tie each new folder to its student's newest upload, so that a later one still comes after."""
    in_order = sorted((u for u in uploads if u.platform), key=lambda u: platforms_order(u) or 0)
    newest = {each.platform_id: each.receipt for each in in_order}
    known = {each.id: each.in_place_of for each in before.receipts}
    return [
        each
        if each.platform
        else replace(each, in_place_of=known.get(each.receipt, newest.get(each.student, "")))
        for each in uploads
    ]


def _attempts_in(last: Submission) -> Iterator[Submission]:
    for each in (*last.earlier, last):
        flags = tuple(flag for flag in each.flags if flag.kind is not FlagKind.SEVERAL_ATTEMPTS)
        yield replace(
            each, flags=flags, earlier=(), download=last.download, downloaded=last.downloaded
        )


def _receipt_for(upload: Submission) -> str:
    whose = (upload.platform_id or upload.student).encode(errors="surrogateescape")
    when = platforms_order(upload)
    return digest(upload.platform, whose, when, contents_of(upload.parts).digest)


def _kept(receipt: Receipt, results: Path) -> Submission:
    """The upload for a receipt whose download is gone, from the copy in the results folder."""
    try:
        sources = run_record.kept_sources(results, receipt.kept_as)
    except InputError as error:
        raise InputError(
            f"The work of {receipt.student} from {receipt.download} is no longer in a download, "
            f"and its copy in {results} is lost. Put that download back, or give --afresh to "
            "grade only the downloads that are there."
        ) from error
    return Submission(
        student=receipt.student,
        platform=receipt.platform,
        platform_id=receipt.platform_id,
        upload=receipt.upload,
        submitted=receipt.submitted,
        late=receipt.late,
        flags=receipt.flags,
        download=receipt.download,
        downloaded=receipt.downloaded,
        receipt=receipt.id,
        kept=sources,
    )


def receipt_of(upload: Submission, kept_as: str) -> Receipt:
    return Receipt(
        id=upload.receipt,
        student=visible(upload.student),
        platform=upload.platform,
        platform_id=visible(upload.platform_id),
        upload=visible(upload.upload),
        submitted=upload.submitted,
        late=upload.late,
        flags=tuple(Flag(f.kind, tuple(map(visible, f.details))) for f in upload.flags),
        download=upload.download,
        downloaded=upload.downloaded,
        in_place_of=upload.in_place_of,
        kept_as=kept_as,
    )


def receipt_for_earlier(hand_in: HandIn) -> Receipt:
    """A receipt for work that was graded before its results joined the course."""
    return Receipt(
        id=digest(EARLIER_RESULTS, hand_in.student),
        student=hand_in.student.removesuffix(f" ({hand_in.platform_id})"),
        platform=hand_in.platform,
        platform_id=hand_in.platform_id if hand_in.platform else "",
        upload=hand_in.upload,
        submitted=hand_in.submitted,
        late=hand_in.late,
        flags=tuple(flag for flag in hand_in.flags if flag.kind is FlagKind.GROUP_WORK),
        download=EARLIER_RESULTS,
        kept_as=hand_in.kept_as,
    )
