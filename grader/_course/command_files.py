"""The scripts and configuration files that go with a group's `command`."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from grader._course.settings import CustomLanguage, Group, Settings, as_words
from grader._course.suite import HIDDEN_FOLDER, is_hidden

# Tools look for these by themselves, so no command names them.
_USUAL_CONFIGURATION = (
    *("ruff.toml", ".ruff.toml", "pyproject.toml", "setup.cfg", "tox.ini", ".flake8", "pylintrc"),
    *(".pylintrc", "mypy.ini", ".clang-tidy", ".clang-format", "compile_flags.txt", "CPPLINT.cfg"),
)
_SOURCE_SUFFIXES = (".py", ".java", ".c", ".cpp", ".cc", ".cxx", ".h", ".hpp")
_INTERPRETER = re.compile(r"python[\d.]*|java|node|ruby|perl|(ba|da)?sh")


def paths_in(group: Group) -> Iterator[tuple[str, bool]]:
    """Each word of the command that could be a relative path, and whether it is run."""
    is_run, command = True, group.command
    if isinstance(command, str):
        command = re.sub(r"(?<!\\)\n(?!\s*-)", " ; ", command)
    for word in as_words(command):
        for piece in re.split(r"(&&|\|\|?|;)", word):
            if piece in ("&&", "||", "|", ";"):
                is_run = True
            elif piece:
                path = posixpath.normpath(piece.rpartition("=")[2].lstrip("<@") or ".")
                if path not in (".", HIDDEN_FOLDER) and not path.startswith(("/", "-", "..")):
                    yield path, is_run
                is_run &= piece[0] in "-!" or bool(
                    _INTERPRETER.fullmatch(posixpath.basename(piece))
                )


def is_hidden_command(group: Group) -> bool:
    named = [*(path for path, _ in paths_in(group)), *map(posixpath.normpath, group.command_files)]
    return any(map(is_hidden, named))


def names_of_command_files(folder: Path, settings: Settings) -> Iterator[str]:
    """The course's files that the groups' commands need.

    A source file that a command names is the student's, unless the command runs it. So a reference
    or a starter file that lies in the folder is never taken for one.
    """
    language, reference = settings.language, settings.reference
    suffixes = language.plain_suffixes if isinstance(language, CustomLanguage) else _SOURCE_SUFFIXES
    solution = posixpath.normpath(reference.solution) if reference and reference.solution else None
    for group in (each for each in settings.groups if each.command):
        yield from map(posixpath.normpath, group.command_files)
        yield from (name for name in _USUAL_CONFIGURATION if (folder / name).is_file())
        for path, is_run in paths_in(group):
            is_students = (path.endswith(suffixes) and not is_run) or path == solution
            is_there = len(path) < 200 and (folder / path).is_file()
            if is_hidden(path) or (is_there and not is_students and not _is_to_be_handed_in(path)):
                yield path


def _is_to_be_handed_in(path: str) -> bool:
    """Whether a command means the student's file, though the course often has one too."""
    return path.lower().startswith("readme")
