"""Bringing the reports up to date while the desk goes on answering.

A large class takes seconds to write, and a thread would slow every page meanwhile. So another
process does it, from what is on disk. The decisions are there already, so nothing rests on it.
"""

import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

_SECONDS_BEFORE_WRITING = 2
# It imports from where we do, and so not from the current folder, which may be a student's.
_PROGRAM = """
import sys
folder, *sys.path[:] = sys.argv[1:]
import pathlib
from grader._grading.results_folder import ResultsFolder
ResultsFolder(pathlib.Path(folder)).write()
"""


class ReportWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()
        self._is_behind = False

    def write_soon(self) -> None:
        """When the typing pauses."""
        if self._timer:
            self._timer.cancel()
        self._is_behind = True
        self._timer = threading.Timer(_SECONDS_BEFORE_WRITING, self._write)
        self._timer.daemon = True
        self._timer.start()

    def _write(self) -> None:
        # The next page, or the desk's last writing, says what is wrong.
        with self._writing, suppress(OSError):
            if self._is_behind:
                self._is_behind = False
                subprocess.run(
                    [sys.executable, "-c", _PROGRAM, self._folder, *sys.path],
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    start_new_session=True,  # Ctrl-C is for the desk, which then waits for this
                    check=False,
                )

    def stop(self) -> None:
        """Waits for a writing that has begun, and begins no other until asked again."""
        self._is_behind = False
        with self._writing:
            pass
