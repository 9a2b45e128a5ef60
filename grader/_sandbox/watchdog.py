"""Holding a command and its descendants, together, to their limits.

Time is charged in ways that a busy machine cannot inflate: CPU time, and time in which no thread
even wanted a core. Plain wall time is only a backstop, and running into it blames nobody.
"""

import os
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader._base.errors import NeedsQuietError
from grader._sandbox import system
from grader._sandbox.sandbox import MEGABYTE, OWN_PROCESSES, Command, Sandbox
from grader._sandbox.transcript import Crash, Stop, Transcript, signal_name

SECONDS_BETWEEN_LOOKS = 0.05
_BACKSTOP_FACTOR = 5
_KEPT_AT_A_LIMIT = 8192
_LOOKS_AT_THREADS = 150  # one may be reading while another pauses
_BUSY_SHARE = 0.02  # of a core, where only CPU time tells whether a program is awake


class Watchdog:
    def __init__(self, sandbox: Sandbox, command: Command, *, running_before: bool = False) -> None:
        """With `running_before`, the process is older than the case, and its CPU time counts from
        the first look."""
        self._sandbox, self._command = sandbox, command
        self._cpu_before = None if running_before else 0.0
        self._last_look = self._turn_began = time.monotonic()
        self._asleep_in_turn = self._cpu_seconds = self.seconds_asleep = 0.0
        self.idle_seconds = 0.0  # asleep, plus half of the CPU time; the caller resets it
        self._cpu_at_last_look = 0.0
        self._overloaded = False
        self._looks_at_rest = 0

    def new_turn(self) -> None:
        self._turn_began = time.monotonic()
        self._asleep_in_turn = self.idle_seconds = 0.0
        self._looks_at_rest = 0

    def check(self, *, may_sleep: bool = False) -> Stop | None:
        """The limit that has been passed, if one has. Cheap unless a look is due. With `may_sleep`,
        another process is keeping it waiting, so only its CPU time runs."""
        now = time.monotonic()
        if now - self._last_look < SECONDS_BETWEEN_LOOKS:
            return None
        # A long gap means that we were the ones kept waiting, and says nothing about the program.
        interval = min(now - max(self._last_look, self._turn_began), 2 * SECONDS_BETWEEN_LOOKS)
        if may_sleep:
            self._turn_began += now - max(self._last_look, self._turn_began)
        cpu, memory, threads, busy = self._measure()
        if not system.tells_who_sleeps():
            busy = cpu - self._cpu_at_last_look > interval * _BUSY_SHARE
        self._last_look, self._cpu_at_last_look = time.monotonic(), cpu
        self._charge(cpu, asleep=0 if busy or may_sleep else interval)
        command, sandbox = self._command, self._sandbox
        passed = {
            Stop.CPU_LIMIT: self._cpu_seconds > command.cpu_seconds,
            Stop.SLEEP_LIMIT: self._asleep_in_turn > command.wall_seconds,
            Stop.MEMORY_LIMIT: memory > command.memory_mb * MEGABYTE,
            # Beyond what RLIMIT_NPROC lets through, so that where it binds, it alone decides.
            Stop.PROCESS_LIMIT: threads > command.processes + OWN_PROCESSES,
            Stop.DISK_LIMIT: _size_of(sandbox.disk) > sandbox.disk_bytes,
        }
        return next((limit for limit in passed if passed[limit]), None) or self._backstop(now)

    def is_at_rest(self, *, for_good: bool = True) -> bool:
        """For a command that is reading: whether no other thread is at work. Looks are counted,
        and not time, so a busy machine only makes this take longer."""
        _, _, threads, busy = self._measure()
        if busy and system.tells_who_sleeps():
            return False
        self._looks_at_rest += 1
        return threads == 1 or not for_good or self._looks_at_rest > _LOOKS_AT_THREADS

    def finish(self, turns: Sequence[bytes], stop: Stop, errors: bytes) -> Transcript:
        """End the command, and say what it did."""
        ended = self._sandbox.stop()
        self._sandbox.require_disk_space()
        status = ended.code if stop is Stop.EXITED else 0
        crash = None
        if stop.is_normal and ended.cpu_seconds > self._command.cpu_seconds:
            stop = Stop.CPU_LIMIT
        elif status == -signal.SIGKILL and not self._sandbox.alone:
            raise NeedsQuietError(
                "the program was killed, perhaps for the machine's lack of memory"
            )
        elif status < 0:
            stop, crash = Stop.CRASHED, Crash(signal=signal_name(-status))
        return Transcript(
            turns=(*turns[:-1], turns[-1][:_KEPT_AT_A_LIMIT] if stop.is_limit else turns[-1]),
            stop=stop,
            exit_status=status,
            errors=errors,
            crash=crash,
            seconds_asleep=self.seconds_asleep,
            overloaded=self._overloaded,
        )

    def _charge(self, cpu: float, asleep: float) -> None:
        if self._cpu_before is None:
            self._cpu_before = cpu
        spent = max(0, cpu - self._cpu_before - self._cpu_seconds)
        self._cpu_seconds += spent
        self.idle_seconds += spent / 2 + asleep
        self._asleep_in_turn += asleep
        self.seconds_asleep += asleep

    def _backstop(self, now: float) -> Stop | None:
        allowance = self._command.cpu_seconds + self._command.wall_seconds
        if now - self._turn_began <= max(allowance * _BACKSTOP_FACTOR, 20):
            return None
        if not self._sandbox.alone:
            raise NeedsQuietError("the machine was too busy to time the program")
        self._overloaded = self._sandbox.was_overloaded = True
        return Stop.SLEEP_LIMIT

    def _measure(self) -> tuple[float, int, int, bool]:
        """CPU seconds, bytes of memory, threads, and whether any thread wants a core."""
        import psutil

        cpu, memory, threads, busy = 0.0, 0, 0, False
        awake = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        descendants = self._sandbox.descendants()
        for pid in descendants:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                with process.oneshot():
                    cpu += sum(process.cpu_times()[:4])
                    memory += process.memory_info().rss
                    threads += process.num_threads()
                    busy = busy or process.status() in awake or _has_awake_thread(pid)
        return cpu, memory, threads, busy or not descendants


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
