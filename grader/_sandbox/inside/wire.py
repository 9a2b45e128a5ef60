"""Messages between the harness and its supervisor. No student's process holds this socket."""

from __future__ import annotations

import _socket
import marshal
import struct

TYPE_CHECKING = False  # as in supervisor.py
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_HEADER = 4


def send(link: _socket.socket, *message: object, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)  # type: ignore[arg-type]
    data = len(body).to_bytes(_HEADER, "big") + body
    rights = (
        _socket.SOL_SOCKET,
        _socket.SCM_RIGHTS,
        struct.pack(f"{len(descriptors)}i", *descriptors),
    )
    sent = link.sendmsg([data], [rights]) if descriptors else 0
    if sent < len(data):
        link.sendall(data[sent:])


def receive(link: _socket.socket) -> tuple[tuple[Any, ...], list[int]]:
    """The next message and the descriptors that came with it."""
    header, rights, _, _ = link.recvmsg(_HEADER, _socket.CMSG_LEN(struct.calcsize("3i")))
    descriptors = [each for _, _, data in rights for (each,) in struct.iter_unpack("i", data)]
    header += _exactly(link, _HEADER - len(header))
    return marshal.loads(_exactly(link, int.from_bytes(header, "big"))), descriptors


def _exactly(link: _socket.socket, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        chunk = link.recv(size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return bytes(data)
