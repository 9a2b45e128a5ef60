"""A forked Python, the launcher, kept tools and proofs, and packed lines change no result."""

import dataclasses
import shutil
from pathlib import Path

import pytest
from helpers import assignment_of, grade, grade_class, read_results, scores, write
from msgspec.structs import replace

from grader._base.cache import prune_cache
from grader._base.files import link_or_copy
from grader._grading.built_submission import open_submission
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.planning import open_assignment
from grader._grading.worker import open_worker
from grader._intake.submission import Sources
from grader._languages.language import install
from grader._languages.tools import install_on_first_use

# Each would show something that a fork kept, lacked or did otherwise.
TELLING = {
    "arguments": "print(sys.argv, sys.orig_argv[-2:], __name__, os.path.basename(__file__))",
    "modules": "print(sorted(sys.modules), sorted(globals()), sorted(os.environ))",
    "descriptors": "print(os.listdir('/proc/self/fd'), sys.stdin.seekable(), sys.stdout.isatty())",
    "input-is-there": "import select; print(len(select.select([0], [], [], 0)[0]), open(0).read())",
    "input-by-name": "print(open('/dev/stdin').read())",
    "hash-order": "print({'a', 'b', 'c', 'dd', 'e'}, hash('x'))",
    "depth": "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))",
    "state": "os.n = getattr(os, 'n', 0) + 1; print(os.n, os.umask(0), os.listdir('.'))",
    "leaves-files": "print(open('/tmp/n', 'a').tell(), open('n', 'a').tell(), file=open('n', 'w'))",
    "a-cases-module": "import given; print(given.n)",
    "own-socket": "import _socket; print(_socket.MINE if hasattr(_socket, 'MINE') else 0)",
    "streams": "print(1, end=''); print(2, file=sys.stderr); os.write(1, b'3'); print(4)",
    "ending": "import atexit; atexit.register(print, 'bye')",
    "destructor": "class A:\n def __del__(self): print(1)\na = A()",
    "unclosed-file": "f = open(1, 'w', closefd=False); f.write('late'); cycle = lambda: f",
    "thread": "import threading; threading.Timer(0.01, print, ['late']).start()",
    "child": "import subprocess; subprocess.run([sys.executable, '-c', 'print(input())'])",
    "exit-text": "sys.exit('no')",
    "exit-status": "print(1); os._exit(300)",
    "traceback": "int(input())[0]",
    "interrupt": "import signal; print(signal.getsignal(2), signal.getsignal(13))",
    "group": "print(os.getpgrp() == os.getpid())",
}  # fmt: skip


@pytest.mark.parametrize("extra", ["", "compare: {stderr: ignored}"])
def test_a_forked_python_does_all_that_a_new_one_does(tmp_path, extra):
    own = [{"arguments": ["a b", "é"][:n], "files": {"given.py": f"n = {n}"}} for n in range(3)]
    cases = [{"stdin": f"{n}\n", "expected": "?", **each} for n, each in enumerate(own)]
    assignment = open_assignment(
        str(assignment_of(tmp_path, cases, extra=f"input: piped\n{extra}"))
    )
    with open_worker([assignment]) as worker:
        for name, body in TELLING.items():
            files = {"main.py": f"import os, sys\n{body}\n", "_socket.py": "MINE = 1"}
            job = Job(suite=assignment.suite, sources=Sources(files), language="python")
            prepare_for(worker, job, prove=False)
            with open_submission(worker, job) as built:
                program = built.build.programs[0]
                given = [built.invocation_for(program, case) for case in assignment.cases]
                with built.open_runner(program) as runner:
                    forked = [runner.run(each) for each in given]
                    plain = [runner.run(each, shortcuts=False) for each in given]
            assert all(each.by_shortcut for each in forked), name
            assert [replace(e, by_shortcut=False, seconds_asleep=0) for e in forked] == [
                replace(each, seconds_asleep=0) for each in plain
            ], name


def test_a_toolchain_is_proved_once_and_its_later_fault_is_not_charged(tmp_path):
    # The sandbox is shown the folder above a compiler's `bin`.
    script = f'#!/bin/sh\n. {tmp_path}/cc/bin/fault\nexec {shutil.which("gcc")} "$@"\n'
    tools = write(tmp_path / "cc/bin", {"cc": script, "fault": ""})
    (tools / "cc").chmod(0o755)
    assignment = assignment_of(tmp_path, [{"expected": "1"}], "c", "input: piped")
    source = '#include <stdio.h>\nint main(void) { puts("1"); }\n'
    work = write(tmp_path / "class", {"ada.c": source, "bob.c": f"{source}\n"})
    words = "--assignment", assignment, "--no-cache"
    env = {"CC": str(tools / "cc"), "GRADE_CACHE_DIR": str(tmp_path / "cache")}
    assert scores(grade_class(work, *words, env=env)) == {"ada": 100, "bob": 100}

    (tools / "fault").write_text('case "$*" in *echo*) exit 1;; esac')  # only the proof would fail
    assert scores(grade_class(work, *words, env=env)) == {"ada": 100, "bob": 100}

    (tools / "fault").write_text('case "$*" in *src/*) echo "cc1: not found"; exit 1;; esac')
    said = grade(work, *words, "--out", tmp_path / "broken", "-j", 2, env=env, status=3)
    assert "cc1: not found" in said.stderr
    assert [each["score"] for each in read_results(tmp_path / "broken")["submissions"]] == [
        None
    ] * 2


def test_long_inputs_that_are_alike_count_as_one(tmp_path):
    """It takes three different inputs to tell a fixed answer."""
    answers = [("a", "yes"), ("a", "yes"), ("b", "no"), ("b", "no")]
    cases = [{"stdin": f"{line}\n" * 20, "expected": answer} for line, answer in answers]
    assignment = assignment_of(tmp_path, cases, extra="input: piped\nfixed_answer_share: 0")
    work = write(tmp_path / "class", {"ada/main.py": "print('yes')"})
    assert scores(grade_class(work, "--assignment", assignment)) == {"ada": 50}


SURROUNDINGS = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
extern char **environ;
int main(int count, char **words) {
    for (int i = 0; i < count; i++) puts(words[i]);
    for (char **each = environ; *each; each++) puts(*each);
    printf("%d %d %d\n", getsid(0) == getpid(), tcgetpgrp(0) == getpid(), isatty(2));
    for (int i = 3; i < 64; i++) if (!close(i)) printf("open: %d\n", i);
    fflush(stdout);
    return system("pwd; ls; umask; cat /proc/$PPID/limits;"
                  "grep -E '^(Sig(Blk|Ign)|Cap|Seccomp|NoNewPrivs|Uid)' /proc/self/status");
}
"""


@pytest.mark.parametrize("extra", ["", "input: piped"])
def test_the_launcher_starts_a_program_as_a_fork_does(tmp_path, extra):
    cases = [{"arguments": ["a b", "é"], "files": {"given": "1"}, "expected": "?"}]
    folder = assignment_of(tmp_path, cases, language="c", extra=extra)
    assignment = open_assignment(str(folder))
    job = Job(suite=assignment.suite, sources=Sources({"main.c": SURROUNDINGS}), language="c")
    with open_worker([assignment]) as worker:
        prepare_for(worker, job, prove=False)
        with open_submission(worker, job) as built:
            program, compiler = built.build.programs[0], built.compiler
            given = built.invocation_for(program, assignment.cases[0])
            maps = Path(f"/proc/{compiler.sandbox.supervisor_pid}/maps")
            seen = []
            for shortcuts in (False, True):
                installed = install(program, dataclasses.replace(compiler, shortcuts=shortcuts))
                seen.append(built.language.process_runner(installed).run(given))
                assert ("launcher.so" in maps.read_text()) is shortcuts
    assert seen[0] == seen[1]
    assert seen[0].succeeded
    assert "Max stack size" in seen[0].text


def test_a_large_tool_is_made_once_and_again_if_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADE_CACHE_DIR", str(tmp_path / "cache"))
    assignment = open_assignment(str(assignment_of(tmp_path, ["?"])))
    job = Job(suite=assignment.suite, sources=Sources({"main.py": "print(1)"}), language="python")
    files, made = {"large": b"x" * (2 << 20), "small": b"y"}, []
    for is_damaged, times_made in ((False, 1), (False, 1), (True, 2)):
        if is_damaged:
            (large,) = (tmp_path / "cache/tools").glob("*-trial-*")
            large.write_bytes(b"z" * (2 << 20))
        with open_worker([assignment]) as worker:
            prepare_for(worker, job, prove=False)
            with open_submission(worker, job) as built:
                folder = install_on_first_use(
                    built.compiler, "trial", lambda _: made.append(1) or files
                )
                assert {path.name: path.read_bytes() for path in folder.iterdir()} == files
        assert len(made) == times_made


def test_a_large_tool_that_is_pruned_as_it_is_linked_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADE_CACHE_DIR", str(tmp_path / "cache"))
    assignment = open_assignment(str(assignment_of(tmp_path, ["?"])))
    job = Job(suite=assignment.suite, sources=Sources({"main.py": "print(1)"}), language="python")
    large = b"x" * (2 << 20)

    def link_too_late(source, target):
        prune_cache(0)
        link_or_copy(source, target)

    monkeypatch.setattr("grader._languages.tools.link_or_copy", link_too_late)
    for _ in range(2):
        with open_worker([assignment]) as worker:
            prepare_for(worker, job, prove=False)
            with open_submission(worker, job) as built:
                folder = install_on_first_use(built.compiler, "trial", lambda _: {"large": large})
                assert (folder / "large").read_bytes() == large
