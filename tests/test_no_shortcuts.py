"""No shortcut, guess or fault of ours decides a grade."""

import os
import random
import shutil

import pytest
from helpers import (
    GRADE,
    assignment_of,
    cpp,
    feedback,
    grade,
    grade_class,
    grade_here,
    greeting,
    java,
    require,
    scores,
    write,
)

from grader._base.cache import Cache
from grader._grading.built_submission import open_submission, run_job
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.planning import open_assignment
from grader._grading.worker import open_worker
from grader._intake.submission import Sources

DOUBLE = 'import time\nn = int(input("n? "))\n{}\nprint(2 * n)\n'


def doubling(folder, count, language="python", extra=""):
    return assignment_of(folder, [f"n?\n> {n}\n{2 * n}" for n in range(count)], language, extra)


def test_slow_answers_after_many_hangs_earn_their_points(tmp_path):
    assignment = doubling(tmp_path, 12, extra="limits: {wall_seconds: 0.8}")
    write(tmp_path, {"class/ada/a.py": DOUBLE.format("time.sleep(999 if n < 4 else 0.4)")})
    assert scores(grade_class(tmp_path / "class", "--assignment", assignment)) == {"ada": 66.67}


def test_a_check_that_stops_after_hangs_names_the_rest_and_claims_no_score(tmp_path):
    assignment = doubling(tmp_path, 5, extra="limits: {cpu_seconds: 0.2}")
    write(tmp_path, {"a.py": DOUBLE.format("while n < 3: pass")})
    words = ("check", tmp_path / "a.py", "--assignment", assignment)
    said = " ".join(grade_here(*words, status=1).stdout.split())
    assert "2 cases did not run: c3, c4." in said
    assert "Score" not in said
    assert "Score: 40 / 100" in grade_here(*words, "--all", status=1).stdout


MOODY_JAVA = """int n = 0; System.out.println("n?"); n = new java.util.Scanner(System.in).nextInt();
while (n == 0) Thread.sleep(99); if (n == 1) Thread.sleep(250); if (n == 2) n /= n - 2;
if (!new java.io.File("seen").createNewFile() || runs++ > 0 || n == 3) n++;
System.out.println(2 * n);"""
MOODY = {
    "python": {
        "a.py": DOUBLE.format("time.sleep([9, 0.25, 0, 0, 0, 0][n]); n //= n != 2; n += n == 3")
    },
    "java": {"Main.java": java(MOODY_JAVA, members="static int runs;")},
}


@pytest.mark.parametrize("language", MOODY)
def test_any_subset_in_any_order_cached_or_not_gives_each_case_its_verdict(tmp_path, language):
    assignment = open_assignment(
        str(doubling(tmp_path, 6, language, "limits: {wall_seconds: 0.5}"))
    )
    truth = ["time_limit", "pass", "crash", "wrong_output", "pass", "pass"]
    rng = random.Random(12)
    with open_worker([assignment]) as worker:
        for _ in range(5):
            worker.cache = Cache(tmp_path / "cache" if rng.random() < 0.6 else None)
            suite = assignment.suite.narrowed(rng.sample(assignment.cases, rng.randint(2, 6)))
            job = Job(suite=suite, sources=Sources(MOODY[language]), language=language)
            prepare_for(worker, job, prove=False)
            for case in run_job(worker, job)[0].cases:
                assert case.verdict.value == truth[int(case.id[1:])]


def test_the_better_main_wins_on_all_cases_and_a_replay_agrees(tmp_path):
    assignment = doubling(tmp_path, 4)
    files = {
        "main.py": DOUBLE.format("n += n == 0"),
        "draft.py": DOUBLE.format("n = 0"),
        "old.py": "print(input(",
    }
    words = ("check", write(tmp_path / "work", files), "--assignment", assignment)
    assert "Score: 75 / 100" in grade_here(*words, status=1).stdout
    assert grade_here(*words, "--case", "c0", status=1).stdout.startswith("c0: wrong output")


@pytest.mark.parametrize(("spare_mb", "score"), [(40, 100), (0, None)])
def test_a_full_scratch_disk_is_not_charged_to_a_neighbour(tmp_path, spare_mb, score):
    """At the Landlock level, sandboxes share the disk that TMPDIR is on."""
    fills = "import time\nwith open('f', 'wb') as f:\n  try:\n    for _ in range(60): f.write(bytes(1 << 20))\n"
    fills += "  finally: time.sleep(1.5)"
    needs = "import time\ntime.sleep(0.5)\nopen('f', 'wb').write(bytes(2 << 20))\nprint('hi')"
    write(tmp_path / "class", {"filler.py": fills, "ada.py": needs})
    small = tmp_path / "small"
    command = ["bwrap", "--dev-bind", "/", "/", "--size", str((spare_mb << 20) + (3 << 19))]
    command += ["--tmpfs", small, GRADE]
    options = ("--assignment", assignment_of(tmp_path, ["hi"]), "--jobs", 2, "--no-cache")
    environment = {"GRADE_SANDBOX": "landlock", "TMPDIR": str(small)}
    results = grade_class(tmp_path / "class", *options, command=command, env=environment, status=3)
    assert results["ada"]["score"] == score
    assert results["filler"]["status"] == "harness_error"


def test_right_hand_ins_with_warnings_data_and_imports_from_the_root(tmp_path):
    reads = 'print(open("{}").read())'
    files = {
        "warns.py": 'import warnings\nwarnings.warn("x", DeprecationWarning)\nif 1 is 1: print("hi")',
        "beside/main.py": reads.format("label.txt"),
        "beside/label.txt": "hi",
        "rooted/p/src/main.py": "from src.words import NAME\nprint(open(NAME).read())",
        "rooted/p/src/words.py": 'NAME = "data/label.csv"',
        "rooted/p/data/label.csv": "hi",
        "by-file/main.py": 'import os\nprint(open(os.path.dirname(__file__) + "/w").read())',
        "by-file/w": "hi",
        "large/main.py": reads.format("label.txt"),
        "large/label.txt": "hi",
        "large/film.bin": bytes(9 << 20),
    }
    results = grade_class(
        write(tmp_path / "class", files), "--assignment", assignment_of(tmp_path, ["hi"])
    )
    assert set(scores(results).values()) == {100}
    assert "not given film.bin" in results["large"]["repairs"][0]
    assert "SyntaxWarning" in results["warns"]["warnings"]


def test_a_students_file_never_stands_in_for_one_that_a_case_gives_or_leaves_missing(tmp_path):
    cases = [
        {"files": {"a.txt": "theirs"}, "expected": "> a.txt\ntheirs"},
        {"expected": "> b.txt\nmissing"},
    ]
    program = (
        "import os\nname = input()\nprint(open(name).read() if os.path.exists(name) else 'missing')"
    )
    work = write(tmp_path / "work", {"main.py": program, "a.txt": "mine", "b.txt": "mine"})
    grade_here("check", work, "--assignment", assignment_of(tmp_path, cases))


NOTE = """import os
for place in (".", ".."):
    if os.listxattr(place) or os.stat(place).st_mode & 0o777 == 0o711 or os.path.exists("../note"):
        print("saw a note")
    for leave in (lambda: os.setxattr(place, "user.x", b"1"), lambda: os.chmod(place, 0o711)):
        try: leave()
        except OSError: pass
open("../note", "w")
"""


def test_no_case_can_leave_a_note_for_the_next(tmp_path):
    write(tmp_path, {"a.py": DOUBLE.format(NOTE)})
    grade_here("check", tmp_path / "a.py", "--assignment", doubling(tmp_path, 3))


TOOLCHAIN_PROGRAMS = {
    "no-return.cpp": cpp("say();", 'int say() { puts("hi"); }'),
    "reserved.cpp": cpp('std::vector<char> v; v.reserve(9); v[0] = 0; if (!v[0]) puts("hi");', "#include <vector>"),
    "every-header.cpp": cpp('std::cout << std::string("hi");', "#include <bits/stdc++.h>"),
    "sized.cpp": cpp('std::uint8_t n = 0; if (!n) std::cout << "hi";', "#include <iostream>"),
    "studio/stdafx.h": "#include <stdio.h>\n#include <tchar.h>\n",
    "studio/main.cpp": '#include "stdafx.h"\nint _tmain(int n, _TCHAR* v[]) { _tprintf(_T("hi")); }',
}  # fmt: skip


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_every_toolchain_gives_the_same_grade(tmp_path, compiler):
    """GRADE_TEST_CXX names another compiler to try in place of g++."""
    chosen = os.environ.get("GRADE_TEST_CXX", compiler) if compiler == "g++" else compiler
    folder = write(tmp_path / "class", TOOLCHAIN_PROGRAMS)
    options = ("--assignment", assignment_of(tmp_path, ["hi"], "cpp"))
    results = grade_class(folder, *options, env={"CXX": require(shutil.which(chosen), chosen)})
    assert {who: r["problem"] for who, r in results.items() if r["score"] != 100} == {}


def test_a_jdk_with_no_release_file_stops_nothing(tmp_path):
    write(
        tmp_path,
        {
            "jdk/bin/javac": f"#!/bin/sh\necho 'java.home = {tmp_path}/jdk' >&2",
            "a.py": "print('hi')",
        },
    )
    (tmp_path / "jdk/bin/javac").chmod(0o755)
    words = ("check", tmp_path / "a.py", "--assignment", assignment_of(tmp_path, ["hi"]))
    assert "Score: 100" in grade(*words, env={"JAVA_HOME": str(tmp_path / "jdk")}).stdout


def test_notes_about_cpp_are_true(tmp_path):
    hi = cpp('puts("hi");')
    files = {
        "included/main.cpp": '#include "helper.cpp"\nint main() { poke(nullptr); }\n',
        "included/helper.cpp": "\n" * 30 + "void poke(int* p) { *p = 1; }\n",
        "guarded.cpp": "#ifdef _WIN32\n#include <windows.h>\n#endif\n" + hi,
        "console.cpp": "#include <windows.h>\nint main() { CONSOLE_SCREEN_BUFFER_INFO info; }\n",
    }
    options = ("--assignment", assignment_of(tmp_path, ["hi"], "cpp"))
    results = grade_class(write(tmp_path / "class", files), *options)
    assert "at helper.cpp:31" in feedback(tmp_path / "out", "included")
    assert results["guarded"]["repairs"] == []
    assert "it is Windows only" in results["console"]["problem"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_two_sides_of_a_diff_line_up_whatever_the_letters(tmp_path, encoding):
    write(tmp_path, {"a.py": 'print("Zoé\\n日本\\nnaïve cafe\\nend")'})
    words = (
        "check",
        tmp_path / "a.py",
        "--assignment",
        assignment_of(tmp_path, ["Zoé\n日本\nnaïve café\nend"]),
    )
    said = grade(*words, status=1, env={"PYTHONIOENCODING": encoding}, encoding=encoding).stdout
    rows = [line.replace("日本", "wide") for line in said.splitlines() if " | " in line]
    assert len(rows) == 6
    assert len({row.index(" | ") for row in rows}) == 1
    assert rows[3][rows[4].index("^") :].startswith("\\xe9")


@pytest.mark.parametrize(
    "headers",
    [
        "iostream",
        *(
            pytest.param(each, marks=pytest.mark.exhaustive)
            for each in (
                "iostream fstream",
                "vector iostream fstream",
                "regex iostream",
                "bits/stdc++.h",
            )
        ),
    ],
)
def test_a_precompiled_header_changes_no_result(tmp_path, headers):
    greet = open_assignment(str(greeting(tmp_path, "cpp")))
    head = "".join(f"#include <{header}>\n" for header in headers.split())
    greets = 'std::string n; std::cout << "Name?"; std::cin >> n; std::cout << "Hello, " + n + "!";'
    bodies = [
        greets,
        greets + 'std::regex_match(n, std::regex(n == "Ada" ? "A.+" : "("));',
        "std::vector<int> v; std::ifstream f; v.at(1);",
        "std::cout << std::cin;",
    ]

    def results(worker):
        for body in bodies:
            source = f"{head}int main() {{\n{body}\n}}"
            job = Job(suite=greet.suite, sources=Sources({"a.cpp": source}), language="cpp")
            prepare_for(worker, job, prove=False)
            with open_submission(worker, job) as built:
                result = built.runs()[0]
            passed = sum(case.verdict.counts_as_passed for case in result.cases)
            yield passed, result.problem.split("\n")[:2], result.cases

    with open_worker([greet], shortcuts=False) as worker:
        plain = list(results(worker))
        assert not list(worker.setup.tools.rglob("*.gch"))
    with open_worker([greet]) as worker:
        assert list(results(worker)) == plain
        # With its text spoiled, only the precompiled form can be what is read.
        (header,) = worker.setup.tools.rglob("precompiled.h")
        header.write_text("#define main() main() {} void unused()")
        assert next(results(worker))[0] == 2
        header.with_suffix(".h.gch").unlink()
        assert next(results(worker))[0] == 0
