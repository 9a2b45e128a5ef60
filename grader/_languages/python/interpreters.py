"""Finding an installed Python of the version that an assignment names."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader._base.errors import InputError
from grader._languages.compiler import prefix_of
from grader._sandbox.view import PYTHON

_SECONDS_TO_ANSWER = 60
# A name proves nothing: it may be a version manager's shim, a venv's link, or another Python.
_DESCRIBE_YOURSELF = """
import json, os, sys
major, minor, micro, level, serial = sys.version_info
if sys.implementation.name == "cpython" and "t" not in sys.abiflags:
    early = "" if level == "final" else level.replace("candidate", "rc") + str(serial)
    executable = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    print(json.dumps([executable, sys.base_prefix, "%d.%d.%d%s" % (major, minor, micro, early)]))
"""
# Version managers: the variable that moves each, and its installations below that and by default.
_MANAGERS = (
    ("PYENV_ROOT", "versions/*", "~/.pyenv"),
    ("UV_PYTHON_INSTALL_DIR", "*", "~/.local/share/uv/python"),
    ("XDG_DATA_HOME", "uv/python/*", "~/.local/share"),
    ("ASDF_DATA_DIR", "installs/python/*", "~/.asdf"),
    ("MISE_DATA_DIR", "installs/python/*", "~/.local/share/mise"),
)
_CONDA_LIST = "~/.conda/environments.txt"  # kept by conda, mamba and micromamba
_SYSTEM_PREFIXES = (
    "usr/local",
    "usr",
    "opt/homebrew",
    "Library/Frameworks/Python.framework/Versions/*",
)


@dataclass(frozen=True)
class Interpreter:
    executable: Path
    prefixes: tuple[Path, ...]  # what a sandbox must see, beyond grade's own Python
    version: str  # such as 3.12.1

    def is_version(self, wanted: str) -> bool:
        """Whether it is a release of `wanted`. No course means Ubuntu 22.04's 3.11.0rc1."""
        is_release = bool(re.fullmatch(r"[\d.]+", self.version))
        return is_release and f"{self.version}.".startswith(f"{wanted}.")


def own_interpreter() -> Interpreter:
    return Interpreter(PYTHON, (), platform.python_version())


def minor_version(version: str) -> str:
    """3.12 for 3.12.1."""
    return ".".join(version.split(".")[:2])


def find_interpreter(wanted: str) -> Interpreter:
    """Find a Python of this version: grade's own, on PATH, a manager's, conda's or the system's."""
    if (own := own_interpreter()).is_version(wanted):
        return own
    near = []
    for path in _candidates(f"python{minor_version(wanted)}"):
        if found := _described(path):
            if found.is_version(wanted):
                return found
            near.append(found.version)
    only = f", only {', '.join(dict.fromkeys(near))}" if near else ""
    raise InputError(
        f"The assignment needs Python {wanted}, and none was found{only}. Install it with "
        f"`uv python install {wanted}`, with pyenv or conda, or from python.org. If you have it, "
        f"put python{minor_version(wanted)} on PATH."
    )


def _candidates(name: str) -> Iterator[Path]:
    on_path = [Path(folder) for folder in os.get_exec_path() if Path(folder).is_absolute()]
    folders = [*on_path, *(prefix / "bin" for prefix in _installations())]
    for path in dict.fromkeys(folder / name for folder in folders):
        if os.access(path, os.X_OK):
            yield path


def _installations() -> Iterator[Path]:
    def newest_first(path: Path) -> list[int]:
        return [-int(number) for number in re.findall(r"\d+", path.name)]

    for variable, pattern, default in _MANAGERS:
        with suppress(OSError, RuntimeError):  # a user may have no home
            root = Path(os.environ.get(variable) or default).expanduser()
            yield from sorted(root.glob(pattern), key=newest_first)
    with suppress(OSError, RuntimeError, UnicodeError):
        listed = Path(_CONDA_LIST).expanduser().read_text().splitlines()
        yield from (Path(line) for line in listed if Path(line).is_absolute())
    for pattern in _SYSTEM_PREFIXES:
        yield from sorted(Path("/").glob(pattern))


def _described(path: Path) -> Interpreter | None:
    asked = [str(path), "-I", "-S", "-c", _DESCRIBE_YOURSELF]
    try:
        said = subprocess.run(
            asked, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS_TO_ANSWER
        )
        executable, prefix, version = json.loads(said.stdout)
    except (OSError, subprocess.TimeoutExpired, ValueError, TypeError):
        return None
    prefixes = (Path(prefix), Path(prefix).resolve(), prefix_of(Path(executable)))
    return Interpreter(Path(executable), tuple(dict.fromkeys(prefixes)), version)


if __name__ == "__main__":  # the autograder's set-up asks whether it must fetch one
    try:
        print(find_interpreter(sys.argv[1]).executable)
    except InputError:
        sys.exit(1)
