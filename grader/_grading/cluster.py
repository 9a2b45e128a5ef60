"""Running jobs on an existing Dask scheduler."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any

from distributed import Client, wait

from grader._base.cache import harness_digest
from grader._base.errors import HarnessError, InputError
from grader._grading.built_submission import runs_key
from grader._grading.job import Job, Runs
from grader._grading.remote_worker import Demands, grade_here, objection, versions_for
from grader._grading.worker import Worker

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60
_JOBS_PER_THREAD = 2


class Cluster:
    def __init__(self, client: Any, local: Worker, warn: Callable[[str], None]) -> None:
        self._client, self._local, self._warn = client, local, warn
        self._accepted: dict[tuple[str, str], list[str]] = {}  # by assignment and language

    def run(self, jobs: Iterable[tuple[int, Job]]) -> Iterator[tuple[int, Runs]]:
        """As they finish, less any job that the cluster could not do."""
        waiting, last_seen = iter(jobs), time.monotonic()
        running: dict[Any, tuple[int, Job]] = {}
        while True:
            threads = self._threads()
            last_seen = time.monotonic() if threads else last_seen
            if time.monotonic() - last_seen > _SECONDS_WITHOUT_WORKERS:
                raise HarnessError(
                    "The cluster has no workers left. Start some, and run this again."
                )
            for index, job in islice(
                waiting, max(0, _JOBS_PER_THREAD * max(1, threads) - len(running))
            ):
                running[self._submit(job)] = index, job
            if not running:
                return
            with suppress(asyncio.TimeoutError):
                wait(list(running), timeout=5, return_when="FIRST_COMPLETED")  # type: ignore[no-untyped-call]
            for future in [each for each in running if each.done()]:
                index, job = running.pop(future)
                if result := self._result(future, job):
                    yield index, result

    def _threads(self) -> int:
        """Of the workers that may be used."""
        threads: dict[str, int] = self._client.nthreads()
        usable = set(threads).intersection(*self._accepted.values())
        return sum(threads[address] for address in usable)

    def _result(self, future: Any, job: Job) -> Runs | None:
        if future.status != "finished":
            self._warn("A job failed on the cluster, and will be run on this machine.")
            return None
        outcome: tuple[Runs, bool] = future.result()
        result, is_fit_to_cache = outcome
        if is_fit_to_cache:
            self._local.cache.put(runs_key(self._local, job), result)
        return result

    def _submit(self, job: Job) -> Any:
        local, key = self._local, (job.suite.name, job.language)
        demands = Demands(
            job.suite.settings,
            job.language,
            versions_for(local, job.suite.settings, job.language),
            local.setup.isolation.level,
            harness_digest(),
            local.shortcuts,
        )
        if key not in self._accepted:
            self._accepted[key] = self._proved_workers(demands)
        # Dask would take a job apart, looking for tasks in it. It leaves a function alone.
        task = partial(grade_here, demands, job)
        return self._client.submit(task, pure=False, workers=self._accepted[key])

    def _proved_workers(self, demands: Demands) -> list[str]:
        workers = self._client.scheduler_info(n_workers=-1)["workers"]
        ask = partial(objection, demands)
        asked = {a: self._client.submit(ask, pure=False, workers=[a]) for a in workers}
        with suppress(asyncio.TimeoutError):
            wait(list(asked.values()), timeout=_SECONDS_WITHOUT_WORKERS * 2)  # type: ignore[no-untyped-call]
        accepted = []
        for address, future in asked.items():
            why = future.result() if future.status == "finished" else "grade does not run there"
            if why:
                self._warn(f"The worker {workers[address]['name']} is refused: {why}.")
            else:
                accepted.append(address)
        if not accepted:
            raise InputError(
                "The cluster has no worker that can grade this. Start one with this machine's "
                "grade, compiler and sandbox, or leave out --cluster."
            )
        return accepted


@contextmanager
def open_cluster(address: str, local: Worker, warn: Callable[[str], None]) -> Iterator[Cluster]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Check the address, and that it is running."
        ) from error
    try:
        with client, client.as_current():
            yield Cluster(client, local, warn)
    except OSError as error:
        raise HarnessError(
            f"The scheduler at {address} was lost ({error}). Run this again: finished work is kept."
        ) from error
