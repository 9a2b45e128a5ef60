"""Mends that are being regraded while the desk goes on answering."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from grader._base.errors import HarnessError, InputError
from grader._marking.decision import Decision, Mend


@dataclass
class Regrade:
    """It stays here until it is saved. If that fails, the editor offers its text again."""

    link: str
    student: str  # as the pages call them
    mend: Decision[Mend]
    problem: str = ""


class Regrades:
    def __init__(self, lock: threading.RLock) -> None:
        self._lock = lock
        self._one_at_a_time = threading.Lock()
        self._threads: list[threading.Thread] = []
        self.by_link: dict[str, Regrade] = {}

    def start(self, regrade: Regrade, run: Callable[[], None], save: Callable[[], None]) -> None:
        """`run` is slow, and needs no lock. `save` gets the desk's."""

        def finish() -> None:
            problem = "The regrade failed, and the desk's terminal says why."
            try:
                with self._one_at_a_time:
                    run()
                with self._lock:
                    save()
                    del self.by_link[regrade.link]
            except (InputError, HarnessError) as error:
                problem = str(error)
            finally:
                regrade.problem = problem

        self.by_link[regrade.link] = regrade
        self._threads.append(threading.Thread(target=finish, daemon=True))
        self._threads[-1].start()

    @property
    def running(self) -> list[Regrade]:
        return [each for each in list(self.by_link.values()) if not each.problem]

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()
