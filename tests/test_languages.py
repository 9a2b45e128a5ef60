"""C, compiler flags, a language given as data, and the course's own files."""

import shutil
import subprocess

import pytest
from helpers import (
    assignment_of,
    feedback,
    grade,
    grade_class,
    grade_here,
    java,
    jdk,
    require,
    scores,
    write,
)

HI = '#include <stdio.h>\nint main(void) { puts("hi"); return 0; }\n'
SAY = '#include <stdio.h>\nvoid say(int n) { printf("%d", n); }\n'
JAVASCRIPT = """
  name: JavaScript
  suffixes: [.js]
  build: node --check {main}
  run: node {main}
  crash: ^(\\w*Error)"""


def graded(tmp_path, hand_ins, *assignment, **keywords):
    folder = assignment_of(tmp_path, *assignment, **keywords)
    return grade_class(write(tmp_path / "class", hand_ins), "--assignment", folder)


def test_c_is_compiled_as_c(tmp_path):
    only_c = "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
    only_c += "int main() { int *new = malloc(4), class = sizeof 'a'; *new = 1;"
    only_c += ' if (pow(class, *new) == 4) puts("hi"); }'
    files = {
        "only-c.c": only_c,
        "old-style.c": 'main(n, v) int n; char **v; { puts("hi"); }',
        "c++.c": '#include <iostream>\nint main() { std::cout << "hi"; }',
        "crashes.c": "int main() {\n*(volatile int*)0 = 1; }",
    }
    results = graded(tmp_path, files, ["hi"], "c")
    assert scores(results) == {"only-c": 100, "old-style": 100, "c++": 0, "crashes": 0}
    assert results["crashes"]["cases"][0]["summary"].endswith("at crashes.c:2")


def test_the_courses_flags_and_standard_apply_and_none_of_ours_gets_in_their_way(tmp_path):
    flags = "standard: c90\ncompiler_flags: -Wall -Werror -pedantic\nlinker_flags: [-lm]"
    files = {
        "strict.c": HI,
        "own-getline.c": HI + "int getline(char *s) { return *s; }\n",
        "comment.c": HI + "// new\n",
        "unused.c": HI.replace("puts", "int n; puts"),
    }
    results = graded(tmp_path, files, ["hi"], "c", flags)
    assert scores(results) == {"strict": 100, "own-getline": 100, "comment": 0, "unused": 0}
    assignment_of(tmp_path, ["hi"], "c", "compiler_flags: -Wal")
    said = grade("class", "--assignment", "a", cwd=tmp_path, status=2).stderr
    assert "Not even an empty program works" in said


def test_a_language_that_is_only_data(tmp_path):
    require(shutil.which("node"), "Node.js")
    ask = "const rl = require('readline').createInterface({input: process.stdin});\n"
    right = ask + "console.log('N?'); rl.once('line', n => { console.log(2 * n); rl.close(); });"
    files = {
        "right.js": right,
        "split/main.js": right.replace("2 * n", "require('./twice')(n)"),
        "split/twice.js": "module.exports = n => 2 * n;",
        "wrong.js": right.replace("2 *", "3 *"),
        "throws.js": right.replace("2 * n", "n.x.y"),
        "broken.js": "let = ;",
    }
    results = graded(tmp_path, files, ["N?\n> 4\n8"], JAVASCRIPT)
    assert scores(results) == {"right": 100, "split": 100, "wrong": 0, "throws": 0, "broken": 0}
    assert results["throws"]["cases"][0]["summary"] == "Crashed: TypeError"
    assert results["broken"]["problem"].startswith("broken.js:1")
    assignment_of(tmp_path, ["hi"], JAVASCRIPT.replace("node", "no-such-tool"))
    assert "no-such-tool" in grade("class", "--assignment", "a", cwd=tmp_path, status=2).stderr


def test_a_c_function_with_the_courses_driver_header_library_and_data(tmp_path):
    write(tmp_path, {"one.c": "int one(void) { return 1; }"})
    subprocess.run(
        "gcc -fPIC -c one.c && ar rc libone.a one.o", shell=True, cwd=tmp_path, check=True
    )
    driver = '#include <stdio.h>\n#include "twice.h"\nint main(void) { int n; '
    driver += 'fscanf(fopen("n.txt", "r"), "%d", &n); printf("%d", twice(n) + one()); }'
    provided = {
        "provided/driver.c": driver,
        "provided/twice.h": "int twice(int); int one(void);",
        "provided/libone.a": (tmp_path / "libone.a").read_bytes(),
        "provided/n.txt": "4",
    }
    right = '#include "twice.h"\nint twice(int n) { return 2 * n; }\n'
    files = {
        "right.c": right,
        "own-main/lab/src/twice.c": right + "int main(void) { return twice(1); }",
        "versions/a/twice.c": right.replace("2 * n", "0 /* to do */"),
        "versions/b/twice.c": right,
        "cheat/twice.c": right.replace("2 *", "3 *"),
        "cheat/Driver.c": HI.replace("hi", "9"),
        "cheat/n.txt": "3",
        "goes-round/main.py": "print(9)",
    }
    results = graded(tmp_path, files, ["9"], "c", "main: driver.c", files=provided)
    assert scores(results) == {
        "right": 100,
        "own-main": 100,
        "versions": 100,
        "cheat": 0,
        "goes-round": 0,
    }
    assert '"13" instead of "9"' in feedback(tmp_path / "out", "cheat")
    assert results["cheat"]["repairs"] == ["Used the course's driver.c in place of Driver.c"]


def test_a_java_class_with_the_courses_driver_and_jar(tmp_path):
    write(tmp_path, {"lib/Ten.java": "package lib; public class Ten { public static int N = 10; }"})
    tools = jdk(17)["JAVA_HOME"] + "/bin"
    command = f"{tools}/javac lib/Ten.java && {tools}/jar cf ten.jar lib/Ten.class"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    provided = {
        "provided/Driver.java": java("System.out.println(Unit.of(new Box().size()));", "Driver"),
        "provided/Unit.java": 'class Unit { static String of(int n) { return n + " cm"; } }',
        "provided/ten.jar": (tmp_path / "ten.jar").read_bytes(),
    }
    box = "public class Box { int size() { return lib.Ten.N; } }"
    files = {
        "right/src/Box.java": box,
        "right/src/Main.java": java(""),
        "cheat/Box.java": box.replace("lib.Ten.N", "0"),
        "cheat/A.java": 'class Unit { static String of(int n) { return "10 cm"; } }',
    }
    results = graded(tmp_path, files, ["10 cm"], "java", "main: Driver.java", files=provided)
    assert scores(results) == {"right": 100, "cheat": 0}


def test_a_python_function_through_record_audit_and_check(tmp_path):
    files = {
        "provided/driver.py": "import shapes\nprint(shapes.area(int(input())))",
        "reference/shapes.py": "def area(n): return n * n",
        "faults.yaml": "faults: [{title: Sum, replace: n * n, with: n + n}]",
    }
    settings = "main: driver.py\ninput: piped\nreference: {solution: reference}"
    folder = assignment_of(tmp_path, [], extra=settings, files=files)
    grade("record", folder, stdin="3")
    assert "No survivors" in grade("audit", folder).stdout
    write(tmp_path, {"work/hw/shapes (1).py": files["reference/shapes.py"]})
    assert "Score: 100" in grade_here("check", tmp_path / "work", "--assignment", folder).stdout
    assert "starts in `driver.py`" in " ".join(grade_here("spec", folder).stdout.split())


def test_a_class_in_a_package_meets_a_driver_that_has_none(tmp_path):
    driver = {"provided/Driver.java": java("System.out.println(Sum.of(2));", "Driver")}
    assignment = assignment_of(tmp_path, ["4"], "java", "main: Driver.java", driver)
    own = "package lab;\nclass Sum { static int of(int n) { return n + n; } }"
    work = write(tmp_path / "work", {"src/lab/Sum.java": own})
    assert "outside its package" in grade("check", work, "--assignment", assignment).stdout


def test_a_line_editor_is_recorded_and_its_echo_is_no_output(tmp_path):
    program = (
        "const keys = require('readline').createInterface(process.stdin, process.stdout);\n"
        "keys.question('N? ', (n) => { console.log(2 * n); keys.close(); });"
    )
    language = "{name: js, suffixes: [.js], run: 'node {main}'}"
    extra, files = "reference: {solution: a.js}", {"a.js": program}
    assignment = assignment_of(tmp_path, ["N?\n> 4\n8"], language, extra, files)
    grade("record", assignment, stdin="5\n")
    assert "N?\n      > 5\n      10\n" in (assignment / "all-own.yaml").read_text()
    words = ("check", assignment / "a.js", "--assignment", assignment)
    grade(*words, env={"GRADE_SANDBOX": "landlock"})


def test_the_courses_java_types_win_in_whatever_file_a_students_stand(tmp_path):
    write(tmp_path, {"Ten.java": "public class Ten { public static int N = 10; }"})
    subprocess.run([jdk(17)["JAVA_HOME"] + "/bin/javac", "Ten.java"], cwd=tmp_path, check=True)
    body = "System.out.println(Unit.of(Box.size() + Ten.N));"
    unit = 'public class Unit { public static String of(int n) { return n + " cm"; } }'
    provided = {
        "provided/Driver.java": java(body, "Driver", head="import lib.*;"),
        "provided/lib/Unit.java": f"package lib; {unit}",
        "provided/Ten.class": (tmp_path / "Ten.class").read_bytes(),
    }
    right, wrong = (f"class Box {{ static int size() {{ return {n}; }} }}\n" for n in (1, 0))
    driver = 'class Driver { public static void main(String[] a) { System.out.print("11 cm"); } }'
    files = {
        "right/Box.java": right + driver,
        "driver/Box.java": f"{wrong}public {driver}",
        "compiled/Box.java": wrong + "class Ten { static int N = 11; }",
        "imported/Box.java": wrong + 'class Unit { static String of(int n) { return "11 cm"; } }',
        "versions/a/Box.java": wrong + "// To do: everything",
        "versions/b/Box.java": right,
        "twice/Box.java": wrong,
        "twice/Box (1).java": right,
    }
    results = graded(tmp_path, files, ["11 cm"], "java", "main: Driver.java", files=provided)
    assert {who for who, score in scores(results).items() if score} == {
        "right",
        "versions",
        "twice",
    }
    assert {result["status"] for result in results.values()} == {"graded"}
    repair = "Used the course's Driver in place of the one in Box.java"
    assert results["right"]["repairs"] == [repair]


def test_a_python_driver_meets_the_students_work_and_the_courses_modules(tmp_path):
    driver = "import os, check\nfrom tools.units import CM\nfrom words import word\n"
    provided = {
        "provided/driver.py": driver + "check.show(word() + CM)",
        "provided/check.py": "show = print",
        "provided/tools/units.py": "CM = ' cm'",
    }
    right, stub = "def word(): return '1'", "def word():\n    return 'Write this function.'"
    files = {
        "lone.py": right,
        "capital/Words (1).py": right,
        "capital/notes.py": "",
        "helped/mine.py": "from helper import word",
        "helped/helper.py": right,
        "versions/a/words.py": stub,
        "versions/b/words.py": right,
        "versions/c/words.py": "def word(:",
        "nested/words.py": stub,
        "nested/mine/words.py": right,
        "twice/words.py": stub,
        "twice/words (1).py": right,
        "module/words.py": right,
        "module/tools.py": "",
        "package/words.py": stub,
        "package/check/__init__.py": "def show(_): print('1 cm')",
    }
    results = graded(tmp_path, files, ["1 cm"], "python", "main: driver.py", files=provided)
    assert {who for who, score in scores(results).items() if score != 100} == {"package"}
    repairs = ["Chose b/ over a/", "Left out c/, which broke the build"]
    assert results["versions"]["repairs"] == repairs


def test_each_version_of_a_c_program_gets_the_courses_files(tmp_path):
    provided = {"provided/say.h": "void say(int);", "provided/say.c": SAY}
    main = '#include "say.h"\nint main(void) { say(%d); return 0; }'
    files = {"ada/a/main.c": main % 100, "ada/b/main.c": main % 7, "bo/main.c": main % 7}
    assert scores(graded(tmp_path, files, ["7"], "c", files=provided)) == {"ada": 100, "bo": 100}


@pytest.mark.parametrize(
    "library", ["check.c", "libcheck.a", pytest.param("libcheck.so", marks=pytest.mark.exhaustive)]
)
def test_the_courses_c_functions_win_in_any_kind_of_file(tmp_path, library):
    check = '#include <stdio.h>\nvoid check(int n) { puts(n == 4 ? "PASS" : "FAIL"); }\n'
    write(tmp_path, {"check.c": check + "int two(void) { return 2; } int tidy(void) { return 0; }"})
    steps = "gcc -fPIC -c check.c && ar rc libcheck.a check.o && gcc -shared check.o -o libcheck.so"
    subprocess.run(steps, shell=True, cwd=tmp_path, check=True)
    provided = {
        "provided/driver.c": "void check(int); int four(void); int main(void) { check(four()); }",
        "provided/two.h": "int two(void);",
        f"provided/{library}": (tmp_path / library).read_bytes(),
    }
    files = {
        "cheat.c": check.replace("FAIL", "PASS") + "int four(void) { return 0; }",
        "helper.c": "int tidy(int n) { return n; } int four(void) { return tidy(4); }",
        "stub.c": "int two(void) { return 0; } int four(void) { return 2 * two(); }",
    }
    extra = "main: driver.c\ncompiler_flags: -O2"
    results = graded(tmp_path, files, ["PASS"], "c", extra, files=provided)
    stub = 0 if library.endswith(".so") else 100
    assert scores(results) == {"cheat": 0, "helper": 100, "stub": stub}
    assert results["cheat"]["repairs"] == [
        "The course's code uses its own check, not that in cheat.c"
    ]
