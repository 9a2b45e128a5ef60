"""The first process of a sandbox. It starts one command at a time and cleans up after each.

Having it there means that a sandbox is paid for once per submission, that a death by signal is
told apart from `return 139`, and that everything ends when the harness's socket closes, however
the harness went.
"""

from __future__ import annotations

import _socket
import fcntl
import os
import resource
import select
import termios

from . import folder, job_control, kernel, launcher, processes, wire

# A sandbox starts for each student. `typing`, `signal` and `socket` would take half of that time.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any, NoReturn
else:
    import _signal as signal


class Supervisor:
    def __init__(self, link: _socket.socket, setup: dict[str, Any]) -> None:
        self.link = link
        self.work: str = setup["work"]
        self.temporary: str | None = setup["temporary"]
        self.own_namespace = os.getpid() == 1 and setup["namespaces"]
        self.child = 0
        self.landlock = None
        self.filters_calls = setup["filters_calls"]
        disk = os.path.dirname(self.work)
        os.umask(0o022)
        if setup["landlock"]:
            writable = [disk, *setup["devices"], *filter(None, [self.temporary])]
            self.landlock = kernel.Landlock(setup["readable"], writable)
        if (user := setup["user"]) is not None:
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        if kernel.IS_LINUX:
            kernel.become_supervisor()
            if setup["guarded"]:
                kernel.drop_capabilities()
        if self.filters_calls:
            kernel.refuse_calls(kernel.ESCAPES)
        os.mkdir(self.work)
        # Under job control a program has a process group of its own, which it reports here.
        self.groups_heard, self.groups_told = os.pipe()
        os.set_blocking(self.groups_heard, False)

    def serve(self) -> NoReturn:
        alarm, bell = os.pipe()
        os.set_blocking(bell, False)
        signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        # The harness may have been started with these ignored, which children would inherit.
        for name in ("SIGINT", "SIGQUIT", "SIGHUP", "SIGTERM", "SIGTTIN", "SIGXFSZ"):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
        signal.signal(signal.SIGPIPE, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        wire.send(self.link, "ready")
        watched = select.poll()
        watched.register(alarm, select.POLLIN)
        watched.register(self.link, select.POLLIN)
        while True:
            ready = dict(watched.poll())
            if alarm in ready:
                os.read(alarm, 4096)
                self.reap(os.WNOHANG)
            if self.link.fileno() in ready:
                self.obey(*wire.receive(self.link))

    def obey(self, message: tuple[Any, ...], descriptors: list[int]) -> None:
        order, *details = message
        if order == "reset":
            folder.reset(self.work, details[0], in_use=details[1])
            if self.temporary:
                folder.clear_temporary(self.temporary)
            if details[1]:
                wire.send(self.link, "done")
        elif order == "collect":
            wire.send(self.link, "files", folder.collect(self.work, *details))
        elif order == "start":
            self.start(details[0], descriptors)
        elif order == "stop" and self.child:
            processes.kill(self.child)
            self.reap(0)

    def reap(self, flags: int) -> None:
        if not self.child:
            return
        ended, status, usage = os.wait4(self.child, flags)
        if ended:
            if not kernel.IS_LINUX:  # where orphans do not come to us
                self.kill_groups()
            self.child = 0
            processes.end_all(own_namespace=self.own_namespace)
            code = os.waitstatus_to_exitcode(status)
            wire.send(self.link, "ended", code, usage.ru_utime + usage.ru_stime)

    def kill_groups(self) -> None:
        processes.kill(-self.child)
        try:
            told = os.read(self.groups_heard, 4096)
        except BlockingIOError:
            return
        for group in told.split():
            processes.kill(-int(group))

    def start(self, command: dict[str, Any], descriptors: list[int]) -> None:
        if self.landlock and os.isatty(descriptors[0]):
            self.landlock.allow(descriptors[0], write=True)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        self.child = self.launch(command, descriptors) or self.fork(command, descriptors)
        for descriptor in descriptors:
            os.close(descriptor)

    def launch(self, command: dict[str, Any], streams: list[int]) -> int:
        """Start a command the quick way. Gives 0 if it has no launcher, or needs more set-up."""
        if not command["launcher"] or command["job_control"] or self.landlock:
            return 0
        start = os.path.join(self.work, command["folder"])
        return launcher.launch(command, start, streams, _allowed_limits(command))

    def fork(self, command: dict[str, Any], streams: list[int]) -> int:
        child = os.fork()
        if child == 0:
            try:
                self.become(command, streams)
            except BaseException as error:
                wire.send(self.link, "failed", f"cannot start {command['argv'][0]}: {error}")
            finally:
                os._exit(127)
        return child

    def become(self, command: dict[str, Any], streams: list[int]) -> None:
        os.setsid()
        os.chdir(os.path.join(self.work, command["folder"]))
        if os.isatty(streams[0]):
            fcntl.ioctl(streams[0], termios.TIOCSCTTY, 0)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        if command["job_control"]:
            if child := os.fork():
                _end_like(job_control.lead(child, self.link))
            if not kernel.IS_LINUX:
                os.write(self.groups_told, b"%d " % os.getpid())
            os.setpgid(0, 0)
        if self.landlock:
            self.landlock.enter()
            if self.filters_calls:
                kernel.refuse_calls(kernel.METADATA_CHANGES)
        for kind, limit in _allowed_limits(command):
            try:  # noqa: SIM105 (macOS refuses some; the harness's watchdog still holds them)
                resource.setrlimit(kind, (limit, limit))
            except (ValueError, OSError):
                pass
        program, *arguments = command["argv"]
        os.execve(program, [command["called"], *arguments], command["environment"])


def _allowed_limits(command: dict[str, Any]) -> list[tuple[int, int]]:
    """The command's limits, lowered to our own where those are stricter."""
    limits = []
    for kind, limit in command["limits"]:
        hard = resource.getrlimit(kind)[1]
        limits.append((kind, limit if hard == resource.RLIM_INFINITY else min(limit, hard)))
    return limits


def _end_like(status: int) -> NoReturn:
    if os.WIFSIGNALED(status):
        if os.WTERMSIG(status) != signal.SIGKILL:
            signal.signal(os.WTERMSIG(status), signal.SIG_DFL)
        os.kill(os.getpid(), os.WTERMSIG(status))
    os._exit(os.WEXITSTATUS(status))


def main(descriptor: int) -> None:
    os.set_inheritable(descriptor, False)
    link = _socket.socket(fileno=descriptor)
    supervisor = None
    try:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        supervisor = Supervisor(link, wire.receive(link)[0][0])
        supervisor.serve()
    except (EOFError, ConnectionError):
        pass
    except OSError as error:
        wire.send(link, "failed", str(error))
    finally:
        processes.end_all(own_namespace=bool(supervisor and supervisor.own_namespace))
    os._exit(0)
