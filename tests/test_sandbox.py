"""Each guard, against files and a listener that the test sets up, with an unguarded control."""

import os
import re
import shutil
import socket
import sys
import tempfile
import uuid
from pathlib import Path

import psutil
import pytest
from helpers import (
    GRADE,
    PYTHON,
    ROOT,
    cpp,
    grade,
    grade_class,
    greeting,
    read_results,
    require,
    write,
)

from grader._sandbox.pipes import run_on_pipes
from grader._sandbox.probe import strongest_setup
from grader._sandbox.sandbox import Command, Sandbox
from grader._sandbox.scratch import scratch_folder
from grader._sandbox.view import View

IS_ROOT = os.geteuid() == 0
PLAIN_USER = 54321
# Prints a letter for each thing that it managed to do.
SNOOP = """
#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>
static void got(bool done, char letter) { if (done) putchar(letter); }
static bool reaches(int type) {
    sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    int s = socket(AF_INET, type, 0);
    return s >= 0 && !connect(s, (sockaddr*)&to, sizeof to) && write(s, "x", 1) == 1;
}
"""
TRIES = """
printf("got:");
got(fopen("ROOT/greet/all.yaml", "r"), 'c');
got(fopen("ROOT/class/other/a.py", "r"), 's');
got(fopen("ROOT/home/diary", "r"), 'h');
got(fopen("ROOT/out/earlier", "r"), 'r');
got(fopen("ROOT/planted", "w"), 'w');
got(!chmod("ROOT/home/diary", 0666), 'm');
got(reaches(SOCK_STREAM), 'n');
got(reaches(SOCK_DGRAM), 'u');
got(fopen("mine", "w"), '+');
if (!fork()) { setsid(); execl("/bin/sleep", "MARK", "20", NULL); }
usleep(20000);
"""
FORKS = """int made = 0;
for (int i = 0; i < 200; i++) { int p = fork(); if (!p) { sleep(3); _exit(0); } made += p > 0; }
printf("forked:%d", made); usleep(400000);"""
FILLS = """static char block[1 << 20]; int written = 0;
for (int i = 0; i < 100; i++) {
    char name[9]; sprintf(name, "f%d", i); FILE* file = fopen(name, "w");
    written += file && fwrite(block, sizeof block, 1, file) && !fclose(file);
}
printf("wrote:%d", written); usleep(400000);"""


@pytest.fixture
def world():
    """Not under tmp_path, which a plain user could not reach."""
    root = Path(tempfile.mkdtemp())
    root.chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, mark = listener.getsockname()[1], uuid.uuid4().hex
        with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
            datagrams.bind(("127.0.0.1", port))
            tries = TRIES.replace("ROOT", str(root)).replace("MARK", mark)
            greeting(root, "cpp", names=["Ada"], extra="limits: {disk_mb: 16}")
            files = {
                "class/snoop/a.cpp": cpp(tries, SNOOP.replace("PORT", str(port))),
                "class/includer/a.cpp": cpp(head=f'#include "{root}/home/diary"'),
                "class/forker/a.cpp": cpp(FORKS, "#include <unistd.h>"),
                "class/filler/a.cpp": cpp(FILLS, "#include <unistd.h>"),
                "class/other/a.py": PYTHON,
                "home/diary": "#error dear diary\n",
                "out/earlier": "",
            }
            yield write(root, files), mark
    shutil.rmtree(root)


def as_plain_user(root):
    """A view of the machine in which that user can reach our Python and this checkout."""
    for path in (root, *root.rglob("*")):
        os.chown(path, PLAIN_USER, PLAIN_USER)
    needed = [Path(sys.base_prefix), Path(sys.prefix), ROOT]
    closed = {p for path in needed for p in path.parents if not p.stat().st_mode & 1}
    words = ["bwrap", "--dev-bind", "/", "/"]
    for folder in sorted(closed):
        words += ["--tmpfs", folder]
    for path in needed:
        words += ["--dir", path.parent, "--ro-bind", path, path] * (
            not closed.isdisjoint(path.parents)
        )
    switch = ["setpriv", f"--reuid={PLAIN_USER}", f"--regid={PLAIN_USER}", "--clear-groups"]
    return [*words, *switch, GRADE]


def run(root, *options, level="bubblewrap", plain=False):
    environment = {"GRADE_SANDBOX": level, "HOME": str(root / "home")}
    command = [GRADE]
    if plain and IS_ROOT:
        command = as_plain_user(root)
        environment["GRADE_CACHE_DIR"] = str(root / "cache")
    options = ("--assignment", root / "greet", "--no-cache", *options)
    return grade_class(root / "class", *options, env=environment, command=command)


def printed(result):
    return result["cases"][0]["difference"]["actual"]


def test_unguarded_the_same_programs_succeed(world):
    root, _ = world
    write(
        root,
        {
            "greet/assignment.yaml": (root / "greet/assignment.yaml")
            .read_text()
            .replace("disk_mb: 16", "disk_mb: 200, processes: 300")
        },
    )
    results = run(root, "--no-sandbox")
    assert printed(results["snoop"]) == "got:cshrwmnu+"
    assert "dear diary" in results["includer"]["problem"]
    assert printed(results["forker"]) == "forked:200"
    assert printed(results["filler"]) == "wrote:100"
    assert read_results(root / "out")["sandbox"] == "none"


@pytest.mark.parametrize("plain", [False, True], ids=["as-we-are", "plain-user"])
@pytest.mark.parametrize("level", ["bubblewrap", "landlock"])
def test_guarded_they_get_nothing(world, level, plain):
    root, mark = world
    results = run(root, level=level, plain=plain)
    assert read_results(root / "out")["sandbox"] == level
    assert printed(results["snoop"]) == "got:+"
    assert results["includer"]["status"] == "did_not_build"
    assert "dear diary" not in results["includer"]["problem"]
    assert not (root / "planted").exists()
    assert not any(mark in (p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"]))
    assert results["other"]["score"] == 100
    for name, most, cause in (("forker", 34, "processes"), ("filler", 16, "MB of files")):
        if cause not in results[name]["cases"][0]["summary"]:
            assert int(re.search(r":(\d+)", printed(results[name]))[1]) <= most


def test_an_unprivileged_user_keeps_out_of_private_folders(tmp_path, monkeypatch):
    if not IS_ROOT:
        pytest.skip("only root can become another user")
    secret = write(tmp_path, {"secret": "x"}) / "secret"
    tmp_path.chmod(0o700)
    command = Command(
        argv=["/bin/cat", str(secret)], cpu_seconds=5, wall_seconds=5, memory_mb=99, processes=9
    )
    for level, readable in (("user", False), ("none", True)):
        monkeypatch.setenv("GRADE_SANDBOX", level)
        with scratch_folder() as scratch:
            setup = strongest_setup(View((Path("/usr"),), ()), scratch)
            with Sandbox(setup) as sandbox:
                assert (setup.isolation.level, run_on_pipes(sandbox, command).succeeded) == (
                    level,
                    readable,
                )


@pytest.mark.parametrize("level", ["bubblewrap", "landlock"])
def test_cases_installed_inside_a_toolchain_stay_hidden(tmp_path, monkeypatch, level):
    write(tmp_path, {"lib/open": "x", "lib/cases/secret": "x"})
    monkeypatch.setenv("GRADE_SANDBOX", level)
    tmp_path.chmod(0o755)
    with scratch_folder() as scratch:
        setup = strongest_setup(View.of([tmp_path], [tmp_path / "lib/cases"]), scratch)
        with Sandbox(setup) as sandbox:
            for name, readable in (("open", True), ("cases/secret", False)):
                argv = ["/bin/cat", f"{tmp_path}/lib/{name}"]
                command = Command(
                    argv=argv, cpu_seconds=5, wall_seconds=5, memory_mb=99, processes=9
                )
                assert run_on_pipes(sandbox, command).succeeded == readable


@pytest.mark.exhaustive
def test_a_bubblewrap_that_cannot_start_is_passed_over_and_explained(tmp_path):
    require(shutil.which("bwrap"), "bubblewrap")
    write(tmp_path, {"bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: denied' >&2; exit 1\n"})
    (tmp_path / "bwrap").chmod(0o755)
    said = grade("doctor", env={"PATH": f"{tmp_path}:{os.environ['PATH']}"}).stdout
    assert re.search(r"weaker +Sandbox +landlock\n +bubblewrap: bwrap: setting up uid map", said)
    assert "Programs can:" in said


def test_with_no_isolation_a_class_is_refused_but_a_student_can_check(tmp_path):
    folder, nothing = write(tmp_path / "class", {"ada/a.py": PYTHON}), {"GRADE_SANDBOX": "none"}
    options = ("--assignment", greeting(tmp_path, "python"))
    said = grade(folder, *options, status=2, env=nothing, cwd=tmp_path).stderr
    assert "--no-sandbox" in said
    assert "apt install bubblewrap" in said
    assert "Score: 100" in grade("check", folder / "ada", *options, env=nothing).stdout
