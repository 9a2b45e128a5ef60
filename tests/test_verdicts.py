"""Small programs that behave badly, or only oddly, on a real terminal."""

import shutil

import pytest
from helpers import CPP_BODY, PYTHON, cpp, grade_class, greeting, require, verdicts, write

UNISTD = "#include <unistd.h>"
ASK = 'char n[99]; printf("Name?"); scanf("%98s", n);'
POLL, ANSWER = "#include <poll.h>", 'char n[99]; scanf("%98s", n); printf("Hello, %s!", n);'
PROGRAMS = {
    "plain": (cpp(), "pass"),
    "returns-139": (cpp(CPP_BODY + "return 139;"), "pass"),
    "sleeps-first": (cpp("sleep(2);" + CPP_BODY, UNISTD), "pass"),
    "raw-read": (
        cpp('char n[9] = ""; printf("Name?"); n[read(0, n, 9) - 1] = 0;'
            'printf("Hello, "); fprintf(stderr, "%s!", n);', UNISTD),
        "pass",
    ),
    "one-byte-reads": (
        cpp('char c; printf("Name?"); read(0, &c, 1); printf("Hello, %c", c);'
            "while (read(0, &c, 1), c != 10) putchar(c); puts(\"!\");", UNISTD),
        "pass",
    ),
    "reads-in-a-child": (cpp('printf("Name?"); system("read n; echo Hello, $n!");'), "pass"),
    "polls": (cpp('printf("Name?"); pollfd in = {0, POLLIN}; while (!poll(&in, 1, 20));' + ANSWER, POLL), "pass"),
    "polls-busily": (cpp('printf("Name?"); pollfd in = {0, POLLIN}; while (!poll(&in, 1, 0));' + ANSWER, POLL), "pass"),
    "reopens-stdin": (cpp('freopen("/dev/stdin", "r", stdin);' + CPP_BODY), "pass"),
    "pauses": (cpp('system("cls");' + CPP_BODY + 'system("pause");'), "pass"),
    "leaves-a-child": (cpp(CPP_BODY + "if (!fork()) { setsid(); sleep(30); }", UNISTD), "pass"),
    "writes-files": (
        cpp('if (fopen("seen", "r")) return 0; fputs("x", fopen("seen", "w"));'
            'system("mkdir -p a/b/c; chmod 0 a/b a");' + CPP_BODY),
        "pass",
    ),
    "uninitialised": (cpp("int zero; if (zero) return 0;" + CPP_BODY), "pass"),
    "python": (PYTHON + "exit(1)", "pass"),
    "junk-line": (cpp(CPP_BODY + 'puts("done");'), "wrong_output"),
    "bad-bytes": (cpp(ASK + 'printf("\\xff\\x1b]0;x\\x07%c\\n", 0);'), "wrong_output"),
    "shouts": (cpp(ASK + 'printf("HELLO, %s!", n);'), "near_miss"),
    "extra-read": (cpp(CPP_BODY + 'scanf("%98s", n);'), "waiting_for_input"),
    "quits": (cpp(ASK), "ended_early"),
    "segfault-after": (cpp(CPP_BODY + "\n*(volatile int*)0 = 1;"), "crash"),
    "throws": (cpp(CPP_BODY + 'throw std::out_of_range("x");', "#include <stdexcept>"), "crash"),
    "python-raises": (PYTHON + "1 / 0", "crash"),
    "memory-hog": (cpp("for (int i = 0; i < 40; i++) *new char[1 << 26] = 1;" + CPP_BODY), "crash"),
    "spins": (cpp(ASK + "for (volatile int i = 0;;) i = 1;"), "time_limit"),
    "sleeps-on": (cpp(ASK + "if (*n == 'A') sleep(30);" + 'printf("Hello, %s!", n);', UNISTD), None),
    "floods": (cpp(ASK + 'for (int i = 0; i < 9999999; i++) puts("again");'), "output_limit"),
}  # fmt: skip


@pytest.fixture(scope="module", params=["proc", "portable"])
def results(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    limits = "limits: {cpu_seconds: 0.5, wall_seconds: 2.5}"
    files = {
        f"{name}/{'a.py' if 'python' in name else 'a.cpp'}": text
        for name, (text, _) in PROGRAMS.items()
    }
    return grade_class(
        write(folder / "class", files),
        *("--assignment", greeting(folder, "cpp", extra=limits), "--no-cache", "--jobs", 4),
        env={"GRADE_READINESS": request.param},
    )


@pytest.mark.parametrize("name", [name for name, (_, verdict) in PROGRAMS.items() if verdict])
def test_verdict(results, name):
    assert set(verdicts(results[name]).values()) == {PROGRAMS[name][1]}


def test_a_hang_costs_only_its_own_case(results):
    assert verdicts(results["sleeps-on"]) == {"ada": "time_limit", "bob": "pass"}


def test_crashes_are_named_and_placed(results):
    def summary(name):
        return results[name]["cases"][0]["summary"]

    assert summary("segfault-after") == "Crashed: SIGSEGV (segmentation fault) at a.cpp:6"
    assert summary("throws") == "Crashed: SIGABRT (uncaught std::out_of_range) at a.cpp:5"
    assert summary("python-raises") == "Crashed: ZeroDivisionError at a.py:3"


def test_warnings_and_odd_languages_are_shown(results):
    assert "a.cpp:5" in results["uninitialised"]["warnings"]
    assert "Written in Python" in results["python"]["flags"][0]


def test_clang_gives_the_same_verdicts(tmp_path):
    clang = require(shutil.which("clang++"), "clang++")
    names = ("plain", "throws", "segfault-after", "extra-read")
    folder = write(tmp_path / "class", {f"{name}.cpp": PROGRAMS[name][0] for name in names})
    results = grade_class(folder, "--assignment", greeting(tmp_path, "cpp"), env={"CXX": clang})
    assert [verdicts(results[n])["ada"] for n in names] == [PROGRAMS[n][1] for n in names]
