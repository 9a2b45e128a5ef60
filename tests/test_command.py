"""A staff command."""

import io
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import pytest
from helpers import (
    assignment_of,
    feedback,
    grade_class,
    grade_here,
    manual_examples,
    require,
    scores,
    write,
)

from grader._base.errors import HarnessError, InputError
from grader._base.facts import FlagKind
from grader._comparing.verdict import Verdict
from grader._course.assignment import load_assignment
from grader._course.file_names import FEATURES_FILE
from grader._grading.built_submission import open_submission, runs_key
from grader._grading.grading import prepare_for
from grader._grading.job import Job
from grader._grading.worker import open_worker
from grader._intake.submission import Sources
from grader._kinds.registry import tests_besides_cases as besides_cases
from grader._lms.gradescope import autograder_zip
from grader._reports.wheel import build_wheel
from grader._staff_command.output import Finding, findings_in

CLEAN, UNUSED_IMPORT = "print(1)\n", "import os\nprint(1)\n"
RUFF = "ruff check --select F ."


def with_command(folder, command, files=None, language="python", keys=""):
    assignment = assignment_of(folder, ["1"], language, files=files)
    settings = assignment / "assignment.yaml"
    group = f"100}}, {{name: style, points: 10, command: '{command}'{keys}}}"
    settings.write_text(settings.read_text().replace("100}", group))
    return assignment


@contextmanager
def checking(*arguments, **keywords):
    """A function from a student's files to the run of the command alone."""
    assignment = load_assignment(with_command(*arguments, **keywords))
    suite, language = assignment.suite, assignment.settings.language_name

    def run(files, data=None):
        job = Job(suite=suite, sources=Sources(files=files, data=data or {}), language=language)
        with open_submission(worker, job) as built:
            return built.runs(suite.narrowed((), besides_cases(suite)))[0]

    with open_worker([assignment]) as worker:
        prepare_for(
            worker, Job(suite=suite, sources=Sources(files={}), language=language), prove=False
        )
        yield run


def passes(run):
    [outcome] = run.cases
    assert outcome.verdict in (Verdict.PASS, Verdict.FAILED_CHECK), run.problem
    return outcome.verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("output", "text"),
    [
        (
            "F401 [*] `os` is unused\n --> a b.py:3:8\n  |\n3 | x  # a b.py:1: y",
            "F401 `os` is unused",
        ),
        ("a b.py:3:8: F401 [*] `os` is unused\nFound 1 error.", "F401 `os` is unused"),
        ("./a b.py:3:80: E501 line too long", "E501 line too long"),
        ("***** Module a\na b.py:3:0: C0114: No docstring (x)", "C0114: No docstring (x)"),
        ("Starting audit...\n[WARN] ./a b.py:3: No Javadoc. [Javadoc]", "No Javadoc. [Javadoc]"),
        (
            "a b.py:3:5: warning: unused [x]\na b.py:9:1: note: here\nb.py:1: no",
            "warning: unused [x]",
        ),
    ],
    ids=["ruff", "concise", "flake8", "pylint", "checkstyle", "clang-tidy"],
)
def test_findings_are_read(output, text):
    assert findings_in(output, ["a b.py"]) == [Finding("a b.py", 3, text)]


def test_a_student_cannot_turn_it_off_and_is_charged_for_their_own_work_alone(tmp_path):
    with checking(tmp_path, RUFF, {"provided/given.py": "import sys\n"}) as run:
        off = {"ruff.toml": b"exclude = ['*']", ".ignore": b"*", "pyproject.toml": b"["}
        assert not passes(run({"main.py": UNUSED_IMPORT}, off))
        assert not passes(run({"main.py": f"# ruff: noqa\n{UNUSED_IMPORT}"}))
        assert not passes(run({"venv/main.py": UNUSED_IMPORT}))
        clean = run(
            {"main.py": "import os  # noqa: F401\nprint(1)\n", "old/main.py": "import re"}, off
        )
        assert passes(clean)
        assert not clean.cases[0].notes + clean.flag_facts


def test_a_lone_source_file_takes_the_name_that_the_command_gives(tmp_path):
    with checking(tmp_path, "ruff check --select F main.py") as run:
        assert passes(run({"hw1.py": CLEAN}))
        assert [note.file for note in run({"hw1.py": UNUSED_IMPORT}).cases[0].notes] == ["hw1.py"]


def test_a_finding_in_the_courses_file_does_not_skip_the_next_step(tmp_path):
    command = f"{RUFF} && ! grep -Hn TODO *.py"
    with checking(tmp_path, command, {"provided/given.py": "import sys\n"}) as run:
        assert [note.line for note in run({"main.py": f"{CLEAN}# TODO"}).cases[0].notes] == [2]
        assert [flag.kind for flag in run({"main.py": CLEAN}).flag_facts] == [FlagKind.UNDECIDED]


@pytest.mark.exhaustive
def test_a_script_that_the_linter_dislikes_is_still_run(tmp_path):
    files = {"check.py": "import os\nassert 'a' not in open('main.py').read()"}
    with checking(tmp_path, f"{RUFF} && python3 check.py", files) as run:
        assert not passes(run({"main.py": "a = 1"}))
        clean = run({"main.py": CLEAN})
        assert passes(clean)
        assert not clean.flag_facts


@pytest.mark.exhaustive
def test_a_test_among_the_courses_files_still_fails_the_student(tmp_path):
    test = "import unittest, main\nclass T(unittest.TestCase):\n def test(s): s.assertTrue(main.x)"
    with checking(tmp_path, "python3 -m unittest", {"provided/test_it.py": test}) as run:
        assert not passes(run({"main.py": "x = 0", "unittest.py": "import main"}))


def test_a_script_of_the_courses(tmp_path):
    script = "import ast\nt = open('main.py').read()\nassert 'a' not in t\n1 / ('b' not in t)\n"
    files = {"check.py": script, "main.py": "the starter"}
    with checking(tmp_path, "python3 check.py main.py", files) as run:
        assert passes(run({"main.py": CLEAN}))
        assert not passes(run({"main.py": "a = 1", "check.py": "", "ast.py": "exit(0)"}))
        with pytest.raises(HarnessError, match=r"ZeroDivisionError in check\.py"):
            run({"main.py": "b = 1"})


@pytest.mark.parametrize(
    ("command", "files", "complaint"),
    [
        ("no-such-linter .", {}, "runs no-such-linter, which is not installed"),
        (f"{RUFF} | no-such-filter", {}, "runs no-such-filter"),
        (RUFF, {"ruff.toml": "line-length = ["}, "configuration are wrong"),
        ("ruff check --no-such-option", {}, "configuration are wrong"),
        ("./check.sh", {}, "cannot start"),
        ("./check.sh", {"check.sh": "#!/bin/sh\nno-such-linter\nexit 0"}, "cannot start"),
        ("python3 check.py", {"check.py": "import no_such_module"}, "ModuleNotFoundError"),
        ("sh hidden/check.sh", {}, "a command needs 'hidden/check.sh'"),
    ],
)
def test_a_command_that_cannot_work_stops_the_run(tmp_path, command, files, complaint):
    with pytest.raises(InputError, match=complaint), checking(tmp_path, command, files):
        pass


def test_a_tool_in_a_virtual_environment_shows_nothing_beside_it(tmp_path, monkeypatch):
    home = tmp_path / "project"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    [packages] = home.glob("lib/*/site-packages")
    lint = f"import os\nprint('main.py:1: secret:', os.access('{home}/secret', os.R_OK))"
    write(home, {"secret": "x", packages / "lint.py": lint})
    write(home, {"bin/lint": f"#!{home}/bin/python\nimport lint"}).joinpath("bin/lint").chmod(0o755)
    monkeypatch.setenv("PATH", f"{home}/bin", prepend=":")
    with checking(tmp_path, "lint") as run:
        assert [note.text for note in run({"main.py": CLEAN}).cases[0].notes] == ["secret: False"]


def test_a_changed_tool_or_configuration_is_not_answered_from_the_cache(tmp_path, monkeypatch):
    tool = write(tmp_path, {"bin/lint": "#!/bin/sh\n"}) / "bin/lint"
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tool.parent), prepend=":")
    folder, keys = with_command(tmp_path, "lint --config=lint.ini", {"lint.ini": "a"}), set()
    with open_worker([]) as worker:
        for changed in (tmp_path / "nothing", tool, folder / "lint.ini"):
            changed.write_text("#!/bin/sh\n# changed")
            suite = load_assignment(folder).suite
            keys.add(
                runs_key(worker, Job(suite=suite, sources=Sources(files={}), language="python"))
            )
    assert len(keys) == 3


def test_what_the_kit_and_the_autograder_get(tmp_path):
    files = {"ruff.toml": "", "hidden/check.sh": "", "words/list.txt": "", "notes.txt": ""}
    command, keys = f"{RUFF} && cppcheck . && sh hidden/check.sh", ", command_files: [words]"
    assignment = load_assignment(with_command(tmp_path, command, files, keys=keys))
    assert [test.hidden for test in besides_cases(assignment)] == [True]
    assert not besides_cases(assignment.public())
    wheel = zipfile.ZipFile(io.BytesIO(build_wheel(assignment, with_hidden=False)[1]))
    given = {name.partition("_assignments/a/")[2] for name in wheel.namelist()}
    assert given & files.keys() == {"ruff.toml", "words/list.txt"}
    [metadata] = (name for name in wheel.namelist() if name.endswith("METADATA"))
    assert b"Requires-Dist: ruff==" in wheel.read(metadata)
    setup = zipfile.ZipFile(io.BytesIO(autograder_zip(assignment))).read("setup.sh").decode()
    assert "install cppcheck" in setup
    assert "install --quiet ruff==" in setup
    assert "command needs cppcheck" in setup


def test_a_kit_checks_the_rest_if_a_tool_is_missing(tmp_path):
    folder = with_command(tmp_path, "no-such-linter", {FEATURES_FILE: ""})
    said = grade_here("check", write(tmp_path / "work", {"main.py": CLEAN}), "--assignment", folder)
    assert "but it counts in your grade" in " ".join(said.stderr.split())


def test_the_manuals_example(tmp_path):
    [example] = manual_examples("A staff command")
    folder = assignment_of(tmp_path, ["1"])
    write(folder, {"assignment.yaml": f"format: 3\nname: a\nlanguage: python\n{example}"})
    works = {"clean/main.py": CLEAN, "unused/main.py": UNUSED_IMPORT, "empty/main.py": "pass\n"}
    results = grade_class(write(tmp_path / "class", works), "--assignment", folder)
    assert scores(results) == {"clean": 10, "unused": 8, "empty": 0}
    told = " ".join(feedback(tmp_path / "out", "unused").split())
    assert "main.py:1: F401 `os` imported but unused | import os" in told
    assert '<li>import os<div class="line-note">F401' in (tmp_path / "out/report.html").read_text()


@pytest.mark.exhaustive
def test_a_hidden_scripts_words_reach_no_student(tmp_path):
    folder = with_command(
        tmp_path, "sh hidden/x.sh", {"hidden/x.sh": "echo main.py:1: SECRET; exit 1"}
    )
    results = grade_class(
        write(tmp_path / "class", {"ada/main.py": CLEAN}), "--one", "--assignment", folder
    )
    assert scores(results) == {"class": 100}
    assert "SECRET" in (tmp_path / "out/report.html").read_text()
    assert "SECRET" not in feedback(tmp_path / "out", "class")


@pytest.mark.exhaustive
def test_warnings_in_the_courses_c_files_are_not_charged(tmp_path):
    require(shutil.which("gcc"), "gcc")
    files = {"provided/given.h": "static int one(void) { int unused; return 1; }\n"}
    main = '#include "given.h"\nint main(void) { %s return one(); }\n'
    with checking(tmp_path, "gcc -Wall -Werror -fsyntax-only *.c", files, "c") as run:
        assert passes(run({"main.c": main % ""}))
        assert not passes(run({"main.c": main % "int x;", "-w.c": "int y;"}))
        assert not passes(
            run(
                {"main.c": f'#pragma GCC diagnostic warning "-Wunused-variable"\n{main % "int x;"}'}
            )
        )
