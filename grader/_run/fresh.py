"""One case in a process of its own."""

from contextlib import closing
from dataclasses import dataclass

from grader._run.conversation import Script, State, Talk, converse
from grader._run.polling import takes_a_line
from grader._run.readiness import ReadWatcher
from grader._run.terminal import Terminal
from grader._sandbox.box import Command, Exit, Sandbox
from grader._sandbox.watchdog import Breach, Watchdog


@dataclass(frozen=True)
class Played:
    talk: Talk
    exit: Exit
    watchdog: Watchdog
    polls: bool = False  # it seemed to hang, but was looking for input


class _Process:
    def __init__(self, box: Sandbox, terminal: Terminal, job_control: bool) -> None:
        self._box = box
        self.announces_reads = job_control
        self._watcher = None if job_control else ReadWatcher(box.supervisor_pid, terminal)

    def fileno(self) -> int:
        return self._box.fileno()

    def state(self, *, has_news: bool, quiet_rounds: int) -> State:
        if has_news:
            return State.READING if self._box.receive()[0] == "reading" else State.ENDED
        waiting = self._watcher and self._watcher.is_waiting(thorough=quiet_rounds % 8 == 7)
        return State.READING if waiting else State.BUSY


def play_fresh(
    box: Sandbox,
    command: Command,
    script: Script,
    most_output: int,
    *,
    job_control: bool,
    alone: bool = False,
    polls: bool = False,
    test_for_polling: bool = False,
) -> Played:
    with closing(Terminal(box.user)) as terminal:
        box.start(command, [terminal.far], job_control=job_control)
        watchdog = Watchdog(box, command, alone=alone)
        process = _Process(box, terminal, job_control)
        talk = converse(process, terminal, script, watchdog, most_output, polls=polls)
        hung = talk.breach in (Breach.CPU, Breach.WALL)
        found_polling = test_for_polling and hung and takes_a_line(terminal)
        return Played(talk, box.stop(), watchdog, found_polling)
