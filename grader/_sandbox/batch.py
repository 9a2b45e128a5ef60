"""Running a command that takes no input, such as a compiler, to its end."""

import os
import select
from dataclasses import dataclass

from grader._sandbox.box import Command, Sandbox
from grader._sandbox.watchdog import Breach, OverloadedError, Watchdog

_MOST_OUTPUT = 1 << 20
# Rarer than for a student's program: the limits here are generous, and looking costs time.
_MILLISECONDS_BETWEEN_LOOKS = 100


@dataclass(frozen=True)
class Finished:
    code: int
    output: str
    breach: Breach | None

    @property
    def ok(self) -> bool:
        return self.code == 0 and self.breach is None


def run_to_end(box: Sandbox, command: Command, *, alone: bool = False) -> Finished:
    ours, theirs = os.pipe()
    if box.user is not None:
        os.fchown(theirs, box.user, box.user)
    output, breach = bytearray(), None
    try:
        box.start(command, [theirs])
        os.set_blocking(ours, False)
        watchdog = Watchdog(box, command, alone=alone)
        watched = select.poll()
        watched.register(ours, select.POLLIN)
        watched.register(box, select.POLLIN)
        while box.exit is None and breach is None:
            ready = dict(watched.poll(_MILLISECONDS_BETWEEN_LOOKS))
            if box.fileno() in ready:
                box.receive()
            while len(output) <= _MOST_OUTPUT and (chunk := _read(ours)):
                output += chunk
            breach = Breach.OUTPUT if len(output) > _MOST_OUTPUT else watchdog.check()
        if watchdog.overloaded:
            raise OverloadedError("the machine was too busy to finish compiling")
        return Finished(box.stop().code, output.decode(errors="replace"), breach)
    finally:
        os.close(ours)
        os.close(theirs)


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 1 << 16)
    except BlockingIOError:
        return b""
