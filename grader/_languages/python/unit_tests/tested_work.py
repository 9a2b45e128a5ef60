"""The student's files, as `run_pytest.py` loads them inside the sandbox."""

from __future__ import annotations

import builtins
import inspect
import os
import shutil
import sys
import threading
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, NoReturn

from loading_work import Keyboard, Work  # type: ignore[import-not-found]

_PLAIN_LOAD = SourceFileLoader.exec_module
Failure = dict[str, Any]


class Input(Keyboard):  # type: ignore[misc]
    reads = 0

    def readinto(self, buffer: bytearray) -> Any:
        Input.reads += 1
        return super().readinto(buffer)


class TestedWork(Work):  # type: ignore[misc]
    """A file is run as the script that it is if the tests take no name from it, give it input or
    watch its output."""

    test: Any = None

    def __init__(self, paths: list[str], scripts: list[str], skips_leftovers: bool) -> None:
        super().__init__([path for path in paths if os.path.basename(path) not in scripts])
        self.skips_leftovers = skips_leftovers
        self._lacked: set[tuple[ModuleType, str]] = set()
        self._undefined: set[str] = set()
        self._usual = self._surroundings()

    def _surroundings(self) -> list[object]:
        return [sys.stdin, sys.stdout, builtins.input, builtins.print, threading.current_thread()]

    def _load(self, loader: SourceFileLoader, module: ModuleType) -> None:
        fixtures = getattr(self.test, "fixturenames", ())
        if self._surroundings() != self._usual or any(n.startswith("capfd") for n in fixtures):
            _PLAIN_LOAD(loader, module)
            return
        reads, failures = Input.reads, len(self.failures)
        super()._load(loader, module)
        if self.test and self.failures[failures:] and Input.reads == reads:
            raise ImportError(self.failures[failures])  # the import may be all that is tested

    def with_aliases(self, aliases: dict[str, str], own: list[str]) -> None:
        """Make the student's `own` files get these modules under their aliases."""
        plain = builtins.__import__

        def load(name: str, scope: Any = None, *more: Any, **named: Any) -> Any:
            is_theirs = (scope or {}).get("__file__") in own
            return plain(aliases.get(name, name) if is_theirs else name, scope, *more, **named)

        if aliases:
            builtins.__import__ = load  # type: ignore[assignment]

    @contextmanager
    def stand_ins(self) -> Iterator[None]:
        """Supply a `Missing` for each name that the work lacks and the course's files load with."""
        plain = builtins.__import__

        def load(
            name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            module = plain(name, scope, local, fromlist, level)
            path, importer = getattr(module, "__file__", ""), (scope or {}).get("__file__")
            if path not in self.paths or importer in self.paths:
                return module
            if "*" in (fromlist or ()):
                scope.update({each: self._stand_in(module, each) for each in self._undefined})
            lacked = [each for each in fromlist or () if each != "*" and not hasattr(module, each)]
            copy = ModuleType(module.__name__)
            vars(copy).update(vars(module))
            vars(copy).update({each: self._stand_in(module, each, fromlist) for each in lacked})
            return copy if lacked else module

        for module, name in self._lacked:
            setattr(module, name, self._stand_in(module, name))
        builtins.__import__ = load  # type: ignore[assignment]
        try:
            yield
        finally:
            builtins.__import__ = plain
            for module, name in self._lacked:
                vars(module).pop(name, None)

    def _stand_in(self, module: ModuleType, name: str, imported: Collection[str] = ()) -> Missing:
        file = os.path.basename(str(module.__file__))
        said = [f"The test uses {name}, which {file} does not define"]
        others = [
            n for n, v in vars(module).items() if n not in imported and type(v) is not Missing
        ]
        said += [f"It has {near}" for near in get_close_matches(name, others, 1)]
        return Missing(". ".join([*said, *self.failures[:1]]))

    def note_lack(self, error: BaseException) -> bool:
        """Have `stand_ins` also supply the name whose absence has stopped a file of tests from
        loading, as in `work.name` or after `import *`. False if that is nothing new."""
        files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
        name, holder = getattr(error, "name", None), getattr(error, "obj", None)
        known = len(self._lacked) + len(self._undefined)
        if name and not any(file in self.paths for file in files):
            if isinstance(error, NameError):
                self._undefined.add(name)
            elif isinstance(holder, ModuleType) and vars(holder).get("__file__") in self.paths:
                self._lacked.add((holder, name))
        return len(self._lacked) + len(self._undefined) > known

    def holds(self, name: str, value: object) -> bool:
        """Whether `import *` has brought this from the work, so it is no test of the course's."""
        modules = self.modules.values()
        return type(value) is Missing or any(
            vars(each).get(name, self) is value for each in modules
        )


class Missing:
    """Stands in for a name that a file of tests imports and the work lacks, so that the file's
    other tests can run. Any use fails a test, even one that expects an exception."""

    used: Failure | None = None

    def __init__(self, message: str) -> None:
        self.failure = {"ending": "missing", "message": message}

    @classmethod
    def note_among(cls, values: Iterable[object]) -> None:
        """Count a stand-in among these values as used, as a fixture may hand one on untouched."""
        cls.used = next((each.failure for each in values if type(each) is cls), cls.used)

    def fail(self, *_: object, **_keywords: object) -> NoReturn:
        Missing.used = self.failure
        raise NameError(self.failure["message"])

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith(("_", "pytest")):  # which pytest asks of everything
            raise AttributeError(name)
        self.fail()

    __call__ = __eq__ = __bool__ = __iter__ = __getitem__ = __instancecheck__ = __str__ = fail
    __hash__ = object.__hash__


def names_in(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(names_in, inner))


def lacked_by(item: Any) -> Failure | None:
    """The stand-in that a test has used, or only names, as in `is not None`."""
    function: Any = inspect.unwrap(getattr(item, "function", len))
    names = sorted(names_in(function.__code__)) if hasattr(function, "__code__") else []
    values = [getattr(function, "__globals__", {}).get(name) for name in names]
    values += getattr(getattr(item, "callspec", None), "params", {}).values()
    return next((each.failure for each in values if type(each) is Missing), Missing.used)


def files_in(folder: str) -> dict[str, bytes | None]:
    """The contents of everything under a folder, by path. None stands for a folder."""
    found: dict[str, bytes | None] = {}
    for parent, folders, names in os.walk(folder):
        found.update(dict.fromkeys(os.path.join(parent, name) for name in folders))
        for path in (os.path.join(parent, name) for name in names):
            found[path] = b""
            if os.path.isfile(path):
                with suppress(OSError), open(path, "rb") as file:
                    found[path] = file.read()
    return found


def restore(folder: str, files: dict[str, bytes | None]) -> None:
    now = files_in(folder)
    for path in now.keys() - files.keys():
        with suppress(OSError):
            (shutil.rmtree if now[path] is None else os.unlink)(path)
    for path, data in files.items():
        with suppress(OSError):
            if data is None:
                os.makedirs(path, exist_ok=True)
            elif now.get(path) != data:
                with open(path, "wb") as file:
                    file.write(data)
