"""The harness and one assignment as a wheel that pip installs. It never holds a reference."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from grader._base.cache import PACKAGE
from grader._base.table import as_csv
from grader._base.version import __version__
from grader._course.assignment import Assignment, case_files
from grader._course.binary_paths import binary_files_of
from grader._course.file_names import FEATURES_FILE, PROVIDED_FOLDER, RULINGS_FILE, SETTINGS_FILE
from grader._course.unit_test_files import without_hidden_names
from grader._staff_command.installing import pypi_packages

_LEFT_OUT = {"__pycache__", "_assignments"}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files. Those that start with #! are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def build_wheel(assignment: Assignment, *, with_hidden: bool) -> tuple[str, bytes]:
    """Its file name and content."""
    files = {
        f"grader/{path.relative_to(PACKAGE)}": path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and _LEFT_OUT.isdisjoint(path.relative_to(PACKAGE).parts)
    }
    folder = assignment.folder
    chosen = [path for path in case_files(folder) if with_hidden or path.parent == folder]
    for path in (folder / SETTINGS_FILE, folder / RULINGS_FILE, *chosen):
        if path.exists():
            name = f"grader/_assignments/{assignment.name}/{path.relative_to(folder)}"
            files[name] = path.read_bytes()
    home = f"grader/_assignments/{assignment.name}"
    if not with_hidden:
        settings = f"{home}/{SETTINGS_FILE}"
        files[settings] = without_hidden_names(files[settings], assignment.settings)
    files[f"{home}/{FEATURES_FILE}"] = _lines(*sorted(each.value for each in assignment.features))
    files |= {
        f"{home}/{PROVIDED_FOLDER}/{name}": data for name, data in assignment.provided.items()
    }
    included = assignment if with_hidden else assignment.public()
    by_path = {**included.test_files, **included.command_files, **binary_files_of(included.cases)}
    files |= {f"{home}/{path}": data for path, data in by_path.items()}
    for checker, own in assignment.checkers.items():
        place = Path(home, checker) if (folder / checker).is_dir() else Path(home, checker).parent
        files |= {str(place / name): data for name, data in own.items()}
    project = f"grade_kit_{assignment.name.replace('-', '_').lower()}"
    # A changed case gives a new version, so that pip replaces the old kit.
    version = f"{__version__}+{assignment.public().fingerprint[:7]}a"
    info = f"{project}-{version}.dist-info"
    needs = [need for need in _requirements() if "extra ==" not in need]
    needs += () if with_hidden else pypi_packages(assignment.settings)
    files[f"{info}/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        f"Name: {project}",
        f"Version: {version}",
        "Requires-Python: >=3.10",
        *(f"Requires-Dist: {need}" for need in needs),
    )
    files[f"{info}/WHEEL"] = _lines(
        "Wheel-Version: 1.0", "Generator: grade", "Root-Is-Purelib: true", "Tag: py3-none-any"
    )
    files[f"{info}/entry_points.txt"] = _lines("[console_scripts]", "grade = grader:main")
    record = [[name, _checksum(data), str(len(data))] for name, data in files.items()]
    files[f"{info}/RECORD"] = as_csv([*record, [f"{info}/RECORD", "", ""]]).encode()
    return f"{project}-{version}-py3-none-any.whl", zipped(files)


def _requirements() -> list[str]:
    names = metadata.packages_distributions().get("grader") or ["grade-harness"]
    return metadata.requires(names[0]) or []


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _checksum(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
