"""The copy that a staff command is run on."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from grader._course.command_files import paths_in
from grader._course.settings import Group
from grader._languages.project import Project, overlaid
from grader._languages.source_text import looks_spare

# Comments that turn a tool off for a whole file. Those for one line are the course's to refuse.
_SWITCH = re.compile(
    r"(?i)#\s*(ruff|flake8)\s*[:=]\s*(noqa|disable|file-ignore)|#\s*(fmt|isort):\s*(off|skip_file)"
    r"|#\s*pylint\s*:\s*(skip-file|disable-all)|(?m:^[ \t]*#\s*pylint\s*:\s*disable(?!-next))"
    r"|#\s*mypy:\s*ignore-errors|(?-i:NOLINTBEGIN|NOLINTEND)|(//|/\*)\s*clang-format off"
)
_PRAGMA = re.compile(r"(?m)^[ \t]*#[ \t]*pragma\s+(GCC|clang)\s+(diagnostic|system_header).*")


@dataclass(frozen=True)
class Copy:
    """The files that a command is run on, by path from the folder that it starts in."""

    own: Mapping[str, str]  # the student's files here, each with its path in the project
    provided: Collection[str]
    command_files: Collection[str]
    files: Mapping[str, bytes]
    entry: str


def copy_for(
    group: Group,
    project: Project,
    used: Collection[str],
    entry: str,
    command_files: Mapping[str, bytes],
) -> Copy:
    """The student's sources, the course's files, and any other file that the command names.

    A student's own configuration for the tool is thus left out, whatever it is called.
    """
    names = {posixpath.basename(path) for path in used}
    sources = [
        path
        for path in project.sources
        if path in (*used, *project.provided)
        or not (looks_spare(path) or posixpath.basename(path) in names)
    ]
    words = {path for path, _ in paths_in(group)}
    start = _start([*sources, *(p for p in project.provided if p in project.data)], project, words)
    paths = [
        *sources,
        *(p for p in project.data if p in project.provided or _is_named(_inside(p, start), words)),
    ]
    # No name may pass for an option, where `*.py` puts it on the command line.
    placed = {re.sub(r"^[-@]", "_", _inside(path, start)): path for path in paths}
    placed = _with_the_named_source(placed, group, project, command_files)
    files = {new: _content(project, old) for new, old in placed.items()}
    placed = {new: old for new, old in placed.items() if new not in command_files}
    return Copy(
        own={
            new: old
            for new, old in placed.items()
            if old in sources and old not in project.provided
        },
        provided=[new for new, old in placed.items() if old in project.provided],
        command_files=list(command_files),
        files=overlaid(files, command_files),
        entry=next((new for new, old in placed.items() if old == entry), ""),
    )


def _with_the_named_source(
    placed: dict[str, str], group: Group, project: Project, command_files: Collection[str]
) -> dict[str, str]:
    """Rename a student's only source file to the name that the command expects.

    Cases accept any name, so the command should too. A Java file must keep its class's name.
    """
    own = [new for new, old in placed.items() if old in project.sources.keys() - project.provided]
    suffix = posixpath.splitext(own[0])[1] if len(own) == 1 else ""
    if suffix in ("", ".java"):
        return placed
    named = {
        path for path, _ in paths_in(group) if re.fullmatch(r"[\w/-]+" + re.escape(suffix), path)
    }
    missing = named - {*placed, *command_files}
    if len(missing) != 1 or own[0] in named:
        return placed
    return {(min(missing) if new == own[0] else new): old for new, old in placed.items()}


def _is_named(path: str, words: Collection[str]) -> bool:
    patterns = (word for word in words if re.search(r"\*\.\w+$", word))
    is_for_make = "make" in words and path.lower() == "makefile"
    return path in words or is_for_make or any(fnmatchcase(path, each) for each in patterns)


def _start(paths: list[str], project: Project, words: Collection[str]) -> PurePosixPath:
    """The folder that holds the sources, or one above it from which the command's paths lead."""
    common = PurePosixPath(posixpath.commonpath([posixpath.dirname(path) for path in paths]))
    files = [PurePosixPath(path) for path in (*project.sources, *project.data)]

    def paths_that_exist(folder: PurePosixPath) -> int:
        return sum(
            any(file.is_relative_to(folder / word.partition("/*")[0]) for file in files)
            for word in words
        )

    return max([common, *common.parents], key=paths_that_exist)


def _inside(path: str, folder: PurePosixPath) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")


def _content(project: Project, path: str) -> bytes:
    if path not in project.sources:
        return project.data[path]
    text = project.sources[path]
    if path not in project.provided:
        text = _SWITCH.sub(lambda found: f"{found[0][:-2]}xx", _PRAGMA.sub("", text))
    return text.encode(errors="replace")
