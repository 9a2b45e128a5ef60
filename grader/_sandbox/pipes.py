"""Running a command on pipes to its end: a compiler, or a program whose input is piped."""

import os
import select
from contextlib import ExitStack, closing, suppress

from grader._sandbox.sandbox import Command, Sandbox
from grader._sandbox.transcript import Stop, Transcript
from grader._sandbox.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog

_CHUNK = 1 << 16
_ERRORS_KEPT = 1 << 17


def owned_pipe(owner: int | None) -> tuple[int, int]:
    reading, writing = os.pipe()
    if owner is not None:
        os.fchown(reading, owner, owner)  # so that the program can open /dev/stdin and the like
    return reading, writing


class OutputPipe:
    """What a command prints on one stream."""

    def __init__(self, owner: int | None) -> None:
        self._ours, self.theirs = owned_pipe(owner)
        os.set_blocking(self._ours, False)
        self.data = bytearray()

    def close(self) -> None:
        os.close(self._ours)
        os.close(self.theirs)

    def fileno(self) -> int:
        return self._ours

    def read(self, most: int) -> None:
        """Take what is there, stopping soon after `most` bytes are held."""
        with suppress(BlockingIOError):
            while len(self.data) <= most:
                self.data += os.read(self._ours, _CHUNK)

    def read_keeping_the_end(self) -> None:
        """Read, and keep only the end: of ungraded errors, only a last stack trace matters."""
        self.read(len(self.data) + _ERRORS_KEPT)
        del self.data[:-_ERRORS_KEPT]


class InputPipe:
    """Sends text as fast as a command takes it, and then ends the input."""

    def __init__(self, owner: int | None, data: bytes) -> None:
        self.theirs, self._ours = owned_pipe(owner)
        os.set_blocking(self._ours, False)
        self._unsent = memoryview(data)
        self.is_open = True

    def close(self) -> None:
        os.close(self.theirs)
        if self.is_open:
            os.close(self._ours)

    def fileno(self) -> int:
        return self._ours

    def send(self) -> None:
        with suppress(BlockingIOError):
            while self._unsent:
                self._unsent = self._unsent[os.write(self._ours, self._unsent[:_CHUNK]) :]
        if self.is_open and not self._unsent:
            self.is_open = False
            os.close(self._ours)


def run_on_pipes(sandbox: Sandbox, command: Command, stdin: bytes = b"") -> Transcript:
    with ExitStack() as stack:
        feed = stack.enter_context(closing(InputPipe(sandbox.user, stdin)))
        output = stack.enter_context(closing(OutputPipe(sandbox.user)))
        errors = stack.enter_context(closing(OutputPipe(sandbox.user)))
        feed.send()
        stderr = errors if command.errors_apart else output
        sandbox.start(command, (feed.theirs, output.theirs, stderr.theirs))
        watchdog, limit = Watchdog(sandbox, command), None
        while sandbox.exit is None and limit is None:
            watched = select.poll()
            for source in (output, errors, sandbox):
                watched.register(source, select.POLLIN)
            if feed.is_open:
                watched.register(feed, select.POLLOUT)
            if sandbox.fileno() in dict(watched.poll(SECONDS_BETWEEN_LOOKS * 1000)):
                sandbox.receive()
            feed.send()
            output.read(command.output_bytes)
            errors.read_keeping_the_end()
            is_flood = len(output.data) > command.output_bytes
            limit = Stop.OUTPUT_LIMIT if is_flood else watchdog.check()
        return watchdog.finish((bytes(output.data),), limit or Stop.EXITED, bytes(errors.data))
