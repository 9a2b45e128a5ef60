"""The course's passphrase: letting students in, and slowing those who guess at it."""

import hashlib
import hmac
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import flask
from flask import request

from grader._web import server
from grader._web.rate_limit import RateLimit

MOST_WAITING = 64  # each holds one of the server's threads
_MOST_WAITING_AT_ONE_ADDRESS = 8
_QUICK_GUESSES_A_MINUTE = 10
_SECONDS_FOR_A_SLOW_GUESS = 2


class Door:
    """A campus may share one address, so no address is ever shut out. Its passphrases are looked
    at one at a time, and after too many wrong ones, each wrong one holds up the next. The right one
    waits its turn too, or a guesser could take any delay for a no. A browser that has given it gets
    a cookie, and never waits again."""

    def __init__(self, passphrase: str) -> None:
        self._wanted, self._token = _hashed(passphrase), secrets.token_urlsafe(32)
        self._quick_guesses = RateLimit(_QUICK_GUESSES_A_MINUTE)
        self._lock = threading.Lock()
        self._turns: dict[str, threading.Lock] = {}
        self._waiting: Counter[str] = Counter()

    def refusal(self) -> flask.Response | None:
        """None if the current request may go on."""
        # Browsers share a host's cookies among its ports, where another course may be served.
        cookie = f"grade-check-{request.environ.get('SERVER_PORT', '')}"
        if hmac.compare_digest(_hashed(request.cookies.get(cookie, "")), _hashed(self._token)):
            return None
        given = request.authorization.password if request.authorization else None
        if given is not None and self._is_right(given, request.remote_addr or ""):

            @flask.after_this_request
            def signed_in(response: flask.Response) -> flask.Response:
                response.set_cookie(cookie, self._token, httponly=True, samesite="Lax")
                return response

            return None
        refusal = server.plain(
            "Give the course's passphrase as the password (curl -u :PASSPHRASE).", 401
        )
        refusal.headers["WWW-Authenticate"] = (
            'Basic realm="Any name, and the course passphrase", charset="UTF-8"'
        )
        return refusal

    def _is_right(self, given: str, client: str) -> bool:
        with self._turn_of(client):
            if hmac.compare_digest(_hashed(given), self._wanted):
                return True
            if not self._quick_guesses.allows(client):
                time.sleep(_SECONDS_FOR_A_SLOW_GUESS)
            return False

    @contextmanager
    def _turn_of(self, client: str) -> Iterator[None]:
        with self._lock:
            own, everyone = self._waiting[client], self._waiting.total()
            is_full = own >= _MOST_WAITING_AT_ONE_ADDRESS or (own and everyone >= MOST_WAITING)
            # Only where somebody is guessing. Elsewhere a line is gone in an instant.
            if is_full and not self._quick_guesses.allows(client, counts=False):
                text = "Many wrong passphrases are coming from your address. Try again in a moment."
                flask.abort(server.later(text, 429, _SECONDS_FOR_A_SLOW_GUESS))
            self._waiting[client] += 1
            turn = self._turns.setdefault(client, threading.Lock())
        try:
            with turn:
                yield
        finally:
            with self._lock:
                self._waiting[client] -= 1
                if not self._waiting[client]:
                    del self._waiting[client], self._turns[client]


def _hashed(text: str) -> bytes:
    """So that not even the length shows in the time taken."""
    return hashlib.sha256(text.encode(errors="replace")).digest()
