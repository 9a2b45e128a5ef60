"""Grading a Python program inside the test's own process, with no sandbox to wait for."""

import builtins
import importlib
import io
import itertools
import runpy
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from helpers import write

from grader._comparing.judging import judge
from grader._comparing.verdict import Judged
from grader._course.case import arguments_for
from grader._kinds import console
from grader._languages.registry import languages_for
from grader._marking.grade import NOTHING_DECIDED, grade
from grader._marking.hand_in import HandIn
from grader._sandbox.transcript import Crash, Stop, Transcript

_numbers = itertools.count()


class _Stopped(BaseException):
    pass


class _Screen(io.StringIO):
    def write(self, text):
        if self.tell() > 1 << 18:
            raise _Stopped(Stop.OUTPUT_LIMIT)
        return super().write(text)


def graded(assignment, files, decided=NOTHING_DECIDED):
    """The grade of a main.py, or of a version of the assignment's reference package."""
    suite = assignment.suite

    @cache
    def starter(sources):
        return _starter(suite.settings, dict(sources), Path(scratch))

    @cache
    def transcript(sources, case_id):
        scenario = next(case.scenario for case in suite.cases if case.id == case_id)
        return _transcript(starter(sources), suite.settings, scenario)

    def run_edited(sources, cases, judged=True):
        return {case.id: transcript(tuple(sources.items()), case.id) for case in cases}

    def run(cases):
        ran = run_edited(files, cases)
        return [Judged(c, ran[c.id], judge(c, ran[c.id], suite.settings)) for c in cases]

    subject = SimpleNamespace(
        language=languages_for(None)["python"],
        project=SimpleNamespace(sources=files, provided=()),
        program=SimpleNamespace(sources=list(files)),
        whole=suite,
        rulings=decided.rulings,
        run=run,
        run_edited=run_edited,
    )
    with tempfile.TemporaryDirectory() as scratch:
        return grade_of(console.examine(subject, suite, ()), suite.settings, decided)


def grade_of(runs, settings, decided=NOTHING_DECIDED):
    hand_in = HandIn(student="s", assignment=settings.name, runs=tuple(runs))
    return grade(hand_in, settings.without_staff_policy(), decided)


def play(assignment, files, folder):
    """Each case judged, as it is asked for."""
    start = _starter(assignment.settings, files, folder)
    for case in assignment.cases:
        transcript = _transcript(start, assignment.settings, case.scenario)
        yield Judged(case, transcript, judge(case, transcript, assignment.settings))


def _starter(settings, files, folder):
    if "main.py" in files:
        code = compile(files["main.py"], "main.py", "exec")
        return lambda: exec(code, {"__name__": "__main__"})
    package = f"version{next(_numbers)}"
    top, _, inner = settings.reference.package.partition(".")
    write(folder, {name.replace(top, package, 1): text for name, text in files.items()})
    with mock.patch.object(sys, "path", [str(folder), *sys.path]):
        importlib.invalidate_caches()
        importlib.import_module(f"{package}.{inner}")
    return lambda: runpy.run_module(f"{package}.{inner}", run_name="__main__")


def _transcript(start, settings, scenario):
    screen, turns, typed = _Screen(), [], iter(scenario.stdin)

    def end_turn():
        turns.append(screen.getvalue().encode())
        screen.seek(0)
        screen.truncate()

    def readline():
        if (line := next(typed, None)) is None:
            raise _Stopped(Stop.WAITING)
        if not settings.is_piped:
            end_turn()
        return f"{line}\n"

    def opened(name, mode):
        if name not in scenario.files:
            raise FileNotFoundError(name)
        return io.BytesIO(scenario.files[name].encode())

    as_bytes = SimpleNamespace(readline=lambda: readline().encode())
    stop, crash = Stop.EXITED, None
    with (
        mock.patch.object(sys, "stdin", SimpleNamespace(readline=readline, buffer=as_bytes)),
        mock.patch.object(sys, "argv", ["", *arguments_for(settings, scenario)]),
        mock.patch.object(builtins, "open", opened),
        redirect_stdout(screen),
        redirect_stderr(screen),
    ):
        try:
            start()
        except SystemExit:
            pass
        except _Stopped as stopped:
            (stop,) = stopped.args
        except Exception as error:
            stop, crash = Stop.CRASHED, Crash(exception=type(error).__name__)
    end_turn()
    return Transcript(turns=tuple(turns), stop=stop, crash=crash)
