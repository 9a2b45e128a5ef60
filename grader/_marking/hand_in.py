"""Who handed in what and when, with the runs of it."""

from datetime import datetime, timedelta

from msgspec import Struct

from grader._base.facts import Flag
from grader._marking.run import Run


class HandIn(Struct, frozen=True, kw_only=True):
    """All text is safe to print."""

    student: str
    name: str = ""  # on the roster
    assignment: str
    platform: str = ""
    platform_id: str = ""
    submitted: datetime | None = None
    late: bool = False
    late_by: timedelta | None = None
    upload: str = ""
    flags: tuple[Flag, ...] = ()

    # Only source files count, so that a file which a TA's trial leaves beside them is no new work.
    work: str = ""
    kept_as: str = ""  # a digest of the data files too, which is how 1.1.0 named the work
    kept_earlier_as: tuple[str, ...] = ()  # the same sources, with other data files

    runs: tuple[Run, ...] = ()

    @property
    def work_names(self) -> set[str]:
        """Every digest by which a decision may name this work."""
        return {self.work, self.kept_as, *self.kept_earlier_as}
