"""Which column of a gradebook is which assignment's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader._base.errors import InputError, nearest
from grader._base.table import Table, folded


@dataclass(frozen=True)
class GradeColumns:
    """A gradebook, and those of its columns that hold an assignment's grades."""

    table: Table
    names: Mapping[int, Sequence[str]]  # each column's names, with its platform title first

    def chosen(self, title: str | None) -> int:
        """The column with this title, or the only one if no title is given."""
        path = self.table.path
        fitting = [
            i for i, own in self.names.items() if not title or folded(title) in map(folded, own)
        ]
        if len(fitting) == 1:
            return fitting[0]
        titles = [self.table.header[index] for index in fitting or self.names]
        if not titles:
            raise InputError(f"{path} has no assignment column. Create it on the platform first.")
        if title and not fitting:
            raise InputError(f"{path} has no column '{title}'. {nearest(title, titles)}")
        raise InputError(
            f"{path} has several assignments. Choose with --column: "
            + ", ".join(f"'{each}'" for each in titles)
        )


class Pairing:
    """Pairs a course's assignments with a gradebook's columns, by a whole name or title."""

    def __init__(
        self, columns: GradeColumns, titles: Mapping[str, str], stated: Mapping[str, str]
    ) -> None:
        """`titles` has each assignment's title by its name, and `stated` what --column says."""
        self._columns, self._stated = columns, {n: columns.chosen(t) for n, t in stated.items()}
        taken = set(self._stated.values())
        if len(taken) < len(self._stated):
            raise InputError("--column gives one column to two assignments. Give each its own.")
        self._fitting = {
            name: [i for i, own in columns.names.items() if _key(own[0]) in _keys(name, title)]
            for name, title in titles.items()
            if name not in stated
        }
        self._free = [index for index in columns.names if index not in taken]

    def column_of(self, name: str, *, takes_the_only_one: bool = False) -> int:
        if name in self._stated:
            return self._stated[name]
        header, path = self._columns.table.header, self._columns.table.path
        fitting = [index for index in self._fitting[name] if index in self._free]
        if not fitting and takes_the_only_one and len(self._columns.names) == 1:
            fitting = [index for index in self._free if not self._claims_on(index)]
        advice = f'Give --column {name}="TITLE"'
        if not fitting:
            spare = [self._columns.names[i][0] for i in self._free if not self._claims_on(i)]
            raise InputError(
                f"No column of {path} has its name or title. {advice}, or make that the `title` "
                f"in its assignment.yaml and grade it again. {nearest(name, spare)}".rstrip()
            )
        if len(fitting) > 1:
            titles = " and ".join(f"'{header[index]}'" for index in fitting)
            raise InputError(f"It fits {titles}. {advice} with one of those.")
        if rivals := [each for each in self._claims_on(fitting[0]) if each != name]:
            raise InputError(f"'{header[fitting[0]]}' fits {' and '.join(rivals)} too. {advice}.")
        return fitting[0]

    def _claims_on(self, column: int) -> list[str]:
        return [name for name, fitting in self._fitting.items() if column in fitting]


def _keys(*titles: str) -> set[str]:
    return set(filter(None, map(_key, titles)))


def _key(title: str) -> str:
    """`HW 1` is `hw1` and `Lab 3` is `lab-3`, but `lab 1 1` is not `lab 11`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", folded(title.replace("-", " ")))
