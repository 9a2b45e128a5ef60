"""Carrying a dialogue between a program and an interactor, on a terminal or on pipes.

Neither is told that the other has ended until it has taken all that the other printed and waits for
more. So who ended first follows from what was said, and never from which was quicker.
"""

import re
from enum import Enum, auto

from grader._base.errors import HarnessError
from grader._course.case import typed_line_problem
from grader._course.dialogue import TERMINAL_CODE
from grader._running.conversation import Key
from grader._running.piped_process import PipedProcess, wait_for_news
from grader._sandbox.transcript import ACCEPTED, REJECTED, Stop

_KEPT_OF_AN_ANSWER = 8192
_COLOUR_CODE = re.compile(TERMINAL_CODE.pattern.encode())


class Prompts(Enum):
    """How the interactor gets a line that the program leaves open when it reads."""

    LEFT_OUT = auto()  # not at all, nor a last line that ends as a prompt does
    AS_PRINTED = auto()  # as on a pipe, and with a newline only if both would wait for ever
    AS_ON_SCREEN = auto()  # with the newline that a person's Enter shows


class InteractorTypist:
    """A `Typist` for whom the interactor speaks. The program's clock stands while it is asked."""

    def __init__(self, interactor: PipedProcess, prompts: Prompts, *, ends_input: bool) -> None:
        self._interactor, self._prompts, self._ends_input = interactor, prompts, ends_input
        self._untyped, self._line_is_open = bytearray(), False
        self.typed: list[str] = []
        self._bytes_heard = self._heard_in_turn = 0
        self._is_stalled = False
        self.prompts_mattered = False  # whether the next of `Prompts` would give it other text

    def __call__(self, turn: bytes) -> str | Key | None:
        printed, self._heard_in_turn = turn[self._heard_in_turn :], len(turn)
        self._bytes_heard += len(printed)
        if self._is_stalled and not printed:
            return Key.NOT_YET
        printed = _COLOUR_CODE.sub(b"", printed)  # which nobody at a terminal would see as text
        if self._prompts is Prompts.LEFT_OUT:
            kept = _without_prompt(printed)
            self.prompts_mattered |= kept != printed
            printed = kept
        self._pass_on(printed)
        if self._prompts is Prompts.AS_ON_SCREEN and self._line_is_open:
            self._pass_on(b"\n")
        self._wait_for_a_line()
        self._is_stalled = not (self._untyped or self._interactor.stop)
        if self._is_stalled:
            return Key.NOT_YET
        self._heard_in_turn = 0
        if not self._untyped:
            has_accepted = self._interactor.exit_status == ACCEPTED
            return Key.END_OF_INPUT if has_accepted and self._ends_input else None
        self.prompts_mattered |= self._line_is_open
        line, _, self._untyped = self._untyped.partition(b"\n")
        self.typed.append(_typable(bytes(line)))
        return self.typed[-1]

    def pass_on_the_rest(self, output: bytes) -> None:
        """Give the interactor what the program printed after its last read."""
        self._pass_on(_COLOUR_CODE.sub(b"", output[self._bytes_heard :]))

    def _pass_on(self, printed: bytes) -> None:
        self._interactor.send(printed)
        if printed:
            self._line_is_open = not printed.endswith(b"\n")

    def _wait_for_a_line(self) -> None:
        """Wait until the interactor has printed a line, or as much of one as it will."""
        while b"\n" not in self._untyped:
            if said := self._interactor.listen(for_good=not self._line_is_open):
                self._untyped += said
            elif self._line_is_open and not (self._untyped or self._interactor.stop):
                self._pass_on(b"\n")
            else:
                return


def _without_prompt(printed: bytes) -> bytes:
    is_prompt = printed.rstrip().endswith((b"?", b":", b">"))
    lines, newline, _ = (printed.rstrip() if is_prompt else printed).rpartition(b"\n")
    return lines + newline


def _typable(line: bytes) -> str:
    text = line.removesuffix(b"\r").decode(errors="surrogateescape")
    problem = typed_line_problem(text)
    if problem or re.search("[\udc80-\udcff]", text):
        raise HarnessError(
            f"the interactor printed what cannot be typed: {problem or 'a line is not UTF-8.'} "
            "With `input: piped` it may print anything"
        )
    return text


def relay_on_pipes(
    program: PipedProcess, interactor: PipedProcess, *, ends_input: bool
) -> tuple[tuple[bytes, ...], tuple[str, ...]]:
    """Carry the dialogue until the program ends, or waits for what will never come.

    Returns the program's turns, and what it was sent between them.
    """
    turns, answers = [bytearray()], list[bytearray]()
    quiet_rounds = 0
    while not program.stop:
        is_quiet = quiet_rounds > 1  # looking is slow, and most answers come at once
        is_asking = is_quiet and interactor.is_reading()
        is_its_turn = is_asking or interactor.stop is not None
        waits = is_quiet and is_its_turn and program.is_reading()
        is_stuck = waits and program.is_stuck() and (not is_asking or interactor.is_stuck())
        if said := interactor.pump(may_sleep=is_asking):
            program.send(said)
            if turns[-1] or not answers:
                answers.append(bytearray())
                turns.append(bytearray())
            answers[-1] += said[: _KEPT_OF_AN_ANSWER + 1 - len(answers[-1])]
        if interactor.stop and interactor.exit_status not in (ACCEPTED, REJECTED):
            break
        if ends_input and interactor.exit_status == ACCEPTED:
            program.end_input()
        if printed := program.pump(may_sleep=waits or not is_its_turn):
            turns[-1] += printed
            interactor.send(printed)
        if said or printed:
            quiet_rounds = 0
        elif is_stuck and program.is_reading():  # it is not, if its input has just ended
            break
        else:
            wait_for_news([program, interactor], 0 if waits else quiet_rounds)
            quiet_rounds += 1
    return tuple(map(bytes, turns)), tuple(map(_as_text, answers))


def _as_text(answer: bytearray) -> str:
    text = answer[:_KEPT_OF_AN_ANSWER].decode(errors="replace").removesuffix("\n")
    return text + "…" * (len(answer) > _KEPT_OF_AN_ANSWER)


def hear_out(interactor: PipedProcess, stop: Stop, exit_status: int, *, may_wait: bool) -> bool:
    """Let the interactor finish, now that the program is over. Returns whether it did so by itself,
    without finding the end of its input. With `may_wait`, a waiting program is as good as ended."""
    interactor.send(b"")
    if stop is not Stop.EXITED or exit_status:
        while interactor.listen():
            pass
    is_by_itself = interactor.stop is not None
    if stop is Stop.EXITED or (stop is Stop.WAITING and may_wait):
        interactor.end_input()
        while not interactor.stop:
            interactor.listen()
    return is_by_itself
