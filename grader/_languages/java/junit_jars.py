"""Finding JUnit: among the course's jars, or else on this machine."""

import io
import os
import zipfile
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path

DEBIAN_PACKAGES = ("junit4", "junit5", "libhamcrest-java")
HOW_TO_GET = (
    "Run `sudo apt install junit4 junit5`, or put its jars in the assignment's provided/ folder: "
    "junit and hamcrest-core for JUnit 4, or junit-platform-console-standalone for either. "
    "GRADE_JUNIT may name another folder that holds them."
)
_USUAL_FOLDERS = ("/usr/share/java", "/usr/local/share/java")
# As Debian and Fedora call them.
_USUAL_NAMES = (
    *("junit4", "junit", "hamcrest", "hamcrest-core", "hamcrest-library"),
    *("junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "opentest4j"),
    *("junit-platform-commons", "junit-platform-engine", "junit-platform-launcher"),
    *("apiguardian-api", "univocity-parsers"),
)
_PACKAGES_OF = {
    4: {"org/junit/runner", "org/hamcrest"},
    5: {"org/junit/jupiter/api", "org/junit/jupiter/engine", "org/junit/platform/launcher"},
}
_OF_JUNIT = ("org/junit", "junit/", "org/hamcrest", "org/opentest4j", "org/apiguardian")


def chosen_folder() -> Path | None:
    return Path(name).resolve() if (name := os.environ.get("GRADE_JUNIT")) else None


def system_jars() -> list[Path]:
    if folder := chosen_folder():
        return sorted(folder.glob("*.jar"))
    return list(_usual_jars())


@lru_cache(maxsize=1)
def _usual_jars() -> tuple[Path, ...]:
    folders = [each for name in _USUAL_FOLDERS for each in (Path(name), *Path(name).glob("*/"))]
    places = (
        folder / f"{name}.jar" for name in _USUAL_NAMES for folder in folders if folder.is_dir()
    )
    found = dict.fromkeys(path.resolve() for path in places if path.exists())
    # Debian's junit.jar is JUnit 3, whose classes JUnit 4 has too.
    return tuple(path for path in found if not path.name.startswith("junit-3"))


@lru_cache(maxsize=64)
def packages_in(jar: bytes | Path) -> frozenset[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(jar) if isinstance(jar, bytes) else jar) as archive:
            return frozenset(
                n.rpartition("/")[0] for n in archive.namelist() if n.endswith(".class")
            )
    except (zipfile.BadZipFile, OSError):  # which javac reports
        return frozenset()


def is_of_junit(jar: bytes) -> bool:
    return any(package.startswith(_OF_JUNIT) for package in packages_in(jar))


def versions_in(jars: Iterable[bytes | Path]) -> set[int]:
    """The versions of JUnit that these jars are enough to run."""
    packages = frozenset[str]().union(*map(packages_in, jars))
    return {version for version, needed in _PACKAGES_OF.items() if needed <= packages}


def jars_to_add(provided: Collection[bytes]) -> list[Path]:
    """The machine's JUnit jars, less those of a version that the course provides whole.

    They go first on the class path, as a part of one release does not work with another.
    """
    whole = versions_in(provided)
    theirs = frozenset[str]().union(*map(packages_in, provided))

    def is_needed(jar: Path) -> bool:
        packages = packages_in(jar)
        is_of_4 = any(each.startswith(("org/junit/runner", "org/hamcrest")) for each in packages)
        return packages.isdisjoint(theirs) if is_of_4 else 5 not in whole

    return list(filter(is_needed, system_jars())) if whole or theirs else system_jars()
