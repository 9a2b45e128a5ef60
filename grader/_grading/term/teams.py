"""Who was in which team for one assignment.

The roster has one column for teams, and they may change from one assignment to the next. So they
are copied to `results/teams/NAME.csv` when an assignment's team work is first graded.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader._base.files import write_file
from grader._base.table import as_csv
from grader._base.text import listed, visible
from grader._grading.course_people import Register, counterparts
from grader._intake.roster import Person, read_roster
from grader._marking.results import CoursePerson

TEAMS_FOLDER = "teams"


class KeptTeams:
    def __init__(self, out: Path, assignment: str, register: Register) -> None:
        self._file, self._assignment = out / TEAMS_FOLDER / f"{assignment}.csv", assignment
        self._kept = read_roster(self._file) if self._file.exists() else []
        self._register = register
        same = counterparts(self._kept, list(register.people))
        self._as_kept = {today: then.groups for then, today in same.items()}
        # With another id, the same name in the same team is still the same student.
        unmatched = {(row.name, row.groups) for row in self._kept if row not in same}
        for row in register.people.keys() - self._as_kept.keys():
            if (row.name, row.groups) in unmatched:
                self._as_kept[row] = row.groups
        # Somebody who joins one of these later had no part in its work.
        closed = {team for each in self._kept for team in each.groups}
        self.by_row = {row: self._as_kept.get(row, row.groups - closed) for row in register.people}

    @property
    def rows(self) -> dict[Person, list[CoursePerson]]:
        """The roster's rows, each with its team for this assignment, and the person that it is."""
        people = self._register.people.items()
        return {replace(row, groups=self.by_row[row]): [person] for row, person in people}

    def keep(self) -> None:
        """Write the file, if it lacks somebody who is in a team."""
        if new := [row for row, teams in self.by_row.items() if teams and row not in self._as_kept]:
            header = ("Name", "ID", "Login", "Group")
            write_file(self._file, as_csv([header, *map(_cells, (*self._kept, *new))]))

    def warnings(self) -> Iterator[str]:
        moved = [
            visible(row.name) for row in self._register.roster if row.groups != self.by_row[row]
        ]
        if moved:
            yield (
                f"{self._assignment} keeps the teams that it was first graded with, though the "
                f"roster now has another for {listed(moved)}. If those were wrong, correct or "
                f"remove {self._file}."
            )


def _cells(row: Person) -> tuple[str, ...]:
    login = min(row.aliases - {row.id}, key=lambda alias: (len(alias), alias), default="")
    return row.name, row.id, login, min(row.groups, default="")
