"""The tests of GitHub Classroom and Classroom 50, each as a group with one case."""

import glob
import posixpath
import re
import shlex
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import msgspec

from grader._authoring.importing.classroom_files import (
    Test,
    TestFile,
    Tool,
    read_test_file,
    text_in,
)
from grader._authoring.importing.imported import Imported
from grader._authoring.importing.javascript import python_pattern
from grader._base.files import read_bytes
from grader._base.text import listed, slug
from grader._course.file_names import PROVIDED_FOLDER
from grader._course.settings import Compare, Group
from grader._languages.registry import source_suffixes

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
_QUOTED = r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\""""
_COMMAND = re.compile(rf"(?:{_QUOTED}|(?<!&)&(?!&)|[^&;\n])+", re.DOTALL)
_MAKES_A_FILE = re.compile(r"(echo|printf|cat)\b.*(>|\btee\b)|(cp|touch)\b")
_DATA = re.compile(r"(?i)(?<!requirements)(?<!cmakelists)\.(txt|csv|tsv|dat|in)$")
_MOST_SECONDS = 10  # of the minutes that GitHub allows, as a class's endless loops must end
_CHECKER = """\
# Called by grade with the program's output on standard input. 42 accepts it, and 43 rejects it.
import re
import sys
from itertools import zip_longest

with open(sys.argv[2], encoding="utf-8", newline="") as file:
    answer = file.read()
output = sys.stdin.buffer.read().decode(errors="replace"){tidying}
{comparison}sys.exit(43)
"""
_TIDYING = {
    Tool.JSON: '.replace("\\r\\n", "\\n").strip()',
    Tool.WORKFLOW: ".strip()",
    Tool.CLASSROOM_50: '.replace("\\r\\n", "\\n").replace("\\r", "\\n")',
}
_COMPARISONS = {
    "exact": """\
for wanted, printed in zip_longest(answer.strip().split("\\n"), output.strip().split("\\n")):
    if wanted != printed:
        sides = ["nothing more" if line is None else repr(line) for line in (printed, wanted)]
        print(*sides, sep=" was printed instead of ")
        break
else:
    sys.exit(42)
""",
    "included": """\
if {wanted} in output:
    sys.exit(42)
print("the output does not include", repr({wanted}))
""",
    "regex": """\
# An answer that ends in a newline is no pattern, but output that was recorded from the reference.
if answer.endswith("\\n") or not answer:
    if output.strip() == answer.strip():
        sys.exit(42)
elif re.search(answer, output, {flag}):
    sys.exit(42)
print(f'the output does not match "{{answer}}"')
""",
}


@dataclass(frozen=True)
class _Run:
    program: str
    arguments: tuple[str, ...]
    stdin: str
    wanted: str  # the output, a part of it, or a pattern


def read(place: Path, name: str, *, slips: bool) -> Imported | None:
    """Import Classroom's tests, if the place has any. `name` is the new assignment's."""
    file = read_test_file(place, name)
    if file is None:
        return None
    tests = file.tests
    imported = Imported(file.tool.value, left_behind=file.left_behind)
    runs = [_run_of(test, file) for test in tests]
    programs = Counter(run.program for run in runs if isinstance(run, _Run))
    builds = [_compiler_flags_of(test) for test in tests]
    usual = next(iter(Counter(filter(None, builds)).most_common(1)), ((), 0))[0]
    for test, run, flags in zip(tests, runs, builds, strict=True):
        if isinstance(run, str):
            imported.left_behind.append(f"'{test.name}': {run}")
        elif run.program != programs.most_common(1)[0][0]:
            imported.left_behind.append(f"'{test.name}': it runs another program, {run.program}")
        elif flags and flags != usual:
            imported.left_behind.append(
                f"'{test.name}': it builds with other flags, {' '.join(flags)}"
            )
        else:
            _take(test, run, file.tool, imported, slips)
            imported.files |= _files_named_by(run, file.root)
    if programs:
        _take_main(programs.most_common(1)[0][0], file.root, imported)
        _note_other_data(file.root, imported)
    if not any(test.points for test in tests):
        share = round(100 / max(1, len(imported.groups)), 2)
        imported.groups = [msgspec.structs.replace(each, points=share) for each in imported.groups]
        imported.groups[-1:] = [
            msgspec.structs.replace(last, points=round(100 - share * (len(imported.groups) - 1), 2))
            for last in imported.groups[-1:]
        ]
    imported.limits = dict.fromkeys(("cpu_seconds", "wall_seconds"), file.seconds or _MOST_SECONDS)
    if not file.seconds:
        imported.left_behind.append(f"timeouts: each case gets {_MOST_SECONDS} s, under `limits`")
    return imported


def _run_of(test: Test, file: TestFile) -> _Run | str:
    """How the test runs the student's program, or why that cannot be carried over."""
    if not test.output and not (test.comparison == "exact" and (test.input or test.type)):
        return "it compares no output, so it is a test of its own making"
    try:
        wanted = _wanted(test, file.tool)
    except re.error as error:
        return f"its pattern cannot be read ({error})"
    cannot = f"its command is more than a run of the program: {test.run}"
    *before, last = _commands(test.run) or [""]
    stdin = test.input or ""  # none of the tools adds a newline
    if redirected := re.fullmatch(r"""(.*)<\s*(["']?)([^\s"']+)\2""", last):
        if (text := text_in(file.root, redirected[3])) is None:
            return f"it reads {redirected[3]}, which is not there"
        stdin, last = text, redirected[1]
    try:
        words = shlex.split(last)
    except ValueError:
        return cannot
    command = re.match(_START_OF_A_RUN, " ".join(words))
    if not command or _needs_a_shell(last):
        return cannot
    for step in (*_commands(test.setup or ""), *before):
        prints = step in before and re.match(r"(echo|printf|cat)\b", step)
        if prints or _MAKES_A_FILE.match(step) or f"{step} ".startswith(f"{command[0]} "):
            return f"it depends on the step '{step}'"
    return _Run(command[1] or command[2], tuple(words[len(command[0].split()) :]), stdin, wanted)


def _commands(line: str) -> list[str]:
    return [*filter(None, map(str.strip, _COMMAND.findall(line.replace("\\\n", ""))))]


def _needs_a_shell(command: str) -> bool:
    expanded = re.sub(_QUOTED, lambda q: "$" * (q[0][0] == '"' and "$" in q[0]), command)
    return bool(re.search(r"[|&<>$`*]", expanded))


def _files_named_by(run: _Run, root: Path) -> dict[str, bytes]:
    """The repository's files that the program is told to read, as files for provided/.

    A student's own copy of a file that a case names is never used.
    """
    names = {posixpath.normpath(word) for word in (*run.arguments, *run.stdin.split("\n")[:100])}
    paths = {name: root / name for name in names if re.fullmatch(r"\w[\w ./-]{,200}", name)}
    return {
        f"{PROVIDED_FOLDER}/{name}": read_bytes(path)
        for name, path in paths.items()
        if text_in(root, name) is not None and not name.endswith(source_suffixes(None))
    }


def _wanted(test: Test, tool: Tool) -> str:
    text = test.output or ""
    if test.comparison == "regex":
        pattern = text if tool is Tool.CLASSROOM_50 else python_pattern(text)
        re.compile(pattern)
        return re.sub(r"\n\Z", r"\\n", pattern)  # see the checker
    if tool is Tool.CLASSROOM_50:
        return text
    return text.replace("\r\n", "\n").strip() + "\n"


def _take(test: Test, run: _Run, tool: Tool, imported: Imported, slips: bool) -> None:
    name = slug(test.name) or "test"
    if any(group.name == name for group in imported.groups):
        name = f"{name}-{len(imported.groups) + 1}"
    comparison = test.comparison if test.comparison in _COMPARISONS else "included"
    if test.comparison not in (None, "", "contains", comparison):
        imported.left_behind.append(
            f"the comparison '{test.comparison}' of '{test.name}': it is unknown, so the output "
            "need only include the text. If you meant exact or regex, write that and import again"
        )
    # Only a checker keeps the tool's verdicts on white space, but slips are found line by line.
    checker = None if slips and comparison == "exact" else f"checkers/{comparison}.py"
    if checker:
        imported.files[checker] = _checker(comparison, tool).encode()
    compare = Compare(checker=checker)
    imported.groups.append(Group(name, test.points or 0, test.name, compare=compare))
    stem = Path(run.program).stem
    may_name_itself = re.fullmatch(r"(\./)?\w[\w./-]*", run.program) and stem in run.wanted
    imported.add_case(
        test.name or name,
        name,
        (run.stdin, run.wanted),
        hidden=test.failure_details in ("none", "actual-only"),
        arguments=run.arguments or None,
        called=run.program if may_name_itself else "",
        exit_status=None if tool is Tool.CLASSROOM_50 else 0,
    )
    _take_build(_steps_of(test), imported)


def _steps_of(test: Test) -> list[list[str]]:
    return [command.split() for command in _commands(f"{test.setup or ''} && {test.run}")]


def _take_main(program: str, root: Path, imported: Imported) -> None:
    """Start the file that the tests start. Nothing tells whose it is: a driver, or a starter."""
    if program.endswith((".py", ".js", ".java")):
        imported.main = posixpath.basename(program)
    elif not (program.startswith("./") or program.endswith(".jar")):
        imported.main = f"{re.split('[./]', program)[-1]}.java"
    if imported.main and any(root.rglob(glob.escape(imported.main))):
        imported.notes.append(
            f"{imported.main} is left for students to hand in. If it is the course's own driver, "
            f"copy it to {PROVIDED_FOLDER}/."
        )


def _note_other_data(root: Path, imported: Imported) -> None:
    """On GitHub, a program may open any file of its repository."""
    paths = (str(path.relative_to(root)) for path in sorted(root.rglob("*")) if path.is_file())
    data = (path for path in paths if _DATA.search(path) and not re.search(r"(^|/)\.", path))
    if left := [path for path in data if f"{PROVIDED_FOLDER}/{path}" not in imported.files]:
        imported.notes.append(
            f"No test gives the program {listed(left, 6)}. If it opens any, and students do not "
            f"hand them in, copy them to {PROVIDED_FOLDER}/."
        )


def _checker(comparison: str, tool: Tool) -> str:
    is_classroom_50 = tool is Tool.CLASSROOM_50
    lines = _COMPARISONS[comparison].format(
        wanted="answer" if is_classroom_50 else "answer.strip()",
        flag="re.MULTILINE" if is_classroom_50 else "re.ASCII",
    )
    return _CHECKER.format(tidying=_TIDYING[tool], comparison=lines)


def _language_of(words: list[str]) -> str | dict[str, object]:
    tools = (each for tool, each in _LANGUAGE_OF_TOOL.items() if re.fullmatch(tool, words[0]))
    return next(tools, "")


def _flags_in(steps: list[list[str]]) -> tuple[str, ...]:
    """The flags for C or C++ that can change a verdict."""
    text = " ".join(
        word for words in steps if _language_of(words) in ("c", "cpp") for word in words
    )
    words = re.sub(r"(?<!\S)(-[DUl]) ", r"\1", text).split()
    return tuple(dict.fromkeys(w for w in words if re.match(r"-(W|std=|[DUOl]|ansi|pedantic)", w)))


def _compiler_flags_of(test: Test) -> tuple[str, ...]:
    return tuple(sorted(flag for flag in _flags_in(_steps_of(test)) if not flag.startswith("-l")))


def _take_build(steps: list[list[str]], imported: Imported) -> None:
    """Take the language and the compiler's flags from the commands, and note other steps."""
    flags = _flags_in(steps)
    libraries = [flag for flag in flags if flag.startswith("-l")]
    given = {"compiler_flags": [f for f in flags if f not in libraries], "linker_flags": libraries}
    for key in (key for key in given if given[key]):
        imported.c_flags[key] = list(dict.fromkeys([*imported.c_flags.get(key, ()), *given[key]]))
    for words in steps:
        language = _language_of(words)
        imported.language = imported.language or language
        if not language and not words[0].startswith("./"):
            imported.left_behind.append(
                f"the step '{' '.join(words)}': grade builds programs itself"
            )
        before_the_class = takewhile(lambda word: not word[0].isupper(), words[1:])
        for option in before_the_class if words[0] == "java" else ():
            if option.startswith("-") and option not in ("-cp", "-classpath", "-jar"):
                imported.left_behind.append(f"the option {option} of java: cases run without it")
