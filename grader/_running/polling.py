"""Programs that ask whether input is there, again and again, and never block in a read.

Such a program first looks like a hang. If it then takes a line, it is played again with idleness
as the sign of waiting. That is slower and less exact, so no other program is played this way.
"""

import time
from dataclasses import replace

from grader._running.terminal import Terminal
from grader._sandbox.sandbox import Command
from grader._sandbox.watchdog import Watchdog

_SECONDS_TO_TAKE_A_LINE = 0.4
_IDLE_SECONDS = 0.27
_CPU_SECONDS_PER_TURN = 0.7


def takes_a_line(terminal: Terminal) -> bool:
    if terminal.has_unread_input():
        return False
    terminal.type("")
    deadline = time.monotonic() + _SECONDS_TO_TAKE_A_LINE
    while (unread := terminal.has_unread_input()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return not unread


def with_time_to_spin(command: Command, lines: int) -> Command:
    return replace(command, cpu_seconds=command.cpu_seconds + _CPU_SECONDS_PER_TURN * (lines + 3))


def seems_to_wait(terminal: Terminal, watchdog: Watchdog, *, printed: bool) -> bool:
    if printed or terminal.has_unread_input():
        watchdog.idle_seconds = 0
    return watchdog.idle_seconds > _IDLE_SECONDS
