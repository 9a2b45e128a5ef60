"""The `build` and `run` commands of a described language."""

import os
import subprocess

import pytest
from helpers import assignment_of, cpp, feedback, grade, grade_class, write

from grader._languages.custom.command_line import CommandLine, located

ENTRY = "my $x; lab.sh"


@pytest.mark.parametrize(
    ("written", "tools", "printed"),
    [
        ("WORD=b sh {main}", ["sh"], "b a"),
        ("sh {main} 2>&1 | tr a c", ["sh", "tr"], "c"),
        ('true && sh "{main}";', ["true", "sh"], "a"),
        ("true && sh '{folder}/{name}.sh'  # run; once", ["true", "sh"], "a"),
        ("mkdir bin\ncp {main} bin/x\nchmod +x bin/x\nbin/x\n", ["mkdir", "cp", "chmod"], "a"),
        ("false\nsh {main}", ["false", "sh"], ""),
        ("sh\n  -e {main}", ["sh"], "a"),
        ('for f in *.sh; do sh "$f" "$@"; done', [], "a"),
        (("true", "&&", "sh", "*.sh"), ["true", "sh"], "a"),
        (("sh", "-c", "echo $0 && true"), ["sh"], "a"),
    ],
)
def test_a_command_means_what_it_does_in_a_terminal(tmp_path, written, tools, printed):
    write(tmp_path, {ENTRY: "echo $WORD $1"})
    line = CommandLine(written)
    argv = [*line.filled(tmp_path, "", ENTRY, [ENTRY]), "a"]
    said = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True)
    assert (line.tools, said.stdout.strip(), said.stderr) == (tools, printed, "")


def on_the_path(tmp_path, monkeypatch, name, script):
    tools = write(tmp_path / "tools/bin", {name: f"#!/bin/sh\n{script}"})
    (tools / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    return tools


def test_rustup_is_asked_for_its_toolchain(tmp_path, monkeypatch):
    tools = on_the_path(tmp_path, monkeypatch, "rustup", 'echo "/stable/bin/$2"')
    (tools / "rustc").symlink_to("rustup")
    assert located("rustc") == "/stable/bin/rustc"


def test_a_tool_that_fails_only_in_the_sandbox_stops_the_run(tmp_path, monkeypatch):
    on_the_path(tmp_path, monkeypatch, "shim", '[ "$SHIM_HOME" ]')
    monkeypatch.setenv("SHIM_HOME", "here")
    assignment_of(tmp_path, ["hi"], "{name: Own, suffixes: [.sh], run: 'shim {main}'}")
    write(tmp_path, {"s.sh": "echo hi"})
    said = grade("s.sh", "--one", "--assignment", "./a", cwd=tmp_path, status=3)
    assert "shim does not start in the sandbox" in said.stderr


def test_programs_that_make_builds(tmp_path):
    language = "{name: Make, suffixes: [.c, .h], build: make, run: 'true && {folder}/prog'}"
    assignment = assignment_of(tmp_path, ["hi"], language, "compare: {stderr: ignored}")
    plain, hi = "prog:\n\tgcc -o prog main.c\n\t@echo no warning\n", cpp('puts("hi");')
    files = {
        "nested/Makefile": "prog:\n\tmake -C src\n\tgcc -o prog src/main.o\n",
        "nested/src/Makefile": "main.o:\n",
        "nested/src/main.c": hi,
        "quiet/Makefile": plain,
        "quiet/main.c": hi,
        "quiet/other.h": "",
        "crash/Makefile": plain,
        "crash/main.c": cpp('puts("hi"); abort();'),
    }
    results = grade_class(write(tmp_path / "class", files), "--assignment", assignment)
    for right in (results["nested"], results["quiet"]):
        assert (right["score"], right["warnings"], right["repairs"]) == (100, "", [])
    assert results["crash"]["cases"][0]["summary"].startswith("Crashed: SIGABRT")


def test_a_program_that_the_build_did_not_make_is_named_without_our_folder(tmp_path):
    language = "{name: Own, suffixes: [.c], run: '{folder}/prog'}"
    assignment = assignment_of(tmp_path, ["hi"], language)
    grade_class(write(tmp_path / "s", {"lab/main.c": "x"}), "--one", "--assignment", assignment)
    assert " prog: not found" in feedback(tmp_path / "out", "s")
