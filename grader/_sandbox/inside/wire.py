"""Messages between the harness and its supervisor. No student's process holds this socket."""

from __future__ import annotations

import marshal
import socket

TYPE_CHECKING = False  # as in supervisor.py
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_HEADER = 4


def send(link: socket.socket, *message: object, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)  # type: ignore[arg-type]
    data = len(body).to_bytes(_HEADER, "big") + body
    sent = socket.send_fds(link, [data], descriptors) if descriptors else 0
    if sent < len(data):
        link.sendall(data[sent:])


def receive(link: socket.socket) -> tuple[tuple[Any, ...], list[int]]:
    """The next message and the descriptors that came with it."""
    header, descriptors, _, _ = socket.recv_fds(link, _HEADER, 3)
    header += _exactly(link, _HEADER - len(header))
    return marshal.loads(_exactly(link, int.from_bytes(header, "big"))), descriptors


def _exactly(link: socket.socket, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        chunk = link.recv(size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return bytes(data)
