"""Whose programs `grade similar` compares."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import InputError
from grader._base.text import decode, visible
from grader._course.assignment import Assignment
from grader._decisions.teams import Upload, upload_key
from grader._grading import planning, run_record
from grader._intake.gather import gather
from grader._intake.layout import one_submission
from grader._intake.submission import RefusedError, Sources
from grader._languages.registry import source_suffixes
from grader._marking.results import RESULTS_FILE, Results, load_results
from grader._review.pairs import Pair, Side
from grader._review.similarity import Fingerprints, best_matches
from grader._review.teams import team_name, teams_in
from grader._sandbox.scratch import scratch_folder


@dataclass(frozen=True)
class _Work:
    student: str
    sources: Sources
    upload: Upload = ()
    every_upload: Collection[Upload] = ()  # of its students, whether it counts or not

    def is_by_the_team_of(self, other: "_Work") -> bool:
        """Different attempts of one team may count for its members."""
        return self.upload in other.every_upload or other.upload in self.every_upload


def similar_pairs(
    folder: Path,
    assignment: Assignment,
    earlier: Sequence[Path],
    starter: Sequence[Path],
    most: int,
    results: Results,
) -> list[Pair]:
    """Code in the `starter` paths, as in `provided/`, counts for nothing."""
    suffixes, encoding = source_suffixes(assignment.settings), assignment.settings.encoding
    works = list(_graded_in(folder, results, assignment.name))
    current = len(works)
    for path in earlier:
        found = [
            _Work(f"{visible(str(path))}: {w.student}", w.sources) for w in _found(path, assignment)
        ]
        if not found:
            raise InputError(f"There is no work for {assignment.name} in {path}. Check the path.")
        works += found
    staff = {
        p: decode(data, encoding)
        for p, data in assignment.provided.items()
        if p.endswith(tuple(suffixes))
    }
    for index, path in enumerate(starter):
        files = gather(one_submission(path), suffixes, encoding).files
        staff |= {f"{index}/{name}": text for name, text in files.items()}
    prints = [Fingerprints(work.sources.files) for work in works]

    def side(index: int, lines: dict[str, list[int]]) -> Side:
        return Side(
            works[index].student, run_record.keep_sources(folder, works[index].sources), lines
        )

    return [
        Pair(
            assignment.name, 100 * m.share, (side(m.first, m.lines[0]), side(m.second, m.lines[1]))
        )
        for m in (best_matches(prints, current, Fingerprints(staff), most) if current else ())
        if m.second >= current or not works[m.first].is_by_the_team_of(works[m.second])
    ]


def earlier_for_each(names: Sequence[str], earlier: Sequence[Path]) -> dict[str, list[Path]]:
    """Which of the `earlier` paths each assignment of a course is compared with."""
    places: dict[str, list[Path]] = {name: [] for name in names}
    for path in earlier:
        fitting = list(names)
        if len(names) > 1:
            held = load_results(path).assignments if (path / RESULTS_FILE).exists() else ()
            fitting = [each.name for each in held if each.name in places]
        if not fitting:
            raise InputError(f"Cannot tell which assignment {path} is for. Give --assignment NAME.")
        for name in fitting:
            places[name].append(path)
    return places


def _graded_in(folder: Path, results: Results, assignment: str) -> Iterator[_Work]:
    """Teammates share one upload, and are one work."""
    own = [each for each in results.submissions if each.assignment == assignment]
    uploads = {each.student: {upload_key(each.upload, each.flag_facts)} for each in own}
    has_attempts = any(each.attempts for each in own)
    for attempt in run_record.load_record(folder).hand_ins if has_attempts else ():
        if attempt.assignment == assignment and attempt.student in uploads:
            uploads[attempt.student].add(upload_key(attempt.upload, attempt.flags))
    for team in teams_in(each for each in own if each.work or each.sources):
        first = team[0]
        shown: Mapping[str, str] = first.sources  # all that 1.0.0 kept
        name = first.kept_as or first.work
        sources = run_record.kept_sources(folder, name) if name else Sources(shown)
        every = {upload for each in team for upload in uploads[each.student] if upload}
        yield _Work(team_name(team), sources, upload_key(first.upload, first.flag_facts), every)


def _found(path: Path, assignment: Assignment) -> Iterator[_Work]:
    """The programs in a results folder, a class or a download."""
    if (path / RESULTS_FILE).exists():
        results = load_results(path)
        names = [each.name for each in results.assignments]
        yield from _graded_in(path, results, names[0] if len(names) == 1 else assignment.name)
        return
    with scratch_folder() as scratch:
        plan, _ = planning.class_or_student(path, assignment, scratch)
        for _, submission in plan.work:
            with suppress(RefusedError):
                settings = assignment.settings
                sources = gather(submission, source_suffixes(settings), settings.encoding)
                yield _Work(visible(submission.student), sources)
