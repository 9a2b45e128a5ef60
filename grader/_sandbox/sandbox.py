"""One sandbox, seen from outside. `inside/supervisor.py` is the other end."""

import math
import os
import resource
import select
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from grader._base.errors import HarnessError, NeedsQuietError
from grader._sandbox import scratch, system, users
from grader._sandbox.inside import processes, supervisor, wire
from grader._sandbox.isolation import Isolation
from grader._sandbox.view import PYTHON, TEMPORARY, View, bubblewrap_arguments

MEGABYTE = 1 << 20
OWN_PROCESSES = 2  # the supervisor, and job control's leader
_INSIDE = Path(supervisor.__file__).parent
_BOOT = "import sys; sys.path[0:0] = [{!r}]; from inside.supervisor import main; main({})"
_DEVICES = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/tty"]
_SECONDS_FOR_A_REPLY = 120
# Where our own user's count is shared, other jobs come and go while a sandbox lives.
_ROOM_FOR_OTHER_JOBS = 1024
# More than the programs of other jobs can write before their watchdogs stop them.
_SPARE_DISK_MB = 2048


@dataclass(frozen=True)
class SandboxSetup:
    """What every sandbox of one run has in common."""

    isolation: Isolation
    view: View
    scratch: Path
    job_control: bool = False  # reads are seen by job control, as /proc does not show them

    @property
    def tools(self) -> Path:
        return self.scratch / "tools"


@dataclass(frozen=True, kw_only=True)
class Command:
    argv: Sequence[str]
    called: str = ""  # what the program is told that its name is, if not `argv[0]`
    folder: str = ""  # where it starts, inside the sandbox's `work`
    cpu_seconds: float
    wall_seconds: float
    memory_mb: int
    processes: int
    stack_mb: int = 8
    output_bytes: int = MEGABYTE
    errors_apart: bool = False  # standard error is no part of the output
    limits_address_space: bool = True  # not for a JVM, which reserves far more than it uses
    environment: Mapping[str, str] = field(default_factory=dict)
    launcher: str = ""  # a library among the tools that starts it more quickly


@dataclass(frozen=True)
class Exit:
    code: int  # negative for a signal
    cpu_seconds: float


class Idler(Protocol):
    """A command that is left running in case it is needed again, such as a warm JVM."""

    def close(self) -> None: ...


class Sandbox:
    """Commands see `program` and the setup's tools, and may write only to `disk` and `temporary`.
    They start in `work`, which lies on `disk`."""

    def __init__(self, setup: SandboxSetup, disk_mb: int = 64, *, alone: bool = False) -> None:
        """`alone` says that no other job is running, so none can be to blame for anything."""
        self.setup, self.alone = setup, alone
        self.disk_bytes = disk_mb * MEGABYTE
        self.exit: Exit | None = Exit(0, 0)
        self.was_overloaded = False  # some command was stopped by the wall clock alone
        self.idler: Idler | None = None  # it is closed when another command starts
        self._cleanup = ExitStack()
        try:
            self._open()
        except BaseException:
            self._cleanup.close()
            raise

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            self.close_idler()

    def close_idler(self) -> None:
        idler, self.idler = self.idler, None
        if idler:
            idler.close()

    def _open(self) -> None:
        isolation = self.setup.isolation
        home = Path(tempfile.mkdtemp(dir=self.setup.scratch))
        self._cleanup.callback(scratch.remove, home)
        self.program, self.disk = home / "program", home / "disk"
        self.work = self.disk / "work"
        has_own_tmp = isolation.uses_namespaces and isolation.sized_tmpfs
        self.temporary = TEMPORARY if has_own_tmp else self.work
        for folder in (self.program, self.disk, self.setup.tools):
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
        self.user = None
        if isolation.own_user:
            self.user, lease = users.lease_user()
            self._cleanup.enter_context(lease)
            os.chown(self.disk, self.user, self.user)
            os.chown(home, -1, self.user)
            home.chmod(0o750)
        self._link, theirs = socket.socketpair()
        self._log = self._cleanup.enter_context((home / "log").open("w+b"))
        with theirs, ExitStack() as on_failure:
            on_failure.enter_context(self._link)
            self._process = subprocess.Popen(
                self._supervisor_argv(home, theirs.fileno()),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                env={"LC_ALL": "C.UTF-8"},
                cwd="/",
                start_new_session=True,
            )
            on_failure.pop_all()
        self._cleanup.callback(self._hang_up)
        self._link.settimeout(_SECONDS_FOR_A_REPLY)
        readable = self.setup.view.allow_list() if isolation.uses_landlock else []
        readable += [str(self.program), str(self.setup.tools), "/proc", "/sys/devices/system/cpu"]
        self._send(
            {
                "guarded": isolation.is_guarded,
                "namespaces": isolation.uses_namespaces,
                "landlock": isolation.uses_landlock,
                "filters_calls": isolation.filters_calls,
                "user": self.user,
                "work": str(self.work),
                "temporary": str(TEMPORARY) if has_own_tmp else None,
                "readable": readable,
                "devices": _DEVICES,
            }
        )
        self.receive()

    def _supervisor_argv(self, home: Path, link: int) -> list[str]:
        python = [str(PYTHON), "-I", "-S", "-B", "-c"]
        if not self.setup.isolation.uses_namespaces:
            return [*python, _BOOT.format(str(_INSIDE.parent), link)]
        shared = {folder: folder for folder in (self.program, self.setup.tools)}
        shared[home / _INSIDE.name] = _INSIDE
        arguments = bubblewrap_arguments(
            self.setup.isolation, self.setup.view, shared, self.disk, self.disk_bytes
        )
        return [
            shutil.which("bwrap") or "bwrap",
            *arguments,
            *python,
            _BOOT.format(str(home), link),
        ]

    def _hang_up(self) -> None:
        self._link.close()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    @cached_property
    def supervisor_pid(self) -> int:
        if not self.setup.isolation.uses_namespaces:
            return self._process.pid
        if found := processes.children(self._process.pid):
            return found[0]
        import psutil

        return psutil.Process(self._process.pid).children()[0].pid

    def descendants(self) -> list[int]:
        """The processes of the command that is running."""
        if not system.lists_children():
            import psutil

            with suppress(psutil.Error):
                supervisor = psutil.Process(self.supervisor_pid)
                return [child.pid for child in supervisor.children(recursive=True)]
        found = processes.children(self.supervisor_pid)
        for pid in found:
            found += processes.children(pid)
        return found

    @cached_property
    def _processes_elsewhere(self) -> int:
        isolation = self.setup.isolation
        if isolation.own_user or (
            isolation.uses_namespaces and system.counts_processes_per_namespace()
        ):
            return OWN_PROCESSES
        return system.threads_running() + _ROOM_FOR_OTHER_JOBS

    def fileno(self) -> int:
        """Readable when `receive` has something."""
        return self._link.fileno()

    def _send(self, *message: object, descriptors: Sequence[int] = ()) -> None:
        # If the supervisor is gone, the next `receive` says why.
        with suppress(ConnectionError):
            wire.send(self._link, *message, descriptors=descriptors)

    def receive(self) -> tuple[Any, ...]:
        try:
            message, _ = wire.receive(self._link)
        except (EOFError, OSError) as error:
            self._log.seek(0)
            last_words = self._log.read(2000).decode(errors="replace").strip().rpartition("\n")[2]
            raise HarnessError(last_words or "the sandbox ended unexpectedly") from error
        if message[0] == "failed":
            raise HarnessError(message[1])
        if message[0] == "ended":
            self.exit = Exit(*message[1:])
        return message

    def reset(self, files: Mapping[str, bytes]) -> None:
        """Make `work` a new folder that holds exactly these files."""
        # Orders are obeyed in turn, so only a command that is already running needs the wait.
        running = self.exit is None
        self._send("reset", dict(files), running)
        while running and self.receive()[0] != "done":
            pass

    def require_disk_space(self) -> None:
        """Raise if a shared disk is nearly full, which must not look like a wrong program."""
        if self.setup.isolation.sized_tmpfs:
            return
        free, place = shutil.disk_usage(self.disk).free, self.setup.scratch.parent
        if not self.alone and free < self.disk_bytes + _SPARE_DISK_MB * MEGABYTE:
            raise NeedsQuietError(f"the disk that holds {place} is nearly full")
        if free < MEGABYTE:
            raise HarnessError(f"the disk that holds {place} is full. Free some, or set TMPDIR")

    def collect(self, name: str, most_bytes: int = 1 << 30) -> dict[str, bytes]:
        """The file or folder of this name in `work`, by paths from there. Links are not followed,
        and a file is cut after `most_bytes`."""
        self._send("collect", name, most_bytes)
        files: dict[str, bytes] = self.receive()[1]
        return files

    def start(
        self, command: Command, streams: tuple[int, int, int], *, job_control: bool = False
    ) -> None:
        """Start a command, with `streams` as its standard input, output and error."""
        self.close_idler()
        self.require_disk_space()
        limits = [
            (resource.RLIMIT_CPU, math.ceil(command.cpu_seconds) + 1),  # behind the watchdog
            (resource.RLIMIT_FSIZE, self.disk_bytes),
            (resource.RLIMIT_NPROC, command.processes + self._processes_elsewhere),
            (resource.RLIMIT_NOFILE, 1024),
            (resource.RLIMIT_STACK, command.stack_mb * MEGABYTE),
        ]
        if command.limits_address_space:
            limits.append((resource.RLIMIT_AS, command.memory_mb * MEGABYTE))
        environment = {
            "PATH": f"{self.setup.tools}/commands:/usr/bin:/bin",
            "HOME": str(self.work),
            "TMPDIR": str(self.temporary),
            "LC_ALL": "C.UTF-8",
            "TZ": "UTC",
            "TERM": "xterm",
            **command.environment,
        }
        details: dict[str, object]
        details = {"argv": list(command.argv), "environment": environment, "limits": limits}
        details |= {"called": command.called or command.argv[0], "folder": command.folder}
        details |= {"launcher": command.launcher, "job_control": job_control}
        self.exit = None
        self._send("start", details, descriptors=streams)

    def stop(self, drain: Callable[[], object] | None = None) -> Exit:
        """End the command and all that it started, if it has not ended. On macOS a process cannot
        end until its terminal has been read, so `drain` is called while we wait."""
        if self.exit is None:
            self._send("stop")
        watched, deadline = select.poll(), time.monotonic() + _SECONDS_FOR_A_REPLY
        watched.register(self._link, select.POLLIN)
        while self.exit is None:
            if drain and not watched.poll(10) and time.monotonic() < deadline:
                drain()
            else:
                self.receive()
        return self.exit
