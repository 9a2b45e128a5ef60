"""An interactor plays the other side of a case, and only the one who is at fault is blamed."""

import io
import json
import zipfile
from contextlib import contextmanager
from dataclasses import replace

import msgspec
import pytest
from helpers import (
    SLIPS,
    assignment_of,
    cpp,
    feedback,
    grade,
    grade_class,
    grade_here,
    java,
    manual_examples,
    verdicts,
    write,
)

from grader._base.errors import HarnessError
from grader._course.assignment import load_assignment
from grader._grading import interactor
from grader._grading.built_submission import open_submission
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import open_worker
from grader._intake.submission import Sources
from grader._mistakes.examples import example

# Each case's input is what this interactor does, and each case's argument what the program does.
PRELUDE = (
    "import os, sys, time\nfrom sys import exit\nread = sys.stdin.readline\n"
    "def say(*words, **more): print(*words, **more, flush=True)\n"
)
OBEDIENT = PRELUDE + "exec(open(sys.argv[1]).read())\n"
PROGRAM = PRELUDE + "exec(sys.argv[1])\n"
SETTINGS = "format: 3\ninteractor: play.py\n"
LIMITS = "limits: {wall_seconds: 0.3, output_kb: 16}\n"
ONE_TURN = "ok = read() == '1\\n'; print('yes' if ok else 'no'); exit(42 if ok else 43)"
TO_THE_END = "exit(42 if sys.stdin.read() == '1\\n' else 43)"


@contextmanager
def player(folder, extra, *, portable=False):
    case = {"stdin": "", "arguments": ["pass"]}
    files = {"play.py": OBEDIENT}
    loaded = load_assignment(assignment_of(folder, [case], "python", SETTINGS + extra, files))
    job = Job(suite=loaded.suite, sources=Sources({"main.py": PROGRAM}), language="python")
    with open_worker([loaded]) as worker:
        worker.setup = replace(worker.setup, job_control=portable)
        prepare_for(worker, job, prove=False)
        with open_submission(worker, job) as built:
            program, (first,) = built.build.programs[0], loaded.cases

            def play(staff, student, **expected):
                scenario = replace(first.scenario, stdin=(staff,), arguments=(student,))
                case = replace(
                    first, scenario=scenario, expected=replace(first.expected, **expected)
                )
                return built.run(program, [case])[0]

            play.settings = loaded.settings
            yield play


@pytest.fixture(scope="module")
def typed(tmp_path_factory):
    with player(tmp_path_factory.mktemp("typed"), LIMITS) as play:
        yield play


@pytest.fixture(scope="module")
def piped(tmp_path_factory):
    with player(tmp_path_factory.mktemp("piped"), LIMITS + "input: piped") as play:
        yield play


@pytest.fixture(params=["typed", "piped"])
def play(request):
    return request.getfixturevalue(request.param)


def verdict(judged):
    return judged.judgement.verdict.value


RULES = {
    "right": (ONE_TURN, "say(1); assert input() == 'yes'", "pass"),
    "wrong": (ONE_TURN, "say(2); input()", "wrong_output"),
    "the last answer unread": (ONE_TURN, "say(1)", "pass"),
    "printing to one that has ended": (ONE_TURN, "say(1); input(); say('bye')", "pass"),
    "reading to the end": (ONE_TURN, "say(1); assert sys.stdin.read() == 'yes\\n'", "pass"),
    "stderr": (ONE_TURN, "say('debug', file=sys.stderr); say(1)", "pass"),
    "ending early": (ONE_TURN, "pass", "wrong_output"),
    "a crash first": (ONE_TURN, "1 / 0", "crash"),
    "a crash after acceptance": (ONE_TURN, "say(1); input(); input()", "crash"),
    "a crash after rejection": (ONE_TURN, "say(2); 1 / 0", "wrong_output"),
    "a hang": (ONE_TURN, "time.sleep(99)", "time_limit"),
    "a hang after acceptance": (ONE_TURN, "say(1); time.sleep(99)", "time_limit"),
    "a flood": (TO_THE_END, "while True: say('x' * 99)", "output_limit"),
    "both wait": (ONE_TURN, "input()", "waiting_for_input"),
    "a slow interactor": ("time.sleep(0.7); " + ONE_TURN, "say(1); input()", "pass"),
    "several lines first": (
        "print('2\\n3'); exit(42 + (read() != '5\\n'))",
        "say(int(input()) + int(input()))",
        "pass",
    ),
    "an answer from another thread": (
        "import threading; threading.Thread(target=os.read, args=(0, 1), daemon=True).start(); "
        "sum(range(3_000_000)); say('hi'); os._exit(42)",
        "input()",
        "pass",
    ),
    "a guess from another thread": (
        ONE_TURN,
        "import threading; threading.Thread(target=lambda: (sum(range(3_000_000)), say(1))).start()"
        "; input()",
        "pass",
    ),
    "both wait, with threads": (
        ONE_TURN,
        "import threading; threading.Thread(target=time.sleep, args=(99,)).start(); input()",
        "waiting_for_input",
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_who_is_blamed(play, rule):
    staff, student, wanted = RULES[rule]
    assert verdict(play(staff, student)) == wanted


@pytest.mark.exhaustive
@pytest.mark.parametrize("mode", ["typed", "piped"])
def test_the_same_by_job_control(tmp_path, mode):
    with player(tmp_path, f"{LIMITS}input: {mode}", portable=True) as play:
        for rule, (staff, student, wanted) in RULES.items():
            if "thread" not in rule:  # job control stops all threads together
                assert verdict(play(staff, student)) == wanted, rule


@pytest.mark.parametrize(
    ("staff", "student", "told"),
    [
        ("exit(0)", "input()", "It exited with 0"),
        ("read(); 1 / 0", "say(1); input(); input()", "Crashed: ZeroDivisionError"),
        ("input()", "pass", "Crashed: EOFError"),
        ("time.sleep(99)", "input()", "Did not finish in time"),
    ],
)
def test_a_fault_of_the_interactor_is_ours(play, monkeypatch, staff, student, told):
    quick = msgspec.structs.replace(interactor.LIMITS, wall_seconds=0.4)
    monkeypatch.setattr(interactor, "LIMITS", quick)
    with pytest.raises(HarnessError, match=f"interactor play.py failed on case 'c0'. {told}"):
        play(staff, student)


def test_what_else_a_case_demands(play):
    assert verdict(play(ONE_TURN, "say(1); exit(3)", exit_status=0)) == "wrong_exit_status"
    assert verdict(play(ONE_TURN, "exit(3)", exit_status=0)) == "wrong_exit_status"
    assert verdict(play(ONE_TURN, "say(2); exit(3)", exit_status=0)) == "wrong_output"
    assert verdict(play(TO_THE_END, "say(1); input()", ends="either")) == "pass"
    assert verdict(play(TO_THE_END, "input()", ends="either")) == "waiting_for_input"
    assert verdict(play(TO_THE_END, "say(1); input()")) == "waiting_for_input"


def test_the_dialogue_is_shown_as_it_went(play):
    judged = play("read(); print('a\\nb'); read(); exit(43)", "say(1); input(); input(); say(2)")
    shown = example(judged, play.settings)
    assert shown.earlier == ((False, "1"), (True, "a"), (True, "b"))
    assert (shown.actual, shown.piped) == (("2",), None)


def test_the_program_sees_nothing_of_the_interactor(typed):
    staff = "print(os.getcwd()); exit(42 + (read().strip() != open('answer').read().strip()))"
    student = "print(os.listdir(), os.access(input() + '/input', os.R_OK))"
    assert verdict(typed(staff, student, lines=("['main.py'] False",))) == "pass"


@pytest.mark.parametrize(
    "staff",
    [
        "read(); print(5); exit(42 + (read() != '10\\n'))",
        "print(5); exit(42 + (read() != 'Number? 10\\n'))",
        "print(5); read(); exit(42 + (read() != '10\\n'))",
        "os.read(0, 99); print(5, end=''); exit(42 + (read() != '10\\n'))",
    ],
    ids=["waits for the prompt", "as on a pipe", "as on a screen", "types no newline"],
)
def test_a_prompt_with_no_newline(typed, staff):
    assert verdict(typed(staff, "print(2 * int(input('Number? ')))")) == "pass"
    assert verdict(typed(staff, "print(3 * int(input('Number? ')))")) == "wrong_output"


def test_the_interactor_reads_what_a_terminal_shows_and_no_colour_codes(typed):
    student = "print(f'\\033[1m{2 * int(input())}\\033[0m')"
    assert verdict(typed("print(5); exit(42 + (read() != '10\\n'))", student)) == "pass"


def test_free_prompts_are_kept_from_the_interactor(tmp_path, typed):
    staff, student = "print(5); exit(42 + (read() != '10\\n'))", "print(2 * int(input('N: ')))"
    assert verdict(typed(staff, student)) == "wrong_output"
    with player(tmp_path, "compare: {prompts: any}") as play:
        assert verdict(play(staff, student)) == "pass"


def test_pipes_are_as_in_kattis(typed, piped):
    unflushed = piped(ONE_TURN, "print(1); read()")
    assert verdict(unflushed) == "waiting_for_input"
    assert "flush" in unflushed.judgement.hint
    assert verdict(typed(ONE_TURN, "print(1); read()")) == "pass"
    long_line = "print('x' * 300_000); exit(42 + (read() != '300000\\n'))", "say(len(input()))"
    assert verdict(piped(*long_line)) == "pass"
    with pytest.raises(HarnessError, match="input: piped"):
        typed(*long_line)


BEGINNER = """int low = 1, high = 100; char said[20];
for (;;) {
    int guess = GUESS;
    printf("Is it %d? ", guess);
    scanf("%19s", said);
    if (said[0] == 'c') return 0;
    if (said[0] == 'h') low = guess + 1; else high = guess - 1;
}"""


@pytest.fixture
def guess(tmp_path):
    settings, cases = manual_examples("An interactor")
    (play,) = manual_examples("An interactor", "python")
    files = {"assignment.yaml": settings + SLIPS, "games.yaml": cases, "play.py": play}
    files["hidden/games.yaml"] = "group: games\ncases: [{id: high, title: Secret, stdin: '87'}]"
    return write(tmp_path / "guess", files)


def test_the_manuals_example(guess, tmp_path):
    ways = {"ada": "(low + high) / 2", "bob": "high"}
    work = {f"{who}/main.c": cpp(BEGINNER.replace("GUESS", way)) for who, way in ways.items()}
    folder = write(tmp_path / "class", work)
    note = 'open(sys.argv[3] + "judgemessage.txt", "w").write("for staff")\nsys.exit(43)'
    play = (guess / "play.py").read_text().replace("sys.exit(43)", note)
    write(guess, {"play.py": play})
    results = grade_class(folder, "--assignment", guess)
    assert (results["ada"]["score"], results["bob"]["score"]) == (100, 0)
    assert results["bob"]["cases"][0]["for_staff"] == "for staff"
    told = feedback(tmp_path / "out", "bob", "guess")
    assert "No right guess among the first seven." in told
    assert "     Is it 100?\n   > lower\n     Is it 99?\n" in told
    assert "for staff" not in told
    assert "87" not in told
    write(guess, {"play.py": play.replace("range(7)", "range(99)")})
    assert grade_class(folder, "--assignment", guess)["bob"]["score"] == 100


def test_code_cases_are_not_played_and_there_are_no_slips(tmp_path):
    staff = "exit(42 + (read() != open('answer').read()))"
    cases = [{"stdin": staff, "expected": "Good morning"}, {"code": "half(8)", "expected": "4"}]
    folder = assignment_of(tmp_path, cases, "python", SETTINGS + SLIPS, {"play.py": OBEDIENT})
    source = "def half(n): return n // 2\nif __name__ == '__main__': print('Good mornin')\n"
    work = write(tmp_path / "ada", {"main.py": source})
    said = grade("check", work, "--assignment", folder, "--json", status=1).stdout
    (result,) = json.loads(said)["submissions"]
    assert verdicts(result) == {"c0": "wrong_output", "c1": "pass"}
    assert not result["slips"]


@pytest.mark.exhaustive
def test_java_on_both_sides(tmp_path):
    scanner = "var in = new java.util.Scanner(System.in);"
    staff = "in.nextLine(); System.out.println(5); System.exit(in.nextInt() == 10 ? 42 : 43);"
    files = {"judge/Main.java": java(scanner + staff)}
    folder = assignment_of(tmp_path, [{"stdin": ""}], "java", "interactor: judge", files)
    right = 'System.out.print("Number? "); System.out.println(2 * in.nextInt());'
    work = {"ada/Main.java": java(scanner + right), "bob/Main.java": java(scanner + "in.next();")}
    results = grade_class(write(tmp_path / "class", work), "--assignment", folder)
    assert verdicts(results["ada"]) == {"c0": "pass"}
    assert verdicts(results["bob"]) == {"c0": "waiting_for_input"}


@pytest.mark.parametrize(
    ("problem", "place"),
    [
        ("validation: custom interactive", "output_validators/play"),
        pytest.param("type: interactive", "output_validator", marks=pytest.mark.exhaustive),
    ],
)
def test_an_interactive_kattis_problem_imports(tmp_path, problem, place):
    staff = "print(open(sys.argv[1]).read(), sys.argv[4]); exit(42 + (read() != '12\\n'))"
    files = {
        "problem.yaml": problem,
        f"{place}/play.py": PRELUDE + staff,
        "data/sample/1.interaction": "<3 4\n>12\n",
        "submissions/accepted/a.py": "a, b = map(int, input().split()); print(a * b)",
        "submissions/wrong_answer/w.py": "print(int(input()[0]) * 4)",
    }
    for group, (given, flag) in {"a": ("3", "4"), "b": ("2", "6")}.items():
        own = {"1.in": given, "1.ans": "", "testdata.yaml": f"output_validator_flags: '{flag}'"}
        files |= {f"data/secret/{group}/{name}": text for name, text in own.items()}
    said = grade_here("init", tmp_path / "a", "--from", write(tmp_path / "package", files)).stdout
    assert "1.interaction" in said
    assert "No survivors, and no right" in grade("audit", tmp_path / "a", "--jobs", 1).stdout


def test_the_kit_holds_the_interactor_and_says_so(guess, tmp_path):
    assert "holds the interactor" in grade_here("kit", guess, "-o", tmp_path / "kit.zip").stdout
    with zipfile.ZipFile(tmp_path / "kit.zip") as kit:
        wheel = kit.read(next(name for name in kit.namelist() if name.endswith(".whl")))
        assert b"interactor plays the other side" in kit.read("guess-kit/SPEC.md")
    assert "grader/_assignments/guess/play.py" in zipfile.ZipFile(io.BytesIO(wheel)).namelist()


@pytest.mark.parametrize(
    ("old", "new", "command", "told"),
    [
        ("play.py", "lost.py", "spec", "the interactor 'lost.py' is no file"),
        ("play.py", "provided/play.py", "spec", "programs can read provided/"),
        ("play.py", "hidden/games.yaml", "kit", "A kit must hold the interactor"),
        ("groups", "compare: {checker: play.py}\ngroups", "spec", "Remove the checker"),
        ("", "", "record", "cannot make cases"),
        ("", "", "generate", "cannot make cases"),
    ],
)
def test_what_cannot_work_is_refused(guess, old, new, command, told):
    write(guess, {"assignment.yaml": (guess / "assignment.yaml").read_text().replace(old, new)})
    assert told in " ".join(grade_here(command, guess, status=2).stderr.split())


@pytest.mark.exhaustive
def test_many_turns_and_a_program_that_polls(tmp_path):
    staff = "for n in range(5000): print(n); assert int(read()) == n\nexit(42)"
    polling = "import select; say(1); select.select([0], [], []); input()"
    with player(tmp_path / "p", "input: piped") as play:
        assert verdict(play(staff, "for _ in range(5000): say(input())")) == "pass"
        assert verdict(play(ONE_TURN, polling)) == "pass"
    with player(tmp_path / "t", "limits: {wall_seconds: 1}") as play:
        assert verdict(play(ONE_TURN, polling)) == "pass"
