"""Rules on the source. In the tables, `?` is a pass that is flagged for a TA."""

from pathlib import Path

import pytest
from helpers import (
    assignment_of,
    feedback,
    grade,
    grade_class,
    grade_here,
    manual_examples,
    scores,
    verdicts,
    write,
)
from msgspec import msgpack, structs

from grader._base.errors import InputError
from grader._base.yaml_schema import parse_document
from grader._course.assignment import load_assignment
from grader._course.rules import Rule
from grader._course.settings_file import load_settings
from grader._grading.built_submission import open_submission
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import open_worker
from grader._intake.submission import Sources
from grader._lms.holding_back import reason_to_hold_back
from grader._marking.results import load_results
from grader._reports.queue import questions_about
from grader._rules.judging import judge
from grader._rules.reading import Reading

KEPT, BROKEN, UNSURE = "kept", "broken", "?"
RECURSIVE, NO_RECURSION = "require: recursion", "forbid: recursion"
LOOP, NO_LOOP, NO_GLOBAL = "require: loop", "forbid: loop", "forbid: global"
IN_F = ", in_function: f"


def rule_of(keys):
    return parse_document(Path("r"), f"{{id: r, title: R, {keys}}}").read(Rule, newest=1)


def answer(language, keys, source, tests=(), staff=None):
    reading = Reading(
        language=language,
        sources={"m.py" if language == "python" else "m": source, **(staff or {})},
        entry="m.py" if language == "python" else "m",
        staff_files=frozenset(staff or ()),
        tests=tests,
        runs_main=not tests,
    )
    return judge(rule_of(keys), reading)


def result(*arguments, **keywords):
    said = answer(*arguments, **keywords)
    return BROKEN if said.problem else UNSURE if said.doubt else KEPT


def wrong_rows(rows, run):
    return [(row, got) for row in rows if (got := run(*row[:-1])) != row[-1]]


STACK = "class S:\n def __init__(self, xs): self.a = []; self.b = xs; self.c = S(1)\n"
PYTHON = [
    (LOOP, "for i in x: pass", KEPT),
    (LOOP, "y = [i for i in x]", KEPT),
    (LOOP, "# for i in x\ns = 'while x: for'", BROKEN),
    (LOOP, "def f():\n while x: pass", BROKEN),
    (LOOP, "def f():\n while x: pass\ndef g(): f()", BROKEN),
    (LOOP, "def f():\n while x: pass\nif __name__ == '__main__': f()", KEPT),
    (LOOP, "def f():\n while x: pass\nif False: f()", BROKEN),
    (LOOP, "def f():\n return 1\n while x: pass\nf()", BROKEN),
    (LOOP, "while False: pass", BROKEN),
    (LOOP, "def f():\n while x: pass\nmenu = {'a': f}", KEPT),
    (LOOP, "def f():\n while x: pass\nprint('f')", BROKEN),
    (LOOP, "def f():\n while x: pass\nglobals()['f']()", KEPT),
    (LOOP, "class A:\n def __str__(s):\n  while x: pass\nprint(A())", KEPT),
    (LOOP, "class A:\n def __str__(s):\n  while x: pass", BROKEN),
    (LOOP, "class A:\n def m(s):\n  while x: pass\nA()", BROKEN),
    (LOOP, "import threading as t\nclass A(t.Thread):\n def run(s):\n  while x: pass\nA()", KEPT),
    (LOOP, "import app\n@app.route('/')\ndef f():\n while x: pass", KEPT),
    (NO_LOOP, "def unused():\n while x: pass", BROKEN),
    (NO_LOOP, "print(sum(i for i in x))", BROKEN),
    (NO_LOOP, "print(f'{[i for i in x]}')", BROKEN),
    (NO_LOOP, "print('for')", KEPT),
    (NO_LOOP + IN_F, "def f(): pass\nfor i in x: f()", KEPT),
    (NO_LOOP + IN_F, "def g():\n while x: pass\ndef f(): g()", BROKEN),
    (NO_LOOP + IN_F, "def g(): pass", BROKEN),
    (NO_LOOP + IN_F, "def g(): pass\nf = g", KEPT),
    (NO_LOOP + IN_F, "from math import factorial as f", BROKEN),
    (NO_LOOP + ", in_function: main", "def g():\n while x: pass\ndef main(): g()", KEPT),
    (NO_LOOP + ", in_function: A.f", "class A: pass\ndef f(): pass", BROKEN),
    (NO_LOOP + ", in_function: [f, g]", "def f(): pass\ndef g():\n while x: pass", BROKEN),
    (RECURSIVE, "def f(n): return f(n - 1)\nf(1)", KEPT),
    (RECURSIVE, "def f(n): return f(n - 1)", BROKEN),
    (RECURSIVE, "def f(n): g(n)\ndef g(n): f(n)\ng(1)", KEPT),
    (RECURSIVE, "f = lambda n: f(n - 1)\nf(1)", KEPT),
    (RECURSIVE, "def f(t): return sum(map(f, t))\nf([])", KEPT),
    (RECURSIVE, "def f(n): return f(n)\ndef f(n): return 1\nf(1)", BROKEN),
    (RECURSIVE, "def count(xs): return xs.count(1)\ncount([])", BROKEN),
    (RECURSIVE, "import math\ndef gcd(a): return math.gcd(a)\ngcd(1)", BROKEN),
    (RECURSIVE, "def gcd(a):\n from math import gcd\n return gcd(a)\ngcd(1)", BROKEN),
    (RECURSIVE, "def f(f): return f(1)\nf(abs)", BROKEN),
    (RECURSIVE, "def f(n):\n f.calls += 1\nf(1)", BROKEN),
    (RECURSIVE + IN_F, "def f(n):\n def go(k): return go(k)\n return go(n)\nf(1)", KEPT),
    (RECURSIVE + IN_F, "def f(n):\n def go(k): return go(k)\n return n\nf(1)", BROKEN),
    (RECURSIVE + IN_F, "def f(n): pass\ndef g(): g()\nf(g())", BROKEN),
    (NO_RECURSION, STACK.replace("S(1)", "0") + " def pop(self): return self.a.pop()", KEPT),
    (NO_RECURSION + ", in_function: pop", STACK + " def pop(self): return self.b.pop()", UNSURE),
    (NO_RECURSION + ", in_function: pop", STACK + " def pop(self): return self.c.pop()", BROKEN),
    (NO_RECURSION + IN_F, STACK + " def f(self): return self.b.f()", BROKEN),
    (NO_RECURSION, "class A:\n def __len__(s): return len(A())", BROKEN),
    (NO_RECURSION, "class A:\n def f(s): pass\nclass B(A):\n def f(s): super().f()", KEPT),
    (NO_RECURSION, "class A:\n def len(s): return len(s.a)", KEPT),
    ("forbid: {call: sorted}", "sorted(x)", BROKEN),
    ("forbid: {call: sorted}", "s = sorted\ns(x)", BROKEN),
    ("forbid: {call: sorted}", "map(sorted, x)", BROKEN),
    ("forbid: {call: sorted}", "def sorted(x): pass\nsorted(x)", KEPT),
    ("forbid: {call: [sort, sorted]}", "def sort(x): x.sort()", BROKEN),
    ("forbid: {call: list.sort}", "def f(x): x.sort()", BROKEN),
    ("forbid: {call: list}", "def f(x: list): isinstance(x, list)", KEPT),
    ("forbid: {call: max}", "max = max(1, 2)", BROKEN),
    ("forbid: {call: sum}", "[sum for sum in x]\nsum(x)", BROKEN),
    ("forbid: {call: math.sqrt}", "import math as m\nm.sqrt(1)", BROKEN),
    ("forbid: {call: math.sqrt}", "from math import sqrt as root\nroot(1)", BROKEN),
    ("forbid: {call: math.sqrt}", "from math import *\nsqrt(1)", BROKEN),
    ("forbid: {call: math.sqrt}", "import cmath\ncmath.sqrt(1)", KEPT),
    ("require: {call: f}", "def f(): pass\nf()", KEPT),
    ("require: {call: f}", "def f(): pass", BROKEN),
    ("require: {call: [f, g]}", "f()", BROKEN),
    ("forbid: {name: sum}", "sum = 0\nprint(sum, sum=1, summary=x)", KEPT),
    ("forbid: {name: sum}", "def f():\n sum = 0\nprint(sum)", BROKEN),
    ("forbid: {name: deque}", "from collections import deque as D\nD()", BROKEN),
    ("forbid: {import: os}", "import os.path as p", BROKEN),
    ("forbid: {import: os}", "from os import *", BROKEN),
    ("forbid: {import: os}", "__import__('os')", BROKEN),
    ("forbid: {import: os}", "import osmosis\nos = 1\nos.real", KEPT),
    ("forbid: {import: random}", "from numpy import random", KEPT),
    ("require: {import: math}", "def f():\n import math", BROKEN),
    (NO_GLOBAL, "n = int(input())\nprint(n)", KEPT),
    (NO_GLOBAL, "n = int(input())\ndef f(): return n", BROKEN),
    (NO_GLOBAL, "n = int(input())\ndef f(n): return n", KEPT),
    (NO_GLOBAL, "rate = 0.2\nDAYS = ['a']\nR = range(3)\ndef f(): return rate, DAYS[0], R", KEPT),
    (NO_GLOBAL, "rows, cols = 3, 4\nT = {}\nT[1] = 2\ndef f(): return rows, T", KEPT),
    (NO_GLOBAL, "seen = []\ndef f(): g(seen)", BROKEN),
    (NO_GLOBAL, "for i in x: pass\ndef f(): return i", BROKEN),
    (NO_GLOBAL, "N = 0\ndef f():\n global N\n N += 1", BROKEN),
    (NO_GLOBAL, "SEEN = {1: 1}\ndef f(): SEEN[2] = 1", BROKEN),
    (NO_GLOBAL, "SEEN = [1]\ndef f(): SEEN.append(1)", BROKEN),
    (NO_GLOBAL, "p = re.compile('a')\ndef f(): return p", UNSURE),
    ("forbid: {query: '(break_statement) @it'}", "while x: break", BROKEN),
    ("forbid: {query: '\"elif\" @it'}", "if a: pass\nelif b: pass", BROKEN),
    ("require: {query: '(_ return_type: (_)) @f'}" + IN_F, "def f() -> int: pass\nf()", KEPT),
    ("require: {query: '(try_statement) @it'}", "def f():\n try: a\n finally: b", BROKEN),
    ("forbid: {name: break}", "while x: break", BROKEN),
    ("forbid: {name: in}", "print(a not in b)", BROKEN),
    ("require: {name: is}", "print(a is not b)", KEPT),
    ("forbid: {name: break}", "print('break')  # break", KEPT),
    ("require: {name: raise}", "raise E", KEPT),
    ("require: {name: sqrt}", "from math import sqrt", BROKEN),
    ("forbid: {name: math}", "from math import sqrt\nsqrt(1)", BROKEN),
    (NO_GLOBAL, "runningSum = 0\nrunningSum += 1\ndef f(): return runningSum", BROKEN),
    (NO_GLOBAL, "s = input()\nt = s * 2\ndef f(): return t", BROKEN),
    (RECURSIVE, "def f(n): return f(n - 1)\nf = f(5)", KEPT),
    (RECURSIVE, "def f(n):\n    return (n *\nf(n - 1))\nf(1)", KEPT),
    (NO_LOOP, f"y = x{'.real' * 400}\nwhile x: pass", BROKEN),
    (RECURSIVE + ", " + NO_LOOP, "def f():\n while x: f()\nf()", BROKEN),
    (NO_LOOP, "x = 1 $ 2", KEPT),
    (NO_LOOP, "x = $ for $", UNSURE),
    ("forbid: {call: f}", "f()\nx = 1 $ 2", UNSURE),
]

MAIN = "public static void main(String[] a) { %s }"
JAVA = [
    (LOOP, "for (int x : xs) {}", "", KEPT),
    (LOOP, 'String s = "for (;;) {}"; // while (true) {}\n', "", BROKEN),
    (LOOP, "", "static void f() { do {} while (a); }", BROKEN),
    (LOOP, "Runnable r = Main::f;", "static void f() { do {} while (a); }", KEPT),
    (LOOP, "f(1);", "static void f(int n) {} static void f(String s) { for (;;) {} }", BROKEN),
    (LOOP, "new Main();", "Main() { for (;;) {} }", KEPT),
    (LOOP, "", "Main() { for (;;) {} }", BROKEN),
    (LOOP, "", "static { for (;;) {} }", KEPT),
    (LOOP, "new Main();", "public String toString() { for (;;) {} }", KEPT),
    (LOOP, "go(new Runnable() { public void run() { for (;;) {} } });", "", KEPT),
    (LOOP, "go(new C());", "class C implements Comparable<C> { public int compareTo(C o) { for (;;) {} } }", KEPT),
    (LOOP, "I i = new C(); i.f();", "interface I { void f(); } class C implements I { public void f() { for (;;) {} } }", KEPT),
    (LOOP, "g(null);", "class C { void f() { for (;;) {} } } static <T extends C> void g(T t) { t.f(); }", KEPT),
    (LOOP, "List<? extends C> l; l.get(0).f();", "class C { void f() { for (;;) {} } }", KEPT),
    (RECURSIVE, "f(1);", "static int f(int n) { return f(n - 1); }", KEPT),
    (RECURSIVE, "f(1);", "static void f(int n) { Main.g(); } static void g() { f(1); }", KEPT),
    (RECURSIVE, "f(1);", "static int f(int n) { return f(n, 1); } static int f(int n, int k) { return k; }", BROKEN),
    (RECURSIVE, "f(1);", 'static void f(int n) { f("" + n); } static void f(String s) {}', BROKEN),
    (RECURSIVE, "f(1);", "static void f(int n) { f((double) n); } static void f(double s) {}", BROKEN),
    (RECURSIVE, "f(1);", "static void f(int n) { f(other(n)); } static void f(String s) {}", UNSURE),
    (RECURSIVE, "f.apply(1);", "static F<Integer> f = n -> Main.f.apply(n - 1);", KEPT),
    (NO_RECURSION, "", "List<String> list; int size() { return list.size(); }", KEPT),
    (NO_RECURSION, "", "Main next; int size() { return this.next.size(); }", BROKEN),
    (NO_RECURSION, "", "List<Main> all; int size() { return all.get(0).size(); }", BROKEN),
    (NO_RECURSION, "", "static int max(int a, int b) { return Math.max(a, b); }", KEPT),
    (NO_RECURSION, "", "public String toString() { return super.toString(); }", KEPT),
    (NO_RECURSION, "", 'Main next; public String toString() { return "a" + next; }', BROKEN),
    (NO_RECURSION, "", "String s; public boolean equals(Object o) { return s.equals(o); }", KEPT),
    (NO_RECURSION, "", "Main() { this(1); } Main(int n) {}", KEPT),
    (NO_RECURSION, "", "static void f(int[][] g) { f(g[0]); } static void f(int[] r) {}", KEPT),
    ("forbid: {name: LinkedList}", "List<String> l = new LinkedList<>();", "", BROKEN),
    ("forbid: {name: LinkedList}", "var l = new java.util.LinkedList<String>();", "", BROKEN),
    ("forbid: {name: LinkedList}", 'MyLinkedList l = f("LinkedList");', "", KEPT),
    ("forbid: {name: LinkedList}", "new LinkedList();", "class LinkedList {}", KEPT),
    ("forbid: {call: Arrays.sort}", "Arrays.sort(a);", "", BROKEN),
    ("forbid: {call: java.util.Arrays.sort}", "go(Arrays::sort);", "", BROKEN),
    ("forbid: {call: Math.abs}", "abs(1);", "", BROKEN),
    ("forbid: {call: sort}", "sort(a);", "static void sort(String[] a) {}", KEPT),
    ("forbid: {call: System.out.println}", "System.out.println();", "", BROKEN),
    ("forbid: {call: String.split}", 'a[0].split(" ");', "", BROKEN),
    ("forbid: {import: java.util.ArrayList}", "new ArrayList<>();", "", BROKEN),
    ("forbid: {import: java.util.ArrayList}", "new Scanner(x);", "", KEPT),
    ("forbid: {import: java.io}", "new java.io.File(x);", "", BROKEN),
    ("forbid: {import: java.io}", "", "", KEPT),
    ("forbid: {call: List.sort}", "ArrayList<T> l; l.sort(null);", "", BROKEN),
    ("forbid: {call: ArrayList.sort}", "List<T> l = new ArrayList<>(); l.sort(null);", "", BROKEN),
    ("forbid: {call: Math.max}", "Arrays.stream(x).max();", "", KEPT),
    ("require: {name: double}", "double d;", "", KEPT),
    (NO_LOOP, "// \\u000a f\\u006fr (;;) {}\n", "", BROKEN),
    (NO_LOOP, f"go(a{' + a' * 400}); for (;;) {{}}", "", BROKEN),
    (NO_GLOBAL, "", "static int count;", BROKEN),
    (NO_GLOBAL, "go(N[0]);", "static final int[] N = {1}; int field;", KEPT),
    (NO_GLOBAL, "N[0]++;", "static final int[] N = {1};", BROKEN),
    (NO_GLOBAL + IN_F, "", "static int n; static int f(int n) { return n; }", KEPT),
    (NO_GLOBAL + IN_F, "", "static int n; static int f() { return n; }", BROKEN),
]  # fmt: skip

C = [
    (LOOP, "void f() { for (;;) {} }", "", BROKEN),
    (LOOP, "int by(const void *a) { for (;;) {} }", "qsort(a, 1, 1, by);", KEPT),
    (LOOP, "void f(void); void f(void) { for (;;) {} }", "void f(void);", BROKEN),
    (LOOP, "void f() { for (;;) {} } void (*table[])() = {f};", "", KEPT),
    (LOOP, "void f() { for (;;) {} }", "int f = 1; return f;", BROKEN),
    (NO_LOOP, "", "do { go(); } while (0);", KEPT),
    (RECURSIVE, "int g(int); int f(int n) { return g(n); } int g(int n) { return f(n); }", "f(1);", KEPT),
    (RECURSIVE, "char *f(char *s) { return f(s + 1); }", "f(a);", KEPT),
    (RECURSIVE, "int f(int n) { if (0) f(n); }", "f(1);", BROKEN),
    (RECURSIVE, "struct node { int x; }; struct node *node(int n) { return node(n); }", "node(1);", KEPT),
    (RECURSIVE, "#include <stdio.h>\nf(int n) { return f(n); }", "f(1);", KEPT),
    (NO_LOOP, "", "again: if (x) goto again;", BROKEN),
    (NO_LOOP, "", "goto end; end: return 0;", KEPT),
    ("require: {name: [struct, NULL, size_t], call: sizeof}", "", "struct P *p = NULL; size_t n = sizeof(p);", KEPT),
    ("forbid: goto", "", "goto end; end: return 0;", BROKEN),
    ("forbid: goto", "", 'puts("goto end;");', KEPT),
    ("forbid: {call: strlen}", "", "strlen(a);", BROKEN),
    ("forbid: {call: strlen}", "size_t strlen(const char *);", "strlen(a);", BROKEN),
    ("forbid: {call: strlen}", "int strlen(char *s) { return 0; }", 'strlen("a");', KEPT),
    ("forbid: {include: string.h}", "#include <string.h>\n", "", BROKEN),
    ("forbid: {include: string.h}", "// #include <string.h>\n#include <strings.h>\n", "", KEPT),
    (NO_GLOBAL, "int count;", "", BROKEN),
    (NO_GLOBAL, "static char grid[3][3] = {0};", "", BROKEN),
    (NO_GLOBAL, "struct P { int x; } origin;", "", BROKEN),
    (NO_GLOBAL, "int (*f)(int);", "", BROKEN),
    (NO_GLOBAL, 'const int N = 1; const char *S = "a"; int *f(int n); enum { A }; typedef struct { int x; } P;', "static int n;", KEPT),
    (NO_GLOBAL, 'const char *s = "a";', 's = "b";', BROKEN),
]  # fmt: skip

OWN_SORT = "void sort(int a[], int n) {}"
CPP = [
    (LOOP, "", "for (auto x : v) {}", KEPT),
    (LOOP, "struct A { A() { for (;;) {} } };", "A a;", KEPT),
    (LOOP, "struct A { A() { for (;;) {} } };", "", BROKEN),
    (LOOP, "struct A { ~A(); }; A::~A() { for (;;) {} }", "auto p = make_unique<A>();", KEPT),
    (LOOP, "struct A {}; bool operator<(const A& a, const A& b) { for (;;) {} }", "set<A> s;", KEPT),
    (LOOP, "struct A { void f(); }; void A::f() { for (;;) {} }", "A a;", BROKEN),
    (LOOP, "struct A { virtual void f() = 0; }; struct B : A { void f() { for (;;) {} } };", "A* a = new B; a->f();", KEPT),
    (RECURSIVE, "template <class T> T f(T n) { return f<T>(n - 1); }", "f(1);", KEPT),
    (RECURSIVE, "", "function<int(int)> f = [&](int n) { return f(n - 1); }; f(1);", KEPT),
    (RECURSIVE, "", "function<int(int)> f = [&](int n) { return f(n - 1); };", BROKEN),
    (RECURSIVE, "", "auto f = [](auto self, int n) { self(self, n); }; f(f, 1);", KEPT),
    (RECURSIVE, "int f(int n, int k = 1); int f(int n, int k) { return f(n - 1); }", "f(1);", KEPT),
    (RECURSIVE, "int f(int n, int k) { return k; } int f(int n) { return f(n, 1); }", "f(1);", BROKEN),
    (RECURSIVE, "int64_t gcd(int64_t a, int64_t b) { return gcd(b, a % b); }", "gcd(4, 6);", KEPT),
    (RECURSIVE, "struct N { N(int v, N *next) {} };", "N n(1, 0);", BROKEN),
    (RECURSIVE, "", "int **grid = new int*[3];", BROKEN),
    (NO_RECURSION, "class S { vector<int> v; int size(); }; int S::size() { return v.size(); }", "", KEPT),
    (NO_RECURSION, "struct N { unique_ptr<N> next; int size() { return next->size(); } };", "", BROKEN),
    (NO_RECURSION, "struct N { N *next; ~N() { delete next; } };", "", BROKEN),
    (NO_RECURSION, "struct P { int x; }; ostream& operator<<(ostream& o, const P& p) { return o << p.x; }", "", KEPT),
    (NO_RECURSION, "struct P { P *n; }; ostream& operator<<(ostream& o, const P& p) { return o << *p.n; }", "", BROKEN),
    (NO_RECURSION, "struct P { int x; }; void swap(P& a, P& b) { swap(a.x, b.x); }", "", KEPT),
    (NO_RECURSION, "int max(int a, int b) { return std::max(a, b); }", "", KEPT),
    (NO_RECURSION, "void f() {} namespace n { void f() { ::f(); } }", "", KEPT),
    (NO_RECURSION, "void f(vector<int> r) {} void f(vector<vector<int>> g) { f(g[0]); }", "", KEPT),
    ("forbid: {call: std::sort}", "", "std::sort(a, b);", BROKEN),
    ("forbid: {call: std::sort}", "using namespace std;", "sort(a, b);", BROKEN),
    ("forbid: {call: std::sort}", "namespace s = std;", "s::ranges::sort(a);", BROKEN),
    ("forbid: {call: std::sort}", OWN_SORT, "int a[3]; sort(a, 3);", KEPT),
    ("forbid: {call: sort}", OWN_SORT, "int a[3]; sort(a, 3);", KEPT),
    ("forbid: {call: sort}", OWN_SORT, "int a[3]; sort(a, a + 3);", BROKEN),
    ("forbid: {call: sort}", OWN_SORT, "sort(v.begin(), v.end());", BROKEN),
    ("forbid: {name: vector}", "", "std::vector<int> v;", BROKEN),
    ("forbid: {name: std::vector}" + IN_F, "using V = vector<int>; void f() { V v; }", "", BROKEN),
    ("forbid: {name: list}", "", "int list[3]; list[0] = 1;", KEPT),
    ("forbid: {include: algorithm}", "#include <bits/stdc++.h>\n", "", BROKEN),
    ("forbid: {include: math.h}", "#include <cmath>\n", "", BROKEN),
    (NO_GLOBAL, "const int N = 3; vector<int> v(N);", "", BROKEN),
    (NO_GLOBAL, "namespace n { int count; }", "", BROKEN),
    (NO_GLOBAL, "struct A { static int count; };", "", BROKEN),
    (NO_GLOBAL, "constexpr int N = 3; struct A { int x; static const int M = 1; }; A f(A); template <class T> T g(T);", "", KEPT),
]  # fmt: skip


def test_python():
    assert not wrong_rows(PYTHON, lambda keys, source: result("python", keys, source))


def test_java():
    head = "import java.util.*; import static java.lang.Math.*; public class Main {"

    def run(keys, body, members):
        return result("java", keys, f"{head} {members} {MAIN % body} }}")

    assert not wrong_rows(JAVA, run)


@pytest.mark.parametrize(("language", "rows"), [("c", C), ("cpp", C + CPP)], ids=["c", "cpp"])
def test_c_and_cpp(language, rows):
    def run(keys, head, body):
        return result(language, keys, f"{head} int main() {{ {body} }}")

    assert not wrong_rows(rows, run)


def test_what_the_tests_call_is_called_and_a_main_that_they_never_run_does_no_harm():
    own_main = "if __name__ == '__main__':\n for i in x: f(i)"
    overloads = "int f(int n) { return n; } int f(int n, int k) { return f(n, k); }"
    rows = [
        ("python", RECURSIVE, "def f(n): f(n)", ["f(1)"], KEPT),
        ("python", RECURSIVE, "def f(n): pass\ndef g(n): g(n)", ["f(1)"], BROKEN),
        ("python", RECURSIVE + IN_F, "def f(): pass\nclass A:\n def f(s): s.f()", ["f()"], BROKEN),
        ("python", NO_LOOP, f"def f(n): pass\n{own_main}", ["f(1)"], KEPT),
        ("python", NO_LOOP, f"def f(n): pass\n{own_main}", [], BROKEN),
        ("python", NO_LOOP, "def f(n): pass\nfor i in x: print(f(i))", ["f(1)"], KEPT),
        ("python", NO_LOOP, "def f(n): pass\nfor i in x: print(i); t.add(i)", ["f(1)"], BROKEN),
        ("python", "forbid: {call: print}", "def f(n): pass\nprint(f(1))", ["f(1)"], KEPT),
        ("python", LOOP, f"def f(n): pass\n{own_main}", ["f(1)"], UNSURE),
        ("python", NO_LOOP, "def g(n): pass", ["f(1)"], BROKEN),
        ("python", NO_LOOP, "total = 3", ["total"], KEPT),
        ("java", NO_LOOP, "class A { int f() { return 1; } }", ["new A().f()"], KEPT),
        ("c", NO_LOOP, "int main() {}", ["f()"], BROKEN),
        ("c", NO_LOOP, "int f() {} int main() { for (;;) f(); }", ["f()"], KEPT),
        ("c", NO_LOOP, "int main() { for (;;) {} } int f() { main(); }", ["f()"], BROKEN),
        ("cpp", RECURSIVE + IN_F, overloads, ["f(g(1, 2))"], BROKEN),
        ("cpp", RECURSIVE + IN_F, overloads, ["f(1, 2)"], KEPT),
    ]
    assert not wrong_rows(rows, result)


def test_the_courses_files_call_the_students_and_are_never_judged():
    staff = {"lib.py": "import m\nfor i in x: m.f()\ndef walk(): walk()"}
    rows = [
        (NO_LOOP, "def f(): pass", KEPT),
        (LOOP, "def f(): pass", BROKEN),
        (LOOP, "def f():\n while x: pass", KEPT),
        (RECURSIVE, "import lib\nlib.walk()", BROKEN),
        ("forbid: {call: walk}", "from lib import *\nwalk()", BROKEN),
        (NO_LOOP + ", in_function: walk", "from lib import walk", BROKEN),
    ]
    assert not wrong_rows(rows, lambda keys, source: result("python", keys, source, staff=staff))


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (NO_LOOP + IN_F, "m.py:2 has a loop, in g, which f uses"),
        (RECURSIVE + IN_F, "f (m.py:3) has no recursive call"),
        (RECURSIVE, "m.py:4 has a recursive call, but in code that is never run"),
        (RECURSIVE + ", in_function: h", "h (m.py:4) is never called, by your work or these tests"),
        ("require: {import: math}", "Your work has no import of math"),
        ("require: {query: '(lambda) @it'}", "Your work has nothing that the rule describes"),
    ],
)
def test_what_a_student_is_told(keys, problem):
    source = "def g():\n while x: pass\ndef f(): g()\ndef h(): h()\nf()"
    assert answer("python", keys, source).problem == problem


def with_rules(folder, language, *rules, cases=("x",), extra="", files=None):
    assignment = assignment_of(folder, cases, language, extra, files)
    listed = ", ".join(f"{{id: r{n}, title: R{n}, {keys}}}" for n, keys in enumerate(rules))
    settings = assignment / "assignment.yaml"
    group = f"100}}, {{name: form, points: 10, rules: [{listed}]}}"
    settings.write_text(settings.read_text().replace("100}", group))
    return assignment


def test_c_is_judged_as_the_compiler_sees_it(tmp_path):
    rules = {
        NO_LOOP: "main.c:14 has a loop",
        "forbid: goto": "",
        RECURSIVE: "Your work has no recursive call",
        "forbid: {call: isalpha}": "main.c:15 has a call of isalpha",
        "forbid: {call: abs}": "main.c:15 has a call of abs",
        "forbid: {include: math.h}": "",
        "require: {include: ctype.h}": "",
        "require: {name: TIMES}, in_function: main": "",
        "require: {query: '(comment) @it'}": "",
        NO_GLOBAL: "hä der.h:4 has a global variable (count). See also main.c:15",
    }
    source = """#include <ctype.h>
        #include <stdlib.h>
        #include "hä der.h"
        #define TIMES(n) f##or (int i = 0; \\
            i < n; i++)
        #if 0
        #include <math.h>
        #endif
        int main(void) {
        #if !defined(EXIT_SUCCESS) || !defined(COURSE)
            again: main(); goto again;
        #endif
            // twice
            TIMES(2)
                count += isalpha(SIZE(i));
        }"""
    header = (
        "#ifndef H\n#define H\n  extern int x,\n  y; static int count;\n#define SIZE abs\n#endif\n"
    )
    assignment = load_assignment(
        with_rules(tmp_path, "c", *rules, extra="compiler_flags: -DCOURSE")
    )
    sources = Sources(files={"main.c": source, "hä der.h": header, "b.c": '#include "hä der.h"'})
    job = Job(suite=assignment.suite, sources=sources, language="c")
    with open_worker([assignment]) as worker:
        prepare_for(worker, job, prove=False)
        with open_submission(worker, job) as built:
            [run] = built.runs()
    assert [case.summary for case in run.cases[1:]] == list(rules.values()), run.problem
    assert not run.flag_facts


@pytest.mark.parametrize(
    ("language", "keys", "complaint"),
    [
        ("python", "forbid: {query: '(no_such_node) @it'}", "its query does not compile"),
        ("python", "forbid: {query: '(lambda'}", "its query does not compile"),
        ("python", "forbid: {query: '(lambda) @it (call)'}", "must capture something"),
        ("python", "forbid: {query: '((call) @c (#like? @c a))'}", "#like\\? is not known"),
        ("python", "forbid: {query: '((call) @c (#match? @c \"(\"))'}", "does not compile"),
        ("python", "forbid: goto", "only C and C\\+\\+ have goto"),
        ("python", "forbid: loops", "'loops' is not one of: loop"),
        ("python", "forbid: {imports: os}", "The nearest is 'import'"),
        ("python", "forbid: {call: 'sort sorted'}", "is not one name"),
        ("python", "forbid: [loop, break]", "a keyword, write {name: break}"),
        ("python", "forbid: {import: os}" + IN_F, "belongs to a whole file"),
        ("python", "forbid: {}", "asks nothing"),
        ("python", f"{LOOP}, {NO_LOOP}", "both requires and forbids"),
        ("python", "check: method returns, type: int", "for Java only"),
        ("java", "check: method returns", "'type' is missing"),
        ("java", f"check: method returns, type: int, {LOOP}", "Make two rules"),
    ],
)
def test_a_rule_that_cannot_be_checked_is_refused(tmp_path, language, keys, complaint):
    with pytest.raises(InputError, match=f"line 3: .*{complaint}"):
        load_settings(with_rules(tmp_path, language, keys))


def test_a_rule_with_old_keys_is_encoded_as_it_was_so_that_fingerprints_hold():
    old = {"id": "r", "title": "R", "check": "method returns", "type": "int", "must_be": "present"}
    assert msgpack.encode(rule_of("check: method returns, type: int")) == msgpack.encode(old)


def test_the_manuals_example(tmp_path):
    [example] = manual_examples("Rules on the source")
    cases = "group: values\ncases: [{id: five, title: Five, code: factorial(5), expected: '120'}]"
    settings = f"format: 3\nname: a\nlanguage: python\n{example}"
    folder = write(tmp_path / "a", {"assignment.yaml": settings, "values.yaml": cases})
    works = {
        "right": "def factorial(n):\n    return n * factorial(n - 1) if n else 1\n",
        "loop": "def factorial(n):\n    p = 1\n    for i in range(n): p *= i + 1 # <b>\n    return p",
        "library": "import math\ndef factorial(n):\n    return math.factorial(n)\n",
        "unsure": "def factorial(n):\n    return 120 if n else print(factorial)\n",
    }
    work = write(tmp_path / "class", {f"{who}/work.py": text for who, text in works.items()})
    results = grade_class(work, "--assignment", folder)
    assert scores(results) == {"right": 10, "loop": 8, "library": 6, "unsure": 10}
    told = " ".join(feedback(tmp_path / "out", "unsure").split())
    assert "could not be decided: work.py:2 may be a recursive call" in told
    export = ("export", "feedback", "--results", tmp_path / "out")
    assert "a test could not be decided" in grade_here(*export).stdout
    assert "4 files" in grade_here(*export, "--ignore-proposals").stdout
    [unsure] = (r for r in load_results(tmp_path / "out").submissions if r.student == "unsure")
    settled = structs.replace(unsure, settled=tuple(q.key for q in questions_about(unsure)))
    assert not reason_to_hold_back(settled, ignores_proposals=False)
    assert verdicts(results["loop"])["recursive"] == "wrong_structure"
    assert "work.py:3 | for i in range(n): p *= i + 1" in feedback(tmp_path / "out", "loop")
    report = (tmp_path / "out/report.html").read_text()
    assert '# &lt;b&gt;<div class="line-note">Breaks the rule:' in report
    spec = " ".join(grade_here("spec", folder).stdout.split())
    assert "`factorial` must have a recursive call, and must not have a loop." in spec


@pytest.mark.exhaustive
def test_work_needs_no_main_where_rules_are_the_only_tests(tmp_path):
    group = f"{{name: form, points: 1, rules: [{{id: r, title: R, {RECURSIVE}}}]}}"
    files = {
        "a/assignment.yaml": f"format: 3\nname: a\nlanguage: c\ngroups: [{group}]",
        "class/library/f.c": "int f(int n) { return n ? f(n - 1) : 0; }",
        "class/unused/f.c": "int f(int n) { return n ? f(n - 1) : 0; } int main() {}",
    }
    results = grade_class(write(tmp_path, files) / "class", "--assignment", tmp_path / "a")
    assert scores(results) == {"library": 1, "unused": 0}


@pytest.mark.exhaustive
def test_a_class_that_only_the_tests_use_is_judged_too(tmp_path):
    cases = [{"code": "System.out.println(Sum.of(3))", "expected": "6"}, "x"]
    assignment = with_rules(tmp_path, "java", NO_LOOP, LOOP + ", in_function: Sum.of", cases=cases)
    files = {
        "Main.java": f"public class Main {{ {MAIN % ''} }}",
        "Sum.java": "public class Sum { public static int of(int n) { return Help.go(n); } }",
        "Help.java": "class Help { static int go(int n) { for (;;) return 6; } }",
    }
    work = write(tmp_path / "work", files)
    said = grade("check", work, "--assignment", assignment, "--group", "form", status=1).stdout
    assert "Help.java:1 has a loop" in said
    assert "1 of 2" in said
