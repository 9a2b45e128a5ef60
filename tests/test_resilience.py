"""Nothing is lost, and no submission hurts another."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from helpers import (
    GRADE,
    PYTHON,
    grade,
    grade_class,
    greeting,
    greeting_case,
    read_results,
    snapshot,
    verdicts,
    wait_until,
    write,
)

from grader._base.errors import NeedsQuietError
from grader._grading.grading import run_jobs
from grader._grading.job import Job, Postponed
from grader._grading.planning import open_assignment
from grader._intake.submission import Sources
from grader._marking.run import Run, Status


class Course:
    """Unguarded programs that write down each time they are run."""

    def __init__(self, folder):
        self.folder, self.log = folder, folder / "log"
        self.assignment = greeting(folder, "python", extra="limits: {wall_seconds: 60}")
        self.options = ("--assignment", self.assignment, "--no-sandbox", "--jobs", "2")
        self.env = {"GRADE_CACHE_DIR": str(folder / "cache"), "TMPDIR": str(folder)}
        self.log.touch()

    def hand_in(self, who, then=""):
        note = f"print('{who}', name, file=open({str(self.log)!r}, 'a'), flush=True)\n"
        write(self.folder / "class", {f"{who}/a.py": f"import os, time\n{PYTHON}{note}{then}"})

    def waits(self):
        return f"while not os.path.exists({str(self.folder / 'go')!r}): time.sleep(0.05)"

    def runs(self):
        lines = sorted(self.log.read_text().splitlines())
        self.log.write_text("")
        return lines

    def grade(self, *more):
        return grade_class(self.folder / "class", *self.options, *more, env=self.env)

    @contextmanager
    def started(self):
        argv = [GRADE, self.folder / "class", "--out", self.folder / "out", *self.options]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(argv, env=os.environ | self.env, **quiet) as process:
            try:
                yield process
            finally:
                process.kill()


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ada")
    course.hand_in("bob")
    return course


def test_only_what_changed_runs_again(course):
    course.grade()
    assert len(course.runs()) == 4
    course.grade()
    assert course.runs() == []
    course.hand_in("bob", "# again")
    course.grade()
    assert course.runs() == ["bob Ada", "bob Bob"]
    cases = (
        "group: all\ncases:\n" + greeting_case("Ada").replace("Hello", "Hi") + greeting_case("Cy")
    )
    write(course.assignment, {"all.yaml": cases})
    assert course.grade()["ada"]["score"] == 50
    assert course.runs() == ["ada Cy", "bob Cy"]
    course.grade("--no-cache")
    assert len(course.runs()) == 4


@pytest.mark.exhaustive
def test_a_damaged_cache_is_a_miss(course):
    first = course.grade()
    for number, path in enumerate(p for p in (course.folder / "cache").rglob("*") if p.is_file()):
        data = path.read_bytes()
        path.write_bytes(data[:20] if number % 2 else data[:30] + b"oops" + data[34:])
    course.runs()
    assert course.grade() == first
    assert len(course.runs()) == 4


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_nothing_behind_and_carries_on(course, how):
    course.hand_in("yan", course.waits())
    course.hand_in("zoe", course.waits())
    with course.started() as process:
        wait_until(lambda: all(name in course.log.read_text() for name in ("yan", "zoe")))
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        assert process.wait(30) in (130, -signal.SIGKILL)

    def is_gone(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(is_gone, family)), 20)
    course.runs()
    (course.folder / "go").touch()
    assert [each["score"] for each in course.grade().values()] == [100] * 4
    assert {line.split()[0] for line in course.runs()} == {"yan", "zoe"}


def test_a_killed_worker_costs_nobody_anything(course):
    course.hand_in("amy", course.waits())
    with course.started() as process:
        wait_until(lambda: "amy" in course.log.read_text())
        parent = psutil.Process(process.pid)
        workers = [
            child
            for child in parent.children()
            if child.cmdline() == parent.cmdline() or "spawn_main" in " ".join(child.cmdline())
        ]
        next(each for each in workers if each.children()).kill()
        (course.folder / "go").touch()
        assert process.wait(60) == 0
    assert [each["score"] for each in read_results(course.folder / "out")["submissions"]] == [
        100
    ] * 3


def test_our_own_failure_is_null_and_is_not_cached(course):
    broken = course.folder / "broken"
    broken.touch()
    course.hand_in("amy", f"if os.path.exists({str(broken)!r}): os.kill(os.getppid(), 9)")
    results = grade_class(course.folder / "class", *course.options, env=course.env, status=3)
    assert (results["amy"]["status"], results["amy"]["score"]) == ("harness_error", None)
    assert set(verdicts(results["amy"]).values()) == {"harness_error"}
    assert results["ada"]["score"] == 100
    broken.unlink()
    assert course.grade()["amy"]["score"] == 100


def test_two_runs_at_once_leave_whole_results(course):
    with course.started() as one, course.started() as other:
        assert (one.wait(60), other.wait(60)) == (0, 0)
    assert [each["score"] for each in read_results(course.folder / "out")["submissions"]] == [
        100
    ] * 2


def test_a_full_disk_keeps_the_earlier_results(course):
    course.grade()
    out = course.folder / "out"
    before = snapshot(out)
    course.hand_in("cy")
    # A small disk that holds the earlier results and has no room for a second set.
    script = 'cp -r "$0"/. "$1"; head -c 1M /dev/zero >"$1/.fill"; truncate -s -8K "$1/.fill"; '
    script += 'small=$1; shift; "$@"; status=$?; '
    script += 'rm "$small/.fill"; cp -r "$small" "$0.after"; exit $status'
    small = course.folder / "small"
    command = ["bwrap", "--dev-bind", "/", "/", "--size", "262144", "--tmpfs", small]
    command += ["sh", "-c", script, out, small, GRADE]
    options = (*course.options, "--out", small)
    done = grade(course.folder / "class", *options, command=command, env=course.env, status=2)
    assert "No space left" in done.stderr
    after = snapshot(out.with_name("out.after"))
    del before[".run/run.json"]  # the new runs may have fitted, and the reports follow from those
    assert after.items() >= before.items()
    assert [name for name in after.keys() - before if not name.startswith(".run/")] == []


def pretend(job):
    """Its language says how it behaves."""
    if job.language == "starves" and not job.alone:
        raise NeedsQuietError
    if job.language == "hangs" and job.most_hangs:
        return Postponed({})
    return (Run(status=Status.GRADED),)


def test_jobs_that_hang_go_on_after_the_others_and_starved_ones_last_and_alone():
    suite = open_assignment("game").suite
    kinds = ["starves", "hangs", "hangs", "plain", "plain"]
    jobs = [(kind, Job(suite=suite, sources=Sources({}), language=kind)) for kind in kinds]
    finished = list(run_jobs(pretend, jobs, 2))
    assert [kind for kind, _ in finished] == kinds[::-1]
    assert {runs[0].status for _, runs in finished} == {Status.GRADED}


def test_ctrl_c_while_the_pool_forks_is_not_lost():
    script = (
        "import os, signal\n"
        "from grader._grading.pool import run_all\n"
        "os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))\n"
        "try: print(list(run_all(abs, [(1, -1)], 1)))\n"
        "except KeyboardInterrupt: print('stopped')\n"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")
