"""A process that checks one upload at a time, and that can be killed at any moment."""

import multiprocessing
import signal
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

from grader._course.assignment import Assignment
from grader._grading.checking import check, selection
from grader._grading.worker import Worker
from grader._intake.layout import one_submission
from grader._marking.results import Grade
from grader._sandbox import scratch


class CheckProcess:
    def __init__(self, worker: Worker, assignments: Mapping[str, Assignment]) -> None:
        # A scratch folder of its own, so that all it leaves can be removed.
        self._folder = Path(tempfile.mkdtemp(dir=worker.setup.scratch))
        self._folder.chmod(0o711)
        (self._folder / worker.setup.tools.name).symlink_to(worker.setup.tools)
        own = replace(worker, setup=replace(worker.setup, scratch=self._folder))
        context = multiprocessing.get_context("spawn")
        self.link, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, own, assignments), daemon=True)
        self._process.start()
        theirs.close()

    def start(self, assignment: str, work: Path) -> None:
        with suppress(OSError):  # if it has died, `outcome` says so
            self.link.send((assignment, work))

    def outcome(self) -> Grade | str | None:
        """Once `link` is readable: the result, what went wrong, or None if the process died."""
        try:
            outcome: Grade | str = self.link.recv()
        except (EOFError, OSError):
            return None
        return outcome

    def close(self) -> None:
        """Its sandboxes end by themselves when the sockets to them close."""
        self._process.kill()
        self._process.join()
        self.link.close()
        scratch.remove(self._folder)


def _serve(link: Connection, worker: Worker, assignments: Mapping[str, Assignment]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = str(worker.setup.scratch)
    whole = {name: selection(each, (), ()) for name, each in assignments.items()}
    with suppress(EOFError, BrokenPipeError):
        while True:
            name, work = link.recv()
            try:
                link.send(
                    check(assignments[name], whole[name], one_submission(work), worker).result
                )
            except Exception as error:
                link.send(f"{type(error).__name__}: {error}")
