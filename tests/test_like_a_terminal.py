"""A program scores as it would in the student's own terminal."""

import os

import pytest
from helpers import assignment_of, cpp, feedback, grade, grade_class, grade_here, write, zipped

SHELL = "{name: Shell, suffixes: [.sh], run: 'sh {main}'}"
MAKEFILE = "prog: main.c\n\tgcc -o prog main.c\n"
HI = cpp('puts("hi");')
JAVA_HI = 'class Main { public static void main(String[] a) { System.out.println("hi"); } }'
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
    "a clean build under -Xlint": (
        "java",
        {"Main.java": JAVA_HI},
        "compiler_flags: -Xlint:all -Werror",
    ),
    "a trial script that imports the program": (
        "python",
        {"lab.py": "x = 1\nprint('hi')", "try_it.py": "from lab import x\nprint('All passed', x)"},
    ),
    "a main that imports unittest": (
        "python",
        {"main.py": "import unittest\nprint('hi')", "a.py": ""},
    ),
    "a draft with the name of a function": (
        "python",
        {"main.py": "from math import sqrt\nprint('hi')", "sqrt.py": "def sqrt(:"},
    ),
    "last week's random.py, above": (
        "python",
        {"lab/main.py": "import random\nprint(random.choice(['hi']))", "random.py": "x = 1"},
    ),
    "last week's Random.java, beside": (
        "java",
        {
            "lab2/Main.java": "import java.util.*;" + JAVA_HI.replace("{ S", "{ new Random(1); S"),
            "lab1/Random.java": "class Random {}",
        },
    ),
    "a variable with the name of a draft": (
        "java",
        {"Main.java": JAVA_HI.replace("{ S", "{ int Area = 1; S"), "Area.java": "class Area { ( }"},
    ),
    "headers with the names of the system's": (
        "c",
        {
            "main.c": '#include <sys/stat.h>\n#include <float.h>\n#include "Stat.h"\n'
            + cpp('struct stat s; if (DBL_MAX && sizeof s) puts("hi");'),
            "Stat.h": "",
            "Float.h": "",
        },
    ),
    "a source that is included only if asked": (
        "c",
        {
            "main.c": '#ifdef ONE\n#include "hi.c"\n#endif\nvoid hi(void);\nint main() { hi(); }',
            "hi.c": '#include <stdio.h>\nvoid hi(void) { puts("hi"); }',
        },
    ),
    "errors sent to a file": (
        "c",
        {"main.c": cpp('if (freopen("log", "w", stderr)) puts("hi"); fputs("x", stderr);')},
    ),
    "wide errors": ("cpp", {"main.cpp": cpp('std::wcerr << L"hi\\n";', "#include <iostream>")}),
    "its own file's name": ("c", {"x.c": cpp("puts(__FILE__);")}, "", [{"expected": "x.c"}]),
    "an empty folder and a hidden file": (
        "python",
        {
            "main.py": "import os\nprint(*os.listdir('out'), open('.config').read(), sep='')",
            "out/.gitkeep": "",
            ".config": "hi",
        },
    ),
    "data above a C program": (
        "c",
        {
            "src/main.c": cpp(
                'putchar(getc(fopen("../data/f", "r"))); puts("i"); fopen("w", "w");'
            ),
            "data/f": "h",
        },
        "",
        [{"writes": {"w": ""}}],
    ),
    "data above a Java program": (
        "java",
        {
            "src/Main.java": JAVA_HI.replace("{ S", '{ if (new java.io.File("../f").exists()) S'),
            "f": "x",
        },
    ),
    "an empty folder in a zip": (
        "python",
        {"a.zip": zipped({"lab/main.py": "open('out/a', 'w')\nprint('hi')", "lab/out/": ""})},
    ),
    "a folder that it makes itself": (
        "python",
        {"main.py": "import os\nos.mkdir('out')\nprint('hi')", "out/.gitkeep": ""},
    ),
    "its own Stack, in a folder of helpers": (
        "java",
        {
            "app/Main.java": "import java.util.*;" + JAVA_HI.replace('"hi"', "Stack.WORD"),
            "lib/Stack.java": 'class Stack { static String WORD = "hi"; }',
        },
    ),
    "its own statistics.py, in the project's root": (
        "python",
        {
            "src/main.py": "import statistics\nstatistics.hi()",
            "statistics.py": "def hi(): print('hi')",
        },
    ),
    "its own search.h, in angle brackets": (
        "c",
        {"main.c": "#include <search.h>\n" + cpp("puts(WORD);"), "search.h": '#define WORD "hi"'},
    ),
    "the case's file in place of a sample above": (
        "c",
        {"src/main.c": cpp('printf("h%c", getc(fopen("../f", "r")));'), "f": "x"},
        "",
        [{"files": {"f": "i"}}],
    ),
    "a coding line": (
        "python",
        {"main.py": "# coding: cp1251\nprint('hi' * (ord('я') == 0x44F))".encode("cp1251")},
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


@pytest.mark.parametrize(
    ("language", "extra", "files", "said"),
    [
        ("java", "compiler_flags: -Wall", {}, "Not even an empty program"),
        ("java", "compiler_flags: -d bin", {}, "Not even an empty program"),
        ("python", "main: drive.py", {"provided/drive.py": "def (:"}, "is not valid Python"),
        ("java", "main: Go.java", {"provided/Go.java": "class Go { int n }"}, "Go.java:1: error"),
        ("c", "main: go.c", {"provided/go.c": "int main() { return n; }"}, "is not valid C,"),
        (
            "cpp",
            "main: go.cpp",
            {"provided/go.cpp": '#include "go.h"\nint main() {}', "provided/go.h": "int f("},
            "is not valid C++",
        ),
    ],
)
def test_what_would_fail_every_program_stops_the_run(tmp_path, language, extra, files, said):
    assignment = assignment_of(tmp_path, ["hi"], language, extra, files)
    name = {"java": "Main.java", "python": "a.py"}.get(language, f"a.{language}")
    work = write(tmp_path / "s", {name: JAVA_HI if language == "java" else "x"})
    done = grade(work, "--one", "--assignment", assignment, "--out", tmp_path / "out", status=2)
    assert said in " ".join(done.stderr.split())


SAYS_HI = "#include <stdio.h>\nint main(void) { puts(WORD); }"
HAS_THE_WORD = '#define WORD "hi"'


@pytest.mark.parametrize(
    ("language", "driver", "text", "work"),
    [
        ("c", "go.c", f'#include "complex.h"\n{SAYS_HI}', {"complex.h": HAS_THE_WORD}),
        ("c", "go.c", f"#include <complex.h>\n{SAYS_HI}", {"complex.h": HAS_THE_WORD}),
        ("c", "go.c", f'#define W "w.h"\n#include W\n{SAYS_HI}', {"w.h": HAS_THE_WORD}),
        (
            "c",
            "go.c",
            f'#if __has_include(<w.h>) || __has_include("w.h")\n{HAS_THE_WORD}\n#endif\n{SAYS_HI}',
            {"w.h": "int unused;"},
        ),
        (
            "java",
            "Go.java",
            "class Go extends Base { public static void main(String[] a) { hi(); } }",
            {"Base.java": 'class Base { static void hi() { System.out.println("hi"); } }'},
        ),
    ],
    ids=[
        "named like the system's",
        "in angle brackets",
        "by a macro",
        "only looked for",
        "a base class",
    ],
)
def test_a_driver_that_is_whole_only_with_the_work_is_not_refused(
    tmp_path, language, driver, text, work
):
    provided = {f"provided/{driver}": text}
    assignment = assignment_of(tmp_path, ["hi"], language, f"main: {driver}", provided)
    results = grade_class(write(tmp_path / "s", work), "--one", "--assignment", assignment)
    assert results["s"]["score"] == 100


@pytest.mark.parametrize(("main", "is_warned_of"), [("drvie.py", True), ("Bo.py", False)])
def test_a_main_that_nobody_has_gets_a_warning(tmp_path, main, is_warned_of):
    provided = {"provided/drive.py": "import work"}
    assignment = assignment_of(tmp_path, ["hi"], "python", f"main: {main}", provided)
    work = write(tmp_path / "class", {f"{name}.py": "print('hi')" for name in ("ann", "bo", "cy")})
    said = " ".join(grade(work, "--assignment", assignment, "--out", tmp_path / "o").stderr.split())
    assert ("starts no student's program" in said) == is_warned_of
    assert ("The nearest is 'drive.py'" in said) == is_warned_of


def test_a_class_in_which_nothing_passes_gets_a_warning_unless_a_reference_has(tmp_path):
    driver = {"provided/go.c": "int misspelt(void);\nint main(void) { return misspelt(); }"}
    assignment = assignment_of(tmp_path, ["hi"], "c", "main: go.c", driver)
    work = write(tmp_path / "class", {f"{name}.c": f"int {name};" for name in ("ann", "bo", "cy")})
    said = grade(work, "--assignment", assignment, "--out", tmp_path / "out").stderr
    assert "None of the 3 programs for a passes a single test" in " ".join(said.split())


def test_the_order_of_a_set_is_not_recorded_as_the_answer(tmp_path):
    files, extra = {"r.py": "print(*set('abcdefgh'))"}, "input: piped\nreference: {solution: r.py}"
    assignment = assignment_of(tmp_path, [{}], "python", extra, files)
    assert "sort a set" in " ".join(grade_here("regenerate", assignment, status=2).stderr.split())


def test_a_helper_that_prints_is_not_graded_in_place_of_the_program_that_imports_it(tmp_path):
    files = {"bank.py": "import account\nprint('no')", "account.py": "print('hi')"}
    assert result_of(tmp_path, "python", files)["score"] == 0
