"""Many piped cases for one start of Python: each runs in a fork of an interpreter that has loaded
nothing of the student's. The other end is `run_code.py` for a case's code, and `fork_at_start.py`
for a whole program."""

import dataclasses
import select
import socket
import struct
from collections.abc import Sequence
from contextlib import ExitStack, closing

from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner
from grader._sandbox.pipes import InputPipe, OutputPipe
from grader._sandbox.sandbox import Command, Sandbox
from grader._sandbox.transcript import Stop, Transcript
from grader._sandbox.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog

RUN_CODE, LOADING_WORK = "run_code.py", "loading_work.py"  # which run inside the sandbox
_CASES_PER_SERVER = 400
_MOST_LOST_SERVERS = 2


class ForkingRunner:
    """Runs piped cases in forks. Others, and any that nears a limit, go to the plain runner."""

    def __init__(self, sandbox: Sandbox, plain: ProcessRunner) -> None:
        self._sandbox, self._plain = sandbox, plain
        self._lost_servers = 0

    def close(self) -> None:
        """Do nothing: the server is the sandbox's idler, and ends at the next start there."""

    def run(self, invocation: Invocation, *, shortcuts: bool = True) -> Transcript:
        is_piped = invocation.code or (invocation.piped is not None and not invocation.interactor)
        if shortcuts and is_piped and self._lost_servers < _MOST_LOST_SERVERS:
            command = self._plain.command_for(invocation)
            shared, own_words = _split_for_a_server(command, invocation)
            server = self._sandbox.idler
            if not (isinstance(server, _Server) and server.can_take(shared)):
                self._sandbox.close_idler()
                self._sandbox.reset({f"{shared.folder}/.keep".lstrip("/"): b""})
                self._sandbox.idler = server = _Server(self._sandbox, shared)
            self._sandbox.reset(self._plain.files_for(invocation))
            order = [str(self._sandbox.work / command.folder), *own_words]
            if transcript := server.run(order, invocation.piped or b""):
                return self._plain.completed(invocation, transcript)
            self._lost_servers += 1
            self._sandbox.close_idler()
        return self._plain.run(invocation, shortcuts=shortcuts)


def _split_for_a_server(command: Command, invocation: Invocation) -> tuple[Command, Sequence[str]]:
    """Split a command into what many cases share, and the words that are this case's own."""
    if invocation.code:
        start = next(i for i, word in enumerate(command.argv) if word.endswith(RUN_CODE)) + 1
        shared = dataclasses.replace(command, folder="")
    else:
        start = len(command.argv) - len(invocation.arguments)
        shared = dataclasses.replace(
            command, environment={**command.environment, "GRADE_FORKS": "1"}
        )
    return dataclasses.replace(shared, argv=command.argv[:start]), command.argv[start:]


class _Server:
    def __init__(self, sandbox: Sandbox, command: Command) -> None:
        self._sandbox, self._command, self._cases = sandbox, command, 0
        self._link, theirs = socket.socketpair()
        self._link.settimeout(command.wall_seconds)
        with theirs:
            # It is one process more than a case has by itself.
            lifelong = dataclasses.replace(command, processes=command.processes + 1)
            sandbox.start(lifelong, (theirs.fileno(),) * 3)

    def can_take(self, command: Command) -> bool:
        return command == self._command and self._cases < _CASES_PER_SERVER

    def close(self) -> None:
        with self._link:
            self._sandbox.stop()

    def run(self, words: list[str], stdin: bytes) -> Transcript | None:
        """Run one case in a fork. None if only a new process can say what the case does."""
        self._cases += 1
        command, user = self._command, self._sandbox.user
        cautious = dataclasses.replace(
            command, cpu_seconds=command.cpu_seconds / 2, wall_seconds=command.wall_seconds / 2
        )
        watchdog = Watchdog(self._sandbox, cautious, running_before=True)
        with ExitStack() as stack:
            feed = stack.enter_context(closing(InputPipe(user, stdin)))
            output, errors = (stack.enter_context(closing(OutputPipe(user))) for _ in range(2))
            streams = (
                feed.theirs,
                output.theirs,
                (errors if command.errors_apart else output).theirs,
            )
            order, has_ended = "\0".join(words).encode(), False
            feed.send()  # first, so that the program finds it there, as on the plain way
            try:
                socket.send_fds(self._link, [struct.pack(">I", len(order))], streams)
                self._link.sendall(order)
                while not has_ended:
                    feed.send()
                    watched = select.poll()
                    for source in (self._link, output, errors):
                        watched.register(source, select.POLLIN)
                    if feed.is_open:
                        watched.register(feed, select.POLLOUT)
                    ready = dict(watched.poll(SECONDS_BETWEEN_LOOKS * 1000))
                    has_ended = self._link.fileno() in ready
                    output.read(command.output_bytes)
                    errors.read_keeping_the_end()
                    if len(output.data) > command.output_bytes or watchdog.check():
                        return None
                (status,) = struct.unpack(">i", self._link.recv(64))
            except (OSError, ValueError, struct.error):
                return None
        self._sandbox.require_disk_space()
        if status < 0:  # killed by a signal
            return None
        return Transcript(
            turns=(bytes(output.data),),
            stop=Stop.EXITED,
            exit_status=status,
            errors=bytes(errors.data),
            seconds_asleep=watchdog.seconds_asleep,
            by_shortcut=True,
        )
