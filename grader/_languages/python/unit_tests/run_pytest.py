"""Runs pytest inside the sandbox, on the students' interpreter. `unit_testing/process.py` is the
other end. The tests are collected once, and each round of them runs in a fork."""

from __future__ import annotations

import gc
import inspect
import io
import json
import mmap
import os
import re
import signal
import sys
import threading
import traceback
from collections.abc import Generator
from contextlib import nullcontext, suppress
from types import FrameType, ModuleType
from typing import Any, NoReturn

gc.disable()  # until the tests are collected, as starting makes next to no garbage
# Last, so that a pytest among the course's packages is used before ours.
sys.path.append(sys.path.pop(0))
import deferred_imports  # type: ignore[import-not-found]  # noqa: E402
import tested_work  # type: ignore[import-not-found]  # noqa: E402

with deferred_imports.deferred():
    import pytest

_OPTIONS = ["--rootdir=.", "--confcutdir=.", "-s", "-qq", "--tb=no", "--runxfail", "--color=no"]
# The course's settings and marks may be for a plugin that is not here.
_OPTIONS += [f"-Wignore::pytest.Pytest{each}Warning" for each in ("Config", "UnknownMark")]
_OVERRIDDEN = ("addopts=", "pythonpath=", "verbosity_assertions=0")
_OVERRIDDEN_SINCE_9 = ("strict_config=false", "strict_markers=false")
_UNUSED_PLUGINS = ("faulthandler", "junitxml", "pastebin", "stepwise", "doctest")
# As subprocess, pytest-timeout, timeout-decorator, func-timeout, pexpect and Hypothesis say it.
_TIMED_OUT = re.compile(
    r"(Timeout(Expired|Error|Exception)?|TIMEOUT|FunctionTimedOut|DeadlineExceeded)\b"
    r"|Failed: Timeout\b"
)
_NOT_IMPORTED = re.compile(r"Skipped: could not import '(\w+)")
_LONGEST_MESSAGE = 4000
_MOST_FRAMES = 200
Failure = dict[str, Any]


def failure_of(error: BaseException, ending: str = "failed") -> Failure:
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    try:
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:  # the student's own __str__ is at fault
        message = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno or 0))
    if _TIMED_OUT.match(message):
        ending = "timed out"
    if isinstance(error, pytest.FixtureLookupError):
        ending, message = "staff fault", f"No conftest.py above it has the fixture {error.argname}."
        message += " Define it there, or add the plugin that has it to `packages`."
    if message.startswith("Failed: async def functions are not natively supported"):
        ending, message = "staff fault", "Add pytest-asyncio to `packages`, and mark async tests."
    message = message[:_LONGEST_MESSAGE].encode(errors="backslashreplace").decode()
    return {
        "ending": ending,
        "message": message,
        "frames": [(f, n or 0) for f, n in frames][-_MOST_FRAMES:],
    }


class Plugin:
    def __init__(self, setup: dict[str, Any]) -> None:
        self.setup, self.home = setup, os.getcwd()
        self.link = os.dup(0)
        self.orders = open(self.link, encoding="utf-8")  # noqa: SIM115
        self.items: dict[str, list[Any]] = {}
        self.failure: Failure | None = None
        self.raised: BaseException | None = None
        self.work: Any = None
        self.of_conftest: Failure | None = None  # why one could not be loaded at the first try
        self.is_waiting = False  # for a fork

    def say(self, event: str, **details: object) -> None:
        data = (json.dumps({"event": event, **details}) + "\n").encode()
        while data:
            data = data[os.write(self.link, data) :]

    def say_where(self, _signal: int, frame: FrameType | None) -> None:
        if frame and not self.is_waiting:
            frames = [(f.f_code.co_filename, n or 0) for f, n in traceback.walk_stack(frame)]
            self.say("stopped", frames=frames[:_MOST_FRAMES][::-1])

    def explained(self, error: BaseException) -> Failure:
        """The failure for an error, with any statement that kept a name from being defined."""
        failure = failure_of(error)
        frames, name = failure["frames"], str(getattr(error, "name", "")).partition(".")[0]
        in_staff_code = not any(path in self.setup["own"] for path, _ in frames)
        if skipped_for := _NOT_IMPORTED.match(failure["message"]):
            name = skipped_for[1]
        if (skipped_for or isinstance(error, ModuleNotFoundError)) and in_staff_code:
            if name in self.setup["libraries"]:
                return {"ending": "staff fault", "message": f"Add {name} to `packages`."}
            failure["message"] += f"\nThe tests look for it in your work, as {name}.py"
        elif isinstance(error, (NameError, ImportError, AttributeError)):
            failure["message"] += "".join(f"\n{each}" for each in self.work.failures[:1])
        return failure

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, object, object]:
        """If a conftest imports a name that the work lacks, have `main` start pytest again."""
        self.work = self.work or self.opened_work()
        try:
            with self.work.stand_ins() if self.of_conftest else nullcontext():
                return (yield)
        except BaseException as error:
            cause = error.__cause__ or error
            if type(cause) is ImportError and not self.of_conftest:
                self.of_conftest = self.explained(cause)
                raise
            self.give_up(self.of_conftest or self.explained(cause))

    def give_up(self, failure: Failure) -> NoReturn:
        self.say("unloadable", failure=failure)
        self.say("loaded")
        os._exit(0)

    def opened_work(self) -> Any:
        """Make the student's files importable. That must wait until all plugins are loaded."""
        import pdb  # noqa: F401 (pytest would import it later)

        own = self.setup["own"]
        for path in (path for path in own if os.path.dirname(path) in self.setup["folders"]):
            sys.modules.pop(os.path.basename(path)[:-3], None)  # such as the student's queue.py
        sys.path[:0] = self.setup["folders"]
        work = tested_work.TestedWork(own, self.setup["scripts"], self.setup["skips_leftovers"])
        work.with_aliases(self.setup["aliases"], own)
        return work

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, Any]:
        is_file = isinstance(collector, pytest.Module)
        file = os.path.relpath(collector.path, self.home)
        if is_file:
            self.say("loading", file=file)
            self.import_tests(collector, file)
        report = yield
        if not report.passed:
            call = getattr(report, "call", None)
            error = call.excinfo.value if call and call.excinfo else Exception(report.longrepr)
            self.say("unloadable", file=file, failure=self.explained(error.__cause__ or error))
        return report

    def import_tests(self, collector: Any, file: str) -> None:
        """Import a file of tests, and again with stand-ins if the work lacks one of its names."""
        try:
            collector.obj  # noqa: B018
            return
        except (Exception, pytest.skip.Exception) as error:
            first = error.__cause__ or error
        except SystemExit as error:
            self.say("unloadable", file=file, failure=self.explained(error))
            collector.obj = ModuleType("empty")
            return
        while True:
            try:
                with self.work.stand_ins():
                    collector.obj  # noqa: B018
                self.say("lacking", file=file, failure=self.explained(first))
                return
            except BaseException as error:
                if not self.work.note_lack(error.__cause__ or error):
                    break
        self.say("unloadable", file=file, failure=self.explained(first))
        collector.obj = ModuleType("empty")

    def pytest_itemcollected(self, item: Any) -> None:
        file = os.path.relpath(item.path, self.home)
        classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
        name = ".".join([*classes, getattr(item, "originalname", item.name)])
        code = getattr(inspect.unwrap(getattr(item, "function", len)), "__code__", None)
        self.items.setdefault(file, []).append(item)
        # pytest's own account of a failure is never shown, and takes far longer than a test.
        item.repr_failure = item._repr_failure_py = lambda *_, **_named: "failed"
        item.location  # noqa: B018 (worked out once, and not in each fork)
        top = name.partition(".")[0]
        is_foreign = getattr(code, "co_filename", "") in self.setup["own"]
        is_foreign |= self.work.holds(top, getattr(item.module, top, None))
        self.say("found", file=file, name=name, is_foreign=is_foreign)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self) -> NoReturn:
        self.say("loaded")
        files, folder = tested_work.files_in(self.setup["work"]), os.getcwd()
        gc.freeze()
        gc.enable()
        random = sys.modules.get("random")
        seeded: Any = getattr(random, "getstate", tuple)()  # which a fork would change
        for line in self.orders:
            file, *positions = line.rstrip("\n").split("\t")
            tested_work.restore(self.setup["work"], files)
            os.chdir(folder)  # which a test may have removed
            # A fork has none of the threads that were started as the files loaded.
            is_spent = threading.active_count() > 1
            is_over = mmap.mmap(-1, 1)  # shared, as a program can exit with any status
            if not is_spent and (child := os.fork()):
                self.is_waiting = True
                status = os.waitpid(child, 0)[1]
                self.is_waiting = False
                if not is_over[0]:
                    end_like(status)
                self.say("done")
                continue
            getattr(random, "setstate", len)(seeded)
            self.run_round(file, list(map(int, positions)))
            if is_spent:
                self.say("done", is_spent=True)
            is_over[0] = 1
            os._exit(0)
        os._exit(0)

    def run_round(self, file: str, positions: list[int]) -> None:
        items, process = [self.items[file][position] for position in positions], os.getpid()
        for position, item, following in zip(positions, items, [*items[1:], None]):  # noqa: B905
            self.say("begin", position=position)
            self.failure, tested_work.Missing.used, self.work.test = None, None, item
            try:
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            except BaseException as error:  # such as KeyboardInterrupt, which ends a session
                self.say("end", position=position, failure=failure_of(error))
                return
            if os.getpid() != process:  # the student's own fork
                os._exit(0)
            self.say("end", position=position, failure=tested_work.lacked_by(item) or self.failure)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Generator[None, Any, Any]:
        report = yield
        tested_work.Missing.note_among((getattr(item, "funcargs", None) or {}).values())
        self.raised = call.excinfo and call.excinfo.value
        return report

    def pytest_runtest_logreport(self, report: Any) -> None:
        """Each part of a test is reported: its set-up, its call, its subtests and its clean-up."""
        if report.passed or self.failure:
            return
        error = self.raised or Exception(report.longrepr)
        if report.failed or "could not import" in str(report.longrepr):
            self.failure = self.explained(error)
            return
        item: Any = self.work.test
        holders = (getattr(item, "function", None), getattr(item, "cls", None))
        by_unittest = any(getattr(each, "__unittest_skip__", False) for each in holders)
        by_pytest = report.when == "setup" and item.get_closest_marker("skipif")
        self.failure = failure_of(error, "disabled" if by_unittest or by_pytest else "skipped")
        self.failure["message"] = self.failure["message"].partition(": ")[2]


def end_like(status: int) -> NoReturn:
    code = os.waitstatus_to_exitcode(status)
    if code < 0:
        with suppress(OSError, ValueError):
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code & 0xFF)


def main() -> None:
    plugin = Plugin(json.loads(sys.argv[2]))
    signal.signal(signal.SIGURG, plugin.say_where)
    plugin.say("ready")
    files = list(iter(lambda: plugin.orders.readline().rstrip("\n"), ""))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nowhere, number)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(tested_work.Input(0, closefd=False)))
    sys.argv = ["pytest"]
    overridden = _OVERRIDDEN + _OVERRIDDEN_SINCE_9 * (int(pytest.version_tuple[0]) >= 9)
    words = ["-c", plugin.setup["settings"] or os.devnull, *_OPTIONS]
    overridden += (f"cache_dir={os.environ.get('TMPDIR', '/tmp')}/pytest_cache",)
    words += [word for name in _UNUSED_PLUGINS for word in ("-p", f"no:{name}")]
    words += [word for each in overridden for word in ("-o", each)]
    words += map(os.path.abspath, files)
    status = pytest.main(list(words), plugins=[plugin])
    if plugin.of_conftest:
        status = pytest.main(words, plugins=[plugin])
    said = f"pytest ended with status {int(status)} before it ran a test. Run it on the reference."
    plugin.give_up({"ending": "staff fault", "message": said})
