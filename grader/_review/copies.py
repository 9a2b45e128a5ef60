"""Whose programs `grade similar` compares."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import InputError
from grader._base.text import decode, visible
from grader._course.assignment import Assignment
from grader._grading import planning, run_record
from grader._intake.gather import gather
from grader._intake.layout import one_submission
from grader._intake.submission import RefusedError, Sources
from grader._languages.registry import source_suffixes
from grader._marking.results import RESULTS_FILE, Grade, load_results
from grader._review.pairs import Pair, Side
from grader._review.similarity import Fingerprints, best_matches
from grader._sandbox.scratch import scratch_folder


@dataclass(frozen=True)
class _Work:
    student: str
    sources: Sources


def similar_pairs(
    folder: Path,
    assignment: Assignment,
    earlier: Sequence[Path],
    starter: Sequence[Path],
    most: int,
) -> list[Pair]:
    """Code in the `starter` paths, as in `provided/`, counts for nothing."""
    suffixes, encoding = source_suffixes(assignment.settings), assignment.settings.encoding
    works = list(_graded_in(folder, assignment.name))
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
    ]


def _graded_in(folder: Path, assignment: str) -> Iterator[_Work]:
    """Teammates share one upload, and are one work."""
    teams: dict[object, list[Grade]] = {}
    for result in load_results(folder).submissions:
        if result.assignment == assignment and (result.work or result.sources):
            teams.setdefault(
                (result.upload, result.work) if result.upload else result.student, []
            ).append(result)
    for first, *others in teams.values():
        shown: Mapping[str, str] = first.sources  # all that 1.0.0 kept
        name = first.kept_as or first.work
        sources = run_record.kept_sources(folder, name) if name else Sources(shown)
        yield _Work(" + ".join(each.student for each in (first, *others)), sources)


def _found(path: Path, assignment: Assignment) -> Iterator[_Work]:
    """In a results folder, a class or a download."""
    if (path / RESULTS_FILE).exists():
        names = [each.name for each in load_results(path).assignments]
        yield from _graded_in(path, names[0] if len(names) == 1 else assignment.name)
        return
    with scratch_folder() as scratch:
        plan, _ = planning.class_or_student(path, assignment, scratch)
        for _, submission in plan.work:
            with suppress(RefusedError):
                settings = assignment.settings
                sources = gather(submission, source_suffixes(settings), settings.encoding)
                yield _Work(visible(submission.student), sources)
