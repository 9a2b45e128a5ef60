"""Finding a JDK."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from grader._languages.compiler import Toolchain, prefix_of

_USUAL_HOMES = ("usr/lib/jvm/*", "Library/Java/JavaVirtualMachines/*/Contents/Home")


def find_jdk(wanted: int | None) -> Toolchain | None:
    """The JDK that JAVA_HOME or PATH gives, or the oldest that can compile for `wanted`."""
    if wanted is None:
        return next(_chosen_by_user(), None)
    homes = (home for pattern in _USUAL_HOMES for home in sorted(Path("/").glob(pattern)))
    installed = [*_chosen_by_user(), *filter(None, (_jdk_of(home / "bin/javac") for home in homes))]
    return min(
        (jdk for jdk in installed if version_of(jdk) >= wanted), key=version_of, default=None
    )


def version_of(jdk: Toolchain) -> int:
    found = re.match(r"JDK (?:1\.)?(\d+)", jdk.version)
    return int(found[1]) if found else 0


def _chosen_by_user() -> Iterator[Toolchain]:
    home = os.environ.get("JAVA_HOME")
    for javac in (home and shutil.which("javac", path=f"{home}/bin"), shutil.which("javac")):
        if javac and (jdk := _jdk_of(Path(javac))):
            yield jdk


def _jdk_of(javac: Path) -> Toolchain | None:
    home = javac.resolve().parent.parent
    try:
        version = re.search(r'JAVA_VERSION="(.+)"', (home / "release").read_text())
    except OSError:  # a version manager's shim, the stub of macOS, or a JDK without that file
        said = _properties(javac)
        if not (stated := re.search(r"java\.home = (.+)", said)):
            return None
        home, version = Path(stated[1]).resolve(), re.search(r"java\.version = (.+)", said)
    executable = home / "bin/javac"
    if not executable.exists():
        return None
    return Toolchain(executable, (prefix_of(executable),), f"JDK {version[1] if version else '?'}")


def _properties(javac: Path) -> str:
    asked = [str(javac), "-J-XshowSettings:properties", "-version"]
    try:
        return subprocess.run(asked, capture_output=True, text=True, errors="replace").stderr
    except OSError:
        return ""
