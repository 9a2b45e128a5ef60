"""One file of the results folder, before the work of making it is done."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class ReportFile:
    name: str  # its path in the folder
    content: Callable[[], str | bytes]
    # All that the content depends on. While that stays equal, a course keeps the file that it has.
    # A file with None is made every time.
    made_from: object = None
