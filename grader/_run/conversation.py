"""Typing a script to a running program, a line each time it waits."""

import select
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from grader._run.polling import seems_to_wait
from grader._run.terminal import Terminal
from grader._sandbox.watchdog import SECONDS_BETWEEN_LOOKS, Breach, Watchdog


class State(Enum):
    BUSY = auto()
    READING = auto()
    ENDED = auto()


class Partner(Protocol):
    """A running program, as far as the conversation needs to know it."""

    announces_reads: bool  # if not, it must be asked often

    def fileno(self) -> int:
        """Readable when there is news."""

    def state(self, *, has_news: bool, quiet_rounds: int) -> State: ...


Script = Callable[[bytes], str | None]
"""Given the turn's output, the next line to type, or None to stop."""


def scripted(lines: Iterator[str]) -> Script:
    return lambda _: next(lines, None)


@dataclass(frozen=True)
class Talk:
    turns: tuple[bytes, ...]
    state: State
    breach: Breach | None = None


def converse(
    partner: Partner,
    terminal: Terminal,
    script: Script,
    watchdog: Watchdog,
    most_output: int,
    *,
    polls: bool = False,
) -> Talk:
    turns, room, quiet_rounds = [b""], most_output, 0
    watched = select.poll()
    watched.register(terminal, select.POLLIN)
    watched.register(partner, select.POLLIN)
    longest_wait_ms = int(SECONDS_BETWEEN_LOOKS * 1000)
    while True:
        # The wait only sets how often we look; no decision rests on silence.
        wait_ms = longest_wait_ms if partner.announces_reads else min(1 + quiet_rounds // 16, 10)
        ready = dict(watched.poll(wait_ms))
        quiet_rounds = 0 if ready else quiet_rounds + 1
        state = partner.state(has_news=partner.fileno() in ready, quiet_rounds=quiet_rounds)
        # Read after asking: whatever it printed before it blocked or ended is then in this turn.
        output = terminal.read(room) if ready or state is not State.BUSY else b""
        turns[-1] += output
        room -= len(output)
        if polls and state is State.BUSY:
            idle = seems_to_wait(terminal, watchdog, printed=bool(output))
            state = State.READING if idle else state
        if room < 0:
            return Talk(tuple(turns), state, Breach.OUTPUT)
        if state is State.READING and (line := script(turns[-1])) is not None:
            terminal.type(line)
            turns.append(b"")
            watchdog.new_turn()
        elif state is not State.BUSY:
            return Talk(tuple(turns), state)
        elif breach := watchdog.check():
            return Talk(tuple(turns), state, breach)
