"""A class in which everyone has slips, beside the same programs without them."""

import json
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.synthetic_class import make_piped_course
from benchmarks.timing import GRADE, JOBS, Row, beside, run, seconds
from grader._base.files import write_file
from grader._grading.planning import open_assignment

_ROUNDS = 3
_Edit = tuple[str, str]
# Each student has one of these sets, in turn.
_IN_GAME: Sequence[Sequence[_Edit]] = (
    [("Please enter", "Plese enter")],
    [("shots remaining", "shots left"), ("Map:", "Board:")],
    [("a coordinate", "a coordinate (row col)"), ("MISMATCH", "MISSMATCH")],
    [("Map:", "MAP:"), ("ship points", "ship pionts"), ("SYMBOL", "SIMBOL")],
)
_IN_FLEET: Sequence[Sequence[_Edit]] = (
    [("Board is invalid", "Board is invlaid")],
    [("incorrect format", "incorect format"), ("entries", "Entries")],
)
_IN_SUMS: Sequence[Sequence[_Edit]] = (
    [("print(sum", 'print("Sum:", sum'), ('printf("%d', 'printf("Sum: %d')],
    [("input()\n", 'input("How many? ")\n'), ('scanf("%d", &n)', 'puts("n?"); scanf("%d", &n)')],
)


def slips(size: int, folder: Path) -> Iterator[Row]:
    for label, name, edits in (("Java", "game", _IN_GAME), ("C++", "fleet", _IN_FLEET)):
        right = sorted(open_assignment(name).folder.glob("solutions/right/*"))
        yield _row(label, name, right, edits, size, folder / name)
    for language in ("python", "c"):
        assignment, students = make_piped_course(language, 1, folder / language)
        with (assignment / "assignment.yaml").open("a") as settings:
            settings.write("slips: {fee: 2, max_fees: 6}\n")
        label = f"Piped {language.title()}"
        yield _row(label, str(assignment), students, _IN_SUMS, size, folder / language)


def _row(
    label: str,
    assignment: str,
    right: Sequence[Path],
    edits: Sequence[Sequence[_Edit]],
    size: int,
    folder: Path,
) -> Row:
    for number, program, own in zip(range(size), cycle(right), cycle(edits)):
        for source in (path for path in program.rglob("*") if path.is_file()):
            comment = "#" if source.suffix == ".py" else "//"
            text = f"{comment} {number}\n{source.read_text()}"
            name = Path(f"student{number}", source.relative_to(program))
            write_file(folder / "right" / name, text)
            for old, new in own:
                text = text.replace(old, new)
            write_file(folder / "slips" / name, text)
    rounds = [
        (
            _timed(folder / "slips", assignment, 94, 99.99),
            _timed(folder / "right", assignment, 100, 100),
        )
        for _ in range(_ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    return beside(f"{label} class of {size}, all with slips", ours, "without", theirs)


def _timed(work: Path, assignment: str, least: float, most: float) -> float:
    out = work.with_name("results")
    options = ("--assignment", assignment, "--out", out, "-j", JOBS, "--no-cache")
    took = seconds(lambda: run(GRADE, work, *options))
    for each in json.loads((out / "results.json").read_text())["submissions"]:
        if not least <= each["score"] <= most:
            raise RuntimeError(f"{each['student']} has {each['score']}, so the time means nothing")
    return took
