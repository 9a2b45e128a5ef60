"""One JVM per submission must give the verdicts of one JVM per case."""

import subprocess
from contextlib import nullcontext
from dataclasses import replace

import pytest
from helpers import JAVA_BODY, ROOT, grade_class, greeting, java, jdk, verdicts, write
from hypothesis import given
from hypothesis import strategies as st

from grader._build.class_file import ClassFile, MalformedClassError, Member
from grader._build.java_allow_list import can_stay_warm
from grader._pipeline.planning import open_assignment
from grader._pipeline.trial import Record, try_cases
from grader._run.transcript import End, Transcript
from grader._suite.case_text import new_file

ASK = 'System.out.println("Name?"); String name = new Scanner(System.in).nextLine();'
GREET = 'System.out.println("Hello, " + name + "!");'
DEEP = "static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }"
# The body of main, other members, the verdict on the second case, and whether it may stay warm.
AWKWARD = {
    "Statics": ("if (runs++ > 0) return;" + JAVA_BODY, "static int runs;", "pass", True),
    "ExitInTry": (f'try {{ {JAVA_BODY} System.exit(1); }} catch (Throwable t) {{ System.out.println("c"); }} finally {{ System.out.println("f"); }}', "", "pass", True),
    "ExitByReference": (JAVA_BODY + 'java.util.function.IntConsumer e = System::exit; e.accept(0); System.out.println("x");', "", "pass", True),
    "ClosesStreams": (JAVA_BODY + "System.in.close(); System.out.close();", "", "pass", True),
    "ReadsClosed": ("System.in.close();" + JAVA_BODY, "", "crash", True),
    "Unflushed": (ASK + 'new PrintWriter(System.out).println("Hello, " + name + "!");', "", "ended_early", True),
    "CatchesMidRead": (JAVA_BODY + 'while (true) try { System.in.read(); } catch (Throwable t) { System.out.println("x"); }', "", "waiting_for_input", True),
    "ByteByByte": ('System.out.println("Name?"); String name = ""; for (int c; (c = System.in.read()) != 10;) name += (char) c;' + GREET, "", "pass", True),
    "LoopsOnce": (ASK + 'while (name.equals("Ada")) {}' + GREET, "", "pass", True),
    "Deep": ("deep(40000);" + JAVA_BODY, DEEP, "pass", True),
    "TooDeep": ("deep(-1);" + JAVA_BODY, DEEP, "crash", True),
    "BadInitialiser": (JAVA_BODY, 'static int n = Integer.parseInt("x");', "crash", True),
    "LeavesAFile": ('if (!new File("seen").createNewFile()) return;' + JAVA_BODY, "", "pass", True),
    "Property": ('if (System.setProperty("seen", "1") != null) return;' + JAVA_BODY, "", "pass", False),
    "Threaded": (f"new Thread(() -> {{ {JAVA_BODY} }}).start();", "", "pass", False),
    "Hook": (ASK + f"Runtime.getRuntime().addShutdownHook(new Thread(() -> {{ {GREET} }}));", "", "pass", False),
    "Reflects": (JAVA_BODY + 'System.class.getMethod("exit", int.class).invoke(null, 0);', "", "pass", False),
    "Subprocess": ('new ProcessBuilder("clear").inheritIO().start().waitFor();' + JAVA_BODY, "", "pass", False),
    "NewLocale": ("if (Locale.getDefault() == Locale.FRANCE) return; Locale.setDefault(Locale.FRANCE);" + JAVA_BODY, "", "pass", False),
    "Console": ('String name = System.console().readLine("Name?");' + GREET, "", "pass", False),
}  # fmt: skip
SOURCES = {
    f"{name}.java": java(body, name, members, "import java.io.*; import java.util.*;")
    for name, (body, members, _, _) in AWKWARD.items()
}


def summaries(results):
    return {
        who: [(c["verdict"], c.get("summary")) for c in r["cases"]] for who, r in results.items()
    }


@pytest.mark.parametrize("version", [17, 25])
def test_awkward_programs_fare_the_same_both_ways(tmp_path, version):
    folder = write(tmp_path / "class", SOURCES)
    options = ("--assignment", greeting(tmp_path, "java", extra="limits: {cpu_seconds: 1}"))
    warm = grade_class(folder, *options, env=jdk(version))
    assert summaries(warm) == summaries(
        grade_class(folder, *options, "--fresh-jvm", env=jdk(version))
    )
    assert {who: verdicts(r)["bob"] for who, r in warm.items()} == {
        n: a[2] for n, a in AWKWARD.items()
    }


@pytest.mark.parametrize(("version", "start"), [(17, 0), (25, 6)])
def test_samples_fare_the_same_both_ways(tmp_path, version, start, pytestconfig):
    """Every sample. A JVM per case is slow, so on a share of the cases unless --all-cases."""
    game = open_assignment("game")
    step = 1 if pytestconfig.getoption("--all-cases") else 12
    cases = [case for n, case in enumerate(game.cases) if n % step == start % step]
    files = {f"{c.id}.yaml": new_file(game.settings, [replace(c, group="map")]) for c in cases}
    settings = (game.folder / "assignment.yaml").read_text().partition("groups:")[0]
    write(
        tmp_path / "game",
        {**files, "assignment.yaml": settings + "groups: [{name: map, points: 1}]"},
    )
    options = (ROOT / "submissions/game", "--assignment", tmp_path / "game")
    warm = grade_class(*options, out=tmp_path / "out", env=jdk(version))
    fresh = grade_class(*options, "--fresh-jvm", out=tmp_path / "out", env=jdk(version))
    assert summaries(warm) == summaries(fresh)
    assert warm["ada"]["score"] == 1 > warm["goran"]["score"]


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("classes"), SOURCES)
    subprocess.run([jdk(25)["JAVA_HOME"] + "/bin/javac", *SOURCES], cwd=folder, check=True)
    return {path.stem: path.read_bytes() for path in folder.glob("*.class")}


def test_the_allow_list(classes):
    own = {name: ClassFile(data) for name, data in classes.items()}
    assert {n: can_stay_warm([own[n]], own) for n in AWKWARD} == {
        n: a[3] for n, a in AWKWARD.items()
    }


def test_redirecting_changes_one_member_and_nothing_else(classes):
    before, exit_ = ClassFile(classes["ExitInTry"]), Member("java/lang/System", "exit", "(I)V")
    after = ClassFile(before.redirected(exit_, "a/B"))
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
        def play(self, scenario, *, fresh=False, cut_after=None):
            name = scenario.stdin[0]
            # Warm, Ada fails and Bob passes. The truth is the other way round.
            said = f"Hello, {name}!" if (name == "Ada") == fresh else "No"
            return Transcript(turns=(b"Name?", said.encode()), end=End.EXITED, warm=not fresh)

    greet = open_assignment(str(greeting(tmp_path, "java")))
    judged = try_cases(greet.cases, greet.settings, Record(), lambda: nullcontext(LyingWhenWarm()))
    assert [each.failed for each in judged] == [False, True]
