"""The pairs that `grade similar` found, as it stores them for a spreadsheet and for the desk."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader._base.errors import InputError
from grader._base.files import read_bytes, write_together
from grader._base.table import as_csv, escape_formula

FORMAT = 1
PAIRS_TABLE, _PAIRS_FILE = "similarity.csv", ".run/similarity.json"


class Side(Struct, frozen=True):
    student: str
    work: str
    lines: dict[str, list[int]]  # those that the other side has too, by file


class Pair(Struct, frozen=True):
    assignment: str
    percent: float
    sides: tuple[Side, Side]


class _File(Struct):
    format: int
    pairs: list[Pair]


def save_pairs(folder: Path, pairs: Sequence[Pair]) -> None:
    rows = [["student_a", "student_b", "similarity", "assignment", "shared_lines"]]
    for pair in pairs:
        lines = min(sum(map(len, side.lines.values())) for side in pair.sides)
        names = (escape_formula(side.student) for side in pair.sides)
        rows.append([*names, f"{pair.percent:.1f}", escape_formula(pair.assignment), str(lines)])
    text = as_csv(rows)
    table = text.encode("ascii" if text.isascii() else "utf-8-sig")
    stored = msgspec.json.encode(_File(FORMAT, list(pairs)))
    write_together([(folder / PAIRS_TABLE, table), (folder / _PAIRS_FILE, stored)])


def pairs_of_others(folder: Path, assignments: Sequence[str]) -> list[Pair]:
    """What was found in the other assignments. A file that cannot be read is simply made anew."""
    try:
        return [pair for pair in load_pairs(folder) or [] if pair.assignment not in assignments]
    except InputError:
        return []


def load_pairs(folder: Path) -> list[Pair] | None:
    if not (path := folder / _PAIRS_FILE).exists():
        return None
    try:
        stored = msgspec.json.decode(read_bytes(path), type=_File)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} cannot be read. Run `grade similar` again.") from error
    if stored.format > FORMAT:
        raise InputError(f"{path} is from a newer grade. Upgrade, or run `grade similar` again.")
    return stored.pairs
