"""What macOS does otherwise, simulated on Linux, and what Windows is told."""

import subprocess
import sys
import zipfile
from contextlib import closing

import psutil
import pytest
from helpers import ROOT, grade_here, greeting, wait_until, write

from grader._course.settings import Limits
from grader._grading.worker import open_worker
from grader._languages.language import limited
from grader._running.invocation import Invocation
from grader._running.runner import ProcessRunner
from grader._sandbox import sandbox, system
from grader._sandbox.transcript import Stop

NOT_LINUX = "import inside.kernel; inside.kernel.IS_LINUX = False"
REFUSES_ZOMBIES = """
import os, time
real = os.killpg
def killpg(group, number):
    time.sleep(0.1)
    if open(f"/proc/{group}/stat").read().split()[2] == "Z":
        raise PermissionError
    real(group, number)
os.killpg = killpg
"""
# The leader cannot go while its output is unread.
WAITS_FOR_DRAIN = """
import os, inside.supervisor as s
start, reap = s.Supervisor.start, s.Supervisor.reap
def keep(self, command, streams):
    self.terminal = os.dup(streams[1])
    start(self, command, streams)
def drained(self, flags):
    if not flags:
        os.write(self.terminal, b"x" * 200_000)
    reap(self, flags)
s.Supervisor.start, s.Supervisor.reap = keep, drained
"""


@pytest.fixture
def run(monkeypatch):
    def run(script, simulation="pass", **invocation):
        code = f"exec({simulation!r}, dict())".replace("{", "{{").replace("}", "}}")
        monkeypatch.setattr(
            sandbox, "_BOOT", sandbox._BOOT.replace("from inside", f"{code}; from inside")
        )
        monkeypatch.setenv("GRADE_READINESS", "portable")
        with (
            open_worker([], unguarded=True) as worker,
            sandbox.Sandbox(worker.setup, alone=True) as box,
        ):
            runner = ProcessRunner(
                box, lambda i: limited(["/bin/sh", "-c", script], i), lambda t: t
            )
            with closing(runner):
                return runner.run(
                    Invocation(limits=Limits(wall_seconds=0.5, output_kb=1), **invocation)
                )

    return run


def test_a_program_that_ends_right_after_reading(run):
    said = run("read a; sleep 0.05; echo $a", REFUSES_ZOMBIES, typed=("x",))
    assert (said.stop, said.exit_status, said.text) == (Stop.EXITED, 0, "x\n")


def test_a_flood_is_stopped_though_the_terminal_must_drain(run):
    assert run("exec yes", WAITS_FOR_DRAIN).stop is Stop.OUTPUT_LIMIT


def test_sleep_is_seen_though_every_process_is_called_running(run, monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(system, "tells_who_sleeps", lambda: False)
    said = run("exec sleep 30")
    assert (said.stop, said.overloaded) == (Stop.SLEEP_LIMIT, False)


def test_a_sleeper_does_not_outlive_its_case(run):
    pid = int(run("echo $$; exec sleep 30", NOT_LINUX).text)
    wait_until(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie", 10)


BSD_STDIO = """
#include <errno.h>
#include <stdio.h>
static int calls;
static int interrupted_twice(void *cookie, char *buffer, int size) {
    return ++calls < 3 ? (errno = EINTR, -1) : 5;
}
static struct { int (*_read)(void *, char *, int); } stream = {interrupted_twice};
#undef stdin
#define stdin (&stream)
#include "interrupted_reads.c"
int main(void) { return stdin->_read(0, 0, 0); }
"""


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_an_interrupted_read_is_tried_again(tmp_path, compiler):
    write(tmp_path, {"a.c": BSD_STDIO})
    subprocess.run([compiler, f"-I{ROOT}/grader/_languages/cpp", "a.c"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "a.out"]).returncode == 5


@pytest.mark.exhaustive
def test_doctor_fails_loudly_where_a_crash_is_misread(monkeypatch, tmp_path):
    monkeypatch.setattr("grader._languages.python.language.Python.with_crash", lambda *a: a[-1])
    assert "broken" in grade_here("doctor", greeting(tmp_path, "python"), status=1).stdout


def test_windows_and_an_old_python_are_told_what_to_do(monkeypatch, tmp_path):
    grade_here("kit", "fleet", "-o", tmp_path / "kit.zip")
    with zipfile.ZipFile(tmp_path / "kit.zip") as kit:
        script = kit.extract("fleet-kit/install.sh", tmp_path)
    done = subprocess.run(
        ["sh", script],
        env={"PYTHON": "false", "PATH": "/usr/bin:/bin"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Python 3.10 or later" in done.stderr) == (1, True)
    monkeypatch.setattr(sys, "platform", "win32")
    assert "Use WSL, or your course's check page" in grade_here("check", status=2).stderr
