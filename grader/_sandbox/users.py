"""User ids for sandboxes, and the kernel's count of a user's processes."""

import os
import pwd
import random
import socket
from contextlib import suppress
from pathlib import Path

from grader._base.errors import HarnessError

# The range that systemd reserves for short-lived users, so no account should have one.
_SPARE_IDS = range(61184, 65520)


def lease_user() -> tuple[int, socket.socket]:
    """An id that no other sandbox has, for as long as the socket stays open."""
    lease = socket.socket(socket.AF_UNIX)
    for user in random.sample(_SPARE_IDS, 100):
        try:
            pwd.getpwuid(user)
        except KeyError:
            # An abstract name is a machine-wide lock that needs no file and dies with us.
            with suppress(OSError):
                lease.bind(f"\0grade-user-{user}")
                return user, lease
    lease.close()
    raise HarnessError("no spare user id is left for a sandbox")


def counts_processes_per_namespace() -> bool:
    major, minor = os.uname().release.split("-")[0].split(".")[:2]
    return (int(major), int(minor)) >= (5, 14)


def threads_running() -> int:
    """An upper bound on what already counts against our own user's RLIMIT_NPROC."""
    try:
        return int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
    except (OSError, ValueError, IndexError):
        return 4096
