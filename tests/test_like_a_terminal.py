"""A program scores as it would in the student's own terminal."""

import os

import pytest
from helpers import assignment_of, cpp, feedback, grade, grade_class, grade_here, write

SHELL = "{name: Shell, suffixes: [.sh], run: 'sh {main}'}"
MAKEFILE = "prog: main.c\n\tgcc -o prog main.c\n"
HI = cpp('puts("hi");')
DEPTH = "int depth(int n) { volatile int v = n; return v ? depth(n - 1) + 1 : 0; }"


def described(build, run="./prog"):
    return f"{{name: Own, suffixes: [.c], build: '{build}', run: '{run}'}}"


def result_of(folder, language, files, extra="", cases=({},)):
    every = [{"expected": "hi\n", **case} for case in cases]
    assignment = assignment_of(folder, every, language, f"input: piped\n{extra}")
    return grade_class(write(folder / "s", files), "--one", "--assignment", assignment)["s"]


RIGHT = {
    "a case's file beside the script": (
        "python",
        {
            "lab/main.py": "print(open(__file__.replace('main.py', 'f')).read())",
            "lab/f": "mine",
        },
        "",
        [{"files": {"f": "hi"}}],
    ),
    "a file written beside the script": (
        "python",
        {"lab/main.py": "open(__file__.replace('main.py', 'f'), 'w').write('x')\nprint('hi')"},
        "",
        [{"writes": {"f": "x"}}],
    ),
    "data in the folder above": (
        "python",
        {
            "src/main.py": "print(open(__file__.replace('src/main.py', 'data/f')).read())",
            "data/f": "hi",
        },
    ),
    "a plain interpreter": ("python", {"main.py": "help, copyright\nprint('hi')"}),
    "none of this machine's packages": (
        "python",
        {"main.py": "import sys\nprint('hi' * (sys.prefix != sys.base_prefix))"},
    ),
    "both streams of Python in order": (
        "python",
        {"main.py": "import sys\nprint('h', end='')\nprint('i', file=sys.stderr)"},
    ),
    "both streams of C in order": (
        "c",
        {"main.c": cpp('printf("h"); fputs("i", stderr); puts("");')},
    ),
    "both streams of C++ in order": (
        "cpp",
        {
            "main.cpp": cpp(
                'printf("h"); std::cerr << "i"; std::cout << "\\n";', "#include <iostream>"
            )
        },
    ),
    "a buffered pipe": (
        "c",
        {
            "main.c": cpp(
                'printf("hi\\n"); if (!__fpending(stdout)) puts("no");', "#include <stdio_ext.h>"
            )
        },
    ),
    "a helper script": (
        SHELL,
        {"lab/main.sh": ". ./lib.sh\ngreet", "lab/lib.sh": "greet() { echo hi; }"},
    ),
    "a Makefile in a folder": (
        described("make"),
        {"notes.txt": "", "lab/main.c": HI, "lab/Makefile": MAKEFILE},
    ),
    "a build of two steps": (described("gcc -c *.c && gcc -o prog {name}.o"), {"a; b $x.c": HI}),
    "a new temporary folder in each case": (
        "c",
        {"main.c": cpp('if (!fopen("/tmp/seen", "r") && fopen("/tmp/seen", "w")) puts("hi");')},
        "",
        [{"stdin": "1"}, {"stdin": "2"}],
    ),
    "its own name": (
        "c",
        {"x.c": "#include <stdio.h>\nint main(int n, char** v) { puts(v[0]); }"},
        "",
        [{"expected": "./program"}],
    ),
    "the name that the case gives it": (
        "c",
        {"x.c": "#include <stdio.h>\nint main(int n, char** v) { puts(v[0]); }"},
        "",
        [{"expected": "./caesar", "called": "./caesar"}],
    ),
    "the course's stack": (
        "c",
        {"main.c": cpp('if (depth(1000000)) puts("hi");', DEPTH)},
        "limits: {stack_mb: 128}",
    ),
    "a string that the optimiser removes": (
        "cpp",
        {"main.cpp": cpp('printf("%d", (int) std::string("ab").size());', "#include <string>")},
        "compiler_flags: -O2",
        [{"expected": "2"}],
    ),
    "a sanitizer": ("c", {"main.c": HI}, "compiler_flags: -fsanitize=address,undefined"),
    "names that our runtime uses": (
        "c",
        {"x.c": 'int getenv, sigaction, sigaltstack, puts();\nint main() { puts("hi"); }'},
    ),
    "its own uint64_t": (
        "cpp",
        {"main.cpp": '#include <cstdio>\ntypedef char uint64_t;\nint main() { puts("hi"); }'},
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_has_full_marks_and_no_warning(tmp_path, name):
    result = result_of(tmp_path, *RIGHT[name])
    assert (result["score"], result["warnings"]) == (100, "")


@pytest.mark.parametrize(
    ("language", "suffix", "usage"),
    [("python", "py", "import sys\nprint('Usage:', sys.argv[0])"), (SHELL, "sh", "echo Usage: $0")],
)
def test_a_script_has_the_name_that_it_was_recorded_under(tmp_path, language, suffix, usage):
    extra = f"input: piped\nreference: {{solution: wc.{suffix}}}"
    assignment = assignment_of(tmp_path, [{}], language, extra, {f"wc.{suffix}": usage})
    grade_here("regenerate", assignment)
    write(tmp_path, {f"s/src/ada.{suffix}": usage})
    grade_here("check", tmp_path / "s", "--assignment", assignment)


def test_a_crash_under_another_name_is_placed_in_the_students_file(tmp_path):
    result = result_of(tmp_path, "python", {"ada.py": "1 / 0"}, cases=[{"called": "wc.py"}])
    assert result["cases"][0]["summary"].endswith("at ada.py:1")


def test_a_traceback_names_the_students_file_and_no_folder_of_ours(tmp_path):
    result_of(tmp_path, "python", {"lab/main.py": "1 / 0"})
    assert 'File "lab/main.py", line 1' in feedback(tmp_path / "out", "s")


def test_a_prompt_of_input_counts_where_stderr_is_ignored(tmp_path):
    assignment = assignment_of(tmp_path, ["n?\n> 2\n4"], extra="compare: {stderr: ignored}")
    work = write(tmp_path, {"s.py": 'print(2 * int(input("n? ")))'})
    grade("check", work / "s.py", "--assignment", assignment)


def test_a_backslash_in_a_comment_means_the_same_with_precompiled_headers(tmp_path):
    source = '// C:\\labs\\\n#include <iostream>\nint main() { std::cout << "hi\\n"; }'
    assert result_of(tmp_path, "cpp", {"main.cpp": source})["status"] == "did_not_build"


def test_a_tool_is_started_by_the_name_that_it_was_found_under(tmp_path, monkeypatch):
    tools = write(tmp_path / "tools/bin", {"manager": '#!/bin/sh\necho "${0##*/}"'})
    (tools / "manager").chmod(0o755)
    (tools / "hi").symlink_to("manager")
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    assert result_of(tmp_path, SHELL.replace("sh {", "hi {"), {"main.sh": "x"})["score"] == 100


def test_the_reference_is_graded_before_the_class(tmp_path):
    def run(cases, status):
        extra, files = "input: piped\nreference: {solution: r.py}", {"r.py": "print('hi')"}
        assignment = assignment_of(tmp_path, cases, extra=extra, files=files)
        words = (assignment / "r.py", "--one", "--assignment", assignment, "--out", tmp_path / "o")
        return grade(*words, status=status).stderr

    assert "passes none of its cases" in run(["ho", "ha"], 2)
    assert not (tmp_path / "o/results.json").exists()
    assert "fails 1 case: c1" in run(["hi", "ha"], 0)


def test_a_reference_package_is_tried_before_the_class(tmp_path):
    files = {"own/__init__.py": "", "own/__main__.py": "import sys\nprint(sys.argv[1])"}
    extra = "input: piped\nreference: {package: own}"
    assignment_of(write(tmp_path, {"s.py": "print('hi')"}), ["hi"], extra=extra, files=files)
    said = grade("s.py", "--one", "--assignment", "./a", cwd=tmp_path, status=2).stderr
    assert "passes none of its cases" in said
