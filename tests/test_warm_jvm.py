"""One JVM per submission must give the verdicts of one JVM per case."""

import subprocess
from contextlib import nullcontext

import pytest
from helpers import (
    JAVA_BODY,
    ROOT,
    assignment_of,
    grade_class,
    greeting,
    java,
    jdk,
    piped_cases,
    verdicts,
    write,
)
from hypothesis import given
from hypothesis import strategies as st

from grader._authoring.reference_sources import read_solution
from grader._comparing.judging import judge
from grader._grading.built_submission import open_submission
from grader._grading.case_runner import CaseRunner
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.planning import open_assignment
from grader._grading.worker import open_worker
from grader._intake.submission import Sources
from grader._languages.java.class_file import ClassFile, MalformedClassError, Member
from grader._running.invocation import Invocation
from grader._sandbox import resident
from grader._sandbox.transcript import Stop, Transcript

ASK = 'System.out.println("Name?"); String name = new Scanner(System.in).nextLine();'
GREET = 'System.out.println("Hello, " + name + "!");'
PAUSE = "try { Thread.sleep(300); } catch (InterruptedException e) {}"
DEEP = "static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }"
# The body of main, other members, the verdict on the second case, and whether it may stay warm.
AWKWARD = {
    "Statics": ("if (runs++ > 0) return;" + JAVA_BODY, "static int runs;", "pass", True),
    "ExitInTry": (f'try {{ {JAVA_BODY} System.exit(1); }} catch (Exception t) {{ System.out.println("c"); }} finally {{ System.out.println("f"); }}', "", "pass", True),
    "ExitByReference": (JAVA_BODY + 'java.util.function.IntConsumer e = System::exit; e.accept(0); System.out.println("x");', "", "pass", True),
    "ClosesStreams": (JAVA_BODY + "System.in.close(); System.out.close();", "", "pass", True),
    "ReadsClosed": ("System.in.close();" + JAVA_BODY, "", "crash", True),
    "Unflushed": (ASK + 'new PrintWriter(System.out).println("Hello, " + name + "!");', "", "ended_early", True),
    "CatchesMidRead": (JAVA_BODY + 'while (true) try { System.in.read(); } catch (Exception t) { System.out.println("x"); }', "", "waiting_for_input", True),
    "ByteByByte": ('System.out.println("Name?"); String name = ""; for (int c; (c = System.in.read()) != 10;) name += (char) c;' + GREET, "", "pass", True),
    "LoopsOnce": (ASK + 'while (name.equals("Ada")) {}' + GREET, "", "pass", True),
    "Deep": ("deep(40000);" + JAVA_BODY, DEEP, "pass", False),
    "TooDeep": ("deep(-1);" + JAVA_BODY, DEEP, "crash", False),
    "BadInitialiser": (JAVA_BODY, 'static int n = Integer.parseInt("x");', "crash", True),
    "LeavesAFile": ('if (!new File("seen").createNewFile()) return;' + JAVA_BODY, "", "pass", True),
    "Property": ('if (System.setProperty("seen", "1") != null) return;' + JAVA_BODY, "", "pass", False),
    "Threaded": (f"new Thread(() -> {{ {PAUSE} {JAVA_BODY} }}).start();", "", "pass", False),
    "Joins": (ASK + f"Thread t = new Thread(() -> {{ {GREET} }}); t.start(); t.join();", "", "pass", True),
    "OwnStack": (ASK + f'Thread t = new Thread(null, () -> {{ {GREET} }}, "t", 400000); t.start(); t.join();', "", "pass", False),
    "ManyThreads": (f"Thread[] all = new Thread[90]; for (int i = 0; i < 90; i++) (all[i] = new Thread(() -> {{ {PAUSE} }})).start(); for (Thread t : all) t.join();" + JAVA_BODY, "", "crash", False),
    "Outlived": (JAVA_BODY + f'new Thread(() -> {{ {PAUSE} System.out.println("x"); }}).start();', "", "wrong_output", False),
    "Hook": (ASK + f"Runtime.getRuntime().addShutdownHook(new Thread(() -> {{ {GREET} }}));", "", "pass", False),
    "Reflects": (JAVA_BODY + 'System.class.getMethod("exit", int.class).invoke(null, 0);', "", "pass", False),
    "Subprocess": ('new ProcessBuilder("clear").inheritIO().start().waitFor();' + JAVA_BODY, "", "pass", True),
    "OtherSubprocess": ('new ProcessBuilder("echo", "Name?").inheritIO().start().waitFor(); String name = new Scanner(System.in).nextLine();' + GREET, "", "pass", False),
    "Mentions": ('if (args.length > 5) { new Thread(() -> {}).start(); javax.swing.JOptionPane.showMessageDialog(new javax.swing.JFrame(), "x"); }' + JAVA_BODY, "", "pass", True),
    "Ordinary": ('java.util.logging.Logger.getLogger("a").fine(System.getProperty("os.name")); Thread.sleep(200);' + JAVA_BODY + "Runtime.getRuntime().exit(0);", "", "pass", True),
    "ClosedConsole": ('var c = System.console(); System.in.close(); String name = c.readLine("Name?");' + GREET, "", "crash", False),
    "Logs": ('java.util.logging.Logger.getLogger("a").setLevel(null);' + JAVA_BODY, "", "pass", False),
    "TimesASleep": ("long t = System.nanoTime(); Thread.sleep(60); if (System.nanoTime() - t < 5e7) return;" + JAVA_BODY, "", "pass", True),
    "Inherits": (JAVA_BODY + "Late.sleep(1);", "static class Late extends Thread {}", "pass", False),
    "JoinsInOrder": ('StringBuilder b = new StringBuilder("a"); if (!("" + b + b.append("b")).equals("aab")) return;' + JAVA_BODY, "", "pass", True),
    "NewLocale": ("if (Locale.getDefault() == Locale.FRANCE) return; Locale.setDefault(Locale.FRANCE);" + JAVA_BODY, "", "pass", False),
    "CatchesOverflow": ("try { deep(30000); } catch (Throwable t) { return; }" + JAVA_BODY, DEEP, "pass", False),
    "ExitsInFinally": (f"try {{ deep(30000); {JAVA_BODY} }} finally {{ System.exit(0); }}", DEEP, "pass", False),
    "EnumKeys": ("Map<Side, Integer> m = new HashMap<>(); m.put(Side.A, 1); m.keySet();" + JAVA_BODY, "enum Side { A }", "pass", False),
    "ObjectsInASet": ("Set<int[]> s = new HashSet<>(); s.add(new int[1]); new ArrayList<>(s);" + JAVA_BODY, "", "pass", False),
    "ShuffledKeys": ('Map.of("a", 1, "b", 2).toString();' + JAVA_BODY, "", "pass", False),
    "ShowsAHash": ("new Object().hashCode();" + JAVA_BODY, "", "pass", False),
    "ValueKeys": ('HashMap<String, Set<Integer>> m = new HashMap<>(); m.put("a", new HashSet<>(List.of(1))); m.toString();' + JAVA_BODY, "", "pass", True),
    "LooksUpEnums": ("Set<Side> s = new HashSet<>(); s.add(Side.A); s.contains(Side.A);" + JAVA_BODY, "enum Side { A }", "pass", True),
    "Console": ('String name = System.console().readLine("Name?");' + GREET, "", "pass", True),
}  # fmt: skip
SOURCES = {
    f"{name}.java": java(body, name, members, "import java.io.*; import java.util.*;")
    for name, (body, members, _, _) in AWKWARD.items()
}


BOTH_JDKS = [17, pytest.param(25, marks=pytest.mark.exhaustive)]


def both_ways(worker, job, cases):
    """The cases judged on the quick runner, how many of them were warm, and each on its own JVM."""
    prepare_for(worker, job, prove=False)
    with open_submission(worker, job) as built:
        program = built.entry_point.program
        with built.open_runner(program) as runner:
            invocations = [built.invocation_for(program, case) for case in cases]
            quick = [runner.run(each) for each in invocations]
            # A case that left the warm path has had a JVM of its own already.
            plain = [
                runner.run(each, shortcuts=False) if transcript.by_shortcut else transcript
                for each, transcript in zip(invocations, quick, strict=True)
            ]
        assert not any(each.by_shortcut for each in plain)
        judged = [list(map(built.judge, cases, transcripts)) for transcripts in (quick, plain)]
    summaries = [[(each.verdict.value, each.summary) for each in way] for way in judged]
    return summaries[0], sum(each.by_shortcut for each in quick), summaries[1]


@pytest.mark.parametrize("version", BOTH_JDKS)
def test_awkward_programs_fare_the_same_both_ways(tmp_path, monkeypatch, version):
    monkeypatch.setenv("JAVA_HOME", jdk(version)["JAVA_HOME"])
    greet = open_assignment(str(greeting(tmp_path, "java", extra="limits: {cpu_seconds: 1}")))
    with open_worker([greet]) as worker:
        for name, (_, _, verdict, may_stay_warm) in AWKWARD.items():
            sources = Sources({f"{name}.java": SOURCES[f"{name}.java"]})
            job = Job(suite=greet.suite, sources=sources, language="java")
            quick, warm_cases, plain = both_ways(worker, job, greet.cases)
            assert (name, quick, quick[1][0]) == (name, plain, verdict)
            assert (name, warm_cases) == (name, 2 if may_stay_warm and name != "LoopsOnce" else 0)


# What a program does after its first line of piped input, and whether it may stay warm.
PIPED = {
    "both streams": ('System.out.print("a"); System.err.print("b"); System.out.print("é");', True),
    "past the end": ("while (true) in.nextLine();", True),
    "available": ("System.out.print(System.in.available() + \" \" + System.in.read()); System.exit(3);", True),
    "closes": ('System.out.close(); System.err.print("b"); System.in.close(); System.in.read();', True),
    "floods": ('while (true) System.out.print("a");', False),
    "console": ("System.out.print(System.console());", False),
}  # fmt: skip


@pytest.mark.parametrize("version", BOTH_JDKS)
def test_piped_input_gives_the_same_transcript_both_ways(tmp_path, monkeypatch, version):
    monkeypatch.setenv("JAVA_HOME", jdk(version)["JAVA_HOME"])
    choices = "".join(f'if (way.equals("{way}")) {{ {code} }}' for way, (code, _) in PIPED.items())
    body = f"var in = new java.util.Scanner(System.in); String way = in.nextLine(); {choices}"
    greet = open_assignment(str(greeting(tmp_path, "java")))
    job = Job(suite=greet.suite, sources=Sources({"Main.java": java(body)}), language="java")
    tried = [(way, way == "closes") for way in PIPED]
    invocations = [Invocation(piped=f"{way}\n{'x' * 9000}".encode(), errors_apart=apart) for way, apart in tried]  # fmt: skip
    with open_worker([greet]) as worker:
        prepare_for(worker, job, prove=False)
        with open_submission(worker, job) as built, built.open_runner(built.build.programs[0]) as runner:  # fmt: skip
            quick = [runner.run(each) for each in invocations]
            plain = [runner.run(each, shortcuts=False) for each in invocations]
    assert [each.by_shortcut for each in quick] == [stays for _, stays in PIPED.values()]
    for one, other in zip(quick, plain, strict=True):
        assert (one.text, one.stop, one.exit_status) == (other.text, other.stop, other.exit_status)


@pytest.mark.parametrize(
    ("version", "students", "step"),
    [
        (17, ["ada", "ivo"], 14),
        (25, ["chen"], 25),
        *(pytest.param(version, None, 1, marks=pytest.mark.exhaustive) for version in (17, 25)),
    ],
)
def test_samples_fare_the_same_both_ways(monkeypatch, version, students, step):
    monkeypatch.setenv("JAVA_HOME", jdk(version)["JAVA_HOME"])
    game, folder = open_assignment("game"), ROOT / "submissions/game"
    with open_worker([game]) as worker:
        for student in students or sorted({path.name for path in folder.iterdir()} - {"hana"}):
            job = Job(
                suite=game.suite, sources=read_solution(folder / student, None), language="java"
            )
            quick, warm_cases, plain = both_ways(worker, job, game.cases[::step])
            assert quick == plain
            assert warm_cases == len(quick), student


@pytest.mark.parametrize("call", ["work.run();", "var t = new Thread(work); t.start(); t.join();"])
def test_a_real_overflow_does_not_cost_a_case_that_is_only_deep(tmp_path, call):
    cases = piped_cases({-1: 0, 5: 5, 30000: 30000})
    assignment = assignment_of(tmp_path, cases, "java", "input: piped")
    read = "int n = new java.util.Scanner(System.in).nextInt();"
    body = f"{read} Runnable work = () -> System.out.println(deep(n)); {call}"
    work = write(tmp_path / "class", {"ada/Main.java": java(body, members=DEEP)})
    result = grade_class(work, "--assignment", assignment)["ada"]
    assert verdicts(result) == {"c0": "crash", "c1": "pass", "c2": "pass"}


def test_files_that_earlier_cases_left_open_fail_no_case(tmp_path):
    greet = open_assignment(str(greeting(tmp_path, "java")))
    body = 'while (kept.size() < 400) kept.add(new FileWriter("f"));' + JAVA_BODY
    source = java(body, members="static List<Writer> kept = new ArrayList<>();", head="import java.io.*; import java.util.*;")  # fmt: skip
    job = Job(suite=greet.suite, sources=Sources({"Main.java": source}), language="java")
    with open_worker([greet]) as worker:
        assert both_ways(worker, job, greet.cases * 2)[:2] == ([("pass", "")] * 4, 3)


def test_fresh_jvm_turns_the_shortcut_off(tmp_path):
    greet = open_assignment(str(greeting(tmp_path, "java")))
    job = Job(suite=greet.suite, sources=Sources({"Main.java": java()}), language="java")
    with open_worker([greet], shortcuts=False) as worker:
        assert both_ways(worker, job, greet.cases)[:2] == ([("pass", "")] * 2, 0)


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("classes"), SOURCES)
    subprocess.run([jdk(25)["JAVA_HOME"] + "/bin/javac", *SOURCES], cwd=folder, check=True)
    return {path.stem: path.read_bytes() for path in folder.glob("*.class")}


def test_a_running_compiler_builds_what_a_fresh_one_does(tmp_path):
    greet = open_assignment(str(greeting(tmp_path, "java")))
    helper, user = "class Helper { static int n; }", java("Helper.n++;")
    programs = [
        {"Main.java": user, "Helper.java": helper},
        {"Main.java": user},
        {"Main.java": java("int é = 1")},
    ]

    def builds(worker):
        for files in programs:
            job = Job(suite=greet.suite, sources=Sources(files), language="java")
            prepare_for(worker, job, prove=False)
            with open_submission(worker, job) as built:
                yield built.build

    with open_worker([greet], shortcuts=False) as worker:
        fresh = list(builds(worker))
    with open_worker([greet]) as worker:
        assert list(builds(worker)) == fresh
        (server,) = resident._own.by_key.values()
        assert server._builds == 3
        server._compiler.sandbox.stop()
        assert list(builds(worker)) == fresh
    assert [bool(build.programs) for build in fresh] == [True, False, False]


def test_redirecting_changes_one_member_and_nothing_else(classes):
    before, exit_ = ClassFile(classes["ExitInTry"]), Member("java/lang/System", "exit", "(I)V")
    after = ClassFile(before.redirected({exit_: "a/B"}, {}))
    assert set(before.uses) ^ set(after.uses) == {exit_, Member("a/B", "exit", "(I)V")}
    assert after.methods == before.methods


@given(st.data())
def test_a_damaged_class_file_is_read_or_refused(classes, data):
    whole = classes["ExitByReference"]
    at = data.draw(st.integers(0, len(whole)))
    damaged = (
        whole[:at]
        + data.draw(st.binary(max_size=3))
        + whole[at + data.draw(st.integers(0, 9999)) :]
    )
    try:
        assert isinstance(ClassFile(damaged).name, str)
    except MalformedClassError:
        assert damaged != whole


def test_a_failure_that_a_fresh_jvm_does_not_confirm_redoes_everything(tmp_path):
    class LyingWhenWarm:
        def run(self, invocation, *, shortcuts=True):
            (name,) = invocation.typed
            # Warm, Ada fails and Bob passes. The truth is the other way round.
            said = f"Hello, {name}!" if (name == "Ada") != shortcuts else "No"
            turns = (b"Name?", said.encode())
            return Transcript(turns=turns, stop=Stop.EXITED, by_shortcut=shortcuts)

    greet = open_assignment(str(greeting(tmp_path, "java")))
    runner = CaseRunner(
        Job(suite=greet.suite, sources=Sources({}), language="java"),
        {},
        lambda case: Invocation(typed=case.scenario.stdin),
        lambda case, transcript: judge(case, transcript, greet.settings),
        lambda _: nullcontext(LyingWhenWarm()),
    )
    assert [each.failed for each in runner.run(greet.cases)] == [False, True]
