"""Typing to a running program, a line each time it waits."""

import select
from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

from grader._running.invocation import Invocation
from grader._running.polling import seems_to_wait
from grader._running.terminal import Terminal
from grader._sandbox.pipes import OutputPipe
from grader._sandbox.transcript import Stop
from grader._sandbox.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog


class State(Enum):
    BUSY = auto()
    READING = auto()
    ENDED = auto()


class RunningProgram(Protocol):
    """A program, as far as a conversation needs to know it."""

    announces_reads: bool  # if not, it must be asked often

    def fileno(self) -> int:
        """Readable when there is news."""

    def state(self, *, has_news: bool, quiet_rounds: int) -> State: ...


class Key(Enum):
    END_OF_INPUT = auto()
    NOT_YET = auto()  # there is nothing to type unless the program prints more


Typist = Callable[[bytes], str | Key | None]
"""Given the turn's output, the next line to type, or None if there is no more."""


def scripted(invocation: Invocation) -> Typist:
    lines = iter(invocation.typed)
    return lambda _: next(lines, None)


class Conversation:
    """One case on a terminal. `turns` holds the output so far."""

    def __init__(
        self,
        program: RunningProgram,
        terminal: Terminal,
        watchdog: Watchdog,
        errors: OutputPipe | None = None,
    ) -> None:
        self._program, self._terminal, self._watchdog = program, terminal, watchdog
        self._errors = errors
        self._watched = select.poll()
        self._watched.register(terminal, select.POLLIN)
        self._watched.register(program, select.POLLIN)
        if errors:
            self._watched.register(errors, select.POLLIN)
        self._quiet_rounds = self._printed = 0
        self._input_has_ended = False
        self._own_echo = b""
        self._is_stalled = self._polls = False
        self.turns = [b""]

    def hold(self, invocation: Invocation, typist: Typist, *, polls: bool = False) -> Stop:
        """Go on until the program ends, passes a limit, or waits when nothing is left to type."""
        most_output, self._polls = invocation.limits.output_kb * 1024, polls
        while True:
            state = self._listen(most_output - self._printed)
            if self._printed > most_output:
                return Stop.OUTPUT_LIMIT
            if state is State.ENDED:
                return Stop.EXITED
            if state is State.READING and not self._answer(typist, invocation.end_of_input):
                return Stop.WAITING
            if limit := self._watchdog.check(may_sleep=state is State.READING and self._is_stalled):
                return limit

    def _listen(self, room: int) -> State:
        # The wait only sets how often we look; no decision rests on silence.
        wait_ms = min(1 + self._quiet_rounds // 16, 10)
        if self._program.announces_reads:
            wait_ms = int(SECONDS_BETWEEN_LOOKS * 1000)
        ready = dict(self._watched.poll(1 if self._is_stalled else wait_ms))
        self._quiet_rounds = 0 if ready else self._quiet_rounds + 1
        has_news = self._program.fileno() in ready
        state = self._program.state(has_news=has_news, quiet_rounds=self._quiet_rounds)
        # Read after asking: whatever it printed before it blocked or ended is then in this turn.
        output = self._terminal.read(room) if ready or state is not State.BUSY else b""
        self.turns[-1] += output
        if self._own_echo and self.turns[-1].startswith(self._own_echo):
            self.turns[-1], self._own_echo = self.turns[-1].removeprefix(self._own_echo), b""
        self._printed += len(output)
        if self._errors:
            self._errors.read_keeping_the_end()
        if self._polls and state is State.BUSY:
            is_idle = seems_to_wait(self._terminal, self._watchdog, printed=bool(output))
            return State.READING if is_idle else state
        return state

    def _answer(self, typist: Typist, ends_input: bool) -> bool:
        """Give a waiting program what comes next. False if nothing does."""
        if self._input_has_ended:
            self._terminal.keep_input_ended()
            return True
        if isinstance(line := typist(self.turns[-1]), str):
            # A line editor, such as Node's, shows what is typed in the terminal's place.
            self._own_echo = line.encode() + b"\r\n" if self._terminal.is_raw() else b""
            self._terminal.type(line)
        elif line is Key.NOT_YET:
            return self._may_print_more()
        elif ends_input or line is Key.END_OF_INPUT:
            self._terminal.type_end_of_input()
            self._input_has_ended = True
        else:
            return False
        self.turns.append(b"")
        self._is_stalled = False
        self._watchdog.new_turn()
        return True

    def _may_print_more(self) -> bool:
        """Whether another thread may still print while one reads. Job control stops them all."""
        if self._program.announces_reads or self._polls:
            return False
        if not self._is_stalled:
            self._is_stalled = True
            self._watchdog.new_turn()  # the typist may have taken long
        return not self._watchdog.is_at_rest() or bool(self._watched.poll(0))
