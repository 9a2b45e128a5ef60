"""Counting what each client does in a minute."""

import threading
import time
from collections import Counter, deque

_WINDOW_SECONDS = 60


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self.per_minute, self._lock = per_minute, threading.Lock()
        self._events: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()

    def allows(self, client: str, *, counts: bool = True) -> bool:
        """Whether the client is within its limit. If so, and with `counts`, this uses one up."""
        now = time.monotonic()
        with self._lock:
            while self._events and now - self._events[0][0] > _WINDOW_SECONDS:
                self._counts -= Counter([self._events.popleft()[1]])
            if self._counts[client] >= self.per_minute:
                return False
            if counts:
                self._events.append((now, client))
                self._counts[client] += 1
            return True
