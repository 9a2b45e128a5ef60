"""A sandbox's disk has one size for life, so cases with different `disk_mb` cannot share one."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from grader._course.settings import Limits
from grader._running.invocation import Invocation
from grader._running.runner import Runner
from grader._sandbox.transcript import Transcript


class RunnerPerDisk:
    """Opens a runner for each size of disk, when an invocation first asks for it."""

    def __init__(self, open_runner: Callable[[Limits], AbstractContextManager[Runner]]) -> None:
        self._open_runner, self._opened = open_runner, ExitStack()
        self._runners: dict[int, Runner] = {}

    def run(self, invocation: Invocation, *, shortcuts: bool = True) -> Transcript:
        limits = invocation.limits
        if limits.disk_mb not in self._runners:
            self._runners[limits.disk_mb] = self._opened.enter_context(self._open_runner(limits))
        return self._runners[limits.disk_mb].run(invocation, shortcuts=shortcuts)

    def close(self) -> None:
        self._opened.close()
