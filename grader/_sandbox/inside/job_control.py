"""Knowing that a program wants input with nothing but POSIX, for systems that hide /proc.

A background process that reads its terminal is stopped with SIGTTIN, and its parent is told. So
the program lives in the background, and is brought forward for just one line at a time.
"""

import _socket
import os
import select
import time

from . import wire

TYPE_CHECKING = False  # as in supervisor.py
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal

_TERMINAL = 0


def lead(program: int, link: _socket.socket) -> int:
    """Serve the program's reads until it ends, and return its wait status."""
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    while True:
        _, status = os.waitpid(program, os.WUNTRACED)
        if not os.WIFSTOPPED(status):
            return status
        if os.WSTOPSIG(status) != signal.SIGTTIN:
            continue
        if not _has_input(0):
            wire.send(link, "reading")
            _has_input(None)
        try:
            os.tcsetpgrp(_TERMINAL, program)
        except OSError:  # it was killed while it waited
            continue
        _signal(program, signal.SIGCONT)
        while _has_input(0):
            ended, status = os.waitpid(program, os.WNOHANG)
            if ended:
                return status
            time.sleep(0.0002)
        os.tcsetpgrp(_TERMINAL, os.getpgrp())
        # It may be blocked in its next read by now. Stopping it makes that read start over.
        if not os.WIFSTOPPED(status := _stop(program)):
            return status
        _signal(program, signal.SIGCONT)


def _stop(program: int) -> int:
    while True:
        _signal(program, signal.SIGSTOP)
        for attempt in range(1, 20):
            changed, status = os.waitpid(program, os.WUNTRACED | os.WNOHANG)
            if changed:
                return status
            time.sleep(0.0001 * attempt)
        # A process in vfork cannot stop until its child has moved on, and we stopped that too.
        _signal(program, signal.SIGCONT)
        time.sleep(0.002)


def _signal(program: int, number: int) -> None:
    try:  # noqa: SIM105 (contextlib is a slow import)
        os.killpg(program, number)
    except (PermissionError, ProcessLookupError):
        pass  # what macOS says of a program that has ended, as `waitpid` will too


def _has_input(timeout: float | None) -> bool:
    return bool(select.select([_TERMINAL], [], [], timeout)[0])
