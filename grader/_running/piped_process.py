"""A running command whose input is not known in advance, and whose output is taken as it comes."""

import os
import select
import termios
import tty
from contextlib import ExitStack, closing, suppress
from itertools import count

from grader._running.readiness import ReadWatcher
from grader._running.terminal import Terminal
from grader._sandbox.pipes import OutputPipe, owned_pipe
from grader._sandbox.sandbox import Command, Sandbox
from grader._sandbox.transcript import Stop, Transcript
from grader._sandbox.watchdog import Watchdog

_CHUNK = 1 << 16
_BYTES_IN_A_TERMINAL = 1000


class _PipeInput:
    """Input on a pipe. The harness keeps both ends, so that neither side meets a broken pipe."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.far, self._near = owned_pipe(sandbox.user)
        os.set_blocking(self._near, False)
        self._is_open = True
        self._unread = select.poll()
        self._unread.register(self.far, select.POLLIN)
        self._watcher = ReadWatcher(sandbox.supervisor_pid, self)

    def close(self) -> None:
        self.end()
        os.close(self.far)

    def has_unread_input(self) -> bool:
        return bool(self._unread.poll(0))

    def is_read(self) -> bool:
        return self._watcher.is_waiting(thorough=True)

    def write(self, data: bytes) -> int:
        with suppress(BlockingIOError):
            return os.write(self._near, data)
        return 0

    def end(self) -> None:
        if self._is_open:
            self._is_open = False
            os.close(self._near)


class _TerminalInput:
    """Input on a terminal in place of a pipe, as job control sees only reads of a terminal."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._terminal = Terminal(sandbox.user)
        self.far, self.is_asked_for = self._terminal.far, False
        self._by_lines = termios.tcgetattr(self.far)
        tty.setraw(self.far)

    def close(self) -> None:
        self._terminal.close()

    def is_read(self) -> bool:
        return self.is_asked_for

    def write(self, data: bytes) -> int:
        if not self.is_asked_for:
            return 0
        self.is_asked_for = False
        return os.write(self._terminal.fileno(), data[:_BYTES_IN_A_TERMINAL])

    def end(self) -> None:
        if self.is_asked_for:
            self.is_asked_for = False
            termios.tcsetattr(self.far, termios.TCSANOW, self._by_lines)
            self._terminal.type_end_of_input()


class PipedProcess:
    """A command on pipes. Only `pump` moves data, and `stop` says why it is over, once it is."""

    def __init__(self, sandbox: Sandbox, command: Command, stack: ExitStack) -> None:
        self._sandbox, self._most_output = sandbox, command.output_bytes
        by_job_control = sandbox.setup.job_control
        self._input = _TerminalInput(sandbox) if by_job_control else _PipeInput(sandbox)
        stack.callback(self._input.close)
        self._output = stack.enter_context(closing(OutputPipe(sandbox.user)))
        self._errors = stack.enter_context(closing(OutputPipe(sandbox.user)))
        streams = (self._input.far, self._output.theirs, self._errors.theirs)
        sandbox.start(command, streams, job_control=by_job_control)
        stack.callback(sandbox.stop)
        self._watchdog = Watchdog(sandbox, command)
        self._news = select.poll()
        self._news.register(sandbox, select.POLLIN)
        self._unsent, self._input_ends = bytearray(), False
        self._taken = 0
        self.stop: Stop | None = None

    def send(self, data: bytes) -> None:
        """Queue input. This also starts a turn, with a new allowance of sleep."""
        self._unsent += b"" if self.stop else data
        self._watchdog.new_turn()

    def end_input(self) -> None:
        """End its input, once all that is queued has been sent."""
        self._input_ends = True

    def pump(self, *, may_sleep: bool = False) -> bytes:
        """Feed it, hold it to its limits, and return what it has printed since the last call."""
        if self.stop:
            return b""
        if self._news.poll(0) and self._sandbox.receive()[0] == "reading":
            assert isinstance(self._input, _TerminalInput)
            self._input.is_asked_for = True
        if self._unsent and (written := self._input.write(bytes(self._unsent[:_CHUNK]))):
            del self._unsent[:written]
            self._watchdog.new_turn()
        if self._input_ends and not self._unsent:
            self._input.end()
        self._output.read(self._most_output)
        self._errors.read_keeping_the_end()
        if len(self._output.data) > self._most_output:
            self.stop = Stop.OUTPUT_LIMIT
        elif self._sandbox.exit:
            self.stop = Stop.EXITED
        else:
            self.stop = self._watchdog.check(may_sleep=may_sleep)
        if self.stop:
            self._sandbox.stop()
        output = bytes(self._output.data[self._taken : self._most_output])
        self._taken += len(output)
        return output

    @property
    def exit_status(self) -> int | None:
        return self._sandbox.exit.code if self._sandbox.exit and self.stop is Stop.EXITED else None

    def is_reading(self) -> bool:
        """Whether it has taken all that was sent, and wants more. Ask before `pump`, which then
        gives all that it printed first."""
        return not (self.stop or self._unsent or self._input_ends) and self._input.is_read()

    def is_stuck(self, *, for_good: bool = True) -> bool:
        """For one that is reading: whether it can do nothing else."""
        return self._watchdog.is_at_rest(for_good=for_good) and self.is_reading()

    def listen(self, *, for_good: bool = False) -> bytes:
        """What it prints next, or nothing if it ends or waits first."""
        for quiet_rounds in count():
            is_reading = quiet_rounds > 0 and self.is_reading()
            waits = is_reading and self.is_stuck(for_good=for_good)
            if (output := self.pump(may_sleep=is_reading)) or waits or self.stop:
                break
            wait_for_news([self], 0 if is_reading else quiet_rounds)
        return output

    def finish(self, turns: tuple[bytes, ...] = (b"",)) -> Transcript:
        """End it and give its transcript. One that was still running is taken to be waiting."""
        return self._watchdog.finish(turns, self.stop or Stop.WAITING, bytes(self._errors.data))

    def sources_of_news(self) -> list[int]:
        sources = () if self.stop else (self._sandbox, self._output, self._errors)
        return [each.fileno() for each in sources]


def wait_for_news(processes: list[PipedProcess], quiet_rounds: int) -> None:
    """Wait briefly for any of them. This only sets how often we look, and decides nothing."""
    watched = select.poll()
    for process in processes:
        for source in process.sources_of_news():
            watched.register(source, select.POLLIN)
    watched.poll(min(1 + quiet_rounds // 16, 10))
