"""Running jobs in worker processes, so that no job's death is another's."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import islice
from multiprocessing.connection import wait as wait_for_handles
from multiprocessing.context import BaseContext
from typing import TypeVar

from grader._base.errors import HarnessError
from grader._sandbox import resident

_SLOW_TO_LOAD = "grader._grading.built_submission"
Key = TypeVar("Key")
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def run_all(
    work: Callable[[Task], Outcome],
    tasks: Iterable[tuple[Key, Task]],
    workers: int,
    prepare: Callable[[], None] | None = None,
) -> Iterator[tuple[Key, Task, Outcome | Exception]]:
    """Each task's outcome or exception, as they finish. Tasks are drawn only as workers come
    free, which bounds memory, and also how many tasks one dead worker can take down.
    `prepare` is called before any task is sent, while the workers start."""
    waiting = iter(tasks)
    batch = list(islice(waiting, workers + 1))
    while batch:
        # A dead worker breaks its pool, so what is left of the tasks gets a new one.
        with _executor(workers) as executor:
            if prepare:
                for _ in batch[1:workers]:  # the first has been asked already
                    executor.submit(_load, _SLOW_TO_LOAD)
                prepare()
                prepare = None
            running: dict[Future[Outcome], tuple[Key, Task]] = {}
            while _submit(executor, work, batch, running):
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield *running.pop(future), _outcome(future)
                    batch += islice(waiting, 1)


def _load(module: str) -> None:
    import_module(module)


def _submit(
    executor: ProcessPoolExecutor,
    work: Callable[[Task], Outcome],
    batch: list[tuple[Key, Task]],
    running: dict[Future[Outcome], tuple[Key, Task]],
) -> bool:
    """Move tasks from `batch` to `running`, unless the pool is broken. True if any is running."""
    with suppress(BrokenProcessPool):
        while batch:
            running[executor.submit(work, batch[0][1])] = batch[0]
            del batch[0]
    return bool(running)


def _outcome(future: Future[Outcome]) -> Outcome | Exception:
    try:
        return future.result()
    except BrokenProcessPool:
        return HarnessError("a worker process was killed")
    except Exception as error:
        return error


@contextmanager
def _executor(workers: int) -> Iterator[ProcessPoolExecutor]:
    before = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(workers, _way_to_start(), _become_worker)
    try:
        # The first task makes the pool fork, and Python drops what is raised in a fork's hooks.
        with _ctrl_c_held():
            executor.submit(_load, _SLOW_TO_LOAD)
        yield executor
    except BaseException:
        # Their sandboxes end by themselves when the sockets to them close.
        for worker in set(multiprocessing.active_children()) - before:
            worker.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Keep a Ctrl-C waiting until the block ends."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _way_to_start() -> BaseContext:
    """A fork has our modules loaded already. It is safe only on Linux, and with no other thread."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return multiprocessing.get_context("spawn")
    _load(_SLOW_TO_LOAD)
    return multiprocessing.get_context("fork")


def _become_worker() -> None:
    resident.disown_all()
    gc.freeze()  # so that a fork goes on sharing its parent's memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    gc.set_threshold(50_000)  # a job makes many small objects, and few cycles
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait_for_handles([parent.sentinel])
        os._exit(1)
