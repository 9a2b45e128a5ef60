"""Cases whose `code` calls the student's functions and classes."""

import json
import re
from random import Random

import pytest
import yaml
from helpers import (
    SLIPS,
    assignment_of,
    feedback,
    grade,
    grade_class,
    manual_examples,
    scores,
    tries,
    verdicts,
    write,
)

from grader import Expected, Scenario
from grader._authoring.varying.literals import CodeShape
from grader._comparing.judging import judge
from grader._course.case import Case
from grader._course.settings import Compare, Settings
from grader._languages.cpp.declared import definitions
from grader._sandbox.transcript import Stop, Transcript

HALF = "def half(n):\n    return n / 2\n"
TWICE = "def twice(text):\n    return text * 2\n"
GREET = "def greet(name):\n    print(f'Hello, {name}!')\n"
TANK = "level = 0\ndef fill(n):\n    global level\n    level += n\n"
ASK = "def ask(path):\n    return sum([int(input('N? ')), int(open(path).read())])\n"
RIGHT = HALF + TWICE + GREET + TANK + ASK
TRIALS = "half = half(2)\nopen('n.txt', 'w').write('9')\nfor n in [1, 2]:\n    print(fill(n))\n"
ASKS_FOR_EVER = "while True:\n    try:\n        n = int(input())\n    except:\n        print('?')\n"
PYTHON_CODE = ["half(8)", "sum([half(3)])", "twice('ab')", "greet('Ada')", "fill(2)\nlevel"]
ASKING = {"code": "ask('n.txt')", "stdin": "1\n", "files": {"n.txt": "2"}}
PYTHON_CLASS = {
    "right.py": RIGHT,
    "noisy.py": f"print('hi')\n{RIGHT}sum = half(int(input()))\nprint(sum)\nsum = 3\nexit()\n",
    "menu.py": HALF + ASKS_FOR_EVER + TWICE + GREET + TANK + ASK,
    "tries.py": RIGHT + "def main():\n    fill(1)\nprint(fill(5))\nmain()\n" + TRIALS,
    "debugs.py": RIGHT.replace("    return n", "    print(n)\n    return n"),
    "split/main.py": "from maths import half\n" + TWICE + GREET,
    "split/maths.py": HALF + ASK,
    "split/token.py": TANK,
    "copies/starter.py": RIGHT.replace("n / 2", "None") + "# To do\n" * 99,
    "copies/work.py": RIGHT,
    "misspelt.py": RIGHT.replace("half", "hlaf"),
    "signature.py": RIGHT.replace("half(n)", "half(n, m)"),
    "prints.py": RIGHT.replace("return n / 2", "print(n / 2)"),
    "returns.py": RIGHT.replace("print(f'Hello, {name}!')", "return f'Hello, {name}!'")
    .replace("return sum([", "print(sum([")
    .replace("())])", "())]))"),
    "capital.py": RIGHT.replace("text * 2", "text.upper() * 2"),
    "slip.py": RIGHT.replace("Hello,", "Helo,"),
    "hangs.py": RIGHT.replace("    return text", "    while True: pass\n    return text"),
    "exits.py": RIGHT.replace("    return n", "    import os; os._exit(0)\n    return n"),
    "crashes.py": RIGHT.replace("text * 2", "inner(text)") + "def inner(t):\n    return t[9]\n",
    "broken.py": RIGHT + "def oops(:\n",
}


def code_cases(*pairs):
    return [{"code": code, "expected": expected} for code, expected in pairs]


def failed(result):
    return [case for case, verdict in verdicts(result).items() if verdict != "pass"]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    extra = SLIPS + "reference: {solution: ref.py}\nlimits: {cpu_seconds: 0.6}"
    cases = [{"code": code} for code in PYTHON_CODE] + [ASKING, {"code": "fill(1)"}]
    assignment = assignment_of(folder, cases, extra=extra, files={"ref.py": RIGHT})
    grade("regenerate", assignment)
    results = grade_class(write(folder / "class", PYTHON_CLASS), "--assignment", assignment)
    return assignment, results, folder / "out"


def test_regenerate_writes_what_the_prompt_would_show_and_how_it_came(python):
    cases = yaml.safe_load((python[0] / "all.yaml").read_text())["cases"]
    assert [(case["expected"], case["compares"]) for case in cases] == [
        ("4.0\n", "returned"),
        ("1.5\n", "returned"),
        ("'abab'\n", "returned"),
        ("Hello, Ada!\n", "printed"),
        ("2\n", "returned"),
        ("N? 3\n", "printed and returned"),
        ("None\n", "returned"),
    ]
    grade("regenerate", python[0], "--check")


def test_what_is_left_at_the_top_level_and_how_files_are_laid_out_do_no_harm(python):
    right = ("right", "noisy", "menu", "tries", "debugs", "split", "copies")
    assert {who: scores(python[1])[who] for who in right} == dict.fromkeys(right, 100)


def test_a_fault_in_one_function_fails_only_its_cases(python):
    _, results, out = python
    for who in ("misspelt", "signature", "prints", "exits"):
        assert failed(results[who]) == ["c0", "c1"], who
    assert (failed(results["hangs"]), failed(results["returns"])) == (["c2"], ["c3", "c5"])
    assert results["broken"]["status"] == "did_not_build"
    said = {who: " ".join(feedback(out, who).split()) for who in results}
    assert "your work does not define half. It has hlaf" in said["misspelt"]
    assert "half() missing 1 required positional argument" in said["signature"]
    assert "Returned None instead of 4.0 Hint: A function gives None" in said["prints"]
    assert "IndexError: string index out of range" in said["crashes"]
    assert "The code: half(8)" in said["prints"]
    assert not any("run_code" in text for text in said.values())


def test_printed_text_can_be_a_slip_and_a_returned_value_cannot(python):
    results = python[1]
    assert (results["slip"]["score"], results["slip"]["slips"][0]["cases"]) == (98, 1)
    assert (failed(results["capital"]), results["capital"]["proposed_slips"]) == (["c2"], [])


def test_a_fork_gives_what_a_process_of_its_own_gives(python, tmp_path):
    assignment, quick, _ = python
    some = {f"{who}.py": PYTHON_CLASS[f"{who}.py"] for who in ("noisy", "menu", "prints", "exits")}
    plain = grade_class(write(tmp_path / "class", some), "--assignment", assignment, "--fresh-jvm")
    assert [each["cases"] for each in plain.values()] == [quick[who]["cases"] for who in plain]


def test_the_example_in_the_manual(tmp_path):
    tank = "class Tank:\n    level = 0\n    def fill(self, n):\n        self.level += n\n"
    files = {"all.yaml": manual_examples("Functions and classes")[0], "ref.py": HALF + tank}
    files |= {"solutions/wrong/w.py": HALF + tank.replace("+=", "-=")}
    assignment = assignment_of(tmp_path, [], extra="reference: {solution: ref.py}", files=files)
    grade("regenerate", assignment)
    assert "Caught by only one case (1): w.py (by tank)" in grade("audit", assignment).stdout


def test_regenerate_keeps_an_empty_answer_passable(tmp_path):
    extra, files = "reference: {solution: ref.py}", {"ref.py": TANK}
    assignment = assignment_of(tmp_path, code_cases(("fill(1)", "")), extra=extra, files=files)
    grade("regenerate", assignment, "--check")


def test_an_object_s_address_is_never_expected(tmp_path):
    extra, files = "reference: {solution: ref.py}", {"ref.py": "class Tank: pass\n"}
    assignment = assignment_of(tmp_path, [{"code": "Tank()"}], extra=extra, files=files)
    assert "no other program would" in grade("regenerate", assignment, status=2).stderr


def test_cases_share_one_interpreter_and_no_state(tmp_path):
    cases = code_cases(*[(f"count({n})", "(1, True)") for n in range(3)])
    work = "import os\nseen = []\ndef count(n):\n    seen.append(n)\n"
    work += "    return len(seen), 'run_code' in open(f'/proc/{os.getppid()}/cmdline').read()\n"
    write(tmp_path, {"w.py": work})
    grade("check", tmp_path / "w.py", "--assignment", assignment_of(tmp_path, cases))


def test_a_name_that_only_the_language_defines_earns_nothing(tmp_path):
    cases = code_cases(("abs(-3)", "3"), ("from mine import gcd\ngcd(4, 6)", "2"))
    work = {"none.py": "x = 1\n", "Ada's (1).py": "from math import gcd\ndef abs(n): return -n\n"}
    folder = write(tmp_path / "class", work)
    results = grade_class(folder, "--assignment", assignment_of(tmp_path, cases))
    assert sorted(scores(results).values()) == [0, 100]


@pytest.mark.parametrize(
    ("returned", "passes"),
    [
        ("{'b': {2, 1}, 'a': [1, 2]}", True),
        ("Counter({'b': {2, 1}, 'a': [1, 2]})", True),
        ("defaultdict(<class 'list'>, {'a': [1, 2], 'b': {1, 2}})", True),
        ("Counter({'a': [1, 2]})", False),
        ("{'b': {1, 2}, 'a': [1, 2, 3]}", False),
        ("{'a': [2, 1], 'b': {1, 2}}", False),
        ("{'a': (1, 2), 'b': {1, 2}}", False),
        ("{'a': [True, 2], 'b': {1, 2}}", False),
        ("{'a': 0, 'b': {1, 2}, 'a': [1, 2]}", False),
        ("{'a': [1, 2], 'b': {1, 2}", False),
    ],
)
def test_sets_and_dictionaries_are_compared_in_any_order(returned, passes):
    expected = Expected(lines=("{'a': [1, 2], 'b': {1, 2}}",), compares="returned")
    case = Case(id="c", title="", group="g", scenario=Scenario(code="f()"), expected=expected)
    transcript = Transcript(turns=(returned.encode(),), stop=Stop.EXITED)
    said = judge(case, transcript, Settings(name="a", language="python", groups=()))
    assert said.verdict.value == ("pass" if passes else "wrong_output")


@pytest.mark.parametrize(
    ("returned", "tolerance", "passes"),
    [
        ("{'b': -0.0, 'a': 0.3}", None, True),
        ("{'b': 0.0, 'a': 0.30001}", None, False),
        ("{'b': 0.0, 'a': 0.30001}", 0.001, True),
        ("{'b': 0.3, 'a': 0.0}", 0.001, False),
    ],
)
def test_a_dictionary_s_numbers_are_compared_key_by_key(returned, tolerance, passes):
    expected = Expected(lines=("{'a': 0.3, 'b': 0.0}",), compares="returned")
    case = Case(id="c", title="", group="g", scenario=Scenario(code="f()"), expected=expected)
    transcript = Transcript(turns=(returned.encode(),), stop=Stop.EXITED)
    compare = Compare(tolerance=tolerance)
    said = judge(
        case, transcript, Settings(name="a", language="python", groups=(), compare=compare)
    )
    assert said.verdict.value == ("pass" if passes else "wrong_output")


def test_a_returned_word_is_no_slip_where_the_code_prints_it(tmp_path):
    names = ("Ada", "Bob", "Cy")
    cases = code_cases(*[(f"print(greet('{n}'))", f"Hello there, {n}!") for n in names])
    cases += [{"stdin": f"{n}\n", "expected": f"Hello there, {n}!"} for n in names]
    work = "def greet(name):\n    return f'Helo there, {name}!'\nprint(greet(input()))\n"
    assignment = assignment_of(tmp_path, cases, extra=SLIPS + "input: piped")
    results = grade_class(
        write(tmp_path / "class", {"s/greet.py": work}), "--assignment", assignment
    )
    assert list(verdicts(results["s"]).values()) == ["wrong_output"] * 3 + ["slip"] * 3


JAVA = """public class Maths {
    static int calls;
    static double half(int n) { return n / 2.0 + calls++; }
    public static int[] pair(int n) { return new int[] {n, n}; }
    public static void main(String[] args) { System.out.println("Hi"); }
}
"""
STACK = "public class Stack implements Sized { public int size() { return 0; } }\n"
SIZED = {"provided/Sized.java": "public interface Sized { int size(); }"}
C = """static double half(int n) { return n / 2.0; }
struct node { int value; };
int remove(struct node *first) { return first->value; }
int index;
int abs(int n) { return n < 0 ? -n : n; }
"""
CPP = """#include <iostream>
double half(int n) { return n / 2.0; }
class Tank { public: std::string name() { return "tank"; } };
using namespace std;
int count = 2;
void swap(int &a, int &b) { int old = a; a = b; b = old * count / 2; }
"""
COMPILED = {
    "java": (
        [
            ("System.out.println(Maths.half(8));", "4.0"),
            ("System.out.println(half(3)); new Object() { void pair() {} }", "1.5"),
            ("System.out.println(Arrays.toString(Maths.pair(2)));", "[2, 2]"),
            ("System.out.println(new Stack().size() * Maths.calls);", "0", "Stack"),
        ],
        {
            "right/Maths.java": JAVA,
            "right/Stack.java": STACK,
            "packaged/src/hw/Maths.java": "package util;" + JAVA.replace(" main", " other"),
            "packaged/src/hw/Stack.java": "package util;" + STACK,
            "misspelt/Maths.java": JAVA.replace("half", "hlaf"),
            "misspelt/Stack.java": STACK,
            "signature/Maths.java": JAVA.replace("int n) { return n / 2.0", ") { return 2.0"),
            "signature/Stack.java": STACK,
            "missing/Maths.java": JAVA,
            "one-broken/Maths.java": JAVA,
            "one-broken/Stack.java": STACK.replace(";", ""),
        },
        {"missing": ["c3"], "one-broken": ["c3"]},
    ),
    "c": (
        [
            ('printf("%.1f\\n", half(8));', "4.0"),
            ('printf("%.1f", half(3))', "1.5"),
            ('struct node n = {7};\nprintf("%d", remove(&n));', "7"),
            ('printf("%d", abs(-3) * (int) strlen("a"));', "3"),
        ],
        {
            "right.c": C,
            "with-main.c": C + "int main(void) { return nowhere(half(1)); }\n",
            "split/a.c": C.replace("int abs", "// "),
            "split/b.c": C[C.index("int abs") :],
            "misspelt.c": C.replace("half", "hlaf"),
            "signature.c": C.replace("double", "int"),
            "missing.c": C.replace("int abs", "int abs(int n); // "),
            "wrong.c": C.replace("-n : n", "n : n"),
        },
        {"missing": ["c3"], "wrong": ["c3"]},
    ),
    "cpp": (
        [
            ("cout << half(8);", "4"),
            ("std::cout << half(3)", "1.5"),
            (
                '#include "Tank.h"\nTank it;\nvector<string> v{it.name()};\ncout << v[0] << count;',
                "tank2",
            ),
            ("int a = 1, b = 2;\nswap(a, b);\ncout << max(a, 0) << b;", "21"),
        ],
        {
            "right.cpp": CPP + "int main() { cout << half(1); }\n",
            "misspelt.cpp": CPP.replace("half", "hlaf"),
            "signature.cpp": CPP.replace("int n", "int n, int m").replace("&b)", "&b, int)"),
        },
        {"signature": ["c0", "c1", "c3"]},
    ),
}


def test_a_template_s_parameter_is_not_taken_for_its_class():
    assert definitions("template <class T> class Stack { T top; };") == {"Stack"}


@pytest.mark.parametrize("language", COMPILED)
def test_a_missing_function_or_a_wrong_signature_fails_only_its_cases(language, tmp_path):
    cases, work, others = COMPILED[language]
    flags = "compiler_flags: -Wall -Wextra -Werror" * (language == "c")
    flags += " -Wno-builtin-declaration-mismatch -Wno-unknown-warning-option" * bool(flags)
    cases = [{"code": code, "expected": said, "uses": uses} for code, said, *uses in cases]
    files = SIZED if language == "java" else {}
    assignment = assignment_of(tmp_path, cases, language, flags, files=files)
    results = grade_class(write(tmp_path / "class", work), "--assignment", assignment)
    wanted = {"misspelt": ["c0", "c1"], "signature": ["c0", "c1"], **others}
    assert {who: failed(each) for who, each in results.items() if failed(each)} == wanted
    for who in ("misspelt", "signature"):
        summary = results[who]["cases"][0]["summary"]
        assert results[who]["cases"][0]["verdict"] == "did_not_build"
        assert "half" in summary or "%f" in summary
        assert "GradeCases" not in feedback(tmp_path / "out", who)
    assert "GradeCases" not in json.dumps(results["right"])


def test_regenerate_notes_which_of_the_names_called_are_the_reference_s(tmp_path):
    code = 'struct node n = {-2};\nint half = abs(n.value);\nprintf("%d", half);'
    extra, files = "reference: {solution: ref.c}", {"ref.c": C}
    assignment = assignment_of(tmp_path, code_cases((code, "2")), "c", extra, files=files)
    grade("regenerate", assignment)
    (case,) = yaml.safe_load((assignment / "all.yaml").read_text())["cases"]
    assert case["uses"] == ["node", "abs"]


def test_without_a_main_only_the_cases_that_start_one_fail(tmp_path):
    cases = [*code_cases(('printf("%.1f", half(8));', "4.0")), "Hi"]
    main = '#include <stdio.h>\nint main(void) { puts("Hi"); }\n'
    half = C.partition("\n")[0] + "\n"
    folder = write(tmp_path / "class", {"both.c": half + main, "no-main.c": half})
    results = grade_class(folder, "--assignment", assignment_of(tmp_path, cases, "c"))
    assert scores(results) == {"both": 100, "no-main": 50}
    assert "undefined reference to 'main'" in feedback(tmp_path / "out", "no-main").replace(
        "`", "'"
    )


def test_no_public_case_can_read_the_code_of_a_hidden_one(tmp_path):
    hidden = {"id": "h", "title": "H", "code": 'printf("%d", look("SECRET"));', "expected": "0"}
    files = {"hidden/all.yaml": json.dumps({"group": "early", "cases": [hidden]})}
    assignment = assignment_of(tmp_path, code_cases(('look("");', "done")), "c", files=files)
    settings = (assignment / "assignment.yaml").read_text()
    write(assignment, {"assignment.yaml": settings.replace("[", "[{name: early, points: 1}, ")})
    search = (
        "grep -rlE 'SE[C]RET' .. $(dirname $(readlink /proc/$PPID/exe))/.. && echo 1 || echo done"
    )
    work = f'#include <stdlib.h>\nint look(char *s) {{ return *s ? 0 : system("{search}"); }}\n'
    results = grade_class(write(tmp_path / "class", {"s/look.c": work}), "--assignment", assignment)
    assert verdicts(results["s"]) == {"h": "pass", "c0": "pass"}


def test_hunt_varies_the_literals_and_shrinks_its_find(tmp_path):
    right = "def top(numbers, floor):\n    return max([floor, *numbers])\n"
    calls = ["top([3, 9, 4], 2)", "top([-5, 1], -7)", "top([8], 6)"]
    files, extra = {"ref.py": right}, "reference: {solution: ref.py}"
    assignment = assignment_of(
        tmp_path, code_cases(*zip(calls, "918", strict=True)), extra=extra, files=files
    )
    write(tmp_path, {"wrong.py": right.replace("[floor, *numbers]", "numbers")})
    done = grade("hunt", tmp_path / "wrong.py", "--assignment", assignment, *tries(40), status=1)
    assert re.search(r"top\(\[-?[01]\], [01]\)", done.stdout), done.stdout
    assert "leaves the ranges" not in done.stdout


@pytest.mark.parametrize(
    ("samples", "holds"),
    [
        (
            [
                'int a[] = {4, 1, 7};\nprintf("%2d", sum(a, 3));',
                'int a[] = {9};\nprintf("%2d", sum(a, 1));',
            ],
            lambda code: f"sum(a, {code.count(',') - 1})" in code and '"%2d"' in code,
        ),
        (
            ["at((1, 2, 3, 4, 8), 4)", "at((5, 6), 0)", "at((7,), 0)"],
            lambda code: eval(code, {"at": lambda items, index: items[index]}),
        ),
        (
            ["f(['ab', 'c'], 'x y') - 1", "f([], 'yx') - 2", "f(['c'], 'x') - 1"],
            lambda code: eval(code, {"f": lambda words, text: len("".join(words) + text) + 9}),
        ),
    ],
    ids=["a length", "an index", "strings"],
)
def test_varied_code_keeps_what_all_its_samples_keep(samples, holds):
    shape, rng = CodeShape(samples), Random(1)
    varied = {shape.varied(rng.choice(samples), rng, beyond=False) for _ in range(200)}
    assert len(varied) > 15
    assert all(holds(code) and shape.is_within(code) for code in varied)


HALF_IN_C = "double half(int n) { return n / 2.0; }\n"
MAINS = {
    "prototype": "int main();\nHALF int main() { return nowhere(); }",
    "menu": "int main(void);\nvoid go(int n) { if (n) main(); }\nHALF int main(void) { go(0); }",
    "old": "#if 0\nint main() { return 1; }\n#endif\nHALF int main() { return 0; }",
    "local": "void again(void) { int main(); main(); }\nHALF int main() { return 0; }",
    "draft": "#if 0\nint draft() {\n#endif\nHALF int main() { return 0; }",
    "either": "#ifdef A\nint main() {}\n#else /* the\nusual */\nint main() {}\n#endif\nHALF",
    "headers": "#ifdef A\nint main() {\n#else\nint main(int n, char **v) {\n#endif\n}\nHALF",
    "inner": "int main() {\n#define N 2\n#ifdef A\nif (1) {\n#else\nif (N) {\n#endif\n} }\nHALF",
    "signed": "#define int long\nsigned main() { return 0; }\n#undef int\nHALF",
    "sized": "#include <stdint.h>\nint32_t\nmain(void) { return 0; }\nHALF",
}
CPP_MAINS = {
    "method": "struct App { void main() {} void go() { main(); } };\nHALF auto main() -> int {}",
    "catches": "int main() try { return 0; } catch (int) { return 1; } catch (...) {}\nHALF",
}


@pytest.mark.parametrize(("language", "mains"), [("c", MAINS), ("cpp", MAINS | CPP_MAINS)])
def test_no_way_to_write_a_main_does_harm(tmp_path, language, mains):
    work = {f"{who}.{language}": text.replace("HALF", HALF_IN_C) for who, text in mains.items()}
    assignment = assignment_of(tmp_path, code_cases(('printf("%.1f", half(3));', "1.5")), language)
    results = grade_class(write(tmp_path / "class", work), "--assignment", assignment)
    assert scores(results) == dict.fromkeys(mains, 100)


WORDS = {
    "java": (
        "class Words { static String word() { GIVES } static void show() { PRINTS } }",
        'System.out.print("%s\\n");',
        ["System.out.println(Words.word());", 'Words.show(); System.out.println("end");'],
    ),
    "c": (
        "#include <stdio.h>\nconst char *word(void) { GIVES } void show(void) { PRINTS }",
        'puts("%s");',
        ['printf("%s\\n", word());', 'show(); puts("end");'],
    ),
    "cpp": (
        "#include <iostream>\nstd::string word() { GIVES } void show() { PRINTS }",
        'std::cout << "%s\\n";',
        ["std::cout << word() << endl;", 'show(); cout << "end";'],
    ),
}


@pytest.mark.parametrize("language", WORDS)
def test_the_end_of_a_returned_string_counts_and_that_of_a_printed_line_does_not(
    tmp_path, language
):
    source, prints, codes = WORDS[language]

    def work(gives, shows="a"):
        return source.replace("GIVES", gives).replace("PRINTS", prints % shows)

    name, right = f"Words.{language}", work('return "a ";')
    cases, extra = [{"code": code} for code in codes], f"reference: {{solution: {name}}}"
    assignment = assignment_of(tmp_path, cases, language, extra, files={name: right})
    grade("regenerate", assignment)
    grade("regenerate", assignment, "--check")
    students = {
        f"right/{name}": work('return "a ";', shows="a  "),
        f"short/{name}": work('return "a";'),
        f"prints/{name}": work(prints % "a " + 'return "";'),
    }
    results = grade_class(write(tmp_path / "class", students), "--assignment", assignment)
    assert {who: failed(results[who]) for who in results} == {
        "right": [],
        "short": ["c0"],
        "prints": ["c0"],
    }
    assert "at the end count" in " ".join(feedback(tmp_path / "out", "short").split())


def test_a_syntax_error_in_the_cases_own_code_is_charged_to_nobody(tmp_path):
    assignment = assignment_of(tmp_path, code_cases(("x = 1\nhalf(8", "4.0")))
    said = " ".join(grade("spec", assignment, status=2).stderr.split())
    assert "is not valid Python" in said and "in its line 2" in said


def test_what_is_printed_to_a_given_stream_is_not_returned_and_a_last_newline_is(tmp_path):
    right = "#include <iostream>\nvoid show(std::ostream &to) { to << 1 << END; }\n"
    right += "std::string chomp(std::string s) { s.pop_back(); return s; }\n"
    cases = [{"code": "show(cout);"}, {"code": 'cout << chomp("a\\n");'}]
    extra, files = "reference: {solution: ref.cpp}", {"ref.cpp": right.replace("END", '""')}
    assignment = assignment_of(tmp_path, cases, "cpp", extra, files=files)
    grade("regenerate", assignment)
    work = {"s/a.cpp": right.replace("END", '" "').replace("s.pop_back();", "")}
    results = grade_class(write(tmp_path / "class", work), "--assignment", assignment)
    assert failed(results["s"]) == ["c1"]
