"""grade outside the checkout: as a wheel, from git, as a student's kit and as an autograder."""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from helpers import (
    JAVA_BODY,
    PYTHON,
    ROOT,
    copy_of,
    grade,
    greeting,
    greeting_case,
    java,
    require,
    write,
)

import grader


@pytest.fixture(autouse=True)
def _wheelhouse(monkeypatch):
    """`scripts/setup.sh` fills it once, and every install here takes from it."""
    folder = ROOT / ".tools/wheelhouse"
    require(folder.is_dir(), "the wheelhouse that `make test` makes")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    # Only what is imported gets compiled, and only once.
    monkeypatch.setenv("PIP_COMPILE", "0")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def run(*argv, **keywords):
    done = subprocess.run(list(map(str, argv)), capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_public_surface():
    assert grader.__all__ == ["Expected", "Scenario", "__version__", "main"]
    assert grader.main(["spec", "nothing"]) == 2


def test_help_loads_nothing_heavy():
    script = "import sys, grader; grader.main(['--help']); print(*sys.modules)"
    loaded = run(sys.executable, "-c", script).split()
    assert {"yaml", "msgspec", "rich", "jinja2", "pexpect", "subprocess"}.isdisjoint(loaded)


@pytest.mark.exhaustive
def test_from_a_git_url_and_from_a_wheel(tmp_path):
    source = tmp_path / "source"
    for name in ("grader", "reference", "cases"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], ["commit", "-m", "test"]):
        run(*git, *words)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, f"git+file://{source}")
    shutil.rmtree(source)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python")
    run(*pip, "install", *tmp_path.glob("*.whl"))
    installed = {"command": [tmp_path / "venv/bin/grade"], "cwd": "/"}
    grade("check", ROOT / "submissions/game/ada", **installed)
    grade(ROOT / "submissions/fleet/ada", "--out", tmp_path / "out", **installed)
    assert (tmp_path / "out/report.html").exists()
    grade("regenerate", "--check", **installed)


def test_the_kit_installs_and_holds_no_secret(tmp_path):
    folder = copy_of("fleet", tmp_path)
    shutil.copytree(ROOT / "cases/fleet/solutions", folder / "solutions")
    grade("generate", folder, "--count", 1, "--seed", 5, "--group", "ships", "--hidden")
    hidden_id = next(folder.glob("hidden/*")).read_text().split("id: ")[1].split()[0]
    grade("kit", folder, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "fleet-kit.zip") as kit:
        files = {name: kit.read(name) for name in kit.namelist()}
    write(tmp_path, files)
    with zipfile.ZipFile(
        io.BytesIO(next(d for n, d in files.items() if n.endswith(".whl")))
    ) as wheel:
        files |= {name: wheel.read(name) for name in wheel.namelist()}
    everything = "".join(files).encode() + b"".join(files.values())
    assert b"carrier-too-long" in everything
    for secret in (
        hidden_id,
        "Synthetic sample",
        "def is_in_shape",
        "Diagonals pass",
        "walk-through",
    ):
        assert secret.encode() not in everything
    run("sh", tmp_path / "fleet-kit/install.sh")
    installed = {"command": [tmp_path / "fleet-kit/grade"], "cwd": ROOT / "submissions/fleet/ada"}
    assert "Score: 100 / 100" in grade("check", **installed).stdout
    installed = {"command": ["./grade"], "cwd": tmp_path / "fleet-kit"}
    said = grade("check", ROOT / "submissions/fleet/farah", status=1, **installed).stdout
    replay = shlex.split(re.search("Replay: (.*)", said)[1])
    # As the check prints it, and as a feedback file has it, with no folder.
    for words in (replay, [*replay[:2], *replay[3:]]):
        assert "ended early" in grade(command=words, cwd=installed["cwd"], status=1).stdout
    assert "kit has none" in grade("reference", "fleet", status=2, **installed).stderr


def trying(read, write_to):
    """Programs that try to read one file and write another, and then greet only short names."""
    in_java = 'try {{ new java.io.{}("{}"); System.out.println("{}"); }} catch (Exception e) {{}}'
    body = in_java.format("FileReader", read, "READ")
    body += in_java.format("FileWriter", write_to, "WROTE")
    body += JAVA_BODY + "if (name.length() > 3) System.out.println(name);"
    in_python = "try: open('{}', '{}'); print('{}')\nexcept OSError: pass\n"
    script = in_python.format(read, "r", "READ") + in_python.format(write_to, "w", "WROTE")
    return {"Main.java": java(body), "main.py": f"{script}{PYTHON}if name[3:]: print(name)"}


@pytest.mark.parametrize(
    ("language", "command", "name"),
    [
        ("python", sys.executable, "main.py"),
        pytest.param("java", "java", "Main.java", marks=pytest.mark.exhaustive),
    ],
    ids=["python", "java"],
)
def test_the_autograder_keeps_students_from_cases_and_results(tmp_path, language, command, name):
    if os.geteuid() != 0:
        pytest.skip("Gradescope runs its scripts as root")
    assignment = greeting(tmp_path, language)
    write(assignment, {"hidden/all.yaml": "group: all\ncases:\n" + greeting_case("Zanzibar")})
    grade("export", "gradescope", assignment, "--output", tmp_path / "a.zip")
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        home.chmod(0o755)
        with zipfile.ZipFile(tmp_path / "a.zip") as archive:
            archive.extractall(home / "source")
        shutil.copy(home / "source/run_autograder", home)
        # Gradescope's image has the system's Python, and no bubblewrap that works.
        write(home, {"bin/bwrap": "#!/bin/sh\nexit 1\n"})
        (home / "bin/bwrap").chmod(0o755)
        environment = {**os.environ, "PATH": f"{home}/bin:/usr/bin:/bin"}
        if run("/usr/bin/python3", "-V").split(".")[1] != str(sys.version_info.minor):
            del environment["PIP_NO_INDEX"]  # the wheelhouse is for our own Python
        run("bash", home / "source/setup.sh", env=environment)
        secret = next(home.glob("source/**/hidden/all.yaml"))
        program = trying(secret, home / "results/x")[name]
        write(home, {f"submission/{name}": program, "results/stdout": ""})
        for level in ("landlock", "user"):
            run("bash", home / "run_autograder", env=environment | {"GRADE_SANDBOX": level})
            text = (home / "results/results.json").read_text()
            reply = json.loads(text)
            assert (reply["score"], reply["extra_data"]["sandbox"]) == (66.67, level)
            assert "zanzibar" not in text.lower()
        assert not (home / "results/x").exists()
        control = run(command, home / "submission" / name, input="Ada\n")
        assert control.startswith("READ\nWROTE\n")
