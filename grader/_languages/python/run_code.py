"""Runs a case's code with a student's functions and classes in scope. It runs inside the sandbox,
on the students' interpreter, and is never told what is expected.

    run_code.py COMPARES CODE FILE...    one case; the files are in the order to look for names in
    run_code.py                          a fork for each case that arrives on standard input
"""

from __future__ import annotations

import ast
import atexit
import builtins
import gc
import importlib.util
import linecache
import os
import re
import signal
import socket
import struct
import sys
import traceback
from contextlib import nullcontext, suppress
from difflib import get_close_matches

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from grader._languages.python.loading_work import Work, WorkInACase, case_input, muted, stem_of
else:
    from loading_work import Work, WorkInACase, case_input, muted, stem_of

CASE = "<the case's code>"
_OUR_FRAMES = r"/(run_code|loading_work|ast)\.py$|<frozen"
_LOADED_BY_PYTHON = {*sys.builtin_module_names, "os", "io", "abc", "codecs", "site", "stat"}


class Scope(dict):  # type: ignore[type-arg]
    """The code's own variables. Other names are looked up in the work each time, as they change."""

    def __init__(self, work: Work, names: set[str]) -> None:
        super().__init__(__name__="__main__")
        self.homes = {name: home for name in sorted(names) if (home := work.home_of(name))}
        by_stem = {stem_of(path): path for path in reversed(work.paths)}
        for name in sorted(names & by_stem.keys() - self.homes.keys()):
            self[name] = work.module(by_stem[name])
        self.uses_the_work = bool(self.homes) or len(self) > 1
        if not self.uses_the_work:  # an import may then be the student's answer
            homes = {name: work.home_of(name, imports_count=True) for name in sorted(names)}
            self.homes = {name: home for name, home in homes.items() if home}
            self.uses_the_work = bool(self.homes)

    def __missing__(self, name: str) -> object:
        return vars(self.homes[name])[name]


def free_names(tree: ast.Module) -> set[str]:
    """The names that the code uses and does not define itself."""
    used: set[str] = set()
    made: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else made).add(node.id)
        elif isinstance(node, ast.alias):
            made.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.arg):
            made.add(node.arg)
        else:
            made.add(getattr(node, "name", ""))  # of a function, a class or a caught exception
    return used - made


def imports_the_work(tree: ast.Module, work: Work) -> bool:
    """Whether the code imports a file of the student's.

    A module that is nowhere is taken to be the main file, which students often rename.
    """
    names = [each.name for n in ast.walk(tree) if isinstance(n, ast.Import) for each in n.names]
    names += [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    own = {part for path in work.paths for part in (stem_of(path), *path.split(os.sep)[:-1])}
    found = False
    for name in {name.partition(".")[0] for name in names}:
        if not importlib.util.find_spec(name):
            path = next((path for path in work.paths if stem_of(path) == name), work.paths[0])
            sys.modules[name], found = work.module(path), True
        found = found or name in own
    return found


def not_defined(names: list[str], work: Work) -> str:
    """The error line for a case that uses names which the work lacks."""
    own = {name.lower(): name for name in work.defined_names()}
    near = [own[each] for name in names for each in get_close_matches(name.lower(), own, 1)]
    said = f"NameError: your work does not define {', '.join(names)}"
    return ". ".join([said, *(f"It has {name}" for name in near[:1]), *work.failures[:1]])


def evaluate(tree: ast.Module, scope: Scope, compares: str) -> None:
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, CASE, "exec", 0, True), scope)
        return
    with muted() if compares == "returned" else nullcontext():
        exec(compile(ast.Module(tree.body[:-1], []), CASE, "exec", 0, True), scope)
        value = eval(compile(ast.Expression(last.value), CASE, "eval", 0, True), scope)
    if compares.endswith("returned") or (compares == "both" and value is not None):
        print(shown(value), file=sys.__stdout__)


def shown(value: object) -> str:
    """The value's repr, with NumPy's numbers as Python's: 1.5, and not np.float64(1.5)."""
    numpy = sys.modules.get("numpy")
    is_wordy = hasattr(numpy, "float64") and repr(numpy.float64(0)) != "0.0"  # type: ignore[union-attr]
    with numpy.printoptions(legacy="1.25") if numpy and is_wordy else nullcontext():
        return repr(value)


def run_case(compares: str, code: str, paths: list[str]) -> int:
    work = WorkInACase(paths, code)
    sys.argv = [os.path.basename(paths[0])]
    sys.stdin = sys.__stdin__ = case_input()  # type: ignore[misc]
    sys.path[:0] = [os.getcwd(), *os.environ["GRADE_FOLDERS"].split(os.pathsep)]
    for name in {stem_of(path) for path in paths if not os.path.dirname(path)} - _LOADED_BY_PYTHON:
        sys.modules.pop(name, None)  # a student's token.py is not the one that we imported
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # for our own frames
    linecache.cache[CASE] = (len(code), None, code.splitlines(True), CASE)
    try:
        tree = ast.parse(code, CASE)
        names, is_imported = free_names(tree), imports_the_work(tree, work)
        scope = Scope(work, names)
        missing = [n for n in sorted(names - {*scope, *scope.homes}) if not hasattr(builtins, n)]
        has_star = any(isinstance(n, ast.alias) and n.name == "*" for n in ast.walk(tree))
        if (missing and not has_star) or not (scope.uses_the_work or is_imported):
            said = not_defined(missing or sorted(names - {"print"}), work)
            print(f'Traceback (most recent call last):\n  File "{CASE}"\n{said}', file=sys.stderr)
            return 1
        evaluate(tree, scope, compares)
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException as error:
        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [f for f in told.stack if not re.search(_OUR_FRAMES, f.filename)]
        head = "" if told.stack else "Traceback (most recent call last):\n"
        print(head + "".join(told.format()), end="", file=sys.stderr)
        return 1
    finally:
        finish(work)
    return 0


def finish(work: Work) -> None:
    """Do the parts of Python's shutdown that a case could see. The rest only takes time."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for module in work.modules.values():
        vars(module).clear()  # which closes files that were left open


def receive_case() -> list[str]:
    """Take on the next case's streams and folder, and return its words.

    Only a fork calls it, so that nothing of one case is in memory for the next.
    """
    with socket.socket(fileno=os.dup(0)) as link:
        header, streams, _, _ = socket.recv_fds(link, 4, 3)
        order = link.recv(struct.unpack(">I", header)[0], socket.MSG_WAITALL)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    folder, *words = order.decode().split("\0")
    os.chdir(folder)
    return words


def next_case() -> list[str]:
    """Returns in a new fork for each case. The parent tells the harness how each ended."""
    while child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)
        os.write(0, struct.pack(">i", status))
    os.setpgid(0, 0)
    return receive_case()


def main() -> None:
    gc.freeze()
    compares, code, *paths = sys.argv[1:] or next_case()
    status = run_case(compares, code, paths)
    gc.collect()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        with suppress(Exception):
            stream.flush()  # type: ignore[union-attr]
    os._exit(status & 0xFF)


if __name__ == "__main__":
    main()
