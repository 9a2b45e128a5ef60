"""From paths and options to the list of who is graded on what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from grader._base.errors import InputError
from grader._base.text import decode
from grader._course.assignment import Assignment, bundled, load_assignment, locate
from grader._course.settings import CustomLanguage, Settings
from grader._course.settings_file import load_settings
from grader._intake.gather import gather
from grader._intake.identity import told_apart, with_replacements, with_roster
from grader._intake.layout import Batch, Survey, one_submission
from grader._intake.roster import Person
from grader._intake.submission import RefusedError, Submission
from grader._kinds.registry import require_distinct_ids
from grader._languages.registry import count_mains, language_of, own_language, source_suffixes
from grader._lms.canvas import with_original_names
from grader._lms.downloads import recognise
from grader._marking.results import RESULTS_FILE


@dataclass(frozen=True)
class Plan:
    work: list[tuple[Assignment, Submission]]
    unclaimed: list[str]

    @property
    def assignments(self) -> list[Assignment]:
        return list({assignment.name: assignment for assignment, _ in self.work}.values())

    def may_be_a_class_in_one(self) -> bool:
        """Whether the one student has several programs, as a class does if given from too far
        up."""
        if len(self.work) != 1:
            return False
        ((assignment, submission),) = self.work
        return count_mains(_source_files(submission, assignment.settings), assignment.settings) > 1

    def require_apart_from(self, out: Path) -> None:
        place = out.resolve()
        for _, submission in self.work:
            if any(place.is_relative_to(part.path) for part in submission.parts):
                raise InputError(
                    f"{out} is inside the work of {submission.student}, which grade never writes "
                    "to. Give another --out, or use `grade check` for one student."
                )


def open_assignment(name_or_folder: str, *, stale: bool = False) -> Assignment:
    assignment = load_assignment(locate(name_or_folder), stale=stale)
    require_distinct_ids(assignment)
    return assignment


def survey(
    scratch: Path, given: Assignment | None, roster: Sequence[Person] = (), out: Path | None = None
) -> Survey:
    """A `Survey` for this assignment, which skips a results folder among the students' own."""
    is_ours = out and out.is_dir() and ((out / RESULTS_FILE).exists() or not any(out.iterdir()))
    skip = [out.resolve()] if out and is_ours else []
    names = {name.lower() for name in (*bundled(), *([given.name] if given else []))}
    settings = given.settings if given else None

    def is_program(sources: Mapping[str, str]) -> bool:
        """Whether the sources have a main. If the course gives the main, any source will do."""
        has_driver = given is not None and given.has_a_driver
        return bool(sources) if has_driver else count_mains(sources, settings) > 0

    ids = {person.id for person in roster}
    return Survey(names, source_suffixes(settings), is_program, scratch, recognise, ids, skip)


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
        handed_in = with_replacements(without_canvas_suffixes(submissions, assignment))
        due = assignment.settings.late.due if assignment.settings.late else None
        everyone = told_apart(with_roster(handed_in, roster, due) if roster else handed_in)
        work += [
            (assignment, each) for each in sorted(everyone, key=lambda s: s.student.casefold())
        ]
    return Plan(work, unclaimed)


def without_canvas_suffixes(work: list[Submission], assignment: Assignment) -> list[Submission]:
    if all(each.platform != "canvas" for each in work):
        return work
    # Every place in which an assignment can name a file that students are to hand in.
    settings = assignment.settings
    texts = [settings.main, *settings.arguments]
    if isinstance(settings.language, CustomLanguage):
        texts += [str(settings.language.build), str(settings.language.run)]
    for name, content in assignment.provided.items():
        texts += [name, decode(content)]
    for case in assignment.cases:
        texts += [*(case.scenario.arguments or ()), *case.scenario.stdin]
    course_text = "\n".join(dict.fromkeys(texts))
    return [with_original_names(each, course_text) for each in work]


def class_or_student(path: Path, given: Assignment | None, scratch: Path) -> tuple[Plan, bool]:
    """The plan, and whether it is a class: a download, or at least two programs side by side."""
    looking = survey(scratch, given)
    batches = looking.batches(path)
    programs = filter(looking.can_start, (s for batch in batches for s in batch.submissions))
    if any(batch.is_download for batch in batches) or len(list(islice(programs, 2))) == 2:
        return plan(batches, given), True
    submission = one_submission(path)
    assignment = given.require_cases() if given else assignment_for(path, submission)
    return Plan([(assignment, submission)], []), False


def assignment_for(path: Path, submission: Submission) -> Assignment:
    """Infer the assignment of one student's work: by its language, or else its folder's name."""
    name = _by_language(submission) or _inferred(Batch(path.resolve(), [submission]))[0]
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
        has_source = any(_source_files(submission) for submission in batch.submissions)
        raise InputError(
            f"Cannot tell which assignment {batch.place} is for"
            f"{'' if has_source else ', as it holds no source files'}. "
            f"Check the path, or give --assignment with {', '.join(names)} or a folder."
        )
    # A download is for one assignment, whatever somebody uploaded to it.
    return [usual[0] if batch.is_download else guess or usual[0] for guess in guesses]


def _source_files(submission: Submission, settings: Settings | None = None) -> Mapping[str, str]:
    try:
        return gather(submission, source_suffixes(settings)).files
    except (RefusedError, OSError):
        return {}


def _by_language(submission: Submission) -> str | None:
    """The one bundled assignment that this work's language fits, if there is just one."""
    every = {name: _settings_in(folder) for name, folder in bundled().items()}
    fitting = fitting_assignments(submission, every)
    return fitting[0] if len(fitting) == 1 else None


def fitting_assignments(submission: Submission, choices: Mapping[str, Settings]) -> list[str]:
    """The names of the assignments that are in this work's language."""
    fitting = []
    read: dict[tuple[str, ...], Mapping[str, str]] = {}  # so that an archive is opened once
    for name, settings in choices.items():
        suffixes = tuple(sorted(source_suffixes(settings)))
        if suffixes not in read:
            read[suffixes] = _source_files(submission, settings)
        found, own = language_of(read[suffixes], settings), own_language(settings)
        if found and set(found.suffixes) <= set(own.suffixes):  # C++ takes C files too
            fitting.append(name)
    return fitting


_settings_in = cache(load_settings)
