"""Seeing in /proc that a program is waiting for input, whatever its prompt and however slow it is.

It is waiting when nothing typed is still unread and one of its threads sleeps in a read of the
terminal. Where /proc does not tell, `_sandbox/inside/job_control.py` does the same job.
"""

import os
import re
import select
import stat
from typing import Protocol

from grader._sandbox.inside.processes import children
from grader._sandbox.system import EPOLL_CALLS, READ_CALLS

_DEV_TTY = os.makedev(5, 0)


class Input(Protocol):
    """A terminal or a pipe."""

    far: int  # the end that the program reads

    def has_unread_input(self) -> bool: ...


class ReadWatcher:
    def __init__(self, supervisor: int, source: Input) -> None:
        self._supervisor, self._source = supervisor, source
        self._file = os.fstat(source.far)
        self._last_reader = ""

    def is_waiting(self, *, thorough: bool) -> bool:
        """Whether the program waits for input. Unless `thorough`, ask only its last reader."""
        if self._source.has_unread_input():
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

    def _is_the_input(self, path: str) -> bool:
        if stat.S_ISFIFO(self._file.st_mode):
            return os.path.samestat(os.stat(path), self._file)
        return os.stat(path).st_rdev in (self._file.st_rdev, _DEV_TTY)

    def _is_reading(self, thread: str) -> bool:
        try:
            call = _read(f"{thread}/syscall").split()
            if call and call[0] in EPOLL_CALLS:
                return self._waits_only_for_input(thread, call)
            if len(call) < 2 or call[0] not in READ_CALLS:
                return False
            if not self._is_the_input(f"{thread}/fd/{int(call[1], 16)}"):
                return False
            # State D would be a read that has its line and is held up on the way out.
            return _read(f"{thread}/stat").rpartition(b") ")[2].startswith(b"S")
        except OSError:
            return False

    def _waits_only_for_input(self, thread: str, call: list[bytes]) -> bool:
        """Whether an event loop, such as Node's, can do nothing until it gets input.

        It then watches the terminal, has no timer set, and no other thread or child is at work.
        """
        if not call[4].endswith(b"ffffffff"):
            return False
        watched = re.findall(
            rb"tfd: +(\d+) events: +(\w+)", _read(f"{thread}/fdinfo/{int(call[1], 16)}")
        )
        readable = (int(number) for number, events in watched if int(events, 16) & select.POLLIN)
        if not any(self._is_the_input(f"{thread}/fd/{n}") for n in readable):
            return False
        tasks, switches = os.path.dirname(thread), _switches(thread)
        states = [_read(f"{tasks}/{each}/stat").rpartition(b") ")[2] for each in os.listdir(tasks)]
        is_idle = all(state.startswith(b"S") for state in states)
        # If it ran at all while we looked at the others, it may have given them new work.
        is_still = _read(f"{thread}/syscall").split() == call and _switches(thread) == switches
        return is_idle and is_still and not children(int(tasks.split("/")[2]))


def _switches(thread: str) -> list[bytes]:
    return re.findall(rb"ctxt_switches:\s+(\d+)", _read(f"{thread}/status"))


def _read(path: str) -> bytes:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 8192)
    finally:
        os.close(descriptor)
