"""A pseudo-terminal that pexpect drives.

pexpect's own `spawn` forks Python, sleeps in several places and cannot reach into a sandbox, so we
open the terminal ourselves and hand pexpect its near end.
"""

import os
import select
import termios

import pexpect
from pexpect.fdpexpect import fdspawn

_OUTPUT_FLAGS, _LOCAL_FLAGS = 1, 3
_CONTROL_D = b"\x04"


class Terminal:
    def __init__(self, owner: int | None) -> None:
        near, self.far = os.openpty()
        if owner is not None:
            os.fchown(self.far, owner, -1)  # so that it can open /dev/stdin
        # Canonical mode gives one line per read, which is what lets several Scanners share input.
        modes = termios.tcgetattr(self.far)
        modes[_OUTPUT_FLAGS] &= ~termios.OPOST
        modes[_LOCAL_FLAGS] &= ~(termios.ECHO | termios.ISIG)
        termios.tcsetattr(self.far, termios.TCSANOW, modes)
        self._child: fdspawn[bytes] = fdspawn(near, use_poll=True)
        self._unread = select.poll()
        self._unread.register(self.far, select.POLLIN)

    def close(self) -> None:
        self._child.close()
        os.close(self.far)

    def fileno(self) -> int:
        return self._child.fileno()

    def read(self, most: int) -> bytes:
        """All that has been printed, stopping soon after `most` bytes."""
        output = b""
        try:
            while len(output) <= most:
                output += self._child.read_nonblocking(1 << 16, timeout=0)
        except (pexpect.TIMEOUT, pexpect.EOF):
            pass
        return output

    def is_raw(self) -> bool:
        return not termios.tcgetattr(self.far)[_LOCAL_FLAGS] & termios.ICANON

    def discard_output(self) -> None:
        self.read(1 << 16)

    def type(self, line: str) -> None:
        self._child.sendline(line.encode())

    def type_end_of_input(self) -> None:
        self._child.send(_CONTROL_D)

    def keep_input_ended(self) -> None:
        """Type many Ctrl-Ds, as each ends only one read where the end of a file ends them all.

        A program that loops at the end of input then runs into its limit at its own speed.
        """
        self._child.send(_CONTROL_D * 500)

    def has_unread_input(self) -> bool:
        # Unlike FIONREAD, poll first waits for what the kernel is still delivering.
        return bool(self._unread.poll(0))
