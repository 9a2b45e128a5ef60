"""The interpreter and its packages, binary files, a group's limits, and replaceable files."""

import ast
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import (
    GRADE,
    ROOT,
    SLIPS,
    assignment_of,
    curl,
    feedback,
    grade,
    grade_class,
    grade_here,
    java,
    manual_examples,
    read_results,
    require,
    scores,
    serving,
    snapshot,
    verdicts,
    wait_until,
    write,
    zipped,
)

from grader._base.cache import harness_digest
from grader._base.errors import InputError
from grader._comparing.binary import judge_binary
from grader._course.assignment import load_assignment
from grader._grading.remote_worker import Demands, objection, versions_for
from grader._grading.worker import open_worker
from grader._intake.submission import Sources
from grader._languages.project import assemble
from grader._languages.python import interpreters, packages
from grader._languages.registry import own_language
from grader._slips.lexing import tokens_of
from grader._slips.older_syntax import in_older_syntax

OWN = f"3.{sys.version_info.minor}"
OTHER = "3.12" if OWN == "3.13" else "3.13"
ONE_GROUP = "groups: [{name: all, points: 100}]\n"
IN_PYTHON = f"language: python\n{ONE_GROUP}"


def course(folder, settings, cases, files=None):
    """`cases` has each case file's cases, by its path without `.yaml`."""
    written = {"assignment.yaml": f"format: 3\nname: {folder.name}\ninput: piped\n{settings}\n"}
    for path, own in cases.items():
        listed = [{"title": "A case", **case} for case in own]
        group = path.rpartition("/")[2]
        written[f"{path}.yaml"] = json.dumps({"format": 3, "group": group, "cases": listed})
    return write(folder, written | (files or {}))


LIMITS = """language: python
limits: {output_kb: 1, disk_mb: 16}
groups:
  - {name: usual, points: 1}
  - {name: roomy, points: 1, limits: {output_kb: 4, disk_mb: 32}}
  - {name: other, points: 1, limits: {disk_mb: 32}}
"""
GREEDY = """
letters, megabytes = map(int, input().split())
with open("big", "wb") as file:
    file.write(b"x" * (megabytes << 20))
print("ok" + " " * letters)
"""


def test_a_groups_limits_are_laid_over_the_assignments_key_by_key(tmp_path):
    def cases(group):
        inputs = {"loud": "2000 0", "louder": "5000 0", "big": "0 20"}
        return [{"id": f"{group}-{k}", "stdin": v, "expected": "ok"} for k, v in inputs.items()]

    folder = course(tmp_path / "a", LIMITS, {g: cases(g) for g in ("usual", "roomy", "other")})
    work = write(tmp_path / "class", {"ada/main.py": GREEDY})
    [result] = grade_class(work, "--assignment", folder).values()
    passed = {name for name, verdict in verdicts(result).items() if verdict == "pass"}
    assert passed == {"roomy-loud", "roomy-big", "other-big"}
    said = {case["id"]: case["summary"] for case in result["cases"] if case["id"] not in passed}
    assert "limit is 4 KB" in said["roomy-louder"]
    assert "limit is 1 KB" in said["other-louder"]
    spec = grade_here("spec", folder).stdout
    assert "In the group roomy, a case may use 4 KB of output, 32 MB of files." in spec


def test_a_case_is_validated_by_its_own_groups_limits(tmp_path):
    long = [{"id": "long", "expected": "x" * 2000}]
    grade_here("spec", course(tmp_path / "a", LIMITS, {"roomy": long}))
    said = grade_here("spec", course(tmp_path / "b", LIMITS, {"other": long}), status=2)
    assert "over the limit of 1 KB" in said.stderr


def wheel(name, version, code):
    info = f"{name}-{version}.dist-info"
    files = {
        f"{name}/__init__.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    return {f"{name}-{version}-py3-none-any.whl": zipped(files)}


# As the real one does, it reserves address space, and starts threads unless it is told not to.
NUMPY = """
import mmap, os, threading
reserved = mmap.mmap(-1, 1 << 30, prot=0)
for _ in range(int(os.environ.get("OPENBLAS_NUM_THREADS", 64)) - 1):
    threading.Thread(target=threading.Event().wait, daemon=True).start()
def double(number): return 2 * number
"""


@pytest.fixture
def other_python(monkeypatch):
    monkeypatch.setenv("PATH", f"{ROOT}/.tools/python{OTHER}/bin", prepend=os.pathsep)
    try:
        return interpreters.find_interpreter(OTHER)
    except InputError:
        return require(None, f"Python {OTHER}")


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    files = wheel("numpy", "0.1", NUMPY) | wheel("broken", "1", "import a_missing_library")
    folder = write(tmp_path / "wheels", files)
    monkeypatch.setenv("PIP_FIND_LINKS", f"{folder} {ROOT}/.tools/wheelhouse")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_COMPILE", "0")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    return folder


DOUBLES = 'import numpy\ntype Number = int\nprint(f"{"="}{numpy.double(int(input()))}")\n'
TWO = {"stdin": "2", "expected": "=4"}
PRYING = """
import importlib.util, numpy, subprocess, sys
try:
    open(numpy.__file__, "a")
except OSError:
    assert not importlib.util.find_spec("yaml") and not importlib.util.find_spec("pip")
    subprocess.run([sys.executable, "-c", "import numpy; print('=4')"])
"""


def test_the_manuals_example(tmp_path, other_python, wheels):
    [example] = manual_examples("The environment")
    assert example.count("\n") <= 10
    cases = {"small": [{"id": "two", **TWO}], "large": [{"id": "again", **TWO}]}
    settings = example.replace("3.13", OTHER) + "input: piped\n"
    files = {"assignment.yaml": settings, "provided/helpers.py": ""}
    folder = course(tmp_path / "images", "", cases, files)
    programs = {
        "right": DOUBLES,
        "prying": PRYING,
        "greedy": f"import time\nbig = b'x' * (600 << 20)\ntime.sleep(1)\n{DOUBLES}",
    }
    work = write(tmp_path / "class", {f"{who}/main.py": text for who, text in programs.items()})
    results = grade_class(work, "--assignment", folder)
    assert scores(results) == {"right": 100, "prying": 100, "greedy": 0}
    said = read_results(tmp_path / "out")["toolchains"]
    assert said == {"python": f"Python {other_python.version} with numpy 0.1"}
    spec = " ".join(grade_here("spec", folder).stdout.split())
    assert f"Python ({OTHER}). Besides the standard library, you may use `numpy`." in spec
    assert "You may hand in your own `helpers.py`" in spec
    assert "in place of any file" not in spec


def test_two_assignments_in_one_command_each_get_their_own(tmp_path, other_python, wheels):
    settings = {"new": f'python: "{OTHER}"\npackages: [numpy]', "plain": ""}
    folders = [course(tmp_path / n, IN_PYTHON + keys, {}) for n, keys in settings.items()]
    loaded = list(map(load_assignment, folders))
    with open_worker(loaded) as worker:
        new, plain = (worker.toolchain(own_language(each.settings)) for each in loaded)
        compared = versions_for(worker, loaded[0].settings, "python")
    assert new.executable == other_python.executable != plain.executable
    assert compared == f"Python {other_python.version} with numpy 0.1"
    assert plain.packages is None
    assert new.fingerprint != plain.fingerprint
    theirs = compared.replace("numpy 0.1", "numpy 0.2")
    demands = Demands(loaded[0].settings, "python", theirs, "none", harness_digest(), True)
    assert objection(demands) == f"it has {compared}, and we have {theirs}"


@pytest.mark.exhaustive
def test_the_check_page_gives_each_assignment_its_own(tmp_path, other_python, wheels):
    program = write(tmp_path, {"main.py": "import sys\nprint('3.%d' % sys.version_info[1])"})
    folders = [
        course(tmp_path / name, IN_PYTHON + keys, {"all": [{"id": "a", "expected": version}]})
        for name, keys, version in (("new", f'python: "{OTHER}"', OTHER), ("plain", "", OWN))
    ]
    with serving("serve", *folders, "--jobs", 1) as (_, link):
        for name in ("new", "plain", "new"):
            form = ("-F", f"assignment={name}", "-F", f"work=@{program}/main.py")
            assert "100 / 100" in curl(*form, f"{link}check")[1]


@pytest.mark.exhaustive
def test_a_checker_in_python_sees_the_packages_in_a_course_of_another_language(
    tmp_path, other_python, wheels
):
    checker = "import numpy, sys\nsys.exit(42 if int(input()) == numpy.double(2) else 43)"
    keys = f'python: "{OTHER}"\npackages: [numpy]\ncompare: {{checker: check.py}}'
    cases = {"all": [{"id": "a", "expected": "?"}]}
    folder = course(tmp_path / "a", f"language: c\n{ONE_GROUP}{keys}", cases, {"check.py": checker})
    work = write(tmp_path / "w", {"main.c": '#include <stdio.h>\nint main() { puts("4"); }'})
    assert "100 / 100" in grade_here("check", work, "--assignment", folder).stdout


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('python: "3.99"', "needs Python 3.99, and none was found. Install it with"),
        (f'python: "{OWN}.999"', f"needs Python {OWN}.999"),
        ('python: ">=3.10"', "line 6: '>=3.10' is not one version"),
        ('python: "2.7"', "3.8 and later"),
        ("packages: [--pre]", "not a package's name"),
        ("packages: [numpy>=1,<2]", "in quotes if it has a comma"),
        ("packages: [random]", "comes with Python"),
        ("packages: [nowhere]", "pip cannot install nowhere"),
        ("packages: [broken]", "`import broken` fails"),
        ("replaceable: [helper.py]", "no 'helper.py' in provided/"),
    ],
)
def test_a_fault_of_the_set_up_stops_the_run(tmp_path, wheels, keys, said):
    folder = course(tmp_path / "a", IN_PYTHON + keys, {"all": [{"id": "two", **TWO}]})
    work = write(tmp_path / "w", {"main.py": "print('=5')"})
    done = grade_here("check", work, "--assignment", folder, status=2)
    assert said in " ".join(done.stderr.split())
    assert "Score" not in done.stdout


def test_an_interpreter_is_known_by_its_answer_and_not_by_its_name(tmp_path, monkeypatch):
    def claiming(version):
        return f'#!/bin/sh\necho \'["/{version}/bin/python", "/{version}", "{version}"]\'\n'

    files = {
        "shims/python3.98": "#!/bin/sh\nexit 127\n",
        "pyenv/versions/a/bin/python3.98": claiming("3.98.0rc1"),
        "uv/b/bin/python3.98": claiming("3.9.8"),
        "conda/bin/python3.98": claiming("3.98.1"),
    }
    write(tmp_path, files | {".conda/environments.txt": f"{tmp_path}/conda\n"})
    for name in files:
        (tmp_path / name).chmod(0o755)
    places = {"PATH": "shims", "PYENV_ROOT": "pyenv", "UV_PYTHON_INSTALL_DIR": "uv", "HOME": ""}
    for variable, folder in places.items():
        monkeypatch.setenv(variable, str(tmp_path / folder))
    assert interpreters.find_interpreter("3.98").version == "3.98.1"
    with pytest.raises(InputError, match=r"only 3\.98\.0rc1, 3\.9\.8, 3\.98\.1"):
        interpreters.find_interpreter("3.98.0")


def test_packages_are_installed_once_and_never_used_in_part(tmp_path, monkeypatch, capsys):
    installs = []

    def pip(argv, _folder):
        if "--target" in argv:
            installs.append(write(Path(argv[-2]), {"tiny/a.py": ""}))
            if len(installs) == 1:
                raise KeyboardInterrupt
            write(installs[-1], {"tiny/b.py": ""})
        return subprocess.CompletedProcess(argv, 0)

    def installed(_=None):
        folder = packages.installed_packages(interpreters.own_interpreter(), ["tiny"])
        assert set(snapshot(folder)) == {"tiny/a.py", "tiny/b.py"}
        return folder

    monkeypatch.setenv("GRADE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(packages, "_run", pip)
    with pytest.raises(KeyboardInterrupt):
        installed()
    with ThreadPoolExecutor(4) as pool:
        [folder] = set(pool.map(installed, range(4)))
    assert len(installs) == 2
    (folder / "tiny/b.py").unlink()
    installed()
    assert len(installs) == capsys.readouterr().err.count("Installing tiny for Python") == 3


@pytest.mark.exhaustive
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_during_pip_does_no_harm(tmp_path, other_python, wheels, ending):
    keys = f'python: "{OTHER}"\npackages: [numpy]'
    folder = course(tmp_path / "a", IN_PYTHON + keys, {"all": [{"id": "two", **TWO}]})
    words = ("check", write(tmp_path / "w", {"main.py": DOUBLES}), "--assignment", folder)
    cache = {"GRADE_CACHE_DIR": str(tmp_path / "cache")}
    with subprocess.Popen([GRADE, *words], env=os.environ | cache) as first:
        wait_until(lambda: list(tmp_path.glob("cache/environments/*/*/pip-*")))
        first.send_signal(ending)
    assert "100 / 100" in grade(*words, env=cache).stdout


@pytest.mark.parametrize(
    "newer",
    [
        'x = f"{d["é"]:>{w}}" "more"',
        'x = f"{\n1 # one\n}"',
        'x = t"{a}"',
        "type Pair[T] = tuple[T, T]",
        "def f[T: int, *Ts](a: T, *b: *Ts): return a[*b]",
        "class A[\n    T = int,\n]: pass",
        "try: pass\nexcept* ValueError as e: pass",
        "try: pass\nexcept A, B: pass",
    ],
)
def test_newer_syntax_leaves_every_print_in_its_place(newer):
    source = f'{newer}\nprint("Sum:", 1)\n'
    older = in_older_syntax(source)
    assert list(map(len, older.encode().split(b"\n"))) == list(
        map(len, source.encode().split(b"\n"))
    )
    last = ast.parse(older, feature_version=(3, 10)).body[-1]
    assert ast.get_source_segment(source, last) == 'print("Sum:", 1)'


def test_a_slip_is_found_in_newer_syntax(tmp_path, other_python):
    cases = [
        {"id": f"c{n}", "stdin": f"{n}", "expected": f"Twice that: {n * 2}\n{n}\t0"} for n in (1, 2)
    ]
    folder = course(tmp_path / "a", f'{IN_PYTHON}{SLIPS}python: "{OTHER}"', {"all": cases})
    program = 'type N = int\nn = int(f"{"0"}{input()}")\n'
    program += 'print(f"Twise that: {dict(a=n)["a"] * 2}")\nprint(n, 0)\n'
    work = write(tmp_path / "w", {"main.py": program})
    assert "96 / 100" in grade_here("check", work, "--assignment", folder, status=1).stdout


@pytest.mark.parametrize(
    "string",
    ['"{d["k"]} {{ {f"{"x"}"}"', """"{x:'>9} it's {{" """.strip(), '"""{"a"} "b" """', r'"\"{x}"'],
)
def test_an_f_string_ends_where_python_ends_it(string):
    assert tokens_of("a.py", f'f{string} + "}}"')[0].text == string


@pytest.mark.exhaustive
@pytest.mark.parametrize("keys", [f'python: "{OTHER}"\npackages: [numpy]', ""], ids=["key", "none"])
def test_the_autograder_uses_a_newer_python_than_its_own(tmp_path, other_python, wheels, keys):
    if os.geteuid() != 0 or OTHER < OWN:
        pytest.skip("Gradescope runs its scripts as root, on an older Python")
    folder = course(tmp_path / "a", IN_PYTHON + keys, {"hidden/all": [{"id": "two", **TWO}]})
    staffs = {} if keys else {"GRADE_PYTHON": OTHER}
    grade("export", "gradescope", folder, "--output", tmp_path / "a.zip", env=staffs)
    program = DOUBLES if keys else "type Number = int\nprint('=4')"
    with tempfile.TemporaryDirectory() as temporary:
        home = write(Path(temporary), {"submission/main.py": program})
        with zipfile.ZipFile(tmp_path / "a.zip") as archive:
            archive.extractall(home / "source")
        (home / "source/run_autograder").rename(home / "run_autograder")
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        for script in ("source/setup.sh", "run_autograder"):
            grade(command=("bash", home / script), env={"PATH": path, "PYTHONPATH": ""})
        assert json.loads((home / "results/results.json").read_text())["score"] == 100


@pytest.mark.exhaustive
def test_the_kit_installs_the_packages(tmp_path, other_python, wheels):
    keys = f'python: "{OTHER}"\npackages: [numpy]'
    folder = course(tmp_path / "a", IN_PYTHON + keys, {"all": [{"id": "two", **TWO}]})
    grade("kit", folder, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "a-kit.zip") as archive:
        archive.extractall(tmp_path)
    own = {"GRADE_CACHE_DIR": str(tmp_path / "cache"), "PYTHON": sys.executable, "PYTHONPATH": ""}
    grade(command=("sh", tmp_path / "a-kit/install.sh"), env=own)
    offline = own | {"PIP_FIND_LINKS": ""}
    work = write(tmp_path / "w", {"main.py": DOUBLES})
    said = grade("check", work, command=(tmp_path / "a-kit/grade",), env=offline)
    assert "100 / 100" in said.stdout


REVERSE = 'data = open("in.bin", "rb").read()\nopen("out.bin", "wb").write(data[::-1])\n'
PUBLIC, SECRET = b"\xff\r\n\x00a ", b"\x89secret\x00"
WITH_SOLUTION = IN_PYTHON + "reference: {solution: solution}"


def reversing(name, given="in.bin", wanted="out.bin"):
    files = {"files": {"in.bin": {"path": given}}, "writes": {"out.bin": {"path": wanted}}}
    return {"id": name, **files}


def binary_course(tmp_path):
    files = {"in.bin": PUBLIC, "hidden/in.bin": SECRET, "solution/main.py": REVERSE}
    files |= {"out.bin": PUBLIC[::-1], "hidden/out.bin": SECRET[::-1]}
    cases = {"all": [reversing("open")], "hidden/all": [reversing("secret")]}
    return course(tmp_path / "a", WITH_SOLUTION, cases, files)


def test_binary_files_are_given_and_compared_by_bytes(tmp_path):
    files = {
        "right/main.py": REVERSE,
        "right/in.bin": b"its own",
        "spaced/main.py": REVERSE.replace("[::-1]", "[::-1] + b'\\n'"),
        "upper/main.py": REVERSE.replace("[::-1]", "[::-1].upper()"),
        "shipped/main.py": "pass",
        "shipped/out.bin": PUBLIC[::-1],
    }
    work = write(tmp_path / "class", files)
    results = grade_class(work, "--assignment", binary_course(tmp_path))
    assert scores(results) == {"right": 100, "spaced": 0, "upper": 0, "shipped": 0}
    said = " ".join(feedback(tmp_path / "out", "upper").split())
    assert "out.bin first differs at offset 1, with 0x41 instead of 0x61" in said
    assert "(binary, 6 bytes; in hexadecimal) ff 0d 0a 00 61 20" in said
    assert "should have 20 [61] 00 0a 0d ff and has 20 [41] 00 0a 0d ff" in said
    assert "0x74" not in said
    assert "89 73" not in said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (b"", "has 0 bytes instead of 3 bytes"),
        (b"ab", "starts right, but has 2 bytes instead of 3 bytes"),
        (b"abc" + b"d" * 1022, "starts right, but has over 1 KB instead of 3 bytes"),
        (b"aX", "first differs at offset 1, with 0x58 instead of 0x62, and has 2 bytes instead of"),
    ],
    ids=["empty", "short", "cut", "both"],
)
def test_a_difference_in_bytes_is_told_truly(written, said):
    assert said in judge_binary("f", b"abc", written, 1).summary


def test_only_the_autograder_holds_hidden_binary_files(tmp_path):
    def contents(*command):
        grade_here(*command, folder, "--output", tmp_path / "a.zip")
        with zipfile.ZipFile(tmp_path / "a.zip") as outer:
            inner = outer.read(next(name for name in outer.namelist() if name.endswith(".whl")))
        with zipfile.ZipFile(io.BytesIO(inner)) as archive:
            return {archive.read(name) for name in archive.namelist() if name.endswith(".bin")}

    folder, public = binary_course(tmp_path), {PUBLIC, PUBLIC[::-1]}
    assert contents("kit") == public
    assert contents("export", "gradescope") == public | {SECRET, SECRET[::-1]}


@pytest.mark.parametrize(
    ("case", "said"),
    [
        (reversing("b", given="no.bin"), "there is no file 'no.bin'"),
        (reversing("b", wanted="no.bin"), "run `grade regenerate`"),
        (reversing("b", given="hidden/in.bin"), "a public case would show"),
        (reversing("b", given="../outside.bin"), "is no file inside"),
        (reversing("b", wanted="large.bin"), "over the limit of 256 KB"),
    ],
)
def test_a_bad_binary_file_is_refused(tmp_path, case, said):
    more = json.dumps({"group": "all", "cases": [{"title": "B", **case}]})
    files = {"more.yaml": more, "../outside.bin": b"x", "large.bin": bytes(300_000)}
    folder = write(binary_course(tmp_path), files)
    assert said in " ".join(grade_here("spec", folder, status=2).stderr.split())


def test_a_binary_file_is_part_of_the_fingerprint(tmp_path):
    folder = binary_course(tmp_path)
    seen = {load_assignment(folder).fingerprint}
    for name in ("in.bin", "hidden/out.bin"):
        seen.add(load_assignment(write(folder, {name: b"other"})).fingerprint)
    assert len(seen) == 3


def test_regenerate_and_record_write_binary_files_and_spoil_no_input(tmp_path):
    cases = [reversing("missing", wanted="want/out.bin"), reversing("shared", wanted="in.bin")]
    cases.append(reversing("blank") | {"writes": {"out.bin": ""}})
    files = {"in.bin": PUBLIC, "solution/main.py": REVERSE, "../new.bin": b"\0\1\2"}
    folder = course(tmp_path / "a", WITH_SOLUTION, {"all": cases}, files)
    grade_here("regenerate", folder)
    grade("record", folder, "--hidden", "--file", tmp_path / "new.bin", "--name", "in.bin")
    found = [[file.data for file in case.binary_files] for case in load_assignment(folder).cases]
    assert found == [[PUBLIC, PUBLIC[::-1]]] * 3 + [[b"\0\1\2", b"\2\1\0"]]
    assert (folder / "want/out.bin").read_bytes() == PUBLIC[::-1]
    assert len(list(folder.glob("hidden/files/*"))) == 2
    assert next(folder.glob("hidden/*.yaml")).read_text().startswith("format: 3")
    assert "up to date" in grade_here("regenerate", "--check", folder).stdout


@pytest.mark.exhaustive
def test_a_checker_gets_the_binary_files(tmp_path):
    checker = f"import sys\nsys.exit(42 if open('files/in.bin', 'rb').read() == {PUBLIC!r} else 43)"
    files = {"in.bin": PUBLIC, "check.py": checker, "../w/main.py": "print(1)"}
    cases = {"all": [{"id": "a", "files": {"in.bin": {"path": "in.bin"}}}]}
    folder = course(tmp_path / "a", IN_PYTHON + "compare: {checker: check.py}", cases, files)
    grade_here("check", tmp_path / "w", "--assignment", folder)


GREET = "def greet(name):\n    print('Hello, ' + name + open('end.txt').read())\n"


def test_a_students_file_replaces_a_default_and_is_graded_like_any_other(tmp_path):
    cases = [{"id": name, "stdin": name, "expected": f"Hello, {name}!"} for name in ("Al", "Bo")]
    keys = f"{IN_PYTHON}{SLIPS}replaceable: [helpers.py, end.txt]"
    files = {
        "provided/helpers.py": GREET,
        "provided/end.txt": "!",
        "provided/fixed.py": "ask = input",
    }
    folder = course(tmp_path / "a", keys, {"all": cases}, files)
    own = {
        "none": {},
        "wrong": {"helpers.py": "def greet(name): print(len(name))"},
        "slip": {"helpers.py": GREET.replace("Hello", "Helo")},
        "data": {"end.txt": " 1"},
        "fixed": {"fixed.py": "ask = None"},
    }
    main = {"main.py": "import fixed, helpers\nhelpers.greet(fixed.ask())\n"}
    work = {f"{who}/{n}": text for who in own for n, text in (main | own[who]).items()}
    results = grade_class(write(tmp_path / "class", work), "--assignment", folder)
    assert scores(results) == {"none": 100, "wrong": 0, "slip": 98, "data": 0, "fixed": 100}
    shown = {who for who, result in results.items() if "helpers.py" in result["sources"]}
    assert shown == {"wrong", "slip"}


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("language", "default", "main"),
    [
        (
            "c",
            {"n.h": "#define N 1"},
            {"src/main.c": '#include <stdio.h>\n#include "n.h"\nint main() { printf("%d", N); }'},
        ),
        (
            "java\njdk: 17",
            {"N.java": "class N { static int n = 1; }"},
            {"src/Main.java": java("System.out.print(N.n);")},
        ),
    ],
    ids=["c", "java"],
)
def test_a_default_in_a_compiled_language(tmp_path, language, default, main):
    [(name, text)] = default.items()
    keys = f"language: {language}\n{ONE_GROUP}replaceable: [{name}]"
    cases = {"all": [{"id": "a", "expected": "1"}]}
    folder = course(tmp_path / "a", keys, cases, {f"provided/{name}": text})
    wrong = text.replace("1", "2")
    own = {"none": {}, "beside": {f"src/{name}": wrong}, "apart": {f"include/{name}": wrong}}
    work = {f"{who}/{n}": text for who in own for n, text in (main | own[who]).items()}
    results = grade_class(write(tmp_path / "class", work), "--assignment", folder)
    said = {who: verdicts(result)["a"] for who, result in results.items()}
    assert said == {"none": "pass", "beside": "wrong_output", "apart": "wrong_output"}


@pytest.mark.parametrize(
    "code", [{}, pytest.param({"code": 'printf("%d", a() + 1);'}, marks=pytest.mark.exhaustive)]
)
def test_a_function_in_another_file_replaces_a_defaults(tmp_path, code):
    driver = '#include <stdio.h>\nint a(void), b(void); int main() { printf("%d", a() + b()); }'
    default = "int one() { return 1; } int a() { return 0; } int b() { return one(); }"
    files = {"provided/main.c": driver, "provided/n.c": default}
    keys = f"language: c\n{ONE_GROUP}main: main.c\nreplaceable: [n.c]"
    folder = course(tmp_path / "a", keys, {"all": [{"id": "a", "expected": "8"} | code]}, files)
    work = write(tmp_path / "w", {"hw.c": "int one() { return 7; } int a() { return one(); }"})
    grade_here("check", work, "--assignment", folder)


@pytest.mark.parametrize(("defined", "graded"), [("area", "util.py"), ("other", "hw3.py")])
def test_a_lone_file_replaces_the_default_whose_function_it_defines(defined, graded):
    provided = {"run.py": b"import util", "util.py": b"def area(): pass"}
    own = Sources({"hw3.py": f"def {defined}(): return 1"})
    project = assemble(own, (".py",), provided, "run.py", defaults=["util.py"])
    assert project.sources.keys() - project.provided == {graded}


@pytest.mark.parametrize(
    ("own", "mine", "default_at"),
    [
        ({"src/main.py": "", "src/util.py": "mine"}, {"src/util.py"}, set()),
        ({"main.py": "", "util (1).py": "mine"}, {"util.py"}, set()),
        ({"main.py": "", "lib/util.py": "mine"}, {"util.py", "lib/util.py"}, set()),
        ({"main.py": "", "util/__init__.py": "mine"}, {"util/__init__.py"}, set()),
        ({"main.py": "", "old/util.py": "mine"}, {"old/util.py"}, {"util.py"}),
        ({"main.py": "", "util.py": "default\n"}, set(), {"util.py"}),
        ({"main.py": "", "util.py": "default", "util (1).py": "mine"}, {"util.py"}, set()),
        ({"work/util.py": "mine", "provided/util.py": "default"}, {"work/util.py"}, set()),
        ({"a/main.py": "", "a/util.py": "mine", "b/main.py": "1"}, {"a/util.py"}, {"b/util.py"}),
        ({"Main.java": "class Main {} class util {} // mine"}, {"Main.java"}, set()),
        ({"Main.java": "class Main { class util {} }"}, set(), {"util.java"}),
    ],
)
def test_which_file_replaces_a_default(own, mine, default_at):
    suffix = Path(next(iter(own))).suffix
    name = f"util{suffix}"
    project = assemble(Sources(own), (suffix,), {name: b"default"}, defaults=[name])
    assert {path for path, text in project.sources.items() if "mine" in text} == mine
    assert project.provided == default_at
    assert all(project.sources[path] == "default" for path in default_at)


@pytest.mark.parametrize("way", ["typed", "piped"])
def test_a_main_may_be_named_like_a_module_that_python_starts_with(tmp_path, other_python, way):
    extra = f"input: {way}\npython: '{OTHER}'"
    assignment = assignment_of(tmp_path, [{"expected": "2"}], extra=extra)
    names = ("abc", "stat", "encodings")
    work = write(tmp_path / "class", {f"{name}/{name}.py": "print(2)" for name in names})
    results = grade_class(work, "--assignment", assignment, "--fresh-jvm")
    assert scores(results) == dict.fromkeys(names, 100)
