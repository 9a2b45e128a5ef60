"""Things that outlive one job, such as a running compiler. A worker is copied to its process anew
for each job, so they are kept here, by thread."""

import threading
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast


class Closable(Protocol):
    @property
    def close(self) -> Callable[[], None]: ...


T = TypeVar("T", bound=Closable)


class _Residents(threading.local):
    def __init__(self) -> None:
        self.by_key: dict[Hashable, Closable] = {}


_own = _Residents()
_parents: list[Closable] = []


def kept(key: Hashable, make: Callable[[], T]) -> T:
    if key not in _own.by_key:
        _own.by_key[key] = make()
    return cast(T, _own.by_key[key])


def discard(key: Hashable) -> None:
    if found := _own.by_key.pop(key, None):
        found.close()


def discard_all() -> None:
    for key in list(_own.by_key):
        discard(key)


def disown_all() -> None:
    """In a fork, forget the parent's residents. They stay referenced, so no clean-up ends them."""
    _parents.extend(_own.by_key.values())
    _own.by_key.clear()
