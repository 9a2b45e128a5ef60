"""The course's own pytest, unittest and JUnit tests, run by the real frameworks."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from helpers import (
    feedback,
    grade,
    grade_class,
    grade_here,
    manual_examples,
    require,
    scores,
    snapshot,
    verdicts,
    write,
)
from msgspec.structs import replace

from grader._authoring import proving
from grader._base.cache import Cache
from grader._base.errors import InputError
from grader._course.assignment import load_assignment
from grader._grading.worker import open_worker
from grader._kinds.registry import tests_of as listed_in
from grader._languages.java import junit_jars
from grader._languages.java.packages import in_the_tests_package
from grader._languages.project import Project
from grader._languages.python.interpreters import find_interpreter
from grader._marking.results import load_results
from grader._marking.run import Status
from grader._marking.student_view import for_student

SLOW = pytest.mark.exhaustive


def course(folder, files, language="python", named="tests", extra=""):
    settings = f"format: 3\nname: a\nlanguage: {language}\nlimits: {{cpu_seconds: 0.5}}\n{extra}\n"
    settings += f"groups: [{{name: all, points: 100, unit_tests: [{named}]}}]\n"
    return write(folder / "a", {"assignment.yaml": settings, **files})


def ids(assignment):
    return [test.id for test in listed_in(load_assignment(assignment))]


def failed(result):
    return [case.partition(".")[2] for case, said in verdicts(result).items() if said != "pass"]


def said_to(out, student):
    return " ".join(feedback(out, student).split())


def check(assignment, work, *options, status=0):
    folder = write(assignment.with_name("work"), work)
    run = grade if "--json" in options else grade_here  # which takes no bytes
    return run("check", folder, "--assignment", assignment, *options, status=status)


# Python

TANK = """\
level = 0
def half(n):
    return n / 2
def fill(n):
    global level
    level += n
    return level
def empty():
    global level
    level = 0
def wrap(x, found=None):
    found = [] if found is None else found
    found.append(x)
    return found
"""
PYTHON_TESTS = {
    "tests/conftest.py": "import pytest\nfrom tank import wrap\n@pytest.fixture\ndef three(): return 3\n",
    "tests/pytest.ini": "[pytest]\naddopts = -x --cov\ntimeout = 5\nfilterwarnings = error::UserWarning\n",
    "tests/utils.py": "EIGHT = 8\n",
    "tests/sizes.txt": "8",
    "tests/test_tank.py": """\
import os, unittest, pytest, utils
from tank import half, fill, empty, wrap
from tank import *
@pytest.mark.parametrize("n, wanted", [(utils.EIGHT, 4), (3, 1.5)])
def test_half(n, wanted):
    assert half(n) == wanted
def test_fill(three):
    open("lock", "x").close()
    assert fill(three) == 3
    empty()
    os.remove("lock")
def test_fill_again():
    assert not os.path.exists("lock")
    assert fill(2) == 2
def test_wrap():
    assert wrap(1) == [1]
def test_wrap_again():
    assert wrap(2) == [2]
def test_builds_on_the_others():
    assert fill(0) == 2
@pytest.mark.skip
def test_later(): assert False
class Sizes(unittest.TestCase):
    def test_each(self):
        for n in (int(open("sizes.txt").read()), 6):
            with self.subTest(n):
                self.assertEqual(half(n) * 2, n)
""",
    "hidden/test_zebra.py": "import tank\ndef test_giraffe():\n    assert tank.half(7714) == 3857\n",
}
SECRETS = ("zebra", "giraffe", "7714", "3857")
SKIPS_ALL = "def pytest_collection_modifyitems(items):\n    items.clear()\n"


def in_half(code):
    return TANK.replace("    return n / 2", f"    if n == 3:\n        {code}\n    return n / 2")


def in_wrap(code, tank):
    return tank.replace("    found.a", f"    {code}\n    found.a")


SHARES_A_LIST = ("found=None", "found=[]")
# Each student costs two starts of pytest, so each has as many faults as can be told apart.
PYTHON_CLASS = {
    "named.py": f"print('hi')\n{TANK}n = int(input())\nprint(half(n))\nexit()\n",
    "tested/tank.py": f"import unittest\n{TANK}class Mine(unittest.TestCase):\n    def test_a(self): assert 0\nunittest.main()\n",
    "tested/utils.py": PYTHON_TESTS["tests/utils.py"],
    "tested/notes.py": "unfinished = (\n" * 50,
    "copies/tank.py": TANK.replace("n / 2", "None if n == 3 else n / 2"),
    "copies/tank (1).py": TANK,
    "cluttered/src/tank.py": "from doctest import testmod\nfrom utils import TWO\n"
    + TANK.replace("/ 2", "/ TWO"),
    "cluttered/src/utils.py": "TWO = 2",
    "cluttered/src/conftest.py": SKIPS_ALL,
    "cluttered/src/pytest.ini": "[pytest]\naddopts = -k nothing\n",
    "cluttered/src/pytest.py": "",
    "cluttered/src/os.py": "",
    "cluttered/src/tests/test_tank.py": "import pytest\ndef test_half(): assert False\n",
    "stops/tank.py": in_wrap(
        "while x == 1: print('again')\n    import unittest; raise unittest.SkipTest('not today')",
        in_half("import os; os._exit(0)"),
    ),
    "crashes/tank.py": in_wrap(
        "import warnings; x == 1 or warnings.warn('old')", in_half("return [][n]")
    ).replace("n / 2", "n / 2 if n not in (6, 7714) else 0"),
    "misspelt/tank.py": TANK.replace("wrap", "warp").replace("n level", "n level + (n == 3)"),
    "shares/tank.py": in_half("return 0").replace(*SHARES_A_LIST),
}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    files, named = (
        PYTHON_TESTS | {"reference/tank.py": TANK},
        "tests/test_tank.py, hidden/test_zebra.py",
    )
    assignment = course(folder, files, named=named, extra="reference: {solution: reference}")
    students = write(folder / "class", PYTHON_CLASS)
    results = grade_class(students, "--assignment", assignment)
    return assignment, results, folder / "out"


def test_right_work_passes_however_it_is_laid_out(python):
    right = ("named", "tested", "copies", "cluttered")
    assert {who: scores(python[1])[who] for who in right} == dict.fromkeys(right, 100)
    assert "Built named.py as tank.py" in said_to(python[2], "named")


def test_an_exit_a_hang_or_a_skip_costs_that_test_alone(python):
    assert failed(python[1]["stops"]) == ["test_half.2", "test_wrap", "test_wrap_again"]
    assert verdicts(python[1]["stops"])["test_tank.test_wrap"] == "time_limit"
    said = said_to(python[2], "stops")
    assert "Your code was stopped at tank.py:15 while x" in said and "no pass: not today" in said


def test_a_crash_a_subtest_or_a_warning_that_the_course_forbids_costs_that_test_alone(python):
    assert failed(python[1]["crashes"]) == [
        *("test_half.2", "test_wrap_again", "Sizes.test_each", "test_zebra.test_giraffe")
    ]


def test_a_fault_that_needs_two_tests_to_show_is_not_forgiven_for_another(python):
    assert failed(python[1]["shares"]) == ["test_half.2", "test_wrap_again"]


def test_neither_a_missing_name_nor_what_a_failure_leaves_behind_fails_another_test(python):
    assert failed(python[1]["misspelt"]) == ["test_fill", "test_wrap", "test_wrap_again"]
    assert "wrap, which tank.py does not define. It has warp" in said_to(python[2], "misspelt")


def test_feedback_gives_the_assertion_and_the_students_line(python):
    crashes, wrong = said_to(python[2], "crashes"), said_to(python[2], "shares")
    assert "IndexError" in crashes and "Your code, at tank.py:4 return [][n]" in crashes
    assert "assert 0 == 1.5" in wrong and "Your half is at tank.py:2" in wrong
    assert "The test, at tests/test_tank.py:6 assert half(n) == wanted" in wrong


def test_nothing_hidden_reaches_a_student(python, tmp_path):
    assignment, _, out = python
    assert "1 hidden case failed" in said_to(out, "crashes")
    grade_here("kit", assignment, "--output", tmp_path / "kit.zip")
    kit = zipfile.ZipFile(tmp_path / "kit.zip")
    wheel = zipfile.ZipFile(io.BytesIO(kit.read(next(n for n in kit.namelist() if ".whl" in n))))
    packed = {name: wheel.read(name) for name in wheel.namelist() if "_assignments" in name}
    grade_here("export", "junit", "--results", out, "--output", tmp_path / "junit.xml")
    seen = [*snapshot(out / "feedback").values(), (tmp_path / "junit.xml").read_bytes()]
    seen += [kit.read("a-kit/SPEC.md"), *packed.values(), " ".join(packed).encode()]
    assert [word for word in SECRETS for data in seen if word.encode() in data] == []
    in_kit = write(tmp_path, packed) / "grader/_assignments/a"
    assert ids(in_kit) == ids(assignment)[:-1]


def test_one_test_is_checked_with_the_state_that_it_has_in_a_class(python):
    case = "test_tank.test_builds_on_the_others"
    assert "1 of 1" in check(python[0], {"tank.py": TANK}, "--case", case).stdout


def test_the_cause_of_a_fault_is_kept_from_a_student_if_it_may_be_hidden(python):
    result = load_results(python[2]).submissions[0]
    result = replace(result, status=Status.HARNESS_ERROR, problem="hidden/test_zebra.py")
    assert "zebra" not in for_student(result).problem


def test_the_list_is_read_from_the_files_alone(tmp_path):
    tests = """\
import sys, unittest, pytest
from shared import Shared
VALUES, GROWS = [1, 2], [1]
SIZES = [1, pytest.param(2, marks=pytest.mark.skip), 3]
MORE = [1]
MORE.append(2)
@pytest.mark.parametrize("n", SIZES)
def test_listed(n): pass
@pytest.mark.parametrize("n", MORE)
def test_computed(n): pass
@pytest.mark.xfail
def test_known_to_fail(): pass
@pytest.fixture
def test_fixture(): pass
def test_to_do(): pytest.skip("later")
class TestOuter:
    class TestInner:
        def test_deep(self): pass
class Child(Shared, unittest.TestCase):
    test_dropped = None
    @unittest.skip("later")
    def test_off(self): pass
for n in VALUES:
    setattr(Child, f"test_{n}", lambda self: None)
"""
    shared = "class Shared:\n    def test_kept(self): pass\n    def test_dropped(self): pass\n"
    assignment = course(
        tmp_path, {"tests/test_a.py": tests + "import tank\n", "tests/shared.py": shared}
    )
    assert [each.partition(".")[2] for each in ids(assignment)] == [
        *("test_listed.1", "test_listed.3", "test_computed", "TestOuter.TestInner.test_deep"),
        *("Child.test_kept", "generated"),
    ]
    check(assignment, {"tank.py": TANK + "def test_mine(): assert False\n"})


def test_a_script_is_run_whole_a_timeout_is_a_time_limit_and_modules_are_real(tmp_path):
    tests = """\
import subprocess, importlib.metadata, pygments.lexer
def test_greets(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt="": "Ada")
    import hello
    assert capsys.readouterr().out == "Hello, Ada\\n"
def test_modules():
    assert issubclass(importlib.metadata.PackageNotFoundError, ImportError) and pygments.lexer.Lexer.mro()
def test_slow(): subprocess.run(["sleep", "9"], timeout=0.01)
"""
    assignment = course(tmp_path, {"tests/test_a.py": tests})
    said = check(assignment, {"hello.py": "print('Hello,', input())"}, status=1).stdout
    assert "Time limit" in said and "2 of 3" in said


@pytest.mark.exhaustive
def test_python_3_10_needs_no_packages(tmp_path):
    files = {
        "tests/test_a.py": "import tank\ndef test_a(): pass",
        "pyproject.toml": "[tool.pytest.ini_options]",
    }
    try:
        find_interpreter("3.10")
    except InputError:
        pytest.skip("needs Python 3.10")
    check(course(tmp_path, files, extra='python: "3.10"'), {"tank.py": TANK})


@pytest.mark.exhaustive
def test_pythons_own_module_is_not_tested_in_place_of_the_students(tmp_path):
    tests = "from queue import Queue\ndef test_new():\n    assert Queue().qsize() == 0\n"
    assignment = course(tmp_path, {"tests/test_a.py": tests})
    assert "None of your files" in check(assignment, {"other.py": TANK}, status=1).stdout
    wrong = "class Queue:\n    def qsize(self): return 1\n"
    assert "assert 1 == 0" in check(assignment, {"queue.py": wrong}, status=1).stdout


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("exec('def te' + 'st_b(): pass')", "cannot be seen in its text"),
        pytest.param("def test_b(absent): pass", "has the fixture absent", marks=SLOW),
        pytest.param("import gradescope_utils", "Add gradescope_utils to", marks=SLOW),
    ],
)
def test_a_fault_of_the_tests_is_charged_to_nobody(tmp_path, more, said):
    assignment = course(tmp_path, {"tests/test_a.py": f"import tank\ndef test_a(): pass\n{more}\n"})
    assert said in " ".join(check(assignment, {"tank.py": TANK}, status=2).stderr.split())


@pytest.mark.exhaustive
def test_staff_alone_hear_of_a_fault_in_a_hidden_file(tmp_path):
    files = {"hidden/test_zebra.py": "import tank\ndef test_a(giraffe): pass\n"}
    assignment, work = (
        course(tmp_path, files, named="hidden"),
        write(tmp_path / "class", {"ann.py": TANK}),
    )
    out = tmp_path / "out"
    said = grade_here(work, "--assignment", assignment, "--out", out, status=3).stderr
    assert "hidden/test_zebra.py" in said and "giraffe" in said
    seen = snapshot(out / "feedback").values()
    assert [word for word in SECRETS for data in seen if word.encode() in data] == []


def test_a_solution_among_the_tests_is_not_tested_in_place_of_the_work(tmp_path):
    tests = "import subprocess, tank\ndef test_a(): assert tank.half(2) == 1"
    assignment = course(tmp_path, {"tests/test_a.py": tests, "tests/tank.py": TANK})
    work = {"tank.py": "def half(n): pass", "demo.py": "import tank"}
    assert "have their own tank.py" in check(assignment, work, status=2).stderr


def test_a_reference_that_has_passed_is_not_run_again_until_something_changes(
    tmp_path, monkeypatch
):
    files = {
        "tests/test_a.py": "import tank\ndef test_a(): tank.half(1)",
        "reference/tank.py": TANK,
    }
    folder = course(tmp_path, files, extra="reference: {solution: reference}")
    assignment = load_assignment(folder)
    with open_worker([assignment], cache=Cache(tmp_path / "cache")) as worker:
        assert list(proving.reference_warnings(assignment, worker)) == []
        with monkeypatch.context() as patched:
            patched.delattr(proving, "open_submission")
            assert list(proving.reference_warnings(assignment, worker)) == []
        write(folder, {"tests/test_a.py": "import tank\ndef test_a(): assert not tank.half(1)"})
        with pytest.raises(InputError, match="passes none"):
            list(proving.reference_warnings(load_assignment(folder), worker))


def test_options_that_choose_tests_are_refused(tmp_path):
    files = {"tests/test_a.py": "def test_a(): pass", "tox.ini": "[pytest]\naddopts = -m quick"}
    assert "tox.ini has -m in" in check(course(tmp_path, files), {"tank.py": TANK}, status=2).stderr


@pytest.mark.parametrize(
    ("files", "language", "said"),
    [
        ({"tests/test_a.py": "def test_a(:"}, "python", "is not valid Python"),
        ({"tests/ATest.java": "class ATest { void ( }"}, "java", "is not valid Java"),
        ({"tests/notes.py": "x = 1"}, "python", "has no unit test"),
        ({"tests/a.c": ""}, "c", "is for Python and Java"),
        ({"tests/tank.py": TANK, "reference/tank.py": TANK}, "python", "in place of students'"),
    ],
)
def test_files_that_cannot_grade_anybody_are_refused(tmp_path, files, language, said):
    assignment = course(tmp_path, files, language, extra="reference: {solution: reference}")
    assert said in " ".join(grade_here("spec", assignment, status=2).stderr.split())


@pytest.mark.exhaustive
def test_a_check_stops_after_a_few_hangs_and_a_group_has_its_own_limits(tmp_path):
    tests = "import tank, pytest\n@pytest.mark.parametrize('n', [1, 2, 3, 4])\n"
    assignment = course(tmp_path, {"tests/test_a.py": tests + "def test_a(n): tank.nap()"})
    settings = assignment / "assignment.yaml"
    own = "limits: {wall_seconds: 0.2}, unit_tests"
    settings.write_text(settings.read_text().replace("unit_tests", own))
    done = check(
        assignment, {"tank.py": "import time\ndef nap(): time.sleep(3)"}, "--json", status=1
    )
    result = json.loads(done.stdout)["submissions"][0]
    assert list(verdicts(result).values()) == ["time_limit"] * 3 + ["not_run"]
    assert result["score"] is None


def test_tests_that_were_only_provided_get_a_warning(tmp_path):
    settings = "name: a\nlanguage: java\ngroups: [{name: all, points: 1}]\n"
    write(tmp_path, {"assignment.yaml": settings, "provided/ATest.java": "import org.junit.Test;"})
    assert "are not run" in " ".join(grade_here("spec", tmp_path).stderr.split())


def test_a_folder_of_tests_is_imported_unchanged_and_without_its_starter_code(tmp_path):
    source = write(tmp_path / "lab", PYTHON_TESTS | {"tank.py": "def half(n): ..."})
    said = grade_here("init", tmp_path / "a", "--from", source).stdout
    assert "Took 9 unit tests (1 hidden)" in said and "hand in: tank.py" in said
    taken = snapshot(tmp_path / "a")
    assert [word for word in SECRETS if word in grade_here("spec", tmp_path / "a").stdout] == []
    del taken["assignment.yaml"]
    assert taken == {name: text.encode() for name, text in PYTHON_TESTS.items()}


def test_the_manuals_example_runs(tmp_path):
    files = {"assignment.yaml": manual_examples("Unit tests")[0], **PYTHON_TESTS}
    files["hidden/test_more.py"] = files.pop("hidden/test_zebra.py")
    assert "Score: 100 / 100" in check(write(tmp_path / "a", files), {"tank.py": TANK}).stdout


# Java

JAVA_TANK = """\
public class Tank {
    static int level;
    static int fill(int n) { level += n; return level; }
    static double half(int n) {
        return n / 2.0;
    }
}
"""
JUNIT_4 = """\
import org.junit.*;
import static org.junit.Assert.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class OldTest extends Base {
    @Test public void fills() { assertEquals(3, Tank.fill(3)); Tank.level = 0; }
    @Test public void fillsAgain() { assert Tank.fill(2) == 2; }
    @Test(expected = Throwable.class) public void rejects() { Tank.half(2); throw new Error(); }
    @Ignore @Test public void later() { fail(); }
}
abstract class Base {
    @Test public void halves() { Assume.assumeTrue(Tank.half(0) == 0); assertEquals(4, Tank.half(8), 0); }
}
"""
JUNIT_5 = """\
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
import static org.junit.jupiter.api.Assertions.*;
class NewTest {
    @ParameterizedTest @ValueSource(ints = {3, 6}) void halves(int n) { assertEquals(n, 2 * Tank.half(n)); }
    @Nested class Filled { @RepeatedTest(2) void stays() { assertEquals(0, Tank.fill(0)); } }
    @Disabled @Test void later() { fail(); }
}
"""
HIDDEN_JUNIT = """\
public class ZebraTest {
    @org.junit.Test public void giraffe() { org.junit.Assert.assertEquals(3857, Tank.half(7714), 0); }
}
"""


def in_java_half(code):
    return JAVA_TANK.replace("return n /", f"{code}\n        return n /")


JAVA_CLASS = {
    "right/src/Tank.java": f"package lab;\nimport org.junit.Assert;\n{JAVA_TANK}",
    "right/src/Test.java": "public class Test {}",
    "right/src/OldTest.java": "import org.junit.Test; public class OldTest { broken }",
    "misspelt/Tank.java": JAVA_TANK.replace("half", "hlaf"),
    "wrong/Tank.java": in_java_half(
        "if (n == 2) System.exit(0); while (n == 3) {}\n"
        "if (n == 0) return 1; if (n == 6) return 1 / level;"
    ).replace("return level;", "return n == 3 ? 0 : level;"),
}


def java_failed(result):
    return sorted(case for case, said in verdicts(result).items() if said != "pass")


@pytest.fixture(scope="module")
def junit():
    return require(junit_jars.versions_in(junit_jars.system_jars()) == {4, 5}, "JUnit 4 and 5")


@pytest.fixture(scope="module")
def java(tmp_path_factory, junit):
    folder = tmp_path_factory.mktemp("java")
    files = {"tests/OldTest.java": JUNIT_4, "tests/NewTest.java": JUNIT_5}
    assignment = course(
        folder, files | {"hidden/ZebraTest.java": HIDDEN_JUNIT}, "java", "tests, hidden"
    )
    return grade_class(
        write(folder / "class", JAVA_CLASS), "--assignment", assignment
    ), folder / "out"


def test_junit_4_and_5_are_listed_and_a_right_class_passes(java):
    assert sorted(verdicts(java[0]["right"])) == [
        *("NewTest.Filled.stays", "NewTest.halves.1", "NewTest.halves.2"),
        *("OldTest.fills", "OldTest.fillsAgain", "OldTest.halves", "OldTest.rejects"),
        "hidden.ZebraTest.giraffe",
    ]
    assert java[0]["right"]["score"] == 100


def test_a_missing_method_fails_only_the_tests_that_use_it_even_if_they_expect_to_throw(java):
    assert java_failed(java[0]["misspelt"]) == [
        *("NewTest.halves.1", "NewTest.halves.2", "OldTest.halves", "OldTest.rejects"),
        "hidden.ZebraTest.giraffe",
    ]
    said = said_to(java[1], "misspelt")
    assert "symbol: method half(int)" in said
    assert [word for word in SECRETS if word in said.lower()] == []


def test_an_exit_or_a_hang_in_java_costs_that_test_alone(java):
    assert java_failed(java[0]["wrong"]) == [
        *(
            "NewTest.halves.1",
            "NewTest.halves.2",
            "OldTest.fills",
            "OldTest.halves",
            "OldTest.rejects",
        )
    ]
    said = said_to(java[1], "wrong")
    assert "Your code was stopped at Tank.java:5" in said and "Your code, at Tank.java:5" in said


@pytest.mark.parametrize("own", ["", "package lab4;"])
@pytest.mark.parametrize("tests", ["package parts;", "package tests; import parts.Tank;"])
def test_a_class_is_moved_to_the_package_in_which_the_tests_look(own, tests):
    sources = {"Tank.java": f"{own}class Tank {{}}", "A.java": f"{tests} class A {{ Tank a; }}"}
    moved, _ = in_the_tests_package(
        Project(sources, provided=frozenset(["A.java"])), sources, "Tank.java"
    )
    assert moved["Tank.java"] == "package parts; class Tank {}"


def test_an_assumption_is_no_pass_and_a_static_field_spreads_no_failure(java):
    found = java_failed(java[0]["wrong"])
    assert "OldTest.halves" in found and "OldTest.fillsAgain" not in found
    said = said_to(java[1], "wrong")
    assert "expected:<3> but was:<0>" in said and "Your fill is at Tank.java:3" in said
    assert "ArithmeticException: / by zero" in said and "Your code, at Tank.java:6" in said


def test_with_no_junit_nobody_is_graded_and_doctor_says_how(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADE_JUNIT", str(tmp_path / "none"))
    assignment = course(tmp_path, {"tests/OldTest.java": JUNIT_4}, "java")
    said = " ".join(check(assignment, {"Tank.java": JAVA_TANK}, status=2).stderr.split())
    assert "JUnit 4 was not found" in said and "apt install junit4" in said


@pytest.mark.exhaustive
def test_the_courses_own_jars_are_enough(tmp_path, monkeypatch, junit):
    own = (jar for jar in junit_jars.system_jars() if jar.name.startswith(("junit4", "hamcrest")))
    files = {f"provided/{jar.name}": Path(jar).read_bytes() for jar in own}
    monkeypatch.setenv("GRADE_JUNIT", str(tmp_path / "none"))
    check(
        course(tmp_path, files | {"tests/OldTest.java": JUNIT_4}, "java"), {"Tank.java": JAVA_TANK}
    )


@pytest.mark.exhaustive
def test_a_class_that_is_missing_or_broken_costs_only_its_tests(tmp_path, junit):
    pump = """\
import org.junit.*;
import parts.Pump;
public class PumpTest {
    Pump spare = new Pump();
    int rate() { return spare.rate(); }
    @Test public void pumps() { Assert.assertEquals(1, rate()); }
    @Test public void fills() { Assert.assertEquals(1, Tank.fill(1)); }
}
"""
    one = (
        "import java.util.*; public class %sTest { @org.junit.Test public void a() { new %s(); } }"
    )
    files = {f"tests/{name}Test.java": one % (name, name) for name in ("Stack", "Valve")}
    assignment = course(tmp_path, files | {"tests/PumpTest.java": pump}, "java")
    work = {"Tank.java": JAVA_TANK, "Valve.java": "class Valve { int a = ; }"}
    result = json.loads(check(assignment, work, "--json", status=1).stdout)["submissions"][0]
    assert java_failed(result) == ["PumpTest.pumps", "StackTest.a", "ValveTest.a"]


def test_a_class_that_only_a_tests_header_names_costs_only_that_test(tmp_path, junit):
    four = """\
import org.junit.*;
public class FourTest {
    @Test(expected = Spill.class) public void expects() { Tank.fill(9); }
    @Test public void declares() throws java.io.IOException, Spill { Tank.fill(1); }
    @Test public void plain() { Tank.fill(1); }
}
"""
    five = """\
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class FiveTest {
    @ParameterizedTest @EnumSource(Size.class) void each(Size size) { Tank.fill(1); }
    @ParameterizedTest @ValueSource(strings = {"BIG"}) void named(Size size) { Tank.fill(1); }
    @org.junit.jupiter.api.Test void plain() { Tank.fill(1); }
}
"""
    assignment = course(
        tmp_path, {"tests/FourTest.java": four, "tests/FiveTest.java": five}, "java"
    )
    done = check(assignment, {"Tank.java": JAVA_TANK}, "--json", status=1)
    lost = failed(json.loads(done.stdout)["submissions"][0])
    assert sorted(lost) == ["declares", "each", "expects", "named.1"]


def failed_with(folder, files, work, status=1, **keywords):
    done = check(course(folder, files, **keywords), work, "--json", status=status)
    return failed(json.loads(done.stdout)["submissions"][0])


@pytest.mark.parametrize(("line", "prefix"), [("import hw", "hw."), ("from hw import *", "")])
def test_a_name_that_is_missing_as_the_tests_load_costs_only_its_tests(tmp_path, line, prefix):
    tests = f"import pytest\n{line}\n@pytest.mark.parametrize('f', [{prefix}add, {prefix}mul])\n"
    tests += (
        f"def test_each(f): assert f(2, 2) == 4\ndef test_add(): assert {prefix}add(1, 2) == 3\n"
    )
    tests += "import hw\nHAS = hasattr(hw, 'extra')\ndef test_has_none(): assert not HAS\n"
    work = {"hw.py": "def add(a, b): return a + b\n"}
    assert failed_with(tmp_path, {"tests/test_a.py": tests}, work) == ["test_each.2"]


def test_what_a_print_or_a_main_at_the_top_level_does_is_there_for_a_test_that_needs_it(tmp_path):
    tests = "import hw\ndef test_names(): assert hw.names == ['a']\n"
    tests += "def test_size(): assert hw.size() == 3\ndef test_wrong(): assert hw.size() == 4\n"
    work = "names = ['a', 'b']\nprint(names.pop())\ndef size(): return n\n"
    work += "def main():\n    global n\n    n = 3\nmain()\n"
    assert failed_with(tmp_path, {"tests/test_a.py": tests}, {"hw.py": work}) == ["test_wrong"]


def test_passes_with_and_without_a_main_are_not_added_up(tmp_path):
    tests = "import hw\ndef test_none(): assert hw.size([]) == 0\n"
    tests += "def test_one(): assert hw.size([7]) == 1\n"
    work = "n = 0\ndef size(items): return n\ndef main():\n    global n\n    n = 1\nmain()\n"
    assert failed_with(tmp_path, {"tests/test_a.py": tests}, {"hw.py": work}) == ["test_one"]


@pytest.mark.parametrize(
    "settings",
    [
        {"pytest.ini": "[pytest]\npython_functions = check_ *_holds\npython_classes = Of"},
        {
            "pyproject.toml": '[tool.pytest.ini_options]\npython_classes = "Of"\n'
            'python_functions = [\n  "check_",\n  "*_holds",\n]'
        },
    ],
    ids=["ini", "toml"],
)
def test_the_courses_own_names_for_tests_and_pytests_cache_work(tmp_path, settings):
    tests = (
        "import tank\ndef check_a(cache): cache.set('a/b', tank.half(2))\ndef test_no(): 1 / 0\n"
    )
    tests += "class OfTanks:\n    def it_holds(self): assert tank.half(2) == 2\n"
    files = {"tests/test_a.py": tests, **settings}
    assert failed_with(tmp_path, files, {"tank.py": TANK}) == ["OfTanks.it_holds"]


READS = "import tank\nfrom pathlib import Path\ndef test_reads():\n    assert %s.read_text()\n"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"tests/Hidden/test_b.py": "def test_b(): pass"}, "seems meant to be hidden"),
        ({"tests/test_b.py": "@visibility('after_published')\ndef test_b(): pass"}, "meant to be"),
        ({"tests/test_b.py": "@partial_credit(5)\ndef test_b(): pass"}, "passes or fails whole"),
        (
            {"hidden/test_b.py": READS % "Path('data/big.txt')", "data/big.txt": "1"},
            "only hidden tests use data/big.txt. Move it to hidden/data/big.txt",
        ),
        (
            {
                "tests/test_a.py": READS % "Path(f'data/{name}.txt')",
                "hidden/test_b.py": READS % "Path('data/big.txt')",
                "data/big.txt": "1",
            },
            "only hidden tests use data/big.txt",
        ),
    ],
)
def test_a_secret_is_not_handed_out_and_no_score_is_lost_in_silence(tmp_path, files, said):
    files = {"tests/test_a.py": "def test_a(): pass", "hidden/__init__.py": "", **files}
    assignment = course(tmp_path, files, named="tests, hidden")
    assert said in " ".join(grade_here("spec", assignment, status=2).stderr.split())


@pytest.mark.parametrize("folder", ["", "tests/"])
def test_an_import_brings_the_tests_data_and_keeps_that_of_hidden_ones_hidden(tmp_path, folder):
    above = "Path(__file__).parent" + ".parent" * bool(folder)
    marked = (
        "def visibility(_): return lambda test: test\n@visibility('hidden')\ndef test_b(): pass\n"
    )
    lab = {
        f"src/{folder}test_a.py": READS % f"({above} / 'data' / 'small.txt')",
        f"src/{folder}test_b.py": READS % f"({above} / 'data/big.txt')" + marked,
        "src/data/small.txt": "1",
        "src/data/big.txt": "2",
    }
    said = grade_here("init", tmp_path / "a", "--from", write(tmp_path / "lab", lab)).stdout
    assert "(2 hidden)" in said and "hidden whole" in said
    public = [name for name in snapshot(tmp_path / "a") if not name.startswith("hidden/")]
    assert sorted(Path(name).name for name in public) == [
        "assignment.yaml",
        "small.txt",
        "test_a.py",
    ]
    work = write(tmp_path / "class", {"ann/tank.py": TANK})
    assert scores(grade_class(work, "--assignment", tmp_path / "a")) == {"ann": 3}


def test_a_word_that_is_also_a_folders_name_takes_nothing_along(tmp_path):
    tests = "def test_a(): assert {}['answers'] == Post(visibility=Visibility.HIDDEN, to='out/a')"
    files = {"tests/test_a.py": tests, "answers/a.md": "", "out/results.json": ""}
    assert list(load_assignment(course(tmp_path, files)).suite.test_files) == ["tests/test_a.py"]


@pytest.mark.parametrize(
    "path", ["join(\n    dirname(abspath(F)),\n    '..', 'data', name)", "find('data', 'w.txt')"]
)
def test_data_above_the_tests_comes_along_however_its_path_is_put_together(tmp_path, path):
    files = {"tests/test_a.py": f"def test_a(): {path}", "data/w.txt": ""}
    assert "data/w.txt" in load_assignment(course(tmp_path, files)).suite.test_files
