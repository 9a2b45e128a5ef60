"""Sharing a machine's cores among students' checks, so that no check holds up the others."""

import secrets
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from pathlib import Path

from grader._base.text import visible_lines
from grader._sandbox import scratch
from grader._web.check_process import CheckProcess
from grader._web.check_request import Answer, Request

MOST_SECONDS = 180
# A check that has taken this long is probably hanging, and its core is offered to the next.
_SECONDS_AT_THE_FRONT = 4
_PROCESSES_PER_CORE = 4
_SECONDS_UNTIL_ABANDONED = 20
_SECONDS_BETWEEN_LOOKS = 0.02
_OUR_FAULT = (
    "The checker failed. This is not your fault. Try again, and tell the staff if it lasts."
)
_TOO_LONG = f"The check was stopped after {MOST_SECONDS} seconds. Try again when it is less busy."


@dataclass
class Ticket:
    client: str
    request: Request
    sent: str  # what the student calls the work
    folder: Path  # removed when the check ends
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    last_asked: float = field(default_factory=time.monotonic)
    started: float | None = None
    tries: int = 0
    outcome: Answer | str | None = None  # text says why there is no result
    is_done: threading.Event = field(default_factory=threading.Event)


class CheckQueue:
    """Only `run`'s thread touches the processes."""

    def __init__(self, new_process: Callable[[], CheckProcess], cores: int, most: int) -> None:
        self._new_process, self._cores, self._most = new_process, cores, most
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._tickets: dict[str, Ticket] = {}
        self._waiting: list[Ticket] = []
        self._idle: list[CheckProcess] = []
        self._running: dict[CheckProcess, Ticket] = {}
        self._served: Counter[str] = Counter()  # by client, since the queue was last empty
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()
        for process in (*self._idle, *self._running):
            process.close()
        for ticket in list(self._tickets.values()):
            self._finish(ticket, "The server was stopped. Try again later.")

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= self._most

    def add(self, ticket: Ticket) -> bool:
        with self._lock:
            if self.is_full:
                return False
            self._tickets[ticket.id] = ticket
            self._waiting.append(ticket)
            return True

    def ask(self, ticket_id: str) -> tuple[Ticket | None, int]:
        """The ticket, and how many came before it and still wait. Asking keeps it alive."""
        with self._lock:
            if ticket := self._tickets.get(ticket_id):
                ticket.last_asked = time.monotonic()
            ahead = (place for place, each in enumerate(self._waiting) if each is ticket)
            return ticket, next(ahead, 0)

    def forget(self, ticket: Ticket) -> None:
        """Its student has the result, or has gone."""
        with self._lock:
            self._tickets.pop(ticket.id, None)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._drop_the_unwanted()
                self._start_next()
                self._collect()
            except OSError as error:  # such as no room for another process, for now
                print(f"Warning: {error}", file=sys.stderr)
                time.sleep(1)

    def _drop_the_unwanted(self) -> None:
        now = time.monotonic()
        with self._lock:
            for ticket in list(self._tickets.values()):
                if now - ticket.last_asked > _SECONDS_UNTIL_ABANDONED:
                    del self._tickets[ticket.id]
            gone = [each for each in self._waiting if each.id not in self._tickets]
            self._waiting = [each for each in self._waiting if each.id in self._tickets]
        for process, ticket in list(self._running.items()):
            if ticket.id not in self._tickets or now - (ticket.started or now) > MOST_SECONDS:
                gone.append(self._running.pop(process))
                process.close()
        for ticket in gone:
            self._finish(ticket, _TOO_LONG)

    def _start_next(self) -> None:
        has_room = len(self._running) < self._cores * _PROCESSES_PER_CORE
        if has_room and not self._idle:
            self._idle.append(self._new_process())  # ready before it is needed
        since = time.monotonic() - _SECONDS_AT_THE_FRONT
        fresh = sum((ticket.started or 0) > since for ticket in self._running.values())
        with self._lock:
            if not self._waiting:
                self._served.clear()
            if not (self._waiting and has_room and fresh < self._cores):
                return
            # Clients take turns, so that a flood from one holds up only itself.
            ticket = min(self._waiting, key=lambda each: self._served[each.client])
            self._waiting.remove(ticket)
        self._served[ticket.client] += 1
        ticket.started, ticket.tries = time.monotonic(), ticket.tries + 1
        process = self._idle.pop()
        self._running[process] = ticket
        process.start(ticket.request)

    def _collect(self) -> None:
        processes = [*self._running, *self._idle]
        ready = wait([each.link for each in processes], _SECONDS_BETWEEN_LOOKS)
        for process in (each for each in processes if each.link in ready):
            outcome, ticket = process.outcome(), self._running.pop(process, None)
            if isinstance(outcome, Answer) and ticket:
                self._idle.append(process)
                self._finish(ticket, outcome)
                continue
            process.close()
            self._idle = [each for each in self._idle if each is not process]
            print(f"Warning: {visible_lines(str(outcome or 'a worker died'))}", file=sys.stderr)
            if ticket and ticket.tries < 2:
                with self._lock:
                    self._waiting.insert(0, ticket)
            elif ticket:
                self._finish(ticket, _OUR_FAULT)

    def _finish(self, ticket: Ticket, outcome: Answer | str) -> None:
        scratch.remove(ticket.folder)
        ticket.outcome = ticket.outcome or outcome
        ticket.is_done.set()
