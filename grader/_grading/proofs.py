"""Remembering that a toolchain or a sandbox was proved, so that not every run waits for that."""

import os
from contextlib import suppress
from pathlib import Path

from grader._base.cache import cache_folder, digest, harness_digest, mark_as_used
from grader._base.errors import InputError
from grader._base.files import write_file
from grader._sandbox.isolation import Isolation


class Proof:
    """It holds for this kernel, user, kind of sandbox and harness, and for `what` was proved."""

    def __init__(self, isolation: Isolation, *what: object) -> None:
        key = digest(tuple(os.uname()), os.geteuid(), isolation, harness_digest(), what)
        self._file = _folder() / f"proved-{key}"

    def is_remembered(self) -> bool:
        mark_as_used(self._file)
        return os.access(self._file, os.F_OK)

    def remember(self) -> None:
        with suppress(InputError):
            write_file(self._file, b"proved\n")


def forget_all() -> None:
    for file in _folder().glob("proved-*"):
        with suppress(OSError):
            file.unlink()


def _folder() -> Path:
    return cache_folder() / "tools"
