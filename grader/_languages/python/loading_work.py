"""Loads a student's files for their functions and classes, and not for what they do when run. It
runs inside the sandbox, for a case's code and for unit tests."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib.util
import io
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import SourceFileLoader
from types import CodeType, FrameType, ModuleType

_DEFINED, _WORD = re.compile(r"\b(?:def|class)\s+(\w+)"), re.compile(r"\w+")
_FUTURE = __future__.annotations.compiler_flag


class LeftOver(BaseException):
    """Ends a statement at a file's top level that turns out to be the student's own trial run."""


class Keyboard(io.FileIO):
    """The case's input, which is not for a file's top level to read."""

    def readinto(self, buffer: bytearray) -> int | None:  # type: ignore[override]
        Work.refuse_while_loading()
        return super().readinto(buffer)

    def readall(self) -> bytes:
        Work.refuse_while_loading()
        return super().readall()


class Input(io.TextIOWrapper):
    """Stays open for the case after `exit()` at a file's top level, which would close it."""

    def close(self) -> None:
        if not Work.loading:
            super().close()


def case_input() -> Input:
    return Input(io.BufferedReader(Keyboard(0, closefd=False)))  # type: ignore[type-var]


@contextmanager
def muted() -> Iterator[None]:
    """Discard all output at the descriptors, as a file may keep `sys.stdout` for later."""

    def point_at(targets: list[int]) -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        for number, target in enumerate(targets, 1):
            os.dup2(target, number)
            os.close(target)

    before = [os.dup(1), os.dup(2)]
    point_at([os.open(os.devnull, os.O_WRONLY) for _ in before])
    try:
        yield
    finally:
        point_at(before)


class Work:
    """The student's files. Each is loaded a statement at a time, in silence and with no input, and
    goes on after a statement that fails. So a main or a print that was left there does no harm."""

    loading = 0
    skips_leftovers = True

    def __init__(self, paths: list[str]) -> None:
        self.paths = [os.path.abspath(path) for path in paths]
        self.modules: dict[str, ModuleType] = {}
        self.imported: dict[str, set[str]] = {}  # the names that each file only imports
        self.failures: list[str] = []
        plain = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            (self._load if loader.path in self.paths else plain)(loader, module)

        SourceFileLoader.exec_module = exec_module  # type: ignore[assignment, method-assign]

    @classmethod
    def refuse_while_loading(cls) -> None:
        """Raise `LeftOver` if a file is loading.

        It is raised again at the next line, to get out of a loop with a bare `except`.
        """
        if not cls.loading:
            return

        def again(_frame: FrameType, event: str, _detail: object) -> object:
            if event == "line":
                raise LeftOver
            return again

        sys.settrace(lambda *_: None)
        for frame, _line in traceback.walk_stack(sys._getframe()):
            if frame.f_code.co_filename == __file__ and frame.f_code.co_name == "_execute":
                break
            frame.f_trace = None if frame.f_code.co_filename == __file__ else again
        raise LeftOver

    def _load(self, loader: SourceFileLoader, module: ModuleType) -> None:
        path, flags = loader.path, 0
        tree = ast.parse(loader.get_data(path), path)
        self.modules[path], self.imported[path] = module, set()
        Work.loading += 1
        try:
            with muted():
                for index, statement in enumerate(tree.body):
                    is_stray_text = index > 0 and is_constant(statement)  # which is no docstring
                    if is_stray_text or (self.skips_leftovers and is_left_over(statement)):
                        continue
                    code = compile(ast.Module([statement], []), path, "exec", flags, True)
                    flags |= code.co_flags & _FUTURE
                    self._execute(code, statement, module)
        finally:
            Work.loading -= 1

    def _execute(self, code: CodeType, statement: ast.stmt, module: ModuleType) -> None:
        before = set(vars(module))
        try:
            exec(code, vars(module))
        except Exception as error:
            name = os.path.basename(code.co_filename)
            self.failures.append(f"{name}:{statement.lineno} stopped with {last_line(error)}")
        except (LeftOver, SystemExit):
            pass
        finally:
            sys.settrace(None)
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            self.imported[code.co_filename] |= set(vars(module)) - before
        else:
            self.imported[code.co_filename].discard(getattr(statement, "name", ""))

    def module(self, path: str) -> ModuleType:
        if path not in self.modules:
            folder, parts = os.path.dirname(path), [stem_of(path)]
            while os.path.join(folder, "__init__.py") in self.paths:
                folder, package = os.path.split(folder)
                parts.insert(0, package)
            sys.path.append(folder)
            # By its path, as its name may be taken, or be none that Python could import.
            spec = importlib.util.spec_from_file_location(".".join(parts), path)
            assert spec and spec.loader
            module = importlib.util.module_from_spec(spec)
            sys.modules.setdefault(spec.name, module)
            spec.loader.exec_module(module)
        return self.modules[path]

    def home_of(self, name: str, *, imports_count: bool = False) -> ModuleType | None:
        """The module that defines a name. A variable such as `sum` does not hide Python's."""
        pattern = _DEFINED if hasattr(builtins, name) else _WORD
        for path in self.paths:
            with open(path, errors="replace") as file:
                words = pattern.findall(file.read())
            if name in words:
                module = self.module(path)
                if name in vars(module) and (imports_count or name not in self.imported[path]):
                    return module
        return None

    def defined_names(self) -> list[str]:
        """The names that the main file defines."""
        names = set(vars(self.module(self.paths[0]))) - self.imported[self.paths[0]]
        return sorted(name for name in names if not name.startswith("__"))


class WorkInACase(Work):
    """Also undoes what a trial at the top level did to the case's files, and to functions."""

    def __init__(self, paths: list[str], code: str) -> None:
        super().__init__(paths)
        self._called = re.findall(r"(?<![\w.])(\w+)\(", code)
        self._named = [name for name in re.findall(r"[\w./-]+", code) if os.path.isfile(name)]

    def _load(self, loader: SourceFileLoader, module: ModuleType) -> None:
        given = {name: contents(name) for name in self._named}
        super()._load(loader, module)
        for name, data in given.items():
            if data is not None and contents(name) != data:
                with open(name, "wb") as file:
                    file.write(data)
        # After `sum = add(1, 2)`, a function that calls `sum` still means Python's.
        names = vars(module)
        if hidden := {n for n in names.keys() & vars(builtins).keys() if not callable(names[n])}:
            for name in hidden & called_in(ast.parse(loader.get_data(loader.path))):
                del names[name]

    def _execute(self, code: CodeType, statement: ast.stmt, module: ModuleType) -> None:
        """Keep the functions that the case calls, even after a statement like `area = area(5)`."""
        names = vars(module)
        own = {name: names[name] for name in self._called if callable(names.get(name))}
        super()._execute(code, statement, module)
        names.update({name: own[name] for name in own if not callable(names.get(name))})


def is_constant(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def is_left_over(statement: ast.stmt) -> bool:
    """Whether a top-level statement is a call of `print` or `main`, or a loop of those."""
    if isinstance(statement, ast.For):
        return all(is_left_over(s) or is_constant(s) for s in [*statement.body, *statement.orelse])
    return isinstance(statement, ast.Expr) and bool(called_in(statement) & {"print", "main"})


def called_in(tree: ast.AST) -> set[str]:
    calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {name.id for name in calls if isinstance(name, ast.Name)}


def contents(path: str) -> bytes | None:
    with suppress(OSError), open(path, "rb") as file:
        return file.read()
    return None


def stem_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def last_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ").partition("\n")[0]
