"""From paths and options to the list of who is graded on what."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from grader._base.errors import InputError
from grader._build.languages import LANGUAGES, SUFFIXES, files_in, has_main, language_of
from grader._intake.gather import gather
from grader._intake.identity import told_apart, with_replacements, with_roster
from grader._intake.layout import Batch, Survey, one_submission
from grader._intake.roster import Person
from grader._intake.submission import RefusedError, Submission
from grader._score.results import RESULTS_FILE
from grader._suite.assignment import Assignment, bundled, load_assignment, load_settings, locate


@dataclass(frozen=True)
class Plan:
    work: list[tuple[Assignment, Submission]]
    unclaimed: list[str]

    @property
    def assignments(self) -> list[Assignment]:
        return list({assignment.name: assignment for assignment, _ in self.work}.values())

    def may_be_a_class_in_one(self) -> bool:
        """One student with several programs is also how a class looks from too far up."""
        if len(self.work) != 1:
            return False
        try:
            files = gather(self.work[0][1], SUFFIXES).files
        except (RefusedError, OSError):
            return False
        return any(len(each.entries(files_in(each, files))) > 1 for each in LANGUAGES.values())

    def require_apart_from(self, out: Path) -> None:
        place = out.resolve()
        for _, submission in self.work:
            if any(place.is_relative_to(part.path) for part in submission.parts):
                raise InputError(
                    f"{out} is inside the work of {submission.student}, which grade never writes "
                    "to. Give another --out, or use `grade check` for one student."
                )


def open_assignment(name_or_folder: str, *, stale: bool = False) -> Assignment:
    return load_assignment(locate(name_or_folder), LANGUAGES, stale=stale)


def survey(
    scratch: Path, given: Assignment | None, roster: Sequence[Person] = (), out: Path | None = None
) -> Survey:
    """A results folder among the students' folders is not taken for one of them."""
    is_ours = out and out.is_dir() and ((out / RESULTS_FILE).exists() or not any(out.iterdir()))
    skip = [out.resolve()] if out and is_ours else []
    names = {name.lower() for name in (*bundled(), *([given.name] if given else []))}
    return Survey(names, SUFFIXES, has_main, scratch, {person.id for person in roster}, skip)


def plan(batches: Sequence[Batch], given: Assignment | None, roster: Sequence[Person] = ()) -> Plan:
    load = cache(open_assignment)
    classes: dict[str, list[Submission]] = {}
    unclaimed = [stray for batch in batches for stray in batch.strays]
    for batch in batches:
        folder = batch.place.name.lower()
        if given and folder != given.name.lower() and folder in bundled() and len(batches) > 1:
            unclaimed.append(f"{batch.place.name}/ (another assignment)")
            continue
        names = [given.name] * len(batch.submissions) if given else _inferred(batch)
        for name, submission in zip(names, batch.submissions, strict=True):
            classes.setdefault(name, []).append(submission)
    if not classes:
        places = ", ".join(str(batch.place) for batch in batches)
        raise InputError(
            f"There are no submissions in {places}. Give a folder with one folder, zip or source "
            "file per student, or an LMS download."
        )
    work = []
    for name, submissions in classes.items():
        assignment = (given or load(name)).require_cases()
        handed_in = with_replacements(submissions)
        everyone = told_apart(with_roster(handed_in, roster) if roster else handed_in)
        work += [
            (assignment, each) for each in sorted(everyone, key=lambda s: s.student.casefold())
        ]
    return Plan(work, unclaimed)


def class_or_student(path: Path, option: str | None, scratch: Path) -> tuple[Plan, bool]:
    """The plan, and whether it is a class: a download, or at least two programs side by side."""
    given = open_assignment(option) if option else None
    looking = survey(scratch, given)
    batches = looking.batches(path)
    programs = filter(looking.can_start, (s for batch in batches for s in batch.submissions))
    if any(batch.is_download for batch in batches) or len(list(islice(programs, 2))) == 2:
        return plan(batches, given), True
    submission = one_submission(path)
    return Plan([(assignment_for(path, submission, option), submission)], []), False


def assignment_for(path: Path, submission: Submission, option: str | None) -> Assignment:
    """For one student's work, where a folder's name is weaker evidence than the language."""
    name = option or _by_language(submission) or _inferred(Batch(path.resolve(), [submission]))[0]
    return open_assignment(name).require_cases()


def _inferred(batch: Batch) -> list[str]:
    names, count = bundled(), len(batch.submissions)
    if batch.place.name.lower() in names:
        return [batch.place.name.lower()] * count
    guesses = [_by_language(submission) for submission in batch.submissions]
    nearby = [folder.name.lower() for folder in batch.place.resolve().parents][:2]
    usual = [name for name, _ in Counter(filter(None, guesses)).most_common(1)]
    usual += [name for name in nearby if name in names] + (list(names) if len(names) == 1 else [])
    if not usual and count:
        has_source = any(_language(submission) for submission in batch.submissions)
        raise InputError(
            f"Cannot tell which assignment {batch.place} is for"
            f"{'' if has_source else ', as it holds no source files'}. "
            f"Check the path, or give --assignment with {', '.join(names)} or a folder."
        )
    # A download is for one assignment, whatever somebody uploaded to it.
    return [usual[0] if batch.is_download else guess or usual[0] for guess in guesses]


def _language(submission: Submission) -> str | None:
    try:
        language = language_of(gather(submission, SUFFIXES).files)
    except (RefusedError, OSError):
        return None
    return language.name if language else None


def _by_language(submission: Submission) -> str | None:
    language = _language(submission)
    fitting = [name for name, folder in bundled().items() if _language_in(folder) == language]
    return fitting[0] if len(fitting) == 1 else None


@cache
def _language_in(folder: Path) -> str:
    return load_settings(folder, LANGUAGES).language
