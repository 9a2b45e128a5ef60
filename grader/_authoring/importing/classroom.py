"""GitHub Classroom's `autograding.json`."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader._authoring.importing.imported import Imported
from grader._base.errors import InputError
from grader._base.files import read_bytes
from grader._base.text import decode, slug
from grader._course.settings import Compare, Group

_FILE = "autograding.json"
_JAVASCRIPT: dict[str, object] = {
    "name": "JavaScript",
    "suffixes": [".js"],
    "build": "node --check {main}",
    "run": "node {main}",
    "echo": "process.stdin.pipe(process.stdout)",
    "packages": ["nodejs"],
}
_LANGUAGE_OF_TOOL: dict[str, str | dict[str, object]] = {
    r"(g|clang|c)\+\+": "cpp",
    r"gcc|clang|cc": "c",
    r"javac?": "java",
    r"python[\d.]*": "python",
    r"node": _JAVASCRIPT,
}
_START_OF_A_RUN = (
    r"(?:java(?: -(?:cp|classpath|jar) \S+| -\S+)*|python[\d.]*(?: -[uB])*|node) ([^-\s]\S*)"
    r"|(\./\S+)"
)
# Classroom trims both sides, and reads only standard output.
_CHECKER = """\
# Called by grade with the program's output on standard input. 42 accepts it, and 43 rejects it.
import re
import sys
from contextlib import suppress

with open(sys.argv[2]) as answer:
    wanted = answer.read().strip()
output = sys.stdin.buffer.read().decode(errors="replace").replace("\\r\\n", "\\n").strip()
# A case that was recorded holds the reference's whole output, which need not be a pattern.
with suppress(re.error):
    if output == wanted or {test}:
        sys.exit(42)
print({complaint!r}, f'"{{wanted}}"')
sys.exit(43)
"""
_LOOSE_COMPARISONS = {
    "included": ("wanted in output", "the output does not include"),
    "regex": ("re.search(wanted, output)", "the output does not match the pattern"),
}


class _Test(msgspec.Struct):
    name: str = ""
    setup: str | None = None
    run: str = ""
    input: str | None = None
    output: str | None = None
    comparison: str | None = None
    points: float | None = None


class _Tests(msgspec.Struct):
    tests: list[_Test]


@dataclass(frozen=True)
class _Run:
    program: str
    arguments: tuple[str, ...]
    stdin: str


def read(place: Path) -> Imported | None:
    paths = (place, place / _FILE, place / ".github/classroom" / _FILE)
    path = next((each for each in paths if each.suffix == ".json" and each.is_file()), None)
    if path is None:
        return None
    try:
        tests = msgspec.json.decode(decode(read_bytes(path)), type=_Tests, strict=False).tests
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is not an {_FILE} ({error}). Check the file.") from error
    root = path.parents[2] if path.parent.match(".github/classroom") else path.parent
    imported = Imported(f"GitHub Classroom's {_FILE}")
    runs = [_run_of(test, root) for test in tests]
    programs = Counter(run.program for run in runs if isinstance(run, _Run))
    for test, run in zip(tests, runs, strict=True):
        if isinstance(run, str):
            imported.left_behind.append(f"'{test.name}': {run}")
        elif run.program != programs.most_common(1)[0][0]:
            imported.left_behind.append(f"'{test.name}': it runs another program, {run.program}")
        else:
            _take(test, run, imported)
    if not any(test.points for test in tests):
        share = round(100 / max(1, len(imported.groups)), 2)
        imported.groups = [msgspec.structs.replace(each, points=share) for each in imported.groups]
        imported.groups[-1:] = [
            msgspec.structs.replace(last, points=round(100 - share * (len(imported.groups) - 1), 2))
            for last in imported.groups[-1:]
        ]
    imported.left_behind.append("timeouts: each case gets the `limits` of assignment.yaml")
    return imported


def _run_of(test: _Test, root: Path) -> _Run | str:
    """How the test runs the student's program, or why that cannot be carried over."""
    if not test.output:
        return "it compares no output, so it is a test of its own making"
    if test.comparison == "regex":
        try:
            re.compile(test.output)
        except re.error as error:
            return f"its pattern is not one that Python reads ({error})"
    cannot = f"its command is more than a run of the program: {test.run}"
    try:
        words = shlex.split(re.split("&&|;", test.run)[-1].replace("<", " < "))
    except ValueError:
        return cannot
    stdin = f"{test.input}\n" if test.input else ""
    if words[-2:-1] == ["<"] and (root / words[-1]).resolve().is_relative_to(root.resolve()):
        if not (root / words[-1]).is_file():
            return f"it reads {words[-1]}, which is not there"
        stdin, words = decode(read_bytes(root / words[-1])), words[:-2]
    command = re.match(
        _START_OF_A_RUN,
        " ".join(words),
    )
    if not command or re.search(r"[|<>$`]", " ".join(words)):
        return cannot
    return _Run(command[1] or command[2], tuple(words[len(command[0].split()) :]), stdin)


def _take(test: _Test, run: _Run, imported: Imported) -> None:
    name = slug(test.name) or "test"
    if any(group.name == name for group in imported.groups):
        name = f"{name}-{len(imported.groups) + 1}"
    compare, comparison = Compare(), test.comparison or "included"
    if comparison != "exact":
        condition, complaint = _LOOSE_COMPARISONS.get(comparison, _LOOSE_COMPARISONS["included"])
        compare = Compare(checker=f"checkers/{'regex' if comparison == 'regex' else 'included'}.py")
        text = _CHECKER.format(test=condition, complaint=complaint)
        imported.files[str(compare.checker)] = text.encode()
    imported.groups.append(Group(name, test.points or 0, test.name, compare=compare))
    texts = (run.stdin, f"{decode((test.output or '').encode()).rstrip()}\n")
    imported.add_case(
        test.name or name, name, texts, arguments=run.arguments or None, exit_status=0
    )
    _take_build(f"{test.setup or ''} && {test.run}", imported)


def _take_build(commands: str, imported: Imported) -> None:
    """The language and the compiler's flags. Other steps before the run are noted."""
    for words in filter(None, map(str.split, re.split("&&|;", commands))):
        tools = (
            each for pattern, each in _LANGUAGE_OF_TOOL.items() if re.fullmatch(pattern, words[0])
        )
        language = next(tools, "")
        imported.language = imported.language or language
        if language in ("c", "cpp"):
            flags = [word for word in words if re.match(r"-(W|std=|D|O|ansi|pedantic)", word)]
            libraries = [word for word in words if word.startswith("-l")]
            given = {"compiler_flags": flags, "linker_flags": libraries}
            imported.settings |= {key: value for key, value in given.items() if value}
        elif not language and not words[0].startswith("./"):
            imported.left_behind.append(
                f"the step '{' '.join(words)}': grade builds programs itself"
            )
