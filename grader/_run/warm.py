"""Many cases in one JVM. `_build/support/Host.java` is the other end."""

import socket
import struct
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader._run.conversation import Script, State, converse
from grader._run.fresh import Played
from grader._run.terminal import Terminal
from grader._sandbox.box import Command, Exit, Sandbox
from grader._sandbox.watchdog import Watchdog

# Each stopped case leaves a parked thread behind, so a host is replaced after this many.
_CASES_PER_HOST = 300
_SECONDS_TO_STOP_READING = 30


class HostLostError(Exception):
    """The JVM cannot go on. That says nothing about the case, which must be run afresh."""


class WarmHost:
    announces_reads = True

    def __init__(self, box: Sandbox, command: Command) -> None:
        self._box, self._cases, self._status = box, 0, 0
        self._terminal = Terminal(box.user)
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(_SECONDS_TO_STOP_READING)
        self._command = replace(command, processes=command.processes + _CASES_PER_HOST)
        lifelong = replace(self._command, cpu_seconds=command.cpu_seconds * _CASES_PER_HOST)
        with theirs:
            box.start(lifelong, [self._terminal.far, theirs.fileno()])

    @property
    def worn_out(self) -> bool:
        return self._cases >= _CASES_PER_HOST

    def close(self) -> None:
        try:
            self._box.stop()
        finally:
            self._channel.close()
            self._terminal.close()

    def fileno(self) -> int:
        return self._channel.fileno()

    def state(self, *, has_news: bool, quiet_rounds: int = 0) -> State:
        if not has_news:
            return State.BUSY
        event = self._channel.recv(2)
        if len(event) != 2 or event[:1] not in b"RE":
            raise HostLostError
        self._status = event[1]
        return State.READING if event[:1] == b"R" else State.ENDED

    def play(
        self,
        files: Mapping[str, bytes],
        arguments: Sequence[str],
        script: Script,
        limits: Command,
        most_output: int,
    ) -> Played:
        self._cases += 1
        self._box.reset(files)
        # Anything near a limit is left to a fresh JVM, which alone can say which side it is on.
        cautious = replace(
            self._command,
            cpu_seconds=limits.cpu_seconds / 4,
            wall_seconds=limits.wall_seconds * 0.4,
            memory_mb=limits.memory_mb // 3,
        )
        watchdog = Watchdog(self._box, cautious, alone=True, cpu_used_before=None)
        words = [word.encode() for word in arguments]
        order = b"".join(struct.pack(">i", len(word)) + word for word in words)
        try:
            self._channel.sendall(struct.pack(">i", len(words)) + order)
            talk = converse(self, self._terminal, script, watchdog, most_output)
            if talk.breach:
                raise HostLostError
            if talk.state is State.READING:
                self._terminal.type_end_of_file()
                if self.state(has_news=True) is not State.ENDED:
                    raise HostLostError
        except OSError as error:
            raise HostLostError from error
        return Played(talk, Exit(self._status, watchdog.cpu_seconds), watchdog)
