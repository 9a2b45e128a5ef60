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
from grader._intake.identity import with_replacements
from grader._intake.submission import Submission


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
                each, receipt=receipt, download=first.download or each.download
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
    return uploads + [_kept(each, results) for each in gone]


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
        kept_as=kept_as,
    )


def with_replaced_uploads(uploads: Sequence[Submission]) -> list[Submission]:
    """A folder named by a platform's id takes the place of that student's newest upload."""
    newest = {each.platform_id: each for each in uploads if each.platform}
    older = [each for each in uploads if each.platform and newest[each.platform_id] is not each]
    if not any(each.student in newest for each in uploads if not each.platform):
        return list(uploads)
    rest = with_replacements([s for s in uploads if not s.platform or newest[s.platform_id] is s])
    is_replaced = (FlagKind.REPLACED_UPLOAD in (f.kind for f in each.flags) for each in rest)
    return older + [
        replace(each, kept=None, receipt=f"for {each.receipt}") if replaced else each
        for each, replaced in zip(rest, is_replaced, strict=True)
    ]
