"""What this operating system can do. Code outside the sandbox asks here, and nowhere else."""

import os
import sys
from functools import cache
from pathlib import Path

from grader._sandbox.inside import kernel

# The numbers of read and readv, as /proc shows them.
READ_CALLS = {"x86_64": (b"0", b"19"), "aarch64": (b"63", b"65")}.get(os.uname().machine, ())
# And those of epoll_wait and epoll_pwait.
EPOLL_CALLS = {"x86_64": (b"232", b"281"), "aarch64": (b"22",)}.get(os.uname().machine, ())

can_filter_calls = kernel.can_filter_calls
landlock_abi = kernel.landlock_abi


def can_switch_user() -> bool:
    return kernel.IS_LINUX and os.geteuid() == 0


def is_tested() -> bool:
    """Whether grade was tested on this system. If not, it proves its verdicts before grading."""
    return kernel.IS_LINUX


def tells_who_sleeps() -> bool:
    """Whether a process's state shows that it sleeps. macOS calls every process running."""
    return kernel.IS_LINUX


def interrupts_stopped_reads() -> bool:
    """Whether a read that job control stopped then fails with EINTR."""
    return sys.platform == "darwin"


@cache
def lists_children() -> bool:
    return Path(f"/proc/self/task/{os.getpid()}/children").exists()


def might_show_reads() -> bool:
    """Whether /proc has the files that tell which call a thread is blocked in."""
    return bool(READ_CALLS) and lists_children() and Path("/proc/self/syscall").exists()


def counts_processes_per_namespace() -> bool:
    major, minor = os.uname().release.split("-")[0].split(".")[:2]
    return (int(major), int(minor)) >= (5, 14)


def threads_running() -> int:
    """An upper bound on what already counts against our own user's RLIMIT_NPROC."""
    try:
        return int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
    except (OSError, ValueError, IndexError):
        return 4096
