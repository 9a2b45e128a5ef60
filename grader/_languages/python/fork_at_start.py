"""Runs as `sitecustomize`, inside the sandbox, before Python has read any of a student's program.

If asked to, it forks for each case that arrives on standard input. The fork goes on with Python's
own start, so the program is run, and ended, by the interpreter itself, just as it would have been.
It imports nothing that stays loaded. `forking.py` is the other end.
"""

import os
import sys

_SIGKILL = 9


def _receive_case() -> None:
    """Take on the next case's streams, folder and arguments.

    Only a fork calls it, so that nothing of one case is in memory for the next.
    """
    size = 4  # of a length, and of a descriptor
    link = _socket.socket(fileno=os.dup(0))
    header, ((_, _, streams),), _, _ = link.recvmsg(size, _socket.CMSG_LEN(3 * size))
    order = link.recv(int.from_bytes(header, "big"), _socket.MSG_WAITALL)
    link.close()
    for number, stream in enumerate(memoryview(streams).cast("i")):
        os.dup2(stream, number)
        os.close(stream)
    folder, *arguments = order.decode().split("\0")
    os.chdir(folder)
    sys.argv += arguments
    getattr(sys, "orig_argv", []).extend(arguments)
    sys.path_importer_cache.clear()  # which has listed the folder as it was


def _fork_for_each_case() -> None:
    """Fork for ever, and return only in each fork. The parent tells the harness how each ended."""
    while child := os.fork():
        status = os.waitpid(child, 0)[1]
        try:  # noqa: SIM105 (a student's contextlib.py could be what is imported)
            os.killpg(child, _SIGKILL)
        except OSError:
            pass
        code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1
        os.write(0, code.to_bytes(4, "big", signed=True))
    os.setpgid(0, 0)
    _receive_case()


if os.environ.pop("GRADE_FORKS", ""):
    _path, sys.path[:] = sys.path[:], [each for each in sys.path if "lib-dynload" in each]
    import _socket

    sys.path[:] = _path
    del sys.modules["_socket"]
    # `gc.freeze` would save time, but a file that the program leaves open would go unwritten.
    _fork_for_each_case()
