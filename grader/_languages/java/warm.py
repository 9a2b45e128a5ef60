"""Many cases in one JVM. `Host.java` is the other end."""

import select
import socket
import struct
from dataclasses import replace

from msgspec import structs

from grader._course.settings import Limits
from grader._languages.java.jvm import jvm_command, packed_words
from grader._languages.java.warm_classes import HOST_CLASS, WARM_FOLDER
from grader._languages.language import InstalledProgram
from grader._running.conversation import Conversation, State, scripted
from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner
from grader._running.terminal import Terminal
from grader._sandbox.transcript import Stop, Transcript
from grader._sandbox.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog

# Verifying a class would load every class that it mentions, and these classes are javac's own.
_NO_VERIFYING = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")
# Each stopped case leaves a parked thread behind, so a host is replaced after this many.
_CASES_PER_HOST = 400
# Input of this size is all there when a program starts, so that `available()` says the same.
_BYTES_IN_A_PIPE = 1 << 14
_MOST_LOST_HOSTS = 8
_SECONDS_TO_STOP_READING = 30


class _HostLostError(Exception):
    """The JVM cannot go on. That says nothing about the case, which must be run afresh."""


class WarmJvmRunner:
    """Runs what it safely can in one JVM, and leaves the rest to a JVM of its own."""

    def __init__(self, installed: InstalledProgram, plain: ProcessRunner) -> None:
        self._installed, self._plain = installed, plain
        self._is_usable = any(name.startswith(WARM_FOLDER) for name in installed.program.files)
        self._host: _Host | None = None
        self._warm_cases = self._lost_hosts = 0

    def close(self) -> None:
        """Leave the JVM running for the program's next version, such as one with a slip edited."""
        host, self._host = self._host, None
        if host:
            self._installed.compiler.sandbox.idler = host

    def _stop_host(self) -> None:
        host, self._host = self._host, None
        if host:
            host.close()

    def run(self, invocation: Invocation, *, shortcuts: bool = True) -> Transcript:
        if shortcuts and self._can_take(invocation):
            try:
                transcript = self._host_for(invocation).run(self._installed, invocation)
                self._warm_cases += 1
                return self._plain.completed(invocation, transcript)
            except _HostLostError:
                self._lost_hosts += 1
                self._is_usable = self._lost_hosts < min(self._warm_cases + 1, _MOST_LOST_HOSTS)
        self._stop_host()
        return self._plain.run(invocation, shortcuts=shortcuts)

    def _can_take(self, invocation: Invocation) -> bool:
        if invocation.interactor:
            return False
        if invocation.piped is not None:
            return self._is_usable and len(invocation.piped) <= _BYTES_IN_A_PIPE
        # The host has one terminal for both streams, and takes the end of input as "stop".
        is_simple = not (invocation.end_of_input or invocation.errors_apart)
        return self._is_usable and is_simple and not self._plain.has_polled

    def _host_for(self, invocation: Invocation) -> "_Host":
        sandbox = self._installed.compiler.sandbox
        if isinstance(sandbox.idler, _Host):
            self._host, sandbox.idler = sandbox.idler, None
        if self._host and not self._host.can_take(invocation):
            self._stop_host()
        if self._host is None:
            self._host = _Host(self._installed, invocation)
        return self._host


def _lifelong_limits(limits: Limits) -> Limits:
    """The limits that are fixed when a JVM starts: all but that on output."""
    return structs.replace(limits, output_kb=1)


class _Host:
    """One JVM, as a `RunningProgram`."""

    announces_reads = True

    def __init__(self, installed: InstalledProgram, first: Invocation) -> None:
        self._sandbox, self._limits = installed.compiler.sandbox, _lifelong_limits(first.limits)
        self._cases = self._status = 0
        # Pauses that are counted and those that are taken stay well within the limit together.
        millis_asleep = int(first.limits.wall_seconds * 400)
        words = (
            *_NO_VERIFYING,
            "-Xss512k",  # for a program's own threads, as Host.java has for its main one
            HOST_CLASS,
            millis_asleep,
        )
        tools = installed.compiler.tools
        command = jvm_command(installed, Invocation(limits=first.limits), tools, *words)
        command = replace(command, processes=command.processes + _CASES_PER_HOST)
        # Anything near a limit is left to a fresh JVM, which alone can say which side it is on.
        self._cautious = replace(
            command,
            cpu_seconds=command.cpu_seconds / 4,
            wall_seconds=command.wall_seconds * 0.4,
            memory_mb=command.memory_mb // 3,
        )
        lifelong = replace(command, cpu_seconds=command.cpu_seconds * _CASES_PER_HOST)
        self._sandbox.reset({})
        self._terminal = Terminal(self._sandbox.user)
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(_SECONDS_TO_STOP_READING)
        with theirs:
            self._sandbox.start(lifelong, (self._terminal.far, self._terminal.far, theirs.fileno()))

    def can_take(self, invocation: Invocation) -> bool:
        return self._cases < _CASES_PER_HOST and _lifelong_limits(invocation.limits) == self._limits

    def close(self) -> None:
        try:
            self._sandbox.stop(drain=self._terminal.discard_output)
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
            raise _HostLostError
        self._status = event[1]
        return State.READING if event[:1] == b"R" else State.ENDED

    def run(self, installed: InstalledProgram, invocation: Invocation) -> Transcript:
        self._cases += 1
        self._sandbox.reset(invocation.files)
        cautious = replace(self._cautious, output_bytes=invocation.limits.output_kb * 1024)
        watchdog = Watchdog(self._sandbox, cautious, running_before=True)
        program = str(installed.folder / WARM_FOLDER), installed.program.target
        try:
            self._channel.sendall(
                packed_words([*program, *invocation.arguments]) + _packed_piping(invocation)
            )
            if invocation.piped is not None:
                return self._piped_run(watchdog)
            conversation = Conversation(self, self._terminal, watchdog)
            stop = conversation.hold(invocation, scripted(invocation))
            if stop is Stop.WAITING:
                self._terminal.type_end_of_input()
            if stop.is_limit or (
                stop is Stop.WAITING and self.state(has_news=True) is State.READING
            ):
                raise _HostLostError
        except (OSError, struct.error) as error:
            raise _HostLostError from error
        self._sandbox.require_disk_space()
        return Transcript(
            turns=tuple(conversation.turns),
            stop=stop,
            exit_status=self._status,
            seconds_asleep=watchdog.seconds_asleep,
            by_shortcut=True,
        )

    def _piped_run(self, watchdog: Watchdog) -> Transcript:
        watched = select.poll()
        watched.register(self._channel, select.POLLIN)
        while not watched.poll(SECONDS_BETWEEN_LOOKS * 1000):
            if watchdog.check():
                raise _HostLostError
        self.state(has_news=True)
        with self._channel.makefile("rb") as replies:
            output, errors = (replies.read(*struct.unpack(">I", replies.read(4))) for _ in range(2))
        self._sandbox.require_disk_space()
        return Transcript(
            turns=(output,),
            stop=Stop.EXITED,
            exit_status=self._status,
            errors=errors,
            seconds_asleep=watchdog.seconds_asleep,
            by_shortcut=True,
        )


def _packed_piping(invocation: Invocation) -> bytes:
    """The last part of a case's order: the limit on output, whether errors go apart, the input."""
    most = 0 if invocation.piped is None else invocation.limits.output_kb * 1024
    piped = invocation.piped or b""
    return struct.pack(">i?i", most, invocation.errors_apart, len(piped)) + piped
