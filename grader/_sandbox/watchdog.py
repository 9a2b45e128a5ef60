"""Holding a command and its descendants, together, to their limits.

Time is charged in ways that a busy machine cannot inflate: CPU time, and time in which no thread
even wanted a core. Plain wall time is only a backstop, and running into it blames nobody.
"""

import os
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path

from grader._base.errors import HarnessError
from grader._sandbox.box import MEGABYTE, OWN_PROCESSES, Command, Sandbox

SECONDS_BETWEEN_LOOKS = 0.05
_BACKSTOP_FACTOR = 5


class Breach(Enum):
    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    PROCESSES = "processes"
    DISK = "disk"
    OUTPUT = "output"


class OverloadedError(HarnessError):
    """Only the wall clock ran out. The work should be tried again alone."""


class Watchdog:
    def __init__(
        self, box: Sandbox, command: Command, *, alone: bool, cpu_used_before: float | None = 0
    ) -> None:
        """With `cpu_used_before` None, CPU time counts from the first look."""
        self._box, self._command, self._alone = box, command, alone
        self._cpu_before = cpu_used_before
        self._last_look = self._turn_began = time.monotonic()
        self._asleep = self.longest_sleep = self.cpu_seconds = 0.0
        self.idle_seconds = 0.0  # asleep, plus half of the CPU time; the caller resets it
        self.overloaded = False

    def new_turn(self) -> None:
        self._turn_began = time.monotonic()
        self._asleep = self.idle_seconds = 0.0

    def check(self) -> Breach | None:
        """Cheap unless a look is due."""
        now = time.monotonic()
        if now - self._last_look < SECONDS_BETWEEN_LOOKS:
            return None
        # A long gap means that we were the ones kept waiting, and says nothing about the program.
        interval = min(now - max(self._last_look, self._turn_began), 2 * SECONDS_BETWEEN_LOOKS)
        cpu, memory, threads, busy = self._measure()
        self._last_look = time.monotonic()
        if self._cpu_before is None:
            self._cpu_before = cpu
        spent = max(0, cpu - self._cpu_before - self.cpu_seconds)
        self.cpu_seconds += spent
        self.idle_seconds += spent / 2 + (0 if busy else interval)
        self._asleep += 0 if busy else interval
        self.longest_sleep = max(self.longest_sleep, self._asleep)
        limit = self._command
        breaches = (
            (Breach.CPU, self.cpu_seconds > limit.cpu_seconds),
            (Breach.WALL, self._asleep > limit.wall_seconds),
            (Breach.MEMORY, memory > limit.memory_mb * MEGABYTE),
            # Beyond what RLIMIT_NPROC lets through, so that where it binds, it alone decides.
            (Breach.PROCESSES, threads > limit.processes + OWN_PROCESSES),
            (Breach.DISK, _size_of(self._box.work) > self._box.disk_bytes),
        )
        if breach := next((breach for breach, happened in breaches if happened), None):
            return breach
        allowance = limit.cpu_seconds + limit.wall_seconds
        if now - self._turn_began > max(allowance * _BACKSTOP_FACTOR, 20):
            if self._alone:
                self.overloaded = True
                return Breach.WALL
            raise OverloadedError("the machine was too busy to time the program")
        return None

    def _measure(self) -> tuple[float, int, int, bool]:
        import psutil

        cpu, memory, threads, busy = 0.0, 0, 0, False
        awake = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        try:
            family = psutil.Process(self._box.supervisor_pid).children(recursive=True)
        except psutil.Error:
            family = []
        for process in family:
            with suppress(psutil.Error, OSError), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                threads += process.num_threads()
                busy = busy or process.status() in awake or _has_awake_thread(process.pid)
        return cpu, memory, threads, busy or not family


def _has_awake_thread(pid: int) -> bool:
    files = Path(f"/proc/{pid}/task").glob("*/stat")
    states = (file.read_bytes().rpartition(b") ")[2] for file in files)
    return any(state.startswith((b"R", b"D")) for state in states)


def _size_of(folder: Path) -> int:
    total, pending = 0, [str(folder)]
    while pending:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                total += max(entry.stat(follow_symlinks=False).st_blocks * 512, 4096)
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return total
