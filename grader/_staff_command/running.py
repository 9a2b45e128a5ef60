"""Running a staff command in a sandbox."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import HarnessError, NeedsQuietError
from grader._course.settings import Group, Words
from grader._languages.compiler import Compiler
from grader._languages.custom.command_line import CommandLine
from grader._sandbox.pipes import run_on_pipes
from grader._sandbox.sandbox import MEGABYTE, Command
from grader._sandbox.transcript import Stop
from grader._staff_command import tools
from grader._staff_command.copying import Copy

_START, _ASIDE = "sources", "course"
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_SITECUSTOMIZE = b"""\
import os, sys
# With PYTHONSAFEPATH, this puts the student's folder last, so that a `flake8.py` or an `ast.py`
# of theirs is not run in place of the real one.
sys.path += [os.path.dirname(os.path.abspath(sys.argv[0])), os.getcwd()]
# A sandbox has no semaphores. Told so in this way, flake8 and black work in one process.
sys.modules["multiprocessing.synchronize"] = None
"""


@dataclass(frozen=True)
class CommandResult:
    output: str  # with paths from the folder that it started in
    status: int
    stop: Stop


def run(group: Group, copy: Copy, compiler: Compiler, aside: Collection[str] = ()) -> CommandResult:
    """Run the group's command on the copy.

    Files that are set `aside` can still be included and imported, but no tool comes across them.
    """
    sandbox = compiler.sandbox
    start, elsewhere = sandbox.work / _START, sandbox.work / _ASIDE
    files = {f"{_ASIDE if p in aside else _START}/{p}": data for p, data in copy.files.items()}
    sandbox.reset({**files, f"{_ASIDE}/sitecustomize.py": _SITECUSTOMIZE})

    def locate(tool: str) -> str:
        return str(start / tool) if tool in copy.command_files else tools.locate(tool)

    moved = [path for path in aside if path in copy.command_files]
    line = CommandLine(_pointing_aside(moved, group.command), locate)
    folders = [elsewhere, *(elsewhere / Path(path).parent for path in aside)]
    reach = os.pathsep.join(map(str, dict.fromkeys(folders)))
    found = [Path(tools.locate(tool)).parent for tool in tools.tools_of(group)]
    path = [*found, compiler.toolchain.executable.parent, "/usr/bin", "/bin"]
    command = Command(
        argv=line.filled(start, "", copy.entry, copy.own),
        folder=_START,
        cpu_seconds=60,
        wall_seconds=20,
        memory_mb=2048,
        processes=256,
        output_bytes=8 * MEGABYTE,
        limits_address_space=False,
        environment={
            **dict.fromkeys(("PYTHONPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"), reach),
            "CLASSPATH": f".{os.pathsep}{reach}",
            "PYTHONSAFEPATH": "1",
            "NO_COLOR": "1",
            "PATH": os.pathsep.join(map(str, path)),
            **tools.environment_for(group),
        },
    )
    try:
        transcript = run_on_pipes(sandbox, command)
    except HarnessError as error:
        if not str(error).startswith("cannot start"):
            raise
        return CommandResult(
            str(error).replace(f"{start}/", ""), 127, Stop.EXITED
        )  # as a shell says it
    if transcript.overloaded:
        raise NeedsQuietError(f"the machine was too busy to finish the command of '{group.name}'")
    output = _COLOUR.sub("", transcript.text).replace(f"{start}/", "").replace(f"{elsewhere}/", "")
    output = output.replace(f"../{_ASIDE}/", "")
    return CommandResult(output.strip("\n"), transcript.exit_status, transcript.stop)


def _pointing_aside(paths: Collection[str], command: Words) -> Words:
    if not paths:
        return command
    named = re.compile(rf"(?<![\w./-])(?:\./)?({'|'.join(map(re.escape, paths))})(?![\w./-])")

    def rewritten(text: str) -> str:
        return named.sub(lambda found: f"../{_ASIDE}/{found[1]}", text)

    return rewritten(command) if isinstance(command, str) else tuple(map(rewritten, command))
