"""`memory` groups, and the explanations of failing C and C++ programs. All here are synthetic."""

import json
import shutil
from contextlib import closing

import pytest
from helpers import (
    SLIPS,
    assignment_of,
    cpp,
    feedback,
    grade,
    grade_class,
    grade_here,
    manual_examples,
    require,
    scores,
    verdicts,
    write,
)

from grader._course.settings import Limits
from grader._grading.worker import open_bare_worker
from grader._languages.cpp.sanitizers.language import Leaks, Sanitized
from grader._languages.cpp.sanitizers.runner import SanitizedRunner
from grader._languages.program import Program
from grader._languages.project import Project
from grader._languages.registry import languages_for
from grader._running.invocation import Invocation

RIGHT = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, total = 0;
    scanf("%d", &n);
    int *v = calloc(n, sizeof *v);
    for (int i = 0; i < n; i++) v[i] = i + 1;
    for (int i = 0; i < n; i++) total += v[i];
    printf("The total is %d\\n", total);
    free(v);
    return 0;
}
"""
LEAKS = RIGHT.replace("free(v);", "")
GLOBAL = LEAKS.replace("int *v =", "static int *v; v =")
PAST_THE_END = RIGHT.replace("i < n; i++) total", "i <= n; i++) total")
CLASS = {
    "slip.c": RIGHT.replace("total is", "totl is"),
    "leaks.c": LEAKS,
    "reachable.c": "#include <stdlib.h>\nvoid *kept; void quit(void) { exit(0); }\n"
    + RIGHT.replace("free(v);", 'int e[n - n]; kept = malloc(1); fopen("x", "w"); quit();'),
    "secretly.c": RIGHT.replace("free(v);", "free(v); if (n == 777) total = v[0];"),
    "unset.c": RIGHT.replace("total = 0", "total"),
    "wrong.c": PAST_THE_END.replace("+= v[i]", "+= 1 + v[i]"),
    "near.c": RIGHT.replace('"The total is %d\\n", total', '"%che total is %d\\n", 116, total'),
    "other.py": "n = int(input())\nprint('The total is', n * (n + 1) // 2)\n",
}


def case_file(**answers):
    cases = [
        {
            "id": name,
            "title": name,
            "stdin": f"{n}\n",
            "expected": f"The total is {n * (n + 1) // 2}",
        }
        for name, n in answers.items()
    ]
    return json.dumps({"group": "basics", "cases": cases})


def total(folder, extra="", change=("", "")):
    (settings,) = manual_examples("Memory")
    files = {
        "assignment.yaml": settings.replace(*change) + "input: piped\n" + extra,
        "solution.c": RIGHT,
        "basics.yaml": case_file(three=3, four=4),
        "hidden/basics.yaml": case_file(secret=777, large=1000),
    }
    return write(folder / "total", files)


def with_memory_group(assignment):
    settings = assignment / "assignment.yaml"
    more = "100}, {name: memory, points: 10, memory: [all]}]\nformat: 3"
    settings.write_text(settings.read_text().replace("100}]", more))
    return assignment


def checked(folder, assignment, source, *options, name="main.c", status=1, **keywords):
    work = write(folder / "work", {name: source})
    return grade("check", work, "--assignment", assignment, *options, status=status, **keywords)


def flat(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("memory")
    assignment = total(folder, SLIPS)
    return folder, grade_class(write(folder / "class", CLASS), "--assignment", assignment)


def test_points_need_a_passing_case_and_clean_memory(graded):
    assert scores(graded[1]) == {
        "slip": 98,
        "leaks": 80,
        "reachable": 100,
        "secretly": 95,
        "unset": 80,
        "wrong": 0,
        "near": 40,
        "other": 80,
    }
    assert verdicts(graded[1]["leaks"])["memory:three"] == "memory_error"
    assert verdicts(graded[1]["wrong"])["memory:three"] == "wrong_output"


def test_an_error_is_told_once_with_its_line(graded):
    told = feedback(graded[0] / "out", "leaks", "total")
    assert "leaks.c:6 allocates memory that is never freed" in told
    assert "12 bytes in 1 block" in flat(told)
    assert "6 | int *v = calloc" in told
    assert "--case memory:three" in told
    assert len(graded[1]["leaks"]["mistakes"]) == 1
    assert "a value that it never set" in flat(feedback(graded[0] / "out", "unset", "total"))


def test_a_hidden_case_gives_a_hidden_test(graded):
    told = feedback(graded[0] / "out", "secretly", "total")
    assert "1 hidden case failed" in told
    assert not any(secret in told for secret in ("777", "memory:secret", "freed"))
    assert "already freed" in graded[1]["secretly"]["mistakes"][0]["summary"]


def test_a_failure_is_explained_in_feedback_and_the_report(graded):
    sentence = "wrong.c:8 reads v[i], past the end of an array of 3"
    assert sentence in feedback(graded[0] / "out", "wrong", "total")
    pages = "".join(page.read_text() for page in (graded[0] / "out").rglob("*.html"))
    assert "past the end of an array of 3" in pages


def test_a_dropped_case_takes_its_memory_test_along(graded):
    folder, overrides = graded[0], "format: 3\ndropped: [{case: secret, reason: unfair}]\n"
    some = {name: CLASS[name] for name in ("secretly.c", "leaks.c")}
    write(folder, {"overrides.yaml": overrides})
    options = "--assignment", folder / "total", "--overrides", folder / "overrides.yaml"
    results = grade_class(write(folder / "two", some), *options, out=folder / "dropped")
    assert scores(results) == {"secretly": 100, "leaks": 80}
    assert not results["secretly"]["mistakes"]


@pytest.mark.exhaustive
def test_a_check_of_the_memory_group_alone_says_why_it_fails(graded):
    said = checked(graded[0], graded[0] / "total", CLASS["wrong.c"], "--group", "memory").stdout
    assert "checked only in cases that pass" in flat(said)


def test_must_free_all_counts_what_a_global_holds(tmp_path):
    assignment = total(tmp_path, change=("[basics]", "[basics], must_free: all"))
    said = checked(tmp_path, assignment, GLOBAL, "--case", "memory:three").stdout
    assert "main.c:6 allocates memory that is never freed" in said
    assert "must be freed too" in flat(grade_here("spec", assignment).stdout)


def test_must_free_all_counts_a_local_when_c_exits_with_success():
    lost = "allocates memory that is never freed"
    ways = {"h = realloc(h, 1); exit(0);": lost, "exit(1);": None, "free(h); exit(0);": None}
    assert_findings("c", C_HEAD, ways, Leaks.ALL)


COPY = "#include <string.h>\nchar *copy(const char *text) { return strdup(text); }\n"


def with_code(folder, code, reference=COPY):
    cases = {"group": "basics", "cases": [{"id": "c", "title": "C", "code": code, "expected": "a"}]}
    (settings,) = manual_examples("Memory")
    settings = settings if reference else settings.partition("reference")[0]
    files = {"assignment.yaml": settings, "solution.c": reference, "basics.yaml": json.dumps(cases)}
    return write(folder / "total", files)


def test_a_leak_in_the_staffs_code_stops_the_run(tmp_path):
    assignment, work = with_code(tmp_path, 'puts(copy("a"));'), write(tmp_path / "w", {"a.c": COPY})
    said = grade(work, "--assignment", assignment, "--out", tmp_path / "out", status=2).stderr
    assert "has a memory error in memory:c, where your own code calls it" in flat(said)


def test_with_no_reference_staff_are_warned_and_code_cases_are_checked(tmp_path):
    assignment = with_code(tmp_path, 'char *s = copy("a"); puts(s); free(s);', reference="")
    work = {"right.c": COPY, "leaks.c": COPY.replace("return", "strdup(text); return")}
    results = grade_class(write(tmp_path / "class", work), "--assignment", assignment)
    assert scores(results) == {"right": 100, "leaks": 80}
    assert "has no reference" in flat(grade("kit", assignment, "-o", tmp_path).stderr)


def test_a_compiler_that_finds_nothing_stops_the_run(tmp_path):
    blind = f'#!/bin/sh\nexec {shutil.which("gcc")} "$@" -fno-sanitize=signed-integer-overflow\n'
    compiler = write(tmp_path, {"tools/bin/cc": blind}) / "tools/bin/cc"
    compiler.chmod(0o755)
    said = checked(tmp_path, total(tmp_path), RIGHT, status=2, env={"CC": str(compiler)}).stderr
    assert "in a program with an integer overflow, it found:" in flat(said)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (("[basics]", "[basic]"), "no group of cases. The nearest is 'basics'"),
        (("[basics]", "[memory]"), "no group of cases"),
        (("language: c", "language: python"), "for c and cpp only"),
        (("points: 80", "points: 80, must_free: all"), "but no 'memory'"),
    ],
)
def test_bad_settings_are_refused(tmp_path, change, complaint):
    assert complaint in flat(grade_here("spec", total(tmp_path, change=change), status=2).stderr)


def test_only_the_first_failing_public_case_is_explained(tmp_path):
    cases = [{"stdin": "1\n", "expected": "1"}, {"stdin": "3\n", "expected": "3"}]
    hidden = {"group": "all", "cases": [{"id": "h", "title": "H", "stdin": "9\n", "expected": "9"}]}
    extra, files = (
        "input: piped\ncompiler_flags: -Wall -Werror",
        {"hidden/all.yaml": json.dumps(hidden)},
    )
    assignment = assignment_of(tmp_path, cases, "c", extra, files)
    source = (
        "#include <stdio.h>\nint main(void) {\n    int n, v[3] = {0};\n"
        '    if (scanf("%d", &n) != 1) return 1;\n'
        '    printf("%d\\n", n < LEAST ? n : v[n] == 123456);\n}\n'
    )
    work = {"both.c": source.replace("LEAST", "3"), "hidden.c": source.replace("LEAST", "4")}
    results = grade_class(write(tmp_path / "class", work), "--assignment", assignment)
    assert "both.c:5 reads v[3], past the end of an array of 3" in feedback(
        tmp_path / "out", "both"
    )
    assert verdicts(results["both"]) == {"c0": "pass", "c1": "wrong_output", "h": "wrong_output"}
    assert not any(mistake["details"] for mistake in results["hidden"]["mistakes"])


@pytest.mark.exhaustive
def test_an_unset_value_is_proved_and_chance_is_not_taken_for_one(tmp_path):
    assignment = assignment_of(tmp_path, ["never"], "c", "input: piped")
    head = "#include <stdio.h>\nint main(void) { unsigned char n[9]; "
    work = {
        "unset.c": head + 'puts(n[0] ? "yes" : "no"); }',
        "random.c": head + 'fread(n, 1, 9, fopen("/dev/urandom", "r")); printf("%d", n[0] % 9); }',
        "count.c": head + "int i; i++; n[i] = 1; }",
        "overflow.c": head + "int i = -123456789; i *= i; }",
        "address.c": head + 'printf("%p", "text"); }',
    }
    results = grade_class(write(tmp_path / "class", work), "--assignment", assignment)
    assert "a value that it never set" in results["unset"]["mistakes"][0]["details"]
    assert "from a value that was never set" in flat(results["count"]["mistakes"][0]["details"])
    assert "does not fit" in flat(results["overflow"]["mistakes"][0]["details"])
    assert not any(results[who]["mistakes"][0]["details"] for who in ("random", "address"))


def test_a_program_that_waits_for_input_has_not_leaked(tmp_path):
    cases = [{"expected": "Next?\n", "ends": "waiting"}]
    assignment = with_memory_group(assignment_of(tmp_path, cases, "c"))
    source = cpp('malloc(1); puts("Next?"); getchar();')
    checked(tmp_path, assignment, source, status=0, env={"GRADE_SANDBOX": "landlock"})


C_ERRORS = {
    "v[i - 4] = 1;": "writes to v[-1], before the start of an array of 3",
    "v[0] = v[v[2]];": "reads v[3], past the end of an array of 3",
    "grid[1][i + 1] = 2;": "writes to grid[1][i + 1] with an index of 4, past the end",
    "h[i] = 1;": "writes to h[i], past the end of an array of 3 (12 bytes, allocated at main.c:8)",
    "h[i] = v[0];": "writes past the end of a block of 12 bytes",
    "h[i * 2] = 1;": "writes to h[i * 2], outside the array",
    "strcpy(s, words[0]);": "calls strcpy, which writes past the end of 's', which has 4 bytes",
    '{ char *gets(char *); stdin = fmemopen("abcd", 4, "r"); gets(s); }': "writes past the end",
    "none->x = 1;": "uses the pointer none, which is NULL",
    "unset->x = 1;": "uses the pointer unset, which was never given a value",
    'sscanf("1", "%d", i);': "calls sscanf, which uses a pointer that is NULL, or a small number",
    "free(h); i = *h;": "reads memory that was already freed at main.c:",
    "free(h); free(h);": "frees memory that was already freed",
    "free(v);": "frees an address that is not the start of a block",
    "i /= count - 2;": "divides by zero",
    "i *= 2000000000;": "computes 3 * 2000000000, which does not fit in the type int",
    "{ int n, e[n]; }": "uses an array's size that was never given a value",
    "{ char *t = 0; size_t z; getline(&t, &z, stdin); }": "allocates memory that is never freed",
    "none = malloc(sizeof *none); none->next = none;": "allocates memory that is never freed",
    'strtok(strdup("a b"), " ");': "allocates memory that is never freed",
    "malloc(1); _Exit(0);": "allocates memory that is never freed",
    'setlocale(LC_ALL, ""); strerror(9999); setenv("A", "b", 1); qsort(0, 0, 1, 0);': None,
    "{ pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0); }": None,
    "{ int e[count - 2]; }": None,
    "if (!fork()) { h = 0; exit(0); } wait(0);": None,
    "for (i = 0; i < 9999; i++) { struct N *n = malloc(16); n->next = list; list = n; "
    "if (i % 3) list = n->next, free(n); }": None,
}
C_HEAD = """#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
size_t strlen(const char *t) { return *t ? 1 + strlen(t + 1) : 0; } int write, open; \
void *memset(void *to, int c, size_t n) { while (n--) ((char *)to)[n] = c; return to; } \
struct N { int x; struct N *next; } *list; void *idle(void *p) { return p; }
__attribute__((no_sanitize("address", "undefined"))) \
int main(int count, char **words) { struct N *none = 0, *unset; char s[4];
int v[3] = {1, 2, 3}, grid[2][4], i = count + 1, *h = malloc(12);
"""
CPP_ERRORS = {
    "v[count] = 1;": "writes to v[count], with an index that the vector does not have",
    "v.clear(); v.back();": "calls back() on an empty vector",
    "delete new int[3];": "uses delete on memory that came from new[]",
    "new std::vector<int>(5);": "allocates memory that is never freed",
    "try { v.at(7); } catch (...) {} pool.push_back(new int);": None,
    "quit();": None,
    'In("7") >> n[count + 1];': "writes past the end of 'n', which has 12 bytes",
    'In("") >> n[count + 1] >> s; In("7 abc") >> n[count] >> s;': None,
    'In("abcd") >> s;': "writes past the end of 's', which has 4 bytes",
    'In("abcd").getline(s, 9);': "writes past the end of 's'",
    'In("abc").getline(s, 9); In("").get(s[count + 2]);': None,
}
CPP_HEAD = """#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>
std::vector<int *> pool;
#define In(text) std::istringstream(text).seekg(0)
void quit() { std::vector<int> v(9);
try { throw std::runtime_error("a"); } catch (std::exception &e) { exit(0); } }
int main(int count, char **words) { std::vector<int> v(1); v.reserve(8); void *h = 0;
int n[3]; char s[4];
"""


def assert_findings(language, head, errors, leaks=Leaks.LOST):
    """Each statement is a case's own line of one program."""
    lines = [f"case {number}: {line} break;" for number, line in enumerate(errors)]
    source = "\n".join([head + "switch (atoi(words[1])) {", *lines, "}\nfree(h);\n}\n"])
    name, plain = f"main.{language}", languages_for(None)[language]
    project, program = Project({name: source}), Program(entry=name, target="", files={}, sources=())
    with open_bare_worker([]) as worker:
        worker.prepare([plain], prove=False)
        with (
            worker.compiler(plain, Limits()) as compiler,
            closing(SanitizedRunner(Sanitized(plain), compiler, project, program)) as runner,
        ):
            for number, (line, due) in enumerate(errors.items()):
                ran = runner.run(Invocation(arguments=(str(number),), piped=b""), leaks)
                assert ran.is_complete, line
                place = f"{name}:{head.count(chr(10)) + 2 + number}"
                said = ran.finding and ran.finding.sentence
                assert said.startswith(f"{place} {due}") if due and said else said == due, said


def test_each_error_in_c_has_its_sentence():
    assert_findings("c", C_HEAD, C_ERRORS)


def test_each_error_in_cpp_has_its_sentence():
    assert_findings("cpp", CPP_HEAD, CPP_ERRORS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("level", ["landlock", "user"])
def test_leaks_are_found_at_the_other_levels(tmp_path, level):
    said = checked(tmp_path, total(tmp_path), LEAKS, env={"GRADE_SANDBOX": level}).stdout
    assert "never freed" in said


@pytest.mark.exhaustive
def test_clang_finds_them_too_or_stops_the_run(tmp_path):
    clang = require(shutil.which("clang"), "clang")
    work = write(tmp_path / "work", {"main.c": LEAKS})
    try:
        said = grade("check", work, "--assignment", total(tmp_path), status=1, env={"CC": clang})
        assert "main.c:6 allocates memory that is never freed" in said.stdout
    except AssertionError as error:
        if "libclang_rt" not in str(error) or "cannot check memory here" not in str(error):
            raise


@pytest.mark.exhaustive
def test_deep_recursion_much_memory_and_staff_flags_cost_nothing(tmp_path):
    flags = "compiler_flags: -O2 -Wall -Werror -Wno-unused-result -static\nlimits: {memory_mb: 64}"
    helpers = (
        "inline int same(int n) { return n; }\n"
        "int deep(int n) { char a[9] = {0}; volatile char *p = a;"
        " return n ? deep(n - 1) + *p : 0; }\n"
    )
    work = "total += same(deep(100000)); for (int i = 0; i < 99; i++) free(calloc(1, 1 << 22));"
    source = helpers + RIGHT.replace("    printf", f"    {work}\n    printf")
    checked(tmp_path, total(tmp_path, flags), source, status=0)


@pytest.mark.exhaustive
def test_a_program_that_cannot_be_checked_gets_no_score(tmp_path):
    source = RIGHT.replace("    scanf", "#ifdef __SANITIZE_ADDRESS__\nabort();\n#endif\nscanf")
    work = write(tmp_path / "class", {"a.c": source})
    (result,) = grade_class(work, "--assignment", total(tmp_path), status=3).values()
    assert (result["score"], "could not be checked" in result["problem"]) == (None, True)


@pytest.mark.exhaustive
def test_a_proposed_slip_earns_memory_points_only_if_accepted(tmp_path):
    cases = [{"stdin": f"{n}\n", "expected": "odd" if n % 2 else "even"} for n in range(4)]
    assignment = with_memory_group(assignment_of(tmp_path, cases, "c", SLIPS + "input: piped"))
    source = cpp('int n; scanf("%d", &n); puts(n % 2 ? "impar" : "even");')
    (result,) = grade_class(
        write(tmp_path / "c", {"a.c": source}), "--assignment", assignment
    ).values()
    assert (result["score"], result["score_if_accepted"]) == (55, 108)


@pytest.mark.exhaustive
def test_the_audit_catches_a_seeded_leak(tmp_path):
    assignment = write(total(tmp_path), {"solutions/wrong/leaks.c": LEAKS})
    for options in ((), ("--quick",)):
        assert "No survivors" in grade("audit", assignment, "--jobs", 1, *options).stdout


@pytest.mark.exhaustive
def test_an_interactors_cases_are_checked(tmp_path):
    files = {"play.py": "print(7, flush=True)\nraise SystemExit(42 if input() == '7' else 43)\n"}
    assignment = assignment_of(tmp_path, [{"stdin": ""}], "c", "interactor: play.py", files)
    leaks = 'int *n = malloc(4); scanf("%d", n); printf("%d\\n", *n);'
    work = write(tmp_path / "c", {"leaks.c": cpp(leaks), "right.c": cpp(f"{leaks} free(n);")})
    results = grade_class(work, "--assignment", with_memory_group(assignment))
    assert scores(results) == {"leaks": 100, "right": 110}


@pytest.mark.exhaustive
def test_a_name_that_the_courses_driver_has_too_costs_nothing(tmp_path):
    driver = cpp(
        'free(make()); puts("ok");', "int size = 3, *make(void); int helper(void) { return size; }"
    )
    files = {"provided/driver.c": driver}
    assignment = assignment_of(tmp_path, ["ok"], "c", "main: driver.c", files)
    right = "#include <stdlib.h>\nint size = 4; int helper(void) { return size; }\n"
    right += "int *make(void) { return malloc(helper()); }\n"
    work = {"right.c": right, "leaks.c": right.replace("return malloc", "malloc(1); return malloc")}
    results = grade_class(
        write(tmp_path / "c", work), "--assignment", with_memory_group(assignment)
    )
    assert scores(results) == {"leaks": 100, "right": 110}
