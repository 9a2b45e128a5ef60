"""An assignment's `packages`: installed by pip once, outside any sandbox, and kept in the cache.

An installation is named after the list of its files, and gets that name by one rename. So one that
was interrupted or has lost a file is never used."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from grader._base.cache import cache_folder, digest
from grader._base.errors import HarnessError, InputError
from grader._base.files import link_or_copy, locked
from grader._languages.python.interpreters import Interpreter, minor_version

if TYPE_CHECKING:
    from importlib.metadata import Distribution

_LINES_FROM_PIP = 12


def installed_packages(interpreter: Interpreter, wanted: Sequence[str]) -> Path:
    """The folder, like `site-packages`, that holds these packages. It is made if need be."""
    # Not by the interpreter's time of change, which a container's image does not keep exactly.
    key = digest(str(interpreter.executable), interpreter.version, sorted(wanted))
    home = cache_folder() / "environments" / f"python-{key}"
    try:
        home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        home.mkdir(exist_ok=True)
        with locked(home):
            for old in list(home.iterdir()):
                if old.name == _listing_digest(old):
                    return old
                shutil.rmtree(old, ignore_errors=True)
            return _install(interpreter, wanted, home)
    except OSError as error:
        raise InputError(
            f"Cannot keep {', '.join(wanted)} in {home.parent}: {error.strerror}. Free some space, "
            "or set GRADE_CACHE_DIR to a folder that you can write to."
        ) from error


def _listing_digest(folder: Path) -> str:
    return digest(sorted((name, os.lstat(f"{folder}/{name}").st_size) for name in _files(folder)))


def _files(folder: Path) -> Iterator[str]:
    for place, _, names in os.walk(folder):
        inside = os.path.relpath(place, folder)
        yield from (f"{inside}/{name}" for name in names)


def _install(interpreter: Interpreter, wanted: Sequence[str], home: Path) -> Path:
    with suppress(BrokenPipeError):  # pip may take minutes, which would look like a hang
        print(f"Installing {', '.join(wanted)} for Python {interpreter.version}.", file=sys.stderr)
    # A new folder each time, as the pip of a run that was killed may still be writing to the last.
    with tempfile.TemporaryDirectory(dir=home, ignore_cleanup_errors=True) as staging:
        target = Path(staging, "packages")
        # Sandboxes cannot write bytecode, and would charge each case for compiling.
        options = ["--compile", "--no-user", "--no-input", "--disable-pip-version-check", "--quiet"]
        pip = [_python_with_pip(interpreter, staging), "-I", "-m", "pip"]
        done = _run([*pip, "install", *options, "--target", str(target), *wanted], staging)
        if done.returncode:
            said = "\n".join(done.stdout.strip().splitlines()[-_LINES_FROM_PIP:])
            raise InputError(
                f"pip cannot install {', '.join(wanted)} for Python {interpreter.version}. Check "
                "the names and versions under `packages` in assignment.yaml, and that pip can "
                f"reach its index. Then run this again. pip said:\n{said}"
            )
        for name in _files(target):  # for the users that sandboxes become, whatever our umask
            path = target / name
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
        return target.rename(home / _listing_digest(target))


def _python_with_pip(interpreter: Interpreter, staging: str) -> str:
    python = str(interpreter.executable)
    if not _run([python, "-I", "-c", "import pip"], staging).returncode:
        return python
    if not _run([python, "-I", "-m", "venv", f"{staging}/pip"], staging).returncode:
        return f"{staging}/pip/bin/python"
    raise InputError(
        f"{python} has neither pip nor venv, so `packages` cannot be installed. On Ubuntu and WSL, "
        f"run: sudo apt install python{minor_version(interpreter.version)}-venv"
    )


def _run(argv: list[str], folder: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        argv,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        env={**os.environ, "TMPDIR": folder, "PIP_REQUIRE_VIRTUALENV": "0"},
    )


def _distributions(folder: Path) -> dict[str, "Distribution"]:
    from importlib.metadata import distributions

    return {_plain(each.metadata["Name"]): each for each in distributions(path=[str(folder)])}


def _plain(requirement: str) -> str:
    """A package's name, as pip compares it."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def versions_in(folder: Path) -> str:
    """Such as "numpy 2.1.3, six 1.17.0"."""
    return ", ".join(sorted(f"{n} {each.version}" for n, each in _distributions(folder).items()))


def main_modules(folder: Path, wanted: Sequence[str]) -> list[str]:
    """What each package is imported as, where that is plain: `PIL` for pillow."""
    modules, installed = [], _distributions(folder)
    for name in (name for name in map(_plain, wanted) if name in installed):
        files = (path for path in installed[name].files or () if path.suffix in (".py", ".so"))
        tops = {path.parts[0].partition(".")[0] for path in files}
        public = [top for top in tops if top.isidentifier() and not top.startswith("_")]
        public = [top for top in public if top not in ("bin", "test", "tests", "docs", "examples")]
        modules += [top for top in public if _plain(top) == name or len(public) == 1]
    return modules


def show_packages(folder: Path, place: Path) -> None:
    """Link the packages among the tools, which every sandbox can read and none can change.

    The cache itself stays hidden, and a sandbox's user might not be able to reach it.
    """
    try:
        for source, _, names in os.walk(folder):
            inside = place / os.path.relpath(source, folder)
            inside.mkdir(exist_ok=True)
            inside.chmod(0o755)
            for name in names:
                link_or_copy(Path(source, name), inside / name)
    except OSError as error:
        raise HarnessError(
            f"its packages cannot be put in {place}: {error.strerror}. "
            "Free some space, or set TMPDIR."
        ) from error
