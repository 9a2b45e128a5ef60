"""Calling `_languages/cpp/launcher.c`, which starts a program without a fork of this Python."""

from __future__ import annotations

import ctypes
import os

TYPE_CHECKING = False  # as in supervisor.py
if TYPE_CHECKING:
    from typing import Any

_loaded: dict[str, ctypes.CDLL] = {}


def launch(
    command: dict[str, Any], folder: str, streams: list[int], limits: list[tuple[int, int]]
) -> int:
    """The program's process id, or 0 if it was not started and must be started the plain way."""
    path = command["launcher"]
    program, *arguments = command["argv"]
    variables = [f"{name}={value}" for name, value in command["environment"].items()]
    numbers = [*(number for pair in limits for number in pair), -1]
    try:
        if path not in _loaded:
            _loaded[path] = ctypes.CDLL(path)
        child: int = _loaded[path].launch(
            os.fsencode(program),
            _strings([command["called"], *arguments]),
            _strings(variables),
            os.fsencode(folder),
            (ctypes.c_int * 3)(*streams),
            (ctypes.c_long * len(numbers))(*numbers),
        )
    except (OSError, ValueError):  # it was built for another system, or a word is no C string
        return 0
    return child


def _strings(words: list[str]) -> ctypes.Array[ctypes.c_char_p]:
    if any("\0" in word for word in words):
        raise ValueError("a word holds a NUL")
    return (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words), None)
