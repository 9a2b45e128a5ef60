"""An interactive Kattis problem, whose output validator plays the other side."""

from pathlib import Path

from msgspec.structs import replace

from grader._authoring.importing.imported import Imported
from grader._base.errors import InputError
from grader._course.settings import Compare
from grader._grading.checker import ARGUMENTS_FILE, arguments_file_of

_FOLDER = "interactor"


def make_validator_the_interactor(
    folder: Path, validator: dict[str, bytes], imported: Imported
) -> None:
    """Turn the validator, so far a checker with a copy for each group, into one interactor."""
    if not validator:
        raise InputError(
            f"{folder} is interactive, and has no output validator to play it. Add one."
        )
    checkers = {g.name: g.compare.over(imported.compare).checker for g in imported.groups}
    for group, checker in checkers.items():
        for path in [path for path in imported.files if path.startswith(f"{checker}/")]:
            name = path.removeprefix(f"{checker}/")
            name = arguments_file_of(group) if name == ARGUMENTS_FILE else name
            imported.files[f"{_FOLDER}/{name}"] = imported.files.pop(path)
    imported.interactor, imported.compare = _FOLDER, Compare()
    imported.groups = [replace(group, compare=Compare()) for group in imported.groups]
    imported.left_behind += [
        f"{path.relative_to(folder)}: it is for the statement, and has no input to play"
        for path in sorted(folder.glob("data/sample/*.interaction"))
        if not path.with_suffix(".in").exists()
    ]
