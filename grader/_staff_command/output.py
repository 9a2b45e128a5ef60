"""What a staff command's output says: its findings, or that the command itself is at fault."""

import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from grader._course.command_files import paths_in
from grader._course.settings import Group
from grader._sandbox.transcript import Stop
from grader._staff_command.copying import Copy
from grader._staff_command.running import CommandResult
from grader._staff_command.tools import tools_of

_FINDING = re.compile(
    r"(?:\[[\w:]+\] +)*(?P<path>[^:]+):(?P<line>\d{1,9})(?::\d+)*:\s*(?P<text>.*)"
)
_UNDER_ITS_TEXT = re.compile(r" *--> (?P<path>.+?):(?P<line>\d{1,9}):\d+")  # as ruff prints them
_NO_FINDING = re.compile(r"note:|(required|In) (from|instantiation|substitution)|$")
_NAMES_A_CHECK = re.compile(r"^[A-Z]+\d+\b|\[[-\w.,=/+]+\]( \[\d\])?$")
_BROKEN = re.compile(
    r"(?m)^(ruff failed|There was a critical error|Error parsing|Error: (invalid conf|no checks)"
    r"|Error: (Unable to access jarfile|Could not find or load main class \w+\.)"
    r"|Could not find config|com\.puppycrawl\S*Exception"
    r"|error: (unexpected argument|invalid value|unrecognized subcommand)"
    r"|\S+: (error: unrecognized|Unknown command line argument|error while loading shared)"
    r"|\S*python[\d.]*: (No module named|can't open file)"
    r"|\S+: (line )?\d+: (.*: (command )?not found$|[Ss]yntax error)"
    r"|\S+: (F0011|E0015))"
)
_CANNOT_PARSE = re.compile(r"(?m)^com\.puppycrawl.*: Exception was thrown while processing (.*)")
_TRACEBACK_END = re.compile(r'(?m)^  File "(.+?)", line \d+.*\n(?:    .*\n)*([\w.]+)(?:: (.*))?$')
_FRAME = re.compile(r'(?m)^  File "(.+?)", line \d+')
_TROUBLE = re.compile(r"(?i)error|invalid|fail|unable|can ?not|could not|not (found|exist)|no such")
_LACKS_A_FILE = re.compile(r"(?i)no such file|not exist|must be specified|no (input|source) file")
_CONFIGURATION = (
    ".toml",
    ".xml",
    ".cfg",
    ".ini",
    ".yaml",
    ".yml",
    ".jar",
    "rc",
    "-tidy",
    "-format",
)
_OF_A_BROKEN_SCRIPT = ("ModuleNotFoundError", "SyntaxError", "IndentationError", "NameError")
_FAIL_WITH_ANY_STATUS = ("make", "grep", "ls", "diff", "cmp", "sh", "bash", "pylint")


@dataclass(frozen=True)
class Finding:
    path: str
    line: int
    text: str


def findings_in(output: str, paths: Collection[str]) -> list[Finding]:
    return list(dict.fromkeys(each for each in _findings(output) if each.path in paths))


def _findings(output: str) -> Iterator[Finding]:
    lines = output.split("\n")
    for above, line in zip(["", *lines], lines, strict=False):
        if found := _UNDER_ITS_TEXT.fullmatch(line):
            text = above
        elif found := _FINDING.fullmatch(line):
            text = found["text"]
        if found and not _NO_FINDING.match(text):
            # `[*]` offers an option of ruff's, which students cannot give.
            text = text.replace(" [*] ", " ", 1).strip()
            yield Finding(posixpath.normpath(found["path"]), max(1, int(found["line"])), text)


def faulted_among(output: str, paths: Collection[str]) -> list[str]:
    """Those of the files that a linter objects to. A failed test's FILE:LINE does not count."""
    linted = {f.path for f in findings_in(output, paths) if _NAMES_A_CHECK.search(f.text)}
    linted.update(re.findall(r"(?im)^would reformat:? (.+)", output))
    linted.update(re.findall(r"(?m)^ERROR: (.+) Imports are incorrectly", output))
    linted.update(f.path for f in findings_in(output, paths) if "would be reformatted" in f.text)
    return [path for path in paths if path in linted]


def has_passed(said: CommandResult) -> bool:
    """Whether the command succeeded. Checkstyle's status counts errors, so 256 of them give 0."""
    has_errors = re.search(r"(?m)^Checkstyle ends with \d+ errors", said.output)
    return said.stop is Stop.EXITED and said.status == 0 and not has_errors


def runs_a_script(group: Group, copy: Copy) -> bool:
    return any(is_run and path in copy.command_files for path, is_run in paths_in(group))


def lacks_files(said: CommandResult, copy: Copy, aside: Collection[str]) -> bool:
    """Whether a failure may be due to the files that were set aside."""
    if "undefined reference" in said.output or fault_in(said, copy):
        return True
    findings = findings_in(said.output, copy.own)
    return any(path in said.output for path in aside) and not findings


def file_not_understood(said: CommandResult) -> str:
    """The file that Checkstyle could not parse, though it compiled, if there is one."""
    found = _CANNOT_PARSE.search(said.output)
    return posixpath.normpath(found[1]) if found else ""


def fault_in(said: CommandResult, copy: Copy) -> str:
    """Why a failure with no finding is the command's own fault, or "" if it is the student's."""
    if said.stop.is_limit:
        return f"was stopped at its {said.stop.value} limit"
    if said.stop is Stop.CRASHED:
        return "crashed"
    if said.status in (126, 127) or _BROKEN.search(said.output):
        return "cannot start, or its options or configuration are wrong"
    path, exception, _ = _last_exception(said)
    if path and not _ran_the_work(said, copy) and exception != "AssertionError":
        return f"stopped with {exception} in {path}"
    if found := faulted_among(said.output, copy.command_files):
        return f"finds fault with the course's own {found[0]}"
    return ""


def fault_in_trial(said: CommandResult, copy: Copy, group: Group) -> str:
    """Why the command cannot work, if its trial on a program of ours shows that, or "".

    A plain failure shows nothing, as that program may lack what the command looks for.
    """
    path, exception, message = _last_exception(said)
    if path:
        is_broken = exception in _OF_A_BROKEN_SCRIPT or not _mentions(said, copy.command_files)
        return f"stopped with {exception}: {message}" * (
            is_broken and not _ran_the_work(said, copy)
        )
    if _BROKEN.search(said.output):
        return "cannot start, or its options or configuration are wrong"
    named = [*copy.command_files, *(path for path, _ in paths_in(group))]
    for name in (each for each in named if each.endswith(_CONFIGURATION) and "." in each):
        if any(name in line and _TROUBLE.search(line) for line in said.output.split("\n")):
            return f"cannot use {name}"
    if has_passed(said) or findings_in(said.output, [*copy.own, *copy.provided]):
        return ""
    # Most tools keep 1 for findings, and higher numbers for trouble of their own.
    tools = [posixpath.basename(tool) for tool in tools_of(group)]
    is_usual = not runs_a_script(group, copy) and set(tools).isdisjoint(_FAIL_WITH_ANY_STATUS)
    if said.status > 1 and is_usual and not _LACKS_A_FILE.search(said.output):
        return f"ends with status {said.status}, and no finding"
    return fault_in(said, copy)


def _mentions(said: CommandResult, paths: Collection[str]) -> bool:
    return any(path in paths for path in map(posixpath.normpath, _FRAME.findall(said.output)))


def _ran_the_work(said: CommandResult, copy: Copy) -> bool:
    """Whether a traceback goes through the student's code, or a test in provided/."""
    return _mentions(said, [*copy.own, *copy.provided])


def _last_exception(said: CommandResult) -> tuple[str, str, str]:
    """The file, type and message of the last Python exception in the output."""
    found = _TRACEBACK_END.findall(said.output) if said.status else []
    return (posixpath.normpath(found[-1][0]), *found[-1][1:]) if found else ("", "", "")
