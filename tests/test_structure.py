"""Ruling G11."""

import pytest
from helpers import grade_class, greeting, java, write
from msgspec.structs import replace

from grader._grading.planning import open_assignment
from grader._rules.java_checks import Structure
from grader._rules.reading import Reading

# Whether they do any work is tested in test_marks.py.
METHOD, RANDOM = (replace(r, must_be="present") for r in open_assignment("game").settings.rules)
LOAD = "static char[][] load() { return null; }"


def structure(body, members="", tail=""):
    reading = Reading(language="java", sources={"M": java(body, members=members) + tail}, entry="M")
    return Structure(reading, "Main", ("Main", "Used"))


@pytest.mark.parametrize(
    ("body", "members", "problem"),
    [
        ("load();", LOAD, ""),
        ("load();", "static char[] load()[] { return null; }", ""),
        ("load();", "static char load()[][] { return null; }", ""),
        ("load();", "static char /* x */ [] [] load() { return null; }", ""),
        ("new Main();", LOAD + " Main() { load(); }", ""),
        ("Supplier<char[][]> s = Main::load;", LOAD, ""),
        ("start();", LOAD + " static void start() { load(); }", ""),
        ("", LOAD + " static char[][] board = load();", ""),
        ('String s = "load()"; // load();', LOAD, "never called"),
        ("", "static char[][] load() { return load(); }", "never called"),
        ("", LOAD + " static void dead() { load(); }", "never called"),
        ("load(1);", LOAD + " static void load(int n) {}", "never called"),
        ("load();", "static char[] load() { return null; }", "No method"),
        ("load();", "static String[][] load() { return null; }", "No method"),
        ("", f"/* {LOAD} */", "No method"),
    ],
)
def test_the_parsing_method(body, members, problem):
    summary = structure(body, members).judge(METHOD).problem
    assert problem in summary if problem else not summary


@pytest.mark.parametrize(
    ("body", "members", "tail", "problem"),
    [
        ("Random r = new Random(1);", "", "", ""),
        ("var r = new java.util.Random(1); // new Random(2)", "", "", ""),
        ("", "static Random r = new Random();", "", ""),
        ("new Random(1);", "", "class Unused { Random r = new Random(); }", ""),
        ("new Random(1);", "", "class Used { static void main(String[] a) { new Random(); } }", ""),
        ("new Random(1);", "", "class Used { Random r = new Random(); }", "2 times"),
        ("while (true) { new Random(1); }", "", "", "in a loop"),
        ("for (Random r = new Random(1); ; ) {}", "", "", ""),
        ("for (Random r; ; r = new Random(1)) {}", "", "", "in a loop"),
        ("draw();", "static void draw() { new Random(1); }", "", "outside main"),
        ("main(1);", "static Random main(int n) { return new Random(n); }", "", "outside main"),
        ("new Main();", "Main() { new Random(1); }", "", "outside main"),
        ('String s = "new Random(1)";', "", "", "There is no"),
    ],
)
def test_the_one_random(body, members, tail, problem):
    summary = structure(body, members, tail).judge(RANDOM).problem
    assert problem in summary if problem else not summary


def test_the_compiler_tells_overloads_apart(tmp_path):
    members = "static char[][] load(Integer n) { return null; } static void load(String s) {}"
    calls = {
        "number": "load(1);",
        "text": 'load("1");',
        "reference": "Function<Integer, ?> f = Main::load;",
    }
    head = "import java.util.function.*;"
    files = {
        f"{who}/Main.java": java(body, members=members, head=head) for who, body in calls.items()
    }
    settings = greeting(tmp_path, "java") / "assignment.yaml"
    rule = "{name: form, points: 1, rules: "
    rule += "[{id: m, title: M, check: method returns, type: 'char[][]'}]}"
    settings.write_text(settings.read_text().replace("}]", f"}}, {rule}]"))
    results = grade_class(write(tmp_path / "class", files), "--assignment", settings)
    assert {who: r["score"] for who, r in results.items()} == {
        "number": 1,
        "text": 0,
        "reference": 1,
    }


def test_conversions_are_flagged_but_printing_is_not():
    body = "char[][] b = null;\nSystem.out.println(new String(b[0]));\nString s = new String(b[1]);"
    body += "\nboolean[][] shot;\nList<List<Character>> copy;"
    assert structure(body).conversions("char[][]") == ["M:7", "M:9"]
