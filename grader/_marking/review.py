"""What TAs enter at the marking desk: one plain file for each student, under `review/`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated
from unicodedata import normalize

from msgspec import Meta, Struct

from grader._base.cache import digest
from grader._base.errors import InputError
from grader._base.text import unique_slug, visible
from grader._base.yaml_schema import load_document
from grader._intake.submission import Submission
from grader._marking.results import Comment

FORMAT = 1
REVIEW_FOLDER = "review"
_CLASS_FILE = "_class.yaml"
Reason = Annotated[str, Meta(min_length=1)]


class GroupMark(Struct, frozen=True, omit_defaults=True):
    items: tuple[str, ...] = ()  # ids, so that an item's value is the rubric's
    other: float = 0


class Mend(Struct, frozen=True, kw_only=True):
    work: str  # the digest of the hand-in that was edited
    deduction: Annotated[float, Meta(ge=0)] = 0
    reason: str = ""
    files: dict[str, str]  # those that were edited, in full

    @property
    def version(self) -> str:
        return digest(self.files)


class Change(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An adjustment or an extension."""

    reason: Reason
    points: float | None = None
    score: Annotated[float, Meta(ge=0)] | None = None
    days: Annotated[float, Meta(gt=0, le=3650)] | None = None
    until: datetime | None = None
    work: str | None = None  # the digest of the hand-in that it was made for, where that is known

    def __post_init__(self) -> None:
        if (self.points, self.score, self.days, self.until).count(None) != 3:
            raise ValueError("give one of 'points', 'score', 'days' and 'until'.")


class Review(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    student: str
    id: str = ""
    marks: dict[str, GroupMark] = {}
    marked_work: str = ""  # the digest of the hand-in whose marking was finished
    comment: str = ""
    line_comments: tuple[Comment, ...] = ()
    changes: tuple[Change, ...] = ()
    excused: str = ""
    settled: tuple[str, ...] = ()
    mend: Mend | None = None

    def mend_for(self, work: str) -> Mend | None:
        return self.mend if self.mend and self.mend.work == work else None


class ClassReview(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    dropped: dict[str, Reason] = {}  # by case
    kept: tuple[str, ...] = ()  # cases that nearly everyone fails, and that stay


@dataclass
class Reviews:
    """Those of one assignment."""

    folder: Path
    of_class: ClassReview = field(default_factory=lambda: ClassReview(format=FORMAT))
    by_student: dict[str, tuple[Path, Review]] = field(default_factory=dict)
    strays: list[Path] = field(default_factory=list)  # files of nobody in this run

    @property
    def class_file(self) -> Path:
        return self.folder / _CLASS_FILE

    def of(self, student: str, platform_id: str = "") -> tuple[Path, Review]:
        """The student's file and what it holds, or else where a new one would go."""
        if known := self.by_student.get(visible(student)):
            return known
        name = unique_slug(f"{student}-{platform_id}" if platform_id else student)
        return self.folder / f"{name}.yaml", Review(format=FORMAT, student=student, id=platform_id)


def review_files(results_folder: Path) -> list[Path]:
    paths = results_folder.glob(f"{REVIEW_FOLDER}/*/*.y*ml")
    return sorted(path for path in paths if not path.name.startswith("."))


def load_reviews(results_folder: Path, assignment: str, people: Iterable[Submission]) -> Reviews:
    reviews, people = Reviews(results_folder / REVIEW_FOLDER / assignment), list(people)
    for path in (path for path in review_files(results_folder) if path.parent == reviews.folder):
        if path == reviews.class_file:
            reviews.of_class = load_document(path).read(ClassReview, newest=FORMAT)
            continue
        review = load_document(path).read(Review, newest=FORMAT)
        if (student := _owner(review, people)) is None:
            reviews.strays.append(path)
        elif reviews.by_student.setdefault(student, (path, review))[0] != path:
            raise InputError(
                f"{reviews.by_student[student][0]} and {path} are both for {student}. "
                "Join them in one file, and remove the other."
            )
    return reviews


def _owner(review: Review, people: list[Submission]) -> str | None:
    """A platform's id outlasts a name. Any other id is only one roster's word."""

    def is_called(*names: str) -> bool:
        return normalize("NFC", review.student) in (normalize("NFC", visible(n)) for n in names)

    with_id = [each for each in people if review.id and visible(each.platform_id) == review.id]
    named = [
        each
        for each in people
        if is_called(each.student)
        and (each in with_id or not (review.id and each.platform and each.platform_id))
    ]
    fits = named or [each for each in with_id if each.platform or is_called(each.name)]
    return visible(fits[0].student) if len(fits) == 1 else None
