"""Playing a Python program's cases inside the test's own process, with no sandbox to wait for."""

import builtins
import importlib
import io
import itertools
import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest import mock

from helpers import write

from grader._comparing.judging import judge
from grader._comparing.verdict import Judged
from grader._course.case import arguments_for
from grader._sandbox.transcript import Crash, Stop, Transcript

_numbers = itertools.count()


class _Stopped(BaseException):
    pass


class _Screen(io.StringIO):
    def write(self, text):
        if self.tell() > 1 << 18:
            raise _Stopped(Stop.OUTPUT_LIMIT)
        return super().write(text)


def play(assignment, sources, folder):
    """Each case judged, as it is asked for, for a version of the assignment's reference package."""
    package = f"version{next(_numbers)}"
    top, _, inner = assignment.settings.reference.package.partition(".")
    write(folder, {n.replace(top, package, 1): text for n, text in sources.files.items()})
    with mock.patch.object(sys, "path", [str(folder), *sys.path]):
        importlib.invalidate_caches()
        importlib.import_module(f"{package}.{inner}")
    for case in assignment.cases:
        transcript = _transcript(f"{package}.{inner}", assignment.settings, case.scenario)
        yield Judged(case, transcript, judge(case, transcript, assignment.settings))


def _transcript(module, settings, scenario):
    screen, turns, typed = _Screen(), [], iter(scenario.stdin)

    def end_turn():
        turns.append(screen.getvalue().encode())
        screen.seek(0)
        screen.truncate()

    def readline():
        if (line := next(typed, None)) is None:
            raise _Stopped(Stop.WAITING)
        end_turn()
        return f"{line}\n".encode()

    def opened(name, mode):
        if name not in scenario.files:
            raise FileNotFoundError(name)
        return io.BytesIO(scenario.files[name].encode())

    stop, crash = Stop.EXITED, None
    with (
        mock.patch.object(sys, "stdin", SimpleNamespace(buffer=SimpleNamespace(readline=readline))),
        mock.patch.object(sys, "argv", ["", *arguments_for(settings, scenario)]),
        mock.patch.object(builtins, "open", opened),
        redirect_stdout(screen),
        redirect_stderr(screen),
    ):
        try:
            runpy.run_module(module, run_name="__main__")
        except SystemExit:
            pass
        except _Stopped as stopped:
            (stop,) = stopped.args
        except Exception as error:
            stop, crash = Stop.CRASHED, Crash(exception=type(error).__name__)
    end_turn()
    return Transcript(turns=tuple(turns), stop=stop, crash=crash)
