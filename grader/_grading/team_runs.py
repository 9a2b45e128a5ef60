"""A team's upload is run once, so that even a flaky program gives its members one verdict."""

from collections.abc import Callable, Hashable

from grader._base.cache import digest
from grader._grading.job import Job, Runs
from grader._marking.rulings import Rulings


class TeamRuns:
    """Collects each hand-in's runs by its index. A team shares the runs of its first member."""

    def __init__(self, on_done: Callable[[], None] = lambda: None) -> None:
        self.finished: dict[int, Runs] = {}
        self._on_done = on_done
        self._firsts: dict[Hashable, list[tuple[Rulings, int]]] = {}
        self._followers: dict[int, set[int]] = {}

    def follows_another(self, index: int, upload: Hashable, job: Job) -> bool:
        """Whether an earlier hand-in has the same job, so that this one takes its runs.

        `upload` says where the work came from, and not what is in it: two students' equal files are
        two uploads.
        """
        # What was mended or forgiven in 1.1.0 can differ between members.
        version = digest(job.sources.files, job.sources.data), job.mended
        firsts = self._firsts.setdefault((job.suite.name, upload, version), [])
        first = next((other for rulings, other in firsts if rulings == job.rulings), None)
        if first is None:
            firsts.append((job.rulings, index))
        elif first != index:
            self._followers.setdefault(first, set()).add(index)
            if first in self.finished:
                self.finish(index, self.finished[first])
        return first not in (None, index)

    def finish(self, index: int, runs: Runs) -> list[int]:
        """Record the runs, and return the index of every hand-in that shares them."""
        members = [index, *sorted(self._followers.get(index, ()))]
        for member in members:
            if member not in self.finished:
                self._on_done()
            self.finished[member] = runs
        return members
