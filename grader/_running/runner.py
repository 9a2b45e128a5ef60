"""Running one built program any number of times."""

import posixpath
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from typing import Protocol

from msgspec.structs import replace

from grader._running.conversation import Conversation, State, Typist, scripted
from grader._running.invocation import Invocation
from grader._running.piped_process import PipedProcess
from grader._running.polling import takes_a_line, with_time_to_spin
from grader._running.readiness import ReadWatcher
from grader._running.terminal import Terminal
from grader._sandbox.pipes import OutputPipe, run_on_pipes
from grader._sandbox.sandbox import Command, Sandbox
from grader._sandbox.transcript import Transcript
from grader._sandbox.watchdog import Watchdog

_MOST_LIVE_LINES = 1000


class Runner(Protocol):
    def run(self, invocation: Invocation, *, shortcuts: bool = True) -> Transcript:
        """Without `shortcuts`, nothing that is left from an earlier run is used."""

    def close(self) -> None: ...


Play = Callable[["ProcessRunner", Invocation], Transcript]
"""Runs a program against its invocation's interactor."""


class ProcessRunner:
    """Starts a process for each run."""

    def __init__(
        self,
        sandbox: Sandbox,
        command_for: Callable[[Invocation], Command],
        with_crash: Callable[[Transcript], Transcript],
        files_for: Callable[[Invocation], Mapping[str, bytes]] = lambda given: given.files,
        play: Play | None = None,
    ) -> None:
        """`with_crash` adds what the language can tell of an exception or of a signal's place.
        `files_for` gives all that the working folder holds at the start."""
        self.files_for, self._play = files_for, play
        self._sandbox, self.command_for, self._with_crash = sandbox, command_for, with_crash
        self.has_polled = False

    def close(self) -> None:
        """No process outlives its run, so there is nothing to end."""

    def run(self, invocation: Invocation, *, shortcuts: bool = True) -> Transcript:
        self._sandbox.close_idler()  # which may stand in the folder that is about to be replaced
        if invocation.interactor:
            assert self._play
            return self._play(self, invocation)
        command = self.command_for(invocation)
        if invocation.piped is not None:
            self._sandbox.reset(self.files_for(invocation))
            transcript = run_on_pipes(self._sandbox, command, invocation.piped)
        elif self.has_polled and shortcuts:
            transcript = replace(self._run_polling(invocation, command), by_shortcut=True)
        else:
            transcript, polls = self._converse(invocation, command, scripted(invocation))
            if polls:
                self.has_polled = True
                transcript = self._run_polling(invocation, command)
        return self.completed(invocation, transcript)

    def run_live(self, invocation: Invocation, typist: Typist) -> Transcript:
        """Run with lines from a person or an interactor, in place of the invocation's."""
        command = self.command_for(invocation)
        transcript, polls = self._converse(invocation, command, typist)
        if polls and len(transcript.turns) == 1:
            self.has_polled = True
            patient = with_time_to_spin(command, _MOST_LIVE_LINES)
            again, _ = self._converse(invocation, patient, typist, polls=True)
            # If an interactor had nothing to say to it, it may only have been slow.
            if len(again.turns) > 1 or not invocation.interactor:
                transcript = again
        return self.completed(invocation, transcript)

    def start_piped(self, invocation: Invocation, stack: ExitStack) -> PipedProcess:
        """Start the program with no input yet. It runs until the `stack` closes, at the latest."""
        self._sandbox.reset(self.files_for(invocation))
        return PipedProcess(self._sandbox, self.command_for(invocation), stack)

    def completed(self, invocation: Invocation, transcript: Transcript) -> Transcript:
        """The transcript with the files that the program left, and with its crash if it had one."""
        files: dict[str, bytes] = {}
        for name in invocation.collect:
            start, most = self.command_for(invocation).folder, invocation.limits.output_kb * 1024
            found = self._sandbox.collect(posixpath.join(start, name), most + 1)
            files |= {path.removeprefix(f"{start}/"): data for path, data in found.items()}
        transcript = replace(transcript, files=files)
        return transcript if transcript.stop.is_limit else self._with_crash(transcript)

    def _run_polling(self, invocation: Invocation, command: Command) -> Transcript:
        patient = with_time_to_spin(command, len(invocation.typed))
        return self._converse(invocation, patient, scripted(invocation), polls=True)[0]

    def _converse(
        self, invocation: Invocation, command: Command, typist: Typist, *, polls: bool = False
    ) -> tuple[Transcript, bool]:
        """The transcript, and whether what looked like a hang was a program polling for input."""
        sandbox = self._sandbox
        sandbox.reset(self.files_for(invocation))
        with ExitStack() as stack:
            terminal = stack.enter_context(closing(Terminal(sandbox.user)))
            errors = None
            if command.errors_apart:
                errors = stack.enter_context(closing(OutputPipe(sandbox.user)))
            streams = (terminal.far, terminal.far, errors.theirs if errors else terminal.far)
            sandbox.start(command, streams, job_control=sandbox.setup.job_control)
            watchdog = Watchdog(sandbox, command)
            conversation = Conversation(_Process(sandbox, terminal), terminal, watchdog, errors)
            stop = conversation.hold(invocation, typist, polls=polls)
            was_polling = stop.is_hang and not polls and takes_a_line(terminal)
            last_errors = bytes(errors.data) if errors else b""
            sandbox.stop(drain=terminal.discard_output)
            return watchdog.finish(conversation.turns, stop, last_errors), was_polling


class _Process:
    """A `RunningProgram` whose reads are seen by job control or in /proc."""

    def __init__(self, sandbox: Sandbox, terminal: Terminal) -> None:
        self._sandbox = sandbox
        self.announces_reads = sandbox.setup.job_control
        self._watcher = None
        if not self.announces_reads:
            self._watcher = ReadWatcher(sandbox.supervisor_pid, terminal)

    def fileno(self) -> int:
        return self._sandbox.fileno()

    def state(self, *, has_news: bool, quiet_rounds: int) -> State:
        if has_news:
            return State.READING if self._sandbox.receive()[0] == "reading" else State.ENDED
        waiting = self._watcher and self._watcher.is_waiting(thorough=quiet_rounds % 8 == 7)
        return State.READING if waiting else State.BUSY
