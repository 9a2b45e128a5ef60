"""The students' Python: an interpreter, and the packages that it may import."""

import os
import re
import shlex
from pathlib import Path

from grader._base.errors import InputError
from grader._course.python_settings import version_problem
from grader._course.settings import Settings
from grader._languages.compiler import Toolchain
from grader._languages.python.interpreters import find_interpreter, own_interpreter
from grader._languages.python.packages import installed_packages, show_packages, versions_in

BARE_PYTHON = "bare/bin/python"  # Python finds its environment by the name that it is called by
# Libraries for numbers start a thread to a core. On a large machine that passes the limit on
# processes, and their spinning is charged as CPU time.
_THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "POLARS_MAX_THREADS",
)
_QUIET_PACKAGES = {
    **dict.fromkeys(_THREAD_COUNTS, "1"),
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",  # a greeting that would count as the program's output
}
# Python runs such a line of a .pth file at each start, whoever starts it.
_AT_EACH_START = (
    f"import os; os.environ.update({_QUIET_PACKAGES!r}); "
    "os.environ['MPLCONFIGDIR'] = os.environ.get('TMPDIR', '.') + '/.matplotlib'\n"
)


def python_toolchain(settings: Settings | None) -> Toolchain:
    """Find the interpreter and install its packages, or raise `InputError`."""
    wanted = (settings and settings.python) or default_version()
    found = find_interpreter(wanted) if wanted else own_interpreter()
    if not (settings and settings.packages):
        return Toolchain(found.executable, found.prefixes, f"Python {found.version}")
    folder = installed_packages(found, settings.packages)
    version = f"Python {found.version} with {versions_in(folder)}"
    return Toolchain(found.executable, found.prefixes, version, folder)


def default_version() -> str:
    """The Python for assignments that name none. Empty means the one that runs grade."""
    stated = os.environ.get("GRADE_PYTHON", "")
    if stated and (problem := version_problem(stated)):
        raise InputError(f"GRADE_PYTHON: {problem}")
    return stated


def environment_files(toolchain: Toolchain) -> dict[str, str]:
    """An empty environment, so that this machine's packages neither load nor slow each start."""
    python = toolchain.executable
    files = {
        "bare/pyvenv.cfg": f"home = {python.parent}\ninclude-system-site-packages = false\n",
        BARE_PYTHON: f'#!/bin/sh\nexec {shlex.quote(str(python))} "$@"\n',
    }
    if toolchain.packages:
        files[f"{_site_packages(toolchain)}/00-grade.pth"] = _AT_EACH_START
    return files


def add_packages(toolchain: Toolchain, tools: Path) -> None:
    """Put the toolchain's packages into the environment that `environment_files` made."""
    if toolchain.packages:
        show_packages(toolchain.packages, tools / _site_packages(toolchain))
        # Through the script, a program that starts `sys.executable` would lose the packages.
        (tools / BARE_PYTHON).unlink()
        (tools / BARE_PYTHON).symlink_to(toolchain.executable)


def _site_packages(toolchain: Toolchain) -> str:
    return "bare/lib/python{}/site-packages".format(re.findall(r"\d+\.\d+", toolchain.version)[0])
