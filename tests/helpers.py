"""Running the real command, and building small classes and assignments for it."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import time
import zipfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader import main

ROOT = Path(__file__).resolve().parent.parent
GRADE = str(Path(sys.executable).with_name("grade"))


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return present


def jdk(version):
    """The environment that selects a JDK."""
    releases = [*Path("/usr/lib/jvm").glob("*/release"), *ROOT.glob(".tools/*/lib/jvm/release")]
    homes = [r.parent for r in releases if f'JAVA_VERSION="{version}' in r.read_text()]
    homes = [home for home in homes if (home / "bin/javac").exists()]
    return {"JAVA_HOME": str(require(homes, f"JDK {version}")[0])}


def grade(*arguments, status=0, env=None, cwd=None, stdin="", command=(GRADE,), encoding="utf-8"):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding=encoding,
        cwd=cwd,
        env={**os.environ, "COLUMNS": "80", **(env or {})},
        timeout=500,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def grade_here(*arguments, status=0, cwd="."):
    """The same without a new interpreter, for commands that start no worker."""
    out, errors, before = io.StringIO(), io.StringIO(), Path.cwd()
    os.chdir(cwd)
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            returned = main(list(map(str, arguments)))
    finally:
        os.chdir(before)
    assert returned == status, out.getvalue() + errors.getvalue()
    return SimpleNamespace(stdout=out.getvalue(), stderr=errors.getvalue())


@contextmanager
def serving(*arguments, env=None):
    """A command that listens on loopback: its process, and the link that it printed."""
    words, environment = [GRADE, *map(str, arguments), "--port", "0"], os.environ | (env or {})
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def curl(*arguments):
    """The status and the body."""
    words = [
        "curl",
        "-s",
        "--noproxy",
        "*",
        "-m",
        "100",
        "-w",
        "%{http_code}",
        *map(str, arguments),
    ]
    said = subprocess.run(words, capture_output=True, text=True).stdout
    return int(said[-3:]), said[:-3]


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def run_shell_blocks(page, cwd):
    script = f'PATH="{Path(GRADE).parent}:$PATH"\n' + "".join(code_blocks(page, "sh"))
    done = subprocess.run(["bash", "-ec", script], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read_results(out):
    return json.loads((out / "results.json").read_text())


def grade_class(path, *options, out=None, **keywords):
    """Each student's result, by name."""
    out = out or Path(path).with_name("out")
    # Tests already run side by side, and each worker takes time to start. `options` may say more.
    grade(path, "--out", out, "--jobs", 1, *options, **keywords)
    return {each["student"]: each for each in read_results(out)["submissions"]}


def tries(count):
    """Options that bound a hunt by its inputs, so that the machine's speed does not matter."""
    return "--seed", 1, "--seconds", 3600, "--tries", count


def piped_cases(answers):
    return [{"stdin": f"{given}\n", "expected": str(wanted)} for given, wanted in answers.items()]


def verdicts(result):
    return {case["id"]: case["verdict"] for case in result["cases"]}


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def snapshot(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def copy_of(name, folder):
    """A bundled assignment that a test may change."""
    ignore = shutil.ignore_patterns("solutions")
    return shutil.copytree(ROOT / "cases" / name, folder / name, ignore=ignore)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


def greeting_case(name):
    return (
        f"  - id: {name.lower()}\n    title: Greets {name}\n"
        f"    expected: |\n      Name?\n      > {name}\n      Hello, {name}!\n"
    )


def greeting(folder, language, names=("Ada", "Bob"), extra=""):
    """An assignment: ask `Name?`, read a line, and print `Hello, NAME!`."""
    settings = f"name: greet\nlanguage: {language}\ngroups: [{{name: all, points: 100}}]\n"
    files = {
        "assignment.yaml": settings + textwrap.dedent(extra),
        "all.yaml": "group: all\ncases:\n" + "".join(map(greeting_case, names)),
    }
    return write(folder / "greet", files)


def assignment_of(folder, cases, language="python", extra="", files=None):
    """An assignment with one group. Each case is its keys, or just its `expected`."""
    listed = [
        {"id": f"c{n}", "title": f"Case {n}", **({"expected": c} if isinstance(c, str) else c)}
        for n, c in enumerate(cases)
    ]
    settings = f"name: a\nlanguage: {language}\ngroups: [{{name: all, points: 100}}]\n"
    written = {
        "assignment.yaml": settings + textwrap.dedent(extra) + "\n",
        "all.yaml": json.dumps({"group": "all", "cases": listed}),
    }
    return write(folder / "a", written | (files or {}))


def scores(results):
    return {who: result["score"] for who, result in results.items()}


def feedback(out, student, assignment="a"):
    return (out / "feedback" / assignment / f"{student}.txt").read_text()


SLIPS = "slips: {fee: 2, max_fees: 6}\n"
PYTHON = 'name = input("Name?")\nprint(f"Hello, {name}!")\n'
JAVA_BODY = (
    'System.out.println("Name?"); String name = new java.util.Scanner(System.in).nextLine(); '
    'System.out.println("Hello, " + name + "!");'
)
CPP_BODY = 'char n[99]; printf("Name?"); scanf("%98s", n); printf("Hello, %s!\\n", n);'


def java(body=JAVA_BODY, name="Main", members="", head=""):
    return (
        f"{head}\npublic class {name} {{\n{members}\n"
        f"public static void main(String[] args) throws Exception {{\n{body}\n}}\n}}\n"
    )


def cpp(body=CPP_BODY, head=""):
    return f"#include <stdio.h>\n#include <stdlib.h>\n{head}\nint main() {{\n{body}\n}}\n"


def manual_examples(heading, language="yaml"):
    """The code blocks of one section of "Kinds of test"."""
    page = (ROOT / "docs/kinds.md").read_text()
    return code_blocks(page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0], language)
