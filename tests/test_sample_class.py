"""`grade submissions/`: what each synthetic student gets, and why."""

import csv
import os
import shutil
from types import SimpleNamespace

import pytest
from helpers import ROOT, grade, jdk, read_results, snapshot, verdicts

SAMPLES = ROOT / "submissions"
GAMEPLAY = {"shots", "errors", "rand", "endings"}
# The verdicts that they get, the groups that they lose in, and words from their first mistake.
FAULTY = {
    ("game", "dalia"): ("wrong_output", {"endings"}, "reported as a loss"),
    ("game", "emeka"): ("wrong_output", {"rand", "endings"}, "column seems to be drawn before"),
    ("game", "farah"): ("wrong_output", GAMEPLAY - {"shots"}, "cost a shot"),
    ("game", "ivo"): ("crash", {"errors", "rand"}, "ArrayIndexOutOfBoundsException at Main.java:"),
    ("game", "jun"): ("wrong_structure", {"structure"}, "No method returns char[][]"),
    ("fleet", "dalia"): ("wrong_output", {"ships", "retry"}, "misshapen ship passed"),
    ("fleet", "emeka"): ("wrong_output", {"columns", "ships", "retry", "only-verdict"}, "from 1"),
    ("fleet", "farah"): ("ended_early", {"retry"}, "should have asked"),
    ("fleet", "goran"): ("wrong_output", {"only-verdict"}, "extra text"),
    ("fleet", "hana"): ("crash", {"unreadable", "retry", "only-verdict"}, "fault) at main.cpp:"),
    ("fleet", "ivo"): ("time_limit", {"unreadable", "retry", "only-verdict"}, "CPU time"),
}


def by_student(out):
    return {
        (each["assignment"], each["student"]): each for each in read_results(out)["submissions"]
    }


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out, before = tmp_path_factory.mktemp("out"), snapshot(SAMPLES)
    done = grade(SAMPLES, "--out", out, env=jdk(17))
    assert snapshot(SAMPLES) == before
    return SimpleNamespace(out=out, printed=done.stdout, results=by_student(out))


@pytest.mark.parametrize("assignment", ["game", "fleet"])
@pytest.mark.parametrize("student", ["ada", "bashir", "chen"])
def test_right_programs_get_full_marks(run, assignment, student):
    result = run.results[assignment, student]
    assert (result["status"], result["score"], result["max_score"]) == ("graded", 100, 100)


@pytest.mark.parametrize("who", FAULTY)
def test_each_mistake_costs_its_own_groups_and_is_named(run, who):
    verdict, groups, words = FAULTY[who]
    result = run.results[who]
    failed = [case for case in result["cases"] if case["verdict"] != "pass"]
    assert {case["verdict"] for case in failed} == {verdict}
    assert {case["group"] for case in failed} == groups
    assert words in result["mistakes"][0]["summary"] + result["mistakes"][0]["hint"]
    assert len(result["mistakes"]) <= 2
    assert 40 < result["score"] < 100


def test_lower_case_is_one_slip(run):
    result = run.results["game", "goran"]
    assert (result["score"], result["slips"][0]["cases"], result["mistakes"]) == (98, 38, [])


def test_nothing_to_run_scores_nothing(run):
    broken, empty = run.results["game", "hana"], run.results["fleet", "jun"]
    assert (broken["score"], set(verdicts(broken).values())) == (0, {"did_not_build"})
    assert "Main.java:" in broken["problem"]
    assert "';' expected" in broken["problem"]
    assert (empty["score"], set(verdicts(empty).values())) == (0, {"no_submission"})


def test_the_table_fits_80_columns_and_agrees_with_the_files(run):
    assert max(map(len, run.printed.split("Open ")[0].splitlines())) <= 80
    assert run.printed.count("3 with full marks") == 2
    with (run.out / "scores.csv").open() as file:
        scores = {(r["assignment"], r["student"]): float(r["score"]) for r in csv.DictReader(file)}
    assert scores == {who: result["score"] for who, result in run.results.items()}
    assert read_results(run.out)["sandbox"] == "bubblewrap"


def test_the_readme_shows_real_rows(run):
    table = (ROOT / "README.md").read_text().split("(out of)")[1].split("```")[0]
    rows = [line.split() for line in table.splitlines()[1:] if line]
    printed = [line.split() for line in run.printed.splitlines()]
    assert rows
    assert [row for row in rows if row not in printed] == []


@pytest.mark.exhaustive
def test_the_portable_method_on_an_overloaded_machine_gives_the_same_verdicts(run, tmp_path):
    jobs = 4 * len(os.sched_getaffinity(0))
    environment = {"GRADE_READINESS": "portable", **jdk(25)}
    grade(SAMPLES, "--out", tmp_path, "--no-cache", "--jobs", jobs, env=environment)
    again = {who: verdicts(result) for who, result in by_student(tmp_path).items()}
    assert again == {who: verdicts(result) for who, result in run.results.items()}


def test_a_missing_compiler_is_one_message(tmp_path):
    (tmp_path / "bwrap").symlink_to(shutil.which("bwrap"))
    bare = {"PATH": str(tmp_path), "JAVA_HOME": ""}
    done = grade(SAMPLES / "game", "--out", tmp_path / "out", status=2, env=bare)
    assert "No Java compiler" in done.stderr
    assert "apt install" in done.stderr
    assert not (tmp_path / "out/results.json").exists()
    assert "missing Java" in grade("doctor", status=1, env=bare).stdout


def test_a_broken_compiler_is_our_fault(tmp_path):
    fake = tmp_path / "bin/g++"
    fake.parent.mkdir()
    fake.write_text("#!/bin/sh\necho no cc1plus\nexit 1\n")
    fake.chmod(0o755)
    for words in ([SAMPLES / "fleet", "--out", tmp_path / "out"], ["check", SAMPLES / "fleet/ada"]):
        assert "nothing was graded" in grade(*words, status=3, env={"CXX": str(fake)}).stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chekc"], "nearest command is 'check'"),
        (["no/such"], "does not exist"),
        (["."], "no submissions"),
        ([SAMPLES, "--assignment", "gam"], "The nearest is 'game'"),
        ([SAMPLES, "--jobs", "0"], "--jobs"),
        ([SAMPLES / "game/ada", "--out", SAMPLES / "game/ada/out"], "never writes"),
        ([ROOT / "README.md"], "not a folder, a zip or a source file"),
    ],
)
def test_bad_usage_names_the_cause(tmp_path, words, cause):
    assert cause in grade(*words, status=2, cwd=tmp_path).stderr
