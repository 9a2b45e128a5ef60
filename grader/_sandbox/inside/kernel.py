"""The Linux guards that Python has no binding for: Landlock, seccomp and a few process flags."""

import ctypes
import errno
import os
import stat
import struct
import sys

_libc = ctypes.CDLL(None, use_errno=True)
IS_LINUX = sys.platform == "linux"

_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 4, 22, 36, 38
_ADDR_NO_RANDOMIZE = 0x40000
_CAPABILITY_VERSION_3 = 0x20080522


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _prctl(option: int, first: int, second: object = None) -> None:
    _checked(_libc.prctl(option, ctypes.c_ulong(first), second, None, None))


def become_supervisor() -> None:
    """Adopt orphans, refuse debuggers, and fix addresses so that wild reads repeat."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    _prctl(_PR_SET_DUMPABLE, 0)
    _libc.personality(_ADDR_NO_RANDOMIZE)  # containers may refuse, which costs only that


def drop_capabilities() -> None:
    _checked(_libc.capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)))


_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 14
_TCP_BIND_AND_CONNECT = _SCOPE_SOCKETS_AND_SIGNALS = 3


def landlock_abi() -> int:
    return max(0, int(_libc.syscall(_CREATE_RULESET, None, None, 1))) if IS_LINUX else 0


class Landlock:
    """File rules, made once and put on each child. They also guard the supervisor from it."""

    def __init__(self, readable: list[str], writable: list[str]) -> None:
        abi = landlock_abi()
        self._rights = (1 << {1: 13, 2: 14}.get(abi, 15)) - 1
        handled = struct.pack(
            "QQQ",
            self._rights,
            _TCP_BIND_AND_CONNECT if abi >= 4 else 0,
            _SCOPE_SOCKETS_AND_SIGNALS if abi >= 6 else 0,
        )
        size = ctypes.c_size_t(len(handled))
        self._ruleset = _checked(_libc.syscall(_CREATE_RULESET, handled, size, 0))
        for path in filter(os.path.exists, readable + writable):
            descriptor = os.open(path, os.O_PATH)
            self.allow(descriptor, write=path in writable)
            os.close(descriptor)

    def allow(self, descriptor: int, *, write: bool) -> None:
        rights = self._rights if write else _EXECUTE | _READ_FILE | _READ_DIR
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
        rule = struct.pack("=Qi", rights, descriptor)
        _checked(_libc.syscall(_ADD_RULE, self._ruleset, 1, rule, 0))

    def enter(self) -> None:
        _checked(_libc.syscall(_RESTRICT_SELF, self._ruleset, 0))


# Each table gives a call's numbers on x86-64, then on 64-bit Arm.
# These reach the network, or hold memory that no limit counts and that outlives a process.
ESCAPES = {
    "socket": ([41], [198]),
    "io_uring_setup": ([425], [425]),
    "ptrace": ([101], [117]),
    "unshare, mount, fsopen": ([272, 165, 430], [97, 40, 430]),
    "memfd_create": ([319], [279]),
    "shmget, semget, msgget": ([29, 64, 68], [194, 190, 186]),
    "add_key": ([248], [217]),
}
# Landlock leaves these open on any file that the user owns.
METADATA_CHANGES = {
    "chmod": ([90, 91, 268, 452], [52, 53, 452]),
    "chown": ([92, 93, 94, 260], [54, 55]),
    "utime": ([132, 235, 261, 280], [88]),
    "xattr": ([188, 189, 190, 197, 198, 199, 463, 466], [5, 6, 7, 14, 15, 16, 463, 466]),
}
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_ALLOW, _REFUSE, _X32_CALLS = 0x7FFF0000, 0x50000 | errno.EPERM, 0x40000000


def can_filter_calls() -> bool:
    return IS_LINUX and os.uname().machine in _ARCHITECTURES


def refuse_calls(calls: dict[str, tuple[list[int], list[int]]]) -> None:
    column, architecture = _ARCHITECTURES[os.uname().machine]
    refusal = (_RETURN, 0, 0, _REFUSE)
    steps = [(_LOAD, 0, 0, 4), (_JUMP_IF_EQUAL, 1, 0, architecture), refusal]
    steps += [(_LOAD, 0, 0, 0), (_JUMP_IF_AT_LEAST, 0, 1, _X32_CALLS), refusal]
    for numbers in calls.values():
        for number in numbers[column]:
            steps += [(_JUMP_IF_EQUAL, 0, 1, number), refusal]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    _prctl(_PR_SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(code)))
