"""--cluster, with a real scheduler and workers on loopback."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from os import environ

from helpers import GRADE, PYTHON, grade, grade_class, greeting, read_results, wait_until, write


def test_a_cluster_gives_the_same_and_survives_a_killed_worker(tmp_path):
    assignment = greeting(tmp_path, "python")
    files = {
        f"s{n}.py": f"import time; time.sleep(.3) # {n}\n" + (PYTHON if n % 2 else "input()")
        for n in range(8)
    }
    work = write(tmp_path / "class", files)
    local = grade_class(work, "--assignment", assignment, "--no-cache")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    address, cache = f"tcp://127.0.0.1:{port}", {"GRADE_CACHE_DIR": str(tmp_path / "cache")}
    words = (work, "--assignment", assignment, "--cluster", address, "--out", tmp_path / "far")
    with ExitStack() as stack:

        def start(log, *arguments, env=None):
            with (tmp_path / log).open("w") as file:
                process = subprocess.Popen(
                    list(map(str, arguments)), stdout=file, stderr=file, env=environ | (env or {})
                )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        dask = (sys.executable, "-m", "dask")
        local_only = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        start("scheduler", *dask, "scheduler", "--port", port, *local_only)
        workers = {
            name: start(
                name,
                *dask,
                "worker",
                address,
                "--name",
                name,
                "--nthreads",
                1,
                "--no-nanny",
                *local_only,
                env=env,
            )
            for name, env in {"one": {}, "two": {}, "weak": {"GRADE_SANDBOX": "landlock"}}.items()
        }
        wait_until(
            lambda: all("Registered to" in (tmp_path / name).read_text() for name in workers)
        )
        run = start("run", GRADE, *words, env=cache)
        wait_until(lambda: list(tmp_path.glob("cache/runs/*/*")) or run.poll() is not None)
        workers["one"].kill()
        assert run.wait(100) == 0, (tmp_path / "run").read_text()
        assert "weak is refused: its sandbox level is 'landlock'" in (tmp_path / "run").read_text()
        assert read_results(tmp_path / "far")["submissions"] == list(local.values())
        # A local run would have cached transcripts too.
        assert len(list(tmp_path.glob("cache/runs/*/*"))) == 8
        workers["two"].kill()
        assert "No score changed" in grade(*words, env=cache).stdout
    assert "No Dask scheduler answers" in grade(*words, status=2).stderr
