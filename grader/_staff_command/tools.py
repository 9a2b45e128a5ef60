"""The programs that a staff command needs: where they are, and what a sandbox must see of them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from grader._course.settings import Group, Settings, as_words
from grader._languages.compiler import prefix_of
from grader._languages.custom.command_line import CommandLine

# Never `share` or `etc`, nor the folder itself: ~/.local and a project's root hold secrets.
_PARTS = ("lib", "lib64", "libexec", "include", "pyvenv.cfg")


def tools_of(group: Group) -> list[str]:
    """The programs that a group's command runs, other than the course's own scripts."""
    tools = CommandLine(group.command).tools if group.command else []
    return [tool for tool in tools if tool.startswith("/") or not re.search(r"/|\.(sh|py)$", tool)]


def every_tool(settings: Settings) -> list[str]:
    return list(dict.fromkeys(tool for group in settings.groups for tool in tools_of(group)))


def find(tool: str) -> Path | None:
    """Where a tool is installed. A kit's own come first, as those are the course's versions."""
    beside_grade, prefix = [str(Path(sys.executable).parent)], Path(sys.prefix)
    is_in_a_kit = prefix.name == ".venv" and any(prefix.parent.glob("grade_kit_*.whl"))
    places = [*beside_grade * is_in_a_kit, *os.get_exec_path(), *beside_grade]
    places.append(str(_user_base() / "bin"))
    found = (_behind_shim(path) for place in places if (path := shutil.which(tool, path=place)))
    if not (link := next(filter(None, found), None)):
        return None
    link = link.parent.resolve() / link.name
    # Python finds its environment, and some tools their job, by the name that they are called by.
    is_in_a_venv = (link.parent.parent / "pyvenv.cfg").exists()
    return link if is_in_a_venv or link.resolve().name != link.name else link.resolve()


@cache
def _behind_shim(found: str) -> Path | None:
    """The real program behind a shim of pyenv, asdf or mise, which a sandbox cannot run."""
    path = Path(found).absolute()
    if path.parent.name != "shims":
        return path
    name = path.parent.parent.name.lstrip(".")
    if not (manager := shutil.which(name) or shutil.which(path.parent.parent / "bin" / name)):
        return path
    said = subprocess.run([manager, "which", path.name], capture_output=True, text=True)
    return Path(said.stdout.strip()) if said.returncode == 0 else None


def locate(tool: str) -> str:
    return str(find(tool) or tool)


def _user_base() -> Path:
    return Path(os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local"))  # noqa: PTH111


def _needs_user_packages(group: Group) -> bool:
    found = list(filter(None, map(find, tools_of(group))))
    runs_module = "-m" in as_words(group.command) and any(
        p.name.startswith("python") for p in found
    )
    return runs_module or any(path.parent == _user_base().resolve() / "bin" for path in found)


def environment_for(group: Group) -> dict[str, str]:
    """Variables that show Python where `pip --user` installs, as a sandbox has its own home."""
    return {"PYTHONUSERBASE": str(_user_base().resolve())} if _needs_user_packages(group) else {}


def paths_to_show(settings: Settings) -> Iterator[Path]:
    for path in filter(None, map(find, every_tool(settings))):
        yield from _needed_by(path)
    if any(map(_needs_user_packages, settings.groups)):
        yield from _user_base().resolve().glob("lib/python*")


def _needed_by(path: Path) -> Iterator[Path]:
    """The program and its libraries, and likewise its interpreter if it is a script."""
    is_python = path.name.startswith("python")
    for each in dict.fromkeys([path, path.resolve()]):
        prefix = prefix_of(each)
        if (prefix / "conda-meta").is_dir():
            yield prefix
        elif each.parent.name == "bin":
            # A venv's Python is reached through links, and another tool in one stands alone.
            yield each.parent if is_python and (prefix / "pyvenv.cfg").exists() else each
            if is_python or not (prefix / "pyvenv.cfg").exists():
                yield from (prefix / part for part in _PARTS if (prefix / part).exists())
        else:
            yield each
    if (interpreter := _interpreter_of(path)) and not _interpreter_of(interpreter):
        yield from _needed_by(interpreter)


def _interpreter_of(script: Path) -> Path | None:
    with suppress(OSError, ValueError, IndexError), script.open("rb") as file:
        if (start := file.read(1024)).startswith(b"#!"):
            # pip starts a script in this way if Python's path is long or has a space.
            wrapped = re.match(rb"#!/bin/sh\n'''exec' (.*)", start)
            words = shlex.split(os.fsdecode(wrapped[1] if wrapped else start[2:].split(b"\n")[0]))
            return find(words[-1] if words[0].endswith("/env") else words[0])
    return None


def versions(settings: Settings) -> list[tuple[str, int, int]]:
    """The path, size and time of each tool, which tell when it has been upgraded."""
    found = [path for tool in every_tool(settings) if (path := find(tool))]
    found += [site for path in found for site in path.parent.parent.glob("lib/*/site-packages")]
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in found]
