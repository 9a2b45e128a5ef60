"""User ids for sandboxes."""

import pwd
import random
import socket
from contextlib import suppress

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
