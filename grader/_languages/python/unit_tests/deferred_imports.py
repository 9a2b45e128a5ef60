"""Modules that pytest imports as it starts and has no use for here, which take a quarter of that
time. Each is loaded if it is used after all. This runs inside the sandbox."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

# With the classes that pytest takes from each, and only ever calls.
_UNUSED = {
    "importlib.metadata": (),
    "importlib.resources.readers": ("FileReader",),
    "pygments": (),
    "pygments.formatters.terminal": ("TerminalFormatter",),
    "pygments.lexer": ("Lexer",),
    "pygments.lexers.diff": ("DiffLexer",),
    "pygments.lexers.python": ("PythonLexer",),
}


def _real(name: str) -> ModuleType:
    _withdraw()
    return import_module(name)


class _Deferred(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # which the import system asks of any module
            raise AttributeError(name)
        if name in _UNUSED[self.__name__]:
            return lambda *given, **named: getattr(_real(self.__name__), name)(*given, **named)
        return getattr(_real(self.__name__), name)


def _withdraw() -> None:
    for name in _UNUSED:
        if type(sys.modules.get(name)) is _Deferred:
            del sys.modules[name]


@contextmanager
def deferred() -> Iterator[None]:
    """Put placeholders in `sys.modules` for a while. Later imports get the real modules."""
    for name in _UNUSED.keys() - sys.modules.keys():
        sys.modules[name] = _Deferred(name)
    vars(sys.modules["importlib"]).setdefault("metadata", sys.modules["importlib.metadata"])
    try:
        yield
    finally:
        _withdraw()
