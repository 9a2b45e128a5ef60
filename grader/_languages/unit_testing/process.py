"""A framework running in a sandbox, with each test held to its own limits.

Its standard input is a socket. It says `ready`, and reads a line for each file of tests and then an
empty one. For each file it says `loading`, and then `found` for each test or else `unloadable`.
After `loaded`, each line is a round: a file and the positions of some of its tests, with tabs
between. It runs those from a fresh state, says `begin` and `end` for each, and then `done`. When it
is signalled, and if it can when the work ends it, it says `stopped` and where.
"""

import dataclasses
import os
import select
import signal
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress

import msgspec

from grader._base.errors import HarnessError, NeedsQuietError
from grader._languages.unit_testing.framework import Ending, Failure, Launch
from grader._sandbox.pipes import OutputPipe
from grader._sandbox.sandbox import MEGABYTE, Sandbox
from grader._sandbox.transcript import Stop, signal_name
from grader._sandbox.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog

_SECONDS_TO_START = 60
_SPARE_SECONDS_TO_LOAD = 3
_SECONDS_TO_SAY_WHERE = 3
_SECONDS_FOR_A_LIFE = 1_000_000  # the watchdog holds each test to its own


class Event(msgspec.Struct, frozen=True):
    event: str
    file: str = ""
    name: str = ""
    position: int = -1
    is_foreign: bool = False  # the student wrote the test, and the course's file only imports it
    is_spent: bool = False  # the process cannot give another fresh state
    failure: Failure | None = None
    frames: tuple[tuple[str, int], ...] = ()


class _LostError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class FrameworkProcess:
    """A running test framework, which is started again whenever it has been lost."""

    def __init__(self, sandbox: Sandbox, launch: Launch) -> None:
        self._sandbox, self._launch = sandbox, launch
        self._running: ExitStack | None = None
        self.found: dict[str, list[Event]] = {}
        self.unloadable: dict[str, Failure] = dict(launch.unbuilt)
        # What failed as a file loaded, where the file could then be loaded in part.
        self.lacking: dict[str, Failure] = {}
        self.hangs = 0

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            with running:
                self._sandbox.stop()

    def load(self) -> None:
        """Start the framework and load the tests. A file that kills it is then left out."""
        while not self._running:
            files = [file for file in self._launch.orders if file not in self.unloadable]
            if not files:
                return
            self._start()
            found: dict[str, list[Event]] = {file: [] for file in files}
            current = files
            self._send(*(self._launch.orders[file] for file in files), "")
            try:
                for said in self._events("loaded", _SPARE_SECONDS_TO_LOAD):
                    current = [said.file] if said.file in found else files
                    if said.event == "found":
                        found.setdefault(said.file, []).append(said)
                    elif said.failure:
                        kept = self.lacking if said.event == "lacking" else self.unloadable
                        kept |= dict.fromkeys(current, said.failure)
            except _LostError as lost:
                self.unloadable |= dict.fromkeys(current, lost.failure)
            else:
                self.found = found | self.found

    def run(self, file: str, positions: Sequence[int]) -> dict[int, Failure | None]:
        """One round. If the process is lost, the test that was running is the last one given."""
        is_used = self._running is not None
        self.load()
        if file in self.unloadable:
            return dict.fromkeys(positions, self.unloadable[file])
        if is_used and not self._launch.restores_files:
            self._sandbox.reset(self._launch.files)
        self._send("\t".join([file, *map(str, positions)]))
        ended: dict[int, Failure | None] = {}
        begun, is_spent = -1, False
        try:
            for said in self._events("done", 0):
                is_spent = said.is_spent
                if said.position in positions and said.event == "begin":
                    begun = said.position
                elif said.position in positions and said.event == "end":
                    ended[said.position] = ended.get(said.position) or said.failure
        except _LostError as lost:
            unended = (each for each in (begun, *positions) if each >= 0 and each not in ended)
            culprit = next(unended, positions[-1])
            ended[culprit] = ended.get(culprit) or lost.failure
        if is_spent:
            self.close()
        if not ended:
            raise HarnessError("the test framework did not run a test that it had found")
        return ended

    def _start(self) -> None:
        self._running = stack = ExitStack()
        self._link, theirs = map(stack.enter_context, socket.socketpair())
        self._output = stack.enter_context(closing(OutputPipe(self._sandbox.user)))
        self._unread = b""
        self._stopped_at: tuple[tuple[str, int], ...] = ()
        self._sandbox.reset(self._launch.files)
        lifelong = dataclasses.replace(self._launch.command, cpu_seconds=_SECONDS_FOR_A_LIFE)
        with theirs:
            output = self._output.theirs
            self._sandbox.start(lifelong, (theirs.fileno(), output, output))
        try:
            list(self._events("ready", _SECONDS_TO_START))
        except _LostError as lost:
            said = self._output.data[-600:].decode(errors="replace").strip()
            cause = said or lost.failure.message or f"it passed its {lost.failure.stop.value} limit"
            raise HarnessError(f"the test framework could not start: {cause}") from None

    def _send(self, *lines: str) -> None:
        with suppress(OSError):  # if it has ended, the next read says how
            self._link.sendall("".join(f"{line}\n" for line in lines).encode())

    def _events(self, last: str, spare_seconds: float) -> Iterator[Event]:
        command = self._launch.command
        limits = dataclasses.replace(
            command,
            cpu_seconds=command.cpu_seconds + self._launch.spare_seconds + spare_seconds,
            wall_seconds=command.wall_seconds + spare_seconds,
        )
        while True:
            line = self._next_line(Watchdog(self._sandbox, limits, running_before=True))
            try:
                said = msgspec.json.decode(line, type=Event)
            except (msgspec.DecodeError, UnicodeError):
                raise self._lost(
                    Stop.CRASHED, "It wrote into the test framework's report"
                ) from None
            self._stopped_at = said.frames
            if said.event != "stopped":
                yield said
            if said.event == last:
                return

    def _next_line(self, watchdog: Watchdog) -> bytes:
        is_open = True
        while b"\n" not in self._unread:
            watched = select.poll()
            for source in (self._output, self._sandbox):
                watched.register(source, select.POLLIN)
            if is_open:
                watched.register(self._link, select.POLLIN)
            has_ended = self._sandbox.exit is not None
            ready = dict(watched.poll(0 if has_ended else SECONDS_BETWEEN_LOOKS * 1000))
            self._output.read_keeping_the_end()
            if self._link.fileno() in ready:
                data = b""
                with suppress(OSError):
                    data = self._link.recv(1 << 16)
                self._unread, is_open = self._unread + data, bool(data)
            elif has_ended:
                raise self._ended()
            elif self._sandbox.fileno() in ready:
                self._sandbox.receive()
            elif limit := watchdog.check():
                self._stopped_at = self._where() if limit.is_hang else ()
                raise self._lost(limit)
            if len(self._unread) > MEGABYTE:
                return self._unread
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _where(self) -> tuple[tuple[str, int], ...]:
        """Ask a hung process where it is. That is only for feedback, so the wait is short."""
        for process in self._sandbox.descendants():
            with suppress(OSError):
                os.kill(process, self._launch.asks_where)
        said, deadline = b"", time.monotonic() + _SECONDS_TO_SAY_WHERE
        with suppress(OSError, ValueError, msgspec.DecodeError):
            while b"\n" not in said and len(said) < MEGABYTE:
                self._link.settimeout(deadline - time.monotonic())
                if not (data := self._link.recv(1 << 16)):
                    break
                said += data
            return msgspec.json.decode(said.partition(b"\n")[0], type=Event).frames
        return ()

    def _ended(self) -> _LostError:
        code = self._sandbox.stop().code
        if code == -signal.SIGKILL and not self._sandbox.alone:
            raise NeedsQuietError("a test was killed, perhaps for the machine's lack of memory")
        if code >= 0:
            return self._lost(Stop.EXITED, f"The program exited with status {code} during the test")
        return self._lost(Stop.CRASHED, f"Crashed: {signal_name(-code)}")

    def _lost(self, stop: Stop, message: str = "") -> _LostError:
        self.close()
        self._sandbox.require_disk_space()
        self.hangs += stop.is_hang
        return _LostError(Failure(Ending.STOPPED, message, self._stopped_at, stop))
