"""Reading the staff's own files: those in provided/, checkers, and a command's."""

from pathlib import Path

from grader._base.errors import InputError, nearest
from grader._base.files import read_bytes
from grader._base.yaml_schema import load_document
from grader._course.command_files import names_of_command_files
from grader._course.file_names import FEATURES_FILE, PROVIDED_FOLDER, SETTINGS_FILE
from grader._course.settings import Settings
from grader._course.suite import HIDDEN_FOLDER, is_hidden


def files_under(place: Path) -> dict[str, bytes]:
    """A file, or a folder's files by their paths in it, without what editors leave behind."""
    if place.is_file():
        return {place.name: read_bytes(place)}
    paths = (path.relative_to(place) for path in sorted(place.rglob("*")) if path.is_file())
    return {
        str(path): read_bytes(place / path)
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def load_provided(folder: Path, settings: Settings) -> dict[str, bytes]:
    provided = files_under(folder / PROVIDED_FOLDER)
    for name in (name for name in settings.replaceable if name not in provided):
        document = load_document(folder / SETTINGS_FILE)
        document.fail(
            document.find("replaceable"),
            f"there is no '{name}' in {PROVIDED_FOLDER}/. Give a file's path from that folder. "
            + nearest(name, provided),
        )
    return provided


def load_checkers(folder: Path, settings: Settings) -> dict[str, dict[str, bytes]]:
    checkers = {}
    named = (settings.compare_in(each.name).checker for each in settings.groups)
    for name in filter(None, (*named, settings.interactor)):
        is_inside = folder.resolve() in (folder / name).resolve().parents
        checkers[name] = files_under(folder / name) if is_inside else {}
        if not checkers[name]:
            raise InputError(
                f"{folder / SETTINGS_FILE}: the {settings.role_of(name)} '{name}' is no file or "
                f"folder of files inside {folder}. Check its path."
            )
    return checkers


def load_command_files(folder: Path, settings: Settings, hidden: bool) -> dict[str, bytes]:
    has_hidden = hidden and (
        (folder / HIDDEN_FOLDER).exists() or not (folder / FEATURES_FILE).exists()
    )
    files: dict[str, bytes] = {}
    for name in (
        n for n in names_of_command_files(folder, settings) if has_hidden or not is_hidden(n)
    ):
        is_inside = ".." not in name.split("/") and not name.startswith("/") and name != "."
        if not (found := files_under(folder / name) if is_inside else {}):
            raise InputError(
                f"{folder / SETTINGS_FILE}: a command needs '{name}', which is no file or folder "
                f"of files inside {folder}. Check its path."
            )
        is_folder = (folder / name).is_dir()
        files |= {f"{name}/{path}" if is_folder else name: data for path, data in found.items()}
    return files
