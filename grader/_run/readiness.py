"""Seeing in /proc that a program is waiting for input, whatever its prompt and however slow it is.

It is waiting when nothing typed is still unread and one of its threads sleeps in a read of the
terminal. Where /proc does not tell, `_sandbox/inside/job_control.py` does the same job.
"""

import os

from grader._run.terminal import Terminal
from grader._sandbox.inside.processes import children
from grader._sandbox.system import READ_CALLS

_DEV_TTY = os.makedev(5, 0)


class ReadWatcher:
    def __init__(self, supervisor: int, terminal: Terminal) -> None:
        self._supervisor, self._terminal = supervisor, terminal
        self._devices = (os.fstat(terminal.far).st_rdev, _DEV_TTY)
        self._last_reader = ""

    def is_waiting(self, *, thorough: bool) -> bool:
        """Unless `thorough`, only the thread that read last time is asked."""
        if self._terminal.has_unread_input():
            return False
        if self._last_reader and self._is_reading(self._last_reader):
            return True
        if self._last_reader and not thorough:
            return False
        descendants = children(self._supervisor)
        for pid in descendants:
            try:
                threads = [f"/proc/{pid}/task/{tid}" for tid in os.listdir(f"/proc/{pid}/task")]
            except OSError:
                continue
            if reader := next(filter(self._is_reading, threads), None):
                self._last_reader = reader
                return True
            if thorough:
                descendants += children(pid)
        return False

    def _is_reading(self, thread: str) -> bool:
        try:
            call = _read(f"{thread}/syscall").split()
            if len(call) < 2 or call[0] not in READ_CALLS:
                return False
            if os.stat(f"{thread}/fd/{int(call[1], 16)}").st_rdev not in self._devices:
                return False
            # State D would be a read that has its line and is held up on the way out.
            return _read(f"{thread}/stat").rpartition(b") ")[2].startswith(b"S")
        except OSError:
            return False


def _read(path: str) -> bytes:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 1024)
    finally:
        os.close(descriptor)
