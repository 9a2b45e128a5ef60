"""Finding and ending a process's descendants."""

import os

_SIGKILL = 9  # on every system; see supervisor.py for why `signal` is not imported


def children(pid: int) -> list[int]:
    """A process's children, or none where the system does not list them."""
    found: list[int] = []
    try:
        for thread in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{thread}/children", "rb", buffering=0) as file:
                found += map(int, file.read().split())
    except OSError:
        pass
    return found


def _children_by_scanning() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as file:
                if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            continue
    return found


def kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib is a slow import)
        os.kill(target, _SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


def end_all(*, own_namespace: bool) -> None:
    """Kill and reap every descendant. Orphans come to us, so none is left when no child is."""
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        if own_namespace:
            kill(-1)
        else:
            for child in children(os.getpid()) or _children_by_scanning():
                kill(-child)
                kill(child)
        os.waitpid(-1, 0)
