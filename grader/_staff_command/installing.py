"""Getting a staff command's tools onto other machines: a student's, and the autograder."""

import re
import shlex
from pathlib import Path

from grader._course.settings import Settings, as_words
from grader._course.suite import Suite
from grader._staff_command.tools import every_tool, find

_FROM_PYPI = {"ruff", "flake8", "pylint", "pycodestyle", "pyflakes", "pydocstyle", "black"}
_FROM_PYPI |= {"isort", "mypy", "cpplint"}
_FROM_DEBIAN = ("checkstyle", "clang-tidy", "clang-format", "cppcheck", "make", "shellcheck")
_NEEDS_TOOL = """\
PATH="$PWD/../tools/bin:$PATH" command -v {tool} >/dev/null ||
  {{ echo "A group's command needs {tool}. Add a line that installs it to setup.sh." >&2; exit 1; }}
"""


def how_to_get(tool: str) -> str:
    if tool in _FROM_PYPI:
        return f"Install it with `pipx install {tool}`."
    if tool in _FROM_DEBIAN:
        return f"Install it with `sudo apt install {tool}`."
    return "Install it, or add its folder to PATH."


def pypi_packages(settings: Settings) -> list[str]:
    """The tools to install from PyPI, at this machine's versions so that a check agrees."""
    commands = " ".join(word for group in settings.groups for word in as_words(group.command))
    programs = {tool: tool for tool in every_tool(settings)}
    programs |= {name: python for python, name in re.findall(r"(python[\d.]*) -m (\w+)", commands)}
    packages = []
    for name in (each for each in programs if each in _FROM_PYPI):
        prefix = (find(programs[name]) or Path("/usr/bin/none")).parent.parent
        records = sorted(prefix.glob(f"lib/*/*-packages/{name}-*.dist-info"))
        packages.append(records[-1].stem.replace("-", "==") if records else name)
    return packages


def autograder_steps(suite: Suite) -> tuple[str, str]:
    """Shell lines that set up the tools: for the end of setup.sh, and for run_autograder.

    The tools cannot share grade's environment, as sandboxes are kept out of its folder.
    """
    if not (needed := [t for t in every_tool(suite.settings) if t not in suite.command_files]):
        return "", ""
    setup = "python3 -m venv ../tools\n"
    if packages := pypi_packages(suite.settings):
        setup += f"../tools/bin/python -m pip install --quiet {shlex.join(packages)}\n"
    for tool in needed:
        setup += f"command -v {tool} >/dev/null || install {tool}\n" * (tool in _FROM_DEBIAN)
        setup += _NEEDS_TOOL.format(tool=tool)
    return setup, 'export PATH="$PWD/tools/bin:$PATH"\n'
