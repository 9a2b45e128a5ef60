"""The temporary folder of one run. What a killed run left behind goes with the next."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grader._base.files import locked
from grader._sandbox.inside.folder import empty

_PREFIX = "grade-scratch-"
_SECONDS_TO_TAKE_THE_LOCK = 60


def remove(folder: Path) -> None:
    with suppress(OSError):
        empty(str(folder))
        folder.rmdir()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    for old in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            status = old.lstat()
            settled = time.time() - status.st_mtime > _SECONDS_TO_TAKE_THE_LOCK
            if settled and status.st_uid == os.geteuid() and not old.is_symlink():
                with locked(old, wait=False):
                    remove(old)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    if os.geteuid() == 0:
        folder.chmod(0o711)  # for the users that sandboxes become
    with locked(folder):
        try:
            yield folder
        finally:
            remove(folder)
