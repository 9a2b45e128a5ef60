"""A process that checks one upload at a time, and that can be killed at any moment."""

import multiprocessing
import signal
import tempfile
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

from grader._sandbox import scratch
from grader._sandbox.sandbox import SandboxSetup
from grader._web.check_offer import Offer
from grader._web.check_request import Answer, Request, answer


class CheckProcess:
    def __init__(self, setup: SandboxSetup) -> None:
        # A scratch folder of its own, so that all it leaves can be removed.
        self._folder = Path(tempfile.mkdtemp(dir=setup.scratch))
        self._folder.chmod(0o711)
        (self._folder / setup.tools.name).symlink_to(setup.tools)
        self._offers: dict[str, Offer] = {}  # the version that it holds of each assignment
        context = multiprocessing.get_context("spawn")
        self.link, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._folder), daemon=True)
        self._process.start()
        theirs.close()

    def start(self, request: Request) -> None:
        name = request.offer.assignment.name
        new = None if self._offers.get(name) is request.offer else request.offer
        self._offers[name] = request.offer
        with suppress(OSError):  # if it has died, `outcome` says so
            self.link.send((name, new, request.work, request.case, request.is_own_input))

    def outcome(self) -> Answer | str | None:
        """Once `link` is readable: the result, what went wrong, or None if the process died."""
        try:
            outcome: Answer | str = self.link.recv()
        except (EOFError, OSError):
            return None
        return outcome

    def close(self) -> None:
        """Its sandboxes end by themselves when the sockets to them close."""
        self._process.kill()
        self._process.join()
        self.link.close()
        scratch.remove(self._folder)


def _serve(link: Connection, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = str(folder)
    offers: dict[str, Offer] = {}
    with suppress(EOFError, BrokenPipeError):
        while True:
            name, new, *asked = link.recv()
            if new:
                own = replace(new.worker, setup=replace(new.worker.setup, scratch=folder))
                offers[name] = replace(new, worker=own)
            try:
                link.send(answer(Request(offers[name], *asked)))
            except Exception as error:
                link.send(f"{type(error).__name__}: {error}")
